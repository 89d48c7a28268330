//! A classic climate to its record and back.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::packing::{pack, pack_marked, unpack, unpack_over};
use super::record::Classic;
use super::restore::Terrain;
use crate::base::bytes::{Reader, Stored};
use crate::base::cell::{BASE, Cell, EFFECTIVE, MOISTURE, SNOW};
use crate::base::error::{Error, Result};
use crate::base::parallel::for_each_chunk;
use crate::base::size::{Size, zeroed};
use crate::map::{Blocks, Placement, Recipe, Seeded};
use crate::model::classic::{Carry, Coefficients, Rule, State, Terms};
use crate::overlay::Overlay;
use crate::store::{Layer, Plane};

pub fn record(
    state: &State,
    placement: &Placement,
    (cells, overlay): (&[Cell], Option<&Layer>),
    is_standalone: bool,
) -> Classic<'static> {
    // A base byte is predicted by the one before it.
    let base = |channel: usize| {
        let runs = stored_cells(state.recipe.filter(|_| !is_standalone), placement.size, channel);
        let (bytes, mut last) = (runs.flat_map(|run| &cells[run]).map(|cell| cell[channel]), 0u8);
        pack(
            &bytes
                .map(|byte| byte.wrapping_sub(std::mem::replace(&mut last, byte)))
                .collect::<Vec<_>>(),
        )
    };
    let of_channel = |channel: usize| cells.iter().map(move |cell| cell[channel]);
    let seasonal: Vec<u8> = of_channel(SNOW).chain(of_channel(EFFECTIVE)).collect();
    let mut marks = vec![0; seasonal.len()];
    fill_goals(state, placement, (cells, overlay), &mut marks);
    marks.iter_mut().zip(&seasonal).for_each(|(mark, byte)| *mark ^= byte);
    Classic {
        state: *state,
        checksum: xxh3_64(cells.as_flattened()),
        base: [BASE, MOISTURE].map(|channel| base(channel).into()),
        seasonal: pack_marked(&seasonal, &marks).into(),
        add_differences: None,
    }
}

pub fn restore(
    record: &Classic<'_>,
    placement: &Placement,
    (terrain, is_standalone): (Terrain<'_>, bool),
    overlay: Option<&Layer>,
) -> Result<Plane> {
    let (Classic { state, .. }, size) = (record, placement.size);
    if is_standalone && record.add_differences.is_some() && terrain.map().is_some() {
        // Its differences are from its own base fields, and not from the map's.
        let own = restore(record, placement, (Terrain::Stored, true), overlay)?;
        let plain = self::record(state, placement, (own.cells(), overlay), true);
        return restore(&plain, placement, (terrain, true), overlay);
    }
    let from_map = state.recipe.zip(terrain.map());
    let mut cells: Vec<Cell> = zeroed(size.cells())?;
    from_map.iter().for_each(|(recipe, map)| recipe.fill(map, placement, &mut cells));
    for channel in [BASE, MOISTURE] {
        let stored = || stored_cells(state.recipe.filter(|_| !is_standalone), size, channel);
        let differences = unpack(&record.base[channel], stored().map(|run| run.len()).sum())?;
        // A standalone save holds more than it needs to with a map, and the map's own may be newer.
        let mut wanted =
            stored_cells(from_map.map(|pair| pair.0), size, channel).flatten().peekable();
        let mut byte = 0u8;
        for (at, difference) in stored().flatten().zip(differences) {
            byte = byte.wrapping_add(difference);
            if wanted.next_if_eq(&at).is_some() {
                cells[at][channel] = byte;
            }
        }
    }

    let mut seasonal: Vec<u8> = zeroed(2 * cells.len())?;
    fill_goals(state, placement, (&cells, overlay), &mut seasonal);
    record.add_differences.unwrap_or(unpack_over)(&record.seasonal, &mut seasonal)?;
    let (snow, effective) = seasonal.split_at(cells.len());
    for (cell, (&snow, &effective)) in cells.iter_mut().zip(snow.iter().zip(effective)) {
        (cell[SNOW], cell[EFFECTIVE]) = (snow, effective);
    }

    let suits_any_map = record.add_differences.is_none() || record.seasonal.is_empty();
    let may_differ = matches!(terrain, Terrain::Changed(_)) && from_map.is_some() && suits_any_map;
    if !may_differ && xxh3_64(cells.as_flattened()) != record.checksum {
        return Err(if from_map.is_some() { Error::WrongMap } else { Error::Damaged });
    }
    Ok(Plane::new(size, cells))
}

/// The cells whose base `channel` a recipe does not rebuild, row by row.
fn stored_cells(
    recipe: Option<Recipe>,
    size: Size,
    channel: usize,
) -> impl Iterator<Item = Range<usize>> {
    let blocks = match recipe {
        Some(recipe) if channel == BASE || recipe.moisture.is_some() => {
            recipe.edited[channel].unwrap_or_default()
        }
        _ => Blocks::ALL,
    };
    blocks.cells(size)
}

/// Writes the snow that the last step was taking each cell to, and then each one's effective temperature.
fn fill_goals(
    State { coefficients, .. }: &State,
    placement: &Placement,
    (cells, overlay): (&[Cell], Option<&Layer>),
    goals: &mut [u8],
) {
    let (rule, terms) = (Rule::new(coefficients), Terms::new(placement).of(coefficients));
    let (width, (snow, effective)) =
        (placement.size.width as usize, goals.split_at_mut(cells.len()));
    let mut rows: Vec<_> = snow.chunks_mut(width).zip(effective.chunks_mut(width)).collect();
    for_each_chunk(&mut rows, 1, cells.len(), |row, own| {
        let ((snow, effective), overlay) = (&mut own[0], overlay.map(|overlay| overlay.row(row)));
        for (col, cell) in cells[row * width..][..width].iter().enumerate() {
            [snow[col], effective[col]] = match overlay {
                Some(overlay) => rule.goal_under(Overlay::of(overlay[col]), terms[row], cell[BASE]),
                None => rule.goal(terms[row], cell[BASE]),
            };
        }
    });
}

/// As every version holds it.
impl Stored for State {
    fn write(&self, to: &mut Vec<u8>) {
        let Self { hemisphere, recipe, coefficients: rule, carry } = *self;
        (hemisphere, [carry.up, carry.down]).write(to);
        [
            rule.gain,
            rule.bias,
            rule.polar,
            rule.equator,
            rule.cosine,
            rule.snow_threshold,
            rule.band,
        ]
        .write(to);
        (rule.opposite, rule.hemisphere).write(to);
        let fields = |recipe: Recipe| {
            let moisture = recipe.moisture.map(|seeded| (seeded.seed, seeded.options));
            ((recipe.temperature, moisture), recipe.edited)
        };
        recipe.map(fields).write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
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
        let state =
            Self { hemisphere: remembered, recipe, coefficients, carry: Carry { up, down } };
        state.validate().map(|()| state)
    }
}

#[test]
fn classics_own_options_are_all_stored() {
    use crate::base::options::Options;
    use crate::{MoistureOptions, TemperatureOptions};
    assert_eq!(TemperatureOptions::default().fields().len(), TemperatureOptions::IN_ORDER.len());
    assert_eq!(MoistureOptions::default().fields().len(), MoistureOptions::IN_ORDER.len());
}
