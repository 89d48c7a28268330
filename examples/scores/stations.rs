//! Snow at weather stations, and its scores.

use frostline::{Conditions, Surface, Weather};

use crate::observations::{Day, Station, WINTER};
use crate::site::{self, longest_run};
use crate::{Result, mean};

/// October to July. Bare late summers would flatter the efficiency.
const SCORED_DAYS: usize = 304;

/// Snow counts as lying from this depth.
pub const LYING_CM: f64 = 2.5;

pub struct Played<'a> {
    pub station: &'a Station,
    /// At the start of each of the station's days.
    pub simulated: Vec<Conditions>,
}

pub fn play(station: &Station) -> Result<Played<'_>> {
    let mut simulated = Vec::new();
    for winter in station.days.chunks(WINTER) {
        let weather = |day: &Day| Weather::new(day.celsius as f32, day.precipitation_mm as f32);
        let days: Vec<_> = winter.iter().map(weather).collect();
        let seen = site::play(Surface::Land, station.latitude, winter[0].date, &days)?;
        simulated.extend(&seen[..WINTER]);
    }
    Ok(Played { station, simulated })
}

impl Played<'_> {
    pub fn winters(&self) -> impl Iterator<Item = (&[Day], &[Conditions])> {
        self.station.days.chunks(WINTER).zip(self.simulated.chunks(WINTER))
    }

    /// Nash-Sutcliffe, on snow water. `None` if the observations do not vary.
    pub fn efficiency(&self) -> Option<f64> {
        let pairs: Vec<(f64, f64)> = self
            .winters()
            .flat_map(|(days, simulated)| days.iter().zip(simulated).take(SCORED_DAYS))
            .filter_map(|(day, ours)| Some((day.snow_water_mm?, ours.snow_water_mm.into())))
            .collect();
        crate::efficiency(pairs)
    }

    /// In days, for each winter with no gap in its snow water, since a gap would cut a run short.
    pub fn melt_out_errors(&self) -> impl Iterator<Item = f64> {
        self.winters().filter_map(|(days, simulated)| {
            let seen: Vec<f64> = days.iter().map(|day| day.snow_water_mm).collect::<Option<_>>()?;
            let seen = longest_run(seen.iter().map(|&mm| mm > 5.0));
            let ours = longest_run(simulated.iter().map(|day| day.snow_water_mm > 5.0));
            Some(ours.end.abs_diff(seen.end) as f64)
        })
    }

    /// Days with snow lying in both, over days with it in either.
    pub fn overlap(&self) -> Option<f64> {
        mean(self.station.days.iter().zip(&self.simulated).filter_map(|(day, ours)| {
            let [seen, ours] = [day.snow_cm?, ours.snow_cm.into()].map(|cm| cm >= LYING_CM);
            (seen || ours).then_some(f64::from(seen && ours))
        }))
    }
}

/// The stations that have an efficiency, from the worst to the best.
pub fn ranked<'a>(stations: &'a [Played<'a>]) -> Vec<(f64, &'a Played<'a>)> {
    let mut ranked: Vec<_> =
        stations.iter().filter_map(|played| Some((played.efficiency()?, played))).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked
}

pub fn median_efficiency(stations: &[Played<'_>]) -> Option<f64> {
    crate::median(stations.iter().filter_map(Played::efficiency))
}
