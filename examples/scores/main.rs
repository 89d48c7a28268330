//! Scores the simulation against a folder of observations, through the public API alone.
//! `docs/scores.md` describes the folder and each score.

mod charts;
mod earth;
mod extent;
mod lake;
mod maps;
mod observations;
mod plants;
mod report;
mod rivers;
mod site;
mod stations;
mod table;
mod towns;
mod valley;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use earth::Earth;
use observations::Observations;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A date, what was observed then if that is known, and what was simulated.
type Daily = (chrono::NaiveDate, Option<f64>, f64);

/// Scores the simulation against observations, and prints Markdown tables.
#[derive(Parser)]
struct Args {
    /// The observations, laid out as docs/scores.md describes
    folder: PathBuf,
    /// Also write plots, as scores-*.svg, into this folder
    #[arg(long, value_name = "DIR")]
    plots: Option<PathBuf>,
    /// For the towns and the rivers, a finer Earth than the built-in one: a 16-bit PNG of metres + 11000
    #[arg(long, value_name = "FILE")]
    earth: Option<PathBuf>,
    /// The lake's latitude, in degrees north
    #[arg(long, value_name = "DEGREES", default_value_t = 43.1)]
    lake_latitude: f64,
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: &Args) -> Result<()> {
    if !(0.0..=90.0).contains(&args.lake_latitude) {
        let found = args.lake_latitude;
        return Err(format!("--lake-latitude is {found}, but must be from 0 to 90").into());
    }
    let observed = Observations::read(&args.folder)?;
    if let Some(folder) = &args.plots {
        std::fs::create_dir_all(folder)
            .map_err(|error| format!("{}: {error}", folder.display()))?;
    }

    let stations: Vec<_> = observed.stations.iter().map(stations::play).collect::<Result<_>>()?;
    let lake = lake::play(&observed.lake, args.lake_latitude)?;
    let valley = valley::play(&args.folder.join("valley"))?;
    let earth = Earth::new()?;
    let cells = earth.beside(&observed.earth);
    let runs = extent::play_all(&earth)?;
    let finer = args
        .earth
        .as_ref()
        .map(|path| std::fs::read(path).map_err(|error| format!("{}: {error}", path.display())))
        .transpose()?;
    let finer = earth::read(finer.as_deref().unwrap_or(earth::BUILT_IN))?;
    let towns = towns::compare(&observed.towns, &finer)?;
    let (gauged, greatest) =
        (rivers::play_all(&args.folder)?, rivers::greatest(&args.folder, &finer)?);
    let (soil, leaves) = (plants::soil(&args.folder)?, plants::leaves(&args.folder)?);

    let report = [
        report::scores(&stations, &lake, &valley, &cells, &runs[0], &observed.extents),
        report::towns(&towns)?,
        report::water(&gauged, &greatest, &soil, &leaves),
        report::normal_years(&observed.towns)?,
        report::stations(&stations),
        report::extents(&runs, &observed.extents),
        report::checks(&earth, &runs),
    ];
    std::io::stdout().write_all(report.join("\n").as_bytes())?;

    if let Some(folder) = &args.plots {
        for (name, svg) in [
            ("snow", charts::snow(&stations)?),
            ("lake", charts::lake(&lake)?),
            ("extent", charts::extent(&runs, &observed.extents)?),
            ("towns", charts::towns(&towns)?),
            ("water", charts::water(&gauged, &soil)?),
            ("leaves", charts::leaves(&leaves)?),
            ("valley", maps::valley(&valley)),
            ("rain", maps::rain(&cells)),
            ("koppen", maps::koppen(&cells)),
            ("temperature", maps::temperature(&cells)),
        ] {
            let path = folder.join(format!("scores-{name}.svg"));
            std::fs::write(&path, svg).map_err(|error| format!("{}: {error}", path.display()))?;
        }
    }
    Ok(())
}

/// `None` if there are no values.
fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    weighted_mean(values.into_iter().map(|value| (value, 1.0)))
}

/// Nash-Sutcliffe, of what was seen and what we have. `None` if the observations do not vary.
fn efficiency(pairs: Vec<(f64, f64)>) -> Option<f64> {
    let average = mean(pairs.iter().map(|pair| pair.0))?;
    let variance = mean(pairs.iter().map(|(seen, _)| (seen - average).powi(2)))?;
    let error = mean(pairs.iter().map(|(seen, ours)| (seen - ours).powi(2)))?;
    (variance > 0.0).then(|| 1.0 - error / variance)
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    let last = values.len().checked_sub(1)?;
    mean([values[last / 2], values[last.div_ceil(2)]])
}

/// Of values and their weights. `None` if they weigh nothing.
fn weighted_mean(values: impl IntoIterator<Item = (f64, f64)>) -> Option<f64> {
    let (sum, total) = values
        .into_iter()
        .fold((0.0, 0.0), |(sum, total), (value, weight)| (sum + value * weight, total + weight));
    (total > 0.0).then(|| sum / total)
}
