//! The twin of `shaders/step.wgsl`: one season step on the picked segments.

use crate::base::cell::{BASE, Cell};
use crate::base::size::Size;
use crate::plan::{Picks, SEGMENT, for_each_picked_row};
use crate::season::{Ease, Step};

pub fn step(cells: &mut [Cell], size: Size, step: &Step, ease: Ease, picks: &Picks) {
    for_each_picked_row(cells, size, &picks.segments, |cells, here| {
        let segments = &picks.segments[here];
        let row = segments[0].row();
        let bases = picks.bases[row];
        let mut goals = [[0; 4]; 256];
        for base in bases.low..=bases.high {
            let [snow, effective] = step.goal(step.rows[row], base);
            goals[usize::from(base)] = [0, 0, snow, effective];
        }
        for pick in segments {
            let cells = &mut cells[pick.columns(size)];
            // A length known at compile time lets the loops unroll.
            match <&mut [Cell; SEGMENT]>::try_from(&mut *cells) {
                Ok(whole) => step_segment(whole, &goals, ease),
                Err(_) => step_segment(cells, &goals, ease),
            }
        }
    });
}

/// Every byte moves toward its goal by at most its channel's pace: none for the base fields, and
/// all the way for effective temperature. One rule for all four makes the loop vectorise.
#[inline(always)]
fn step_segment(cells: &mut [Cell], table: &[Cell; 256], ease: Ease) {
    let mut goals = [[0; 4]; SEGMENT];
    for (goal, cell) in goals.iter_mut().zip(&*cells) {
        *goal = table[usize::from(cell[BASE])];
    }
    let (up, down) = ([[0, 0, ease.up, 255]; SEGMENT], [[0, 0, ease.down, 255]; SEGMENT]);
    let paces = up.as_flattened().iter().zip(down.as_flattened());
    let bytes = cells.as_flattened_mut().iter_mut().zip(goals.as_flattened());
    for ((byte, &goal), (&up, &down)) in bytes.zip(paces) {
        *byte = goal.max(byte.saturating_sub(down)).min(byte.saturating_add(up));
    }
}
