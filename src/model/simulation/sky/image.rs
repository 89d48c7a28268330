//! The sky as the image that materials read, kept up to date a few rows at a time.
//!
//! Its first row is a header, which `shaders/conditions.wgsl` describes. Below that are the lattices of
//! three ticks: the two that are blended now, and the next, which fills as the present tick passes. Last come the
//! heights of the relief and of a tile's margin, four to a texel, which `shaders/terrain.wgsl` reads, the
//! rivers' two tables, and each point's normal year.

use std::sync::Arc;

use super::lattice::Axis;
use super::waves::SYSTEM_DAYS;
use super::{Blend, Daylight, Sky};
use crate::base::size::Size;
use crate::map::{Placement, SURVEY_SIDE, relief_size};
use crate::model::simulation::calendar::{Calendar, Moment, Now, Sweep, TICK, fraction};
use crate::model::simulation::ground::DEGREE;
use crate::model::simulation::{Landscape, Rivers, State, World, rivers};
use crate::season::REAL_DAYS;

const HEADER: usize = 16;

/// The most intervals that the detail of clouds drifts in a day. On a small map its real speed would be a flicker.
const FASTEST_DRIFT: f64 = 36.0;

/// The detail of the clouds for each interval of one place, whose intervals are far smaller than a cloud.
const DETAIL_OF_A_PLACE: f64 = 0.2;

/// How much of it there is before it repeats, unless the world wraps.
const DETAIL_PERIOD: u32 = 256;

#[derive(Debug)]
pub struct SkyImage {
    /// In texels of sixteen bytes. It suits any options, so that `replace` can keep the image.
    pub size: Size,
    /// The rows for each lattice, and the first row of the relief, the margin, each of the rivers' tables, and the normal year.
    lattice_rows: usize,
    table_tops: [usize; 5],
    shown: Option<(Arc<World>, Now, Moment, Blend)>,
    landscape: Landscape,
    /// Those shown, and the reaches that their second table lists.
    rivers: (Rivers, Vec<u16>),
    /// For each lattice, the tick that it holds and how many of its rows have been written.
    filled: [Option<(Calendar, Moment, usize)>; 3],
}

impl SkyImage {
    pub fn new(placement: &Placement) -> Self {
        // A tile elsewhere in the world may need one more point.
        let [cols, rows] = Axis::pair(placement, SURVEY_SIDE).map(|axis| axis.points as u32 + 1);
        let [relief, margin] = [
            relief_size(placement.world).iter().product(),
            if placement.is_whole() { 0 } else { placement.margin_len() },
        ];
        let points: usize = rivers::window(placement).iter().product();
        let texels = [
            relief.div_ceil(4),
            margin.div_ceil(4),
            2 * points,
            points,
            (cols * rows).div_ceil(4) as usize,
        ];
        let width = (cols as usize).max(HEADER).max(texels.iter().sum::<usize>().isqrt() / 2);
        let mut height = 1 + 3 * rows as usize;
        let table_tops = texels.map(|texels| {
            let top = height;
            height += texels.div_ceil(width);
            top
        });
        let size = Size { width: width as u32, height: height as u32 };
        Self {
            size,
            lattice_rows: rows as usize,
            table_tops,
            shown: None,
            landscape: Landscape::default(),
            rivers: Default::default(),
            filled: [None; 3],
        }
    }

    pub fn shows(&self, state: &State) -> bool {
        self.shown.as_ref().is_some_and(|(world, now, reached, own)| {
            Arc::ptr_eq(world, &state.world)
                && is_shared(&self.landscape, &state.landscape) == [true; 2]
                && self.rivers.0.is_shared_with(&state.rivers) == [true; 2]
                && (*now, *reached, *own) == (state.now, state.reached.moment, state.own_weather())
        })
    }

    /// Forgets what it holds, after a write that failed.
    pub fn forget(&mut self) {
        (self.shown, self.landscape, self.filled) = (None, Landscape::default(), [None; 3]);
        self.rivers = Default::default();
    }

    /// Calls `write` with the first row, the width and the texels of each part that must change.
    pub fn show(&mut self, state: &State, mut write: impl FnMut(usize, usize, &[[u32; 4]])) {
        let (State { world, now, .. }, own) = (state, state.own_weather());
        let is_new = !self.shown.as_ref().is_some_and(|(shown, ..)| Arc::ptr_eq(shown, world));
        if is_new {
            self.forget();
        }
        self.shown = Some((world.clone(), *now, state.reached.moment, own));
        self.show_tables(state, is_new, &mut write);
        let (sky, [cols, rows]) =
            (Sky::new(world, &now.calendar), world.lattice.map(|axis| axis.points));
        let tops = [0, 1, 2].map(|ahead| {
            let tick = now.tick() + ahead * TICK;
            let slot = (tick / TICK).rem_euclid(3) as usize;
            let top = 1 + slot * self.lattice_rows;
            let done = self.filled[slot]
                .filter(|held| (held.0, held.1) == (now.calendar, tick))
                .map_or(0, |held| held.2);
            let wanted = if ahead < 2 { rows } else { (now.fraction() * rows as f32) as usize };
            if !own.is_all() && done < wanted {
                let mut points = Vec::with_capacity((wanted - done) * cols);
                (done..wanted).for_each(|row| sky.row(tick, row, 0..cols, &mut points));
                let texels: Vec<[u32; 4]> = points.into_iter().map(bytemuck::cast).collect();
                write(top + done, cols, &texels);
                self.filled[slot] = Some((now.calendar, tick, wanted));
            }
            top as u32
        });
        write(0, HEADER, &header(state, [tops[0], tops[1]], self.table_tops));
    }

    fn show_tables(
        &mut self,
        State { world, landscape, rivers, .. }: &State,
        is_new_world: bool,
        write: &mut impl FnMut(usize, usize, &[[u32; 4]]),
    ) {
        let (width, tops) = (self.size.width as usize, self.table_tops);
        let mut show = |table: usize, mut words: Vec<u32>| {
            // A table that fits one row is written no wider than it is.
            let width = width.min(words.len().div_ceil(4));
            if width > 0 {
                words.resize(words.len().next_multiple_of(4 * width), 0);
                write(tops[table], width, words.as_chunks().0);
            }
        };
        if is_new_world {
            let [cols, rows] = world.lattice.map(|axis| axis.points);
            let year = |at: usize| {
                let air = world.atlas().air.at(at % cols, at / cols);
                let mean = air.celsius.iter().sum::<f32>() / 12.0;
                bytemuck::cast([(mean * DEGREE as f32) as i16 as u16, air.yearly_mm() as u16])
            };
            show(4, (0..cols * rows).map(year).collect());
        }
        let [has_far, has_margin] = is_shared(&self.landscape, landscape);
        if let Some(far) = landscape.far.as_ref().filter(|_| !has_far) {
            show(0, bytemuck::pod_collect_to_vec(&far.heights));
        }
        if let Some(margin) = landscape.margin.as_ref().filter(|_| !has_margin) {
            show(1, margin.iter().map(|top| top.0 as u32).collect());
        }
        let [has_network, has_flow] = self.rivers.0.is_shared_with(rivers);
        if !has_network {
            let (points, reaches) = rivers.table_of_points();
            show(2, points.into_flattened().into_flattened());
            self.rivers.1 = reaches;
        }
        if !(has_network && has_flow) {
            show(3, rivers.table_of(&self.rivers.1).into_flattened());
        }
        (self.landscape, self.rivers.0) = (landscape.clone(), rivers.clone());
    }
}

/// Whether two have the very same relief, and the very same margin.
fn is_shared(a: &Landscape, b: &Landscape) -> [bool; 2] {
    let [a, b] = [a, b]
        .map(|own| (own.far.as_ref().map(Arc::as_ptr), own.margin.as_deref().map(<[_]>::as_ptr)));
    [a.0 == b.0, a.1 == b.1]
}

fn header(state: &State, tops: [u32; 2], table_tops: [usize; 5]) -> [[u32; 4]; HEADER] {
    let State { world, now, .. } = state;
    let ([cols, rows], sweep) = (world.lattice, Sweep::new(&world.placement));
    let floats = |four: [f32; 4]| four.map(f32::to_bits);
    let (own, daylight @ Daylight { overhead, sides, .. }) =
        (state.own_weather(), Daylight::of(world, now, world.options.fixed_hour));

    // The detail is scaled so that a whole number of it goes around the world.
    let usual = if world.is_region() { 1.0 } else { DETAIL_OF_A_PLACE };
    let period =
        if world.wraps() { (usual * cols.length).round().max(1.0) as u32 } else { DETAIL_PERIOD };
    let scale = if world.wraps() { f64::from(period) / cols.length } else { usual };
    let years = now.moment as f64 / now.calendar.year() as f64;
    let days = now.calendar.weather_shift + years * REAL_DAYS / now.calendar.stretch();
    let follows_latitude = world.options.wind_from.is_none();
    let drift = days
        * scale
        * (world.atlas().waves.system / SYSTEM_DAYS).min(FASTEST_DRIFT)
        * if follows_latitude {
            world.turning().into()
        } else {
            1.0 - 2.0 * f64::from(world.prevailing(0.0).1)
        };
    let [left, top, drift] = [cols.first as f64 * scale, rows.first as f64 * scale, drift]
        .map(|at| at.rem_euclid(period.into()) as f32);
    let flags = u32::from(world.placement.has_seam()) << 31 | u32::from(follows_latitude) << 30;
    let ([least, most], [a, b, c, d]) = (own.limits(), bytemuck::cast::<_, [[u32; 4]; 4]>(own));
    let (Landscape { far, margin }, placement) = (&state.landscape, &world.placement);
    let [relief, on_relief, heights] = far.as_ref().map_or([[0; 4]; 3], |far| {
        let first = [0, 1]
            .map(|axis| (placement.origin[axis] as f32 + 0.5) * far.pitch(placement)[axis] - 0.5);
        let ([across, down], [width, height]) = (far.pitch(placement), far.size);
        [
            [width, height, table_tops[0], world.wraps().into()].map(|number| number as u32),
            floats([first[0], first[1], across, down]),
            [
                far.lowest.to_bits(),
                far.highest.to_bits(),
                table_tops[3] as u32,
                far.metres.to_bits(),
            ],
        ]
    });
    [
        [cols.start, cols.pitch, rows.start, rows.pitch],
        [tops[0], tops[1], sweep.first, sweep.rows],
        floats([now.fraction(), fraction(state.reached.moment), now.anomaly_celsius, overhead]),
        floats([left, top, drift, scale as f32]),
        [
            period | flags,
            world.cell_metres().to_bits(),
            margin.as_ref().map_or(0, |_| table_tops[1] as u32),
            table_tops[2] as u32,
        ],
        floats(daylight.place(0, 0)),
        floats([sides[0], sides[1], least, most]),
        a,
        b,
        c,
        d,
        relief,
        on_relief,
        heights,
        state.rivers.header(),
        [table_tops[4] as u32, cols.points as u32, 0, 0],
    ]
}
