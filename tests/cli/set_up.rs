//! The script that installs a driver, with a package manager that only prints its arguments.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::support::{Folder, run};

#[test]
fn a_driver_is_installed_only_where_there_is_no_adapter() {
    let folder = Folder::new();
    for name in ["apt-get", "sudo"] {
        std::fs::write(folder.path(name), "#!/bin/sh\necho \"$@\"\n").unwrap();
        std::fs::set_permissions(folder.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let path = format!("{}:{}", folder.path("").display(), std::env::var("PATH").unwrap());
    let ensure = |backends: &str| {
        let ran = run(Command::new("scripts/ensure-adapter")
            .args([env!("CARGO_BIN_EXE_frostline"), "render", "--classic", "--pixels", "64", "-o"])
            .arg(folder.path("earth.png"))
            .envs([("PATH", path.as_str()), ("WGPU_BACKEND", backends)]));
        assert_eq!(ran.status, Some(0), "{}", ran.err);
        ran.out
    };
    assert_eq!(ensure("vulkan,gl"), "");
    let out = ensure("noop");
    assert!(out.contains("no graphics adapter") && out.contains("mesa-vulkan-drivers"), "{out}");
}

/// `scripts/test` runs this first, and installs a driver if it fails for want of one.
#[test]
fn the_machine_has_an_adapter() {
    Folder::new().ok("render --classic --pixels 64 -o earth.png");
    // A filter that matches no test would pass, and so no driver would ever be installed.
    let name = std::any::type_name_of_val(&the_machine_has_an_adapter).rsplit("::").next().unwrap();
    assert!(include_str!("../../scripts/test").contains(&format!("--test cli {name}\n")));
}
