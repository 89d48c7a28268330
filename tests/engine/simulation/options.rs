//! Changing a simulated climate's options in play.

use frostline::{Climate, Error, Field, Hemisphere, Influence, Region, Save, SimulationOptions};

use super::{calendar, cells, checksum, on_both_engines, pass, read, simulate};
use crate::script::STORED;
use crate::support::{grid, map_of, shores};

#[test]
fn new_options_keep_the_ground_and_all_that_was_placed_and_give_a_new_climates_air() {
    let usual = SimulationOptions::default();
    let changes = [
        usual.with_warmer_celsius(-9.0).with_precipitation_scale(2.0),
        usual.with_seed(4).with_ticks_per_day(7).with_storminess(2.0),
        usual
            .with_level_metres(300.0)
            .with_full_snow_cm(90.0)
            .with_latitudes(-30.0, -55.0)
            .with_cell_metres(Some(900.0)),
    ];
    let world = shores(60, 40);
    on_both_engines(|engine| {
        for (options, map) in changes
            .iter()
            .flat_map(|&new| [(new, world.clone()), (new, world.tile([5, 9], [30, 11]).unwrap())])
        {
            let (climate, mut seasons) =
                (&mut *engine(simulate(&map, usual)), calendar(8.0, 0.0123));
            let (fire, barn) = (
                Influence::campfire(Region::Disc { col: 9, row: 3, radius: 2.0 }),
                Region::Disc { col: 20, row: 5, radius: 2.0 },
            );
            let mut fresh = simulate(&map, options);
            for each in [&mut *climate, &mut fresh] {
                seasons.apply(each);
                each.set_influence(7, fire).unwrap();
                each.set_shelter_in(barn, 1.0);
            }
            climate.set_field_in(Field::SnowCm, barn, 140.0).unwrap();
            let ground = STORED.map(|(field, _)| read(climate, field));
            climate.set_simulation_options(&map, options).unwrap();
            assert_eq!(
                (climate.simulation_options(), climate.influences()),
                (Some(&options), vec![(7, fire)])
            );
            assert!(STORED.map(|(field, _)| read(climate, field)) == ground);
            assert_eq!(read(climate, Field::Celsius), read(&mut fresh, Field::Celsius));
            for ((col, row), cm) in cells(&fresh).zip(&ground[0]) {
                let all = |climate: &dyn Climate| {
                    (climate.normals(col, row), climate.temperature(col, row))
                };
                assert_eq!(all(climate), all(&fresh));
                assert!(
                    (climate.snow_depth(col, row) - (cm / options.full_snow_cm as f32).min(1.0))
                        .abs()
                        < 0.004
                );
            }

            let save =
                Save::from_bytes(&Save::capture(&seasons, climate).unwrap().to_bytes()).unwrap();
            let mut restored = save.restore(Some(&map)).unwrap().1;
            pass(0.4, &mut seasons, climate);
            seasons.apply(&mut restored);
            assert_eq!(checksum(climate), restored.checksum());
        }
    });
}

#[test]
fn a_place_that_becomes_a_planet_has_a_planets_seas() {
    let map =
        map_of(
            40,
            20,
            |col, row| if (9..15).contains(&col) && (5..9).contains(&row) { -1.0 } else { 1.0 },
        );
    let mut climate = simulate(&map, Default::default());
    climate.set_simulation_options(&map, SimulationOptions::planet()).unwrap();
    let mut planet = simulate(&map, SimulationOptions::planet());
    for each in [&mut climate, &mut planet] {
        calendar(8.0, 0.0).apply(each);
    }
    assert_eq!(climate.checksum(), planet.checksum());
}

#[test]
fn bad_options_or_the_wrong_map_change_nothing() {
    let (map, usual) = (shores(8, 8), SimulationOptions::default());
    let (mut climate, colder) = (simulate(&map, usual), usual.with_warmer_celsius(-5.0));
    let refused = [
        usual.with_storminess(9.0),
        usual.with_hemisphere(Hemisphere::South),
        usual.with_level_metres(9000.0),
    ];
    let kinds =
        refused.map(|options| climate.set_simulation_options(&map, options).unwrap_err().kind());
    assert_eq!(kinds, ["OutOfRange", "Misread", "Misread"]);
    assert_eq!(
        climate.set_simulation_options(&map_of(8, 8, |_, _| 1.0), colder),
        Err(Error::WrongMap)
    );
    assert_eq!(
        climate.set_simulation_options(&shores(8, 9), colder).unwrap_err().kind(),
        "SizeMismatch"
    );
    assert_eq!(grid(8, 8).set_simulation_options(&map, colder).unwrap_err().kind(), "WrongModel");
    climate.set_simulation_options(&shores(8, 8), usual).unwrap();
    assert_eq!(climate.version(), 0);
}
