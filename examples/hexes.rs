//! Draws one instanced hex a cell, off screen, with no readback until it is asked for.
//!
//! `cargo run --example hexes -- hexes.png` also saves the picture.

use frostline::{
    Adapters, Climate, ClimateData, ClimateGrid, GpuOptions, HeightMap, Readback, SeasonCycle, wgpu,
};

const CELLS: [u32; 2] = [40, 28];
const PIXELS: [u32; 2] = [880, 540];
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (device, queue) = frostline::headless(Adapters::Any)?;
    let map = HeightMap::new(CELLS[0], CELLS[1], vec![1.0; (CELLS[0] * CELLS[1]) as usize])?;
    let grid = ClimateGrid::from_map(&map, &Default::default())?;
    let options = GpuOptions::default().with_readback(Readback::OnRequest);
    let mut climate = ClimateData::with_options(&device, &queue, grid, &options)?;

    let source = [frostline::WGSL, include_str!("hexes.wgsl")].concat();
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let (entry_point, targets) = (None, &[Some(FORMAT.into())]);
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("hexes"),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point,
            compilation_options: Default::default(),
            targets,
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let resource =
        wgpu::BindingResource::TextureView(&climate.texture().create_view(&Default::default()));
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("hexes"),
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
    });
    let canvas = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("canvas"),
        size: wgpu::Extent3d { width: PIXELS[0], height: PIXELS[1], depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        #[cfg(not(any(feature = "wgpu-29", feature = "wgpu-30")))]
        texture_binding_view_dimension: None,
    });

    SeasonCycle::default().apply(&mut climate);
    let mut encoder = device.create_command_encoder(&Default::default());
    climate.update(&mut encoder);
    let ops =
        wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), ..Default::default() };
    let view = &canvas.create_view(&Default::default());
    let color_attachments = &[Some(wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops,
    })];
    let mut pass = encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() });
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &group, &[]);
    pass.draw(0..6, 0..CELLS[0] * CELLS[1]);
    drop(pass);
    queue.submit([encoder.finish()]);
    println!("drawn, with {} bytes read back", climate.traffic().staged_bytes);

    let version = climate.request_readback();
    climate.wait_for(version)?;
    println!("asked: the snow at the pole is {}", climate.snow_depth(0, 0));

    if let Some(path) = std::env::args().nth(1) {
        let mut png = png::Encoder::new(std::fs::File::create(path)?, PIXELS[0], PIXELS[1]);
        png.set_color(png::ColorType::Rgba);
        png.write_header()?
            .write_image_data(&frostline::read_texture(&device, &queue, &canvas)?)?;
    }
    Ok(())
}
