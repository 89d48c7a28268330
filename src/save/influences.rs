//! Influences as versions 2 and 3 hold them.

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

/// The kind of region, five numbers for that, and then the amounts.
impl Stored for Influence {
    fn write(&self, to: &mut Vec<u8>) {
        let (kind, [a, b], [c, d], size): (u8, _, _, _) = match self.region {
            Region::Rect { col, row, width, height } => {
                (0, [col, row], [width as i32, height as i32], 0.0)
            }
            Region::Disc { col, row, radius } => (1, [col, row], [0; 2], radius),
            Region::HexDisc { col, row, radius } => (2, [col, row], [0; 2], radius),
            Region::Path { from, to, width } => (3, from, to, width),
            Region::HexPath { from, to, width } => (4, from, to, width),
        };
        (kind, [a, b, c, d].map(|number| number as u32)).write(to);
        [size, self.celsius, self.precipitation_mm_per_day, self.softness].write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (kind, numbers): (u8, [u32; 4]) = from.get()?;
        let ([col, row, c, d], [size, celsius, precipitation_mm_per_day, softness]) =
            (numbers.map(|number| number as i32), from.get()?);
        let region = match kind {
            0 => Region::Rect { col, row, width: c as u32, height: d as u32 },
            1 => Region::Disc { col, row, radius: size },
            2 => Region::HexDisc { col, row, radius: size },
            3 => Region::Path { from: [col, row], to: [c, d], width: size },
            4 => Region::HexPath { from: [col, row], to: [c, d], width: size },
            _ => return Err(Error::Damaged),
        };
        let influence = Self { region, celsius, precipitation_mm_per_day, softness };
        influence.validate().map(|()| influence)
    }
}
