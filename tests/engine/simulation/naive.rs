//! The simulation against a naive engine: one climate for each cell, which is told only what reaches that cell.
//! So it shares the rule of a tick with the library, but none of the code that decides which cells get what.

use std::collections::BTreeMap;

use frostline::{Climate, ClimateGrid, HeightMap, Influence, Region, SeasonCycle};

use super::cells;
use crate::naive_regions::Plain;
use crate::script::{Call, Script};

const ONLY: Region = Region::Rect { col: 0, row: 0, width: 1, height: 1 };

struct Lone {
    at: (i32, i32),
    climate: ClimateGrid,
    influences: BTreeMap<u64, Influence>,
}

impl Lone {
    fn make(
        &mut self,
        call: &Call,
        seasons: &SeasonCycle,
        plain: Plain,
        map: &HeightMap,
        whole: &ClimateGrid,
    ) {
        let (x, y) = (self.at.0.into(), self.at.1.into());
        let here = |&col: &i32, &row: &i32| {
            plain.holds(Region::Rect { col, row, width: 1, height: 1 }, x, y)
        };
        let own = match call {
            Call::Snow(col, row, depth) => here(col, row).then_some(Call::Snow(0, 0, *depth)),
            Call::Effective(col, row, value) => {
                here(col, row).then_some(Call::Effective(0, 0, *value))
            }
            Call::SetSnow(region, depth) => {
                plain.holds(*region, x, y).then_some(Call::SetSnow(ONLY, *depth))
            }
            Call::AddSnow(region, amount) => {
                plain.holds(*region, x, y).then_some(Call::AddSnow(ONLY, *amount))
            }
            Call::Shelter(region, share) => {
                plain.holds(*region, x, y).then_some(Call::Shelter(ONLY, *share))
            }
            Call::SetField(field, region, value) => {
                plain.holds(*region, x, y).then_some(Call::SetField(*field, ONLY, *value))
            }
            Call::AddField(field, region, amount) => {
                plain.holds(*region, x, y).then_some(Call::AddField(*field, ONLY, *amount))
            }
            Call::WriteField(field, [left, top], [width, _], values) => {
                let is_here = |at: &usize| {
                    here(
                        &(left + (*at as u32 % width) as i32),
                        &(top + (*at as u32 / width) as i32),
                    )
                };
                (0..values.len()).find(is_here).map(|at| Call::SetField(*field, ONLY, values[at]))
            }
            Call::Retune(_, numbers) => Some(Call::Retune(
                Box::new(map.tile([x as u32, y as u32], [1, 1]).unwrap()),
                *numbers,
            )),
            Call::Influence(key, new) => {
                _ = new
                    .map(|new| self.influences.insert(*key, new))
                    .unwrap_or_else(|| self.influences.remove(key));
                let [warmth, falling, blizzard] =
                    plain.sum(self.influences.values(), x, y).map(|sum| sum as f32);
                Some(Call::Influence(
                    0,
                    Some(
                        Influence::new(ONLY)
                            .with_celsius(warmth / 16.0)
                            .with_precipitation_mm_per_day(falling / 4.0)
                            .with_blizzard(blizzard.min(31.0) / 31.0),
                    ),
                ))
            }
            Call::Reshape(_) => {
                // The whole map is the patch, so the cell hears of all that lies in its margin.
                let mut tile = map.tile([x as u32, y as u32], [1, 1]).unwrap();
                let surfaces = cells(whole).map(|(col, row)| whole.surface(col, row).unwrap());
                let patch = map.clone().with_surfaces(surfaces.collect()).unwrap();
                self.climate.terraform(&mut tile, [-self.at.0, -self.at.1], &patch).unwrap();
                None
            }
            Call::Reset => {
                self.influences.clear();
                Some(Call::Reset)
            }
            other => Some(other.clone()),
        };
        own.into_iter().for_each(|call| call.make(seasons, &mut self.climate));
    }
}

#[test]
fn every_cell_is_as_it_would_be_alone_under_random_calls() {
    for seed in 0..6 {
        let mut script = Script::simulated(seed, 37, 9);
        let (mut whole, map) = (script.start(), script.map());
        let alone = |at: (i32, i32)| {
            let tile = map.tile([at.0 as u32, at.1 as u32], [1, 1]).unwrap();
            Lone {
                at,
                climate: ClimateGrid::simulate(&tile, whole.simulation_options().unwrap()).unwrap(),
                influences: BTreeMap::new(),
            }
        };
        let mut lones: Vec<Lone> = cells(&whole).step_by(8).map(alone).collect();
        for turn in 0..400 {
            let call = match script.next() {
                Call::Load(_) => continue,
                // How a fraction rounds depends on the call's region, which a lone cell is not given.
                Call::AddSnow(region, amount)
                    if whole.simulation_options().unwrap().full_snow_cm.fract() == 0.0 =>
                {
                    Call::AddSnow(region, (8.0 * amount).round() / 8.0)
                }
                Call::AddSnow(..) => continue,
                Call::AddField(field, region, amount) => {
                    Call::AddField(field, region, amount.round())
                }
                Call::Replace(_) => {
                    // The script has gone back to its first map, so the climates must too.
                    let patch = map.tile([0, 0], [37, 9]).unwrap();
                    Call::Reshape(Box::new(crate::script::Reshape {
                        before: map.clone(),
                        origin: [0, 0],
                        patch,
                        fresh: whole.clone(),
                    }))
                }
                call => call,
            };
            call.make(&script.seasons, &mut whole);
            let now = script.map();
            for lone in &mut lones {
                lone.make(
                    &call,
                    &script.seasons,
                    Plain { width: 37, wraps: map.wraps() },
                    &now,
                    &whole,
                );
                let (col, row) = lone.at;
                assert_eq!(
                    whole.raw_data()[4 * (37 * row + col) as usize..][..4],
                    *lone.climate.raw_data(),
                    "seed {seed}, turn {turn}, {col} {row}"
                );
                assert_eq!(whole.conditions(col, row), lone.climate.conditions(0, 0));
            }
        }
    }
}
