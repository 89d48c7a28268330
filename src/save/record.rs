//! The climate's section of a version 1 save. It is spelt out field by field, and not derived from the
//! structs, so that they can grow while it stays as it is.

use crate::base::bytes::{Reader, Stored};
use crate::base::error::Result;
use crate::base::size::Size;
use crate::grid::Meta;
use crate::map::{Placement, Recipe, Seeded};
use crate::model::Model;
use crate::model::classic::{Carry, Coefficients, State};

pub fn write(meta: &Meta, checksum: u64) -> Vec<u8> {
    let Placement { size, origin, world } = meta.placement;
    let Model::Classic(State { hemisphere, recipe, coefficients: rule, carry }) = meta.model;
    let mut bytes = Vec::new();
    meta.version.write(&mut bytes);
    [[size.width, size.height], origin, world].write(&mut bytes);
    hemisphere.write(&mut bytes);
    [carry.up, carry.down].write(&mut bytes);
    [rule.gain, rule.bias, rule.polar, rule.equator, rule.cosine, rule.snow_threshold, rule.band]
        .write(&mut bytes);
    (rule.opposite, rule.hemisphere).write(&mut bytes);
    let fields = |recipe: Recipe| {
        let moisture = recipe.moisture.map(|seeded| (seeded.seed, seeded.options));
        ((recipe.temperature, moisture), recipe.edited)
    };
    (recipe.map(fields), checksum).write(&mut bytes);
    bytes
}

/// The climate, still unchecked, and the checksum of its cells.
pub fn read(mut from: Reader<'_>) -> Result<(Meta, u64)> {
    let version = from.get()?;
    let [[width, height], origin, world] = from.get()?;
    let placement = Placement::new(Size::new(width, height)?, origin, world)?;
    let (remembered, [up, down]) = from.get()?;
    let [gain, bias, polar, equator, cosine, snow_threshold, band] = from.get()?;
    let (opposite, hemisphere) = from.get()?;
    let coefficients = Coefficients {
        gain,
        bias,
        polar,
        equator,
        cosine,
        opposite,
        hemisphere,
        snow_threshold,
        band,
    };
    let recipe =
        from.get::<Option<((_, Option<_>), _)>>()?.map(|((temperature, moisture), edited)| {
            Recipe {
                temperature,
                moisture: moisture.map(|(seed, options)| Seeded { seed, options }),
                edited,
            }
        });
    let state = State { hemisphere: remembered, recipe, coefficients, carry: Carry { up, down } };
    Ok((Meta { version, placement, model: Model::Classic(state) }, from.get()?))
}
