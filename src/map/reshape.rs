//! Writing a patch of new terrain over old.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::{Body, HeightMap, MARGIN, Placement, Revision, Top};
use crate::base::error::{Error, Result};
use crate::base::size::zeroed;
use crate::edit::{Region, Run};

/// A small map, laid on a larger one that has the same unit.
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
        let [col, row] = origin;
        let region = Region::Rect { col, row, width: patch.width(), height: patch.height() };
        Self { placement, origin, patch, runs: region.runs(placement).collect() }
    }

    /// The columns and rows of the cells that it covers or lies within [`MARGIN`] of.
    pub fn near(&self) -> (Vec<Range<usize>>, Range<usize>) {
        let [cols, rows] = [0, 1].map(|axis| {
            let start = i64::from(self.origin[axis]);
            start - MARGIN
                ..start + i64::from([self.patch.width(), self.patch.height()][axis]) + MARGIN
        });
        let cols =
            self.laps().flat_map(|lap| self.placement.runs(cols.start - lap..cols.end - lap));
        let row = |row: i64| row.clamp(0, self.placement.size.height.into()) as usize;
        (cols.map(|(cols, _)| cols).collect(), row(rows.start)..row(rows.end))
    }

    /// What to add to a column to get each that is the same place. The margin of a tile may reach around its world.
    fn laps(&self) -> impl Iterator<Item = i64> + use<> {
        let Placement { world, wraps, .. } = self.placement;
        let laps = i64::from(wraps && !self.placement.has_seam());
        (-laps..=laps).map(move |lap| lap * i64::from(world[0]))
    }

    /// Each cell's index in the larger map, and in the patch.
    fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        let width = self.placement.size.width as usize;
        self.runs.iter().flat_map(move |run| {
            (run.row * width + run.cols.start..).zip(run.within(self.origin, self.patch.width()))
        })
    }

    /// The index in the patch of a cell of the larger map, or of one beyond its edges.
    fn index_in_patch(&self, [col, row]: [i64; 2]) -> Option<usize> {
        let [col, row] = [col - i64::from(self.origin[0]), row - i64::from(self.origin[1])];
        self.patch.placement.size.index(col.try_into().ok()?, row.try_into().ok()?)
    }

    /// Gives `set` the place in a tile's margin of each cell that it covers there, and what becomes of the `old` one.
    pub fn in_margin(&self, mut set: impl FnMut(usize, &dyn Fn(Top) -> Top)) {
        let (Placement { size, world, wraps, .. }, (cols, rows)) = (self.placement, self.near());
        let is_inside = |near: &Range<usize>, side: u32| near.start > 0 && near.end < side as usize;
        if is_inside(&rows, size.height) && cols.iter().all(|cols| is_inside(cols, size.width)) {
            return;
        }
        let left = i64::from(self.origin[0]);
        for (at, cell) in self.placement.margin().enumerate() {
            let [col, row] = self.placement.within_world(cell);
            let col = if wraps { left + (col - left).rem_euclid(world[0].into()) } else { col };
            if let Some(own) = self.index_in_patch([col, row]) {
                let given = self.patch.given_bodies().map(|bodies| bodies[own]);
                set(at, &|old| old.at_level(self.patch.levels[own], given));
            }
        }
    }

    /// The new level and surface of each of its cells, by index. `old` gives any cell's surface, and whether it
    /// lay below level 0. `map` is asked only for what lies around a tile.
    pub fn terrain(
        &self,
        map: &HeightMap,
        old: impl Fn(usize) -> (Body, bool),
    ) -> HashMap<usize, (f32, Body)> {
        let (mut new, mut dug) = (HashMap::new(), HashSet::new());
        for (at, own) in self.cells() {
            let (level, (body, was_below)) = (self.patch.levels[own], old(at));
            let body = match &self.patch.bodies {
                Some(given) => given[own],
                // So a mountain lake and a dry basin stay what they are.
                None if was_below == (level < 0.0) => body,
                None if was_below => Body::LAND,
                None if body != Body::LAND => body,
                None => {
                    dug.insert(at);
                    Body::LAKE
                }
            };
            new.insert(at, (level, body));
        }
        for (at, _) in self.cells() {
            if dug.contains(&at) {
                let body_at = |at: usize| new.get(&at).map_or_else(|| old(at).0, |cell| cell.1);
                let (cells, body) = self.flood(at, &mut dug, map, body_at);
                cells.into_iter().for_each(|at| _ = new.entry(at).and_modify(|cell| cell.1 = body));
            }
        }
        new
    }

    /// Takes the new water that is joined to one cell out of `dug`. It is a lake, unless a sea can flow into it.
    fn flood(
        &self,
        first: usize,
        dug: &mut HashSet<usize>,
        map: &HeightMap,
        body_at: impl Fn(usize) -> Body,
    ) -> (Vec<usize>, Body) {
        let (placement, width) = (self.placement, self.placement.size.width as usize);
        let (mut cells, mut body, mut seen_beyond) = (Vec::new(), Body::LAKE, HashSet::new());
        let mut ahead = vec![[first % width, first / width].map(|at| at as i64)];
        while let Some([col, row]) = ahead.pop() {
            let col = if placement.has_seam() { col.rem_euclid(width as i64) } else { col };
            let (found, is_dug) = match placement.size.index(col as i32, row as i32) {
                Some(at) if dug.remove(&at) => {
                    cells.push(at);
                    (Body::LAKE, true)
                }
                Some(at) => (body_at(at), false),
                // The patch may run on over the next tile.
                None => {
                    let is_low =
                        self.index_in_patch([col, row]).map(|own| self.patch.levels[own] < 0.0);
                    let is_sea = is_low != Some(false) && map.is_sea_around(&placement, [col, row]);
                    let is_sea = is_sea || placement.in_world([col, row]).is_none();
                    let is_dug = !is_sea && is_low == Some(true) && seen_beyond.insert([col, row]);
                    (if is_sea { Body::SEA } else { Body::LAND }, is_dug)
                }
            };
            if found == Body::SEA || found.cells().is_some() && body == Body::LAKE {
                body = found;
            }
            ahead.extend(
                (0..9).filter(|_| is_dug).map(|near| [col + near % 3 - 1, row + near / 3 - 1]),
            );
        }
        (cells, body)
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
        let of_map = |bodies: &[Body]| self.terrain(map, |at| (bodies[at], map.levels[at] < 0.0));
        if let Some((new, bodies)) = map.given_bodies().map(of_map).zip(map.bodies.as_mut()) {
            new.into_iter().for_each(|(at, (_, body))| bodies[at] = body);
        }
        if let Some(margin) = &mut map.surroundings.margin {
            self.in_margin(|at, new| margin[at] = new(margin[at]));
        }
        if self.cells().any(|(at, own)| map.levels[at] != self.patch.levels[own]) {
            let before = std::mem::take(&mut map.derived.revision);
            map.derived.previous = Some((before, self.runs.clone()));
        }
        for levels in map.earlier.iter_mut().chain([&mut map.levels]) {
            self.cells().for_each(|(at, own)| levels[at] = self.patch.levels[own]);
        }
        (map.derived.bodies, map.derived.survey, map.derived.relief) = Default::default();
        Ok(())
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
