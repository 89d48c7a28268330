//! Reads version 1, which release 0.1 wrote. It has only classic climates.
//!
//! | tag | body |
//! |---|---|
//! | 2 | The version and the place, the state as version 3 has it, and the checksum of the cells. |
//! | 3, 4 | Base temperature and moisture, as version 3 has them. |
//! | 5 | For each cell, its snow and effective temperature less their goals, packed. |

use super::container::Sections;
use super::packing::unpack;
use super::record::{Classic, Model, Record, read_start};
use crate::base::error::Result;

pub fn read<'a>(sections: &Sections<'a>) -> Result<Record<'a>> {
    let mut from = sections.body(2);
    let (version, placement) = read_start(&mut from)?;
    let classic = Classic {
        state: from.get()?,
        checksum: from.get()?,
        base: [3, 4].map(|tag| sections.body(tag).0.into()),
        seasonal: sections.body(5).0.into(),
        add_differences: Some(add_differences),
    };
    Ok(Record {
        seasons: sections.cycle()?,
        version,
        placement,
        is_standalone: false,
        influences: Default::default(),
        shelter: None,
        model: Model::Classic(classic),
    })
}

fn add_differences(packed: &[u8], goals: &mut [u8]) -> Result<()> {
    let differences = unpack(packed, goals.len())?;
    let (snow, effective) = goals.split_at_mut(goals.len() / 2);
    for ((snow, effective), pair) in snow.iter_mut().zip(effective).zip(differences.chunks(2)) {
        (*snow, *effective) = (snow.wrapping_add(pair[0]), effective.wrapping_add(pair[1]));
    }
    Ok(())
}
