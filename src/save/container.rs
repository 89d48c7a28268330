//! What every version's bytes share: a header, tagged sections, and a checksum. `docs/saves.md` specifies them.

use xxhash_rust::xxh3::xxh3_64;

use crate::base::bytes::{Reader, Stored, write_part};
use crate::base::error::{Error, Result};
use crate::season::SeasonCycle;

const MAGIC: &str = "FRSV";

/// The version that this release writes. It reads every one before that too.
const VERSION: u8 = 3;

/// The magic, the version and the length; and the checksum.
const HEAD: usize = 9;
const TAIL: usize = 8;

/// The cycle's section, which is the same in every version.
const CYCLE: u8 = 1;

/// No version has a section past this one, so readers skip those.
const LAST_TAG: u8 = 15;

/// The body of each section by its tag.
#[derive(PartialEq)]
pub struct Sections<'a> {
    pub version: u8,
    bodies: [&'a [u8]; LAST_TAG as usize + 1],
}

impl<'a> Sections<'a> {
    /// Checks a file's header, length and checksum.
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let (mut reader, version) = Reader::open(bytes, MAGIC, VERSION)?;
        let len = reader.get::<u32>()? as usize;
        let mut from = Reader(reader.bytes(len.checked_sub(HEAD + TAIL).ok_or(Error::Damaged)?)?);
        if reader.get::<u64>()? != xxh3_64(&bytes[..len - TAIL]) {
            return Err(Error::Damaged);
        }
        reader.finish()?;
        let mut bodies = [&[][..]; LAST_TAG as usize + 1];
        while !from.0.is_empty() {
            let (tag, body) = (from.get::<u8>()?, from.part().map_err(as_damage)?);
            if tag <= LAST_TAG && !body.is_empty() {
                bodies[usize::from(tag)] = body;
            }
        }
        Ok(Self { version, bodies })
    }

    pub fn get(&self, tag: u8) -> Option<Reader<'a>> {
        self.bodies.get(usize::from(tag)).copied().filter(|body| !body.is_empty()).map(Reader)
    }

    /// A missing section counts as empty.
    pub fn body(&self, tag: u8) -> Reader<'a> {
        self.get(tag).unwrap_or(Reader(&[]))
    }

    pub fn cycle(&self) -> Result<SeasonCycle> {
        self.body(CYCLE).get().map_err(as_damage)
    }
}

/// What an error inside a section means. The length and checksum held, so the save was written that way.
pub fn as_damage(error: Error) -> Error {
    if matches!(error, Error::UnknownValue { .. }) { error } else { Error::Damaged }
}

/// A file as it is being written.
pub struct Writer(Vec<u8>);

impl Writer {
    pub fn new(seasons: &SeasonCycle) -> Self {
        let mut writer = Self([MAGIC.as_bytes(), &[VERSION], &[0; 4]].concat());
        writer.add_with(CYCLE, |to| seasons.write(to));
        writer
    }

    /// An empty section is left out.
    pub fn add(&mut self, tag: u8, body: &[u8]) {
        if !body.is_empty() {
            self.0.push(tag);
            write_part(body, &mut self.0);
        }
    }

    /// Adds a section that `write` appends, so that a large one is never copied.
    pub fn add_with(&mut self, tag: u8, write: impl FnOnce(&mut Vec<u8>)) {
        self.0.extend([tag, 0, 0, 0, 0]);
        let start = self.0.len();
        write(&mut self.0);
        let len = (self.0.len() - start) as u32;
        self.0[start - 4..start].copy_from_slice(&len.to_le_bytes());
    }

    pub fn seal(self) -> Vec<u8> {
        let mut bytes = self.0;
        let len = (bytes.len() + TAIL) as u32;
        bytes[HEAD - 4..HEAD].copy_from_slice(&len.to_le_bytes());
        xxh3_64(&bytes).write(&mut bytes);
        bytes
    }
}
