//! The rivers as two tables of the sky image, which `shaders/water.wgsl` reads.

use super::reading::{LEAST_HEIGHT, PER_POINT};
use super::{Rivers, Running};
use crate::map::{Placement, relief_size};

/// The first table has the points over a map, and this many more on every side.
const AROUND: usize = 3;

/// The width and height of that table. The second has room for a reach to each of its points.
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

    /// The first table, and the reaches that the second must list. For each point it has where its river passes and the way that runs, in
    /// points, or else the metres to its river and 0; its lowest height, with its river's narrowing in 1023ths above that; and the place of the reach that floods it,
    /// counted from 1, with the mm that it must rise above that.
    pub fn table_of_points(&self) -> (Vec<[u32; 4]>, Vec<u16>) {
        let Some(own @ Running { network, placement, .. }) = &self.running else {
            return Default::default();
        };
        let (far, first, [width, height]) = (&network.far, own.first_point(), window(placement));
        let (mut reaches, mut place_of) = (Vec::new(), vec![0; network.reaches.len()]);
        let pair =
            |two: [f32; 2]| bytemuck::cast::<_, u32>(two.map(|points| (points * PER_POINT) as i16));
        let pitch = far.pitch(placement);
        let texel = |at: usize| {
            let asked = [first[0] + (at % width) as i64, first[1] + (at / width) as i64];
            let place = [0, 1].map(|axis| far.within(axis, asked[axis]));
            let point = place[1] * far.size[0] + place[0];
            let low = (far.relief[point].low - LEAST_HEIGHT) as u32;
            let Some((river, bank)) = network.bank(point) else { return [0, 0, low, 0] };
            let reach = network.places[river].0;
            if place_of[usize::from(reach)] == 0 {
                reaches.push(reach);
                place_of[usize::from(reach)] = reaches.len() as u32;
            }
            let is_beyond =
                place[1] as i64 != asked[1] || place[0] as i64 != asked[0] && !far.land().wraps;
            let (cell, way) =
                network.courses.line(point).filter(|_| !is_beyond).unwrap_or_default();
            let passing = pair([0, 1].map(|axis| {
                (f32::from(cell[axis]) + 0.5) * pitch[axis] - 0.5 - place[axis] as f32
            }));
            [
                if way == [0; 2] { bank.away.to_bits() } else { passing },
                pair([0, 1].map(|axis| f32::from(way[axis]) * pitch[axis])),
                low | ((network.narrowing(river) * 1023.0 + 0.5) as u32) << 22,
                place_of[usize::from(reach)] | ((bank.rise * 1000.0 + 0.5) as u32) << 16,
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
