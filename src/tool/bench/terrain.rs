//! Natural-looking terrain of any size: continents, ranges and hills, rough down to the cell.

use rayon::prelude::*;

use crate::HeightMap;

fn lattice(x: u32, y: u32, octave: u32) -> f32 {
    fastrand::Rng::with_seed(u64::from(x) << 40 | u64::from(y) << 8 | u64::from(octave)).f32() * 2.0
        - 1.0
}

/// Fractal value noise. Its largest features are 512 cells across at every map size, so that a
/// larger map is more land and not smoother land. About a third is water.
pub fn terrain(side: u32) -> crate::Result<HeightMap> {
    let mut levels = vec![1.5; (side * side) as usize];
    levels.par_chunks_mut(side as usize).enumerate().for_each(|(row, levels)| {
        let smooth = |at: usize, span: usize| {
            let u = (at % span) as f32 / span as f32;
            u * u * (3.0 - 2.0 * u)
        };
        for octave in 0..9 {
            let (span, height) = (512 >> octave, 7.0 * 0.55f32.powi(octave as i32));
            let (y, down) = ((row / span) as u32, smooth(row, span));
            let column =
                |x: u32| lattice(x, y, octave) * (1.0 - down) + lattice(x, y + 1, octave) * down;
            for (x, levels) in (0..).zip(levels.chunks_mut(span)) {
                let (left, right) = (column(x), column(x + 1));
                for (at, level) in levels.iter_mut().enumerate() {
                    *level += height * (left + (right - left) * smooth(at, span));
                }
            }
        }
    });
    HeightMap::new(side, side, levels)
}
