//! Giving a simulated climate other options, or a fresh survey of its map, and keeping its ground.

use std::sync::Arc;

use super::Landscape;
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
        let SimulationOptions { seed, storminess, ticks_per_day, .. } = options;
        if !is_survey && options == (SimulationOptions { seed, storminess, ticks_per_day, ..was }) {
            let world = Arc::new(World::new(options, placement, self.world.overview.clone()));
            return Ok(Retuning { world, landscape: self.landscape.clone(), planes: None });
        }

        // A tile's bare cells know nothing of the world around them.
        let (bodies, is_placed) = (map.bodies()?, map.placement.world == placement.world);
        let overview = is_placed.then(|| World::overview_of(map, bodies, &options)).flatten();
        let world =
            World::new(options, placement, overview.or_else(|| self.world.overview.clone()));
        let scale =
            map.unit_metres(options.level_metres) / map.unit_metres(was.level_metres).max(1e-9);
        let scaled = |top: &Top<i32>| {
            Top(FIELDS.height.nearest((f64::from(top.0) * scale).round() as i32), top.1)
        };
        let mut tops = world.tops_of(map)?;
        for (new, old) in
            tops.iter_mut().zip(self.landscape.tops()).filter(|(new, _)| new.is_none())
        {
            *new = old.map(|old| old.iter().map(scaled).collect());
        }

        let mut terrain = Layer::zeroed(placement.size)?;
        let cells = terrain.rows_mut(0..placement.size.height as usize).flatten();
        for (at, cell) in cells.enumerate() {
            // A map of bare levels does not show a mountain lake or a dry basin, nor a tile's which of its waters are seas.
            let (own, level) = (Body::from(Ground::on(old(at)).kind()), map.levels()[at]);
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
        let landscape = Landscape::new(&world, tops);
        let state = Self::new(Arc::new(world), landscape);
        Ok(Retuning {
            planes: Some(state.derive(layers)?),
            world: state.world,
            landscape: state.landscape,
        })
    }

    pub fn note_retuning(&mut self, Retuning { world, landscape, .. }: &Retuning) {
        (self.world, self.landscape, self.outlook) =
            (world.clone(), landscape.clone(), Arc::default());
        self.now.calendar = self.now.calendar.with_ticks_per_day(world.options.ticks_per_day);
        self.now.moment = self.now.calendar.moment(self.now.clock);
    }
}

impl Retuning {
    /// Gives `each` the strokes for the terrain, the paint and the texture's first two bytes, with their planes.
    pub fn strokes(&self, each: &mut dyn FnMut(usize, Stroke<'_>)) {
        let (Some(planes), size) = (&self.planes, self.world.placement.size) else { return };
        for row in 0..size.height as usize {
            let base: Vec<[u8; 2]> =
                planes.row(0, row).iter().map(|cell| [cell[0], cell[1]]).collect();
            for (plane, channels, bytes) in [
                (TERRAIN, 0..4, planes.row(TERRAIN, row).as_flattened()),
                (PAINT, 0..4, planes.row(PAINT, row).as_flattened()),
                (0, 0..2, base.as_flattened()),
            ] {
                each(
                    plane,
                    Stroke { row, cols: 0..size.width as usize, channels, ink: Ink::Copy(bytes) },
                );
            }
        }
    }
}
