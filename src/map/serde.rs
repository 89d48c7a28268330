//! Serde for [`HeightMap`].

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::surroundings::{SURVEY_SIDE, Surroundings, coarse_size};
use super::{Body, HeightMap};
use crate::base::size::Size;

/// An enum, so that a later release can add a form and still read this one from formats that have no
/// field names.
#[derive(Serialize, Deserialize)]
#[serde(rename = "HeightMap", rename_all = "camelCase")]
enum Form<'a> {
    V1 {
        width: u32,
        height: u32,
        origin: [u32; 2],
        world: [u32; 2],
        levels: Cow<'a, [f32]>,
    },
    /// Written only for a map that has surfaces or wraps.
    V2 {
        width: u32,
        height: u32,
        origin: [u32; 2],
        world: [u32; 2],
        levels: Cow<'a, [f32]>,
        wraps: bool,
        surfaces: Option<Cow<'a, [Body]>>,
        surroundings: Cow<'a, Surroundings>,
    },
    /// Written only for a map that is in metres.
    V3 {
        width: u32,
        height: u32,
        origin: [u32; 2],
        world: [u32; 2],
        metres: Cow<'a, [f32]>,
        wraps: bool,
        surfaces: Option<Cow<'a, [Body]>>,
        surroundings: Cow<'a, Surroundings>,
    },
}

impl Serialize for HeightMap {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (width, height, levels) = (self.width(), self.height(), self.levels().into());
        let (origin, world) = (self.placement.origin, self.placement.world);
        let surroundings = Cow::Borrowed(&self.surroundings);
        match (self.wraps(), self.bodies.as_deref().map(Cow::Borrowed)) {
            (wraps, surfaces) if self.is_in_metres => {
                let metres = levels;
                Form::V3 { width, height, origin, world, metres, wraps, surfaces, surroundings }
            }
            (false, None) => Form::V1 { width, height, origin, world, levels },
            (wraps, surfaces) => {
                Form::V2 { width, height, origin, world, levels, wraps, surfaces, surroundings }
            }
        }
        .serialize(to)
    }
}

impl<'de> Deserialize<'de> for HeightMap {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Form::deserialize(from)?.into_map().map_err(serde::de::Error::custom)
    }
}

impl Form<'_> {
    fn into_map(self) -> crate::Result<HeightMap> {
        match self {
            Self::V1 { width, height, origin, world, levels } => {
                HeightMap::new(width, height, levels.into_owned())?.into_tile(origin, world)
            }
            Self::V2 { width, height, origin, world, levels, wraps, surfaces, surroundings } => {
                let map = Self::V1 { width, height, origin, world, levels }.into_map()?;
                let rims = surroundings.rims.iter().flatten().map(|rim| (&rim[..], width));
                let surveyed: u32 = coarse_size(world, SURVEY_SIDE).iter().product();
                let survey =
                    surroundings.survey.iter().map(|cells| (cells.as_flattened(), 2 * surveyed));
                for (values, len) in rims.chain(survey) {
                    Size { width: len, height: 1 }.check_field("surroundings", values)?;
                }
                let map =
                    HeightMap { surroundings: surroundings.into_owned(), ..map.with_wrap(wraps) };
                match surfaces {
                    Some(surfaces) => map.with_bodies(surfaces.into_owned()),
                    None => Ok(map),
                }
            }
            Self::V3 { width, height, origin, world, metres, wraps, surfaces, surroundings } => {
                let levels = metres;
                let form = Self::V2 {
                    width,
                    height,
                    origin,
                    world,
                    levels,
                    wraps,
                    surfaces,
                    surroundings,
                };
                Ok(HeightMap { is_in_metres: true, ..form.into_map()? })
            }
        }
    }
}
