//! Taking a planned step: on the CPU, as the twin of `shaders/classic_step.wgsl`, or as jobs for that shader.

use super::Step;
use super::ease::Ease;
use super::rule::{Rule, Terms};
use crate::base::area::{Area, AreaRow};
use crate::base::cell::{BASE, Cell, SNOW};
use crate::map::Placement;
use crate::overlay::Overlay;
#[cfg(gpu)]
use crate::protocol::{Footprint, Job, Kernel, Table, shaders};
use crate::store::{Planes, Writer};

#[cfg(gpu)]
const SHARED: &str = const_format::concatcp!(
    crate::protocol::COMMON,
    crate::overlay::WGSL,
    super::rule::WGSL,
    shaders!("word", "compute", "one_plane", "classic_step"),
);

#[cfg(gpu)]
pub static STEP: Kernel = Kernel {
    name: "classic_step",
    source: const_format::concatcp!(
        SHARED,
        "const HAS_OVERLAY: bool = false;
        fn load_overlay(cols: vec4<u32>, row: u32) -> vec4<u32> { return vec4(0u); }"
    ),
    has_layers: false,
    has_table: true,
};

#[cfg(gpu)]
pub static STEP_UNDER_OVERLAY: Kernel = Kernel {
    name: "classic_step under the overlay",
    source: const_format::concatcp!(SHARED, shaders!("layers"),
        "const HAS_OVERLAY: bool = true;
        fn load_overlay(cols: vec4<u32>, row: u32) -> vec4<u32> { return load_layer(frostline_private_CLASSIC_LAYER, cols, row); }"),
    has_layers: true,
    has_table: true,
};

/// Cells that the CPU steps at once. A length known at compile time lets the loops unroll.
const AT_ONCE: usize = 32;

#[derive(Debug)]
pub struct Plan {
    /// Each span and point is tagged with its row's term.
    pub area: Area,
    pub rule: Rule,
    pub ease: Ease,
    /// Whether any cell may have an influence or shelter.
    pub has_overlay: bool,
}

impl Plan {
    pub fn sweep(step: &Step, placement: &Placement, has_overlay: bool) -> Self {
        let terms = Terms::new(placement).of(&step.coefficients);
        Self {
            area: Area::whole(placement.size, |row| terms[row] as u32),
            rule: Rule::new(&step.coefficients),
            ease: step.ease,
            has_overlay,
        }
    }

    pub fn run(&self, Planes { first: plane, layers }: &mut Planes) {
        match layers.first().filter(|_| self.has_overlay) {
            None => {
                plane.write_area(&self.area, Writer::Step, |here, cells| self.step_row(here, cells))
            }
            Some(overlay) => plane.write_area(&self.area, Writer::Step, |here, cells| {
                let Some(term) = here
                    .points
                    .first()
                    .map(|points| points.tag)
                    .or(here.spans.first().map(|span| span.tag))
                else {
                    return;
                };
                let overlay = overlay.row(here.row);
                here.for_each_col(|col| {
                    let goal = self.rule.goal_under(
                        Overlay::of(overlay[col]),
                        term as i32,
                        cells[col][BASE],
                    );
                    self.ease_toward(goal, &mut cells[col]);
                });
            }),
        }
    }

    fn step_row(&self, here: AreaRow<'_>, cells: &mut [Cell]) {
        for points in here.points {
            points
                .cols()
                .iter()
                .for_each(|&col| self.step_cell(points.tag, &mut cells[usize::from(col)]));
        }
        // Long spans are worth a table of all 256 goals.
        let is_long = here.spans.iter().map(|span| span.cols().len()).sum::<usize>() >= 256;
        let goals = here.spans.first().filter(|_| is_long).map(|span| {
            std::array::from_fn(|base| {
                let [snow, effective] = self.rule.goal(span.tag as i32, base as u8);
                [0, 0, snow, effective]
            })
        });
        for span in here.spans {
            let mut cells = &mut cells[span.cols()];
            if let Some(goals) = &goals {
                let groups;
                (groups, cells) = cells.as_chunks_mut();
                groups.iter_mut().for_each(|group| step_group(group, goals, self.ease));
            }
            cells.iter_mut().for_each(|cell| self.step_cell(span.tag, cell));
        }
    }

    #[inline(always)]
    fn step_cell(&self, term: u32, cell: &mut Cell) {
        self.ease_toward(self.rule.goal(term as i32, cell[BASE]), cell);
    }

    #[inline(always)]
    fn ease_toward(&self, [target, effective]: [u8; 2], cell: &mut Cell) {
        let snow = target
            .max(cell[SNOW].saturating_sub(self.ease.down))
            .min(cell[SNOW].saturating_add(self.ease.up));
        *cell = [cell[0], cell[1], snow, effective];
    }

    #[cfg(gpu)]
    pub fn into_jobs(self, quads: usize, width: usize) -> Vec<Job> {
        let Self { area, rule, ease, has_overlay } = self;
        let settings = [
            rule.gain,
            rule.bare,
            rule.deep(),
            rule.curve.shift as i32,
            ease.up.into(),
            ease.down.into(),
            0,
            0,
        ];
        let job = |area: Area| Job {
            settings,
            table: Some(Table {
                words: rule.curve.table.clone(),
                width: rule.curve.table.len(),
                is_shared: true,
            }),
            ..Job::new(
                if has_overlay { &STEP_UNDER_OVERLAY } else { &STEP },
                Footprint::new(0..1, area),
            )
        };
        area.split(quads, width).into_iter().map(job).collect()
    }
}

/// Every byte moves toward its goal by at most its channel's pace: none for the base fields, and
/// all the way for effective temperature. One rule for all four makes the loop vectorise.
#[inline(always)]
fn step_group(cells: &mut [Cell; AT_ONCE], table: &[Cell; 256], ease: Ease) {
    let mut goals = [[0; 4]; AT_ONCE];
    for (goal, cell) in goals.iter_mut().zip(&*cells) {
        *goal = table[usize::from(cell[BASE])];
    }
    let (up, down) = ([[0, 0, ease.up, 255]; AT_ONCE], [[0, 0, ease.down, 255]; AT_ONCE]);
    let paces = up.as_flattened().iter().zip(down.as_flattened());
    let bytes = cells.as_flattened_mut().iter_mut().zip(goals.as_flattened());
    for ((byte, &goal), (&up, &down)) in bytes.zip(paces) {
        *byte = goal.max(byte.saturating_sub(down)).min(byte.saturating_add(up));
    }
}
