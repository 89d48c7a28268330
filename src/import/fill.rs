//! Filling voids from their surroundings.

use crate::base::error::Result;
use crate::base::size::{Size, zeroed};

/// Passes that smooth away the creases where the rings meet.
const SMOOTHING: usize = 8;

/// Replaces each of the `voids` NaNs with a mean of its neighbours, a ring at a time from the edge of its void
/// inward. So every new value lies between the lowest and highest sample around that void.
pub fn fill_voids(samples: &mut [f32], size: Size, voids: usize) -> Result<()> {
    let (width, height) = (size.width as usize, size.height as usize);
    let around = move |at: usize| {
        let (col, row) = (at % width, at / width);
        let rows = row.saturating_sub(1)..(row + 2).min(height);
        rows.flat_map(move |row| {
            (col.saturating_sub(1)..(col + 2).min(width)).map(move |col| row * width + col)
        })
    };
    let mean = |samples: &[f32], at: usize| {
        let known = around(at).map(|at| samples[at]).filter(|value| !value.is_nan());
        let (sum, count) =
            known.fold((0.0, 0.0), |(sum, count), value| (sum + f64::from(value), count + 1.0));
        (sum / count) as f32
    };

    // Each void with its new value, in the order that the rings reach them.
    let (mut order, mut queued): (Vec<(u32, f32)>, Vec<bool>) =
        (zeroed(voids)?, zeroed(samples.len())?);
    order.clear();
    let mut queue_around = |order: &mut Vec<(u32, f32)>, samples: &[f32], at: usize| {
        let fresh =
            |&next: &usize| samples[next].is_nan() && !std::mem::replace(&mut queued[next], true);
        order.extend(around(at).filter(fresh).map(|next| (next as u32, 0.0)));
    };
    (0..samples.len())
        .filter(|&at| !samples[at].is_nan())
        .for_each(|at| queue_around(&mut order, samples, at));
    let mut ring = 0..order.len();
    while !ring.is_empty() {
        order[ring.clone()].iter_mut().for_each(|(at, value)| *value = mean(samples, *at as usize));
        for place in ring.clone() {
            let (at, value) = order[place];
            samples[at as usize] = value;
            queue_around(&mut order, samples, at as usize);
        }
        ring = ring.end..order.len();
    }
    order.sort_unstable_by_key(|(at, _)| *at);
    for _ in 0..SMOOTHING {
        order.iter().for_each(|&(at, _)| samples[at as usize] = mean(samples, at as usize));
    }
    Ok(())
}
