//! What a climate's materials share, and filling it on each frame.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::render_resource::Buffer;
use frostline::{Climate, SeasonCycle, wgpu};

use super::ClimateMaterial;
use crate::climate::ClimateArea;
use crate::climates::Climates;
use crate::factory::{ClimateFactory, Gpu};
use crate::images::{self, GpuImages};
use crate::year::Seasons;

/// The library's `frostline_private_Frame`.
pub type Values = [Vec4; 6];

#[derive(Debug)]
pub struct Bindings {
    /// The climate, the ground and the sky. A blank stands in for one that classic lacks.
    pub images: [Handle<Image>; 3],
    frame: Mutex<Option<Frame>>,
}

/// It stays with its climate, even while that is out of the world: materials would not bind a new one.
#[derive(Debug)]
pub struct Frame {
    /// One for all the materials. With the values in each one's own uniform, Bevy would prepare them all on every frame.
    pub buffer: Buffer,
    values: Values,
    blanks: [wgpu::Texture; 2],
    device_number: u32,
}

impl Bindings {
    pub fn new(images: [Handle<Image>; 3]) -> Self {
        Self { images, frame: default() }
    }

    pub fn frame(&self) -> MutexGuard<'_, Option<Frame>> {
        self.frame.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Frame {
    fn new(factory: &ClimateFactory) -> Self {
        let buffer = factory.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("frostline frame"),
            size: size_of::<Values>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let mut usage = wgpu::TextureUsages::empty();
        usage.set(
            wgpu::TextureUsages::STORAGE_BINDING,
            super::is_short_of_textures(&factory.device),
        );
        let blanks = [(2, wgpu::TextureFormat::Rgba8Unorm), (1, wgpu::TextureFormat::Rgba32Uint)]
            .map(|(layers, format)| {
                let size = wgpu::Extent3d { depth_or_array_layers: layers, ..default() };
                images::create(factory.device.wgpu_device(), size, format, usage)
            });
        Self { buffer, values: default(), blanks, device_number: factory.device_number }
    }
}

pub fn write(
    climates: Extract<Climates>,
    seasons: Extract<Option<Res<Seasons>>>,
    gpu: Extract<Gpu>,
    mut images: GpuImages,
) {
    let Some(factory) = gpu.current() else { return images.end_frame() };
    for (_, area) in climates.iter().filter(|(_, area)| area.is_on(factory.device_number)) {
        let mut frame = area.shared.bindings.frame();
        frame.take_if(|frame| frame.device_number != factory.device_number);
        let frame = frame.get_or_insert_with(|| Frame::new(factory));
        if let Some(now) = seasons
            .as_deref()
            .map(|seasons| values(area, seasons))
            .filter(|now| *now != frame.values)
        {
            factory.queue.write_buffer(&frame.buffer, 0, bytemuck::cast_slice(&now));
            frame.values = now;
        }
        let (data, [ground, sky]) = (area.read(), &frame.blanks);
        let textures = [
            data.texture(),
            data.ground_texture().unwrap_or(ground),
            data.sky_texture().unwrap_or(sky),
        ];
        for (handle, texture) in area.shared.bindings.images.iter().zip(textures) {
            images.show(handle, texture);
        }
    }
    images.end_frame();
}

pub fn values(area: &ClimateArea, seasons: &SeasonCycle) -> Values {
    let ([year, tilt], placement) = (area.season_uniform(seasons), area.placement);
    let [across, down] =
        [0, 2].map(|axis| Mat4::from(placement.local_from_world).row(axis) / placement.pitch());
    let climate = area.read();
    let flags = [
        placement.is_hex(),
        climate.has_seam(),
        climate.sky_texture().is_some(),
        climate.ground_texture().is_some(),
    ];
    [year, tilt, across, down, placement.turned(Vec3::Y).extend(0.0), flags.map(f32::from).into()]
}

/// A classic climate gets its ground texture with its first roof or fire. Its materials must then give up the blank.
pub fn bind_new_ground(
    climates: Climates,
    mut materials: ResMut<Assets<ClimateMaterial>>,
    mut blank: Local<HashSet<AssetId<Image>>>,
) {
    let before = std::mem::take(&mut *blank);
    for (_, area) in climates.iter() {
        let id = area.shared.bindings.images[1].id();
        if area.read().ground_texture().is_none() {
            blank.insert(id);
        } else if before.contains(&id) {
            // Borrowing them is what tells Bevy.
            materials.iter_mut().for_each(drop);
        }
    }
}
