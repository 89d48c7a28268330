//! From a raster's coordinates to its latitudes and the size of its cells.

use proj4rs::Proj;

use super::gis::{Transform, degrees};
use super::raster::Raster;
use crate::map::Placement;
use crate::model::simulation::MERIDIAN_METRES;

const EARTHS_RADIUS_METRES: f64 = 6_371_000.0;

/// Where a raster lies, as far as it says.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    /// Degrees north of the top and bottom edges, at the middle column.
    pub latitudes: Option<[f64; 2]>,
    /// The same for its whole world, which is itself unless it is a tile.
    pub world_latitudes: Option<[f64; 2]>,
    /// Degrees east of its world's middle, from -180 to 180, if it is on the Earth.
    pub longitude: Option<f64>,
    /// From one row to the next, on the ground.
    pub cell_metres: Option<f64>,
    /// Whether its world's width goes once around the globe.
    pub spans_globe: bool,
}

impl Place {
    /// Also turns the raster so that north is up and east is to the right.
    pub fn of(raster: &mut Raster, placement: &Placement) -> Self {
        let is_sound = |transform: &Transform| {
            transform.row_spacing() > 0.0 && transform.at(1.0, 1.0).iter().all(|x| x.is_finite())
        };
        let Some(transform) = raster.metadata.transform.filter(is_sound) else {
            return Self::default();
        };
        let transform = turn_upright(raster, transform);
        let size = [raster.size.width, raster.size.height].map(f64::from);
        let (mut projection, grid_metres) =
            (raster.metadata.projection.clone(), raster.metadata.grid_metres);
        if projection.is_none() && grid_metres.is_none() {
            projection = degrees().filter(|_| transform.looks_like_degrees(size));
            let unit = if projection.is_some() { "degrees" } else { "metres" };
            raster.notes.push(format!("the grid is in {unit}, from its size and place"));
        }
        let stated_metres = transform.row_spacing() * grid_metres.unwrap_or(1.0);
        let Some(projection) = projection else {
            let note = "no latitudes, as the file's coordinate system is not a known one";
            raster.notes.extend(grid_metres.map(|_| note.to_owned()));
            return Self { cell_metres: Some(stated_metres), ..Self::default() };
        };
        let radius = projection.ellipse_parameters().0;
        let is_earth = (radius / EARTHS_RADIUS_METRES - 1.0).abs() < 0.01;
        raster.notes.extend((!is_earth).then(|| {
            format!(
                "it is not on the Earth, as its globe has a radius of {:.0} km",
                radius / 1000.0
            )
        }));
        let meridian_metres =
            if is_earth { MERIDIAN_METRES } else { std::f64::consts::PI * radius };
        let globe = Globe { transform, projection, meridian_metres };

        // Everything but its own latitudes is worked out for the world, so that all its tiles agree.
        let [left, top] = placement.origin.map(|cells| -f64::from(cells));
        let [width, height] = placement.world.map(f64::from);
        let (col, row) = (left + width / 2.0, top + height / 2.0);
        let world_latitudes = globe.latitudes(col, top, height);
        let note = "no latitudes, as the file's coordinates lie off the globe";
        raster.notes.extend(world_latitudes.is_none().then(|| note.to_owned()));
        if let Some(([first, last], [_, middle])) = world_latitudes.zip(globe.at(col, row)) {
            let error = ((first + last) / 2.0 - middle).abs();
            raster.notes.extend((error > 2.0).then(|| {
                format!(
                    "latitude changes evenly from row to row, which is {error:.0}° out in the middle; \
                     gdalwarp -t_srs EPSG:4326 would mend that"
                )
            }));
        }
        // Most projections are true to within a percent or two, and their own round figure is the better one.
        let on_the_ground = globe.row_metres(col, row).filter(|_| world_latitudes.is_some());
        let is_near = |ground: f64| (ground / stated_metres - 1.0).abs() < 0.02;
        Self {
            latitudes: globe.latitudes(size[0] / 2.0, 0.0, size[1]),
            world_latitudes,
            longitude: world_latitudes
                .and(globe.at(col, row).filter(|_| is_earth))
                .map(|[east, _]| rounded((east + 180.0).rem_euclid(360.0) - 180.0, 1e5)),
            cell_metres: match on_the_ground {
                _ if grid_metres.is_some() && on_the_ground.is_none_or(is_near) => {
                    Some(stated_metres)
                }
                ground => ground.map(|metres| rounded(metres, 1e3)),
            },
            spans_globe: globe.step([col - 0.25, row], [col + 0.25, row]).is_some_and(
                |[east, _]| {
                    // A grid of points repeats its first column at the end.
                    (355.0..=375.0).contains(&(2.0 * east * width))
                },
            ),
        }
    }
}

fn rounded(value: f64, parts: f64) -> f64 {
    (value * parts).round() / parts
}

/// Flips the raster as needed, and returns its new transform.
fn turn_upright(raster: &mut Raster, mut transform: Transform) -> Transform {
    // In southern Africa's grids x runs west, and y south.
    let axes = raster.metadata.projection.as_ref().map_or(*b"enu", |system| *system.axis());
    let [east, north] = if axes == *b"wsu" { [-1.0; 2] } else { [1.0; 2] };
    if north * transform.per_row[1] > 0.0 {
        raster.flip_rows();
        transform.cell[1] = f64::from(raster.size.height) - transform.cell[1];
        transform.per_row = transform.per_row.map(|step| -step);
    }
    if east * transform.per_col[0] < 0.0 {
        raster.flip_columns();
        transform.cell[0] = f64::from(raster.size.width) - transform.cell[0];
        transform.per_col = transform.per_col.map(|step| -step);
    }
    let turn = transform.per_row[0].abs().atan2(transform.per_row[1].abs()).to_degrees();
    if turn >= 1.0 {
        raster.notes.push(format!("north is up, though the grid is turned by {turn:.0}°"));
    }
    transform
}

/// A raster laid on the globe.
struct Globe {
    transform: Transform,
    projection: Proj,
    /// From pole to pole.
    meridian_metres: f64,
}

impl Globe {
    /// Degrees east and north.
    fn at(&self, col: f64, row: f64) -> Option<[f64; 2]> {
        let [x, y] = self.transform.at(col, row);
        if self.projection.is_latlong() {
            return Some([x, y]);
        }
        let mut point = (x, y);
        proj4rs::transform::transform(&self.projection, &degrees()?, &mut point).ok()?;
        Some([point.0, point.1].map(f64::to_degrees)).filter(|both| (both[0] + both[1]).is_finite())
    }

    /// How many degrees of longitude and of latitude lie between two places.
    fn step(&self, from: [f64; 2], to: [f64; 2]) -> Option<[f64; 2]> {
        let (from, to) = (self.at(from[0], from[1])?, self.at(to[0], to[1])?);
        let east = (to[0] - from[0]).abs();
        Some([east.min(360.0 - east), (to[1] - from[1]).abs()])
    }

    fn row_metres(&self, col: f64, row: f64) -> Option<f64> {
        let [east, north] = self.step([col, row], [col, row + 0.5])?;
        let east = east * libm::cos(self.at(col, row + 0.25)?[1].to_radians());
        Some(2.0 * libm::hypot(east, north) / 180.0 * self.meridian_metres)
    }

    /// Of the edges of `rows` rows, unless they are off the globe. Whole-Earth grids often overhang a pole
    /// by half a cell, so up to a cell is clamped.
    fn latitudes(&self, col: f64, top: f64, rows: f64) -> Option<[f64; 2]> {
        let edges = [self.at(col, top)?[1], self.at(col, top + rows)?[1]];
        let limit = 90.001 + ((edges[0] - edges[1]) / rows).abs().min(2.0);
        let is_on_globe = edges.iter().all(|edge| edge.abs() <= limit);
        // The last digits follow the platform's trigonometry, and would give each platform a climate of its own.
        is_on_globe.then(|| edges.map(|edge| rounded(edge.clamp(-90.0, 90.0), 1e7)))
    }
}
