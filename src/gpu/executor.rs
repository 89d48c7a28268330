//! Puts batches on the device, and records them. It decides nothing: the protocol says what to record.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, PoisonError};

use super::batch::{self, Dispatch, Stage};
use super::compat::wgpu;
use super::limits::{quads_per_job, scoped};
use super::pipelines::Shared;
use super::pool::{Lease, Pool, SMALL};
use super::shader::{Header, QUAD, bind};
use super::tables::Tables;
use super::textures::Textures;
use super::traffic::Traffic;
use super::transfer::{copy_slab, create_buffer, create_staging};
use crate::base::area::Slab;
use crate::base::error::Result;
use crate::base::size::Size;
use crate::protocol::{BatchNumber, Footprint, Job};
use crate::store::Planes;

/// A number that is not zero, and that nothing else in the process has had.
pub fn unique() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(0x5eed_0000);
    NEXT.fetch_add(1, Ordering::Relaxed).max(1)
}

#[derive(Debug)]
struct Input {
    buffer: wgpu::Buffer,
    group: wgpu::BindGroup,
}

/// Jobs whose records fit the buffer together. A batch is one part, unless it is large.
///
/// Queue writes land before the whole submit, whatever becomes of the encoder. So a part's input is
/// written once, and its buffer is not used again while any encoder may still refer to it.
#[derive(Debug)]
pub struct Part {
    input: Lease<Input>,
    dispatches: Vec<Dispatch>,
    /// The last job's area, if a copy stores it.
    slab: Option<Slab>,
    /// For each job, its kernel, whether that reads the layers, and its table.
    kernels: Vec<(wgpu::ComputePipeline, bool, Option<wgpu::BindGroup>)>,
    pub footprints: Vec<Footprint>,
    pub writes: bool,
    /// Of the stamp and the records.
    pub bytes: u64,
}

#[derive(Debug)]
pub struct Executor {
    pub shared: Arc<Shared>,
    pub queue: wgpu::Queue,
    pub size: Size,
    pub textures: Textures,
    /// For each of the textures, the pipeline that stores to it.
    stores: Vec<wgpu::ComputePipeline>,
    pub traffic: Traffic,
    /// Marks this climate's stamps, so that memory recycled from another's cannot pass for one.
    pub signature: u32,
    /// The most quads in a job.
    pub quads: usize,
    /// The bytes of records for the largest job, or for the whole climate if that is less.
    fullest_part: u64,
    is_gl: bool,
    /// Whether slabs are stored by a copy. That has been measured to pay only on software adapters, and on
    /// Direct3D each such copy would allocate.
    copies_slabs: bool,
    /// Those that go when this climate does.
    tables: Tables,
    inputs: Pool<Input>,
    pub staging: Pool<wgpu::Buffer>,
}

impl Executor {
    pub fn new(
        shared: Arc<Shared>,
        queue: &wgpu::Queue,
        size: Size,
        planes: &Planes,
        layers: usize,
    ) -> Result<Self> {
        let quads = quads_per_job(&shared.device.limits());
        let wgpu::AdapterInfo { backend, device_type, .. } = shared.device.adapter_info();
        let map_quads = planes.len() * size.width.div_ceil(4) as usize * size.height as usize;
        Ok(Self {
            textures: Textures::new(&shared, queue, size, planes, layers)?,
            stores: (0..planes.len().min(2))
                .map(|texture| shared.store(texture))
                .collect::<Result<_>>()?,
            queue: queue.clone(),
            size,
            traffic: Traffic::default(),
            signature: unique(),
            quads,
            fullest_part: (QUAD * (1 + quads.min(map_quads))) as u64,
            is_gl: backend == wgpu::Backend::Gl,
            copies_slabs: device_type == wgpu::DeviceType::Cpu && backend != wgpu::Backend::Dx12,
            tables: Tables::default(),
            inputs: Pool::new(),
            staging: Pool::new(),
            shared,
        })
    }

    /// Makes the second texture and what stores to it, unless there is one.
    pub fn add_layers(&mut self) -> Result<()> {
        if self.stores.len() < 2 {
            let store = self.shared.store(1)?;
            self.textures.add_layers(&self.shared, self.size)?;
            self.stores.push(store);
        }
        Ok(())
    }

    pub fn upload(&mut self, jobs: &[Job], number: BatchNumber) -> Result<Vec<Arc<Part>>> {
        if jobs.iter().any(|job| job.kernel.has_layers) {
            self.add_layers()?;
        }
        let slab_of = |job: &Job| {
            (self.copies_slabs && job.writes())
                .then(|| job.footprint.area.slab(self.size.width as usize))
                .flatten()
        };
        let parts = batch::parts(jobs, self.fullest_part.max(SMALL) as usize / QUAD - 1, slab_of);
        let (last, signature) = (parts.len() - 1, self.signature);
        let upload = |(at, (jobs, slab)): (usize, (&[Job], Option<Slab>))| {
            self.upload_part(jobs, slab, number, if at == last { signature } else { 0 })
                .map(Arc::new)
        };
        parts.into_iter().enumerate().map(upload).collect()
    }

    fn upload_part(
        &mut self,
        jobs: &[Job],
        slab: Option<Slab>,
        number: BatchNumber,
        signature: u32,
    ) -> Result<Part> {
        let bytes =
            (QUAD * (1 + jobs.iter().map(|job| job.footprint.quads()).sum::<usize>())) as u64;
        self.textures.reserve_records(&self.shared, bytes, self.roomy(bytes))?;
        let kernel = |job: &Job| {
            let table = job.table.as_ref().map(|table| {
                let mut shared = self.shared.tables.lock().unwrap_or_else(PoisonError::into_inner);
                let tables = if table.is_shared { &mut *shared } else { &mut self.tables };
                tables.get((&self.shared, &self.queue), table, &mut self.traffic.uploaded_bytes)
            });
            Ok((self.shared.pipeline(job.kernel)?, job.kernel.has_layers, table.transpose()?))
        };
        let kernels = jobs.iter().map(kernel).collect::<Result<_>>()?;

        let (data, dispatches) = batch::encode(jobs, number.low_bits(), signature, slab.is_some());
        let len = data.len() as u64;
        let input =
            self.inputs.take(len, self.roomy(len), |len| create_input(&self.shared, len))?;
        // wgpu stages each write in a buffer of its own, and would panic if there were no memory for that.
        scoped(&self.shared.device, len, || self.queue.write_buffer(&input.buffer, 0, &data))?;
        self.traffic.uploaded_bytes += len;
        let footprints = jobs.iter().map(|job| job.footprint.clone()).collect();
        Ok(Part {
            input,
            dispatches,
            slab,
            kernels,
            footprints,
            writes: jobs.iter().any(Job::writes),
            bytes,
        })
    }

    pub fn take_staging(&mut self, len: u64) -> Result<Lease<wgpu::Buffer>> {
        let (device, new_len) =
            (&self.shared.device, if len == QUAD as u64 { len } else { self.roomy(len) });
        self.staging.take(len, new_len, |len| scoped(device, len, || create_staging(device, len)))
    }

    /// A size with room to grow, so that buffers are not made anew as frames vary.
    fn roomy(&self, len: u64) -> u64 {
        (2 * len).max(4096).min(self.fullest_part.max(len))
    }

    /// Records a part, and then a copy of the first bytes of its records if `staging` is given.
    pub fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        part: &Part,
        staging: Option<(&wgpu::Buffer, u64)>,
    ) {
        let records = &self.textures.records;
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("frostline"),
            timestamp_writes: None,
        });
        for Dispatch { stage, header_at, workgroups } in &part.dispatches {
            let (pipeline, group, table) = match stage {
                Stage::Compute(job) => {
                    let (pipeline, has_layers, table) = &part.kernels[*job];
                    (pipeline, &records.reading[usize::from(*has_layers)], table.as_ref())
                }
                &Stage::Store(plane) => {
                    (&self.stores[plane.min(1)], &records.storing[plane.min(1)], None)
                }
            };
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &part.input.group, &[*header_at]);
            pass.set_bind_group(1, group, &[]);
            if let Some(table) = table {
                pass.set_bind_group(2, table, &[]);
            }
            pass.dispatch_workgroups(*workgroups, 1, 1);
        }
        drop(pass);
        self.traffic.dispatches += part.dispatches.len() as u64;

        if self.is_gl {
            // Between a shader's write and a copy to another buffer, GL needs BUFFER_UPDATE_BARRIER_BIT. wgpu
            // issues that bit only on the way to a mapping, so the records take that way.
            let state = wgpu::BufferUses::MAP_READ | wgpu::BufferUses::COPY_SRC;
            let detour = wgpu::BufferTransition { buffer: &records.buffer, state };
            encoder.transition_resources(std::iter::once(detour), std::iter::empty());
        }
        if let Some((slab, last)) = part.slab.as_ref().zip(part.footprints.last()) {
            let plane_bytes = (QUAD * last.area.quads()) as u64;
            for plane in last.planes.clone() {
                let offset = part.bytes - (last.planes.end - plane) as u64 * plane_bytes;
                copy_slab(encoder, (&records.buffer, offset), self.textures.plane(plane), slab);
            }
        }
        if let Some((staging, len)) = staging {
            encoder.copy_buffer_to_buffer(&records.buffer, 0, staging, 0, len);
            self.traffic.staged_bytes += len;
        }
    }

    /// Call it once an update, so that buffers that are no longer needed are given up.
    pub fn age(&mut self) {
        self.inputs.age();
        self.staging.age();
    }

    /// Gives up what a burst of work left behind. With `keep_cells`, staging for a whole map stays.
    pub fn shed(&mut self, keep_cells: bool) {
        self.inputs.shed(SMALL + 2 * self.fullest_part);
        self.staging.shed(if keep_cells { SMALL + self.textures.bytes() } else { 4 * QUAD as u64 });
    }

    pub fn device_bytes(&self) -> u64 {
        self.textures.bytes() + self.tables.bytes() + self.inputs.bytes()
    }
}

fn create_input(shared: &Shared, len: u64) -> Result<Input> {
    use wgpu::BufferUsages as B;
    scoped(&shared.device, len, || {
        let buffer = create_buffer(
            &shared.device,
            "frostline input",
            len,
            B::UNIFORM | B::STORAGE | B::COPY_DST,
        );
        let header = wgpu::BufferBinding {
            buffer: &buffer,
            offset: 0,
            size: wgpu::BufferSize::new(size_of::<Header>() as u64),
        };
        let group = bind(
            &shared.device,
            &shared.input_layout,
            [wgpu::BindingResource::Buffer(header), buffer.as_entire_binding()],
        );
        Input { buffer, group }
    })
}
