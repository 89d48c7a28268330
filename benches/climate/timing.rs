//! How frames are driven, timed and printed.

use std::time::{Duration, Instant};

use frostline::{Climate, SeasonCycle};

pub const FRAME: Duration = Duration::from_nanos(16_666_667);

/// What the clock does in a frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    /// One eased frame at 60 fps, with the clock this many times faster than its default.
    Eased(u32),
    /// Half a year, snapped.
    Jump,
}

impl Motion {
    pub fn advance(self, seasons: &mut SeasonCycle) {
        match self {
            Self::Eased(speed) => _ = seasons.advance(FRAME * speed),
            Self::Jump => {
                seasons.set_phase(if seasons.phase() == 0.0 { 0.5 } else { 0.0 }).expect("finite")
            }
        }
    }

    pub fn apply(self, seasons: &SeasonCycle, climate: &mut impl Climate) {
        match self {
            Self::Eased(_) => seasons.apply_eased(climate, FRAME),
            Self::Jump => seasons.apply(climate),
        }
    }
}

/// The result of `work`, and the milliseconds it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}

/// The mean milliseconds of `work` over about a second, after two runs to warm up.
pub fn mean(mut work: impl FnMut()) -> f64 {
    (0..2).for_each(|_| work());
    let (start, mut runs) = (Instant::now(), 0);
    while runs < 3 || (runs < 300 && start.elapsed() < Duration::from_secs(1)) {
        work();
        runs += 1;
    }
    start.elapsed().as_secs_f64() * 1e3 / f64::from(runs)
}

/// The share of cells that differ, in percent.
pub fn percent_changed(before: &[u8], after: &[u8]) -> f64 {
    let changed = before.chunks(4).zip(after.chunks(4)).filter(|(a, b)| a != b).count();
    400.0 * changed as f64 / before.len() as f64
}

/// A baseline rounds in floats, so it may be off by a byte; more would mean that it did other work.
pub fn check_baseline(baseline: &[u8], seasons: &SeasonCycle, start: &frostline::ClimateGrid) {
    let mut exact = start.clone();
    seasons.apply(&mut exact);
    let close = |(a, b): (&[u8], &[u8])| a[..2] == b[..2] && a[3].abs_diff(b[3]) <= 1;
    assert!(baseline.chunks(4).zip(exact.raw_data().chunks(4)).all(close), "the baseline is wrong");
}

pub fn print_header(title: &str, columns: &[&str]) {
    println!("\n{title}\n");
    print_row(columns);
    print_row(&vec!["---"; columns.len()]);
}

pub fn print_row(cells: &[impl AsRef<str>]) {
    println!("| {} |", cells.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(" | "));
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
