//! Giving a simulated climate other options, or a fresh survey of its map, and keeping its ground.

use std::sync::Arc;

use super::{Beyond, Landscape, Lies};
use crate::base::cell::Cell;
use crate::base::error::{Error, Result};
use crate::base::options::Options;
use crate::edit::{Ink, Stroke};
use crate::map::{Body, HeightMap, Top};
use crate::model::simulation::ground::{FIELDS, Ground, PAINT, PLANES, TERRAIN};
use crate::model::simulation::{SimulationOptions, State, World};
use crate::store::{Layer, Planes};

#[derive(Debug)]
pub struct Retuning {
    world: Arc<World>,
    landscape: Landscape,
    lies: Lies,
    /// Those of bare ground in the new world, unless only its weather and its ticks are new.
    pub planes: Option<Planes>,
}

impl State {
    /// `old` gives any cell of the terrain plane. `is_known` says that `map` needs no check against those.
    /// With no `options`, it is a fresh survey.
    pub fn retuning(
        &self,
        (map, is_known): (&HeightMap, bool),
        options: Option<SimulationOptions>,
        (old, paint): (impl Fn(usize) -> Cell, &Layer),
    ) -> Result<Retuning> {
        let (was, placement) = (self.world.options, self.world.placement);
        let (is_survey, options) = (options.is_none(), options.unwrap_or(was));
        options.check_ranges()?;
        // An old save may have what `simulate` refuses, and can keep it.
        if options.hemisphere != was.hemisphere {
            options.check_hemisphere()?;
        }
        if options.level_metres != was.level_metres {
            options.check_heights(map)?;
        }
        if !is_known && !(0..placement.size.cells()).all(|at| self.fits(map, at, old(at))) {
            return Err(Error::WrongMap);
        }
        let SimulationOptions { seed, storminess, ticks_per_day, fixed_hour, .. } = options;
        if !is_survey
            && options == (SimulationOptions { seed, storminess, ticks_per_day, fixed_hour, ..was })
        {
            let world = Arc::new(World::new(options, placement, self.world.overview.clone()));
            return Ok(Retuning {
                world,
                landscape: self.landscape.clone(),
                lies: self.lies.clone(),
                planes: None,
            });
        }

        // A tile's bare cells know nothing of the world around them.
        let (bodies, is_placed) = (map.bodies()?, map.placement.world == placement.world);
        let overview = is_placed.then(|| World::overview_of(map, bodies, &options)).flatten();
        let world =
            World::new(options, placement, overview.or_else(|| self.world.overview.clone()));
        let scale =
            map.unit_metres(options.level_metres) / map.unit_metres(was.level_metres).max(1e-9);
        let scaled =
            |height: i32| FIELDS.height.nearest((f64::from(height) * scale).round() as i32);
        let (Beyond { margin, relief }, known) = (world.beyond(map)?, &self.landscape);
        let beyond = Beyond {
            margin: margin.or_else(|| {
                Some(known.margin.as_ref()?.iter().map(|top| Top(scaled(top.0), top.1)).collect())
            }),
            relief: relief.or_else(|| {
                Some(known.relief()?.iter().map(|point| point.with_heights(scaled)).collect())
            }),
        };

        let mut terrain = Layer::zeroed(placement.size)?;
        let cells = terrain.rows_mut(0..placement.size.height as usize).flatten();
        for (at, cell) in cells.enumerate() {
            // A map of bare levels does not show a mountain lake or a dry basin, nor a tile's which of its waters are seas.
            let (own, level) = (Ground::on(old(at)).body(), map.levels()[at]);
            let is_told = is_placed && own != Body::LAND && bodies[at] != Body::LAND;
            *cell = world.terrain(
                map,
                level,
                if is_told && (is_survey || bodies[at].cells().is_some()) {
                    bodies[at]
                } else {
                    own
                },
            );
        }
        let mut layers = vec![Layer::blank(placement.size); PLANES - 1];
        (layers[TERRAIN - 1], layers[PAINT - 1]) = (terrain, paint.clone());
        let landscape = Landscape::new(&world, beyond);
        let mut state = Self::new(Arc::new(world), landscape);
        let planes = Some(state.derive(layers, false)?);
        Ok(Retuning { planes, world: state.world, landscape: state.landscape, lies: state.lies })
    }

    pub fn note_retuning(&mut self, Retuning { world, landscape, lies, .. }: &Retuning) {
        (self.world, self.landscape, self.lies, self.outlook) =
            (world.clone(), landscape.clone(), lies.clone(), Arc::default());
        self.find_rivers();
        self.now.calendar = self.now.calendar.with_ticks_per_day(world.options.ticks_per_day);
        self.now.moment = self.now.calendar.moment(self.now.clock);
    }
}

impl Retuning {
    /// Gives `each` the strokes for the terrain and the texture's first byte, with their planes.
    pub fn strokes(&self, each: &mut dyn FnMut(usize, Stroke<'_>)) {
        let (Some(planes), size) = (&self.planes, self.world.placement.size) else { return };
        for row in 0..size.height as usize {
            let warmest: Vec<u8> = planes.row(0, row).iter().map(|cell| cell[0]).collect();
            for (plane, channels, bytes) in
                [(TERRAIN, 0..4, planes.row(TERRAIN, row).as_flattened()), (0, 0..1, &warmest)]
            {
                each(
                    plane,
                    Stroke { row, cols: 0..size.width as usize, channels, ink: Ink::Copy(bytes) },
                );
            }
        }
    }
}
