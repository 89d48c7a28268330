//! All that differs between Bevy 0.19 and 0.20, apart from the entry points in `shaders`.

pub use version::*;

/// Shaders are WGSL with naga_oil's directives.
#[cfg(not(bevy_0_20))]
mod version {
    use bevy::prelude::*;

    /// The starts of the materials' two shaders, with `names` imported from the library.
    #[cfg(feature = "pbr")]
    pub fn entry_points(names: &str) -> [String; 2] {
        let imports =
            format!("#import frostline::{{{names}}}\n#import bevy_pbr::pbr_types::PbrInput\n");
        [include_str!("../shaders/draw.wgsl"), include_str!("../shaders/prepass.wgsl")]
            .map(|entry| [&imports, entry, "const GROUP = #{MATERIAL_BIND_GROUP};\n"].concat())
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

    /// The starts of the materials' two shaders, with `names` imported from the library.
    #[cfg(feature = "pbr")]
    pub fn entry_points(names: &str) -> [String; 2] {
        let imports = format!(
            "import frostline::{{{names}}};\nimport bevy_pbr::render::pbr_types::PbrInput;\n"
        );
        [include_str!("../shaders/draw.wesl"), include_str!("../shaders/prepass.wesl")].map(
            |entry| [&imports, entry, "const GROUP = constants::MATERIAL_BIND_GROUP;\n"].concat(),
        )
    }

    /// A shader that others can import by `name`. Bevy makes a package only of an embedded path.
    pub fn module(name: &str, source: &str) -> Shader {
        Shader::from_wesl(source.to_owned(), format!("embedded://{name}.wesl"))
    }
}
