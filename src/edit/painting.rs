//! Strokes that are worked out when a call is made, and kept until an engine paints them.

use std::ops::Range;

use super::{Ink, Stroke};

#[derive(Debug, Default)]
pub struct Painting {
    /// Each with its plane. A copy's bytes are the next ones in `bytes`.
    strokes: Vec<(usize, Stroke<'static>)>,
    bytes: Vec<u8>,
}

impl Painting {
    pub fn add(
        &mut self,
        plane: usize,
        row: usize,
        cols: Range<usize>,
        channels: Range<usize>,
        ink: Ink<'_>,
    ) {
        let ink = match ink {
            Ink::Set(cell) => Ink::Set(cell),
            Ink::Add(amount) => Ink::Add(amount),
            Ink::Copy(bytes) => {
                self.bytes.extend_from_slice(bytes);
                Ink::Copy(&[])
            }
            Ink::Tell(..) | Ink::TellEach(..) => unreachable!("terraforming only paints"),
        };
        self.strokes.push((plane, Stroke { row, cols, channels, ink }));
    }

    pub fn strokes(&self, each: &mut dyn FnMut(usize, Stroke<'_>)) {
        let mut rest = self.bytes.as_slice();
        for (plane, stroke) in &self.strokes {
            let mut stroke = stroke.clone();
            if let Ink::Copy(bytes) = &mut stroke.ink {
                (*bytes, rest) = rest.split_at(stroke.cols.len() * stroke.channels.len());
            }
            each(*plane, stroke);
        }
    }

    #[cfg(gpu)]
    pub fn heap_bytes(&self) -> usize {
        size_of_val(self.strokes.as_slice()) + self.bytes.len()
    }
}
