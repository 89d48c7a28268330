//! Taking a step on the CPU. It is the twin of `shaders/simulation_step.wgsl`.

use std::ops::Range;

use fearless_simd::{Level, Simd, i32x8};

use super::doses::{Dose, pieces};
use super::place::Place;
use super::skies::Skies;
use super::{Dosed, Step};
use crate::base::cell::Cell;
use crate::base::lanes::{Lanes, Mask};
use crate::base::parallel::for_each_chunk;
use crate::model::simulation::ground::{FIRST_SOIL, Gauge, Ground, PLANES, Sample, TERRAIN, Tick};
use crate::model::simulation::sky::lattice::mix;
use crate::model::simulation::terrain::Lies;
use crate::overlay::PARTS;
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
    lies: &'a [u16],
    overlay: Option<&'a [Cell]>,
}

/// Some ticks as they are for one row, and for each of them the sky where the row crosses each column of points.
struct RowSky {
    ticks: Range<usize>,
    rules: Vec<Tick>,
    airs: Vec<[i32; 2]>,
}

impl Step {
    pub fn run(&self, planes: &mut Planes, lies: &Lies, dosed: &[Dosed]) {
        self.run_with(Level::new(), planes, lies, dosed);
    }

    fn run_with(
        &self,
        level: Level,
        Planes { first, layers }: &mut Planes,
        lies: &Lies,
        dosed: &[Dosed],
    ) {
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
                    lies: lies.row(row),
                    overlay: rest.get(1).map(|overlay| overlay.row(row)),
                };
                let mut lines: Vec<Line<'_>> = rows.clone().map(line).collect();
                let work = lines.len() * width * self.ticks.count;
                for_each_chunk(&mut lines, STRIP.div_ceil(width), work, |_, lines| {
                    step_lines_at(level, &skies, lines, dosed);
                });
            });
        }
    }

    /// Takes one cell through the step, and shows it to `watch` after each tick, with that tick's number.
    pub(super) fn run_one(
        &self,
        sample: &mut Sample,
        lies: &Lies,
        dosed: &[Dosed],
        watch: impl FnMut(usize, &Ground),
    ) {
        let (col, row) = (sample.col, sample.row);
        let skies = Skies::new(self, &(col..col + 1), &(row..row + 1));
        let (written, rest) = sample.cells.split_at_mut(TERRAIN);
        let mut written = written.chunks_mut(1);
        let mut line = Line {
            row,
            first_col: col,
            written: std::array::from_fn(|_| written.next().unwrap_or_default()),
            terrain: &rest[..1],
            lies: &lies.row(row)[col..],
            overlay: Some(&rest[1..]),
        };
        step_line::<i32>((), &skies, (&mut line, dosed), &mut Vec::new(), watch);
    }
}

/// Without SIMD it takes one cell at a time. `dispatch!` would make eight lanes of plain integers, which takes minutes to compile.
fn step_lines_at(level: Level, skies: &Skies<'_>, lines: &mut [Line<'_>], dosed: &[Dosed]) {
    macro_rules! if_it_has {
        ($instructions:ident) => {
            // In a game's debug build each SIMD instruction is several calls, so one cell at a time is far faster.
            if !cfg!(unoptimised) && let Some(simd) = level.$instructions() {
                return simd.vectorize(#[inline(always)] || step_lines::<i32x8<_>>(simd, skies, lines, dosed));
            }
        };
    }
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        if_it_has!(as_avx2);
        if_it_has!(as_sse4_2);
    }
    #[cfg(target_arch = "aarch64")]
    if_it_has!(as_neon);
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    if_it_has!(as_wasm_simd128);
    step_lines::<i32>((), skies, lines, dosed);
}

#[inline(always)]
fn step_lines<L: Lanes>(simd: L::Simd, skies: &Skies<'_>, lines: &mut [Line<'_>], dosed: &[Dosed]) {
    let mut block = Vec::new();
    for line in lines {
        step_line::<L>(simd, skies, (line, dosed), &mut block, |_, _| {});
    }
}

/// `block` is only room to work in.
#[inline(always)]
fn step_line<L: Lanes>(
    simd: L::Simd,
    skies: &Skies<'_>,
    (line, dosed): (&mut Line<'_>, &[Dosed]),
    block: &mut Vec<(Ground<L>, Place<L>)>,
    mut watch: impl FnMut(usize, &Ground<L>),
) {
    let (ticks, gauge) = (&skies.step.ticks, skies.step.world.gauge());
    let sky = between_rows(skies, line.row);
    for (cols, doses) in
        pieces(dosed, line.row, line.first_col..line.first_col + line.terrain.len())
    {
        let (cells, done) =
            (cols.start - line.first_col..cols.end - line.first_col, doses.len().min(1));
        for (at, dose) in cells.clone().zip(doses) {
            take_dose(skies, &sky, line, at, dose);
            watch(sky.ticks.start, &line.load::<L>(simd, skies, at..at + 1).0);
        }
        for start in cells.clone().step_by(BLOCK).filter(|_| sky.ticks.len() > done) {
            let end = cells.end.min(start + BLOCK);
            let groups = (start..end).step_by(L::COUNT).map(|at| at..end.min(at + L::COUNT));
            block.clear();
            for group in groups.clone() {
                block.push(line.load(simd, skies, group));
            }
            let each =
                sky.ticks.clone().zip(&sky.rules).zip(sky.airs.chunks(skies.points[0].len()));
            for ((at, rule), airs) in each.skip(done) {
                let (is_first, is_last) = (ticks.starts_bare && at == 0, at + 1 == sky.ticks.end);
                for (ground, place) in block.iter_mut() {
                    let overhead = place.overhead(rule, airs);
                    if is_first {
                        *ground = ground.bare(FIRST_SOIL);
                        ground.heat =
                            ground.is_land().choose(overhead.air, overhead.air.at_least(0));
                    }
                    if is_last {
                        ground.snow_before = gauge.snow_byte(ground.depth);
                    }
                    rule.take(ground, &overhead);
                    if is_last && ticks.is_typical {
                        ground.snow_before = gauge.snow_byte(ground.depth);
                    }
                    watch(at, ground);
                }
            }
            for (group, (ground, _)) in groups.zip(block.iter()) {
                line.store(group, ground, gauge);
            }
        }
    }
}

/// Takes one cell through its row's first tick. It is the twin of `shaders/simulation_dose.wgsl`.
fn take_dose(skies: &Skies<'_>, sky: &RowSky, line: &mut Line<'_>, at: usize, dose: &Dose) {
    let (gauge, (mut ground, mut place)) =
        (skies.step.world.gauge(), line.load::<i32>((), skies, at..at + 1));
    ground.snow_before = gauge.snow_byte(ground.depth);
    for (parts, forcing) in [(dose.parts, Some(dose.forcing)), (PARTS - dose.parts, None)] {
        if parts > 0 {
            place.forcing = forcing;
            sky.rules[0].part(parts).take(&mut ground, &place.overhead(&sky.rules[0], &sky.airs));
        }
    }
    line.store(at..at + 1, &ground, gauge);
}

impl Line<'_> {
    /// `cells` are its own, and no more than there are lanes.
    #[inline(always)]
    fn load<L: Lanes>(
        &self,
        simd: L::Simd,
        skies: &Skies<'_>,
        cells: Range<usize>,
    ) -> (Ground<L>, Place<L>) {
        let mut words = [L::load(simd, &self.terrain[cells.clone()]); PLANES];
        for (word, own) in words.iter_mut().zip(&self.written).skip(1) {
            *word = L::load(simd, &own[cells.clone()]);
        }
        let overlaid = match self.overlay {
            Some(own) => L::load(simd, &own[cells.clone()]),
            None => L::splat(simd, 0),
        };
        let (ground, cols) =
            (Ground::unpack(words), self.first_col + cells.start..self.first_col + cells.end);
        (ground, Place::new(skies, cols, &ground, [overlaid, L::widen(simd, &self.lies[cells])]))
    }

    #[inline(always)]
    fn store<L: Lanes>(&mut self, cells: Range<usize>, ground: &Ground<L>, gauge: Gauge) {
        let mut words = ground.pack();
        words[0] = ground.texel(L::load(words[0].simd(), &self.written[0][cells.clone()]), gauge);
        for (word, own) in words.iter().zip(&mut self.written) {
            word.store(&mut own[cells.clone()]);
        }
    }
}

fn between_rows(skies: &Skies<'_>, row: usize) -> RowSky {
    let taken = skies.step.taken_by(row);
    let ((top, down), count) = (skies.step.world.lattice[1].locate(row), skies.points[0].len());
    let (ticks, tilt) = (&skies.ticks[taken.clone()], skies.tilt_of(row));
    let mut airs = Vec::with_capacity(ticks.len() * count);
    for (_, points) in ticks {
        let (above, below) = points[(top - skies.points[1].start) * count..].split_at(count);
        let blend = |(above, below): (&[i32; 2], &[i32; 2])| {
            [mix(above[0], below[0], down), mix(above[1], below[1], down)]
        };
        airs.extend(above.iter().zip(below).map(blend));
    }
    let mut rules: Vec<Tick> = ticks.iter().map(|(words, _)| Tick::new(*words, tilt)).collect();
    if skies.step.ticks.starts_bare {
        // Those ticks last a fortnight.
        rules.iter_mut().rev().skip(1).for_each(|rule| rule.has_mud = false);
    }
    RowSky { ticks: taken, rules, airs }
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
            start
                .set_influence(1, frost.with_precipitation_mm_per_day(600.0).with_blizzard(0.7))?;
            start.set_influence(
                2,
                Influence::campfire(Region::Disc { col: 11, row: 6, radius: 4.0 }),
            )?;
            start.set_shelter_in(Region::Disc { col: 9, row: 2, radius: 3.0 }, 0.7);
            let (mut gpu, mut seasons) =
                (ClimateData::new(&device, &queue, start.clone())?, SeasonCycle::default());
            let mut forms: Vec<_> =
                levels().into_iter().map(|level| (level, start.planes.clone())).collect();
            let mut alone = Sample::of(&start.site(6, 1)).unwrap();
            for days in [0.0, 0.01, 1.0, 3.0, 30.0] {
                seasons.advance_days(days)?;
                let crate::grid::Meta { model, influences, .. } = &gpu.mirror().meta;
                let state = model.simulation().unwrap();
                for step in state.steps(&seasons, Advance::AtOnce, influences).0 {
                    forms.iter_mut().for_each(|(level, planes)| {
                        step.run_with(*level, planes, &state.lies, &[])
                    });
                    step.run_one(&mut alone, &state.lies, &[], |_, _| {});
                }
                seasons.apply(&mut gpu);
                gpu.sync()?;
                for (level, planes) in &forms {
                    assert_eq!(
                        planes.checksum(PLANES),
                        gpu.mirror().planes.checksum(PLANES),
                        "{level:?}"
                    );
                }
                assert_eq!(alone.cells, Sample::of(&gpu.mirror().site(6, 1)).unwrap().cells);
            }
        }
        Ok(())
    }
}
