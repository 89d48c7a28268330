//! Climates that a designer asks for.

use frostline::{Biome, Climate, ClimateGrid, HeightMap, NormalYear, Save, SimulationOptions};

use super::{assert_all_near, calendar, mean, one_cell, simulate};

fn at(latitude: f64, year: NormalYear) -> SimulationOptions {
    SimulationOptions::default().with_latitude(latitude).with_normal_year(Some(year))
}

#[test]
fn thirty_years_come_to_the_normal_year_with_its_rainless_months_and_both_its_wet_seasons() {
    let celsius = [20.0, 21.0, 21.0, 20.0, 19.0, 17.0, 16.0, 17.0, 18.0, 20.0, 19.0, 19.0];
    let two_seasons = NormalYear::new(
        celsius,
        [0.0, 0.0, 90.0, 210.0, 150.0, 0.0, 0.0, 0.0, 20.0, 60.0, 160.0, 80.0],
    )
    .at_metres(1700.0);
    for (latitude, year) in
        [(-1.3, two_seasons), (62.0, NormalYear::SUBARCTIC), (37.0, NormalYear::MEDITERRANEAN)]
    {
        for (days_per_year, ticks) in [(8.0, 48), (365.0, 2)] {
            let map = HeightMap::from_metres(1, 1, vec![year.metres]).unwrap();
            let (climate, seasons) = (
                simulate(&map, at(latitude, year).with_ticks_per_day(ticks)),
                calendar(days_per_year, 0.0),
            );
            let of_month = |month: u32| {
                let all: Vec<_> = (0..30)
                    .map(|year| {
                        let [start, end] = [-0.5, 0.5].map(|half| {
                            (f64::from(year) + (f64::from(month) + half) / 12.0) * days_per_year
                        });
                        seasons.totals(&climate, 0, 0, start..end).unwrap()
                    })
                    .collect();
                [
                    mean(all.iter().map(|its| its.mean_celsius)),
                    mean(all.iter().map(|its| its.precipitation_mm)),
                ]
            };
            let months: Vec<[f32; 2]> = (0..12).map(of_month).collect();
            let misses =
                || months.iter().zip(year.celsius).map(|(found, normal)| found[0] - normal);
            // A month of the short year always has the same hours of the day.
            let error = if days_per_year > 8.0 {
                mean(misses().map(|miss| miss * miss)).sqrt()
            } else {
                mean(misses()).abs()
            };
            let wetter = months.iter().map(|found| found[1]).sum::<f32>()
                / year.precipitation_mm.iter().sum::<f32>();
            let is_dry = months
                .iter()
                .zip(year.precipitation_mm)
                .all(|(found, normal)| normal > 0.0 || found[1] < 0.5);
            assert!(
                error < 0.8 && (wetter - 1.0).abs() < 0.2 && is_dry,
                "{error} {wetter} {months:?}"
            );
            assert_all_near(
                &[climate.normals(0, 0).unwrap().celsius[3] - year.celsius[3]],
                0.0,
                0.02,
            );
        }
    }
}

#[test]
fn each_ready_made_year_has_its_biome_in_either_hemisphere() {
    use Biome::*;
    let biomes = [
        TemperateForest,
        Mediterranean,
        TemperateForest,
        ContinentalForest,
        Taiga,
        Tundra,
        IceCap,
        Steppe,
        Desert,
        Savanna,
        Rainforest,
        Rainforest,
    ];
    assert_eq!(NormalYear::READY_MADE.len(), biomes.len());
    for (&(name, year), biome) in NormalYear::READY_MADE.iter().zip(biomes) {
        let [north, south] =
            [40.0, -40.0].map(|latitude| one_cell(at(latitude, year)).normals(0, 0).unwrap());
        assert_eq!([north.biome, south.biome], [biome; 2], "{name}");
        assert_eq!(
            (north.celsius, south.celsius[6], south.monthly_precipitation_mm[0]),
            (year.celsius, year.celsius[0], year.precipitation_mm[6])
        );
    }
}

#[test]
fn a_designed_place_is_saved_and_an_impossible_one_is_refused_by_its_value() {
    let options = at(-33.0, NormalYear::MONSOON.at_metres(90.0))
        .with_longitude(Some(18.0))
        .with_axial_tilt(40.0)
        .with_turns_backward(true);
    let climate = one_cell(options);
    let bytes = Save::capture_standalone(&calendar(8.0, 0.0), &climate).unwrap().to_bytes();
    let restored = Save::from_bytes(&bytes).unwrap().restore(None).unwrap().1;
    assert_eq!(
        (restored.simulation_options(), restored.checksum()),
        (Some(&options), climate.checksum())
    );
    #[cfg(feature = "serde")]
    {
        let game =
            (options, frostline::Weather::named(frostline::WeatherKind::Clear).at_metres(9.0), 7u8);
        assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&game).unwrap()), Ok(game));
        assert_eq!(
            serde_json::from_str::<(_, _, _)>(&serde_json::to_string(&game).unwrap()).unwrap(),
            game
        );
        assert_eq!(
            serde_json::from_str::<NormalYear>(r#""Ice cap""#).unwrap(),
            NormalYear::ICE_CAP
        );
    }

    let (mut hot, mut dry) = (NormalYear::DESERT, NormalYear::DESERT);
    (hot.celsius[6], dry.precipitation_mm[1]) = (95.0, f32::NAN);
    for (options, message) in [
        (
            at(0.0, hot),
            "normal_year.celsius is 95, but must be from -90 to 60; it is that of month 7",
        ),
        (at(0.0, dry), "normal_year.precipitation_mm is NaN"),
        (at(0.0, NormalYear::DESERT.at_metres(2e4)), "normal_year.metres is 20000"),
        (SimulationOptions::on_earth(10.0, 190.0), "longitude is 190"),
        (SimulationOptions::on_earth(100.0, 10.0), "top latitude is 100"),
    ] {
        let error =
            ClimateGrid::simulate(&HeightMap::from_metres(1, 1, vec![0.0]).unwrap(), &options)
                .unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
    }
}

#[test]
fn a_place_on_the_earth_has_the_winter_of_its_surroundings() {
    for (north, east, metres, january) in [
        (49.6, 6.2, 376.0, 1.0),
        (44.8, -0.7, 49.0, 7.0),
        (-33.9, 151.2, 6.0, 23.0),
        (-17.8, 180.0, 0.0, 27.0),
    ] {
        let climate = simulate(
            &HeightMap::from_metres(1, 1, vec![metres]).unwrap(),
            SimulationOptions::on_earth(north, east),
        );
        assert_all_near(&[climate.normals(0, 0).unwrap().celsius[0]], january, 3.0);
    }
}

#[test]
fn a_map_with_sea_all_round_is_an_island_whole_or_in_tiles_and_after_a_save() {
    let map = crate::support::map_of(40, 40, |col, row| {
        if (col as f32 - 20.0).hypot(row as f32 - 20.0) < 12.0 { 0.0 } else { -1.0 }
    });
    let place = |latitude| SimulationOptions::default().with_latitude(latitude);
    for (latitude, [january, july], biome) in [
        (56.0, [2.0, 13.0], Biome::TemperateForest),
        (38.0, [12.0, 22.0], Biome::TemperateForest),
        (20.0, [23.0, 27.0], Biome::Savanna),
    ] {
        let island = simulate(&map, place(latitude));
        let normals = island.normals(20, 20).unwrap();
        assert_all_near(&[normals.celsius[0] - january, normals.celsius[6] - july], 0.0, 2.5);
        assert!(
            normals.biome.koppen() == biome.koppen() && normals.precipitation_mm > 800.0,
            "{normals:?}"
        );
        assert_eq!(
            simulate(&map.tile([18, 18], [4, 4]).unwrap(), place(latitude)).normals(2, 2),
            Some(normals)
        );
        let save = Save::capture_standalone(&calendar(8.0, 0.0), &island).unwrap().to_bytes();
        assert_eq!(
            Save::from_bytes(&save).unwrap().restore(None).unwrap().1.normals(20, 20),
            Some(normals)
        );
    }
    let river = crate::support::map_of(40, 40, |col, _| if col == 9 { -1.0 } else { 0.0 });
    assert_eq!(simulate(&river, place(56.0)).normals(20, 20), one_cell(place(56.0)).normals(0, 0));
}
