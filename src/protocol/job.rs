//! A piece of work for the GPU, as plain data.

use std::ops::Range;
use std::sync::Arc;

use crate::base::area::Area;

/// A compute shader that gives new cells for old ones.
#[derive(Debug)]
pub struct Kernel {
    pub name: &'static str,
    pub source: &'static str,
    /// How many neighbouring planes it reads and writes.
    pub planes: usize,
    pub has_table: bool,
}

/// The kernel of one plane whose own part is `shaders/NAME.wgsl`.
macro_rules! kernel {
    ($name:literal) => {
        $crate::protocol::Kernel {
            name: $name,
            source: concat!(
                include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/common.wgsl")),
                include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/compute.wgsl")),
                include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $name, ".wgsl")),
            ),
            planes: 1,
            has_table: false,
        }
    };
}
pub(crate) use kernel;

/// Leaves cells as they are, so that its records can be read back.
pub static READ: Kernel = kernel!("read");

/// Numbers that a kernel looks up. The device keeps its copy for as long as the host keeps this one.
pub type Table = Arc<[u32]>;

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
}

impl Job {
    pub fn new(kernel: &'static Kernel, footprint: Footprint) -> Self {
        Self { kernel, footprint, settings: [0; 8], words: Vec::new(), table: None }
    }

    pub fn writes(&self) -> bool {
        !std::ptr::eq(self.kernel, &READ)
    }

    pub fn input_bytes(&self) -> usize {
        self.footprint.area.bytes() + size_of_val(self.words.as_slice())
    }
}
