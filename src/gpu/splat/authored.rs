//! An authored splatmap on the device.

use crate::base::error::Result;
use crate::base::size::Size;
use crate::gpu::compat::{create_texture, wgpu};
use crate::gpu::limits::scoped;
use crate::gpu::shader::PLANE_FORMAT;
use crate::gpu::transfer::upload;
use crate::splat::SplatmapData;

#[derive(Debug)]
pub struct Authored {
    pub texture: wgpu::Texture,
    /// The identity, version and size of the map that it holds.
    key: (u64, u64, Size),
}

impl Authored {
    /// Puts `map`, which is `size` large, in `slot`. Returns whether it had to be uploaded.
    pub fn refresh(
        slot: &mut Option<Self>,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        map: &SplatmapData,
        size: Size,
    ) -> Result<bool> {
        let key = (map.identity, map.version, size);
        let texture = match slot {
            Some(last) if last.key == key => return Ok(false),
            Some(last) if last.key.2 == size => last.texture.clone(),
            _ => {
                let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
                scoped(device, map.rgba().len() as u64, || {
                    create_texture(device, "frostline authored", size, PLANE_FORMAT, usage)
                })?
            }
        };
        upload(
            queue,
            (&texture, 0),
            &[map.rgba().as_chunks().0],
            device.limits().max_buffer_size,
            || {},
        );
        *slot = Some(Self { texture, key });
        Ok(true)
    }
}
