//! The compiled kernels, and the tables that climates on one device share.

use std::sync::{Arc, Mutex, PoisonError};

use super::compat::wgpu;
use super::limits::{check_compute, scoped, scoped_async};
use super::shader::{self, Header, STORE};
use super::tables::Tables;
use crate::base::error::Result;
use crate::edit::PAINT;
use crate::model::classic;
use crate::protocol::{Kernel, READ};

/// The compiled shaders of a climate, as a cheap handle that many on one device can share.
///
/// Compiling them takes longer than setting up a small climate, so a world of tiles should do it once.
/// The simulation's own shaders join them when the first simulated climate is made.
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
pub struct ClimatePipelines(pub(super) Arc<Shared>);

impl ClimatePipelines {
    /// Compiles the shaders for `device`.
    ///
    /// # Errors
    /// The device has no compute shaders, or one of its limits is too low.
    pub fn new(device: &wgpu::Device) -> Result<Self> {
        check_compute(&device.limits())?;
        let shared = scoped(device, 0, || Shared::new(device))?;
        shared.prepare([&PAINT[0], &READ[0], &classic::STEP])?;
        shared.store(0)?;
        Ok(Self(Arc::new(shared)))
    }

    /// [`new`](Self::new) for a browser, which reports a failure only after the call has returned.
    ///
    /// # Errors
    /// Those of `new`.
    pub async fn new_async(device: &wgpu::Device) -> Result<Self> {
        scoped_async(device, 0, || Self::new(device)).await
    }
}

#[derive(Debug)]
pub struct Shared {
    pub device: wgpu::Device,
    /// Group 0: a job's header and its input.
    pub input_layout: wgpu::BindGroupLayout,
    /// Group 1: the records, the ledger and planes. The second layout adds the layers.
    pub reading_layouts: [wgpu::BindGroupLayout; 2],
    pub storing_layouts: [wgpu::BindGroupLayout; 2],
    /// Group 2, for the kernels that have a table.
    pub table_layout: wgpu::BindGroupLayout,
    /// Each pipeline, by its name.
    compiled: Mutex<Vec<(&'static str, wgpu::ComputePipeline)>>,
    pub tables: Mutex<Tables>,
}

impl Shared {
    fn new(device: &wgpu::Device) -> Self {
        use wgpu::BindingType::{Buffer, StorageTexture, Texture};
        use wgpu::BufferBindingType::{Storage, Uniform};
        use wgpu::TextureViewDimension::{D2, D2Array};
        let buffer = |ty: wgpu::BufferBindingType| Buffer {
            ty,
            has_dynamic_offset: false,
            min_binding_size: wgpu::BufferSize::new(16),
        };
        let texture = |sample_type: wgpu::TextureSampleType,
                       view_dimension: wgpu::TextureViewDimension| {
            Texture { sample_type, view_dimension, multisampled: false }
        };
        let header = Buffer {
            ty: Uniform,
            has_dynamic_offset: true,
            min_binding_size: wgpu::BufferSize::new(size_of::<Header>() as u64),
        };
        let written = buffer(Storage { read_only: false });
        let [first, layers] = [D2, D2Array]
            .map(|shape| texture(wgpu::TextureSampleType::Float { filterable: false }, shape));
        let stored = |view_dimension: wgpu::TextureViewDimension| StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format: shader::PLANE_FORMAT,
            view_dimension,
        };
        let reading = [written, buffer(Uniform), first, layers];
        Self {
            device: device.clone(),
            compiled: Mutex::default(),
            tables: Mutex::default(),
            input_layout: shader::layout(device, &[header, buffer(Storage { read_only: true })]),
            reading_layouts: [3, 4].map(|count| shader::layout(device, &reading[..count])),
            storing_layouts: [D2, D2Array]
                .map(|shape| shader::layout(device, &[written, written, stored(shape)])),
            table_layout: shader::layout(device, &[texture(wgpu::TextureSampleType::Uint, D2)]),
        }
    }

    /// Compiles kernels now, so that no frame has to.
    pub fn prepare(&self, kernels: impl IntoIterator<Item = &'static Kernel>) -> Result<()> {
        kernels.into_iter().try_for_each(|kernel| self.pipeline(kernel).map(drop))
    }

    pub fn pipeline(&self, kernel: &Kernel) -> Result<wgpu::ComputePipeline> {
        let groups = [
            &self.input_layout,
            &self.reading_layouts[usize::from(kernel.has_layers)],
            &self.table_layout,
        ];
        self.compile(
            kernel.name,
            kernel.source,
            &groups.map(Some)[..2 + usize::from(kernel.has_table)],
        )
    }

    /// The pipeline that stores to the first texture, or to the second, which has layers.
    pub fn store(&self, texture: usize) -> Result<wgpu::ComputePipeline> {
        let groups = [Some(&self.input_layout), Some(&self.storing_layouts[texture])];
        self.compile(["store", "store layer"][texture], STORE[texture], &groups)
    }

    /// Each is compiled only the first time that it is asked for.
    fn compile(
        &self,
        name: &'static str,
        source: &str,
        groups: &[Option<&wgpu::BindGroupLayout>],
    ) -> Result<wgpu::ComputePipeline> {
        let mut compiled = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, pipeline)) = compiled.iter().find(|(known, _)| *known == name) {
            return Ok(pipeline.clone());
        }
        let (device, label) = (&self.device, format!("frostline {name}"));
        let layout = wgpu::PipelineLayoutDescriptor {
            label: Some(&label),
            bind_group_layouts: groups,
            immediate_size: 0,
        };
        let pipeline = scoped(device, 0, || {
            shader::compile(
                device,
                &label,
                source,
                "main",
                Some(&device.create_pipeline_layout(&layout)),
            )
        })?;
        compiled.push((name, pipeline.clone()));
        Ok(pipeline)
    }
}
