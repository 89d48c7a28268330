//! What a game can do to cells by hand, as data that has passed its checks.
//!
//! Each kind of edit has a file, and says only which [`Stroke`]s it makes. The CPU, the GPU, the
//! planner and the change journal all work from those.

mod amounts;
mod brush;
#[cfg(gpu)]
mod encode;
mod painting;
mod point;
mod rectangle;
mod region;
mod stroke;
mod whole;

use std::ops::Range;
use std::sync::Arc;

pub use amounts::{Amounts, Numbers};
pub use brush::Brush;
#[cfg(gpu)]
pub use encode::{Editor, PAINT, PIECE_FLAGS, Painters};
pub use painting::Painting;
pub use point::Point;
pub use rectangle::Rectangle;
pub use region::{Region, Run};
pub use stroke::{Ink, Paint, Stroke};
pub use whole::{Fill, Load};

use crate::map::Placement;

/// Classic's. The large kinds are shared, because a frame may queue thousands of points.
#[derive(Clone, Debug)]
pub enum Edit {
    Point(Point),
    Brush(Arc<Brush>),
    Rectangle(Arc<Rectangle>),
    Load(Arc<Load>),
    Fill(Fill),
}

impl Edit {
    fn kind(&self) -> &dyn Paint {
        match self {
            Self::Point(point) => point,
            Self::Brush(brush) => &**brush,
            Self::Rectangle(field) => &**field,
            Self::Load(load) => &**load,
            Self::Fill(fill) => fill,
        }
    }
}

impl Paint for Edit {
    fn channels(&self) -> Range<usize> {
        self.kind().channels()
    }

    fn strokes(&self, placement: &Placement, each: &mut dyn FnMut(Stroke<'_>)) {
        self.kind().strokes(placement, each);
    }

    fn heap_bytes(&self) -> usize {
        self.kind().heap_bytes()
    }
}
