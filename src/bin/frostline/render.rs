//! `frostline render`: a year as a GIF, or a moment as a PNG.

use frostline::tool::failure::{About, Result};
use frostline::tool::output::{Files, Output, has_extension};
use frostline::tool::world::World;

use crate::animation::Animation;
use crate::args::Render;
use crate::bar;
use crate::console::{describe, note, say};
use crate::cover::{Cover, print_table, write_csv};
use crate::picture::write_png;
use crate::studio::Studio;

/// How many times of year the cover table lists when the output is a PNG.
const MOMENTS: u32 = 8;

/// A GIF's frames by default, and how long it lasts in hundredths of a second.
const CLASSIC_PACE: (u32, u32) = (48, 480);

/// A storm takes about a 27th of the default year, so here it crosses seven frames and half a second.
const SIMULATED_PACE: (u32, u32) = (192, 1536);

pub fn run(args: &Render) -> Result {
    let animated = has_extension(&args.output, "gif");
    if !animated && !has_extension(&args.output, "png") {
        return Err("the name must end in .gif, for a year, or .png, for a moment")
            .about(&args.output);
    }
    let mut files = Files::reading(args.world.inputs());
    let output = files.output(&args.output)?;
    let csv = args.csv.as_ref().map(|path| files.output(path)).transpose()?;
    bar::show("reading the map", None);
    let world = World::load(&args.world)?;
    describe(&world);
    let year = if animated {
        draw_year(world, args, &output)?
    } else {
        draw_moment(world, args, &output)?
    };
    csv.iter().try_for_each(|csv| csv.write(|file| write_csv(&year, file)))?;
    // The table must not end up inside a file that was sent to standard output.
    if csv.iter().chain([&output]).filter_map(Output::stream).any(|stream| stream.is_stdout) {
        print_table(&year, |line| {
            note(line);
            Ok(())
        })
    } else {
        print_table(&year, say)
    }
}

fn draw_year(world: World, args: &Render, output: &Output) -> Result<Vec<Cover>> {
    let is_simulated = world.config.simulation.is_some();
    let (usual, length) = if is_simulated { SIMULATED_PACE } else { CLASSIC_PACE };
    let (frames, days) = (args.frames.unwrap_or(usual), world.config.season.days_per_year);
    let mut studio = Studio::new(world, args, args.world.phase.unwrap_or(0.0))?;
    if is_simulated && f64::from(frames) < frames_for_weather(days) {
        note(format_args!(
            "note: the weather will flicker: in a year of {days} days it takes {} frames to follow \
             a storm, not {frames}; see --frames and daysPerYear",
            frames_for_weather(days)
        ));
    }

    let (mut samples, mut year) = (Vec::new(), Vec::new());
    // One place has one sky, so its palette must be learnt from enough moments to have both sun and cloud in each season.
    let (moments, pixels_apart) = if is_simulated { (28, 7) } else { (4, 1) };
    for (done, moment) in (0u8..).zip(studio.lead_up(moments)) {
        bar::show("playing the year before", Some(f32::from(done) / moments as f32));
        studio.go_to(moment)?;
        samples.extend(studio.draw()?.chunks(4).step_by(pixels_apart).flatten());
    }
    output.write(|file| {
        let mut animation = Animation::new(file, studio.size, length / frames, &samples)?;
        if is_simulated {
            animation.allow_loss();
        }
        for frame in 0..frames {
            let time = studio.start + f64::from(frame) / f64::from(frames);
            studio.go_to(time)?;
            year.push(studio.cover(time)?);
            animation.add(&studio.draw()?)?;
            bar::show("drawing", Some((frame + 1) as f32 / frames as f32));
        }
        animation.finish()
    })?;
    Ok(year)
}

/// The fewest frames that give a storm about four. The simulation fits more storms into a longer year,
/// though not in proportion, and at most as many as a real year has.
fn frames_for_weather(days_per_year: f64) -> f64 {
    (96.0 * (days_per_year.clamp(1.0, 365.25) / 8.0).powf(0.66)).ceil()
}

fn draw_moment(world: World, args: &Render, output: &Output) -> Result<Vec<Cover>> {
    let phase = world.config.season.phase;
    let mut studio = Studio::new(world, args, phase)?;
    let mut year = Vec::new();
    for moment in studio.lead_up(MOMENTS) {
        bar::show("measuring", Some(year.len() as f32 / MOMENTS as f32));
        studio.go_to(moment)?;
        year.push(studio.cover(moment)?);
    }
    year.sort_by(|a, b| a.when.phase.total_cmp(&b.when.phase));
    studio.go_to(studio.start)?;
    output.write(|file| write_png(file, studio.size, &studio.draw()?))?;
    Ok(year)
}
