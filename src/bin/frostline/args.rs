//! The command line's grammar.

use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum};
use frostline::tool::flags::{MapFlags, WorldFlags, whole_pair};

/// Seasonal climate for game maps: weather, snow, ice and rivers through the year.
#[derive(Debug, Parser)]
#[command(
    name = "frostline",
    version,
    after_help = "\
Examples:
  frostline render -o year.gif                      a year on the built-in Earth
  frostline render valley.tif -o year.gif           a year on your own map
  frostline year --at 870,137                       Moscow's months
  frostline render island.png --climate oceanic --phase 0 -o winter.png
  frostline bake island.png --phase 0.1 -o climate.png
  frostline check                                   prove that your GPU gives the CPU's bytes"
)]
pub enum Command {
    /// Draw a year as a GIF, or one moment as a PNG
    #[command(after_help = "\
Examples:
  frostline render -o year.gif
  frostline render --classic -o year.gif
  frostline render alps.png --latitudes 48,45 --phase 0.1 -o january.png")]
    Render(Render),
    /// Write the climate texture's exact bytes as an RGBA PNG
    #[command(after_help = "\
R is base temperature, G moisture, B snow depth and A effective temperature.

Example:
  frostline bake world.png --sea-level 11000 --planet --phase 0 -o climate.png")]
    Bake(Bake),
    /// Print one cell's months under the simulation: temperature, precipitation, snow, ice and any river
    #[command(after_help = "\
Examples:
  frostline year --at 870,137
  frostline year N42E001.hgt --at 600,400 --json")]
    Year(Year),
    /// Describe a terrain file
    #[command(after_help = "\
Examples:
  frostline info N42E001.hgt
  frostline info tile.png --encoding terrarium --json --at 128,128")]
    Info(Info),
    /// Print every option as JSON, as a start for --config: the defaults, or those for a map
    #[command(after_help = "\
With no map, a null marks each option that is left to the map.

Examples:
  frostline config > climate.json
  frostline config --classic > climate.json
  frostline config N42E001.hgt > pyrenees.json
  frostline render N42E001.hgt --config pyrenees.json -o year.gif")]
    Config(WorldFlags),
    /// Run a scripted year of each model on every adapter, and compare texture, mirror and CPU
    Check,
    /// Time the simulation and then classic on the fastest adapter; it takes a minute or two
    Bench(Bench),
}

#[derive(Debug, Args)]
pub struct Bench {
    /// Cells along each side of the map: a multiple of 64, up to 8192
    #[arg(long, default_value_t = 4096, value_parser = bench_side)]
    pub side: u32,
}

/// The plain shader reads its texture back in one buffer with no padding, which allows only these.
fn bench_side(text: &str) -> Result<u32, &'static str> {
    let side = text
        .parse()
        .ok()
        .filter(|side: &u32| side.is_multiple_of(64) && (64..=8192).contains(side));
    side.ok_or("expected a multiple of 64, from 64 to 8192")
}

#[derive(Debug, Args)]
pub struct Render {
    /// The picture to write: .gif for a year, .png for one moment
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Frames in a GIF's year [default: 192, or 48 under classic]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=1000))]
    pub frames: Option<u32>,
    /// Pixels along the picture's longer side
    #[arg(long, default_value_t = 960, value_parser = clap::value_parser!(u32).range(1..=8192))]
    pub pixels: u32,
    /// Draw the cells as hexes
    #[arg(long)]
    pub hex: bool,
    /// Also write the snow and ice cover of every frame as CSV
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    #[command(flatten)]
    pub world: WorldFlags,
}

#[derive(Debug, Args)]
pub struct Bake {
    /// The PNG to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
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
    /// Also write every river cell as CSV, with its flow, size, ice and the cell downstream
    #[arg(long, value_name = "FILE")]
    pub rivers: Option<PathBuf>,
    #[command(flatten)]
    pub world: WorldFlags,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Backend {
    Gpu,
    Cpu,
}

#[derive(Debug, Args)]
#[command(
    mut_arg("simulate", |arg| arg.hide(true)),
    mut_arg("classic", |arg| arg.hide(true)),
    mut_arg("phase", |arg| arg.hide(true)),
    mut_arg("scope", |arg| arg.hide(true))
)]
pub struct Year {
    /// The cell, counting from 0,0 at the top left
    #[arg(long, value_name = "COL,ROW", allow_hyphen_values = true, value_parser = whole_pair::<i64>)]
    pub at: [i64; 2],
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub world: WorldFlags,
}

#[derive(Debug, Args)]
pub struct Info {
    /// The terrain file
    pub map: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Also give one cell's value, counting from 0,0 at the top left
    #[arg(long, value_name = "COL,ROW", value_parser = whole_pair::<u32>)]
    pub at: Option<[u32; 2]>,
    /// Read it as this file's "map" section says; flags win over it
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    pub reading: MapFlags,
}
