//! What a climate keeps on the device for life: its planes, its ledger, and the buffer for records.

use std::ops::Range;

use super::compat::{create_texture, wgpu};
use super::limits::scoped;
use super::pipelines::Shared;
use super::shader::{PLANE_FORMAT, QUAD, bind};
use super::transfer::{create_buffer, upload};
use crate::base::error::Result;
use crate::base::size::Size;
use crate::store::Plane;

/// The most bytes uploaded between two submits at set-up, which bounds wgpu's own staging.
const UPLOAD_BAND: u64 = 32 << 20;

#[derive(Debug)]
pub struct Textures {
    pub planes: Vec<wgpu::Texture>,
    views: Vec<wgpu::TextureView>,
    /// The number of the last batch that took effect.
    ledger: wgpu::Buffer,
    pub records: Records,
    /// Those of all the planes.
    plane_bytes: u64,
}

/// The buffer for records, which starts with the stamp, and the bind groups that hold it.
#[derive(Debug)]
pub struct Records {
    pub buffer: wgpu::Buffer,
    len: u64,
    /// By the number of planes less one, and then by the first of them.
    reading: Vec<Vec<wgpu::BindGroup>>,
    pub storing: Vec<wgpu::BindGroup>,
}

impl Textures {
    pub fn new(shared: &Shared, queue: &wgpu::Queue, size: Size, planes: &[Plane]) -> Result<Self> {
        use wgpu::{BufferUsages as B, TextureUsages as T};
        let (device, bytes) =
            (&shared.device, planes.iter().map(|plane| size_of_val(plane.cells()) as u64).sum());
        let usage = T::STORAGE_BINDING | T::TEXTURE_BINDING | T::COPY_SRC | T::COPY_DST;
        let band = UPLOAD_BAND.min(device.limits().max_buffer_size);
        let (planes, views, ledger) = scoped(device, bytes, || {
            let ledger = create_buffer(
                device,
                "frostline ledger",
                QUAD as u64,
                B::UNIFORM | B::STORAGE | B::COPY_DST,
            );
            queue.write_buffer(&ledger, 0, &[0; QUAD]);
            let create = |plane: &Plane| {
                let texture =
                    create_texture(device, "frostline climate", size, PLANE_FORMAT, usage);
                upload(queue, &texture, plane.cells(), band, || _ = queue.submit([]));
                let view = texture.create_view(&Default::default());
                (texture, view)
            };
            let (planes, views): (Vec<_>, Vec<_>) = planes.iter().map(create).unzip();
            (planes, views, ledger)
        })?;
        Ok(Self {
            records: Records::new(shared, &views, &ledger, QUAD as u64)?,
            planes,
            views,
            ledger,
            plane_bytes: bytes,
        })
    }

    /// Makes sure of `len` bytes for records, with a buffer of `new_len` if it must be a new one.
    /// Encoders that are still to be submitted keep the old.
    pub fn reserve_records(&mut self, shared: &Shared, len: u64, new_len: u64) -> Result<()> {
        if self.records.len < len {
            self.records = Records::new(shared, &self.views, &self.ledger, new_len)?;
        }
        Ok(())
    }

    pub fn bytes(&self) -> u64 {
        self.plane_bytes + self.records.len
    }
}

impl Records {
    fn new(
        shared: &Shared,
        views: &[wgpu::TextureView],
        ledger: &wgpu::Buffer,
        len: u64,
    ) -> Result<Self> {
        scoped(&shared.device, len, || {
            let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC;
            let buffer = create_buffer(&shared.device, "frostline records", len, usage);
            let groups = |layout: &wgpu::BindGroupLayout, planes: usize| {
                let group = |views: &[wgpu::TextureView]| {
                    let buffers = [buffer.as_entire_binding(), ledger.as_entire_binding()];
                    bind(
                        &shared.device,
                        layout,
                        buffers
                            .into_iter()
                            .chain(views.iter().map(wgpu::BindingResource::TextureView)),
                    )
                };
                views.windows(planes).map(group).collect()
            };
            let reading = shared
                .reading_layouts
                .iter()
                .zip(1..)
                .map(|(layout, planes)| groups(layout, planes))
                .collect();
            Self { reading, storing: groups(&shared.storing_layout, 1), buffer, len }
        })
    }

    pub fn reading(&self, planes: &Range<usize>) -> &wgpu::BindGroup {
        &self.reading[planes.len() - 1][planes.start]
    }
}
