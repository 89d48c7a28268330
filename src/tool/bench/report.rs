//! The main rows, as Markdown tables.

use super::device::Gpu;
use super::frames::{Case, Game, Timing, own_copy};
use super::plain;
use super::timing::{Motion, ROUNDS, mean, ms, print_header, print_row, ratio, timed};
use crate::tool::failure::Result;
use crate::{Climate, ClimateGrid, Readback, Scope, SeasonCycle, SeasonOptions};

pub fn frames_header(start: &ClimateGrid) {
    let title = format!("Classic's frames at {}², in milliseconds", start.width());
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
        let mut game = Game::new(gpu, start, case)?.0;
        let (mut year, mut plain) = (vec![Timing::NONE; phases as usize], f64::INFINITY);
        for _ in 0..ROUNDS {
            year.iter_mut()
                .zip(game.year(phases)?)
                .for_each(|(best, timing)| *best = best.best(timing));
            plain = plain.min(plain::time(gpu, start, &case)?);
        }
        year.sort_by(|a, b| b.frame.total_cmp(&a.frame));
        let (slowest, median) = (year[0], year[year.len() / 2]);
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
    let (mut timing, mut plain) = (Timing::NONE, f64::INFINITY);
    for _ in 0..ROUNDS {
        let mut game = Game::settled(gpu, start, case)?;
        timing = timing.best(game.play(frames)?);
        game.check()?;
        plain = plain.min(plain::time(gpu, start, &case)?);
    }
    frames_row(name, timing, Some(plain));
    Ok(())
}

/// The first 60 frames of a climate that is new, loaded or replaced.
pub fn first_second(gpu: &Gpu, start: &ClimateGrid) -> Result {
    let (case, mut settled) = (Case::default(), start.clone());
    SeasonCycle::default().apply(&mut settled);
    let (blob, mut plain) = (settled.serialize(), f64::INFINITY);
    let mut rows =
        ["construction", "`load`", "`replace`"].map(|event| (event, f64::INFINITY, Timing::NONE));
    for _ in 0..ROUNDS {
        let (mut game, mut took) = Game::new(gpu, &settled, case)?;
        for (event, least, timing) in &mut rows {
            if *event != "construction" {
                let change = |climate: &mut dyn Climate, grid: ClimateGrid| {
                    if *event == "`load`" { climate.load(&blob) } else { climate.replace(grid) }?;
                    climate.sync()
                };
                change(&mut game.twin, own_copy(&settled))?;
                let grid = own_copy(&settled);
                let (changed, time) = timed(|| change(&mut game.climate, grid));
                (took, game.seasons) = (changed.map(|()| time)?, SeasonCycle::default());
            }
            (*least, *timing) = (least.min(took), timing.best(game.play(60)?));
            game.check()?;
        }
        plain = plain.min(plain::time(gpu, start, &case)?);
    }
    for (event, took, timing) in rows {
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
    let mut time_copy = || {
        mean(|| {
            std::hint::black_box(&mut into).copy_from_slice(start.raw_data());
            Ok(())
        })
    };
    for (name, readback) in
        [("every update", Readback::EveryUpdate), ("on request", Readback::OnRequest)]
    {
        let (mut game, construction) = Game::new(gpu, start, Case { readback, ..Case::default() })?;
        let (mut timing, mut copy) = (Timing::NONE, f64::INFINITY);
        for _ in 0..ROUNDS {
            game.go_to(0.25)?;
            (timing, copy) = (timing.best(game.play(frames)?), copy.min(time_copy()?));
        }
        let memory = game.climate.memory();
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
