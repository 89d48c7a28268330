//! A climate's influences by their keys.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Influence;
use crate::base::sort::sort_by;

const SHARD_BITS: u32 = 8;

/// Versions of a climate share it. It is split by key, so that a change copies only a small part of it.
#[derive(Clone, Debug, Default)]
pub struct Influences {
    /// Empty until the first is set.
    shards: Arc<Vec<Arc<BTreeMap<u64, Influence>>>>,
}

impl Influences {
    pub fn get(&self, key: u64) -> Option<&Influence> {
        self.shards.get(shard_of(key))?.get(&key)
    }

    pub fn set(&mut self, key: u64, influence: Option<Influence>) {
        let shards = Arc::make_mut(&mut self.shards);
        shards.resize_with(1 << SHARD_BITS, Arc::default);
        let shard = Arc::make_mut(&mut shards[shard_of(key)]);
        match influence {
            Some(influence) => shard.insert(key, influence),
            None => shard.remove(&key),
        };
    }

    /// In the order of the keys.
    pub fn all(&self) -> Vec<(u64, Influence)> {
        let pairs = self.shards.iter().flat_map(|shard| shard.iter());
        let mut all: Vec<_> = pairs.map(|(&key, &influence)| (key, influence)).collect();
        sort_by(&mut all, |a, b| a.0.cmp(&b.0));
        all
    }

    /// In no useful order.
    pub fn values(&self) -> impl Iterator<Item = &Influence> {
        self.shards.iter().flat_map(|shard| shard.values())
    }

    /// Those that `other` does not have under the same key. It costs only the parts that the two do not share.
    pub fn missing_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Influence> {
        let own = if Arc::ptr_eq(&self.shards, &other.shards) { &[] } else { &self.shards[..] };
        let is_shared =
            |at: usize| other.shards.get(at).is_some_and(|its| Arc::ptr_eq(its, &own[at]));
        let changed =
            (0..own.len()).filter(move |&at| !is_shared(at)).flat_map(|at| own[at].iter());
        changed.filter(|&(&key, own)| other.get(key) != Some(own)).map(|(_, own)| own)
    }

    pub fn is_empty(&self) -> bool {
        self.shards.iter().all(|shard| shard.is_empty())
    }
}

/// Multiplying by the golden ratio spreads keys evenly, whichever of their bits a game uses.
fn shard_of(key: u64) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SHARD_BITS)) as usize
}
