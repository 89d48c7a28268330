//! What a game reads of the rivers. `shaders/water.wgsl` gives the same.

use super::network::{Network, point_at};
use super::{Rivers, Running};
use crate::base::sort::sort_by;
use crate::base::wgsl::constants;
use crate::map::{Body, cells_under};
use crate::model::simulation::ground::{FIELDS, Ground, RUNNING_WATER, SALT_WATER};
use crate::model::simulation::sky::ramp;
use crate::store::Layer;

constants! {
    pub const WGSL with prefix "frostline_private_";

    /// Dry ground counts as at most this many metres above a flood, or a cliff would push the water's edge off the plain below it.
    DRIEST: f32 = 1.0;
    /// The rise over run of the edge of a river's bed.
    SHELVING: f32 = 0.5;
    /// A cell whose middle is within the first of these from a river's course, in cells, is on it. Past the second it is not.
    ON_A_COURSE: f32 = 0.5;
    BESIDE_A_COURSE: f32 = 0.7;
    /// The units of a point's place in the table that shaders read.
    PER_POINT: f32 = 4096.0;
}

/// A river where it runs through one cell, from [`river`](crate::Climate::river). Its lengths are in metres.
///
/// It may be far narrower than the cell. Flows are real ones, in m³ for each real second, however long the game's year is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct River {
    /// The cell's column.
    pub col: i32,
    /// The cell's row.
    pub row: i32,
    /// In m³ a second. It is 0 in a stream that has dried up.
    pub flow: f32,
    /// The mean of an average year. The river leaves its banks at about two and a half times that.
    pub usual_flow: f32,
    /// The land that drains through this cell.
    pub catchment_km2: f32,
    /// Of the water between its banks.
    pub width: f32,
    /// From its bed to the top of the water, in a flood too.
    pub depth: f32,
    /// In metres a second.
    pub speed: f32,
    /// The thickness of its ice. Rapids have none.
    pub ice_cm: f32,
    /// The column and row that it flows to next, which on a tile may be off the map. `None` where it leaves the world.
    pub downstream: Option<(i32, i32)>,
}

impl Rivers {
    /// At a cell of the map that has this ground.
    pub fn at(&self, [col, row]: [usize; 2], ground: &Ground) -> Option<River> {
        let Running { network, placement, flow, .. } = self.running.as_ref()?;
        let cell = placement
            .in_world([col as i64, row as i64])
            .filter(|_| ground.surface != SALT_WATER)?;
        let (point, way) = match network.courses.at(cell) {
            Some(course) => (network.main(course.point.into()), course.way.map(i64::from)),
            None if ground.surface == RUNNING_WATER => beside_the_course(network, cell)?,
            None => return None,
        };
        let (reach, share) = (usize::from(network.places[point].0), network.places[point].1);
        let (own, channel) = (&network.reaches[reach], flow.channel(network, reach));
        let here = |[own, let_in]: [f32; 2]| own * share + let_in;
        let next = [col as i64 + way[0], row as i64 + way[1]];
        let is_in_world =
            placement.in_world(next).is_some() || network.far.land().wraps && way[0] != 0;
        let width = i64::from(placement.world[0]);
        let around = if placement.size.width == placement.world[0] {
            next[0].rem_euclid(width)
        } else {
            next[0]
        };
        Some(River {
            col: col as i32,
            row: row as i32,
            flow: here(flow.of(network, reach)),
            usual_flow: here(own.bed.left_of(own.usual)),
            catchment_km2: network.streams().km2[point],
            width: channel.width * network.narrowing(point),
            depth: channel.depth,
            speed: channel.speed,
            ice_cm: if ground.is_land() { channel.ice_cm } else { ground.ice_cm() },
            downstream: is_in_world.then_some((around as i32, next[1] as i32)),
        })
    }

    /// Every cell of the map that may have a river, in row order.
    pub fn cells(&self, terrain: &Layer) -> Vec<[usize; 2]> {
        let Some(running @ Running { network, .. }) = &self.running else { return Vec::new() };
        let (far, land) = (&network.far, network.far.land());
        let is_marked = |point: usize| far.relief[point].body == Body::RIVER;
        // The sea hides a river that shares its point.
        let is_mouth = |point: usize| {
            far.relief[point].body == Body::SEA
                && land.around(point).any(|(other, _)| is_marked(other))
        };
        let marked = (0..far.relief.len()).filter(|&point| is_marked(point) || is_mouth(point));
        let marked = marked.flat_map(|point| running.cells_under(point));
        let marked =
            marked.filter(|&[col, row]| Ground::on(terrain.row(row)[col]).surface == RUNNING_WATER);
        let courses =
            network.courses.cells.iter().filter_map(|course| {
                running.on_map([course.cell[1], course.cell[0]].map(usize::from))
            });
        in_row_order(courses.chain(marked).collect())
    }

    /// Every cell of the map that may be under a flood, in row order.
    pub fn flooded_cells(&self) -> Vec<[usize; 2]> {
        let Some(running) = &self.running else { return Vec::new() };
        let (land, mut is_near) =
            (running.network.far.land(), vec![false; running.network.places.len()]);
        for point in (0..is_near.len()).filter(|&point| running.flood_at(point) > 0.0) {
            land.around(point).chain([(point, 0.0)]).for_each(|(near, _)| is_near[near] = true);
        }
        in_row_order(
            (0..is_near.len())
                .filter(|&point| is_near[point])
                .flat_map(|point| running.cells_under(point))
                .collect(),
        )
    }

    /// The metres of flood water on a cell of the map that has this ground.
    pub fn flood(&self, cell: [usize; 2], ground: &Ground) -> f32 {
        let Some(running) = self.running.as_ref().filter(|_| ground.is_land()) else { return 0.0 };
        let far = &running.network.far;
        let [x, y] = [0, 1].map(|axis| far.position(&running.placement, axis, cell[axis] as i64));
        let (mut depth, mut low) = (0.0, 0.0);
        for corner in 0..4 {
            let [across, down] = [(x, corner & 1), (y, corner >> 1)]
                .map(|(at, next)| if next == 1 { at & 255 } else { 256 - (at & 255) });
            let weight = (across * down) as f32 / 65_536.0;
            if weight > 0.0 {
                let point = far.within(1, (y >> 8) + (corner >> 1)) * far.size[0]
                    + far.within(0, (x >> 8) + (corner & 1));
                depth += weight * running.flood_at(point);
                low += weight * FIELDS.height.amount(far.relief[point].low - ground.height);
            }
        }
        (depth + f32::min(low, 0.0)).max(running.along_a_course(cell, [x, y]))
    }
}

impl Running {
    /// The metres of flood that a river's own cells have, and otherwise 0. Where a point has many cells, a gorge would lose its flood
    /// among the dry points beside it. The cell lies at `place` on the relief, in 256ths of a point.
    fn along_a_course(&self, cell: [usize; 2], place: [i64; 2]) -> f32 {
        let Self { network, flow, placement, .. } = self;
        let (far, width) = (&network.far, placement.world[0] as f32);
        let of_point = |near: i64| {
            let [col, row] = [0, 1].map(|axis| {
                far.within(axis, ((place[axis] + 128) >> 8) + [near % 3, near / 3][axis] - 1)
            });
            let point =
                Some(row * far.size[0] + col).filter(|&point| network.streams().is_river[point])?;
            let [(river, bank), _] = network.banks(point)?;
            let depth = flow.above_banks(network, network.places[river].0.into())[1] - bank.rise;
            let (from, way) = (depth > 0.0).then(|| network.courses.line(point))??;
            let [mut x, y] = [0, 1].map(|axis| {
                (placement.origin[axis] + cell[axis] as u32) as f32 - f32::from(from[axis])
            });
            if far.land().wraps {
                x -= width * libm::roundf(x / width);
            }
            let [across, down] = way.map(f32::from);
            let along = ((x * across + y * down) / (across * across + down * down)).clamp(0.0, 1.0);
            Some(
                depth
                    * ramp(
                        libm::hypotf(x - along * across, y - along * down),
                        BESIDE_A_COURSE,
                        ON_A_COURSE,
                    ),
            )
        };
        let is_coarse = far.size != placement.world.map(|side| side as usize);
        (0..9 * i64::from(is_coarse)).filter_map(of_point).fold(0.0, f32::max)
    }

    /// The metres of water on the lowest cell under a point, which are below 0 if that is dry.
    fn flood_at(&self, point: usize) -> f32 {
        let (network, flow) = (&self.network, &self.flow);
        let Some(both @ [_, (river, bank)]) = network.banks(point) else { return -DRIEST };
        let reach = |river: usize| usize::from(network.places[river].0);
        let [first, great] =
            both.map(|(river, bank)| flow.above_banks(network, reach(river))[1] - bank.rise);
        // A river that is wider than its point lies over those beside it too.
        let channel = flow.channel(network, reach(river));
        let within = (channel.width - network.across(point, (river, bank))) / 2.0;
        first.max(great).max((channel.depth - bank.rise).min(SHELVING * within)).max(-DRIEST)
    }

    fn on_map(&self, cell: [usize; 2]) -> Option<[usize; 2]> {
        let [col, row] = [0, 1].map(|axis| cell[axis] as i32 - self.placement.origin[axis] as i32);
        self.placement.size.index(col, row).map(|_| [col as usize, row as usize])
    }

    /// Those of the map.
    fn cells_under(&self, point: usize) -> impl Iterator<Item = [usize; 2]> {
        let (far, place) = (&self.network.far, self.network.far.land().place(point));
        let [cols, rows] = [0, 1].map(|axis| {
            cells_under(place[axis] as usize, self.placement.world[axis], far.size[axis])
        });
        rows.flat_map(move |row| cols.clone().filter_map(move |col| self.on_map([col, row])))
    }
}

impl Network {
    /// A point's width, for that at the end of its reach.
    pub fn narrowing(&self, point: usize) -> f32 {
        let (reach, share) = self.places[point];
        let [own, let_in] = self.reaches[usize::from(reach)].usual;
        if let_in > 0.0 { (own * share + let_in) / (own + let_in) } else { share }
    }
}

/// For a marked cell that no course runs through: the point that speaks for it, and the way toward the next.
fn beside_the_course(network: &Network, cell: [u32; 2]) -> Option<(usize, [i64; 2])> {
    let (own, land) = (point_at(&network.world, &network.far, cell), network.far.land());
    let is_river = |point: &usize| network.streams().is_river[*point];
    let beside = || land.around(own).map(|(other, _)| network.main(other)).find(is_river);
    let point = Some(network.main(own))
        .filter(is_river)
        .or(network.banks(own).map(|banks| banks[0].0))
        .or_else(beside)?;
    let next = network.streams().drainage.next[own] as usize;
    let way = match network.courses.line(own) {
        Some((to, _)) => [0, 1].map(|axis| i64::from(to[axis]) - i64::from(cell[axis])),
        None => {
            let (from, to) =
                (land.place(own), land.place(if next < land.points.len() { next } else { point }));
            // A way that goes further than the next point goes around the world.
            [0, 1]
                .map(|axis| i64::from(to[axis] - from[axis]))
                .map(|points| if points.abs() > 1 && land.wraps { -points } else { points })
        }
    };
    Some((point, way.map(i64::signum)))
}

fn in_row_order(mut cells: Vec<[usize; 2]>) -> Vec<[usize; 2]> {
    sort_by(&mut cells, |a, b| (a[1], a[0]).cmp(&(b[1], b[0])));
    cells.dedup();
    cells
}
