//! Names the shared library, so that a program looks for it by that name and not where it was linked.

fn main() {
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux" | "android" | "freebsd") => {
            println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libfrostline.so")
        }
        Ok("macos") => {
            println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libfrostline.dylib")
        }
        _ => {}
    }
    println!("cargo::rerun-if-changed=build.rs");
}
