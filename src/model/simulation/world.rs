//! What never changes about a simulated map, apart from its cells.

use std::fmt;
use std::sync::OnceLock;

use super::SimulationOptions;
use super::climate::geography::{self, Extent};
use super::climate::{Air, Normals, Overview};
use super::ground::{Gauge, Sample};
use super::sky::lattice::Axis;
use super::sky::waves::Waves;
use crate::map::{Body, HeightMap, Placement, SURVEY_SIDE, coarse_size};

/// A world smaller than this is one place: its air has no room to change on the way across.
const SMALLEST_REGION_KM: f64 = 500.0;

/// The intervals of the lattice across one place.
const PLACE_SIDE: u32 = 48;

/// From one warm spell to the next, on the Earth.
const SYSTEM_KM: f64 = 4000.0;

pub struct World {
    pub options: SimulationOptions,
    pub placement: Placement,
    /// The whole world's land and heights, unless it is one place or is not known.
    pub overview: Option<Overview>,
    pub lattice: [Axis; 2],
    /// Worked out on first use, so that reading a save costs little.
    atlas: OnceLock<Atlas>,
}

#[derive(Debug)]
pub struct Atlas {
    /// The normal year at sea level, at each of this map's points.
    pub air: Vec<Air>,
    pub waves: Waves,
}

impl World {
    /// What `map` shows of its whole world. `None` if that is one place, or is not known.
    pub fn overview_of(
        map: &HeightMap,
        bodies: &[Body],
        options: &SimulationOptions,
    ) -> Option<Overview> {
        let [width, height] = Self::overview_size(&map.placement);
        let cells = is_region(options, &map.placement).then(|| map.survey(bodies))??;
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
            overview: overview.filter(|_| is_region),
            lattice: Axis::pair(&placement, side),
            atlas: OnceLock::new(),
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
        self.atlas.get_or_init(|| {
            let system = (SYSTEM_KM / self.interval_km()).clamp(16.0, 2.0 * f64::from(PLACE_SIDE));
            let waves = Waves::new(self.options.seed, system, &self.lattice[0], self.wraps());
            Atlas { air: self.air(), waves }
        })
    }

    pub fn normals(&self, sample: &Sample) -> Normals {
        let (left, across) = self.lattice[0].locate(sample.col);
        let [west, east] = [left, left + 1].map(|point| self.air_between_rows(point, sample.row));
        Normals::of(&west.mix(&east, across), &sample.ground())
    }

    /// The normal year at sea level, where a row of cells crosses a column of points.
    pub fn air_between_rows(&self, point: usize, row: usize) -> Air {
        let ((top, down), count) = (self.lattice[1].locate(row), self.lattice[0].points);
        let air = &self.atlas().air[top * count + point..];
        air[0].mix(&air[count], down)
    }

    /// The latitude of the middle of one of the map's rows.
    pub fn degrees_at_row(&self, row: usize) -> f64 {
        let Placement { origin, world, .. } = self.placement;
        self.degrees_at((f64::from(origin[1]) + row as f64 + 0.5) / f64::from(world[1]))
    }

    /// The latitude of one of the map's rows of points.
    pub fn degrees_at_point(&self, row: usize) -> f64 {
        let rows = &self.lattice[1];
        self.degrees_at(((rows.first + row as i64) as f64 + 0.5) / rows.length)
    }

    pub fn bytes(&self) -> usize {
        self.overview.as_ref().map_or(0, |overview| 2 * overview.land.len())
            + self.atlas.get().map_or(0, |atlas| size_of_val(&atlas.air[..]) + atlas.waves.bytes())
    }

    fn degrees_at(&self, y: f64) -> f64 {
        self.options.hemisphere.degrees_north(y.clamp(0.0, 1.0))
    }

    fn interval_km(&self) -> f64 {
        let world = self.placement.world;
        let axis = usize::from(world[1] > world[0]);
        self.options.cell_metres_in(world) / 1000.0 * f64::from(world[axis])
            / self.lattice[axis].length
    }

    fn air(&self) -> Vec<Air> {
        let ([cols, rows], options) = (self.lattice, &self.options);
        let surveyed = self.overview.as_ref().map(|overview| {
            let cell_km = (!options.spans_globe).then(|| self.interval_km());
            let extent =
                Extent { degrees_north: options.degrees_north(), cell_km, wraps: self.wraps() };
            (geography::shared_survey(overview, &extent, options.continentality), overview)
        });
        let mut all = Vec::with_capacity(cols.points * rows.points);
        for row in 0..rows.points {
            let Some((air, Overview { width, height, .. })) = &surveyed else {
                let place = geography::place(self.degrees_at_point(row), options.continentality);
                all.resize(all.len() + cols.points, place);
                continue;
            };
            let line =
                &air[(rows.first + row as i64).clamp(0, *height as i64 - 1) as usize * width..];
            all.extend((cols.first..).take(cols.points).map(|col| match self.wraps() {
                true => line[col.rem_euclid(*width as i64) as usize],
                false => line[col.clamp(0, *width as i64 - 1) as usize],
            }));
        }
        for air in &mut all {
            air.celsius[0] += options.warmer_celsius as f32;
            air.precipitation = air.precipitation.map(|mm| mm * options.precipitation_scale as f32);
        }
        all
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
