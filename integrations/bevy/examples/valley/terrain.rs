//! The shape and the summer colours of the land. A cell is one unit across.

use bevy::mesh::VertexAttributeValues;
use bevy::prelude::*;
use bevy_frostline::frostline::{self, HeightMap};

/// Cells along a side.
pub const SIDE: u32 = 256;
pub const LAKE: Vec2 = Vec2::new(128.0, 170.0);
/// Where the river comes in.
pub const SOURCE: Vec2 = Vec2::new(120.0, 70.0);

/// From 0 to 1.
pub fn random(x: i32, y: i32) -> f32 {
    let bits = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77);
    let bits = (bits ^ (bits >> 15)).wrapping_mul(0xc2b2_ae3d);
    (bits >> 16) as f32 / 65535.0
}

/// From 0 to 1, with features one unit across.
pub fn noise(at: Vec2) -> f32 {
    let (corner, within) = (at.floor().as_ivec2(), at.fract_gl());
    let ease = within * within * (3.0 - 2.0 * within);
    let across = |y: i32| random(corner.x, y).lerp(random(corner.x + 1, y), ease.x);
    across(corner.y).lerp(across(corner.y + 1), ease.y)
}

fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let along = ((value - from) / (to - from)).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

/// A lake among meadows, in a horseshoe of mountains that opens to the south.
pub fn height(at: Vec2) -> f32 {
    let (mut ridges, mut weight, mut point) = (0.0, 0.55, at / 58.0 + 3.0);
    for _octave in 0..5 {
        let crest = 1.0 - (2.0 * noise(point) - 1.0).abs();
        ridges += weight * crest * crest;
        weight *= 0.3 + 0.25 * crest;
        point = Vec2::new(1.7, 1.1).rotate(point);
    }
    let from_floor = Vec2::new(1.15 * (at.x - LAKE.x), (at.y - LAKE.y).min(0.0)).length();
    let mountains = ramp(28.0, 140.0, from_floor) * (22.0 + 34.0 * ridges);
    let from_lake = ((at - LAKE) / Vec2::new(29.0, 25.0)).length() + 0.5 * (noise(at / 13.0) - 0.5);
    let meadows = 1.0 + 2.2 * noise(at / 11.0) * ramp(1.0, 1.8, from_lake);
    mountains + meadows - 4.0 * ramp(1.25, 0.5, from_lake)
}

/// 1 where the ground is level, and 0 where it is a wall.
pub fn flatness(at: Vec2) -> f32 {
    let rise = |step: Vec2| height(at + 0.5 * step) - height(at - 0.5 * step);
    Vec3::new(rise(Vec2::X), 1.0, rise(Vec2::Y)).normalize().y
}

pub const UNIT_METRES: f32 = 50.0;

pub fn height_map() -> frostline::Result<HeightMap> {
    let centres = (0..SIDE * SIDE).map(|at| UVec2::new(at % SIDE, at / SIDE).as_vec2() + 0.5);
    HeightMap::from_metres(SIDE, SIDE, centres.map(|at| UNIT_METRES * height(at)).collect())
}

/// Sand, grass and rock.
fn colour(at: Vec2, height: f32, flatness: f32) -> [f32; 4] {
    let grass = Vec3::new(0.07, 0.2, 0.03).lerp(Vec3::new(0.17, 0.28, 0.05), noise(at / 6.0));
    let rock = Vec3::new(0.2, 0.185, 0.175) * (0.65 + 0.7 * noise(at / 1.7));
    let is_rock = ramp(0.76, 0.62, flatness).max(ramp(24.0, 36.0, height + 6.0 * noise(at / 5.0)));
    let ground = Vec3::new(0.4, 0.34, 0.22).lerp(grass, ramp(0.1, 0.5, height));
    ground.lerp(rock, is_rock).extend(1.0).into()
}

pub fn mesh() -> Mesh {
    let side = SIDE as f32;
    let sheet = Plane3d::default().mesh().size(side, side).subdivisions(SIDE - 1).build();
    let mut mesh = sheet.translated_by(Vec3::new(side, 0.0, side) / 2.0);
    let mut colours = Vec::new();
    if let Some(VertexAttributeValues::Float32x3(corners)) =
        mesh.attribute_mut(Mesh::ATTRIBUTE_POSITION)
    {
        for [x, y, z] in corners {
            let at = Vec2::new(*x, *z);
            *y = height(at);
            colours.push(colour(at, *y, flatness(at)));
        }
    }
    mesh.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours).with_computed_smooth_normals()
}
