//! The results as Markdown tables.

use crate::earth::{self, Compared, Earth, locate};
use crate::extent::{NAMES, Run};
use crate::observations::{Extents, Town};
use crate::stations::{self, Played};
use crate::valley::Picture;
use crate::{Daily, Result, lake, mean, median, plants, rivers, towns};

pub fn scores(
    stations: &[Played<'_>],
    lake: &[lake::Winter],
    valley: &[Picture],
    cells: &[Compared<'_>],
    run: &Run,
    extents: &Extents,
) -> String {
    let milwaukee = stations.iter().find(|played| played.station.name == "milwaukee");
    let ([on, off], [snow, north, south]) = (lake::errors(lake), run.errors(extents));
    let rows = [
        ("snow efficiency, median station", stations::median_efficiency(stations), 3),
        ("melt-out error, days", mean(stations.iter().flat_map(Played::melt_out_errors)), 1),
        ("overlap at Milwaukee", milwaukee.and_then(Played::overlap), 3),
        ("where snow lies in a valley, kappa", mean(valley.iter().map(Picture::kappa)), 3),
        ("lake ice-on error, days", on, 1),
        ("lake ice-off error, days", off, 1),
        ("land temperature error, °C", earth::temperature_error(cells), 2),
        ("land in the right Köppen group, %", earth::koppen_share(cells).map(|all| 100.0 * all), 1),
        ("land's rain within ×2, %", earth::rain_within_twice(cells), 1),
        ("northern snow extent error, million km²", Some(snow), 2),
        ("northern sea ice extent error, million km²", Some(north), 2),
        ("southern sea ice extent error, million km²", Some(south), 2),
    ];
    table(["score", "simulation"], rows.map(|(name, of, places)| [name.into(), figure(of, places)]))
}

pub fn towns(all: &[towns::Compared<'_>]) -> Result<String> {
    let inland = || all.iter().filter(|one| one.is_inland());
    let ratio = |one: &towns::Compared<'_>| {
        towns::rain_ratio(one.on_planet.precipitation_mm.into(), one.town.mm.iter().sum())
    };
    let ranges =
        all.iter().map(|one| towns::daily_ranges(one.town)).collect::<Result<Vec<_>>>()?.concat();
    let rows = [
        (
            "towns' temperature error, °C",
            towns::temperature_error(inland().map(|one| (one.town, &one.on_planet))),
            2,
        ),
        (
            "towns' rain within ×2, %",
            mean(inland().map(ratio).map(towns::percent_if_within_twice)),
            1,
        ),
        (
            "towns' rain in the wrong month",
            mean(inland().filter_map(towns::Compared::wrong_month)),
            3,
        ),
        (
            "`on_earth`'s temperature error, °C",
            towns::temperature_error(all.iter().map(|one| (one.town, &one.alone))),
            2,
        ),
        (
            "daily range error, °C",
            mean(ranges.iter().map(|[seen, ours]| (ours - seen).powi(2))).map(f64::sqrt),
            2,
        ),
        ("daily range bias, °C", mean(ranges.iter().map(|[seen, ours]| ours - seen)), 2),
    ];
    Ok(table(
        ["score", "simulation"],
        rows.map(|(name, of, places)| [name.into(), figure(of, places)]),
    ))
}

pub fn water(
    gauged: &[rivers::Gauged],
    greatest: &[rivers::Great],
    soil: &[Daily],
    leaves: &[Vec<[f64; 2]>; 2],
) -> String {
    let count =
        |is: fn(&rivers::Great) -> bool| Some(greatest.iter().filter(|one| is(one)).count() as f64);
    let rows = [
        (
            "river efficiency, median catchment",
            median(gauged.iter().filter_map(rivers::Gauged::efficiency)),
            3,
        ),
        ("of the 30 largest rivers, found", count(rivers::Great::is_found), 0),
        ("of those 30, flow within ×2", count(rivers::Great::is_within_twice), 0),
        ("soil water, correlation", plants::correlation(soil), 2),
        ("leaf-out error, days", plants::error(&leaves[0]), 1),
        ("leaf-turn error, days", plants::error(&leaves[1]), 1),
    ];
    let great = |one: &rivers::Great| {
        [one.name.clone(), figure(Some(one.flows[0]), 0), figure(Some(one.flows[1]), 0)]
    };
    [
        table(
            ["score", "simulation"],
            rows.map(|(name, of, places)| [name.into(), figure(of, places)]),
        ),
        table(
            ["catchment", "efficiency"],
            gauged.iter().map(|one| [one.name.clone(), figure(one.efficiency(), 2)]),
        ),
        table(["river", "km³ a year", "simulated"], greatest.iter().map(great)),
    ]
    .join("\n")
}

/// The long year is slow to play, so it has every tenth town.
pub fn normal_years(all: &[Town]) -> Result<String> {
    let row = |(days, months, ticks, every): (f64, usize, u32, usize)| -> Result<_> {
        let played = all
            .iter()
            .step_by(every)
            .map(|town| towns::play(town, days, months, ticks))
            .collect::<Result<Vec<_>>>()?;
        let both = |values: Vec<f64>, places| {
            format!(
                "{}, {}",
                figure(mean(values.iter().copied()), places),
                figure(values.into_iter().reduce(f64::max), places)
            )
        };
        Ok([
            format!("{days} days"),
            played.len().to_string(),
            both(played.iter().map(|one| one.celsius).collect(), 2),
            both(played.iter().map(|one| 100.0 * one.rain_share).collect(), 1),
        ])
    };
    let rows =
        [(8.0, 3, 12, 1), (365.0, 1, 2, 10)].into_iter().map(row).collect::<Result<Vec<_>>>()?;
    Ok(table(
        ["thirty years of", "towns", "°C off: mean, worst", "% of the rain off: mean, worst"],
        rows,
    ))
}

pub fn stations(stations: &[Played<'_>]) -> String {
    let row = |played: &Played<'_>| {
        [
            played.station.name.clone(),
            played.winters().count().to_string(),
            figure(played.efficiency(), 3),
            figure(mean(played.melt_out_errors()), 1),
        ]
    };
    table(["station", "winters", "efficiency", "melt-out error, days"], stations.iter().map(row))
}

pub fn extents(runs: &[Run], observed: &Extents) -> String {
    let row = |run: &Run| {
        let [snow, north, south] = run.errors(observed).map(|error| format!("{error:.2}"));
        let year = format!("{} days of {} ticks", run.days_per_year, run.options.ticks_per_day);
        [year, run.options.seed.to_string(), snow, north, south]
    };
    table(["extent error in a year of", "seed", NAMES[0], NAMES[1], NAMES[2]], runs.iter().map(row))
}

pub fn checks(earth: &Earth, runs: &[Run]) -> String {
    let [london, moscow] = [(51.51, -0.13), (55.76, 37.62)]
        .map(|(latitude, longitude)| earth.normals(locate(latitude, longitude)).celsius[0]);
    let ice = runs.iter().fold(0.0, |cm, run| run.atlantic_ice_cm.max(cm));
    let [march, september] = [2, 8].map(|month| runs[0].extents[0][month]);
    let rows = [
        (
            "January is milder in London than in Moscow",
            london > moscow,
            format!("{london:.1} and {moscow:.1} °C"),
        ),
        (
            "the Atlantic stays open at 60°N, from 35°W to 5°W",
            ice == 0.0,
            format!("at most {ice:.0} cm of ice in any run"),
        ),
        (
            "March has more northern snow than September",
            march > september,
            format!("{march:.1} and {september:.1} million km²"),
        ),
    ];
    let row = |(name, holds, found): (&str, bool, String)| {
        [name.into(), if holds { "yes" } else { "NO" }.into(), found]
    };
    table(["check", "holds", "found"], rows.map(row))
}

fn figure(value: Option<f64>, places: usize) -> String {
    value.map_or("no data".into(), |value| format!("{value:.places$}"))
}

fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: String = rows.into_iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    format!("| {} |\n|{}\n{rows}", header.join(" | "), "---|".repeat(N))
}
