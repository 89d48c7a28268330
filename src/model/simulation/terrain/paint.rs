//! Painting lasting warmth and rain onto a climate.

use crate::base::cell::Cell;
use crate::edit::{Amounts, Ink, Numbers, Painting, Run};
use crate::model::simulation::ground::{FIELDS, PAINT, PAINT_BYTES, StoredField};
use crate::model::simulation::{State, World};
use crate::store::Layer;

impl State {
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
        let (mut painting, width) = (Painting::default(), self.world.placement.size.width as usize);
        for (Run { row, cols, .. }, own) in amounts.runs(&self.world.placement) {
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
            let bytes: Vec<u8> = new.iter().flat_map(|cell| &cell[PAINT_BYTES]).copied().collect();
            painting.add(PAINT, row, cols.clone(), PAINT_BYTES, Ink::Copy(&bytes));
            let lies = &self.lies.row(row)[cols.clone()];
            self.world.paint_warmest(row, cols, ([&terrain, &new], lies), &mut painting);
        }
        painting
    }

    /// What a reset gives each cell's soil.
    pub fn usual_soils(&self, paint: &Layer, terrain: impl Fn(usize) -> Cell) -> Vec<Cell> {
        let [width, height] = [self.world.placement.size.width, self.world.placement.size.height]
            .map(|side| side as usize);
        let of_row = |row: usize| {
            let terrain: Vec<Cell> = (row * width..).take(width).map(&terrain).collect();
            self.world.usual(row, 0..width, [&terrain, paint.row(row)], self.lies.row(row))
        };
        (0..height).flat_map(of_row).map(|[_, soil]| [soil, 0, 0, 0]).collect()
    }
}

impl World {
    /// The first of the [`usual`](Self::usual) bytes, as a stroke.
    pub(super) fn paint_warmest(
        &self,
        row: usize,
        cols: std::ops::Range<usize>,
        (words, lies): ([&[Cell]; 2], &[u16]),
        onto: &mut Painting,
    ) {
        let bytes: Vec<u8> =
            self.usual(row, cols.clone(), words, lies).iter().map(|own| own[0]).collect();
        onto.add(0, row, cols, 0..1, Ink::Copy(&bytes));
    }
}
