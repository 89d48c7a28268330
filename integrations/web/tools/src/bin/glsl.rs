//! Prints the shader library in GLSL.

use engine::WGSL;

#[expect(dead_code, reason = "the web has no use for HLSL")]
#[path = "../../../../c/tools/src/shaders.rs"]
mod shaders;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    print!("{}", shaders::glsl()?);
    Ok(())
}
