//! The fields that the lie of the land gives each cell, from the cells near it and from what is far.
//!
//! A cell's result depends on nothing beyond its margin. So any rectangle gives the same, and tiles agree.

use std::cell::LazyCell;
use std::ops::Range;

use super::far::Afar;
use super::sheet::{Sheet, WAYS, greater, lesser};
use super::{Landscape, snowfall, sunshine};
use crate::base::cell::Cell;
use crate::map::{MARGIN, Placement};
use crate::model::simulation::World;
use crate::model::simulation::ground::{
    FIELDS, FRESH_WATER, Ground, LAKE_RESPONSE, LIE, Lie, RUNNING_WATER, StoredField,
};
use crate::model::simulation::sky::ramp;

/// The strides of a short slide, in cells. A cell depends on those within twice the last, which must fit the margin.
const STRIDES: [f32; 3] = [1.0, 2.0, 4.0];

/// A tile that cannot see past its edge fades the lie of the land out over so many cells, so that it meets its neighbour.
const FADE: i32 = 4;

/// The depth in metres of a lake that follows the air at the usual rate, and the greatest that the weather stirs.
const USUAL_DEPTH: f32 = 13.0;
const DEEPEST: f32 = 40.0;

/// A lake whose bed is not given is this many metres deep, times the root of the metres to its shore, up to the usual.
const SHELVING: f32 = 0.32;

/// Ground that lies below the relief by this rise over run, across one of its points, is damper by 1.
const SUNKEN: f32 = 0.05;

/// A marked river is no swifter than a lake up to the first rise over run, and is rapids at the second.
pub const SWIFT: [f32; 2] = [0.004, 0.03];

/// The depth in metres at which a marked river follows the air.
pub const RIVER_DEPTH: f32 = 2.0;

/// A cell's packed [`Lie`], and its `extra_rain`.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Given {
    pub lie: u16,
    extra_rain: i16,
}

impl Given {
    #[inline]
    pub fn put_in(self, terrain: &mut Cell) {
        *terrain = FIELDS
            .extra_rain
            .set(i32::from_le_bytes(*terrain), self.extra_rain.into())
            .to_le_bytes();
    }
}

impl Landscape {
    /// For a rectangle, row by row. `terrain` gives that plane's cell at any column and row.
    pub fn lies(
        &self,
        world: &World,
        [cols, rows]: [Range<usize>; 2],
        terrain: impl Fn(usize, usize) -> Cell,
    ) -> Vec<Given> {
        let [wide, tall] =
            [&cols, &rows].map(|own| own.start as i64 - MARGIN..own.end as i64 + MARGIN);
        let (width, margin, placement) = (wide.clone().count(), MARGIN as usize, &world.placement);
        let mut tops = Vec::with_capacity(width * tall.clone().count());
        for row in tall.clone() {
            let own = |col, row| Ground::on(terrain(col, row)).top();
            let look_up = |col| placement.look_up([col, row], self.margin.as_deref(), own);
            if (0..placement.size.height.into()).contains(&row) {
                tops.extend((wide.start..wide.start + MARGIN).map(look_up));
                tops.extend(cols.clone().map(|col| own(col, row as usize)));
                tops.extend((wide.end - MARGIN..wide.end).map(look_up));
            } else {
                tops.extend(wide.clone().map(look_up));
            }
        }
        let afar = self.afar(world, [wide, tall.clone()]);
        let metres = world.cell_metres();
        let heights = Sheet {
            width,
            wraps: false,
            metres,
            values: tops.iter().map(|top| FIELDS.height.amount(top.0)).collect(),
        };
        let degrees = |row: usize| world.degrees_at(world.share_down(tall.start + row as i64));

        let mut snow = self.after_slides(world, &heights, &afar);
        let downwind: Vec<[f32; 2]> =
            (0..tall.clone().count()).map(|row| world.downwind(degrees(row))).collect();
        snowfall::drift(&mut snow, &heights, &|row| downwind[row]);

        let to_land = LazyCell::new(|| heights.cells_to_land(tops.iter().map(|top| top.1), margin));
        let of_water = |ground: Ground, at: usize| match ground.surface {
            FRESH_WATER => {
                let (cells, most) = (to_land.values[at], margin as f32);
                let far = afar[at].metres_to_land.max(most * metres);
                let from_shore = if cells < most { cells * metres } else { far };
                let depth =
                    lake_depth(-FIELDS.height.amount(ground.height), from_shore - metres / 2.0);
                Lie { gathers: response(depth), ..Lie::default() }
            }
            RUNNING_WATER => {
                // Two cells either way, since a drawn river often falls in steps.
                let near = (0..25).map(|near| at + near / 5 * width + near % 5 - 2 * width - 2);
                let falls = near
                    .filter(|&other| !tops[other].1)
                    .map(|other| (tops[other].0 - tops[at].0).abs());
                let slope = FIELDS.height.amount(falls.max().unwrap_or(0)) / (2.0 * metres);
                let damp = (ramp(slope, SWIFT[0], SWIFT[1]) * LIE.damp.most() as f32) as i32;
                Lie { sun: 0, gathers: response(RIVER_DEPTH), damp }
            }
            _ => Lie::default(),
        };
        let per_sunken = self.far.as_ref().map_or(0.0, |far| 1.0 / (SUNKEN * far.metres));

        let mut lies = Vec::with_capacity(cols.len() * rows.len());
        let mut open = (f64::NAN, [0.0; 3]);
        for (row, down) in rows.zip(margin..) {
            if open.0 != degrees(down) {
                open = (degrees(down), sunshine::open(world, degrees(down)));
            }
            let (first, count) = (down * width + margin, cols.len());
            let [own, left, right, above, below] =
                [first, first - 1, first + 1, first - width, first + width]
                    .map(|from| &heights.values[from..][..count]);
            let (afar, snow) = (&afar[first..][..count], &snow.values[first..][..count]);
            lies.extend((0..count).map(|at| {
                let ([x, y, up], hidden) = (open.1, afar[at].hidden_sun);
                let across = (right[at] - left[at]) * (0.5 / metres);
                let down = (below[at] - above[at]) * (0.5 / metres);
                let lit = up - hidden[2] - across * (x - hidden[0]) - down * (y - hidden[1]);
                let share = lit / (1.0 + across * across + down * down).sqrt();
                let sunken = lesser(greater((afar[at].metres - own[at]) * per_sunken, -2.0), 3.0);
                let lie = Lie {
                    sun: more(LIE.sun, greater(share, 0.0)),
                    gathers: more(LIE.gathers, snow[at]),
                    damp: nearest(LIE.damp, afar[at].damp + sunken),
                };
                Given { lie: lie.pack(), extra_rain: more(FIELDS.extra_rain, afar[at].rain) as i16 }
            }));

            let last = lies.len() - count;
            for ((col, at), Given { lie, .. }) in cols.clone().zip(first..).zip(&mut lies[last..]) {
                if !tops[at].1 {
                    *lie = of_water(Ground::on(terrain(col, row)), at).pack();
                }
                if self.margin.is_none() && !placement.is_whole() {
                    let (own, sight) = (Lie::unpack(i32::from(*lie)), seen(placement, [col, row]));
                    let [sun, gathers] = [own.sun, own.gathers].map(|own| own * sight / FADE);
                    *lie = Lie { sun, gathers, ..own }.pack();
                }
            }
        }
        lies
    }

    /// Short slides carry on from where the long ones left the snow.
    fn after_slides(&self, world: &World, heights: &Sheet, afar: &[Afar]) -> Sheet {
        let capacity = snowfall::capacity(heights);
        let from = |mut snow: Sheet| {
            snowfall::slide(&mut snow, heights, &capacity, &STRIDES);
            snow
        };
        let snow = from(heights.with(afar.iter().map(|afar| afar.snow).collect()));
        let Some(far) = &self.far else { return snow };

        // Near ground that has been reshaped since the survey, the long slides are those of a hill that is gone.
        // A relief that is coarser than the map is off by up to about its own spacing anyway.
        let pitch = far.pitch(&world.placement).into_iter().fold(1.0, f32::min);
        let usual = if pitch < 1.0 { 1.2 * heights.metres / pitch } else { 0.0 };
        let is_new = |(afar, own): (&Afar, &f32)| f32::from((afar.metres - own).abs() > usual);
        let reshaped = heights.with(afar.iter().zip(&heights.values).map(is_new).collect());
        if !reshaped.values.contains(&1.0) {
            return snow;
        }
        let near = [0, 2, 4, 6]
            .into_iter()
            .fold(reshaped, |near, way| near.greatest(&|_| WAYS[way], 0.0, MARGIN as usize));
        let anew = from(heights.map(|_| 1.0)).merged(&near, |snow, near| snow * near);
        snow.merged(&near, |snow, near| snow * (1.0 - near)).merged(&anew, |old, new| old + new)
    }

    fn afar(&self, world: &World, [cols, rows]: [Range<i64>; 2]) -> Vec<Afar> {
        let Some(far) = &self.far else {
            return vec![Afar::NOTHING; cols.count() * rows.count()];
        };
        let between = |axis: usize, cell: i64| {
            let position = far.position(&world.placement, axis, cell);
            (
                [0, 1].map(|next| far.within(axis, (position >> 8) + next)),
                (position & 255) as f32 / 256.0,
            )
        };
        let cols: Vec<_> = cols.map(|col| between(0, col)).collect();
        let mut all = Vec::with_capacity(cols.len() * rows.clone().count());
        for ([above, below], down) in rows.map(|row| between(1, row)) {
            let point = |col: usize| {
                far.points[above * far.size[0] + col]
                    .mix(far.points[below * far.size[0] + col], down)
            };
            let mut held = ([usize::MAX; 2], [Afar::NOTHING; 2]);
            all.extend(cols.iter().map(|&(ends, across)| {
                if held.0 != ends {
                    held = (ends, ends.map(point));
                }
                held.1[0].mix(held.1[1], across)
            }));
        }
        all
    }
}

/// The number that a field stores for how much more than 1 a `multiple` is.
#[inline(always)]
fn more(field: StoredField, multiple: f32) -> i32 {
    nearest(field, (multiple - 1.0) * field.per_unit as f32)
}

#[inline(always)]
fn nearest(field: StoredField, number: f32) -> i32 {
    // A float this large has no fraction, so the sum rounds into its lowest bits. Unlike a cast, that uses SIMD.
    let sum = lesser(greater(number, field.least as f32), field.most() as f32) + 12_582_912.0;
    (sum.to_bits() as i16).into()
}

/// The cells, up to [`FADE`], between a cell and the nearest edge of its map beyond which the world goes on.
fn seen(Placement { size, origin, world, wraps }: &Placement, cell: [usize; 2]) -> i32 {
    let along = |axis: usize, side: u32| {
        let (at, is_ring) = (cell[axis] as i32, axis == 0 && *wraps && side < world[0]);
        let before = if is_ring || origin[axis] > 0 { at } else { FADE };
        let is_last = !is_ring && origin[axis] + side == world[axis];
        before.min(if is_last { FADE } else { side as i32 - 1 - at })
    };
    along(0, size.width).min(along(1, size.height)).min(FADE)
}

/// A lake shelves toward its shore.
fn lake_depth(bed_metres: f32, from_shore: f32) -> f32 {
    let shelf = from_shore.sqrt();
    match bed_metres > 0.0 {
        true => (1.0 / (1.0 / bed_metres + 1.0 / shelf)).min(DEEPEST),
        false => (SHELVING * shelf).min(USUAL_DEPTH),
    }
}

/// The `gathers` of fresh water. It follows the air more slowly the deeper it is.
pub fn response(depth: f32) -> i32 {
    LIE.gathers
        .nearest((LAKE_RESPONSE as f32 * (USUAL_DEPTH / depth).sqrt() + 0.5) as i32 - LAKE_RESPONSE)
}
