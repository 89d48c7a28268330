//! Painting lasting warmth and rain onto a climate.

use crate::base::cell::Cell;
use crate::edit::{Amounts, Ink, Numbers, Painting, Run};
use crate::model::simulation::World;
use crate::model::simulation::ground::{FIELDS, PAINT, StoredField};
use crate::store::Layer;

impl World {
    /// The strokes that give one of the two fields some `amounts`, and the texture the bytes that follow. `terrain` gives
    /// any cell of that plane.
    pub fn painting(
        &self,
        field: StoredField,
        amounts: &Amounts,
        paint: &Layer,
        terrain: impl Fn(usize) -> Cell,
    ) -> Painting {
        // A game gives the whole scale of the rain, and a cell holds what that adds to 1.
        let (field, neutral) = match field.name == FIELDS.painted_rain.name {
            true => (FIELDS.painted_rain, field.per_unit),
            false => (field, 0),
        };
        let (mut painting, width) = (Painting::default(), self.placement.size.width as usize);
        for (Run { row, cols, .. }, own) in amounts.runs(&self.placement) {
            let painted = |(at, &cell): (usize, &Cell)| {
                let word = i32::from_le_bytes(cell);
                let number = match amounts.numbers {
                    Numbers::Set(number) => number - neutral,
                    Numbers::Add(number) => field.unpack(word) + number,
                    Numbers::Each(_) => i32::from_le_bytes(own[at]) - neutral,
                };
                field.set(word, number).to_le_bytes()
            };
            let new: Vec<Cell> =
                paint.row(row)[cols.clone()].iter().enumerate().map(painted).collect();
            let terrain: Vec<Cell> = cols.clone().map(|col| terrain(row * width + col)).collect();
            painting.add(PAINT, row, cols.clone(), 0..4, Ink::Copy(new.as_flattened()));
            self.paint_base(row, cols, [&terrain, &new], &mut painting);
        }
        painting
    }

    /// [`fill_base`](Self::fill_base), as a stroke.
    pub(super) fn paint_base(
        &self,
        row: usize,
        cols: std::ops::Range<usize>,
        words: [&[Cell]; 2],
        onto: &mut Painting,
    ) {
        let mut texels = vec![[0; 4]; cols.len()];
        self.fill_base(row, cols.clone(), words, &mut texels);
        let base: Vec<u8> = texels.iter().flat_map(|cell| [cell[0], cell[1]]).collect();
        onto.add(0, row, cols, 0..2, Ink::Copy(&base));
    }
}
