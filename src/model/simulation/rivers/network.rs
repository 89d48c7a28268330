//! A whole world's rivers, cut into reaches.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use xxhash_rust::xxh3::xxh3_64;

use super::Inflows;
use super::channel::{Bed, FLOW_OF_A_MM};
use super::courses::Courses;
use super::stand_ins::{self, StandIn};
use crate::base::size::Size;
use crate::map::{Body, Placement, point_over};
use crate::model::simulation::ground::FIELDS;
use crate::model::simulation::terrain::{Bank, Far, NOWHERE, Streams};
use crate::model::simulation::{Step, World};

/// In place of a reach's number. A world has fewer reaches than that, since each has a point of land.
pub const NO_REACH: u16 = u16::MAX;

/// A reach has at most this many points. It ends where the river has had this share of its catchment from a tributary, or that
/// catchment has doubled.
const LONGEST: usize = 12;
const TRIBUTARY: f32 = 0.15;

/// The metres that a rise in a river travels in a day.
const WAVE_METRES: f32 = 86_400.0;

/// Across a marked river up to so many points wide, every point is taken for its main stream.
const WIDEST_MARKED: usize = 8;

#[derive(Default)]
pub struct Reach {
    /// The one that it flows into, which has a lower number.
    pub next: u16,
    /// The stand-ins of the land that drains straight to it, each with the flow that it gives for a mm a day.
    pub feeds: Vec<(u16, f32)>,
    /// That of its last point.
    pub stand_in: u16,
    pub days: f32,
    /// From its own catchment, and let in.
    pub usual: [f32; 2],
    pub bed: Bed,
}

pub struct Network {
    /// That of a map of the whole world.
    pub world: Arc<World>,
    pub far: Arc<Far>,
    /// The cell, the point and the usual flow of each inflow; and what those make of the streams, if there are any.
    pub entries: Vec<([u16; 2], usize, f32)>,
    own_streams: Option<Streams>,
    /// For each point: its reach, if it is a river's; and its share of the usual flow from that reach's catchment.
    pub places: Vec<(u16, f32)>,
    /// Each marked river's point that lies beside its main stream, in order, and the point of that.
    mains: Vec<[usize; 2]>,
    pub reaches: Vec<Reach>,
    /// It is the same for any network that has the same reaches.
    pub fingerprint: u64,
    pub stand_ins: Vec<StandIn>,
    /// The mm a day that each of them sheds in an average year.
    pub usual_runoff: Vec<f32>,
    pub courses: Courses,
}

impl Network {
    /// It is worked out only once for all the tiles of a world, and not at all if it is `known`.
    pub fn shared(
        world: &Arc<World>,
        far: &Arc<Far>,
        inflows: &Inflows,
        known: Option<&Arc<Self>>,
    ) -> Option<Arc<Self>> {
        static IN_USE: Mutex<Vec<Weak<Network>>> = Mutex::new(Vec::new());
        let usual = || inflows.iter().map(|(&cell, &[_, usual])| (cell, usual));
        let is_same = |other: &Arc<Self>| {
            Arc::ptr_eq(&other.far, far)
                && (other.world.options, &other.world.overview) == (world.options, &world.overview)
                && other.entries.iter().map(|&(cell, _, usual)| (cell, usual)).eq(usual())
        };
        if let Some(known) = known.filter(|known| is_same(known)) {
            return Some(known.clone());
        }
        if world.placement.is_whole() {
            return Self::new(world.clone(), far, usual()).map(Arc::new);
        }
        let in_use = || IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let found = in_use().iter().filter_map(Weak::upgrade).find(is_same);
        found.or_else(|| {
            let [width, height] = world.placement.world;
            let whole = Placement {
                size: Size::new(width, height).ok()?,
                origin: [0; 2],
                ..world.placement
            };
            let new = Arc::new(Self::new(Arc::new(world.placed_at(whole)), far, usual())?);
            in_use().retain(|other| other.strong_count() > 0);
            in_use().push(Arc::downgrade(&new));
            Some(new)
        })
    }

    fn new(
        world: Arc<World>,
        far: &Arc<Far>,
        inflows: impl Iterator<Item = ([u16; 2], f32)>,
    ) -> Option<Self> {
        let entries: Vec<_> = inflows
            .map(|(cell, usual)| (cell, point_at(&world, far, cell.map(u32::from)), usual))
            .collect();
        let entered: Vec<_> = entries.iter().map(|&(_, point, usual)| (point, usual)).collect();
        let own_streams =
            (!entered.is_empty()).then(|| Streams::new(&world, far.land(), far.metres, &entered));
        let streams = own_streams.as_ref().unwrap_or(&far.streams);
        let (next, order) = (&streams.drainage.next, &streams.drainage.order);
        let (mut reach_of, points) = cut(streams, &entered);
        if points.is_empty() {
            return None;
        }
        for point in
            order.iter().map(|&point| point as usize).filter(|&point| !streams.is_river[point])
        {
            reach_of[point] = reach_of.get(next[point] as usize).copied().unwrap_or(NO_REACH);
        }

        let (stand_in_of, stand_ins) =
            stand_ins::group(&world, far, |point| reach_of[point] != NO_REACH);
        let usual_runoff = usual_runoff(&world, &stand_ins);
        let mut reaches: Vec<Reach> = points.iter().map(|_| Reach::default()).collect();
        let rows: Vec<f32> =
            (0..far.size[1]).map(|row| FLOW_OF_A_MM * world.point_km2(row, far.size)).collect();
        let mut usual = vec![[0.0f32; 2]; next.len()];
        entries.iter().for_each(|&(_, point, flow)| usual[point][1] += flow);
        for point in order.iter().rev().map(|&point| point as usize) {
            let Some(Reach { feeds, .. }) = reaches.get_mut(usize::from(reach_of[point])) else {
                continue;
            };
            let (stand_in, per_mm) = (stand_in_of[point], rows[point / far.size[0]]);
            match feeds.iter_mut().find(|feed| feed.0 == stand_in) {
                Some(feed) => feed.1 += per_mm,
                None => feeds.push((stand_in, per_mm)),
            }
            usual[point][0] += per_mm * usual_runoff[usize::from(stand_in)];
            let own = usual[point];
            usual
                .get_mut(next[point] as usize)
                .into_iter()
                .for_each(|sum| *sum = [sum[0] + own[0], sum[1] + own[1]]);
        }

        let mut places = vec![(NO_REACH, 0.0); next.len()];
        for (number, (reach, points)) in reaches.iter_mut().zip(&points).enumerate() {
            let (last, first) = (points[0], points[points.len() - 1]);
            for &point in points {
                places[point] = (
                    number as u16,
                    if usual[last][0] > 0.0 { usual[point][0] / usual[last][0] } else { 1.0 },
                );
            }
            let end = if next[last] == NOWHERE { last } else { next[last] as usize };
            // Its points lie a fifth further apart than those of a row, on average.
            let metres = 1.2 * far.metres * (points.len() - usize::from(end == last)).max(1) as f32;
            let fall = FIELDS.height.amount(far.relief[first].low - far.relief[end].low);
            *reach = Reach {
                next: if end == last { NO_REACH } else { reach_of[end] },
                feeds: std::mem::take(&mut reach.feeds),
                stand_in: stand_in_of[last],
                days: metres / WAVE_METRES,
                usual: usual[last],
                bed: Bed::new(usual[last], streams.km2[last], fall / metres),
            };
        }
        let ends: Vec<[u8; 4]> =
            points.iter().map(|points| (points[0] as u32).to_le_bytes()).collect();
        let (mains, courses) =
            (mains(far, streams, &usual), Courses::new(&world, far, streams, &entries));
        let fingerprint = xxh3_64(ends.as_flattened());
        Some(Self {
            world,
            far: far.clone(),
            entries,
            own_streams,
            places,
            mains,
            reaches,
            fingerprint,
            stand_ins,
            usual_runoff,
            courses,
        })
    }

    pub fn streams(&self) -> &Streams {
        self.own_streams.as_ref().unwrap_or(&self.far.streams)
    }

    /// The river's point that speaks for one of its own.
    pub fn main(&self, point: usize) -> usize {
        main_of(&self.mains, point).unwrap_or(point)
    }

    /// Its [`banks`](Streams::banks), each with the point that speaks for its river. `None` if no flood can reach it.
    pub fn banks(&self, point: usize) -> Option<[(usize, Bank); 2]> {
        let [first, great] = self.streams().banks.each_ref().map(|banks| banks[point]);
        let both = [first, if great.river == NOWHERE { first } else { great }];
        (first.river != NOWHERE).then(|| both.map(|bank| (self.main(bank.river as usize), bank)))
    }

    /// How wide the reach of one of its banks must be, at its end, for a point to lie in the river's bed.
    pub fn across(&self, point: usize, (river, bank): (usize, Bank)) -> f32 {
        let away = self.streams().away(self.far.land(), point, bank.river as usize);
        self.far.metres * (1.0 + 2.0 * away) / self.narrowing(river).max(0.01)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.places[..])
            + self.own_streams.as_ref().map_or(0, Streams::bytes)
            + self
                .reaches
                .iter()
                .map(|reach| size_of::<Reach>() + size_of_val(&reach.feeds[..]))
                .sum::<usize>()
            + size_of_val(&self.stand_ins[..])
            + self.courses.bytes()
    }
}

/// The point over a cell of the world.
pub fn point_at(world: &World, far: &Far, cell: [u32; 2]) -> usize {
    let [col, row] =
        [0, 1].map(|axis| point_over(cell[axis], world.placement.world[axis], far.size[axis]));
    row * far.size[0] + col
}

/// The reach of each river's point, and the points of each reach from its last to its first.
fn cut(
    Streams { drainage, km2, is_river, .. }: &Streams,
    entered: &[(usize, f32)],
) -> (Vec<u16>, Vec<Vec<usize>>) {
    let rivers =
        || drainage.order.iter().map(|&point| point as usize).filter(|&point| is_river[point]);
    // For each point, the largest catchment that flows into it by river, and the sum of them all.
    let mut joining = vec![[0.0f32; 2]; km2.len()];
    for point in rivers() {
        if let Some([largest, all]) = joining.get_mut(drainage.next[point] as usize) {
            (*largest, *all) = (largest.max(km2[point]), *all + km2[point]);
        }
    }
    // What is let in would otherwise be read upstream of where it joins.
    let mut let_in = vec![0u32; km2.len()];
    entered.iter().for_each(|&(point, _)| let_in[point] += 1);
    for point in rivers().rev().filter(|&point| drainage.next[point] != NOWHERE) {
        let_in[drainage.next[point] as usize] += let_in[point];
    }
    let (mut reach_of, mut reaches) = (vec![NO_REACH; km2.len()], Vec::<Vec<usize>>::new());
    for point in rivers() {
        let next = drainage.next[point] as usize;
        let below = reach_of.get(next).and_then(|&reach| reaches.get_mut(usize::from(reach)));
        let goes_on = |points: &&mut Vec<usize>| {
            let [largest, all] = joining[next];
            points.last() == Some(&next)
                && points.len() < LONGEST
                && km2[point] == largest
                && all - largest <= TRIBUTARY * km2[next]
                && 2.0 * km2[point] >= km2[points[0]]
                && let_in[point] == let_in[next]
        };
        if let Some(points) = below.filter(goes_on) {
            points.push(point);
            reach_of[point] = reach_of[next];
        } else {
            reach_of[point] = reaches.len() as u16;
            reaches.push(vec![point]);
        }
    }
    (reach_of, reaches)
}

/// The second of two average years, since the first starts with no snow.
fn usual_runoff(world: &Arc<World>, all: &[StandIn]) -> Vec<f32> {
    let (mut stores, mut means) = (vec![stand_ins::steady(0.0); all.len()], vec![0.0; all.len()]);
    let every: Vec<u16> = (0..all.len() as u16).collect();
    for year in Step::average_years(world) {
        means.fill(0.0);
        stand_ins::take(&year, (world, all, &every), &mut stores, |stores, _| {
            for (mean, store) in means.iter_mut().zip(stores) {
                *mean += stand_ins::runoff(store) / year.finished().len() as f32;
            }
        });
    }
    means
}

/// A wide river has one main stream, and trickles that join it from the banks.
fn mains(far: &Far, streams: &Streams, usual: &[[f32; 2]]) -> Vec<[usize; 2]> {
    let marked = (0..usual.len()).filter(|&point| far.relief[point].body == Body::RIVER);
    let mut mains: Vec<_> = marked.map(|point| [point; 2]).collect();
    let size = |point: usize| {
        f32::from(streams.is_river[point]) * (usual[point][0] + usual[point][1] + 1e-9)
    };
    for _ in 0..WIDEST_MARKED {
        let greater = |&[point, main]: &[usize; 2]| {
            let beside = far.land().around(point).filter_map(|(other, _)| main_of(&mains, other));
            let best = |best, other| if size(other) > 3.0 * size(best) { other } else { best };
            [point, beside.fold(main, best)]
        };
        mains = mains.iter().map(greater).collect();
    }
    mains.retain(|[point, main]| point != main);
    mains
}

fn main_of(mains: &[[usize; 2]], point: usize) -> Option<usize> {
    mains.binary_search_by_key(&point, |pair| pair[0]).ok().map(|at| mains[at][1])
}
