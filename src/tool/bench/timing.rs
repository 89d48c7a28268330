//! How frames are driven, timed and printed.

use std::io::Write;
use std::time::{Duration, Instant};

use crate::tool::failure::Result;
use crate::{Climate, ClimateGrid, SeasonCycle};

pub const FRAME: Duration = Duration::from_nanos(16_666_667);

/// Both sides of a comparison are timed this often, in turn, and each keeps its best.
pub const ROUNDS: u32 = 3;

/// What the clock does in a frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    /// One eased frame at 60 fps, with the clock this many times faster than its default.
    Eased(u32),
    /// Half a year, snapped.
    Jump,
    /// No step at all.
    Still,
}

impl Motion {
    pub fn advance(self, seasons: &mut SeasonCycle) -> Result {
        match self {
            Self::Still => {}
            Self::Eased(speed) => _ = seasons.advance(FRAME * speed),
            Self::Jump => seasons.set_phase(if seasons.phase() == 0.0 { 0.5 } else { 0.0 })?,
        }
        Ok(())
    }

    /// The most that snow rises and falls in a frame.
    pub fn paces(self, seasons: &SeasonCycle) -> (f64, f64) {
        let (options, dt) = (seasons.options(), FRAME.as_secs_f64());
        if self == Self::Jump {
            (1.0, 1.0)
        } else {
            (options.accumulation_rate * dt, options.melt_rate * dt)
        }
    }

    pub fn apply(self, seasons: &SeasonCycle, climate: &mut dyn Climate) {
        match self {
            Self::Still => {}
            Self::Eased(_) => seasons.apply_eased(climate, FRAME),
            Self::Jump => _ = seasons.apply(climate),
        }
    }
}

/// The result of `work`, and the milliseconds it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}

/// The mean milliseconds of `work` over about half a second, after two runs to warm up.
pub fn mean(mut work: impl FnMut() -> Result) -> Result<f64> {
    (0..2).try_for_each(|_| work())?;
    let (start, mut runs) = (Instant::now(), 0);
    while runs < 3 || (runs < 300 && start.elapsed() < Duration::from_millis(500)) {
        work()?;
        runs += 1;
    }
    Ok(start.elapsed().as_secs_f64() * 1e3 / f64::from(runs))
}

pub fn ensure(holds: bool, otherwise: &str) -> Result {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

/// A baseline rounds in floats, so it may be off by a byte; more would mean that it did other work.
pub fn check_baseline(baseline: &[u8], seasons: &SeasonCycle, start: &ClimateGrid) -> Result {
    let mut exact = start.clone();
    seasons.apply(&mut exact);
    let close = |(a, b): (&[u8], &[u8])| a[..2] == b[..2] && a[3].abs_diff(b[3]) <= 1;
    ensure(baseline.chunks(4).zip(exact.raw_data().chunks(4)).all(close), "the baseline is wrong")
}

/// A reader that has had enough, as `head` does, is no failure.
pub fn print_line(line: &str) {
    writeln!(std::io::stdout(), "{line}").ok();
}

pub fn print_header(title: &str, columns: &[&str]) {
    print_line(&format!("\n{title}\n"));
    print_row(columns);
    print_row(&vec!["---"; columns.len()]);
}

pub fn print_row(cells: &[&str]) {
    print_line(&format!("| {} |", cells.join(" | ")));
}

pub fn ms(value: f64) -> String {
    let decimals = if value < 0.1 {
        3
    } else if value < 10.0 {
        2
    } else {
        usize::from(value < 100.0)
    };
    format!("{value:.decimals$}")
}

pub fn ratio(baseline: f64, ours: f64) -> String {
    format!("{:.1}×", baseline / ours)
}
