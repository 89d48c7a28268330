//! What a map gives each cell: its height and surface, its sun, snow and rain, and the texture's bytes.
//!
//! `near` works each cell out from those within its margin, and from what `far` has found on the world's relief.

mod drainage;
mod far;
mod landscape;
mod lies;
mod lookout;
mod near;
mod paint;
mod retune;
mod sheet;
mod snowfall;
mod streams;
mod sunshine;
mod terraform;

use std::ops::Range;
use std::sync::Arc;

pub use drainage::NOWHERE;
pub use far::Far;
pub use landscape::{Beyond, Landscape};
pub use lies::Lies;
pub use lookout::{Lookout, WGSL};
use near::Given;
pub use near::{RIVER_DEPTH, SWIFT, response};
pub use retune::Retuning;
pub use streams::{Bank, Streams};
pub use terraform::Reshaped;

use super::climate::tilt;
use super::ground::{
    DEGREE, FIELDS, FULL_SOIL, Ground, Lie, PAINT, PLANES, TERRAIN, byte_of_heat, usual_soil,
};
use super::world::World;
use super::{SimulationOptions, State};
use crate::base::cell::Cell;
use crate::base::error::{Error, Result};
use crate::base::options::Options;
use crate::base::parallel::for_each_chunk;
use crate::base::size::{Size, zeroed};
use crate::map::{Body, HeightMap, METRES_A_LEVEL, Surface};
use crate::store::{Layer, Plane, Planes};

/// No mountain on the Earth is higher.
const HIGHEST_SUMMIT_METRES: f64 = 9000.0;

/// Threads take this many rows at a time, in blocks of so many columns that each stays in a cache.
const STRIP: usize = 96;
const BLOCK: usize = 192;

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
        let landscape = Landscape::new(&world, world.beyond(map)?);
        let mut state = Self::new(Arc::new(world), landscape);
        let planes = state.derive(layers, true)?;
        state.find_rivers();
        Ok((state, planes))
    }

    /// The planes after the first, all zero.
    pub fn new_layers(size: Size) -> Result<Vec<Layer>> {
        (1..PLANES).map(|_| Layer::zeroed(size)).collect()
    }

    /// Works out what the lie of the land gives each cell, and the whole texture, from layers that hold every other field.
    /// If they `lack_soil`, each cell gets the water that is usual there.
    pub fn derive(&mut self, mut layers: Vec<Layer>, lack_soil: bool) -> Result<Planes> {
        let (world, size, gauge) = (&self.world, self.world.placement.size, self.world.gauge());
        let (width, height) = (size.width as usize, size.height as usize);
        let (state, [growing, terrain]) = layers.split_at_mut(PAINT - 1) else {
            unreachable!("the overlay is added afterward")
        };
        // The terrain cannot be written while other threads read it, so the results wait in the texture.
        let (mut texels, mut lies): (Vec<Cell>, _) = (zeroed(size.cells())?, Lies::zeroed(size)?);
        for_each_chunk(&mut texels, STRIP * width, size.cells(), |strip, texels| {
            let rows = strip * STRIP..strip * STRIP + texels.len() / width;
            for cols in (0..width).step_by(BLOCK).map(|left| left..width.min(left + BLOCK)) {
                let given = self
                    .landscape
                    .lies(world, [cols.clone(), rows.clone()], |col, row| terrain.row(row)[col]);
                for (texels, given) in texels.chunks_mut(width).zip(given.chunks(cols.len())) {
                    texels[cols.clone()].copy_from_slice(bytemuck::cast_slice(given));
                }
            }
        });
        let planes = terrain.rows_mut(0..height).zip(growing.rows_mut(0..height));
        let mut rows: Vec<_> =
            planes.zip(texels.chunks_mut(width).zip(lies.rows_mut(0..height))).collect();
        // The helper threads must not find this still to be done.
        world.atlas();
        for_each_chunk(&mut rows, STRIP, size.cells(), |strip, rows| {
            for (row, ((terrain, growing), (texels, lies))) in (strip * STRIP..).zip(rows) {
                for ((terrain, lie), &texel) in
                    terrain.iter_mut().zip(lies.iter_mut()).zip(&**texels)
                {
                    let given: Given = bytemuck::cast(texel);
                    given.put_in(terrain);
                    *lie = given.lie;
                }
                let usual = world.usual(row, 0..width, [terrain, growing], lies);
                for (cell, [_, soil]) in growing.iter_mut().zip(&usual).filter(|_| lack_soil) {
                    *cell =
                        FIELDS.soil.set(i32::from_le_bytes(*cell), (*soil).into()).to_le_bytes();
                }
                let state: [&[Cell]; PLANES] = std::array::from_fn(|plane| match plane {
                    0 | TERRAIN => &terrain[..width],
                    PAINT => &growing[..width],
                    _ => &state[plane - 1].row(row)[..width],
                });
                for (col, (texel, [warmest, _])) in
                    texels[..width].iter_mut().zip(usual).enumerate()
                {
                    let ground = Ground::unpack(state.map(|cells| i32::from_le_bytes(cells[col])));
                    *texel = ground.texel(warmest.into(), gauge).to_le_bytes();
                }
            }
        });
        self.lies = lies;
        Ok(Planes { first: Plane::new(size, texels), layers })
    }

    pub fn lookout<'a>(
        &'a self,
        planes: &'a Planes,
        sample: &'a super::ground::Sample,
    ) -> Lookout<'a> {
        Lookout::new(&self.world, &self.landscape, &planes.layers[TERRAIN - 1], sample)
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
            .filter(|(body, _)| **body == Body::LAND)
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
        let surface = body.surface(self.smallest_sea);
        let height = match surface {
            Surface::Lake if level < 0.0 => self.height(map, level).min(-1),
            _ => self.height(map, body.top(level)),
        };
        (FIELDS.height.pack(height) | FIELDS.surface.pack(body.code(self.smallest_sea)))
            .to_le_bytes()
    }

    /// The texture's first byte, which is the warmest month, and the usual water in the soil, for some cells of a row.
    /// It takes their own words of terrain and of paint, and their lies.
    pub fn usual(
        &self,
        row: usize,
        cols: Range<usize>,
        [terrain, paint]: [&[Cell]; 2],
        lies: &[u16],
    ) -> Vec<[u8; 2]> {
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
        let tilt = tilt(self.degrees_at_row(row));
        // Two passes, so that the compiler can give the second to SIMD.
        let at_sea_level = |col: usize| {
            let (left, across) = self.lattice[0].locate(col);
            let [west, east] = [left, left + 1].map(|point| points[point - around.start]);
            [0, 1, 2].map(|at| west[at] + (east[at] - west[at]) * (across as f32 / 256.0))
        };
        let airs: Vec<[f32; 3]> = cols.map(at_sea_level).collect();
        let of_cell = |(&[warmest, mean, mm], ((&terrain, &paint), &lie)): (
            &[f32; 3],
            ((&Cell, &Cell), &u16),
        )| {
            let ground = Ground::on(terrain).with_paint(paint);
            let warmer = ground.usually_warmer(Lie::unpack(lie.into()));
            let soil =
                usual_soil(mean + FIELDS.heat.amount(warmer), mm * ground.usually_wetter(), tilt);
            let soil = if ground.is_land() { soil } else { FULL_SOIL };
            [byte_of_heat((warmest * DEGREE as f32) as i32 + warmer) as u8, soil as u8]
        };
        airs.iter().zip(terrain.iter().zip(paint).zip(lies)).map(of_cell).collect()
    }
}
