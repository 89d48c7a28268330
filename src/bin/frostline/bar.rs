//! One bar on standard error, for whatever the command is waiting for. It shows only on a terminal, only once the
//! command has run for a second, and it clears itself.

use std::sync::LazyLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Starts the lines by which a worker, which has no terminal, has the first process move the bar.
const RELAYED: &str = "\0progress ";

const STEPS: u64 = 1000;

static BAR: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);

pub fn start() {
    show("working", None);
    let appear = || {
        std::thread::sleep(Duration::from_secs(1));
        BAR.set_draw_target(ProgressDrawTarget::stderr());
        while !BAR.is_finished() && !BAR.is_hidden() {
            BAR.tick();
            std::thread::sleep(Duration::from_millis(100));
        }
    };
    // With no thread to spare, the work goes on without a bar.
    std::thread::Builder::new().spawn(appear).ok();
}

/// Says what is being done, and how much of that is done if it can be told.
pub fn show(what: &str, share: Option<f32>) {
    if crate::worker::assigned_backend().is_some() {
        return eprintln!(
            "{RELAYED}{what}:{}",
            share.map(|share| share.to_string()).unwrap_or_default()
        );
    }
    let template =
        if share.is_some() { "{msg} {wide_bar} {percent}%" } else { "{msg} {spinner} {elapsed}" };
    BAR.set_style(
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    BAR.set_length(STEPS);
    BAR.set_position((share.unwrap_or(0.0) * STEPS as f32) as u64);
    BAR.set_message(what.to_owned());
}

/// Shows a line that a worker's [`show`] printed. Returns whether it was one.
pub fn relay(line: &str) -> bool {
    let parts = line.strip_prefix(RELAYED).and_then(|rest| rest.split_once(':'));
    parts.map(|(what, share)| show(what, share.parse().ok())).is_some()
}

/// Takes the bar off the screen while `print` runs.
pub fn around<T>(print: impl FnOnce() -> T) -> T {
    BAR.suspend(print)
}

pub fn finish() {
    BAR.finish_and_clear();
}
