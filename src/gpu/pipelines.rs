//! The compiled kernels, and the tables that climates on one device share.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::compat::{create_texture, wgpu};
use super::limits::{check_compute, scoped, scoped_async};
use super::shader::{self, Header, STORE};
use super::transfer::upload;
use crate::base::error::{Error, Result};
use crate::base::size::Size;
use crate::edit::PAINT;
use crate::model;
use crate::protocol::{Kernel, READ, Table};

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
pub struct ClimatePipelines(pub(super) Arc<Shared>);

impl ClimatePipelines {
    /// Compiles the shaders for `device`.
    ///
    /// # Errors
    /// The device has no compute shaders, or one of its limits is too low.
    pub fn new(device: &wgpu::Device) -> Result<Self> {
        Self::with_kernels(device, &model::KERNELS)
    }

    /// [`new`](Self::new) for a browser, which reports a failure only after the call has returned.
    ///
    /// # Errors
    /// Those of `new`.
    pub async fn new_async(device: &wgpu::Device) -> Result<Self> {
        scoped_async(device, 0, || Self::new(device)).await
    }

    pub(super) fn with_kernels(device: &wgpu::Device, steps: &[&'static Kernel]) -> Result<Self> {
        check_compute(&device.limits())?;
        scoped(device, 0, || Self(Arc::new(Shared::new(device, steps))))
    }
}

#[derive(Debug)]
pub struct Shared {
    pub device: wgpu::Device,
    /// Group 0: a job's header and its input.
    pub input_layout: wgpu::BindGroupLayout,
    /// Group 1: the records, the ledger and planes. A kernel of `n` planes takes `reading_layouts[n - 1]`.
    pub reading_layouts: Vec<wgpu::BindGroupLayout>,
    pub storing_layout: wgpu::BindGroupLayout,
    /// Group 2, for the kernels that have a table.
    table_layout: wgpu::BindGroupLayout,
    pub store: wgpu::ComputePipeline,
    kernels: Vec<(&'static Kernel, wgpu::ComputePipeline)>,
    tables: Mutex<Vec<(Weak<[u32]>, wgpu::BindGroup)>>,
}

impl Shared {
    fn new(device: &wgpu::Device, steps: &[&'static Kernel]) -> Self {
        use wgpu::BindingType::{Buffer, StorageTexture, Texture};
        use wgpu::BufferBindingType::{Storage, Uniform};
        let view_dimension = wgpu::TextureViewDimension::D2;
        let buffer = |ty: wgpu::BufferBindingType| Buffer {
            ty,
            has_dynamic_offset: false,
            min_binding_size: wgpu::BufferSize::new(16),
        };
        let texture = |sample_type: wgpu::TextureSampleType| Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let header = Buffer {
            ty: Uniform,
            has_dynamic_offset: true,
            min_binding_size: wgpu::BufferSize::new(size_of::<Header>() as u64),
        };
        let (written, plane) = (
            buffer(Storage { read_only: false }),
            texture(wgpu::TextureSampleType::Float { filterable: false }),
        );
        let stored = StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format: shader::PLANE_FORMAT,
            view_dimension,
        };

        let kernels: Vec<&'static Kernel> =
            [&PAINT, &READ].into_iter().chain(steps.iter().copied()).collect();
        let most_planes = kernels.iter().map(|kernel| kernel.planes).max().unwrap_or(1);
        let reading = |planes: usize| {
            shader::layout(device, &[vec![written, buffer(Uniform)], vec![plane; planes]].concat())
        };
        let reading_layouts: Vec<wgpu::BindGroupLayout> = (1..=most_planes).map(reading).collect();
        let input_layout = shader::layout(device, &[header, buffer(Storage { read_only: true })]);
        let storing_layout = shader::layout(device, &[written, written, stored]);
        let table_layout = shader::layout(device, &[texture(wgpu::TextureSampleType::Uint)]);

        let compile = |name: &str, source: &str, groups: &[Option<&wgpu::BindGroupLayout>]| {
            let label = format!("frostline {name}");
            let layout = wgpu::PipelineLayoutDescriptor {
                label: Some(&label),
                bind_group_layouts: groups,
                immediate_size: 0,
            };
            shader::compile(
                device,
                &label,
                source,
                "main",
                Some(&device.create_pipeline_layout(&layout)),
            )
        };
        let of_kernel = |kernel: &'static Kernel| {
            let groups =
                [&input_layout, &reading_layouts[kernel.planes - 1], &table_layout].map(Some);
            (
                kernel,
                compile(kernel.name, kernel.source, &groups[..2 + usize::from(kernel.has_table)]),
            )
        };
        Self {
            device: device.clone(),
            store: compile("store", STORE, &[Some(&input_layout), Some(&storing_layout)]),
            kernels: kernels.into_iter().map(of_kernel).collect(),
            tables: Mutex::default(),
            input_layout,
            reading_layouts,
            storing_layout,
            table_layout,
        }
    }

    pub fn pipeline(&self, kernel: &Kernel) -> Result<&wgpu::ComputePipeline> {
        let found = self.kernels.iter().find(|(compiled, _)| std::ptr::eq(*compiled, kernel));
        found
            .map(|(_, pipeline)| pipeline)
            .ok_or_else(|| Error::gpu(format!("{} is not compiled", kernel.name)))
    }

    /// The bind group for a table. It is uploaded the first time, which is added to `uploaded_bytes`.
    pub fn table(
        &self,
        queue: &wgpu::Queue,
        table: &Table,
        uploaded_bytes: &mut u64,
    ) -> Result<wgpu::BindGroup> {
        let mut tables = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, group)) =
            tables.iter().find(|(known, _)| std::ptr::addr_eq(known.as_ptr(), Arc::as_ptr(table)))
        {
            return Ok(group.clone());
        }
        let (size, bytes) =
            (Size { width: table.len() as u32, height: 1 }, size_of_val(&**table) as u64);
        let group = scoped(&self.device, bytes, || {
            let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
            let texture = create_texture(
                &self.device,
                "frostline table",
                size,
                wgpu::TextureFormat::R32Uint,
                usage,
            );
            upload(queue, &texture, bytemuck::cast_slice(table), bytes, || {});
            let view = texture.create_view(&Default::default());
            shader::bind(
                &self.device,
                &self.table_layout,
                [wgpu::BindingResource::TextureView(&view)],
            )
        })?;
        *uploaded_bytes += bytes;
        tables.retain(|(known, _)| known.strong_count() > 0);
        tables.push((Arc::downgrade(table), group.clone()));
        Ok(group)
    }
}
