//! What splatmaps are made from, on either engine.

use frostline::{Layout, SplatmapData, SplatmapOptions};
use wasm_bindgen::prelude::*;

use crate::map::HeightMap;

#[wasm_bindgen]
pub struct Inputs {
    pub(crate) authored: [SplatmapData; 2],
    is_hex: bool,
}

#[wasm_bindgen]
impl Inputs {
    #[wasm_bindgen(constructor)]
    pub fn new(is_hex: bool) -> Self {
        Self { authored: [SplatmapData::empty(), SplatmapData::empty()], is_hex }
    }

    pub fn set(&mut self, half: usize, rgba: Vec<u8>, width: u32, height: u32) {
        self.authored[half & 1] = SplatmapData::new(rgba, [width, height]);
    }
}

impl Inputs {
    pub fn options<'a>(&self, bare_water: Option<&'a HeightMap>) -> SplatmapOptions<'a> {
        let mut options = SplatmapOptions::default();
        options.bare_water = bare_water.map(|map| &map.0);
        if self.is_hex { options.with_layout(Layout::Hex { radius: 1.0 }) } else { options }
    }
}
