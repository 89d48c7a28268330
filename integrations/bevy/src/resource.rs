//! A climate as a resource.

use std::ops::{Deref, DerefMut};

use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use frostline::{ClimateData, ClimateGrid, SeasonCycle};

use crate::ClimateArea;
use crate::factory::UNCOUNTED;

/// A [`ClimateArea`] as a resource, for a game with one map. It lies at the world's origin. Insert it when the
/// map is loaded, and replace or remove it at any time. A clone is another way to the same climate.
#[derive(Resource, Debug, Deref)]
pub struct MapClimate(pub(crate) ClimateArea);

impl MapClimate {
    /// Uploads `grid` to Bevy's device. `MapClimate::from` takes a climate from the
    /// [`ClimateFactory`](crate::ClimateFactory) instead, which can have a layout and a watch.
    ///
    /// # Errors
    /// The device has no compute shaders, or cannot hold the map.
    pub fn new(
        grid: ClimateGrid,
        device: &RenderDevice,
        queue: &RenderQueue,
        images: &Assets<Image>,
    ) -> frostline::Result<Self> {
        let data = ClimateData::new(device.wgpu_device(), queue, grid)?;
        Ok(Self(ClimateArea::new(data, UNCOUNTED, &images.get_handle_provider())))
    }

    /// See [`ClimateArea::image`].
    #[must_use]
    pub fn image(&self) -> Handle<Image> {
        self.0.image()
    }

    /// See [`ClimateArea::read`].
    pub fn read(&self) -> impl Deref<Target = ClimateData> {
        self.0.read()
    }

    /// See [`ClimateArea::write`].
    pub fn write(&self) -> impl DerefMut<Target = ClimateData> {
        self.0.write()
    }

    /// See [`ClimateArea::season_uniform`].
    #[must_use]
    pub fn season_uniform(&self, seasons: &SeasonCycle) -> [Vec4; 2] {
        self.0.season_uniform(seasons)
    }
}

impl From<ClimateArea> for MapClimate {
    fn from(mut area: ClimateArea) -> Self {
        area.placement.local_from_world = default();
        Self(area)
    }
}

impl Clone for MapClimate {
    fn clone(&self) -> Self {
        Self(self.0.share())
    }
}
