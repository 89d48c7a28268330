//! What the materials need to know on each frame.
//!
//! It goes in a tiny texture that all of a climate's materials share. A uniform would belong to each material,
//! and Bevy would prepare them all again on every frame.

use std::sync::PoisonError;

use bevy::prelude::*;
use bevy::render::Extract;
use frostline::{Climate, SeasonCycle, wgpu};

use crate::climate::Climates;
use crate::factory::Gpu;
use crate::images::GpuImages;
use crate::{ClimateArea, ClimateFactory, Seasons};

const TEXELS: usize = 5;

/// It stays with its climate, even while that is out of the world: materials would not bind a new texture.
pub struct Frame {
    texture: wgpu::Texture,
    device_number: u32,
    texels: [[f32; 4]; TEXELS],
}

impl Frame {
    fn new(factory: &ClimateFactory) -> Self {
        let texture = factory.device.wgpu_device().create_texture(&wgpu::TextureDescriptor {
            label: Some("frostline frame"),
            size: wgpu::Extent3d { width: TEXELS as u32, ..default() },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba32Uint,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        Self { texture, device_number: factory.device_number, texels: default() }
    }

    fn set(&mut self, queue: &wgpu::Queue, texels: [[f32; 4]; TEXELS]) {
        if std::mem::replace(&mut self.texels, texels) != texels {
            let (texture, bytes) = (&self.texture, bytemuck::cast_slice(&texels));
            queue.write_texture(texture.as_image_copy(), bytes, default(), texture.size());
        }
    }
}

pub fn write(
    climates: Extract<Climates>,
    seasons: Extract<Option<Res<Seasons>>>,
    gpu: Extract<Gpu>,
    mut images: GpuImages,
) {
    let Some(factory) = gpu.current() else { return images.end_frame() };
    for (_, area) in climates.iter().filter(|(_, area)| area.is_on(factory)) {
        let mut frame = area.shared.frame.lock().unwrap_or_else(PoisonError::into_inner);
        frame.take_if(|frame| frame.device_number != factory.device_number);
        let frame = frame.get_or_insert_with(|| Frame::new(factory));
        if let Some(seasons) = seasons.as_deref() {
            frame.set(&factory.queue, texels(area, seasons));
        }
        images.show(&area.shared.images.frame, &frame.texture);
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
