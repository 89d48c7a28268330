//! The `frostline` command.

mod animation;
mod args;
mod bake;
mod bar;
mod bench;
mod check;
mod console;
mod cover;
mod info;
mod picture;
mod playing;
mod render;
mod rivers;
mod splatmaps;
mod studio;
mod worker;
mod year;

use std::process::ExitCode;

use clap::Parser;
use frostline::tool::config::{Config, ConfigFile};
use frostline::tool::{failure, flags, world};

use args::Command;

fn main() -> ExitCode {
    let command = Command::parse();
    // The benchmark prints each row as it comes, and a bar's thread would disturb its times.
    if !matches!(command, Command::Bench(_)) && worker::assigned_backend().is_none() {
        bar::start();
    }
    let result = match command {
        Command::Render(args) => render::run(&args),
        Command::Bake(args) => bake::run(&args),
        Command::Year(args) => year::run(&args),
        Command::Info(args) => info::run(&args),
        Command::Config(flags) => print_config(&flags),
        Command::Bench(args) => bench::run(&args),
        Command::Check => check::run(),
    };
    bar::finish();
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            console::note(format_args!("{}{failure}", console::FAILURE_PREFIX));
            ExitCode::FAILURE
        }
    }
}

fn print_config(flags: &flags::WorldFlags) -> failure::Result {
    let (json, ignored) = match flags.map {
        Some(_) => {
            let world = world::World::load(flags)?;
            (world.config.to_json()?, world.ignored)
        }
        None => {
            let (file, flags) = ConfigFile::of(flags)?;
            let (config, ignored) =
                world::configure(Config::new(flags.simulate), file.as_ref(), &flags)?;
            (config.to_template()?, ignored)
        }
    };
    console::ignored(&ignored);
    console::say(json)
}
