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

/// A gray picture, with a digit for each pixel.
fn pgm(rows: &[&str]) -> Vec<u8> {
    let pixels = rows.concat().into_bytes().into_iter().map(|digit| digit - b'0');
    format!("P5 {} {} 9\n", rows[0].len(), rows.len()).bytes().chain(pixels).collect()
}

#[test]
fn a_pictures_wide_floor_is_sea_if_it_reaches_the_edge() {
    let open = |rows: &[&str], options| Terrain::from_bytes(&pgm(rows), "", &options).unwrap();
    let coast = ["22259", "22259", "22229"];
    assert_eq!(picture(open(&coast, plain())), "~~~##~~~##~~~~#");
    assert!(!open(&coast, plain()).simulation_options().spans_globe);
    assert!(open(&["222599", "222599", "222299"], plain()).simulation_options().spans_globe);

    let tile = plain().with_tile_origin(Some([0, 0])).with_world_size(Some([10, 3]));
    let crater = ["555555", "500005", "500005", "500005", "500005", "555555"];
    let raw =
        Terrain::from_bytes(&pgm(&coast)[9..], "a.r8", &plain().with_size(Some([5, 3]))).unwrap();
    let dry = [
        open(&coast, plain().with_sea_level(Some(2.0))),
        open(&coast, tile),
        open(&crater, plain()),
        open(&["444"; 3], plain()),
        raw,
    ];
    for terrain in dry {
        assert!(!picture(terrain).contains('~'));
    }
}

#[test]
fn voids_are_sea_where_the_land_goes_down_to_them() {
    let island = |shore: u32| {
        let rows = "v v v v v v v / v s s s s s v / v s 800 900 800 s v / v s 900 v 900 s v / v s 800 900 800 s v / v s s s s s v / v v v v v v v";
        rows.replace('v', "-9999").replace('s', &shore.to_string())
    };
    let terrain = read(&island(4), plain());
    assert!(
        assumes(&terrain, "24 nodata cells are sea")
            && assumes(&terrain, "1 nodata cells are like")
    );
    assert_eq!((terrain.nodata(), terrain.sample(0, 0)), (25, None));
    assert_eq!(picture(terrain), format!("~~~~~~~{}~~~~~~~", "~#####~".repeat(5)));
    let lowland = "-9999 -9999 12 9 / -9999 3 14 20 / 10 8 32 11";
    let province = "-9999 -9999 -9999 -9999 -9999 / -9999 5 120 240 -9999 / -9999 5 2600 240 -9999 / -9999 5 200 240 -9999";
    assert!([lowland, province].iter().all(|rows| !picture(read(rows, plain())).contains('~')));
    assert!(!picture(read(&island(4), plain().with_sea_level(Some(0.0)))).contains('~'));
    assert!(
        !picture(read(&island(90), plain())).contains('~'),
        "a country, cut out along its border"
    );
}

#[test]
fn a_mark_that_no_height_could_be_is_a_void_and_a_deep_sea_is_not() {
    for (rows, voids) in [
        ("200 300 -99999", 1),
        ("200 300 -999", 1),
        ("200 65535 65535 -32000 300 -1e20", 4),
        ("-200 -600 -999", 0),
        ("200 300 -8000", 0),
        ("0 5 999", 0),
        ("100 11000 21000", 0),
    ] {
        assert_eq!(read(rows, plain()).nodata(), voids, "{rows}");
    }
}
