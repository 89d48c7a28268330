//! Telling whether a device is lost without the device-wide callback, which is the host's.

use std::sync::{Arc, OnceLock};

use super::compat::wgpu;
use super::limits::scoped;
use super::transfer::create_buffer;
use crate::base::error::{Error, Result};

const BYTES: u64 = 8;

/// Whether a map succeeded, once that is known.
type Answer = Arc<OnceLock<bool>>;

#[derive(Debug)]
pub struct Probe {
    device: wgpu::Device,
    /// Kept from one check to the next, so that an idle frame allocates nothing on the device.
    buffer: Option<wgpu::Buffer>,
    /// In a browser: the error of a readback that failed, until a small map shows whether the device lives.
    doubt: Option<(Error, Answer)>,
    lost: bool,
}

impl Probe {
    pub fn new(device: &wgpu::Device) -> Result<Self> {
        let mut probe = Self { device: device.clone(), buffer: None, doubt: None, lost: false };
        probe.check()?;
        Ok(probe)
    }

    /// Asks to map a small buffer. On a lost device that fails at once. On a live one it stays pending, and
    /// is cancelled.
    pub fn check(&mut self) -> Result<()> {
        // In a browser the answer always comes later. No check is needed there, as nothing panics.
        if !self.lost && !cfg!(target_family = "wasm") {
            let (kept, mut failed) = (self.buffer.take(), false);
            let attempt = scoped(&self.device, BYTES, || {
                let (buffer, answer) = self.ask(kept);
                failed = answer.get() == Some(&false);
                buffer.unmap();
                buffer
            });
            // The map also fails if there was no memory for the buffer.
            self.lost = failed && !matches!(attempt, Err(Error::OutOfMemory { .. }));
            // wgpu 29 and 30 refuse the unmap if another thread's poll is mapping the buffer just
            // then. It stays mapped, so it is of no further use.
            self.buffer = attempt.ok();
        }
        if self.lost { Err(Error::DeviceLost) } else { Ok(()) }
    }

    fn ask(&self, buffer: Option<wgpu::Buffer>) -> (wgpu::Buffer, Answer) {
        let fresh =
            || create_buffer(&self.device, "frostline probe", BYTES, wgpu::BufferUsages::MAP_READ);
        let (buffer, answer) = (buffer.unwrap_or_else(fresh), Answer::default());
        let reply = answer.clone();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = reply.set(result.is_ok()));
        (buffer, answer)
    }

    /// Whether the device has been found lost.
    pub fn is_lost(&self) -> bool {
        self.lost
    }

    /// A map fails on a lost device, and on a live one that has no memory left, which is `otherwise`.
    /// Returns which it was. A browser cannot say at once, so there [`verdict`](Self::verdict) does later.
    pub fn explain_failed_map(&mut self, otherwise: Error) -> Result<()> {
        self.lost |= otherwise == Error::DeviceLost;
        self.check()?;
        if !cfg!(target_family = "wasm") {
            return Err(otherwise);
        }
        if self.doubt.is_none() {
            let (buffer, answer) = self.ask(None);
            (self.buffer, self.doubt) = (Some(buffer), Some((otherwise, answer)));
        }
        Ok(())
    }

    /// The error that a failed map in a browser has turned out to be, once.
    pub fn verdict(&mut self) -> Result<()> {
        let Some((otherwise, answer)) = self.doubt.take_if(|(_, answer)| answer.get().is_some())
        else {
            return Ok(());
        };
        self.lost = answer.get() == Some(&false);
        Err(if self.lost { Error::DeviceLost } else { otherwise })
    }
}
