//! A raster's bytes: each number as how far it misses a guess from its neighbours.
//!
//! The guesses use only the raster's own numbers, so they need neither the map nor the model.

use std::ops::{Range, RangeInclusive};

use super::codes;
use crate::base::bytes::{Reader, Stored, write_name, write_part};
use crate::base::error::{Error, Result};
use crate::base::options::check;
use crate::base::parallel::map_range;
use crate::base::size::Size;
use crate::save::record::{Quantity, Raster, Strip};

/// How many numbers may make a unit.
pub const PER_UNIT: RangeInclusive<f64> = 1e-9..=1e9;

/// No strip has more cells. That bounds what a reader allocates before it knows that the save is whole.
const LARGEST_STRIP: usize = 1 << 20;

type Signs = [i16; codes::BLOCK];

pub fn write(raster: &Raster<'_>, to: &mut Vec<u8>) {
    let (Raster { size, quantities, .. }, strips) = (raster, raster.strips());
    ([size.width, size.height, raster.strip_rows as u32], quantities.len() as u8).write(to);
    for quantity in quantities {
        write_name(quantity.name, to);
        quantity.per_unit.write(to);
    }
    let parts = map_range(strips.len(), size.cells(), |at| {
        let strip =
            (raster.read)(strips[at].clone()).expect("a capture's strips cannot be damaged");
        encode(strip, size.width as usize)
    });
    to.reserve(parts.iter().map(|part| part.len() + 4).sum::<usize>() + 8);
    parts.into_iter().for_each(|part| write_part(&part, to));
}

pub fn read(mut from: Reader<'_>) -> Result<Raster<'_>> {
    let ([width, height, strip_rows], count): ([u32; 3], u8) = from.get()?;
    let (size, strip_rows) = (Size::new(width, height)?, strip_rows as usize);
    if !(1..=LARGEST_STRIP / width as usize).contains(&strip_rows) {
        return Err(Error::Damaged);
    }
    let mut quantities: Vec<Quantity<'_>> = Vec::new();
    for _ in 0..count {
        let (name, per_unit) = (from.name()?, from.get()?);
        check("per_unit", per_unit, PER_UNIT)?;
        if quantities.iter().any(|other| other.name == name) {
            return Err(Error::Damaged);
        }
        quantities.push(Quantity { name, per_unit });
    }
    let parts = (0..(height as usize).div_ceil(strip_rows))
        .map(|_| from.part())
        .collect::<Result<Vec<_>>>()?;
    from.finish()?;
    let read = move |rows: Range<usize>| {
        let part = Reader(parts[rows.start / strip_rows]);
        decode(part, count.into(), width as usize, rows.len()).map_err(|_| Error::Damaged)
    };
    Ok(Raster { size, quantities, strip_rows, read: Box::new(read) })
}

fn encode(mut strip: Strip, width: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    strip.iter_mut().for_each(|numbers| to_misses(numbers, width));
    let signs: Vec<_> = strip.iter().map(|misses| sample_signs(misses)).collect();
    for (at, misses) in strip.iter().enumerate() {
        let guide = best_guide(&signs[at], &signs[..at]);
        bytes.push(guide.map_or(0, |guide| guide as u8 + 1));
        write_part(&codes::encode(misses, guide.map(|guide| &strip[guide][..])), &mut bytes);
    }
    bytes
}

fn decode(mut from: Reader<'_>, count: usize, width: usize, rows: usize) -> Result<Strip> {
    let mut strip = Strip::new();
    for _ in 0..count {
        let guide = usize::from(from.get::<u8>()?).checked_sub(1);
        let guide =
            guide.map(|at| strip.get(at).map(Vec::as_slice).ok_or(Error::Damaged)).transpose()?;
        strip.push(codes::decode(from.part()?, guide, width * rows).ok_or(Error::Damaged)?);
    }
    strip.iter_mut().for_each(|misses| from_misses(misses, width));
    from.finish().map(|()| strip)
}

/// Replaces each number by how far it misses `left + above - above left`, with 0 for what is outside the strip.
fn to_misses(numbers: &mut [i32], width: usize) {
    for at in (width..numbers.len()).step_by(width).rev() {
        let (above, here) = numbers[at - width..at + width].split_at_mut(width);
        here.iter_mut().zip(above).for_each(|(number, above)| *number -= *above);
    }
    let mut old = vec![0; width];
    for row in numbers.chunks_mut(width) {
        old.copy_from_slice(row);
        row[1..].iter_mut().zip(&old).for_each(|(number, left)| *number -= left);
    }
}

fn from_misses(misses: &mut [i32], width: usize) {
    let mut above = vec![0i32; width];
    for row in misses.chunks_mut(width) {
        let mut change = 0i32;
        for (miss, above) in row.iter_mut().zip(&mut above) {
            change = change.wrapping_add(*miss);
            *above = above.wrapping_add(change);
            *miss = *above;
        }
    }
}

/// The signs in a few blocks from all over the strip, which are enough to choose a guide by.
fn sample_signs(misses: &[i32]) -> Vec<Signs> {
    let of_block = |block: &[i32]| {
        let mut signs = [0; codes::BLOCK];
        signs.iter_mut().zip(block).for_each(|(sign, miss)| *sign = miss.signum() as i16);
        signs
    };
    misses.chunks(codes::BLOCK).step_by(17).map(of_block).collect()
}

/// The earlier quantity whose misses most often share a sign with these, or most often have the other one.
fn best_guide(signs: &[Signs], earlier: &[Vec<Signs>]) -> Option<usize> {
    let of_block = |(own, other): (&Signs, &Signs)| {
        i32::from(own.iter().zip(other).map(|(own, other)| own * other).sum::<i16>()).pow(2)
    };
    let agreement = |other: &Vec<Signs>| signs.iter().zip(other).map(of_block).sum::<i32>();
    earlier
        .iter()
        .map(agreement)
        .enumerate()
        .filter(|&(_, sum)| sum > 0)
        .max_by_key(|&(_, sum)| sum)
        .map(|(at, _)| at)
}

#[test]
fn any_numbers_of_23_bits_come_back() -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let (width, rows) = (rng.usize(1..70), rng.usize(1..9));
        let mut column = |_| {
            let (most, rarity) = (1 << rng.u32(0..23), [1, 3, 200][rng.usize(..3)]);
            let number = |_| {
                if rng.u32(..rarity) == 0 {
                    [most, -most, rng.i32(-most..=most)][rng.usize(..3)]
                } else {
                    0
                }
            };
            (0..width * rows).map(number).collect::<Vec<i32>>()
        };
        let mut strip: Strip = (0..3).map(&mut column).collect();
        strip.push(strip[1].iter().map(|number| 5 - number / 3).collect());
        assert_eq!(decode(Reader(&encode(strip.clone(), width)), 4, width, rows)?, strip);
    }
    Ok(())
}
