//! A piece of work for the GPU, as plain data.

use std::ops::Range;
use std::sync::Arc;

use crate::base::area::Area;
use crate::base::wgsl::constants;

constants! {
    pub const SIZES with prefix "";

    WORKGROUP: u32 = 64;
    /// Invocations that share a span. They take neighbouring quads (groups of four cells) on each turn.
    LANES: u32 = Area::LANES as u32;
}

/// What every kernel starts with.
pub const COMMON: &str = const_format::concatcp!(SIZES, include_str!("../../shaders/common.wgsl"));

/// A compute shader that gives new cells for old ones.
#[derive(Debug)]
pub struct Kernel {
    pub name: &'static str,
    pub source: &'static str,
    /// Whether it reads the planes after the first, through `shaders/layers.wgsl`.
    pub has_layers: bool,
    pub has_table: bool,
}

/// Some files of `shaders`, one after another, and then any lines of WGSL.
macro_rules! shaders {
    ($($name:literal),* $(; $line:literal)?) => {
        concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $name, ".wgsl")),)* $($line)?)
    };
}
pub(crate) use shaders;

/// The kernel whose own part is `shaders/NAME.wgsl` and some constants: for the first plane, or for the layer that its first
/// setting names.
macro_rules! kernel {
    ($name:literal, $constants:expr) => {
        $crate::protocol::Kernel {
            name: $name,
            source: const_format::concatcp!($constants, $crate::protocol::COMMON, $crate::protocol::shaders!("word", "compute", "one_plane", $name;
                "fn load(cols: vec4<u32>, row: u32) -> vec4<u32> { return load_first(cols, row); }")),
            has_layers: false,
            has_table: false,
        }
    };
    ($name:literal, $constants:expr, on a layer) => {
        $crate::protocol::Kernel {
            name: concat!($name, " layer"),
            source: const_format::concatcp!($constants, $crate::protocol::COMMON, $crate::protocol::shaders!("word", "compute", "layers", "one_plane", $name;
                "fn load(cols: vec4<u32>, row: u32) -> vec4<u32> { return load_layer(job.settings[0].x, cols, row); }")),
            has_layers: true,
            has_table: false,
        }
    };
}
pub(crate) use kernel;

/// One kernel in two forms: for the first plane, and for any other.
pub type AnyPlane = [Kernel; 2];

/// Leaves cells as they are, so that its records can be read back.
pub static READ: AnyPlane = [kernel!("read", ""), kernel!("read", "", on a layer)];

/// Numbers that a kernel looks up. The device keeps its copy for as long as the host keeps this one.
#[derive(Clone, Debug)]
pub struct Table {
    pub words: Arc<[u32]>,
    /// How many make a row.
    pub width: usize,
    /// Whether other climates are likely to have the very same.
    pub is_shared: bool,
}

/// The cells that a job covers. Its records are those of the area, for one plane after another.
#[derive(Clone, Debug)]
pub struct Footprint {
    pub planes: Range<usize>,
    pub area: Arc<Area>,
}

impl Footprint {
    pub fn new(planes: Range<usize>, area: Area) -> Self {
        Self { planes, area: Arc::new(area) }
    }

    pub fn cells(&self) -> usize {
        self.planes.len() * self.area.cells()
    }

    pub fn quads(&self) -> usize {
        self.planes.len() * self.area.quads()
    }
}

#[derive(Debug)]
pub struct Job {
    pub kernel: &'static Kernel,
    pub footprint: Footprint,
    /// The kernel's own input: a few numbers for its uniform, any amount of data, and a table.
    pub settings: [i32; 8],
    pub words: Vec<[u32; 4]>,
    pub table: Option<Table>,
    /// Its time for each cell, in steps of a simple kernel.
    pub weight: u64,
}

impl Job {
    pub fn new(kernel: &'static Kernel, footprint: Footprint) -> Self {
        Self { kernel, footprint, settings: [0; 8], words: Vec::new(), table: None, weight: 1 }
    }

    pub fn on_plane(kernels: &'static AnyPlane, plane: usize, area: Area) -> Self {
        let footprint = Footprint::new(plane..plane + 1, area);
        let mut job = Self::new(&kernels[plane.min(1)], footprint);
        job.settings[0] = plane.saturating_sub(1) as i32;
        job
    }

    pub fn writes(&self) -> bool {
        !READ.as_ptr_range().contains(&std::ptr::from_ref(self.kernel))
    }

    pub fn input_bytes(&self) -> usize {
        self.footprint.area.bytes() + size_of_val(self.words.as_slice())
    }
}
