//! What a map gives each cell: its height and surface, how much it faces the sun, and the texture's bytes.

mod paint;
mod retune;
mod terraform;

use std::ops::Range;
use std::sync::Arc;

pub use retune::Retuning;

use super::climate::tilt;
use super::ground::{DEGREE, DRY_LAND, FIELDS, Ground, PAINT, PLANES, TERRAIN, byte_of_heat};
use super::world::World;
use super::{Rims, SimulationOptions, State};
use crate::base::cell::Cell;
use crate::base::error::{Error, Result};
use crate::base::options::Options;
use crate::base::parallel::for_each_chunk;
use crate::base::size::{Size, zeroed};
use crate::map::{Body, HeightMap, METRES_A_LEVEL};
use crate::store::{Layer, Plane, Planes};

/// The slope, as rise over run, at which a hillside has half of all the sun or shade that one can have.
const HALF_SUN: f32 = 0.35;

/// What the heat would dry in a year, in mm: at 0 °C or below, and more for each degree of the year's mean.
const DRIED_MM: [f32; 2] = [380.0, 22.0];

/// The moisture byte that the wettest land comes near. As under classic, only water has 255.
const WETTEST_LAND: f32 = 250.0;

/// No mountain on the Earth is higher.
const HIGHEST_SUMMIT_METRES: f64 = 9000.0;

/// Threads take this many rows at a time.
const STRIP: usize = 32;

impl State {
    /// A climate that has no snow and no ice.
    pub fn simulate(map: &HeightMap, options: &SimulationOptions) -> Result<(Self, Planes)> {
        options.check_ranges()?;
        options.check_hemisphere()?;
        options.check_heights(map)?;
        let (bodies, size) = (map.bodies()?, map.placement.size);
        let world = World::new(*options, map.placement, World::overview_of(map, bodies, options));
        let (mut layers, width) = (Self::new_layers(size)?, size.width as usize);
        let mut rows: Vec<_> = layers[TERRAIN - 1].rows_mut(0..size.height as usize).collect();
        for_each_chunk(&mut rows, STRIP, size.cells(), |strip, rows| {
            for (row, cells) in (strip * STRIP..).zip(rows) {
                let given = map.levels()[row * width..].iter().zip(&bodies[row * width..]);
                cells
                    .iter_mut()
                    .zip(given)
                    .for_each(|(cell, (&level, &body))| *cell = world.terrain(map, level, body));
            }
        });
        let rims = world.rims_of(map);
        let state = Self::new(Arc::new(world), rims);
        let planes = state.derive(layers)?;
        Ok((state, planes))
    }

    /// The planes after the first, all zero.
    pub fn new_layers(size: Size) -> Result<Vec<Layer>> {
        (1..PLANES)
            .map(|plane| if plane == PAINT { Ok(Layer::blank(size)) } else { Layer::zeroed(size) })
            .collect()
    }

    /// Works out each cell's sun and the whole texture, from layers that hold every other field.
    pub fn derive(&self, mut layers: Vec<Layer>) -> Result<Planes> {
        let (world, size, gauge) = (&self.world, self.world.placement.size, self.world.gauge());
        let (width, height) = (size.width as usize, size.height as usize);
        let (state, rest) = layers.split_at_mut(TERRAIN - 1);
        let (terrain, paint) = rest.split_at_mut(1);
        let heights = |row: usize| (row < height).then(|| heights_of(terrain[0].row(row)));
        // A strip cannot read its neighbours while they are written, so the rows beside it are copied first.
        let beside = |top: usize| {
            let above = top.checked_sub(1).map_or_else(|| self.rims[0].clone(), heights);
            [above, heights(top + STRIP).or_else(|| self.rims[1].clone())]
        };
        let beside: Vec<[Option<Vec<i32>>; 2]> = (0..height).step_by(STRIP).map(beside).collect();
        let mut texels: Vec<Cell> = zeroed(size.cells())?;
        let mut rows: Vec<_> =
            terrain[0].rows_mut(0..height).zip(texels.chunks_mut(width)).collect();
        // The helper threads must not find this still to be done.
        world.atlas();
        for_each_chunk(&mut rows, STRIP, size.cells(), |strip, rows| {
            let heights: Vec<Vec<i32>> = rows.iter().map(|(cells, _)| heights_of(cells)).collect();
            for (at, (terrain, texels)) in rows.iter_mut().enumerate() {
                let row = strip * STRIP + at;
                let above = at.checked_sub(1).map(|at| &heights[at]).or(beside[strip][0].as_ref());
                let below = heights.get(at + 1).or(beside[strip][1].as_ref());
                world.add_sun(
                    row,
                    [above, Some(&heights[at]), below].map(|row| Some(&row?[..])),
                    terrain,
                );
                world.fill_base(row, 0..width, [terrain, paint[0].row(row)], texels);
                let state: [&[Cell]; PLANES] = std::array::from_fn(|plane| match plane {
                    0 | TERRAIN | PAINT => &terrain[..width],
                    _ => &state[plane - 1].row(row)[..width],
                });
                for (col, texel) in texels[..width].iter_mut().enumerate() {
                    let ground = Ground::unpack(state.map(|cells| i32::from_le_bytes(cells[col])));
                    *texel = ground.texel(i32::from_le_bytes(*texel), gauge).to_le_bytes();
                }
            }
        });
        Ok(Planes { first: Plane::new(size, texels), layers })
    }
}

impl SimulationOptions {
    /// Refuses a map whose land is past what a cell holds, or whose levels must be metres.
    pub(crate) fn check_heights(&self, map: &HeightMap) -> Result<()> {
        let unit = map.unit_metres(self.level_metres);
        let summit = map.levels().iter().copied().fold(0.0, f32::max);
        // With no surfaces given, all that is below 0 is water, whose bed may lie at any depth.
        let given = map.given_bodies().into_iter().flatten().zip(map.levels());
        let floor = given
            .filter(|(body, _)| **body == Body::Land)
            .fold(0.0, |low, (_, level)| level.min(low));
        let [least, most] = [FIELDS.height.least, FIELDS.height.most() + 1]
            .map(|height| f64::from(FIELDS.height.amount(height)));
        let most = if unit == METRES_A_LEVEL { HIGHEST_SUMMIT_METRES } else { most };
        let is_past = |level: &f32| !(least..=most).contains(&(f64::from(*level) * unit));
        let Some(level) = [summit, floor].into_iter().find(is_past) else { return Ok(()) };
        let (metres, range) =
            (f64::from(level) * unit, format!("must lie from {least} to {most} m"));
        let reason = match map.is_in_metres() {
            true => format!(
                "the map has land at {level:?}, which HeightMap::from_metres takes as metres, but land {range}"
            ),
            false => format!(
                "the map has land at level {level:?}, which at {unit} m a level is {:?} m, but land {range}; for \
                 heights in metres use HeightMap::from_metres, and otherwise lower level_metres",
                metres.round()
            ),
        };
        Err(Error::Misread { reason })
    }
}

impl World {
    /// The height of one of a map's levels.
    #[inline]
    pub fn height(&self, map: &HeightMap, level: f32) -> i32 {
        FIELDS.height.number(f64::from(level) * map.unit_metres(self.options.level_metres))
    }

    /// A cell of the terrain plane, with no sun yet.
    #[inline]
    pub fn terrain(&self, map: &HeightMap, level: f32, body: Body) -> Cell {
        let surface = body.surface(self.options.spans_globe) as i32;
        (FIELDS.height.pack(self.height(map, body.top(level))) | FIELDS.surface.pack(surface))
            .to_le_bytes()
    }

    pub fn rims_of(&self, map: &HeightMap) -> Rims {
        let heights = |tops: &[f32]| tops.iter().map(|&top| self.height(map, top)).collect();
        Arc::new([-1, 1].map(|side| map.rim(side).map(heights)))
    }

    /// Sets the sun of some cells of a row, from their heights and those above and below them, where known.
    fn add_sun(&self, row: usize, [above, here, below]: [Option<&[i32]>; 3], cells: &mut [Cell]) {
        let rows_apart = above.iter().chain(&below).count().max(1);
        let [above, below] = [above, below].map(|heights| heights.or(here).unwrap_or_default());

        let run = self.options.cell_metres_in(self.placement.world) * rows_apart as f64;
        let [top, bottom] = self.options.degrees_north();
        let northward = if top >= bottom { 1.0 } else { -1.0 };
        let per_height = (northward / f64::from(FIELDS.height.per_unit) / run) as f32;
        // In the tropics the sun passes overhead, and no side of a hill is the sunny one.
        let strength = FIELDS.sun.per_unit as f32 * tilt(self.degrees_at_row(row));

        for (cell, (above, below)) in cells.iter_mut().zip(above.iter().zip(below)) {
            let (mut ground, slope) = (Ground::on(*cell), (above - below) as f32 * per_height);
            let sun = (strength * slope / (slope.abs() + HALF_SUN)) as i32;
            ground.sun = if ground.is_land() { sun } else { 0 };
            *cell = ground.pack()[TERRAIN].to_le_bytes();
        }
    }

    /// Sets the texture's first two bytes, the warmest month and the moisture, for some cells of a row, from their
    /// own words of terrain and of paint.
    fn fill_base(
        &self,
        row: usize,
        cols: Range<usize>,
        [terrain, paint]: [&[Cell]; 2],
        texels: &mut [Cell],
    ) {
        let around = self.lattice[0].around(&cols);
        // The warmest month, the year's mean and its precipitation, at sea level.
        let of_point = |point: usize| {
            let air = self.air_between_rows(point, row);
            [
                air.celsius.into_iter().fold(f32::MIN, f32::max),
                air.celsius.iter().sum::<f32>() / 12.0,
                air.yearly_mm(),
            ]
        };
        let points: Vec<[f32; 3]> = around.clone().map(of_point).collect();
        for (col, (texel, (&terrain, &paint))) in
            cols.zip(texels.iter_mut().zip(terrain.iter().zip(paint)))
        {
            let (ground, (left, across)) =
                (Ground::on(terrain).with_paint(paint), self.lattice[0].locate(col));
            let warmer = ground.warmer() + ground.painted_heat();
            let [west, east] = [left, left + 1].map(|point| points[point - around.start]);
            let [warmest, mean, mm] =
                [0, 1, 2].map(|at| west[at] + (east[at] - west[at]) * (across as f32 / 256.0));
            let warmest = byte_of_heat((warmest * DEGREE as f32) as i32 + warmer);

            // Moisture weighs what falls against what the heat would dry: about 0.15 at the edge of a desert,
            // and 0.6 in a temperate forest.
            let fallen = mm * ground.usually_wetter();
            let dried = DRIED_MM[0] + DRIED_MM[1] * (mean + FIELDS.heat.amount(warmer)).max(0.0);
            let moisture = WETTEST_LAND * fallen * fallen / (fallen * fallen + dried * dried);
            *texel = [
                warmest as u8,
                if ground.surface == DRY_LAND { moisture as u8 } else { 255 },
                0,
                0,
            ];
        }
    }
}

fn heights_of(terrain: &[Cell]) -> Vec<i32> {
    terrain.iter().map(|&cell| Ground::on(cell).height).collect()
}
