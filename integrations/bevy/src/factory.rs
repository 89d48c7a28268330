//! Putting climates on Bevy's device, and on its next one after a loss.

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use bevy::asset::AssetHandleProvider;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use frostline::{ClimateData, ClimateGrid, ClimatePipelines, GpuOptions, wgpu};

use crate::ClimateArea;
use crate::climates::Climates;

/// Makes climates on Bevy's device. They share their compiled shaders, so a tile is quick to make. To load one
/// in a task, give the task a clone.
#[derive(Resource, Clone)]
pub struct ClimateFactory {
    pub(crate) device: RenderDevice,
    pub(crate) queue: RenderQueue,
    /// Counts Bevy's devices. They cannot be compared: to wgpu, a new one is equal to the one that was lost.
    pub(crate) device_number: u32,
    pub(crate) handles: AssetHandleProvider,
    /// They hold the compiled shaders.
    options: Arc<OnceLock<GpuOptions>>,
    pub(crate) gliding: Arc<OnceLock<wgpu::RenderPipeline>>,
}

impl ClimateFactory {
    /// Uploads `grid`. The plugin steps it once you have spawned it, on the CPU if the device has no compute shaders.
    ///
    /// # Errors
    /// The device cannot hold the map.
    pub fn create(&self, grid: ClimateGrid) -> frostline::Result<ClimateArea> {
        let device = self.device.wgpu_device();
        let data = ClimateData::with_options(device, &self.queue, grid, self.options())?;
        Ok(ClimateArea::new(data, self.device_number, &self.handles))
    }

    /// A device that cannot compile the shaders either needs none, or says why when a climate is made.
    fn options(&self) -> &GpuOptions {
        self.options.get_or_init(|| match ClimatePipelines::new(self.device.wgpu_device()) {
            Ok(pipelines) => GpuOptions::default().with_pipelines(pipelines),
            Err(_) => GpuOptions::default(),
        })
    }

    fn adopt(&self, area: &ClimateArea) -> frostline::Result<()> {
        let mut data = area.write();
        let options = self.options().clone().with_readback(data.readback());
        data.recover(self.device.wgpu_device(), &self.queue, &options)?;
        *area.shared.gliding() = None;
        area.shared.device.store(self.device_number, Relaxed);
        Ok(())
    }
}

impl fmt::Debug for ClimateFactory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClimateFactory").finish_non_exhaustive()
    }
}

/// An app with no renderer gets no factory.
pub fn insert(world: &mut World) {
    if let Some(device) = world.get_resource::<RenderDevice>().cloned() {
        let queue = world.resource::<RenderQueue>().clone();
        let handles = world.resource::<Assets<Image>>().get_handle_provider();
        world.insert_resource(ClimateFactory {
            device,
            queue,
            device_number: 0,
            handles,
            options: default(),
            gliding: default(),
        });
    }
}

/// Whether Bevy has put in a new device since the calling system last ran.
fn is_replaced(device: &Res<RenderDevice>) -> bool {
    device.is_changed() && !device.is_added()
}

/// The factory, for extraction.
#[derive(SystemParam)]
pub struct Gpu<'w> {
    device: Res<'w, RenderDevice>,
    factory: Res<'w, ClimateFactory>,
}

impl Gpu<'_> {
    /// `None` in the frame when Bevy brings in a new device, since nothing of ours has moved to it yet.
    pub fn current(&self) -> Option<&ClimateFactory> {
        (!is_replaced(&self.device)).then_some(&self.factory)
    }
}

pub fn recover(
    device: If<Res<RenderDevice>>,
    queue: If<Res<RenderQueue>>,
    mut factory: If<ResMut<ClimateFactory>>,
    climates: Climates,
) {
    if is_replaced(&device.0) {
        (factory.device, factory.queue) = (device.clone(), queue.clone());
        (factory.options, factory.gliding) = default();
        factory.device_number += 1;
    }
    for (_, area) in climates.iter().filter(|(_, area)| !area.is_on(factory.device_number)) {
        if let Err(error) = factory.adopt(area) {
            error_once!("frostline: a climate could not move to the new device: {error}");
        }
    }
}
