//! Writing a patch of new terrain into a height map.

use std::collections::HashSet;

use super::surroundings::Derived;
use super::{Body, HeightMap};
use crate::base::error::Result;
use crate::edit::Run;

impl HeightMap {
    /// Gives the cells of `runs` the terrain of `patch`, whose first cell lies at `origin`. With `has_waters`,
    /// or if either map has surfaces, it keeps track of which waters are seas.
    pub(crate) fn reshape(
        &mut self,
        runs: &[Run],
        origin: [i32; 2],
        patch: &Self,
        has_waters: bool,
    ) -> Result<()> {
        if self.bodies.is_none() && (has_waters || patch.bodies.is_some()) {
            self.bodies()?;
            self.bodies = self.derived.take_bodies();
        }
        self.derived = Derived::default();
        let (width, mut dug) = (self.width() as usize, HashSet::new());
        for run in runs {
            let (from, to) = (run.within(origin, patch.width()), run.row * width + run.cols.start);
            self.levels[to..][..from.len()].copy_from_slice(&patch.levels[from.clone()]);
            let Some(bodies) = &mut self.bodies else { continue };
            for (from, to) in from.zip(to..) {
                bodies[to] = match (&patch.bodies, bodies[to]) {
                    (Some(given), _) => given[from],
                    _ if patch.levels[from] >= 0.0 => Body::Land,
                    (_, Body::Land) => {
                        dug.insert(to);
                        Body::Lake
                    }
                    (_, water) => water,
                };
            }
        }
        // New water is a lake, unless a sea can flow into it.
        for sea in [Body::Sea, Body::Inland] {
            let is_sea = |at: Option<usize>| {
                at.map_or(sea == Body::Sea, |at| {
                    self.bodies.as_ref().is_some_and(|all| all[at] == sea)
                })
            };
            let mut shore: Vec<usize> =
                dug.iter().copied().filter(|&at| self.around(at).any(is_sea)).collect();
            while let Some(at) = shore.pop() {
                if dug.remove(&at) {
                    self.bodies.iter_mut().for_each(|bodies| bodies[at] = sea);
                    shore.extend(self.around(at).flatten());
                }
            }
        }
        Ok(())
    }

    /// A cell and its eight neighbours. One that is past an edge of the world is `None`.
    fn around(&self, at: usize) -> impl Iterator<Item = Option<usize>> + use<> {
        let (placement, width) = (self.placement, self.width() as usize);
        let (col, row) = ((at % width) as i32, (at / width) as i32);
        let all = (0..9).map(move |near| {
            placement.size.index(placement.col(col + near % 3 - 1), row + near / 3 - 1)
        });
        all.filter(move |near| near.is_some() || placement.is_whole())
    }
}
