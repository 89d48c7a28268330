//! A step as jobs for `shaders/simulation_step.wgsl`, which describes what a job holds.

use std::ops::Range;

use super::doses::{Dose, pieces};
use super::skies::Skies;
use super::{Dosed, Step};
use crate::base::area::Area;
use crate::base::wgsl::constants;
use crate::model::simulation::ground::{self, PLANES, TERRAIN};
use crate::model::simulation::terrain::Lies;
use crate::model::simulation::{forcing, sky};
use crate::protocol::{Footprint, Job, Kernel, Table, shaders};

constants! {
    const WGSL with prefix "";

    /// A job's flags.
    IS_TYPICAL: i32 = 1;
    STARTS_BARE: i32 = 2;
    FLAG_BITS: u32 = 2;
}

macro_rules! kernel {
    ($name:literal, $main:literal, $is_one_tick:literal, $has_overlay:literal) => {
        Kernel {
            name: $name,
            source: const_format::concatcp!(
                ground::KERNEL,
                ground::RULE,
                crate::overlay::WGSL,
                forcing::WGSL,
                sky::WGSL,
                WGSL,
                concat!(
                    "const IS_ONE_TICK = ",
                    $is_one_tick,
                    "; const HAS_OVERLAY = ",
                    $has_overlay,
                    ";\n"
                ),
                shaders!("forcing", "simulation_place", $main),
            ),
            has_layers: true,
            has_table: true,
        }
    };
}

/// For one tick of a climate with no overlay, for one tick of any climate, for any step, and for cells that have doses.
pub static STEP: [Kernel; 4] = [
    kernel!("simulation_tick", "simulation_step", true, false),
    kernel!("simulation_tick under the overlay", "simulation_step", true, true),
    kernel!("simulation_step", "simulation_step", false, true),
    kernel!("simulation_dose", "simulation_dose", true, true),
];

impl Step {
    /// The step as jobs whose records, and whose skies, take about `quads` at most. The climate has `planes`.
    pub fn jobs(&self, quads: usize, planes: usize, lies: &Lies, dosed: &[Dosed]) -> Vec<Job> {
        let (width, [across, down]) =
            (self.world.placement.size.width as usize, self.world.lattice);
        let per_row = Area::pitch(width);
        let quads_a_plane = (quads / TERRAIN).max(per_row);
        let intervals = quads / (self.ticks.count.max(1) * across.points);
        let most_rows =
            (quads_a_plane / per_row).min(down.cells_in(intervals.saturating_sub(1))).max(1);
        let cut = |mut left: Range<usize>| {
            std::iter::from_fn(move || {
                let (top, end) = (left.start, (left.start + 1).next_multiple_of(lies.band_rows));
                left.start = left.end.min(end).min(top + most_rows);
                (top < left.start).then_some(top..left.start)
            })
        };
        let jobs_of = |rows: Range<usize>| {
            let skies = Skies::new(self, &(0..width), &rows);
            let job = |area| job(&skies, area, planes, (lies, rows.start));
            let [mut first, mut rest] = [(); 2].map(|()| Area::default());
            for row in rows.clone() {
                let (taken, tilt) = (self.taken_by(row), skies.tilt_of(row));
                for (cols, doses) in pieces(dosed, row, 0..width) {
                    let later = taken.start + doses.len().min(1)..taken.end;
                    if !doses.is_empty() {
                        first.add_span(row, cols.clone(), tag(&taken, tilt));
                    }
                    if !later.is_empty() {
                        rest.add_span(row, cols, tag(&later, tilt));
                    }
                }
            }
            // A cell's dose takes four times the room of its record.
            let first = first.split((quads_a_plane / 4).max(per_row), width).into_iter();
            let mut jobs: Vec<Job> = first.map(|area| with_doses(job(area), dosed)).collect();
            jobs.extend(rest.split(quads_a_plane, width).into_iter().map(job));
            jobs
        };
        self.bands().into_iter().flat_map(cut).flat_map(jobs_of).collect()
    }
}

fn tag(ticks: &Range<usize>, tilt: i32) -> u32 {
    ticks.start as u32 | (ticks.end as u32) << 8 | (tilt as u32) << 16
}

/// Makes it a job for `shaders/simulation_dose.wgsl`.
fn with_doses(job: Job, dosed: &[Dosed]) -> Job {
    let area = &job.footprint.area;
    let mut words = vec![[0; 4]; 4 * area.quads()];
    for span in area.spans() {
        let (row, cols) = (span.row(), span.cols());
        let run = &dosed[dosed.partition_point(|run| (run.row, run.cols.end) <= (row, cols.start))];
        let doses = &run.doses[cols.start - run.cols.start..][..cols.len()];
        let own = &mut words[4 * area.record_of(span)..][..cols.len().next_multiple_of(4)];
        for (at, word) in own.iter_mut().enumerate() {
            // A short quad repeats its last cell.
            let Dose { parts, forcing } = doses[at.min(doses.len() - 1)];
            *word = [forcing.warmth, forcing.falling, forcing.fire, forcing.blizzard | parts << 16]
                .map(|number| number as u32);
        }
    }
    words.extend(job.words);
    Job { kernel: &STEP[3], words, weight: 3, ..job }
}

/// The area lies in the band of `lies` that holds `row`.
fn job(skies: &Skies<'_>, area: Area, planes: usize, (lies, row): (&Lies, usize)) -> Job {
    let (Step { world, ticks, .. }, count) = (skies.step, skies.points[0].len());
    let mut words = Vec::with_capacity(skies.ticks.len() * (1 + skies.ticks[0].1.len()));
    for (own, points) in &skies.ticks {
        words.push(*own);
        let corners = |first: usize| {
            [0, 1, count, count + 1]
                .map(|corner| points[first + corner])
                .map(|[air, falling]| (air << 16 | falling) as u32)
        };
        let firsts = (0..points.len() - count).filter(|first| first % count != count - 1);
        words.extend(firsts.map(corners));
    }
    let [across, down] =
        [0, 1].map(|axis| world.lattice[axis].starting_at(skies.points[axis].start));
    let flags = [(ticks.is_typical, IS_TYPICAL), (ticks.starts_bare, STARTS_BARE)];
    let flags: i32 = flags.into_iter().map(|(is_set, flag)| i32::from(is_set) * flag).sum();
    let flags = flags | ((row - row % lies.band_rows) << FLAG_BITS) as i32;
    let sizes = [count - 1, words.len() / skies.ticks.len()].map(|size| size as i32);
    let is_one_tick = skies.step.work() <= 1.0 && !ticks.is_typical;
    let kernel = &STEP[if is_one_tick { usize::from(planes > PLANES) } else { 2 }];
    let full = world.gauge().full;
    Job {
        settings: [across[0], across[1], down[0], down[1], sizes[0], sizes[1], full, flags],
        words,
        table: Some(Table { words: lies.band(row).clone(), width: lies.pitch, is_shared: false }),
        // For each plane that it writes, a tick costs about half as much again as classic's step.
        weight: ((1.5 * skies.step.work()) as u64).max(1),
        ..Job::new(kernel, Footprint::new(0..TERRAIN, area))
    }
}
