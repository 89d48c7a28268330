//! Forecasts, change events and region edits, on the CPU.

use frostline::{CellChange, Climate, ClimateGrid, Region, SeasonCycle, Watch};

use crate::script::{self, Script};
use crate::simulation::{on_both_engines, valley};
use crate::support::{FRAME, at_phase, channel, grid};

/// `changes` are exactly the cells in which `now` differs from `before`.
pub fn assert_changes(changes: &[CellChange], before: &[u8], now: &ClimateGrid) {
    let unit = |cell: &[u8]| [0, 1, 2, 3].map(|channel| f32::from(cell[channel]) / 255.0);
    let cells =
        (0..).zip(before.chunks(4).zip(now.raw_data().chunks(4))).filter(|(_, (a, b))| a != b);
    let found = changes.iter().map(|change| {
        let [before, after] = [change.before(), change.after()]
            .map(|v| [v.temperature, v.moisture, v.snow_depth, v.effective_temperature]);
        (change.row * now.width() as i32 + change.col, before, after)
    });
    assert!(found.eq(cells.map(|(at, (a, b))| (at, unit(a), unit(b)))));
}

#[test]
fn a_forecast_is_exactly_what_apply_will_write() {
    let (mut rng, start) = (fastrand::Rng::with_seed(14), grid(30, 40));
    for _ in 0..200 {
        let seasons = SeasonCycle::new(script::options(&mut rng).with_phase(rng.f64())).unwrap();
        let (mut then, mut grid, days) = (seasons.clone(), start.clone(), rng.f64() * 40.0 - 10.0);
        then.advance_days(days).unwrap();
        then.apply(&mut grid);
        for (col, row) in (0..1200).step_by(7).map(|at| (at % 30, at / 30)) {
            let forecast = seasons.forecast(&start, col, row, days).unwrap();
            assert_eq!(
                (forecast.snow_depth, forecast.effective_temperature),
                (grid.snow_depth(col, row), grid.effective_temperature(col, row))
            );
        }
    }
    for (col, days) in [(30, 0.0), (-1, 0.0), (0, f64::NAN), (0, f64::INFINITY)] {
        assert_eq!(at_phase(0.0).forecast(&start, col, 0, days), None);
    }
}

#[test]
fn the_next_freeze_and_thaw_are_the_first_that_the_forecast_shows() {
    let (mut rng, grid, mut waits) = (fastrand::Rng::with_seed(15), grid(1, 40), 0);
    for _ in 0..600 {
        let seasons = SeasonCycle::new(script::options(&mut rng).with_phase(rng.f64())).unwrap();
        let (row, point) = (rng.i32(0..40), rng.f32() * 0.6);
        let frozen = |days: f64| {
            seasons.forecast(&grid, 0, row, days).unwrap().effective_temperature <= point
        };
        for (answer, wanted) in [
            (seasons.days_until_frozen(&grid, 0, row, Some(point)), true),
            (seasons.days_until_thawed(&grid, 0, row, Some(point)), false),
        ] {
            let end = answer.map_or(8.0, |days| days * (1.0 - 1e-9));
            assert!(
                end == 0.0 || (0..=100).all(|at| frozen(end * f64::from(at) / 100.0) != wanted)
            );
            assert!(answer.is_none_or(|days| frozen(days) == wanted));
            waits += u32::from(answer > Some(0.0));
        }
    }
    assert!(waits > 100);
    assert_eq!(at_phase(0.0).days_until_frozen(&grid, 0, 0, None), None);
    assert_eq!(at_phase(0.0).days_until_thawed(&grid, 5, 0, None), None);
}

#[test]
fn changes_are_exactly_what_differs_from_the_last_look() {
    let mut script = Script::new(16, 70, 20);
    let mut grid = script.start();
    let unwatched = grid.memory();
    grid.clear_seasonal();
    assert_eq!(grid.memory(), unwatched);
    grid.watch(Watch::EVERYTHING);
    for _ in 0..500 {
        let before = grid.clone();
        for _ in 0..script.rng.u8(..6) {
            script.next().make(&script.seasons, &mut grid);
        }
        let changes = grid.take_changes();
        assert_changes(&changes, before.raw_data(), &grid);
        for change in changes {
            let frozen =
                [&before, &grid].map(|grid| grid.is_frozen(change.col, change.row, Some(0.3)));
            assert_eq!(
                (change.froze(Some(0.3)), change.thawed(Some(0.3))),
                (frozen == [false, true], frozen == [true, false])
            );
        }
    }
}

#[test]
fn with_no_watch_the_changes_are_those_of_snow_and_frost_from_the_start() {
    on_both_engines(|engine| {
        for start in [grid(20, 20), valley(20, 20), ClimateGrid::new(20, 20).unwrap()] {
            let climate = &mut *engine(start);
            let take = |climate: &mut dyn Climate| {
                climate.sync().unwrap();
                climate
                    .take_changes()
                    .iter()
                    .map(|change| (change.col, change.row))
                    .collect::<Vec<_>>()
            };
            climate.set_snow_depth(3, 4, 0.2);
            assert_eq!(take(climate), [(3, 4)]);
            climate.set_snow_depth(3, 4, 0.7);
            climate.set_snow_depth(5, 6, 0.7);
            assert_eq!(take(climate), [(5, 6)]);
        }
    });
}

#[test]
fn catching_up_through_days_of_no_length_keeps_edits_as_any_other_length_does() {
    on_both_engines(|engine| {
        for rate in [0.0, 0.001] {
            let options = frostline::SeasonOptions::default()
                .with_accumulation_rate(rate)
                .with_melt_rate(rate);
            let [timeless, usual] = [options.with_day_length(0.0), options].map(|options| {
                let polar = &mut *engine(ClimateGrid::new(1, 1).unwrap());
                polar.set_snow_depth(0, 0, 0.2);
                SeasonCycle::new(options).unwrap().catch_up(polar, 1.0).unwrap();
                polar.sync().unwrap();
                polar.snow_depth(0, 0)
            });
            assert!(timeless == usual && (usual - 0.2 - 120.0 * rate as f32).abs() < 0.004);
        }
    });
}

#[test]
fn regions_cover_the_right_cells_and_clip_to_the_map() {
    let regions = [
        Region::Rect { col: -3, row: 7, width: 40, height: u32::MAX },
        Region::Rect { col: i32::MIN, row: 0, width: u32::MAX, height: 1 },
        Region::Disc { col: 33, row: 5, radius: 5.0 },
        Region::Disc { col: -4, row: 13, radius: 6.3 },
        Region::Disc { col: 9, row: 9, radius: 0.0 },
        Region::Disc { col: i32::MAX, row: 0, radius: f32::INFINITY },
    ];
    for region in regions {
        let mut grid = ClimateGrid::new(45, 12).unwrap();
        grid.set_snow_in(region, 0.8);
        grid.add_snow_in(region, 0.8);
        grid.add_snow_in(region, -0.4);
        for (at, snow) in (0..).zip(channel(grid.raw_data(), 2)) {
            let from = |col: i32, row: i32| {
                (f64::from(at % 45) - f64::from(col), f64::from(at / 45) - f64::from(row))
            };
            let inside = match region {
                Region::Rect { col, row, width, height } => {
                    (0.0..width.into()).contains(&from(col, row).0)
                        && (0.0..height.into()).contains(&from(col, row).1)
                }
                Region::Disc { col, row, radius } => {
                    from(col, row).0.hypot(from(col, row).1) <= radius.into()
                }
                _ => unreachable!(),
            };
            assert_eq!(snow, if inside { 153 } else { 0 }, "{region:?} at {at}");
        }
    }
    let mut grid = ClimateGrid::new(4, 3).unwrap();
    grid.set_snow_in(regions[1], f32::NAN);
    [f32::NAN, -0.5, 2.0]
        .into_iter()
        .for_each(|radius| grid.add_snow_in(Region::Disc { col: -3, row: 1, radius }, 1.0));
    grid.set_moisture_in([4, 0], [1, 1], &[1.0]).unwrap();
    assert!(
        grid.set_temperature_in([0, 0], [2, 2], &[1.0; 3]).is_err()
            && grid.set_temperature_in([0, 0], [u32::MAX; 2], &[]).is_err()
    );
    assert_eq!(grid.version(), 0);
    grid.set_temperature_in([-1, 1], [3, 3], &[0.0, 0.2, 0.4, 0.0, 0.6, 0.8, 1.0, 1.0, 1.0])
        .unwrap();
    assert_eq!(channel(grid.raw_data(), 0), [0, 0, 0, 0, 51, 102, 0, 0, 153, 204, 0, 0]);
}

#[test]
fn an_anomaly_shifts_every_cell_from_the_next_step() {
    let (mut normal, mut seasons) = (grid(20, 20), at_phase(0.5));
    seasons.apply(&mut normal);
    let mut cold = normal.clone();
    seasons.set_options(seasons.options().with_temperature_anomaly(-0.2)).unwrap();
    seasons.apply(&mut cold);
    assert!(
        channel(normal.raw_data(), 3)
            .iter()
            .map(|byte| byte.saturating_sub(51))
            .eq(channel(cold.raw_data(), 3))
    );
}

#[test]
fn the_record_of_changes_is_at_most_one_copy_of_the_map_at_any_width() {
    for width in [1, 33, 512] {
        let mut grid = grid(width, 2000);
        (0..2).for_each(|_| _ = at_phase(0.0).apply(&mut grid));
        let (unwatched, copy) = (grid.memory().host, grid.raw_data().len() as u64);
        grid.watch(Watch::EVERYTHING);
        let before = grid.raw_data().to_vec();
        for turn in 0..300 {
            at_phase(f64::from(turn).powi(2) / 2e5).apply(&mut grid);
            assert!(grid.memory().host <= unwatched + copy + copy / 64, "width {width}");
        }
        assert_changes(&grid.take_changes(), &before, &grid);
    }
}

#[test]
fn a_watch_reports_exactly_the_cells_that_crossed_its_thresholds() {
    let watch = Watch::NOTHING
        .with_freeze_point(0.12)
        .with_freeze_point(Some(0.3))
        .with_snow_depth(0.0)
        .with_snow_depth(1.0);
    let side =
        |snow: f32, effective: f32| [effective <= 0.12, effective <= 0.3, snow > 0.0, snow >= 1.0];
    let (mut script, mut events) = (Script::new(19, 90, 60), 0);
    let mut grid = script.start();
    grid.watch(watch.with_snow_depth(f32::NAN).with_freeze_point(-1.0));
    for _ in 0..400 {
        let before = grid.clone();
        for _ in 0..script.rng.u8(..6) {
            script.next().make(&script.seasons, &mut grid);
        }
        let sides = |at: i32| {
            [&before, &grid].map(|grid| {
                side(
                    grid.snow_depth(at % 90, at / 90),
                    grid.effective_temperature(at % 90, at / 90),
                )
            })
        };
        let expected: Vec<_> =
            (0..5400).map(|at| (at, sides(at))).filter(|(_, [a, b])| a != b).collect();
        let found = grid.take_changes().into_iter().map(|change| {
            (
                change.row * 90 + change.col,
                [change.before(), change.after()]
                    .map(|cell| side(cell.snow_depth, cell.effective_temperature)),
            )
        });
        assert!(found.eq(expected.iter().copied()));
        events += expected.len();
    }
    assert!(events > 10_000);

    grid.watch(Watch::NOTHING);
    grid.reset();
    assert_eq!(grid.take_changes(), []);
}

#[test]
fn a_grid_that_is_cloned_on_every_frame_takes_turns_between_two_copies() {
    let (mut seasons, mut cloned, mut plain) =
        (SeasonCycle::default(), grid(512, 256), grid(512, 256));
    let mut addresses = Vec::new();
    for frame in 0..30 {
        let (snapshot, checksum) = (cloned.clone(), cloned.checksum());
        seasons.advance(FRAME * 3);
        for each in [&mut cloned, &mut plain] {
            each.set_snow_depth(frame, 7, 0.5);
            if frame == 0 { _ = seasons.apply(each) } else { seasons.apply_eased(each, FRAME * 3) }
        }
        assert_eq!((snapshot.checksum(), cloned.checksum()), (checksum, plain.checksum()));
        addresses.push(cloned.raw_data().as_ptr());
    }
    assert!(addresses[3..].windows(3).all(|three| three[0] == three[2]));
    assert!(cloned.memory().host > plain.memory().host + plain.raw_data().len() as u64);
}

#[test]
fn taken_writes_keep_a_copy_in_step_and_a_steady_frame_has_few() {
    for seed in 0..6 {
        let mut script = [Script::lively, Script::simulated][seed as usize % 2](seed, 150, 40);
        let (mut climate, mut copy) = (script.start(), vec![0; 4 * 150 * 40]);
        for _ in 0..300 {
            script.next().make(&script.seasons, &mut climate);
            if script.rng.bool() {
                climate.take_writes(|at, bytes| copy[at..][..bytes.len()].copy_from_slice(bytes));
                assert!(copy == climate.raw_data(), "seed {seed}");
            }
        }
    }
    let (mut climate, mut seasons) = (grid(600, 300), SeasonCycle::default());
    let written = [(); 4].map(|()| {
        let mut count = 0;
        seasons.advance(FRAME);
        seasons.apply(&mut climate);
        climate.take_writes(|_, bytes| count += bytes.len() / 4);
        count
    });
    assert!(written[0] == 600 * 300 && (1..9000).contains(&written[3]), "{written:?}");
}
