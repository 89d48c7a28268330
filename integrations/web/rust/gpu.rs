//! What only the WebGPU build does.

use frostline::{
    Climate as _, ClimateData, ClimatePipelines, GpuOptions, Layout, PreviewView, Readback, Save,
    SeasonalSplatmaps, SplatmapOptions, wgpu,
};
use wasm_bindgen::prelude::*;

use crate::climate::Climate;
use crate::convert::{FrostlineError, Result, from_js, layer_at};
use crate::cycle::Cycle;
use crate::map::HeightMap;
use crate::splat::Inputs;

#[wasm_bindgen]
pub fn wgsl() -> String {
    frostline::WGSL.to_owned()
}

#[wasm_bindgen]
pub struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: ClimatePipelines,
}

#[wasm_bindgen]
impl Gpu {
    pub async fn open() -> Result<Self> {
        let instance = wgpu::Instance::default();
        let adapter = instance.request_adapter(&Default::default()).await;
        let adapter = adapter
            .map_err(|_| FrostlineError::new("NoAdapter", "this browser has no WebGPU adapter"))?;
        // The defaults stop at 8192 cells a side, which most adapters can pass.
        let required_limits = wgpu::Limits::default().using_resolution(adapter.limits());
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = adapter
            .request_device(&descriptor)
            .await
            .map_err(|error| FrostlineError::new("Gpu", &format!("the GPU refused: {error}")))?;
        Ok(Self { pipelines: ClimatePipelines::new(&device)?, device, queue })
    }

    pub fn device(&self) -> JsValue {
        self.device.as_webgpu().into()
    }

    /// Takes the climate of a save that needs no map.
    pub async fn upload(&self, save: Vec<u8>) -> Result<Climate> {
        let grid = Save::from_bytes(&save)?.restore(None)?.1;
        let options = GpuOptions::default().with_pipelines(self.pipelines.clone());
        Ok(Climate(
            ClimateData::with_options_async(&self.device, &self.queue, grid, &options).await?,
        ))
    }

    /// Submits what is queued, and takes in the readbacks that have finished.
    pub fn update(&self, climate: &mut Climate) -> Result {
        climate.0.poll().map_err(|error| match error {
            frostline::Error::DeviceLost => FrostlineError::new(
                error.kind(),
                "the device is lost; carry on with snapshot(), and upload that to a new one",
            ),
            other => other.into(),
        })?;
        if climate.0.needs_update() {
            self.submit(|encoder| climate.0.update(encoder));
        }
        Ok(())
    }

    pub fn preview(&self, map: &HeightMap) -> Result<Preview> {
        let preview = frostline::Preview::new(&self.device, &self.queue, &map.0, [1, 1])?;
        Ok(Preview {
            preview,
            view: PreviewView::fit(&map.0, Layout::Square { size: 1.0 }, [1, 1]),
        })
    }

    pub fn splatmaps(
        &self,
        width: u32,
        height: u32,
        snow_layer: u32,
        inputs: &Inputs,
    ) -> Result<Splatmaps> {
        self.splatmaps_with([width, height], snow_layer, &inputs.options(None))
    }

    #[wasm_bindgen(js_name = splatmapsOnLand)]
    pub fn splatmaps_on_land(
        &self,
        width: u32,
        height: u32,
        snow_layer: u32,
        inputs: &Inputs,
        map: &HeightMap,
    ) -> Result<Splatmaps> {
        self.splatmaps_with([width, height], snow_layer, &inputs.options(Some(map)))
    }

    #[wasm_bindgen(js_name = laySnow)]
    pub fn lay_snow(
        &self,
        splatmaps: &mut Splatmaps,
        climate: &Climate,
        inputs: &Inputs,
    ) -> Result {
        Ok(self.submit(|encoder| splatmaps.0.update(encoder, &climate.0, &inputs.authored))?)
    }

    /// Returns the texture that it drew.
    pub fn draw(&self, preview: &mut Preview, climate: &Climate, cycle: &Cycle) -> Result<JsValue> {
        let Preview { preview, view } = preview;
        self.submit(|encoder| preview.draw(encoder, &climate.0, &cycle.0, view))?;
        Ok(preview.texture().as_webgpu().into())
    }
}

impl Gpu {
    fn splatmaps_with(
        &self,
        dims: [u32; 2],
        snow_layer: u32,
        options: &SplatmapOptions<'_>,
    ) -> Result<Splatmaps> {
        Ok(Splatmaps(SeasonalSplatmaps::with_options(
            &self.device,
            &self.queue,
            dims,
            snow_layer,
            options,
        )?))
    }

    fn submit<T>(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> T {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let result = record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        result
    }
}

#[wasm_bindgen]
impl Climate {
    pub fn texture(&self) -> JsValue {
        self.0.texture().as_webgpu().into()
    }

    #[wasm_bindgen(js_name = makeGroundTexture)]
    pub fn make_ground_texture(&mut self) -> Result<JsValue> {
        Ok(self.0.make_ground_texture()?.as_webgpu().into())
    }

    #[wasm_bindgen(js_name = skyTexture)]
    pub fn sky_texture(&self) -> JsValue {
        self.0.sky_texture().and_then(wgpu::Texture::as_webgpu).into()
    }

    /// A browser would otherwise keep them until its garbage collector ran.
    #[wasm_bindgen(js_name = destroyTextures)]
    pub fn destroy_textures(&self) {
        let all = [Some(self.0.texture()), self.0.ground_texture(), self.0.sky_texture()];
        all.into_iter().flatten().for_each(wgpu::Texture::destroy);
    }

    #[wasm_bindgen(js_name = setReadback)]
    pub fn set_readback(&mut self, on_request: bool) {
        self.0.set_readback(if on_request { Readback::OnRequest } else { Readback::EveryUpdate });
    }

    #[wasm_bindgen(js_name = requestReadback)]
    pub fn request_readback(&mut self) {
        self.0.request_readback();
    }

    pub fn progress(&self) -> f32 {
        self.0.progress()
    }

    /// Becomes the climate of a save that needs no map.
    pub fn replace(&mut self, save: &[u8]) -> Result {
        Ok(self.0.replace(Save::from_bytes(save)?.restore(None)?.1)?)
    }

    /// The climate as of the latest call, or else the mirror, as a save that needs no map. It works after the device is lost.
    #[wasm_bindgen(js_name = saveCopy)]
    pub fn save_copy(&self, is_latest: bool) -> Result<Vec<u8>> {
        let grid = if is_latest { self.0.to_grid() } else { self.0.mirror().clone() };
        Ok(Save::capture_standalone(&Default::default(), &grid)?.to_bytes())
    }
}

#[wasm_bindgen]
pub struct Splatmaps(SeasonalSplatmaps);

#[wasm_bindgen]
impl Splatmaps {
    pub fn texture(&self, half: usize) -> JsValue {
        self.0.textures()[half & 1].as_webgpu().into()
    }

    #[wasm_bindgen(js_name = setTerrainIn)]
    pub fn set_terrain_in(&mut self, map: &HeightMap, origin: JsValue, size: JsValue) -> Result {
        Ok(self.0.set_terrain_in(&map.0, from_js(origin, "origin")?, from_js(size, "size")?)?)
    }
}

#[wasm_bindgen]
pub struct Preview {
    preview: frostline::Preview,
    view: PreviewView,
}

#[wasm_bindgen]
impl Preview {
    pub fn resize(&mut self, width: u32, height: u32) -> Result {
        Ok(self.preview.resize([width, height])?)
    }

    #[wasm_bindgen(js_name = setTerrainIn)]
    pub fn set_terrain_in(&mut self, map: &HeightMap, origin: JsValue, size: JsValue) -> Result {
        Ok(self.preview.set_terrain_in(
            &map.0,
            from_js(origin, "origin")?,
            from_js(size, "size")?,
        )?)
    }

    pub fn aim(
        &mut self,
        x: f32,
        y: f32,
        units_per_pixel: f32,
        is_hex: bool,
        layer: usize,
    ) -> Result {
        self.view.layer = layer_at(layer)?;
        self.view.layout =
            if is_hex { Layout::Hex { radius: 1.0 } } else { Layout::Square { size: 1.0 } };
        (self.view.corner, self.view.units_per_pixel) = ([x, y], units_per_pixel);
        Ok(())
    }
}
