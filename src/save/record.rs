//! What a save holds, whatever its version. A capture and every reader give this, and version 3 stores it.
//!
//! Nothing in a simulated climate's record is in the model's own units or follows from its constants. Cells are
//! read only when they are asked for, so a record is quick to make.

use std::borrow::Cow;
use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::beyond::Rasters;
use super::pending::Pending;
use super::rivers::Water;
use crate::base::bytes::{Reader, Stored};
use crate::base::error::{Error, Result};
use crate::base::options::check;
use crate::base::size::Size;
use crate::map::{HeightMap, Placement};
use crate::model::classic;
use crate::model::simulation::{SimulationOptions, Weather};
use crate::overlay::Influences;
use crate::season::{Clock, SeasonCycle, SeasonOptions};

/// The names that the save's own code needs. The others come from the model's table of fields.
pub const SURFACE: &str = "surface";
pub const METRES: &str = "metres";
pub const ICE_CM: &str = "ice_cm";
pub const SHELTER: &str = "shelter";
pub const LAND: &str = "land";

pub struct Record<'a> {
    pub seasons: SeasonCycle,
    /// The number of edits and steps so far.
    pub version: u64,
    pub placement: Placement,
    /// Whether it holds what the map would otherwise give.
    pub is_standalone: bool,
    pub influences: Influences,
    pub shelter: Option<Raster<'a>>,
    pub model: Model<'a>,
}

#[expect(clippy::large_enum_variant, reason = "a save has only one")]
pub enum Model<'a> {
    Classic(Classic<'a>),
    Simulated(Simulated<'a>),
}

impl Record<'_> {
    pub fn needs_map(&self) -> bool {
        let is_by_hand =
            matches!(&self.model, Model::Classic(classic) if classic.state.recipe.is_none());
        !self.is_standalone && !is_by_hand
    }
}

/// A climate's version and place, as every format starts its section.
pub fn read_start(from: &mut Reader<'_>) -> Result<(u64, Placement)> {
    let (version, [[width, height], origin, world]): (u64, _) = from.get()?;
    check("version", version as f64, 0.0..=i64::MAX as f64)?;
    Ok((version, Placement::new(Size::new(width, height)?, origin, world)?))
}

/// Classic never changes, so its record leaves out all that the map and the last step give again.
pub struct Classic<'a> {
    pub state: classic::State,
    /// That of the cells. The file's own has ruled out damage, so if they come out otherwise, the map is wrong.
    pub checksum: u64,
    /// Base temperature and moisture, where the recipe does not give them.
    pub base: [Cow<'a, [u8]>; 2],
    /// Snow and effective temperature, where they are not at their goals.
    pub seasonal: Cow<'a, [u8]>,
    /// Set if `seasonal` holds differences from those goals, and so makes no sense on other terrain.
    pub add_differences: Option<AddDifferences>,
}

/// Adds stored differences to every cell's snow goal, and then to every cell's temperature goal.
type AddDifferences = fn(&[u8], &mut [u8]) -> Result<()>;

/// Opens a climate's cells. It is given the map if the record needs one.
pub type Cells<'a> = Box<dyn Fn(Option<&HeightMap>) -> Result<Raster<'a>> + 'a>;

pub struct Simulated<'a> {
    pub options: SimulationOptions,
    /// `None` until the first step.
    pub time: Option<Time>,
    pub weather: Option<Weather>,
    /// `None` if the save does not say.
    pub pending: Option<Pending>,
    /// The land and heights of the whole world, as they were last surveyed.
    pub overview: Option<Raster<'a>>,
    /// `None` if the save does not say.
    pub beyond: Option<Rasters<'a>>,
    pub water: Water,
    /// That of the map, unless `cells` holds the heights or checks the map itself.
    pub fingerprint: Option<Fingerprint>,
    pub cells: Cells<'a>,
}

/// The cycle as the ground last saw it. The cycle itself may have moved on since.
#[derive(Clone, Copy)]
pub struct Time {
    pub clock: Clock,
    /// From 0 at midnight, up to 1.
    pub time_of_day: f64,
    pub days_per_year: f64,
    pub season_lengths: [f64; 4],
    pub anomaly_celsius: f32,
}

/// Tells the map that a save was made on from any other. It says how heights were rounded, so it does not
/// depend on how the model rounds them.
#[derive(Clone, Copy)]
pub struct Fingerprint {
    pub per_metre: f64,
    /// The least and the greatest of the rounded heights.
    pub range: [i32; 2],
    /// The sum of [`of_row`](Self::of_row) over the map.
    pub hash: u64,
}

impl Fingerprint {
    #[inline]
    pub fn round(&self, metres: f64) -> i32 {
        let [least, most] = self.range.map(f64::from);
        let above_least = (metres * self.per_metre - least + 0.5).min(most - least);
        (above_least as u32 as i32).wrapping_add(self.range[0])
    }

    pub fn of_row(row: usize, heights: impl Iterator<Item = i32>) -> u64 {
        let bytes: Vec<[u8; 4]> = heights.map(i32::to_le_bytes).collect();
        xxh3_64_with_seed(bytes.as_flattened(), row as u64)
    }
}

/// One quantity of a [`Raster`].
#[derive(Clone, Copy)]
pub struct Quantity<'a> {
    /// It ends in the unit, unless it is a share or a code.
    pub name: &'a str,
    /// The whole number that stands for 1 of that unit.
    pub per_unit: f64,
}

/// For each quantity, its numbers in some rows.
pub type Strip = Vec<Vec<i32>>;

/// Named quantities over a grid, which threads can read a strip at a time.
pub struct Raster<'a> {
    pub size: Size,
    pub quantities: Vec<Quantity<'a>>,
    pub strip_rows: usize,
    /// Takes the rows of one strip.
    pub read: Box<dyn Fn(Range<usize>) -> Result<Strip> + Sync + 'a>,
}

impl<'a> Raster<'a> {
    /// A small one, as one strip.
    pub fn whole(size: Size, columns: Vec<(Quantity<'a>, Vec<i32>)>) -> Self {
        let (quantities, strip): (_, Strip) = columns.into_iter().unzip();
        Self {
            size,
            quantities,
            strip_rows: size.height as usize,
            read: Box::new(move |_| Ok(strip.clone())),
        }
    }

    pub fn strips(&self) -> Vec<Range<usize>> {
        let (height, rows) = (self.size.height as usize, self.strip_rows);
        (0..height).step_by(rows).map(|top| top..height.min(top + rows)).collect()
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.quantities.iter().position(|quantity| quantity.name == name)
    }

    /// Refuses a raster that holds something which opening it would lose.
    pub fn check_names(&self, is_known: impl Fn(&str) -> bool) -> Result<()> {
        let unknown = self.quantities.iter().find(|quantity| !is_known(quantity.name));
        unknown
            .map_or(Ok(()), |quantity| Err(Error::UnknownValue { name: quantity.name.to_owned() }))
    }

    /// One quantity of a strip, as numbers of which `per_unit` make a unit.
    pub fn take(&self, strip: &mut Strip, name: &str, per_unit: f64) -> Option<Vec<i32>> {
        let at = self.find(name)?;
        let (mut numbers, ratio) =
            (std::mem::take(&mut strip[at]), per_unit / self.quantities[at].per_unit);
        if ratio != 1.0 {
            numbers
                .iter_mut()
                .for_each(|number| *number = (f64::from(*number) * ratio).round() as i32);
        }
        Some(numbers)
    }

    /// The same for every row of a small raster.
    pub fn all(&self, name: &str, per_unit: f64) -> Result<Vec<i32>> {
        let of_strip =
            |rows| self.take(&mut (self.read)(rows)?, name, per_unit).ok_or(Error::Damaged);
        Ok(self.strips().into_iter().map(of_strip).collect::<Result<Vec<_>>>()?.concat())
    }
}

/// As versions 2 and 3 hold it.
impl Stored for Weather {
    fn write(&self, to: &mut Vec<u8>) {
        [self.celsius, self.precipitation_mm_per_day, self.cloud, self.wind, self.wind_from]
            .write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let [celsius, falling, cloud, wind, wind_from] = from.get()?;
        let weather =
            Self::new(celsius, falling).with_cloud(cloud).with_wind(wind).with_wind_from(wind_from);
        weather.validate().map(|()| weather)
    }
}

impl Time {
    pub fn validate(&self) -> Result<()> {
        check("time_of_day", self.time_of_day, 0.0..=1.0)?;
        check("anomaly_celsius", self.anomaly_celsius.into(), -100.0..=100.0)?;
        let options = SeasonOptions::default().with_days_per_year(self.days_per_year);
        options.with_season_lengths(self.season_lengths).validate()
    }
}
