//! Seasons and cells, as messages.

use bevy::prelude::*;
use bevy_frostline::frostline::Season::{self, Autumn, Spring, Summer, Winter};
use bevy_frostline::frostline::{Climate, Watch};
use bevy_frostline::{CellChanged, SeasonEntered, SkipApproximated};

use crate::support::*;

fn drain<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

#[test]
fn each_season_is_announced_once_however_the_clock_gets_there() {
    let (_turn, mut app) = (turn(), plain_app());
    let mut after = |days: f64| -> Vec<Season> {
        seasons(&mut app).advance_days(days).unwrap();
        let frame = |_| {
            app.update();
            drain::<SeasonEntered>(&mut app)
        };
        (0..5).flat_map(frame).map(|entered| entered.season).collect()
    };
    assert_eq!(after(0.0), []);
    assert_eq!(after(0.996), [Spring], "the frames themselves cross into spring");
    assert_eq!(after(6.5), [Summer, Autumn, Winter]);
    assert_eq!(after(1.0), [], "New Year is in the middle of a winter");
    assert_eq!(after(802.0), [Summer, Autumn, Winter, Spring]);
    assert_eq!(after(-20.0), [Autumn]);
}

#[test]
fn a_season_with_no_days_is_not_announced() {
    for (lengths, expected) in
        [([1.0, 0.0, 1.0, 0.0], vec![Summer, Winter]), ([1.0, 0.0, 0.0, 0.0], vec![])]
    {
        let (_turn, mut app) = (turn(), plain_app());
        let options = seasons(&mut app).options().with_season_lengths(lengths);
        seasons(&mut app).set_options(options).unwrap();
        app.update();
        seasons(&mut app).advance_days(8.0).unwrap();
        app.update();
        assert!(drain::<SeasonEntered>(&mut app).iter().map(|entered| entered.season).eq(expected));
    }
}

#[test]
fn a_skip_is_reported_if_it_is_not_exact() {
    let (_turn, mut app) = (turn(), plain_app());
    let climate = create(&app, simulated());
    app.world_mut().spawn(climate);
    for (days, reports) in [(0.0, 0), (8.0, 0), (800.0, 1)] {
        seasons(&mut app).advance_days(days).unwrap();
        app.update();
        assert_eq!(drain::<SkipApproximated>(&mut app).len(), reports);
    }
}

#[test]
fn only_a_watched_climate_sends_its_changes_and_it_goes_on_after_a_lost_device() {
    let (_turn, mut app) = (turn(), plain_app());
    seasons(&mut app).set_phase(0.5).unwrap();
    let deep = Watch::NOTHING.with_snow_depth(0.5);
    let [watched, other] = [create(&app, simulated()).with_watch(deep), create(&app, simulated())];
    other.write().watch(deep);
    let [watched, other] = [watched, other].map(|climate| app.world_mut().spawn(climate).id());
    seasons(&mut app).set_paused(true);
    app.update();

    for col in [3, 4] {
        for entity in [watched, other] {
            area(&app, entity).write().set_snow_depth(col, 2, 1.0);
            area(&app, entity).write().set_snow_depth(col, 9, 0.1);
        }
        run_until(&mut app, |app| !app.world().resource::<Messages<CellChanged>>().is_empty());
        let sent = drain::<CellChanged>(&mut app);
        let sent: Vec<_> =
            sent.iter().map(|sent| (sent.climate, sent.change.col, sent.change.row)).collect();
        assert_eq!(sent, [(watched, col, 2)]);
        area(&app, other).write().sync().unwrap();
        assert_eq!(area(&app, other).write().take_changes().len(), 1);
        if col == 3 {
            lose_the_device(&mut app);
        }
    }
}
