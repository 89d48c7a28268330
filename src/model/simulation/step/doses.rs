//! The cells whose influences changed between their last tick and their next.
//!
//! The overlay holds only the present. So the host works back from the present sums, through what has lately come and
//! gone, to what each such cell had. That cell then takes its tick in two parts: under its influences, and in the open.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Step;
use crate::base::sort::sort_by;
use crate::edit::Run;
use crate::model::simulation::calendar::{Moment, TICK};
use crate::model::simulation::forcing::Forcing;
use crate::overlay::{PARTS, Passage, Sum, total};

/// What one cell had over one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dose {
    /// The [`PARTS`] of the tick for which it had any influence, and the mean over those.
    pub parts: i32,
    pub forcing: Forcing,
}

/// Neighbouring cells of a row, and their doses for the first tick that the row takes in a step.
#[derive(Debug)]
pub struct Dosed {
    pub row: usize,
    pub cols: Range<usize>,
    pub doses: Vec<Dose>,
}

/// A passage over one run, and its time from the start of that row's tick.
type Crossing<'a> = (i32, &'a Passage, Run);

impl Step {
    pub fn has_doses(&self) -> bool {
        !self.recent.0.is_empty()
    }

    /// In order of row and column. `present` gives the sums of any cells now.
    pub fn doses(&self, present: &dyn Fn(&Run) -> Vec<Sum>) -> Vec<Dosed> {
        if self.has_doses() {
            self.doses_in(&self.bands(), &(0..usize::MAX), present)
        } else {
            vec![]
        }
    }

    pub(super) fn doses_in(
        &self,
        bands: &[Range<usize>],
        cols: &Range<usize>,
        present: &dyn Fn(&Run) -> Vec<Sum>,
    ) -> Vec<Dosed> {
        let mut rows: BTreeMap<usize, Vec<Crossing<'_>>> = BTreeMap::new();
        for (at, passages) in self.recent.0.iter().rev() {
            for (passage, band) in
                passages.iter().flat_map(|one| bands.iter().map(move |band| (one, band)))
            {
                for row in passage.rows.start.max(band.start)..passage.rows.end.min(band.end) {
                    let Some(start) = self.start_of(row).filter(|start| start < at) else {
                        continue;
                    };
                    for run in passage.influence.region.shape().runs_in(row, &self.world.placement)
                    {
                        let cols = run.cols.start.max(cols.start)..run.cols.end.min(cols.end);
                        if !cols.is_empty() {
                            rows.entry(row).or_default().push((
                                at - start,
                                passage,
                                Run { cols, ..run },
                            ));
                        }
                    }
                }
            }
        }
        rows.into_iter()
            .flat_map(|(row, crossings)| self.doses_of(row, &crossings, present))
            .collect()
    }

    /// When the time that a row's first tick stands for began, in the terms of `recent`.
    fn start_of(&self, row: usize) -> Option<i32> {
        let taken = self.taken_by(row);
        let turn = (Moment::from(self.turn_of(row)) * Moment::from(PARTS) / TICK) as i32;
        (!taken.is_empty()).then_some((taken.start as i32 - 1) * PARTS + turn)
    }

    /// `crossings` has the latest first.
    fn doses_of(
        &self,
        row: usize,
        crossings: &[Crossing<'_>],
        present: &dyn Fn(&Run) -> Vec<Sum>,
    ) -> Vec<Dosed> {
        let mut spans: Vec<Range<usize>> =
            crossings.iter().map(|(.., run)| run.cols.clone()).collect();
        sort_by(&mut spans, |a, b| a.start.cmp(&b.start));
        spans.dedup_by(|later, kept| {
            let touches = later.start <= kept.end;
            kept.end = if touches { kept.end.max(later.end) } else { kept.end };
            touches
        });
        let begin = |cols: &Range<usize>| {
            let sums = present(&Run { row, cols: cols.clone(), shift: 0 });
            (vec![Tally { since: PARTS, dose: Dose::default() }; sums.len()], sums)
        };
        let mut cells: Vec<(Vec<Tally>, Vec<Sum>)> = spans.iter().map(begin).collect();
        for (at, Passage { influence, came, .. }, run) in crossings {
            let span = spans.partition_point(|cols| cols.end <= run.cols.start);
            let own = run.cols.start - spans[span].start..run.cols.end - spans[span].start;
            let (tallies, sums) = &mut cells[span];
            own.clone().for_each(|cell| tallies[cell].back_to(*at, sums[cell]));
            influence.add_to(
                &mut sums[own],
                run,
                &self.world.placement,
                if *came { -1 } else { 1 },
            );
        }
        let end = |(cols, (tallies, sums)): (Range<usize>, (Vec<Tally>, Vec<Sum>))| {
            let doses = tallies.into_iter().zip(sums).map(|(tally, sum)| tally.end(sum));
            Dosed { row, cols, doses: doses.collect() }
        };
        spans.into_iter().zip(cells).map(end).collect()
    }
}

/// What one cell has had from some time until its tick, with each amount multiplied by how long it lasted.
#[derive(Clone, Copy)]
struct Tally {
    since: i32,
    dose: Dose,
}

impl Tally {
    /// Counts `sum` from an earlier time.
    fn back_to(&mut self, at: i32, sum: Sum) {
        let parts = (self.since - at).max(0);
        let word = if parts > 0 { Forcing::word_of(total(sum)) } else { 0 };
        if word != 0 {
            let (had, all) = (Forcing::unpack(word as i32), &mut self.dose.forcing);
            all.warmth += had.warmth * parts;
            all.falling += had.falling * parts;
            all.fire += had.fire * parts;
            all.blizzard += had.blizzard * parts;
            self.dose.parts += parts;
        }
        self.since -= parts;
    }

    fn end(mut self, sum: Sum) -> Dose {
        self.back_to(0, sum);
        let Dose { parts, forcing: Forcing { warmth, falling, fire, blizzard } } = self.dose;
        let [warmth, falling, fire, blizzard] =
            [warmth, falling, fire, blizzard].map(|sum| sum / parts.max(1));
        Dose { parts, forcing: Forcing { warmth, falling, fire, blizzard } }
    }
}

/// Cuts some columns of a row at the ends of its dosed runs. Each piece comes with its doses, or with none.
pub fn pieces(
    all: &[Dosed],
    row: usize,
    cols: Range<usize>,
) -> impl Iterator<Item = (Range<usize>, &[Dose])> {
    let own = all[all.partition_point(|run| run.row < row)..]
        .iter()
        .take_while(move |run| run.row == row);
    let ends =
        own.map(|run| (run.cols.clone(), &run.doses[..])).chain([(cols.end..cols.end, &[][..])]);
    let with_gap = |start: &mut usize, (cols, doses): (Range<usize>, _)| {
        let gap = std::mem::replace(start, cols.end)..cols.start;
        Some([(gap, &[][..]), (cols, doses)])
    };
    ends.scan(cols.start, with_gap).flatten().filter(|(cols, _)| !cols.is_empty())
}
