//! Edits of snow and effective temperature, on the texture's scale of 0 to 1.

use std::sync::Arc;

use crate::base::cell::{SNOW, to_byte};
use crate::base::error::Result;
use crate::climate::{Climate, fields};
use crate::edit::{Amounts, Brush, Edit, Fill, Load, Numbers, Point, Region};
use crate::grid::Op;
use crate::model::simulation::Field;
use crate::model::simulation::ground::GroundEdit;
use crate::model::simulation::ground::edits::{
    BOTH_BYTES, RESTART, SNOW_BYTE, TEMPERATURE_BYTE, THAW,
};

macro_rules! methods {
    () => {
        /// Sets the snow of a region, clamped to 0 to 1. NaN does nothing.
        ///
        /// Under the simulation 1 is [`full_snow_cm`](SimulationOptions::full_snow_cm) or more, and a cell that already
        /// reads `depth` keeps its snow. [`set_field_in`](Self::set_field_in) takes centimetres. Under classic, eased steps put the season's snow back in about 3 seconds.
        fn set_snow_in(&mut self, region: Region, depth: f32) {
            edits::set_snow(self, region, depth);
        }

        /// Adds to the snow of a region, or takes from it. NaN does nothing.
        ///
        /// Under the simulation it is [`add_field_in`](Self::add_field_in), with 1 as
        /// [`full_snow_cm`](SimulationOptions::full_snow_cm). Classic's snow is in steps of 1/255, so it takes the
        /// nearest of those, and eased steps put the season's snow back in about 3 seconds.
        ///
        /// On the GPU it adds to the texture's own value, so it never races the trailing mirror.
        ///
        /// ```
        /// use frostline::{Climate, ClimateGrid, Region};
        ///
        /// let mut climate = ClimateGrid::new(32, 32)?;
        /// climate.set_snow_in(Region::Rect { col: 0, row: 0, width: 32, height: 32 }, 1.0);
        /// climate.add_snow_in(Region::Disc { col: 16, row: 16, radius: 3.0 }, -0.8);
        /// assert_eq!((climate.snow_depth(19, 16), climate.snow_depth(20, 16)), (0.2, 1.0));
        /// # Ok::<(), frostline::Error>(())
        /// ```
        fn add_snow_in(&mut self, region: Region, amount: f32) {
            edits::add_snow(self, region, amount);
        }

        /// [`set_snow_in`](Self::set_snow_in), for one cell.
        #[doc(alias = "setSnowDepth")]
        fn set_snow_depth(&mut self, col: i32, row: i32, depth: f32) {
            edits::set_cell(self, (col, row), SNOW, depth);
        }

        /// Sets one cell's effective temperature, clamped to 0 to 1. NaN does nothing. Under classic it lasts
        /// until the next step. Under the simulation it warms or chills the ground; on water it clears the ice
        /// or, at or below [`WATER_FREEZE_POINT`](crate::WATER_FREEZE_POINT), makes 1 cm for each 1/255.
        #[doc(alias = "setEffectiveTemperature")]
        fn set_effective_temperature(&mut self, col: i32, row: i32, temperature: f32) {
            edits::set_cell(self, (col, row), EFFECTIVE, temperature);
        }
    };
}
pub(crate) use methods;

/// An edit that would touch no cell is `None`, and does not count as a version.
pub fn edit(climate: &mut (impl Climate + ?Sized), edit: Option<Edit>) {
    if let Some(edit) = edit {
        climate.engine_run(Op::Edit(edit));
    }
}

/// The same under the simulation.
pub fn edit_ground(climate: &mut (impl Climate + ?Sized), verb: u32, amounts: Amounts, call: u32) {
    if amounts.region.runs(climate.engine_head().placement).next().is_some() {
        climate.engine_run(Op::Ground(Arc::new(GroundEdit { verb, amounts }), call));
    }
}

fn set_byte(climate: &mut (impl Climate + ?Sized), verb: u32, region: Region, value: f32) {
    if !value.is_nan() {
        let numbers = Numbers::Set(to_byte(value.into()).into());
        edit_ground(climate, verb, Amounts { region, numbers }, 0);
    }
}

pub fn set_snow(climate: &mut (impl Climate + ?Sized), region: Region, depth: f32) {
    if climate.simulation_options().is_some() {
        return set_byte(climate, SNOW_BYTE, region, depth);
    }
    let brush = Brush::set(&climate.engine_head().placement, region, depth);
    edit(climate, brush.map(Arc::new).map(Edit::Brush));
}

pub fn add_snow(climate: &mut (impl Climate + ?Sized), region: Region, amount: f32) {
    if let Some(options) = climate.simulation_options().filter(|_| !amount.is_nan()) {
        let cm = f64::from(amount) * options.full_snow_cm;
        return fields::add(climate, Field::SnowCm, region, cm).unwrap_or_default();
    }
    let brush = Brush::add(&climate.engine_head().placement, region, amount);
    edit(climate, brush.map(Arc::new).map(Edit::Brush));
}

pub fn set_cell(
    climate: &mut (impl Climate + ?Sized),
    (col, row): (i32, i32),
    channel: usize,
    value: f32,
) {
    if climate.simulation_options().is_some() {
        let verb = if channel == SNOW { SNOW_BYTE } else { TEMPERATURE_BYTE };
        return set_byte(climate, verb, Region::Rect { col, row, width: 1, height: 1 }, value);
    }
    let point = Point::new(&climate.engine_head().placement, col, row, channel, value);
    edit(climate, point.map(Edit::Point));
}

pub fn fill(climate: &mut (impl Climate + ?Sized), fill: Fill) {
    if climate.simulation_options().is_none() {
        return edit(climate, Some(Edit::Fill(fill)));
    }
    let whole = Region::all_of(&climate.engine_head().placement);
    let Some(state) = climate.engine_head().model.simulation().filter(|_| fill == Fill::Reset)
    else {
        return set_byte(climate, THAW, whole, 0.0);
    };
    let soils = state.usual_soils(climate.engine_paint(), |at| climate.engine_terrain(at));
    edit_ground(climate, RESTART, Amounts { region: whole, numbers: Numbers::Each(soils) }, 0);
}

/// Takes every cell's snow and effective temperature bytes.
pub fn load(climate: &mut (impl Climate + ?Sized), bytes: Vec<u8>) -> Result<()> {
    if climate.simulation_options().is_none() {
        edit(climate, Some(Edit::Load(Arc::new(Load(bytes)))));
    } else {
        let (placement, whole) =
            (climate.engine_head().placement, ([0; 2], [climate.width(), climate.height()]));
        let both = |pair: [u8; 2]| u16::from_le_bytes(pair).into();
        edit_ground(
            climate,
            BOTH_BYTES,
            Amounts::each(&placement, whole, bytes.as_chunks().0, both)?,
            0,
        );
    }
    Ok(())
}
