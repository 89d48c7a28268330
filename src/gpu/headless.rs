//! A device without a window, and a direct look at a texture: for tests, tools and servers.

use super::compat::wgpu;
use super::limits::scoped;
use super::probe::Probe;
use super::ticket::{Fence, Ticket};
use super::transfer::Download;
use crate::base::error::{Error, Result};
use crate::base::size::{Size, zeroed};

/// Which adapters [`headless`] may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Adapters {
    /// The fastest one: a GPU if there is one, and otherwise a software adapter.
    #[default]
    Any,
    /// Only a software adapter, such as lavapipe, llvmpipe or WARP.
    Software,
}

/// Opens a device with no window. It has wgpu's default limits where the adapter allows them, the
/// adapter's largest textures, and no optional feature. `WGPU_BACKEND` narrows the choice.
///
/// ```
/// use frostline::{Adapters, Climate, ClimateData, ClimateGrid};
///
/// let (device, queue) = frostline::headless(Adapters::Software)?;
/// let mut climate = ClimateData::new(&device, &queue, ClimateGrid::new(1, 1)?)?;
/// climate.set_snow_depth(0, 0, 1.0);
/// climate.sync()?;
/// assert_eq!(frostline::read_texture(&device, &queue, climate.texture())?, [0, 0, 255, 0]);
/// # Ok::<(), frostline::Error>(())
/// ```
///
/// # Errors
/// No such adapter runs compute shaders, or none of them opens.
pub fn headless(adapters: Adapters) -> Result<(wgpu::Device, wgpu::Queue)> {
    use wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu};
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let mut found = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    found.retain(|adapter| {
        adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
            && (adapters == Adapters::Any || adapter.get_info().device_type == Cpu)
    });
    found.sort_by_key(|adapter| {
        let wgpu::AdapterInfo { device_type: kind, backend, .. } = adapter.get_info();
        (kind == Cpu, kind != DiscreteGpu, kind != IntegratedGpu, backend == wgpu::Backend::Gl)
    });
    let mut failure = Error::NoAdapter;
    for adapter in found {
        let limits = wgpu::Limits::default().or_worse_values_from(&adapter.limits());
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("frostline headless"),
            required_limits: limits.using_resolution(adapter.limits()),
            ..Default::default()
        };
        match pollster::block_on(adapter.request_device(&descriptor)) {
            Ok(opened) => return Ok(opened),
            Err(error) => failure = Error::gpu(error),
        }
    }
    Err(failure)
}

/// Copies a 2D texture with four bytes a texel and `COPY_SRC` to the host, row by row with no
/// padding. It blocks, and sees only work that has been submitted.
///
/// # Errors
/// The texture is not of that kind, or the device is lost.
pub fn read_texture(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
) -> Result<Vec<u8>> {
    let (size, format) = (Size::new(texture.width(), texture.height())?, texture.format());
    if format.block_copy_size(None) != Some(4) {
        return Err(Error::gpu(format!("read_texture needs four bytes a texel, not {format:?}")));
    }
    let (mut probe, ticket) = (Probe::new(device)?, Ticket::default());
    let staging = scoped(device, 4 * size.cells() as u64, || {
        let descriptor = wgpu::CommandEncoderDescriptor { label: Some("frostline read_texture") };
        let mut encoder = device.create_command_encoder(&descriptor);
        let staging = Download::record(device, &mut encoder, texture, &ticket);
        queue.submit([encoder.finish()]);
        staging
    })?;
    Fence { device: device.clone(), queue: queue.clone(), ticket }.wait()?;
    probe.check()?;
    let mut cells = zeroed(size.cells())?;
    staging.read_into(&mut cells)?;
    Ok(cells.into_flattened())
}
