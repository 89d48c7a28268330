//! What a climate keeps on the device for life: its planes, its ledger, and the buffer for records.

use super::compat::{create_layers, wgpu};
use super::limits::scoped;
use super::pipelines::Shared;
use super::shader::{PLANE_FORMAT, QUAD, bind};
use super::transfer::{Layer, create_buffer, upload};
use crate::base::error::Result;
use crate::base::size::Size;
use crate::store::{FEWEST_LAYERS, Planes};

/// The most bytes uploaded between two submits at set-up, which bounds wgpu's own staging.
const UPLOAD_BAND: u64 = 32 << 20;

#[derive(Debug)]
pub struct Textures {
    /// The first plane, and then any others as the layers of one texture, so that a material binds them
    /// all at once.
    pub textures: Vec<wgpu::Texture>,
    /// How many planes have been used. The others are all zero, and are never read back.
    pub planes: usize,
    /// The number of the last batch that took effect.
    ledger: wgpu::Buffer,
    pub records: Records,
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
    /// If there is more than one plane, it makes room for at least `layers` after the first.
    pub fn new(
        shared: &Shared,
        queue: &wgpu::Queue,
        size: Size,
        planes: &Planes,
        layers: usize,
    ) -> Result<Self> {
        use wgpu::BufferUsages as B;
        let (device, bytes) = (&shared.device, (4 * size.cells() * planes.len()) as u64);
        let band = UPLOAD_BAND.min(device.limits().max_buffer_size);
        let (textures, ledger) = scoped(device, bytes, || {
            let ledger = create_buffer(
                device,
                "frostline ledger",
                QUAD as u64,
                B::UNIFORM | B::STORAGE | B::COPY_DST,
            );
            queue.write_buffer(&ledger, 0, &[0; QUAD]);
            let mut textures = vec![create(device, size, 1)];
            textures.extend(
                (planes.len() > 1).then(|| create(device, size, layers.max(FEWEST_LAYERS))),
            );
            let layers = planes.layers.iter().map(|layer| layer.bands().collect());
            for (index, bands) in
                std::iter::once(vec![planes.first.cells()]).chain(layers).enumerate()
            {
                upload(queue, layer_of(&textures, index), &bands, band, || _ = queue.submit([]));
            }
            (textures, ledger)
        })?;
        Ok(Self {
            records: Records::new(shared, &textures, &ledger, QUAD as u64)?,
            textures,
            planes: planes.len(),
            ledger,
        })
    }

    pub fn plane(&self, plane: usize) -> Layer<'_> {
        layer_of(&self.textures, plane)
    }

    /// Makes the second texture, all zero, unless there is one.
    pub fn add_layers(&mut self, shared: &Shared, size: Size) -> Result<()> {
        if let [first] = &self.textures[..] {
            let bytes = (4 * FEWEST_LAYERS * size.cells()) as u64;
            let textures = vec![
                first.clone(),
                scoped(&shared.device, bytes, || create(&shared.device, size, FEWEST_LAYERS))?,
            ];
            self.records = Records::new(shared, &textures, &self.ledger, self.records.len)?;
            self.textures = textures;
        }
        Ok(())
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
        let texels = |texture: &wgpu::Texture| {
            u64::from(texture.width() * texture.height() * texture.depth_or_array_layers())
        };
        4 * self.textures.iter().map(texels).sum::<u64>() + self.records.len
    }
}

fn create(device: &wgpu::Device, size: Size, layers: usize) -> wgpu::Texture {
    use wgpu::TextureUsages as T;
    let usage = T::STORAGE_BINDING | T::TEXTURE_BINDING | T::COPY_SRC | T::COPY_DST;
    create_layers(device, "frostline climate", size, layers as u32, PLANE_FORMAT, usage)
}

fn layer_of(textures: &[wgpu::Texture], plane: usize) -> Layer<'_> {
    (&textures[plane.min(1)], plane.saturating_sub(1) as u32)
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
