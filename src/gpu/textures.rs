//! What a climate keeps on the device for life: its planes, its ledger, and the buffer for records.

use super::compat::{create_layers, wgpu};
use super::limits::scoped;
use super::pipelines::Shared;
use super::shader::{PLANE_FORMAT, QUAD, bind};
use super::transfer::{Layer, create_buffer, upload};
use crate::base::error::Result;
use crate::base::size::Size;
use crate::store::Plane;

/// The most bytes uploaded between two submits at set-up, which bounds wgpu's own staging.
const UPLOAD_BAND: u64 = 32 << 20;

#[derive(Debug)]
pub struct Textures {
    /// The first plane, and then any others as the layers of one texture, so that a material binds them
    /// all at once.
    pub textures: Vec<wgpu::Texture>,
    pub planes: usize,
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
    /// Without the layers and, if there are any, with them.
    pub reading: Vec<wgpu::BindGroup>,
    /// For each texture.
    pub storing: Vec<wgpu::BindGroup>,
}

impl Textures {
    pub fn new(shared: &Shared, queue: &wgpu::Queue, size: Size, planes: &[Plane]) -> Result<Self> {
        use wgpu::{BufferUsages as B, TextureUsages as T};
        let (device, bytes) =
            (&shared.device, planes.iter().map(|plane| size_of_val(plane.cells()) as u64).sum());
        let usage = T::STORAGE_BINDING | T::TEXTURE_BINDING | T::COPY_SRC | T::COPY_DST;
        let band = UPLOAD_BAND.min(device.limits().max_buffer_size);
        let (textures, ledger) = scoped(device, bytes, || {
            let ledger = create_buffer(
                device,
                "frostline ledger",
                QUAD as u64,
                B::UNIFORM | B::STORAGE | B::COPY_DST,
            );
            queue.write_buffer(&ledger, 0, &[0; QUAD]);
            let create = |planes: &[Plane]| {
                let layers = planes.len() as u32;
                let texture =
                    create_layers(device, "frostline climate", size, layers, PLANE_FORMAT, usage);
                for (layer, plane) in (0..).zip(planes) {
                    upload(queue, (&texture, layer), plane.cells(), band, || _ = queue.submit([]));
                }
                texture
            };
            let groups = [&planes[..1], &planes[1..]].into_iter().filter(|group| !group.is_empty());
            (groups.map(create).collect::<Vec<_>>(), ledger)
        })?;
        Ok(Self {
            records: Records::new(shared, &textures, &ledger, QUAD as u64)?,
            textures,
            planes: planes.len(),
            ledger,
            plane_bytes: bytes,
        })
    }

    pub fn plane(&self, plane: usize) -> Layer<'_> {
        (&self.textures[plane.min(1)], plane.saturating_sub(1) as u32)
    }

    /// Makes sure of `len` bytes for records, with a buffer of `new_len` if it must be a new one.
    /// Encoders that are still to be submitted keep the old.
    pub fn reserve_records(&mut self, shared: &Shared, len: u64, new_len: u64) -> Result<()> {
        if self.records.len < len {
            self.records = Records::new(shared, &self.textures, &self.ledger, new_len)?;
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
        textures: &[wgpu::Texture],
        ledger: &wgpu::Buffer,
        len: u64,
    ) -> Result<Self> {
        scoped(&shared.device, len, || {
            let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC;
            let buffer = create_buffer(&shared.device, "frostline records", len, usage);
            let group = |layout: &wgpu::BindGroupLayout, views: &[wgpu::TextureView]| {
                let buffers = [buffer.as_entire_binding(), ledger.as_entire_binding()];
                let views = views.iter().map(wgpu::BindingResource::TextureView);
                bind(&shared.device, layout, buffers.into_iter().chain(views))
            };
            let whole: Vec<wgpu::TextureView> =
                textures.iter().map(|texture| texture.create_view(&Default::default())).collect();
            let reading =
                (0..textures.len()).map(|at| group(&shared.reading_layouts[at], &whole[..=at]));
            let storing =
                (0..textures.len()).map(|at| group(&shared.storing_layouts[at], &whole[at..=at]));
            Self { reading: reading.collect(), storing: storing.collect(), buffer, len }
        })
    }
}
