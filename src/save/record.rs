//! The climate's section of a save. It is spelt out field by field, and not derived from the
//! structs, so that they can grow while it stays as it is.

use crate::base::bytes::{Reader, Stored};
use crate::base::error::Result;
use crate::base::options::check;
use crate::base::size::Size;
use crate::grid::Meta;
use crate::map::{Placement, Recipe, Seeded};
use crate::model::classic::{Carry, Coefficients, State};
use crate::model::{Model, simulation};

pub fn write(meta: &Meta, checksum: u64) -> Vec<u8> {
    let Placement { size, origin, world, .. } = meta.placement;
    let mut bytes = Vec::new();
    meta.version.write(&mut bytes);
    [[size.width, size.height], origin, world].write(&mut bytes);
    let State { hemisphere, recipe, coefficients: rule, carry } = match &meta.model {
        Model::Classic(state) => *state,
        Model::Simulation(state) => {
            checksum.write(&mut bytes);
            state.write(&mut bytes);
            return bytes;
        }
    };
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

fn read_start(from: &mut Reader<'_>, wraps: bool) -> Result<(u64, Placement)> {
    let (version, [[width, height], origin, world]): (u64, _) = from.get()?;
    check("version", version as f64, 0.0..=i64::MAX as f64)?;
    Ok((version, Placement { wraps, ..Placement::new(Size::new(width, height)?, origin, world)? }))
}

/// A simulated climate, and the checksum of its cells.
pub fn read_simulated(mut from: Reader<'_>, wraps: bool) -> Result<(Meta, u64)> {
    let ((version, placement), checksum) = (read_start(&mut from, wraps)?, from.get()?);
    let model = Model::Simulation(simulation::State::read(from, placement)?);
    Ok((Meta { version, ..Meta::new(placement, model) }, checksum))
}

/// A classic climate, still unchecked, and the checksum of its cells.
pub fn read_classic(mut from: Reader<'_>, wraps: bool) -> Result<(Meta, u64)> {
    let (version, placement) = read_start(&mut from, wraps)?;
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
    Ok((Meta { version, ..Meta::new(placement, Model::Classic(state)) }, from.get()?))
}
