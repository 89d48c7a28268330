//! Taking a step: on the CPU, as the twin of `shaders/simulation_step.wgsl`, or as jobs for that shader.

use std::ops::Range;

use super::calendar::TICK;
use super::ground::{Gauge, Ground, PLANES, TERRAIN, Words, words_at};
use super::lattice::mix;
use super::sky::{DEGREE, Point, Sky};
use super::step::{Step, Sweep};
use super::tick::Tick;
use super::world::tilt;
use crate::base::area::Area;
use crate::base::parallel::{for_each_chunk, map_range};
use crate::overlay::Overlay;
#[cfg(gpu)]
use crate::protocol::{Footprint, Job, Kernel, shaders};
use crate::store::{Plane, Writer};

#[cfg(gpu)]
pub static STEP: Kernel = Kernel {
    name: "simulation_step",
    source: shaders!(
        "common",
        "compute",
        "layers",
        "overlay",
        "ground",
        "simulation_tick",
        "simulation_step"
    ),
    has_layers: true,
    has_table: false,
};

/// The most cells that the CPU steps before it writes them back.
const AT_ONCE: usize = 1 << 16;

/// Even a real day's air strays this far either side of its mean, as far as snow can tell.
const LEAST_SPREAD: f32 = 2.0;

/// The even spread that melts as much snow as a bell curve of deviation 1.
const SPREAD_PER_DEVIATION: f32 = 1.6;

/// A step, as it is for one rectangle of cells.
pub struct Piece<'a> {
    step: &'a Step,
    cols: Range<usize>,
    /// The lattice's points around the rectangle.
    points: [Range<usize>; 2],
    /// For each tick, its words, and the temperature and precipitation at each point.
    skies: Vec<([u32; 4], Vec<[i32; 2]>)>,
}

/// How one cell's air follows from that of the lattice.
struct Place {
    /// The interval that it lies in, and the weight of that one's second point.
    interval: usize,
    across: i32,
    warmer: i32,
    wetter: i32,
    storm: i32,
    overlay: Overlay,
}

impl Step {
    pub fn run(&self, planes: &mut [Plane]) {
        let width = self.world.placement.size.width as usize;
        for rows in self.bands().into_iter().flat_map(|band| cut(band, AT_ONCE / width)) {
            let piece = Piece::new(self, 0..width, &rows);
            let mut cells: Vec<Words> = vec![[0; 4]; rows.len() * width];
            let (old, work) = (&*planes, 4 * cells.len() * self.ticks.count);
            for_each_chunk(&mut cells, width, work, |at, cells| {
                let row = rows.start + at;
                (row * width..)
                    .zip(&mut *cells)
                    .for_each(|(index, cell)| *cell = words_at(old, index));
                let overlay = |col: usize| {
                    old.get(PLANES)
                        .map_or(Overlay::default(), |plane| Overlay::of(plane.row(row)[col]))
                };
                piece.step_row(row, cells, overlay, |_, _| {});
            });
            let mut area = Area::default();
            rows.clone().for_each(|row| area.add_span(row, 0..width, 0));
            for (index, plane) in planes[..TERRAIN].iter_mut().enumerate() {
                plane.write_area(&area, Writer::Step, |here, line| {
                    let new = &cells[(here.row - rows.start) * width..];
                    line.iter_mut()
                        .zip(new)
                        .for_each(|(cell, new)| *cell = new[index].to_le_bytes());
                });
            }
        }
    }

    /// The step as jobs whose records, and whose skies, take about `quads` at most.
    #[cfg(gpu)]
    pub fn jobs(&self, quads: usize) -> Vec<Job> {
        let (width, [across, down]) =
            (self.world.placement.size.width as usize, self.world.lattice);
        let per_row = width.div_ceil(4).next_multiple_of(16);
        let quads_a_plane = (quads / TERRAIN).max(per_row);
        let intervals = quads / (self.ticks.count.max(1) * across.points);
        let most_rows = (quads_a_plane / per_row).min(down.cells_in(intervals.saturating_sub(1)));
        let jobs_of = |rows: Range<usize>| {
            let (piece, mut area) = (Piece::new(self, 0..width, &rows), Area::default());
            rows.for_each(|row| area.add_span(row, 0..width, piece.tag(row)));
            area.split(quads_a_plane, width).into_iter().map(move |area| piece.job(area))
        };
        self.bands().into_iter().flat_map(|band| cut(band, most_rows)).flat_map(jobs_of).collect()
    }

    fn sky_of(
        &self,
        sky: &Sky<'_>,
        tick: usize,
        [cols, rows]: &[Range<usize>; 2],
    ) -> ([u32; 4], Vec<[i32; 2]>) {
        let (calendar, [start, end]) = (&self.after.calendar, self.ticks.interval(tick));
        // An ordinary tick has the sky of its start, which is the one drawn. A long one has that of its middle.
        let moment = start + (end - start - TICK) / 2;
        let (date, mut points) =
            (calendar.date(moment), Vec::with_capacity(cols.len() * rows.len()));
        for row in rows.clone() {
            match self.weather {
                Some(own) => points.resize(
                    points.len() + cols.len(),
                    Point::still(own.celsius, own.precipitation_mm_per_day),
                ),
                None if self.ticks.is_typical => {
                    sky.normal_row(moment, row, cols.clone(), &mut points)
                }
                None => sky.row(moment, row, cols.clone(), &mut points),
            }
        }
        let spreads = [1.0, -1.0, 0.0].map(|tilt| {
            let stray = self
                .weather
                .map_or_else(|| sky.hidden_stray(&date, tilt, !self.ticks.is_typical), |_| 0.0);
            let hidden = SPREAD_PER_DEVIATION * stray;
            ((hidden * hidden + LEAST_SPREAD * LEAST_SPREAD).sqrt() * DEGREE) as u32
        });
        // Multiples of the golden ratio fill a range more evenly than random numbers do.
        let dither = ((start >> 16) as u32).wrapping_mul(0x9e37_79b9) >> 20;
        let anomaly = (self.after.anomaly_celsius() * DEGREE) as i16;
        let air = |point: &Point| {
            [point.celsius.saturating_add(anomaly).into(), point.precipitation.into()]
        };
        (
            Tick::words(calendar.length(start, end), dither, date.sun, spreads),
            points.iter().map(air).collect(),
        )
    }
}

fn cut(band: Range<usize>, most: usize) -> impl Iterator<Item = Range<usize>> {
    let most = most.max(1);
    band.clone().step_by(most).map(move |top| top..band.end.min(top + most))
}

impl<'a> Piece<'a> {
    pub fn new(step: &'a Step, cols: Range<usize>, rows: &Range<usize>) -> Self {
        let ([across, down], sky) =
            (step.world.lattice, Sky::new(&step.world, &step.after.calendar));
        let points = [across.around(&cols), down.around(rows)];
        let work = 8 * step.ticks.count * points[0].len() * points[1].len();
        let skies = map_range(step.ticks.count, work, |tick| step.sky_of(&sky, tick, &points));
        Self { step, cols, points, skies }
    }

    fn ticks_of(&self, row: usize) -> Range<usize> {
        self.step.ticks.taken(Sweep::new(&self.step.world.placement).turn(row))
    }

    fn tilt_of(&self, row: usize) -> i32 {
        (tilt(self.step.world.degrees_at_row(row)) * 256.0) as i32
    }

    /// Steps its cells of one row, and shows them to `watch` after each tick.
    pub fn step_row(
        &self,
        row: usize,
        cells: &mut [Words],
        overlay: impl Fn(usize) -> Overlay,
        mut watch: impl FnMut(usize, &[Ground]),
    ) {
        let (Step { world, weather, ticks, .. }, taken) = (self.step, self.ticks_of(row));
        if taken.is_empty() {
            return;
        }
        let (gauge, tilt, count) =
            (Gauge::new(world.options.full_snow_cm), self.tilt_of(row), self.points[0].len());
        let (top, down) = world.lattice[1].locate(row);
        let mut grounds: Vec<Ground> = cells.iter().map(|&words| Ground::read(words)).collect();
        let place = |(col, ground): (usize, &Ground)| {
            let ((left, across), overlay) = (world.lattice[0].locate(col), overlay(col));
            Place {
                interval: left - self.points[0].start,
                across,
                warmer: ground.warmer() + 16 * overlay.warmth,
                wetter: if weather.is_some() { 256 } else { ground.wetter() },
                // A storm is weather, which a typical year leaves out.
                storm: if ticks.is_typical { 0 } else { 16 * overlay.precipitation },
                overlay,
            }
        };
        let places: Vec<Place> = self.cols.clone().zip(&grounds).map(place).collect();
        let mut line = vec![[[0; 2]; 2]; count - 1];
        for at in taken.clone() {
            let (words, points) = &self.skies[at];
            let (tick, points) =
                (Tick::new(*words, tilt), &points[(top - self.points[1].start) * count..]);
            let between_rows = |point: usize| {
                [0, 1].map(|field| mix(points[point][field], points[count + point][field], down))
            };
            (0..)
                .zip(&mut line)
                .for_each(|(left, ends)| *ends = [between_rows(left), between_rows(left + 1)]);
            let (is_first, is_last) = (ticks.starts_bare && at == 0, at + 1 == taken.end);
            for (ground, &Place { interval, across, warmer, wetter, storm, overlay }) in
                grounds.iter_mut().zip(&places)
            {
                let [left, right] = line[interval];
                let air = (mix(left[0], right[0], across) + warmer).clamp(-0x7fff, 0x7fff);
                if is_first {
                    ground.start_bare(air);
                }
                let before = ground.depth;
                let falling = (((mix(left[1], right[1], across) * wetter) >> 8) + storm).max(0);
                tick.take(ground, air, overlay.let_through(falling));
                if is_last {
                    ground.snow_before =
                        gauge.byte(if ticks.is_typical { ground.depth } else { before });
                }
            }
            watch(at, &grounds);
        }
        for (words, ground) in cells.iter_mut().zip(&grounds) {
            let written = ground.write(words[0], gauge);
            words[..TERRAIN].copy_from_slice(&written);
        }
    }
}

/// `simulation_step.wgsl` describes what a job holds.
#[cfg(gpu)]
impl Piece<'_> {
    fn tag(&self, row: usize) -> u32 {
        let Range { start, end } = self.ticks_of(row);
        start as u32 | (end as u32) << 8 | (self.tilt_of(row) as u32) << 16
    }

    fn job(&self, area: Area) -> Job {
        let (Step { world, weather, ticks, .. }, count) = (self.step, self.points[0].len());
        let mut words = Vec::with_capacity(self.skies.len() * (1 + self.skies[0].1.len()));
        for (own, points) in &self.skies {
            words.push(*own);
            let corners = |first: usize| {
                [0, 1, count, count + 1]
                    .map(|corner| points[first + corner])
                    .map(|[air, falling]| air << 16 | falling)
            };
            let firsts = (0..points.len() - count).filter(|first| first % count != count - 1);
            words.extend(firsts.map(|first| corners(first).map(|corner| corner as u32)));
        }
        let [across, down] =
            [0, 1].map(|axis| world.lattice[axis].starting_at(self.points[axis].start));
        let flags = i32::from(ticks.is_typical)
            | i32::from(weather.is_some()) << 1
            | i32::from(ticks.starts_bare) << 2;
        let sizes = [count - 1, words.len() / self.skies.len()].map(|size| size as i32);
        let full = Gauge::new(world.options.full_snow_cm).full;
        Job {
            settings: [across[0], across[1], down[0], down[1], sizes[0], sizes[1], full, flags],
            words,
            weight: ticks.count.div_ceil(4) as u64,
            ..Job::new(&STEP, Footprint::new(0..TERRAIN, area))
        }
    }
}
