//! The flags that say which map to read and what climate it has. The viewer takes the same.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::SampleType::{self, F32, I16, Rgb8, Rgba8, U8, U16};
use crate::{ByteOrder, HeightEncoding, ImportOptions, NormalYear, Scope};

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Reading the map")]
pub struct MapFlags {
    /// How a colour picture holds heights
    #[arg(long, value_parser = one_of(["terrarium", "terrain-rgb"], [HeightEncoding::Terrarium, HeightEncoding::TerrainRgb]))]
    encoding: Option<HeightEncoding>,
    /// The size of a headerless file [default: square]
    #[arg(long, value_name = "WxH", value_parser = whole_pair::<u32>)]
    size: Option<[u32; 2]>,
    /// The byte order of a raw file [default: whichever is smoother]
    #[arg(long, value_name = "ORDER", value_parser = one_of(["little", "big"], [ByteOrder::Little, ByteOrder::Big]))]
    byte_order: Option<ByteOrder>,
    /// What a raw file's samples are [default: from its name, length and smoothness]
    #[arg(long, value_name = "TYPE", value_parser = one_of(["u8", "u16", "i16", "f32", "rgb8", "rgba8"], [U8, U16, I16, F32, Rgb8, Rgba8]))]
    sample_type: Option<SampleType>,
    /// The file stores its bottom row first
    #[arg(long)]
    flip_rows: bool,
    /// The height, in the file's units, that becomes level 0; below it is water [default: 0, or a unitless file's lowest]
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, value_parser = finite)]
    sea_level: Option<f64>,
    /// The height of one level, in the file's units [default: 550 m, or a twelfth of a unitless file's height]
    #[arg(long, value_name = "VALUE", value_parser = finite)]
    level_height: Option<f64>,
    /// The length of the file's unit: 0.3048 for feet, and negative for depths [default: the file's]
    #[arg(long, value_name = "METRES", allow_hyphen_values = true, value_parser = finite)]
    metres_per_unit: Option<f64>,
    /// The side of a cell, which gives the simulation its slopes [default: the file's, or 100]
    #[arg(long, value_name = "METRES", value_parser = finite)]
    cell_metres: Option<f64>,
    /// A picture or grid of the map's size: white is water and black is land, whatever their height
    #[arg(long, value_name = "FILE")]
    pub water_mask: Option<PathBuf>,
    /// Cells with no data are sea, and not like their surroundings
    #[arg(long)]
    voids_as_sea: bool,
    /// The map is one tile of a world, with its first cell here
    #[arg(long, value_name = "COL,ROW", requires = "world_size", value_parser = whole_pair::<u32>)]
    tile_origin: Option<[u32; 2]>,
    /// The size, in cells, of the world that the tile is part of
    #[arg(long, value_name = "WxH", requires = "tile_origin", value_parser = whole_pair::<u32>)]
    world_size: Option<[u32; 2]>,
    /// What the config file says, for the flags that are not given.
    #[arg(skip)]
    pub(super) from_config: ImportOptions,
}

/// How the library's errors and assumptions name an option or its value, and how the user types it.
const SPELLINGS: [(&str, &str); 24] = [
    ("ImportOptions::encoding", "--encoding"),
    ("ImportOptions::size", "--size WxH"),
    ("ImportOptions::byte_order", "--byte-order"),
    ("ImportOptions::sample_type", "--sample-type"),
    ("ImportOptions::sea_level", "--sea-level"),
    ("ImportOptions::level_height", "--level-height"),
    ("ImportOptions::metres_per_unit", "--metres-per-unit"),
    ("ImportOptions::cell_metres", "--cell-metres"),
    ("ImportOptions::voids_as_sea", "--voids-as-sea"),
    ("ImportOptions::tile_origin", "--tile-origin"),
    ("ImportOptions::world_size", "--world-size"),
    ("HeightEncoding::Terrarium", "terrarium"),
    ("HeightEncoding::TerrainRgb", "terrain-rgb"),
    ("level_height is", "--level-height is"),
    ("metres_per_unit is", "--metres-per-unit is"),
    ("cell_metres is", "--cell-metres is"),
    ("ImportOptions::flip_rows", "--flip-rows"),
    ("SeasonOptions::scope", "--scope local"),
    ("SimulationOptions::spans_globe false", "--planet=false"),
    ("TemperatureOptions::hemisphere", "--latitudes"),
    ("SimulationOptions::hemisphere", "--latitudes"),
    ("SeasonOptions::opposite_hemispheres", "--planet"),
    ("SimulationOptions::spans_globe", "--planet"),
    ("temperature_jitter", "temperatureJitter"),
];

/// An error or an assumption from reading a map, reworded to name flags.
pub fn in_flag_terms(text: impl Display) -> String {
    SPELLINGS.iter().fold(text.to_string(), |text, (field, flag)| text.replace(field, flag))
}

impl MapFlags {
    pub fn options(&self) -> ImportOptions {
        let usual = self.from_config;
        ImportOptions {
            encoding: self.encoding.or(usual.encoding),
            size: self.size.or(usual.size),
            byte_order: self.byte_order.or(usual.byte_order),
            sample_type: self.sample_type.or(usual.sample_type),
            flip_rows: self.flip_rows || usual.flip_rows,
            sea_level: self.sea_level.or(usual.sea_level),
            level_height: self.level_height.or(usual.level_height),
            metres_per_unit: self.metres_per_unit.or(usual.metres_per_unit),
            cell_metres: self.cell_metres.or(usual.cell_metres),
            voids_as_sea: self.voids_as_sea || usual.voids_as_sea,
            tile_origin: self.tile_origin.or(usual.tile_origin),
            world_size: self.world_size.or(usual.world_size),
        }
    }
}

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Climate")]
pub struct WorldFlags {
    /// The terrain: a picture, EXR, GeoTIFF, .asc, .hgt, raw file or hex-world map [default: a built-in Earth]
    #[arg(help_heading = "Arguments")]
    pub map: Option<PathBuf>,
    /// Use hex-world's model, in which snow follows only latitude, height and date, in place of the simulation
    #[arg(long, conflicts_with_all = ["simulate", "climate", "longitude", "wind_from"])]
    pub classic: bool,
    /// Use the simulation even with a config that has only classic's options
    #[arg(long)]
    pub simulate: bool,
    /// Options as JSON, as `frostline config` prints them; flags win over it
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// The time of year: 0 is midwinter, 0.5 midsummer [default: 0.25; a GIF starts at 0]
    #[arg(long, value_name = "P", allow_hyphen_values = true, value_parser = finite)]
    pub phase: Option<f64>,
    /// Make the map a planet: southern summer in the northern winter, and wind belts
    #[arg(long = "planet", visible_alias = "opposite-hemispheres", value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub opposite_hemispheres: Option<bool>,
    /// Degrees north of one place, or of the top and bottom edges [default: the file's, or 47; under classic 90,-90]
    #[arg(long, visible_alias = "latitude", value_name = "TOP[,BOTTOM]", allow_hyphen_values = true, value_parser = latitudes)]
    pub latitudes: Option<[f64; 2]>,
    /// Degrees east of the map's middle, to give it its real surroundings on the Earth [default: the file's]
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, value_parser = |text: &str| within(text, -180.0, 180.0))]
    pub longitude: Option<f64>,
    /// A ready-made climate [default: from the map's geography]
    #[arg(long, value_name = "NAME", value_parser = ready_made)]
    pub climate: Option<NormalYear>,
    /// Where the prevailing wind comes from, in degrees clockwise from the top [default: from the latitude]
    #[arg(long, value_name = "DEGREES", value_parser = |text: &str| within(text, 0.0, 360.0))]
    pub wind_from: Option<f64>,
    /// Use classic, on a map that spans climates or is one place
    #[arg(long, value_parser = one_of(["continental", "local"], [Scope::Continental, Scope::Local]))]
    pub scope: Option<Scope>,
    /// Varies classic's temperature and moisture, or the simulation's weather [default: the config's, or 0]
    #[arg(long)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub reading: MapFlags,
}

impl WorldFlags {
    /// The files that are read.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.map.iter().chain(&self.config).chain(&self.reading.water_mask)
    }

    /// What messages call the map.
    pub fn name(&self) -> &Path {
        self.map.as_deref().unwrap_or("the built-in Earth".as_ref())
    }
}

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    names: [&'static str; N],
    values: [T; N],
) -> impl TypedValueParser<Value = T> {
    let value_of = move |name: String| values[names.iter().position(|&it| it == name).unwrap_or(0)];
    PossibleValuesParser::new(names).map(value_of)
}

fn finite(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or("expected a number, such as 0.25")
}

fn within(text: &str, least: f64, most: f64) -> Result<f64, String> {
    let number = finite(text).ok().filter(|number| (least..=most).contains(number));
    number.ok_or(format!("expected a number from {least} to {most}"))
}

/// As the config file reads it, so that both take the same spellings and list the same names.
fn ready_made(name: &str) -> serde_json::Result<NormalYear> {
    serde_json::from_value(name.into())
}

fn latitudes(text: &str) -> Result<[f64; 2], &'static str> {
    let (top, bottom) = text.split_once(',').unwrap_or((text, text));
    let [top, bottom] = [top, bottom].map(|text| within(text, -90.0, 90.0).ok());
    top.zip(bottom)
        .map(Into::into)
        .ok_or("expected one or two latitudes from -90 to 90, such as 60,35")
}

pub fn whole_pair<T: FromStr>(text: &str) -> Result<[T; 2], &'static str> {
    let pair = text
        .split_once([',', 'x', 'X', '×'])
        .and_then(|(a, b)| Some([a.trim().parse().ok()?, b.trim().parse().ok()?]));
    pair.ok_or("expected two whole numbers")
}
