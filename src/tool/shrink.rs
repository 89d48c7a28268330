//! Averaging a map down to what a picture can show.

use crate::HeightMap;

/// The map with at most `side` cells along its longer side, or `None` if it has no more already.
pub fn shrink(map: &HeightMap, side: u32) -> crate::Result<Option<HeightMap>> {
    let (width, height) = (map.width() as usize, map.height() as usize);
    let longer = width.max(height);
    if longer <= side as usize {
        return Ok(None);
    }
    let [columns, rows] = [width, height].map(|cells| (cells * side as usize).div_ceil(longer));
    // Land and water are averaged apart, or deep seas would swallow their coasts.
    let mut blocks = vec![[(0.0, 0u32); 2]; columns * rows];
    for (at, &level) in map.levels().iter().enumerate() {
        let block = at / width * rows / height * columns + at % width * columns / width;
        let (sum, count) = &mut blocks[block][usize::from(level < 0.0)];
        (*sum, *count) = (*sum + f64::from(level), *count + 1);
    }
    let mean = |[land, water]: [(f64, u32); 2]| {
        let (sum, count) = if land.1 >= water.1 { land } else { water };
        (sum / f64::from(count)) as f32
    };
    HeightMap::new(columns as u32, rows as u32, blocks.into_iter().map(mean).collect()).map(Some)
}
