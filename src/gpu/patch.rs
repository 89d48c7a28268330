//! A rectangle of a map, and writing it to a texture of the map's size.

use std::ops::Range;

use super::compat::wgpu;
use crate::base::size::Size;
use crate::map::Placement;

/// It is on the map, and not empty.
#[derive(Debug)]
pub struct Patch {
    pub cols: Range<usize>,
    pub rows: Range<usize>,
}

impl Patch {
    pub fn whole(size: Size) -> Self {
        Self { cols: 0..size.width as usize, rows: 0..size.height as usize }
    }

    /// The parts of a rectangle that lie on the map: two, if it crosses a seam.
    pub fn under(
        placement: &Placement,
        origin: [i32; 2],
        size: [u32; 2],
    ) -> impl Iterator<Item = Self> + use<> {
        let [cols, rows] = [0, 1]
            .map(|axis| i64::from(origin[axis])..i64::from(origin[axis]) + i64::from(size[axis]));
        let [top, bottom] =
            [rows.start, rows.end].map(|row| row.clamp(0, placement.size.height.into()) as usize);
        placement
            .runs(cols)
            .filter(move |_| top < bottom)
            .map(move |(cols, _)| Self { cols, rows: top..bottom })
    }

    pub fn cells(&self) -> usize {
        self.cols.len() * self.rows.len()
    }

    /// `texels` starts at its first cell, and has `stride` of them from one row to the next.
    pub fn write<T: bytemuck::Pod>(
        &self,
        queue: &wgpu::Queue,
        texture: &wgpu::Texture,
        texels: &[T],
        stride: usize,
    ) {
        let texels = &texels[..(self.rows.len() - 1) * stride + self.cols.len()];
        let origin = [self.cols.start as u32, self.rows.start as u32, 0];
        let size = [self.cols.len() as u32, self.rows.len() as u32];
        let row_bytes = (size_of::<T>() * stride) as u32;
        write_rectangle(queue, texture, origin, size, bytemuck::cast_slice(texels), row_bytes);
    }
}

/// `z` is the texture's layer, and `row_bytes` is how far it is from one row of `bytes` to the next.
pub fn write_rectangle(
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
    [x, y, z]: [u32; 3],
    [width, height]: [u32; 2],
    bytes: &[u8],
    row_bytes: u32,
) {
    let origin = wgpu::Origin3d { x, y, z };
    queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
        bytes,
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() },
        wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
    );
}
