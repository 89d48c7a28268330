//! hex-world's methods written in Rust: the baselines on the CPU.

use frostline::{HeightMap, SeasonCycle};

use frostline::tool::bench::timing::Motion;

fn byte(value: f64) -> u8 {
    (value.clamp(0.0, 1.0) * 255.0 + 0.5) as u8
}

fn smooth(u: f64) -> f64 {
    u * u * (3.0 - 2.0 * u)
}

fn latitude(row: usize, height: usize) -> f64 {
    let y = 2.0 * row as f64 / height as f64;
    if y > 1.0 { 2.0 - y } else { y }
}

/// The per-cell f64 loop, under continental scope.
pub fn step(cells: &mut [u8], width: usize, seasons: &SeasonCycle, motion: Motion) {
    let (options, (up, down)) = (seasons.options(), motion.paces(seasons));
    let height = cells.len() / 4 / width;
    for (row, cells) in cells.chunks_exact_mut(4 * width).enumerate() {
        let offset = seasons.temperature_offset_at(latitude(row, height));
        for cell in cells.chunks_exact_mut(4) {
            let effective = f64::from(cell[0]) / 255.0 - offset;
            let target =
                smooth(((options.snow_threshold - effective) / options.band).clamp(0.0, 1.0));
            let snow = f64::from(cell[2]) / 255.0;
            cell[2] = byte(target.max(snow - down).min(snow + up));
            cell[3] = byte(effective);
        }
    }
}

/// All four channels of the noise, as hex-world samples them to use one: 16 sines.
fn noise(x: f64, y: f64) -> [f64; 4] {
    let (left, top) = (x.floor(), y.floor());
    let (across, down) = (smooth(x - left), smooth(y - top));
    [0.0, 1.0, 2.0, 3.0].map(|channel: f64| {
        let [a, b, c, d] = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|(dx, dy)| {
            let value = libm::sin(127.1 * (left + dx) + 311.7 * (top + dy) + 74.3 * channel)
                * 43758.5453123;
            value - value.floor()
        });
        let (above, below) = (a + (b - a) * across, c + (d - c) * across);
        above + (below - above) * down
    })
}

/// `from_map` with the default options.
pub fn from_map(map: &HeightMap) -> Vec<u8> {
    let (width, height) = (map.width() as usize, map.height() as usize);
    let cell = |(index, &level): (usize, &f32)| {
        let (col, row) = (index % width, index / width);
        let t = latitude(row, height) * (1.0 - f64::from(level.max(0.0)) / 13.0);
        let noise = std::hint::black_box(noise(0.1 * col as f64, 0.1 * row as f64))[0];
        [byte(f64::from((t + (2.0 * noise - 1.0) * 0.1) as f32)), 0, 0, 255]
    };
    map.levels().iter().enumerate().flat_map(cell).collect()
}
