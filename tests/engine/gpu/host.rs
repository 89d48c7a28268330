//! A stand-in for a game: a device on each adapter, its frames, and the mistakes it can make.

use std::cell::RefCell;
use std::sync::{Mutex, MutexGuard, PoisonError};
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

/// From a new instance each time: on GL, threads that share one wait on each other's submits.
fn adapters() -> Vec<wgpu::Adapter> {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
    // Debug builds tag SPIR-V with its WGSL source, a tag that older validation layers reject.
    descriptor.flags =
        descriptor.flags.difference(wgpu::InstanceFlags::DEBUG) | wgpu::InstanceFlags::VALIDATION;
    pollster::block_on(wgpu::Instance::new(descriptor).enumerate_adapters(wgpu::Backends::all()))
}

/// Keeps GPU tests from running side by side. Validation layer 1.3.239 has crashed when they did, as they
/// open and close devices under each other's calls.
pub fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `test` on every adapter, with default limits and no optional feature.
pub fn on_every_adapter(test: impl Fn(&Host)) {
    let _turn = take_turn();
    if log::set_logger(&Complaints).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
    let adapters = adapters();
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

    /// One of this instance, and one of another, which older wgpu versions take for the same device.
    pub fn other_devices(&self) -> [Self; 2] {
        [&self.adapter, &adapters()[0]].map(|adapter| Self::open(adapter, wgpu::Limits::default()))
    }

    /// For a test that provokes the driver on purpose.
    #[cfg(target_os = "linux")]
    pub fn forgive_complaints(&self) {
        COMPLAINTS.take();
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

    /// Runs `render` on a thread of its own. This one polls the device, as an engine's other systems
    /// do, and runs `gameplay` until `render` has ended and once more.
    pub fn beside_a_poller(&self, mut gameplay: impl FnMut(), render: impl FnOnce() + Send) {
        let complaints = std::thread::scope(|scope| {
            let render = scope.spawn(|| {
                render();
                COMPLAINTS.take()
            });
            while !render.is_finished() {
                gameplay();
                self.device.poll(wgpu::PollType::Poll).unwrap();
                std::thread::yield_now();
            }
            render.join().unwrap()
        });
        assert!(complaints.is_empty(), "{complaints:#?}");
        gameplay();
    }

    pub fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// Checks, with no further update, that texture and mirror are both `twin`.
    #[track_caller]
    pub fn assert_caught_up(&self, climate: &ClimateData, twin: &ClimateGrid) {
        assert!(climate.is_current(), "the mirror trails by {}", climate.lag());
        assert_eq!(climate.version(), twin.version());
        assert_same(&self.sample(climate.texture()), twin.raw_data(), "texture");
        assert_same(climate.mirror().raw_data(), twin.raw_data(), "mirror");
        assert_eq!(climate.mirror().checksum(), twin.checksum());
        assert_eq!(climate.conditions(0, 0), twin.conditions(0, 0));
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
