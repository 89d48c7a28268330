//! The flags that say which map to read and what climate it has. The viewer takes the same.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{ByteOrder, Error, HeightEncoding, ImportOptions, Scope};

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
    /// The file stores its bottom row first
    #[arg(long)]
    flip_rows: bool,
    /// The height, in the file's units, that becomes level 0; below it is water [default: 0, or a unitless file's lowest]
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, value_parser = finite)]
    sea_level: Option<f64>,
    /// The height of one level, in the file's units [default: 550 m, or a twelfth of a unitless file's height]
    #[arg(long, value_name = "VALUE", value_parser = finite)]
    level_height: Option<f64>,
}

/// How the library's errors name an import option or its value, and how the user types it.
const SPELLINGS: [(&str, &str); 6] = [
    ("ImportOptions::encoding", "--encoding"),
    ("ImportOptions::size", "--size WxH"),
    ("ImportOptions::byte_order", "--byte-order"),
    ("HeightEncoding::Terrarium", "terrarium"),
    ("HeightEncoding::TerrainRgb", "terrain-rgb"),
    ("level_height is", "--level-height is"),
];

/// An error from reading a map, reworded to name flags.
pub fn in_flag_terms(error: Error) -> String {
    SPELLINGS.iter().fold(error.to_string(), |text, (field, flag)| text.replace(field, flag))
}

impl MapFlags {
    pub fn options(&self) -> ImportOptions {
        ImportOptions::default()
            .with_encoding(self.encoding)
            .with_size(self.size)
            .with_byte_order(self.byte_order)
            .with_flip_rows(self.flip_rows)
            .with_sea_level(self.sea_level)
            .with_level_height(self.level_height)
    }
}

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Climate")]
pub struct WorldFlags {
    /// The terrain: PNG, GeoTIFF, .asc, .hgt, .raw, .r16, .r32 or a hex-world map [default: a built-in Earth]
    #[arg(help_heading = "Arguments")]
    pub map: Option<PathBuf>,
    /// Use the simulation, with real degrees, weather, and snow and ice that remember, in place of classic
    #[arg(long)]
    pub simulate: bool,
    /// Options as JSON, as `frostline config` prints them; flags win over it
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// The time of year: 0 is midwinter, 0.5 midsummer [default: 0.25; a GIF starts at 0]
    #[arg(long, value_name = "P", allow_hyphen_values = true, value_parser = finite)]
    pub phase: Option<f64>,
    /// Make the map a planet: southern summer in the northern winter, and wind belts
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub opposite_hemispheres: Option<bool>,
    /// Degrees north of the top and bottom edges [default: the file's, or 90,-90; a simulated place is at 47,47]
    #[arg(long, value_name = "TOP,BOTTOM", allow_hyphen_values = true, value_parser = latitudes)]
    pub latitudes: Option<[f64; 2]>,
    /// Classic only: whether the map spans climates or is one place [default: continental]
    #[arg(long, value_parser = one_of(["continental", "local"], [Scope::Continental, Scope::Local]))]
    pub scope: Option<Scope>,
    /// Varies classic's temperature and moisture, or the simulation's weather [default: the config's, or 0]
    #[arg(long)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub reading: MapFlags,
}

impl WorldFlags {
    /// What messages call the map.
    pub fn name(&self) -> &Path {
        self.map.as_deref().unwrap_or("the built-in Earth".as_ref())
    }
}

fn one_of<T: Copy + Send + Sync + 'static>(
    names: [&'static str; 2],
    values: [T; 2],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).map(move |name| values[usize::from(name == names[1])])
}

fn finite(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or("expected a number, such as 0.25")
}

fn latitudes(text: &str) -> Result<[f64; 2], &'static str> {
    let degrees = |text: &str| finite(text).ok().filter(|degrees| degrees.abs() <= 90.0);
    let pair =
        text.split_once(',').and_then(|(top, bottom)| Some([degrees(top)?, degrees(bottom)?]));
    pair.ok_or("expected two latitudes from -90 to 90, such as 60,35")
}

pub fn whole_pair<T: FromStr>(text: &str) -> Result<[T; 2], &'static str> {
    let pair = text
        .split_once([',', 'x', 'X', '×'])
        .and_then(|(a, b)| Some([a.trim().parse().ok()?, b.trim().parse().ok()?]));
    pair.ok_or("expected two whole numbers")
}
