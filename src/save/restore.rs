//! A record to a climate.

use super::pending::Pending;
use super::record::{self, Record, SHELTER};
use super::{classic, simulated};
use crate::base::error::{Error, Result};
use crate::edit::Region;
use crate::grid::{ClimateGrid, Meta};
use crate::map::HeightMap;
use crate::model::Model;
use crate::model::simulation::Forcing;
use crate::overlay::{self, Overlay, Sums};
use crate::store::{Layer, Planes};

/// Where a restored climate gets its terrain.
#[derive(Clone, Copy)]
pub enum Terrain<'a> {
    /// From the save itself.
    Stored,
    /// From the map that it was made on, which is checked.
    Same(&'a HeightMap),
    Changed(&'a HeightMap),
}

impl<'a> Terrain<'a> {
    pub fn map(self) -> Option<&'a HeightMap> {
        match self {
            Self::Stored => None,
            Self::Same(map) | Self::Changed(map) => Some(map),
        }
    }
}

pub fn restore(record: &Record<'_>, terrain: Terrain<'_>) -> Result<ClimateGrid> {
    let Record { placement, is_standalone, .. } = record;
    let overlay = overlay(record)?;
    let (model, planes) = match &record.model {
        record::Model::Classic(own) => {
            let first =
                classic::restore(own, placement, (terrain, *is_standalone), overlay.as_ref())?;
            (Model::Classic(own.state), Planes { first, layers: Vec::from_iter(overlay) })
        }
        record::Model::Simulated(own) => {
            let (mut state, planes) =
                simulated::restore(own, placement, (terrain, *is_standalone), overlay)?;
            let pending = own.pending.clone().unwrap_or_else(|| Pending::seen_in(&planes, &state));
            pending.give_to(&mut state, &record.influences);
            own.water.give_to(&mut state);
            (Model::Simulation(state), planes)
        }
    };
    let (version, influences) = (record.version, record.influences.clone());
    let grid = ClimateGrid::from_parts(
        planes,
        Meta { version, influences, ..Meta::new(*placement, model) },
    );
    Ok(terrain.map().into_iter().fold(grid, ClimateGrid::known_to_fit))
}

/// `None` for a climate that needs no overlay.
fn overlay(
    Record { placement, influences, shelter, model, .. }: &Record<'_>,
) -> Result<Option<Layer>> {
    if influences.is_empty() && shelter.is_none() {
        return Ok(None);
    }
    let (size, mut layer) = (placement.size, Layer::blank(placement.size));
    for (raster, rows) in shelter
        .iter()
        .flat_map(|raster| raster.strips().into_iter().map(move |rows| (raster, rows)))
    {
        let shares =
            raster.take(&mut (raster.read)(rows.clone())?, SHELTER, 255.0).ok_or(Error::Damaged)?;
        for (row, shares) in rows
            .zip(shares.chunks(size.width as usize))
            .filter(|(_, shares)| shares.iter().any(|&share| share > 0))
        {
            let pairs = layer.row_mut(row).iter_mut().zip(shares);
            pairs.for_each(|(cell, &share)| cell[overlay::SHELTER] = share.clamp(0, 255) as u8);
        }
    }
    if !influences.is_empty() {
        let is_classic = matches!(model, record::Model::Classic(_));
        let word_of = if is_classic { Overlay::word_of } else { Forcing::word_of };
        Sums::new(influences, *placement).repaint(
            Region::all_of(placement),
            (influences, word_of),
            &mut |stroke| {
                stroke.paint(&mut layer.row_mut(stroke.row)[stroke.cols.clone()]);
            },
        );
    }
    Ok(Some(layer))
}
