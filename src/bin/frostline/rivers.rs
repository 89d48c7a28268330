//! A climate's rivers as CSV.

use std::io::Write;

use frostline::tool::failure::Result;
use frostline::{Climate, ClimateGrid, River};

/// A row for each river cell. One that flows off the map has no cell downstream.
pub fn csv(climate: &ClimateGrid) -> Result<Vec<u8>> {
    let rivers =
        climate.rivers().ok_or("--rivers needs the simulation, as classic has no rivers")?;
    let mut text =
        b"col,row,flow,usual_flow,catchment_km2,width,depth,speed,ice_cm,next_col,next_row\n"
            .to_vec();
    for River {
        col,
        row,
        flow,
        usual_flow,
        catchment_km2,
        width,
        depth,
        speed,
        ice_cm,
        downstream,
        ..
    } in rivers
    {
        let next = downstream.map_or(",".to_owned(), |(col, row)| format!("{col},{row}"));
        writeln!(
            text,
            "{col},{row},{flow},{usual_flow},{catchment_km2},{width},{depth},{speed},{ice_cm},{next}"
        )?;
    }
    Ok(text)
}
