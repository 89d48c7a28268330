//! Updates in flight, and the bounded ring of readbacks that ride on them.

use std::collections::VecDeque;

use super::backlog::Backlog;
use super::compat::{mapped, wgpu};
use super::dirty::Dirty;
use super::jobs::Job;
use super::kernels::Ledger;
use super::mirror::{Arrival, Mirror};
use super::staging::{WholeStaging, create_buffer, create_staging};
use super::surface::{Surface, new_token};
use super::ticket::{Fate, Ticket};
use crate::base::error::{Error, Result};
use crate::base::size::Size;
use crate::plan::{Meta, Pick, SEGMENT};

/// Readbacks in flight at once. Hosts run two or three frames ahead of the GPU.
const SLOTS: usize = 4;

/// A slot starts with a copy of the ledger, its stamp.
const STAMP: u64 = size_of::<Ledger>() as u64;

/// So few bytes that gathering them is fine whatever share of the map they are.
const FEW_BYTES: usize = 64 << 10;

/// The map-sized staging is given up after this many readbacks that did not need it.
const WHOLE_LIFE: u32 = 60;

/// What an update reads back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    Stamp,
    Segments,
    Whole,
}

#[derive(Debug)]
enum Cargo {
    Stamp,
    Segments(Vec<Pick>),
    Whole(WholeStaging),
}

#[derive(Debug)]
struct Read {
    slot: wgpu::Buffer,
    len: u64,
    token: u32,
    /// The job that the stamp must name, and the climate as of that job.
    job: u64,
    meta: Meta,
    cargo: Cargo,
}

/// One recorded update.
#[derive(Debug)]
struct Flight {
    ticket: Ticket,
    /// `None` if the ring was full; a later stamp then answers for this update too.
    read: Option<Box<Read>>,
    /// It, or one before it, went wrong. What it covered is dirty again and its jobs are rewound.
    void: bool,
}

#[derive(Debug)]
pub struct Ring {
    size: Size,
    pub dirty: Dirty,
    flights: VecDeque<Flight>,
    free: Vec<wgpu::Buffer>,
    reads_out: usize,
    /// The map-sized staging while it is idle, with the readbacks since it was last used.
    whole: Option<(WholeStaging, u32)>,
    whole_out: bool,
    gathered: Option<wgpu::Buffer>,
    gather_limit: u64,
    /// The last job that a stamp in flight or taken in answers for.
    stamped: u64,
    /// The version that the mirror will have once every readback in flight has landed.
    pub promised: u64,
}

impl Ring {
    pub fn new(size: Size, largest_binding: usize) -> Self {
        let limit = Self::share(size).max(FEW_BYTES).min(largest_binding - STAMP as usize);
        Self {
            size,
            dirty: Dirty::new(size, limit),
            flights: VecDeque::new(),
            free: Vec::new(),
            reads_out: 0,
            whole: None,
            whole_out: false,
            gathered: None,
            gather_limit: limit as u64,
            stamped: 0,
            promised: 0,
        }
    }

    /// Past an eighth of the texture, copying all of it is about as fast as gathering.
    fn share(size: Size) -> usize {
        size.cells() / 2
    }

    /// What an update would read back once jobs up to `planned` are recorded.
    pub fn want(&self, cells_wanted: bool, planned: u64) -> Option<Want> {
        if self.reads_out == SLOTS {
            return None;
        }
        let cells = match self.dirty.gathered_bytes() {
            _ if !cells_wanted || self.dirty.is_empty() => None,
            Some(bytes) if bytes <= Self::share(self.size) || self.whole_out => {
                Some(Want::Segments)
            }
            _ if self.whole_out => None,
            _ => Some(Want::Whole),
        };
        cells.or((self.stamped < planned).then_some(Want::Stamp))
    }

    /// Records the unrecorded jobs as one batch, and then what is wanted of a readback.
    pub fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        surface: &mut Surface,
        backlog: &mut Backlog,
        want: Option<Want>,
    ) {
        let token = new_token();
        let cargo = want.map(|want| self.load(want, &surface.device));
        let picks = if let Some(Cargo::Segments(picks)) = &cargo { &picks[..] } else { &[] };
        let len = STAMP + (picks.len() * SEGMENT) as u64;
        let gather = (len > STAMP).then(|| {
            let (job, gathered) =
                (Job::gather(self.size, picks), self.gather_buffer(&surface.device, len - STAMP));
            surface.upload(job, 0, Some(gathered))
        });
        let (batch, jobs) = backlog.take_unrecorded(surface);
        surface.record(encoder, batch, &jobs, token, gather.as_ref());

        let ticket = Ticket::default();
        let read = cargo.map(|cargo| {
            let slot = self.slot(&surface.device, len);
            encoder.copy_buffer_to_buffer(&surface.ledger, 0, &slot, 0, STAMP);
            if let Some(gathered) = self.gathered.as_ref().filter(|_| len > STAMP) {
                encoder.copy_buffer_to_buffer(gathered, 0, &slot, STAMP, len - STAMP);
            }
            if let Cargo::Whole(whole) = &cargo {
                whole.record(encoder, &surface.texture, &ticket);
                surface.traffic.staged_bytes += whole.bytes();
            }
            ticket.map_on_submit(encoder, &slot, len);
            surface.traffic.staged_bytes += len;
            self.stamped = backlog.recorded;
            if !matches!(cargo, Cargo::Stamp) {
                self.promised = backlog.meta.version;
            }
            Box::new(Read { slot, len, token, job: backlog.recorded, meta: backlog.meta, cargo })
        });
        if read.is_none() {
            ticket.follow(encoder);
        }
        self.flights.push_back(Flight { ticket, read, void: false });
    }

    fn load(&mut self, want: Want, device: &wgpu::Device) -> Cargo {
        self.reads_out += 1;
        match want {
            Want::Stamp => Cargo::Stamp,
            Want::Segments => {
                let older = |(whole, idle): (WholeStaging, u32)| {
                    (idle < WHOLE_LIFE).then_some((whole, idle + 1))
                };
                self.whole = self.whole.take().and_then(older);
                Cargo::Segments(self.dirty.take())
            }
            Want::Whole => {
                self.dirty.take();
                self.whole_out = true;
                let idle = self.whole.take().map(|(whole, _)| whole);
                Cargo::Whole(idle.unwrap_or_else(|| WholeStaging::new(device, self.size)))
            }
        }
    }

    /// A size with room to grow, so that buffers are not made anew as frames vary.
    fn roomy(&self, len: u64) -> u64 {
        (len + len / 2).min(self.gather_limit + STAMP) & !3
    }

    fn gather_buffer(&mut self, device: &wgpu::Device, len: u64) -> &wgpu::Buffer {
        let (usage, size) =
            (wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC, self.roomy(len));
        self.gathered.take_if(|buffer| buffer.size() < len);
        self.gathered.get_or_insert_with(|| create_buffer(device, "frostline gather", size, usage))
    }

    fn slot(&mut self, device: &wgpu::Device, len: u64) -> wgpu::Buffer {
        let reused = self.free.pop().filter(|slot| slot.size() >= len);
        reused.unwrap_or_else(|| create_staging(device, self.roomy(len)))
    }

    /// The first update that the host dropped and that is not yet made up for.
    pub fn first_dropped(&self) -> Option<usize> {
        self.flights.iter().position(|flight| !flight.void && flight.ticket.fate() == Fate::Dropped)
    }

    pub fn make_up_for_dropped(&mut self, backlog: &mut Backlog) {
        if let Some(first) = self.first_dropped() {
            self.void_from(first, backlog);
            // Its buffers were never touched, so the very next update can have them.
            if let Some(read) = self.flights.remove(first).and_then(|flight| flight.read) {
                self.recycle(*read, false);
            }
        }
    }

    /// Each readback holds only what changed since the one before, so a gap spoils all after it.
    fn void_from(&mut self, first: usize, backlog: &mut Backlog) {
        for flight in self.flights.range_mut(first..).filter(|flight| !flight.void) {
            flight.void = true;
            match flight.read.as_ref().map(|read| &read.cargo) {
                Some(Cargo::Segments(picks)) => self.dirty.add(picks.iter().copied()),
                Some(Cargo::Whole(_)) => self.dirty.add_everything(),
                Some(Cargo::Stamp) | None => {}
            }
        }
        backlog.rewind();
        (self.stamped, self.promised) = (backlog.confirmed, 0);
    }

    /// Takes in finished updates, oldest first.
    pub fn collect(&mut self, backlog: &mut Backlog, mirror: &mut Mirror) -> Result<()> {
        self.make_up_for_dropped(backlog);
        while let Some(flight) = self.flights.front() {
            let fate = flight.ticket.fate();
            let sound = match (fate, &flight.read) {
                (Fate::Pending, _) => break,
                (Fate::Failed, _) => return Err(Error::DeviceLost),
                (Fate::Dropped, _) => false,
                (Fate::Done, None) => true,
                (Fate::Done, Some(read)) => read.land(flight.void, backlog, mirror)?,
            };
            if !sound && !flight.void {
                self.void_from(0, backlog);
            }
            if let Some(read) = self.flights.pop_front().and_then(|flight| flight.read) {
                self.recycle(*read, fate == Fate::Done);
            }
        }
        Ok(())
    }

    fn recycle(&mut self, read: Read, is_mapped: bool) {
        if is_mapped {
            read.slot.unmap();
        }
        self.free.push(read.slot);
        self.reads_out -= 1;
        if let Cargo::Whole(whole) = read.cargo {
            if is_mapped {
                whole.unmap();
            }
            (self.whole, self.whole_out) = (Some((whole, 0)), false);
        }
    }

    /// Gives up every idle buffer that held cells.
    pub fn shed(&mut self) {
        (self.whole, self.gathered) = (None, None);
        let stamp_only = self.roomy(STAMP);
        self.free.retain(|slot| slot.size() <= stamp_only);
    }

    /// The oldest update in flight, which everything after it waits on.
    pub fn oldest(&self) -> Option<Ticket> {
        self.flights.front().map(|flight| flight.ticket.clone())
    }

    pub fn gather_bytes(&self) -> u64 {
        self.gathered.as_ref().map_or(0, wgpu::Buffer::size)
    }

    pub fn staging_bytes(&self) -> u64 {
        let out =
            self.flights.iter().flat_map(|flight| &flight.read).map(|read| match &read.cargo {
                Cargo::Whole(whole) => read.slot.size() + whole.bytes(),
                _ => read.slot.size(),
            });
        let whole = self.whole.iter().map(|(whole, _)| whole.bytes());
        out.chain(whole).chain(self.free.iter().map(wgpu::Buffer::size)).sum()
    }
}

impl Read {
    /// Takes in a mapped readback. Returns whether its update ran, and from the right place.
    fn land(&self, void: bool, backlog: &mut Backlog, mirror: &mut Mirror) -> Result<bool> {
        let bytes = mapped(&self.slot, self.len)?;
        let (stamp, gathered) = bytes.split_at(STAMP as usize);
        let stamp: Ledger = bytemuck::pod_read_unaligned(stamp);
        // A submit that fails validation still maps the buffer, over whatever it held before.
        if stamp.token != self.token {
            return Ok(false);
        }
        backlog.confirm(stamp.applied);
        if void || stamp.applied != self.job as u32 {
            return Ok(false);
        }
        match &self.cargo {
            Cargo::Stamp => {}
            Cargo::Segments(picks) => {
                mirror.take_in(
                    &Arrival::Segments(picks, gathered.as_chunks().0),
                    self.job,
                    &self.meta,
                );
            }
            Cargo::Whole(whole) => mirror.take_in(
                &Arrival::Whole(&whole.view()?.rows().collect::<Vec<_>>()),
                self.job,
                &self.meta,
            ),
        }
        Ok(true)
    }
}
