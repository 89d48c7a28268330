//! The twin of `shaders/splat.wgsl`: snow laid over eight authored layers.

use super::taps::Taps;
use super::{SplatmapData, SplatmapOptions};
use crate::base::cell::{Cell, MOISTURE, SNOW};
use crate::base::error::Result;
use crate::base::options::check;
use crate::base::parallel::for_each_chunk;
use crate::base::size::{Size, zeroed};
use crate::climate::Climate;

/// The longest side whose resampling fits the shader's 32-bit integers.
const MAX_SIDE: f64 = 32_768.0;

pub fn check_output(dims: [u32; 2], snow_layer: u32) -> Result<Size> {
    check("snow_layer", snow_layer.into(), 0.0..=7.0)?;
    check("splatmap width", dims[0].into(), 1.0..=MAX_SIDE)?;
    check("splatmap height", dims[1].into(), 1.0..=MAX_SIDE)?;
    Size::new(dims[0], dims[1])
}

impl SplatmapData {
    /// The authored layers under the climate's snow, `dims` in size: the same bytes as
    /// `SeasonalSplatmaps` makes on the GPU, for renderers that accept no texture.
    ///
    /// `snow_layer` (0 to 7) gains the snow, the authored weights share what is left in their own
    /// proportions, and the eight sum to exactly 255. All zero counts as layer 0. Each input is
    /// stretched over the whole output, and continues across the seam if the climate has one. Both results carry the climate's version plus the authored
    /// maps', so it grows when any of those does.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, SplatmapData};
    ///
    /// let mut climate = ClimateGrid::new(1, 1)?;
    /// climate.set_snow_depth(0, 0, 0.2);
    /// let authored = [SplatmapData::solid_layer0(), SplatmapData::empty()];
    /// let [first, _] = SplatmapData::with_snow(&authored, &climate, [1, 1], 3)?;
    /// assert_eq!(first.rgba(), [204, 0, 0, 51]);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    ///
    /// # Errors
    /// An authored map's bytes do not match its `dims`, `snow_layer` is past 7, or a side of `dims`
    /// is 0 or past 32,768.
    pub fn with_snow(
        authored: &[Self; 2],
        climate: &(impl Climate + ?Sized),
        dims: [u32; 2],
        snow_layer: u32,
    ) -> Result<[Self; 2]> {
        Self::with_snow_and_options(
            authored,
            climate,
            dims,
            snow_layer,
            &SplatmapOptions::default(),
        )
    }

    /// [`with_snow`](Self::with_snow), on hexes or with the water left bare. See [`SplatmapOptions`].
    ///
    /// # Errors
    /// Those of `with_snow`, or the options' map has another size than the climate.
    pub fn with_snow_and_options(
        authored: &[Self; 2],
        climate: &(impl Climate + ?Sized),
        dims: [u32; 2],
        snow_layer: u32,
        options: &SplatmapOptions<'_>,
    ) -> Result<[Self; 2]> {
        let (size, grid) = (check_output(dims, snow_layer)?, climate.grid());
        let (first, second) = (authored[0].checked_size()?, authored[1].checked_size()?);
        if let Some(map) = options.bare_water {
            grid.size().check_same([map.width(), map.height()])?;
        }
        let (hex, wraps) = (options.is_hex(), grid.meta.placement.has_seam());
        let is_simulated = grid.simulation_options().is_some();
        let cells = Source::new(grid.cells(), grid.size(), size, hex, wraps);
        let snow_at = |col: usize, row: usize| match options.bare_water {
            None => cells.resample(col, row)[SNOW],
            Some(_) if is_simulated => {
                cells.snow_on_land(col, row, hex, |at| cells.texels[at][MOISTURE] == 255)
            }
            Some(map) => cells.snow_on_land(col, row, hex, |at| map.levels()[at] < 0.0),
        };
        let sources = [
            Source::new(authored[0].rgba().as_chunks().0, first, size, false, wraps),
            Source::new(authored[1].rgba().as_chunks().0, second, size, false, wraps),
        ];
        let mut texels: Vec<[Cell; 2]> = zeroed(size.cells())?;
        for_each_chunk(&mut texels, size.width as usize, size.cells(), |row, texels| {
            for (col, texel) in texels.iter_mut().enumerate() {
                let halves = sources.each_ref().map(|source| source.resample(col, row));
                *texel = lay_snow(halves, snow_at(col, row), snow_layer as usize);
            }
        });
        let version =
            authored.iter().fold(grid.version(), |sum, map| sum.wrapping_add(map.version));
        Ok([0, 1].map(|half: usize| {
            let mut map = Self::new(texels.iter().flat_map(|texel| texel[half]).collect(), dims);
            map.version = version;
            map
        }))
    }
}

/// An input, and where the output's texels lie on it.
struct Source<'a> {
    texels: &'a [Cell],
    width: usize,
    taps: Taps,
}

impl<'a> Source<'a> {
    fn new(texels: &'a [Cell], source: Size, output: Size, hex: bool, wraps: bool) -> Self {
        Self { texels, width: source.width as usize, taps: Taps::new(source, output, hex, wraps) }
    }

    /// The four texels around a texel of the output: the index of each, and how far across and down it is in 256ths.
    #[inline]
    fn corners(&self, col: usize, row: usize) -> [(usize, u32, u32); 4] {
        let (top, bottom, down) = self.taps.down[row];
        let pair = |row: usize, down: u32| {
            let (left, right, across) = self.taps.across[row & 1][col];
            [
                (row * self.width + left, across, down),
                (row * self.width + right, 256 - across, down),
            ]
        };
        let ([a, b], [c, d]) = (pair(top, down), pair(bottom, 256 - down));
        [a, b, c, d]
    }

    #[inline]
    fn resample(&self, col: usize, row: usize) -> Cell {
        let mut sums = [32_768; 4];
        for (at, across, down) in self.corners(col, row) {
            for (sum, byte) in sums.iter_mut().zip(self.texels[at]) {
                *sum += u32::from(byte) * (256 - across) * (256 - down);
            }
        }
        sums.map(|sum| (sum >> 16) as u8)
    }

    /// No snow if the nearest cell is water, and otherwise a blend of the land alone.
    fn snow_on_land(
        &self,
        col: usize,
        row: usize,
        hex: bool,
        is_water: impl Fn(usize) -> bool,
    ) -> u8 {
        let (mut sum, mut total, mut nearest, mut on_water) = (0, 0, u32::MAX, false);
        for (at, across, down) in self.corners(col, row) {
            let is_water = is_water(at);
            // Rows of hexes are √3 / 2 of a cell apart.
            let distance = 4 * across * across + (4 - u32::from(hex)) * down * down;
            if distance <= nearest {
                (nearest, on_water) = (distance, is_water);
            }
            let weight = if is_water { 0 } else { (256 - across) * (256 - down) };
            sum += u32::from(self.texels[at][SNOW]) * weight;
            total += weight;
        }
        if on_water { 0 } else { ((sum + total / 2) / total) as u8 }
    }
}

fn lay_snow(mut halves: [Cell; 2], snow: u8, snow_layer: usize) -> [Cell; 2] {
    let weights = halves.as_flattened_mut();
    if weights.iter().all(|&weight| weight == 0) {
        weights[0] = 1;
    }
    let total: u32 = weights.iter().map(|&weight| u32::from(weight)).sum();
    // Rounding the running sums, not the weights, makes the total exact.
    let (mut sum, mut given) = (0, 0);
    for weight in weights.iter_mut() {
        sum += u32::from(*weight);
        let due = (sum * u32::from(255 - snow) + total / 2) / total;
        *weight = (due - std::mem::replace(&mut given, due)) as u8;
    }
    weights[snow_layer] += snow;
    halves
}
