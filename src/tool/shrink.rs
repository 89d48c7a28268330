//! Averaging a map down to what a picture can show.

use crate::map::{Body, HeightMap, Placement};

/// The map with at most `side` cells along its longer side, or `None` if it has no more already.
pub fn shrink(map: &HeightMap, side: u32) -> crate::Result<Option<HeightMap>> {
    let (width, height) = (map.width() as usize, map.height() as usize);
    let longer = width.max(height);
    if longer <= side as usize {
        return Ok(None);
    }
    let [columns, rows] = [width, height].map(|cells| (cells * side as usize).div_ceil(longer));
    // Land and water are averaged apart, or deep seas would swallow their coasts.
    let given = map.given_bodies();
    let mut blocks = vec![[(0.0, 0u32, Body::LAND); 2]; columns * rows];
    for (at, &level) in map.levels().iter().enumerate() {
        let block = at / width * rows / height * columns + at % width * columns / width;
        let body = given.map(|bodies| bodies[at]);
        let part = &mut blocks[block][usize::from(body.map_or(level < 0.0, |it| it != Body::LAND))];
        *part = (part.0 + f64::from(level), part.1 + 1, body.unwrap_or(Body::LAND));
    }
    let mean = |[land, water]: [(f64, u32, Body); 2]| {
        let (sum, count, body) = if land.1 >= water.1 { land } else { water };
        ((sum / f64::from(count)) as f32, body)
    };
    let (levels, bodies) = blocks.into_iter().map(mean).unzip();
    let mut smaller = HeightMap::new(columns as u32, rows as u32, levels)?;
    if given.is_some() {
        smaller = smaller.with_bodies(bodies)?;
    }

    // A tile keeps its place, in a world that shrinks with it.
    let Placement { origin, world, .. } = map.placement;
    let scales = [(columns, width), (rows, height)];
    let scaled = |cells: [u32; 2]| {
        [0, 1].map(|axis| {
            (u64::from(cells[axis]) * scales[axis].0 as u64 / scales[axis].1 as u64) as u32
        })
    };
    smaller.into_tile(scaled(origin), scaled(world)).map(Some)
}
