//! The Rust side of `shaders/common.wgsl`, and short forms of wgpu's calls for compute shaders.

use bytemuck::{Pod, Zeroable};

use super::compat::wgpu;
pub use crate::protocol::WORKGROUP;
use crate::protocol::{COMMON, shaders};

pub const PLANE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// For the first plane, and for the layer that a header's first setting names.
pub const STORE: [&str; 2] = [
    const_format::concatcp!(
        COMMON,
        shaders!("store";
        "@group(1) @binding(2) var plane: texture_storage_2d<rgba8unorm, write>;
        fn store(at: vec2<u32>, cell: vec4<f32>) { textureStore(plane, at, cell); }")
    ),
    const_format::concatcp!(
        COMMON,
        shaders!("store";
        "@group(1) @binding(2) var layers: texture_storage_2d_array<rgba8unorm, write>;
        fn store(at: vec2<u32>, cell: vec4<f32>) { textureStore(layers, at, job.settings[0].x, cell); }")
    ),
];

/// The bytes of a record, of a stamp, and of every element of a job's input.
pub const QUAD: usize = 16;

/// `common.wgsl` explains each field.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    pub batch: u32,
    pub signature: u32,
    pub points: u32,
    pub spans: u32,
    pub area_at: u32,
    pub words_at: u32,
    pub records_at: u32,
    pub quads: u32,
    pub settings: [i32; 8],
}

pub fn compile(
    device: &wgpu::Device,
    label: &str,
    source: &str,
    entry_point: &str,
    layout: Option<&wgpu::PipelineLayout>,
) -> wgpu::ComputePipeline {
    let (label, source) = (Some(label), wgpu::ShaderSource::Wgsl(source.into()));
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label,
        layout,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source }),
        entry_point: Some(entry_point),
        compilation_options: wgpu::PipelineCompilationOptions::default(),
        cache: None,
    })
}

/// Bindings of these types, numbered from 0.
pub fn layout(device: &wgpu::Device, types: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::COMPUTE;
    let entries: Vec<wgpu::BindGroupLayoutEntry> = (0..)
        .zip(types)
        .map(|(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("frostline"),
        entries: &entries,
    })
}

/// These resources, numbered from 0.
pub fn bind<'a>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<wgpu::BindGroupEntry<'_>> = (0..)
        .zip(resources)
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("frostline"),
        layout,
        entries: &entries,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shader_checks::{offsets, offsets_of, translate_everywhere, validate};

    #[test]
    fn every_kernel_translates_with_no_extra_capability_and_agrees_on_the_header() {
        let kernels = [&crate::edit::PAINT, &crate::protocol::READ].into_iter().flatten().chain([
            &crate::model::classic::STEP,
            &crate::model::classic::STEP_UNDER_OVERLAY,
            &crate::model::simulation::ground::edits::EDIT,
        ]);
        let rust = offsets_of!(Header: batch, signature, points, spans, area_at, words_at, records_at, quads, settings);
        for source in
            kernels.chain(&crate::model::simulation::STEP).map(|kernel| kernel.source).chain(STORE)
        {
            translate_everywhere(source);
            assert_eq!(offsets(&validate(source).0, "Header"), rust);
        }
    }
}
