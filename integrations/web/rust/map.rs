//! Height maps, as far as every build needs them.

use wasm_bindgen::prelude::*;

use crate::convert::{Result, from_bytes, to_bytes};

#[wasm_bindgen]
pub struct HeightMap(pub(crate) frostline::HeightMap);

#[wasm_bindgen]
impl HeightMap {
    #[wasm_bindgen(js_name = fromBytes)]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        from_bytes(bytes).map(Self)
    }

    #[wasm_bindgen(js_name = toBytes)]
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        to_bytes(&self.0)
    }
}
