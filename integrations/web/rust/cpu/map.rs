//! Making and reading height maps.

use frostline::{Layout, Surface};
use wasm_bindgen::prelude::*;

use crate::convert::{FrostlineError, Result, cell, from_js};
use crate::map::HeightMap;

#[wasm_bindgen]
impl HeightMap {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, levels: Vec<f32>, is_in_metres: bool) -> Result<Self> {
        let new = if is_in_metres {
            frostline::HeightMap::from_metres
        } else {
            frostline::HeightMap::new
        };
        Ok(Self(new(width, height, levels)?))
    }

    /// Each of `surfaces` is 0 for land, 1 for lake or 2 for sea.
    #[wasm_bindgen(js_name = withOptions)]
    pub fn with_options(
        self,
        surfaces: Option<Vec<u8>>,
        rivers: Option<Vec<u8>>,
        wraps: bool,
        tile_origin: JsValue,
        world_size: JsValue,
    ) -> Result<Self> {
        let mut map = self.0.with_wrap(wraps);
        if !world_size.is_undefined() {
            map = map.into_tile(
                from_js(tile_origin, "tileOrigin")?,
                from_js(world_size, "worldSize")?,
            )?;
        }
        if let Some(codes) = surfaces {
            let all = [Surface::Land, Surface::Lake, Surface::Sea];
            let surfaces = codes.into_iter().map(|code| all.get(usize::from(code)).copied());
            let message = r#"each surface must be "land", "lake" or "sea""#;
            let unknown = || FrostlineError::new("InvalidArgument", message);
            map = map.with_surfaces(surfaces.collect::<Option<_>>().ok_or_else(unknown)?)?;
        }
        if let Some(rivers) = rivers {
            map = map.with_rivers(rivers.into_iter().map(|is| is != 0).collect())?;
        }
        Ok(Self(map))
    }

    /// Refuses a size that no map may have, before its levels are gathered.
    #[wasm_bindgen(js_name = checkSize)]
    pub fn check_size(width: u32, height: u32) -> Result {
        match frostline::HeightMap::new(width, height, Vec::new()) {
            Err(error @ frostline::Error::InvalidSize { .. }) => Err(error.into()),
            _ => Ok(()),
        }
    }

    pub fn width(&self) -> u32 {
        self.0.width()
    }

    pub fn height(&self) -> u32 {
        self.0.height()
    }

    pub fn wraps(&self) -> bool {
        self.0.wraps()
    }

    #[wasm_bindgen(js_name = isInMetres)]
    pub fn is_in_metres(&self) -> bool {
        self.0.is_in_metres()
    }

    pub fn level(&self, col: f64, row: f64) -> Option<f32> {
        let (col, row) = cell(col, row);
        self.0.level(col, row)
    }

    pub fn levels(&self) -> Vec<f32> {
        self.0.levels().to_vec()
    }

    #[wasm_bindgen(js_name = withWrap)]
    pub fn with_wrap(&self, wraps: bool) -> Self {
        Self(self.0.clone().with_wrap(wraps))
    }

    pub fn tile(&self, origin: JsValue, size: JsValue) -> Result<Self> {
        Ok(Self(self.0.tile(from_js(origin, "origin")?, from_js(size, "size")?)?))
    }

    pub fn resample(&self, size: JsValue, is_hex: bool) -> Result<Self> {
        let layout =
            if is_hex { Layout::Hex { radius: 1.0 } } else { Layout::Square { size: 1.0 } };
        Ok(Self(self.0.resample(from_js(size, "size")?, layout)?))
    }
}
