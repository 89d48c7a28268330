//! What a simulated climate has begun and not finished: a tick, the influences that passed during it, and the edits that
//! wait for its first step. `docs/saves.md` specifies the section.

use std::sync::Arc;

use super::script;
use crate::base::bytes::{Reader, Stored, write_name, write_part};
use crate::base::error::{Error, Result};
use crate::base::options::{FINITE, check};
use crate::edit::{Amounts, Numbers, Region};
use crate::map::Placement;
use crate::model::simulation::ground::edits::{
    BOTH_BYTES, LARGEST, SNOW_BYTE, TEMPERATURE_BYTE, THAW,
};
use crate::model::simulation::ground::{Ground, GroundEdit, PLANES};
use crate::model::simulation::{
    Calendar, Field, Moment, Reached, Repeats, Script, State, TICK, parts,
};
use crate::overlay::{Influences, PARTS, Passage, Recent};
use crate::season::{Clock, SeasonOptions};
use crate::store::Planes;

#[derive(Clone, Default)]
pub struct Pending {
    /// The days of weather at year 0 of the clock, and how far the ground has got. `None` until the first step.
    reached: Option<(f64, Reached)>,
    corrections: u32,
    /// `None` if the save has only the latest weather.
    script: Option<Script>,
    recent: Recent,
    repeats: Repeats,
    early_edits: Arc<Vec<Arc<GroundEdit>>>,
}

/// Each verb of an early edit, with its name and the number that stands for 1 of its unit.
fn verbs() -> impl Iterator<Item = (u32, &'static str, f64)> {
    let of_field = |field: &Field| {
        let storage = field.storage().ok()?;
        Some((storage.verb?, field.name(), storage.numbers.per_unit.into()))
    };
    let bytes = [
        (THAW, "thaw"),
        (SNOW_BYTE, "snow_byte"),
        (TEMPERATURE_BYTE, "temperature_byte"),
        (BOTH_BYTES, "both_bytes"),
    ];
    Field::ALL.iter().filter_map(of_field).chain(bytes.map(|(verb, name)| (verb, name, 1.0)))
}

impl Pending {
    pub fn of(state: &State, influences: &Influences) -> Self {
        Self {
            reached: state.has_begun.then_some((state.now.calendar.weather_shift, state.reached)),
            recent: if state.has_begun { state.recent_with(influences) } else { Recent::default() },
            corrections: state.now.corrections,
            script: Some(state.script.clone()),
            repeats: state.repeats.clone(),
            early_edits: state.early_edits.clone(),
        }
    }

    /// For a save that has no such section. If it has not been stepped, any snow or ice in it is an edit.
    pub fn seen_in(planes: &Planes, state: &State) -> Self {
        let (mut edits, size) = (Vec::new(), state.world.placement.size);
        for row in (0..size.height as usize).filter(|_| !state.has_begun) {
            let cells = (0..size.width as usize).map(|col| {
                let words: [_; PLANES] = std::array::from_fn(|plane| planes.row(plane, row)[col]);
                let ground = Ground::unpack(words.map(i32::from_le_bytes));
                [ground.ice(), ground.depth]
            });
            let (cells, mut col): (Vec<[i32; 2]>, _) = (cells.collect(), 0);
            for run in cells.chunk_by(PartialEq::eq) {
                let region =
                    Region::Rect { col, row: row as i32, width: run.len() as u32, height: 1 };
                for (field, number) in [Field::IceCm, Field::SnowCm].into_iter().zip(run[0]) {
                    let verb = field
                        .storage()
                        .ok()
                        .and_then(|storage| storage.verb)
                        .filter(|_| number > 0);
                    let amounts = Amounts { region, numbers: Numbers::Set(number) };
                    edits.extend(verb.map(|verb| Arc::new(GroundEdit { verb, amounts })));
                }
                col += run.len() as i32;
            }
        }
        Self { early_edits: Arc::new(edits), ..Self::default() }
    }

    /// `state` has the time of its last step, if there was one.
    pub fn give_to(self, state: &mut State, influences: &Influences) {
        (state.repeats, state.stepped_under) = (self.repeats, influences.clone());
        state.now.corrections = self.corrections;
        state.script = self.script.unwrap_or(state.script.clone());
        if !state.has_begun {
            state.early_edits = self.early_edits;
        } else if let Some((weather_shift, reached)) = self.reached {
            (state.now.calendar.weather_shift, state.reached, state.recent) =
                (weather_shift, reached, self.recent);
        }
    }

    pub fn write(&self, to: &mut Vec<u8>) {
        let mut now = 0;
        self.corrections.write(to);
        self.reached.is_some().write(to);
        if let Some((weather_shift, Reached { calendar, moment, waiting })) = self.reached {
            (
                [weather_shift, calendar.weather_shift, calendar.days_per_year],
                calendar.season_lengths,
            )
                .write(to);
            (calendar.ticks as u64, (calendar.clock(moment), waiting as f64 / TICK as f64))
                .write(to);
            now = parts(moment);
        }
        let mut part = Vec::new();
        let moment = self.reached.map_or(0, |(_, reached)| reached.moment);
        self.script.iter().for_each(|script| script::write(script, moment, &mut part));
        write_part(&std::mem::take(&mut part), to);
        for (at, passages) in &self.recent.0 {
            let ago = (now - at) as f32 / PARTS as f32;
            passages.iter().for_each(|one| (ago, (one.came, one.influence)).write(&mut part));
        }
        write_part(&std::mem::take(&mut part), to);
        self.repeats.0.iter().for_each(|(&call, &count)| [call, count].write(&mut part));
        write_part(&part, to);
        for GroundEdit { verb, amounts } in self.early_edits.iter().map(Arc::as_ref) {
            let (_, name, per_unit) =
                verbs().find(|known| known.0 == *verb).expect("a reset is never kept");
            write_name(name, to);
            (per_unit, amounts.region).write(to);
            match amounts.numbers {
                Numbers::Set(number) => (0u8, number).write(to),
                Numbers::Add(number) => (1u8, number).write(to),
                Numbers::Each(ref cells) => {
                    to.push(2);
                    write_part(cells.as_flattened(), to);
                }
            }
        }
    }

    pub fn read(mut from: Reader<'_>, placement: &Placement) -> Result<Self> {
        let corrections = from.get()?;
        let reached = from.get::<bool>()?.then(|| read_reached(&mut from)).transpose()?;
        let now = reached.map_or(0, |(_, reached)| parts(reached.moment));
        let script = Some(script::read(
            Reader(from.part()?),
            reached.map_or(0, |(_, reached)| reached.moment),
        )?);
        let (mut part, mut recent) = (Reader(from.part()?), Vec::<(i32, Vec<Passage>)>::new());
        while !part.0.is_empty() {
            let (ago, (came, influence)): (f32, _) = part.get()?;
            check("ticks ago", ago.into(), 0.0..=1.0)?;
            let (at, passage) =
                (now - (ago * PARTS as f32) as i32, Passage::new(influence, came, placement));
            match recent.last_mut().filter(|(last, _)| *last >= at) {
                Some((_, passages)) => passages.push(passage),
                None => recent.push((at, vec![passage])),
            }
        }
        let counts = from.part()?.as_chunks::<8>().0.iter().map(|pair| Reader(pair).get());
        let repeats = Repeats(Arc::new(counts.collect::<Result<_>>()?));
        let mut early_edits = Vec::new();
        while !from.0.is_empty() {
            early_edits.push(Arc::new(read_edit(&mut from, placement)?));
        }
        let recent =
            Recent(recent.into_iter().map(|(at, passages)| (at, passages.into())).collect());
        Ok(Self {
            reached,
            corrections,
            script,
            recent,
            repeats,
            early_edits: Arc::new(early_edits),
        })
    }
}

fn read_reached(from: &mut Reader<'_>) -> Result<(f64, Reached)> {
    let ([clocks_shift, weather_shift, days_per_year], season_lengths): ([f64; 3], _) =
        from.get()?;
    let (ticks, (clock, waiting)): (u64, (Clock, f64)) = from.get()?;
    SeasonOptions::default()
        .with_days_per_year(days_per_year)
        .with_season_lengths(season_lengths)
        .validate()?;
    [clocks_shift, weather_shift]
        .into_iter()
        .try_for_each(|days| check("days of weather", days, FINITE))?;
    check("waiting", waiting, 0.0..=1.0)?;
    let calendar = Calendar { days_per_year, season_lengths, ticks: ticks.into(), weather_shift };
    let [fewest, most] =
        [1, 10_000].map(|per_day| calendar.with_ticks_per_day(per_day).ticks as f64);
    check("ticks", ticks as f64, fewest..=most)?;
    let waiting = (waiting * TICK as f64) as Moment;
    Ok((clocks_shift, Reached { calendar, moment: calendar.moment(clock), waiting }))
}

fn read_edit(from: &mut Reader<'_>, placement: &Placement) -> Result<GroundEdit> {
    let (name, (stored_per_unit, region)): (_, (f64, Region)) = (from.name()?, from.get()?);
    let unknown = || Error::UnknownValue { name: name.to_owned() };
    let (verb, _, per_unit) = verbs().find(|known| known.1 == name).ok_or_else(unknown)?;
    let ours = |number: i32| {
        ((f64::from(number) * (per_unit / stored_per_unit)).round() as i32).clamp(-LARGEST, LARGEST)
    };
    let numbers = match from.get::<u8>()? {
        0 => Numbers::Set(ours(from.get()?)),
        1 => Numbers::Add(ours(from.get()?)),
        _ => {
            let cells = from.part()?.as_chunks().0;
            check("cells", cells.len() as f64, region.cells(*placement) as f64..=f64::MAX)?;
            Numbers::Each(
                cells.iter().map(|&cell| ours(i32::from_le_bytes(cell)).to_le_bytes()).collect(),
            )
        }
    };
    Ok(GroundEdit { verb, amounts: Amounts { region, numbers } })
}
