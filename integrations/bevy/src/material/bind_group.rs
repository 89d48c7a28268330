//! What a `ClimateEffects` binds.

use bevy::ecs::system::SystemParamItem;
use bevy::prelude::*;
use bevy::render::render_resource::{
    self as resource, AsBindGroup, AsBindGroupError, BindGroupLayout, Buffer,
};
use bevy::render::renderer::RenderDevice;
use frostline::wgpu;

use super::{ClimateEffects, Key, Kind};

/// Of a device's sampled textures, a `StandardMaterial` and the view that draws it may take this many.
const BEVYS_TEXTURES: u32 = 16;

/// WebGPU allows no more than Bevy's by default. Storage textures are counted apart, so there ours are bound as those.
pub fn is_short_of_textures(device: &RenderDevice) -> bool {
    let limits = device.limits();
    limits.max_sampled_textures_per_shader_stage < BEVYS_TEXTURES + 3
        && limits.max_storage_textures_per_shader_stage >= 3
}

/// A shader that reads storage textures in place of sampled ones.
pub fn with_storage_textures(source: &str) -> String {
    source
        .replace("texture_2d<f32>", "texture_storage_2d<rgba8unorm, read>")
        .replace("texture_2d_array<f32>", "texture_storage_2d_array<rgba8unorm, read>")
        .replace("texture_2d<u32>", "texture_storage_2d<rgba32uint, read>")
        .replace(", frostline_private_MIP)", ")")
}

#[derive(AsBindGroup)]
pub struct Bound {
    #[uniform(100)]
    effects: [Vec4; 2],
    #[texture(101, filterable = false)]
    climate: Handle<Image>,
    #[texture(102, dimension = "2d_array", filterable = false)]
    ground: Handle<Image>,
    #[texture(103, sample_type = "u_int")]
    sky: Handle<Image>,
    /// It is really a uniform, but the macro takes a buffer only as storage.
    #[storage(104, read_only, buffer)]
    frame: Buffer,
}

impl ClimateEffects {
    fn bound(&self) -> Result<Bound, AsBindGroupError> {
        let frame =
            self.bindings.frame().as_ref().ok_or(AsBindGroupError::RetryNextUpdate)?.buffer.clone();
        let [climate, ground, sky] = self.bindings.images.clone();
        let amounts = Vec4::new(self.snow, self.mud, self.leaves, self.blossom);
        let more =
            Vec4::new(self.cloud_shadow, self.rivers, self.patch_size, f32::from(self.kind as u8));
        Ok(Bound { effects: [amounts, more], climate, ground, sky, frame })
    }
}

impl AsBindGroup for ClimateEffects {
    type Data = Key;
    type Param = <Bound as AsBindGroup>::Param;

    fn label() -> &'static str {
        "frostline material"
    }

    fn bind_group_data(&self) -> Key {
        Key { drops_leaves: self.kind == Kind::Foliage && self.leaves > 0.0 }
    }

    #[cfg(not(bevy_0_20))]
    fn unprepared_bind_group(
        &self,
        layout: &BindGroupLayout,
        device: &RenderDevice,
        param: &mut SystemParamItem<'_, '_, Self::Param>,
        no_bindless: bool,
    ) -> Result<resource::UnpreparedBindGroup, AsBindGroupError> {
        self.bound()?.unprepared_bind_group(layout, device, param, no_bindless)
    }

    #[cfg(bevy_0_20)]
    fn build_bind_group(
        &self,
        layout: &BindGroupLayout,
        device: &RenderDevice,
        param: &mut SystemParamItem<'_, '_, Self::Param>,
        no_bindless: bool,
        output: &mut resource::BindGroupBuilder,
    ) -> Result<(), AsBindGroupError> {
        self.bound()?.build_bind_group(layout, device, param, no_bindless, output)
    }

    fn bind_group_layout_entries(
        device: &RenderDevice,
        no_bindless: bool,
    ) -> Vec<wgpu::BindGroupLayoutEntry> {
        let mut entries = Bound::bind_group_layout_entries(device, no_bindless);
        for entry in &mut entries {
            entry.visibility = wgpu::ShaderStages::FRAGMENT;
            match entry.ty {
                wgpu::BindingType::Buffer { ref mut ty, .. } => {
                    *ty = wgpu::BufferBindingType::Uniform
                }
                wgpu::BindingType::Texture { sample_type, view_dimension, .. }
                    if is_short_of_textures(device) =>
                {
                    let format = match sample_type {
                        wgpu::TextureSampleType::Uint => wgpu::TextureFormat::Rgba32Uint,
                        _ => wgpu::TextureFormat::Rgba8Unorm,
                    };
                    let access = wgpu::StorageTextureAccess::ReadOnly;
                    entry.ty = wgpu::BindingType::StorageTexture { access, format, view_dimension };
                }
                _ => {}
            }
        }
        entries
    }
}
