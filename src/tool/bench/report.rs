//! The main rows, as Markdown tables.

use super::device::Gpu;
use super::frames::{Case, Game, Timing, own_copy};
use super::plain;
use super::timing::{Motion, mean, ms, print_header, print_row, ratio, timed};
use crate::tool::failure::Result;
use crate::{Climate, ClimateGrid, Readback, Scope, SeasonCycle, SeasonOptions};

pub fn frames_header(start: &ClimateGrid) {
    let title = format!("Frames at {}², in milliseconds", start.width());
    print_header(&title, &["work", "frame", "host", "read back", "plain port", "faster"]);
}

pub fn frames_row(name: &str, timing: Timing, plain: Option<f64>) {
    let Timing { frame, host, staged } = timing;
    let [plain, faster] = plain.map(|plain| [ms(plain), ratio(plain, frame)]).unwrap_or_default();
    print_row(&[name, &ms(frame), &ms(host), &format!("{:.2}%", 100.0 * staged), &plain, &faster]);
}

/// The slowest of the year in three kinds of game, among as many `phases`, and the frame that changes all.
pub fn year(gpu: &Gpu, start: &ClimateGrid, phases: u32) -> Result {
    let local = SeasonOptions::default().with_scope(Scope::Local);
    for (name, case) in [
        ("continental", Case::default()),
        ("anomaly swinging ±0.08 a day", Case { swing: 0.08, ..Case::default() }),
        ("local scope", Case { options: local, ..Case::default() }),
    ] {
        let ([slowest, median], plain) =
            (Game::new(gpu, start, case)?.0.year(phases)?, plain::time(gpu, start, &case)?);
        frames_row(&format!("{name}: slowest of the year"), slowest, Some(plain));
        frames_row(&format!("{name}: median"), median, Some(plain));
    }
    beside_plain(
        gpu,
        start,
        "every cell changes",
        Case { motion: Motion::Jump, ..Case::default() },
        10,
    )
}

pub fn beside_plain(gpu: &Gpu, start: &ClimateGrid, name: &str, case: Case, frames: u32) -> Result {
    let mut game = Game::settled(gpu, start, case)?;
    let timing = game.play(frames)?;
    game.check()?;
    drop(game);
    frames_row(name, timing, Some(plain::time(gpu, start, &case)?));
    Ok(())
}

/// The first 60 frames of a climate that is new, loaded or replaced.
pub fn first_second(gpu: &Gpu, start: &ClimateGrid) -> Result {
    let (case, mut settled) = (Case::default(), start.clone());
    SeasonCycle::default().apply(&mut settled);
    let (blob, plain) = (settled.serialize(), plain::time(gpu, start, &case)?);
    let (mut game, mut took) = Game::new(gpu, &settled, case)?;
    for event in ["construction", "`load`", "`replace`"] {
        if event != "construction" {
            let change = |climate: &mut dyn Climate, grid: ClimateGrid| {
                if event == "`load`" { climate.load(&blob) } else { climate.replace(grid) }
                    .and_then(|()| climate.sync())
            };
            change(&mut game.twin, own_copy(&settled))?;
            let (grid, changed);
            grid = own_copy(&settled);
            (changed, took) = timed(|| change(&mut game.climate, grid));
            changed?;
            game.seasons = SeasonCycle::default();
        }
        let timing = game.play(60)?;
        game.check()?;
        frames_row(
            &format!("first second after {event}, which took {}", ms(took)),
            timing,
            Some(plain),
        );
    }
    Ok(())
}

pub fn host_header() {
    let columns = [
        "side",
        "readback",
        "frame",
        "host",
        "one copy of the map",
        "faster",
        "construction",
        "bytes a cell: device, host",
    ];
    print_header("The host's share of a steady frame, in milliseconds", &columns);
}

pub fn host(gpu: &Gpu, start: &ClimateGrid, frames: u32) -> Result {
    let mut into = start.raw_data().to_vec();
    let copy = mean(|| {
        std::hint::black_box(&mut into).copy_from_slice(start.raw_data());
        Ok(())
    })?;
    drop(into);
    for (name, readback) in
        [("every update", Readback::EveryUpdate), ("on request", Readback::OnRequest)]
    {
        let (mut game, construction) = Game::new(gpu, start, Case { readback, ..Case::default() })?;
        game.go_to(0.25)?;
        let (timing, memory) = (game.play(frames)?, game.climate.memory());
        game.check()?;
        let [device, host] = [memory.device, memory.host]
            .map(|bytes| 4.0 * bytes as f64 / start.raw_data().len() as f64);
        let (side, bytes) = (start.width().to_string(), format!("{device:.2}, {host:.2}"));
        print_row(&[
            &side,
            name,
            &ms(timing.frame),
            &ms(timing.host),
            &ms(copy),
            &ratio(copy, timing.host),
            &ms(construction),
            &bytes,
        ]);
    }
    Ok(())
}
