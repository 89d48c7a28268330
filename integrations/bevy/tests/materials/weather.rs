//! The sun, the sky, and what falls.

use bevy::prelude::*;
use bevy_frostline::frostline::{Climate, Region, SimulationOptions, Weather, WeatherKind};
use bevy_frostline::{ClimatePrecipitation, ClimateSky, ClimateSun};

use crate::studio::*;
use crate::support::*;

fn pixels(studio: &mut Studio, days: f64, weather: Weather) -> Vec<[u8; 4]> {
    studio.area().write().set_weather(Some(weather.with_fade_hours(0.0))).unwrap();
    seasons(&mut studio.app).advance_days(days).unwrap();
    (0..10).for_each(|_| studio.app.update());
    bytes_of(&studio.app, &studio.picture).unwrap().as_chunks().0.to_vec()
}

#[test]
fn the_sun_crosses_the_sky_of_a_turned_map_and_night_and_fog_come() {
    let _turn = turn();
    let mut studio = Studio::new(|app| {
        lakeside_with(app, SimulationOptions::default().with_cell_metres(Some(4.0)))
    });
    studio.plant();
    seasons(&mut studio.app).set_phase(0.5).unwrap();
    studio.look(8);
    studio.give(studio.sun, ClimateSun::default());
    studio.give(studio.camera, ClimateSky::default());
    let to_sun =
        |studio: &Studio| studio.app.world().get::<GlobalTransform>(studio.sun).unwrap().back();
    let [ground, sky] = [8 * 16 + 2, 8 * 16 + 5];

    let morning = pixels(&mut studio, 0.3, clear(20.0));
    assert!(to_sun(&studio).x > 0.7, "the sun rises in the east");
    let noon = pixels(&mut studio, 0.2, clear(20.0));
    assert!(
        to_sun(&studio).y > 0.8
            && noon[ground][1] > morning[ground][1]
            && noon[sky][2] > noon[sky][0] + 60,
        "{noon:?}"
    );
    let [red, green, blue, _] = pixels(&mut studio, 0.0, Weather::named(WeatherKind::Fog))[ground];
    assert!(green < red + 30 && blue > green, "fog is grey: {red} {green} {blue}");
    let night = pixels(&mut studio, 0.5, clear(20.0));
    assert!(
        night[ground][1] < noon[ground][1] / 2 && night[ground][1] > 5 && night[sky][2] < 60,
        "{night:?}"
    );

    studio.give(
        studio.climate,
        Transform::from_rotation(Quat::from_rotation_y(std::f32::consts::PI)),
    );
    pixels(&mut studio, 0.3, clear(20.0));
    assert!(to_sun(&studio).x < -0.7);
}

#[test]
fn rain_and_snow_fall_but_not_from_a_clear_sky_nor_under_a_roof() {
    let _turn = turn();
    let mut studio = Studio::new(lakeside);
    seasons(&mut studio.app).advance_days(0.5).unwrap();
    let close_up = PerspectiveProjection { fov: 0.15, ..default() };
    let level = Transform::from_translation(CORNER + Vec3::new(8.0, 2.0, 8.0));
    studio.give(studio.camera, (Projection::from(close_up), level));
    studio.app.insert_resource(ClearColor(Color::BLACK));
    let mut falling = ClimatePrecipitation::default();
    falling.drops = 100_000;
    studio.app.world_mut().spawn(falling);
    let lit = |studio: &mut Studio, weather| {
        (0..2).flat_map(|_| pixels(studio, 0.0, weather)).filter(|pixel| pixel[2] > 30).count()
    };

    let [rain, snow] = [12.0, -12.0].map(|celsius| Weather::new(celsius, 40.0));
    studio.area().write().set_weather(Some(snow)).unwrap();
    run_until(&mut studio.app, |app| {
        bytes_of(app, &studio.picture)
            .is_some_and(|bytes| bytes.chunks(4).any(|pixel| pixel[2] > 30))
    });
    let counts = [rain, snow, clear(5.0)].map(|weather| lit(&mut studio, weather));
    assert!(counts[0] > 5 && counts[1] > 5 && counts[2] == 0, "{counts:?}");
    studio
        .area()
        .write()
        .set_shelter_in(Region::Rect { col: 0, row: 0, width: 16, height: 16 }, 1.0);
    assert_eq!(lit(&mut studio, snow), 0);
}
