//! A game's own weather over time.

use std::array::from_fn;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::{HUMIDITY, Weather, WeatherKind, ramp, swing};
use crate::model::simulation::calendar::{Calendar, Moment, whole};
use crate::model::simulation::climate::geography::{LAPSE, RAIN_GAIN};
use crate::season::REAL_DAYS;

/// No more changes than this are remembered, for the totals of days past.
const MOST_CUES: usize = 1024;

/// A limit on the temperature fades in from so many °C either side of 0, and at that it does not count.
pub const NO_LIMIT: f32 = 50.0;

/// A game's own weather, as far as it has faded in. Each amount is already multiplied by its share, so any two blend
/// number by number, and all zero is none. `shaders/conditions.wgsl` reads the same layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Blend {
    /// How much of the simulation's weather it replaces, how much of its temperature, and how much of the extra rain of
    /// high ground.
    pub share: f32,
    pub celsius_share: f32,
    pub level_share: f32,
    pub fog: f32,
    /// At sea level.
    pub celsius: f32,
    /// In mm a real day, and in mm a game day.
    pub falling: [f32; 2],
    pub cloud: f32,
    /// As in a `Point`.
    pub wind: [f32; 2],
    pub swing: f32,
    pub humidity: f32,
    pub thunder: f32,
    /// How far the least and the greatest temperature have closed in from [`NO_LIMIT`].
    pub closed_in: [f32; 2],
    unused: f32,
}

/// One call of `set_weather`. Its times are the ground's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// `None` if it came before the first step.
    pub since: Option<Moment>,
    pub fade: Moment,
    pub from: Blend,
    pub to: Option<Weather>,
}

/// The latest cues, oldest first. Versions of a climate share it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script(pub Arc<Vec<Cue>>);

impl Blend {
    pub fn of(weather: Weather) -> Self {
        let Weather {
            precipitation_mm_per_day: mm,
            cloud,
            humidity,
            fog,
            thunder,
            metres,
            kind,
            ..
        } = weather;
        let km = metres.unwrap_or(0.0) / 1000.0;
        let at_sea_level = mm / (1.0 + RAIN_GAIN as f32 * km.clamp(0.0, 3.0));
        let is_in_game_time =
            matches!(kind, Some(WeatherKind::Sleet | WeatherKind::Snow | WeatherKind::Blizzard));
        // Still air keeps its direction.
        let (speed, (sin, cos)) =
            (weather.wind.max(1e-6), libm::sincosf((weather.wind_from % 360.0).to_radians()));
        let [least, most] = kind.map_or([None; 2], WeatherKind::limits);
        Self {
            share: 1.0,
            celsius_share: f32::from(kind.is_none()),
            level_share: f32::from(metres.is_none()),
            fog,
            celsius: weather.celsius + if kind.is_none() { LAPSE as f32 * km } else { 0.0 },
            falling: if is_in_game_time { [0.0, at_sea_level] } else { [at_sea_level, 0.0] },
            cloud,
            wind: [-sin * speed, cos * speed],
            swing: swing(ramp(humidity, HUMIDITY[0], HUMIDITY[1]), cloud)
                * (1.0 - 0.5 * ramp(mm, 0.0, 4.0)),
            humidity,
            thunder,
            closed_in: [
                least.map_or(0.0, |least| NO_LIMIT + least),
                most.map_or(0.0, |most| NO_LIMIT - most),
            ],
            unused: 0.0,
        }
    }

    /// Whether nothing is left of the simulation's weather.
    pub fn is_all(&self) -> bool {
        self.celsius_share == 1.0
    }

    /// The least and the greatest °C.
    pub fn limits(&self) -> [f32; 2] {
        let limit = |closed_in: f32| if closed_in > 0.0 { NO_LIMIT - closed_in } else { 1000.0 };
        [-limit(self.closed_in[0]), limit(self.closed_in[1])]
    }

    /// The mm that it lays in a real day.
    pub fn laid(&self, calendar: &Calendar) -> f32 {
        self.falling[0] + self.falling[1] * (calendar.days_per_year / REAL_DAYS) as f32
    }

    /// The air comes within new limits before the rain or snow starts, and is let go only once that has stopped.
    /// Otherwise rain that was asked for in winter would come and go as a heavy snowfall.
    fn mix(self, other: Self, weight: f32) -> Self {
        let mix = |from: f32, to: f32, weight: f32| from + (to - from) * weight;
        let [own, others]: [[f32; 16]; 2] = [self, other].map(bytemuck::cast);
        let even: Self =
            bytemuck::cast::<[f32; 16], _>(from_fn(|at| mix(own[at], others[at], weight)));
        if self.closed_in == other.closed_in {
            return even;
        }
        let half =
            |is_first: bool| if is_first { ramp(weight, 0.0, 0.5) } else { ramp(weight, 0.5, 1.0) };
        let staged = |from: [f32; 2], to: [f32; 2], rises_first: bool| {
            from_fn(|at| mix(from[at], to[at], half((to[at] > from[at]) == rises_first)))
        };
        Self {
            closed_in: staged(self.closed_in, other.closed_in, true),
            falling: staged(self.falling, other.falling, false),
            ..even
        }
    }
}

impl Script {
    /// One that has always had this weather.
    pub fn always(weather: Option<Weather>) -> Self {
        let cue = |_| Cue { since: None, fade: 0, from: Blend::default(), to: weather };
        Self(Arc::new(weather.iter().map(cue).collect()))
    }

    pub fn latest(&self) -> Option<Weather> {
        self.0.last()?.to
    }

    pub fn at(&self, moment: Moment) -> Blend {
        let begun = &self.0[..self.0.partition_point(|cue| cue.since <= Some(moment))];
        let Some(&Cue { since, fade, from, to }) = begun.last() else { return Blend::default() };
        let to = to.map(Blend::of).unwrap_or_default();
        let passed = since.map_or(fade, |since| moment - since);
        if passed >= fade { to } else { from.mix(to, (passed as f64 / fade as f64) as f32) }
    }

    /// That of a tick which starts at `moment`, for the rows that have yet to take it.
    pub fn of_tick(&self, moment: Moment) -> Blend {
        self.at(self.0.last().and_then(|cue| cue.since).map_or(moment, |since| since.max(moment)))
    }

    pub fn cue(&mut self, to: Option<Weather>, now: Moment, calendar: &Calendar) {
        if to == self.latest() {
            return;
        }
        let hours = f64::from(to.or(self.latest()).map_or(0.0, |weather| weather.fade_hours));
        let years = if calendar.days_per_year > 0.0 {
            (hours / 24.0 / calendar.days_per_year).min(1e4)
        } else {
            0.0
        };
        let cue = Cue {
            since: Some(now),
            fade: (years * calendar.year() as f64) as Moment,
            from: self.at(now),
            to,
        };
        let cues = Arc::make_mut(&mut self.0);
        // One for each tick is enough to remember.
        if cues.last().is_some_and(|last| last.since.map(whole) == Some(whole(now))) {
            cues.pop();
        } else if cues.len() >= MOST_CUES {
            cues.remove(0);
        }
        cues.push(cue);
    }

    /// All of it that a step can need: the latest cue.
    pub fn for_steps(&self) -> Self {
        if self.0.len() <= 1 {
            self.clone()
        } else {
            Self(Arc::new(self.0[self.0.len() - 1..].into()))
        }
    }

    /// Follows the ground from one moment to another with no time between. Each comes with the length of its year.
    pub fn follow(&mut self, [from, old_year]: [Moment; 2], [to, year]: [Moment; 2]) {
        if (from, old_year) != (to, year) && !self.0.is_empty() {
            let scaled = |time: Moment| (time as f64 * (year as f64 / old_year as f64)) as Moment;
            for cue in Arc::make_mut(&mut self.0) {
                (cue.since, cue.fade) = (
                    cue.since.map(|since| to.saturating_sub(scaled(from - since))),
                    scaled(cue.fade),
                );
            }
        }
    }
}
