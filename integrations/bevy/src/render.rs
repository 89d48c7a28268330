//! Each frame's work on the GPU.
//!
//! It is recorded and submitted during extraction, the one moment when neither the game's systems nor the
//! renderer's are running. So a frame draws all of its own edits, and none of the next frame's.

use std::sync::atomic::Ordering::Relaxed;

use bevy::prelude::*;
use bevy::render::{Extract, RenderApp};
use frostline::{Climate, wgpu};

use crate::ClimateSplatmaps;
use crate::climates::Climates;
use crate::factory::Gpu;
use crate::gliding::{self, Gliding};
use crate::images::GpuImages;

pub fn build(app: &mut App) {
    if let Some(render) = app.get_sub_app_mut(RenderApp) {
        render.add_systems(ExtractSchedule, submit);
    }
}

pub fn submit(
    climates: Extract<Climates>,
    splatmaps: Extract<Query<(Entity, &ClimateSplatmaps)>>,
    gpu: Extract<Gpu>,
    mut images: GpuImages,
) {
    let Some(factory) = gpu.current() else { return images.end_frame() };
    let label = Some("frostline");
    let begin = || factory.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label });
    let mut encoder = None;
    // After a device loss, a climate is left out until it has moved to the new device.
    for (_, area) in climates.iter().filter(|(_, area)| area.is_on(factory.device_number)) {
        let (mut data, handles) = (area.write(), &area.shared.images);
        let has_changed = data.needs_update();
        if has_changed {
            data.update(encoder.get_or_insert_with(begin));
        }
        let (device, mut gliding) = (factory.device.wgpu_device(), area.shared.gliding());
        if gliding.is_none() && data.sky_texture().is_some() && area.shared.is_bound.load(Relaxed) {
            *gliding = Gliding::new(
                device,
                factory.gliding.get_or_init(|| gliding::compile(device)),
                &data,
            );
        }
        if let Some(gliding) = gliding.as_mut()
            // A `sync` makes its own updates.
            && (gliding.version.replace(data.version()) != Some(data.version()) || has_changed)
        {
            gliding.draw(encoder.get_or_insert_with(begin));
        }
        let first = gliding.as_ref().map_or(data.texture(), |gliding| &gliding.texture);
        let textures = [Some(first), data.ground_texture(), data.sky_texture()];
        for (handle, texture) in
            [&handles.climate, &handles.ground, &handles.sky].into_iter().zip(textures)
        {
            if let Some(texture) = texture {
                images.show(handle, texture);
            }
        }
    }
    for (entity, splatmaps) in &splatmaps {
        let Some(area) = climates.of(entity).filter(|area| area.is_on(factory.device_number))
        else {
            continue;
        };
        match splatmaps.update(factory, encoder.get_or_insert_with(begin), &area.read()) {
            Ok(textures) => {
                for (handle, texture) in splatmaps.images().iter().zip(textures) {
                    images.show(handle, &texture);
                }
            }
            Err(error) => {
                error_once!("frostline: splatmaps could not move to the new device: {error}")
            }
        }
    }
    images.end_frame();
    if let Some(encoder) = encoder {
        factory.queue.submit([encoder.finish()]);
    }
}
