//! Finding the meshes that are roofs.
//!
//! A climate knows which cells are sheltered, but not how high a roof is in the game's world. So a mesh counts as one if it
//! lies over sheltered cells, stands well above the mesh below it, and has no other roof over it. Its `MeshTag` then holds the
//! bits of the height above which it is open to the sky.

use bevy::camera::primitives::Aabb;
use bevy::diagnostic::FrameCount;
use bevy::math::bounding::{Aabb3d, BoundingVolume};
use bevy::mesh::MeshTag;
use bevy::prelude::*;
use frostline::Climate;

use super::{ClimateMaterial, Kind};
use crate::ClimateArea;
use crate::climates::Climates;

/// A mesh that stands still looks for a change in its shelter once in this many frames.
const PATIENCE: u32 = 8;

/// Judging a mesh may search a whole terrain's triangles, so only this many are judged in a frame.
const MOST_JUDGED: usize = 4;

/// A roof is at least this many units above its floor, unless it is smaller than twice that.
const HEADROOM: f32 = 1.5;

/// A sheltered mesh that has been judged, and its middle.
#[derive(Component)]
pub struct Judged(Vec3);

type Body<'a> = (Entity, &'a Mesh3d, Ref<'a, Aabb>, Ref<'a, GlobalTransform>);

pub fn find(
    mut commands: Commands,
    (climates, frame): (Climates, Res<FrameCount>),
    (materials, meshes): (Res<Assets<ClimateMaterial>>, Res<Assets<Mesh>>),
    ours: Query<(Body, &MeshMaterial3d<ClimateMaterial>, Has<Judged>)>,
    bodies: Query<Body>,
    judged: Query<(Entity, &Judged)>,
    added: Query<Body, Added<Aabb>>,
) {
    // A new mesh may be a floor below one that has been judged, or a roof above it.
    for new in added.iter().take_while(|_| !judged.is_empty()).map(|body| bounds_of(&body)) {
        for (entity, _) in judged.iter().filter(|(_, Judged(middle))| covers(&new, *middle)) {
            commands.entity(entity).try_remove::<Judged>();
        }
    }
    let mut count = 0;
    for (body, material, is_judged) in ours {
        let (entity, has_moved) = (body.0, body.2.is_changed() || body.3.is_changed());
        if !has_moved && !frame.0.wrapping_add(entity.index_u32()).is_multiple_of(PATIENCE) {
            continue;
        }
        let effects = materials
            .get(material)
            .map(|material| &material.extension)
            .filter(|effects| effects.kind == Kind::Ground);
        let Some((_, area)) =
            effects.and_then(|effects| climates.iter().find(|(_, area)| effects.is_of(area)))
        else {
            continue;
        };
        let bounds = bounds_of(&body);
        if !is_sheltered(area, &bounds) {
            if is_judged {
                commands.entity(entity).try_remove::<(Judged, MeshTag)>();
            }
        } else if (has_moved || !is_judged) && count < MOST_JUDGED {
            count += 1;
            let others = bodies.iter().filter(|other| other.0 != entity);
            // A height of 0 would read as no tag.
            let tag = open_above(area, &bounds, others, &meshes)
                .map_or(0, |height| (height + 1e-9).to_bits());
            commands.entity(entity).try_insert((Judged(bounds.center().into()), MeshTag(tag)));
        } else if has_moved {
            commands.entity(entity).try_remove::<Judged>();
        }
    }
}

fn bounds_of((_, _, own, place): &Body) -> Aabb3d {
    let place = place.affine();
    Aabb3d::new(place.transform_point3a(own.center), place.matrix3.abs() * own.half_extents)
}

fn covers(bounds: &Aabb3d, point: Vec3) -> bool {
    (bounds.min.xz().cmple(point.xz()) & bounds.max.xz().cmpge(point.xz())).all()
}

/// Whether most of the ground under it is.
fn is_sheltered(area: &ClimateArea, bounds: &Aabb3d) -> bool {
    let climate = area.read();
    let has_shelter = |&[x, z]: &[f32; 2]| {
        let (col, row) =
            area.cell_at((bounds.center() + bounds.half_size() * Vec3A::new(x, 0.0, z)).into());
        climate.shelter(col, row) > 0.0
    };
    [[0.0, 0.0], [-0.4, -0.4], [0.4, -0.4], [-0.4, 0.4], [0.4, 0.4]]
        .into_iter()
        .filter(has_shelter)
        .count()
        >= 3
}

/// `None` if it is no roof.
fn open_above<'a>(
    area: &ClimateArea,
    own: &Aabb3d,
    others: impl Iterator<Item = Body<'a>>,
    meshes: &Assets<Mesh>,
) -> Option<f32> {
    let (middle, top, mut floor) = (Vec3::from(own.center()), own.max.y, None::<f32>);
    for other in others {
        let bounds = bounds_of(&other);
        if !covers(&bounds, middle) {
            continue;
        }
        // A chimney or a person covers too little to be a roof or a floor.
        let is_wide = bounds.half_size().xz().cmpge(0.5 * own.half_size().xz()).all();
        if is_wide && bounds.max.y > top && is_sheltered(area, &bounds) {
            return None;
        }
        if is_wide && bounds.min.y < top {
            let triangles = meshes.get(other.1).and_then(|mesh| mesh.triangles().ok());
            let heights: Vec<f32> = match triangles {
                Some(all) => all
                    .filter_map(|triangle| {
                        height_at(triangle.vertices.map(|at| other.3.transform_point(at)), middle)
                    })
                    .collect(),
                None => vec![bounds.min.y],
            };
            // The lowest of each mesh, since one box may be both the floor and the ceiling.
            let lowest = heights.into_iter().filter(|&height| height < top).reduce(f32::min);
            floor = lowest.into_iter().chain(floor).reduce(f32::max);
        }
    }
    let (floor, headroom) =
        (floor.unwrap_or(own.min.y), HEADROOM.min(own.half_size().xz().max_element()));
    (top - floor >= headroom).then_some(floor + 0.5 * headroom)
}

/// That of a triangle, above or below `point`.
fn height_at([a, b, c]: [Vec3; 3], point: Vec3) -> Option<f32> {
    let side = |from: Vec3, to: Vec3| (to - from).xz().perp_dot((point - from).xz());
    let weights = Vec3::new(side(b, c), side(c, a), side(a, b));
    let weights = weights / weights.element_sum();
    weights.cmpge(Vec3::ZERO).all().then(|| weights.dot(Vec3::new(a.y, b.y, c.y)))
}
