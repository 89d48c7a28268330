//! The device that both sides of the GPU benchmark run on.

use frostline::wgpu;

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Submits, and waits until the device is done.
    pub fn finish(&self, encoder: wgpu::CommandEncoder) {
        self.queue.submit([encoder.finish()]);
        while self.device.poll(wgpu::PollType::wait_indefinitely()).is_err() {}
    }
}
