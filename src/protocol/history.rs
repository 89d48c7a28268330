//! Which cells each batch changed, kept until the mirror has them.

use std::collections::VecDeque;

use super::Footprint;

/// Batches are numbered from 1, in the order that they take effect. 0 is the climate before any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct BatchNumber(u64);

impl BatchNumber {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// As the GPU counts, which may wrap.
    pub fn low_bits(self) -> u32 {
        self.0 as u32
    }

    /// The first number from this one on that has `low_bits`.
    pub fn forward_to(self, low_bits: u32) -> Self {
        Self(self.0 + u64::from(low_bits.wrapping_sub(self.low_bits())))
    }
}

#[derive(Debug)]
pub struct History {
    entries: VecDeque<(BatchNumber, Footprint)>,
    bytes: usize,
    most_bytes: usize,
    /// The last batch whose entries were dropped for lack of room.
    forgotten: BatchNumber,
}

fn bytes_of(footprint: &Footprint) -> usize {
    128 + footprint.area.bytes()
}

impl History {
    pub fn new(most_bytes: usize) -> Self {
        Self { entries: VecDeque::new(), bytes: 0, most_bytes, forgotten: BatchNumber::default() }
    }

    pub fn add(&mut self, batch: BatchNumber, footprint: Footprint) {
        self.bytes += bytes_of(&footprint);
        self.entries.push_back((batch, footprint));
        while self.bytes > self.most_bytes {
            self.forgotten = self.entries[0].0;
            self.drop_through(self.forgotten);
        }
    }

    pub fn drop_through(&mut self, last: BatchNumber) {
        let count = self.entries.partition_point(|(batch, _)| *batch <= last);
        self.bytes -=
            self.entries.drain(..count).map(|(_, footprint)| bytes_of(&footprint)).sum::<usize>();
    }

    /// What the batches after `after` changed, up to `through`. `None` if some of it is forgotten.
    pub fn between(
        &self,
        after: BatchNumber,
        through: BatchNumber,
    ) -> Option<impl Iterator<Item = &Footprint>> {
        let [start, end] = [after, through.max(after)]
            .map(|last| self.entries.partition_point(|(batch, _)| *batch <= last));
        (after >= self.forgotten.min(through))
            .then(|| self.entries.range(start..end).map(|(_, footprint)| footprint))
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
