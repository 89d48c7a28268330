//! The climate as a resource that both worlds share.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, PoisonError, RwLock};

use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use frostline::{ClimateData, ClimateGrid, SeasonCycle, ShaderSeason};

/// The map's climate. Insert it when the map is loaded; replace or remove it at any time.
///
/// The render world records it on another thread, so it is reached through a lock. Hold one guard
/// at a time, and for no longer than your system runs.
#[derive(Resource, Clone, Debug)]
pub struct MapClimate {
    data: Arc<RwLock<ClimateData>>,
    image: Handle<Image>,
}

impl MapClimate {
    /// Uploads `grid` to Bevy's device.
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
        Ok(Self { data: Arc::new(RwLock::new(data)), image: images.reserve_handle() })
    }

    /// The climate texture, for materials to bind. It exists only on the GPU, and not in `Assets<Image>`.
    #[must_use]
    pub fn image(&self) -> Handle<Image> {
        self.image.clone()
    }

    /// For reads of the mirror.
    pub fn read(&self) -> impl Deref<Target = ClimateData> {
        self.data.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// For edits, and for taking changes.
    pub fn write(&self) -> impl DerefMut<Target = ClimateData> {
        self.data.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// The value for a material's `#[uniform]` field that its shader declares as `frostline_Season`.
    #[must_use]
    pub fn season_uniform(&self, seasons: &SeasonCycle) -> [Vec4; 2] {
        let season = ShaderSeason::new(seasons, &*self.read());
        let words = season.as_bytes().as_chunks().0;
        [0, 4].map(|first: usize| {
            Vec4::from_array(std::array::from_fn(|at| f32::from_ne_bytes(words[first + at])))
        })
    }
}
