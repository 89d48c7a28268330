//! How wide, deep and fast a reach is at some flow, and how far it is over its banks.

use crate::model::simulation::sky::ramp;
use crate::model::simulation::terrain::SWIFT;

/// A river fills its banks at this many times its usual flow.
const BANKFULL: f32 = 2.6;

/// A dry land's rivers are cut by rare storms, so their banks hold at least this many mm a day from their catchment.
const LEAST_MM_A_DAY: f32 = 0.5;

/// The m³ a second that one mm a day on one km² comes to.
pub const FLOW_OF_A_MM: f32 = 1000.0 / 86_400.0;

/// Its bed soaks up this much, times the root of its usual flow, but at most this share of that. So small streams dry up first.
const SEEPING: [f32; 2] = [0.025, 0.15];

/// At four times the flow that fills it, a river stands this many metres above its banks, times the fifth root of that flow.
/// It is at most so many, since a great river has a wide plain to spread over.
const RISING: [f32; 2] = [0.65, 4.0];

/// Past this many times the flow that fills it, the bed no longer matters, and a flood is as deep as its own size makes it.
const OVERWHELMED: f32 = 16.0;

/// Ice starts to be kept off by the first of these speeds, in metres a second, and none forms at the second.
const STIRRING: [f32; 2] = [0.8, 1.6];

/// The cm by which the ice of the swiftest river that freezes trails that of a pond.
const ICE_BEHIND: f32 = 10.0;

/// A reach's bed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bed {
    /// In m³ a second: what fills it, and what it soaks up.
    full: f32,
    seeping: f32,
    rising: f32,
    /// When it is full.
    width: f32,
    depth: f32,
    speed: f32,
    /// From 0 in rapids to 1 where it is level enough to freeze as a pond does.
    calm: f32,
}

/// A reach at one time, where it ends. Its lengths are in metres.
#[derive(Clone, Copy, Debug, Default)]
pub struct Channel {
    pub width: f32,
    pub depth: f32,
    pub speed: f32,
    pub ice_cm: f32,
}

fn rising(full: f32) -> f32 {
    (RISING[0] * libm::powf(full, 0.2)).min(RISING[1])
}

impl Bed {
    /// `usual` is the flow from its own catchment, and that which is let in. The powers are those that rivers are found to have.
    pub fn new(usual: [f32; 2], km2: f32, slope: f32) -> Self {
        let full =
            (BANKFULL * (usual[0] + usual[1])).max(LEAST_MM_A_DAY * FLOW_OF_A_MM * km2).max(1e-12);
        let width = 3.5 * libm::powf(full, 0.56);
        let speed = 3.2 * slope.clamp(5e-5, 0.2).sqrt().sqrt() * libm::powf(full, 0.13);
        Self {
            full,
            seeping: (SEEPING[0] * usual[0].sqrt()).min(SEEPING[1] * usual[0]),
            rising: rising(full),
            width,
            depth: full / (width * speed),
            speed,
            calm: ramp(slope, SWIFT[1], SWIFT[0]),
        }
    }

    /// What is left of the flow from its own catchment and of that let in, once it has soaked up its share.
    pub fn left_of(&self, [own, let_in]: [f32; 2]) -> [f32; 2] {
        [(own - self.seeping).max(0.0), let_in]
    }

    pub fn above_banks(&self, flow: f32) -> f32 {
        if flow <= self.full {
            return 0.0;
        }
        if flow > OVERWHELMED * self.full {
            return rising(flow / OVERWHELMED) * (OVERWHELMED.sqrt() - 1.0);
        }
        self.rising * ((flow / self.full).sqrt() - 1.0)
    }

    /// A pond beside it would have `still_ice_cm`.
    pub fn channel(&self, flow: f32, still_ice_cm: f32) -> Channel {
        let (filled, above_banks) = ((flow / self.full).sqrt(), self.above_banks(flow));
        let speed = self.speed * filled.sqrt();
        let calm = self.calm * ramp(speed, STIRRING[1], STIRRING[0]);
        Channel {
            width: self.width * filled.min(1.0).sqrt(),
            depth: self.depth * filled.min(1.0) + above_banks,
            speed,
            ice_cm: (still_ice_cm * calm - ICE_BEHIND * (1.0 - calm)).max(0.0),
        }
    }
}
