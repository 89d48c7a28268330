//! A simulated climate's state as a save holds it. It is spelt out field by field, so that the structs can
//! grow while it stays as it is.

use std::sync::Arc;

use super::calendar::Calendar;
use super::geography::Overview;
use super::state::Now;
use super::world::World;
use super::{SimulationOptions, State, Weather};
use crate::base::bytes::{Reader, Stored};
use crate::base::error::{Error, Result};
use crate::base::options::Options;
use crate::base::packing::{pack, unpack};
use crate::map::Placement;
use crate::season::SeasonOptions;

impl State {
    pub(crate) fn write(&self, to: &mut Vec<u8>) {
        let Now { calendar, moment, time_of_day, anomaly } = self.now;
        (self.has_begun, (moment, time_of_day)).write(to);
        (calendar.days_per_year, (calendar.season_lengths, anomaly)).write(to);
        let fields = |own: Weather| {
            [own.celsius, own.precipitation_mm_per_day, own.cloud, own.wind, own.wind_from]
        };
        self.weather.map(fields).write(to);
        let options = self.world.options.write_later().0;
        (options.len() as u32).write(to);
        to.extend(options);
        self.world.overview.is_some().write(to);
        if let Some(overview) = &self.world.overview {
            to.extend(pack(&[&overview.land[..], &overview.heights].concat()));
        }
    }

    pub(crate) fn read(mut from: Reader<'_>, placement: Placement) -> Result<Self> {
        let (has_begun, (moment, time_of_day)): (_, (i128, _)) = from.get()?;
        let (days_per_year, (season_lengths, anomaly)) = from.get()?;
        SeasonOptions::default()
            .with_days_per_year(days_per_year)
            .with_season_lengths(season_lengths)
            .with_temperature_anomaly(anomaly)
            .check_ranges()?;
        let weather =
            from.get::<Option<[f32; 5]>>()?.map(|[celsius, falling, cloud, wind, wind_from]| {
                Weather::new(celsius, falling)
                    .with_cloud(cloud)
                    .with_wind(wind)
                    .with_wind_from(wind_from)
            });
        weather.iter().try_for_each(Weather::validate)?;
        let (len, mut options) = (from.get::<u32>()?, SimulationOptions::default());
        options.read_later(Reader(from.bytes(len as usize)?))?;
        options.check_ranges()?;

        let [width, height] = World::overview_size(&placement);
        let overview =
            from.get::<bool>()?.then(|| unpack(from.0, 2 * width * height)).transpose()?;
        let overview = overview.map(|mut land| Overview {
            width,
            height,
            heights: land.split_off(width * height),
            land,
        });
        let calendar = Calendar::new(days_per_year, season_lengths, options.ticks_per_day);
        if moment.div_euclid(calendar.year()).unsigned_abs() > 1 << 64 {
            return Err(Error::Damaged);
        }
        Ok(Self {
            weather,
            now: Now { calendar, moment, time_of_day, anomaly },
            has_begun,
            ..Self::new(Arc::new(World::new(options, placement, overview)))
        })
    }
}
