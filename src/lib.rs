//! A seasonal climate engine for games.
//!
//! Give it a height map, and it simulates the year: real degrees, weather that moves, rivers, and snow and
//! ice that remember. The climate lives in GPU textures that your shaders sample, and gameplay reads
//! a mirror of exactly the same bytes. The CPU gives those bytes too, so a server needs no GPU.
//!
//! ```
//! use std::time::Duration;
//! use frostline::{Climate, ClimateGrid, HeightMap, SeasonCycle, SeasonOptions, SimulationOptions};
//!
//! let map = HeightMap::from_metres(64, 64, vec![550.0; 64 * 64])?;
//! let place = SimulationOptions::default().with_latitude(65.0);
//! let mut climate = ClimateGrid::simulate(&map, &place)?; // ClimateData::new puts it on the GPU
//! let mut seasons = SeasonCycle::new(SeasonOptions::default().with_phase(0.05))?; // 0 is mid-January
//!
//! seasons.advance(Duration::from_secs(1));
//! seasons.apply(&mut climate);
//! let here = climate.conditions(20, 30).unwrap();
//! assert!(here.celsius < 0.0 && here.snow_cm > 5.0);
//! # Ok::<(), frostline::Error>(())
//! ```
//!
//! Cells are `(col, row)`, row-major, from `(0, 0)` at the top left. A value with no unit in its name,
//! such as [`Climate::snow_depth`], usually runs from 0 to 1.
//!
//! That model is *the simulation*. [`ClimateGrid::from_map`] makes a climate under *classic* instead,
//! which is smaller and knows only latitude, height and date.
//!
//! | to | use |
//! |---|---|
//! | describe the terrain | [`HeightMap`], [`Terrain`] |
//! | simulate it | [`SimulationOptions`], [`Surface`], [`Conditions`], [`Totals`], [`Normals`], [`NormalYear`], [`Biome`], [`Weather`] |
//! | use classic instead | [`TemperatureOptions`], [`MoistureOptions`] |
//! | keep a climate on the GPU | [`ClimateData`], [`GpuOptions`], [`MirrorReader`] |
//! | keep one on a server | [`ClimateGrid`] |
//! | read and edit either | [`Climate`], [`Field`], [`Region`], [`Influence`], [`Summary`], [`CellChange`], [`Watch`] |
//! | run the year, and look ahead | [`SeasonCycle`], [`SeasonOptions`], [`Stepped`], [`Forecast`] |
//! | draw it | [`WGSL`], [`Upload`], [`ShaderSeason`], [`Layout`], [`SeasonalSplatmaps`], [`SplatmapData`], [`SplatmapOptions`], [`Preview`] |
//! | save it, and keep peers in step | [`Save`], [`MODEL_VERSION`] |
//! | test without a window | [`headless`], [`read_texture`] |
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `wgpu-31` (default), `wgpu-30`, `wgpu-29` | The GPU types, on that [`wgpu`]. Where several are on the oldest is used, so only the application should choose. |
//! | `serde` | Serde for the options (hex-world's camelCase JSON), [`Save`], [`SeasonCycle`], [`HeightMap`], [`Region`], [`Layout`] and the simulation's types. |
//! | `rayon` | Threads for large jobs on the host. The bytes are the same. |
//! | `import` | [`Terrain`], which reads terrain files. |
//! | `cli` (default) | The `frostline` command, and with it `wgpu-31`, `import` and `rayon`. A game should turn it off. |
//! | `internal-tools` | Nothing for users: code that the command and the viewer share, which any release may change. |

mod base;
mod blob;
mod climate;
mod edit;
#[cfg(gpu)]
mod gpu;
mod grid;
#[cfg(feature = "import")]
mod import;
mod layer;
mod map;
mod material;
mod model;
mod overlay;
#[cfg(gpu)]
mod preview;
#[cfg(gpu)]
mod protocol;
mod save;
mod season;
#[cfg(test)]
mod shader_checks;
mod splat;
mod store;
#[cfg(feature = "internal-tools")]
#[doc(hidden)]
pub mod tool;

pub use base::cell::WATER_FREEZE_POINT;
pub use base::error::{Error, Result};
pub use base::limits::{MAX_CELLS, MAX_SIDE};
pub use climate::{Climate, Forecast, Memory, Stepped, Summary};
pub use edit::Region;
#[cfg(all(gpu, not(target_family = "wasm")))]
pub use gpu::headless::{Adapters, headless, read_texture};
#[cfg(gpu)]
pub use gpu::{
    ClimateData, ClimatePipelines, GpuOptions, MirrorReader, Readback, SeasonalSplatmaps, Traffic,
    compat::wgpu,
};
pub use grid::{ClimateGrid, TextureKind, Upload};
#[cfg(feature = "import")]
pub use import::{
    ByteOrder, HeightEncoding, ImportOptions, SampleType, Terrain, TerrainFormat, Units,
};
pub use layer::PreviewLayer;
pub use map::{HeightMap, Hemisphere, Layout, MoistureOptions, Surface, TemperatureOptions};
pub use material::{ShaderSeason, WGSL};
pub use model::simulation::{
    Biome, Conditions, Field, Lighting, MODEL_VERSION, NormalYear, Normals, River,
    SimulationOptions, Totals, Weather, WeatherKind,
};
pub use overlay::Influence;
#[cfg(gpu)]
pub use preview::{Preview, PreviewView};
pub use save::Save;
pub use season::{Crossed, Scope, Season, SeasonCycle, SeasonOptions, SeasonState};
pub use splat::{GridSplatmaps, SplatmapData, SplatmapOptions};
pub use store::{CellChange, CellValues, Watch};

/// Has the tests compile and run every Rust snippet of the manual.
#[cfg(all(doctest, feature = "cli"))]
mod manual {
    macro_rules! pages {
        ($($name:ident = $path:literal,)*) => { $(#[doc = include_str!($path)] mod $name {})* };
    }
    pages! {
        readme = "../README.md",
        classic = "../docs/classic.md",
        gameplay = "../docs/gameplay.md",
        hex_world = "../docs/from-hex-world.md",
        materials = "../docs/materials.md",
        mirror = "../docs/mirror.md",
        saves = "../docs/saves.md",
        simulation = "../docs/simulation.md",
        terrain = "../docs/terrain.md",
        water = "../docs/water.md",
        world = "../docs/world.md",
    }
}
