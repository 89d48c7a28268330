//! A save's bytes: a header, tagged sections, and a checksum. `docs/saves.md` specifies them.
//!
//! Sections 1 to 5 are version 1's, and can never change. Anything newer goes in a section of its
//! own that is left out while it is at its default, so that such a save is still a version 1 save.

use std::borrow::Cow;
use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64;

use super::{Save, overlay, record};
use crate::base::bytes::{Reader, Stored};
use crate::base::error::{Error, Result};
use crate::base::options::Options;
use crate::model::Model;
use crate::season::SeasonCycle;

const MAGIC: &str = "FRSV";

/// The newest version that this release reads. No option's `since` may be past it.
const NEWEST: u8 = 2;

/// The magic, the version and the length; and the checksum.
const HEAD: usize = 9;
const TAIL: usize = 8;

const CYCLE: u8 = 1;
const CLIMATE: u8 = 2;
/// Base temperature, moisture and the seasonal bytes, as the model packs them.
const CELLS: [u8; 3] = [3, 4, 5];
const LATER_SEASON_OPTIONS: u8 = 6;
const LATER_TEMPERATURE_OPTIONS: u8 = 7;
const LATER_MOISTURE_OPTIONS: u8 = 8;
/// These take the place of `CLIMATE` and `CELLS`, from version 2.
const SIMULATED_CLIMATE: u8 = 9;
const SIMULATED_CELLS: [u8; 2] = [10, 11];
/// From version 2, under either model. The first two are one byte, and count by being there.
const WRAPS: u8 = 12;
const STANDALONE: u8 = 13;
const INFLUENCES: u8 = 14;
const SHELTER: u8 = 15;

/// The body of each section by its tag, and the lowest version that can hold them all.
#[derive(Default)]
pub struct Sections<'a> {
    bodies: BTreeMap<u8, Cow<'a, [u8]>>,
    version: u8,
}

impl<'a> Sections<'a> {
    pub fn of_cycle(seasons: &SeasonCycle) -> Self {
        let (mut sections, mut cycle) = (Self::default(), Vec::new());
        seasons.write(&mut cycle);
        sections.add(CYCLE, cycle, 1);
        sections.add_later(LATER_SEASON_OPTIONS, *seasons.options());
        sections
    }

    pub fn of_save(save: &'a Save) -> Self {
        let mut sections = Self::of_cycle(&save.seasons);
        sections.add(WRAPS, vec![1; save.meta.placement.wraps.into()], 2);
        sections.add(STANDALONE, vec![1; save.is_standalone.into()], 2);
        sections.add(INFLUENCES, overlay::write_influences(&save.meta.influences), 2);
        sections.add(SHELTER, &save.shelter, 2);
        let record = record::write(&save.meta, save.checksum);
        if save.meta.model.simulation().is_some() {
            sections.add(SIMULATED_CLIMATE, record, 2);
            SIMULATED_CELLS
                .into_iter()
                .zip(&save.packed)
                .for_each(|(tag, body)| sections.add(tag, body, 2));
            return sections;
        }
        sections.add(CLIMATE, record, 1);
        CELLS.into_iter().zip(&save.packed).for_each(|(tag, body)| sections.add(tag, body, 1));
        if let Some(recipe) = save.meta.model.recipe() {
            sections.add_later(LATER_TEMPERATURE_OPTIONS, recipe.temperature);
            if let Some(seeded) = recipe.moisture {
                sections.add_later(LATER_MOISTURE_OPTIONS, seeded.options);
            }
        }
        sections
    }

    pub fn cycle(&self) -> Result<SeasonCycle> {
        let mut seasons: SeasonCycle = self.body(CYCLE).get()?;
        let mut options = *seasons.options();
        options.read_later(self.body(LATER_SEASON_OPTIONS))?;
        seasons.set_options(options)?;
        Ok(seasons)
    }

    pub fn save(&self) -> Result<Save> {
        let has = |tag: u8| self.bodies.contains_key(&tag);
        let ((mut meta, checksum), cells) = match has(SIMULATED_CLIMATE) {
            true => (
                record::read_simulated(self.body(SIMULATED_CLIMATE), has(WRAPS))?,
                &SIMULATED_CELLS[..],
            ),
            false => (record::read_classic(self.body(CLIMATE), has(WRAPS))?, &CELLS[..]),
        };
        if let Model::Classic(state) = &mut meta.model {
            if let Some(recipe) = &mut state.recipe {
                recipe.temperature.read_later(self.body(LATER_TEMPERATURE_OPTIONS))?;
                if let Some(seeded) = &mut recipe.moisture {
                    seeded.options.read_later(self.body(LATER_MOISTURE_OPTIONS))?;
                }
            }
            state.validate()?;
        }
        let packed = cells.iter().map(|&tag| self.body(tag).0.to_vec()).collect();
        meta.influences = overlay::read_influences(self.body(INFLUENCES))?;
        let (shelter, is_standalone) = (self.body(SHELTER).0.to_vec(), has(STANDALONE));
        Ok(Save { seasons: self.cycle()?, meta, checksum, packed, shelter, is_standalone })
    }

    /// The whole file.
    pub fn seal(&self) -> Vec<u8> {
        let mut bytes = [MAGIC.as_bytes(), &[self.version], &[0; 4]].concat();
        for (tag, body) in &self.bodies {
            bytes.push(*tag);
            (body.len() as u32).write(&mut bytes);
            bytes.extend_from_slice(body);
        }
        let len = (bytes.len() + TAIL) as u32;
        bytes[HEAD - 4..HEAD].copy_from_slice(&len.to_le_bytes());
        xxh3_64(&bytes).write(&mut bytes);
        bytes
    }

    /// Adds a section that a reader must be of `version` to understand, unless it is empty.
    fn add(&mut self, tag: u8, body: impl Into<Cow<'a, [u8]>>, version: u8) {
        let body = body.into();
        if !body.is_empty() {
            self.bodies.insert(tag, body);
            self.version = self.version.max(version);
        }
    }

    fn add_later(&mut self, tag: u8, options: impl Options) {
        let (body, version) = options.write_later();
        self.add(tag, body, version);
    }

    fn body(&self, tag: u8) -> Reader<'_> {
        Reader(self.bodies.get(&tag).map_or(&[], |body| body))
    }

    fn split(mut from: Reader<'a>, version: u8) -> Result<Self> {
        let mut sections = Self::default();
        while !from.0.is_empty() {
            let (tag, len): (u8, u32) = (from.get()?, from.get()?);
            sections.add(tag, from.bytes(len as usize)?, version);
        }
        Ok(sections)
    }
}

/// Checks a file, and returns what `take` makes of its sections.
pub fn read<'a, T>(bytes: &'a [u8], take: fn(&Sections<'a>) -> Result<T>) -> Result<T> {
    let (mut reader, version) = Reader::open(bytes, MAGIC, NEWEST)?;
    let len = reader.get::<u32>()? as usize;
    let sections = reader.bytes(len.checked_sub(HEAD + TAIL).ok_or(Error::Damaged)?)?;
    if reader.get::<u64>()? != xxh3_64(&bytes[..len - TAIL]) {
        return Err(Error::Damaged);
    }
    reader.finish()?;
    // The length and checksum held, so whatever is wrong inside was written that way.
    Sections::split(Reader(sections), version)
        .and_then(|found| take(&found))
        .map_err(|_| Error::Damaged)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{MoistureOptions, SeasonOptions, TemperatureOptions};

    #[test]
    fn every_option_is_in_the_version_1_record_or_names_a_later_version_that_we_read() {
        fn check<T: Options>(recorded: usize) {
            assert_eq!(T::RECORD.len(), recorded, "the record is frozen; give the option `since`");
            for field in T::default().fields() {
                assert_eq!(field.since == 1, T::RECORD.contains(&field.name), "{}", field.name);
                assert!(field.since <= NEWEST.into(), "raise NEWEST for {}", field.name);
            }
        }
        check::<SeasonOptions>(18);
        check::<TemperatureOptions>(6);
        check::<MoistureOptions>(5);
        check::<crate::SimulationOptions>(0);
    }

    #[test]
    fn only_a_section_that_holds_something_raises_the_version() {
        let mut sections = Sections::of_cycle(&SeasonCycle::default());
        let before = sections.seal();
        sections.add(99, vec![], 2);
        assert_eq!((before[4], sections.seal()), (1, before));
        sections.add(99, vec![7], NEWEST + 1);
        let error = read(&sections.seal(), Sections::cycle).unwrap_err();
        assert_eq!(error, Error::NewerVersion { found: NEWEST + 1, newest: NEWEST });
    }
}
