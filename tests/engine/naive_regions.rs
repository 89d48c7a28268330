//! Regions and influences for the naive engines, one cell at a time, written from their docs.

use frostline::{Influence, Region};

/// A map, as far as regions care.
#[derive(Clone, Copy, Debug)]
pub struct Plain {
    pub width: i64,
    pub wraps: bool,
}

/// The square of the distance from a cell to a line, as a fraction. It is exact.
fn distance_squared([x, y]: [i64; 2], ends: [[i32; 2]; 2], is_hex: bool) -> (i64, i64) {
    // In half cells across. Rows are √3 of those apart on hexes, and 2 on squares.
    let place = |[x, y]: [i64; 2]| [2 * x + if is_hex { y & 1 } else { 0 }, y];
    let ([a, b], at, tall) =
        (ends.map(|end| place(end.map(i64::from))), place([x, y]), if is_hex { 3 } else { 4 });
    let dot = |u: [i64; 2], v: [i64; 2]| u[0] * v[0] + tall * u[1] * v[1];
    let (line, off) = ([b[0] - a[0], b[1] - a[1]], [at[0] - a[0], at[1] - a[1]]);
    let length = dot(line, line).max(1);
    let along = dot(off, line).clamp(0, length);
    (
        dot(off, off) * length - 2 * along * dot(off, line)
            + along * along * dot(line, line) / length,
        4 * length,
    )
}

/// How deep in a region a cell lies, if it is inside: near 0 at the edge, and 1 in the middle.
fn depth(region: Region, x: i64, y: i64) -> Option<f64> {
    let (ends, radius, is_hex) = match region {
        Region::Rect { col, row, width, height } => {
            let (x, y, width, height) =
                (x - i64::from(col), y - i64::from(row), i64::from(width), i64::from(height));
            let inward = [x, y, width - 1 - x, height - 1 - y].into_iter().min().unwrap();
            return (inward >= 0)
                .then(|| (inward as f64 + 0.5) / (((width.min(height) - 1) / 2) as f64 + 0.5));
        }
        Region::Disc { col, row, radius } => ([[col, row]; 2], radius, false),
        Region::HexDisc { col, row, radius } => ([[col, row]; 2], radius, true),
        Region::Path { from, to, width } => ([from, to], width / 2.0, false),
        Region::HexPath { from, to, width } => ([from, to], width / 2.0, true),
        _ => unreachable!(),
    };
    let ((above, below), radius) = (distance_squared([x, y], ends, is_hex), f64::from(radius));
    (above as f64 <= radius * radius * below as f64)
        .then(|| 1.0 - (above as f64 / below as f64).sqrt() / (radius + 0.5))
}

impl Plain {
    /// The column that a cell has in a region, if it is in it. Where a region goes all the way round the map,
    /// its middle columns count.
    pub fn own_col(self, region: Region, x: i64, y: i64) -> Option<i64> {
        if !self.wraps {
            return depth(region, x, y).map(|_| x);
        }
        let laps = 100 / self.width + 2;
        let inside = |col: &i64| depth(region, *col, y).is_some();
        let found: Vec<i64> =
            (-laps..=laps).map(|lap| x + lap * self.width).filter(inside).collect();
        if found.len() < 2 {
            return found.first().copied();
        }
        let all: Vec<i64> =
            (found[0] - self.width..found[found.len() - 1] + self.width).filter(inside).collect();
        let first = all[(all.len() - self.width as usize) / 2];
        found.into_iter().find(|&col| col >= first)
    }

    pub fn holds(self, region: Region, x: i64, y: i64) -> bool {
        self.own_col(region, x, y).is_some()
    }

    /// A cell's warmth in 16ths of a °C, its precipitation in quarters of a mm, and its blizzard in 31sts.
    pub fn sum<'a>(
        self,
        influences: impl Iterator<Item = &'a Influence>,
        x: i64,
        y: i64,
    ) -> [i64; 3] {
        let mut sums = [0; 3];
        for influence in influences {
            let Some(depth) = self
                .own_col(influence.region, x, y)
                .and_then(|col| depth(influence.region, col, y))
            else {
                continue;
            };
            let u = (depth / f64::from(influence.softness)).min(1.0);
            for (sum, (amount, unit)) in sums.iter_mut().zip([
                (influence.celsius, 16.0),
                (influence.precipitation_mm_per_day, 4.0),
                (influence.blizzard, 31.0),
            ]) {
                *sum +=
                    (f64::from(amount).clamp(-1e5, 1e5) * unit * 256.0 * (u * u * (3.0 - 2.0 * u)))
                        as i64;
            }
        }
        sums.map(|sum| (sum + 128).div_euclid(256).clamp(-2047, 2047))
    }
}
