//! `bake` with too little memory, and the second process that lets it cope.

use std::process::Stdio;

use crate::commands::slope;
use crate::support::Folder;

const BAKE: &str = "bake --classic flat.r16 --byte-order little";

/// A large map, and in `right.png` what it bakes to.
fn flat(side: usize) -> Folder {
    let folder = Folder::new();
    std::fs::write(folder.path("flat.r16"), vec![0; 2 * side * side]).unwrap();
    folder.ok(&format!("{BAKE} --backend cpu -o right.png"));
    folder
}

#[test]
fn under_a_memory_cap_bake_uses_the_cpu_or_fails_in_one_line() {
    let folder = flat(4096);
    for megabytes in [100, 130, 160, 190, 220, 400, 1000] {
        let cap = format!("ulimit -c 0; ulimit -v {megabytes}000; export RAYON_NUM_THREADS=2");
        let ran = folder.shell(&format!("rm -f c.png; {cap}; frostline {BAKE} -o c.png"));
        let context = format!("{megabytes} MB: {}", ran.err);
        if ran.status == Some(0) {
            assert!(megabytes > 100 && ran.err.contains("using the CPU"), "{context}");
            assert!(folder.read("c.png") == folder.read("right.png"), "{context}");
        } else {
            let is_one_line = ran.err.lines().count() == 1 && ran.err.contains("out of memory");
            assert!(megabytes < 400 && ran.status == Some(1) && is_one_line, "{context}");
            assert_eq!(folder.names(), ["flat.r16", "right.png"]);
        }
    }
}

#[test]
fn a_killed_worker_is_followed_by_the_cpu_or_by_one_line() {
    let folder = flat(2048);
    for (backend, status, message) in [("cpu", 1, "out of memory"), ("gpu", 0, "using the CPU")] {
        let mut command = folder.command(&format!("{BAKE} --backend {backend} -o c.png"));
        let mut bake = command.stderr(Stdio::piped()).spawn().unwrap();
        let worker = loop {
            assert!(bake.try_wait().unwrap().is_none(), "no worker was seen");
            if let Some(worker) = child_of(bake.id()) {
                break worker;
            }
        };
        // This is how the kernel ends a process when a container runs out of memory.
        folder.shell(&format!("kill -KILL {worker}"));
        let ended = bake.wait_with_output().unwrap();
        let notes = String::from_utf8(ended.stderr).unwrap();
        assert_eq!(ended.status.code(), Some(status), "{notes}");
        assert!(notes.lines().next().unwrap().contains(message), "{notes}");
    }
    assert!(folder.read("c.png") == folder.read("right.png"));
}

fn child_of(parent: u32) -> Option<u32> {
    std::fs::read_dir("/proc").unwrap().find_map(|entry| {
        let id: u32 = entry.ok()?.file_name().to_str()?.parse().ok()?;
        let status = std::fs::read_to_string(format!("/proc/{id}/status")).ok()?;
        status.contains(&format!("\nPPid:\t{parent}\n")).then_some(id)
    })
}

#[test]
fn bake_reads_a_map_from_a_pipe() {
    let folder = slope();
    folder.ok("bake slope.png -o right.png");
    let ran = folder.shell("cat slope.png | frostline bake /dev/stdin -o c.png");
    assert!(folder.read("c.png") == folder.read("right.png"), "{}", ran.err);
    let ran = folder.shell("head -c 99 slope.png | frostline bake /dev/stdin -o c.png");
    assert!(ran.status == Some(1) && ran.err.contains("cut short"), "{}", ran.err);
}
