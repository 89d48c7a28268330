//! The water in a network, and what a tick does to it.

use super::Inflows;
use super::channel::Channel;
use super::network::Network;
use super::stand_ins::{self, Key, STORE, Store};
use crate::map::point_over;
use crate::model::simulation::Step;

/// Some reaches and stand-ins, in order, that depend on no others.
pub struct Part {
    reaches: Vec<u16>,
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
    pub fn all(network: &Network) -> Self {
        let [reaches, stand_ins] =
            [network.reaches.len(), network.stand_ins.len()].map(|all| (0..all as u16).collect());
        Self { reaches, stand_ins }
    }

    /// All that one cell of the world depends on.
    pub fn above(network: &Network, cell: [u32; 2]) -> Self {
        let (far, sides) = (&network.far, network.world.placement.world);
        // A river runs on from its point to the next, and a flood is blended between them.
        let [cols, rows] = [0, 1].map(|axis| {
            let own = point_over(cell[axis], sides[axis], far.size[axis]) as i64;
            (own - 3..=own + 3).map(move |point| far.within(axis, point))
        });
        let mut is_read = vec![false; network.reaches.len()];
        for point in rows.flat_map(|row| cols.clone().map(move |col| row * far.size[0] + col)) {
            for river in network
                .banks(point)
                .into_iter()
                .flatten()
                .map(|(river, _)| river)
                .chain([network.main(point)])
            {
                is_read
                    .get_mut(usize::from(network.places[river].0))
                    .into_iter()
                    .for_each(|is| *is = true);
            }
        }
        let mut is_fed_by = vec![false; network.stand_ins.len()];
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
        flow.settle(network, inflows);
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

    /// Gives each reach what it would come to if the land went on shedding as it does now.
    fn settle(&mut self, network: &Network, inflows: &Inflows) {
        let reaches = &Part::all(network).reaches;
        pass_down(&mut self.flows, (network, reaches), (&self.stores, inflows), |_| 1.0);
        self.before = self.flows.clone();
    }

    pub fn kept(&self, network: &Network) -> Kept {
        let flows = |kind: usize| self.flows.iter().map(move |both| both[kind]);
        Kept {
            stand_ins: network
                .stand_ins
                .iter()
                .map(|own| own.key)
                .zip(self.stores.clone())
                .collect(),
            fingerprint: network.fingerprint,
            flows: (0..1 + usize::from(!network.entries.is_empty())).flat_map(flows).collect(),
        }
    }

    /// Each stand-in takes after the one that was most like it.
    pub fn adopt(&mut self, kept: &Kept, network: &Network, inflows: &Inflows) {
        let km = network.world.cell_metres() / 1000.0;
        for (at, key) in network.stand_ins.iter().map(|own| own.key).enumerate() {
            // 100 km count for as much as 100 m of height, or as 100% more rain.
            let unlike = |(other, _): &&(Key, Store)| {
                (0..4)
                    .map(|part| key[part].abs_diff(other[part]) as f32 * [km, km, 1.0, 1.5][part])
                    .sum::<f32>()
                    .to_bits()
            };
            let same = kept.stand_ins.get(at).filter(|(other, _)| *other == key);
            if let Some((_, store)) = same.or_else(|| kept.stand_ins.iter().min_by_key(unlike)) {
                self.stores[at] = std::array::from_fn(|part| STORE[part].nearest(store[part]));
            }
        }
        self.is_usual = false;
        self.settle(network, inflows);
        let count = self.flows.len() * (1 + usize::from(!network.entries.is_empty()));
        if (kept.fingerprint, kept.flows.len()) == (network.fingerprint, count) {
            for (kind, flows) in kept.flows.chunks(self.flows.len()).enumerate() {
                self.flows.iter_mut().zip(flows).for_each(|(both, &flow)| both[kind] = flow);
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
