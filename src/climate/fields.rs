//! What the calls that take a [`Field`] do.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Climate;
use super::methods::edits::edit_ground;
use super::methods::simulated::simulated;
use crate::base::cell::{Cell, from_byte};
use crate::base::error::{Error, Result};
use crate::base::options::check;
use crate::base::size::Size;
use crate::edit::{Amounts, Numbers, Region};
use crate::grid::{ClimateGrid, Meta, Op};
use crate::model::simulation::ground::{FIELDS, Ground, PLANES, TERRAIN};
use crate::model::simulation::{Field, Storage};
use crate::overlay::SHELTER;

/// Its first column and row, and its width and height.
type Rectangle = ([i32; 2], [u32; 2]);

pub fn read(
    grid: &ClimateGrid,
    field: Field,
    ([left, top], [width, height]): Rectangle,
    values: &mut [f32],
) -> Result<()> {
    check_model(&grid.meta, field)?;
    Size { width, height }.check_len(field.name(), values.len())?;
    let (placement, map_width) = (grid.meta.placement, grid.width() as usize);
    for (row, values) in (i64::from(top)..).zip(values.chunks_mut(width.max(1) as usize)) {
        values.fill(0.0);
        if !(0..grid.height().into()).contains(&row) {
            continue;
        }
        // A rectangle that is wider than a map with a seam goes around it again.
        for (left, values) in
            (i64::from(left)..).step_by(map_width).zip(values.chunks_mut(map_width))
        {
            for (cols, shift) in placement.runs(left..left + values.len() as i64) {
                let own = &mut values[(cols.start as i64 + shift - left) as usize..][..cols.len()];
                read_run(grid, field, (cols.start, row as usize), own);
            }
        }
    }
    Ok(())
}

fn read_run(grid: &ClimateGrid, field: Field, (col, row): (usize, usize), values: &mut [f32]) {
    let run = (grid, col, row);
    match field {
        Field::SnowCm => read_ground(run, values, |ground| FIELDS.depth.amount(ground.depth)),
        Field::SnowWaterMm => read_ground(run, values, |ground| FIELDS.water.amount(ground.water)),
        Field::SnowPacking => read_ground(run, values, |ground| ground.packing() as f32 / 255.0),
        Field::IceCm => read_ground(run, values, Ground::ice_cm),
        Field::Wetness => read_ground(run, values, |ground| FIELDS.wetness.amount(ground.wetness)),
        Field::SoilWater => read_ground(run, values, Ground::soil_water),
        Field::Leaves => read_ground(run, values, Ground::leaves),
        Field::AutumnLeaves => read_ground(run, values, Ground::autumn_leaves),
        Field::Parched => read_ground(run, values, Ground::parched),
        Field::FloodCm => {
            let (state, terrain) = (grid.meta.model.simulation(), grid.planes.row(TERRAIN, row));
            for (value, col) in values.iter_mut().zip(col..) {
                let flood =
                    state.map(|state| state.rivers.flood([col, row], &Ground::on(terrain[col])));
                *value = 100.0 * flood.unwrap_or(0.0);
            }
        }
        Field::GroundCelsius => {
            read_ground(run, values, |ground| FIELDS.heat.amount(ground.celsius()))
        }
        Field::WarmerCelsius => {
            read_ground(run, values, |ground| FIELDS.painted_warmth.amount(ground.painted_warmth))
        }
        Field::PrecipitationScale => {
            read_ground(run, values, |ground| 1.0 + FIELDS.painted_rain.amount(ground.painted_rain))
        }
        Field::Shelter => {
            if let Some(overlay) = grid.planes.layer(grid.meta.model.overlay_plane()) {
                let pairs = values.iter_mut().zip(&overlay.row(row)[col..]);
                pairs.for_each(|(value, cell)| *value = from_byte(cell[SHELTER]));
            }
        }
        _ => {
            for (value, col) in values.iter_mut().zip(col as i32..) {
                *value = grid.conditions(col, row as i32).map_or(0.0, |here| here.get(field));
            }
        }
    }
}

/// It is compiled for each field, so each loop touches only that field's bits.
fn read_ground(
    (grid, col, row): (&ClimateGrid, usize, usize),
    values: &mut [f32],
    of: impl Fn(&Ground) -> f32,
) {
    let planes: [&[Cell]; PLANES] =
        std::array::from_fn(|plane| &grid.planes.row(plane, row)[col..][..values.len()]);
    for (at, value) in values.iter_mut().enumerate() {
        let mut words = [0; PLANES];
        (1..PLANES).for_each(|plane| words[plane] = i32::from_le_bytes(planes[plane][at]));
        *value = of(&Ground::unpack(words));
    }
}

pub fn write(
    climate: &mut (impl Climate + ?Sized),
    field: Field,
    rectangle: Rectangle,
    values: &[f32],
) -> Result<()> {
    let (storage, [width, height]) = (storage(climate.engine_head(), field)?, rectangle.1);
    Size { width, height }.check_field(field.name(), values)?;
    let range = range_of(storage);
    if let Some(at) = values.iter().position(|&value| !range.contains(&value.into())) {
        let (col, row) = (at % width as usize, at / width as usize);
        let expected = format!(
            "from {} to {}; it is at column {col}, row {row} of the values",
            range.start(),
            range.end()
        );
        return Err(Error::OutOfRange { name: field.name(), value: values[at].into(), expected });
    }
    let number = |value: f32| storage.numbers.number(value.into());
    let amounts = Amounts::each(&climate.engine_head().placement, rectangle, values, number)?;
    run(climate, storage, amounts, 0);
    Ok(())
}

pub fn set(
    climate: &mut (impl Climate + ?Sized),
    field: Field,
    region: Region,
    value: f32,
) -> Result<()> {
    let storage = storage(climate.engine_head(), field)?;
    check(field.name(), value.into(), range_of(storage))?;
    region.validate()?;
    run(
        climate,
        storage,
        Amounts { region, numbers: Numbers::Set(storage.numbers.number(value.into())) },
        0,
    );
    Ok(())
}

pub fn add(
    climate: &mut (impl Climate + ?Sized),
    field: Field,
    region: Region,
    amount: f64,
) -> Result<()> {
    let storage = storage(climate.engine_head(), field)?;
    let units = amount * f64::from(storage.numbers.per_unit);
    let (number, call) = match climate.engine_head().model.simulation() {
        Some(state) => state.round(field.name(), region, units),
        None => (units.round() as i32, 0),
    };
    run(climate, storage, Amounts { region, numbers: Numbers::Add(number) }, call);
    Ok(())
}

pub fn shelter(climate: &mut (impl Climate + ?Sized), amounts: Amounts, call: u32) {
    if amounts.region.runs(climate.engine_head().placement).next().is_some() {
        climate.engine_run(Op::Shelter(Arc::new(amounts), call));
    }
}

fn run(climate: &mut (impl Climate + ?Sized), storage: Storage, amounts: Amounts, call: u32) {
    match storage.verb {
        Some(verb) => edit_ground(climate, verb, amounts, call),
        None if storage.numbers.is_paint() => paint(climate, storage, &amounts, call),
        None => shelter(climate, amounts, call),
    }
}

fn paint(climate: &mut (impl Climate + ?Sized), storage: Storage, amounts: &Amounts, call: u32) {
    let Meta { placement, model, .. } = climate.engine_head();
    if let Some(state) =
        model.simulation().filter(|_| amounts.region.runs(*placement).next().is_some())
    {
        let painting = state.painting(storage.numbers, amounts, climate.engine_paint(), |at| {
            climate.engine_terrain(at)
        });
        climate.engine_run(Op::Paint(Arc::new(painting), call));
    }
}

fn storage(meta: &Meta, field: Field) -> Result<Storage> {
    check_model(meta, field).and_then(|()| field.storage())
}

fn check_model(meta: &Meta, field: Field) -> Result<()> {
    if field == Field::Shelter { Ok(()) } else { simulated(meta, field.name()).map(drop) }
}

/// A limit such as 4096 is a step past what is stored. It is taken too, since it is the one that people know.
fn range_of(Storage { numbers, .. }: Storage) -> RangeInclusive<f64> {
    let [least, most] =
        [numbers.least, numbers.most()].map(|number| f64::from(numbers.amount(number)));
    least..=most.max(most.round())
}
