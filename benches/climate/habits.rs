//! What ordinary games do beside turning the year, and what each adds to a steady frame.

use std::collections::VecDeque;

use frostline::tool::bench::device::Gpu;
use frostline::tool::bench::frames::{Case, Game, Timing};
use frostline::tool::bench::timing::{
    FRAME, Motion, ROUNDS, ensure, ms, print_header, print_row, ratio, timed,
};
use frostline::tool::failure::Result;
use frostline::{
    Climate, ClimateGrid, Region, SeasonCycle, SeasonalSplatmaps, SplatmapData, WATER_FREEZE_POINT,
    Watch,
};

pub fn run(gpu: &Gpu, start: &ClimateGrid, small: &ClimateGrid) -> Result {
    print_header(
        &format!("Habits at {}², in milliseconds a frame", start.width()),
        &["with each frame", "frame", "host", "beside the frame alone", "notes"],
    );
    let game = || Game::settled(gpu, start, Case::default());
    let steady = (0..ROUNDS)
        .try_fold(Timing::NONE, |best, _| game()?.play(120).map(|timing| best.best(timing)))?;
    let row = |name: &str, timing: Timing, notes: &str| {
        print_row(&[
            name,
            &ms(timing.frame),
            &ms(timing.host),
            &ratio(timing.frame, steady.frame),
            notes,
        ])
    };
    row("nothing", steady, "");
    splatmaps(game()?, row)?;
    changes(gpu, start, row)?;
    for (name, held, period) in
        [("the last four snapshots held", 4, 1), ("a snapshot every 40 frames", 1, 40)]
    {
        snapshots(game()?, held, period).map(|(timing, notes)| row(name, timing, &notes))?;
    }
    edits(gpu, start, row)?;
    let paused = Case { options: Case::default().options.with_paused(true), ..Case::default() };
    row("paused and settled", Game::settled(gpu, start, paused)?.play(300)?, "");
    backlog(Game::settled(gpu, small, Case::default())?)
}

fn splatmaps(mut game: Game<'_>, row: impl Fn(&str, Timing, &str)) -> Result {
    let (Gpu { device, queue, .. }, dims) = (game.gpu, [game.twin.width(), game.twin.height()]);
    let (mut splatmaps, authored) = (
        SeasonalSplatmaps::new(device, queue, dims, 7)?,
        [SplatmapData::solid_layer0(), SplatmapData::empty()],
    );
    let mut play = |frames: u32| {
        game.play_with(
            frames,
            |_, _| {},
            |climate, encoder| Ok(splatmaps.update(encoder, climate, &authored)?),
        )
    };
    let (first, timing) = (play(1)?, play(60)?);
    let expected = SplatmapData::with_snow(&authored, &game.twin, dims, 7)?;
    ensure(
        frostline::read_texture(device, queue, &splatmaps.textures()[1])? == expected[1].rgba(),
        "the splatmap is wrong",
    )?;
    row("splatmaps of the map's size", timing, &format!("{} to redo all", ms(first.frame)));
    Ok(())
}

fn changes(gpu: &Gpu, start: &ClimateGrid, row: impl Fn(&str, Timing, &str)) -> Result {
    let few = Watch::NOTHING
        .with_freeze_point(WATER_FREEZE_POINT)
        .with_snow_depth(0.25)
        .with_snow_depth(0.75);
    for (motion, frames, when) in
        [(Motion::Eased(1), 120, ""), (Motion::Jump, 4, ", every cell changing")]
    {
        for (watch, what) in [(Watch::EVERYTHING, "everything"), (few, "ice and two snow depths")] {
            let (mut game, mut events) =
                (Game::settled(gpu, start, Case { motion, ..Case::default() })?, 0);
            game.climate.watch(watch);
            game.play(1)?;
            let timing = game.play_with(
                frames,
                |_, _| {},
                |climate, _| {
                    events += climate.take_changes().len();
                    Ok(())
                },
            )?;
            game.check()?;
            row(
                &format!("`take_changes` of {what}{when}"),
                timing,
                &format!("{} events", events / frames as usize),
            );
        }
    }
    Ok(())
}

fn snapshots(mut game: Game<'_>, held: usize, period: u32) -> Result<(Timing, String)> {
    let (reader, mut snapshots, mut frame) = (game.climate.reader(), VecDeque::new(), 0);
    let mut play = |game: &mut Game<'_>| {
        game.play_with(
            120,
            |_, _| {},
            |_, _| {
                if frame % period == 0 {
                    snapshots.truncate(held - 1);
                    snapshots.push_front(reader.snapshot());
                }
                frame += 1;
                Ok(())
            },
        )
    };
    // The first few snapshots each cost a copy of the map.
    play(&mut game)?;
    let (before, timing) = (game.climate.traffic().snapshot_bytes, play(&mut game)?);
    game.check()?;
    let copied =
        (game.climate.traffic().snapshot_bytes - before) as f64 / game.twin.raw_data().len() as f64;
    Ok((
        timing,
        format!("{:.1}% of the map copied a snapshot", 100.0 * copied * f64::from(period) / 120.0),
    ))
}

fn edits(gpu: &Gpu, start: &ClimateGrid, row: impl Fn(&str, Timing, &str)) -> Result {
    type Edit = fn(&mut dyn Climate, i32, i32);
    let kinds: [(&str, u32, Edit); 3] = [
        ("10,000 scattered cells set", 10_000, |climate, col, row| {
            climate.set_snow_depth(col, row, 0.1)
        }),
        ("5,000 brushes of radius 3", 5000, |climate, col, row| {
            climate.add_snow_in(Region::Disc { col, row, radius: 3.0 }, 0.1)
        }),
        ("base temperature set in 16×16 cells", 1, |climate, col, row| {
            _ = climate.set_temperature_in([col, row], [16, 16], &[0.3; 256])
        }),
    ];
    let motions =
        [(Motion::Still, "with no step"), (Motion::Eased(1), "with the steps that ease them back")];
    for ((name, count, edit), (motion, notes)) in
        kinds.into_iter().flat_map(|kind| motions.map(|motion| (kind, motion)))
    {
        let mut game = Game::settled(gpu, start, Case { motion, ..Case::default() })?;
        let edits = |climate: &mut dyn Climate, frame: u32| {
            let (mut rng, side) = (fastrand::Rng::with_seed(frame.into()), climate.width() as i32);
            (0..count).for_each(|_| edit(climate, rng.i32(0..side), rng.i32(0..side)));
        };
        let timing = game.play_with(60, edits, |_, _| Ok(()))?;
        game.check()?;
        row(name, timing, notes);
    }
    Ok(())
}

/// A minute of steps with no update, as for a map that is off screen.
fn backlog(mut game: Game<'_>) -> Result {
    let mut seasons: SeasonCycle = game.seasons.clone();
    for _ in 0..3600 {
        seasons.advance(FRAME);
        seasons.apply_eased(&mut game.climate, FRAME);
        seasons.apply_eased(&mut game.twin, FRAME);
    }
    let (mut updates, mut longest, mut host, mut held) = (0, 0.0f64, 0.0, 0);
    while !game.climate.is_current() {
        let mut encoder = game.gpu.encoder();
        let update = timed(|| game.climate.update(&mut encoder)).1;
        let memory = game.climate.memory();
        game.gpu.finish(encoder);
        let (polled, poll) = timed(|| game.climate.poll());
        polled?;
        (updates, longest, host) = (updates + 1, longest.max(update + poll), host + update + poll);
        held = held.max(memory.queued + memory.staging);
    }
    game.check()?;
    let (side, host, longest, held) = (game.twin.width(), ms(host), ms(longest), held as f64 / 1e6);
    println!(
        "\n3,600 steps queued at {side}²: {updates} updates, {host} ms on the host in all and {longest} at most, {held:.1} MB queued and staged at most."
    );
    Ok(())
}
