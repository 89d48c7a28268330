//! Moving a simulated world's clock. It must never go back, or the ground would play that time twice.

use frostline::SeasonCycle;
use frostline::tool::failure::Result;

/// Refuses a clock that [`wind_to`] cannot move.
pub fn check_clock(seasons: &SeasonCycle) -> Result {
    if seasons.options().days_per_year == 0.0 {
        return Err("daysPerYear is 0, which stops the clock, so there is no year to play".into());
    }
    Ok(())
}

/// Moves the clock on to a time, in years from phase 0 of year 0.
pub fn wind_to(seasons: &mut SeasonCycle, time: f64) -> Result {
    let years = time - (seasons.year() as f64 + seasons.phase());
    seasons.advance_days(years.max(0.0) * seasons.options().days_per_year)?;
    Ok(())
}
