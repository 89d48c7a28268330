//! Sun, cold air, wind and rain among hills.

use frostline::{NormalYear, WeatherKind};

use super::*;

/// The conditions of each cell under this weather, at an hour of a day in early February.
fn at_hour(
    map: &HeightMap,
    weather: Weather,
    hour: f64,
) -> impl Fn(i32, i32) -> Conditions + use<> {
    let (mut climate, mut seasons) = (simulate(map, Default::default()), calendar(365.0, 0.0));
    climate.set_weather(Some(weather)).unwrap();
    pass(20.0 + hour / 24.0, &mut seasons, &mut climate);
    move |col, row| climate.conditions(col, row).unwrap()
}

fn cone(x: f32, y: f32) -> f32 {
    (800.0 - 55.0 * (x - 24.0).hypot(y - 24.0)).max(0.0)
}

#[test]
fn each_side_of_a_hill_has_the_sun_in_turn_and_none_is_warmer_at_midnight() {
    let sides = |hour| {
        let at = at_hour(&in_metres(49, 49, cone), Weather::new(0.0, 0.0), hour);
        [(24, 18), (30, 24), (24, 30), (18, 24)].map(|(col, row)| at(col, row))
    };
    let [[_, east, _, west], [north, _, south, _], [_, later_east, _, later_west]] =
        [9.0, 12.0, 15.0].map(sides);
    assert!(east.sunlight > 0.5 && west.sunlight == 0.0, "{east:?} {west:?}");
    assert!(later_west.sunlight > 0.5 && later_east.sunlight == 0.0);
    assert!(south.sunlight > 0.75 && north.sunlight < 0.05 && south.celsius > north.celsius + 4.0);
    let [north, _, south, _] = sides(0.0);
    assert!(south.sunlight == 0.0 && (south.celsius - north.celsius).abs() < 0.01);
}

#[test]
fn a_roof_keeps_off_the_suns_warmth_and_the_fog() {
    for (weather, cooler) in [(WeatherKind::Clear, 2.0..6.0), (WeatherKind::Fog, 0.0..0.5)] {
        let (mut climate, mut seasons) = (flat(2, 1), calendar(8.0, 0.5));
        climate.set_weather(Some(Weather::named(weather))).unwrap();
        climate.write_field(Field::Shelter, [0, 0], [2, 1], &[0.0, 1.0]).unwrap();
        seasons.apply(&mut climate);
        pass(0.5, &mut seasons, &mut climate);
        let [open, roofed] = [0, 1].map(|col| climate.conditions(col, 0).unwrap());
        assert!(cooler.contains(&(open.celsius - roofed.celsius).abs()), "{open:?} {roofed:?}");
        assert_eq!((roofed.fog, roofed.sunlight, roofed.kind), (0.0, 0.0, weather));
    }
}

#[test]
fn a_range_shades_the_plain_behind_it_and_snow_lasts_there() {
    // The sun is 27° high, so the shadow is 4 km long. The larger map is one whose relief is coarser than its cells.
    for width in [4, 900] {
        let map = in_metres(width, 100, |_, y| (2000.0 - 250.0 * (y - 80.0).abs()).max(0.0));
        let at = at_hour(&map, Weather::new(0.0, 0.0), 12.0);
        assert_eq!([at(2, 70).sunlight, at(2, 50).sunlight], [0.0; 2]);
        assert!(
            [at(2, 30), at(2, 95)].iter().all(|open| (open.sunlight - 0.46).abs() < 0.03),
            "{:?}",
            at(2, 30)
        );

        let mut climate = simulate(&map, Default::default());
        climate.set_weather(Some(Weather::new(4.0, 0.0))).unwrap();
        climate.set_field_in(Field::SnowWaterMm, ALL, 300.0).unwrap();
        let mut seasons = calendar(8.0, 0.2);
        seasons.apply(&mut climate);
        pass(0.5, &mut seasons, &mut climate);
        let [open, shaded] = [10, 70].map(|row| climate.conditions(2, row).unwrap().snow_water_mm);
        assert!(shaded > open + 50.0, "{open} {shaded}");
    }
}

#[test]
fn cold_air_and_fog_lie_in_a_valley_only_on_a_calm_clear_night() {
    let map = in_metres(64, 4, |x, _| 100.0 + (30.0 * (x - 32.0).abs()).min(400.0));
    let floor_and_rim = |weather, hour| {
        let at = at_hour(&map, weather, hour);
        [at(32, 2), at(18, 2)]
    };
    let calm = Weather::new(5.0, 0.0).with_humidity(0.7);
    let [floor, rim] = floor_and_rim(calm, 3.0);
    assert!(
        floor.celsius < rim.celsius - 1.0 && floor.fog > 0.7 && rim.fog == 0.0,
        "{floor:?} {rim:?}"
    );
    for (weather, hour) in [(calm.with_wind(8.0), 3.0), (calm.with_cloud(1.0), 3.0), (calm, 14.0)] {
        let [floor, rim] = floor_and_rim(weather, hour);
        assert!(floor.celsius > rim.celsius + 1.0 && floor.fog == 0.0, "{floor:?} {rim:?}");
    }
    assert_eq!(floor_and_rim(Weather::named(WeatherKind::Clear), 3.0)[0].kind, WeatherKind::Clear);
}

#[test]
fn in_its_own_weather_a_valley_has_more_frost_and_fog_than_a_plain() {
    for days in [8.0, 365.0] {
        let foggy_readings = |depth: f32| {
            let map = in_metres(32, 1, |x, _| depth * ((x - 16.0).abs() / 10.0).min(1.0));
            let (mut climate, mut seasons) =
                (simulate(&map, Default::default()), calendar(days, 0.0));
            let is_foggy = |_: &i32| {
                pass(0.13, &mut seasons, &mut climate);
                climate.conditions(16, 0).unwrap().fog > 0.5
            };
            (0..2800).filter(is_foggy).count()
        };
        let [plain, valley] = [0.0, 500.0].map(foggy_readings);
        assert!(valley > plain + 50 && valley < 2800 / 4, "{days}: {plain} {valley}");
    }
}

#[test]
fn wind_is_strong_on_a_crest_and_at_sea_and_weak_in_the_lee_of_whichever_blows() {
    let map = in_metres(160, 49, |x, y| if x > 140.0 { -10.0 } else { cone(x, y) });
    for (from, [windward, lee]) in
        [(270.0, [(14, 24), (34, 24)]), (180.0, [(24, 34), (24, 14)]), (90.0, [(34, 24), (14, 24)])]
    {
        let at = at_hour(&map, Weather::new(0.0, 0.0).with_wind(10.0).with_wind_from(from), 12.0);
        let [crest, sea, plain, windward, lee] =
            [(24, 24), (159, 2), (125, 2), windward, lee].map(|(col, row)| at(col, row).wind);
        assert!(
            crest > 14.0 && sea > 12.5 && (plain - 10.0).abs() < 0.7,
            "{from}: {crest} {sea} {plain}"
        );
        assert!(lee < 0.5 * windward, "{from}: {windward} {lee}");
    }
}

#[test]
fn wind_is_stronger_high_up_and_shelter_cuts_it_without_renaming_the_storm() {
    let wind_at = |metres| {
        simulate(&in_metres(1, 1, |_, _| metres), Default::default()).conditions(0, 0).unwrap().wind
    };
    assert!(wind_at(3800.0) > 1.4 * wind_at(0.0));

    let mut climate = flat(3, 1);
    climate.set_weather(Some(Weather::named(WeatherKind::Blizzard))).unwrap();
    climate.write_field(Field::Shelter, [0, 0], [3, 1], &[0.0, 0.6, 1.0]).unwrap();
    let all = [0, 1, 2].map(|col| climate.conditions(col, 0).unwrap());
    assert_eq!(
        all.map(|here| (here.wind.round(), here.kind)),
        [18.0, 7.0, 0.0].map(|wind| (wind, WeatherKind::Blizzard))
    );
}

/// The year's rain at the two feet of a ridge of 2,500 m that lies down the middle, west first.
fn rain_at_the_feet(width: u32, half: f32, options: SimulationOptions) -> [f32; 2] {
    let middle = (width / 2) as f32;
    let map = in_metres(width, 16, |x, _| 2500.0 * (1.0 - (x - middle).abs() / half).max(0.0));
    let climate = simulate(&map, options);
    [middle - half, middle + half]
        .map(|col| climate.normals(col as i32, 8).unwrap().precipitation_mm)
}

#[test]
fn the_lee_of_a_ridge_gets_at_most_half_the_rain_at_any_scale() {
    for (cell, width, half) in [
        (100.0, 128, 30.0),
        (100.0, 8000, 60.0),
        (1000.0, 400, 5.0),
        (3000.0, 64, 4.0),
        (3000.0, 256, 25.0),
        (3000.0, 160, 40.0),
    ] {
        let [west, east] = rain_at_the_feet(width, half, with_cells(cell));
        assert!(east < 0.5 * west, "{cell} m, {half}: {west} {east}");
    }
}

#[test]
fn the_prevailing_wind_follows_the_latitude_unless_a_designer_sets_it() {
    let usual = SimulationOptions::default();
    for (options, from) in [
        (usual, 270.0),
        (usual.with_latitude(-50.0), 270.0),
        (usual.with_latitude(15.0), 90.0),
        (usual.with_turns_backward(true), 90.0),
        (usual.with_wind_from(Some(100.0)), 100.0),
        (usual.with_latitude(15.0).with_wind_from(Some(250.0)), 250.0),
    ] {
        let [west, east] = rain_at_the_feet(128, 30.0, options);
        assert!(if from > 180.0 { east < 0.5 * west } else { west < 0.5 * east }, "{options:?}");
        let steady = one_cell(options.with_storminess(0.0)).conditions(0, 0).unwrap();
        assert!((steady.wind_from - from).abs() < 0.5, "{options:?}: {}", steady.wind_from);
    }
    let [west, east] = rain_at_the_feet(128, 30.0, usual.with_wind_from(Some(0.0)));
    assert!((west / east - 1.0).abs() < 0.05);
    let refusal =
        ClimateGrid::simulate(&hills(1, 1), &usual.with_wind_from(Some(400.0))).unwrap_err();
    assert!(refusal.to_string().contains("wind_from is 400"), "{refusal}");
}

#[test]
fn a_rain_shadow_changes_sides_with_no_edge() {
    let rain =
        |degrees| rain_at_the_feet(128, 30.0, SimulationOptions::default().with_latitude(degrees));
    let shares: Vec<f32> = (0..40)
        .map(|at| rain(23.0 + f64::from(at) / 4.0))
        .map(|[west, east]| west / (west + east))
        .collect();
    assert!(shares.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.06), "{shares:?}");
}

#[test]
fn the_rain_that_falls_has_the_shadow_too() {
    let map = in_metres(64, 1, |x, _| 2500.0 * (1.0 - (x - 32.0).abs() / 20.0).max(0.0));
    let (climate, seasons) = (simulate(&map, Default::default()), calendar(8.0, 0.0));
    let [west, east] =
        [12, 52].map(|col| seasons.totals(&climate, col, 0, 0.0..24.0).unwrap().precipitation_mm);
    assert!(east < 0.5 * west, "{west} {east}");
}

#[test]
fn a_designers_year_holds_at_the_middle_even_in_a_rain_shadow() {
    let map = in_metres(65, 3, |x, _| (2000.0 - 200.0 * x).max(0.0));
    let year = NormalYear::new([10.0; 12], [100.0; 12]);
    let climate = simulate(&map, SimulationOptions::default().with_normal_year(Some(year)));
    assert_all_near(&[climate.normals(32, 1).unwrap().precipitation_mm], 1200.0, 10.0);
}

#[test]
fn a_planets_range_wets_its_windward_side_and_dries_its_lee() {
    let planet = |(range, half): (f32, f32)| {
        let land = |x: f32| 50.0 + range * (1.0 - (x - 150.0).abs() / half).max(0.0);
        simulate(
            &in_metres(360, 180, |x, _| if (100.0..200.0).contains(&x) { land(x) } else { -100.0 }),
            SimulationOptions::planet(),
        )
    };
    let [plain, hilly, wide] = [(0.0, 1.0), (3000.0, 2.0), (2500.0, 6.0)].map(planet);
    for (col, row) in [(144, 45), (147, 45), (153, 80), (156, 80)] {
        let [with, without] =
            [&wide, &plain].map(|one| one.normals(col, row).unwrap().precipitation_mm);
        assert!(with > without, "{col}, {row}: {with} {without}");
    }
    for (row, windward, lee) in [(45, 148, 152), (55, 148, 152), (78, 152, 148), (135, 148, 152)] {
        let change = |col| {
            hilly.normals(col, row).unwrap().precipitation_mm
                / plain.normals(col, row).unwrap().precipitation_mm
        };
        assert!(
            change(windward) > 1.05 && change(lee) < 0.8,
            "{row}: {} {}",
            change(windward),
            change(lee)
        );
    }
}
