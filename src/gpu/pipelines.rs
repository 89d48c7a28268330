//! The compiled kernels.

use std::sync::Arc;

use super::compat::wgpu;
use super::kernels::Kernel;
use super::limits::{check_compute, scoped, scoped_async};
use crate::base::error::Result;

/// The compiled shaders of a climate, as a cheap handle that many on one device can share.
///
/// Compiling them takes longer than setting up a small climate, so a world of tiles should do it once.
///
/// ```
/// use frostline::{Adapters, ClimateData, ClimateGrid, ClimatePipelines, GpuOptions};
///
/// let (device, queue) = frostline::headless(Adapters::Any)?;
/// let options = GpuOptions::default().with_pipelines(ClimatePipelines::new(&device)?);
/// let west = ClimateData::with_options(&device, &queue, ClimateGrid::new(64, 64)?, &options)?;
/// let east = ClimateData::with_options(&device, &queue, ClimateGrid::new(64, 64)?, &options)?;
/// # Ok::<(), frostline::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ClimatePipelines(Arc<[Compiled; Kernel::ALL.len()]>);

#[derive(Debug)]
pub struct Compiled {
    pub pipeline: wgpu::ComputePipeline,
    pub layout: wgpu::BindGroupLayout,
}

impl Compiled {
    pub fn new(device: &wgpu::Device, label: &str, source: &str) -> Self {
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(label),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(label),
            layout: None,
            module: &module,
            entry_point: Some("main"),
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            cache: None,
        });
        Self { layout: pipeline.get_bind_group_layout(0), pipeline }
    }
}

impl ClimatePipelines {
    /// Compiles the shaders for `device`.
    ///
    /// # Errors
    /// The device has no compute shaders, or one of its limits is too low.
    pub fn new(device: &wgpu::Device) -> Result<Self> {
        check_compute(&device.limits())?;
        let compile = |kernel: Kernel| {
            Compiled::new(device, &format!("frostline {kernel:?}"), kernel.source())
        };
        scoped(device, 0, || Self(Arc::new(Kernel::ALL.map(compile))))
    }

    /// [`new`](Self::new) for a browser, which reports a failure only after the call has returned.
    ///
    /// # Errors
    /// Those of `new`.
    pub async fn new_async(device: &wgpu::Device) -> Result<Self> {
        scoped_async(device, 0, || Self::new(device)).await
    }

    pub(super) fn get(&self, kernel: Kernel) -> &Compiled {
        &self.0[kernel as usize]
    }
}
