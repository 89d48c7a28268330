//! Copying whole rows to and from a texture, in as many pieces as the limits require.

#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, reason = "a browser cannot block for a download")
)]

use std::ops::Range;

use super::compat::{mapped, wgpu};
use super::shader::QUAD;
use super::ticket::Ticket;
use crate::base::area::Slab;
use crate::base::cell::Cell;
use crate::base::error::Result;
use crate::base::size::Size;

pub fn create_buffer(
    device: &wgpu::Device,
    label: &str,
    size: u64,
    usage: wgpu::BufferUsages,
) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size,
        usage,
        mapped_at_creation: false,
    })
}

pub fn create_staging(device: &wgpu::Device, size: u64) -> wgpu::Buffer {
    let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
    create_buffer(device, "frostline staging", size, usage)
}

/// A texture, and one of its layers.
pub type Layer<'a> = (&'a wgpu::Texture, u32);

/// Some whole rows of a texture with four bytes a texel.
#[derive(Clone, Debug)]
struct Band {
    width: u32,
    rows: Range<u32>,
}

/// Cuts a texture into bands of at most `bytes` each, padding included.
fn bands(size: Size, bytes: u64) -> impl Iterator<Item = Band> {
    let rows = (bytes / u64::from(padded_row(size.width))).clamp(1, size.height.into()) as u32;
    let band = move |top: u32| Band { width: size.width, rows: top..(top + rows).min(size.height) };
    (0..size.height).step_by(rows as usize).map(band)
}

fn padded_row(width: u32) -> u32 {
    (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

impl Band {
    fn of<'a>(&self, (texture, z): Layer<'a>) -> wgpu::TexelCopyTextureInfo<'a> {
        let origin = wgpu::Origin3d { x: 0, y: self.rows.start, z };
        wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() }
    }

    fn extent(&self) -> wgpu::Extent3d {
        wgpu::Extent3d {
            width: self.width,
            height: self.rows.len() as u32,
            depth_or_array_layers: 1,
        }
    }

    fn layout(&self) -> wgpu::TexelCopyBufferLayout {
        let bytes_per_row = Some(padded_row(self.width));
        wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None }
    }

    fn cells(&self) -> Range<usize> {
        self.rows.start as usize * self.width as usize..self.rows.end as usize * self.width as usize
    }

    fn bytes(&self) -> u64 {
        u64::from(padded_row(self.width)) * self.rows.len() as u64
    }
}

/// Writes every texel from `pieces`, which each hold whole rows. It calls `flush` at the end, and before more than
/// `band_bytes` have been written since the last call.
pub fn upload(
    queue: &wgpu::Queue,
    layer @ (texture, _): Layer<'_>,
    pieces: &[&[Cell]],
    band_bytes: u64,
    flush: impl Fn(),
) {
    let (width, mut top, mut unflushed) = (texture.width(), 0, 0);
    for cells in pieces {
        for own in bands(Size { width, height: cells.len() as u32 / width }, band_bytes) {
            let band = Band { width, rows: top..top + own.rows.len() as u32 };
            (top, unflushed) = (band.rows.end, unflushed + band.bytes());
            if unflushed > band_bytes {
                flush();
                unflushed = band.bytes();
            }
            let layout =
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..band.layout() };
            let bytes = cells[own.cells()].as_flattened();
            queue.write_texture(band.of(layer), bytes, layout, band.extent());
        }
    }
    flush();
}

/// Records a copy of a slab's records, which start at `offset`, into its rows.
pub fn copy_slab(
    encoder: &mut wgpu::CommandEncoder,
    (buffer, offset): (&wgpu::Buffer, u64),
    layer @ (texture, _): Layer<'_>,
    slab: &Slab,
) {
    let band = Band { width: texture.width(), rows: slab.rows.start as u32..slab.rows.end as u32 };
    let layout = wgpu::TexelCopyBufferLayout {
        offset,
        bytes_per_row: Some((QUAD * slab.pitch) as u32),
        rows_per_image: None,
    };
    encoder.copy_buffer_to_texture(
        wgpu::TexelCopyBufferInfo { buffer, layout },
        band.of(layer),
        band.extent(),
    );
}

/// Staging for every texel of a texture.
pub struct Download(Vec<(Band, wgpu::Buffer)>);

impl Download {
    pub fn record(
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        texture: &wgpu::Texture,
        ticket: &Ticket,
    ) -> Self {
        if device.adapter_info().backend == wgpu::Backend::Gl {
            // GL reads a texture through a framebuffer, which needs FRAMEBUFFER_BARRIER_BIT after a
            // shader's write. wgpu issues that bit only on the way to a render target.
            let detour = wgpu::TextureTransition {
                texture,
                selector: None,
                state: wgpu::TextureUses::COLOR_TARGET,
            };
            encoder.transition_resources(std::iter::empty(), std::iter::once(detour));
        }
        let copy = |band: Band| {
            let buffer = create_staging(device, band.bytes());
            let into = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: band.layout() };
            encoder.copy_texture_to_buffer(band.of((texture, 0)), into, band.extent());
            ticket.map_on_submit(encoder, &buffer, band.bytes());
            (band, buffer)
        };
        // Some drivers allow a larger buffer than they can copy a texture into.
        let size = Size { width: texture.width(), height: texture.height() };
        Self(bands(size, device.limits().max_buffer_size.min(256 << 20)).map(copy).collect())
    }

    /// Copies the mapped rows, without their padding.
    pub fn read_into(&self, cells: &mut [Cell]) -> Result<()> {
        for (band, buffer) in &self.0 {
            let (bytes, width) = (mapped(buffer, band.bytes())?, band.width as usize);
            for (cells, row) in cells[band.cells()]
                .chunks_mut(width)
                .zip(bytes.chunks(padded_row(band.width) as usize))
            {
                cells.copy_from_slice(&row.as_chunks().0[..width]);
            }
        }
        Ok(())
    }
}
