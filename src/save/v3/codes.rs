//! Whole numbers that are mostly small, in few bits.
//!
//! They go in blocks, each with the *order* that suits its size. A *guide* is another list that tends to move with
//! this one, as snow does with cold: a block takes off the multiple of it that fits best.

use fearless_simd::{Level, dispatch};

/// The numbers in a block.
pub const BLOCK: usize = 32;

/// A weight is the multiple of the guide, in 16ths.
const WEIGHT_BITS: u32 = 4;
const HEAVIEST: i32 = 1 << 11;

/// A guide counts as no larger than this, so that its multiple cannot overflow.
const LARGEST_GUIDE: i32 = 1 << 15;

/// No code is for a number of more bits, so that a code fits one write.
const MOST_BITS: u32 = 27;

/// Numbers must be under 2²⁵ in size.
pub fn encode(numbers: &[i32], guide: Option<&[i32]>) -> Vec<u8> {
    dispatch!(Level::new(), _ => encode_blocks(numbers, guide))
}

/// This and what it calls are inlined, so that they are compiled with the processor's wider instructions.
#[inline(always)]
fn encode_blocks(numbers: &[i32], guide: Option<&[i32]>) -> Vec<u8> {
    let (mut bits, mut last_level, mut last_weight) = (Bits::default(), 0, 0);
    let used = numbers.chunks(BLOCK).rposition(|block| !is_zero(block)).map_or(0, |last| last + 1);
    for (at, block) in numbers.chunks(BLOCK).take(used).enumerate() {
        let mut misses = [0; BLOCK];
        misses.iter_mut().zip(block).for_each(|(miss, &number)| *miss = fold(number));
        let (mut size, mut weight) = (bits_in(&misses), 0);
        if let Some(guide) = guide.filter(|_| size > 0).map(|guide| &guide[at * BLOCK..]) {
            let (tried, mut guided) = (weight_for(block, guide), [0; BLOCK]);
            for (miss, (&number, &guide)) in guided.iter_mut().zip(block.iter().zip(guide)) {
                *miss = fold(number - share(guide, tried));
            }
            if bits_in(&guided) + 8 < size {
                (size, weight, misses) = (bits_in(&guided), tried, guided);
            }
        }
        // Level 0 is a block of zeroes, and level n has order n - 1.
        let level = if size == 0 && weight == 0 {
            0
        } else {
            1 + (size.saturating_sub(BLOCK as u32 / 2) / BLOCK as u32)
        };
        bits.put(fold(level as i32 - std::mem::replace(&mut last_level, level as i32)), 0);
        if level > 0 {
            if guide.is_some() {
                bits.put(fold(weight - std::mem::replace(&mut last_weight, weight)), 1);
            }
            bits.put_all(&misses[..block.len()], level - 1);
        }
    }
    bits.finish()
}

/// `None` if the bytes are not such codes.
pub fn decode(bytes: &[u8], guide: Option<&[i32]>, len: usize) -> Option<Vec<i32>> {
    let (mut numbers, mut from, mut level, mut weight) =
        (vec![0; len], Cursor { bytes, at: 0 }, 0i32, 0i32);
    for (at, block) in numbers.chunks_mut(BLOCK).enumerate() {
        // Blocks of zeroes at the end are left out.
        if from.peek() == 0 {
            break;
        }
        level += unfold(from.get(0)?);
        if level == 0 {
            continue;
        }
        let order = u32::try_from(level - 1).ok().filter(|&order| order < MOST_BITS)?;
        if guide.is_some() {
            weight =
                Some(weight + unfold(from.get(1)?)).filter(|weight| weight.abs() <= HEAVIEST)?;
        }
        for number in &mut *block {
            *number = unfold(from.get(order)?);
        }
        for (number, &guide) in
            block.iter_mut().zip(guide.map_or(&[][..], |guide| &guide[at * BLOCK..]))
        {
            *number += share(guide, weight);
        }
    }
    (from.at.div_ceil(8) == bytes.len()).then_some(numbers)
}

fn is_zero(block: &[i32]) -> bool {
    block.iter().fold(0, |all, number| all | number) == 0
}

/// Numbers 0, -1, 1, -2, 2 and so on as 0, 1, 2, 3, 4.
#[inline]
fn fold(number: i32) -> u32 {
    (number << 1 ^ number >> 31) as u32
}

#[inline]
fn unfold(folded: u32) -> i32 {
    (folded >> 1) as i32 ^ -((folded & 1) as i32)
}

/// About how many bits they have in all. A float's exponent gives that, and is far quicker to get for many at once.
#[inline(always)]
fn bits_in(folded: &[u32; BLOCK]) -> u32 {
    folded.iter().map(|&number| ((number as i32 as f32).to_bits() >> 23).saturating_sub(126)).sum()
}

#[inline]
fn share(guide: i32, weight: i32) -> i32 {
    (guide.clamp(-LARGEST_GUIDE, LARGEST_GUIDE) * weight + (1 << (WEIGHT_BITS - 1))) >> WEIGHT_BITS
}

/// The multiple of `guide` that is nearest to `numbers`. Summing sizes, and not squares, keeps a coast from deciding it.
#[inline(always)]
fn weight_for(numbers: &[i32], guide: &[i32]) -> i32 {
    let (mut along, mut size) = (0, 0);
    for (&number, &guide) in numbers.iter().zip(guide) {
        along += if guide < 0 {
            -number
        } else if guide > 0 {
            number
        } else {
            0
        };
        size += guide.abs();
    }
    let exact = along as f32 * (1 << WEIGHT_BITS) as f32 / size.max(1) as f32;
    ((exact + 0.5f32.copysign(exact)) as i32).clamp(-HEAVIEST, HEAVIEST)
}

/// Bits as they are written, from the lowest of each byte.
#[derive(Default)]
struct Bits {
    /// It has room to spare past `len`.
    bytes: Vec<u8>,
    len: usize,
    /// The bits that do not yet fill a byte, and how many there are.
    held: u64,
    count: u32,
}

impl Bits {
    #[inline(always)]
    fn put(&mut self, number: u32, order: u32) {
        self.put_all(&[number], order);
    }

    /// Writes Exp-Golomb codes. With `2^order` added, a number has `order + z` bits below its highest. The code is
    /// `z` zeroes, a one, and those bits.
    #[inline(always)]
    fn put_all(&mut self, numbers: &[u32], order: u32) {
        if self.bytes.len() < self.len + 8 * (BLOCK + 1) {
            self.bytes.resize(2 * self.len + 8 * (BLOCK + 1), 0);
        }
        let (mut len, mut held, mut count) = (self.len, self.held, self.count);
        for &number in numbers {
            let raised = u64::from(number) + (1 << order);
            let low = raised.ilog2();
            let zeroes = low - order;
            held |= ((raised ^ 1 << low) << 1 | 1) << (zeroes + count);
            count += zeroes + 1 + low;
            self.bytes[len..len + 8].copy_from_slice(&held.to_le_bytes());
            (len, held, count) = (len + count as usize / 8, held >> (count & !7), count & 7);
        }
        (self.len, self.held, self.count) = (len, held, count);
    }

    fn finish(mut self) -> Vec<u8> {
        self.bytes.truncate(self.len);
        self.bytes.extend((self.count > 0).then_some(self.held as u8));
        self.bytes
    }
}

/// Bits as they are read. Past the end, all are 0.
struct Cursor<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Cursor<'_> {
    /// At least the next 57 bits.
    #[inline]
    fn peek(&self) -> u64 {
        let rest = self.bytes.get(self.at / 8..).unwrap_or_default();
        let near_the_end = || std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0));
        u64::from_le_bytes(rest.first_chunk().copied().unwrap_or_else(near_the_end))
            >> (self.at % 8)
    }

    #[inline]
    fn get(&mut self, order: u32) -> Option<u32> {
        let bits = self.peek();
        let zeroes = bits.trailing_zeros();
        let low = Some(zeroes + order).filter(|&low| low <= MOST_BITS)?;
        self.at += (zeroes + 1 + low) as usize;
        Some(((bits >> (zeroes + 1)) as u32 & ((1 << low) - 1) | 1 << low) - (1 << order))
    }
}
