//! All the cells of a climate.

use std::ops::Range;

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::{Layer, Plane};
#[cfg(gpu)]
use crate::base::area::{Area, AreaRow};
use crate::base::cell::Cell;

/// The texture of the layers has at least so many. With one, GL and a default view would both take it for a plain image.
pub const FEWEST_LAYERS: usize = 2;

/// Plane 0 is `first`, the texture that shaders sample, and plane `n` is `layers[n - 1]`. A clone is a snapshot.
#[derive(Clone, Debug)]
pub struct Planes {
    pub first: Plane,
    pub layers: Vec<Layer>,
}

impl Planes {
    /// Holds no cells, and so must not be read.
    #[cfg(gpu)]
    pub fn none() -> Self {
        let size = crate::base::size::Size { width: 0, height: 0 };
        Self { first: Plane::new(size, Vec::new()), layers: Vec::new() }
    }

    pub fn len(&self) -> usize {
        1 + self.layers.len()
    }

    /// A plane after the first, if there is one of that number.
    #[inline]
    pub fn layer(&self, plane: usize) -> Option<&Layer> {
        self.layers.get(plane.checked_sub(1)?)
    }

    #[inline]
    pub fn row(&self, plane: usize, row: usize) -> &[Cell] {
        if plane == 0 { self.first.row(row) } else { self.layers[plane - 1].row(row) }
    }

    /// A cell by its row-major index.
    pub fn cell(&self, plane: usize, index: usize) -> Cell {
        if plane == 0 { self.first.cells()[index] } else { self.layers[plane - 1].cell(index) }
    }

    /// Lets `write` change some neighbouring cells of one row. The plane after the last starts as all zero.
    pub fn write_span(
        &mut self,
        plane: usize,
        row: usize,
        cols: Range<usize>,
        write: impl FnOnce(&mut [Cell]),
    ) {
        match plane {
            0 => self.first.write_span(row, cols, write),
            _ => write(&mut self.layer_mut(plane).row_mut(row)[cols]),
        }
    }

    /// Calls `write` with each row of `area` and that row's cells, for the mirror.
    #[cfg(gpu)]
    pub fn write_area(
        &mut self,
        plane: usize,
        area: &Area,
        write: impl Fn(AreaRow<'_>, &mut [Cell]) + Sync,
    ) {
        if plane == 0 {
            return self.first.write_area(area, super::Writer::Mirror, write);
        }
        let layer = self.layer_mut(plane);
        area.rows(0..usize::MAX).for_each(|here| write(here, layer.row_mut(here.row)));
    }

    fn layer_mut(&mut self, plane: usize) -> &mut Layer {
        if plane == self.len() {
            self.layers.push(Layer::blank(self.first.size()));
        }
        &mut self.layers[plane - 1]
    }

    /// XXH3-64 of each of the first `count` planes, seeded with that of the one before.
    pub fn checksum(&self, count: usize) -> u64 {
        let hash = |seed: u64, layer: &Layer| {
            let mut hash = Xxh3::with_seed(seed);
            layer.bands().for_each(|band| hash.update(band.as_flattened()));
            hash.digest()
        };
        self.layers[..count - 1].iter().fold(xxh3_64(self.first.cells().as_flattened()), hash)
    }

    /// Bytes copied so far because a snapshot held the cells.
    #[cfg(gpu)]
    pub fn copied_bytes(&self) -> u64 {
        self.first.copied_bytes() + self.layers.iter().map(|layer| layer.copied_bytes).sum::<u64>()
    }

    pub fn bytes(&self) -> usize {
        self.first.bytes() + self.layers.iter().map(Layer::bytes).sum::<usize>()
    }
}
