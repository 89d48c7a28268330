//! A stand-in for a game: a device on each adapter, its frames, and the mistakes it can make.

use std::cell::RefCell;
use std::time::Duration;

use frostline::{Climate, ClimateData, ClimateGrid, wgpu};

use crate::support::assert_same;

pub struct Host {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

/// Collects what drivers and, where it is installed, the Vulkan validation layer complain of.
struct Complaints;

thread_local!(static COMPLAINTS: RefCell<Vec<String>> = RefCell::default());

impl log::Log for Complaints {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        let text = record.args().to_string();
        if text.contains("VALIDATION") || text.contains("GLES: [API/Error]") {
            COMPLAINTS.with_borrow_mut(|complaints| complaints.push(text));
        }
    }

    fn flush(&self) {}
}

/// Runs `test` on every adapter, with default limits and no optional feature.
pub fn on_every_adapter(test: impl Fn(&Host)) {
    if log::set_logger(&Complaints).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
    // An instance for each test: on GL, threads that share one wait on each other's submits.
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
    // Debug builds tag SPIR-V with its WGSL source, a tag that older validation layers reject.
    descriptor.flags =
        descriptor.flags.difference(wgpu::InstanceFlags::DEBUG) | wgpu::InstanceFlags::VALIDATION;
    let instance = wgpu::Instance::new(descriptor);
    let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    assert!(!adapters.is_empty(), "no adapter; scripts/test installs a software one");
    for adapter in adapters {
        println!("on {} through {:?}", adapter.get_info().name, adapter.get_info().backend);
        test(&Host::open(&adapter, wgpu::Limits::default()));
        let complaints = COMPLAINTS.take();
        assert!(complaints.is_empty(), "{complaints:#?}");
    }
}

impl Host {
    pub fn open(adapter: &wgpu::Adapter, required_limits: wgpu::Limits) -> Self {
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
        Self { adapter: adapter.clone(), device, queue }
    }

    pub fn climate(&self, grid: &ClimateGrid) -> ClimateData {
        ClimateData::new(&self.device, &self.queue, grid.clone()).unwrap()
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    pub fn record(&self, climate: &mut ClimateData) -> wgpu::CommandEncoder {
        let mut encoder = self.encoder();
        climate.update(&mut encoder);
        encoder
    }

    pub fn submit(&self, encoder: wgpu::CommandEncoder) {
        self.queue.submit([encoder.finish()]);
    }

    pub fn update(&self, climate: &mut ClimateData) {
        self.submit(self.record(climate));
    }

    /// A frame that the GPU has finished by the time of the poll.
    pub fn frame(&self, climate: &mut ClimateData) {
        self.update(climate);
        self.wait();
        climate.poll().unwrap();
    }

    /// Submits an encoder that then fails validation, for a reason of the host's own.
    pub fn submit_spoilt(&self, mut encoder: wgpu::CommandEncoder) {
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let buffer = self.buffer(4, wgpu::BufferUsages::COPY_DST);
        encoder.clear_buffer(&buffer, 0, None);
        let commands = encoder.finish();
        buffer.destroy();
        self.queue.submit([commands]);
        assert!(pollster::block_on(scope.pop()).is_some());
    }

    pub fn wait(&self) {
        let timeout = Some(Duration::from_secs(1));
        let wait = || self.device.poll(wgpu::PollType::Wait { submission_index: None, timeout });
        assert!((0..120).any(|_| wait().is_ok()), "the GPU is stuck");
    }

    pub fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// Runs a compute shader of the test's own, whose binding 0 is `len` bytes to return.
    pub fn compute(
        &self,
        source: &str,
        inputs: &[wgpu::BindingResource<'_>],
        len: u64,
        workgroups: [u32; 2],
    ) -> Vec<u8> {
        use wgpu::BufferUsages as B;
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module =
            self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let pipeline = self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        let (output, staging) = (
            self.buffer(len, B::STORAGE | B::COPY_SRC),
            self.buffer(len, B::MAP_READ | B::COPY_DST),
        );
        let resources = [output.as_entire_binding()].into_iter().chain(inputs.iter().cloned());
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let layout = &pipeline.get_bind_group_layout(0);
        let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        });

        let mut encoder = self.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(workgroups[0], workgroups[1], 1);
        drop(pass);
        encoder.copy_buffer_to_buffer(&output, 0, &staging, 0, len);
        self.submit(encoder);
        staging.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.wait();
        let bytes = staging.get_mapped_range(..);
        #[cfg(not(feature = "wgpu-29"))]
        let bytes = bytes.unwrap();
        bytes.to_vec()
    }

    /// What a shader sees in a texture. It shares no code and no copy command with the library.
    pub fn sample(&self, texture: &wgpu::Texture) -> Vec<u8> {
        let source = "
            @group(0) @binding(0) var<storage, read_write> seen: array<u32>;
            @group(0) @binding(1) var climate: texture_2d<f32>;
            @compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) id: vec3<u32>) {
                let size = textureDimensions(climate);
                if all(id.xy < size) {
                    let b = vec4<u32>(round(textureLoad(climate, id.xy, 0) * 255.0));
                    seen[id.y * size.x + id.x] = b.r | (b.g << 8u) | (b.b << 16u) | (b.a << 24u);
                }
            }";
        let (width, height, view) =
            (texture.width(), texture.height(), texture.create_view(&Default::default()));
        let inputs = [wgpu::BindingResource::TextureView(&view)];
        self.compute(
            source,
            &inputs,
            4 * u64::from(width * height),
            [width.div_ceil(8), height.div_ceil(8)],
        )
    }

    /// Checks, with no further update, that texture and mirror are both `twin`.
    #[track_caller]
    pub fn assert_caught_up(&self, climate: &ClimateData, twin: &ClimateGrid) {
        assert!(climate.is_current(), "the mirror trails by {}", climate.lag());
        assert_eq!(climate.version(), twin.version());
        assert_same(&self.sample(climate.texture()), twin.raw_data(), "texture");
        assert_same(climate.mirror().raw_data(), twin.raw_data(), "mirror");
    }

    #[track_caller]
    pub fn assert_syncs_to(&self, climate: &mut ClimateData, twin: &ClimateGrid) {
        climate.sync().unwrap();
        self.assert_caught_up(climate, twin);
    }
}

/// Runs the same statement on the GPU's climate and on its twin.
macro_rules! both {
    ($climate:ident, $twin:ident, |$each:ident| $call:expr) => {{
        let $each = &mut $climate;
        $call;
        let $each = &mut $twin;
        $call;
    }};
}
pub(crate) use both;
