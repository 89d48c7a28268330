//! Which cells are water.

use frostline::Surface::{Lake, Land, Sea};
#[cfg(feature = "internal-tools")]
use frostline::tool::world::water_share;
use frostline::{ImportOptions, Terrain};

use super::files::{grid, plain};
use super::{assert_refused, assumes};

fn read(rows: &str, options: ImportOptions) -> Terrain {
    Terrain::from_bytes(&grid(rows), "", &options).unwrap()
}

/// Which cells are water to classic, as `~`.
fn picture(terrain: Terrain) -> String {
    let map = terrain.into_height_map(&Default::default()).unwrap();
    map.levels().iter().map(|&level| if level < 0.0 { '~' } else { '#' }).collect()
}

#[test]
fn a_flat_stretch_of_zeroes_that_is_open_to_the_outside_is_sea() {
    let coast = "0 0 0 9 / 0 0 0 9 / 0 0 4 -2";
    let terrain = read(coast, plain());
    assert!(assumes(&terrain, "exactly 0 is sea"));
    #[cfg(feature = "internal-tools")]
    assert_eq!(water_share(&terrain), 0.75);
    assert_eq!(terrain.surfaces().unwrap()[..4], [Sea, Sea, Sea, Land]);
    assert_eq!(picture(terrain), "~~~#~~~#~~#~");
    assert_eq!(picture(read(coast, plain().with_sea_level(Some(0.0)))), "###########~");

    let shore = "-5 0 3 9 / -4 0 0 9 / -9 -1 0 2";
    let basin = format!("5 5 5 5 5 5 / {} 5 5 5 5 5 5", "5 0 0 0 0 5 / ".repeat(4));
    assert_eq!(picture(read(shore, plain())), "~###~###~~##");
    assert_eq!(picture(read(&basin, plain())), "#".repeat(36));
}

#[test]
fn a_mask_decides_the_water_under_both_models() {
    let heights = "2 1100 1100 550 / 2 -110 550 -9999";
    for mask in ["255 255 200 0 / 255 90 0 0", "1 2 3 0 / 1 255 -9999 0", "1 1 0.9 0.2 / 1 0 0 0"] {
        let terrain = read(heights, plain().with_voids_as_sea(true));
        let terrain = terrain.with_water_mask(&read(mask, plain())).unwrap();
        assert_eq!(terrain.surfaces().unwrap(), [Sea, Lake, Lake, Land, Sea, Land, Land, Sea]);
        #[cfg(feature = "internal-tools")]
        assert_eq!(water_share(&terrain), 5.0 / 8.0);
        let map = terrain.clone().into_simulation_map().unwrap();
        assert_eq!((map.level(1, 0), map.level(1, 1)), (Some(2.0), Some(-0.2)));
        assert_eq!(picture(terrain), "~~~#~##~");
    }
    let small = read("0 0", plain());
    assert_refused(
        read(heights, plain()).with_water_mask(&small),
        "is 2x1 cells, but the map is 4x2",
    );
}
