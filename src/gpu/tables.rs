//! The device's copies of the numbers that kernels look up.

use std::sync::{Arc, Weak};

use super::compat::{create_texture, wgpu};
use super::limits::scoped;
use super::pipelines::Shared;
use super::shader;
use super::transfer::upload;
use crate::base::error::Result;
use crate::base::size::Size;
use crate::protocol::Table;

#[derive(Debug, Default)]
pub struct Tables(Vec<(Weak<[u32]>, wgpu::BindGroup)>);

impl Tables {
    /// The bind group for a table. It is uploaded the first time, which is added to `uploaded_bytes`.
    pub fn get(
        &mut self,
        (shared, queue): (&Shared, &wgpu::Queue),
        Table { words, width, .. }: &Table,
        uploaded_bytes: &mut u64,
    ) -> Result<wgpu::BindGroup> {
        let is_it = |known: &Weak<[u32]>| std::ptr::addr_eq(known.as_ptr(), Arc::as_ptr(words));
        if let Some((_, group)) = self.0.iter().find(|(known, _)| is_it(known)) {
            return Ok(group.clone());
        }
        let size = Size { width: *width as u32, height: (words.len() / width) as u32 };
        let (device, bytes) = (&shared.device, size_of_val(&**words) as u64);
        let group = scoped(device, bytes, || {
            let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
            let format = wgpu::TextureFormat::R32Uint;
            let texture = create_texture(device, "frostline table", size, format, usage);
            upload(queue, (&texture, 0), &[bytemuck::cast_slice(words)], bytes, || {});
            let view = texture.create_view(&Default::default());
            shader::bind(device, &shared.table_layout, [wgpu::BindingResource::TextureView(&view)])
        })?;
        *uploaded_bytes += bytes;
        self.0.retain(|(known, _)| known.strong_count() > 0);
        self.0.push((Arc::downgrade(words), group.clone()));
        Ok(group)
    }

    pub fn bytes(&self) -> u64 {
        self.0.iter().map(|(known, _)| 4 * known.as_ptr().len() as u64).sum()
    }
}
