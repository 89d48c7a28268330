//! Which base bytes a step treats differently from the one before, in one row.

use crate::season::Step;

/// Neighbouring base bytes whose goals moved in the same way.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub low: u8,
    pub high: u8,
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
    /// The row terms that `runs` is for. Under local scope every row has the same.
    terms: Option<(i32, i32)>,
    runs: Vec<Run>,
}

impl<'a> Runs<'a> {
    pub fn new(last: &'a Step, next: &'a Step) -> Self {
        Self { last, next, terms: None, runs: Vec::new() }
    }

    pub fn of_row(&mut self, row: usize) -> &[Run] {
        let terms = (self.last.rows[row], self.next.rows[row]);
        if self.terms.replace(terms) != Some(terms) {
            self.runs.clear();
            for base in self.last.bases_in_doubt(self.next, row).map(|base| base as u8) {
                let (old, new) = (self.last.goal(terms.0, base), self.next.goal(terms.1, base));
                if old != new {
                    self.push(Run {
                        low: base,
                        high: base,
                        rise: new[0].saturating_sub(old[0]),
                        fall: old[0].saturating_sub(new[0]),
                        effective: old[1] != new[1],
                    });
                }
            }
        }
        &self.runs
    }

    fn push(&mut self, run: Run) {
        match self.runs.last_mut() {
            Some(last) if last.high + 1 == run.low && last.kind() == run.kind() => {
                last.high = run.high;
                last.rise = last.rise.max(run.rise);
                last.fall = last.fall.max(run.fall);
            }
            _ => self.runs.push(run),
        }
    }
}
