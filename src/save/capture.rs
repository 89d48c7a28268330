//! A climate to its record.

use std::ops::Range;

use super::beyond::{self, Rasters};
use super::classic;
use super::pending::Pending;
use super::record::{self, *};
use super::rivers::Water;
use crate::base::cell::Cell;
use crate::base::parallel::map_range;
use crate::base::size::Size;
use crate::grid::{ClimateGrid, Meta};
use crate::model::Model;
use crate::model::simulation::ground::{self, FIELDS, Ground, PAINT, StoredField, TERRAIN};
use crate::model::simulation::{Overview, State};
use crate::overlay::{self, Influences};
use crate::season::SeasonCycle;
use crate::store::{Layer, Plane};

/// A strip has as many whole rows as fit in this many cells.
const STRIP_CELLS: usize = 1 << 17;

/// All that a record is made from. It shares the climate's cells, so taking one copies none.
#[derive(Clone)]
pub struct Snapshot {
    seasons: SeasonCycle,
    meta: Meta,
    /// Only classic's. The simulation's follows from its layers, and to hold it would make the next step copy it.
    texture: Option<Plane>,
    layers: Vec<Layer>,
    is_standalone: bool,
}

impl Snapshot {
    pub fn new(
        seasons: &SeasonCycle,
        ClimateGrid { meta, planes, .. }: &ClimateGrid,
        is_standalone: bool,
    ) -> Self {
        Self {
            seasons: seasons.clone(),
            meta: meta.clone(),
            texture: meta.model.simulation().is_none().then(|| planes.first.clone()),
            layers: planes.layers.clone(),
            is_standalone,
        }
    }

    pub fn record(&self) -> Record<'_> {
        let Self {
            meta: Meta { version, placement, model, influences, .. }, is_standalone, ..
        } = self;
        let overlay = self.layers.get(model.overlay_plane() - 1);
        let shelter = |cell: &Cell| i32::from(cell[overlay::SHELTER]);
        let sheltered =
            overlay.filter(|layer| layer.bands().flatten().any(|cell| shelter(cell) > 0));
        Record {
            seasons: self.seasons.clone(),
            version: *version,
            placement: *placement,
            is_standalone: *is_standalone,
            influences: influences.clone(),
            shelter: sheltered.map(|layer| {
                let quantities = vec![Quantity { name: SHELTER, per_unit: 255.0 }];
                in_strips(placement.size, quantities, move |rows| {
                    vec![rows.flat_map(|row| layer.row(row)).map(shelter).collect()]
                })
            }),
            model: match model {
                Model::Classic(state) => {
                    let cells = self.texture.as_ref().map_or(&[][..], Plane::cells);
                    record::Model::Classic(classic::record(
                        state,
                        placement,
                        (cells, overlay),
                        *is_standalone,
                    ))
                }
                Model::Simulation(state) => record::Model::Simulated(simulated(
                    state,
                    influences,
                    &self.layers,
                    *is_standalone,
                )),
            },
        }
    }
}

fn simulated<'a>(
    state: &State,
    influences: &Influences,
    layers: &'a [Layer],
    is_standalone: bool,
) -> Simulated<'a> {
    let (State { world, now, .. }, size) = (state, state.world.placement.size);
    let time = Time {
        clock: now.clock,
        time_of_day: f64::from(now.time_of_day) / 65_536.0,
        days_per_year: now.calendar.days_per_year,
        season_lengths: now.calendar.season_lengths,
        anomaly_celsius: now.anomaly_celsius,
    };
    let own = world.relief_in(&layers[TERRAIN - 1]);
    let relief = state.landscape.relief().filter(|&relief| Some(relief) != own.as_deref());
    Simulated {
        options: world.options,
        time: state.has_begun.then_some(time),
        weather: state.script.latest(),
        pending: Some(Pending::of(state, influences)),
        overview: world.overview.as_ref().map(overview),
        beyond: Some(Rasters {
            margin: state
                .landscape
                .margin
                .as_ref()
                .map(|tops| beyond::of_margin(&world.placement, tops)),
            relief: relief
                .map(|points| beyond::of_relief(&world.placement, points, own.as_deref())),
        }),
        water: Water::of(&state.rivers),
        fingerprint: (!is_standalone).then(|| fingerprint(size, &layers[TERRAIN - 1])),
        cells: Box::new(move |_| Ok(cells(size, layers, is_standalone))),
    }
}

fn cells(size: Size, layers: &[Layer], is_standalone: bool) -> Raster<'_> {
    // What a cell stores as heat is saved as its temperature and its ice.
    let bits = |any: i32, &cell: &Cell| any | i32::from_le_bytes(cell);
    let painted = layers[PAINT - 1].bands().fold(0, |any, band| band.iter().fold(any, bits));
    let is_plain = |field: &StoredField| {
        *field != FIELDS.heat
            && *field != FIELDS.extra_rain
            && (!field.is_paint() || field.unpack(painted) != 0)
            && (is_standalone || *field != FIELDS.height)
    };
    let plain: Vec<StoredField> = FIELDS.all().into_iter().filter(is_plain).collect();
    let mut quantities =
        vec![quantity(FIELDS.heat), Quantity { name: ICE_CM, per_unit: ground::ICE_CM.into() }];
    quantities.extend(plain.iter().copied().map(quantity));
    in_strips(size, quantities, move |rows| {
        let numbers = |field: StoredField| {
            let mut all = Vec::with_capacity(rows.len() * size.width as usize);
            for cells in rows.clone().map(|row| layers[field.plane - 1].row(row)) {
                all.extend(cells.iter().map(|&cell| field.unpack(i32::from_le_bytes(cell))));
            }
            all
        };
        let (mut celsius, mut ice) = (numbers(FIELDS.heat), numbers(FIELDS.surface));
        for (heat, surface) in celsius.iter_mut().zip(&mut ice) {
            let ground = Ground { heat: *heat, surface: *surface, ..Ground::default() };
            (*heat, *surface) = (ground.celsius(), ground.ice());
        }
        [celsius, ice].into_iter().chain(plain.iter().copied().map(numbers)).collect()
    })
}

fn overview(Overview { width, height, land, heights }: &Overview) -> Raster<'static> {
    let column = |name, per_unit, bytes: &[u8]| {
        (Quantity { name, per_unit }, bytes.iter().copied().map(i32::from).collect())
    };
    let columns = vec![column(LAND, 255.0, land), column(METRES, 1.0 / Overview::METRES, heights)];
    Raster::whole(Size { width: *width as u32, height: *height as u32 }, columns)
}

fn fingerprint(size: Size, terrain: &Layer) -> Fingerprint {
    let hashes = map_range(size.height as usize, size.cells(), |row| {
        Fingerprint::of_row(row, terrain.row(row).iter().map(|&cell| Ground::on(cell).top().0))
    });
    Fingerprint {
        per_metre: FIELDS.height.per_unit.into(),
        range: [FIELDS.height.least, FIELDS.height.most()],
        hash: hashes.into_iter().fold(0, u64::wrapping_add),
    }
}

fn quantity(field: StoredField) -> Quantity<'static> {
    Quantity { name: field.name, per_unit: field.per_unit.into() }
}

fn in_strips<'a>(
    size: Size,
    quantities: Vec<Quantity<'a>>,
    read: impl Fn(Range<usize>) -> Strip + Sync + 'a,
) -> Raster<'a> {
    let strip_rows = (STRIP_CELLS / size.width as usize).min(size.height as usize);
    Raster { size, quantities, strip_rows, read: Box::new(move |rows| Ok(read(rows))) }
}
