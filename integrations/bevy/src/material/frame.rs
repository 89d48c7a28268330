//! What the materials need to know on each frame.
//!
//! It goes in a tiny texture that all of a climate's materials share. A uniform would belong to each material,
//! and Bevy would prepare them all again on every frame.

use bevy::prelude::*;
use bevy::render::Extract;
use frostline::{Climate, SeasonCycle, wgpu};

use crate::climate::Climates;
use crate::factory::Gpu;
use crate::images::GpuImages;
use crate::{ClimateArea, Seasons};

const TEXELS: usize = 5;

pub fn write(
    climates: Extract<Climates>,
    seasons: Extract<Res<Seasons>>,
    gpu: Extract<Gpu>,
    mut images: GpuImages,
) {
    let Some(factory) = gpu.current() else { return images.end_frame() };
    let size = wgpu::Extent3d { width: TEXELS as u32, ..default() };
    let create = || {
        factory.device.wgpu_device().create_texture(&wgpu::TextureDescriptor {
            label: Some("frostline frame"),
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba32Uint,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        })
    };
    for (_, area) in climates.iter().filter(|(_, area)| area.is_on(factory)) {
        let texture = images.show(&area.shared.images.frame, create);
        let texels = texels(area, &seasons);
        factory.queue.write_texture(
            texture.as_image_copy(),
            bytemuck::cast_slice(&texels),
            default(),
            size,
        );
    }
    images.end_frame();
}

/// `frame_texel` in `effects.wgsl` reads these.
fn texels(area: &ClimateArea, seasons: &SeasonCycle) -> [[f32; 4]; TEXELS] {
    let ([year, tilt], placement) = (area.season_uniform(seasons), area.placement);
    // Scaled so that neighbours in a row are one unit apart, whatever the layout.
    let [across, down] =
        [0, 2].map(|axis| Mat4::from(placement.local_from_world).row(axis) / placement.pitch());
    let climate = area.read();
    let flags =
        [placement.is_hex(), climate.has_seam(), climate.simulation_options().is_some(), false];
    [year.into(), tilt.into(), across.into(), down.into(), flags.map(f32::from)]
}
