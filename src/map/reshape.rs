//! Writing a patch of new terrain over old.

use std::collections::HashMap;

use super::{Body, HeightMap, Placement, Revision};
use crate::base::error::{Error, Result};
use crate::base::size::zeroed;
use crate::edit::{Region, Run};

/// A small map, laid on a larger one.
#[derive(Debug)]
pub struct Reshaping<'a> {
    pub placement: Placement,
    origin: [i32; 2],
    patch: &'a HeightMap,
    /// The cells that it covers: the rows of a rectangle, or of two across a seam.
    pub runs: Vec<Run>,
}

impl<'a> Reshaping<'a> {
    pub fn new(placement: Placement, origin: [i32; 2], patch: &'a HeightMap) -> Self {
        let region = Region::Rect {
            col: origin[0],
            row: origin[1],
            width: patch.width(),
            height: patch.height(),
        };
        Self { placement, origin, patch, runs: region.runs(placement).collect() }
    }

    /// Each cell's index in the larger map, and in the patch.
    fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        let width = self.placement.size.width as usize;
        self.runs.iter().flat_map(move |run| {
            (run.row * width + run.cols.start..).zip(run.within(self.origin, self.patch.width()))
        })
    }

    /// The new level and surface of each of its cells, by index. `old` gives any cell's surface, and whether it
    /// lay below level 0.
    pub fn terrain(&self, old: impl Fn(usize) -> (Body, bool)) -> HashMap<usize, (f32, Body)> {
        let (mut new, mut dug) = (HashMap::new(), Vec::new());
        for (at, own) in self.cells() {
            let (level, (body, was_below)) = (self.patch.levels[own], old(at));
            let body = match &self.patch.bodies {
                Some(given) => Some(given[own]),
                // So a mountain lake and a dry basin stay what they are.
                None if was_below == (level < 0.0) => Some(body),
                None => was_below.then_some(Body::Land),
            };
            dug.extend(body.is_none().then_some(at));
            new.insert(at, (level, body));
        }
        // New water is a lake, unless a sea can flow into it.
        for sea in [Body::Sea, Body::Inland] {
            let is_sea = |at: Option<usize>| {
                at.map_or(Some(Body::Sea), |at| {
                    new.get(&at).map_or_else(|| Some(old(at).0), |cell| cell.1)
                }) == Some(sea)
            };
            let mut shore: Vec<usize> =
                dug.iter().copied().filter(|&at| self.around(at).any(is_sea)).collect();
            while let Some(at) = shore.pop() {
                if let Some((_, body @ None)) = new.get_mut(&at) {
                    *body = Some(sea);
                    shore.extend(self.around(at).flatten());
                }
            }
        }
        new.into_iter()
            .map(|(at, (level, body))| (at, (level, body.unwrap_or(Body::Lake))))
            .collect()
    }

    /// Whether `map` is known to have the levels of `revision` in every cell that this does not cover.
    pub fn follows(&self, revision: Revision, map: &HeightMap) -> bool {
        // Another climate that shares the map may have had this patch first.
        let previous = map.derived.previous.as_ref().filter(|(_, runs)| *runs == self.runs);
        map.revision() == revision || previous.is_some_and(|(before, _)| *before == revision)
    }

    /// Refuses a map unless `fits` accepts the index of every cell that this does not cover.
    pub fn check_the_rest(&self, fits: impl Fn(usize) -> bool) -> Result<()> {
        let mut is_covered: Vec<bool> = zeroed(self.placement.size.cells())?;
        self.cells().for_each(|(at, _)| is_covered[at] = true);
        let all_fit = (0..is_covered.len()).all(|at| is_covered[at] || fits(at));
        all_fit.then_some(()).ok_or(Error::WrongMap)
    }

    /// Writes it into `map`. A map with no surfaces of its own gains them only from a patch that has some.
    pub fn apply(&self, map: &mut HeightMap) -> Result<()> {
        if map.bodies.is_none() && self.patch.bodies.is_some() {
            map.bodies = Some(map.bodies()?.to_vec());
        }
        if let Some(bodies) = &mut map.bodies {
            let new = self.terrain(|at| (bodies[at], map.levels[at] < 0.0));
            new.into_iter().for_each(|(at, (_, body))| bodies[at] = body);
        }
        if self.cells().any(|(at, own)| map.levels[at] != self.patch.levels[own]) {
            let before = std::mem::take(&mut map.derived.revision);
            map.derived.previous = Some((before, self.runs.clone()));
        }
        self.cells().for_each(|(at, own)| map.levels[at] = self.patch.levels[own]);
        (map.derived.bodies, map.derived.survey) = Default::default();
        Ok(())
    }

    /// A cell and its eight neighbours. One that is past an edge of the world is `None`.
    fn around(&self, at: usize) -> impl Iterator<Item = Option<usize>> + use<> {
        let (placement, width) = (self.placement, self.placement.size.width as usize);
        let (col, row) = ((at % width) as i32, (at / width) as i32);
        let all = (0..9).map(move |near| {
            placement.size.index(placement.col(col + near % 3 - 1), row + near / 3 - 1)
        });
        all.filter(move |near| near.is_some() || placement.is_whole())
    }
}

#[test]
fn climates_that_share_a_map_never_need_a_pass_over_it() -> Result<()> {
    use crate::{Climate, ClimateGrid, Save, SeasonCycle};
    let (mut map, hill) = (HeightMap::new(8, 8, vec![1.0; 64])?, HeightMap::new(1, 1, vec![3.0])?);
    let classic = ClimateGrid::from_map(&map, &Default::default())?;
    let simulated = ClimateGrid::simulate(&map, &Default::default())?;
    let bytes = Save::capture(&SeasonCycle::default(), &simulated)?.to_bytes();
    let mut climates = [classic, simulated, Save::from_bytes(&bytes)?.restore(Some(&map))?.1];
    for origin in [[1, 1], [1, 1], [5, 2]] {
        for climate in &mut climates {
            assert!(Reshaping::new(map.placement, origin, &hill).follows(climate.meta.map, &map));
            climate.terraform(&mut map, origin, &hill)?;
        }
    }
    Ok(())
}
