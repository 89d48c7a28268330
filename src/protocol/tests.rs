//! The protocol against a pretend GPU of a few counters, where a lost or repeated job shows.

use super::*;
use crate::base::area::Area;

static COUNT: Kernel = Kernel { name: "count", source: "", has_layers: false, has_table: false };

const CELLS: usize = 8;

/// Each counter stands for this many cells, so that a few make a readback of everything the cheaper.
const WIDE: usize = 8192;

/// The counters that a batch covers, and whether it adds one to them.
type Work = (Vec<usize>, bool);

struct Encoder {
    batches: Vec<(BatchNumber, Work)>,
    fetch: Fetch,
    /// Every counter as of its last batch.
    expected: [u32; CELLS],
    outcome: Option<Outcome>,
    dropped: bool,
    records: Vec<(usize, u32)>,
}

struct World {
    protocol: Protocol<Work, usize>,
    encoders: Vec<Encoder>,
    wanted: [u32; CELLS],
    gpu: [u32; CELLS],
    ledger: u32,
    mirror: [u32; CELLS],
    /// The stamp that a failed submit finds in its buffer.
    stale: Option<u32>,
}

impl World {
    fn new() -> Self {
        let zero = [0; CELLS];
        Self {
            protocol: Protocol::new(CELLS * WIDE),
            encoders: vec![],
            wanted: zero,
            gpu: zero,
            ledger: 0,
            mirror: zero,
            stale: None,
        }
    }

    fn add(&mut self, (rows, counts): Work, rereads: Rereads) {
        let mut area = Area::default();
        rows.iter().for_each(|&row| area.add_span(row, 0..WIDE, 0));
        let job = Job::new(if counts { &COUNT } else { &READ[0] }, Footprint::new(0..1, area));
        self.protocol.add(&[job], rereads, (rows, counts));
    }

    fn count(&mut self, counter: usize) {
        self.wanted[counter] += 1;
        self.add((vec![counter], true), Rereads::Nothing);
    }

    fn update(&mut self, cells_wanted: bool) -> Option<usize> {
        self.protocol.drop_flights(|&at| self.encoders[at].dropped);
        let Order { extra, fetch } = self.protocol.order(cells_wanted)?;
        if let Some(rereads) = extra {
            let rows = match rereads {
                Rereads::Nothing => vec![],
                Rereads::Batches { after, through } => self
                    .protocol
                    .changed_between(after, through)
                    .map(|missed| missed.area.spans()[0].row())
                    .collect(),
                Rereads::Everything => (0..CELLS).collect(),
            };
            self.add((rows, false), rereads);
        }
        let batches =
            self.protocol.unrecorded().map(|(number, work)| (number, work.clone())).collect();
        self.encoders.push(Encoder {
            batches,
            fetch,
            expected: self.wanted,
            outcome: None,
            dropped: false,
            records: vec![],
        });
        self.protocol.launch(fetch, self.encoders.len() - 1);
        Some(self.encoders.len() - 1)
    }

    fn submit(&mut self, at: usize) {
        let encoder = &mut self.encoders[at];
        for (number, (rows, counts)) in &encoder.batches {
            let due = self.ledger + 1 == number.low_bits();
            self.ledger += u32::from(due);
            for &row in rows {
                self.gpu[row] += u32::from(due && *counts);
                if matches!(encoder.fetch, Fetch::Cells(first) if first <= *number) {
                    encoder.records.push((row, self.gpu[row]));
                }
            }
        }
        encoder.outcome =
            Some(Outcome::Submitted((encoder.fetch != Fetch::Nothing).then_some(self.ledger)));
    }

    fn spoil(&mut self, at: usize) {
        let stale = self.stale.filter(|_| self.encoders[at].fetch != Fetch::Nothing);
        (self.encoders[at].outcome, self.encoders[at].records) =
            (Some(Outcome::Submitted(stale)), vec![(0, 999)]);
    }

    fn poll(&mut self) {
        self.protocol.drop_flights(|&at| self.encoders[at].dropped);
        loop {
            let Some(outcome) =
                self.protocol.flights().next().and_then(|&at| self.encoders[at].outcome)
            else {
                return;
            };
            if let Outcome::Submitted(Some(stamp)) = outcome {
                self.stale = Some(stamp);
            }
            if let Some((at, true)) = self.protocol.land(outcome) {
                self.encoders[at].records.iter().for_each(|&(row, value)| self.mirror[row] = value);
                assert_eq!(
                    self.mirror, self.encoders[at].expected,
                    "the mirror is not a whole version"
                );
            }
        }
    }

    fn frame(&mut self, cells_wanted: bool) -> Option<Fetch> {
        let at = self.update(cells_wanted)?;
        self.submit(at);
        self.poll();
        Some(self.encoders[at].fetch)
    }

    #[track_caller]
    fn settle(&mut self) {
        self.poll();
        assert!((0..3).any(|_| self.frame(true).is_none()), "it never comes to rest");
        assert_eq!((self.gpu, self.mirror), (self.wanted, self.wanted));
        assert!(self.protocol.is_mirrored());
        assert_eq!((self.protocol.unconfirmed_cost().bytes, self.protocol.history_bytes()), (0, 0));
    }
}

#[test]
fn a_plain_frame_reads_its_own_records_and_then_rests() {
    let mut world = World::new();
    assert_eq!(world.protocol.order(true), None);
    world.count(3);
    let first = BatchNumber::default().next();
    assert_eq!(world.protocol.order(true), Some(Order { extra: None, fetch: Fetch::Cells(first) }));
    world.frame(true);
    assert_eq!((world.mirror[3], world.protocol.order(true)), (1, None));
}

#[test]
fn cells_that_were_not_wanted_are_reread_later_or_all_at_once() {
    for (frames, is_everything) in [(2, false), (40, true)] {
        let mut world = World::new();
        for frame in 0..frames {
            world.count(frame % CELLS);
            assert_eq!(world.frame(false), Some(Fetch::Stamp));
        }
        assert_eq!(world.protocol.order(false), None);
        let extra = world.protocol.order(true).unwrap().extra.unwrap();
        assert_eq!(extra == Rereads::Everything, is_everything);
        world.settle();
    }
}

#[test]
fn a_flight_that_is_dropped_again_and_again_adds_no_batch() {
    for unread_frames in [0, 2, 40] {
        let mut world = World::new();
        for _ in 0..unread_frames {
            world.count(1);
            world.frame(false);
        }
        world.count(2);
        let numbers = [(); 5].map(|()| {
            let at = world.update(true).unwrap();
            world.encoders[at].dropped = true;
            world.protocol.next_number()
        });
        assert_eq!(numbers, [numbers[0]; 5]);
        world.settle();
    }
}

#[test]
fn a_fifth_flight_reads_nothing_and_a_later_stamp_finds_that_it_failed() {
    let mut world = World::new();
    for at in 0..5 {
        world.count(at);
        world.update(true);
    }
    assert_eq!((world.encoders[4].fetch, world.protocol.order(true)), (Fetch::Nothing, None));
    (0..4).for_each(|at| world.submit(at));
    world.spoil(4);
    world.settle();
}

#[test]
fn batches_that_ran_with_no_readback_are_not_recorded_again() {
    let mut world = World::new();
    for at in 0..9 {
        world.count(at % CELLS);
        world.update(false);
    }
    (0..9).for_each(|at| world.submit(at));
    world.poll();
    assert!(!world.protocol.has_unrecorded());
    world.settle();
}

#[test]
fn any_mix_of_dropped_failed_and_late_encoders_ends_right() {
    for seed in 0..2000 {
        let (mut rng, mut world, mut held) =
            (fastrand::Rng::with_seed(seed), World::new(), Vec::new());
        for turn in 0.. {
            if turn >= 60 && held.is_empty() {
                break;
            }
            if turn < 60 {
                (0..rng.u8(..3)).for_each(|_| world.count(rng.usize(..CELLS)));
                held.extend(world.update(rng.u8(..4) > 0));
            }
            while !held.is_empty() && rng.u8(..3) > 0 {
                let at = held.remove(if rng.u8(..6) == 0 { rng.usize(..held.len()) } else { 0 });
                match rng.u8(..14) {
                    0 => world.encoders[at].dropped = true,
                    1 => world.spoil(at),
                    _ => world.submit(at),
                }
            }
            if rng.bool() {
                world.poll();
            }
        }
        world.settle();
    }
}

#[test]
fn batch_numbers_outlive_the_gpus_32_bits() {
    let last = BatchNumber::default().forward_to(u32::MAX);
    assert_eq!(last.forward_to(1), last.next().next());
}

#[test]
fn the_budget_grows_only_for_a_backlog_that_keeps_growing() {
    let (mut budget, usual) = (Budget::new(100), Cost::of_cells(1 << 24));
    (1..50).rev().for_each(|left| budget.note_left(left));
    assert!(budget.is_spent(usual));
    // It grows on every other update, and shrinks in between.
    (0..16).for_each(|update| budget.note_left(100 + 10 * update + update % 2 * 50));
    assert!(!budget.is_spent(usual));
    budget.note_left(0);
    assert!(budget.is_spent(usual));
}
