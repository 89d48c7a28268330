//! The state machine.
//!
//! The jobs of one update form a numbered *batch*. The GPU keeps the number of the last batch that took
//! effect, and runs a batch only if it is the very next. So recording a batch again is always safe.
//!
//! One recording into the host's encoder is a *flight*. It reads back a *stamp*, the GPU's number, and
//! usually the records of its jobs. A batch is kept until a stamp confirms it. If a flight is dropped,
//! or its stamp is not the one expected, its batches are recorded again.

use std::collections::VecDeque;

use super::history::History;
use super::{BatchNumber, Cost, Footprint, Job};

/// Flights that read back at once. Hosts run two or three frames ahead of the GPU.
const SLOTS: usize = 4;

/// What a batch that only reads brings the mirror.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rereads {
    Nothing,
    /// The cells that the batches after `after` changed, up to `through`.
    Batches {
        after: BatchNumber,
        through: BatchNumber,
    },
    Everything,
}

/// What a flight reads back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fetch {
    /// Every slot is busy. A later stamp answers for this flight too.
    Nothing,
    Stamp,
    /// The stamp, and the records of every batch from this one on.
    Cells(BatchNumber),
}

/// What the next flight is to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    /// A batch to add first, which only reads.
    pub extra: Option<Rereads>,
    pub fetch: Fetch,
}

/// How a flight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Its encoder was dropped, or its buffers could not be read.
    Failed,
    /// It was submitted, and this is in the place of its stamp. A submit that fails validation still
    /// maps its buffers, so the stamp may be an old one or none.
    Submitted(Option<u32>),
}

#[derive(Debug)]
struct Batch<B> {
    number: BatchNumber,
    cost: Cost,
    cells: usize,
    rereads: Rereads,
    payload: B,
}

#[derive(Debug)]
struct Flight<F> {
    last: BatchNumber,
    fetch: Fetch,
    cells: usize,
    /// This flight or an earlier one failed. A readback holds only what changed since the one before,
    /// so the cells of a flight after a failure are of no use.
    void: bool,
    payload: F,
}

/// `B` is what the caller keeps with each batch, and `F` with each flight.
#[derive(Debug)]
pub struct Protocol<B, F> {
    cells: usize,
    /// The batches after `confirmed`.
    batches: VecDeque<Batch<B>>,
    flights: VecDeque<Flight<F>>,
    history: History,
    /// The last batch that a stamp has shown to have taken effect.
    confirmed: BatchNumber,
    /// The last batch of a flight that landed with no stamp. It counts as run until a stamp says otherwise.
    presumed: BatchNumber,
    /// The last batch that changes cells.
    changed: BatchNumber,
    /// The last batch whose cells the mirror holds.
    mirrored: BatchNumber,
}

impl<B, F> Protocol<B, F> {
    /// For a climate of so many cells, over all its planes.
    pub fn new(cells: usize) -> Self {
        let start = BatchNumber::default();
        Self {
            cells,
            batches: VecDeque::new(),
            flights: VecDeque::new(),
            history: History::new((cells / 16).max(16 << 10)),
            confirmed: start,
            presumed: start,
            changed: start,
            mirrored: start,
        }
    }

    /// Follows a climate that has gained a plane.
    pub fn set_cells(&mut self, cells: usize) {
        self.cells = cells;
    }

    /// The most cells on their way back at once: a little more than the whole climate.
    fn most_cells(&self) -> usize {
        self.cells + self.cells / 4 + (1 << 14)
    }

    pub fn next_number(&self) -> BatchNumber {
        self.newest().next()
    }

    /// Adds the batch of `jobs`, which has [`next_number`](Self::next_number).
    pub fn add(&mut self, jobs: &[Job], rereads: Rereads, payload: B) {
        let (number, cells) =
            (self.next_number(), jobs.iter().map(|job| job.footprint.cells()).sum());
        for job in jobs.iter().filter(|job| job.writes()) {
            self.history.add(number, job.footprint.clone());
            self.changed = number;
        }
        self.batches.push_back(Batch { number, cost: Cost::of(jobs), cells, rereads, payload });
    }

    /// What to record now, if anything.
    pub fn order(&self, cells_wanted: bool) -> Option<Order> {
        let has_work = self.has_unrecorded();
        if self.flights.iter().filter(|flight| flight.fetch != Fetch::Nothing).count() >= SLOTS {
            return has_work.then_some(Order { extra: None, fetch: Fetch::Nothing });
        }
        if cells_wanted && self.promised() < self.changed {
            let ((order, cells), busy) = (
                self.order_of_cells(),
                self.flights.iter().map(|flight| flight.cells).sum::<usize>(),
            );
            if busy == 0 || busy + cells <= self.most_cells() {
                return Some(order);
            }
        }
        // A stamp is fresh only if it confirms something new, so with no work it needs an empty batch.
        let stamped = self.last_sound(|fetch| fetch != Fetch::Nothing).max(self.confirmed);
        (stamped < self.newest()).then_some(Order {
            extra: (!has_work).then_some(Rereads::Nothing),
            fetch: Fetch::Stamp,
        })
    }

    /// The cheapest way to bring the mirror up to the newest batch, and the cells that it reads.
    fn order_of_cells(&self) -> (Order, usize) {
        let (after, through) = (self.promised(), self.recorded());
        let from = |first: BatchNumber, extra: Option<Rereads>| Order {
            extra,
            fetch: Fetch::Cells(first),
        };
        // A flight that is made again finds its rereads still among the batches, and uploads nothing.
        if let Some(whole) =
            self.unrecorded_batches().rfind(|batch| batch.rereads == Rereads::Everything)
            && self.cells_from(whole.number.next()) <= self.most_cells()
        {
            return (from(whole.number, None), self.cells_from(whole.number));
        }
        let covers = |batch: &Batch<B>| matches!(batch.rereads, Rereads::Batches { after: its_after, through: its_through } if its_after <= after && through <= its_through);
        let missed = match self.unrecorded_batches().any(covers) {
            true => Some(0),
            false => self
                .history
                .between(after, through)
                .map(|missed| missed.map(Footprint::cells).sum()),
        };
        let own = self.cells_from(through.next());
        match missed.filter(|missed| missed + own <= self.most_cells()) {
            Some(missed) => (
                from(through.next(), (missed > 0).then_some(Rereads::Batches { after, through })),
                missed + own,
            ),
            None => (from(self.next_number(), Some(Rereads::Everything)), self.cells),
        }
    }

    /// The cells that a [`Rereads::Batches`] stands for.
    pub fn changed_between(
        &self,
        after: BatchNumber,
        through: BatchNumber,
    ) -> impl Iterator<Item = &Footprint> {
        self.history.between(after, through).into_iter().flatten()
    }

    /// The batches that the next flight records.
    pub fn unrecorded(&self) -> impl Iterator<Item = (BatchNumber, &B)> {
        self.unrecorded_batches().map(|batch| (batch.number, &batch.payload))
    }

    pub fn has_unrecorded(&self) -> bool {
        self.recorded() < self.newest()
    }

    pub fn unrecorded_cost(&self) -> Cost {
        self.unrecorded_batches().fold(Cost::default(), |sum, batch| sum + batch.cost)
    }

    /// Notes that every unrecorded batch has been recorded.
    pub fn launch(&mut self, fetch: Fetch, payload: F) {
        let cells = if let Fetch::Cells(first) = fetch { self.cells_from(first) } else { 0 };
        self.flights.push_back(Flight { last: self.newest(), fetch, cells, void: false, payload });
    }

    /// Oldest first.
    pub fn flights(&self) -> impl Iterator<Item = &F> {
        self.flights.iter().map(|flight| &flight.payload)
    }

    /// The newest flight that is bringing cells, unless one before it has failed.
    pub fn last_bringing_cells(&self) -> Option<&F> {
        self.flights
            .iter()
            .rfind(|flight| !flight.void && matches!(flight.fetch, Fetch::Cells(_)))
            .map(|flight| &flight.payload)
    }

    /// Ends each flight whose encoder is known to have been dropped, without waiting for older ones.
    pub fn drop_flights(&mut self, is_dropped: impl Fn(&F) -> bool) {
        let mut failed = false;
        self.flights.retain_mut(|flight| {
            let dropped = is_dropped(&flight.payload);
            failed |= dropped && !flight.void;
            flight.void |= failed;
            !dropped
        });
    }

    /// Ends the oldest flight. Returns it, and whether its cells are to go into the mirror.
    pub fn land(&mut self, outcome: Outcome) -> Option<(F, bool)> {
        let flight = self.flights.pop_front()?;
        let news = match outcome {
            Outcome::Submitted(Some(stamp)) => Some(self.confirmed.forward_to(stamp)),
            _ => None,
        };
        // Every older stamp has been landed, so an old one left in the buffer is never news.
        let news = news.filter(|&stamp| stamp > self.confirmed && stamp <= self.newest());
        if let Some(stamp) = news {
            self.batches.retain(|batch| batch.number > stamp);
            self.confirmed = stamp;
        }
        let ran = news == Some(flight.last)
            || (flight.fetch == Fetch::Nothing && outcome != Outcome::Failed);
        if !flight.void {
            self.presumed = if ran { flight.last } else { self.confirmed };
        }
        if !ran && !flight.void {
            self.flights.iter_mut().for_each(|later| later.void = true);
        }
        let has_cells = ran && !flight.void && matches!(flight.fetch, Fetch::Cells(_));
        if has_cells {
            self.mirrored = flight.last;
            self.history.drop_through(flight.last);
        }
        Some((flight.payload, has_cells))
    }

    /// Whether the mirror holds the effect of every batch.
    pub fn is_mirrored(&self) -> bool {
        self.mirrored >= self.changed
    }

    pub fn unconfirmed_cost(&self) -> Cost {
        self.batches.iter().fold(Cost::default(), |sum, batch| sum + batch.cost)
    }

    /// The last batch that is known to have run.
    pub fn confirmed(&self) -> BatchNumber {
        self.confirmed
    }

    pub fn history_bytes(&self) -> usize {
        self.history.bytes()
    }

    fn newest(&self) -> BatchNumber {
        self.batches.back().map_or(self.confirmed, |batch| batch.number)
    }

    /// The last batch of the newest flight that is not void and whose fetch `counts`.
    fn last_sound(&self, counts: impl Fn(Fetch) -> bool) -> BatchNumber {
        self.flights
            .iter()
            .rfind(|flight| !flight.void && counts(flight.fetch))
            .map_or_else(BatchNumber::default, |flight| flight.last)
    }

    /// The last batch that has taken effect, or will once the flights have landed.
    fn recorded(&self) -> BatchNumber {
        self.last_sound(|_| true).max(self.presumed).max(self.confirmed)
    }

    /// The last batch that the mirror will hold once the flights have landed.
    fn promised(&self) -> BatchNumber {
        self.last_sound(|fetch| matches!(fetch, Fetch::Cells(_))).max(self.mirrored)
    }

    fn batches_from(&self, first: BatchNumber) -> impl DoubleEndedIterator<Item = &Batch<B>> {
        self.batches.range(self.batches.partition_point(|batch| batch.number < first)..)
    }

    fn unrecorded_batches(&self) -> impl DoubleEndedIterator<Item = &Batch<B>> {
        self.batches_from(self.recorded().next())
    }

    fn cells_from(&self, first: BatchNumber) -> usize {
        self.batches_from(first).map(|batch| batch.cells).sum()
    }
}
