//! `frostline check`: proves that the user's GPUs give the same bytes as the CPU.

use std::time::Duration;

use frostline::tool::failure::Result;
use frostline::{
    Climate, ClimateData, ClimateGrid, HeightMap, Region, Scope, SeasonCycle, SeasonOptions, wgpu,
};

use crate::console::{progress, say};

/// An awkward size on purpose: neither side is a multiple of a workgroup or a segment, and a row
/// takes more than one of the strips that the shaders work in.
const SIZE: [u32; 2] = [555, 121];
const FRAMES: u32 = 480;

pub fn run() -> Result {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let (mut checked, mut failed) = (0, 0);
    for adapter in pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all())) {
        let info = adapter.get_info();
        let computes = adapter
            .get_downlevel_capabilities()
            .flags
            .contains(wgpu::DownlevelFlags::COMPUTE_SHADERS);
        let verdict = match computes.then(|| check(&adapter)) {
            None => "not checked: it has no compute shaders".to_owned(),
            Some(Ok(checksum)) => format!("identical  {checksum:016x}"),
            Some(Err(failure)) => {
                failed += 1;
                format!("FAILED  {failure}")
            }
        };
        checked += u32::from(computes);
        say(format_args!("{}  {:?}  {verdict}", info.name, info.backend))?;
    }
    match (checked, failed) {
        (0, _) => Err(frostline::Error::NoAdapter.into()),
        (_, 0) => Ok(()),
        _ => Err(format!("{failed} of {checked} adapters failed").into()),
    }
}

/// Returns a checksum of every frame of the year.
fn check(adapter: &wgpu::Adapter) -> Result<u64> {
    let required_limits = wgpu::Limits::downlevel_defaults();
    let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
    let levels = (0..SIZE[0] * SIZE[1])
        .map(|at| (at % SIZE[0] / 3 + at / SIZE[0]) as f32 / 4.0 % 14.0 - 2.0);
    let start = ClimateGrid::from_map(
        &HeightMap::new(SIZE[0], SIZE[1], levels.collect())?,
        &Default::default(),
    )?;
    let (mut cpu, mut gpu) = (start.clone(), ClimateData::new(&device, &queue, start.clone())?);

    let (bar, mut checksum) = (progress("checking", FRAMES), 0u64);
    for frame in 0..FRAMES {
        if frame == 400 {
            cpu.replace(start.clone())?;
            gpu.replace(start.clone())?;
        }
        play(frame, &mut cpu)?;
        play(frame, &mut gpu)?;
        gpu.sync()?;
        let texture = frostline::read_texture(&device, &queue, gpu.texture())?;
        compare(frame, "texture", &texture, &cpu)?;
        compare(frame, "mirror", gpu.mirror().raw_data(), &cpu)?;
        checksum = checksum.rotate_left(7) ^ gpu.mirror().checksum();
        bar.inc(1);
    }
    Ok(checksum)
}

/// One frame of a year that uses every kernel, and both ways of reading back.
fn play(frame: u32, climate: &mut impl Climate) -> Result {
    let options = SeasonOptions::default()
        .with_phase(f64::from(frame / 4 * 4) / f64::from(FRAMES))
        .with_opposite_hemispheres(frame >= 240)
        .with_scope(if (120..160).contains(&frame) { Scope::Local } else { Scope::Continental });
    // The clock jumps on every fourth frame and creeps in between, so that some steps change most of
    // the map and others very little.
    let mut seasons = SeasonCycle::new(options)?;
    seasons.advance(Duration::from_millis(20) * (frame % 4));
    let ramp = |period: u32| {
        (0..SIZE[0] * SIZE[1]).map(|at| (at % period) as f32 / period as f32).collect::<Vec<f32>>()
    };
    match frame {
        60 => climate.set_moisture(&ramp(251))?,
        200 => climate.clear_seasonal(),
        300 => climate.set_temperature(&ramp(4099))?,
        390 => climate.reset(),
        _ => {}
    }
    let (col, row) = ((frame * 97 % SIZE[0]) as i32, (frame * 31 % SIZE[1]) as i32);
    climate.set_snow_depth(col, row, (frame % 256) as f32 / 255.0);
    match frame % 7 {
        0 => climate
            .add_snow_in(Region::Disc { col, row, radius: 20.5 }, 0.3 - (frame % 3) as f32 * 0.25),
        1 => climate.set_temperature_in([row, col - 150], [333, 2], &ramp(97)[..666])?,
        _ => {}
    }
    match frame % 16 {
        0 => seasons.apply(climate),
        turn => seasons.apply_eased(climate, Duration::from_millis(25) * turn),
    }
    climate.set_effective_temperature(row, col, 0.1);
    Ok(())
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
