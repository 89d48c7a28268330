//! A save's bytes: a header, tagged sections, and a checksum. `docs/saves.md` specifies them.

use xxhash_rust::xxh3::xxh3_64;

use super::Save;
use crate::base::bytes::{Reader, Stored};
use crate::base::error::{Error, Result};

const MAGIC: &str = "FRSV";
const VERSION: u8 = 1;

/// The magic, the version and the length; and the checksum.
const HEAD: usize = 9;
const TAIL: usize = 8;

const CYCLE: u8 = 1;
const CLIMATE: u8 = 2;
const TEMPERATURE: u8 = 3;
const MOISTURE: u8 = 4;
const SEASONAL: u8 = 5;

pub fn write(save: &Save) -> Vec<u8> {
    let (mut cycle, mut climate) = (Vec::new(), Vec::new());
    save.seasons.write(&mut cycle);
    save.meta.write(&mut climate);
    save.checksum.write(&mut climate);

    let mut bytes = [MAGIC.as_bytes(), &[VERSION], &[0; 4]].concat();
    let [temperature, moisture] = &save.base;
    let sections = [
        (CYCLE, &cycle),
        (CLIMATE, &climate),
        (TEMPERATURE, temperature),
        (MOISTURE, moisture),
        (SEASONAL, &save.seasonal),
    ];
    for (tag, body) in sections.into_iter().filter(|(_, body)| !body.is_empty()) {
        bytes.push(tag);
        (body.len() as u32).write(&mut bytes);
        bytes.extend_from_slice(body);
    }
    let len = (bytes.len() + TAIL) as u32;
    bytes[HEAD - 4..HEAD].copy_from_slice(&len.to_le_bytes());
    xxh3_64(&bytes).write(&mut bytes);
    bytes
}

pub fn read(bytes: &[u8]) -> Result<Save> {
    let (mut reader, _) = Reader::open(bytes, MAGIC, VERSION)?;
    let len = reader.get::<u32>()? as usize;
    let sections = reader.bytes(len.checked_sub(HEAD + TAIL).ok_or(Error::Damaged)?)?;
    if reader.get::<u64>()? != xxh3_64(&bytes[..len - TAIL]) {
        return Err(Error::Damaged);
    }
    reader.finish()?;
    // The length and checksum held, so whatever is wrong inside was written that way.
    read_sections(Reader(sections)).map_err(|_| Error::Damaged)
}

fn read_sections(mut reader: Reader<'_>) -> Result<Save> {
    let mut found: [&[u8]; 256] = [&[]; 256];
    while !reader.0.is_empty() {
        let (tag, len): (u8, u32) = (reader.get()?, reader.get()?);
        found[usize::from(tag)] = reader.bytes(len as usize)?;
    }
    let section = |tag: u8| found[usize::from(tag)];
    let mut climate = Reader(section(CLIMATE));
    let save = Save {
        seasons: Reader(section(CYCLE)).get()?,
        meta: climate.get()?,
        checksum: climate.get()?,
        base: [TEMPERATURE, MOISTURE].map(|tag| section(tag).to_vec()),
        seasonal: section(SEASONAL).to_vec(),
    };
    save.seasons.options().validate()?;
    save.meta.validate()?;
    Ok(save)
}
