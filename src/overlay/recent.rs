//! The influences that have lately come and gone, so that a tick can count each for the time that it was there.

use std::ops::Range;
use std::sync::Arc;

use super::{Influence, Influences};
use crate::map::Placement;

/// Times here are in this many parts of a tick, from the start of the tick in progress.
pub const PARTS: i32 = 1 << 11;

/// An influence that came or went. One that moves does both.
#[derive(Debug)]
pub struct Passage {
    pub influence: Influence,
    pub came: bool,
    pub rows: Range<usize>,
}

impl Passage {
    pub fn new(influence: Influence, came: bool, placement: &Placement) -> Self {
        Self { influence, came, rows: influence.region.shape().rows(placement) }
    }
}

/// Each time at which anything passed, oldest first. Versions of a climate share it.
#[derive(Clone, Debug, Default)]
pub struct Recent(pub Vec<(i32, Arc<[Passage]>)>);

impl Recent {
    /// With the change from `before` to `now` as well, at a time no earlier than the rest.
    pub fn and(&self, at: i32, [before, now]: [&Influences; 2], placement: &Placement) -> Self {
        let went = before.missing_from(now).map(|&gone| Passage::new(gone, false, placement));
        let came = now.missing_from(before).map(|&new| Passage::new(new, true, placement));
        let passages: Vec<Passage> = went.chain(came).collect();
        let latest = (!passages.is_empty()).then(|| (at, passages.into()));
        Self(self.0.iter().cloned().chain(latest).collect())
    }

    /// What is still within a tick of the present, once `ticks` more have begun and the time is `now`.
    pub fn after(&self, ticks: i128, now: i32) -> Self {
        let shift = ticks.min(2) as i32 * PARTS;
        let shifted = self.0.iter().map(|(at, passages)| (at - shift, passages.clone()));
        Self(shifted.filter(|(at, _)| *at > now - PARTS).collect())
    }
}
