//! What can be seen from one cell, toward the sun or into the wind of the moment. It is the twin of `shaders/terrain.wgsl`.
//!
//! No tick uses it, so it may read other cells. Positions are in cells from this one, and heights are in metres.

use super::Landscape;
use super::far::Far;
use crate::base::wgsl::constants;
use crate::map::MARGIN;
use crate::model::simulation::World;
use crate::model::simulation::ground::{FIELDS, Ground, Sample};
use crate::store::Layer;

constants! {
    pub const WGSL with prefix "frostline_private_";

    MARGIN_CELLS: i32 = MARGIN as i32;
    /// The most places on the relief that one look tries.
    LOOKS: i32 = 56;
}

#[derive(Debug)]
pub struct Lookout<'a> {
    pub world: &'a World,
    pub sample: &'a Sample,
    /// Starts as the world's option.
    pub fixed_hour: Option<f64>,
    landscape: &'a Landscape,
    terrain: &'a Layer,
    height: f32,
    /// Where it lies among the points of the relief, and how many of those a cell is.
    point: [f32; 2],
    pitch: [f32; 2],
}

impl<'a> Lookout<'a> {
    pub fn new(
        world: &'a World,
        landscape: &'a Landscape,
        terrain: &'a Layer,
        sample: &'a Sample,
    ) -> Self {
        let (mut point, mut pitch, placement) = ([0.0; 2], [1.0; 2], &world.placement);
        if let Some(far) = &landscape.far {
            point = [(0, sample.col), (1, sample.row)]
                .map(|(axis, cell)| far.position(placement, axis, cell as i64) as f32 / 256.0);
            pitch = far.pitch(placement);
        }
        Self {
            world,
            sample,
            fixed_hour: world.options.fixed_hour,
            landscape,
            terrain,
            height: FIELDS.height.amount(sample.ground().top().0),
            point,
            pitch,
        }
    }

    fn top(&self, [across, down]: [i64; 2]) -> f32 {
        let cell = [self.sample.col as i64 + across, self.sample.row as i64 + down];
        let own = |col: usize, row: usize| Ground::on(self.terrain.row(row)[col]).top();
        FIELDS
            .height
            .amount(self.world.placement.look_up(cell, self.landscape.margin.as_deref(), own).0)
    }

    /// On the relief: the height of the ground if `part` is 0, and that of the ground around if it is 1.
    fn afar(&self, far: &Far, position: [f32; 2], part: usize) -> f32 {
        let point = [0, 1].map(|axis| self.point[axis] + position[axis] * self.pitch[axis]);
        let code = blend(point, |[col, row]| {
            far.heights[far.within(1, row) * far.size[0] + far.within(0, col)][part].into()
        });
        far.lowest + (far.highest - far.lowest) * (code / 65_535.0)
    }

    /// Rise over run, toward higher columns and rows. Water is level.
    pub fn slope(&self) -> [f32; 2] {
        let per_metre =
            f32::from(self.sample.ground().is_land()) / (2.0 * self.world.cell_metres());
        [[1, 0], [0, 1]].map(|[x, y]| (self.top([x, y]) - self.top([-x, -y])) * per_metre)
    }

    /// How far it stands above the ground around it.
    pub fn prominence(&self) -> f32 {
        self.landscape.far.as_ref().map_or(0.0, |far| self.height - self.afar(far, [0.0; 2], 1))
    }

    /// The rise over run to the skyline, but at least `least`, along a `way` of length 1. On the relief, each place that
    /// it tries is `growth` times as far as the last.
    pub fn horizon(&self, way: [f32; 2], least: f32, growth: f32) -> f32 {
        let metres = self.world.cell_metres();
        let (mut steepest, at) = (least, |cells: f32| way.map(|part| part * cells));
        for cells in (1..MARGIN_CELLS).map(|cells| cells as f32) {
            steepest = steepest
                .max((blend(at(cells), |cell| self.top(cell)) - self.height) / (cells * metres));
        }
        let Some(far) = &self.landscape.far else { return steepest };
        // Any nearer, the relief would be this cell's own ground, blurred.
        let mut cells = (1.5 / self.pitch[0].min(self.pitch[1])).max(MARGIN as f32);
        for _ in 0..LOOKS {
            if self.height + steepest * cells * metres >= far.highest {
                break;
            }
            steepest =
                steepest.max((self.afar(far, at(cells), 0) - self.height) / (cells * metres));
            cells *= growth;
        }
        steepest
    }
}

#[inline]
fn blend([x, y]: [f32; 2], of: impl Fn([i64; 2]) -> f32) -> f32 {
    let [col, row] = [x, y].map(|at| at as i64 - i64::from(at < (at as i64) as f32));
    let mix = |a: f32, b: f32, weight: f32| a + (b - a) * weight;
    let [above, below] =
        [row, row + 1].map(|row| mix(of([col, row]), of([col + 1, row]), x - col as f32));
    mix(above, below, y - row as f32)
}
