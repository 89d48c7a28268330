//! Finds the segments that a step can change, without looking at a cell.
//!
//! A cell's goal depends only on its row and its base byte. So it is enough to know, for each
//! segment, the range of its base bytes and how far its snow may still be from its target. Both are
//! bounds: a segment may be picked and turn out unchanged, but one that changes is always picked.

use std::sync::Arc;

use super::runs::{Run, Runs};
use super::{Bounds, Edit, Meta, Patch, Pick, Rect, StepOrder};
use crate::base::cell::{BASE, Cell, EFFECTIVE, SNOW};
use crate::map::Window;
use crate::season::{Ease, Step, Weather};

/// What a step can change.
#[derive(Debug, Default)]
pub struct Picks {
    /// In row order.
    pub segments: Vec<Pick>,
    /// For each row with picks, the range of its base bytes.
    pub bases: Vec<Bounds>,
    /// For each row, the [`residues`](Bounds::residues) of the base bytes of cells that can change.
    pub residues: Vec<u32>,
}

/// One byte a segment in each field, so that a row is tested sixteen segments at a time.
#[derive(Clone, Debug)]
pub struct Planner {
    window: Window,
    last: Arc<Step>,
    base_low: Vec<u8>,
    base_high: Vec<u8>,
    /// The most that any cell's snow lies below its target, and above it.
    rise: Vec<u8>,
    fall: Vec<u8>,
    /// The bit of the A channel where A may not be what the last step would write; otherwise 0.
    stale: Vec<u8>,
    /// For each row, the residues of the base bytes of cells that may not yet hold their goal.
    unsettled: Vec<u32>,
}

impl Planner {
    pub fn new(cells: &[Cell], meta: &Meta) -> Self {
        let size = meta.window.size;
        let zeroes = vec![0; size.segments()];
        let mut planner = Self {
            window: meta.window,
            last: Arc::new(Step::new(&meta.weather, &meta.window, None)),
            base_low: zeroes.clone(),
            base_high: zeroes.clone(),
            rise: zeroes.clone(),
            fall: zeroes,
            stale: vec![1 << EFFECTIVE; size.segments()],
            unsettled: vec![u32::MAX; size.height as usize],
        };
        for (index, (pick, _)) in Rect::whole(size).pieces(0).enumerate() {
            let (mut low, mut high) = ([255; 4], [0; 4]);
            for cell in &cells[pick.cells(size)] {
                low = std::array::from_fn(|channel| low[channel].min(cell[channel]));
                high = std::array::from_fn(|channel| high[channel].max(cell[channel]));
            }
            (planner.base_low[index], planner.base_high[index]) = (low[BASE], high[BASE]);
            planner.expect_snow(pick, Bounds { low: low[SNOW], high: high[SNOW] });
        }
        planner
    }

    /// The last step planned.
    pub fn last(&self) -> &Step {
        &self.last
    }

    pub fn bytes(&self) -> usize {
        5 * self.stale.len() + 8 * self.unsettled.len()
    }

    /// Takes account of `edit`. For a step, returns what it can change;
    /// any other edit says itself where it lands.
    pub fn plan(&mut self, edit: &Edit) -> Picks {
        match edit {
            Edit::Step(order) => return self.step(order),
            Edit::Cell(write) if usize::from(write.channel) == SNOW => {
                self.expect_snow(write.pick(), Bounds::of([write.value]));
            }
            Edit::Cell(write) => self.mark_stale(write.pick()),
            Edit::Patch(patch) => self.patch(patch),
            Edit::Brush(brush) => {
                for (pick, _) in brush.pieces() {
                    let Bounds { low, high } = self.snow(pick);
                    self.expect_snow(pick, Bounds::of([brush.paint(low), brush.paint(high)]));
                }
            }
            Edit::ClearSeasonal => self.settle(&Weather::CLEAR),
            Edit::Reset => {
                self.base_low.fill(0);
                self.base_high.fill(0);
                self.settle(&Weather::ZERO);
            }
            Edit::Replace(cells, meta) => *self = Self::new(cells, meta),
        }
        Picks::default()
    }

    fn step(&mut self, order: &StepOrder) -> Picks {
        let last = self.last.clone();
        if order.weather != last.weather {
            self.last = Arc::new(Step::new(&order.weather, &self.window, Some(&last)));
        }
        let next = self.last.clone();
        let mut runs = Runs::new(&last, &next);
        let per_row = self.window.size.segments_per_row();
        let mut scratch = [(); 3].map(|()| vec![0; per_row]);
        let (residues, bases) = (self.unsettled.clone(), vec![Bounds::NONE; self.unsettled.len()]);
        let mut picks = Picks { segments: Vec::new(), bases, residues };
        for (row, (bases, residues)) in picks.bases.iter_mut().zip(&mut picks.residues).enumerate()
        {
            if *residues == 0 && Arc::ptr_eq(&last, &next) {
                continue;
            }
            let here = row * per_row..(row + 1) * per_row;
            bases.low = Bounds::of(self.base_low[here.clone()].iter().copied()).low;
            bases.high = Bounds::of(self.base_high[here].iter().copied()).high;
            let runs = runs.of_row(row, *bases);
            runs.iter().for_each(|run| *residues |= run.bases.residues());
            if *residues != 0 {
                let moving = self.step_row(row, runs, order.ease, &mut scratch);
                self.unsettled[row] = if moving { *residues } else { 0 };
                push_picks(&mut picks.segments, row, &scratch[0]);
            }
        }
        picks
    }

    /// Leaves the channels that can change in each of the row's segments in the first of `scratch`.
    /// Returns whether any snow is still on its way.
    fn step_row(
        &mut self,
        row: usize,
        runs: &[Run],
        ease: Ease,
        scratch: &mut [Vec<u8>; 3],
    ) -> bool {
        let count = scratch[0].len();
        let here = row * count..(row + 1) * count;
        let [channels, rose, fell] = scratch.each_mut().map(|bytes| &mut bytes[..count]);
        let (low, high) = (&self.base_low[here.clone()], &self.base_high[here.clone()]);
        let [rise, fall, stale] =
            [&mut self.rise, &mut self.fall, &mut self.stale].map(|bytes| &mut bytes[here.clone()]);

        channels.copy_from_slice(stale);
        for bytes in [&mut *stale, &mut *rose, &mut *fell] {
            bytes.fill(0);
        }
        for run in runs {
            let effective = u8::from(run.effective) << EFFECTIVE;
            for (amount, into) in [(effective, &mut *channels), (run.rise, rose), (run.fall, fell)]
            {
                if amount > 0 {
                    raise_where_touched(into, low, high, run, amount);
                }
            }
        }
        let rising = follow(rise, rose, ease.up, channels);
        let falling = follow(fall, fell, ease.down, channels);
        rising || falling
    }

    fn patch(&mut self, patch: &Patch) {
        let (size, channel) = (self.window.size, patch.channels.start);
        if channel != BASE && channel != SNOW {
            return;
        }
        for (pick, columns) in patch.rect.pieces(0) {
            let (index, whole) = (pick.index(size), columns == pick.columns(size));
            let bytes = patch.bytes_of(pick.row(), columns).iter().step_by(patch.channels.len());
            let written @ Bounds { low, high } = Bounds::of(bytes.copied());
            let snow = if channel == BASE { self.snow(pick) } else { written };
            if channel == BASE {
                self.base_low[index] = if whole { low } else { low.min(self.base_low[index]) };
                self.base_high[index] = if whole { high } else { high.max(self.base_high[index]) };
            }
            self.expect_snow(pick, snow);
            self.mark_stale(pick);
        }
    }

    /// Notes that every cell now holds exactly what `weather` gives.
    fn settle(&mut self, weather: &Weather) {
        self.last = Arc::new(Step::new(weather, &self.window, None));
        for bytes in [&mut self.rise, &mut self.fall, &mut self.stale] {
            bytes.fill(0);
        }
        self.unsettled.fill(0);
    }

    /// Bounds on a segment's targets. The curve only ever goes one way, so the ends decide.
    fn targets(&self, pick: Pick) -> Bounds {
        let (index, term) = (pick.index(self.window.size), self.last.rows[pick.row()]);
        Bounds::of(
            [self.base_low[index], self.base_high[index]].map(|base| self.last.goal(term, base)[0]),
        )
    }

    /// Bounds on a segment's snow.
    fn snow(&self, pick: Pick) -> Bounds {
        let (index, Bounds { low, high }) = (pick.index(self.window.size), self.targets(pick));
        Bounds {
            low: low.saturating_sub(self.rise[index]),
            high: high.saturating_add(self.fall[index]),
        }
    }

    /// Notes that some of a segment's cells may now hold any snow within `snow`.
    fn expect_snow(&mut self, pick: Pick, snow: Bounds) {
        let (index, targets) = (pick.index(self.window.size), self.targets(pick));
        self.rise[index] = self.rise[index].max(targets.high.saturating_sub(snow.low));
        self.fall[index] = self.fall[index].max(snow.high.saturating_sub(targets.low));
        self.unsettled[pick.row()] = u32::MAX;
    }

    fn mark_stale(&mut self, pick: Pick) {
        self.stale[pick.index(self.window.size)] = 1 << EFFECTIVE;
        self.unsettled[pick.row()] = u32::MAX;
    }
}

/// Raises `into` to `amount` for each segment whose base bytes reach into `run`.
fn raise_where_touched(into: &mut [u8], low: &[u8], high: &[u8], run: &Run, amount: u8) {
    for ((into, &low), &high) in into.iter_mut().zip(low).zip(high) {
        let touched = (low <= run.bases.high) & (high >= run.bases.low);
        *into = (*into).max(if touched { amount } else { 0 });
    }
}

/// Adds how far targets `moved` to the gaps, picks the snow of segments with one, and closes each by
/// `pace`. Returns whether any is left.
fn follow(gaps: &mut [u8], moved: &[u8], pace: u8, channels: &mut [u8]) -> bool {
    let snow = u8::from(pace > 0) << SNOW;
    let mut left = 0;
    for ((gap, &moved), channels) in gaps.iter_mut().zip(moved).zip(channels) {
        let open = gap.saturating_add(moved);
        *channels |= if open > 0 { snow } else { 0 };
        *gap = open.saturating_sub(pace);
        left |= *gap;
    }
    left > 0
}

fn push_picks(picks: &mut Vec<Pick>, row: usize, channels: &[u8]) {
    // Most segments are idle, so look at eight at a time and jump to the busy ones.
    for (group, eight) in channels.chunks(8).enumerate() {
        let bytes = <[u8; 8]>::try_from(eight)
            .unwrap_or_else(|_| std::array::from_fn(|at| eight.get(at).copied().unwrap_or(0)));
        let mut word = u64::from_le_bytes(bytes);
        while word != 0 {
            let at = word.trailing_zeros() as usize / 8;
            picks.push(Pick::new(row, group * 8 + at, bytes[at]));
            word &= !(0xff << (8 * at));
        }
    }
}
