//! Buffers that are used again and again, so that a steady frame creates none.

use std::ops::Deref;
use std::sync::Arc;

use crate::base::error::Result;

/// A buffer that has not been needed for this many updates is given up.
const LIFE: u32 = 60;

/// No more buffers are given up in one call once they come to this many bytes.
const MOST_AT_ONCE: u64 = 2 << 20;

/// A buffer of up to this many bytes is not worth trading for a smaller one.
pub const SMALL: u64 = 64 << 10;

/// One item of a pool. It is free again once every handle on it is dropped.
#[derive(Debug)]
pub struct Lease<T>(Arc<T>);

impl<T> Deref for Lease<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

#[derive(Debug)]
struct Entry<T> {
    item: Arc<T>,
    bytes: u64,
    unneeded: u32,
}

impl<T> Entry<T> {
    fn is_free(&self) -> bool {
        Arc::strong_count(&self.item) == 1
    }
}

#[derive(Debug)]
pub struct Pool<T>(Vec<Entry<T>>);

impl<T> Pool<T> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// The smallest free item of at least `len` bytes, or else one of `new_len` that `create` makes.
    pub fn take(
        &mut self,
        len: u64,
        new_len: u64,
        create: impl FnOnce(u64) -> Result<T>,
    ) -> Result<Lease<T>> {
        // Giving up a whole map's worth of buffers at once would take longer than a frame.
        let mut given_up = 0;
        self.0.retain(|entry| {
            let goes = entry.unneeded > LIFE && entry.is_free() && given_up < MOST_AT_ONCE;
            given_up += if goes { entry.bytes } else { 0 };
            !goes
        });
        let fitting = self.0.iter_mut().filter(|entry| entry.bytes >= len && entry.is_free());
        if let Some(entry) = fitting.min_by_key(|entry| entry.bytes) {
            // A large buffer that only ever carries a little is not needed.
            if entry.bytes <= SMALL.max(8 * len) {
                entry.unneeded = 0;
            }
            return Ok(Lease(entry.item.clone()));
        }
        let item = Arc::new(create(new_len)?);
        self.0.push(Entry { item: item.clone(), bytes: new_len, unneeded: 0 });
        Ok(Lease(item))
    }

    /// Call it once an update.
    pub fn age(&mut self) {
        self.0.iter_mut().for_each(|entry| entry.unneeded = entry.unneeded.saturating_add(1));
    }

    /// Gives up free items, the largest first, until the rest come to at most `bytes`.
    pub fn shed(&mut self, bytes: u64) {
        self.0.sort_by_key(|entry| entry.bytes);
        let mut kept = 0;
        self.0.retain(|entry| {
            kept += if entry.is_free() { entry.bytes } else { 0 };
            kept <= bytes || !entry.is_free()
        });
    }

    pub fn bytes(&self) -> u64 {
        self.0.iter().map(|entry| entry.bytes).sum()
    }
}
