//! Line charts of observed and simulated values, as SVG.

use std::ops::Range;

use chrono::{Datelike, Days, NaiveDate};
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::extent::{NAMES, Run};
use crate::observations::{Extents, MONTHS, WINTER};
use crate::stations::{Played, ranked};
use crate::{Daily, Result, lake, rivers, towns};

const OBSERVED: RGBColor = RGBColor(40, 40, 40);
const COLOURS: [RGBColor; 3] = [OBSERVED, RGBColor(0, 130, 220), RGBColor(230, 130, 0)];
const FONT: (&str, u32) = ("sans-serif", 15);

/// A name, and points that may be unknown.
type Line = (String, Vec<Option<(i32, f64)>>);

struct Panel<'a> {
    title: String,
    x: Range<i32>,
    y: Range<f64>,
    x_label: Box<dyn Fn(&i32) -> String + 'a>,
    y_label: fn(&f64) -> String,
    lines: Vec<Line>,
}

/// The last four winters at the best, the middle and the worst station.
pub fn snow(stations: &[Played<'_>]) -> Result<String> {
    let ranked = ranked(stations);
    let picks = [("best", 2), ("middle", 1), ("worst", 0)]
        .into_iter()
        .filter_map(|(rank, at)| Some((rank, *ranked.get(ranked.len().checked_sub(1)? * at / 2)?)));
    let panels = picks.map(|(rank, (efficiency, Played { station, simulated }))| {
        let first = station.days.len().saturating_sub(4 * WINTER);
        let (days, simulated) = (&station.days[first..], &simulated[first..]);
        let seen = (0..).zip(days).map(|(x, day)| Some((x, day.snow_water_mm?)));
        let ours = (0..).zip(simulated).map(|(x, day)| Some((x, day.snow_water_mm.into())));
        let lines = vec![("observed".into(), seen.collect()), ("simulated".into(), ours.collect())];
        let month = |&x: &i32| {
            let date = days[x as usize].date;
            format!("{} {}", MONTHS[date.month0() as usize], date.year())
        };
        Panel {
            title: format!(
                "Snow water in mm at {}, the {rank} station (efficiency {efficiency:.2})",
                station.name
            ),
            x: 0..days.len() as i32 - 1,
            y: 0.0..span(&lines).end,
            x_label: Box::new(month),
            y_label: whole,
            lines,
        }
    });
    draw((900, 660), (3, 1), panels)
}

pub fn lake(winters: &[lake::Winter]) -> Result<String> {
    let years = || winters.iter().map(|winter| winter.year);
    let panels = ["Ice-on", "Ice-off"].into_iter().enumerate().map(|(at, name)| {
        let line = |dates: fn(&lake::Winter) -> [usize; 2]| {
            winters.iter().map(|winter| Some((winter.year, dates(winter)[at] as f64))).collect()
        };
        let lines = vec![
            ("observed".into(), line(|winter| winter.observed)),
            ("simulated".into(), line(|winter| winter.simulated)),
        ];
        Panel {
            title: format!("{name}, by the year in which the winter began"),
            x: years().min().unwrap_or(0)..years().max().unwrap_or(0) + 1,
            y: span(&lines),
            x_label: Box::new(i32::to_string),
            y_label: |&days| {
                // Counted from 1 August 1970, a winter with no leap day.
                let date = NaiveDate::default() + Days::new((212.0 + days) as u64);
                format!("{} {}", date.day(), MONTHS[date.month0() as usize])
            },
            lines,
        }
    });
    draw((900, 480), (2, 1), panels)
}

/// The first seed of each calendar.
pub fn extent(runs: &[Run], observed: &Extents) -> Result<String> {
    let panels = NAMES.into_iter().enumerate().map(|(kind, name)| {
        let line = |extents: &Extents| (0..).zip(extents[kind]).map(Some).collect();
        let mut lines = vec![("observed".into(), line(observed))];
        for run in runs.iter().filter(|run| run.options.seed == 0) {
            lines.push((format!("{}-day year", run.days_per_year), line(&run.extents)));
        }
        Panel {
            title: format!("{name}, million km²"),
            x: 0..11,
            y: 0.0..span(&lines).end,
            x_label: Box::new(|&month| MONTHS[month as usize].into()),
            y_label: whole,
            lines,
        }
    });
    draw((900, 320), (1, 3), panels)
}

/// The rain of six towns, evenly spaced from the one with the least in the wrong month to the one with the most.
pub fn towns(all: &[towns::Compared<'_>]) -> Result<String> {
    let mut ranked: Vec<_> = all
        .iter()
        .filter(|one| one.is_inland())
        .filter_map(|one| Some((one.wrong_month()?, one)))
        .collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let picks = (0..6).filter_map(|at| ranked.get(ranked.len().checked_sub(1)? * at / 5));
    let panels = picks.map(|(wrong, one)| {
        let seen = (0..).zip(one.town.mm.iter().copied()).map(Some);
        let ours = (0..).zip(one.on_planet.monthly_precipitation_mm.map(f64::from)).map(Some);
        let lines = vec![("observed".into(), seen.collect()), ("simulated".into(), ours.collect())];
        Panel {
            title: format!("{:.18}, mm ({wrong:.2})", one.town.name),
            x: 0..11,
            y: 0.0..span(&lines).end,
            x_label: Box::new(|&month| MONTHS[month as usize].into()),
            y_label: whole,
            lines,
        }
    });
    draw((900, 480), (2, 3), panels)
}

/// The last three years of the best, the middle and the worst catchment that beats its own mean, and three of the soil.
pub fn water(gauged: &[rivers::Gauged], soil: &[Daily]) -> Result<String> {
    let mut ranked: Vec<_> = gauged
        .iter()
        .filter_map(|one| Some((one.efficiency().filter(|&own| own > 0.0)?, one)))
        .collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let picks = (0..3).filter_map(|at| ranked.get(ranked.len().checked_sub(1)? * at / 2));
    let rivers = picks.map(|(efficiency, one)| {
        by_day(format!("Flow in mm a day: {} (efficiency {efficiency:.2})", one.name), &one.days)
    });
    // The probes give a share of the soil's volume, so each series is shown in % of its own range.
    let scaled = |of: fn(&Daily) -> Option<f64>| {
        let values = || soil.iter().filter_map(of);
        let (least, most) = (values().fold(f64::MAX, f64::min), values().fold(0.0, f64::max));
        move |value: f64| 100.0 * (value - least) / (most - least)
    };
    let (seen, ours) = (scaled(|day| day.1), scaled(|day| Some(day.2)));
    let soil: Vec<Daily> =
        soil.iter().take(4 * 365).map(|day| (day.0, day.1.map(&seen), ours(day.2))).collect();
    draw((900, 800), (4, 1), rivers.chain([by_day("Soil water, in % of its range".into(), &soil)]))
}

fn by_day(title: String, days: &[Daily]) -> Panel<'_> {
    let days = &days[days.len().saturating_sub(3 * 365)..];
    let seen = (0..).zip(days).map(|(x, day)| Some((x, day.1?)));
    let ours = (0..).zip(days).map(|(x, day)| Some((x, day.2)));
    let lines = vec![("observed".into(), seen.collect()), ("simulated".into(), ours.collect())];
    let month = |&x: &i32| {
        format!("{} {}", MONTHS[days[x as usize].0.month0() as usize], days[x as usize].0.year())
    };
    Panel {
        title,
        x: 0..days.len() as i32 - 1,
        y: 0.0..span(&lines).end,
        x_label: Box::new(month),
        y_label: whole,
        lines,
    }
}

/// Each forest's year, in the order of the observed dates.
pub fn leaves(dates: &[Vec<[f64; 2]>; 2]) -> Result<String> {
    let panels = ["Leaves out", "Leaves turned"].into_iter().zip(dates).map(|(name, dates)| {
        let mut dates = dates.clone();
        dates.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let line =
            |which: usize| (0..).zip(&dates).map(|(x, pair)| Some((x, pair[which]))).collect();
        let lines = vec![("observed".into(), line(0)), ("simulated".into(), line(1))];
        Panel {
            title: format!("{name}: day of the year, by rank"),
            x: 0..dates.len() as i32,
            y: span(&lines),
            x_label: Box::new(i32::to_string),
            y_label: whole,
            lines,
        }
    });
    draw((900, 320), (1, 2), panels)
}

fn whole(value: &f64) -> String {
    format!("{value:.0}")
}

/// All the values, with a margin.
fn span(lines: &[Line]) -> Range<f64> {
    let values = || lines.iter().flat_map(|line| line.1.iter().flatten()).map(|point| point.1);
    let (least, most) = (values().fold(f64::MAX, f64::min), values().fold(0.0, f64::max));
    let margin = 0.05 * (most - least).max(1.0);
    least - margin..most + margin
}

fn draw<'a>(
    size: (u32, u32),
    rows_and_columns: (usize, usize),
    panels: impl Iterator<Item = Panel<'a>>,
) -> Result<String> {
    let (mut svg, panels) = (String::new(), Vec::from_iter(panels));
    {
        let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        let (body, legend) = page.split_vertically(size.1 - 24);
        let lines = panels.first().map_or(&[][..], |panel| &panel.lines);
        for ((at, (name, _)), colour) in (0..).zip(lines).zip(COLOURS) {
            let x = 60 + 140 * at;
            legend.draw(&PathElement::new([(x, 10), (x + 24, 10)], colour.stroke_width(2)))?;
            legend.draw(&Text::new(name.as_str(), (x + 30, 4), FONT))?;
        }
        for (area, panel) in body.split_evenly(rows_and_columns).iter().zip(panels) {
            panel.draw(area)?;
        }
        page.present()?;
    }
    Ok(svg)
}

impl Panel<'_> {
    fn draw(self, area: &DrawingArea<SVGBackend<'_>, Shift>) -> Result<()> {
        let mut chart = ChartBuilder::on(area)
            .caption(self.title, (FONT.0, 18))
            .margin(8)
            .margin_right(24)
            .x_label_area_size(24)
            .y_label_area_size(52)
            .build_cartesian_2d(self.x, self.y)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.1))
            .label_style(FONT)
            .x_labels(10)
            .x_label_formatter(&self.x_label)
            .y_labels(6)
            .y_label_formatter(&self.y_label)
            .draw()?;
        for ((_, points), colour) in self.lines.iter().zip(COLOURS) {
            for known in points.split(Option::is_none).filter(|known| !known.is_empty()) {
                let known = known.iter().flatten().copied();
                chart.draw_series(LineSeries::new(known, colour.stroke_width(2)))?;
            }
        }
        Ok(())
    }
}
