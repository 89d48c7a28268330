//! The cells that stand in for a whole world's land, so that a tick of its rivers costs the same on a map of any size.
//!
//! The world is cut into *zones* that share their weather. Each has a stand-in for each band of height and of rain.

use crate::map::{Placement, coarse_size};
use crate::model::simulation::climate::tilt;
use crate::model::simulation::ground::{
    FIELDS, FIRST_SOIL, FRESH_WATER, FULL_SOIL, Ground, ICE_CM, Lie, StoredField, Tick,
};
use crate::model::simulation::sky::Sky;
use crate::model::simulation::step::Place;
use crate::model::simulation::terrain::{Far, RIVER_DEPTH, response};
use crate::model::simulation::{Step, World};

/// A zone is at least so many km across, and a world has at most so many along its longer side.
const ZONE_KM: f64 = 60.0;
const MOST_ZONES: f64 = 90.0;

/// The least height of a band, in metres: in a world that is one zone, and in any other.
const BAND_METRES: [f32; 2] = [100.0, 400.0];

/// A world has at most one stand-in for so many of its points, but may always have so many.
const POINTS_EACH: usize = 24;
const ALWAYS_ALLOWED: usize = 48;

/// What land sheds reaches a river by a quick way and a slow one. These are the share that takes each, and its days.
const WAYS: [(f32, f32); 2] = [(0.7, 6.0), (0.3, 80.0)];

/// The water on its way, in units of which so many make a mm.
const ON_ITS_WAY: StoredField =
    StoredField { name: "", per_unit: 4096, plane: 0, shift: 0, mask: (1 << 23) - 1, least: 0 };

const fn named(name: &'static str, field: StoredField) -> StoredField {
    StoredField { name, ..field }
}

/// Where a stand-in is: the column and row of its zone's middle in the world, its height, and what multiplies its rain.
pub type Key = [i32; 4];
pub const KEY: [StoredField; 4] = [
    StoredField { name: "col", per_unit: 1, ..ON_ITS_WAY },
    StoredField { name: "row", per_unit: 1, ..ON_ITS_WAY },
    StoredField { per_unit: 1, least: -4096, mask: (1 << 14) - 1, ..FIELDS.height },
    StoredField { name: "precipitation_scale", per_unit: 64, ..ON_ITS_WAY },
];

/// All that one remembers: its land, the water on each way, and a pond whose ice is that of its slowest rivers.
pub type Store = [i32; 10];
pub const STORE: [StoredField; 10] = [
    FIELDS.water,
    FIELDS.depth,
    FIELDS.heat,
    FIELDS.soil,
    named("quick_water_mm", ON_ITS_WAY),
    named("slow_water_mm", ON_ITS_WAY),
    named("pond_snow_water_mm", FIELDS.water),
    named("pond_snow_cm", FIELDS.depth),
    named("pond_celsius", FIELDS.heat),
    StoredField { name: "pond_ice_cm", per_unit: ICE_CM, mask: FIELDS.heat.most(), ..ON_ITS_WAY },
];

pub struct StandIn {
    pub key: Key,
    /// The point of the sky's lattice that it lies under, and what multiplies the rain there to give its own part of the zone's.
    under: [usize; 2],
    rain: f32,
    terrain: Ground,
}

/// For each point of the relief that `counts`, the number of its stand-in; and those, in order of their rows.
pub fn group(world: &World, far: &Far, counts: impl Fn(usize) -> bool) -> (Vec<u16>, Vec<StandIn>) {
    let (Placement { world: cells, .. }, [width, height]) = (world.placement, far.size);
    let cell_at = |share: [f32; 2]| [0, 1].map(|axis| (share[axis] * cells[axis] as f32) as usize);
    let under = |cell: [usize; 2]| {
        [0, 1]
            .map(|axis| world.lattice[axis].locate(cell[axis]))
            .map(|(point, weight)| point + usize::from(weight >= 128))
    };
    let yearly_mm = |[col, row]: [usize; 2]| world.atlas().air.at(col, row).yearly_mm() + 1.0;
    // Each point's share of the way across and down, its metres, what the hills do to its rain, and its year's rain.
    let describe = |point: usize| {
        let share = [
            ((point % width) as f32 + 0.5) / width as f32,
            ((point / width) as f32 + 0.5) / height as f32,
        ];
        let own = far.points[point];
        (point, [share[0], share[1], own.metres, own.rain, yearly_mm(under(cell_at(share)))])
    };
    let points: Vec<(usize, [f32; 5])> =
        (0..width * height).filter(|&point| counts(point)).map(describe).collect();

    let mut zones = (world.km()[0].max(world.km()[1]) / ZONE_KM).clamp(1.0, MOST_ZONES) as u32;
    let mut band = BAND_METRES[usize::from(zones > 1)];
    let (sides, groups) = loop {
        let sides = coarse_size(cells, zones);
        let key = |&(_, [x, y, metres, rain, _]): &(usize, [f32; 5])| {
            // In a world of many zones, a rain shadow is about as large as one.
            let shadow = if zones > 8 { 0 } else { (2.0 * libm::log2f(rain) + 8.5) as i32 };
            [
                (y * sides[1] as f32) as i32,
                (x * sides[0] as f32) as i32,
                (metres / band) as i32,
                shadow,
            ]
        };
        // Each key in order, with its points.
        let mut groups: Vec<([i32; 4], Vec<usize>)> = Vec::new();
        for (at, key) in points.iter().map(key).enumerate() {
            match groups.binary_search_by_key(&key, |group| group.0) {
                Ok(group) => groups[group].1.push(at),
                Err(group) => groups.insert(group, (key, vec![at])),
            }
        }
        if groups.len() <= (width * height / POINTS_EACH).max(ALWAYS_ALLOWED) {
            break (sides, groups);
        }
        (zones, band) = ((zones * 4 / 5).max(1), band * 1.3);
    };

    let mut of_points = vec![0; width * height];
    let stand_in = |(number, (key, members)): (usize, ([i32; 4], Vec<usize>))| {
        members.iter().for_each(|&at| of_points[points[at].0] = number as u16);
        let [x, _, metres, rain, mm] = std::array::from_fn(|part| {
            (members.iter().map(|&at| f64::from(points[at].1[part])).sum::<f64>()
                / members.len() as f64) as f32
        });
        let cell = cell_at([x, (key[0] as f32 + 0.5) / sides[1] as f32]);
        let terrain = Ground {
            height: FIELDS.height.number(metres.into()),
            extra_rain: FIELDS.extra_rain.number((rain - 1.0).into()),
            ..Ground::default()
        };
        StandIn {
            key: [
                cell[0] as i32,
                cell[1] as i32,
                KEY[2].number(metres.into()),
                KEY[3].number(rain.into()),
            ],
            under: under(cell),
            rain: (mm / yearly_mm(under(cell))).min(4.0),
            terrain,
        }
    };
    let all = groups.into_iter().enumerate().map(stand_in).collect();
    (of_points, all)
}

/// One that has half its soil's water, and sheds so many mm a day.
pub fn steady(mm_a_day: f32) -> Store {
    let [quick, slow] =
        WAYS.map(|(share, days)| ON_ITS_WAY.number((share * days * mm_a_day).into()));
    [0, 0, 0, FIRST_SOIL, quick, slow, 0, 0, 0, 0]
}

/// The mm a day that come from it to the rivers.
pub fn runoff(store: &Store) -> f32 {
    ON_ITS_WAY.amount(store[4]) / WAYS[0].1 + ON_ITS_WAY.amount(store[5]) / WAYS[1].1
}

pub fn still_ice_cm(store: &Store) -> f32 {
    STORE[9].amount(store[9])
}

/// Takes `some` of them through each tick that ends in a step. `after` is shown the stores then, and the tick's days.
pub fn take(
    step: &Step,
    (world, all, some): (&World, &[StandIn], &[u16]),
    stores: &mut [Store],
    mut after: impl FnMut(&[Store], f32),
) {
    let (sky, own) = (Sky::new(world, step.calendar()), |at: &u16| &all[usize::from(*at)]);
    let rows: Vec<&[u16]> = some.chunk_by(|a, b| own(a).under[1] == own(b).under[1]).collect();
    let pond = Lie { gathers: response(RIVER_DEPTH), ..Lie::default() };
    for at in step.finished() {
        let points =
            rows.iter().map(|row| (own(&row[0]).under[1], row.iter().map(|at| own(at).under[0])));
        let (words, airs) = step.sky_of(&sky, at, points);
        let days = Tick::new(words, 0).days();
        // The share of what is on each way that arrives in this tick, and of what sets out in it that does not.
        let arriving = WAYS.map(|(_, way)| -libm::expm1f(-days / way));
        let staying = [0, 1].map(|way| WAYS[way].0 * arriving[way] * WAYS[way].1 / days.max(1e-6));
        let (mut airs, is_first) = (airs.into_iter(), step.starts_bare() && at == 0);
        for row in &rows {
            let tick = Tick::new(
                words,
                (tilt(world.degrees_at_point(own(&row[0]).under[1])) * 256.0) as i32,
            );
            for (number, [air, falling]) in row.iter().zip(&mut airs) {
                let (StandIn { terrain, rain, .. }, store) =
                    (own(number), &mut stores[usize::from(*number)]);
                let falling = ((falling as f32 * rain + 0.5) as i32).min(u16::MAX.into());
                let mut overhead = Place::on_a_point(terrain, Lie::default())
                    .overhead(&tick, &[[air, falling]; 2]);
                let [water, depth, heat, soil, quick, slow, on_ice, deep, warmth, ice] = *store;
                let mut land = Ground { water, depth, heat, soil: soil.min(FULL_SOIL), ..*terrain };
                let mut still =
                    Ground { water: on_ice, depth: deep, surface: FRESH_WATER, ..*terrain };
                still.heat = still.heat_for(warmth, ice);
                if is_first {
                    (land.heat, still.heat) = (overhead.air, overhead.air.max(0));
                }
                let shed = (tick.take(&mut land, &overhead) * (ON_ITS_WAY.per_unit / 256)) as f32;
                overhead.lie = pond;
                tick.take(&mut still, &overhead);
                let [quick, slow] = [(0, quick), (1, slow)].map(|(way, water)| {
                    let change = shed * staying[way] - water as f32 * arriving[way]
                        + tick.dither as f32 / 4096.0;
                    ON_ITS_WAY.nearest(water + libm::floorf(change) as i32)
                });
                *store = [
                    land.water,
                    land.depth,
                    land.heat,
                    land.soil,
                    quick,
                    slow,
                    still.water,
                    still.depth,
                    still.celsius(),
                    still.ice(),
                ];
            }
        }
        after(stores, days);
    }
}
