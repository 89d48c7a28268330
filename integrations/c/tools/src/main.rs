//! Builds the C library, and puts it in `integrations/c/dist` with all that goes with it.
//!
//! It also writes `include/frostline.h` again, which is kept with the source for people to read.

mod api;
mod csharp;
mod engine_docs;
mod header;
mod shaders;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use frostline::WGSL;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().ok_or("no parent folder")?;
    // A file that has not changed is left alone, so that nothing which uses it is built again.
    let put = |path: &str, bytes: &[u8]| -> Result<()> {
        let path = root.join(path);
        if fs::read(&path).ok().as_deref() != Some(bytes) {
            fs::create_dir_all(path.parent().ok_or("no parent folder")?)?;
            // A running game may have the old library open.
            _ = fs::remove_file(&path);
            fs::write(path, bytes)?;
        }
        Ok(())
    };
    let chapters =
        api::read(&root.join("src"), &engine_docs::Source::read(&root.join("../../src"))?)?;
    for path in ["include/frostline.h", "dist/include/frostline.h"] {
        put(path, header::write(&chapters).as_bytes())?;
    }
    put("dist/share/frostline/Native.cs", csharp::write(&chapters).as_bytes())?;
    put("dist/share/frostline/frostline.glsl", shaders::glsl()?.as_bytes())?;
    put("dist/share/frostline/frostline.hlsl", shaders::hlsl()?.as_bytes())?;

    let (built, system_libraries) = build(root)?;
    let (shared, archive) = (
        format!("{DLL_PREFIX}frostline{DLL_SUFFIX}"),
        if cfg!(target_env = "msvc") { "frostline.lib" } else { "libfrostline.a" },
    );
    for name in [&shared, archive]
        .into_iter()
        .chain(cfg!(target_env = "msvc").then_some("frostline.dll.lib"))
    {
        put(&format!("dist/lib/{name}"), &fs::read(built.join(name))?)?;
    }
    for (folder, name) in [
        ("pkgconfig", "frostline.pc"),
        ("cmake/frostline", "frostline-config.cmake"),
        ("cmake/frostline", "frostline-config-version.cmake"),
    ] {
        let text = fs::read_to_string(root.join("package").join(name))?
            .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
            .replace("@SHARED@", &shared)
            .replace("@ARCHIVE@", archive)
            .replace("@SYSTEM_LIBRARIES@", &system_libraries);
        put(&format!("dist/lib/{folder}/{name}"), text.as_bytes())?;
    }
    println!("The library is in {}", root.join("dist").display());
    Ok(())
}

/// Returns the folder that the libraries are in, and what else the static one must be linked with.
fn build(root: &Path) -> Result<(PathBuf, String)> {
    let target = std::env::current_exe()?.ancestors().nth(2).ok_or("no target folder")?.to_owned();
    let listed = target.join("native-static-libs");
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(root)
        .args(["rustc", "--quiet", "--locked", "--release", "--lib", "--target-dir"])
        .arg(&target);
    let built = cargo
        .args(["--", "--print"])
        .arg(format!("native-static-libs={}", listed.display()))
        .output()?;
    if !built.status.success() {
        eprint!("{}", String::from_utf8_lossy(&built.stderr));
        return Err("the library did not build".into());
    }
    Ok((target.join("release"), fs::read_to_string(listed)?.trim().to_owned()))
}
