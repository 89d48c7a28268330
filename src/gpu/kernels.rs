//! The compute shaders, and the Rust side of their structs.

use bytemuck::{Pod, Zeroable};

use crate::season::BUCKETS;

/// Invocations in a workgroup, as in `common.wgsl`.
pub const WORKGROUP: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    StepDense,
    StepSparse,
    Cells,
    Patch,
    Brush,
    Gather,
    Commit,
}

/// The bindings of `common.wgsl`, and one for what a kernel writes besides cells.
#[derive(Clone, Copy, Debug)]
pub enum Binding {
    Job,
    Words,
    State,
    Visible,
    Ledger,
    Output,
}

impl Kernel {
    pub const ALL: [Self; 7] = [
        Self::StepDense,
        Self::StepSparse,
        Self::Cells,
        Self::Patch,
        Self::Brush,
        Self::Gather,
        Self::Commit,
    ];

    pub fn source(self) -> &'static str {
        macro_rules! files {
            ($($name:literal),*) => { concat!($(include_str!(concat!("../../shaders/", $name, ".wgsl"))),*) };
        }
        match self {
            Self::StepDense => files!("common", "step", "step_dense"),
            Self::StepSparse => files!("common", "step", "step_sparse"),
            Self::Cells => files!("common", "cells"),
            Self::Patch => files!("common", "patch"),
            Self::Brush => files!("common", "brush"),
            Self::Gather => files!("common", "gather"),
            Self::Commit => files!("common", "commit"),
        }
    }

    pub fn bindings(self) -> &'static [Binding] {
        use Binding::*;
        match self {
            Self::Gather => &[Job, Words, State, Output],
            Self::Commit => &[Job, Output],
            _ => &[Job, Words, State, Visible, Ledger],
        }
    }
}

/// Declares a struct that a shader also has, and lists its offsets for the test against naga.
macro_rules! shader_struct {
    ($name:ident { $($field:ident: $type:ty),* $(,)? }) => {
        #[derive(Clone, Copy, Debug, Pod, Zeroable)]
        #[repr(C)]
        pub struct $name {
            $(pub $field: $type,)*
        }

        #[cfg(test)]
        impl $name {
            pub const OFFSETS: &[(&str, usize)] =
                &crate::shader_checks::offsets_of!(Self: $($field),*);
        }
    };
}

shader_struct!(Header { number: u32, count: u32, stride: u32, unused: u32 });
shader_struct!(Ledger { applied: u32, token: u32, batch: u32, unused: u32 });
shader_struct!(StepJob {
    header: Header,
    width: u32,
    height: u32,
    gain: i32,
    bare: i32,
    deep: i32,
    shift: u32,
    up: i32,
    down: i32,
    table: [u32; BUCKETS],
});
shader_struct!(CellsJob { header: Header });
shader_struct!(PatchJob {
    header: Header,
    col: u32,
    row: u32,
    width: u32,
    first_channel: u32,
    channels: u32,
    keep: u32,
    fill: u32,
});
shader_struct!(BrushJob { header: Header, col: u32, row: u32, width: u32, keep: i32, add: i32 });
shader_struct!(GatherJob { header: Header, width: u32 });
shader_struct!(CommitJob { header: Header, token: u32, batch: u32 });

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shader_checks::{offsets, translate_everywhere, validate};

    #[test]
    fn every_kernel_validates_and_translates_with_no_extra_capability() {
        for kernel in Kernel::ALL {
            translate_everywhere(kernel.source());
        }
    }

    #[test]
    fn rust_structs_have_the_offsets_that_naga_gives() {
        for kernel in Kernel::ALL {
            let (module, _) = validate(kernel.source());
            let job = match kernel {
                Kernel::StepDense | Kernel::StepSparse => StepJob::OFFSETS,
                Kernel::Cells => CellsJob::OFFSETS,
                Kernel::Patch => PatchJob::OFFSETS,
                Kernel::Brush => BrushJob::OFFSETS,
                Kernel::Gather => GatherJob::OFFSETS,
                Kernel::Commit => CommitJob::OFFSETS,
            };
            assert_eq!(offsets(&module, "Job"), job, "{kernel:?}");
            assert_eq!(offsets(&module, "Header"), Header::OFFSETS);
            assert_eq!(offsets(&module, "Ledger"), Ledger::OFFSETS);
        }
    }
}
