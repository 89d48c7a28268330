//! The choice of wgpu version, and all that differs between them.

/// The version of wgpu that frostline was built with: the oldest whose feature is on.
#[cfg(feature = "wgpu-29")]
pub use wgpu29 as wgpu;
/// The version of wgpu that frostline was built with: the oldest whose feature is on.
#[cfg(all(feature = "wgpu-30", not(feature = "wgpu-29")))]
pub use wgpu30 as wgpu;
/// The version of wgpu that frostline was built with: the oldest whose feature is on.
#[cfg(not(any(feature = "wgpu-29", feature = "wgpu-30")))]
pub use wgpu31 as wgpu;

use crate::base::error::Result;
use crate::base::size::Size;

/// The first `len` bytes of a mapped buffer. In 29 this panics on a lost device: probe first.
pub fn mapped(buffer: &wgpu::Buffer, len: u64) -> Result<wgpu::BufferView> {
    #[cfg(feature = "wgpu-29")]
    return Ok(buffer.get_mapped_range(..len));
    #[cfg(not(feature = "wgpu-29"))]
    buffer.get_mapped_range(..len).map_err(|_| crate::Error::DeviceLost)
}

pub fn create_texture(
    device: &wgpu::Device,
    label: &str,
    size: Size,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    create_layers(device, label, size, 1, format, usage)
}

pub fn create_layers(
    device: &wgpu::Device,
    label: &str,
    Size { width, height }: Size,
    depth_or_array_layers: u32,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        #[cfg(not(any(feature = "wgpu-29", feature = "wgpu-30")))]
        texture_binding_view_dimension: None,
    })
}
