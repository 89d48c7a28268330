//! The `frostline` command.

mod animation;
mod args;
mod bake;
mod check;
mod console;
mod cover;
mod output;
mod preview;
mod render;
#[cfg(test)]
#[path = "../../shader_checks.rs"]
mod shader_checks;
mod shrink;
mod splatmaps;
mod terrain;
mod world;

use std::process::ExitCode;

use clap::Parser;

use args::Command;

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Render(args) => render::run(&args),
        Command::Bake(args) => bake::run(&args),
        Command::Check => check::run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            console::note(format_args!("frostline: {failure}"));
            ExitCode::FAILURE
        }
    }
}
