//! Which part of a map a preview shows.

use glam::Vec2;

use crate::base::error::{Error, Result};
use crate::base::options::{FINITE, check};
use crate::layer::PreviewLayer;
use crate::map::{HeightMap, Layout};

/// The camera of a [`Preview`](crate::Preview). Start from [`fit`](Self::fit) or
/// [`whole`](Self::whole), and change the fields to pan and zoom.
///
/// The point `pixel` of the picture shows the position `corner + pixel * units_per_pixel`, which
/// [`Layout::cell_at`] turns into a cell. A map that [wraps](HeightMap::with_wrap) repeats to the east and the
/// west, so a view can pan around it.
///
/// ```
/// use frostline::{HeightMap, Layout, PreviewView};
///
/// let map = HeightMap::new(20, 10, vec![1.0; 200])?;
/// let view = PreviewView::fit(&map, Layout::Square { size: 5.0 }, [200, 200]);
/// assert_eq!((view.corner, view.units_per_pixel), ([0.0, -25.0], 0.5));
/// # Ok::<(), frostline::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PreviewView {
    /// The shape and size of the cells, which sets the unit of the other fields.
    pub layout: Layout,
    /// The position at the picture's top left corner.
    pub corner: [f32; 2],
    /// The distance that one pixel spans.
    pub units_per_pixel: f32,
    /// What to draw.
    pub layer: PreviewLayer,
}

impl PreviewView {
    /// The whole landscape, as large as fits and centred, in a picture of `size` pixels.
    #[must_use]
    pub fn fit(map: &HeightMap, layout: Layout, size: [u32; 2]) -> Self {
        let (corner, extent) = bounds(map, layout);
        let size = Vec2::from(size.map(|pixels| pixels as f32));
        let units_per_pixel = (extent / size).max_element();
        let corner = corner - (size * units_per_pixel - extent) / 2.0;
        Self { layout, corner: corner.into(), units_per_pixel, layer: PreviewLayer::Landscape }
    }

    /// The whole landscape with no margin, and the size of that picture, whose longer side has `pixels`.
    #[must_use]
    pub fn whole(map: &HeightMap, layout: Layout, pixels: u32) -> (Self, [u32; 2]) {
        let (corner, extent) = bounds(map, layout);
        let units_per_pixel = extent.max_element() / pixels as f32;
        let size = (extent / units_per_pixel).to_array().map(|side| (side.round() as u32).max(1));
        let layer = PreviewLayer::Landscape;
        (Self { layout, corner: corner.into(), units_per_pixel, layer }, size)
    }

    /// The corner and the span of a pixel in the shader's unit: a square's side, or a hex's radius.
    pub(super) fn in_cell_units(&self) -> Result<(Vec2, f32)> {
        let (name, unit) = match self.layout {
            Layout::Square { size } => ("size", size),
            Layout::Hex { radius } => ("radius", radius),
        };
        for (name, value) in [(name, unit), ("units_per_pixel", self.units_per_pixel)] {
            if !value.is_finite() || value <= 0.0 {
                let expected = "a finite number above 0".to_owned();
                return Err(Error::OutOfRange { name, value: value.into(), expected });
            }
        }
        self.corner.iter().try_for_each(|&along| check("corner", along.into(), FINITE))?;
        Ok((Vec2::from(self.corner) / unit, self.units_per_pixel / unit))
    }
}

/// The top left corner and the extent of the rectangle that holds every cell.
fn bounds(map: &HeightMap, layout: Layout) -> (Vec2, Vec2) {
    let cells = Vec2::new(map.width() as f32, map.height() as f32);
    match layout {
        Layout::Square { size } => (Vec2::ZERO, cells * size),
        Layout::Hex { radius } => {
            // Odd rows stick out by half a hex, and the first and last rows by their points. Across a
            // seam, that half shows at the other edge.
            let overhang = f32::from(!map.placement.has_seam());
            let [half_width, row_pitch] = layout.center(0, 1);
            let extent = Vec2::new(
                (2.0 * cells.x + overhang) * half_width,
                cells.y * row_pitch + 0.5 * radius,
            );
            (-Vec2::new(half_width, radius), extent)
        }
    }
}
