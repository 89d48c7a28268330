//! Sets `cfg(gpu)` when any of the `wgpu-*` features is on, and `cfg(unoptimised)` at opt-level 0.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(gpu)");
    if std::env::vars_os()
        .any(|(name, _)| name.to_string_lossy().starts_with("CARGO_FEATURE_WGPU_"))
    {
        println!("cargo::rustc-cfg=gpu");
    }
    println!("cargo::rustc-check-cfg=cfg(unoptimised)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
}
