//! The strokes of an operation, on whichever planes they fall. Both engines paint from here.

use super::{Meta, Op};
use crate::edit::{Ink, Paint, Stroke};
use crate::overlay::{SHELTER, Sums};

/// What an engine keeps in order to turn operations into strokes.
#[derive(Debug, Default)]
pub struct Stroker {
    /// Built when an influence first changes.
    sums: Option<Sums>,
}

impl Stroker {
    /// Call it once for each operation, after `meta` has noted that.
    pub fn note(&mut self, op: &Op, Meta { placement, influences, .. }: &Meta) {
        if let Op::Influence(change) = op {
            match &mut self.sums {
                Some(sums) => sums.change(change.0, change.1, influences),
                None => self.sums = Some(Sums::new(influences, *placement)),
            }
        } else if op.is_reset() || matches!(op, Op::Replace(_)) {
            self.sums = None;
        }
    }

    /// Gives `each` every stroke of the operation last noted, with its plane. The climate has `planes` so far.
    /// A stroke may fall on the one after those: the overlay, which starts as all zero.
    pub fn strokes(
        &self,
        op: &Op,
        meta: &Meta,
        planes: usize,
        each: &mut dyn FnMut(usize, Stroke<'_>),
    ) {
        let (Meta { placement, influences, .. }, overlay) = (meta, meta.model.overlay_plane());
        match op {
            Op::Edit(edit) => edit.strokes(placement, &mut |stroke| each(0, stroke)),
            Op::Terraform(change) => change.0.strokes(each),
            Op::Shelter(shelter) if shelter.1 > 0 || planes > overlay => {
                let (channels, ink) = (SHELTER..SHELTER + 1, Ink::Set([shelter.1; 4]));
                for run in shelter.0.runs(*placement) {
                    each(
                        overlay,
                        Stroke { row: run.row, cols: run.cols, channels: channels.clone(), ink },
                    );
                }
            }
            Op::Influence(change) => {
                let [old, new] = change.1.map(|influence| Some(influence?.region));
                let Some(sums) = &self.sums else { return };
                for region in old.filter(|_| old != new).into_iter().chain(new) {
                    sums.repaint(region, influences, &mut |stroke| each(overlay, stroke));
                }
            }
            Op::Replace(_) | Op::Shelter(_) | Op::Step(_) | Op::Weather(_) => {}
        }
        if op.is_reset() && planes > overlay {
            Stroke::fill(placement.size, 0..4, Ink::Set([0; 4]))
                .for_each(|stroke| each(overlay, stroke));
        }
    }

    pub fn bytes(&self) -> usize {
        self.sums.as_ref().map_or(0, Sums::bytes)
    }
}
