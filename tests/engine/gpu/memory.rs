//! A device that runs out of memory in the middle of a game.

use std::process::Command;

use frostline::{Climate, Error, wgpu};

use super::host::{Host, both, on_every_adapter};
use crate::support::{at_phase, grid};

/// Caps this process's address space at what it uses now and `more` bytes, or lifts the cap.
fn cap_memory(more: Option<u64>) {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let used =
        status.lines().find_map(|line| line.strip_prefix("VmSize:")?.split_whitespace().next());
    let cap = more.map_or("unlimited".to_owned(), |more| {
        (used.unwrap().parse::<u64>().unwrap() * 1024 + more).to_string()
    });
    assert!(
        Command::new("prlimit")
            .arg(format!("--pid={}", std::process::id()))
            .arg(format!("--as={cap}:"))
            .status()
            .unwrap()
            .success()
    );
}

/// A software adapter's memory is the process's, so capping that starves it. The cap would starve the other
/// tests too, so the test runs again in a process of its own.
#[test]
fn no_memory_for_a_large_readback_is_an_error_that_loses_nothing() {
    if std::env::var_os("FROSTLINE_ALONE").is_none() {
        // The two settings keep glibc from holding freed memory that would count as used.
        let mut alone = Command::new(std::env::current_exe().unwrap());
        alone.args(["no_memory_for_a_large_readback", "--nocapture"]).envs([
            ("FROSTLINE_ALONE", "1"),
            ("MALLOC_ARENA_MAX", "1"),
            ("MALLOC_MMAP_THRESHOLD_", "131072"),
        ]);
        let output = alone.output().unwrap();
        return assert!(
            output.status.success(),
            "{}{}",
            String::from_utf8_lossy(&output.stdout),
            String::from_utf8_lossy(&output.stderr)
        );
    }
    on_every_adapter(|host| {
        // By default wgpu reserves blocks large enough to hold the readback already.
        let descriptor = wgpu::DeviceDescriptor {
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(host.adapter.request_device(&descriptor)).unwrap();
        let host = Host { adapter: host.adapter.clone(), device, queue };
        let mut twin = grid(4096, 8192);
        let mut climate = host.climate(&twin);
        both!(climate, twin, |each| each.set_snow_depth(0, 0, 1.0));
        climate.sync().unwrap();
        both!(climate, twin, |each| at_phase(0.0).apply(each));

        let (report, losses) = std::sync::mpsc::channel();
        host.device.set_device_lost_callback(move |_, _| _ = report.send(()));

        host.submit(host.encoder());
        host.wait();
        cap_memory(Some(40 << 20));
        let result = climate.sync();
        cap_memory(None);
        // On GL, wgpu itself gives the device up when a buffer cannot be mapped.
        host.device.poll(wgpu::PollType::Poll).ok();
        if losses.try_recv().is_ok() {
            assert_eq!(
                (result, host.adapter.get_info().backend),
                (Err(Error::DeviceLost), wgpu::Backend::Gl)
            );
            assert_eq!((climate.mirror().version(), climate.snow_depth(0, 0)), (1, 1.0));
            host.forgive_complaints();
            return;
        }
        let is_software = host.adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        assert!(
            result.as_ref().map_or_else(|error| error.kind() == "OutOfMemory", |()| !is_software),
            "{result:?}"
        );
        host.assert_syncs_to(&mut climate, &twin);
    });
}
