//! Reading rivers, and letting them in.

use crate::base::error::{Error, Result};
use crate::base::options::check;
use crate::climate::Climate;
use crate::grid::Op;

/// The Amazon has a fiftieth of this many m³ a second.
const MOST_FLOW: f64 = 1e7;

macro_rules! methods {
    () => {
        /// The river that runs through a cell. `None` if there is none, and under classic.
        ///
        /// ```
        /// use frostline::{Climate, ClimateGrid, HeightMap, SeasonCycle};
        ///
        /// let valley = (0..64 * 64).map(|at| 900.0 - (at / 64) as f32 + 9.0 * ((at % 64) as f32 - 30.0).abs());
        /// let mut climate = ClimateGrid::simulate(&HeightMap::from_metres(64, 64, valley.collect())?, &Default::default())?;
        /// SeasonCycle::default().apply(&mut climate); // the thaw
        ///
        /// let river = climate.river(30, 50).unwrap();
        /// assert!(river.flow > river.usual_flow && river.catchment_km2 > 25.0);
        /// assert_eq!(river.downstream, Some((30, 51)));
        /// # Ok::<(), frostline::Error>(())
        /// ```
        fn river(&self, col: i32, row: i32) -> Option<River> {
            let grid = self.grid();
            let (state, sample) =
                (grid.meta.model.simulation()?, Sample::of(&grid.site(col, row))?);
            state.rivers.at([sample.col, sample.row], &sample.ground())
        }

        /// The [`river`](Self::river) of every cell that has one, in row order. To draw them, join each to its
        /// [`downstream`](River::downstream). `None` under classic.
        fn rivers(&self) -> Option<Vec<River>> {
            let grid = self.grid();
            let cells =
                grid.meta.model.simulation()?.rivers.cells(&grid.planes.layers[TERRAIN - 1]);
            Some(
                cells
                    .into_iter()
                    .filter_map(|[col, row]| self.river(col as i32, row as i32))
                    .collect(),
            )
        }

        /// Lets a river in at a cell, as where one comes from beyond the map. Both flows are in m³ a second, and two zeroes take
        /// it away. Its bed is made for the `usual_flow`, so a `flow` of three times that floods the land below.
        ///
        /// A new `flow` costs nothing, and travels downstream from the next tick. A new cell or `usual_flow` finds all the rivers
        /// again, which takes some milliseconds. Give an inflow to every tile, at its place in that tile's own columns and rows.
        ///
        /// ```
        /// use frostline::{Climate, ClimateGrid, HeightMap};
        ///
        /// let mut plain = ClimateGrid::simulate(&HeightMap::from_metres(32, 32, vec![40.0; 1024])?, &Default::default())?;
        /// plain.set_inflow(0, 16, 80.0, 80.0)?;
        /// assert!(plain.river(0, 16).unwrap().width > 40.0);
        /// # Ok::<(), frostline::Error>(())
        /// ```
        ///
        /// # Errors
        /// The cell is outside the world; a flow is not from 0 to 10⁷; or the climate is classic, or a tile that knows nothing
        /// of its world.
        fn set_inflow(&mut self, col: i32, row: i32, flow: f32, usual_flow: f32) -> Result<()> {
            methods::rivers::set_inflow(self, [col, row], [flow, usual_flow])
        }

        /// The column, row, flow and usual flow of every inflow, at once on the GPU too.
        fn inflows(&self) -> Vec<(i32, i32, f32, f32)> {
            let Meta { placement, model, .. } = self.engine_head();
            let all = model.simulation().into_iter().flat_map(|state| state.rivers.inflows.iter());
            let on_map = |cell: [u16; 2], axis: usize| {
                (i64::from(cell[axis]) - i64::from(placement.origin[axis])) as i32
            };
            all.map(|(&cell, &[flow, usual])| (on_map(cell, 0), on_map(cell, 1), flow, usual))
                .collect()
        }
    };
}
pub(crate) use methods;

pub fn set_inflow(
    climate: &mut (impl Climate + ?Sized),
    cell: [i32; 2],
    flows: [f32; 2],
) -> Result<()> {
    let (state, placement) = (
        super::simulated::simulated(climate.engine_head(), "set_inflow")?,
        climate.engine_head().placement,
    );
    if state.landscape.far.is_none() {
        let reason = "a tile has rivers only if it was cut from its whole map with HeightMap::tile";
        return Err(Error::WrongModel { call: "set_inflow", reason });
    }
    check("flow", flows[0].into(), 0.0..=MOST_FLOW)?;
    check("usual_flow", flows[1].into(), 0.0..=MOST_FLOW)?;
    let Some(in_world) = placement.in_world(cell.map(i64::from)) else {
        let (axis, name) =
            if placement.in_world([cell[0].into(), 0]).is_none() { (0, "col") } else { (1, "row") };
        let first = -i64::from(placement.origin[axis]);
        let expected = format!("from {first} to {}", first + i64::from(placement.world[axis]) - 1);
        return Err(Error::OutOfRange { name, value: cell[axis].into(), expected });
    };
    climate.engine_run(Op::Inflow(in_world.map(|at| at as u16), flows.map(f32::abs)));
    Ok(())
}
