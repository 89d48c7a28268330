//! The normal year at each of a map's points, from whatever is known of where it lies.

use std::array::from_fn;

use super::Air;
use super::geography::{self, Extent, KM_PER_DEGREE, Overview};
use crate::model::simulation::World;

#[derive(Debug)]
pub struct Airs {
    all: Vec<Air>,
    /// How many each row has. It is 1 if they would all be the same.
    across: usize,
}

/// Gives the air so far across the world, and so far down it, each from 0 to 1.
type Source<'a> = Box<dyn Fn([f64; 2]) -> Air + 'a>;

impl Airs {
    pub fn of(world: &World) -> Self {
        let (options, [cols, rows]) = (&world.options, world.lattice);
        let (air_at, varies) = source(world, options.continentality);
        let across = if varies { cols.points } else { 1 };
        let point = |at: usize| air_at([cols.share_at(at % across), rows.share_at(at / across)]);
        let mut all: Vec<Air> = (0..across * rows.points).map(point).collect();

        // A designer's year is that of the middle, and elsewhere differs from it as the geography does.
        if let Some(year) = options.normal_year {
            let (own, usual) = (year.air(world.degrees_at(0.5)), source(world, 0.0).0([0.5; 2]));
            for air in &mut all {
                let wetter = (air.yearly_mm() + 1.0) / (usual.yearly_mm() + 1.0);
                *air = Air {
                    celsius: from_fn(|at| own.celsius[at] + (air.celsius[at] - usual.celsius[at])),
                    mm: own.mm.map(|mm| mm * wetter),
                    continentality: (own.continentality + air.continentality
                        - usual.continentality)
                        .clamp(0.0, 1.0),
                };
            }
        }
        for air in &mut all {
            air.celsius = air.celsius.map(|celsius| celsius + options.warmer_celsius as f32);
            air.mm = air.mm.map(|mm| mm * options.precipitation_scale as f32);
        }
        Self { all, across }
    }

    #[inline]
    pub fn at(&self, col: usize, row: usize) -> &Air {
        &self.all[row * self.across + col.min(self.across - 1)]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.all[..])
    }
}

/// Also says whether the air changes along a row.
fn source(world: &World, more_continental: f64) -> (Source<'_>, bool) {
    let options = &world.options;
    let planet = Extent {
        axial_tilt: options.axial_tilt,
        turns_backward: options.turns_backward,
        more_continental,
        ..Extent::PLANET
    };
    if let Some(longitude) = options.longitude.filter(|_| !options.spans_globe) {
        return (on_earth(world, longitude, &planet), true);
    }
    let sea_around =
        world.overview.as_ref().map_or(0.0, |overview| overview.sea_around(world.wraps()));
    let Some(overview) = world.overview.as_ref().filter(|_| world.is_region()) else {
        let place = move |[_, y]: [f64; 2]| {
            geography::place(world.degrees_at(y), &Extent { sea_around, ..planet })
        };
        return (Box::new(place), false);
    };
    let extent = Extent {
        degrees_north: options.degrees_north(),
        cell_km: (!options.spans_globe).then(|| world.interval_km()),
        wraps: world.wraps(),
        sea_around,
        ..planet
    };
    let (all, &Overview { width, height, .. }) =
        (geography::shared_survey(overview, &extent), overview);
    let nearest = move |[x, y]: [f64; 2]| {
        let x = if extent.wraps { x.rem_euclid(1.0) } else { x };
        let [col, row] = [(x, width), (y, height)]
            .map(|(share, side)| ((share * side as f64) as usize).min(side - 1));
        all[row * width + col]
    };
    (Box::new(nearest), true)
}

fn on_earth<'a>(world: &'a World, longitude: f64, planet: &Extent) -> Source<'a> {
    let earth = Overview::earth();
    let (all, width, height) =
        (geography::shared_survey(&earth, planet), earth.width, earth.height);
    let [top, bottom] = world.options.degrees_north();
    let [across, down] = world.km().map(|km| km / KM_PER_DEGREE);
    let across = across / libm::cos(world.degrees_at(0.5).to_radians()).max(0.01);
    Box::new(move |[x, y]| {
        let north = if top == bottom { top - (y - 0.5) * down } else { world.degrees_at(y) };
        let col = ((longitude + (x - 0.5) * across + 180.0) / 360.0 * width as f64 - 0.5)
            .rem_euclid(width as f64);
        let row = ((90.0 - north) / 180.0 * height as f64 - 0.5).clamp(0.0, height as f64 - 1.001);
        let [above, below] = [0, 1].map(|down| {
            let line = &all[(row as usize + down) * width..][..width];
            line[col as usize % width].mix(&line[(col as usize + 1) % width], col.fract() as f32)
        });
        above.mix(&below, row.fract() as f32)
    })
}
