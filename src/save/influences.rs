//! Regions and influences as versions 2 and 3 hold them.

use crate::base::bytes::{Reader, Stored};
use crate::base::error::{Error, Result};
use crate::edit::Region;
use crate::overlay::{Influence, Influences};

pub fn write(influences: &Influences) -> Vec<u8> {
    let mut bytes = Vec::new();
    influences.all().iter().for_each(|pair| pair.write(&mut bytes));
    bytes
}

pub fn read(mut from: Reader<'_>) -> Result<Influences> {
    let mut influences = Influences::default();
    while !from.0.is_empty() {
        influences.set(from.get()?, Some(from.get()?));
    }
    Ok(influences)
}

/// It is added to the kind of an influence's region if a blizzard's strength comes last.
const HAS_BLIZZARD: u8 = 128;

/// The kind, and five numbers.
impl Stored for Region {
    fn write(&self, to: &mut Vec<u8>) {
        let (kind, [a, b], [c, d], size): (u8, _, _, _) = match *self {
            Self::Rect { col, row, width, height } => {
                (0, [col, row], [width as i32, height as i32], 0.0)
            }
            Self::Disc { col, row, radius } => (1, [col, row], [0; 2], radius),
            Self::HexDisc { col, row, radius } => (2, [col, row], [0; 2], radius),
            Self::Path { from, to, width } => (3, from, to, width),
            Self::HexPath { from, to, width } => (4, from, to, width),
        };
        (kind, ([a, b, c, d], size)).write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (kind, ([col, row, c, d], size)): (u8, _) = from.get()?;
        Ok(match kind & !HAS_BLIZZARD {
            0 => Self::Rect { col, row, width: c as u32, height: d as u32 },
            1 => Self::Disc { col, row, radius: size },
            2 => Self::HexDisc { col, row, radius: size },
            3 => Self::Path { from: [col, row], to: [c, d], width: size },
            4 => Self::HexPath { from: [col, row], to: [c, d], width: size },
            _ => return Err(Error::Damaged),
        })
    }
}

impl Stored for Influence {
    fn write(&self, to: &mut Vec<u8>) {
        let kind = to.len();
        (self.region, [self.celsius, self.precipitation_mm_per_day, self.softness]).write(to);
        if self.blizzard != 0.0 {
            to[kind] += HAS_BLIZZARD;
            self.blizzard.write(to);
        }
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let has_blizzard = from.0.first().is_some_and(|&kind| kind >= HAS_BLIZZARD);
        let (region, [celsius, precipitation_mm_per_day, softness]) = from.get()?;
        let blizzard = if has_blizzard { from.get()? } else { 0.0 };
        let influence = Self { region, celsius, precipitation_mm_per_day, softness, blizzard };
        influence.validate().map(|()| influence)
    }
}
