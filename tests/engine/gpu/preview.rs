//! The ready-made picture of a map.

use frostline::{
    Climate, ClimateData, ClimateGrid, Error, HeightMap, Layout, Preview, PreviewLayer,
    PreviewView, SeasonCycle, wgpu,
};

use super::host::{Host, on_every_adapter};

const SQUARES: Layout = Layout::Square { size: 1.0 };
const PIXELS: [u32; 2] = [96, 80];

fn plain() -> HeightMap {
    HeightMap::new(8, 6, vec![1.0; 48]).unwrap()
}

/// A climate in which every value is 0, and a preview for it.
fn set_up(host: &Host) -> (ClimateData, Preview) {
    let preview = Preview::new(&host.device, &host.queue, &plain(), PIXELS).unwrap();
    (host.climate(&ClimateGrid::new(8, 6).unwrap()), preview)
}

fn picture(
    host: &Host,
    preview: &mut Preview,
    climate: &mut ClimateData,
    view: &PreviewView,
) -> Result<Vec<u8>, Error> {
    let mut encoder = host.record(climate);
    let drawn = preview.draw(&mut encoder, climate, &SeasonCycle::default(), view);
    host.submit(encoder);
    drawn.and_then(|()| frostline::read_texture(&host.device, &host.queue, preview.texture()))
}

/// The red byte at the middle of a cell, which in false colour rises with the value.
fn red_at(picture: &[u8], view: &PreviewView, col: i32, row: i32) -> u8 {
    let centre = view.layout.center(col, row);
    let [x, y] = [0, 1].map(|axis| (centre[axis] - view.corner[axis]) / view.units_per_pixel);
    picture[4 * (y as usize * PIXELS[0] as usize + x as usize)]
}

#[test]
fn each_layer_shows_its_channel_where_the_layout_puts_the_cell() {
    use PreviewLayer::{EffectiveTemperature, Moisture, SnowDepth, Temperature};
    on_every_adapter(|host| {
        let (mut climate, mut preview) = set_up(host);
        let only = |cell: usize| (0..48).map(|at| f32::from(at == cell)).collect::<Vec<_>>();
        climate.set_temperature(&only(0)).unwrap();
        climate.set_moisture(&only(15)).unwrap();
        climate.set_effective_temperature(0, 0, 0.0);
        climate.set_effective_temperature(6, 5, 1.0);
        climate.set_snow_depth(3, 4, 1.0);
        let marks = [(Temperature, 0), (Moisture, 15), (SnowDepth, 35), (EffectiveTemperature, 46)];
        for layout in [SQUARES, Layout::Square { size: 30.0 }, Layout::Hex { radius: 0.25 }] {
            for (layer, cell) in marks {
                let mut view = PreviewView::fit(&plain(), layout, PIXELS);
                view.layer = layer;
                let picture = picture(host, &mut preview, &mut climate, &view).unwrap();
                let reddest = (0..48).max_by_key(|at| red_at(&picture, &view, at % 8, at / 8));
                assert_eq!(reddest, Some(cell), "{view:?}");
            }
        }
    });
}

#[test]
fn it_draws_whichever_climate_it_is_given_and_keeps_its_texture_until_resized() {
    on_every_adapter(|host| {
        let ((mut bare, mut preview), (mut snowy, _)) = (set_up(host), set_up(host));
        snowy.set_snow_depth(2, 2, 1.0);
        let (view, first) =
            (PreviewView::fit(&plain(), SQUARES, PIXELS), preview.texture().clone());
        let mut draw = |climate: &mut _| picture(host, &mut preview, climate, &view).unwrap();
        let before = draw(&mut bare);
        assert!(draw(&mut snowy) != before && draw(&mut bare) == before);

        preview.resize(PIXELS).unwrap();
        assert_eq!(preview.texture(), &first);
        preview.resize([5, 3]).unwrap();
        assert_eq!(picture(host, &mut preview, &mut bare, &view).unwrap().len(), 4 * 5 * 3);
    });
}

#[test]
fn a_bad_size_view_or_climate_is_an_error_that_changes_nothing() {
    on_every_adapter(|host| {
        let (mut climate, mut preview) = set_up(host);
        let view = PreviewView::fit(&plain(), SQUARES, PIXELS);
        let before = picture(host, &mut preview, &mut climate, &view).unwrap();

        for size in [[0, 4], [4, 100_000]] {
            assert!(matches!(preview.resize(size), Err(Error::OutOfRange { .. })));
        }
        let long = HeightMap::new(9000, 1, vec![0.0; 9000]).unwrap();
        let refused = Preview::new(&host.device, &host.queue, &long, PIXELS);
        assert!(matches!(refused, Err(Error::DeviceLimit { .. })));

        let mut views = [view; 3];
        views[0].corner[1] = f32::NAN;
        views[1].units_per_pixel = 0.0;
        views[2].layout = Layout::Hex { radius: -1.0 };
        for (view, name) in views.iter().zip(["corner", "units_per_pixel", "radius"]) {
            let error = picture(host, &mut preview, &mut climate, view).unwrap_err();
            assert!(error.to_string().starts_with(name), "{error}");
        }
        let mut small = host.climate(&ClimateGrid::new(2, 2).unwrap());
        let refused = picture(host, &mut preview, &mut small, &view);
        assert!(matches!(refused, Err(Error::SizeMismatch { .. })));
        let (foreign, _) = set_up(&Host::open(&host.adapter, wgpu::Limits::default()));
        let refused = preview.draw(&mut host.encoder(), &foreign, &SeasonCycle::default(), &view);
        assert!(matches!(refused, Err(Error::Gpu { .. })));

        assert!(picture(host, &mut preview, &mut climate, &view).unwrap() == before);
    });
}

#[test]
fn a_climate_of_another_device_is_an_error() {
    on_every_adapter(|host| {
        let mut preview =
            pollster::block_on(Preview::new_async(&host.device, &host.queue, &plain(), PIXELS))
                .unwrap();
        for other in host.other_devices() {
            let (view, climate) = (PreviewView::fit(&plain(), SQUARES, PIXELS), set_up(&other).0);
            let drawn = preview.draw(&mut host.encoder(), &climate, &SeasonCycle::default(), &view);
            assert!(drawn.unwrap_err().to_string().contains("another device"));
        }
    });
}
