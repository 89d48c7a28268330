//! Seasonal splatmaps as a component.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;
use frostline::{ClimateData, HeightMap, SeasonalSplatmaps, SplatmapData, SplatmapOptions, wgpu};

use crate::ClimateFactory;

/// Two splatmap images that follow the snow, for a terrain material that blends eight layers. Make one with
/// [`ClimateFactory::create_splatmaps`].
///
/// It follows the [`ClimateArea`](crate::ClimateArea) of its own entity, or else the
/// [`MapClimate`](crate::MapClimate).
#[derive(Component)]
pub struct ClimateSplatmaps {
    /// Your own weights, with no snow. You may change them at any time.
    pub authored: [SplatmapData; 2],
    images: [Handle<Image>; 2],
    /// With the number of the device that it is on.
    pass: Mutex<(SeasonalSplatmaps, u32)>,
}

impl ClimateFactory {
    /// Makes splatmaps `dims` in size, in which `snow_layer` (0 to 7) carries the snow.
    ///
    /// # Errors
    /// Those of [`SeasonalSplatmaps::with_options`].
    pub fn create_splatmaps(
        &self,
        authored: [SplatmapData; 2],
        dims: [u32; 2],
        snow_layer: u32,
        options: &SplatmapOptions<'_>,
    ) -> frostline::Result<ClimateSplatmaps> {
        let device = self.device.wgpu_device();
        let pass = SeasonalSplatmaps::with_options(device, &self.queue, dims, snow_layer, options)?;
        let images = [(); 2].map(|()| self.handles.reserve_handle().typed());
        Ok(ClimateSplatmaps { authored, images, pass: Mutex::new((pass, self.device_number)) })
    }
}

impl ClimateSplatmaps {
    /// Layers 0 to 3, and 4 to 7. Like a climate's [image](crate::ClimateArea::image), they exist only on the GPU.
    #[must_use]
    pub fn images(&self) -> [Handle<Image>; 2] {
        self.images.clone()
    }

    /// Follows a change of terrain, if the water is left bare.
    ///
    /// # Errors
    /// Those of [`SeasonalSplatmaps::set_terrain_in`].
    pub fn set_terrain_in(
        &mut self,
        map: &HeightMap,
        origin: [i32; 2],
        size: [u32; 2],
    ) -> frostline::Result<()> {
        self.pass().0.set_terrain_in(map, origin, size)
    }

    /// Records what has changed, and returns the textures.
    pub(crate) fn update(
        &self,
        factory: &ClimateFactory,
        encoder: &mut wgpu::CommandEncoder,
        climate: &ClimateData,
    ) -> frostline::Result<[wgpu::Texture; 2]> {
        let (pass, device_number) = &mut *self.pass();
        if *device_number != factory.device_number {
            pass.recover(factory.device.wgpu_device(), &factory.queue)?;
            *device_number = factory.device_number;
        }
        // The last picture is better than none.
        if let Err(error) = pass.update(encoder, climate, &self.authored) {
            error_once!("frostline: splatmaps are not updated: {error}");
        }
        Ok(pass.textures().clone())
    }

    fn pass(&self) -> MutexGuard<'_, (SeasonalSplatmaps, u32)> {
        self.pass.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for ClimateSplatmaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClimateSplatmaps").field("authored", &self.authored).finish_non_exhaustive()
    }
}
