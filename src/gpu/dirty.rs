//! The segments and channels that the mirror may lack, and that no readback in flight covers.

use crate::base::size::Size;
use crate::plan::{Pick, SEGMENT};

#[derive(Debug)]
pub struct Dirty {
    size: Size,
    /// Channel bits for each segment.
    channels: Vec<u8>,
    /// The same set as picks of one channel each, so that nothing has to scan for them.
    picks: Vec<Pick>,
    /// The most picks worth listing. Past it, everything counts as dirty.
    limit: usize,
    everything: bool,
}

impl Dirty {
    /// `limit` is the most bytes that a list of segments may come to.
    pub fn new(size: Size, limit: usize) -> Self {
        let channels = vec![0; size.segments()];
        Self { size, channels, picks: Vec::new(), limit: limit / SEGMENT, everything: false }
    }

    pub fn add(&mut self, picks: impl IntoIterator<Item = Pick>) {
        let picks = picks.into_iter();
        self.everything |= picks.size_hint().0 > self.limit;
        for pick in picks {
            if self.everything {
                return;
            }
            let known = &mut self.channels[pick.index(self.size)];
            let mut new = pick.channels() & !*known;
            *known |= new;
            while new != 0 {
                let lowest = new & new.wrapping_neg();
                self.picks.push(pick.with_channels(lowest));
                new ^= lowest;
            }
            self.everything = self.picks.len() > self.limit;
        }
    }

    pub fn add_everything(&mut self) {
        self.everything = true;
    }

    pub fn is_empty(&self) -> bool {
        !self.everything && self.picks.is_empty()
    }

    /// What gathering the set would come to, or `None` if it is too large to gather.
    pub fn gathered_bytes(&self) -> Option<usize> {
        (!self.everything).then(|| self.picks.len() * SEGMENT)
    }

    /// Empties the set. The picks, in row order, are all of it unless it was too large to gather.
    pub fn take(&mut self) -> Vec<Pick> {
        self.everything = false;
        for pick in &self.picks {
            self.channels[pick.index(self.size)] = 0;
        }
        self.picks.sort();
        std::mem::take(&mut self.picks)
    }

    pub fn bytes(&self) -> usize {
        self.channels.len() + self.picks.capacity() * size_of::<Pick>()
    }
}
