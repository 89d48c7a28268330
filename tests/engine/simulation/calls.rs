//! What the calls that classic has do under the simulation, and the other way round.

use frostline::{
    Climate, ClimateGrid, HeightMap, Season, SeasonCycle, SeasonOptions, SimulationOptions,
    Surface, WATER_FREEZE_POINT, Weather,
};

use super::{Plot, calendar, pass, simulate, valley};
use crate::support::{grid, hills};

#[test]
fn a_call_for_the_other_model_is_refused_by_name_and_changes_nothing() {
    let (mut simulated, mut classic) = (valley(4, 4), grid(4, 4));
    let elsewhere = simulate(&hills(4, 4).into_tile([0, 0], [9, 9]).unwrap(), Default::default());
    let refusals = [
        ("set_temperature", simulated.set_temperature(&[0.5; 16])),
        ("set_moisture", simulated.set_moisture_in([0, 0], [1, 1], &[0.5])),
        ("replace", simulated.replace(grid(4, 4))),
        ("replace", simulated.replace(elsewhere)),
        ("replace", classic.replace(valley(4, 4))),
        ("set_weather", classic.set_weather(None)),
    ];
    for (call, result) in refusals {
        let error = result.unwrap_err();
        assert!(error.kind() == "WrongModel" && error.to_string().starts_with(call), "{error}");
    }
    assert_eq!((simulated.version(), classic.version()), (0, 0));

    let seasons = SeasonCycle::default();
    assert!(classic.conditions(0, 0).is_none() && classic.normals(0, 0).is_none());
    assert!(
        seasons.forecast_conditions(&classic, 0, 0, 1.0).is_none()
            && seasons.days_until_ice(&classic, 0, 0, 1.0).is_none()
    );
    assert!(simulated.temperature_options().is_none() && simulated.moisture_options().is_none());
    assert!(simulated.conditions(4, 0).is_none() && simulated.normals(0, -1).is_none());
    assert!(
        seasons.forecast(&simulated, 0, 4, 1.0).is_none()
            && seasons.forecast(&simulated, 0, 0, f64::NAN).is_none()
    );
}

#[test]
fn a_cell_tells_its_surface_and_follows_terraforming() {
    let [land, lake, sea] = [Surface::Land, Surface::Lake, Surface::Sea];
    let map = HeightMap::new(3, 1, vec![0.0; 3]).unwrap();
    let mut map = map.with_surfaces(vec![land, lake, sea]).unwrap();
    let mut climate = simulate(&map, Default::default());
    let row = [-1, 0, 1, 2, 3].map(|col| climate.surface(col, 0));
    assert_eq!(row, [None, Some(land), Some(lake), Some(sea), None]);
    assert_eq!([climate.surface(0, 1), grid(4, 4).surface(0, 0)], [None, None]);

    let pond = map.tile([1, 0], [1, 1]).unwrap();
    climate.terraform(&mut map, [0, 0], &pond).unwrap();
    assert_eq!(climate.surface(0, 0), Some(lake));
}

#[test]
fn bad_options_and_weather_are_refused_by_name() {
    let (usual, map) = (SimulationOptions::default(), hills(2, 2));
    let options = [
        ("ticks_per_day", usual.with_ticks_per_day(0)),
        ("cell_metres", usual.with_cell_metres(Some(0.0))),
        ("storminess", usual.with_storminess(f64::NAN)),
        ("top latitude", usual.with_latitude(91.0)),
    ];
    for (name, options) in options {
        assert!(ClimateGrid::simulate(&map, &options).unwrap_err().to_string().starts_with(name));
    }
    let mut climate = valley(2, 2);
    for (name, weather) in
        [("celsius", Weather::new(f32::NAN, 0.0)), ("precipitation", Weather::new(0.0, -1.0))]
    {
        assert!(climate.set_weather(Some(weather)).unwrap_err().to_string().starts_with(name));
    }
    assert_eq!((climate.version(), climate.weather()), (0, None));
    assert_eq!(
        map.clone().with_surfaces(vec![]).unwrap_err().to_string(),
        "surfaces has 0 values, but 4 are needed"
    );
    assert!(map.tile([1, 0], [2, 2]).is_err() && map.tile([0, 0], [0, 2]).is_err());
}

#[test]
fn water_can_be_frozen_and_cleared_by_hand() {
    let mut lake = Plot::new(Surface::Lake, 0.5);
    lake.climate.set_snow_depth(0, 0, 1.0);
    assert_eq!((lake.now().snow_cm, lake.climate.snow_depth(0, 0)), (0.0, 0.0));
    lake.climate.set_effective_temperature(0, 0, 10.0 / 255.0);
    assert_eq!((lake.now().ice_cm, lake.now().snow_cm), (20.5, 0.0), "the snow sank");
    lake.climate.set_snow_depth(0, 0, 1.0);
    assert_eq!(lake.now().snow_cm, 25.0);
    for temperature in [1.0, 10.0 / 255.0] {
        lake.climate.set_effective_temperature(0, 0, temperature);
    }
    assert_eq!((lake.now().ice_cm, lake.now().snow_cm), (20.5, 0.0), "so did that on broken ice");
    assert!(lake.live(1, -20.0, 0.0).ice_cm > 20.5);

    lake.climate.clear_seasonal();
    assert!(lake.now().ice_cm == 0.0 && !lake.climate.is_frozen(0, 0, Some(WATER_FREEZE_POINT)));
    assert!(lake.live(1, -20.0, 0.0).ice_cm > 0.0, "clearing the ice must not heat the lake");
}

#[test]
fn a_blob_brings_its_snow_and_a_reset_starts_again() {
    let (mut winter, mut summer, mut seasons) = (valley(9, 9), valley(9, 9), calendar(8.0, 0.0));
    seasons.apply(&mut winter);
    pass(4.5, &mut seasons, &mut summer);
    summer.load(&winter.serialize()).unwrap();
    assert_eq!(
        (summer.serialize(), summer.conditions(8, 4).unwrap().snow_cm),
        (winter.serialize(), 25.0)
    );

    let mut new = valley(9, 9);
    winter.set_weather(Some(Weather::new(-30.0, 9.0))).unwrap();
    winter.reset();
    assert_eq!(
        (winter.checksum(), winter.conditions(4, 4)),
        (new.checksum(), new.conditions(4, 4))
    );
    for climate in [&mut winter, &mut new] {
        seasons.apply(climate);
    }
    assert_eq!(winter.checksum(), new.checksum());
}

#[test]
fn the_checksum_sees_snow_that_is_too_deep_for_the_texture() {
    let [deep, deeper] = [100.0, 101.0].map(|mm| {
        let mut plot = Plot::new(Surface::Land, 0.0);
        plot.live(1, -10.0, mm);
        plot.climate
    });
    assert!(deep.raw_data() == deeper.raw_data() && deep.checksum() != deeper.checksum());
}

#[test]
fn the_south_has_the_opposite_season() {
    let season = |seasons: &SeasonCycle, climate: &ClimateGrid, row| {
        seasons.evaluate_at(climate, 0, row).map(|now| now.season)
    };
    let (planet, classic, usual) =
        (simulate(&hills(2, 8), SimulationOptions::planet()), grid(2, 8), SeasonCycle::default());
    let opposite =
        SeasonCycle::new(SeasonOptions::default().with_opposite_hemispheres(true)).unwrap();
    let (spring, autumn) = (Some(Season::Spring), Some(Season::Autumn));
    assert_eq!([3, 4, 8].map(|row| season(&usual, &planet, row)), [spring, autumn, None]);
    assert_eq!([season(&usual, &classic, 7), season(&opposite, &classic, 7)], [spring, autumn]);
}
