//! Version 3, which stores a record as it stands. `docs/saves.md` specifies it.

mod codes;
pub mod raster;

use super::beyond::{self, Rasters};
use super::container::{Sections, Writer};
use super::pending::Pending;
use super::record::*;
use super::rivers::Water;
use super::{influences, simulated};
use crate::base::bytes::{Reader, Stored};
use crate::base::error::{Error, Result};
use crate::base::options::{Options, check};
use crate::base::size::Size;
use crate::map::Placement;
use crate::model::simulation::{MODEL_VERSION, SimulationOptions};

const CLIMATE: u8 = 2;
const INFLUENCES: u8 = 3;
const SHELTERED: u8 = 4;
/// A classic climate has these.
const CLASSIC: u8 = 5;
const BASE: [u8; 2] = [6, 7];
const SEASONAL: u8 = 8;
/// A simulated one has these.
const SIMULATED: u8 = 9;
const CELLS: u8 = 10;
const OVERVIEW: u8 = 11;
const MARGIN: u8 = 12;
const RELIEF: u8 = 13;
const PENDING: u8 = 14;
const WATER: u8 = 15;

/// No overview has more cells.
const LARGEST_OVERVIEW: usize = 1 << 20;

pub fn write(record: &Record<'_>) -> Vec<u8> {
    let (Placement { size, origin, world, wraps }, mut file) =
        (record.placement, Writer::new(&record.seasons));
    file.add_with(CLIMATE, |to| {
        (record.version, [[size.width, size.height], origin, world]).write(to);
        (wraps, record.is_standalone).write(to);
    });
    file.add(INFLUENCES, &influences::write(&record.influences));
    let add = |file: &mut Writer, tag: u8, raster: Option<&Raster<'_>>| {
        raster.into_iter().for_each(|raster| file.add_with(tag, |to| raster::write(raster, to)));
    };
    add(&mut file, SHELTERED, record.shelter.as_ref());
    match &record.model {
        Model::Classic(classic) => {
            file.add_with(CLASSIC, |to| (classic.state, classic.checksum).write(to));
            BASE.into_iter().zip(&classic.base).for_each(|(tag, body)| file.add(tag, body));
            file.add(SEASONAL, &classic.seasonal);
        }
        Model::Simulated(own) => {
            file.add_with(SIMULATED, |to| {
                (MODEL_VERSION, own.time).write(to);
                (own.weather, own.fingerprint).write(to);
                own.options.write_named(to);
            });
            own.pending.iter().for_each(|pending| file.add_with(PENDING, |to| pending.write(to)));
            add(&mut file, OVERVIEW, own.overview.as_ref());
            if let Some(Rasters { margin, relief }) = &own.beyond {
                add(&mut file, MARGIN, margin.as_ref());
                add(&mut file, RELIEF, relief.as_ref());
            }
            file.add(WATER, &own.water.write());
            add(&mut file, CELLS, Some(&(own.cells)(None).expect("a capture's cells need no map")));
        }
    }
    file.seal()
}

pub fn read<'a>(sections: &Sections<'a>) -> Result<Record<'a>> {
    let mut from = sections.body(CLIMATE);
    let ((version, placement), (wraps, is_standalone)) = (read_start(&mut from)?, from.get()?);
    let placement = Placement { wraps, ..placement };
    let size = placement.size;
    let model = match sections.get(CLASSIC) {
        Some(mut from) => Model::Classic(Classic {
            state: from.get()?,
            checksum: from.get()?,
            base: BASE.map(|tag| sections.body(tag).0.into()),
            seasonal: sections.body(SEASONAL).0.into(),
            add_differences: None,
        }),
        None => Model::Simulated(read_simulated(sections, &placement, is_standalone)?),
    };
    Ok(Record {
        seasons: sections.cycle()?,
        version,
        placement,
        is_standalone,
        influences: influences::read(sections.body(INFLUENCES))?,
        shelter: raster_in(sections, SHELTERED, |found| found == size, |name| name == SHELTER)?,
        model,
    })
}

fn read_simulated<'a>(
    sections: &Sections<'a>,
    placement: &Placement,
    is_standalone: bool,
) -> Result<Simulated<'a>> {
    let (mut from, size) = (sections.body(SIMULATED), placement.size);
    // Names and units say all that this release needs, so the model's version only tells who wrote it.
    let (_model_version, time): (u32, _) = from.get()?;
    let ((weather, fingerprint), mut options): ((_, Option<_>), _) =
        (from.get()?, SimulationOptions::default());
    options.read_named(from)?;
    options.check_ranges()?;

    let cells = raster_in(sections, CELLS, |found| found == size, simulated::is_known)?
        .ok_or(Error::Damaged)?;
    let has_terrain =
        if is_standalone { cells.find(METRES).is_some() } else { fingerprint.is_some() };
    if !has_terrain || cells.find(SURFACE).is_none() {
        return Err(Error::Damaged);
    }
    let is_small = |found: Size| found.cells() <= LARGEST_OVERVIEW;
    let is_of_land = |name: &str| [LAND, METRES].contains(&name);
    let is_of_relief = |name: &str| beyond::QUANTITIES.iter().any(|known| known.name == name);
    let beyond = Rasters {
        margin: raster_in(
            sections,
            MARGIN,
            |found| found == beyond::margin_size(placement),
            is_of_land,
        )?,
        relief: raster_in(
            sections,
            RELIEF,
            |found| found == beyond::relief_raster_size(placement),
            is_of_relief,
        )?,
    };
    let body = sections.body(CELLS).0;
    Ok(Simulated {
        options,
        time,
        weather,
        pending: sections.get(PENDING).map(|from| Pending::read(from, placement)).transpose()?,
        overview: raster_in(sections, OVERVIEW, is_small, is_of_land)?,
        beyond: Some(beyond),
        water: sections
            .get(WATER)
            .map(|from| Water::read(from, placement))
            .transpose()?
            .unwrap_or_default(),
        fingerprint: fingerprint.filter(|_| !is_standalone),
        cells: Box::new(move |_| raster::read(Reader(body))),
    })
}

fn raster_in<'a>(
    sections: &Sections<'a>,
    tag: u8,
    fits: impl Fn(Size) -> bool,
    is_known: impl Fn(&str) -> bool,
) -> Result<Option<Raster<'a>>> {
    let Some(raster) = sections.get(tag).map(raster::read).transpose()? else { return Ok(None) };
    raster.check_names(is_known)?;
    fits(raster.size).then_some(Some(raster)).ok_or(Error::Damaged)
}

impl Stored for Time {
    fn write(&self, to: &mut Vec<u8>) {
        (self.clock, [self.time_of_day, self.days_per_year]).write(to);
        (self.season_lengths, self.anomaly_celsius).write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (clock, [time_of_day, days_per_year]) = from.get()?;
        let (season_lengths, anomaly_celsius) = from.get()?;
        let time = Self { clock, time_of_day, days_per_year, season_lengths, anomaly_celsius };
        time.validate().map(|()| time)
    }
}

impl Stored for Fingerprint {
    fn write(&self, to: &mut Vec<u8>) {
        (self.per_metre, (self.range, self.hash)).write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (per_metre, (range, hash)) = from.get()?;
        check("per_metre", per_metre, raster::PER_UNIT).map(|()| Self { per_metre, range, hash })
    }
}
