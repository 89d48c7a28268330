//! What a renderer needs of a `ClimateGrid`: its textures' changes, and splatmaps.

use frostline::{GridSplatmaps, TextureKind};
use wasm_bindgen::prelude::*;

use crate::climate::Climate;
use crate::convert::{Result, layer_at};
use crate::map::HeightMap;
use crate::splat::Inputs;

/// In the order of `TEXTURES` in `src/grid.ts`.
const KINDS: [TextureKind; 3] = [TextureKind::Climate, TextureKind::Ground, TextureKind::Sky];

#[wasm_bindgen]
impl Climate {
    #[wasm_bindgen(js_name = textureSize)]
    pub fn texture_size(&self, kind: usize) -> Option<Vec<u32>> {
        self.0.texture_size(*KINDS.get(kind)?).map(Vec::from)
    }

    /// The texture, the layer, the origin and the size; then the address and the count of the bytes, until the next call.
    #[wasm_bindgen(js_name = nextUpload)]
    pub fn next_upload(&mut self) -> Option<Vec<u32>> {
        let part = self.0.next_upload()?;
        let (kind, [x, y], [width, height]) =
            (KINDS.iter().position(|&kind| kind == part.texture)?, part.origin, part.size);
        Some(vec![
            kind as u32,
            part.layer,
            x,
            y,
            width,
            height,
            part.bytes.as_ptr().addr() as u32,
            part.bytes.len() as u32,
        ])
    }

    #[wasm_bindgen(js_name = restartUploads)]
    pub fn restart_uploads(&mut self) {
        self.0.restart_uploads();
    }
}

/// Each value, followed by its red, green and blue.
#[wasm_bindgen]
pub fn legend(layer: usize) -> Result<Vec<f32>> {
    let mut all = Vec::new();
    for &(value, [red, green, blue]) in layer_at(layer)?.legend() {
        all.extend_from_slice(&[value, red.into(), green.into(), blue.into()]);
    }
    Ok(all)
}

#[wasm_bindgen]
pub struct Splatmaps(GridSplatmaps);

#[wasm_bindgen]
impl Splatmaps {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, snow_layer: u32) -> Result<Self> {
        Ok(Self(GridSplatmaps::new([width, height], snow_layer)?))
    }

    /// The first row and the end of each run that has changed.
    pub fn update(&mut self, climate: &Climate, inputs: &Inputs) -> Result<Vec<u32>> {
        self.lay(climate, inputs, None)
    }

    #[wasm_bindgen(js_name = updateOnLand)]
    pub fn update_on_land(
        &mut self,
        climate: &Climate,
        inputs: &Inputs,
        map: &HeightMap,
    ) -> Result<Vec<u32>> {
        self.lay(climate, inputs, Some(map))
    }

    /// Where one of the two maps is in this module's memory, until the next call.
    pub fn address(&self, half: usize) -> usize {
        self.0.maps()[half & 1].rgba().as_ptr().addr()
    }

    fn lay(
        &mut self,
        climate: &Climate,
        inputs: &Inputs,
        map: Option<&HeightMap>,
    ) -> Result<Vec<u32>> {
        let runs = self.0.update(&climate.0, &inputs.authored, &inputs.options(map))?;
        Ok(runs.into_iter().flat_map(|rows| [rows.start, rows.end]).collect())
    }
}
