//! The rivers as two tables of the sky image, which `shaders/water.wgsl` reads.

use super::reading::PER_POINT;
use super::{Rivers, Running};
use crate::map::{Placement, relief_size};
use crate::model::simulation::ground::FIELDS;

/// The first table has the points over a map, and this many more on every side.
const AROUND: usize = 3;

/// The width and height of that table. Each point takes two texels. The second table has room for a reach to each of its points.
pub fn window(placement: &Placement) -> [usize; 2] {
    let (points, sides) =
        (relief_size(placement.world), [placement.size.width, placement.size.height]);
    [0, 1].map(|axis| {
        (u64::from(sides[axis]) * points[axis] as u64).div_ceil(placement.world[axis].into())
            as usize
            + 2 * AROUND
    })
}

impl Running {
    fn first_point(&self) -> [i64; 2] {
        [0, 1].map(|axis| {
            (self.network.far.position(&self.placement, axis, 0) >> 8) + 1 - AROUND as i64
        })
    }
}

impl Rivers {
    /// The column and row of the table's first point, and the table's width and height; or all zero.
    pub fn header(&self) -> [u32; 4] {
        self.running.as_ref().map_or([0; 4], |own| {
            let ([col, row], [width, height]) = (own.first_point(), window(&own.placement));
            [col as u32, row as u32, width as u32, height as u32]
        })
    }

    /// The first table, and the reaches that the second must list, which are counted from 1.
    ///
    /// A point's first texel is for its own river: where that passes and the way that it runs, in points; its reach; and its narrowing.
    /// Its second is for floods: its lowest height; for each of its banks, the reach and the mm that it must rise; and how far
    /// [`across`](super::Network::across) the second is.
    pub fn table_of_points(&self) -> (Vec<[[u32; 4]; 2]>, Vec<u16>) {
        let Some(own @ Running { network, placement, .. }) = &self.running else {
            return Default::default();
        };
        let (far, first, [width, height]) = (&network.far, own.first_point(), window(placement));
        let (mut reaches, mut place_of) = (Vec::new(), vec![0; network.reaches.len()]);
        let pair =
            |two: [f32; 2]| bytemuck::cast::<_, u32>(two.map(|points| (points * PER_POINT) as i16));
        let pitch = far.pitch(placement);
        let mut listed = |river: usize| {
            let reach = network.places[river].0;
            if place_of[usize::from(reach)] == 0 {
                reaches.push(reach);
                place_of[usize::from(reach)] = reaches.len() as u32;
            }
            place_of[usize::from(reach)]
        };
        let texel = |at: usize| {
            let asked = [first[0] + (at % width) as i64, first[1] + (at / width) as i64];
            let place = [0, 1].map(|axis| far.within(axis, asked[axis]));
            let point = place[1] * far.size[0] + place[0];
            let low = FIELDS.height.amount(far.relief[point].low).to_bits();
            let Some(both @ [_, (river, bank)]) = network.banks(point) else {
                return [[0; 4], [low, 0, 0, 0]];
            };
            let is_beyond =
                place[1] as i64 != asked[1] || place[0] as i64 != asked[0] && !far.land().wraps;
            let own = network.courses.line(point).filter(|_| !is_beyond).map(|(cell, way)| {
                let passing = [0, 1].map(|axis| {
                    (f32::from(cell[axis]) + 0.5) * pitch[axis] - 0.5 - place[axis] as f32
                });
                let (way, main) =
                    ([0, 1].map(|axis| f32::from(way[axis]) * pitch[axis]), network.main(point));
                [pair(passing), pair(way), listed(main), network.narrowing(main).to_bits()]
            });
            let [first, great] =
                both.map(|(river, bank)| listed(river) | ((bank.rise * 1000.0 + 0.5) as u32) << 16);
            [
                own.unwrap_or_default(),
                [low, first, great, network.across(point, (river, bank)).to_bits()],
            ]
        };
        let table = (0..width * height).map(texel).collect();
        (table, reaches)
    }

    /// For each of some reaches: its width; its depth; the mm that it stood above its banks a tick ago and does now; and its speed in
    /// mm a second, with its ice in 64ths of a cm.
    pub fn table_of(&self, reaches: &[u16]) -> Vec<[u32; 4]> {
        let Some(Running { network, flow, .. }) = &self.running else { return Vec::new() };
        let pair =
            |two: [f32; 2]| bytemuck::cast::<_, u32>(two.map(|number| (number + 0.5) as u16));
        let texel = |&reach: &u16| {
            let (channel, above) =
                (flow.channel(network, reach.into()), flow.above_banks(network, reach.into()));
            [
                channel.width.to_bits(),
                channel.depth.to_bits(),
                pair(above.map(|metres| 1000.0 * metres)),
                pair([1000.0 * channel.speed, 64.0 * channel.ice_cm]),
            ]
        };
        reaches.iter().map(texel).collect()
    }
}
