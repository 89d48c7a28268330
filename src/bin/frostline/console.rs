//! Talking to the user: results and notes.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use frostline::tool::failure::Result;
use frostline::tool::world::World;
use frostline::wgpu;

use crate::bar;

/// Starts the one line that reports a failure.
pub const FAILURE_PREFIX: &str = "frostline: ";

/// Prints a line of the result. A reader that stops early, as `head` does, is no failure.
pub fn say(line: impl Display) -> Result {
    match bar::around(|| writeln!(std::io::stdout(), "{line}")) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("standard output: {error}").into())
        }
        _ => Ok(()),
    }
}

/// Prints one line on standard error. File names and contents can hold anything, so control
/// characters are escaped to keep the terminal from acting on them.
pub fn note(line: impl Display) {
    let plain =
        |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    let line: String = line.to_string().chars().map(plain).collect();
    bar::around(|| writeln!(std::io::stderr(), "{line}")).ok();
}

pub fn assumed(assumptions: &[String]) {
    assumptions.iter().for_each(|assumption| note(format_args!("assumed: {assumption}")));
}

/// Prints what was assumed about a world, and what was ignored.
pub fn describe(world: &World) {
    assumed(&world.assumptions);
    ignored(&world.ignored);
}

pub fn ignored(what: &Option<String>) {
    what.iter().for_each(|what| note(format_args!("note: {what}")));
}

pub fn name_adapter(device: &wgpu::Device) {
    let info = device.adapter_info();
    note(format_args!("adapter: {} through {:?}", info.name, info.backend));
}
