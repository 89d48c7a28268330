//! Draws a map from above through its climate texture. The viewer compiles this file too, so it uses
//! nothing else of the command line's.

use frostline::{HeightMap, Layout, ShaderSeason, wgpu};
use wgpu::util::DeviceExt;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// What to draw.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The position at the picture's top left corner, in the units of [`layout`](Self::layout).
    pub corner: [f32; 2],
    pub units_per_pixel: f32,
    pub hex: bool,
    /// One channel of the texture in false colour, in place of the landscape.
    pub channel: Option<u32>,
}

impl View {
    /// The whole map, and the size of a picture of it with `pixels` along its longer side.
    pub fn whole(map: &HeightMap, hex: bool, pixels: u32) -> (Self, [u32; 2]) {
        let mut view = Self { corner: [0.0; 2], units_per_pixel: 1.0, hex, channel: None };
        let mut extent = [map.width() as f32, map.height() as f32];
        if hex {
            let [across, down] = view.layout().center(0, 1);
            view.corner = [-across, -1.0];
            extent = [(2.0 * extent[0] + 1.0) * across, extent[1] * down + 0.5];
        }
        view.units_per_pixel = extent[0].max(extent[1]) / pixels as f32;
        (view, extent.map(|side| ((side / view.units_per_pixel).round() as u32).max(1)))
    }

    pub fn layout(&self) -> Layout {
        if self.hex { Layout::Hex { radius: 1.0 } } else { Layout::Square { size: 1.0 } }
    }
}

/// As in `preview.wgsl`.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Frame {
    corner: [f32; 2],
    units_per_pixel: f32,
    relief: f32,
    season: ShaderSeason,
    hex: u32,
    show: u32,
    deepest: f32,
    highest: f32,
}

impl Frame {
    /// Scales the shading to the terrain, so that plains and alps both show their shape.
    fn suited_to(map: &HeightMap) -> Self {
        let levels = map.levels();
        let pairs = [1, map.width() as usize]
            .into_iter()
            .flat_map(|apart| levels.iter().zip(&levels[apart..]));
        let steps = pairs.filter(|(a, b)| a.min(**b) >= 0.0).map(|(a, b)| f64::from(a - b).abs());
        let (sum, count) = steps.fold((0.0, 0.0), |(sum, count), step| (sum + step, count + 1.0));
        Self {
            relief: (0.3 * count / f64::max(sum, 1e-9)).min(1e4) as f32,
            deepest: levels.iter().copied().fold(-1e-3, f32::min),
            highest: levels.iter().copied().fold(4.0, f32::max),
            ..Self::default()
        }
    }
}

pub struct Preview {
    pipeline: wgpu::RenderPipeline,
    uniform: wgpu::Buffer,
    group: wgpu::BindGroup,
    terrain: Frame,
}

impl Preview {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        map: &HeightMap,
        climate: &wgpu::Texture,
    ) -> Self {
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("preview"),
            source: wgpu::ShaderSource::Wgsl(source().into()),
        });
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("preview"),
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(FORMAT.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let uniform = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("preview"),
            size: size_of::<Frame>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let format = wgpu::TextureFormat::R32Float;
        let descriptor =
            describe([map.width(), map.height()], format, wgpu::TextureUsages::TEXTURE_BINDING);
        let levels = device.create_texture_with_data(
            queue,
            &descriptor,
            Default::default(),
            bytemuck::cast_slice(map.levels()),
        );
        let views = [climate, &levels].map(|texture| texture.create_view(&Default::default()));
        let [climate, levels] = views.each_ref().map(wgpu::BindingResource::TextureView);
        let entries = [(0, uniform.as_entire_binding()), (1, climate), (2, levels)];
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("preview"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &entries.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }),
        });
        Self { pipeline, uniform, group, terrain: Frame::suited_to(map) }
    }

    /// A texture to draw in. It holds sRGB bytes, and can be sampled or copied.
    pub fn canvas(device: &wgpu::Device, size: [u32; 2]) -> wgpu::Texture {
        use wgpu::TextureUsages as T;
        device.create_texture(&describe(
            size,
            FORMAT,
            T::RENDER_ATTACHMENT | T::TEXTURE_BINDING | T::COPY_SRC,
        ))
    }

    /// Records one picture. Submit it before drawing another.
    pub fn draw(
        &self,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        canvas: &wgpu::Texture,
        view: &View,
        season: ShaderSeason,
    ) {
        let View { corner, units_per_pixel, hex, channel } = *view;
        let show = channel.map_or(0, |channel| channel + 1);
        let frame =
            Frame { corner, units_per_pixel, season, hex: hex.into(), show, ..self.terrain };
        queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&frame));
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("preview"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &canvas.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..3, 0..1);
    }
}

fn source() -> String {
    [frostline::WGSL, include_str!("../../../shaders/preview.wgsl")].concat()
}

fn describe(
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: Some("preview"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        #[cfg(not(any(feature = "wgpu-29", feature = "wgpu-30")))]
        texture_binding_view_dimension: None,
    }
}

#[cfg(all(test, feature = "cli"))]
#[test]
fn the_shader_translates_and_agrees_on_the_frame() {
    use crate::shader_checks::{offsets, offsets_of, translate_everywhere, validate};
    translate_everywhere(&source());
    let rust =
        offsets_of!(Frame: corner, units_per_pixel, relief, season, hex, show, deepest, highest);
    assert_eq!(offsets(&validate(&source()).0, "Frame"), rust);
}
