//! Our textures, put where Bevy's materials look for images.

use std::collections::HashSet;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{DefaultImageSampler, Texture, TextureDescriptor};
use bevy::render::texture::GpuImage;
use frostline::wgpu;

#[derive(SystemParam)]
pub struct GpuImages<'w, 's> {
    images: ResMut<'w, RenderAssets<GpuImage>>,
    sampler: Res<'w, DefaultImageSampler>,
    now: Local<'s, HashSet<AssetId<Image>>>,
    before: Local<'s, HashSet<AssetId<Image>>>,
}

impl GpuImages<'_, '_> {
    /// Keeps an image for this frame. Bevy lacks it at first, and again after its renderer has restarted. A
    /// material sees a change of texture only when it is next prepared.
    pub fn show(&mut self, handle: &Handle<Image>, texture: &wgpu::Texture) {
        self.now.insert(handle.id());
        if self.images.get(handle).is_some_and(|image| *image.texture == *texture) {
            return;
        }
        let texture = Texture::from(texture.clone());
        let image = GpuImage {
            texture_view: texture.create_view(&default()),
            sampler: (**self.sampler).clone(),
            texture_descriptor: TextureDescriptor {
                label: Some("frostline"),
                size: texture.size(),
                mip_level_count: 1,
                sample_count: 1,
                dimension: texture.dimension(),
                format: texture.format(),
                usage: texture.usage(),
                view_formats: &[],
            },
            texture_view_descriptor: None,
            had_data: true,
            texture,
        };
        self.images.insert(handle, image);
    }

    /// Removes the images that this frame has not shown.
    pub fn end_frame(&mut self) {
        for &id in self.before.difference(&self.now) {
            self.images.remove(id);
        }
        *self.before = std::mem::take(&mut self.now);
    }
}

/// A texture that materials can sample, and that has `usage` too.
pub fn create(
    device: &wgpu::Device,
    size: wgpu::Extent3d,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some("frostline"),
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    })
}
