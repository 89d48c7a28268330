//! What the materials need to know on each frame.
//!
//! It goes in a tiny texture that all of a climate's materials share. A uniform would belong to each material,
//! and Bevy would prepare them all again on every frame.

use bevy::prelude::*;
use frostline::wgpu;

pub const TEXELS: usize = 5;

/// It stays with its climate, even while that is out of the world: materials would not bind a new texture.
pub struct Frame {
    pub texture: wgpu::Texture,
    pub device_number: u32,
    texels: [[f32; 4]; TEXELS],
}

impl Frame {
    pub fn new(device: &wgpu::Device, device_number: u32) -> Self {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("frostline frame"),
            size: wgpu::Extent3d { width: TEXELS as u32, ..default() },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba32Uint,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        Self { texture, device_number, texels: default() }
    }

    pub fn set(&mut self, queue: &wgpu::Queue, texels: [[f32; 4]; TEXELS]) {
        if std::mem::replace(&mut self.texels, texels) != texels {
            let (texture, bytes) = (&self.texture, bytemuck::cast_slice(&texels));
            queue.write_texture(texture.as_image_copy(), bytes, default(), texture.size());
        }
    }
}
