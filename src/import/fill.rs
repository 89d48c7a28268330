//! Filling voids from their surroundings.

use crate::size::Size;

/// Passes that smooth away the creases where the rings meet.
const SMOOTHING: usize = 8;

/// Replaces each NaN with a mean of its neighbours, a ring at a time from the edge of its void
/// inward. So every new value lies between the lowest and highest sample around that void.
pub fn fill_voids(samples: &mut [f32], size: Size) {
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

    let on_edge = |at: usize| samples[at].is_nan() && around(at).any(|at| !samples[at].is_nan());
    let mut queued: Vec<bool> = (0..samples.len()).map(on_edge).collect();
    let mut order: Vec<u32> =
        (0..).zip(&queued).filter(|(_, queued)| **queued).map(|(at, _)| at).collect();
    let mut ring = 0..order.len();
    while !ring.is_empty() {
        let values: Vec<f32> =
            order[ring.clone()].iter().map(|&at| mean(samples, at as usize)).collect();
        for (place, value) in ring.clone().zip(values) {
            let at = order[place] as usize;
            samples[at] = value;
            let fresh = |&next: &usize| {
                samples[next].is_nan() && !std::mem::replace(&mut queued[next], true)
            };
            order.extend(around(at).filter(fresh).map(|next| next as u32));
        }
        ring = ring.end..order.len();
    }
    order.sort_unstable();
    for _ in 0..SMOOTHING {
        order.iter().for_each(|&at| samples[at as usize] = mean(samples, at as usize));
    }
}
