//! Our types inside a game's own save struct.

use frostline::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::stored;
use crate::support::{at_phase, grid, hills};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Game {
    save: Save,
    seasons: SeasonCycle,
    map: HeightMap,
    regions: [Region; 2],
}

#[test]
fn a_games_struct_comes_back_exactly_from_text_and_from_binary() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut seasons = SeasonCycle::new(crate::script::options(&mut rng)).unwrap();
    seasons.advance_days(-1e15 / 7.0).unwrap();
    seasons.set_paused(true);
    let game = Game {
        save: Save::capture(&seasons, &grid(9, 7)).unwrap(),
        seasons,
        map: hills(9, 7).into_tile([3, 4], [50, 60]).unwrap(),
        regions: [
            Region::Disc { col: -1, row: 2, radius: 0.1 },
            Region::Rect { col: 1, row: 2, width: 3, height: 4 },
        ],
    };
    assert_eq!(serde_json::from_str::<Game>(&serde_json::to_string(&game).unwrap()).unwrap(), game);
    assert_eq!(postcard::from_bytes::<Game>(&postcard::to_allocvec(&game).unwrap()).unwrap(), game);
}

#[test]
fn the_stored_forms_are_fixed() {
    let save = Save::capture(&at_phase(0.1), &grid(2, 2)).unwrap();
    assert_eq!(serde_json::to_value(&save).unwrap(), save.to_base64());
    assert_eq!(
        serde_json::from_value::<SeasonCycle>(save.to_base64().into()).unwrap(),
        at_phase(0.1)
    );
    assert_eq!(
        serde_json::to_string(&HeightMap::new(2, 1, vec![0.5, -1.0]).unwrap()).unwrap(),
        r#"{"v1":{"width":2,"height":1,"origin":[0,0],"world":[2,1],"levels":[0.5,-1.0]}}"#
    );
    assert_eq!(
        serde_json::to_string(&Region::Disc { col: 1, row: 2, radius: 3.0 }).unwrap(),
        r#"{"disc":{"col":1,"row":2,"radius":3.0}}"#
    );
}

#[test]
fn a_blizzard_comes_back_from_text_and_from_binary() {
    let storm = Influence::blizzard(Region::Disc { col: 1, row: 2, radius: 3.0 });
    let all = [storm, storm.with_softness(0.0), storm.with_blizzard(0.0), storm.with_blizzard(0.3)];
    let text = serde_json::to_string(&all).unwrap();
    assert!(text.contains(r#""softness":0.5,"blizzard":1.0}"#));
    assert_eq!(serde_json::from_str::<[Influence; 4]>(&text).unwrap(), all);
    assert_eq!(
        postcard::from_bytes::<[Influence; 4]>(&postcard::to_allocvec(&all).unwrap()).unwrap(),
        all
    );
}

#[test]
fn what_a_constructor_would_refuse_is_refused_with_its_reason() {
    let map = r#"{"v1":{"width":2,"height":2,"origin":[0,0],"world":[2,2],"levels":[1]}}"#;
    let error = serde_json::from_str::<HeightMap>(map).unwrap_err();
    assert!(error.to_string().contains("has 1 values, but 4 are needed"), "{error}");
    let error = serde_json::from_str::<SeasonCycle>(r#""RlJTVg==""#).unwrap_err();
    assert!(error.to_string().contains("cut short"), "{error}");
}

/// What release 0.2 wrote, as JSON and with postcard.
fn both<T: DeserializeOwned>(name: &str) -> [T; 2] {
    [
        serde_json::from_slice(&stored(&format!("{name}.json"))).unwrap(),
        postcard::from_bytes(&stored(&format!("{name}.postcard"))).unwrap(),
    ]
}

/// Those that 0.2 had, each spelt out, since their defaults may change.
fn simulation(
    hemisphere: Hemisphere,
    (level, cell): (f64, Option<f64>),
    seed: u64,
    ticks: u32,
    [full, warmer, wetter, storms, inland]: [f64; 5],
) -> SimulationOptions {
    let place = SimulationOptions::default()
        .with_hemisphere(hemisphere)
        .with_spans_globe(hemisphere == Hemisphere::Both);
    let place = place
        .with_level_metres(level)
        .with_cell_metres(cell)
        .with_seed(seed)
        .with_ticks_per_day(ticks);
    place
        .with_full_snow_cm(full)
        .with_warmer_celsius(warmer)
        .with_precipitation_scale(wetter)
        .with_storminess(storms)
        .with_continentality(inland)
}

#[test]
fn stored_maps_and_what_is_placed_on_them_open_from_text_and_from_binary() {
    let surfaces = vec![Surface::Land, Surface::Lake, Surface::Sea];
    let map = HeightMap::new(3, 1, vec![1.0, 2.5, -1.0]).unwrap().with_surfaces(surfaces).unwrap();
    let path = Region::HexPath { from: [-1, 2], to: [3, 4], width: 1.5 };
    let mut game = (
        [map.clone().with_wrap(true), map.tile([1, 0], [2, 1]).unwrap()],
        SeasonCycle::default(),
        simulation(
            Hemisphere::Both,
            (268.6, None),
            78,
            8,
            [30.549999999999997, 0.5999999999999996, 0.509, 0.494, -0.009000000000000008],
        ),
        Influence::new(path).with_celsius(-3.0).with_precipitation_mm_per_day(8.0),
        Weather::new(-4.0, 2.0).with_wind(7.0),
        Layout::Hex { radius: 2.0 },
    );
    // A tile that is cut now knows more of its surroundings than a stored one does.
    let (stored, cut): ([([HeightMap; 2], _, _, _, _, _); 2], _) =
        (both("serde_world"), game.0[1].clone());
    let cells = |tile: &HeightMap| {
        let climate = frostline::ClimateGrid::simulate(tile, &Default::default()).unwrap();
        (
            format!("{tile:?}"),
            tile.levels().to_vec(),
            [0, 1].map(|col| frostline::Climate::surface(&climate, col, 0)),
        )
    };
    assert_eq!(cells(&stored[0].0[1]), cells(&cut));
    game.0[1] = stored[0].0[1].clone();
    assert_eq!([game.clone(), game], stored);
}

#[test]
fn weather_opens_from_a_table_of_0_2s_columns_and_a_negative_number_in_text_stays_negative() {
    let table = "celsius,precipitationMmPerDay,cloud,wind,windFrom\n-4,2,1,7,270\n";
    let read: Weather =
        csv::Reader::from_reader(table.as_bytes()).deserialize().next().unwrap().unwrap();
    assert_eq!(read, Weather::new(-4.0, 2.0).with_wind(7.0));
    let options: SimulationOptions =
        serde_json::from_str(r#"{"fullSnowCm": -5, "axialTilt": 9}"#).unwrap();
    assert_eq!(options.full_snow_cm, -5.0);
    let clear = Weather::new(1.0, 0.0).with_cloud(-0.0);
    assert_eq!(
        postcard::from_bytes(&postcard::to_allocvec(&(clear, 7u8)).unwrap()),
        Ok((clear, 7u8))
    );
}

#[cfg(feature = "import")]
#[test]
fn stored_saves_and_options_open_from_text_and_from_binary() {
    let year =
        SeasonOptions::default().with_phase(0.62).with_days_per_year(365.25).with_day_length(900.0);
    let year = year.with_season_lengths([1.0, 2.0, 3.5, 0.5]).with_temperature_anomaly(-0.04);
    let south = Hemisphere::Range { top: -48.0, bottom: -56.5 };
    let options = (
        simulation(south, (133.3, Some(21_000.0)), 77, 7, [180.0, -7.25, 2.5, 0.3, 0.7]),
        TemperatureOptions::default()
            .with_hemisphere(Hemisphere::North)
            .with_jitter_channel(2)
            .with_elevation_max(9.0),
        MoistureOptions::default().with_reach(0.4).with_wind_belts(true),
    );
    let tile = HeightMap::new(2, 1, vec![0.5, -1.0]).unwrap().into_tile([3, 4], [50, 60]).unwrap();
    let plain = (tile, Layout::Square { size: 3.0 }, Season::Autumn, Biome::Taiga, Surface::Sea);
    let regions = [
        Region::Rect { col: -1, row: 2, width: 3, height: 4 },
        Region::Disc { col: 1, row: 2, radius: 3.5 },
        Region::HexDisc { col: 1, row: 2, radius: 3.5 },
        Region::Path { from: [1, 2], to: [3, 4], width: 0.5 },
    ];
    let import = ImportOptions::default()
        .with_encoding(Some(HeightEncoding::TerrainRgb))
        .with_byte_order(Some(ByteOrder::Big));
    let import = import
        .with_sample_type(Some(SampleType::F32))
        .with_size(Some([7, 9]))
        .with_flip_rows(true)
        .with_sea_level(Some(12.5));

    for ((save, seasons, local), a, b, c, d) in
        both::<((Save, SeasonCycle, SeasonOptions), _, _, _, _)>("serde_options")
    {
        assert_eq!((options, plain.clone(), regions, import), (a, b, c, d));
        assert_eq!(seasons, SeasonCycle::new(year).unwrap());
        assert_eq!(local, year.with_scope(Scope::Local).with_hemisphere(Some(Hemisphere::South)));
        let here = save.restore(None).unwrap().1.conditions(2, 2).unwrap();
        assert_eq!(
            (here.snow_cm, here.snow_water_mm, here.wetness),
            (34.675, 149.375, 103.0 / 255.0)
        );
    }
}
