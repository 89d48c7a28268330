//! A map at another size, on squares or hexes.

use super::{Body, HeightMap, Layout};
use crate::base::error::Result;
use crate::base::size::{Size, zeroed};

impl HeightMap {
    /// The same terrain with `size` cells (columns, rows), fewer or more. This map's cells are taken as squares.
    ///
    /// Each new cell is land or water, whichever covers more of it, and takes its level from that part alone. So
    /// coasts stay where they are however deep the sea, but a pond or an islet under half a new cell is lost. A
    /// cell that stands above its neighbours takes the highest level under it, and so does the one under the highest
    /// summit. The result has
    /// this map's [surfaces](Self::with_surfaces), and [wraps](Self::with_wrap) if it does.
    ///
    /// Only the shape of `layout` matters. Even rows span the map, and odd rows of hexes lie half a cell further
    /// on. Hexes keep the map's proportions with 1.155 times the rows that squares would need.
    ///
    /// A tile becomes a world of its own, which wraps only if the tile went all the way round. So resample a
    /// world before you cut it.
    ///
    /// ```
    /// use frostline::{HeightMap, Layout};
    ///
    /// let coast = HeightMap::new(6, 1, vec![-20.0, 1.0, 2.0, 3.0, 9.0, 4.0])?;
    /// let small = coast.resample([2, 1], Layout::Square { size: 1.0 })?;
    /// assert_eq!(small.levels(), [1.5, 9.0]);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    ///
    /// # Errors
    /// `size` is zero or past the limits, or there is no memory for it.
    #[doc(alias = "resize", alias = "scale")]
    pub fn resample(&self, size: [u32; 2], layout: Layout) -> Result<Self> {
        let (old, new) = (self.placement.size, Size::new(size[0], size[1])?);
        let grows = new.width > old.width || new.height > old.height;
        let shrunk =
            Size { width: old.width.min(4 * new.width), height: old.height.min(4 * new.height) };
        let hex = matches!(layout, Layout::Hex { .. });
        // In one go, a side that grows would have the same long run of the other side summed again and again.
        let map = match grows && shrunk != old {
            true => self.resampled(shrunk, false)?.resampled(new, hex)?,
            false => self.resampled(new, hex)?,
        };
        Ok(map.with_earlier(self.earlier().map(|map| map.resample(size, layout)).transpose()?))
    }

    fn resampled(&self, new: Size, hex: bool) -> Result<Self> {
        let (old, wraps) = (self.placement.size, self.placement.has_seam());
        let mut levels: Vec<f32> = zeroed(new.cells())?;
        let mut bodies: Option<Vec<Body>> =
            self.bodies.as_ref().map(|_| zeroed(new.cells())).transpose()?;
        let across =
            [false, hex].map(|is_shifted| Cover::side(old.width, new.width, is_shifted, wraps));
        let is_enlarged = new != old && new.width >= old.width && new.height >= old.height;
        for (row, down) in Cover::side(old.height, new.height, false, false).iter().enumerate() {
            for (at, across) in (row * new.width as usize..).zip(&across[row & 1]) {
                let (body, level) = self.blend(across, down, is_enlarged);
                levels[at] = level;
                // Enclosed water keeps its share of the map.
                let scaled = |cells: f64| {
                    Body::enclosed((cells * new.cells() as f64 / old.cells() as f64) as u32)
                };
                bodies.iter_mut().for_each(|bodies| bodies[at] = body.cells().map_or(body, scaled));
            }
        }

        self.restore_peaks(&mut levels, new, hex)?;
        let higher =
            |best: usize, at: usize| if self.levels[at] > self.levels[best] { at } else { best };
        let summit = (0..self.levels.len()).fold(0, higher);
        let at = self.over(summit, new, hex);
        // On a plateau any cell would do, and none need be turned into land for it.
        if levels.iter().all(|&level| level < self.levels[summit]) {
            levels[at] = self.levels[summit];
            bodies.iter_mut().for_each(|bodies| bodies[at] = self.body(summit));
        }
        let map = Self::new(new.width, new.height, levels)?.with_wrap(wraps);
        Ok(Self { bodies, is_in_metres: self.is_in_metres, ..map })
    }

    fn body(&self, at: usize) -> Body {
        match &self.bodies {
            Some(bodies) => bodies[at],
            None if self.levels[at] < 0.0 => Body::SEA,
            None => Body::LAND,
        }
    }

    /// What most of a new cell is, and the mean level of that part.
    fn blend(&self, across: &Cover, down: &Cover, is_enlarged: bool) -> (Body, f32) {
        // Two kinds for each body: at level 0 or above, and below. Enclosed water comes after those that have names.
        let kind_of = |at: usize| {
            let body = Body::NAMED
                .iter()
                .position(|&body| body == self.body(at))
                .unwrap_or(Body::NAMED.len());
            2 * body + usize::from(self.levels[at] < 0.0)
        };
        let mut bodies = [Body::LAND; 10];
        let (mut weights, mut sums, width) = ([0.0; 10], [0.0; 10], self.width() as usize);
        for &(row, tall) in &down.cells {
            for &(col, wide) in &across.cells {
                let (at, weight) = (row * width + col, tall * wide);
                let kind = kind_of(at);
                (bodies[kind], weights[kind]) = (self.body(at), weights[kind] + weight);
                sums[kind] += weight * f64::from(self.levels[at]);
            }
        }
        // The middle settles a tie, which favours neither land nor water.
        let middle = kind_of(down.middle * width + across.middle);
        let (total, land) = (weights.iter().sum::<f64>(), weights[0] + weights[1]);
        let is_land = if 2.0 * land == total { middle < 2 } else { 2.0 * land > total };
        let kinds = if is_land { 0..2 } else { 2..10 };
        let kind =
            kinds.max_by_key(|&kind| (weights[kind] as u64, kind == middle)).unwrap_or(middle);

        let mut level = sums[kind] / weights[kind];
        if is_enlarged {
            // Both sides slope to level 0 at the coast, or it would be a cliff.
            let below: f64 = weights.iter().skip(1).step_by(2).sum();
            level *= ((total - 2.0 * below).abs() / total).max(0.01);
        }
        let ceiling = if kind % 2 == 1 { -f32::MIN_POSITIVE } else { f32::MAX };
        (bodies[kind], (level as f32).min(ceiling))
    }

    /// Gives each peak of `levels` back the height that averaging took off it.
    fn restore_peaks(&self, levels: &mut [f32], new: Size, hex: bool) -> Result<()> {
        let mut is_peak: Vec<bool> = zeroed(levels.len())?;
        for (at, is_peak) in is_peak.iter_mut().enumerate() {
            let (col, row) = ((at % new.width as usize) as i64, (at / new.width as usize) as i32);
            let mut near = (0..9).filter_map(|near| {
                let col = inside(col + near % 3 - 1, new.width, self.placement.has_seam());
                new.index(col as i32, row + near as i32 / 3 - 1).filter(|&other| other != at)
            });
            *is_peak = levels[at] > 0.0 && near.all(|other| levels[other] < levels[at]);
        }
        for (old, &level) in self.levels.iter().enumerate() {
            let at = self.over(old, new, hex);
            if is_peak[at] {
                levels[at] = levels[at].max(level);
            }
        }
        Ok(())
    }

    /// The new cell that holds the centre of an old one.
    fn over(&self, at: usize, new: Size, hex: bool) -> usize {
        let old = self.placement.size;
        let under = |cell: usize, old: u32, new: u32, shift: i64| {
            let (old, new) = (i64::from(old), i64::from(new));
            ((2 * cell as i64 + 1) * new - shift * old).div_euclid(2 * old)
        };
        let row = under(at / old.width as usize, old.height, new.height, 0);
        let col = under(at % old.width as usize, old.width, new.width, row & i64::from(hex));
        row as usize * new.width as usize + inside(col, new.width, self.placement.has_seam())
    }
}

/// Along one side, the old cells that make up a new one.
struct Cover {
    /// Each with a weight. Those are whole numbers, so that a tie is exact.
    cells: Vec<(usize, f64)>,
    middle: usize,
}

impl Cover {
    fn side(old: u32, new: u32, is_shifted: bool, wraps: bool) -> Vec<Self> {
        // In these units an old cell is `2 * new` long and a new one `2 * old`.
        let (old_length, new_length) = (2 * i64::from(new), 2 * i64::from(old));
        // A cell that is smaller than the old ones looks as far as one of those, which blends the nearest two.
        let reach = old_length.max(new_length) / 2;
        let cover = |cell: i64| {
            let middle = (2 * cell + 1 + i64::from(is_shifted)) * new_length / 2;
            let (start, end) = (middle - reach, middle + reach);
            let share = |at: i64| {
                let overlap = end.min((at + 1) * old_length) - start.max(at * old_length);
                (inside(at, old, wraps), overlap as f64)
            };
            Self {
                cells: (start.div_euclid(old_length)..=(end - 1) / old_length).map(share).collect(),
                middle: inside(middle / old_length, old, wraps),
            }
        };
        (0..new.into()).map(cover).collect()
    }
}

fn inside(cell: i64, side: u32, wraps: bool) -> usize {
    let side = i64::from(side);
    (if wraps { cell.rem_euclid(side) } else { cell.clamp(0, side - 1) }) as usize
}
