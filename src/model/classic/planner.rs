//! Finds the cells that a step can change, without looking at a cell.
//!
//! It compares the step with the one before, row by row. In a usual frame that names about one base
//! byte in a row, and the row's index then names its columns. A cell may be listed and turn out
//! unchanged, but one that changes is always listed, and none is listed twice.

use std::ops::Range;

use super::covered::Covered;
use super::curve::ONE_BYTE;
use super::due::{Due, list};
use super::ease::Ease;
use super::row::{Row, SEGMENT};
use super::rule::{Rule, Terms};
use super::{Coefficients, Plan, Step};
use crate::base::area::Area;
use crate::base::byte_set::ByteSet;
use crate::base::cell::BASE;
use crate::base::parallel::{for_each_chunk, map_range};
use crate::edit::Stroke;
use crate::map::Placement;
use crate::store::Planes;

#[derive(Debug)]
pub struct Planner {
    width: usize,
    rows: Vec<Row>,
    /// Each row's [`Row::settled_bases`]. Most rows of a frame are dismissed by this, and never read.
    settled_bases: Vec<Option<[u8; 2]>>,
    terms: Terms,
    /// The last step, which every row's gaps are measured from.
    last: (Coefficients, Rule, Vec<i32>),
    /// Cells in rows whose base bytes have been edited since then, counted once for each stroke.
    unsorted: usize,
    covered: Covered,
}

impl Planner {
    pub fn new(coefficients: &Coefficients, placement: &Placement, planes: &Planes) -> Self {
        let (size, rule, mut terms) =
            (placement.size, Rule::new(coefficients), Terms::new(placement));
        let last = terms.of(coefficients);
        let rows = map_range(size.height as usize, size.cells(), |row| {
            Row::new(planes.first.row(row), |base| rule.goal(last[row], base))
        });
        let mut planner = Self {
            covered: Covered::new(planes.layer(1), size.height as usize),
            width: size.width as usize,
            settled_bases: rows.iter().map(Row::settled_bases).collect(),
            rows,
            terms,
            last: (*coefficients, rule, last),
            unsorted: 0,
        };
        (0..size.height as usize).for_each(|row| planner.open_covered(row, &(0..planner.width)));
        planner
    }

    /// Gaps are measured from the goal of a cell's class, which a covered cell does not share.
    fn open_covered(&mut self, row: usize, cols: &Range<usize>) {
        for segment in self.covered.among(row, cols) {
            self.rows[row].open(segment);
            self.settled_bases[row] = None;
        }
    }

    pub fn note_overlay(&mut self, stroke: &Stroke<'_>) {
        self.covered.note(stroke);
        stroke.pieces(SEGMENT).for_each(|(segment, _)| self.rows[stroke.row].open(segment));
        self.settled_bases[stroke.row] = None;
    }

    pub fn note(&mut self, stroke: &Stroke<'_>) {
        let (_, rule, terms) = &self.last;
        self.rows[stroke.row].note(stroke, self.width, |base| rule.goal(terms[stroke.row], base));
        if stroke.channels.contains(&BASE) {
            self.unsorted = self.unsorted.saturating_add(self.width);
        }
        self.settled_bases[stroke.row] = None;
        self.open_covered(stroke.row, &stroke.cols);
    }

    pub fn plan(&mut self, step: &Step) -> Plan {
        let has_overlay = !self.covered.is_empty();
        for (row, segment) in
            self.covered.influenced().take_while(|_| step.coefficients != self.last.0)
        {
            self.rows[row].open(segment);
            self.settled_bases[row] = None;
        }
        if step.coefficients == self.last.0 && self.settled_bases.iter().all(Option::is_some) {
            return Plan {
                area: Area::default(),
                rule: self.last.1.clone(),
                ease: step.ease,
                has_overlay,
            };
        }
        if self.unsorted > 0 {
            for_each_chunk(&mut self.rows, 16, std::mem::take(&mut self.unsorted), |_, rows| {
                rows.iter_mut().for_each(Row::sort)
            });
        }
        let (rule, terms) = (Rule::new(&step.coefficients), self.terms.of(&step.coefficients));
        let due = self.find_due(&rule, &terms, step.ease);
        let area = list(&due, &self.rows, &terms, self.width);
        self.last = (step.coefficients, rule.clone(), terms);
        Plan { area, rule, ease: step.ease, has_overlay }
    }

    /// Moves every row on by the step, and returns what it can change.
    fn find_due(&mut self, rule: &Rule, terms: &[i32], ease: Ease) -> Vec<(u16, Due)> {
        let (_, last_rule, last_terms) = &self.last;
        let (same_rule, mut due) = (rule.same_as(last_rule), Vec::with_capacity(terms.len()));
        // Under local scope every row has the same terms, so one comparison of all 256 goals serves them all.
        let mut shared: Option<([i32; 2], ByteSet)> = None;
        let rows =
            self.rows.iter_mut().zip(&mut self.settled_bases).zip(last_terms.iter().zip(terms));
        for (at, ((row, settled), (&from, &to))) in rows.enumerate() {
            let only_snow = same_rule && rule.moves_only_snow([from, to]);
            let pace = if to < from { ease.up } else { ease.down };
            if let Some(bounds) = *settled
                && only_snow
                && pace > 0
                && from.abs_diff(to) <= rule.curve.closest
            {
                // The usual case. No target moves by more than a byte, so snow keeps up and the row stays settled.
                rule.crossings([from, to], bounds, |base| {
                    if row.index.bases.contains(base) {
                        due.push((at as u16, Due::Class(base)));
                    }
                });
                continue;
            }
            let goals = |base: u8| [last_rule.goal(from, base), rule.goal(to, base)];
            let warmest = row.index.bounds[1];
            if ease == Ease::SNAP
                && rule.gain == ONE_BYTE
                && goals(warmest)[0][1] != goals(warmest)[1][1]
            {
                // A jump in time. Nearly every cell changes, and all reach their goals.
                *settled = Some(row.settle());
                due.push((at as u16, Due::Everything));
                continue;
            }
            let mut moved = ByteSet::EMPTY;
            match shared {
                _ if only_snow => {
                    rule.crossings([from, to], row.index.bounds, |base| moved.insert(base))
                }
                Some((its_terms, its_moved)) if its_terms == [from, to] => moved = its_moved,
                _ if terms.get(at + 1) == Some(&to) => {
                    moved = (0..=255).filter(|&base| goals(base)[0] != goals(base)[1]).collect();
                    shared = Some(([from, to], moved));
                }
                _ => moved = ByteSet::FULL,
            }
            let classes = row.step(moved, goals, ease);
            *settled = row.settled_bases();
            if classes == row.index.bases {
                due.push((at as u16, Due::Everything));
            } else {
                classes.iter().for_each(|base| due.push((at as u16, Due::Class(base))));
                due.extend(row.is_edited().then_some((at as u16, Due::Segments)));
            }
        }
        due
    }

    pub fn bytes(&self) -> usize {
        self.rows.iter().map(Row::bytes).sum::<usize>()
            + self.terms.bytes()
            + self.covered.bytes()
            + size_of_val(&*self.last.2)
            + size_of_val(&*self.settled_bases)
    }
}
