//! The clock, its steps, and its messages.

use bevy::prelude::*;
use frostline::{Climate, Season, SeasonCycle};

use crate::climates::Climates;

/// The year's clock, which all climates share. It follows Bevy's virtual time.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct Seasons(pub SeasonCycle);

/// In `PreUpdate`: advances the clock and queues an eased step on every climate.
///
/// Give it a run condition to hold the year still, or to step it yourself.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct TurnTheYear;

/// The north has entered a season. It is sent in `PreUpdate`, whoever moved the clock.
///
/// A skip sends each season that it passed, up to a year of them. A clock that goes back, as on a load, sends only
/// the season that it lands in. The season that the app starts in is not sent.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeasonEntered {
    /// The season.
    pub season: Season,
}

/// A simulated climate has taken a skip too long to be [exact](frostline::Stepped::is_exact). It is sent in `PreUpdate`.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SkipApproximated {
    /// The entity that has the climate.
    pub climate: Entity,
}

pub fn step(
    time: Res<Time>,
    mut seasons: ResMut<Seasons>,
    climates: Climates,
    mut messages: MessageWriter<SkipApproximated>,
) {
    seasons.advance(time.delta());
    for (climate, area) in climates.iter() {
        let data = &mut *area.write();
        if data.simulation_options().is_none() {
            seasons.apply_eased(data, time.delta());
        } else if !seasons.apply(data).is_exact {
            messages.write(SkipApproximated { climate });
        }
    }
}

pub fn announce(
    seasons: If<Res<Seasons>>,
    mut last: Local<Option<i128>>,
    mut messages: MessageWriter<SeasonEntered>,
) {
    const IN_ORDER: [Season; 4] = [Season::Winter, Season::Spring, Season::Summer, Season::Autumn];
    // Seasons are numbered from the start of time. A year begins and ends in the middle of a winter.
    let today = seasons.evaluate();
    let is_late_winter = today.season == Season::Winter && today.phase > 0.5;
    let now = 4 * (i128::from(today.year) + i128::from(is_late_winter)) + today.season as i128;
    let (before, has) = (
        last.replace(now).unwrap_or(now),
        seasons.options().season_lengths.map(|length| length > 0.0),
    );
    let is_endless = has.iter().filter(|&&has| has).count() == 1 && (now - before) % 4 == 0;
    let first = if before > now { now } else { (before + 1).max(now - 3) };
    let entered = (first..=now).map(|number| IN_ORDER[number.rem_euclid(4) as usize]);
    let entered = entered.filter(|&season| has[season as usize] && !is_endless);
    messages.write_batch(entered.map(|season| SeasonEntered { season }));
}
