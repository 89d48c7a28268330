//! Finding the meshes that are roofs.
//!
//! A climate knows which cells are sheltered, but not how high a roof is in the game's world. So a mesh counts as one if it
//! lies over sheltered cells, stands well above the mesh below it, and has no other roof over it. Its `MeshTag` then holds the
//! bits of the height above which it is open to the sky.

use bevy::camera::primitives::Aabb;
use bevy::diagnostic::FrameCount;
use bevy::mesh::MeshTag;
use bevy::prelude::*;
use frostline::Climate;

use super::{ClimateMaterial, Kind};
use crate::climates::Climates;
use crate::{ClimateArea, compat};

/// A mesh is looked at once in this many frames.
const PATIENCE: u32 = 8;

/// Judging a mesh may search a whole terrain's triangles, so only this many are judged again in a frame.
const MOST_JUDGED: usize = 4;

/// A roof is at least this many units above its floor, unless it is smaller than twice that.
const HEADROOM: f32 = 1.5;

/// A sheltered mesh, whose tag is ours.
#[derive(Component)]
pub struct Judged {
    middle: Vec3,
    /// The roof above it.
    under: Option<Entity>,
    is_stale: bool,
}

type Body<'a> = (Entity, &'a Mesh3d, Ref<'a, Aabb>, Ref<'a, GlobalTransform>);

pub fn find(
    mut commands: Commands,
    (climates, frame): (Climates, Res<FrameCount>),
    (materials, meshes): (Res<Assets<ClimateMaterial>>, Res<Assets<Mesh>>),
    ours: Query<(Body, &MeshMaterial3d<ClimateMaterial>)>,
    bodies: Query<Body>,
    mut judged: Query<&mut Judged>,
    added: Query<Body, Added<Aabb>>,
) {
    // A new mesh may be a floor below one that has been judged, or a roof above it.
    let added: Vec<Aabb> = added.iter().map(|body| bounds_of(&body)).collect();
    for mut own in &mut judged {
        let has_lost_its_roof =
            own.under.is_some_and(|roof| bodies.get(roof).map_or(true, |roof| roof.3.is_changed()));
        own.is_stale |= has_lost_its_roof || added.iter().any(|new| covers(new, own.middle));
    }
    let mut count = 0;
    for (body, material) in ours {
        let (entity, mut last) = (body.0, judged.get_mut(body.0).ok());
        if let Some(last) = &mut last {
            last.is_stale |= body.2.is_changed() || body.3.is_changed();
        }
        if !body.2.is_added() && !frame.0.wrapping_add(entity.index_u32()).is_multiple_of(PATIENCE)
        {
            continue;
        }
        let effects = materials
            .get(material)
            .map(|material| &material.extension)
            .filter(|effects| effects.kind == Kind::Ground);
        let area =
            effects.and_then(|effects| climates.iter().find(|(_, area)| effects.is_of(area)));
        let bounds = bounds_of(&body);
        let Some((_, area)) = area.filter(|(_, area)| is_sheltered(area, &bounds)) else {
            if last.is_some() {
                commands.entity(entity).try_remove::<(Judged, MeshTag)>();
            }
            continue;
        };
        // Those that keep moving leave room for those that have never been judged.
        if last.map_or(count < 2 * MOST_JUDGED, |last| last.is_stale && count < MOST_JUDGED) {
            count += 1;
            let verdict =
                open_above(area, &bounds, bodies.iter().filter(|other| other.0 != entity), &meshes);
            // A height of 0 would read as no tag.
            let tag = verdict.ok().flatten().map_or(0, |height| (height + 1e-9).to_bits());
            let judged =
                Judged { middle: bounds.center.into(), under: verdict.err(), is_stale: false };
            commands.entity(entity).try_insert((judged, compat::tag(tag)));
        }
    }
}

/// In the world.
fn bounds_of((_, _, own, place): &Body) -> Aabb {
    let place = place.affine();
    Aabb {
        center: place.transform_point3a(own.center),
        half_extents: place.matrix3.abs() * own.half_extents,
    }
}

fn covers(bounds: &Aabb, point: Vec3) -> bool {
    (bounds.min().xz().cmple(point.xz()) & bounds.max().xz().cmpge(point.xz())).all()
}

/// Whether most of the ground under it is.
fn is_sheltered(area: &ClimateArea, bounds: &Aabb) -> bool {
    let climate = area.read();
    let has_shelter = |&[x, z]: &[f32; 2]| {
        let (col, row) =
            area.cell_at((bounds.center + bounds.half_extents * Vec3A::new(x, 0.0, z)).into());
        climate.shelter(col, row) > 0.0
    };
    [[0.0, 0.0], [-0.4, -0.4], [0.4, -0.4], [-0.4, 0.4], [0.4, 0.4]]
        .into_iter()
        .filter(has_shelter)
        .count()
        >= 3
}

/// `None` if it is too low to be a roof, and an error with any roof that is above it.
fn open_above<'a>(
    area: &ClimateArea,
    own: &Aabb,
    others: impl Iterator<Item = Body<'a>>,
    meshes: &Assets<Mesh>,
) -> Result<Option<f32>, Entity> {
    let (middle, top, mut floor) = (Vec3::from(own.center), own.max().y, None::<f32>);
    for other in others {
        let bounds = bounds_of(&other);
        if !covers(&bounds, middle) {
            continue;
        }
        // A chimney or a person covers too little to be a roof or a floor.
        let is_wide = bounds.half_extents.xz().cmpge(0.5 * own.half_extents.xz()).all();
        if is_wide && bounds.max().y > top && is_sheltered(area, &bounds) {
            return Err(other.0);
        }
        if is_wide && bounds.min().y < top {
            let triangles = meshes.get(other.1).and_then(|mesh| mesh.triangles().ok());
            let heights: Vec<f32> = match triangles {
                Some(all) => all
                    .filter_map(|triangle| {
                        height_at(triangle.vertices.map(|at| other.3.transform_point(at)), middle)
                    })
                    .collect(),
                None => vec![bounds.min().y],
            };
            // The lowest of each mesh, since one box may be both the floor and the ceiling.
            let lowest = heights.into_iter().filter(|&height| height < top).reduce(f32::min);
            floor = lowest.into_iter().chain(floor).reduce(f32::max);
        }
    }
    let (floor, headroom) =
        (floor.unwrap_or(own.min().y), HEADROOM.min(own.half_extents.xz().max_element()));
    Ok((top - floor >= headroom).then_some(floor + 0.5 * headroom))
}

/// That of a triangle, above or below `point`.
fn height_at([a, b, c]: [Vec3; 3], point: Vec3) -> Option<f32> {
    let side = |from: Vec3, to: Vec3| (to - from).xz().perp_dot((point - from).xz());
    let weights = Vec3::new(side(b, c), side(c, a), side(a, b));
    let weights = weights / weights.element_sum();
    weights.cmpge(Vec3::ZERO).all().then(|| weights.dot(Vec3::new(a.y, b.y, c.y)))
}
