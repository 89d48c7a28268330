//! The device that is measured.

use crate::{Adapters, ClimatePipelines, wgpu};

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub pipelines: ClimatePipelines,
}

impl Gpu {
    /// Opens the fastest adapter, and prints its name.
    pub fn open() -> crate::Result<Self> {
        let (device, queue) = crate::headless(Adapters::Any)?;
        let wgpu::AdapterInfo { name, backend, device_type, driver_info, .. } =
            device.adapter_info();
        let threads = rayon::current_num_threads();
        super::timing::print_line(&format!(
            "Adapter: {name} through {backend:?} ({device_type:?}; {driver_info}). Host: {threads} threads."
        ));
        Ok(Self { pipelines: ClimatePipelines::new(&device)?, device, queue })
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Submits, and waits until the device is done.
    pub fn finish(&self, encoder: wgpu::CommandEncoder) {
        self.queue.submit([encoder.finish()]);
        while self.device.poll(wgpu::PollType::wait_indefinitely()).is_err() {}
    }
}
