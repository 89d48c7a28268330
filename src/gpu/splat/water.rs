//! Where a map's water is, on the device.

use crate::base::error::Result;
use crate::base::size::{Size, zeroed};
use crate::gpu::compat::{create_texture, wgpu};
use crate::gpu::limits::{check_size, scoped};
use crate::gpu::patch::Patch;
use crate::map::HeightMap;

#[derive(Debug)]
pub struct Water {
    /// A byte a cell, which is 255 on water.
    pub texture: wgpu::Texture,
    pub size: Size,
}

impl Water {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, map: &HeightMap) -> Result<Self> {
        let size = map.placement.size;
        check_size(&device.limits(), size)?;
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = scoped(device, size.cells() as u64, || {
            create_texture(device, "frostline water", size, wgpu::TextureFormat::R8Unorm, usage)
        })?;
        let water = Self { texture, size };
        water.write(device, queue, map, &Patch::whole(size))?;
        Ok(water)
    }

    pub fn write(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        map: &HeightMap,
        patch: &Patch,
    ) -> Result<()> {
        let mut bytes: Vec<u8> = zeroed(patch.cells())?;
        for (row, bytes) in patch.rows.clone().zip(bytes.chunks_mut(patch.cols.len())) {
            let levels = &map.levels()[row * map.width() as usize + patch.cols.start..];
            bytes
                .iter_mut()
                .zip(levels)
                .for_each(|(byte, &level)| *byte = 255 * u8::from(level < 0.0));
        }
        scoped(device, bytes.len() as u64, || {
            patch.write(queue, &self.texture, &bytes, patch.cols.len())
        })
    }
}
