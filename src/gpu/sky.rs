//! The texture that holds a simulated climate's sky.
//!
//! The sky follows from the time alone, so it needs no place among the batches: writing it again is
//! always safe, and a queue write lands whatever becomes of an encoder.

use super::compat::{create_texture, wgpu};
use super::limits::scoped;
use super::patch::Patch;
use crate::base::error::Result;
use crate::grid::Meta;
use crate::model::simulation::SkyImage;

const TEXEL: usize = 16;

#[derive(Debug)]
pub struct SkyTexture {
    pub texture: wgpu::Texture,
    image: SkyImage,
}

impl SkyTexture {
    /// `None` for a model that has no sky.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, meta: &Meta) -> Result<Option<Self>> {
        if meta.model.simulation().is_none() {
            return Ok(None);
        }
        let image = SkyImage::new(&meta.placement);
        let texture = scoped(device, (TEXEL * image.size.cells()) as u64, || {
            // A material that is short of sampled textures can bind it as storage.
            use wgpu::TextureUsages as T;
            let usage = T::TEXTURE_BINDING | T::STORAGE_BINDING | T::COPY_DST;
            create_texture(
                device,
                "frostline sky",
                image.size,
                wgpu::TextureFormat::Rgba32Uint,
                usage,
            )
        })?;
        let mut sky = Self { texture, image };
        sky.show(device, queue, meta)?;
        Ok(Some(sky))
    }

    pub fn shows(&self, meta: &Meta) -> bool {
        meta.model.simulation().is_none_or(|state| self.image.shows(state))
    }

    /// Writes what differs from the sky of `meta`, and returns how many bytes that was.
    pub fn show(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, meta: &Meta) -> Result<u64> {
        let Some(state) = meta.model.simulation().filter(|state| !self.image.shows(state)) else {
            return Ok(0);
        };
        let (most, mut bytes) = (self.bytes(), 0);
        let write = |top: usize, width: usize, texels: &[[u32; 4]]| {
            let patch = Patch { cols: 0..width, rows: top..top + texels.len() / width };
            patch.write(queue, &self.texture, texels, width);
            bytes += size_of_val(texels) as u64;
        };
        scoped(device, most, || self.image.show(state, write))
            .inspect_err(|_| self.image.forget())?;
        Ok(bytes)
    }

    pub fn bytes(&self) -> u64 {
        (TEXEL * self.image.size.cells()) as u64
    }
}
