//! Trees, cabins and boats, put together from Bevy's simple shapes. Each stands on its origin.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;

fn joined(parts: impl IntoIterator<Item = Mesh>) -> Mesh {
    let join = |mut whole: Mesh, part: Mesh| {
        whole.merge(&part).expect("Bevy's shapes all have the same attributes");
        whole
    };
    parts.into_iter().reduce(join).expect("a prop has parts")
}

fn painted(mesh: impl Into<Mesh>, [r, g, b]: [f32; 3], place: [f32; 3]) -> Mesh {
    let mesh = mesh.into().translated_by(place.into());
    let colours = vec![[r, g, b, 1.0]; mesh.count_vertices()];
    mesh.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
}

fn cone(radius: f32, height: f32, sides: u32) -> Mesh {
    Cone { radius, height }.mesh().resolution(sides).build().translated_by(Vec3::Y * height / 2.0)
}

/// A triangle that stands on its base, drawn out along Z.
fn wedge(width: f32, height: f32, length: f32) -> Mesh {
    let [left, right] = [-0.5, 0.5].map(|side| Vec2::X * side * width);
    Extrusion::new(Triangle2d::new(left, right, Vec2::Y * height), length).into()
}

pub fn spruce() -> Mesh {
    let tier =
        |tier: f32| cone(0.95 - 0.2 * tier, 1.25, 7).translated_by(Vec3::Y * (0.2 + 0.65 * tier));
    joined([0.0, 1.0, 2.0, 3.0].map(tier))
}

/// How each bough of a broadleaved tree leans.
fn boughs() -> impl Iterator<Item = Quat> {
    (0..7)
        .map(|at| at as f32)
        .map(|at| Quat::from_rotation_y(0.382 * TAU * at) * Quat::from_rotation_x(0.42 * at.sqrt()))
}

pub fn branches() -> Mesh {
    let bough = |lean: Quat| cone(0.08, 1.7, 4).rotated_by(lean).translated_by(Vec3::Y * 0.9);
    joined(boughs().map(bough).chain([cone(0.16, 2.4, 5)]))
}

pub fn crown() -> Mesh {
    let clump = Sphere::new(0.62).mesh().uv(7, 5);
    joined(boughs().map(|lean| clump.clone().translated_by(Vec3::Y * 0.9 + lean * Vec3::Y * 1.25)))
}

const WOOD: [f32; 3] = [0.12, 0.06, 0.03];

pub fn cabin() -> Mesh {
    joined([
        painted(Cuboid::new(2.0, 2.4, 2.8), [0.36, 0.05, 0.03], [0.0; 3]),
        painted(wedge(2.6, 0.85, 3.2), [0.07, 0.06, 0.06], [0.0, 1.2, 0.0]),
        painted(Cuboid::new(0.3, 0.9, 0.3), [0.3, 0.28, 0.26], [0.5, 1.85, -0.6]),
        painted(Cuboid::new(0.5, 0.95, 0.1), WOOD, [-0.4, 0.48, 1.4]),
        painted(Cuboid::new(2.04, 0.4, 0.5), [0.9, 0.8, 0.5], [0.0, 0.7, 0.5]),
        painted(Cuboid::new(0.45, 0.4, 2.84), [0.9, 0.8, 0.5], [0.45, 0.7, 0.0]),
    ])
}

pub fn flame() -> Mesh {
    joined([cone(0.3, 1.0, 5), cone(0.25, 0.6, 5).translated_by(Vec3::X * 0.2)])
}

pub fn boat() -> Mesh {
    let hull = Sphere::new(1.0).mesh().uv(10, 6).scaled_by(Vec3::new(0.5, 0.3, 1.4));
    let sail = wedge(1.9, 2.6, 0.03).rotated_by(Quat::from_rotation_y(0.8 * FRAC_PI_2));
    joined([painted(hull, WOOD, [0.0; 3]), painted(sail, [0.9, 0.88, 0.8], [0.0, 0.45, 0.0])])
}

pub fn sledge() -> Mesh {
    let runners = [-0.35, 0.35].map(|x| painted(Cuboid::new(0.08, 0.2, 2.0), WOOD, [x, 0.1, -0.1]));
    let seat = painted(Cuboid::new(0.8, 0.3, 1.5), [0.5, 0.04, 0.03], [0.0, 0.35, 0.0]);
    let rider = painted(Capsule3d::new(0.2, 0.5), [0.03, 0.08, 0.25], [0.0, 0.8, 0.3]);
    let sail = wedge(1.5, 2.2, 0.03).rotated_by(Quat::from_rotation_y(0.8 * FRAC_PI_2));
    joined(runners.into_iter().chain([
        seat,
        rider,
        painted(sail, [0.7, 0.2, 0.03], [0.0, 0.6, -0.4]),
    ]))
}
