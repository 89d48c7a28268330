//! What the influences add up to at each cell, at a cost that does not grow with how many overlap.
//!
//! The map is cut into squares, and each knows the influences that touch it. Where those are few, a cell's sum is
//! worked out when it is needed. A crowded square keeps its sums, and takes an influence off them when that leaves.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{INFLUENCED, Influence, Influences, PER_BLIZZARD};
use crate::edit::{Ink, Region, Run, Stroke};
use crate::map::Placement;

/// The cells along a square's side.
const SIDE: usize = 16;

/// A square keeps its sums from when it has more influences than the second of these, until it has no more than
/// the first. They are apart so that one influence that comes and goes does not make and drop them each time.
const CROWD: [usize; 2] = [3, 8];

/// The warmth, precipitation and blizzard at one cell, each within its limits.
pub type Total = [i32; 3];

/// The same with no limits, in 256ths.
pub type Sum = [i64; 3];

pub fn total(sum: Sum) -> Total {
    let limits = [2047, 2047, PER_BLIZZARD.into()];
    [0, 1, 2].map(|at| ((sum[at] + 128) >> 8).clamp(-limits[at], limits[at]) as i32)
}

#[derive(Clone, Debug, Default)]
struct Square {
    keys: BTreeSet<u64>,
    sums: Option<Box<[[Sum; SIDE]; SIDE]>>,
}

#[derive(Debug)]
pub struct Sums {
    placement: Placement,
    /// Row by row, with `None` for one that no influence touches.
    squares: Vec<Option<Box<Square>>>,
}

impl Sums {
    pub fn new(influences: &Influences, placement: Placement) -> Self {
        let [across, down] = [placement.size.width, placement.size.height]
            .map(|side| (side as usize).div_ceil(SIDE));
        let mut sums = Self { placement, squares: vec![None; across * down] };
        for (key, influence) in influences.all() {
            // A crowd's sums wait until it next changes, since most never do.
            sums.enter(key, [None, Some(influence)]);
        }
        sums
    }

    /// `influences` has the change already.
    pub fn change(&mut self, key: u64, change: [Option<Influence>; 2], influences: &Influences) {
        self.enter(key, change).into_iter().for_each(|at| self.tidy(at, influences));
    }

    /// Puts a change in the squares that it touches, and returns those.
    fn enter(&mut self, key: u64, [old, new]: [Option<Influence>; 2]) -> Vec<usize> {
        let mut touched = Vec::new();
        for (influence, sign) in old.map(|old| (old, -1)).into_iter().chain(new.map(|new| (new, 1)))
        {
            let first = touched.len();
            for run in influence.region.runs(self.placement) {
                for (at, cols) in self.pieces(&run) {
                    touched.push(at);
                    if let Some(sums) =
                        self.squares[at].as_mut().and_then(|square| square.sums.as_mut())
                    {
                        let sums = &mut sums[run.row % SIDE][cols.start % SIDE..][..cols.len()];
                        influence.add_to(sums, &Run { cols, ..run }, &self.placement, sign);
                    }
                }
            }
            let mut own = touched.split_off(first);
            own.sort_unstable();
            own.dedup();
            for &at in &own {
                let keys = &mut self.squares[at].get_or_insert_default().keys;
                _ = if sign > 0 { keys.insert(key) } else { keys.remove(&key) };
            }
            touched.append(&mut own);
        }
        touched
    }

    /// Makes or drops a square's sums, as its crowd has grown or thinned.
    fn tidy(&mut self, at: usize, influences: &Influences) {
        let (across, placement) = (self.across(), self.placement);
        self.squares[at].take_if(|square| square.keys.is_empty());
        let Some(Square { keys, sums }) = self.squares[at].as_deref_mut() else { return };
        if keys.len() <= CROWD[0] {
            *sums = None;
        } else if keys.len() > CROWD[1] && sums.is_none() {
            let (left, top) = (at % across * SIDE, at / across * SIDE);
            let sums = sums.insert(Box::new([[[0; 3]; SIDE]; SIDE]));
            for influence in keys.iter().filter_map(|&key| influences.get(key)) {
                for (row, sums) in (top..).zip(sums.iter_mut()) {
                    influence.add_to(
                        sums,
                        &Run { row, cols: left..left + SIDE, shift: 0 },
                        &placement,
                        1,
                    );
                }
            }
        }
    }

    /// Those of the cells of `run`.
    pub fn of(&self, run: &Run, influences: &Influences) -> Vec<Sum> {
        let mut sums = vec![[0; 3]; run.cols.len()];
        for (at, cols) in self.pieces(run) {
            let own = &mut sums[cols.start - run.cols.start..][..cols.len()];
            match self.squares[at].as_deref() {
                Some(Square { sums: Some(kept), .. }) => {
                    own.copy_from_slice(&kept[run.row % SIDE][cols.start % SIDE..][..cols.len()])
                }
                Some(Square { keys, .. }) => {
                    let piece = Run { cols, ..*run };
                    for influence in keys.iter().filter_map(|&key| influences.get(key)) {
                        influence.add_to(own, &piece, &self.placement, 1);
                    }
                }
                None => {}
            }
        }
        sums
    }

    /// Gives `each` the strokes that make the overlay right for the cells of `region`. `word_of` is the model's.
    pub fn repaint(
        &self,
        region: Region,
        (influences, word_of): (&Influences, fn(Total) -> u32),
        each: &mut dyn FnMut(Stroke<'_>),
    ) {
        let mut bytes = Vec::new();
        for run in region.runs(self.placement) {
            bytes.clear();
            for sum in self.of(&run, influences) {
                bytes.extend_from_slice(&word_of(total(sum)).to_le_bytes()[INFLUENCED]);
            }
            each(Stroke {
                row: run.row,
                cols: run.cols,
                channels: INFLUENCED,
                ink: Ink::Copy(&bytes),
            });
        }
    }

    pub fn bytes(&self) -> usize {
        let of_square = |square: &Square| {
            size_of::<Square>()
                + 16 * square.keys.len().max(8)
                + square.sums.as_deref().map_or(0, size_of_val)
        };
        size_of_val(&self.squares[..])
            + self.squares.iter().flatten().map(|square| of_square(square)).sum::<usize>()
    }

    fn across(&self) -> usize {
        (self.placement.size.width as usize).div_ceil(SIDE)
    }

    /// Each square that a run crosses, and the run's columns in it.
    fn pieces(
        &self,
        Run { row, cols, .. }: &Run,
    ) -> impl Iterator<Item = (usize, Range<usize>)> + use<> {
        let (first, Range { start, end }) = (row / SIDE * self.across(), cols.clone());
        (start / SIDE..end.div_ceil(SIDE))
            .map(move |at| (first + at, start.max(at * SIDE)..end.min((at + 1) * SIDE)))
    }
}

#[test]
fn a_crowd_that_gathers_and_leaves_has_the_plain_sums_and_keeps_no_memory() -> crate::Result<()> {
    let placement =
        Placement { wraps: true, ..Placement::whole(crate::base::size::Size::new(70, 40)?) };
    let (mut rng, mut influences) = (fastrand::Rng::with_seed(1), Influences::default());
    let (mut sums, mut most) = (Sums::new(&influences, placement), 0);
    let empty = sums.bytes();
    for turn in 0..700 {
        let key = if turn < 660 { rng.u64(..40) } else { turn - 660 };
        let region =
            Region::Disc { col: rng.i32(-20..20), row: rng.i32(0..40), radius: 12.0 * rng.f32() };
        let new = Influence::new(region).with_celsius(300.0 * rng.f32() - 150.0);
        let new =
            (turn < 660 && rng.u8(..4) > 0).then_some(new.with_precipitation_mm_per_day(rng.f32()));
        let old = influences.get(key).copied();
        influences.set(key, new);
        sums.change(key, [old, new], &influences);
        most = most.max(sums.bytes());

        let row = Run { row: rng.usize(..40), cols: 0..70, shift: 0 };
        let mut plain = [[0; 3]; 70];
        influences.all().iter().for_each(|(_, each)| each.add_to(&mut plain, &row, &placement, 1));
        for sums in [&sums, &Sums::new(&influences, placement)] {
            assert_eq!(sums.of(&row, &influences), plain);
        }
    }
    assert!(most > empty + 4 * 4096 && sums.bytes() == empty);
    Ok(())
}
