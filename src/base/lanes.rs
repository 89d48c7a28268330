//! Arithmetic on one whole number or on eight at once, so that a rule is written once for both.
//!
//! Code over [`Lanes`] has no branch for a single cell: it works out both outcomes, and selects. Every function
//! that it calls must be `#[inline(always)]`, or it is compiled without the processor's wider instructions.

use std::ops::{Add, BitAnd, BitOr, Mul, Not, Shl, Shr, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8};

use super::cell::Cell;

/// An `i32` for each of some neighbouring cells.
pub trait Lanes:
    Copy
    + Operand<Self>
    + Add<Output = Self>
    + Add<i32, Output = Self>
    + Sub<Output = Self>
    + Sub<i32, Output = Self>
    + Mul<Output = Self>
    + Mul<i32, Output = Self>
    + BitAnd<i32, Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const COUNT: usize;
    /// The proof that the processor has the instructions.
    type Simd: Copy;
    type Mask: Mask<Self>;

    fn simd(self) -> Self::Simd;
    fn splat(simd: Self::Simd, value: i32) -> Self;
    /// 0, 1, 2 and so on.
    fn counting(simd: Self::Simd) -> Self;
    /// The first cells as words. Lanes past the last cell hold 0.
    fn load(simd: Self::Simd, cells: &[Cell]) -> Self;
    /// The same for numbers of half the size.
    fn widen(simd: Self::Simd, numbers: &[u16]) -> Self;
    /// Writes the first cells, or all if there are fewer than lanes.
    fn store(self, cells: &mut [Cell]);
    fn at_most(self, other: impl Operand<Self>) -> Self;
    fn at_least(self, other: impl Operand<Self>) -> Self;
    fn is_below(self, other: impl Operand<Self>) -> Self::Mask;
    fn is(self, other: impl Operand<Self>) -> Self::Mask;
    /// The quotient, rounded down. Neither may be negative, and their sum must be under 2²⁴.
    fn over(self, divisor: Self) -> Self;

    #[inline(always)]
    fn within(self, least: impl Operand<Self>, most: impl Operand<Self>) -> Self {
        self.at_least(least).at_most(most)
    }

    /// `other - self`.
    #[inline(always)]
    fn short_of(self, other: i32) -> Self {
        Self::splat(self.simd(), other) - self
    }
}

/// A `bool` for each lane.
pub trait Mask<L: Lanes>:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    fn choose(self, if_true: impl Operand<L>, if_false: impl Operand<L>) -> L;
    fn any(self) -> bool;
}

/// Lanes, or one number for all of them.
pub trait Operand<L: Lanes>: Copy {
    fn spread(self, simd: L::Simd) -> L;
}

impl<L: Lanes> Operand<L> for i32 {
    #[inline(always)]
    fn spread(self, simd: L::Simd) -> L {
        L::splat(simd, self)
    }
}

impl Lanes for i32 {
    const COUNT: usize = 1;
    type Simd = ();
    type Mask = bool;

    fn simd(self) {}

    #[inline(always)]
    fn splat((): (), value: i32) -> Self {
        value
    }

    fn counting((): ()) -> Self {
        0
    }

    #[inline(always)]
    fn load((): (), cells: &[Cell]) -> Self {
        Self::from_le_bytes(cells[0])
    }

    #[inline(always)]
    fn widen((): (), numbers: &[u16]) -> Self {
        numbers[0].into()
    }

    #[inline(always)]
    fn store(self, cells: &mut [Cell]) {
        cells[0] = self.to_le_bytes();
    }

    #[inline(always)]
    fn at_most(self, other: impl Operand<Self>) -> Self {
        self.min(other.spread(()))
    }

    #[inline(always)]
    fn at_least(self, other: impl Operand<Self>) -> Self {
        self.max(other.spread(()))
    }

    #[inline(always)]
    fn is_below(self, other: impl Operand<Self>) -> bool {
        self < other.spread(())
    }

    #[inline(always)]
    fn is(self, other: impl Operand<Self>) -> bool {
        self == other.spread(())
    }

    #[inline(always)]
    fn over(self, divisor: Self) -> Self {
        self / divisor
    }
}

impl Mask<i32> for bool {
    #[inline(always)]
    fn choose(self, if_true: impl Operand<i32>, if_false: impl Operand<i32>) -> i32 {
        if self { if_true.spread(()) } else { if_false.spread(()) }
    }

    #[inline(always)]
    fn any(self) -> bool {
        self
    }
}

impl<S: Simd> Operand<Self> for i32x8<S> {
    #[inline(always)]
    fn spread(self, _: S) -> Self {
        self
    }
}

impl<S: Simd> Lanes for i32x8<S> {
    const COUNT: usize = 8;
    type Simd = S;
    type Mask = mask32x8<S>;

    #[inline(always)]
    fn simd(self) -> S {
        self.simd
    }

    #[inline(always)]
    fn splat(simd: S, value: i32) -> Self {
        simd.splat_i32x8(value)
    }

    #[inline(always)]
    fn counting(simd: S) -> Self {
        Self::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7])
    }

    #[inline(always)]
    fn load(simd: S, cells: &[Cell]) -> Self {
        let mut eight = [[0; 4]; 8];
        match cells.first_chunk() {
            Some(first) => eight = *first,
            None => eight[..cells.len()].copy_from_slice(cells),
        }
        Self::from_slice(simd, &bytemuck::cast::<_, [i32; 8]>(eight))
    }

    #[inline(always)]
    fn widen(simd: S, numbers: &[u16]) -> Self {
        let mut eight = [0; 8];
        match numbers.first_chunk() {
            Some(first) => eight = *first,
            None => eight[..numbers.len()].copy_from_slice(numbers),
        }
        let mut wide = [0; 8];
        for (wide, number) in wide.iter_mut().zip(eight) {
            *wide = number.into();
        }
        Self::from_slice(simd, &wide)
    }

    #[inline(always)]
    fn store(self, cells: &mut [Cell]) {
        let eight: [Cell; 8] = bytemuck::cast::<[i32; 8], _>(*self);
        match cells.first_chunk_mut() {
            Some(first) => *first = eight,
            None => cells.copy_from_slice(&eight[..cells.len()]),
        }
    }

    #[inline(always)]
    fn at_most(self, other: impl Operand<Self>) -> Self {
        self.min(other.spread(self.simd))
    }

    #[inline(always)]
    fn at_least(self, other: impl Operand<Self>) -> Self {
        self.max(other.spread(self.simd))
    }

    #[inline(always)]
    fn is_below(self, other: impl Operand<Self>) -> mask32x8<S> {
        self.simd_lt(other.spread(self.simd))
    }

    #[inline(always)]
    fn is(self, other: impl Operand<Self>) -> mask32x8<S> {
        self.simd_eq(other.spread(self.simd))
    }

    #[inline(always)]
    fn over(self, divisor: Self) -> Self {
        // SIMD divides only floats. At these sizes, a float's rounding never reaches the next whole number.
        (self.to_float::<f32x8<S>>() / divisor.to_float::<f32x8<S>>()).to_int()
    }
}

impl<S: Simd> Mask<i32x8<S>> for mask32x8<S> {
    #[inline(always)]
    fn choose(self, if_true: impl Operand<i32x8<S>>, if_false: impl Operand<i32x8<S>>) -> i32x8<S> {
        self.select(if_true.spread(self.witness()), if_false.spread(self.witness()))
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.any_true()
    }
}
