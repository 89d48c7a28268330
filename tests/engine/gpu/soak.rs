//! Random calls under a host that polls late and makes every mistake.

use std::collections::BTreeMap;

use frostline::{Climate, ClimateData, ClimateGrid, Error, Readback, wgpu};

use super::host::{Host, both, on_every_adapter};
use crate::gameplay::assert_changes;
use crate::naive::Naive;
use crate::script::Script;

pub struct Run<'a> {
    host: &'a Host,
    script: Script,
    climate: ClimateData,
    twin: ClimateGrid,
    /// Only classic has one.
    naive: Option<Naive>,
    /// The right checksum at each version that the mirror has not yet passed. Under the simulation it is the
    /// twin's, which does not stop at the versions within a long skip.
    history: BTreeMap<u64, u64>,
    held: Option<wgpu::CommandEncoder>,
    /// Snapshots that gameplay still holds, with their checksums when taken.
    snapshots: Vec<(ClimateGrid, u64)>,
    /// The mirror when gameplay last took its changes.
    looked: Vec<u8>,
    versions_seen: u32,
}

impl<'a> Run<'a> {
    pub fn new(host: &'a Host, seed: u64, width: u32, height: u32) -> Self {
        Self::of(host, Script::new(seed, width, height))
    }

    pub fn of(host: &'a Host, script: Script) -> Self {
        let twin = script.start();
        let (mut climate, history) = (host.climate(&twin), BTreeMap::from([(0, twin.checksum())]));
        climate.watch(frostline::Watch::EVERYTHING);
        Self {
            looked: twin.raw_data().to_vec(),
            naive: (!script.is_simulated).then(|| script.start_naive()),
            host,
            script,
            climate,
            twin,
            history,
            held: None,
            snapshots: Vec::new(),
            versions_seen: 0,
        }
    }

    pub fn frame(&mut self, with_faults: bool) {
        for _ in 0..self.script.rng.u8(..4) {
            let call = self.script.next();
            let (mut climate, mut twin) = (&mut self.climate, &mut self.twin);
            both!(climate, twin, |each| call.make(&self.script.seasons, *each));
            if let Some(naive) = &mut self.naive {
                naive.make(&call, &self.script.seasons);
                naive.assert_equals(&self.twin, "the CPU");
                self.history.extend(naive.history.drain(..));
            } else {
                self.history.insert(self.twin.version(), self.twin.checksum());
            }
            assert_eq!(self.climate.version(), self.twin.version());
            self.check();
        }
        let (host, rng) = (self.host, &mut self.script.rng);
        let mut encoder = host.record(&mut self.climate);
        if rng.u8(..8) == 0 {
            self.climate.update(&mut encoder);
        }
        match if with_faults { rng.u8(..40) } else { u8::MAX } {
            0 | 1 => drop(encoder),
            2 | 3 => host.submit_spoilt(encoder),
            4 | 5 => self.held = Some(encoder),
            _ => host.submit(encoder),
        }
        if let Some(late) = self.held.take_if(|_| rng.bool()) {
            host.submit(late);
        }
        match rng.u8(..100) {
            0..40 => host.wait(),
            40..42 if self.held.is_none() => self.climate.sync().unwrap(),
            42 => self.climate.set_readback(Readback::OnRequest),
            43..47 => self.climate.set_readback(Readback::EveryUpdate),
            47..57 => drop(self.climate.request_readback()),
            _ => {}
        }
        if rng.u8(..3) > 0 {
            self.climate.poll().unwrap();
        }
        if rng.u8(..5) == 0 {
            assert_changes(&self.climate.take_changes(), &self.looked, self.climate.mirror());
            self.looked = self.climate.mirror().raw_data().to_vec();
        }
        if rng.u8(..3) == 0 {
            let snapshot = self.climate.reader().snapshot();
            assert_eq!(snapshot.version(), self.climate.mirror().version());
            self.snapshots.push((snapshot.clone(), snapshot.checksum()));
        }
        self.snapshots.retain(|(snapshot, checksum)| {
            assert_eq!(snapshot.checksum(), *checksum, "a snapshot changed");
            rng.u8(..3) > 0
        });
        self.check();
    }

    fn check(&mut self) {
        let mirror = self.climate.mirror();
        if self.naive.is_none() && !self.history.contains_key(&mirror.version()) {
            return;
        }
        assert_eq!(self.history[&mirror.version()], mirror.checksum(), "{mirror:?}");
        self.versions_seen +=
            u32::from(self.history.first_key_value().unwrap().0 != &mirror.version());
        self.history = self.history.split_off(&mirror.version());
    }

    pub fn finish(mut self) {
        if let Some(held) = self.held.take() {
            let result = self.climate.sync();
            assert!(matches!(result, Ok(()) | Err(Error::Unsubmitted)), "{result:?}");
            self.host.submit(held);
        }
        self.host.assert_syncs_to(&mut self.climate, &self.twin);
        assert!(self.versions_seen > 20, "the mirror moved only {} times", self.versions_seen);
    }
}

fn resident_kib() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse().ok())
}

/// `FROSTLINE_SOAK_FRAMES` makes it longer. Run alone, it also prints the process's memory.
#[test]
fn a_soak_of_faults_gives_no_wrong_byte_and_flat_memory() {
    let frames: u32 =
        std::env::var("FROSTLINE_SOAK_FRAMES").map_or(4000, |frames| frames.parse().unwrap());
    on_every_adapter(|host| {
        soak(Run::new(host, 99, 300, 120), frames, 3 << 20);
        soak(Run::of(host, Script::lively(98, 130, 40)), frames / 2, 3 << 20);
        soak(Run::of(host, Script::simulated(99, 130, 40)), frames / 2, 8 << 20);
    });
}

fn soak(mut run: Run<'_>, frames: u32, most_bytes: u64) {
    for tenth in 1..=10 {
        let (mut held, mut least_queued) = (0, u64::MAX);
        for _ in 0..frames / 10 {
            run.frame(true);
            let memory = run.climate.memory();
            held = held.max(memory.host + memory.device + memory.staging);
            least_queued = least_queued.min(memory.queued);
        }
        println!(
            "{} frames: at most {held} bytes held; resident {:?} KiB",
            tenth * (frames / 10),
            resident_kib()
        );
        assert!(held < most_bytes);
        // A time skip queues thousands of steps at once, so what counts is that the queue empties.
        assert_eq!(least_queued, 0);
    }
    run.finish();
}
