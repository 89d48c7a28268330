//! The water in the soil, and the mud and frost that go with it.

use frostline::{Climate, Field, NormalYear, Region, SimulationOptions, Surface};

use super::*;

#[test]
fn rain_fills_the_soil_and_heat_dries_it() {
    let mut plot = Plot::new(Surface::Land, 0.4);
    assert!(plot.live(30, 12.0, 15.0).soil_water > 0.85);
    let [hot, cool] = [28.0, 6.0].map(|celsius| {
        Plot { climate: plot.climate.clone(), seasons: plot.seasons.clone() }
            .live(45, celsius, 0.0)
            .soil_water
    });
    assert!(hot < 0.25 && cool > 0.5, "{hot}, {cool}");
}

#[test]
fn soil_keeps_its_count_of_water_at_any_length_of_tick() {
    for (days, ticks) in [(8.0, 48), (365.25, 1), (365.25, 48), (365.25, 512)] {
        let mut climate = one_cell(SimulationOptions::default().with_ticks_per_day(ticks));
        let mut seasons = calendar(days, 0.9);
        spell(0.0, [3.0, 0.0], &mut seasons, &mut climate);
        climate.set_field_in(Field::SoilWater, ALL, 0.0).unwrap();
        // Dry, cool soil takes in nearly all of 40 mm.
        spell(20.0 * days / 365.25, [3.0, 2.0], &mut seasons, &mut climate);
        let mm = 250.0 * climate.conditions(0, 0).unwrap().soil_water;
        assert!((35.0..=42.0).contains(&mm), "{days} days of {ticks} ticks: {mm}");
    }
}

#[test]
fn moisture_follows_the_soil_through_ten_rainless_years() {
    let jungle = SimulationOptions::default()
        .with_latitude(2.0)
        .with_normal_year(Some(NormalYear::RAINFOREST));
    let (mut climate, mut seasons) = (one_cell(jungle), calendar(8.0, 0.0));
    let before_any_step = climate.moisture(0, 0);
    seasons.apply(&mut climate);
    assert!(before_any_step > 0.6 && (climate.moisture(0, 0) - before_any_step).abs() < 0.1);
    spell(80.0, [27.0, 0.0], &mut seasons, &mut climate);
    let now = climate.conditions(0, 0).unwrap();
    assert!(
        climate.moisture(0, 0) < 0.02 && (now.leaves, now.parched, now.growth) == (0.0, 1.0, 0.0)
    );
}

#[test]
fn hollows_and_banks_are_wetter_than_ridges() {
    let map = in_metres(64, 64, |x, y| {
        let pit = 12.0 * (1.0 - (x - 48.0).hypot(y - 20.0) / 4.0).max(0.0);
        300.0 - 0.3 * y + 1.5 * (14.0 - ((x - 32.0).abs() - 14.0).abs()) - pit
    });
    let (climate, _) = begun(&map, with_cells(30.0), 365.0, 0.55);
    let [ridge, bank, hollow] = [(18, 40), (33, 40), (48, 20)]
        .map(|(col, row)| climate.conditions(col, row).unwrap().soil_water);
    assert!(bank > ridge + 0.1 && hollow > ridge + 0.1, "{ridge}, {bank}, {hollow}");
}

#[test]
fn frozen_ground_sheds_water() {
    let gained = |celsius: f32| {
        let mut plot = Plot::new(Surface::Land, 0.6);
        plot.climate.set_field_in(Field::SoilWater, ALL, 0.2).unwrap();
        plot.climate.set_field_in(Field::GroundCelsius, ALL, celsius).unwrap();
        plot.live(2, 4.0, 20.0).soil_water - 0.2
    };
    assert!(gained(4.0) > 0.14 && gained(-15.0) < 0.05);
}

#[test]
fn snow_keeps_the_ground_from_freezing_deep() {
    let [bare, covered] = [0.0, 100.0].map(|cm| {
        let mut plot = Plot::new(Surface::Land, 0.8);
        plot.climate.set_field_in(Field::SnowCm, ALL, cm).unwrap();
        plot.live(40, -20.0, 0.0).ground_celsius
    });
    assert!(bare < -18.0 && (-5.0..0.0).contains(&covered), "{bare}, {covered}");
}

#[test]
fn rain_makes_more_mud_and_puddles_on_full_soil_and_none_stand_on_a_slope() {
    let map = in_metres(24, 1, |x, _| 40.0 * (x - 12.0).max(0.0));
    let [dry, full] = [0.0, 1.0].map(|soil| {
        let (mut climate, mut seasons) = begun(&map, Default::default(), 365.25, 0.5);
        climate.set_field_in(Field::SoilWater, ALL, soil).unwrap();
        spell(2.0, [18.0, 9.0], &mut seasons, &mut climate);
        [3, 20].map(|col| climate.conditions(col, 0).unwrap())
    });
    assert!(dry[0].wetness < 0.55 && full[0].wetness > 0.8);
    assert!(dry[0].puddles < 0.06 && full[0].puddles > 0.25 && full[1].puddles == 0.0);
}

#[test]
fn a_game_can_irrigate_on_either_engine() {
    on_both_engines(|engine| {
        let (mut climate, mut seasons) = (engine(flat(2, 1)), calendar(365.25, 0.4));
        seasons.apply(&mut *climate);
        let plot = Region::Rect { col: 0, row: 0, width: 1, height: 1 };
        for _ in 0..30 {
            climate.add_field_in(Field::SoilWater, plot, 0.04).unwrap();
            spell(3.0, [26.0, 0.0], &mut seasons, &mut *climate);
        }
        let (growth, leaves) =
            (read(&mut *climate, Field::Growth), read(&mut *climate, Field::Leaves));
        assert!(
            growth[0] > 0.95 && growth[1] < 0.05 && leaves[0] == 1.0 && leaves[1] < 0.1,
            "{growth:?}"
        );
        climate.set_field_in(Field::SoilWater, plot, 0.8).unwrap();
        assert_eq!(
            (read(&mut *climate, Field::SoilWater)[0], climate.moisture(0, 0)),
            (0.8, 200.0 / 255.0)
        );
    });
}
