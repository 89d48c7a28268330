//! The model in integers, which every GPU and the CPU add alike:
//! `effective = gain * base_byte + term`, with one term for each row.

use std::sync::Arc;

use super::coefficients::{Coefficients, Zone};
use super::curve::{self, Curve, ONE_BYTE, snow_at, span_of, to_fixed};
use crate::base::wgsl::constants;
use crate::map::Placement;
use crate::overlay::Overlay;

constants! {
    #[cfg(gpu)]
    pub const WGSL with prefix "";

    FRACTION_BITS: u32 = curve::FRACTION_BITS;
    /// A 16th of a °C, where 37 °C is one unit of temperature.
    WARMTH: i32 = 451_667;
    /// The furthest that an influence takes effective temperature, with room left to round it.
    LIMIT: i32 = i32::MAX - ONE_BYTE;
}

/// The part of a step that all rows share.
#[derive(Clone, Debug)]
pub struct Rule {
    pub gain: i32,
    /// The effective temperature at and above which the ground is bare.
    pub bare: i32,
    pub curve: Arc<Curve>,
}

impl Rule {
    pub fn new(coefficients: &Coefficients) -> Self {
        let (gain, bare) =
            (to_fixed(coefficients.gain / 255.0), to_fixed(coefficients.snow_threshold));
        Self { gain, bare, curve: Curve::shared(coefficients.band) }
    }

    /// The effective temperature at and below which snow is deepest.
    #[inline]
    pub fn deep(&self) -> i32 {
        self.bare - self.curve.span as i32
    }

    /// The target snow and effective temperature of a base byte, in a row whose term is `term`.
    #[inline]
    pub fn goal(&self, term: i32, base: u8) -> [u8; 2] {
        self.goal_at(self.gain * i32::from(base) + term)
    }

    /// [`goal`](Self::goal) for a cell that may have influences or shelter.
    #[inline]
    pub fn goal_under(&self, overlay: Overlay, term: i32, base: u8) -> [u8; 2] {
        let [snow, effective] = self.goal_at(warmed(self.gain * i32::from(base) + term, overlay));
        [overlay.let_through(snow.into()) as u8, effective]
    }

    #[inline]
    fn goal_at(&self, effective: i32) -> [u8; 2] {
        let cold = self.bare - effective.max(self.deep()).min(self.bare);
        [self.curve.snow(cold as u32), effective_byte(effective)]
    }

    /// [`goal_under`](Self::goal_under) for one cell, `y` of the way down the world, without building a table.
    pub fn goal_of_one(coefficients: &Coefficients, y: f64, base: u8, overlay: Overlay) -> [u8; 2] {
        let term = coefficients.term(coefficients.zone_at(y));
        let effective =
            warmed(to_fixed(coefficients.gain / 255.0) * i32::from(base) + to_fixed(term), overlay);
        let cold = to_fixed(coefficients.snow_threshold).saturating_sub(effective).max(0);
        let snow = snow_at(cold as u32, span_of(coefficients.band));
        [overlay.let_through(snow.into()) as u8, effective_byte(effective)]
    }

    pub fn same_as(&self, other: &Self) -> bool {
        (self.gain, self.bare, self.curve.span) == (other.gain, other.bare, other.curve.span)
    }

    /// Whether only snow can change between two terms, as in a usual frame: the gain is one, and the term
    /// moves too little to change the row's effective bytes.
    #[inline]
    pub fn moves_only_snow(&self, terms: [i32; 2]) -> bool {
        self.gain == ONE_BYTE && whole_bytes(terms[0]) == whole_bytes(terms[1])
    }

    /// For terms that [move only snow](Self::moves_only_snow), calls `crossed` with each base byte within
    /// `bounds` whose target changes, and maybe with some outside them.
    #[inline]
    pub fn crossings(&self, terms: [i32; 2], bounds: [u8; 2], crossed: impl FnMut(u8)) {
        let [from, to] = [terms[0].max(terms[1]), terms[0].min(terms[1])]
            .map(|term| i64::from(self.bare) - i64::from(term));
        let [coldest, warmest] = bounds.map(|base| i64::from(base) << FRACTION_BITS);
        if to > coldest && from - warmest < self.curve.span.into() {
            self.curve.crossings(from, to, crossed);
        }
    }
}

#[inline]
fn warmed(effective: i32, overlay: Overlay) -> i32 {
    let added = overlay.warmth * WARMTH;
    effective.clamp(-LIMIT - added.min(0), LIMIT - added.max(0)) + added
}

#[inline]
fn whole_bytes(fixed: i32) -> i32 {
    (fixed + ONE_BYTE / 2) >> FRACTION_BITS
}

#[inline]
fn effective_byte(fixed: i32) -> u8 {
    whole_bytes(fixed).clamp(0, 255) as u8
}

/// Gives each row's term. It keeps what depends only on latitude, which is most of the work.
#[derive(Debug)]
pub struct Terms {
    placement: Placement,
    /// The coefficients that `zones` were made for.
    made_for: Option<Coefficients>,
    zones: Vec<Zone>,
}

impl Terms {
    pub fn new(placement: &Placement) -> Self {
        Self { placement: *placement, made_for: None, zones: Vec::new() }
    }

    pub fn of(&mut self, coefficients: &Coefficients) -> Vec<i32> {
        if !self.made_for.is_some_and(|made_for| made_for.has_the_zones_of(coefficients)) {
            let rows = 0..self.placement.size.height;
            self.zones = rows.map(|row| coefficients.zone_at(self.placement.y(row))).collect();
            self.made_for = Some(*coefficients);
        }
        self.zones.iter().map(|&zone| to_fixed(coefficients.term(zone))).collect()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.zones.as_slice())
    }
}
