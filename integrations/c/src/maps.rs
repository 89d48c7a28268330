//! Maps
//!
//! A climate is made from a map, and does not need it afterward. Keep the map to terraform it, to change the options, or to
//! restore a save.

use engine::HeightMap;

use crate::declare::{Bool, Given};
use crate::pointers::{Frees, Items, New, Out, Reads, Room, Writes};
use crate::status::Result;

handles! {
    /// The height of each cell. Below 0 is water. A side has at most 65,536 cells, and the whole at most 2^28.
    pub struct Map(HeightMap);
}

mirror! {
    /// What a cell is.
    pub enum Surface { Land, Lake, Sea }
}

calls! {
    /// Makes a map from one height for each cell.
    fn frostline_map_from_metres(width: u32, height: u32, metres: Items<f32>, count: usize, map: New<Map>) {
        map.put(HeightMap::from_metres(width, height, metres.cells(count, [width, height])?.to_vec())?);
    }

    /// The same in classic's levels, which run to about 12.
    fn frostline_map_from_levels(width: u32, height: u32, levels: Items<f32>, count: usize, map: New<Map>) {
        map.put(HeightMap::new(width, height, levels.cells(count, [width, height])?.to_vec())?);
    }

    /// Says whether the east edge meets the west edge. At first it does not.
    fn frostline_map_set_wrap(map: Writes<Map>, wraps: Bool) {
        *map = map.clone().with_wrap(wraps);
    }

    /// Says what each cell is, whatever its height: for mountain lakes and dry basins.
    fn frostline_map_set_surfaces(map: Writes<Map>, surfaces: Items<Surface>, count: usize) {
        let given = surfaces.cells(count, [map.width(), map.height()])?.iter();
        *map = map.clone().with_surfaces(given.map(|own| own.check("a surface")).collect::<Result<_>>()?)?;
    }

    /// Makes some cells the water of a river. Rivers are found without it, so use it only where one must run.
    fn frostline_map_set_rivers(map: Writes<Map>, is_river: Items<Bool>, count: usize) {
        let given = is_river.cells(count, [map.width(), map.height()])?.iter();
        *map = map.clone().with_rivers(given.map(|own| own.0 != 0).collect())?;
    }

    /// Cuts out a tile, whose climate is exactly that of its part of the whole.
    fn frostline_map_tile(map: Reads<Map>, col: u32, row: u32, width: u32, height: u32, tile: New<Map>) {
        tile.put(map.tile([col, row], [width, height])?);
    }

    /// Gives its size in cells.
    fn frostline_map_size(map: Reads<Map>, width: Out<u32>, height: Out<u32>) {
        width.write(map.width());
        height.write(map.height());
    }

    /// Gives every cell's height as terraforming has left it, in the unit that the map was made in.
    fn frostline_map_heights(map: Reads<Map>, heights: Room<f32>, capacity: usize) {
        heights.cells(capacity, [map.width(), map.height()])?.copy_from_slice(map.levels());
    }
}

/// Like every call that frees, it does nothing with NULL.
#[unsafe(no_mangle)]
pub extern "C" fn frostline_map_free(map: Frees<Map>) {
    map.free();
}
