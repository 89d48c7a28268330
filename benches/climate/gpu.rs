//! Frames on the GPU, beside the plain port.

use frostline::{
    Climate, ClimateData, ClimateGrid, GpuOptions, Readback, Scope, SeasonCycle, SeasonOptions,
};

use crate::device::Gpu;
use crate::plain::Plain;
use crate::timing::{
    Motion, check_baseline, mean, ms, percent_changed, print_header, print_row, ratio, timed,
};

#[derive(Clone, Copy)]
pub struct Case {
    pub name: &'static str,
    pub motion: Motion,
    pub options: SeasonOptions,
    pub readback: Readback,
    /// Cells to edit in each frame, in place of a step.
    pub edits: u32,
    /// Whether gameplay holds a fresh snapshot through each frame.
    pub reader: bool,
}

impl Case {
    pub fn steady(name: &'static str) -> Self {
        let (options, readback) = (SeasonOptions::default(), Readback::EveryUpdate);
        Self { name, motion: Motion::Eased(1), options, readback, edits: 0, reader: false }
    }

    pub fn edits(name: &'static str) -> Self {
        Self { edits: 10_000, ..Self::steady(name) }
    }

    pub fn all() -> [Self; 8] {
        let (steady, options) = (Self::steady, SeasonOptions::default());
        [
            steady("steady frame"),
            Self { readback: Readback::OnRequest, ..steady("steady frame, readback on request") },
            Self { reader: true, ..steady("steady frame, a snapshot held through each") },
            Self { motion: Motion::Jump, ..steady("every cell changes") },
            Self { options: options.with_paused(true), ..steady("paused and settled") },
            Self::edits("10,000 scattered edits"),
            Self { motion: Motion::Eased(100), ..steady("clock 100× faster") },
            Self {
                options: options.with_scope(Scope::Local).with_phase(0.125),
                ..steady("local scope, in the thaw")
            },
        ]
    }

    fn calls(&self, seasons: &mut SeasonCycle, climate: &mut impl Climate) {
        let mut rng = fastrand::Rng::with_seed(climate.version());
        for _ in 0..self.edits {
            let (col, row) = (rng.u32(..climate.width()), rng.u32(..climate.height()));
            climate.set_snow_depth(col as i32, row as i32, rng.f32());
        }
        if self.edits == 0 {
            self.motion.advance(seasons);
            self.motion.apply(seasons, climate);
        }
    }
}

pub fn header() {
    let columns = [
        "work",
        "side",
        "frame",
        "host",
        "device",
        "plain port",
        "faster",
        "cells changed",
        "staged",
        "notes",
    ];
    print_header("On the GPU, in milliseconds a frame", &columns);
}

/// Times one case, checks its bytes against the CPU, and prints its row.
pub fn run(gpu: &Gpu, start: &ClimateGrid, case: &Case, with_baseline: bool) {
    let first = SeasonCycle::new(case.options).expect("valid options");
    let mut twin = start.clone();
    first.apply(&mut twin);
    let baseline = with_baseline.then(|| plain(gpu, &twin, &first, case));

    let options = GpuOptions::default().with_readback(case.readback);
    let mut climate = ClimateData::with_options(&gpu.device, &gpu.queue, twin.clone(), &options)
        .expect("it fits");
    // Both make the same first calls: the twin's parts its bytes from the mirror's.
    first.apply(&mut climate);
    first.apply(&mut twin);
    twin.set_snow_depth(0, 0, twin.snow_depth(0, 0));
    climate.set_snow_depth(0, 0, twin.snow_depth(0, 0));
    climate.sync().expect("the device works");

    let (reader, mut seasons, mut log) = (climate.reader(), first.clone(), Vec::new());
    let frame = mean(|| {
        let snapshot = case.reader.then(|| reader.snapshot());
        let before = climate.traffic();
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        case.calls(&mut seasons, &mut climate);
        climate.update(&mut encoder);
        let ((), device) = timed(|| gpu.finish(encoder));
        climate.poll().expect("the device works");
        assert!(climate.is_current() || case.readback == Readback::OnRequest);
        log.push((device, before));
        drop(snapshot);
    });
    let (memory, (from, to)) = (climate.memory(), (log[2].1, climate.traffic()));
    let frames = (log.len() - 2) as f64;
    let device = log[2..].iter().map(|(device, _)| device).sum::<f64>() / frames;

    let mut seasons = first;
    (1..log.len()).for_each(|_| case.calls(&mut seasons, &mut twin));
    let before_last = twin.clone();
    case.calls(&mut seasons, &mut twin);
    climate.sync().expect("the device works");
    let texture =
        frostline::read_texture(&gpu.device, &gpu.queue, climate.texture()).expect("readable");
    assert!(
        texture == twin.raw_data() && texture == climate.mirror().raw_data(),
        "{}: wrong bytes",
        case.name
    );

    let share =
        |bytes: u64| format!("{:.2}%", 100.0 * bytes as f64 / frames / texture.len() as f64);
    let a_cell = |bytes: u64| 4.0 * bytes as f64 / texture.len() as f64;
    let notes = if case.reader {
        format!("{} of the mirror copied", share(to.snapshot_bytes - from.snapshot_bytes))
    } else if case.options.paused {
        format!("{} dispatches", to.dispatches - from.dispatches)
    } else {
        format!(
            "bytes a cell: {:.2} device, {:.2} host",
            a_cell(memory.device),
            a_cell(memory.host)
        )
    };
    print_row(&[
        case.name.to_owned(),
        start.width().to_string(),
        ms(frame),
        ms(frame - device),
        ms(device),
        baseline.map_or(String::new(), ms),
        baseline.map_or(String::new(), |baseline| ratio(baseline, frame)),
        format!("{:.2}%", percent_changed(before_last.raw_data(), &texture)),
        share(to.staged_bytes - from.staged_bytes),
        notes,
    ]);
}

fn plain(gpu: &Gpu, start: &ClimateGrid, seasons: &SeasonCycle, case: &Case) -> f64 {
    let (mut plain, mut seasons) = (Plain::new(gpu, start), seasons.clone());
    let time = mean(|| {
        case.motion.advance(&mut seasons);
        plain.frame(gpu, &seasons, case.motion, case.readback == Readback::EveryUpdate);
    });
    plain.frame(gpu, &seasons, case.motion, true);
    check_baseline(&plain.mirror, &seasons, start);
    time
}
