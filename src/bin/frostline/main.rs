//! The `frostline` command.

mod animation;
mod args;
mod bake;
mod bench;
mod check;
mod console;
mod cover;
mod info;
mod picture;
mod render;
mod splatmaps;
mod worker;

use std::process::ExitCode;

use clap::Parser;
use frostline::tool::{config, failure, flags, world};

use args::Command;

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Render(args) => render::run(&args),
        Command::Bake(args) => bake::run(&args),
        Command::Info(args) => info::run(&args),
        Command::Config(flags) => print_config(&flags),
        Command::Bench(args) => bench::run(&args),
        Command::Check => check::run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            console::note(format_args!("{}{failure}", console::FAILURE_PREFIX));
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
