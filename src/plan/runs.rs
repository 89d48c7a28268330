//! Which base bytes a step treats differently from the one before, in one row.

use super::Bounds;
use crate::season::Step;

/// Neighbouring base bytes whose goals moved in the same way.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub bases: Bounds,
    /// The most that the target snow of any of them rose, and fell.
    pub rise: u8,
    pub fall: u8,
    /// Whether their effective temperature changed.
    pub effective: bool,
}

impl Run {
    fn kind(&self) -> (bool, bool, bool) {
        (self.rise > 0, self.fall > 0, self.effective)
    }
}

/// Finds the runs of each row for one pair of steps.
pub struct Runs<'a> {
    last: &'a Step,
    next: &'a Step,
    /// The row terms and bases that `runs` is for.
    known: Option<((i32, i32), Bounds)>,
    runs: Vec<Run>,
}

impl<'a> Runs<'a> {
    pub fn new(last: &'a Step, next: &'a Step) -> Self {
        Self { last, next, known: None, runs: Vec::new() }
    }

    /// The runs among `bases`, and maybe more.
    pub fn of_row(&mut self, row: usize, mut bases: Bounds) -> &[Run] {
        let terms = (self.last.rows[row], self.next.rows[row]);
        match self.known {
            Some(known) if known == (terms, Bounds::ALL) => return &self.runs,
            // Under local scope every row has the same terms, so one answer serves them all.
            Some((known, _)) if known == terms => bases = Bounds::ALL,
            _ => {}
        }
        self.known = Some((terms, bases));
        self.runs.clear();
        let (last, next) = (self.last, self.next);
        let doubt = last.bases_in_doubt(next, row);
        for base in doubt.start.max(bases.low.into())..doubt.end.min(i32::from(bases.high) + 1) {
            let base = base as u8;
            let (old, new) = (last.goal(terms.0, base), next.goal(terms.1, base));
            if old != new {
                self.push(Run {
                    bases: Bounds::of([base]),
                    rise: new[0].saturating_sub(old[0]),
                    fall: old[0].saturating_sub(new[0]),
                    effective: old[1] != new[1],
                });
            }
        }
        &self.runs
    }

    fn push(&mut self, run: Run) {
        match self.runs.last_mut() {
            Some(last) if last.bases.high + 1 == run.bases.low && last.kind() == run.kind() => {
                last.bases.high = run.bases.high;
                last.rise = last.rise.max(run.rise);
                last.fall = last.fall.max(run.fall);
            }
            _ => self.runs.push(run),
        }
    }
}
