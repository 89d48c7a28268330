//! Reads version 2, which release 0.2 wrote.
//!
//! That release stored a simulated climate as a difference from what its own model made of the map. So this folder
//! has a copy of that much of that model, and uses nothing of the present one. **No number here may change.**
//!
//! A classic climate has version 1's sections, and a simulated one has 9 to 11. Either may have 12 to 15.
//!
//! | tag | body |
//! |---|---|
//! | 9 | The version and the place, a checksum of the cells, the time, the weather, the options that were not at their defaults, and the overview. |
//! | 10 | Packed parts: the surfaces, the sun of the first and last rows, and each strip of cells. |
//! | 11 | The heights, in a standalone save. |
//! | 12, 13 | Present if the world wraps, and if the save is standalone. |
//! | 14, 15 | The influences; and each cell's shelter less the one before, packed. |

mod cells;
mod check;
mod geography;
mod options;
mod terrain;
mod winds;

use std::ops::Range;

use cells::Cell;
use options::Options;

use super::container::Sections;
use super::packing::unpack;
use super::record::*;
use super::{influences, v1};
use crate::base::bytes::Reader;
use crate::base::error::{Error, Result};
use crate::base::size::Size;
use crate::map::{HeightMap, Placement};
use crate::season::Clock;

/// What a simulated climate was made from, besides its map.
struct World {
    options: Options,
    placement: Placement,
    /// Each cell's share of land out of 255, and then each one's height in units of 32 m.
    overview: Option<Vec<u8>>,
}

pub fn read<'a>(sections: &Sections<'a>) -> Result<Record<'a>> {
    let wraps = sections.get(12).is_some();
    let mut record = match sections.get(9) {
        Some(from) => read_simulated(sections, from, wraps)?,
        None => v1::read(sections)?,
    };
    let size = record.placement.size;
    (record.placement.wraps, record.is_standalone) = (wraps, sections.get(13).is_some());
    record.influences = influences::read(sections.body(14))?;
    record.shelter = sections.get(15).map(|Reader(packed)| {
        let read = move |_| {
            let mut share = 0u8;
            let next = |difference| {
                share = share.wrapping_add(difference);
                share.into()
            };
            Ok(vec![unpack(packed, size.cells())?.into_iter().map(next).collect()])
        };
        let quantities = vec![Quantity { name: "shelter", per_unit: 255.0 }];
        Raster { size, quantities, strip_rows: size.height as usize, read: Box::new(read) }
    });
    Ok(record)
}

fn read_simulated<'a>(
    sections: &Sections<'a>,
    mut from: Reader<'a>,
    wraps: bool,
) -> Result<Record<'a>> {
    let ((version, placement), checksum) = (read_start(&mut from)?, from.get()?);
    let (has_begun, (moment, time_of_day)): (bool, (i128, u16)) = from.get()?;
    let (days_per_year, (season_lengths, anomaly)): (f64, (_, f64)) = from.get()?;
    let (weather, options) = (from.get()?, Options::read(Reader(from.part()?))?);

    // A moment is a 65,536th of a tick.
    let ticks =
        ((days_per_year.min(1e9) * f64::from(options.ticks_per_day)).round() as i128).max(24);
    let (year, within) = (moment.div_euclid(ticks << 16), moment.rem_euclid(ticks << 16));
    let time = Time {
        clock: Clock::of_parts(year, ((within << 48) / ticks) as u64),
        time_of_day: f64::from(time_of_day) / 65_536.0,
        days_per_year,
        season_lengths,
        anomaly_celsius: (anomaly * 37.0) as f32,
    };
    time.validate()?;

    let [width, height] = check::coarse_size(placement.world, 180);
    let coarse = Size { width, height };
    let overview = from.get::<bool>()?.then(|| unpack(from.0, 2 * coarse.cells())).transpose()?;
    let as_raster = |bytes: &Vec<u8>| {
        let quantities = [("land", 255.0), ("metres", 1.0 / 32.0)]
            .map(|(name, per_unit)| Quantity { name, per_unit });
        let columns = bytes
            .chunks(coarse.cells())
            .map(|bytes| bytes.iter().copied().map(i32::from).collect());
        Raster::whole(coarse, quantities.into_iter().zip(columns).collect())
    };

    let (mut from, heights) = (sections.body(10), sections.body(11).0);
    let strips = (placement.size.height as usize).div_ceil(cells::strip_rows(placement.size));
    let parts = (0..2 + strips).map(|_| from.part()).collect::<Result<Vec<_>>>()?;
    let simulated = Simulated {
        options: options.present()?,
        time: has_begun.then_some(time),
        weather,
        overview: overview.as_ref().map(as_raster),
        pending: None,
        beyond: None,
        water: Default::default(),
        fingerprint: None,
        cells: {
            let world = World { options, placement: Placement { wraps, ..placement }, overview };
            Box::new(move |map| world.open(map, &parts, heights, checksum))
        },
    };
    Ok(Record {
        seasons: sections.cycle()?,
        version,
        placement,
        is_standalone: false,
        influences: Default::default(),
        shelter: None,
        model: Model::Simulated(simulated),
    })
}

impl World {
    fn open(
        &self,
        map: Option<&HeightMap>,
        parts: &[&[u8]],
        heights: &[u8],
        checksum: u64,
    ) -> Result<Raster<'static>> {
        let size = self.placement.size;
        let mut cells = terrain::read(self, map, [parts[0], parts[1], heights])?;
        cells::read(&mut cells, size, &parts[2..], self.options.full_snow_cm)?;
        if check::checksum(self, &cells) != checksum {
            return Err(if map.is_some() { Error::WrongMap } else { Error::Damaged });
        }
        cells.iter_mut().for_each(Cell::take_pending_edit);

        type Value = fn(&Cell) -> i32;
        let columns: [(&str, f64, Value); 8] = [
            ("surface", 1.0, |cell| cell.surface.into()),
            ("metres", 256.0, |cell| cell.height - 256 * terrain::DEEPEST),
            ("snow_water_mm", 16.0, |cell| cell.water.into()),
            ("snow_cm", 40.0, |cell| cell.depth.into()),
            ("snow_cover_before", 255.0, |cell| cell.snow_before.into()),
            ("wetness", 255.0, |cell| cell.wetness.into()),
            ("celsius", 256.0, Cell::celsius),
            ("ice_cm", 64.0, Cell::ice),
        ];
        let read = move |rows: Range<usize>| {
            let cells = &cells[rows.start * size.width as usize..rows.end * size.width as usize];
            Ok(columns.iter().map(|column| cells.iter().map(column.2).collect()).collect())
        };
        let quantities = columns.map(|(name, per_unit, _)| Quantity { name, per_unit }).into();
        Ok(Raster { size, quantities, strip_rows: cells::strip_rows(size), read: Box::new(read) })
    }
}
