//! Rounding the amount of an add, so that many small ones come to their sum.
//!
//! A cell has no bits for a remainder. So an amount rounds up or down by the time, as a tick's does, and by
//! where the call is. While the clock
//! stands still, the count of times that the very same call has been made stands in for it.

use std::collections::BTreeMap;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::State;
use super::ground::edits::LARGEST;
use crate::base::bytes::Stored;
use crate::edit::Region;

/// No more calls than this are counted, or a paused editor's would pile up.
const MOST_CALLS: usize = 1 << 14;

/// How often each call has been made since the clock last moved, by a hash of it that is never 0. Under 0 is how often
/// the counts have had to start again.
#[derive(Clone, Debug, Default)]
pub struct Repeats(pub Arc<BTreeMap<u32, u32>>);

impl Repeats {
    /// 0 is a call that needed no rounding.
    pub fn note(&mut self, call: u32) {
        if call != 0 {
            if self.0.len() >= MOST_CALLS && !self.0.contains_key(&call) {
                let fresh_starts = self.fresh_starts().wrapping_add(1);
                self.0 = Arc::new(BTreeMap::from([(0, fresh_starts)]));
            }
            let count = Arc::make_mut(&mut self.0).entry(call).or_default();
            *count = count.wrapping_add(1);
        }
    }

    fn fresh_starts(&self) -> u32 {
        self.0.get(&0).copied().unwrap_or(0)
    }

    pub fn clear(&mut self) {
        if !self.0.is_empty() {
            *self = Self::default();
        }
    }
}

impl State {
    /// The whole number to add to the field called `name`, and the call for [`Repeats::note`].
    pub fn round(&self, name: &str, region: Region, units: f64) -> (i32, u32) {
        let fine = (units.clamp(-LARGEST as f64, LARGEST.into()) * 65_536.0).round() as i64;
        let mut bytes = [name.as_bytes(), &fine.to_le_bytes()].concat();
        // A tile must round as its whole world does.
        region.moved(self.world.placement.origin).write(&mut bytes);
        let (hash, time) = (
            xxh3_64(&bytes),
            (self.now.moment as u64).wrapping_add(self.repeats.fresh_starts().into()),
        );
        let dither = (hash.wrapping_add(time.wrapping_mul(0x9e37_79b9_7f4a_7c15)) >> 48) as i64;
        let call = if fine & 0xffff == 0 { 0 } else { hash as u32 | 1 };
        let before =
            self.repeats.0.get(&call).map_or(0, |&count| i64::from(count) * (fine & 0xffff));
        (((((before + dither) & 0xffff) + fine) >> 16) as i32, call)
    }
}
