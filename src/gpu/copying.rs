//! A climate on a device with no compute shaders. The mirror runs each operation itself, and the textures are copies of it.

use super::compat::{create_layers, wgpu};
use super::executor::unique;
use super::limits::scoped;
use super::patch::write_rectangle;
use super::shader::PLANE_FORMAT;
use super::traffic::Traffic;
use crate::base::error::Result;
use crate::base::size::Size;
use crate::grid::{ClimateGrid, TextureKind};

#[derive(Debug)]
pub struct Copying {
    pub device: wgpu::Device,
    queue: wgpu::Queue,
    pub signature: u32,
    /// The climate's, and the ground's once it has any.
    pub textures: Vec<wgpu::Texture>,
    pub sky: Option<wgpu::Texture>,
    /// The version that they hold.
    pub shown: Option<u64>,
    pub traffic: Traffic,
}

impl Copying {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, grid: &mut ClimateGrid) -> Result<Self> {
        let mut new = Self {
            device: device.clone(),
            queue: queue.clone(),
            signature: unique(),
            textures: Vec::from_iter(create(device, grid, TextureKind::Climate)?),
            sky: create(device, grid, TextureKind::Sky)?,
            shown: None,
            traffic: Traffic::default(),
        };
        new.show(grid)?;
        queue.submit([]);
        Ok(Self { traffic: Traffic::default(), ..new })
    }

    /// A new texture is all zero, as is the ground of a climate that has none.
    pub fn add_layers(&mut self, grid: &ClimateGrid) -> Result<()> {
        if self.textures.len() == 1 {
            self.textures.extend(create(&self.device, grid, TextureKind::Ground)?);
        }
        Ok(())
    }

    /// It writes through the queue, so nothing depends on the fate of an encoder.
    pub fn show(&mut self, grid: &mut ClimateGrid) -> Result<()> {
        if grid.planes.len() > 1 {
            self.add_layers(grid)?;
        }
        let Self { device, queue, textures, sky, traffic, .. } = self;
        let written = scoped(device, grid.raw_data().len() as u64, || {
            while let Some(part) = grid.next_upload() {
                let texture = match part.texture {
                    TextureKind::Climate => textures.first(),
                    TextureKind::Ground => textures.get(1),
                    TextureKind::Sky => sky.as_ref(),
                };
                let Some(texture) = texture else { continue };
                let ([x, y], row_bytes) = (part.origin, part.bytes.len() as u32 / part.size[1]);
                let origin = [x, y, part.layer];
                write_rectangle(queue, texture, origin, part.size, part.bytes, row_bytes);
                traffic.uploaded_bytes += part.bytes.len() as u64;
            }
        });
        written.inspect_err(|_| grid.restart_uploads())?;
        self.shown = Some(grid.meta.version);
        Ok(())
    }

    pub fn bytes(&self) -> u64 {
        let bytes =
            |texture: &wgpu::Texture| texture.format().theoretical_memory_footprint(texture.size());
        self.textures.iter().chain(&self.sky).map(bytes).sum()
    }
}

fn create(
    device: &wgpu::Device,
    grid: &ClimateGrid,
    kind: TextureKind,
) -> Result<Option<wgpu::Texture>> {
    use wgpu::TextureUsages as T;
    let Some([width, height, layers]) = grid.texture_size(kind) else { return Ok(None) };
    let format =
        if kind == TextureKind::Sky { wgpu::TextureFormat::Rgba32Uint } else { PLANE_FORMAT };
    let (size, usage) = (Size { width, height }, T::TEXTURE_BINDING | T::COPY_SRC | T::COPY_DST);
    scoped(device, 4 * u64::from(layers) * size.cells() as u64, || {
        Some(create_layers(device, "frostline climate", size, layers, format, usage))
    })
}
