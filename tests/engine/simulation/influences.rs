//! What influences do in game time, and that each cell gets one for as long as it was covered.

use frostline::{Climate, ClimateGrid, Field, Influence, Region, Save, SeasonCycle, Weather};

use super::{ALL, assert_all_near, calendar, checksum, flat, on_both_engines, pass, read};
use crate::support::FRAME;

/// Begins in a dry frost, on hard snow.
fn begin(climate: &mut dyn Climate, days_per_year: f64, snow_cm: f32) -> SeasonCycle {
    let mut seasons = calendar(days_per_year, 0.0123);
    climate.set_weather(Some(Weather::new(-20.0, 0.0))).unwrap();
    seasons.apply(climate);
    climate.set_field_in(Field::SnowWaterMm, ALL, snow_cm * 10.0 / 2.25).unwrap();
    pass(days_per_year, &mut seasons, climate);
    seasons
}

fn play(frames: u32, seasons: &mut SeasonCycle, climate: &mut dyn Climate) {
    for _ in 0..frames {
        seasons.advance(FRAME);
        seasons.apply(climate);
    }
}

#[test]
fn a_campfire_clears_40_cm_in_two_game_hours_and_leaves_the_snowfall_as_snow() {
    on_both_engines(|engine| {
        for days_per_year in [8.0, 365.0] {
            let mut start = flat(9, 9);
            let mut seasons = begin(&mut start, days_per_year, 40.0);
            let climate = &mut *engine(start);
            assert_all_near(&read(climate, Field::SnowCm), 40.0, 0.5);
            climate.set_weather(Some(Weather::new(-20.0, 5.0))).unwrap();
            climate
                .set_influence(1, Influence::campfire(Region::Disc { col: 4, row: 4, radius: 3.0 }))
                .unwrap();
            pass(0.5 / 24.0, &mut seasons, climate);
            assert!(read(climate, Field::SnowCm)[40] > 10.0);
            pass(1.5 / 24.0, &mut seasons, climate);
            let snow = read(climate, Field::SnowCm);
            assert!(snow[38..43] == [0.0; 5] && snow[36] > 39.0, "{snow:?}");
            let [fire, away] = [4, 0].map(|col| climate.conditions(col, 4).unwrap());
            assert_eq!(((fire.celsius - away.celsius).round(), fire.snow_share), (35.0, 1.0));
        }
    });
}

#[test]
fn a_blizzard_lays_20_to_60_cm_in_a_game_day_with_wind_in_any_season() {
    on_both_engines(|engine| {
        for (days_per_year, celsius, mm) in [
            (2.0, -5.0, 0.0),
            (8.0, -5.0, 0.0),
            (8.0, 25.0, 9.0),
            (365.0, -5.0, 0.0),
            (365.0, 25.0, 60.0),
        ] {
            let (climate, mut seasons) = (&mut *engine(flat(9, 5)), calendar(days_per_year, 0.4));
            climate.set_weather(Some(Weather::new(celsius, mm))).unwrap();
            climate.set_shelter_in(Region::Rect { col: 3, row: 2, width: 1, height: 1 }, 1.0);
            climate
                .set_influence(1, Influence::blizzard(Region::Disc { col: 2, row: 2, radius: 4.0 }))
                .unwrap();
            seasons.apply(climate);
            assert!(read(climate, Field::SnowCm)[20] < 5.0, "it has not blown all year");
            pass(1.0, &mut seasons, climate);
            climate.sync().unwrap();
            let [middle, roofed, outside] =
                [2, 3, 8].map(|col| climate.conditions(col, 2).unwrap());
            assert!((20.0..60.0).contains(&middle.snow_cm), "{days_per_year}: {middle:?}");
            assert!(
                middle.wind == 18.0
                    && middle.snow_share == 1.0
                    && middle.cloud == 1.0
                    && middle.celsius < 0.0
            );
            assert_eq!([roofed.snow_cm, outside.snow_cm, outside.wind], [0.0; 3]);
        }
    });
}

#[test]
fn an_influence_of_one_second_gives_every_row_that_second() {
    on_both_engines(|engine| {
        let all = Influence::new(ALL).with_softness(0.0);
        // A second is 0.2 game hours, and 0.38 real days.
        let cases = [
            (all.with_precipitation_mm_per_day(60.0), 22.8, 0.2),
            (all.with_blizzard(1.0), 0.8, 0.13),
            (all.with_celsius(20.0).with_precipitation_mm_per_day(60.0), 22.8, 0.3),
            (all.with_celsius(25.0), -12.0 - 0.6, 1.2),
        ];
        for (influence, gain, within) in cases {
            let mut start = flat(3, 150);
            let mut seasons = begin(&mut start, 8.0, 100.0);
            let climate = &mut *engine(start);
            let before = read(climate, Field::SnowWaterMm)[0];
            climate.set_influence(1, influence).unwrap();
            play(60, &mut seasons, climate);
            climate.remove_influence(1);
            play(150, &mut seasons, climate);
            assert_all_near(&read(climate, Field::SnowWaterMm), before + gain, within);
        }
    });
}

/// Carries a torch down and across a map, a cell every 20 frames, with a step every so many.
fn walk(
    climate: &mut dyn Climate,
    seasons: &mut SeasonCycle,
    frames_a_step: u32,
    mut between: impl FnMut(i32, &mut dyn Climate, &SeasonCycle),
) {
    for at in 0..50 {
        let torch = Influence::campfire(Region::Disc { col: at, row: at, radius: 2.0 });
        climate.set_influence(1, torch).unwrap();
        between(at, climate, seasons);
        for _ in 0..20 / frames_a_step {
            seasons.advance(FRAME * frames_a_step);
            seasons.apply(climate);
        }
    }
    climate.remove_influence(1);
    play(150, seasons, climate);
}

#[test]
fn a_moving_fire_leaves_an_even_trail_at_any_frame_rate_and_through_saves() {
    let mut start = flat(50, 50);
    let seasons = begin(&mut start, 8.0, 100.0);
    let (before, mut saved) = (read(&mut start, Field::SnowWaterMm)[0], start.clone());
    walk(&mut saved, &mut seasons.clone(), 20, |at, climate, seasons| {
        let save =
            Save::from_bytes(&Save::capture_standalone(seasons, climate).unwrap().to_bytes());
        let mut later: ClimateGrid = save.unwrap().restore(None).unwrap().1;
        climate.replace(later.clone()).unwrap();
        pass(0.03, &mut seasons.clone(), &mut later);
        let behind = (at - 2).max(0);
        assert_eq!(
            seasons.forecast_conditions(climate, behind, behind, 0.03),
            later.conditions(behind, behind)
        );
    });
    on_both_engines(|engine| {
        let climate = &mut *engine(start.clone());
        walk(climate, &mut seasons.clone(), 1, |_, _, _| {});
        let trail: Vec<f32> = read(climate, Field::SnowWaterMm).into_iter().step_by(51).collect();
        assert!(trail[25] < before - 20.0);
        assert_all_near(&trail[2..48], trail[25], 0.1 * (before - trail[25]));
        assert_eq!(checksum(climate), saved.checksum());
    });
}

#[test]
fn the_checksum_sees_what_has_yet_to_change_a_cell_but_not_its_key() {
    on_both_engines(|engine| {
        let (climate, fire) = (
            &mut *engine(flat(9, 9)),
            Influence::campfire(Region::Disc { col: 4, row: 4, radius: 1.0 }),
        );
        let mut seasons = calendar(8.0, 0.0123);
        seasons.apply(climate);
        let (plain, mut untouched) = (checksum(climate), climate.grid().clone());
        let [first, second] = [1, 2].map(|key| {
            climate.set_influence(key, fire).unwrap();
            (checksum(climate), climate.remove_influence(key)).0
        });
        assert!(first == second && first != plain && checksum(climate) == plain);

        climate.set_shelter_in(ALL, 0.5);
        assert_ne!(checksum(climate), plain);
        climate.set_shelter_in(ALL, 0.0);
        climate.set_weather(Some(Weather::new(3.0, 0.0))).unwrap();
        assert_ne!(checksum(climate), plain);
        climate.set_weather(None).unwrap();
        pass(0.1, &mut seasons, climate);
        seasons.apply(&mut untouched);
        assert_eq!(checksum(climate), untouched.checksum());
    });
}
