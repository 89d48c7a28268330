//! Everything that is drawn. The climate gives each mesh its material, and there is no shader to write.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;
use bevy_frostline::frostline::{Climate, Region};
use bevy_frostline::{
    ClimateArea, ClimateInfluence, ClimateMaterial, ClimatePrecipitation, ClimateSky, ClimateSun,
};

use crate::terrain::{self, LAKE, SIDE, noise, random};
use crate::{Campfire, Craft, props};

const HAMLET: Vec2 = Vec2::new(134.0, 205.0);

fn on_the_ground(at: Vec2) -> Transform {
    Transform::from_xyz(at.x, terrain::height(at), at.y)
}

fn matt(red: f32, green: f32, blue: f32) -> StandardMaterial {
    let base_color = Color::linear_rgb(red, green, blue);
    StandardMaterial { base_color, perceptual_roughness: 0.9, reflectance: 0.2, ..default() }
}

pub fn spawn(
    mut commands: Commands,
    area: Single<&ClimateArea>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ClimateMaterial>>,
    mut plain: ResMut<Assets<StandardMaterial>>,
) {
    let mut mesh = |mesh: Mesh| Mesh3d(meshes.add(mesh));
    let mut material = |material: ClimateMaterial| MeshMaterial3d(materials.add(material));

    // White, so that each mesh's own colours show.
    let ground = material(area.ground(matt(1.0, 1.0, 1.0)));
    commands.spawn((mesh(terrain::mesh()), ground.clone()));
    let water = StandardMaterial { perceptual_roughness: 0.25, ..matt(0.015, 0.12, 0.24) };
    let lake = Plane3d::default().mesh().size(90.0, 80.0).build();
    commands.spawn((
        mesh(lake),
        material(area.water(water)),
        Transform::from_xyz(LAKE.x, 0.0, LAKE.y),
    ));

    let mut needles = area.foliage(matt(0.015, 0.075, 0.03));
    (needles.extension.leaves, needles.extension.snow) = (0.0, 0.8);
    let mut cherry = area.foliage(matt(0.07, 0.15, 0.03));
    cherry.extension.blossom = 1.0;
    let leaves =
        [area.foliage(matt(0.05, 0.19, 0.02)), area.foliage(matt(0.13, 0.26, 0.03)), cherry];
    let (leaves, crown) = (leaves.map(&mut material), mesh(props::crown()));
    let spruce = (mesh(props::spruce()), material(needles));
    let trunk = (mesh(props::branches()), material(area.ground(matt(0.07, 0.045, 0.03))));
    for (number, place) in woods().enumerate() {
        if noise(place.translation.xz() / 9.0 + 40.0) + place.translation.y / 16.0 > 0.85 {
            commands.spawn((spruce.clone(), place));
        } else {
            commands
                .spawn((trunk.clone(), place))
                .with_child((crown.clone(), leaves[number % 3].clone()));
        }
    }

    let cabin = mesh(props::cabin());
    for (x, z, turn) in [(-7.0, -1.0, 0.9), (-1.5, -4.5, 0.2), (6.0, -3.0, -0.7), (11.0, 2.0, -1.2)]
    {
        let place =
            on_the_ground(HAMLET + Vec2::new(x, z)).with_rotation(Quat::from_rotation_y(turn));
        commands.spawn((cabin.clone(), ground.clone(), place));
        let (col, row) = area.cell_at(place.translation);
        area.write().set_shelter_in(Region::Disc { col, row, radius: 1.0 }, 1.0);
    }
    let glow = StandardMaterial { unlit: true, ..matt(3.0, 0.6, 0.05) };
    let flame = (mesh(props::flame()), MeshMaterial3d(plain.add(glow)));
    commands.spawn((
        Campfire,
        ClimateInfluence::campfire(2.6),
        flame,
        on_the_ground(HAMLET + Vec2::Y * 2.0),
        children![(
            PointLight { color: Color::srgb(1.0, 0.6, 0.25), intensity: 6e5, ..default() },
            Transform::from_xyz(0.0, 1.5, 0.0)
        )],
    ));
    let paint = MeshMaterial3d(plain.add(matt(1.0, 1.0, 1.0)));
    for (shape, ice_cm) in [(props::boat(), 0.0..=0.0), (props::sledge(), 10.0..=f32::MAX)] {
        commands.spawn((Craft { ice_cm, travelled: 1.0 }, mesh(shape), paint.clone()));
    }
    spawn_sun_and_camera(&mut commands);
}

/// Trees stand in clumps on gentle ground, below the tree line.
fn woods() -> impl Iterator<Item = Transform> {
    (0..16_000).filter_map(|number| {
        let at = Vec2::new(random(number, 1), random(number, 2)) * SIDE as f32;
        let (place, luck) = (on_the_ground(at), random(number, 3));
        let grows = (0.8..14.0 + 12.0 * luck).contains(&place.translation.y)
            && noise(at / 12.0) + 0.3 * luck > 0.62
            && terrain::flatness(at) > 0.7
            && ((at - HAMLET) / Vec2::new(15.0, 9.0) - Vec2::new(0.1, 0.3)).length() > 1.0;
        let size = Vec3::splat(0.7 + 0.6 * random(number, 4));
        grows.then(|| place.with_scale(size).with_rotation(Quat::from_rotation_y(40.0 * luck)))
    })
}

fn spawn_sun_and_camera(commands: &mut Commands) {
    let mut sky = ClimateSky::default();
    sky.haze = 0.0008;
    commands.spawn(ClimatePrecipitation::default());
    commands.spawn((
        ClimateSun::default(),
        DirectionalLight { shadow_maps_enabled: true, ..default() },
        CascadeShadowConfigBuilder {
            num_cascades: 2,
            first_cascade_far_bound: 75.0,
            maximum_distance: 260.0,
            ..default()
        }
        .build(),
    ));
    commands.spawn((
        Camera3d::default(),
        Tonemapping::AcesFitted,
        sky,
        Transform::from_xyz(126.0, 19.0, 244.0).looking_at(Vec3::new(129.0, 11.0, 150.0), Vec3::Y),
    ));
}
