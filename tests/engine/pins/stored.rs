//! Files that release 0.2 wrote, of the games in `simulation.rs`.

use frostline::{Climate, Save};

use super::simulation::{play, world};

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/data/saves/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn version_2_saves_open_for_good() {
    for (seed, name) in (0..).zip(["place", "planet", "standalone", "tile", "classic"]) {
        let (mut map, mut expected) = world(seed);
        let (mut seasons, _) = play(seed, &mut map, &mut expected);
        let bytes = file(&format!("v2_{name}.frsv"));
        let map = (name != "standalone").then_some(&map);
        let (stored_seasons, mut grid) = Save::from_bytes(&bytes).unwrap().restore(map).unwrap();
        assert_eq!((bytes[4], &stored_seasons), (2, &seasons), "{name}");
        assert_eq!(
            (grid.influences(), grid.weather()),
            (expected.influences(), expected.weather())
        );
        for _ in 0..3 {
            assert_eq!(grid.checksum(), expected.checksum(), "{name}");
            assert_eq!(grid.conditions(9, 9), expected.conditions(9, 9), "{name}");
            seasons.advance_days(0.4).unwrap();
            [&mut grid, &mut expected].into_iter().for_each(|each| seasons.apply(each));
        }
    }
}

#[cfg(feature = "serde")]
#[test]
fn serde_forms_open_for_good_from_text_and_from_binary() {
    use frostline::{HeightMap, Influence, Layout, Region, SeasonCycle, Surface, Weather};

    let surfaces = vec![Surface::Land, Surface::Lake, Surface::Sea];
    let map = HeightMap::new(3, 1, vec![1.0, 2.5, -1.0]).unwrap().with_surfaces(surfaces).unwrap();
    let (_, grid) = world(1);
    let path = Region::HexPath { from: [-1, 2], to: [3, 4], width: 1.5 };
    let game = (
        [map.clone().with_wrap(true), map.tile([1, 0], [2, 1]).unwrap()],
        SeasonCycle::default(),
        *grid.simulation_options().unwrap(),
        Influence::new(path).with_celsius(-3.0).with_precipitation_mm_per_day(8.0),
        Weather::new(-4.0, 2.0).with_wind(7.0),
        Layout::Hex { radius: 2.0 },
    );
    assert_eq!(game, serde_json::from_slice(&file("v2_serde.json")).unwrap());
    assert_eq!(game, postcard::from_bytes(&file("v2_serde.postcard")).unwrap());
}
