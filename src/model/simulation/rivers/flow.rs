//! The water in a network, and what a tick does to it.

use std::ops::Range;

use super::Inflows;
use super::channel::Channel;
use super::network::Network;
use super::stand_ins::{self, Key, STORE, Store};
use crate::map::point_over;
use crate::model::simulation::Step;

/// Some reaches and stand-ins, in order, that depend on no others.
pub struct Part {
    pub reaches: Vec<u16>,
    stand_ins: Vec<u16>,
}

#[derive(Clone)]
pub struct Flow {
    /// Whether it has taken no tick yet.
    pub is_usual: bool,
    stores: Vec<Store>,
    /// For each reach, the m³ a second at its end: from its own catchment, and let in.
    flows: Vec<[f32; 2]>,
    /// The same a tick ago, which drawing blends from.
    before: Vec<[f32; 2]>,
}

/// A flow in a form that any network can take.
#[derive(Clone, Debug, Default)]
pub struct Kept {
    pub stand_ins: Vec<(Key, Store)>,
    /// That of the network whose reaches had `flows`. Those that were let in follow all the others, if there were any.
    pub fingerprint: u64,
    pub flows: Vec<f32>,
}

impl Part {
    /// All that some columns and rows of the world read.
    pub fn over(network: &Network, cells: [Range<u32>; 2]) -> Self {
        let (far, sides) = (&network.far, network.world.placement.world);
        // A river runs on from its point to the next, and a flood is blended between them.
        let [cols, rows] = [0, 1].map(|axis| {
            let [first, last] = [cells[axis].start, cells[axis].end - 1]
                .map(|cell| point_over(cell, sides[axis], far.size[axis]) as i64);
            (first - 3..=last + 3).map(move |point| far.within(axis, point))
        });
        let mut is_read = vec![false; network.reaches.len()];
        for point in rows.flat_map(|row| cols.clone().map(move |col| row * far.size[0] + col)) {
            for river in
                network.bank(point).map(|(river, _)| river).into_iter().chain([network.main(point)])
            {
                is_read
                    .get_mut(usize::from(network.places[river].0))
                    .into_iter()
                    .for_each(|is| *is = true);
            }
        }
        // One place has few stand-ins. With them all, a tile still matches it after a river has been turned into that tile.
        let mut is_fed_by = vec![!network.world.is_region(); network.stand_ins.len()];
        for (number, reach) in network.reaches.iter().enumerate() {
            is_read[number] |= is_read.get(usize::from(reach.next)) == Some(&true);
            reach
                .feeds
                .iter()
                .filter(|_| is_read[number])
                .for_each(|feed| is_fed_by[usize::from(feed.0)] = true);
        }
        let [reaches, stand_ins] = [is_read, is_fed_by]
            .map(|all| (0..all.len() as u16).filter(|&at| all[usize::from(at)]).collect());
        Self { reaches, stand_ins }
    }
}

impl Flow {
    /// That of an average year, with no snow and no ice.
    pub fn usual(network: &Network, inflows: &Inflows) -> Self {
        let stores = network.usual_runoff.iter().copied().map(stand_ins::steady).collect();
        let mut flow = Self {
            is_usual: true,
            stores,
            flows: vec![[0.0; 2]; network.reaches.len()],
            before: Vec::new(),
        };
        flow.settle(network, &Vec::from_iter(0..network.reaches.len() as u16), inflows);
        flow
    }

    pub fn take(&mut self, step: &Step, (network, part): (&Network, &Part), inflows: &Inflows) {
        let Self { is_usual, stores, flows, before } = self;
        *is_usual = false;
        stand_ins::take(
            step,
            (&network.world, &network.stand_ins, &part.stand_ins),
            stores,
            |stores, days| {
                before.clone_from(flows);
                pass_down(flows, (network, &part.reaches), (stores, inflows), |reach_days| {
                    days / (days + reach_days)
                });
            },
        );
    }

    /// Gives each of some reaches what it would come to if the land went on shedding as it does now.
    fn settle(&mut self, network: &Network, reaches: &[u16], inflows: &Inflows) {
        pass_down(&mut self.flows, (network, reaches), (&self.stores, inflows), |_| 1.0);
        self.before = self.flows.clone();
    }

    pub fn kept(&self, network: &Network, part: &Part) -> Kept {
        let stand_in =
            |&at: &u16| (network.stand_ins[usize::from(at)].key, self.stores[usize::from(at)]);
        let flows =
            |kind: usize| part.reaches.iter().map(move |&at| self.flows[usize::from(at)][kind]);
        Kept {
            stand_ins: part.stand_ins.iter().map(stand_in).collect(),
            fingerprint: network.fingerprint,
            flows: (0..1 + usize::from(!network.entries.is_empty())).flat_map(flows).collect(),
        }
    }

    /// Each stand-in takes after the one that was most like it.
    pub fn adopt(&mut self, kept: &Kept, (network, part): (&Network, &Part), inflows: &Inflows) {
        let km = network.world.cell_metres() / 1000.0;
        for (place, at) in part.stand_ins.iter().map(|&at| usize::from(at)).enumerate() {
            let key = network.stand_ins[at].key;
            // 100 km count for as much as 100 m of height, or as 100% more rain.
            let unlike = |(other, _): &&(Key, Store)| {
                (0..4)
                    .map(|part| key[part].abs_diff(other[part]) as f32 * [km, km, 1.0, 1.5][part])
                    .sum::<f32>()
                    .to_bits()
            };
            let same = kept.stand_ins.get(place).filter(|(other, _)| *other == key);
            if let Some((_, store)) = same.or_else(|| kept.stand_ins.iter().min_by_key(unlike)) {
                self.stores[at] = std::array::from_fn(|part| STORE[part].nearest(store[part]));
            }
        }
        self.is_usual = false;
        self.settle(network, &part.reaches, inflows);
        let count = part.reaches.len() * (1 + usize::from(!network.entries.is_empty()));
        if (kept.fingerprint, kept.flows.len()) == (network.fingerprint, count) {
            for (kind, flows) in kept.flows.chunks(part.reaches.len().max(1)).enumerate() {
                part.reaches
                    .iter()
                    .zip(flows)
                    .for_each(|(&at, &flow)| self.flows[usize::from(at)][kind] = flow);
            }
            self.before = self.flows.clone();
        }
    }

    /// The m³ a second at a reach's end, less what its bed soaks up: from its own catchment, and let in.
    pub fn of(&self, network: &Network, reach: usize) -> [f32; 2] {
        network.reaches[reach].bed.left_of(self.flows[reach])
    }

    /// In metres: a tick ago, and now.
    pub fn above_banks(&self, network: &Network, reach: usize) -> [f32; 2] {
        let bed = &network.reaches[reach].bed;
        [&self.before, &self.flows]
            .map(|flows| bed.above_banks(bed.left_of(flows[reach]).iter().sum()))
    }

    pub fn channel(&self, network: &Network, reach: usize) -> Channel {
        let own = &network.reaches[reach];
        let still = stand_ins::still_ice_cm(&self.stores[usize::from(own.stand_in)]);
        own.bed.channel(self.of(network, reach).iter().sum(), still)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.stores[..]) + 2 * size_of_val(&self.flows[..])
    }
}

/// Moves each reach toward what flows into it, by the share that `closes` gives for its days.
fn pass_down(
    flows: &mut [[f32; 2]],
    (network, reaches): (&Network, &[u16]),
    (stores, inflows): (&[Store], &Inflows),
    closes: impl Fn(f32) -> f32,
) {
    let mut coming = vec![[0.0f32; 2]; flows.len()];
    for (&(_, point, _), [flow, _]) in network.entries.iter().zip(inflows.values()) {
        coming
            .get_mut(usize::from(network.places[point].0))
            .into_iter()
            .for_each(|coming| coming[1] += flow);
    }
    for at in reaches.iter().rev().map(|&at| usize::from(at)) {
        let reach = &network.reaches[at];
        for &(stand_in, per_mm) in &reach.feeds {
            coming[at][0] += per_mm * stand_ins::runoff(&stores[usize::from(stand_in)]);
        }
        let share = closes(reach.days);
        let new = [0, 1].map(|kind| coming[at][kind] * share + flows[at][kind] * (1.0 - share));
        // The smallest floats are slow, and processors differ on them.
        flows[at] = new.map(|flow| if flow < 1e-20 { 0.0 } else { flow });
        coming
            .get_mut(usize::from(reach.next))
            .into_iter()
            .for_each(|next| *next = [next[0] + new[0], next[1] + new[1]]);
    }
}
