//! Serde for [`Influence`].
//!
//! Formats such as postcard store fields by position, with no count, and 0.2 stored four. So `blizzard` is written
//! only where there is one, and in such a format a minus sign on `softness` says that it follows.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Influence;
use crate::edit::Region;

const NAMES: &[&str] = &["region", "celsius", "precipitationMmPerDay", "softness", "blizzard"];

impl Serialize for Influence {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let has_blizzard = self.blizzard != 0.0;
        let sign = if has_blizzard && !to.is_human_readable() { -1.0 } else { 1.0 };
        let numbers = [
            self.celsius,
            self.precipitation_mm_per_day,
            self.softness.copysign(sign),
            self.blizzard,
        ];
        let names = &NAMES[..4 + usize::from(has_blizzard)];
        let mut fields = to.serialize_struct("Influence", names.len())?;
        fields.serialize_field(names[0], &self.region)?;
        for (name, number) in names[1..].iter().zip(numbers) {
            fields.serialize_field(name, &number)?;
        }
        fields.end()
    }
}

impl<'de> Deserialize<'de> for Influence {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let is_text = from.is_human_readable();
        let read = from.deserialize_struct("Influence", NAMES, Fields)?;
        // Serde's `flatten` calls every format readable, so a blizzard may have the sign there too.
        let is_marked = !is_text || read.blizzard != 0.0;
        Ok(if is_marked { read.with_softness(read.softness.abs()) } else { read })
    }
}

#[derive(Deserialize)]
#[serde(remote = "Influence", rename_all = "camelCase")]
struct Named {
    region: Region,
    celsius: f32,
    precipitation_mm_per_day: f32,
    softness: f32,
    #[serde(default)]
    blizzard: f32,
}

struct Fields;

impl<'de> Visitor<'de> for Fields {
    type Value = Influence;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an influence")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Influence, A::Error> {
        Named::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Influence, A::Error> {
        let region = fields.next_element()?.ok_or_else(|| Error::missing_field(NAMES[0]))?;
        let mut next = |at: usize| -> Result<f32, A::Error> {
            fields.next_element()?.ok_or_else(|| Error::missing_field(NAMES[at]))
        };
        let (celsius, precipitation_mm_per_day, softness) = (next(1)?, next(2)?, next(3)?);
        let blizzard = if softness.is_sign_negative() { next(4)? } else { 0.0 };
        Ok(Influence { region, celsius, precipitation_mm_per_day, softness, blizzard })
    }
}
