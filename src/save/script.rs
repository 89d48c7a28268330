//! A game's own weather over time, as `docs/saves.md` specifies it.

use std::sync::Arc;

use crate::base::bytes::{Reader, Stored};
use crate::base::error::{Error, Result};
use crate::base::options::check;
use crate::model::simulation::{Blend, Cue, Moment, Script, TICK, Weather, WeatherKind};

/// `now` is the time that the ground has reached.
pub fn write(script: &Script, now: Moment, to: &mut Vec<u8>) {
    let ticks = |time: Moment| time as f64 / TICK as f64;
    for cue in script.0.iter() {
        (cue.since.map(|since| ticks(now - since)), ticks(cue.fade)).write(to);
        bytemuck::cast::<_, [f32; 16]>(cue.from).write(to);
        let whole = |its: Weather| {
            (
                its,
                (
                    [its.humidity, its.fog, its.thunder, its.fade_hours],
                    (its.metres, its.kind.map(|kind| kind as u8)),
                ),
            )
        };
        cue.to.map(whole).write(to);
    }
}

pub fn read(mut from: Reader<'_>, now: Moment) -> Result<Script> {
    let moments =
        |ticks: f64| check("ticks", ticks, 0.0..=1e30).map(|()| (ticks * TICK as f64) as Moment);
    let mut cues = Vec::new();
    while !from.0.is_empty() {
        let ((ago, fade), blend): ((Option<f64>, f64), [f32; 16]) = from.get()?;
        blend.into_iter().try_for_each(|number| check("weather", number.into(), -1e4..=1e4))?;
        cues.push(Cue {
            since: ago.map(moments).transpose()?.map(|ago| now - ago),
            fade: moments(fade)?,
            from: bytemuck::cast::<_, Blend>(blend),
            to: from.get::<bool>()?.then(|| read_weather(&mut from)).transpose()?,
        });
    }
    Ok(Script(Arc::new(cues)))
}

fn read_weather(from: &mut Reader<'_>) -> Result<Weather> {
    let (first, ([humidity, fog, thunder, fade_hours], (metres, kind))): (_, (_, (_, Option<u8>))) =
        from.get()?;
    let unknown = |code: u8| Error::UnknownValue { name: format!("weather of kind {code}") };
    let kind = kind
        .map(|code| WeatherKind::ALL.get(usize::from(code)).copied().ok_or_else(|| unknown(code)))
        .transpose()?;
    let weather = Weather { humidity, fog, thunder, fade_hours, metres, kind, ..first };
    weather.validate().map(|()| weather)
}
