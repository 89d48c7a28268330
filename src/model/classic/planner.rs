//! Finds the cells that a step can change, without looking at a cell.
//!
//! It compares the step with the one before, row by row. In a usual frame that names about one base
//! byte in a row, and the row's index then names its columns. A cell may be listed and turn out
//! unchanged, but one that changes is always listed, and none is listed twice.

use super::ease::Ease;
use super::row::{Row, SEGMENT};
use super::rule::{Rule, Terms};
use super::{Coefficients, Plan, Step};
use crate::base::area::Area;
use crate::base::byte_set::ByteSet;
use crate::base::parallel::{for_each_chunk, map_range};
use crate::edit::Stroke;
use crate::map::Placement;
use crate::store::Plane;

/// A listed cell costs about this many times as much as one in an unbroken span.
const LISTED_COST: usize = 3;

#[derive(Debug)]
pub struct Planner {
    width: usize,
    rows: Vec<Row>,
    terms: Terms,
    /// The last step, which every row's gaps are measured from.
    last: (Coefficients, Rule, Vec<i32>),
    /// Cells in rows whose base bytes have been edited since then, counted once for each stroke.
    unsorted: usize,
    /// Whether every row is settled, so that repeating the last step changes nothing.
    settled: bool,
}

impl Planner {
    pub fn new(coefficients: &Coefficients, placement: &Placement, plane: &Plane) -> Self {
        let (size, rule, mut terms) =
            (placement.size, Rule::new(coefficients), Terms::new(placement));
        let last = terms.of(coefficients);
        let rows = map_range(size.height as usize, size.cells(), |row| {
            Row::new(plane.row(row), |base| rule.goal(last[row], base))
        });
        Self {
            width: size.width as usize,
            rows,
            terms,
            last: (*coefficients, rule, last),
            unsorted: 0,
            settled: false,
        }
    }

    pub fn note(&mut self, stroke: &Stroke<'_>) {
        let (_, rule, terms) = &self.last;
        self.rows[stroke.row].note(stroke, self.width, |base| rule.goal(terms[stroke.row], base));
        self.unsorted += if stroke.channels.start == 0 { self.width } else { 0 };
        self.settled = false;
    }

    pub fn plan(&mut self, step: &Step) -> Plan {
        if self.settled && step.coefficients == self.last.0 {
            return Plan { area: Area::default(), rule: self.last.1.clone(), ease: step.ease };
        }
        if self.unsorted > 0 {
            for_each_chunk(&mut self.rows, 16, std::mem::take(&mut self.unsorted), |_, rows| {
                rows.iter_mut().for_each(Row::sort)
            });
        }
        let (rule, terms) = (Rule::new(&step.coefficients), self.terms.of(&step.coefficients));
        let due = self.due_classes(&rule, &terms, step.ease);
        let area = self.list(&due, &terms);
        self.last = (step.coefficients, rule.clone(), terms);
        Plan { area, rule, ease: step.ease }
    }

    /// Moves every row on by the step. Returns those in which anything may change, with their classes.
    fn due_classes(&mut self, rule: &Rule, terms: &[i32], ease: Ease) -> Vec<(usize, ByteSet)> {
        let (_, last_rule, last_terms) = &self.last;
        let (same_rule, mut due) = (rule.same_as(last_rule), Vec::new());
        // Under local scope every row has the same terms, so one comparison serves them all.
        let mut shared: Option<([i32; 2], Option<ByteSet>)> = None;
        self.settled = true;
        for (at, (row, (&from, &to))) in
            self.rows.iter_mut().zip(last_terms.iter().zip(terms)).enumerate()
        {
            let goals = |base: u8| [last_rule.goal(from, base), rule.goal(to, base)];
            let quick = same_rule.then(|| rule.bases_that_cross([from, to])).flatten();
            let moved = quick.unwrap_or_else(|| match &mut shared {
                Some((terms, moved)) if *terms == [from, to] => *moved.get_or_insert_with(|| {
                    (0..=255).filter(|&base| goals(base)[0] != goals(base)[1]).collect()
                }),
                _ => {
                    shared = Some(([from, to], None));
                    ByteSet::FULL
                }
            });
            if moved & row.index.bases != ByteSet::EMPTY || !row.is_settled() {
                due.push((at, row.step(moved, goals, ease)));
                self.settled &= row.is_settled();
            }
        }
        due
    }

    /// The cells of the due classes and segments, tagged with their row's term.
    fn list(&self, due: &[(usize, ByteSet)], terms: &[i32]) -> Area {
        // Each class lies somewhere else in memory. Finding them all in one short loop lets the processor
        // wait for many at once.
        let mut classes: Vec<(usize, &[u16])> = Vec::with_capacity(2 * due.len());
        for &(row, bases) in due {
            let index = &self.rows[row].index;
            if bases != index.bases {
                classes.extend(bases.iter().map(|base| (row, index.cols(base))));
            }
        }
        std::hint::black_box(
            classes.iter().fold(0, |sum, (_, cols)| sum ^ cols[0] ^ cols[cols.len() - 1]),
        );

        let (mut area, mut rest, mut cols) = (Area::default(), classes.as_slice(), Vec::new());
        for &(at, bases) in due {
            let (row, tag) = (&self.rows[at], terms[at] as u32);
            let classes;
            (classes, rest) =
                rest.split_at(rest.iter().take_while(|(its_row, _)| *its_row == at).count());
            if bases == row.index.bases
                || LISTED_COST * classes.iter().map(|(_, cols)| cols.len()).sum::<usize>()
                    > self.width
            {
                area.add_span(at, 0..self.width, tag);
                continue;
            }
            cols.clear();
            classes.iter().for_each(|(_, class)| cols.extend_from_slice(class));
            if let Some(segments) = row.due_segments() {
                cols.retain(|&col| !segments[usize::from(col) / SEGMENT]);
                let mut start = 0;
                for run in segments.chunk_by(|a, b| a == b) {
                    let end = (start + run.len() * SEGMENT).min(self.width);
                    area.add_span(at, if run[0] { start..end } else { 0..0 }, tag);
                    start = end;
                }
            }
            area.add_points(at, &cols, tag);
        }
        area
    }

    pub fn bytes(&self) -> usize {
        self.rows.iter().map(Row::bytes).sum::<usize>()
            + self.terms.bytes()
            + size_of_val(&*self.last.2)
    }
}
