//! A tile's margin and a world's relief, as rasters.

use super::record::{LAND, METRES, Quantity, Raster, SURFACE};
use crate::base::error::Result;
use crate::base::size::Size;
use crate::map::{Body, MARGIN, Placement, Point, Top, relief_size};
use crate::model::simulation::ground::FIELDS;

const PER_METRE: f64 = FIELDS.height.per_unit as f64;

/// Those of a relief. A margin has only the first two.
pub const QUANTITIES: [Quantity<'static>; 6] = [
    Quantity { name: METRES, per_unit: PER_METRE },
    Quantity { name: LAND, per_unit: 1.0 },
    Quantity { name: "lowest_metres_above_mean", per_unit: PER_METRE },
    Quantity { name: SURFACE, per_unit: 1.0 },
    Quantity { name: "lowest_col", per_unit: 1.0 },
    Quantity { name: "lowest_row", per_unit: 1.0 },
];

/// What a save holds of them.
pub struct Rasters<'a> {
    /// Its cells are in their order.
    pub margin: Option<Raster<'a>>,
    /// As it was last surveyed. A whole map has only how that differs from the relief of its own cells, if it does.
    pub relief: Option<Raster<'a>>,
}

pub fn margin_size(placement: &Placement) -> Size {
    Size { width: 2 * MARGIN as u32, height: placement.margin_len() as u32 / (2 * MARGIN as u32) }
}

pub fn relief_raster_size(placement: &Placement) -> Size {
    let [width, height] = relief_size(placement.world).map(|side| side as u32);
    Size { width, height }
}

pub fn of_margin(placement: &Placement, tops: &[Top<i32>]) -> Raster<'static> {
    let (heights, land) = tops.iter().map(|top| (top.0, i32::from(top.1))).unzip();
    Raster::whole(margin_size(placement), QUANTITIES.into_iter().zip([heights, land]).collect())
}

pub fn margin_in(raster: &Raster<'_>) -> Result<Vec<Top<i32>>> {
    let pairs = raster.all(METRES, PER_METRE)?.into_iter().zip(raster.all(LAND, 1.0)?);
    Ok(pairs.map(|(height, land)| Top(FIELDS.height.nearest(height), land > 0)).collect())
}

fn numbers(Point { mean, low, body, within }: Point<i32>) -> [i32; 6] {
    [mean.0, mean.1.into(), low - mean.0, body.code(Body::SEA), within[0].into(), within[1].into()]
}

/// `less` is the relief of the climate's own cells, if it has them all.
pub fn of_relief(
    placement: &Placement,
    points: &[Point<i32>],
    less: Option<&[Point<i32>]>,
) -> Raster<'static> {
    let number = |at: usize, part: usize| {
        numbers(points[at])[part] - less.map_or(0, |less| numbers(less[at])[part])
    };
    let column =
        |(part, quantity)| (quantity, (0..points.len()).map(|at| number(at, part)).collect());
    Raster::whole(
        relief_raster_size(placement),
        QUANTITIES.into_iter().enumerate().map(column).collect(),
    )
}

pub fn relief_in(raster: &Raster<'_>, own: Option<&[Point<i32>]>) -> Result<Vec<Point<i32>>> {
    let columns = QUANTITIES
        .iter()
        .map(|its| raster.all(its.name, its.per_unit))
        .collect::<Result<Vec<_>>>()?;
    let point = |at: usize| {
        let own = own.map_or([0; 6], |own| numbers(own[at]));
        let [mean, land, low, code, col, row] =
            std::array::from_fn(|part| own[part].saturating_add(columns[part][at]));
        Point {
            mean: Top(FIELDS.height.nearest(mean), land > 0),
            low: FIELDS.height.nearest(mean.saturating_add(low)),
            body: Body::NAMED[code as usize & 3],
            within: [col as u16, row as u16],
        }
    };
    Ok((0..raster.size.cells()).map(point).collect())
}
