//! A seasonal climate engine for games.
//!
//! A map's temperature, moisture, snow and seasonal temperature live in one GPU texture, and a
//! compute pass turns the year on it. Gameplay reads a mirror that holds exactly the bytes that
//! shaders sample. The pass is all integers, so that a GPU gives the CPU's bytes, and a frame costs what
//! changed.
//!
//! ```
//! use std::time::Duration;
//! use frostline::{Climate, ClimateGrid, HeightMap, SeasonCycle, WATER_FREEZE_POINT};
//!
//! let map = HeightMap::new(64, 64, vec![1.0; 64 * 64])?;
//! let mut climate = ClimateGrid::from_map(&map, &Default::default())?; // or ClimateData, on the GPU
//! let mut seasons = SeasonCycle::default();
//!
//! let dt = Duration::from_secs(3);
//! seasons.advance(dt);
//! seasons.apply_eased(&mut climate, dt);
//! assert_eq!(climate.snow_depth(20, 0), 1.0);
//! assert!(climate.is_frozen(20, 0, Some(WATER_FREEZE_POINT)));
//! # Ok::<(), frostline::Error>(())
//! ```
//!
//! Cells are `(col, row)`, row-major, from `(0, 0)` at the top left. Values run from 0 to 1.
//!
//! That is the *classic* model: latitude, height and season. [`ClimateGrid::simulate`] makes a climate under
//! the *simulation* instead, with real degrees, weather that moves, and snow and ice that remember.
//!
//! | to | use |
//! |---|---|
//! | describe the terrain | [`HeightMap`], [`TemperatureOptions`], [`MoistureOptions`], [`Terrain`] |
//! | simulate it | [`SimulationOptions`], [`Surface`], [`Conditions`], [`Normals`], [`Biome`], [`Weather`] |
//! | keep a climate on the GPU | [`ClimateData`], [`GpuOptions`], [`MirrorReader`] |
//! | keep one on a server | [`ClimateGrid`] |
//! | read and edit either | [`Climate`], [`Region`], [`Influence`], [`Summary`], [`CellChange`], [`Watch`] |
//! | run the year, and look ahead | [`SeasonCycle`], [`SeasonOptions`], [`Forecast`] |
//! | draw it | [`WGSL`], [`ShaderSeason`], [`Layout`], [`SeasonalSplatmaps`], [`SplatmapData`], [`SplatmapOptions`], [`Preview`] |
//! | save it | [`Save`] |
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
pub use climate::{Climate, Forecast, Memory, Summary};
pub use edit::Region;
#[cfg(all(gpu, not(target_family = "wasm")))]
pub use gpu::headless::{Adapters, headless, read_texture};
#[cfg(gpu)]
pub use gpu::{
    ClimateData, ClimatePipelines, GpuOptions, MirrorReader, Readback, SeasonalSplatmaps, Traffic,
    compat::wgpu,
};
pub use grid::ClimateGrid;
#[cfg(feature = "import")]
pub use import::{
    ByteOrder, HeightEncoding, ImportOptions, SampleType, Terrain, TerrainFormat, Units,
};
pub use map::{HeightMap, Hemisphere, Layout, MoistureOptions, Surface, TemperatureOptions};
pub use material::{ShaderSeason, WGSL};
pub use model::simulation::{Biome, Conditions, Normals, SimulationOptions, Weather};
pub use overlay::Influence;
#[cfg(gpu)]
pub use preview::{Preview, PreviewLayer, PreviewView};
pub use save::Save;
pub use season::{Crossed, Scope, Season, SeasonCycle, SeasonOptions, SeasonState};
pub use splat::{SplatmapData, SplatmapOptions};
pub use store::{CellChange, CellValues, Watch};

/// Has the tests compile and run every Rust snippet of the manual.
#[cfg(all(doctest, feature = "cli"))]
mod manual {
    macro_rules! pages {
        ($($name:ident = $path:literal,)*) => { $(#[doc = include_str!($path)] mod $name {})* };
    }
    pages! {
        readme = "../README.md",
        gameplay = "../docs/gameplay.md",
        hex_world = "../docs/from-hex-world.md",
        materials = "../docs/materials.md",
        mirror = "../docs/mirror.md",
        model = "../docs/model.md",
        saves = "../docs/saves.md",
        simulation = "../docs/simulation.md",
        terrain = "../docs/terrain.md",
        world = "../docs/world.md",
    }
}
