//! Saves that 0.2 made on files which it read otherwise.

use std::path::Path;

use frostline::{Climate, Error, HeightMap, Layout, Save, Terrain};

use super::files::{awkward, plain};

/// The map that a game would make today, and the save that 0.2 made on its own.
fn open(file: &str, kind: &str) -> (HeightMap, Save, Vec<u8>) {
    let terrain = Terrain::open(awkward(file), &plain()).unwrap();
    let map = match kind {
        "classic" => terrain.clone().into_height_map(&terrain.temperature_options()),
        "hexes" => {
            terrain.into_simulation_map().unwrap().resample([15, 9], Layout::Hex { radius: 1.0 })
        }
        "tile" => terrain.into_simulation_map().unwrap().tile([1, 2], [12, 8]),
        _ => terrain.into_simulation_map(),
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/saves/reread");
    let read = |end: &str| std::fs::read(folder.join(format!("{file}.{kind}.{end}"))).unwrap();
    (map.unwrap(), Save::from_bytes(&read("frsv")).unwrap(), read("snow"))
}

#[test]
fn each_opens_whole_with_its_file_and_plays_and_saves_on() {
    let files =
        ["planet.png", "island_void_sea.tif", "void_99999.tif", "padded8.raw", "fill_order.tif"];
    let others = [("planet.png", "hexes"), ("planet.png", "tile")];
    for (file, kind) in
        files.iter().flat_map(|&file| [(file, "whole"), (file, "classic")]).chain(others)
    {
        let (mut map, save, snow) = open(file, kind);
        let (seasons, mut climate) = save.restore(Some(&map)).expect(file);
        assert!(climate.raw_data().chunks(4).map(|cell| cell[2]).eq(snow), "{file}, {kind}");
        let reopens = |climate: &frostline::ClimateGrid, map: &HeightMap| {
            let bytes = Save::capture(&seasons, climate).unwrap().to_bytes();
            let (_, again) = Save::from_bytes(&bytes).unwrap().restore(Some(map)).expect(file);
            assert_eq!(again.checksum(), climate.checksum(), "{file}, {kind}");
        };
        reopens(&climate, &map);
        if let Some(options) = climate.simulation_options().copied() {
            climate.set_simulation_options(&map, options.with_storminess(2.0)).unwrap();
        }
        climate.terraform(&mut map, [3, 3], &HeightMap::new(1, 1, vec![1.5]).unwrap()).unwrap();
        reopens(&climate, &map);
    }
}

#[test]
fn it_is_the_file_that_opens_them_and_not_todays_levels() {
    let (map, save, _) = open("planet.png", "whole");
    let bare = HeightMap::new(map.width(), map.height(), map.levels().to_vec()).unwrap();
    assert_eq!(save.restore(Some(&bare)).unwrap_err(), Error::WrongMap);
    let carried: HeightMap = postcard::from_bytes(&postcard::to_allocvec(&map).unwrap()).unwrap();
    assert!(save.restore(Some(&carried)).is_ok());
}
