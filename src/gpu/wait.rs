//! Waiting for the mirror to reach a version.

use super::compat::wgpu;
use super::data::{ClimateData, Runner};
use super::ticket::{Fence, Ticket};
use crate::base::error::{Error, Result};
use crate::climate::Climate;
use crate::protocol::BatchNumber;

/// A wait gives up after this many of its own submits that did not run. Only a device that
/// refuses them can cause that.
const TRIES: u32 = 4;

/// The last batch that a wait has seen run and the mirror's version, and the submits since.
#[derive(Default)]
struct Progress {
    reached: (BatchNumber, u64),
    submits: u32,
}

impl ClimateData {
    /// Blocks until the mirror has reached `version` or a later one, submitting queued work if the
    /// updates in flight do not get it there. It works in either readback mode.
    ///
    /// # Errors
    /// `version` is past [`Climate::version`], the device is lost or out of memory, or an encoder holding an
    /// `update` that it needs is still unsubmitted.
    #[cfg(not(target_family = "wasm"))]
    pub fn wait_for(&mut self, version: u64) -> Result<()> {
        self.wait_and_report(version, &|_| {})
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn wait_and_report(&mut self, version: u64, report: &dyn Fn(f32)) -> Result<()> {
        let mut progress = Progress::default();
        while let Some(fence) = self.next_fence(version, &mut progress)? {
            fence.wait()?;
            report(self.progress());
        }
        Ok(())
    }

    /// [`wait_for`](Self::wait_for) without blocking the thread. Dropping the future loses nothing.
    ///
    /// # Errors
    /// Those of `wait_for`.
    pub async fn wait_for_async(&mut self, version: u64) -> Result<()> {
        let mut progress = Progress::default();
        while let Some(fence) = self.next_fence(version, &mut progress)? {
            fence.wait_async().await?;
        }
        Ok(())
    }

    /// That of the oldest update in flight, which everything after it waits on.
    fn oldest_ticket(&self) -> Option<Ticket> {
        self.computing()?.link.protocol.flights().next().map(|flight| flight.ticket.clone())
    }

    /// What to wait for next, or `None` once the mirror is there.
    fn next_fence(&mut self, version: u64, progress: &mut Progress) -> Result<Option<Fence>> {
        if version > self.version() {
            let expected = format!(
                "at most {}, the latest of this climate; another climate's version does not apply to it",
                self.version()
            );
            return Err(Error::OutOfRange { name: "version", value: version as f64, expected });
        }
        self.poll()?;
        let (mirrored, is_idle) = (self.mirror().version(), self.oldest_ticket().is_none());
        let own = match &mut self.runner {
            Runner::Device(own) if mirrored < version => own,
            // Steps that changed no cell have still moved the sky.
            _ => return self.write_to_queue().map(|()| None),
        };
        let (device, queue) =
            (own.link.executor.shared.device.clone(), own.link.executor.queue.clone());
        // A wait submits only when no update is in flight. The host may still hold one unsubmitted, and
        // ours would overtake it.
        if is_idle {
            let reached = (own.link.protocol.confirmed(), mirrored);
            let submits = if reached > progress.reached { 1 } else { progress.submits + 1 };
            *progress = Progress { reached, submits };
            if submits > TRIES {
                return Err(Error::gpu("the climate's submits do not run"));
            }
            own.requested = own.requested.max(version);
            let descriptor = wgpu::CommandEncoderDescriptor { label: Some("frostline sync") };
            let mut encoder = device.create_command_encoder(&descriptor);
            self.update(&mut encoder);
            queue.submit([encoder.finish()]);
        }
        Ok(Some(Fence { device, queue, ticket: self.oldest_ticket().unwrap_or_default() }))
    }
}
