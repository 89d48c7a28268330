//! Serde for [`HeightMap`].

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::surroundings::{SURVEY_SIDE, Surroundings, Survey, coarse_size};
use super::{Body, HeightMap, Point, Top, relief_size};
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
        surroundings: Rims,
    },
    /// Written only for a map that is in metres, was cut from another, or has earlier levels.
    #[serde(rename_all = "camelCase")]
    V3 {
        width: u32,
        height: u32,
        origin: [u32; 2],
        world: [u32; 2],
        levels: Cow<'a, [f32]>,
        wraps: bool,
        surfaces: Option<Cow<'a, [Body]>>,
        is_in_metres: bool,
        survey: Option<Survey>,
        margin: Option<Cow<'a, [Top]>>,
        relief: Option<Cow<'a, [Point]>>,
        earlier: Option<Cow<'a, [f32]>>,
    },
}

/// All that a tile of 0.2 knew of its surroundings.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Surroundings")]
struct Rims {
    /// The tops of the rows just above it and just below it.
    rims: [Option<Vec<f32>>; 2],
    survey: Option<Survey>,
}

/// A [`Body`].
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename = "Body", rename_all = "camelCase")]
pub enum Kind {
    Land,
    Lake,
    Sea,
    /// 0.2's enclosed water of middling size. It had at least a thousandth of its world, and 16 cells.
    Inland,
    Enclosed(u32),
    River,
}

impl From<Kind> for Body {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Land => Self::LAND,
            Kind::Lake => Self::LAKE,
            Kind::Sea => Self::SEA,
            Kind::River => Self::RIVER,
            Kind::Inland => Self::enclosed(u32::MAX),
            Kind::Enclosed(cells) => Self::enclosed(cells),
        }
    }
}

impl From<Body> for Kind {
    fn from(body: Body) -> Self {
        match body {
            Body::LAND => Self::Land,
            Body::LAKE => Self::Lake,
            Body::RIVER => Self::River,
            _ => body.cells().map_or(Self::Sea, |cells| Self::Enclosed(cells.round() as u32)),
        }
    }
}

impl Serialize for HeightMap {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (width, height, levels) = (self.width(), self.height(), self.levels().into());
        let (origin, world) = (self.placement.origin, self.placement.world);
        let Surroundings { margin, survey, relief } = &self.surroundings;
        let surroundings = Rims { rims: [None, None], survey: survey.clone() };
        let (margin, relief) =
            (margin.as_deref().map(Cow::Borrowed), relief.as_deref().map(Cow::Borrowed));
        let earlier = self.earlier.as_deref().map(Cow::Borrowed);
        let is_new = self.is_in_metres || margin.is_some() || relief.is_some() || earlier.is_some();
        match (self.wraps(), self.bodies.as_deref().map(Cow::Borrowed)) {
            (wraps, surfaces) if is_new => {
                let (is_in_metres, survey) = (self.is_in_metres, surroundings.survey);
                Form::V3 {
                    width,
                    height,
                    origin,
                    world,
                    levels,
                    wraps,
                    surfaces,
                    is_in_metres,
                    survey,
                    margin,
                    relief,
                    earlier,
                }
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
                let mut map = match surfaces {
                    Some(surfaces) => {
                        let cells =
                            (u64::from(world[0]) * u64::from(world[1]) / 1000).clamp(16, 1 << 30);
                        let [inland, sized] = [Kind::Inland.into(), Body::enclosed(cells as u32)];
                        let bodies =
                            surfaces.iter().map(|&body| if body == inland { sized } else { body });
                        map.with_wrap(wraps).with_bodies(bodies.collect())?
                    }
                    None => map.with_wrap(wraps),
                };
                let margin = surroundings.margin_of(&map)?;
                map.surroundings =
                    Surroundings { margin, survey: surroundings.survey, relief: None };
                Ok(map)
            }
            Self::V3 {
                width,
                height,
                origin,
                world,
                levels,
                wraps,
                surfaces,
                is_in_metres,
                survey,
                margin,
                relief,
                earlier,
            } => {
                let surroundings = Rims { rims: [None, None], survey };
                let cells = Self::V2 {
                    width,
                    height,
                    origin,
                    world,
                    levels,
                    wraps,
                    surfaces,
                    surroundings,
                };
                let mut map = HeightMap { is_in_metres, ..cells.into_map()? };
                let check = |levels: Vec<f32>, len: usize| {
                    Size { width: len as u32, height: 1 }.check_field("surroundings", &levels)
                };
                if let Some(tops) = &margin {
                    check(tops.iter().map(|top| top.0).collect(), map.placement.margin_len())?;
                }
                if let Some(points) = &relief {
                    let levels = points.iter().flat_map(|point| [point.mean.0, point.low]);
                    check(levels.collect(), 2 * relief_size(world).iter().product::<usize>())?;
                }
                earlier
                    .iter()
                    .try_for_each(|all| map.placement.size.check_field("elevation", all))?;
                map.earlier = earlier.map(Cow::into_owned);
                map.surroundings.margin = margin.map(Cow::into_owned);
                map.surroundings.relief = relief.map(Into::into);
                Ok(map)
            }
        }
    }
}

impl Rims {
    /// Each rim goes on outward, as the map's own sides do.
    fn margin_of(&self, map: &HeightMap) -> crate::Result<Option<Vec<Top>>> {
        if self.rims == [None, None] {
            return Ok(None);
        }
        let bodies = map.bodies()?;
        let top = |[col, row]: [i64; 2]| {
            let (own, is_beside) =
                (map.top(bodies, [col, row]), (0..map.height().into()).contains(&row));
            let rim = self.rims[usize::from(row > 0)].as_ref().filter(|_| !is_beside);
            rim.map_or(own, |rim| Top(rim[(col.max(0) as usize).min(rim.len() - 1)], own.1))
        };
        Ok(Some(map.placement.margin().map(top).collect()))
    }
}
