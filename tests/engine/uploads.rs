//! Keeping another renderer's textures in step. `integrations/c/tests/drawing.c` draws from them, sky and all.

use std::time::Duration;

use frostline::{Climate, ClimateGrid, Field, Region, TextureKind};

use crate::script::Script;
use crate::simulation::{calendar, valley};

/// The climate's texture and then the ground's layers, as a renderer would keep them.
#[derive(PartialEq)]
struct Copy(Vec<u8>);

impl Copy {
    fn of(climate: &mut ClimateGrid) -> Self {
        let [width, height, layers] = climate.texture_size(TextureKind::Ground).unwrap();
        let mut copy = Self(vec![0xee; (4 * width * height * (1 + layers)) as usize]);
        copy.update(climate);
        copy
    }

    /// Returns the rectangles and the bytes that it took.
    fn update(&mut self, climate: &mut ClimateGrid) -> [usize; 2] {
        let (width, height, mut taken) = (climate.width(), climate.height(), [0; 2]);
        while let Some(part) = climate.next_upload() {
            taken = [taken[0] + 1, taken[1] + part.bytes.len()];
            if part.texture != TextureKind::Sky {
                let top = (part.layer + u32::from(part.texture == TextureKind::Ground)) * height
                    + part.origin[1];
                assert_eq!(part.bytes.len() as u32, 4 * part.size[0] * part.size[1]);
                for (row, bytes) in (top..).zip(part.bytes.chunks(4 * part.size[0] as usize)) {
                    self.0[4 * (row * width + part.origin[0]) as usize..][..bytes.len()]
                        .copy_from_slice(bytes);
                }
            }
        }
        taken
    }
}

#[test]
fn uploads_keep_a_copy_in_step_under_random_calls() {
    for seed in 0..8 {
        let mut script =
            if seed < 4 { Script::simulated(seed, 37, 90) } else { Script::lively(seed, 37, 90) };
        let mut climate = script.start();
        let mut copy = Copy::of(&mut climate);
        for turn in 0..200 {
            script.next().make(&script.seasons, &mut climate);
            if turn % 5 < 3 {
                copy.update(&mut climate);
                assert!(
                    copy.0.starts_with(climate.raw_data())
                        && copy == Copy::of(&mut climate.clone()),
                    "seed {seed}, turn {turn}"
                );
            }
        }
    }
}

#[test]
fn a_frame_uploads_a_few_small_rectangles_and_a_paused_one_nothing() {
    let (mut climate, mut seasons) = (valley(600, 600), calendar(8.0, 0.25));
    seasons.apply(&mut climate);
    let mut copy = Copy::of(&mut climate);
    for _ in 0..160 {
        seasons.advance(Duration::from_secs(1) / 60);
        seasons.apply(&mut climate);
        let [rectangles, bytes] = copy.update(&mut climate);
        assert!(rectangles <= 12 && bytes < copy.0.len() / 50, "{rectangles}, {bytes}");
    }
    seasons.apply(&mut climate);
    assert_eq!(copy.update(&mut climate), [0; 2]);

    let mut edit = |count: i32| {
        for at in 0..count {
            let cell = Region::Disc { col: at * 257 % 600, row: at * 599 / count, radius: 0.0 };
            climate.set_field_in(Field::SnowCm, cell, 9.0).unwrap();
        }
        copy.update(&mut climate)
    };
    assert_eq!(edit(2), [8, 32]);
    assert_eq!(edit(300)[0], 32);
}
