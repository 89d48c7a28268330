//! What the drop-in needs: keeping its copy of the cells in step, and hex-world's blob.

use frostline::{Climate as _, ClimateGrid};
use wasm_bindgen::prelude::*;

use crate::climate::Climate;
use crate::convert::Result;

#[wasm_bindgen]
impl Climate {
    /// Lists in `writes` what was written since the last call.
    #[wasm_bindgen(js_name = takeWrites)]
    pub fn take_writes(&mut self, writes: &mut Writes) {
        let pairs = &mut writes.0;
        pairs.clear();
        self.0.take_writes(
            #[inline(always)]
            |at, bytes| {
                let first = (at / 4) as i32;
                pairs.push(match *bytes {
                    [r, g, b, a] => [first, i32::from_le_bytes([r, g, b, a])],
                    _ => [!first, first + (bytes.len() / 4) as i32],
                });
            },
        );
    }

    /// Gives a row of a classic climate these bytes, through the usual edits, so that the next step allows for them.
    #[wasm_bindgen(js_name = writeRow)]
    pub fn write_row(&mut self, row: u16, bytes: &[u8]) -> Result {
        let (new, grid) = (bytes.as_chunks::<4>().0, &mut self.0);
        let old = grid.raw_data().as_chunks::<4>().0[usize::from(row) * new.len()..][..new.len()]
            .to_vec();
        let (origin, size) = ([0, row.into()], [grid.width(), 1]);
        let value = |cell: &[u8; 4], channel: usize| f32::from(cell[channel]) / 255.0;
        for (channel, set) in [
            (0, ClimateGrid::set_temperature_in as fn(&mut _, _, _, &_) -> _),
            (1, ClimateGrid::set_moisture_in),
        ] {
            if new.iter().zip(&old).any(|(new, old)| new[channel] != old[channel]) {
                set(
                    grid,
                    origin,
                    size,
                    &new.iter().map(|cell| value(cell, channel)).collect::<Vec<_>>()[..],
                )?;
            }
        }
        for (col, (new, old)) in (0..).zip(new.iter().zip(&old)) {
            if new[2] != old[2] {
                grid.set_snow_depth(col, row.into(), value(new, 2));
            }
            if new[3] != old[3] {
                grid.set_effective_temperature(col, row.into(), value(new, 3));
            }
        }
        Ok(())
    }

    pub fn serialize(&self) -> Vec<u8> {
        self.0.serialize()
    }

    #[wasm_bindgen(js_name = toBase64)]
    pub fn to_base64(&self) -> String {
        self.0.to_base64()
    }

    pub fn load(&mut self, blob: &[u8]) -> Result {
        Ok(self.0.load(blob)?)
    }

    #[wasm_bindgen(js_name = loadBase64)]
    pub fn load_base64(&mut self, text: &str) -> Result {
        Ok(self.0.load_base64(text)?)
    }
}

/// Pairs of numbers: a cell's index and its four bytes, or for a run of cells, the first one's index with its bits
/// flipped, and the run's end. JavaScript reads them where they lie.
#[wasm_bindgen]
#[derive(Default)]
pub struct Writes(Vec<[i32; 2]>);

#[wasm_bindgen]
impl Writes {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn address(&self) -> usize {
        self.0.as_ptr().addr()
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}
