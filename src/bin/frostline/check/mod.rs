//! `frostline check`: proves that the user's GPUs give the same bytes as the CPU.

mod classic;
mod simulation;

use frostline::tool::failure::Result;
use frostline::{Climate, ClimateData, ClimateGrid, HeightMap, wgpu};

use crate::bar;
use crate::console::say;

/// An awkward size on purpose: neither side is a multiple of a workgroup or a segment, and a row
/// takes more than one of the strips that the shaders work in.
const SIZE: [u32; 2] = [555, 121];

/// Calls to make on a climate, frame by frame.
struct Script {
    /// Comes before its verdict.
    label: &'static str,
    start: ClimateGrid,
    frames: u32,
    /// Takes the frame's number, the climate, and `start`.
    play: fn(u32, &mut dyn Climate, &ClimateGrid) -> Result,
}

pub fn run() -> Result {
    let levels = (0..SIZE[0] * SIZE[1])
        .map(|at| (at % SIZE[0] / 3 + at / SIZE[0]) as f32 / 4.0 % 14.0 - 2.0);
    let map = HeightMap::new(SIZE[0], SIZE[1], levels.collect())?;
    let scripts = [classic::script(&map)?, simulation::script(&map)?];

    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let (mut checked, mut failed) = (0, 0);
    for adapter in pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all())) {
        let info = adapter.get_info();
        let report =
            |verdict: &str| say(format_args!("{}  {:?}  {verdict}", info.name, info.backend));
        let flags = adapter.get_downlevel_capabilities().flags;
        if !flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS) {
            report("not checked: it has no compute shaders")?;
            continue;
        }
        let mut has_failed = false;
        for script in &scripts {
            let result = check(&adapter, script);
            has_failed |= result.is_err();
            report(&match result {
                Ok(checksum) => format!("{}identical  {checksum:016x}", script.label),
                Err(failure) => format!("{}FAILED  {failure}", script.label),
            })?;
        }
        checked += 1;
        failed += u32::from(has_failed);
    }
    match (checked, failed) {
        (0, _) => Err(frostline::Error::NoAdapter.into()),
        (_, 0) => Ok(()),
        _ => Err(format!("{failed} of {checked} adapters failed").into()),
    }
}

/// Returns a checksum of every frame.
fn check(adapter: &wgpu::Adapter, Script { start, frames, play, .. }: &Script) -> Result<u64> {
    let required_limits = wgpu::Limits::downlevel_defaults();
    let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
    let (mut cpu, mut gpu) = (start.clone(), ClimateData::new(&device, &queue, start.clone())?);

    let mut checksum = 0u64;
    for frame in 0..*frames {
        play(frame, &mut cpu, start)?;
        play(frame, &mut gpu, start)?;
        gpu.sync()?;
        let texture = frostline::read_texture(&device, &queue, gpu.texture())?;
        compare(frame, "texture", &texture, &cpu)?;
        compare(frame, "mirror", gpu.mirror().raw_data(), &cpu)?;
        // The simulation keeps more than the texture's four bytes, and only the checksum sees the rest.
        let found = gpu.mirror().checksum();
        if found != cpu.checksum() {
            return Err(format!("frame {frame}: the mirror's ground is not the CPU's").into());
        }
        checksum = checksum.rotate_left(7) ^ found;
        bar::show("checking", Some((frame + 1) as f32 / *frames as f32));
    }
    Ok(checksum)
}

fn compare(frame: u32, what: &str, found: &[u8], cpu: &ClimateGrid) -> Result {
    let Some(at) = found.iter().zip(cpu.raw_data()).position(|(a, b)| a != b) else {
        return Ok(());
    };
    let (cell, channel) = (at as u32 / 4, ["R", "G", "B", "A"][at % 4]);
    let place = format!("frame {frame}, column {}, row {}", cell % SIZE[0], cell / SIZE[0]);
    Err(format!(
        "{place}: the {what}'s {channel} is {}, the CPU's {}",
        found[at],
        cpu.raw_data()[at]
    )
    .into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_wrong_byte_is_a_failure_that_says_where() {
        let cpu = ClimateGrid::new(SIZE[0], SIZE[1]).unwrap();
        let mut bytes = cpu.raw_data().to_vec();
        assert!(compare(5, "texture", &bytes, &cpu).is_ok());
        bytes[4 * 557 + 2] = 1;
        let failure = compare(5, "texture", &bytes, &cpu).unwrap_err().to_string();
        assert_eq!(failure, "frame 5, column 2, row 1: the texture's B is 1, the CPU's 0");
    }
}
