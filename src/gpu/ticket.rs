//! Learning what became of an encoder that the host owns, and waiting for it.

#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "a browser cannot block"))]

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use futures_intrusive::channel::shared::oneshot_channel;

use super::compat::wgpu;
use crate::base::error::{Error, Result};

/// How long a wait gives the GPU before it calls it stuck.
const PATIENCE: Duration = Duration::from_secs(120);

/// How long a wait lets an update stay pending on an idle GPU. Another thread may be about to submit
/// it, or may have taken its callback in a poll and not yet run it.
const GRACE: Duration = Duration::from_millis(500);

/// How often a wait polls during that time. A submit does not wake it, and only a poll runs callbacks.
const GLANCE: Duration = Duration::from_millis(1);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fate {
    /// Not yet submitted, or not yet finished.
    Pending,
    /// Submitted, and its buffers are mapped. Only a stamp tells whether its commands ran.
    #[default]
    Done,
    /// Dropped unsubmitted; none of its buffers was touched.
    Dropped,
    /// A map failed: the device is lost, or out of memory.
    Failed,
}

#[derive(Debug, Default)]
struct Callbacks {
    /// How many callbacks have not ended yet, and the first bad fate among those that have.
    state: Mutex<(usize, Fate)>,
    ended: Condvar,
}

impl Callbacks {
    fn lock(&self) -> MutexGuard<'_, (usize, Fate)> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Follows the callbacks of one recording.
#[derive(Clone, Debug, Default)]
pub struct Ticket(Arc<Callbacks>);

/// A guard that each callback owns. wgpu destroys a dropped encoder's callbacks without calling them, so a
/// guard that is dropped before it is ended tells us that the encoder was dropped.
struct Stub(Arc<Callbacks>, Fate);

impl Stub {
    fn end(mut self, fate: Fate) {
        self.1 = fate;
    }
}

impl Drop for Stub {
    fn drop(&mut self) {
        let mut state = self.0.lock();
        state.0 -= 1;
        if state.1 == Fate::Done {
            state.1 = self.1;
        }
        self.0.ended.notify_all();
    }
}

impl Ticket {
    fn stub(&self) -> Stub {
        self.0.lock().0 += 1;
        Stub(self.0.clone(), Fate::Dropped)
    }

    pub fn map_on_submit(&self, encoder: &wgpu::CommandEncoder, buffer: &wgpu::Buffer, len: u64) {
        let stub = self.stub();
        encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, ..len, move |result| {
            stub.end(if result.is_ok() { Fate::Done } else { Fate::Failed });
        });
    }

    /// Follows an encoder that maps nothing.
    pub fn follow(&self, encoder: &wgpu::CommandEncoder) {
        let stub = self.stub();
        encoder.on_submitted_work_done(move || stub.end(Fate::Done));
    }

    pub fn fate(&self) -> Fate {
        match *self.0.lock() {
            (0, fate) => fate,
            _ => Fate::Pending,
        }
    }

    fn ends_within(&self, time: Duration) -> bool {
        let waited = self.0.ended.wait_timeout_while(self.0.lock(), time, |state| state.0 > 0);
        !waited.unwrap_or_else(PoisonError::into_inner).1.timed_out()
    }
}

/// A recording to wait for.
#[derive(Debug)]
pub struct Fence {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub ticket: Ticket,
}

impl Fence {
    /// Blocks until the recording has ended. One that is still pending once the GPU has finished
    /// all that was submitted cannot have been submitted.
    pub fn wait(&self) -> Result<()> {
        self.drain()?;
        let start = Instant::now();
        while !self.ticket.ends_within(GLANCE) && start.elapsed() < GRACE {
            self.drain()?;
        }
        self.verdict()
    }

    pub async fn wait_async(self) -> Result<()> {
        let (sender, receiver) = oneshot_channel();
        if cfg!(target_family = "wasm") {
            // WebGPU settles earlier maps before it reports later work done.
            self.queue.on_submitted_work_done(move || drop(sender.send(Ok(()))));
            receiver.receive().await;
            return self.verdict();
        }
        // Natively nothing happens unless someone polls, and an executor's thread must not block.
        #[cfg(not(target_family = "wasm"))]
        std::thread::Builder::new()
            .name("frostline wait".to_owned())
            .spawn(move || {
                let result = self.wait();
                // Our handle on the device is dropped before the waiter wakes, since it may then exit.
                drop(self);
                drop(sender.send(result));
            })
            .map_err(|error| Error::gpu(format!("no thread to wait on: {error}")))?;
        receiver.receive().await.unwrap_or(Err(Error::DeviceLost))
    }

    fn verdict(&self) -> Result<()> {
        if self.ticket.fate() == Fate::Pending { Err(Error::Unsubmitted) } else { Ok(()) }
    }

    fn drain(&self) -> Result<()> {
        let start = Instant::now();
        // Short waits, because on GL a wait holds the context that other threads submit through.
        let wait = wgpu::PollType::Wait {
            submission_index: None,
            timeout: Some(Duration::from_millis(100)),
        };
        loop {
            match self.device.poll(wait.clone()) {
                Ok(_) => return Ok(()),
                Err(_) if self.verdict().is_ok() => return Ok(()),
                Err(wgpu::PollError::Timeout) if start.elapsed() < PATIENCE => {}
                Err(error) => return Err(Error::gpu(error)),
            }
        }
    }
}
