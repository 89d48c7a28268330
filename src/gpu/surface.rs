//! A climate's textures and ledger, and the recording of jobs against them.

use std::mem::offset_of;
use std::sync::atomic::{AtomicU32, Ordering};

use bytemuck::Zeroable;

use super::compat::{create_texture, wgpu};
use super::jobs::Job;
use super::kernels::{Binding, CommitJob, Header, Kernel, Ledger, WORKGROUP};
use super::staging::{create_buffer, upload};
use super::{ClimatePipelines, Traffic};
use crate::grid::ClimateGrid;

/// The most bytes uploaded between two submits at set-up, which bounds wgpu's own staging.
const UPLOAD_BAND: u64 = 32 << 20;

/// A number that is not zero and is unique across climates, so that even recycled memory cannot pass
/// for a fresh stamp.
pub fn new_token() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed).max(1)
}

/// A job whose input is on the device.
#[derive(Debug)]
pub struct Dispatch {
    kernel: Kernel,
    group: wgpu::BindGroup,
    workgroups: [u32; 2],
    pub invocations: u32,
    pub input: wgpu::Buffer,
}

#[derive(Debug)]
pub struct Surface {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub texture: wgpu::Texture,
    pub ledger: wgpu::Buffer,
    pub traffic: Traffic,
    /// A token that changes whenever jobs are recorded, and that no other climate has.
    pub batch: u32,
    visible: wgpu::TextureView,
    state: wgpu::TextureView,
    pipelines: ClimatePipelines,
    max_workgroups: u32,
}

impl Surface {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        grid: &ClimateGrid,
        pipelines: ClimatePipelines,
    ) -> Self {
        use wgpu::{BufferUsages as B, TextureFormat, TextureUsages as T};
        let (size, limits) = (grid.size(), device.limits());
        let usage = T::STORAGE_BINDING | T::COPY_DST;
        let sampled = usage | T::TEXTURE_BINDING | T::COPY_SRC;
        let texture =
            create_texture(device, "frostline climate", size, TextureFormat::Rgba8Unorm, sampled);
        let state = create_texture(device, "frostline state", size, TextureFormat::R32Uint, usage);
        let usage = B::UNIFORM | B::STORAGE | B::COPY_SRC | B::COPY_DST;
        let ledger = create_buffer(device, "frostline ledger", size_of::<Ledger>() as u64, usage);
        queue.write_buffer(&ledger, 0, bytemuck::bytes_of(&Ledger::zeroed()));

        for texture in [&texture, &state] {
            upload(queue, texture, &grid.cells, UPLOAD_BAND.min(limits.max_buffer_size), || {
                queue.submit([]);
            });
        }

        let view =
            |texture: &wgpu::Texture| texture.create_view(&wgpu::TextureViewDescriptor::default());
        Self {
            device: device.clone(),
            queue: queue.clone(),
            visible: view(&texture),
            state: view(&state),
            texture,
            ledger,
            traffic: Traffic::default(),
            batch: new_token(),
            pipelines,
            max_workgroups: limits.max_compute_workgroups_per_dimension,
        }
    }

    /// Sends a job's input to the device as the job with sequence `number`. `output` is for `Gather`;
    /// `Commit` writes to the ledger.
    ///
    /// Queue writes land before the whole submit, whatever becomes of the encoder. So each job has an
    /// input of its own, which is written once however often the job is recorded.
    pub fn upload(&mut self, mut job: Job, number: u64, output: Option<&wgpu::Buffer>) -> Dispatch {
        let workgroups = job.invocations.div_ceil(WORKGROUP);
        let rows = workgroups.div_ceil(self.max_workgroups);
        let columns = workgroups.div_ceil(rows);
        // The shaders compare sequence numbers by difference, so they may wrap.
        let header = Header {
            number: number as u32,
            count: job.invocations,
            stride: columns * WORKGROUP,
            unused: 0,
        };
        job.input[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));

        let input = self.input_buffer(job.input.len() as u64);
        self.queue.write_buffer(&input, 0, &job.input);
        self.traffic.uploaded_bytes += input.size();
        Dispatch {
            group: self.bind(&job, &input, output),
            kernel: job.kernel,
            workgroups: [columns, rows],
            invocations: job.invocations,
            input,
        }
    }

    /// Records `jobs`, which follow sequence number `batch`, then their commit under `token`, and
    /// then `gather`.
    pub fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        batch: u64,
        jobs: &[&Dispatch],
        token: u32,
        gather: Option<&Dispatch>,
    ) {
        let commit = self.upload(Job::commit(token, batch), batch + jobs.len() as u64, None);
        let (from, to) = (offset_of!(CommitJob, batch), offset_of!(Ledger, batch));
        encoder.copy_buffer_to_buffer(&commit.input, from as u64, &self.ledger, to as u64, 4);

        let descriptor =
            wgpu::ComputePassDescriptor { label: Some("frostline"), timestamp_writes: None };
        let mut pass = encoder.begin_compute_pass(&descriptor);
        for dispatch in jobs.iter().copied().chain([&commit]).chain(gather) {
            pass.set_pipeline(&self.pipelines.get(dispatch.kernel).pipeline);
            pass.set_bind_group(0, &dispatch.group, &[]);
            pass.dispatch_workgroups(dispatch.workgroups[0], dispatch.workgroups[1], 1);
            self.traffic.dispatches += 1;
        }
        if !jobs.is_empty() {
            self.batch = token;
        }
    }

    /// Provokes wgpu's error now, in set-up, if the pipelines are another device's.
    pub fn try_pipelines(&self) {
        let job = Job::commit(0, 0);
        self.bind(&job, &self.input_buffer(job.input.len() as u64), None);
    }

    fn input_buffer(&self, len: u64) -> wgpu::Buffer {
        use wgpu::BufferUsages as B;
        create_buffer(
            &self.device,
            "frostline job",
            len,
            B::UNIFORM | B::STORAGE | B::COPY_SRC | B::COPY_DST,
        )
    }

    fn bind(
        &self,
        job: &Job,
        input: &wgpu::Buffer,
        output: Option<&wgpu::Buffer>,
    ) -> wgpu::BindGroup {
        use wgpu::BindingResource::{Buffer, TextureView};
        let part = |offset: u64, size: u64| {
            Buffer(wgpu::BufferBinding { buffer: input, offset, size: wgpu::BufferSize::new(size) })
        };
        let entry = |&binding: &Binding| wgpu::BindGroupEntry {
            binding: binding as u32,
            resource: match binding {
                Binding::Job => part(0, job.words_at),
                Binding::Words => part(job.words_at, input.size() - job.words_at),
                Binding::State => TextureView(&self.state),
                Binding::Visible => TextureView(&self.visible),
                Binding::Ledger => self.ledger.as_entire_binding(),
                Binding::Output => output.unwrap_or(&self.ledger).as_entire_binding(),
            },
        };
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("frostline job"),
            layout: &self.pipelines.get(job.kernel).layout,
            entries: &job.kernel.bindings().iter().map(entry).collect::<Vec<_>>(),
        })
    }
}
