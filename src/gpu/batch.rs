//! A batch's jobs as the bytes and dispatches that the device needs.

use bytemuck::{bytes_of, cast_slice};

use super::shader::{Header, QUAD, WORKGROUP};
use crate::base::area::Slab;
use crate::protocol::Job;

/// Headers lie this far apart: the largest alignment that a device may ask of a uniform.
const HEADER_STRIDE: usize = 256;

#[derive(Clone, Debug)]
pub enum Stage {
    /// Runs the kernel of the job with this index.
    Compute(usize),
    /// Stores records to a plane.
    Store(usize),
}

#[derive(Clone, Debug)]
pub struct Dispatch {
    pub stage: Stage,
    /// Where its header lies in the input.
    pub header_at: u32,
    pub workgroups: u32,
}

/// Cuts `jobs` into parts whose records take at most `quads`, and whose input about twice as much.
/// A copy can store a job only after its part's pass, so a job that `slab_of` gives a slab for ends its
/// part, and the slab comes with that part. No job at all is one empty part, which still moves the ledger on.
pub fn parts(
    jobs: &[Job],
    quads: usize,
    slab_of: impl Fn(&Job) -> Option<Slab>,
) -> Vec<(&[Job], Option<Slab>)> {
    let (mut parts, mut start, mut records, mut input) = (Vec::new(), 0, 0, 0);
    for (at, job) in jobs.iter().enumerate() {
        let (its_records, its_input) =
            (job.footprint.quads(), job.input_bytes() + HEADER_STRIDE * job.footprint.planes.len());
        if at > start && (records + its_records > quads || input + its_input > 2 * QUAD * quads) {
            parts.push((&jobs[start..at], None));
            (start, records, input) = (at, 0, 0);
        }
        (records, input) = (records + its_records, input + its_input);
        if let Some(slab) = slab_of(job) {
            parts.push((&jobs[start..=at], Some(slab)));
            (start, records, input) = (at + 1, 0, 0);
        }
    }
    if start < jobs.len() || jobs.is_empty() {
        parts.push((&jobs[start..], None));
    }
    parts
}

/// The input and the dispatches for one part of batch `number`. The last part has a `signature`, and
/// the others 0.
pub fn encode(
    jobs: &[Job],
    number: u32,
    signature: u32,
    ends_in_slab: bool,
) -> (Vec<u8>, Vec<Dispatch>) {
    let is_stored =
        |index: usize| jobs[index].writes() && !(ends_in_slab && index + 1 == jobs.len());
    // The last store of a batch moves the ledger on. If there is none, an empty one does.
    let needs_empty_store = signature != 0 && !jobs.len().checked_sub(1).is_some_and(is_stored);
    let header_count = jobs.iter().map(|job| job.footprint.planes.len()).sum::<usize>()
        + usize::from(needs_empty_store);
    let data_at = (header_count - 1) * HEADER_STRIDE + size_of::<Header>();
    let mut input = Vec::with_capacity(data_at + jobs.iter().map(Job::input_bytes).sum::<usize>());
    input.resize(data_at, 0);

    let (mut headers, mut dispatches, mut records_at) =
        (Vec::with_capacity(header_count), Vec::new(), 1);
    let mut dispatch = |stage: Stage, header: usize, invocations: usize| {
        dispatches.push(Dispatch {
            stage,
            header_at: (header * HEADER_STRIDE) as u32,
            workgroups: (invocations as u32).div_ceil(WORKGROUP),
        });
    };
    for (index, job) in jobs.iter().enumerate() {
        let (area, planes, area_at) =
            (&job.footprint.area, job.footprint.planes.clone(), input.len() / QUAD);
        input.extend_from_slice(cast_slice(area.points()));
        input.extend_from_slice(cast_slice(area.spans()));
        let header = Header {
            batch: number,
            points: area.points().len() as u32,
            spans: area.spans().len() as u32,
            area_at: area_at as u32,
            words_at: (input.len() / QUAD) as u32,
            quads: area.quads() as u32,
            settings: job.settings,
            ..Header::default()
        };
        input.extend_from_slice(cast_slice(&job.words));
        // The kernel shares the header of the first plane's store.
        dispatch(Stage::Compute(index), headers.len(), area.invocations());
        for plane in planes {
            if is_stored(index) {
                dispatch(Stage::Store(plane), headers.len(), area.invocations());
            }
            let mut own = Header { records_at, ..header };
            if let Some(layer) = plane.checked_sub(1) {
                own.settings[0] = layer as i32;
            }
            headers.push(own);
            records_at += header.quads;
        }
    }
    if needs_empty_store {
        dispatch(Stage::Store(0), headers.len(), 1);
        headers.push(Header { batch: number, ..Header::default() });
    }
    headers[header_count - 1].signature = signature;
    for (at, header) in headers.iter().enumerate() {
        input[at * HEADER_STRIDE..][..size_of::<Header>()].copy_from_slice(bytes_of(header));
    }
    (input, dispatches)
}
