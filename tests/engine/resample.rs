//! `HeightMap::resample`.

use frostline::{Climate, ClimateGrid, Error, HeightMap, Layout, Surface};

use crate::support::{map_of, shores};

const SQUARES: Layout = Layout::Square { size: 1.0 };
const HEXES: Layout = Layout::Hex { radius: 1.0 };

fn land_share(map: &HeightMap) -> f32 {
    map.levels().iter().filter(|&&level| level >= 0.0).count() as f32 / map.levels().len() as f32
}

fn highest(map: &HeightMap) -> f32 {
    map.levels().iter().copied().fold(f32::MIN, f32::max)
}

#[test]
fn the_same_size_on_squares_is_the_same_map() {
    let map = shores(40, 30).with_wrap(true);
    assert_eq!(map.resample([40, 30], SQUARES).unwrap(), map);
}

#[test]
fn the_land_and_the_summit_survive_beside_a_deep_sea_at_any_size() {
    let hills = crate::wrap::ring(240, 120, 0);
    let deepened = hills.levels().iter().map(|&level| if level < 0.0 { -500.0 } else { level });
    let map = HeightMap::new(240, 120, deepened.collect()).unwrap();
    for size in [[120, 60], [77, 45], [240, 120], [500, 333], [50, 400]] {
        for layout in [SQUARES, HEXES] {
            let new = map.resample(size, layout).unwrap();
            assert!((land_share(&new) - land_share(&map)).abs() < 0.015, "{size:?} {layout:?}");
            assert_eq!(highest(&new), highest(&map));
        }
    }
}

#[test]
fn a_lone_peak_stays_where_it_was() {
    let map = map_of(100, 100, |col, row| if (col, row) == (72, 35) { 9.0 } else { -4.0 });
    for (layout, col) in [(SQUARES, 7), (HEXES, 6)] {
        let small = map.resample([10, 10], layout).unwrap();
        assert_eq!((small.level(col, 3), land_share(&small)), (Some(9.0), 0.01));
    }
}

#[test]
fn an_enlarged_coast_slopes_through_level_0() {
    let large = HeightMap::new(2, 1, vec![-8.0, 2.0]).unwrap().resample([8, 1], SQUARES).unwrap();
    assert_eq!(large.levels(), [-8.0, -8.0, -6.0, -2.0, 0.5, 1.5, 2.0, 2.0]);
}

#[test]
fn odd_rows_of_hexes_lie_half_a_cell_on_and_reach_across_a_seam() {
    let ramp = map_of(4, 2, |col, _| [1.0, 3.0, 3.0, 2.0][col as usize]);
    for (wraps, last) in [(false, 2.0), (true, 1.5)] {
        let hexes = ramp.clone().with_wrap(wraps).resample([2, 2], HEXES).unwrap();
        assert_eq!((hexes.levels(), hexes.wraps()), (&[2.0, 2.5, 3.0, last][..], wraps));
    }
}

#[test]
fn a_mountain_lake_and_a_dry_basin_keep_their_surfaces() {
    let surfaces = [[Surface::Lake; 2], [Surface::Land; 2], [Surface::Land; 2]].concat();
    let map = HeightMap::new(6, 1, vec![4.0, 4.0, 6.0, 6.0, -1.0, -1.0])
        .unwrap()
        .with_surfaces(surfaces)
        .unwrap();
    for width in [3, 18] {
        let new = map.resample([width, 1], SQUARES).unwrap();
        let climate = ClimateGrid::simulate(&new, &Default::default()).unwrap();
        let at = |col: i32| (climate.normals(col, 0).unwrap().surface, new.level(col, 0).unwrap());
        assert_eq!([at(0), at(width as i32 - 1)], [(Surface::Lake, 4.0), (Surface::Land, -1.0)]);
    }
}

#[test]
fn a_tile_becomes_a_world_that_wraps_only_if_it_went_all_the_way_round() {
    let world = shores(20, 20).with_wrap(true);
    let wraps =
        |width| world.tile([0, 5], [width, 5]).unwrap().resample([4, 4], HEXES).unwrap().wraps();
    assert_eq!([wraps(10), wraps(20)], [false, true]);
}

#[test]
fn extreme_shapes_and_levels_work_and_bad_sizes_are_errors() {
    let long = map_of(65_536, 1, |_, _| f32::MAX);
    assert_eq!(long.resample([1, 65_536], HEXES).unwrap().levels(), vec![f32::MAX; 65_536]);
    for size in [[0, 4], [65_537, 1], [65_536, 65_536], [u32::MAX; 2]] {
        assert!(matches!(long.resample(size, SQUARES), Err(Error::InvalidSize { .. })));
    }
}

#[test]
fn lesser_peaks_keep_their_heights_too() {
    let level = |col, row| match (col, row) {
        (10, 10) => 9.0,
        (50, 21) => 6.0,
        _ => 1.0,
    };
    for layout in [frostline::Layout::Square { size: 1.0 }, frostline::Layout::Hex { radius: 1.0 }]
    {
        let small = crate::support::map_of(64, 32, level).resample([16, 8], layout).unwrap();
        assert!([9.0, 6.0].iter().all(|peak| small.levels().contains(peak)));
    }
}
