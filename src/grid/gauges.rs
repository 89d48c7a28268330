//! Watching rivers and floods. No plane holds those, so their changes are found by looking again.

use super::ClimateGrid;
use crate::base::sort::sort_by;
use crate::map::Revision;
use crate::model::simulation::Rivers;
use crate::model::simulation::ground::{Ground, Sample, TERRAIN};
use crate::store::{CellChange, Watch};

#[derive(Debug)]
pub struct Gauges {
    watch: Watch,
    /// The rivers, the terrain and the version that were last looked at.
    seen: Option<(Rivers, Revision, u64)>,
    /// The cells that have a river.
    cells: Vec<[usize; 2]>,
    /// For a river's depth, its ice and a flood: each row and column that had reached any threshold, and how many.
    reached: [Vec<([usize; 2], u16)>; 3],
}

impl Gauges {
    /// `None` if the watch asks nothing of rivers.
    pub fn new(watch: Watch, grid: &ClimateGrid) -> Option<Box<Self>> {
        let mut new =
            Box::new(Self { watch, seen: None, cells: Vec::new(), reached: Default::default() });
        watch.water.iter().any(|marks| !marks.is_empty()).then(|| new.look(grid))?;
        Some(new)
    }

    /// Joins what has changed since the last look to `changes`, which stay in row order.
    pub fn add_to(&mut self, changes: &mut Vec<CellChange>, grid: &ClimateGrid) {
        let of_texture = changes.len();
        for ([row, col], kind, way) in self.look(grid) {
            let (cell, mut water) = (grid.planes.first.row(row)[col], [0; 3]);
            water[kind] = way;
            changes.push(CellChange {
                col: col as i32,
                row: row as i32,
                before: cell,
                after: cell,
                water,
            });
        }
        if changes.len() > of_texture {
            sort_by(changes, |a, b| (a.row, a.col).cmp(&(b.row, b.col)));
            changes.dedup_by(|later, first| {
                let is_same = (later.row, later.col) == (first.row, first.col);
                (0..3).for_each(|kind| first.water[kind] += later.water[kind] * i8::from(is_same));
                is_same
            });
        }
    }

    /// Each row and column that has crossed a threshold, with its kind and the way that it went.
    fn look(&mut self, grid: &ClimateGrid) -> Vec<([usize; 2], usize, i8)> {
        let mut changed = Vec::new();
        let Some(rivers) = grid.meta.model.simulation().map(|state| &state.rivers) else {
            return changed;
        };
        let (map, version, terrain) =
            (grid.meta.map, grid.meta.version, &grid.planes.layers[TERRAIN - 1]);
        let [has_cells, has_flow, has_version] =
            self.seen.as_ref().map_or([false; 3], |(seen, of_map, at)| {
                let [network, flow] =
                    seen.is_shared_with(rivers).map(|is_same| is_same && *of_map == map);
                [network, network && flow, *at == version]
            });
        if !has_cells {
            self.cells = rivers.cells(terrain);
        }
        let bare = |[col, row]: [usize; 2]| Ground::on(terrain.row(row)[col]);
        for (kind, marks) in
            self.watch.water.iter().enumerate().filter(|(_, marks)| !marks.is_empty())
        {
            // A cell of water has ice of its own, which any step or edit may change.
            if has_flow
                && (kind != 1 || has_version || self.cells.iter().all(|&cell| bare(cell).is_land()))
            {
                continue;
            }
            let reached = |&[col, row]: &[usize; 2]| {
                let cell = [col, row];
                let count = match kind {
                    0 => marks.reached_by(rivers.at(cell, &bare(cell))?.depth, 100.0),
                    1 => marks.reached_by(
                        rivers
                            .at(cell, &Sample::of(&grid.site(col as i32, row as i32))?.ground())?
                            .ice_cm,
                        1.0,
                    ),
                    _ => marks.reached_by(100.0 * rivers.flood(cell, &bare(cell)), 1.0),
                };
                (count > 0).then_some(([row, col], count))
            };
            let flooded = if kind == 2 { rivers.flooded_cells() } else { Vec::new() };
            let now: Vec<_> = (if kind == 2 { &flooded } else { &self.cells })
                .iter()
                .filter_map(reached)
                .collect();
            let before = std::mem::replace(&mut self.reached[kind], now);
            for (more, fewer, way) in
                [(&self.reached[kind], &before, 1), (&before, &self.reached[kind], -1)]
            {
                let other = |cell| {
                    fewer.binary_search_by_key(cell, |own| own.0).map_or(0, |at| fewer[at].1)
                };
                for (cell, _) in more.iter().filter(|(cell, count)| *count > other(cell)) {
                    changed.push((*cell, kind, way));
                }
            }
        }
        self.seen = Some((rivers.clone(), map, version));
        changed
    }
}
