//! Construction, and devices that will not do.

use frostline::{
    Adapters, Climate, ClimateData, ClimateGrid, ClimatePipelines, Error, GpuOptions, wgpu,
};

use super::host::{Host, both, on_every_adapter};
use crate::support::{at_phase, grid};

#[test]
fn a_device_that_is_too_small_is_refused_with_the_limit_and_a_remedy() {
    on_every_adapter(|host| {
        let least = wgpu::Limits::downlevel_defaults;
        for (limits, name, remedy) in [
            (
                wgpu::Limits { max_compute_invocations_per_workgroup: 8, ..least() },
                "max_compute_invocations_per_workgroup",
                "compute shaders",
            ),
            (wgpu::Limits { max_buffer_size: 4096, ..least() }, "max_buffer_size", "raise"),
            (
                wgpu::Limits { max_storage_buffer_binding_size: 4096, ..least() },
                "max_storage_buffer_binding",
                "raise",
            ),
            (
                wgpu::Limits { max_uniform_buffer_binding_size: 32, ..least() },
                "max_uniform_buffer_binding_size",
                "raise",
            ),
            (least(), "max_texture_dimension_2d is 2048, but 3000", "tiles"),
        ] {
            let small = Host::open(&host.adapter, limits);
            let width = if remedy == "tiles" { 3000 } else { 8 };
            let error = ClimateData::new(&small.device, &small.queue, grid(width, 1)).unwrap_err();
            assert!(matches!(error, Error::DeviceLimit { .. }));
            assert!(
                error.to_string().contains(name) && error.to_string().contains(remedy),
                "{error}"
            );
        }
    });
}

#[test]
fn climates_share_pipelines_but_not_across_devices() {
    on_every_adapter(|host| {
        let options =
            GpuOptions::default().with_pipelines(ClimatePipelines::new(&host.device).unwrap());
        let mut pairs = [grid(40, 9), grid(7, 33)].map(|twin| {
            (
                ClimateData::with_options(&host.device, &host.queue, twin.clone(), &options)
                    .unwrap(),
                twin,
            )
        });
        let mut encoder = host.encoder();
        for (climate, twin) in &mut pairs {
            let (mut climate, mut twin) = (climate, twin);
            both!(climate, twin, |each| at_phase(0.1).apply(*each));
            climate.update(&mut encoder);
        }
        host.submit(encoder);
        pairs.iter_mut().for_each(|(climate, twin)| host.assert_syncs_to(climate, twin));

        for other in host.other_devices() {
            let error =
                ClimateData::with_options(&other.device, &other.queue, grid(4, 4), &options)
                    .unwrap_err();
            assert!(matches!(error, Error::Gpu { .. }), "{error}");
        }
    });
}

#[test]
fn a_users_own_test_is_five_lines() {
    let _turn = super::host::take_turn();
    let (device, queue) = frostline::headless(Adapters::Any).unwrap();
    let mut climate = ClimateData::new(&device, &queue, ClimateGrid::new(65, 3).unwrap()).unwrap();
    climate.set_snow_depth(64, 2, 1.0);
    climate.sync().unwrap();
    assert_eq!(
        frostline::read_texture(&device, &queue, climate.texture()).unwrap()[65 * 3 * 4 - 2],
        255
    );
}

#[test]
fn the_handles_can_cross_threads() {
    fn shared<T: Send + Sync + 'static>() {}
    fn sent(_: impl Send) {}
    shared::<(ClimateData, ClimateGrid, frostline::MirrorReader, ClimatePipelines, Error)>();
    on_every_adapter(|host| {
        let mut climate = host.climate(&grid(1, 1));
        sent(climate.sync_async());
        let climate: &mut dyn Climate = &mut climate;
        at_phase(0.0).apply(climate);
        climate.sync().unwrap();
        assert_eq!(climate.snow_depth(0, 0), 1.0);
    });
}

#[test]
fn async_constructors_work_and_report_what_the_others_do() {
    fn wait<T>(future: impl Future<Output = T> + Send) -> T {
        pollster::block_on(future)
    }
    on_every_adapter(|host| {
        let Host { device, queue, .. } = host;
        let options = GpuOptions::default()
            .with_pipelines(wait(ClimatePipelines::new_async(device)).unwrap());
        let mut twin = grid(9, 9);
        let mut climate =
            wait(ClimateData::with_options_async(device, queue, twin.clone(), &options)).unwrap();
        both!(climate, twin, |each| at_phase(0.0).apply(each));
        host.assert_syncs_to(&mut climate, &twin);
        let error = wait(ClimateData::new_async(device, queue, grid(9000, 1))).unwrap_err();
        assert_eq!(error.kind(), "DeviceLimit");
        let splatmaps = wait(frostline::SeasonalSplatmaps::new_async(device, queue, [5, 3], 0));
        assert_eq!(splatmaps.unwrap().textures()[1].width(), 5);
    });
}
