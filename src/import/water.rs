//! Which of a terrain's cells are water, where their heights alone do not say.

use super::Terrain;
use super::raster::{Raster, bad};
use crate::base::error::Result;
use crate::base::size::zeroed;
use crate::map::{Body, Placement, Surface, find_bodies};

/// The level of water whose depth is not known.
pub const SHALLOWS: f32 = -0.01;

/// Water whose level is under this can be the sea: 11 m, for a file in metres.
const HIGHEST_SEA: f32 = 0.02;

#[derive(Clone)]
pub enum Water {
    /// What lies below the sea level.
    Below,
    /// That, and every sample of exactly 0.
    AlsoZero,
    /// As given for each cell.
    Mask(Vec<bool>),
}

impl Water {
    /// `zero_is_sea_level` is whether the samples are known to be heights above the sea.
    pub fn of(raster: &Raster, zero_is_sea_level: bool) -> Self {
        if zero_is_sea_level && has_flat_sea(raster) { Self::AlsoZero } else { Self::Below }
    }

    pub fn is_flat_sea(&self, sample: f32) -> bool {
        matches!(self, Self::AlsoZero) && sample == 0.0
    }

    /// Puts each level on the side of 0 that the mask says.
    pub fn fit_levels(&self, levels: &mut [f32]) {
        let Self::Mask(mask) = self else { return };
        for (level, &is_water) in levels.iter_mut().zip(mask) {
            if is_water != (*level < 0.0) {
                *level = if is_water { SHALLOWS } else { 0.0 };
            }
        }
    }

    /// The mask's land, lakes and seas.
    pub fn bodies(&self, placement: &Placement, levels: &[f32]) -> Result<Option<Vec<Body>>> {
        let Self::Mask(mask) = self else { return Ok(None) };
        // However large a mountain lake is, it is no sea. So only low water is sorted in the usual way.
        let mut low: Vec<f32> = zeroed(levels.len())?;
        for ((low, &level), &is_water) in low.iter_mut().zip(levels).zip(mask) {
            *low = if is_water && level < HIGHEST_SEA { SHALLOWS } else { 0.0 };
        }
        let mut bodies = find_bodies(placement, &low)?;
        let high = bodies.iter_mut().zip(mask).filter(|(body, wet)| **wet && **body == Body::LAND);
        high.for_each(|(body, _)| *body = Body::LAKE);
        Ok(Some(bodies))
    }
}

/// Whether a stretch of exact zeroes is too large and too level to be ground, and is open to the outside.
fn has_flat_sea(Raster { size, samples, .. }: &Raster) -> bool {
    let (mut flat, mut is_open) = (0, false);
    for (row, line) in (0..).zip(samples.chunks(size.width as usize)) {
        for (col, _) in (0..).zip(line).filter(|&(_, &sample)| sample == 0.0) {
            let around = [(col - 1, row), (col + 1, row), (col, row - 1), (col, row + 1)]
                .map(|(col, row)| size.index(col, row).map_or(f32::NAN, |at| samples[at]));
            if around.iter().all(|&other| other == 0.0 || other.is_nan()) {
                flat += 1;
                is_open |= around.iter().any(|other| other.is_nan());
            }
        }
    }
    is_open && flat >= (samples.len() / 1000).max(4)
}

impl Terrain {
    /// Says which cells are water, whatever their height: for mountain lakes and dry basins.
    ///
    /// `mask` is a second file of the same size. White is water and black is land: the line is at
    /// half of its highest value. In a mask of small codes, up to 16, every code but 0 and 255 is water. Its voids are land.
    ///
    /// ```
    /// use frostline::{Surface, Terrain};
    ///
    /// let read = |cells: &str| Terrain::from_bytes(format!("ncols 3 nrows 1 {cells}").as_bytes(), "", &Default::default());
    /// let terrain = read("-80 300 1500")?.with_water_mask(&read("0 0 255")?)?;
    /// assert_eq!(terrain.surfaces()?, [Surface::Land, Surface::Land, Surface::Lake]);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    ///
    /// # Errors
    /// The mask is another size.
    pub fn with_water_mask(mut self, mask: &Self) -> Result<Self> {
        if mask.raster.size != self.raster.size {
            let [found, expected] =
                [mask, &self].map(|it| format!("{}x{}", it.width(), it.height()));
            return Err(bad(format_args!(
                "the water mask is {found} cells, but the map is {expected}"
            )));
        }
        // Among small codes, 255 is the usual mark for "not known".
        let values = || mask.raster.samples.iter().copied();
        let is_codes = !values().any(|value| value > 16.0 && value != 255.0)
            && values().any(|value| value > 0.5 && value <= 16.0);
        let line = (mask.range()[1] / 2.0).max(0.5);
        let is_water =
            |value: f32| if is_codes { value > 0.5 && value != 255.0 } else { value > line };
        let mut cells: Vec<bool> = zeroed(self.raster.samples.len())?;
        for ((cell, value), own) in
            cells.iter_mut().zip(&mask.raster.samples).zip(&self.raster.samples)
        {
            *cell = is_water(*value) || own.is_nan() && self.options.voids_as_sea;
        }
        self.water = Water::Mask(cells);
        self.list_assumptions();
        Ok(self)
    }

    /// The share of the cells that are water, from 0 to 1. A void counts only if voids are sea.
    #[cfg(feature = "internal-tools")]
    pub(crate) fn water_share(&self) -> f64 {
        let (samples, sea) = (&self.raster.samples, self.sea_level());
        let is_water = |&&sample: &&f32| {
            f64::from(sample) < sea
                || self.water.is_flat_sea(sample)
                || sample.is_nan() && self.options.voids_as_sea
        };
        let count = match &self.water {
            Water::Mask(mask) => mask.iter().filter(|&&is_water| is_water).count(),
            _ => samples.iter().filter(is_water).count(),
        };
        count as f64 / samples.len() as f64
    }

    /// What each cell is to the simulation, row by row. [`into_simulation_map`](Self::into_simulation_map)'s
    /// map has them already.
    ///
    /// # Errors
    /// Those of `into_simulation_map`.
    pub fn surfaces(&self) -> Result<Vec<Surface>> {
        let map = self.clone().into_simulation_map()?;
        let smallest_sea = self.simulation_options().smallest_sea_in(self.placement.world);
        Ok(map.bodies()?.iter().map(|body| body.surface(smallest_sea)).collect())
    }
}
