//! What never changes about a simulated map, apart from its cells.

use std::fmt;
use std::sync::OnceLock;

use super::SimulationOptions;
use super::climate::geography::seasons_under;
use super::climate::{Air, Airs, Normals, Overview};
use super::ground::{Gauge, Lie, Sample};
use super::options::MERIDIAN_METRES;
use super::sky::lattice::Axis;
use super::sky::waves::Waves;
use crate::map::{Body, HeightMap, Placement, SURVEY_SIDE, coarse_size};

/// A world smaller than this is one place: its air has no room to change on the way across.
const SMALLEST_REGION_KM: f64 = 500.0;

/// The intervals of the lattice across one place.
const PLACE_SIDE: u32 = 48;

/// The mean speeds of the two prevailing winds, in metres a second.
const WESTERLY: f32 = 4.0;
const TRADE_WIND: f32 = 5.0;

pub struct World {
    pub options: SimulationOptions,
    pub placement: Placement,
    /// The whole world's land and heights, if they are known. One place has a single cell, of its edges.
    pub overview: Option<Overview>,
    pub lattice: [Axis; 2],
    pub smallest_sea: Body,
    /// Worked out on first use, so that reading a save costs little.
    atlas: OnceLock<Atlas>,
}

#[derive(Debug)]
pub struct Atlas {
    /// The normal year at sea level, at each of this map's points.
    pub air: Airs,
    pub waves: Waves,
    /// Those of rain and cloud, in a world so small that the others hardly differ across it.
    pub near_waves: Option<Waves>,
}

impl World {
    /// What `map` shows of its whole world. `None` if that is not known.
    pub fn overview_of(
        map: &HeightMap,
        bodies: &[Body],
        options: &SimulationOptions,
    ) -> Option<Overview> {
        let [width, height] = Self::overview_size(&map.placement);
        if !is_region(options, &map.placement)
            && map.placement.is_whole()
            && !bodies.contains(&Body::SEA)
        {
            return Some(Overview::of_one_cell(255));
        }
        let cells = map.survey(bodies)?;
        let byte = |value: f64| (value + 0.5) as u8;
        Some(Overview {
            width,
            height,
            land: cells.iter().map(|&[land, _]| byte(255.0 * f64::from(land))).collect(),
            heights: cells
                .iter()
                .map(|&[_, level]| {
                    byte(
                        f64::from(level) * map.unit_metres(options.level_metres) / Overview::METRES,
                    )
                })
                .collect(),
        })
    }

    pub fn new(
        options: SimulationOptions,
        placement: Placement,
        overview: Option<Overview>,
    ) -> Self {
        let is_region = is_region(&options, &placement);
        let side = if is_region { SURVEY_SIDE } else { PLACE_SIDE };
        Self {
            options,
            placement,
            overview: match is_region {
                true => overview
                    .filter(|its| [its.width, its.height] == Self::overview_size(&placement)),
                false => overview.map(|its| its.of_its_edges(placement.wraps)),
            },
            lattice: Axis::pair(&placement, side),
            smallest_sea: options.smallest_sea_in(placement.world),
            atlas: OnceLock::new(),
        }
    }

    /// The same world, for a map that lies elsewhere in it.
    pub fn placed_at(&self, placement: Placement) -> Self {
        let lattice = Self::new(self.options, placement, None).lattice;
        Self {
            placement,
            lattice,
            overview: self.overview.clone(),
            atlas: OnceLock::new(),
            ..*self
        }
    }

    pub fn overview_size(placement: &Placement) -> [usize; 2] {
        coarse_size(placement.world, SURVEY_SIDE).map(|cells| cells as usize)
    }

    /// Whether the air that leaves by the world's east edge comes back in the west.
    pub fn wraps(&self) -> bool {
        self.options.spans_globe || self.placement.wraps
    }

    pub fn gauge(&self) -> Gauge {
        Gauge::new(self.options.full_snow_cm)
    }

    pub fn atlas(&self) -> &Atlas {
        self.atlas.get_or_init(|| Atlas {
            air: Airs::of(self),
            waves: Waves::broad(self),
            near_waves: Waves::near(self),
        })
    }

    pub fn normals(&self, sample: &Sample, lie: Lie) -> Normals {
        let (left, across) = self.lattice[0].locate(sample.col);
        let [west, east] = [left, left + 1].map(|point| self.air_between_rows(point, sample.row));
        Normals::of(&west.mix(&east, across as f32 / 256.0), &sample.ground(), lie)
    }

    /// The normal year at sea level, where a row of cells crosses a column of points.
    pub fn air_between_rows(&self, point: usize, row: usize) -> Air {
        let ((top, down), air) = (self.lattice[1].locate(row), &self.atlas().air);
        air.at(point, top).mix(air.at(point, top + 1), down as f32 / 256.0)
    }

    /// The latitude of the middle of one of the map's rows.
    pub fn degrees_at_row(&self, row: usize) -> f64 {
        self.degrees_at(self.share_down(row as i64))
    }

    /// How far down the world the middle of a row is.
    pub fn share_down(&self, row: i64) -> f64 {
        let Placement { origin, world, .. } = self.placement;
        (f64::from(origin[1]) + row as f64 + 0.5) / f64::from(world[1])
    }

    pub fn cell_metres(&self) -> f32 {
        self.options.cell_metres_in(self.placement.world) as f32
    }

    /// The latitude of one of the map's rows of points.
    pub fn degrees_at_point(&self, row: usize) -> f64 {
        self.degrees_at(self.lattice[1].share_at(row))
    }

    pub fn bytes(&self) -> usize {
        self.overview.as_ref().map_or(0, |overview| 2 * overview.land.len())
            + self.atlas.get().map_or(0, |atlas| {
                atlas.air.bytes()
                    + atlas.waves.bytes()
                    + atlas.near_waves.as_ref().map_or(0, Waves::bytes)
            })
    }

    /// The latitude `y` of the way down the world.
    pub fn degrees_at(&self, y: f64) -> f64 {
        self.options.hemisphere.degrees_north(y.clamp(0.0, 1.0))
    }

    pub fn is_region(&self) -> bool {
        is_region(&self.options, &self.placement)
    }

    /// Its width and height.
    pub fn km(&self) -> [f64; 2] {
        let world = self.placement.world;
        let around = 2.0 * MERIDIAN_METRES / f64::from(world[0]);
        let cell =
            if self.options.spans_globe { around } else { self.options.cell_metres_in(world) };
        world.map(|cells| cell / 1000.0 * f64::from(cells))
    }

    pub fn interval_km(&self) -> f64 {
        let axis = usize::from(self.placement.world[1] > self.placement.world[0]);
        self.km()[axis] / self.lattice[axis].length
    }

    /// How strongly the sun of the ground's rules and the weather follow the seasons, from 0 to 1.
    pub fn seasons(&self) -> f32 {
        seasons_under(self.options.axial_tilt).min(1.0) as f32
    }

    /// 1, or -1 if the planet turns backward.
    pub fn turning(&self) -> f32 {
        if self.options.turns_backward { -1.0 } else { 1.0 }
    }

    /// 1 if the sun rises on the map's right, and if north is at its top; otherwise -1.
    pub fn sides(&self) -> [f32; 2] {
        let [top, bottom] = self.options.degrees_north();
        [self.turning(), if top >= bottom { 1.0 } else { -1.0 }]
    }

    /// The prevailing wind at a latitude, in metres a second toward higher columns and rows; and how much of the
    /// weather there moves toward lower columns.
    pub fn prevailing(&self, degrees_north: f64) -> ([f32; 2], f32) {
        if let Some(from) = self.options.wind_from {
            let (sin, cos) = libm::sincosf(from.to_radians() as f32);
            return ([-sin, cos].map(|part| WESTERLY * part), f32::from(sin > 0.01));
        }
        let trades = ((35.0 - degrees_north.abs()) / 15.0).clamp(0.0, 1.0) as f32;
        let across = self.turning() * (WESTERLY - (WESTERLY + TRADE_WIND) * trades);
        ([across, 0.0], if self.options.turns_backward { 1.0 - trades } else { trades })
    }

    /// The way that it blows, of length 1.
    pub fn downwind(&self, degrees_north: f64) -> [f32; 2] {
        let [across, down] = self.prevailing(degrees_north).0;
        let speed = (across * across + down * down).sqrt().max(1e-9);
        [across / speed, down / speed]
    }
}

fn is_region(options: &SimulationOptions, Placement { world, .. }: &Placement) -> bool {
    let km = options.cell_metres_in(*world) / 1000.0 * f64::from(world[0].max(world[1]));
    options.spans_globe || km >= SMALLEST_REGION_KM
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("options", &self.options).finish_non_exhaustive()
    }
}
