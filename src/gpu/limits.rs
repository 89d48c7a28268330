//! What a climate needs of a device, and how to ask it for things without a panic.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use super::compat::wgpu;
use super::shader::{Header, QUAD, WORKGROUP};
use super::transfer::create_buffer;
use crate::base::error::{Error, Result};
use crate::base::size::Size;

/// The smallest buffer and binding that hold the jobs for a row of the widest map.
const SMALLEST_BUFFER: u64 = 1 << 20;

/// The most quads in a job: 4 MiB of records, which stay in a cache between its two dispatches. A job
/// has at most this many invocations too, so one dimension of workgroups holds them.
const MOST_QUADS: u32 = 1 << 18;

fn require(limit: &'static str, allowed: u64, needed: u64, remedy: &'static str) -> Result<()> {
    if allowed >= needed {
        Ok(())
    } else {
        Err(Error::DeviceLimit { limit, needed, allowed, remedy })
    }
}

/// WebGL has none.
pub fn has_compute(limits: &wgpu::Limits) -> bool {
    limits.max_compute_invocations_per_workgroup > 0
}

pub fn check_compute(limits: &wgpu::Limits) -> Result<()> {
    macro_rules! require {
        ($remedy:expr; $($limit:ident >= $needed:expr),* $(,)?) => {
            $(require(stringify!($limit), limits.$limit.into(), $needed.into(), $remedy)?;)*
        };
    }
    require!(
        "frostline's compute shaders need wgpu::Limits::downlevel_defaults() or more";
        max_compute_invocations_per_workgroup >= WORKGROUP,
        max_compute_workgroup_size_x >= WORKGROUP,
        max_compute_workgroup_size_y >= 1u32,
        max_compute_workgroup_size_z >= 1u32,
        max_compute_workgroups_per_dimension >= MOST_QUADS / WORKGROUP,
    );
    require!(
        "raise it when requesting the device; wgpu::Limits::downlevel_defaults() is enough";
        max_bind_groups >= 3u32,
        max_bindings_per_bind_group >= 7u32,
        max_dynamic_uniform_buffers_per_pipeline_layout >= 1u32,
        max_sampled_textures_per_shader_stage >= 3u32,
        max_storage_textures_per_shader_stage >= 2u32,
        max_storage_buffers_per_shader_stage >= 3u32,
        max_uniform_buffers_per_shader_stage >= 2u32,
        max_uniform_buffer_binding_size >= size_of::<Header>() as u64,
        max_texture_dimension_2d >= 1024u32,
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

/// The most quads in a job. Its input can be about twice as long as its records, and must fit one binding.
pub fn quads_per_job(limits: &wgpu::Limits) -> usize {
    let binding = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
    (binding / (4 * QUAD as u64)).min(MOST_QUADS.into()) as usize
}

/// Runs work that allocates about `bytes`, and returns what wgpu would have panicked about.
///
/// A browser answers only later, and does not panic. There the error goes to the scope of an
/// `async` constructor further out, or else to the host's own handler.
pub fn scoped<T>(device: &wgpu::Device, bytes: u64, work: impl FnOnce() -> T) -> Result<T> {
    if cfg!(target_family = "wasm") {
        return Ok(work());
    }
    let (value, verdict) = watched(device, bytes, work);
    match pin!(verdict).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(Err(error)) => Err(error),
        _ => Ok(value),
    }
}

/// [`scoped`], but it waits for a browser's answer.
pub async fn scoped_async<T>(
    device: &wgpu::Device,
    bytes: u64,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let (result, verdict) = watched(device, bytes, work);
    verdict.await.and(result)
}

fn watched<T>(
    device: &wgpu::Device,
    bytes: u64,
    work: impl FnOnce() -> T,
) -> (T, impl Future<Output = Result<()>>) {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let [first, second, third] =
        [Validation, Internal, OutOfMemory].map(|filter| device.push_error_scope(filter));
    let value = work();
    // Lack of memory is asked about first, because it causes the other two.
    let answers = [third.pop(), second.pop(), first.pop()];
    let verdict = async move {
        for answer in answers {
            match answer.await {
                None => {}
                Some(wgpu::Error::OutOfMemory { .. }) => return Err(Error::OutOfMemory { bytes }),
                Some(other) => {
                    return Err(Error::gpu(
                        other.to_string().split_whitespace().collect::<Vec<_>>().join(" "),
                    ));
                }
            }
        }
        Ok(())
    };
    (value, verdict)
}

/// Refuses `what` unless the device that it was made on, `its`, is `ours`.
pub fn check_same_device(ours: &wgpu::Device, its: &wgpu::Device, what: &str) -> Result<()> {
    // Older wgpu versions compare only an index, which devices of two instances can share. An error
    // on one device reaches the other's error scope only if they really are one.
    let shares_errors = || {
        let invalid = || create_buffer(its, "frostline identity", 0, wgpu::BufferUsages::empty());
        matches!(scoped(its, 0, || scoped(ours, 0, invalid)), Ok(Err(_)))
    };
    if ours == its && (cfg!(target_family = "wasm") || shares_errors()) {
        Ok(())
    } else {
        Err(Error::gpu(format!("{what} belongs to another device; make both on the same one")))
    }
}
