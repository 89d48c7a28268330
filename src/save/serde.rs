//! Serde for [`Save`] and [`SeasonCycle`], as their stored bytes: base64 in formats such as JSON.
//!
//! Fields one by one would not do. A JSON reader may round a float or a 128-bit time, and a format
//! with no field names could not be read once a later release adds an option.

use std::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Save;
use super::container::{Sections, Writer};
use crate::blob::text;
use crate::season::SeasonCycle;

impl Serialize for Save {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        write(&self.to_bytes(), to)
    }
}

impl<'de> Deserialize<'de> for Save {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::from_bytes(&read(from)?).map_err(Error::custom)
    }
}

impl Serialize for SeasonCycle {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        write(&Writer::new(self).seal(), to)
    }
}

impl<'de> Deserialize<'de> for SeasonCycle {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Sections::open(&read(from)?).and_then(|sections| sections.cycle()).map_err(Error::custom)
    }
}

fn write<S: Serializer>(bytes: &[u8], to: S) -> Result<S::Ok, S::Error> {
    if to.is_human_readable() {
        to.serialize_str(&text::encode(bytes))
    } else {
        to.serialize_bytes(bytes)
    }
}

fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u8>, D::Error> {
    if from.is_human_readable() {
        from.deserialize_str(Bytes)
    } else {
        from.deserialize_byte_buf(Bytes)
    }
}

/// Takes either form, because serde's `flatten` and tagged enums call every format human-readable.
struct Bytes;

impl<'de> Visitor<'de> for Bytes {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a frostline save, as bytes or base64")
    }

    fn visit_str<E: Error>(self, base64: &str) -> Result<Vec<u8>, E> {
        text::decode(base64).map_err(E::custom)
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
        Ok(bytes.to_vec())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut bytes: A) -> Result<Vec<u8>, A::Error> {
        std::iter::from_fn(|| bytes.next_element().transpose()).collect()
    }
}
