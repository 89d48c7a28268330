//! Which of a terrain's cells are water, where their heights alone do not say.

use super::raster::{Guesses, Raster, bad};
use super::voids::{OPEN_SEA, flood_open_voids};
use super::{Terrain, TerrainFormat, Units};
use crate::base::error::Result;
use crate::base::size::zeroed;
use crate::map::{Body, Placement, Surface, find_bodies};

/// The level of water whose depth is not known.
pub const SHALLOWS: f32 = -0.01;

/// Water whose level is under this can be the sea: 11 m, for a file in metres.
const HIGHEST_SEA: f32 = 0.02;

/// The least share of a picture that its floor must cover, to be taken for a sea.
const WIDE_FLOOR: f64 = 0.1;

/// The widths that a picture of a globe has, for its height.
const PLANET_SHAPE: std::ops::RangeInclusive<f64> = 1.9..=2.1;

#[derive(Clone)]
pub enum Water {
    /// What lies below the sea level.
    Below,
    /// That, and every sample of exactly this.
    AlsoFloor(f32),
    /// As given for each cell.
    Mask(Vec<bool>),
}

impl Water {
    pub fn is_flat_sea(&self, sample: f32) -> bool {
        sample == OPEN_SEA || matches!(self, Self::AlsoFloor(floor) if sample == *floor)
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

/// How many cells lie flat at exactly `floor`, or 0 unless some are open to the outside.
fn open_floor(Raster { size, samples, .. }: &Raster, floor: f32) -> usize {
    let (mut flat, mut is_open) = (0, false);
    for (row, line) in (0..).zip(samples.chunks(size.width as usize)) {
        for (col, _) in (0..).zip(line).filter(|&(_, &sample)| sample == floor) {
            let around = [(col - 1, row), (col + 1, row), (col, row - 1), (col, row + 1)]
                .map(|(col, row)| size.index(col, row).map_or(f32::NAN, |at| samples[at]));
            if around.iter().all(|&other| other == floor || other.is_nan()) {
                flat += 1;
                is_open |= around.iter().any(|other| other.is_nan());
            }
        }
    }
    if is_open { flat } else { 0 }
}

impl Terrain {
    /// Finds the sea that does not lie below sea level: a flat floor, and voids.
    pub(super) fn find_sea(&mut self, guesses: Guesses) -> Result<()> {
        let ([low, high], cells, unit) =
            (self.range(), self.raster.samples.len(), self.metres_per_unit());
        let is_unsaid = self.options.sea_level.is_none();
        if is_unsaid && unit.is_some() && open_floor(&self.raster, 0.0) >= (cells / 1000).max(4) {
            self.water = Water::AlsoFloor(0.0);
        }

        // A tile must match its neighbours, so nothing is guessed from its own cells.
        let may_guess = guesses == Guesses::Present
            && self.options.tile_origin.is_none()
            && self.units() != Units::Levels;
        // An engine's raw terrain starts as a flat plain, so its floor is land.
        let is_picture =
            self.format != TerrainFormat::Raw && self.raster.metadata.transform.is_none();
        if may_guess
            && is_picture
            && low < high
            && open_floor(&self.raster, low) as f64 >= (WIDE_FLOOR * cells as f64).max(4.0)
        {
            if self.starts_at_its_lowest() {
                (self.water, self.raster.was_read_otherwise) = (Water::AlsoFloor(low), true);
            }
            let is_sea = self.water.is_flat_sea(low) || f64::from(low) < self.sea_level();
            self.looks_like_a_planet = is_sea
                && PLANET_SHAPE.contains(&(f64::from(self.width()) / f64::from(self.height())));
        }

        if self.options.voids_as_sea {
            self.raster
                .samples
                .iter_mut()
                .filter(|sample| sample.is_nan())
                .for_each(|sample| *sample = OPEN_SEA);
            self.sea_voids = self.nodata();
        } else if may_guess && is_unsaid && self.nodata() > 0 {
            self.sea_voids = flood_open_voids(&mut self.raster, [low, high], unit)?;
            self.raster.was_read_otherwise |= self.sea_voids > 0;
        }
        Ok(())
    }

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
            *cell = is_water(*value) || *own == OPEN_SEA;
        }
        self.water = Water::Mask(cells);
        self.earlier = self
            .earlier
            .map(|earlier| earlier.with_water_mask(mask))
            .and_then(Result::ok)
            .map(Box::new);
        self.list_assumptions();
        Ok(self)
    }

    /// The share of the cells that are water, from 0 to 1.
    #[cfg(feature = "internal-tools")]
    pub(crate) fn water_share(&self) -> f64 {
        let (samples, sea) = (&self.raster.samples, self.sea_level());
        let is_water = |&&sample: &&f32| f64::from(sample) < sea || self.water.is_flat_sea(sample);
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
