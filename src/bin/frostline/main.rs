//! The `frostline` command.

mod animation;
mod args;
mod bake;
mod check;
mod config;
mod console;
mod cover;
mod failure;
mod flags;
mod info;
mod output;
mod preview;
mod render;
#[cfg(test)]
#[path = "../../shader_checks.rs"]
mod shader_checks;
mod shrink;
mod splatmaps;
mod world;

use std::process::ExitCode;

use clap::Parser;

use args::Command;

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Render(args) => render::run(&args),
        Command::Bake(args) => bake::run(&args),
        Command::Info(args) => info::run(&args),
        Command::Config(flags) => print_config(&flags),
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

fn print_config(flags: &flags::WorldFlags) -> failure::Result {
    console::say(match flags.map {
        Some(_) => world::World::load(flags)?.config.to_json()?,
        None => world::configure(config::Config::default(), flags)?.to_template()?,
    })
}
