//! A simulated climate from its record. The present model derives all that the record leaves out.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::beyond;
use super::record::*;
use super::restore::Terrain;
use crate::base::cell::Cell;
use crate::base::error::{Error, Result};
use crate::base::parallel::for_each_chunk;
use crate::map::{Body, HeightMap, Placement};
use crate::model::simulation::ground::{
    self, FIELDS, Ground, PLANES, RUNNING_WATER, StoredField, TERRAIN,
};
use crate::model::simulation::{
    Beyond, Calendar, Landscape, Now, Overview, Reached, Script, State, World,
};
use crate::store::{Layer, Planes};

/// Strips are decoded this many at a time, so that a damaged save stops before much memory is touched.
const STRIPS_AT_ONCE: usize = 16;

/// One row of each plane after the first.
type Row<'a> = [&'a mut [Cell]; PLANES - 1];

/// Whether the model has a place for what a save calls `name`.
pub fn is_known(name: &str) -> bool {
    name == ICE_CM || FIELDS.all().iter().any(|field| field.name == name)
}

pub fn restore(
    record: &Simulated<'_>,
    placement: &Placement,
    (terrain, is_standalone): (Terrain<'_>, bool),
    overlay: Option<Layer>,
) -> Result<(State, Planes)> {
    let cells = (record.cells)(terrain.map().filter(|_| !is_standalone))?;
    // A tile's bare cells do not know where its seas can be.
    let placed = terrain.map().map(|map| match terrain {
        Terrain::Changed(_) if map.placement != *placement => {
            Cow::Owned(map.clone().placed_at(*placement))
        }
        _ => Cow::Borrowed(map),
    });
    let changed = placed.as_deref().filter(|_| matches!(terrain, Terrain::Changed(_)));
    let world = Arc::new(world(record, placement, placed.as_deref(), changed)?);
    let filler = Filler {
        world: &world,
        cells: &cells,
        map: placed.as_deref(),
        new_bodies: changed.map(HeightMap::bodies).transpose()?,
        fingerprint: record.fingerprint.filter(|_| changed.is_none()),
    };
    let layers = filler.fill(State::new_layers(placement.size)?)?;
    let telling = if record.beyond.is_some() { changed } else { placed.as_deref() };
    let beyond = beyond(record, &world, telling, &layers[TERRAIN - 1])?;
    let mut state = state(record, State::new(world.clone(), Landscape::new(&world, beyond)));
    let mut planes = state.derive(layers, cells.find(FIELDS.soil.name).is_none())?;

    // A field that the save lacks starts as what is typical of its date.
    let is_lacking = |field: &StoredField| {
        field.plane < TERRAIN && !field.is_paint() && cells.find(field.name).is_none()
    };
    if state.has_begun && FIELDS.all().iter().any(is_lacking) {
        planes.layers.extend(overlay.clone());
        state.settling().run(&mut planes, &state.lies, &[]);
        planes.layers.truncate(PLANES - 1);
        planes = state.derive(filler.fill(planes.layers)?, false)?;
    }
    planes.layers.extend(overlay);
    Ok((state, planes))
}

/// `changed` is the map again, if it may differ from the one that the save was made on.
fn world(
    record: &Simulated<'_>,
    placement: &Placement,
    map: Option<&HeightMap>,
    changed: Option<&HeightMap>,
) -> Result<World> {
    let options = record.options;
    changed.into_iter().try_for_each(|map| options.check_heights(map))?;
    // 0.2 kept no overview of one place.
    let fresh = changed
        .or(map.filter(|map| record.overview.is_none() && map.placement == *placement))
        .map(|map| Ok(World::overview_of(map, map.bodies()?, &options)))
        .transpose()?;
    let overview = match (fresh.flatten(), &record.overview) {
        (None, Some(stored)) => Some(overview(stored, placement)?),
        (fresh, _) => fresh,
    };
    Ok(World::new(options, *placement, overview))
}

/// What `map` knows, and otherwise what the save holds.
fn beyond(
    record: &Simulated<'_>,
    world: &World,
    map: Option<&HeightMap>,
    terrain: &Layer,
) -> Result<Beyond> {
    let Beyond { mut margin, mut relief } =
        map.map(|map| world.beyond(map)).transpose()?.unwrap_or_default();
    let stored = record.beyond.as_ref();
    if margin.is_none() {
        margin = stored.and_then(|own| own.margin.as_ref()).map(beyond::margin_in).transpose()?;
    }
    if relief.is_none() {
        let own = world.relief_in(terrain);
        let stored = stored.and_then(|own| own.relief.as_ref());
        relief =
            stored.map(|raster| beyond::relief_in(raster, own.as_deref())).transpose()?.or(own);
    }
    Ok(Beyond { margin, relief })
}

/// Gives a new state the record's weather and time.
fn state(&Simulated { options, time, weather, .. }: &Simulated<'_>, mut state: State) -> State {
    state.script = Script::always(weather);
    if let Some(Time { clock, time_of_day, days_per_year, season_lengths, anomaly_celsius }) = time
    {
        let calendar = Calendar { days_per_year, season_lengths, ticks: 0, weather_shift: 0.0 };
        let calendar = calendar.with_ticks_per_day(options.ticks_per_day);
        let (moment, time_of_day) = (calendar.moment(clock), (time_of_day * 65_536.0) as u16);
        (state.now, state.has_begun) =
            (Now { calendar, clock, moment, time_of_day, anomaly_celsius, corrections: 0 }, true);
        state.reached = Reached { calendar, moment, waiting: 0 };
    }
    state
}

/// Each cell takes the stored one that lies under its middle, in case the model has come to want another size.
fn overview(stored: &Raster<'_>, placement: &Placement) -> Result<Overview> {
    let [width, height] = World::overview_size(placement);
    let [across, down] = [stored.size.width, stored.size.height].map(|side| side as usize);
    let under = |at: usize, ours: usize, theirs: usize| (2 * at + 1) * theirs / (2 * ours);
    let bytes = |name: &str, per_unit: f64| {
        let all = stored.all(name, per_unit)?;
        let cell = |at: usize| {
            all[under(at / width, height, down) * across + under(at % width, width, across)]
        };
        Ok((0..width * height).map(|at| cell(at).clamp(0, 255) as u8).collect())
    };
    Ok(Overview {
        width,
        height,
        land: bytes(LAND, 255.0)?,
        heights: bytes(METRES, 1.0 / Overview::METRES)?,
    })
}

/// Writes a record's cells into a climate's layers, and leaves the fields that it lacks as they are.
struct Filler<'a> {
    world: &'a World,
    cells: &'a Raster<'a>,
    map: Option<&'a HeightMap>,
    /// The map's own surfaces, if they are to replace the save's.
    new_bodies: Option<&'a [Body]>,
    /// What the map must have.
    fingerprint: Option<Fingerprint>,
}

impl Filler<'_> {
    fn fill(&self, mut layers: Vec<Layer>) -> Result<Vec<Layer>> {
        let (size, mut hash) = (self.cells.size, 0u64);
        let mut of_layers: Vec<_> =
            layers.iter_mut().map(|layer| layer.rows_mut(0..size.height as usize)).collect();
        let mut next_row = || -> Row<'_> {
            std::array::from_fn(|layer| of_layers[layer].next().unwrap_or_default())
        };
        for strips in self.cells.strips().chunks(STRIPS_AT_ONCE) {
            let with_rows = |strip: &Range<usize>| {
                (strip.clone(), strip.clone().map(|_| next_row()).collect(), Ok(0))
            };
            let mut strips: Vec<(_, Vec<Row<'_>>, Result<u64>)> =
                strips.iter().map(with_rows).collect();
            for_each_chunk(&mut strips, 1, size.cells(), |_, own| {
                let (strip, rows, result) = &mut own[0];
                *result = self.fill_strip(strip.clone(), rows);
            });
            for (_, _, result) in strips {
                hash = hash.wrapping_add(result?);
            }
        }
        drop(of_layers);
        let is_wrong = self.fingerprint.is_some_and(|fingerprint| fingerprint.hash != hash);
        if is_wrong { Err(Error::WrongMap) } else { Ok(layers) }
    }

    /// Returns the strip's share of the map's fingerprint.
    fn fill_strip(&self, strip: Range<usize>, rows: &mut [Row<'_>]) -> Result<u64> {
        let (cells, width) = (self.cells, self.cells.size.width as usize);
        let mut stored = (cells.read)(strip.clone())?;
        let mut take =
            |field: StoredField| cells.take(&mut stored, field.name, field.per_unit.into());
        let surfaces = take(FIELDS.surface).ok_or(Error::Damaged)?;
        if surfaces
            .iter()
            .fold(false, |is_bad, surface| is_bad | !(0..=RUNNING_WATER).contains(surface))
        {
            return Err(Error::Damaged);
        }
        let mut write = |field: StoredField, numbers: &[i32]| {
            for (row, numbers) in rows.iter_mut().zip(numbers.chunks(width)) {
                for (cell, &number) in row[field.plane - 1].iter_mut().zip(numbers) {
                    *cell = field.set(i32::from_le_bytes(*cell), number).to_le_bytes();
                }
            }
        };
        write(FIELDS.surface, &surfaces);
        let (heights, celsius) = (take(FIELDS.height), take(FIELDS.heat));
        for field in
            FIELDS.all().into_iter().filter(|&field| field.plane != TERRAIN && field != FIELDS.heat)
        {
            take(field).into_iter().for_each(|numbers| write(field, &numbers));
        }
        if let Some(mut heats) = celsius {
            let ice = cells
                .take(&mut stored, ICE_CM, ground::ICE_CM.into())
                .unwrap_or_else(|| vec![0; heats.len()]);
            for ((heat, ice), &surface) in heats.iter_mut().zip(ice).zip(&surfaces) {
                *heat = Ground { surface, ..Ground::default() }
                    .heat_for(FIELDS.heat.nearest(*heat), ice);
            }
            write(FIELDS.heat, &heats);
        }

        let Some(map) = self.map else {
            write(FIELDS.height, &heights.ok_or(Error::Damaged)?);
            return Ok(0);
        };
        let levels = &map.levels()[strip.start * width..strip.end * width];
        // A lake that has been filled to level 0 has the top that it had, so the fingerprint cannot tell.
        let is_filled =
            |(&level, &surface): (&f32, &i32)| level == 0.0 && surface != ground::DRY_LAND;
        let is_checked = self.fingerprint.is_some() && map.given_bodies().is_none();
        if is_checked && levels.iter().zip(&surfaces).any(is_filled) {
            return Err(Error::WrongMap);
        }
        let top = |(&level, &surface): (&f32, &i32)| {
            if surface == ground::DRY_LAND { level } else { Body::LAKE.top(level) }
        };
        let tops: Vec<f32> = levels.iter().zip(&surfaces).map(top).collect();
        let height = |(&level, &surface): (&f32, &i32)| {
            let body = Ground { surface, ..Ground::default() }.body();
            Ground::on(self.world.terrain(map, level, body)).height
        };
        write(FIELDS.height, &levels.iter().zip(&surfaces).map(height).collect::<Vec<_>>());
        if let Some(bodies) = self.new_bodies {
            let given = levels.chunks(width).zip(bodies[strip.start * width..].chunks(width));
            rows.iter_mut()
                .zip(given)
                .for_each(|(row, (levels, bodies))| self.reshape(row, map, levels, bodies));
        }
        let of_row = |(row, tops): (usize, &[f32])| {
            let (fingerprint, level) =
                (self.fingerprint?, map.unit_metres(self.world.options.level_metres));
            Some(Fingerprint::of_row(
                row,
                tops.iter().map(|&top| fingerprint.round(f64::from(top) * level)),
            ))
        };
        Ok(strip.zip(tops.chunks(width)).filter_map(of_row).fold(0, u64::wrapping_add))
    }

    /// Gives a row the map's surfaces, as terraforming would.
    fn reshape(&self, row: &mut Row<'_>, map: &HeightMap, levels: &[f32], bodies: &[Body]) {
        for (col, (&level, &body)) in levels.iter().zip(bodies).enumerate() {
            let terrain = self.world.terrain(map, level, body);
            if Ground::on(terrain).surface != Ground::on(row[TERRAIN - 1][col]).surface {
                let word = |plane: usize| {
                    plane.checked_sub(1).map_or(0, |layer| i32::from_le_bytes(row[layer][col]))
                };
                let mut ground = Ground::unpack(std::array::from_fn(word));
                ground.reshape(terrain);
                row.iter_mut()
                    .zip(&ground.pack()[1..])
                    .for_each(|(cells, word)| cells[col] = word.to_le_bytes());
            }
        }
    }
}
