//! What a climate needs of a device, and how to ask it for things without a panic.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use super::compat::wgpu;
use super::jobs::LARGEST_STRUCT;
use super::kernels::WORKGROUP;
use crate::base::error::{Error, Result};
use crate::base::size::Size;

/// The smallest buffer and binding that hold a step's tables or a row of the widest map.
const SMALLEST_BUFFER: u64 = 1 << 20;

fn require(limit: &'static str, allowed: u64, needed: u64, remedy: &'static str) -> Result<()> {
    if allowed >= needed {
        Ok(())
    } else {
        Err(Error::DeviceLimit { limit, needed, allowed, remedy })
    }
}

pub fn check_compute(limits: &wgpu::Limits) -> Result<()> {
    macro_rules! require {
        ($remedy:expr; $($limit:ident >= $needed:expr),* $(,)?) => {
            $(require(stringify!($limit), limits.$limit.into(), $needed.into(), $remedy)?;)*
        };
    }
    require!(
        "the climate needs compute shaders: request wgpu::Limits::downlevel_defaults() or more, \
         or use ClimateGrid where there are none (WebGL)";
        max_compute_invocations_per_workgroup >= WORKGROUP,
        max_compute_workgroup_size_x >= WORKGROUP,
        max_compute_workgroup_size_y >= 1u32,
        max_compute_workgroup_size_z >= 1u32,
        max_compute_workgroups_per_dimension >= 4096u32,
    );
    require!(
        "raise it when requesting the device; wgpu::Limits::downlevel_defaults() is enough";
        max_bind_groups >= 1u32,
        max_bindings_per_bind_group >= 6u32,
        max_storage_textures_per_shader_stage >= 2u32,
        max_storage_buffers_per_shader_stage >= 2u32,
        max_uniform_buffers_per_shader_stage >= 2u32,
        max_uniform_buffer_binding_size >= LARGEST_STRUCT as u64,
        max_storage_buffer_binding_size >= SMALLEST_BUFFER,
        max_buffer_size >= SMALLEST_BUFFER,
    );
    Ok(())
}

pub fn check_size(limits: &wgpu::Limits, size: Size) -> Result<()> {
    require(
        "max_texture_dimension_2d",
        limits.max_texture_dimension_2d.into(),
        size.width.max(size.height).into(),
        "raise it when requesting the device, or split the world into tiles",
    )
}

/// The most bytes in one storage binding.
pub fn largest_binding(limits: &wgpu::Limits) -> usize {
    limits.max_storage_buffer_binding_size.min(limits.max_buffer_size).min(1 << 30) as usize
}

/// Runs work that allocates about `bytes`, and returns what wgpu would have panicked about.
pub fn scoped<T>(device: &wgpu::Device, bytes: u64, work: impl FnOnce() -> T) -> Result<T> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [Validation, Internal, OutOfMemory].map(|filter| device.push_error_scope(filter));
    let value = work();
    let mut result = Ok(value);
    for scope in scopes.into_iter().rev() {
        // Native backends answer at once. A browser answers later, which a constructor cannot await.
        let answer = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop()));
        if let Poll::Ready(Some(error)) = answer {
            result = result.and(Err(match error {
                wgpu::Error::OutOfMemory { .. } => Error::OutOfMemory { bytes },
                other => {
                    Error::gpu(other.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
                }
            }));
        }
    }
    result
}
