//! Splatmaps that follow a climate's snow, on the CPU.

use std::ops::Range;

use super::snow::{CHANGED, IS_WATER, Source, check_output, lay_snow};
use super::{SplatmapData, SplatmapOptions};
use crate::base::cell::{Cell, MOISTURE, SNOW};
use crate::base::error::Result;
use crate::base::parallel::for_each_chunk;
use crate::base::size::{Size, zeroed};
use crate::climate::Climate;
use crate::grid::ClimateGrid;
use crate::model::simulation::Glide;

/// [`SplatmapData::with_snow`] for every frame. It compares each cell's snow with what it last showed, and redoes only
/// the texels over those that differ.
///
/// ```
/// use frostline::{Climate, ClimateGrid, GridSplatmaps, SplatmapData};
///
/// let mut climate = ClimateGrid::new(8, 8)?;
/// let authored = [SplatmapData::solid_layer0(), SplatmapData::empty()];
/// let mut splatmaps = GridSplatmaps::new([8, 8], 3)?;
/// assert_eq!(splatmaps.update(&climate, &authored, &Default::default())?, [0..8]);
///
/// climate.set_snow_depth(0, 5, 0.2);
/// assert_eq!(splatmaps.update(&climate, &authored, &Default::default())?, [5..6]);
/// assert_eq!(splatmaps.maps()[0].rgba()[4 * 8 * 5..][..4], [204, 0, 0, 51]);
/// # Ok::<(), frostline::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GridSplatmaps {
    size: Size,
    snow_layer: usize,
    maps: [SplatmapData; 2],
    /// What `maps` were made from, besides `cells`.
    inputs: Option<Inputs>,
    /// The snow that each cell shows, whether it is bare water, and whether the last update changed either.
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Inputs {
    cells: Size,
    hex: bool,
    wraps: bool,
    has_bare_water: bool,
    authored: [(u64, u64, Size); 2],
}

/// Whether the cell at an index is below level 0.
pub type Sunken<'a> = &'a (dyn Fn(usize) -> bool + Sync);

impl GridSplatmaps {
    /// Two maps, `dims` in size, in which `snow_layer` (0 to 7) will carry the snow.
    ///
    /// # Errors
    /// `snow_layer` is past 7, a side of `dims` is 0 or past 32,768, or there is no memory.
    pub fn new(dims: [u32; 2], snow_layer: u32) -> Result<Self> {
        let size = check_output(dims, snow_layer)?;
        let blank = || zeroed(4 * size.cells()).map(|bytes| SplatmapData::new(bytes, dims));
        let (maps, snow_layer) = ([blank()?, blank()?], snow_layer as usize);
        Ok(Self { size, snow_layer, maps, inputs: None, cells: Vec::new() })
    }

    /// Layers 0 to 3, and 4 to 7.
    #[must_use]
    pub fn maps(&self) -> &[SplatmapData; 2] {
        &self.maps
    }

    /// Brings the maps up to date, and returns the runs of rows that you must upload again.
    ///
    /// # Errors
    /// Those of [`SplatmapData::with_snow_and_options`].
    pub fn update(
        &mut self,
        climate: &(impl Climate + ?Sized),
        authored: &[SplatmapData; 2],
        options: &SplatmapOptions<'_>,
    ) -> Result<Vec<Range<u32>>> {
        let (grid, hex) = (climate.grid(), options.is_hex());
        let Some(map) = options.bare_water else { return self.lay(grid, authored, hex, None) };
        grid.size().check_same([map.width(), map.height()])?;
        self.lay(grid, authored, hex, Some(&|at| map.levels()[at] < 0.0))
    }

    pub(crate) fn lay(
        &mut self,
        grid: &ClimateGrid,
        authored: &[SplatmapData; 2],
        hex: bool,
        sunken: Option<Sunken<'_>>,
    ) -> Result<Vec<Range<u32>>> {
        let sizes = [authored[0].checked_size()?, authored[1].checked_size()?];
        let (size, wraps) = (self.size, grid.meta.placement.has_seam());
        let inputs = Inputs {
            cells: grid.size(),
            hex,
            wraps,
            has_bare_water: sunken.is_some(),
            authored: [0, 1].map(|at| (authored[at].identity, authored[at].version, sizes[at])),
        };
        if self.cells.len() != grid.size().cells() {
            self.cells = zeroed(grid.size().cells())?;
        }
        let is_new = self.inputs.replace(inputs) != Some(inputs);
        let changed_rows = self.look_at(grid, sunken);

        let cells = Source::new(&self.cells, grid.size(), size, hex, wraps);
        let is_due = |row: usize| is_new || cells.rows_under(row).any(|row| changed_rows[row]);
        let due: Vec<u32> = (0..size.height).filter(|&row| is_due(row as usize)).collect();
        if due.is_empty() {
            return Ok(Vec::new());
        }
        let sources = [0, 1].map(|at| {
            Source::new(authored[at].rgba().as_chunks().0, sizes[at], size, false, wraps)
        });
        let (width, snow_layer) = (size.width as usize, self.snow_layer);
        let [first, second] =
            self.maps.each_mut().map(|map| map.rgba_mut().as_chunks_mut().0.chunks_mut(width));
        let mut rows: Vec<_> =
            first.zip(second).enumerate().filter(|(row, _)| is_due(*row)).collect();
        for_each_chunk(&mut rows, 1, due.len() * width, |_, one| {
            let (row, (first, second)) = &mut one[0];
            for col in (0..width).filter(|&col| is_new || cells.has_changed(col, *row)) {
                let snow = match sunken {
                    Some(_) => cells.snow_on_land(col, *row, hex),
                    None => cells.resample(col, *row)[SNOW],
                };
                let halves = sources.each_ref().map(|source| source.resample(col, *row));
                [first[col], second[col]] = lay_snow(halves, snow, snow_layer);
            }
        });
        Ok(due
            .chunk_by(|row, next| row + 1 == *next)
            .map(|run| run[0]..run[run.len() - 1] + 1)
            .collect())
    }

    /// Brings `cells` up to date, and says which rows have changed.
    fn look_at(&mut self, grid: &ClimateGrid, sunken: Option<Sunken<'_>>) -> Vec<bool> {
        let (width, glide) = (grid.size().width as usize, Glide::of(&grid.meta));
        let look = |(row, cells): (usize, &mut [Cell])| {
            let (texels, mut has_changed) = (grid.planes.first.row(row), false);
            let gliding = glide.map(|glide| glide.snow_in(&grid.planes, row));
            for (col, (cell, texel)) in cells.iter_mut().zip(texels).enumerate() {
                let snow = gliding.as_ref().map_or(texel[SNOW], |snow_at| snow_at(col));
                // A simulated climate knows its own water.
                let is_water = sunken.is_some_and(|sunken| match glide {
                    Some(_) => texel[MOISTURE] == 255,
                    None => sunken(row * width + col),
                });
                let differs = (cell[SNOW], cell[IS_WATER]) != (snow, is_water.into());
                (cell[SNOW], cell[IS_WATER], cell[CHANGED]) =
                    (snow, is_water.into(), differs.into());
                has_changed |= differs;
            }
            has_changed
        };
        self.cells.chunks_mut(width).enumerate().map(look).collect()
    }
}

impl SplatmapData {
    /// The authored layers under the climate's snow, `dims` in size: the same bytes as
    /// `SeasonalSplatmaps` makes on the GPU, for renderers that accept no texture.
    ///
    /// `snow_layer` (0 to 7) gains the snow, the authored weights share what is left in their own
    /// proportions, and the eight sum to exactly 255. All zero counts as layer 0. Each input is
    /// stretched over the whole output, and continues across the seam if the climate has one. Both results carry the climate's version plus the authored
    /// maps', so it grows when any of those does. Simulated snow glides from each tick's depth to the next, a tick behind.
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
        let mut splatmaps = GridSplatmaps::new(dims, snow_layer)?;
        splatmaps.update(climate, authored, options)?;
        let version = authored
            .iter()
            .fold(climate.grid().version(), |sum, map| sum.wrapping_add(map.version));
        splatmaps.maps.iter_mut().for_each(|map| map.version = version);
        Ok(splatmaps.maps)
    }
}
