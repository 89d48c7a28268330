//! The weather around the camera: the sun, the sky, and what falls from it.

mod light;
mod precipitation;

use bevy::camera::RenderTarget;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use frostline::{Climate, Lighting};
pub use light::{ClimateSky, ClimateSun};
pub use precipitation::ClimatePrecipitation;

use crate::ClimateArea;
use crate::climates::Climates;

pub fn build(app: &mut App) {
    precipitation::build(app);
    app.add_systems(
        PostUpdate,
        (light::sun, light::sky, precipitation::follow).before(TransformSystems::Propagate),
    );
}

/// The weather at a point, and the climate that it is from.
struct Outlook<'a> {
    area: &'a ClimateArea,
    lighting: Lighting,
}

type Eye = (&'static Camera, &'static GlobalTransform, &'static RenderTarget, Has<ClimateSky>);

#[derive(SystemParam)]
struct Eyes<'w, 's> {
    climates: Climates<'w, 's>,
    cameras: Query<'w, 's, Eye, With<Camera3d>>,
}

impl Eyes<'_, '_> {
    /// Where the main camera is: one with a `ClimateSky`, or else the first that draws to a window.
    fn first(&self) -> Vec3 {
        let active = self.cameras.iter().filter(|(camera, ..)| camera.is_active);
        let main = active.min_by_key(|(camera, _, target, has_sky)| {
            (!has_sky, !matches!(target, RenderTarget::Window(_)), camera.order)
        });
        main.map_or(Vec3::ZERO, |(_, place, ..)| place.translation())
    }

    /// That of the nearest simulated cell.
    fn outlook(&self, point: Vec3) -> Option<Outlook<'_>> {
        let nearest = self.climates.iter().filter_map(|(_, area)| {
            let (climate, asked) = (area.read(), IVec2::from(area.cell_at(point)));
            let mut cell = asked
                .clamp(IVec2::ZERO, UVec2::new(climate.width(), climate.height()).as_ivec2() - 1);
            cell.x = if climate.has_seam() { asked.x } else { cell.x };
            let away = asked.as_vec2().distance(cell.as_vec2()) / area.placement.in_cells(1.0);
            climate.simulation_options().map(|_| (away, area, cell))
        });
        let (_, area, cell) = nearest.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Outlook { area, lighting: area.read().lighting(cell.x, cell.y)? })
    }
}
