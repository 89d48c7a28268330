//! How the air of some cells follows from that of the lattice. It is the twin of `shaders/simulation_place.wgsl`.

use std::ops::{Range, RangeInclusive};

use super::Step;
use super::skies::Skies;
use crate::base::lanes::{Lanes, Mask};
use crate::model::simulation::forcing::Forcing;
use crate::model::simulation::ground::{FIELDS, Ground, Lie, Overhead, Tick};
use crate::model::simulation::sky::lattice::mix;
use crate::overlay::Overlay;

pub struct Place<L> {
    /// The intervals that they lie in, each one's own, and the weight of that one's second point.
    intervals: RangeInclusive<usize>,
    interval: L,
    across: L,
    colder: L,
    lie: Lie<L>,
    painted: L,
    wetter: [L; 3],
    /// The share of rain and snow that gets past its shelter, out of 256.
    open: L,
    /// `None` is only a short cut for all zero.
    pub forcing: Option<Forcing<L>>,
}

impl<L: Lanes> Place<L> {
    /// For cells that have this ground, and these words of the overlay and of their lie.
    #[inline(always)]
    pub fn new(
        skies: &Skies<'_>,
        cols: Range<usize>,
        ground: &Ground<L>,
        [overlaid, lie]: [L; 2],
    ) -> Self {
        let (Step { world, ticks, .. }, simd) = (skies.step, overlaid.simd());
        let (axis, first_point) = (&world.lattice[0], skies.points[0].start);
        let (point, across) = axis.locate_each(L::counting(simd) + cols.start as i32);
        let (shelter, mut forcing) = (Overlay::unpack(overlaid).shelter, None);
        if (!(overlaid << 8).is(0)).any() {
            let own = Forcing::unpack(overlaid);
            // A game that opens in a blizzard has not had a year of it.
            forcing =
                Some(Forcing { blizzard: own.blizzard * i32::from(!ticks.starts_bare), ..own });
        }
        Self {
            intervals: axis.locate(cols.start).0 - first_point
                ..=axis.locate(cols.end - 1).0 - first_point,
            interval: point - first_point as i32,
            across,
            open: (shelter + (shelter >> 7)).short_of(256),
            forcing,
            ..Self::on_a_point(ground, Lie::unpack(lie))
        }
    }

    /// For cells in the open, right under the first point of their sky.
    #[inline(always)]
    pub fn on_a_point(ground: &Ground<L>, lie: Lie<L>) -> Self {
        let zero = L::splat(lie.sun.simd(), 0);
        Self {
            intervals: 0..=0,
            interval: zero,
            across: zero,
            colder: ground.colder(),
            lie,
            painted: ground.painted_heat(),
            wetter: ground.wetter(),
            open: zero + 256,
            forcing: None,
        }
    }

    /// `airs` is the sky along their row.
    #[inline(always)]
    pub fn overhead(&self, tick: &Tick, airs: &[[i32; 2]]) -> Overhead<L> {
        let (simd, first) = (self.across.simd(), *self.intervals.start());
        let ([a, b], [c, d]) = (airs[first], airs[first + 1]);
        let mut ends = [L::splat(simd, a), L::splat(simd, b), L::splat(simd, c), L::splat(simd, d)];
        for interval in first + 1..self.intervals.end() + 1 {
            let is_in = self.interval.is(interval as i32);
            for (end, &value) in ends.iter_mut().zip(airs[interval..].as_flattened()) {
                *end = is_in.choose(value, *end);
            }
        }
        let air = (mix(ends[0], ends[2], self.across) - self.colder)
            .at_least(tick.limits[0])
            .at_most(tick.limits[1]);
        let (air, most) = (air + self.painted, FIELDS.heat.most());
        let wetter = self.wetter[0]
            + ((self.wetter[1] * tick.uplift[0] + self.wetter[2] * tick.uplift[1]) >> 5);
        let from_sky = (mix(ends[1], ends[3], self.across) * wetter.at_least(0)) >> 8;
        let Some(forcing) = &self.forcing else {
            let (air, falling) = (air.within(-most, most), (from_sky * self.open) >> 8);
            return Overhead {
                air: (air + self.lie.sun_heat()).within(-most, most),
                aloft: air,
                falling,
                fire_and_blizzard: None,
                lie: self.lie,
                open: self.open,
            };
        };
        let aloft = forcing.aloft(air).within(-most, most);
        // A game day may hold weeks of the sky's rain, which would bury the place if the blizzard froze it too.
        let from_sky = (from_sky * forcing.blizzard.at_most(128).short_of(128)) >> 7;
        Overhead {
            air: (aloft + self.lie.sun_heat() + forcing.warmth.at_least(0)).within(-most, most),
            aloft,
            falling: ((from_sky + forcing.falling).at_least(0) * self.open) >> 8,
            fire_and_blizzard: Some([forcing.fire, (forcing.blizzard * self.open) >> 8]),
            lie: self.lie,
            open: self.open,
        }
    }
}
