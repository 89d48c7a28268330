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
            .args([env!("CARGO_BIN_EXE_frostline"), "check"])
            .envs([("PATH", path.as_str()), ("WGPU_BACKEND", backends)]));
        assert_eq!(ran.status, Some(0), "{}", ran.err);
        ran.out
    };
    assert_eq!(ensure("vulkan,gl"), "");
    let out = ensure("noop");
    assert!(out.contains("no graphics adapter") && out.contains("mesa-vulkan-drivers"), "{out}");
}
