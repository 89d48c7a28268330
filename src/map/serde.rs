//! Serde for [`HeightMap`].

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::HeightMap;

/// An enum, so that a later release can add a form and still read this one from formats that have no
/// field names.
#[derive(Serialize, Deserialize)]
#[serde(rename = "HeightMap", rename_all = "camelCase")]
enum Form<'a> {
    V1 { width: u32, height: u32, origin: [u32; 2], world: [u32; 2], levels: Cow<'a, [f32]> },
}

impl Serialize for HeightMap {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (width, height, levels) = (self.width(), self.height(), self.levels().into());
        Form::V1 {
            width,
            height,
            origin: self.placement.origin,
            world: self.placement.world,
            levels,
        }
        .serialize(to)
    }
}

impl<'de> Deserialize<'de> for HeightMap {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let Form::V1 { width, height, origin, world, levels } = Form::deserialize(from)?;
        Self::new(width, height, levels.into_owned())
            .and_then(|map| map.into_tile(origin, world))
            .map_err(serde::de::Error::custom)
    }
}
