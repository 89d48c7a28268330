//! Rivers: what the ground sheds, gathered and passed downstream by the host.
//!
//! No cell's tick has anything to do with them. The `network` is cut into *reaches*. Each is fed by a few `stand_ins`, which
//! are cells that no map holds, and which take the ground's own rule under the real sky. The `flow` is all that they
//! remember, and a `channel` is what a reach's flow looks like.

mod channel;
mod courses;
mod flow;
mod network;
mod reading;
mod stand_ins;
mod tables;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

pub use flow::Kept;
use flow::{Flow, Part};
use network::Network;
pub use reading::{River, WGSL};
pub use stand_ins::{KEY, STORE};
pub use tables::window;

use super::{Landscape, Step, World};
use crate::base::bytes::Stored;
use crate::map::Placement;

/// For each cell of the world at which a river comes in, its m³ a second: now, and as a rule.
pub type Inflows = Arc<BTreeMap<[u16; 2], [f32; 2]>>;

/// A clone is a snapshot.
#[derive(Clone, Default)]
pub struct Rivers {
    pub inflows: Inflows,
    /// `None` if the world has no river, or is not known.
    running: Option<Running>,
}

#[derive(Clone)]
struct Running {
    network: Arc<Network>,
    placement: Placement,
    /// What a tick works out. A tile has all of its world's, since a resurvey may turn any river into it.
    part: Arc<Part>,
    flow: Arc<Flow>,
}

impl Rivers {
    /// The same water, on the rivers of another landscape or with other inflows.
    pub fn moved_to(&self, world: &Arc<World>, landscape: &Landscape, inflows: Inflows) -> Self {
        let old = self.running.as_ref();
        let known = old.map(|old| &old.network);
        let network =
            landscape.far.as_ref().and_then(|far| Network::shared(world, far, &inflows, known));
        if let Some((old, _)) = old
            .zip(network.as_ref())
            .filter(|(old, new)| Arc::ptr_eq(&old.network, new) && !old.flow.is_usual)
        {
            return Self { inflows, running: Some(old.clone()) };
        }
        let running = network.map(|network| Running {
            flow: Arc::new(Flow::usual(&network, &inflows)),
            part: Arc::new(Part::all(&network)),
            network,
            placement: world.placement,
        });
        let mut new = Self { inflows, running };
        self.kept().iter().for_each(|kept| new.adopt(kept));
        new
    }

    /// The same, but quicker to step, since only what one cell of the map reads will be right afterward.
    pub fn only_for(&self, cell: [usize; 2]) -> Self {
        let running = self.running.as_ref().map(|all| {
            let cell = [0, 1].map(|axis| all.placement.origin[axis] + cell[axis] as u32);
            Running { part: Arc::new(Part::above(&all.network, cell)), ..all.clone() }
        });
        Self { inflows: self.inflows.clone(), running }
    }

    /// Takes the ticks that end in a step.
    pub fn take(&mut self, step: &Step) {
        if let Some(Running { network, part, flow, .. }) =
            self.running.as_mut().filter(|_| !step.finished().is_empty())
        {
            if step.starts_bare() {
                *flow = Arc::new(Flow::usual(network, &self.inflows));
            }
            Arc::make_mut(flow).take(step, (network, part), &self.inflows);
        }
    }

    /// All that they remember. `None` if that is nothing, as before the first step.
    pub fn kept(&self) -> Option<Kept> {
        let Running { network, flow, .. } = self.running.as_ref()?;
        (!flow.is_usual).then(|| flow.kept(network))
    }

    /// Takes what the rivers of this or any other network remembered.
    pub fn adopt(&mut self, kept: &Kept) {
        if let Some(Running { network, flow, .. }) = &mut self.running {
            Arc::make_mut(flow).adopt(kept, network, &self.inflows);
        }
    }

    /// Whether the two have the very same network, and the very same flow.
    pub fn is_shared_with(&self, other: &Self) -> [bool; 2] {
        let [own, others] = [self, other].map(|rivers| rivers.running.as_ref());
        own.zip(others).map_or([own.is_none() == others.is_none(); 2], |(own, other)| {
            [Arc::ptr_eq(&own.part, &other.part), Arc::ptr_eq(&own.flow, &other.flow)]
        })
    }

    pub fn write_for_checksum(&self, to: &mut Vec<u8>) {
        self.inflows.iter().for_each(|(&cell, &flows)| (cell, flows).write(to));
        if let Some(Kept { stand_ins, flows, .. }) = self.kept() {
            stand_ins.iter().for_each(|both| both.write(to));
            flows.iter().for_each(|flow| flow.write(to));
        }
    }

    pub fn bytes(&self) -> usize {
        self.running.as_ref().map_or(0, |own| own.network.bytes() + own.flow.bytes())
    }
}

impl fmt::Debug for Rivers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rivers").field("inflows", &self.inflows).finish_non_exhaustive()
    }
}
