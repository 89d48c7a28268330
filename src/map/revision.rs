//! Telling that a map's levels are still those that a climate was last known to fit, without reading them.

use std::sync::atomic::{AtomicU64, Ordering};

/// Names the levels of a map and of its clones, until they change. It is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

/// One that nothing else has.
impl Default for Revision {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
