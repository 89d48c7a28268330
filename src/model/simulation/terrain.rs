//! What a map gives a climate: its terrain plane, and the texture's first two bytes. A save leaves those out,
//! so what this makes of a given map can never change.

use std::ops::Range;
use std::sync::Arc;

use super::geography::Air;
use super::ground::{Ground, LOWEST_METRES, METRES, PLANES, TERRAIN, byte_of_heat};
use super::normals::mix;
use super::sky::DEGREE;
use super::world::{World, tilt};
use super::{SimulationOptions, State};
use crate::base::cell::Cell;
use crate::base::error::Result;
use crate::base::options::Options;
use crate::base::parallel::for_each_chunk;
use crate::base::size::zeroed;
use crate::map::{Body, HeightMap, Surface};
use crate::store::Plane;

/// The slope, as rise over run, at which a hillside has half of all the sun or shade that one can have.
const HALF_SUN: f32 = 0.35;

/// The surfaces, by the number that the terrain plane holds.
pub const BODIES: [Body; 3] = [Body::Land, Body::Lake, Body::Sea];

impl State {
    /// A climate that has no snow and no ice.
    pub fn simulate(map: &HeightMap, options: &SimulationOptions) -> Result<(Self, Vec<Plane>)> {
        options.check_ranges()?;
        let bodies = map.bodies()?;
        let world = World::of_map(map, bodies, options);
        let planes = world.planes(world.terrain(map, bodies)?)?;
        Ok((
            Self::new(Arc::new(world)),
            planes.map(|cells| Plane::new(map.placement.size, cells)).into(),
        ))
    }
}

impl World {
    pub fn terrain(&self, map: &HeightMap, bodies: &[Body]) -> Result<Vec<Cell>> {
        let (width, cells) = (map.width() as usize, self.placement.size.cells());
        let mut terrain = zeroed(cells)?;
        for_each_chunk(&mut terrain, width, cells, |row, line| {
            self.fill_terrain(map, bodies, row, 0..width, line)
        });
        Ok(terrain)
    }

    /// The planes of a new climate on `terrain`.
    pub fn planes(&self, terrain: Vec<Cell>) -> Result<[Vec<Cell>; PLANES]> {
        let (width, cells) = (self.placement.size.width as usize, terrain.len());
        let mut first = zeroed(cells)?;
        // The helper threads must not find this still to be done.
        self.atlas();
        for_each_chunk(&mut first, width, cells, |row, line| {
            self.fill_first(row, 0..width, &terrain[row * width..], line)
        });
        Ok([first, zeroed(cells)?, zeroed(cells)?, terrain])
    }

    /// A level as the terrain plane holds it: in 256ths of a metre above the lowest that it can.
    pub(super) fn height(&self, level: f32) -> i32 {
        let metres = f64::from(level) * self.options.level_metres - f64::from(LOWEST_METRES);
        ((256.0 * metres + 0.5) as i32).clamp(0, 256 * METRES - 1)
    }

    fn fill_terrain(
        &self,
        map: &HeightMap,
        bodies: &[Body],
        row: usize,
        cols: Range<usize>,
        line: &mut [Cell],
    ) {
        let heights =
            |tops: Vec<f32>| tops.into_iter().map(|level| self.height(level)).collect::<Vec<_>>();
        let rows =
            [-1, 0, 1].map(|down| map.tops(bodies, row as i64 + down, cols.clone()).map(heights));
        let bodies = &bodies[row * map.width() as usize..][cols];
        self.fill_terrain_from(row, rows.each_ref().map(Option::as_deref), bodies, line);
    }

    /// From the heights of some cells of a row, and of those above and below them where they are known.
    pub fn fill_terrain_from(
        &self,
        row: usize,
        [above, here, below]: [Option<&[i32]>; 3],
        bodies: &[Body],
        line: &mut [Cell],
    ) {
        let (rows_apart, here) =
            (above.iter().chain(&below).count().max(1), here.unwrap_or_default());
        let [above, below] = [above, below].map(|heights| heights.unwrap_or(here));

        let run = self.options.cell_metres_in(self.placement.world) * rows_apart as f64;
        let [top, bottom] = self.options.degrees_north();
        let northward = (if top >= bottom { 1.0 } else { -1.0 } / 256.0 / run) as f32;
        // In the tropics the sun passes overhead, and no side of a hill is the sunny one.
        let strength = 127.0 * tilt(self.degrees_at_row(row));

        for (col, (cell, body)) in line.iter_mut().zip(bodies).enumerate() {
            let (surface, height) = (body.surface(self.options.spans_globe), here[col] as u32);
            let slope = (above[col] - below[col]) as f32 * northward;
            let sun = if surface == Surface::Land {
                strength * slope / (slope.abs() + HALF_SUN)
            } else {
                0.0
            };
            let [low, high] = ((height >> 8) as u16 | (surface as u16) << 14).to_le_bytes();
            *cell = [low, high, sun as i8 as u8, height as u8];
        }
    }

    pub(super) fn fill_first(
        &self,
        row: usize,
        cols: Range<usize>,
        terrain: &[Cell],
        line: &mut [Cell],
    ) {
        let around = self.lattice[0].around(&cols);
        let points: Vec<Air> =
            around.clone().map(|point| self.air_between_rows(point, row)).collect();
        for (col, (cell, &terrain)) in cols.zip(line.iter_mut().zip(terrain)) {
            let mut words = [0; PLANES];
            words[TERRAIN] = u32::from_le_bytes(terrain);
            let (ground, (left, across)) = (Ground::stored(words), self.lattice[0].locate(col));
            let Air { celsius: [mean, cos, sin], precipitation, .. } =
                mix(&points[left - around.start], &points[left + 1 - around.start], across);
            let mean = mean + ground.warmer() as f32 / DEGREE;
            let warmest = byte_of_heat(((mean + (cos * cos + sin * sin).sqrt()) * DEGREE) as i32);

            // Moisture weighs what falls against what the heat would dry: about 0.15 at the edge of a desert,
            // and 0.6 in a temperate forest. As under classic, only water has 1.
            let (fallen, dried) =
                (precipitation[0] * ground.wetter() as f32 / 256.0, 380.0 + 22.0 * mean.max(0.0));
            let moisture = (250.0 * fallen * fallen / (fallen * fallen + dried * dried)) as u8;
            *cell = [warmest as u8, if ground.surface == 0 { moisture } else { 255 }, 0, 255];
        }
    }
}

/// The height that a cell of the terrain plane was made from.
pub fn height_of([low, high, _, fraction]: Cell) -> i32 {
    i32::from_le_bytes([fraction, low, high & 0x3f, 0])
}

pub fn body_of(cell: Cell) -> Body {
    BODIES[usize::from(cell[1] >> 6).min(2)]
}
