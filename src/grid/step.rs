//! The twin of `shaders/step.wgsl`: one season step on the picked segments.

use crate::cell::{BASE, Cell};
use crate::parallel::for_each_chunk;
use crate::plan::{Pick, SEGMENT};
use crate::season::{Ease, Step};
use crate::size::Size;

/// Rows for one thread at a time.
const BAND: usize = 32;

/// From this many segments in a row, tabling the goals of all 256 base bytes is the cheaper way.
const WORTH_A_TABLE: usize = 12;

pub fn step(cells: &mut [Cell], size: Size, step: &Step, ease: Ease, picks: &[Pick]) {
    let width = size.width as usize;
    for_each_chunk(cells, BAND * width, picks.len() * SEGMENT, |band, cells| {
        let [first, end] =
            [band, band + 1].map(|band| picks.partition_point(|pick| pick.row() < band * BAND));
        for picks in picks[first..end].chunk_by(|a, b| a.row() == b.row()) {
            let row = picks[0].row();
            let cells = &mut cells[(row - band * BAND) * width..][..width];
            let term = step.rows[row];
            let goal = |base: u8| {
                let [snow, effective] = step.goal(term, base);
                [0, 0, snow, effective]
            };
            if picks.len() < WORTH_A_TABLE {
                step_row(cells, size, picks, ease, goal);
            } else {
                let table: [Cell; 256] = std::array::from_fn(|base| goal(base as u8));
                step_row(cells, size, picks, ease, |base| table[usize::from(base)]);
            }
        }
    });
}

fn step_row(cells: &mut [Cell], size: Size, picks: &[Pick], ease: Ease, goal: impl Fn(u8) -> Cell) {
    for pick in picks {
        let cells = &mut cells[pick.columns(size)];
        // A length known at compile time lets the loops unroll.
        match <&mut [Cell; SEGMENT]>::try_from(&mut *cells) {
            Ok(whole) => step_segment(whole, ease, &goal),
            Err(_) => step_segment(cells, ease, &goal),
        }
    }
}

/// Every byte moves toward its goal by at most its channel's pace: none for the base fields, and
/// all the way for effective temperature. One rule for all four makes the loop vectorise.
#[inline(always)]
fn step_segment(cells: &mut [Cell], ease: Ease, goal: impl Fn(u8) -> Cell) {
    let mut goals = [[0; 4]; SEGMENT];
    for (slot, cell) in goals.iter_mut().zip(&*cells) {
        *slot = goal(cell[BASE]);
    }
    let (up, down) = ([[0, 0, ease.up, 255]; SEGMENT], [[0, 0, ease.down, 255]; SEGMENT]);
    let paces = up.as_flattened().iter().zip(down.as_flattened());
    let bytes = cells.as_flattened_mut().iter_mut().zip(goals.as_flattened());
    for ((byte, &goal), (&up, &down)) in bytes.zip(paces) {
        *byte = goal.max(byte.saturating_sub(down)).min(byte.saturating_add(up));
    }
}
