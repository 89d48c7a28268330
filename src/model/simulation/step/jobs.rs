//! A step as jobs for `shaders/simulation_step.wgsl`, which describes what a job holds.

use std::ops::Range;

use super::Step;
use super::skies::Skies;
use crate::base::area::Area;
use crate::base::wgsl::constants;
use crate::model::simulation::ground::{self, PLANES, TERRAIN};
use crate::model::simulation::sky::lattice::FRACTION_BITS;
use crate::protocol::{Footprint, Job, Kernel, shaders};

constants! {
    const WGSL with prefix "";

    /// A job's flags.
    IS_TYPICAL: i32 = 1;
    HAS_OWN_WEATHER: i32 = 2;
    STARTS_BARE: i32 = 4;

    LATTICE_BITS: u32 = FRACTION_BITS;
}

macro_rules! kernel {
    ($name:literal, $is_one_tick:literal, $has_overlay:literal) => {
        Kernel {
            name: $name,
            source: const_format::concatcp!(
                ground::KERNEL,
                ground::RULE,
                crate::overlay::WGSL,
                super::WGSL,
                WGSL,
                concat!(
                    "const IS_ONE_TICK = ",
                    $is_one_tick,
                    "; const HAS_OVERLAY = ",
                    $has_overlay,
                    ";\n"
                ),
                shaders!("simulation_step"),
            ),
            has_layers: true,
            has_table: false,
        }
    };
}

/// For one tick of a climate with no overlay, for one tick of any climate, and for any step.
pub static STEP: [Kernel; 3] = [
    kernel!("simulation_tick", true, false),
    kernel!("simulation_tick under the overlay", true, true),
    kernel!("simulation_step", false, true),
];

impl Step {
    /// The step as jobs whose records, and whose skies, take about `quads` at most. The climate has `planes`.
    pub fn jobs(&self, quads: usize, planes: usize) -> Vec<Job> {
        let (width, [across, down]) =
            (self.world.placement.size.width as usize, self.world.lattice);
        let per_row = Area::pitch(width);
        let quads_a_plane = (quads / TERRAIN).max(per_row);
        let intervals = quads / (self.ticks.count.max(1) * across.points);
        let most_rows =
            (quads_a_plane / per_row).min(down.cells_in(intervals.saturating_sub(1))).max(1);
        let cut = |band: Range<usize>| {
            band.clone().step_by(most_rows).map(move |top| top..band.end.min(top + most_rows))
        };
        let jobs_of = |rows: Range<usize>| {
            let (skies, mut area) = (Skies::new(self, &(0..width), &rows), Area::default());
            rows.for_each(|row| area.add_span(row, 0..width, tag(&skies, row)));
            area.split(quads_a_plane, width).into_iter().map(move |area| job(&skies, area, planes))
        };
        self.bands().into_iter().flat_map(cut).flat_map(jobs_of).collect()
    }
}

fn tag(skies: &Skies<'_>, row: usize) -> u32 {
    let Range { start, end } = skies.taken_by(row);
    start as u32 | (end as u32) << 8 | (skies.tilt_of(row) as u32) << 16
}

fn job(skies: &Skies<'_>, area: Area, planes: usize) -> Job {
    let (Step { world, weather, ticks, .. }, count) = (skies.step, skies.points[0].len());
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
    let flags = [
        (ticks.is_typical, IS_TYPICAL),
        (weather.is_some(), HAS_OWN_WEATHER),
        (ticks.starts_bare, STARTS_BARE),
    ];
    let flags = flags.into_iter().map(|(is_set, flag)| i32::from(is_set) * flag).sum();
    let sizes = [count - 1, words.len() / skies.ticks.len()].map(|size| size as i32);
    let is_one_tick = skies.step.work() <= 1.0 && !ticks.is_typical;
    let kernel = &STEP[if is_one_tick { usize::from(planes > PLANES) } else { 2 }];
    let full = skies.step.gauge().full;
    Job {
        settings: [across[0], across[1], down[0], down[1], sizes[0], sizes[1], full, flags],
        words,
        // For each plane that it writes, a tick costs about half as much again as classic's step.
        weight: ((1.5 * skies.step.work()) as u64).max(1),
        ..Job::new(kernel, Footprint::new(0..TERRAIN, area))
    }
}
