//! Copying a whole texture to and from the host, in as many pieces as the limits require. This file
//! is the one owner of row padding.

use std::ops::Range;

use super::compat::{mapped, wgpu};
use super::ticket::Ticket;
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
    fn of<'a>(&self, texture: &'a wgpu::Texture) -> wgpu::TexelCopyTextureInfo<'a> {
        let origin = wgpu::Origin3d { x: 0, y: self.rows.start, z: 0 };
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

/// Writes every texel, in bands of at most `band_bytes`, and calls `after_band` after each.
pub fn upload(
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
    cells: &[Cell],
    band_bytes: u64,
    after_band: impl Fn(),
) {
    for band in bands(Size { width: texture.width(), height: texture.height() }, band_bytes) {
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * band.width), ..band.layout() };
        queue.write_texture(
            band.of(texture),
            cells[band.cells()].as_flattened(),
            layout,
            band.extent(),
        );
        after_band();
    }
}

/// Staging for every texel of a texture.
#[derive(Debug)]
pub struct WholeStaging(Vec<(Band, wgpu::Buffer)>);

impl WholeStaging {
    pub fn new(device: &wgpu::Device, size: Size) -> Self {
        // Some drivers allow a larger buffer than they can copy a texture into.
        let bands = bands(size, device.limits().max_buffer_size.min(256 << 20));
        Self(bands.map(|band| (band.clone(), create_staging(device, band.bytes()))).collect())
    }

    pub fn bytes(&self) -> u64 {
        self.0.iter().map(|(_, buffer)| buffer.size()).sum()
    }

    pub fn record(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        texture: &wgpu::Texture,
        ticket: &Ticket,
    ) {
        for (band, buffer) in &self.0 {
            let into = wgpu::TexelCopyBufferInfo { buffer, layout: band.layout() };
            encoder.copy_texture_to_buffer(band.of(texture), into, band.extent());
            ticket.map_on_submit(encoder, buffer, buffer.size());
        }
    }

    /// The mapped bytes.
    pub fn view(&self) -> Result<WholeView> {
        let view = |(band, buffer): &(Band, wgpu::Buffer)| {
            Ok((band.clone(), mapped(buffer, buffer.size())?))
        };
        self.0.iter().map(view).collect::<Result<_>>().map(WholeView)
    }

    pub fn unmap(&self) {
        self.0.iter().for_each(|(_, buffer)| buffer.unmap());
    }
}

pub struct WholeView(Vec<(Band, wgpu::BufferView)>);

impl WholeView {
    /// Every row from the top, without its padding.
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.0.iter().flat_map(|(band, bytes)| {
            let rows = bytes.chunks(padded_row(band.width) as usize);
            rows.map(|row| &row.as_chunks().0[..band.width as usize])
        })
    }
}
