//! A farm's first year in an alpine valley: a winter, a drought and a flood. `docs/examples.md` walks through it.
//!
//! `cargo run --example colony -- colony.png` says where the picture goes.

mod common;

use std::time::Duration;

use common::{Picture, Result};
use embedded_graphics::prelude::Point;
use frostline::{
    Adapters, Climate, ClimateData, ClimateGrid, Conditions, Field, HeightMap, Influence, Layout,
    Preview, PreviewView, Region, Save, SeasonCycle, SeasonOptions, SimulationOptions, Surface,
    WATER_FREEZE_POINT, Watch, Weather, wgpu,
};
use serde::{Deserialize, Serialize};

type Cell = [i32; 2];

const CELLS: [u32; 2] = [128, 96];
const PIXELS_A_CELL: u32 = 3;
const PIXELS: [u32; 2] = [CELLS[0] * PIXELS_A_CELL, CELLS[1] * PIXELS_A_CELL];
/// A frame is an hour of a day that lasts 24 seconds.
const FRAME: Duration = Duration::from_secs(1);

const LAKE: Cell = [94, 48];
const FIELD: Cell = [52, 42];
const HILL: Cell = [53, 62];
/// Two plots of crops. The settlers water the first, and the second lies by the river.
const PLOTS: [Cell; 2] = [[44, 38], [62, 50]];
const FIRES: [Cell; 2] = [[30, 57], [77, 55]];
const HOUSES: [Cell; 3] = [[14, 39], [24, 37], [34, 39]];
const ROAD: [Cell; 4] = [[0, 52], [22, 47], [48, 50], [74, 46]];
/// The fires have the keys from 0.
const BLIZZARD: u64 = 100;

fn main() -> Result {
    let mut colony = Colony::found()?;
    build(&mut colony)?;
    blizzard(&mut colony)?;
    cross_the_lake(&mut colony)?;
    plough(&mut colony)?;
    sleep(&mut colony)?;
    raise_a_hill(&mut colony)?;
    thaw(&mut colony)?;
    drought(&mut colony)?;
    flood(&mut colony)?;
    save_and_load(&mut colony)?;
    Picture::sheet(&colony.album, 3).save("colony.png")
}

/// A floor at about 1,100 m that falls gently to a lake, between two ridges. Its river follows from that.
fn valley() -> Result<HeightMap> {
    let cell = |at: u32| {
        let (x, y) = ((at % CELLS[0]) as f32, (at / CELLS[0]) as f32);
        let across = (y - 50.0 + 3.0 * (x / 14.0).sin()).abs();
        let (side, floor) =
            ((across - 17.0).max(0.0) / 30.0, 1109.0 - 0.1 * x + 0.015 * across * across);
        let spurs = (x / 7.0 + (y / 8.0).sin()).sin().abs() + 0.3 * (x / 2.7 + y / 4.0).sin();
        let shore = 1.0 + 0.12 * (x / 4.0 + y / 5.0).sin();
        let is_lake = ((x - LAKE[0] as f32) / 19.0).hypot((y - LAKE[1] as f32) / 11.0) < shore;
        match is_lake {
            true => (1098.0, Surface::Lake),
            false => (floor + side * (1430.0 - 385.0 * spurs), Surface::Land),
        }
    };
    let (metres, surfaces) = (0..CELLS[0] * CELLS[1]).map(cell).unzip();
    Ok(HeightMap::from_metres(CELLS[0], CELLS[1], metres)?.with_surfaces(surfaces)?)
}

fn build(colony: &mut Colony) -> Result {
    for (key, [col, row]) in (0..).zip(FIRES) {
        let fire = Influence::campfire(Region::Disc { col, row, radius: 6.0 });
        colony.climate.set_influence(key, fire)?;
    }
    for [col, row] in HOUSES {
        let roof = Region::Rect { col: col - 3, row: row - 2, width: 6, height: 4 };
        colony.climate.set_shelter_in(roof, 1.0);
    }
    colony.play_hour()?;
    colony.report("Fires are lit and roofs go up");
    Ok(())
}

fn blizzard(colony: &mut Colony) -> Result {
    for hour in 0..48 {
        let storm = Region::Disc { col: 4 * hour - 32, row: 48, radius: 26.0 };
        colony.climate.set_influence(BLIZZARD, Influence::blizzard(storm))?;
        colony.play_hour()?;
        if hour == 23 {
            assert!(colony.at(FIELD).snow_cm > 5.0 && colony.at([120, 48]).snow_cm == 0.0);
            assert!(HOUSES.iter().all(|&house| colony.at(house).snow_cm == 0.0));
            colony
                .photograph("An early blizzard comes from the west", &[([60, 48], "blizzard >")])?;
        }
    }
    colony.climate.remove_influence(BLIZZARD);
    colony.play_hour()
}

fn cross_the_lake(colony: &mut Colony) -> Result {
    let [col, row] = LAKE;
    let promised =
        colony.seasons.days_until_ice(&colony.climate, col, row, 20.0).ok_or("no ice")?;
    println!("The cart needs 20 cm of ice, which is {promised:.1} days away");
    let waited = colony.play_until(|colony| colony.at(LAKE).ice_cm >= 20.0)?;
    assert!((waited - promised).abs() < 1.0 / 12.0, "the cart waited {waited} days");

    assert!(colony.at(FIELD).snow_cm > 5.0);
    assert!(HOUSES.iter().chain(&FIRES).all(|&place| colony.at(place).snow_cm == 0.0));
    let [col, row] = FIRES[1];
    assert!(!colony.climate.is_frozen(col + 3, row - 2, Some(WATER_FREEZE_POINT)));
    let labels = [(LAKE, "cart"), ([24, 31], "roofs"), ([30, 66], "fire"), ([77, 64], "fire")];
    colony.photograph(&format!("The cart crosses after {waited:.1} days"), &labels)
}

fn plough(colony: &mut Colony) -> Result {
    let is_snowing = |colony: &Colony| {
        let now = colony.at(ROAD[2]);
        now.precipitation_mm_per_day * now.snow_share > 0.0
    };
    colony.play_until(|colony| !is_snowing(colony))?;
    for leg in ROAD.windows(2) {
        let road = Region::Path { from: leg[0], to: leg[1], width: 3.0 };
        colony.climate.set_field_in(Field::SnowCm, road, 0.0)?;
    }
    colony.play_hour()?;
    colony.play_hour()?;
    colony.photograph("The road is ploughed", &[([52, 55], "road")])?;

    let days = colony.play_until(|colony| colony.at(ROAD[2]).snow_cm > 0.0)?;
    assert!(is_snowing(colony), "only a snowfall may cover the road");
    colony.report(&format!("Snow falls on the road after {:.0} hours", days * 24.0));
    colony.play_until(|colony| colony.at(ROAD[2]).snow_cm > 10.0)?;
    colony.photograph("The next snowfall covers it", &[])
}

fn sleep(colony: &mut Colony) -> Result {
    // A copy stays awake, to show that the sleepers miss nothing.
    let (mut clock, mut awake) = (colony.seasons.clone(), colony.climate.grid().clone());
    for _ in 0..3 * 24 {
        clock.advance(FRAME);
        clock.apply(&mut awake);
    }

    colony.seasons.advance_days(3.0)?;
    colony.seasons.apply(&mut colony.climate);
    colony.climate.sync()?;
    assert_eq!(colony.climate.grid().checksum(), awake.checksum());
    colony.report("The colony has slept for three days");
    Ok(())
}

fn raise_a_hill(colony: &mut Colony) -> Result {
    let origin = HILL.map(|middle| middle - 8);
    let metres = (0..17 * 17).map(|at| {
        let [x, y] = [at % 17, at / 17];
        let rise = (1.0 - (x as f32 - 8.0).hypot(y as f32 - 8.0).powi(2) / 64.0).max(0.0);
        colony.map.level(origin[0] + x, origin[1] + y).map(|metres| metres + 825.0 * rise)
    });
    let hill = HeightMap::from_metres(17, 17, metres.collect::<Option<_>>().ok_or("off the map")?)?;
    let before = colony.at(HILL).celsius;
    colony.climate.terraform(&mut colony.map, origin, &hill)?;
    colony.preview.set_terrain_in(&colony.map, origin, [17, 17])?;
    colony.climate.sync()?;

    let colder = before - colony.at(HILL).celsius;
    assert!(colder > 2.0, "{colder} °C");
    colony.report(&format!("A new hill is {colder:.0} °C colder on top"));
    Ok(())
}

fn thaw(colony: &mut Colony) -> Result {
    let fields = Region::Rect { col: 42, row: 41, width: 24, height: 8 };
    assert_eq!(colony.climate.summary(fields).under_snow(0.0), 1.0);
    colony.play_until(|colony| colony.climate.summary(fields).under_snow(0.0) < 0.1)?;
    assert!(colony.at(FIELD).wetness > 0.7);
    colony.photograph("The thaw leaves mud", &[(FIELD, "mud")])?;

    colony.play_until(|colony| colony.at(FIELD).wetness < 0.2)?;
    assert!(colony.at(HILL).snow_cm > 0.0);
    colony.photograph("The fields dry, and the new hill keeps its snow", &[([53, 73], "hill")])
}

fn drought(colony: &mut Colony) -> Result {
    colony.play_until(|colony| colony.at(PLOTS[0]).leaves == 1.0)?;
    colony.climate.set_weather(Some(Weather::new(31.0, 0.0)))?;
    let [col, row] = PLOTS[0];
    let (plot, unwatered) =
        (Region::Rect { col: col - 5, row: row - 3, width: 11, height: 7 }, [col + 12, row]);
    let mut crops = [0.0; 2];
    for _ in 0..15 * 24 {
        if colony.at(PLOTS[0]).soil_water < 0.4 {
            colony.climate.add_field_in(Field::SoilWater, plot, 0.1)?;
        }
        colony.play_hour()?;
        crops[0] += colony.at(PLOTS[0]).growth;
        crops[1] += colony.at(unwatered).growth;
    }
    assert!(colony.at(unwatered).parched > 0.5 && crops[0] > 1.5 * crops[1], "{crops:?}");
    let event = format!("Drought: the watered plot grows {:.1} times as much", crops[0] / crops[1]);
    colony.photograph(&event, &[([col, row - 8], "watered")])
}

fn flood(colony: &mut Colony) -> Result {
    let [col, row] = PLOTS[1];
    let rivers = colony.climate.rivers().ok_or("no rivers")?;
    let ford = *rivers
        .iter()
        .filter(|it| it.col == col)
        .max_by(|a, b| a.usual_flow.total_cmp(&b.usual_flow))
        .ok_or("no ford")?;
    colony.climate.watch(Watch::NOTHING.with_river_depth(1.0).with_flood_cm(10.0));
    colony.climate.set_weather(Some(Weather::new(22.0, 30.0).with_cloud(0.5)))?;
    colony.climate.sync()?;
    let feared =
        colony.seasons.forecast_river(&colony.climate, ford.col, ford.row, 3.0).ok_or("no ford")?;
    colony.report(&format!(
        "Rain will raise the ford from {:.1} m to {:.1}",
        ford.depth, feared.depth
    ));

    let (mut is_ford_shut, mut is_plot_drowned) = (false, false);
    for _ in 0..3 * 24 {
        colony.play_hour()?;
        for change in colony.climate.take_changes() {
            is_ford_shut |= (change.col, change.row) == (ford.col, ford.row) && change.river_rose();
            is_plot_drowned |= [change.col, change.row] == PLOTS[1] && change.flooded();
        }
    }
    assert!(is_ford_shut && is_plot_drowned && colony.at(PLOTS[0]).flood_cm == 0.0);
    let event =
        format!("Flood: the low plot is {:.0} cm under water", colony.at(PLOTS[1]).flood_cm);
    colony.photograph(&event, &[([col, row + 10], "low plot")])?;

    colony.climate.set_weather(None)?;
    let days = colony.play_until(|colony| colony.at([ford.col, ford.row]).flood_cm == 0.0)?;
    colony.photograph(&format!("The water is gone after {days:.1} days"), &[])
}

/// The game's own file, in which the climate is one field.
#[derive(Serialize, Deserialize)]
struct SavedGame {
    colonists: u32,
    map: HeightMap,
    climate: Save,
}

fn save_and_load(colony: &mut Colony) -> Result {
    let climate = Save::capture(&colony.seasons, &colony.climate)?;
    let file =
        postcard::to_allocvec(&SavedGame { colonists: 12, map: colony.map.clone(), climate })?;
    let play_a_day = |colony: &mut Colony| -> Result<u64> {
        (0..24).try_for_each(|_| colony.play_hour())?;
        Ok(colony.climate.grid().checksum())
    };
    let tomorrow = play_a_day(colony)?;

    let loaded: SavedGame = postcard::from_bytes(&file)?;
    let (seasons, grid) = loaded.climate.restore(Some(&loaded.map))?;
    assert_eq!((loaded.colonists, grid.influences().len()), (12, FIRES.len()));
    assert_eq!(grid.shelter(HOUSES[0][0], HOUSES[0][1]), 1.0);
    (colony.seasons, colony.map) = (seasons, loaded.map);
    colony.climate.replace(grid)?;
    assert_eq!(play_a_day(colony)?, tomorrow);
    colony.report(&format!("A save of {} KB plays on the same", file.len() / 1000));
    Ok(())
}

struct Colony {
    device: wgpu::Device,
    queue: wgpu::Queue,
    map: HeightMap,
    seasons: SeasonCycle,
    climate: ClimateData,
    preview: Preview,
    album: Vec<(String, Picture)>,
}

impl Colony {
    fn found() -> Result<Self> {
        let (device, queue) = frostline::headless(Adapters::Any)?;
        let map = valley()?;
        let grid = ClimateGrid::simulate(&map, &SimulationOptions::default())?;
        let mut climate = ClimateData::new(&device, &queue, grid)?;
        let calendar = SeasonOptions::default().with_days_per_year(48.0).with_day_length(24.0);
        let seasons = SeasonCycle::new(calendar.with_phase(0.72))?;
        seasons.apply(&mut climate);
        let preview = Preview::new(&device, &queue, &map, PIXELS)?;
        Ok(Self { device, queue, map, seasons, climate, preview, album: Vec::new() })
    }

    fn play_hour(&mut self) -> Result {
        self.seasons.advance(FRAME);
        self.seasons.apply(&mut self.climate);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.climate.update(&mut encoder);
        self.queue.submit([encoder.finish()]);
        // With no display to pace the loop, keep in step with the GPU. A game would `poll`.
        Ok(self.climate.sync()?)
    }

    /// Returns the days that it took.
    fn play_until(&mut self, is_done: impl Fn(&Self) -> bool) -> Result<f64> {
        for hours in 0..48 * 24 {
            if is_done(self) {
                return Ok(f64::from(hours) / 24.0);
            }
            self.play_hour()?;
        }
        Err("a year went by".into())
    }

    fn at(&self, [col, row]: Cell) -> Conditions {
        self.climate.conditions(col, row).expect("a cell of the valley")
    }

    fn hud(&self) -> String {
        let Conditions { celsius, snow_cm, soil_water, .. } = self.at(FIELD);
        let (season, ice_cm, soil) =
            (self.seasons.evaluate(), self.at(LAKE).ice_cm, soil_water * 100.0);
        format!(
            "{season}: {celsius:.0} °C, snow {snow_cm:.0} cm, ice {ice_cm:.0} cm, soil {soil:.0}%"
        )
    }

    fn report(&self, event: &str) {
        println!("{event:<48} | {}", self.hud());
    }

    fn photograph(&mut self, event: &str, labels: &[(Cell, &str)]) -> Result {
        self.report(event);
        let view = PreviewView::fit(&self.map, Layout::Square { size: 1.0 }, PIXELS);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.preview.draw(&mut encoder, &self.climate, &self.seasons, &view)?;
        self.queue.submit([encoder.finish()]);

        let rgba = frostline::read_texture(&self.device, &self.queue, self.preview.texture())?;
        let mut picture = Picture { width: PIXELS[0], rgba };
        for &(cell, label) in labels {
            let middle = Point::from(cell) * PIXELS_A_CELL as i32;
            picture.label(label, middle);
        }
        self.album.push((format!("{event}\n{}", self.hud()), picture));
        Ok(())
    }
}
