//! Taking a step on the CPU. It is the twin of `shaders/simulation_step.wgsl`.

use std::ops::{Range, RangeInclusive};

use fearless_simd::{Level, Simd, dispatch, i32x8};

use super::skies::Skies;
use super::{FALLING_PER_STORM, Step, WARMER_PER_WARMTH};
use crate::base::cell::Cell;
use crate::base::lanes::{Lanes, Mask};
use crate::base::parallel::for_each_chunk;
use crate::model::simulation::ground::{FIELDS, Ground, PLANES, Sample, TERRAIN, Tick};
use crate::model::simulation::sky::lattice::mix;
use crate::overlay::Overlay;
use crate::store::Planes;

/// This many cells take all their ticks before the next begin, so that they stay in the nearest cache.
const BLOCK: usize = 256;

/// Threads take rows in strips of about this many cells.
const STRIP: usize = 1 << 14;

/// Some neighbouring cells of one row, in every plane.
struct Line<'a> {
    row: usize,
    first_col: usize,
    /// Those that a step writes, from the texture on.
    written: [&'a mut [Cell]; TERRAIN],
    terrain: &'a [Cell],
    overlay: Option<&'a [Cell]>,
}

/// How the air of some cells follows from that of the lattice.
struct Place<L> {
    /// The intervals that they lie in, each one's own, and the weight of that one's second point.
    intervals: RangeInclusive<usize>,
    interval: L,
    across: L,
    warmer: L,
    wetter: L,
    storm: L,
    /// The share of rain and snow that gets past its shelter, out of 256.
    open: L,
}

impl Step {
    pub fn run(&self, planes: &mut Planes) {
        self.run_with(Level::new(), planes);
    }

    fn run_with(&self, level: Level, Planes { first, layers }: &mut Planes) {
        let width = self.world.placement.size.width as usize;
        let (state, rest) = layers.split_at_mut(TERRAIN - 1);
        for rows in self.bands() {
            let skies = Skies::new(self, &(0..width), &rows);
            first.write_rows(rows.clone(), |texels| {
                let mut texels = texels.chunks_exact_mut(width);
                let mut state: Vec<_> =
                    state.iter_mut().map(|layer| layer.rows_mut(rows.clone())).collect();
                let line = |row: usize| Line {
                    row,
                    first_col: 0,
                    written: std::array::from_fn(|plane| {
                        if plane == 0 { texels.next() } else { state[plane - 1].next() }
                            .unwrap_or_default()
                    }),
                    terrain: rest[0].row(row),
                    overlay: rest.get(1).map(|overlay| overlay.row(row)),
                };
                let mut lines: Vec<Line<'_>> = rows.clone().map(line).collect();
                let work = lines.len() * width * self.ticks.count;
                for_each_chunk(&mut lines, STRIP.div_ceil(width), work, |_, lines| {
                    dispatch!(level, simd => step_lines(simd, &skies, lines));
                });
            });
        }
    }

    /// Takes one cell through the step, and shows it to `watch` after each tick, with that tick's number.
    pub(super) fn run_one(&self, sample: &mut Sample, watch: impl FnMut(usize, &Ground)) {
        let (col, row) = (sample.col, sample.row);
        let skies = Skies::new(self, &(col..col + 1), &(row..row + 1));
        let (written, rest) = sample.cells.split_at_mut(TERRAIN);
        let mut written = written.chunks_mut(1);
        let mut line = Line {
            row,
            first_col: col,
            written: std::array::from_fn(|_| written.next().unwrap_or_default()),
            terrain: &rest[..1],
            overlay: Some(&rest[1..]),
        };
        step_line::<i32>((), &skies, &mut line, &mut Vec::new(), watch);
    }
}

#[inline(always)]
fn step_lines<S: Simd>(simd: S, skies: &Skies<'_>, lines: &mut [Line<'_>]) {
    let (mut block, mut narrow) = (Vec::new(), Vec::new());
    for line in lines {
        // In a game's debug build each SIMD instruction is several calls, so one cell at a time is far faster.
        if cfg!(unoptimised) {
            step_line::<i32>((), skies, line, &mut narrow, |_, _| {});
        } else {
            step_line::<i32x8<S>>(simd, skies, line, &mut block, |_, _| {});
        }
    }
}

/// `block` is only room to work in.
#[inline(always)]
fn step_line<L: Lanes>(
    simd: L::Simd,
    skies: &Skies<'_>,
    line: &mut Line<'_>,
    block: &mut Vec<(Ground<L>, Place<L>)>,
    mut watch: impl FnMut(usize, &Ground<L>),
) {
    let (ticks, taken, gauge) = (&skies.step.ticks, skies.taken_by(line.row), skies.step.gauge());
    let (rules, airs) = between_rows(skies, line.row, taken.clone());
    let width = if taken.is_empty() { 0 } else { line.terrain.len() };
    for start in (0..width).step_by(BLOCK) {
        let firsts = (start..width.min(start + BLOCK)).step_by(L::COUNT);
        block.clear();
        for at in firsts.clone() {
            let mut words = [L::load(simd, &line.terrain[at..]); PLANES];
            for (word, cells) in words.iter_mut().zip(&line.written).skip(1) {
                *word = L::load(simd, &cells[at..]);
            }
            let ground = Ground::unpack(words);
            block.push((ground, Place::new(skies, line, at, &ground)));
        }
        for ((at, rule), airs) in taken.clone().zip(&rules).zip(airs.chunks(skies.points[0].len()))
        {
            let (is_first, is_last) = (ticks.starts_bare && at == 0, at + 1 == taken.end);
            for (ground, place) in block.iter_mut() {
                let (air, falling) = place.air(airs);
                if is_first {
                    *ground = ground.bare();
                    ground.heat = ground.is_land().choose(air, air.at_least(0));
                }
                if is_last {
                    ground.snow_before = gauge.snow_byte(ground.depth);
                }
                rule.take(ground, air, falling);
                if is_last && ticks.is_typical {
                    ground.snow_before = gauge.snow_byte(ground.depth);
                }
                watch(at, ground);
            }
        }
        for (at, (ground, _)) in firsts.zip(block.iter()) {
            let mut words = ground.pack();
            words[0] = ground.texel(L::load(simd, &line.written[0][at..]), gauge);
            for (word, cells) in words.iter().zip(&mut line.written) {
                word.store(&mut cells[at..]);
            }
        }
    }
}

/// Some ticks as they are for one row, and for each of them the sky where the row crosses each column of points.
fn between_rows(skies: &Skies<'_>, row: usize, ticks: Range<usize>) -> (Vec<Tick>, Vec<[i32; 2]>) {
    let ((top, down), count) = (skies.step.world.lattice[1].locate(row), skies.points[0].len());
    let (ticks, tilt) = (&skies.ticks[ticks], skies.tilt_of(row));
    let mut airs = Vec::with_capacity(ticks.len() * count);
    for (_, points) in ticks {
        let (above, below) = points[(top - skies.points[1].start) * count..].split_at(count);
        let blend = |(above, below): (&[i32; 2], &[i32; 2])| {
            [mix(above[0], below[0], down), mix(above[1], below[1], down)]
        };
        airs.extend(above.iter().zip(below).map(blend));
    }
    (ticks.iter().map(|(words, _)| Tick::new(*words, tilt)).collect(), airs)
}

impl<L: Lanes> Place<L> {
    /// For the cells of `line` from `at` on.
    #[inline(always)]
    fn new(skies: &Skies<'_>, line: &Line<'_>, at: usize, ground: &Ground<L>) -> Self {
        let (Step { world, weather, ticks, .. }, simd) = (skies.step, ground.surface.simd());
        let (axis, first_point) = (&world.lattice[0], skies.points[0].start);
        let [first, last] = [at, line.terrain.len().min(at + L::COUNT) - 1];
        let (point, across) = axis.locate_each(L::counting(simd) + (line.first_col + first) as i32);
        let overlay = Overlay::unpack(match line.overlay {
            Some(cells) => L::load(simd, &cells[at..]),
            None => L::splat(simd, 0),
        });
        Self {
            intervals: axis.locate(line.first_col + first).0 - first_point
                ..=axis.locate(line.first_col + last).0 - first_point,
            interval: point - first_point as i32,
            across,
            warmer: ground.warmer() + overlay.warmth * WARMER_PER_WARMTH,
            wetter: if weather.is_some() { L::splat(simd, 256) } else { ground.wetter() },
            // A storm is weather, which a typical year leaves out.
            storm: overlay.precipitation * if ticks.is_typical { 0 } else { FALLING_PER_STORM },
            open: (overlay.shelter + (overlay.shelter >> 7)).short_of(256),
        }
    }

    /// Their temperature, and what falls on them, under the sky along their row.
    #[inline(always)]
    fn air(&self, airs: &[[i32; 2]]) -> (L, L) {
        let (simd, first) = (self.across.simd(), *self.intervals.start());
        let ([a, b], [c, d]) = (airs[first], airs[first + 1]);
        let mut ends = [L::splat(simd, a), L::splat(simd, b), L::splat(simd, c), L::splat(simd, d)];
        for interval in first + 1..self.intervals.end() + 1 {
            let is_in = self.interval.is(interval as i32);
            for (end, &value) in ends.iter_mut().zip(airs[interval..].as_flattened()) {
                *end = is_in.choose(value, *end);
            }
        }
        let air = mix(ends[0], ends[2], self.across) + self.warmer;
        let from_sky = (mix(ends[1], ends[3], self.across) * self.wetter) >> 8;
        let most = FIELDS.heat.most();
        (air.within(-most, most), ((from_sky + self.storm).at_least(0) * self.open) >> 8)
    }
}

#[cfg(all(test, gpu))]
mod tests {
    use super::*;
    use crate::season::Advance;
    use crate::{
        Adapters, Climate, ClimateData, ClimateGrid, HeightMap, Influence, Region, SeasonCycle,
        SimulationOptions,
    };

    /// The widest instructions here, the narrowest, and on x86 those between.
    fn levels() -> Vec<Level> {
        let between = None;
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let between = Level::new().as_sse4_2().map(Simd::level).or(between);
        [Level::new(), Level::baseline()].into_iter().chain(between).collect()
    }

    #[test]
    fn every_form_of_the_rule_gives_the_gpus_bytes() -> crate::Result<()> {
        let (device, queue) = crate::headless(Adapters::Any)?;
        let mut rng = fastrand::Rng::with_seed(2);
        // Lanes that end short, and lanes that span one interval of the lattice, two, and eight.
        for width in [13, 203, 1003] {
            let map =
                HeightMap::new(width, 9, (0..9 * width).map(|_| 9.0 * rng.f32() - 3.0).collect())?;
            let mut start = ClimateGrid::simulate(&map, &SimulationOptions::planet())?;
            let frost =
                Influence::new(Region::Disc { col: 5, row: 1, radius: 6.0 }).with_celsius(-200.0);
            start.set_influence(1, frost.with_precipitation_mm_per_day(600.0))?;
            start.set_shelter_in(Region::Disc { col: 9, row: 2, radius: 3.0 }, 0.7);
            let (mut gpu, mut seasons) =
                (ClimateData::new(&device, &queue, start.clone())?, SeasonCycle::default());
            let mut forms: Vec<_> =
                levels().into_iter().map(|level| (level, start.planes.clone())).collect();
            let mut alone = Sample::of(&start.site(6, 1)).unwrap();
            for days in [0.0, 0.01, 1.0, 3.0, 30.0] {
                seasons.advance_days(days)?;
                let state = gpu.mirror().meta.model.simulation().unwrap();
                for step in state.steps(&seasons, Advance::AtOnce) {
                    forms.iter_mut().for_each(|(level, planes)| step.run_with(*level, planes));
                    step.run_one(&mut alone, |_, _| {});
                }
                seasons.apply(&mut gpu);
                gpu.sync()?;
                for (level, planes) in &forms {
                    assert_eq!(planes.checksum(PLANES), gpu.mirror().checksum(), "{level:?}");
                }
                assert_eq!(alone.cells, Sample::of(&gpu.mirror().site(6, 1)).unwrap().cells);
            }
        }
        Ok(())
    }
}
