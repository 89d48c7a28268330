//! Changing the world
//!
//! An edit changes the ground once, and the weather then carries on from it. Influences and shelter last until they are
//! taken away. Whatever lies off the map is left out.

use engine::Climate as _;

use crate::climates::Climate;
use crate::declare::{Given, Maybe, Shows, unknown};
use crate::maps::Map;
use crate::pointers::{Copies, Fills, In, Items, OrNull, Out, Reads, Room, Writes};
use crate::reading::{Field, WeatherKind};
use crate::status::{Result, finite, some};

codes! {
    /// The form of a region.
    pub enum Shape {
        /// A rectangle.
        Rect,
        /// The cells within a radius of one.
        Disc,
        /// A disc that is round on hexes.
        HexDisc,
        /// A line of some width between two cells.
        Path,
        /// A path that is straight on hexes.
        HexPath,
    }
}

/// Some cells. The three calls below make one; for hexes, then change its shape.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Region {
    /// What the other fields mean.
    shape: Shape,
    /// The column of a rectangle's corner, a disc's centre or a path's start.
    col: i32,
    /// Its row.
    row: i32,
    /// A rectangle's width, or the column of a path's end.
    across: i32,
    /// A rectangle's height, or the row of a path's end.
    down: i32,
    /// A disc's radius, or a path's width, in cells.
    breadth: f32,
}

impl Given for Region {
    type Checked = engine::Region;
    fn check(self, _: &'static str) -> Result<engine::Region> {
        let Self { shape, col, row, across, down, breadth } = self;
        let ([width, height], from, to) =
            ([across, down].map(|side| side.max(0) as u32), [col, row], [across, down]);
        match shape {
            Shape::Rect => Ok(engine::Region::Rect { col, row, width, height }),
            Shape::Disc => Ok(engine::Region::Disc { col, row, radius: breadth }),
            Shape::HexDisc => Ok(engine::Region::HexDisc { col, row, radius: breadth }),
            Shape::Path => Ok(engine::Region::Path { from, to, width: breadth }),
            Shape::HexPath => Ok(engine::Region::HexPath { from, to, width: breadth }),
            Shape(code) => Err(unknown("shape", code)),
        }
    }
}

impl Shows<engine::Region> for Region {
    fn of(value: engine::Region) -> Self {
        let side = |cells: u32| cells.try_into().unwrap_or(i32::MAX);
        let (shape, [col, row], [across, down], breadth) = match value {
            engine::Region::Rect { col, row, width, height } => {
                (Shape::Rect, [col, row], [width, height].map(side), 0.0)
            }
            engine::Region::Disc { col, row, radius } => (Shape::Disc, [col, row], [0; 2], radius),
            engine::Region::HexDisc { col, row, radius } => {
                (Shape::HexDisc, [col, row], [0; 2], radius)
            }
            engine::Region::Path { from, to, width } => (Shape::Path, from, to, width),
            engine::Region::HexPath { from, to, width } => (Shape::HexPath, from, to, width),
            _ => (Shape(-1), [0; 2], [0; 2], 0.0),
        };
        Self { shape, col, row, across, down, breadth }
    }
}

/// So many cells from a corner.
#[unsafe(no_mangle)]
pub extern "C" fn frostline_rect(col: i32, row: i32, width: i32, height: i32) -> Region {
    Region { shape: Shape::Rect, col, row, across: width, down: height, breadth: 0.0 }
}

/// With a radius of 0, it is one cell.
#[unsafe(no_mangle)]
pub extern "C" fn frostline_disc(col: i32, row: i32, radius: f32) -> Region {
    Region { shape: Shape::Disc, col, row, across: 0, down: 0, breadth: radius }
}

/// One straight leg of a road, with round ends. From a width of 1 up, it has no gap.
#[unsafe(no_mangle)]
pub extern "C" fn frostline_path(
    from_col: i32,
    from_row: i32,
    to_col: i32,
    to_row: i32,
    width: f32,
) -> Region {
    Region {
        shape: Shape::Path,
        col: from_col,
        row: from_row,
        across: to_col,
        down: to_row,
        breadth: width,
    }
}

calls! {
    /// Sets a field: to plough a road, set its snow to 0. To build a roof, set its shelter to 1.
    fn frostline_set_field(climate: Writes<Climate>, field: Field, region: Region, value: f32) {
        climate.grid.set_field_in(field, region, value)?;
    }

    /// Adds to a field: to leave tracks, add to the snow's packing. To irrigate, add to the soil's water.
    fn frostline_add_field(climate: Writes<Climate>, field: Field, region: Region, amount: f32) {
        climate.grid.add_field_in(field, region, amount)?;
    }

    /// Gives each cell of a rectangle a value of its own.
    fn frostline_write_field(
        climate: Writes<Climate>,
        field: Field,
        col: i32,
        row: i32,
        width: u32,
        height: u32,
        values: Items<f32>,
        count: usize,
    ) {
        climate.grid.write_field(field, [col, row], [width, height], values.cells(count, [width, height])?)?;
    }

    /// Sets a cell's `snow_depth`, from 0 to 1, under either model. Deep snow that already reads 1 stays as it is.
    fn frostline_set_snow(climate: Writes<Climate>, region: Region, depth: f32) {
        finite("depth", depth)?;
        climate.grid.set_snow_in(region, depth);
    }

    /// Adds to that.
    fn frostline_add_snow(climate: Writes<Climate>, region: Region, amount: f32) {
        finite("amount", amount)?;
        climate.grid.add_snow_in(region, amount);
    }

    /// Puts a small map, `patch`, into a climate and its map alike, with its corner at a cell. The ground keeps its snow.
    fn frostline_terraform(climate: Writes<Climate>, patch: Copies<Map>, col: i32, row: i32, map: Writes<Map>) {
        climate.grid.terraform(&mut map, [col, row], &patch)?;
    }

    /// Brings the far effects of terraforming up to date: shade, rain shadows and rivers. It takes a pass over the map.
    /// For a tile, terraform the whole map too, and give this a tile that is cut from it again.
    fn frostline_resurvey(climate: Writes<Climate>, map: Reads<Map>) {
        climate.grid.resurvey(&map)?;
    }
}

mirror! {
    /// Local weather: a fire, a spell or a storm.
    #[starts_as(engine::Influence::new(engine::Region::Rect { col: 0, row: 0, width: 0, height: 0 }))]
    pub struct Influence { region: Region, celsius: f32, precipitation_mm_per_day: f32, softness: f32, blizzard: f32 }
}

calls! {
    /// One that does nothing yet.
    fn frostline_default_influence(region: Region, influence: Fills<Influence>) {
        influence.put(engine::Influence::new(region));
    }

    /// One that keeps its ground bare of snow.
    fn frostline_campfire(region: Region, influence: Fills<Influence>) {
        influence.put(engine::Influence::campfire(region));
    }

    /// One that brings frost, a gale and deep snow.
    fn frostline_blizzard(region: Region, influence: Fills<Influence>) {
        influence.put(engine::Influence::blizzard(region));
    }

    /// Places an influence under a key of your choice. To move it, set the same key again.
    fn frostline_set_influence(climate: Writes<Climate>, key: u64, influence: In<Influence>) {
        climate.grid.set_influence(key, influence)?;
    }

    /// Takes it away, if there is one.
    fn frostline_remove_influence(climate: Writes<Climate>, key: u64) {
        climate.grid.remove_influence(key);
    }

    /// Gives the one that has a key.
    fn frostline_influence(climate: Reads<Climate>, key: u64, influence: Fills<Influence>) {
        influence.put(some(climate.grid.influence(key), "no influence has that key")?);
    }

    /// Gives how many there are, and as many of their keys as there is room for.
    fn frostline_influence_keys(climate: Reads<Climate>, keys: Room<u64>, capacity: usize, count: Out<usize>) {
        let all = climate.grid.influences();
        keys.first(capacity.min(all.len()))?.iter_mut().zip(&all).for_each(|(key, own)| *key = own.0);
        count.write(all.len());
    }
}

mirror! {
    /// Weather over the whole map, in place of the simulation's.
    #[starts_as(engine::Weather::new(0.0, 0.0))]
    pub struct Weather {
        celsius: f32, precipitation_mm_per_day: f32, cloud: f32, wind: f32, wind_from: f32, humidity: f32, fog: f32,
        thunder: f32, fade_hours: f32, metres: Maybe<f32>, kind: Maybe<WeatherKind>,
    }
}

calls! {
    /// Still air at a temperature, with so much rain or snow. It comes at once.
    fn frostline_measured_weather(celsius: f32, precipitation_mm_per_day: f32, weather: Fills<Weather>) {
        weather.put(engine::Weather::new(celsius, precipitation_mm_per_day));
    }

    /// Weather by its name, which suits the season and fades in.
    fn frostline_named_weather(kind: WeatherKind, weather: Fills<Weather>) {
        weather.put(engine::Weather::named(kind));
    }

    /// Sets it. NULL gives the sky back to the simulation.
    fn frostline_set_weather(climate: Writes<Climate>, weather: OrNull<In<Weather>>) {
        climate.grid.set_weather(weather)?;
    }

    /// Gives what was last set.
    fn frostline_weather(climate: Reads<Climate>, weather: Fills<Weather>) {
        weather.put(some(climate.grid.weather(), "the weather is the simulation's own")?);
    }
}
