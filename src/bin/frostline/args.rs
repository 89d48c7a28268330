//! The command line's grammar.

use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum};

/// Seasonal climate for game maps: snow, ice and temperature through the year.
#[derive(Debug, Parser)]
#[command(
    name = "frostline",
    version,
    after_help = "\
Examples:
  frostline render -o year.gif                      a year on the built-in Earth
  frostline render island.png --sea-level 40 --phase 0 -o winter.png
  frostline bake island.png --phase 0.1 -o climate.png
  frostline check                                   prove that your GPU gives the CPU's bytes"
)]
pub enum Command {
    /// Draw a year as a GIF, or one moment as a PNG
    #[command(after_help = "\
Examples:
  frostline render -o year.gif
  frostline render alps.png --latitudes 48,45 --phase 0.1 -o january.png")]
    Render(Render),
    /// Write the climate texture's exact bytes as an RGBA PNG
    #[command(after_help = "\
R is base temperature, G moisture, B snow depth and A effective temperature.

Example:
  frostline bake world.png --sea-level 11000 --opposite-hemispheres --phase 0 -o climate.png")]
    Bake(Bake),
    /// Run a scripted year on every adapter, and compare texture, mirror and CPU
    Check,
}

#[derive(Debug, Args)]
pub struct Render {
    /// The picture to write: .gif for a year, .png for one moment
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The moment to draw, or where a GIF starts: 0 is midwinter, 0.5 midsummer
    #[arg(long, value_name = "P", allow_hyphen_values = true, value_parser = finite)]
    pub phase: Option<f64>,
    /// Frames in a GIF's year
    #[arg(long, default_value_t = 48, value_parser = clap::value_parser!(u32).range(1..=1000))]
    pub frames: u32,
    /// Pixels along the picture's longer side
    #[arg(long, default_value_t = 960, value_parser = clap::value_parser!(u32).range(1..=8192))]
    pub pixels: u32,
    /// Draw the cells as hexes
    #[arg(long)]
    pub hex: bool,
    #[command(flatten)]
    pub world: WorldArgs,
}

#[derive(Debug, Args)]
pub struct Bake {
    /// The PNG to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The moment to bake: 0 is midwinter, 0.5 midsummer [default: 0.25]
    #[arg(long, value_name = "P", allow_hyphen_values = true, value_parser = finite)]
    pub phase: Option<f64>,
    /// Where to compute it; both give the same bytes [default: the GPU if there is one]
    #[arg(long)]
    pub backend: Option<Backend>,
    /// Also write two splatmaps under the snow: layers 0 to 3, and 4 to 7
    #[arg(long, num_args = 2, value_names = ["FIRST", "SECOND"], action = clap::ArgAction::Set)]
    pub splatmaps: Vec<PathBuf>,
    /// An authored splatmap PNG; give it again for layers 4 to 7 [default: all layer 0]
    #[arg(long, value_name = "FILE", requires = "splatmaps")]
    pub authored: Vec<PathBuf>,
    /// The layer that carries the snow
    #[arg(long, value_name = "LAYER", default_value_t = 7, requires = "splatmaps", value_parser = clap::value_parser!(u32).range(0..8))]
    pub snow_layer: u32,
    #[command(flatten)]
    pub world: WorldArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Backend {
    Gpu,
    Cpu,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Climate")]
pub struct WorldArgs {
    /// The height map [default: a built-in Earth]
    #[arg(help_heading = "Arguments")]
    pub map: Option<PathBuf>,
    /// The height, in the file's units, that becomes level 0; below it is water
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, value_parser = finite)]
    pub sea_level: Option<f64>,
    /// Give the south its summer in the northern winter
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub opposite_hemispheres: Option<bool>,
    /// Degrees north of the top and bottom edges [default: 90,-90]
    #[arg(long, value_name = "TOP,BOTTOM", allow_hyphen_values = true, value_parser = latitudes)]
    pub latitudes: Option<[f64; 2]>,
    /// Whether the map spans climates or is one place [default: continental]
    #[arg(long)]
    pub scope: Option<Scope>,
    /// Varies temperature and moisture [default: 0]
    #[arg(long)]
    pub seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Scope {
    Continental,
    Local,
}

fn finite(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| "expected a number, such as 0.25".to_owned())
}

fn latitudes(text: &str) -> Result<[f64; 2], String> {
    let degrees = |text: &str| finite(text).ok().filter(|degrees| degrees.abs() <= 90.0);
    let pair =
        text.split_once(',').and_then(|(top, bottom)| Some([degrees(top)?, degrees(bottom)?]));
    pair.ok_or_else(|| "expected two latitudes from -90 to 90, such as 60,35".to_owned())
}
