//! The twin of `shaders/splat.wgsl`: snow laid over eight authored layers.

use super::SplatmapData;
use crate::base::cell::{Cell, SNOW};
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
    /// stretched over the whole output. Both results carry the climate's version plus the authored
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
        let (size, grid) = (check_output(dims, snow_layer)?, climate.grid());
        let (first, second) = (authored[0].checked_size()?, authored[1].checked_size()?);
        let sources = [
            Source::new(grid.cells(), grid.size(), size),
            Source::new(authored[0].rgba().as_chunks().0, first, size),
            Source::new(authored[1].rgba().as_chunks().0, second, size),
        ];
        let mut texels: Vec<[Cell; 2]> = zeroed(size.cells())?;
        for_each_chunk(&mut texels, size.width as usize, size.cells(), |row, texels| {
            for (col, texel) in texels.iter_mut().enumerate() {
                let [climate, first, second] =
                    sources.each_ref().map(|source| source.resample(col, row));
                *texel = lay_snow([first, second], climate[SNOW], snow_layer as usize);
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

/// For each of `size` texels along a side, the two of the `source` that it blends, and the weight of the
/// second in 256ths.
pub fn taps(source: u32, size: u32) -> Vec<(usize, usize, u32)> {
    let tap = |at: u32| {
        let position = ((2 * at + 1) * source).saturating_sub(size);
        let near = position / (2 * size);
        (near as usize, (near + 1).min(source - 1) as usize, position % (2 * size) * 128 / size)
    };
    (0..size).map(tap).collect()
}

/// An input, with its [`taps`] across and down.
struct Source<'a> {
    texels: &'a [Cell],
    width: usize,
    taps: [Vec<(usize, usize, u32)>; 2],
}

impl<'a> Source<'a> {
    fn new(texels: &'a [Cell], source: Size, output: Size) -> Self {
        let taps = [taps(source.width, output.width), taps(source.height, output.height)];
        Self { texels, width: source.width as usize, taps }
    }

    fn resample(&self, col: usize, row: usize) -> Cell {
        let ((left, right, across), (top, bottom, down)) = (self.taps[0][col], self.taps[1][row]);
        std::array::from_fn(|channel| {
            let byte =
                |col: usize, row: usize| u32::from(self.texels[row * self.width + col][channel]);
            let blend = |row: usize| byte(left, row) * (256 - across) + byte(right, row) * across;
            ((blend(top) * (256 - down) + blend(bottom) * down + 32_768) >> 16) as u8
        })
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
