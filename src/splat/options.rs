//! How snow is laid on splatmaps.

use crate::map::{HeightMap, Layout};

/// How snow is laid on splatmaps. By default the cells are squares, and snow lies wherever the climate has it.
///
/// ```
/// use frostline::{Climate, ClimateGrid, HeightMap, Region, SplatmapData, SplatmapOptions};
///
/// let shore = HeightMap::new(2, 1, vec![1.0, -1.0])?;
/// let mut climate = ClimateGrid::from_map(&shore, &Default::default())?;
/// climate.set_snow_in(Region::Disc { col: 0, row: 0, radius: 2.0 }, 1.0);
///
/// let authored = [SplatmapData::solid_layer0(), SplatmapData::empty()];
/// let options = SplatmapOptions::default().with_bare_water(&shore);
/// let [first, _] = SplatmapData::with_snow_and_options(&authored, &climate, [4, 1], 3, &options)?;
/// let snow: Vec<u8> = first.rgba().chunks(4).map(|texel| texel[3]).collect();
/// assert_eq!(snow, [255, 255, 0, 0]);
/// # Ok::<(), frostline::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SplatmapOptions<'a> {
    /// The shape of the climate's cells; their size does not matter. The splatmaps span the even rows from edge
    /// to edge, and on hexes the odd rows lie half a cell further on. Authored maps are never shifted.
    pub layout: Layout,
    /// The climate's map, if its water is to get no snow. Snow then reaches the shore at its full depth, and
    /// stops there. Under classic, water is what lies below level 0. A simulated climate knows its own.
    pub bare_water: Option<&'a HeightMap>,
}

impl Default for SplatmapOptions<'_> {
    fn default() -> Self {
        Self { layout: Layout::Square { size: 1.0 }, bare_water: None }
    }
}

impl<'a> SplatmapOptions<'a> {
    /// Sets [`layout`](Self::layout).
    #[must_use]
    pub fn with_layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    /// Sets [`bare_water`](Self::bare_water).
    #[must_use]
    pub fn with_bare_water(self, map: &'a HeightMap) -> Self {
        Self { bare_water: Some(map), ..self }
    }

    pub(crate) fn is_hex(&self) -> bool {
        matches!(self.layout, Layout::Hex { .. })
    }
}
