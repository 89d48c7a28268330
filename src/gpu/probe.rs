//! Telling whether a device is lost without the device-wide callback, which is the host's.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::compat::wgpu;
use super::limits::scoped;
use super::transfer::create_buffer;
use crate::base::error::{Error, Result};

const BYTES: u64 = 8;

#[derive(Debug)]
pub struct Probe {
    device: wgpu::Device,
    /// Kept from one check to the next, so that an idle frame allocates nothing on the device.
    buffer: Option<wgpu::Buffer>,
    lost: bool,
}

impl Probe {
    pub fn new(device: &wgpu::Device) -> Result<Self> {
        let mut probe = Self { device: device.clone(), buffer: None, lost: false };
        probe.check()?;
        Ok(probe)
    }

    /// Asks to map a small buffer. On a lost device that fails at once. On a live one it stays pending, and
    /// is cancelled.
    pub fn check(&mut self) -> Result<()> {
        // In a browser the answer always comes later. No check is needed there, as nothing panics.
        if !self.lost && !cfg!(target_family = "wasm") {
            let kept = self.buffer.take();
            let attempt = || {
                let usage = wgpu::BufferUsages::MAP_READ;
                let fresh = || create_buffer(&self.device, "frostline probe", BYTES, usage);
                let (buffer, failed) =
                    (kept.unwrap_or_else(fresh), Arc::new(AtomicBool::new(false)));
                let flag = failed.clone();
                buffer.map_async(wgpu::MapMode::Read, .., move |result| {
                    flag.store(result.is_err(), Ordering::Release);
                });
                self.lost = failed.load(Ordering::Acquire);
                buffer.unmap();
                buffer
            };
            // wgpu 29 and 30 refuse the unmap if another thread's poll is mapping the buffer just
            // then. It stays mapped, so it is of no further use.
            self.buffer = scoped(&self.device, BYTES, attempt).ok();
        }
        if self.lost { Err(Error::DeviceLost) } else { Ok(()) }
    }

    /// Whether the device has been found lost.
    pub fn is_lost(&self) -> bool {
        self.lost
    }

    /// A map fails on a lost device, and on a live one that has no memory left, which is `otherwise`.
    /// A browser cannot be probed, and there it always means a loss.
    pub fn explain_failed_map(&mut self, otherwise: Error) -> Error {
        self.lost |= cfg!(target_family = "wasm") || otherwise == Error::DeviceLost;
        self.check().err().unwrap_or(otherwise)
    }
}
