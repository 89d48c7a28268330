//! Where a map's water is, on the device.

use crate::base::error::Result;
use crate::base::size::{Size, zeroed};
use crate::gpu::compat::{create_texture, wgpu};
use crate::gpu::limits::{check_size, scoped};
use crate::gpu::patch::Patch;
use crate::map::HeightMap;

#[derive(Debug)]
pub struct Water {
    pub texture: wgpu::Texture,
    pub size: Size,
    /// A byte a cell, which is 255 on water. They are kept to outlive a lost device.
    pub bytes: Vec<u8>,
}

impl Water {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, map: &HeightMap) -> Result<Self> {
        let mut water = Self::dry(device, map.placement.size)?;
        water.write(device, queue, map, &Patch::whole(water.size))?;
        Ok(water)
    }

    pub fn copy_to(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self> {
        let mut copy = Self::dry(device, self.size)?;
        copy.bytes.copy_from_slice(&self.bytes);
        copy.upload(device, queue, &Patch::whole(self.size))?;
        Ok(copy)
    }

    pub fn write(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        map: &HeightMap,
        patch: &Patch,
    ) -> Result<()> {
        for first in patch.rows.clone().map(|row| row * map.width() as usize) {
            let cells = first + patch.cols.start..first + patch.cols.end;
            for (byte, &level) in self.bytes[cells.clone()].iter_mut().zip(&map.levels()[cells]) {
                *byte = 255 * u8::from(level < 0.0);
            }
        }
        self.upload(device, queue, patch)
    }

    fn dry(device: &wgpu::Device, size: Size) -> Result<Self> {
        check_size(&device.limits(), size)?;
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = scoped(device, size.cells() as u64, || {
            create_texture(device, "frostline water", size, wgpu::TextureFormat::R8Unorm, usage)
        })?;
        Ok(Self { texture, size, bytes: zeroed(size.cells())? })
    }

    fn upload(&self, device: &wgpu::Device, queue: &wgpu::Queue, patch: &Patch) -> Result<()> {
        let width = self.size.width as usize;
        let bytes = &self.bytes[patch.rows.start * width + patch.cols.start..];
        scoped(device, patch.cells() as u64, || patch.write(queue, &self.texture, bytes, width))
    }
}
