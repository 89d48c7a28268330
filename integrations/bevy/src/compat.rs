//! What differs between Bevy 0.19 and 0.20, apart from the entry points in `shaders` and two methods of the materials.

pub use version::module;
#[cfg(feature = "pbr")]
pub use version::pbr::*;

/// Shaders are WGSL with naga_oil's directives.
#[cfg(not(bevy_0_20))]
mod version {
    use bevy::prelude::*;

    #[cfg(feature = "pbr")]
    pub mod pbr {
        pub const DRAW: &str = include_str!("../shaders/draw.wgsl");
        pub const PREPASS: &str = include_str!("../shaders/prepass.wgsl");
        pub const GROUP: &str = "const GROUP = #{MATERIAL_BIND_GROUP};\n";
        pub const VIEW_BINDINGS: &str = "bevy_pbr::mesh_view_bindings";

        pub fn tag(number: u32) -> bevy::mesh::MeshTag {
            bevy::mesh::MeshTag(number)
        }

        pub fn import(module: &str, names: &str) -> String {
            format!("#import {module}::{{{names}}}\n")
        }
    }

    /// A shader that others can import by `name`.
    pub fn module(name: &str, source: &str) -> Shader {
        Shader::from_wgsl(format!("#define_import_path {name}\n{source}"), format!("{name}.wgsl"))
    }
}

/// Shaders are WESL.
#[cfg(bevy_0_20)]
mod version {
    use bevy::prelude::*;

    #[cfg(feature = "pbr")]
    pub mod pbr {
        pub const DRAW: &str = include_str!("../shaders/draw.wesl");
        pub const PREPASS: &str = include_str!("../shaders/prepass.wesl");
        pub const GROUP: &str = "const GROUP = constants::MATERIAL_BIND_GROUP;\n";
        pub const VIEW_BINDINGS: &str = "bevy_pbr::render::mesh_view_bindings";

        pub fn tag(number: u32) -> bevy::mesh::MeshTag {
            bevy::mesh::MeshTag::new(number)
        }

        pub fn import(module: &str, names: &str) -> String {
            format!("import {module}::{{{names}}};\n")
        }
    }

    /// A shader that others can import by `name`. Bevy makes a package only of an embedded path.
    pub fn module(name: &str, source: &str) -> Shader {
        Shader::from_wesl(source.to_owned(), format!("embedded://{name}.wesl"))
    }
}
