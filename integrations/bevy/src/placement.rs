//! Where a climate lies in the world.

use bevy::math::Affine3A;
use bevy::prelude::*;
use frostline::{Layout, Region};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub layout: Layout,
    pub local_from_world: Affine3A,
}

impl Default for Placement {
    fn default() -> Self {
        Self { layout: Layout::Square { size: 1.0 }, local_from_world: Affine3A::IDENTITY }
    }
}

impl Placement {
    pub fn is_hex(&self) -> bool {
        matches!(self.layout, Layout::Hex { .. })
    }

    /// From one cell's centre to the next in its row, in the entity's own units.
    pub fn pitch(&self) -> f32 {
        self.layout.center(1, 0)[0] - self.layout.center(0, 0)[0]
    }

    pub fn cell_at(&self, point: Vec3) -> (i32, i32) {
        self.layout.cell_at(self.local_from_world.transform_point3(point).xz().into())
    }

    /// A direction on the map, as one in the world.
    #[cfg(feature = "pbr")]
    pub fn turned(&self, way: Vec3) -> Vec3 {
        let [x, y, z] =
            [0, 1, 2].map(|axis| self.local_from_world.matrix3.row(axis).normalize_or_zero());
        (x * way.x + y * way.y + z * way.z).into()
    }

    /// A length in the world, as a number of cells along a row.
    pub fn in_cells(&self, length: f32) -> f32 {
        length * self.local_from_world.matrix3.row(0).length() / self.pitch()
    }

    /// `radius` is in cells.
    pub fn disc(&self, (col, row): (i32, i32), radius: f32) -> Region {
        if self.is_hex() {
            Region::HexDisc { col, row, radius }
        } else {
            Region::Disc { col, row, radius }
        }
    }
}
