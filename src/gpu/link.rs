//! Carries out the protocol's decisions with wgpu: launches flights, and lands them in the mirror.

use std::sync::Arc;

use super::compat::{mapped, wgpu};
use super::executor::{Executor, Part, unique};
use super::mirror::{Arrival, Mirror};
use super::pool::Lease;
use super::shader::QUAD;
use super::ticket::{Fate, Ticket};
use crate::base::area::Area;
use crate::base::error::{Error, Result};
use crate::grid::Meta;
use crate::protocol::{
    BatchNumber, Fetch, Footprint, Job, Order, Outcome, Protocol, READ, Rereads,
};

#[derive(Debug)]
pub struct Flight {
    pub ticket: Ticket,
    /// Each part that was recorded. One that is read back has its staging buffer and its length in bytes.
    /// The stamp is at the start of the last part's.
    parts: Vec<(Arc<Part>, Option<Staged>)>,
    /// The climate as of its last batch, if it brings cells.
    pub meta: Option<Box<Meta>>,
}

type Staged = (Lease<wgpu::Buffer>, u64);

/// What the last update that changed the texture did, for passes that follow it.
#[derive(Debug)]
pub struct Recording {
    pub id: u32,
    /// The recording before it, unless this one repeats work that went wrong.
    pub follows: Option<u32>,
    pub footprints: Vec<Footprint>,
}

#[derive(Debug)]
pub struct Link {
    pub executor: Executor,
    pub protocol: Protocol<Vec<Arc<Part>>, Flight>,
    pub last_recording: Recording,
    /// The newest batch that has ever been recorded.
    launched: BatchNumber,
}

impl Link {
    pub fn new(executor: Executor) -> Self {
        Self {
            protocol: Protocol::new(executor.textures.planes * executor.size.cells()),
            last_recording: Recording { id: unique(), follows: None, footprints: Vec::new() },
            launched: BatchNumber::default(),
            executor,
        }
    }

    pub fn add_batch(&mut self, jobs: &[Job]) -> Result<()> {
        let parts = self.executor.upload(jobs, self.protocol.next_number())?;
        let planes = &mut self.executor.textures.planes;
        *planes = jobs.iter().map(|job| job.footprint.planes.end).fold(*planes, usize::max);
        self.protocol.set_cells(*planes * self.executor.size.cells());
        self.protocol.add(jobs, Rereads::Nothing, parts);
        Ok(())
    }

    /// Records the next flight. `meta` is the climate as of the newest batch. After an error nothing has
    /// been recorded.
    pub fn launch(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        Order { extra, fetch }: Order,
        meta: &Meta,
    ) -> Result<()> {
        let (number, jobs) =
            (self.protocol.next_number(), extra.map(|rereads| self.jobs_to_read(rereads)));
        let extra_parts =
            jobs.as_ref().map(|jobs| self.executor.upload(jobs, number)).transpose()?;

        let batches =
            self.protocol.unrecorded().chain(extra_parts.iter().map(|parts| (number, parts)));
        let numbered: Vec<(BatchNumber, &Arc<Part>)> = batches
            .flat_map(|(number, parts)| parts.iter().map(move |part| (number, part)))
            .collect();
        let mut parts = Vec::with_capacity(numbered.len());
        for (at, &(number, part)) in numbered.iter().enumerate() {
            let len = match fetch {
                Fetch::Cells(first) if first <= number => Some(part.bytes),
                Fetch::Stamp if at + 1 == numbered.len() => Some(QUAD as u64),
                _ => None,
            };
            let staged = len.map(|len| self.executor.take_staging(len).map(|buffer| (buffer, len)));
            parts.push((part.clone(), staged.transpose()?));
        }
        let is_repeat = numbered.first().is_some_and(|&(first, _)| first <= self.launched);
        self.launched = numbered.last().map_or(self.launched, |&(last, _)| last);
        if let Some(((rereads, jobs), parts)) = extra.zip(jobs).zip(extra_parts) {
            self.protocol.add(&jobs, rereads, parts);
        }

        let ticket = Ticket::default();
        for (part, staged) in &parts {
            self.executor.record(
                encoder,
                part,
                staged.as_ref().map(|(buffer, len)| (&**buffer, *len)),
            );
            staged.iter().for_each(|(buffer, len)| ticket.map_on_submit(encoder, buffer, *len));
        }
        if fetch == Fetch::Nothing {
            ticket.follow(encoder);
        }
        let footprints: Vec<Footprint> = parts
            .iter()
            .filter(|(part, _)| part.writes)
            .flat_map(|(part, _)| part.footprints.clone())
            .collect();
        if !footprints.is_empty() {
            self.last_recording = Recording {
                id: unique(),
                follows: (!is_repeat).then_some(self.last_recording.id),
                footprints,
            };
        }
        let meta = matches!(fetch, Fetch::Cells(_)).then(|| Box::new(meta.clone()));
        self.protocol.launch(fetch, Flight { ticket, parts, meta });
        self.executor.age();
        Ok(())
    }

    fn jobs_to_read(&self, rereads: Rereads) -> Vec<Job> {
        let area_of = |plane: usize| match rereads {
            Rereads::Nothing => Area::default(),
            Rereads::Batches { after, through } => {
                let missed = self
                    .protocol
                    .changed_between(after, through)
                    .filter(|missed| missed.planes.contains(&plane));
                Area::union(missed.map(|missed| &*missed.area))
            }
            Rereads::Everything => Area::whole(self.executor.size, |_| 0),
        };
        let jobs_of = |plane: usize| {
            let areas = area_of(plane)
                .split(self.executor.quads, self.executor.size.width as usize)
                .into_iter();
            areas.map(move |area| Job::on_plane(&READ, plane, area))
        };
        (0..self.executor.textures.planes).flat_map(jobs_of).collect()
    }

    pub fn has_dropped_flights(&self) -> bool {
        self.protocol.flights().any(|flight| flight.ticket.fate() == Fate::Dropped)
    }

    pub fn forget_dropped_flights(&mut self) {
        self.protocol.drop_flights(|flight| flight.ticket.fate() == Fate::Dropped);
    }

    /// Whether the oldest flight has ended, so that [`land`](Self::land) has something to do.
    pub fn can_land(&self) -> bool {
        self.protocol.flights().next().is_some_and(|flight| flight.ticket.fate() != Fate::Pending)
    }

    /// Takes in the oldest flight, which must have ended. An error means that its buffers could not be
    /// mapped; its work will be recorded again.
    pub fn land(&mut self, mirror: &mut Mirror) -> Result<()> {
        let Some(flight) = self.protocol.flights().next() else { return Ok(()) };
        let (fate, staged) =
            (flight.ticket.fate(), flight.parts.iter().flat_map(|(_, staged)| staged));
        let views: Result<Vec<wgpu::BufferView>> = match fate {
            Fate::Done => staged.map(|(buffer, len)| mapped(buffer, *len)).collect(),
            Fate::Failed => Err(Error::OutOfMemory { bytes: staged.map(|(_, len)| len).sum() }),
            Fate::Dropped | Fate::Pending => Ok(Vec::new()),
        };
        let outcome = match &views {
            Ok(views) if fate == Fate::Done => {
                let stamp =
                    views.last().map(|view| bytemuck::pod_read_unaligned::<[u32; 2]>(&view[..8]));
                Outcome::Submitted(
                    stamp.filter(|stamp| stamp[1] == self.executor.signature).map(|stamp| stamp[0]),
                )
            }
            _ => Outcome::Failed,
        };
        let Some((Flight { parts, meta, .. }, has_cells)) = self.protocol.land(outcome) else {
            return Ok(());
        };
        let Ok(views) = views else {
            // Some of its buffers may be mapped and some not, so none is used again.
            drop(parts);
            self.executor.staging.shed(0);
            return views.map(drop);
        };
        let read = parts
            .iter()
            .filter_map(|(part, staged)| staged.as_ref().map(|(buffer, _)| (part, buffer)));
        if let Some(meta) = meta.filter(|_| has_cells) {
            let arrivals = read.clone().zip(&views).map(|((part, _), view)| Arrival {
                footprints: &part.footprints,
                records: &view[QUAD..],
            });
            mirror.take_in(arrivals, *meta);
        }
        drop(views);
        if fate == Fate::Done {
            read.for_each(|(_, buffer)| buffer.unmap());
        }
        Ok(())
    }
}
