//! The inflows, and the water that is on its way down the rivers. `docs/saves.md` specifies the section.

use std::sync::Arc;

use super::record::{Quantity, Raster};
use super::v3::raster;
use crate::base::bytes::{Reader, Stored, write_part};
use crate::base::error::{Error, Result};
use crate::base::options::check;
use crate::base::size::Size;
use crate::map::Placement;
use crate::model::simulation::ground::StoredField;
use crate::model::simulation::rivers::{Inflows, KEY, Kept, STORE};
use crate::model::simulation::{Rivers, State};

/// No model has had more stand-ins, and a reader's time goes by their number.
const MOST_STAND_INS: usize = 1 << 14;

#[derive(Clone, Default)]
pub struct Water {
    inflows: Inflows,
    kept: Option<Kept>,
}

fn fields() -> impl Iterator<Item = StoredField> {
    KEY.into_iter().chain(STORE)
}

impl Water {
    pub fn of(rivers: &Rivers) -> Self {
        Self { inflows: rivers.inflows.clone(), kept: rivers.kept() }
    }

    /// Rivers of which the save says nothing become typical of its date.
    pub fn give_to(&self, state: &mut State) {
        state.rivers = state.rivers.moved_to(&state.world, &state.landscape, self.inflows.clone());
        match &self.kept {
            Some(kept) => state.rivers.adopt(kept),
            None if state.has_begun => state.rivers.take(&state.settling()),
            None => {}
        }
    }

    pub fn write(&self) -> Vec<u8> {
        let (mut to, mut part) = (Vec::new(), Vec::new());
        self.inflows.iter().for_each(|(&cell, &flows)| (cell, flows).write(&mut part));
        if part.is_empty() && self.kept.is_none() {
            return to;
        }
        write_part(&std::mem::take(&mut part), &mut to);
        if let Some(Kept { stand_ins, fingerprint, flows }) = &self.kept {
            fingerprint.write(&mut to);
            flows.iter().for_each(|flow| flow.write(&mut part));
            write_part(&part, &mut to);
            let column = |(at, field): (usize, StoredField)| {
                let number = |(key, store): &([i32; 4], [i32; 10])| {
                    key.iter().chain(store).copied().nth(at).unwrap_or(0)
                };
                (
                    Quantity { name: field.name, per_unit: field.per_unit.into() },
                    stand_ins.iter().map(number).collect(),
                )
            };
            if !stand_ins.is_empty() {
                let size = Size { width: stand_ins.len() as u32, height: 1 };
                raster::write(
                    &Raster::whole(size, fields().enumerate().map(column).collect()),
                    &mut to,
                );
            }
        }
        to
    }

    pub fn read(mut from: Reader<'_>, placement: &Placement) -> Result<Self> {
        let flow = |flow: f32| check("flow", flow.into(), 0.0..=1e15).map(|()| flow);
        let inflow = |bytes: &[u8; 12]| {
            let (cell, [now, usual]): ([u16; 2], [f32; 2]) = Reader(bytes).get()?;
            let is_in_world = (0..2).all(|axis| u32::from(cell[axis]) < placement.world[axis]);
            is_in_world.then_some((cell, [flow(now)?, flow(usual)?])).ok_or(Error::Damaged)
        };
        let mut inflows = Inflows::default();
        for bytes in from.part()?.as_chunks().0 {
            Arc::make_mut(&mut inflows).extend([inflow(bytes)?]);
        }
        if from.0.is_empty() {
            return Ok(Self { inflows, kept: None });
        }
        let (fingerprint, flows) = (from.get()?, from.part()?.as_chunks().0);
        let flows =
            flows.iter().map(|&bytes| flow(f32::from_le_bytes(bytes))).collect::<Result<_>>()?;
        let mut stand_ins = Vec::new();
        if !from.0.is_empty() {
            let raster = raster::read(from)?;
            raster.check_names(|name| fields().any(|field| field.name == name))?;
            check("stand-ins", raster.size.cells() as f64, 0.0..=MOST_STAND_INS as f64)?;
            let columns = fields()
                .map(|field| raster.all(field.name, field.per_unit.into()))
                .collect::<Result<Vec<_>>>()?;
            let stand_in = |at: usize| {
                (
                    std::array::from_fn(|part| columns[part][at]),
                    std::array::from_fn(|part| columns[KEY.len() + part][at]),
                )
            };
            stand_ins = (0..raster.size.cells()).map(stand_in).collect();
        }
        Ok(Self { inflows, kept: Some(Kept { stand_ins, fingerprint, flows }) })
    }
}
