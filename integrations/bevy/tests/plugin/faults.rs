//! Locks, threads and lost devices.

use std::sync::mpsc::channel;
use std::sync::{Arc, Barrier, OnceLock};
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::{Extract, Render, RenderApp, RenderSystems};
use bevy_frostline::MapClimate;
use bevy_frostline::frostline::{
    Climate, ClimateGrid, HeightMap, Hemisphere, SeasonCycle, SeasonOptions, ShaderSeason,
    TemperatureOptions,
};

use crate::resource::{load_map, snow, stop_the_melt};
use crate::support::{
    bytes_in, bytes_of, lose_the_device, pipelined_app, plain_app, run_until, turn,
};

#[test]
fn the_season_uniform_can_be_had_under_a_guard() {
    let (_turn, mut app) = (turn(), plain_app());
    let (climate, (send, receive)) = (load_map(&mut app), channel());
    std::thread::spawn(move || {
        let (guard, seasons) = (climate.write(), SeasonCycle::default());
        send.send((climate.season_uniform(&seasons), ShaderSeason::new(&seasons, &*guard)))
    });
    let (uniform, season) = receive.recv_timeout(Duration::from_secs(20)).expect("a deadlock");
    let floats = uniform.iter().flat_map(Vec4::to_array);
    assert_eq!(floats.flat_map(f32::to_ne_bytes).collect::<Vec<_>>(), season.as_bytes());
}

#[test]
fn after_renderer_recovery_the_same_image_shows_the_same_climate() {
    let (_turn, mut app) = (turn(), plain_app());
    let climate = load_map(&mut app);
    stop_the_melt(&mut app);
    climate.write().set_snow_depth(5, 20, 0.6);
    run_until(&mut app, |app| snow(app) == [1.0, 0.6]);

    climate.write().set_snow_depth(9, 20, 0.4);
    lose_the_device(&mut app);
    app.update();
    assert!(bytes_of(&app, &climate.image()).is_some(), "the image is gone");
    climate.write().sync().unwrap();
    assert_eq!(climate.read().snow_depth(9, 20), 0.4, "an edit that the lost device never saw");
    assert_eq!(snow(&app), [1.0, 0.6]);
    climate.write().set_snow_depth(5, 20, 0.2);
    run_until(&mut app, |app| snow(app) == [1.0, 0.2]);
    climate.write().sync().unwrap();
    assert!(bytes_of(&app, &climate.image()).unwrap() == climate.read().mirror().raw_data());
}

#[test]
fn a_map_that_was_put_away_during_a_recovery_moves_when_it_comes_back() {
    let (_turn, mut app) = (turn(), plain_app());
    let climate = load_map(&mut app);
    app.update();
    app.world_mut().remove_resource::<MapClimate>();
    lose_the_device(&mut app);
    app.update();

    app.insert_resource(climate.clone());
    run_until(&mut app, |app| snow(app) == [1.0, 0.0]);
    climate.write().sync().unwrap();
    assert!(bytes_of(&app, &climate.image()).unwrap() == climate.read().mirror().raw_data());
}

#[test]
fn the_season_uniform_follows_a_load_with_no_readback() {
    let (_turn, mut app) = (turn(), plain_app());
    let planet = SeasonOptions::default().with_opposite_hemispheres(true);
    let (climate, seasons) = (load_map(&mut app), SeasonCycle::new(planet).unwrap());
    let south = TemperatureOptions::default().with_hemisphere(Hemisphere::South);
    let south = ClimateGrid::from_map(&HeightMap::new(65, 40, vec![1.0; 2600]).unwrap(), &south);
    let before = climate.season_uniform(&seasons);
    climate.write().replace(south.unwrap()).unwrap();
    assert_ne!(climate.season_uniform(&seasons), before);
}

/// Holds the drawing of one frame back until the game is in the middle of the next.
#[derive(Resource, Clone)]
struct Gate {
    meet: Arc<Barrier>,
    image: Handle<Image>,
    drawn: Arc<OnceLock<Vec<u8>>>,
}

#[test]
fn a_frame_shows_all_of_its_own_edits_and_none_of_the_next_frames() {
    let _turn = turn();
    let extract = |mut commands: Commands, gate: Extract<Option<Res<Gate>>>| {
        gate.iter().for_each(|gate| commands.insert_resource(Gate::clone(gate)));
    };
    let hold = |gate: If<Res<Gate>>| _ = gate.meet.wait();
    let look = |world: &mut World| {
        if let Some(gate) = world.remove_resource::<Gate>() {
            gate.drawn.set(bytes_in(world, &gate.image).unwrap_or_default()).unwrap();
            gate.meet.wait();
        }
    };
    let mut app = pipelined_app(|app| {
        app.sub_app_mut(RenderApp).add_systems(ExtractSchedule, extract).add_systems(
            Render,
            (hold.in_set(RenderSystems::Prepare), look.in_set(RenderSystems::Cleanup)),
        );
    });
    let climate = load_map(&mut app);
    stop_the_melt(&mut app);
    run_until(&mut app, |app| snow(app) == [1.0, 0.0]);

    let gate = Gate { meet: Arc::new(Barrier::new(2)), image: climate.image(), drawn: default() };
    [5, 6].into_iter().for_each(|col| climate.write().set_snow_depth(col, 20, 0.2));
    app.insert_resource(gate.clone()).update();
    climate.write().set_snow_depth(5, 20, 0.6);
    gate.meet.wait();
    gate.meet.wait();
    climate.write().set_snow_depth(6, 20, 0.6);
    assert_eq!([5, 6].map(|col| gate.drawn.get().unwrap()[4 * (20 * 65 + col) + 2]), [51, 51]);
}
