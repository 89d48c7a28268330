//! The cells just outside a map, which shape those just inside it.

use super::{Body, Placement};

/// What is worked out cell by cell depends on no cell further away than this.
pub const MARGIN: i64 = 8;

/// All that a cell's neighbours need to know of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Top<T = f32>(pub T, pub bool);

impl Top {
    /// Its level, and whether it is land.
    pub fn of(level: f32, body: Body) -> Self {
        Self(body.top(level), body == Body::LAND)
    }

    /// What terraforming makes of it. Unless it is `given` another, it keeps its surface if it stays on its side of 0.
    pub fn at_level(self, level: f32, given: Option<Body>) -> Self {
        let was_below = self.0 < 0.0 || self == Self(0.0, false);
        let is_land = if was_below == (level < 0.0) { self.1 } else { was_below };
        Self::of(level, given.unwrap_or(if is_land { Body::LAND } else { Body::LAKE }))
    }
}

impl Placement {
    /// The cells of its margin: those of the rows above, of the rows below, and then the two ends of each of its own.
    pub fn margin(&self) -> impl Iterator<Item = [i64; 2]> + use<> {
        let [width, height] = [self.size.width, self.size.height].map(i64::from);
        let whole_rows = (-MARGIN..0).chain(height..height + MARGIN);
        let ends = move |row| (-MARGIN..0).chain(width..width + MARGIN).map(move |col| [col, row]);
        let across = move |row| (-MARGIN..width + MARGIN).map(move |col| [col, row]);
        whole_rows.flat_map(across).chain((0..height).flat_map(ends))
    }

    pub fn margin_len(&self) -> usize {
        (2 * MARGIN * (2 * MARGIN + i64::from(self.size.width + self.size.height))) as usize
    }

    /// What a cell on the map or in its margin holds, from `own` or from the `margin` if that is known. With none, the
    /// map's edges go on outward. `frostline_private_top` in `shaders/terrain.wgsl` is its twin.
    #[inline]
    pub fn look_up<T: Copy>(
        &self,
        [col, row]: [i64; 2],
        margin: Option<&[T]>,
        own: impl FnOnce(usize, usize) -> T,
    ) -> T {
        let [width, height] = [self.size.width, self.size.height].map(i64::from);
        let is_across = (0..width).contains(&col);
        let col = if !is_across && self.has_seam() { col.rem_euclid(width) } else { col };
        let nearest = [col.clamp(0, width - 1), row.clamp(0, height - 1)];
        let Some(margin) = margin.filter(|_| nearest != [col, row]) else {
            return own(nearest[0] as usize, nearest[1] as usize);
        };
        let ([left, top], long) = ([col - nearest[0], row - nearest[1]], width + 2 * MARGIN);
        margin[match top {
            0 => 2 * MARGIN * (long + row) + MARGIN + left - i64::from(left > 0),
            _ => (MARGIN + top - i64::from(top > 0)) * long + MARGIN + col,
        } as usize]
    }

    /// The cell that one of the margin stands for, in this map's columns and rows. The world's edges go on outward.
    pub fn within_world(&self, cell: [i64; 2]) -> [i64; 2] {
        [0, 1].map(|axis| {
            let (origin, side) = (i64::from(self.origin[axis]), i64::from(self.world[axis]));
            let is_around = axis == 0 && self.wraps;
            if is_around { cell[0] } else { cell[axis].clamp(-origin, side - 1 - origin) }
        })
    }
}

#[test]
fn every_cell_of_a_margin_is_found_where_it_is_listed() -> crate::Result<()> {
    let tile = Placement::new(crate::base::size::Size::new(3, 2)?, [20, 20], [50, 50])?;
    let cells: Vec<[i64; 2]> = tile.margin().collect();
    assert_eq!(cells.len(), tile.margin_len());
    assert!(cells.iter().all(|&cell| tile.look_up(cell, Some(&cells), |_, _| [0; 2]) == cell));
    Ok(())
}
