//! The strokes of an operation, on whichever planes they fall. Both engines paint from here.

use super::{Meta, Op};
use crate::edit::{Ink, Numbers, Paint, Run, Stroke};
use crate::overlay::{SHELTER, Sum, Sums};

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
        } else if matches!(op, Op::Step(step) if step.needs_sums()) {
            self.sums.get_or_insert_with(|| Sums::new(influences, *placement));
        } else if op.is_reset() || matches!(op, Op::Replace(_)) {
            self.sums = None;
        }
    }

    /// Those of the influences at some cells, for a step that has been noted.
    pub fn sums(&self, run: &Run, meta: &Meta) -> Vec<Sum> {
        self.sums.as_ref().map_or_else(Vec::new, |sums| sums.of(run, &meta.influences))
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
            Op::Ground(edit, _) => edit.strokes(placement, &mut |stroke| each(0, stroke)),
            Op::Paint(painting, _) => painting.strokes(each),
            Op::Retune(change) => change.0.strokes(each),
            Op::Shelter(shelter, _)
                if planes > overlay || !matches!(shelter.numbers, Numbers::Set(0)) =>
            {
                for (Run { row, cols, .. }, own) in shelter.runs(placement) {
                    let bytes: Vec<u8> = own.iter().map(|number| number[0]).collect();
                    let ink = match shelter.numbers {
                        Numbers::Set(share) => Ink::Set([share as u8; 4]),
                        Numbers::Add(share) => Ink::Add(share.clamp(-255, 255) as i16),
                        Numbers::Each(_) => Ink::Copy(&bytes),
                    };
                    each(overlay, Stroke { row, cols, channels: SHELTER..SHELTER + 1, ink });
                }
            }
            Op::Influence(change) => {
                let [old, new] = change.1.map(|influence| Some(influence?.region));
                let Some(sums) = &self.sums else { return };
                for region in old.filter(|_| old != new).into_iter().chain(new) {
                    sums.repaint(region, (influences, meta.model.overlay_word()), &mut |stroke| {
                        each(overlay, stroke)
                    });
                }
            }
            Op::Replace(_) | Op::Shelter(..) | Op::Step(_) | Op::Weather(_) | Op::Inflow(..) => {}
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
