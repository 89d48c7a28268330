//! The ready-made picture of a map.

use frostline::{
    Climate, ClimateData, ClimateGrid, Conditions, Error, HeightMap, Influence, Layout, Preview,
    PreviewLayer, PreviewView, Region, SeasonCycle, SeasonOptions, SimulationOptions, wgpu,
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

/// The pixel at the middle of a cell.
fn colour_at(picture: &[u8], view: &PreviewView, col: i32, row: i32) -> [u8; 3] {
    let centre = view.layout.center(col, row);
    let [x, y] = [0, 1].map(|axis| (centre[axis] - view.corner[axis]) / view.units_per_pixel);
    std::array::from_fn(|channel| {
        picture[4 * (y as usize * PIXELS[0] as usize + x as usize) + channel]
    })
}

/// What a layer's legend promises for a value.
fn promised(layer: PreviewLayer, value: f32) -> [u8; 3] {
    let legend = layer.legend();
    let above = legend.partition_point(|stop| stop.0 <= value).clamp(1, legend.len() - 1);
    let [(low, from), (high, to)] = [legend[above - 1], legend[above]];
    let share = ((value - low) / (high - low)).clamp(0.0, 1.0);
    std::array::from_fn(|channel| {
        let [from, to] = [from, to].map(|colour| f32::from(colour[channel]).powf(2.2));
        (from + (to - from) * share).powf(1.0 / 2.2).round() as u8
    })
}

fn is_near(found: [u8; 3], expected: [u8; 3]) -> bool {
    found.into_iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 2)
}

type Field = fn(Conditions) -> f32;

const FIELDS: [(PreviewLayer, Field); 15] = [
    (PreviewLayer::Celsius, |now| now.celsius),
    (PreviewLayer::PrecipitationMmPerDay, |now| now.precipitation_mm_per_day),
    (PreviewLayer::Cloud, |now| now.cloud),
    (PreviewLayer::Wind, |now| now.wind),
    (PreviewLayer::SnowCm, |now| now.snow_cm),
    (PreviewLayer::IceCm, |now| now.ice_cm),
    (PreviewLayer::Wetness, |now| now.wetness),
    (PreviewLayer::Shelter, |now| now.shelter),
    (PreviewLayer::Sunlight, |now| now.sunlight),
    (PreviewLayer::Fog, |now| now.fog),
    (PreviewLayer::SnowPacking, |now| now.snow_packing),
    (PreviewLayer::SoilWater, |now| now.soil_water),
    (PreviewLayer::Leaves, |now| now.leaves),
    (PreviewLayer::Growth, |now| now.growth),
    (PreviewLayer::FloodCm, |now| now.flood_cm),
];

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
                let reddest =
                    (0..48).max_by_key(|at| colour_at(&picture, &view, at % 8, at / 8)[0]);
                assert_eq!(reddest, Some(cell), "{view:?}");
            }
        }
    });
}

#[test]
fn a_channel_has_the_colours_of_its_legend() {
    on_every_adapter(|host| {
        let (mut climate, mut preview) = set_up(host);
        let mut view = PreviewView::fit(&plain(), SQUARES, PIXELS);
        view.layer = PreviewLayer::Moisture;
        for value in [0.0, 0.2, 0.8, 1.0] {
            climate.set_moisture(&[value; 48]).unwrap();
            let picture = picture(host, &mut preview, &mut climate, &view).unwrap();
            assert!(
                is_near(colour_at(&picture, &view, 3, 3), promised(view.layer, value)),
                "{value}"
            );
        }
    });
}

#[test]
fn each_field_of_the_conditions_has_the_colours_of_its_legend_on_land_and_water() {
    let levels = (0..48).map(|at| (at % 8) as f32 - 2.0).collect();
    let map = HeightMap::new(8, 6, levels).unwrap().with_wrap(true);
    let mut grid = ClimateGrid::simulate(&map, &SimulationOptions::planet()).unwrap();
    let storm = Influence::new(Region::Disc { col: 3, row: 2, radius: 2.0 });
    grid.set_influence(0, storm.with_precipitation_mm_per_day(30.0)).unwrap();
    grid.set_shelter_in(Region::Rect { col: 4, row: 1, width: 2, height: 2 }, 0.6);
    SeasonCycle::new(SeasonOptions::default().with_phase(0.1)).unwrap().apply(&mut grid);
    grid.set_field_in(
        frostline::Field::SnowPacking,
        Region::Rect { col: 0, row: 0, width: 8, height: 1 },
        0.7,
    )
    .unwrap();
    grid.set_inflow(3, 2, 1e7, 1e5).unwrap();
    // A blizzard blows the fog away.
    let mut foggy = grid.clone();
    foggy.set_weather(Some(frostline::Weather::new(0.0, 0.0).with_fog(0.8))).unwrap();
    foggy
        .set_influence(0, Influence::blizzard(Region::Disc { col: 3, row: 2, radius: 2.0 }))
        .unwrap();
    on_every_adapter(|host| {
        let mut climates = [&grid, &foggy].map(|grid| (grid, host.climate(grid)));
        let mut preview = Preview::new(&host.device, &host.queue, &map, PIXELS).unwrap();
        for layout in [SQUARES, Layout::Hex { radius: 3.0 }] {
            for (layer, field) in FIELDS {
                let (grid, climate) = &mut climates[usize::from(layer == PreviewLayer::Fog)];
                let mut view = PreviewView::fit(&map, layout, PIXELS);
                // Three columns to the west, so that the seam is in the picture.
                view.corner[0] -= layout.center(3, 0)[0] - layout.center(0, 0)[0];
                view.layer = layer;
                let picture = picture(host, &mut preview, climate, &view).unwrap();
                let mut colours = std::collections::HashSet::new();
                for (col, row) in (0..48).map(|at| (at % 8 - 3, at / 8)) {
                    let value = field(grid.conditions(col, row).unwrap());
                    let found = colour_at(&picture, &view, col, row);
                    assert!(
                        is_near(found, promised(layer, value)),
                        "{view:?}: {value} at {col}, {row} is {found:?}"
                    );
                    colours.insert(found);
                }
                assert!(colours.len() > 1, "{layer:?} is the same everywhere");
            }
        }
    });
}

#[test]
fn a_field_has_a_dark_line_along_the_coast() {
    let map = HeightMap::new(8, 6, (0..48).map(|at| (at % 8) as f32 - 2.0).collect()).unwrap();
    let simulated = ClimateGrid::simulate(&map, &Default::default()).unwrap();
    on_every_adapter(|host| {
        let mut preview = Preview::new(&host.device, &host.queue, &map, PIXELS).unwrap();
        let mut view = PreviewView::fit(&map, SQUARES, PIXELS);
        view.layer = PreviewLayer::Shelter;
        for grid in [&simulated, &ClimateGrid::new(8, 6).unwrap()] {
            let picture = picture(host, &mut preview, &mut host.climate(grid), &view).unwrap();
            let row = &picture[4 * 96 * 40..];
            let dark: Vec<usize> = (0..96).filter(|x| row[4 * x] < row[0]).collect();
            assert_eq!(dark, [23]);
        }
    });
}

#[test]
fn classic_shows_its_shelter_from_the_first_roof_and_refuses_the_other_fields() {
    on_every_adapter(|host| {
        let (mut climate, mut preview) = set_up(host);
        let mut view = PreviewView::fit(&plain(), SQUARES, PIXELS);
        for (layer, _) in FIELDS {
            view.layer = layer;
            let drawn = picture(host, &mut preview, &mut climate, &view);
            assert_eq!(
                matches!(drawn, Err(Error::WrongModel { .. })),
                layer != PreviewLayer::Shelter
            );
        }
        view.layer = PreviewLayer::Shelter;
        climate.set_shelter_in(Region::Disc { col: 5, row: 2, radius: 0.0 }, 1.0);
        for mut preview in [preview, set_up(host).1] {
            let picture = picture(host, &mut preview, &mut climate, &view).unwrap();
            for (col, share) in [(4, 0.0), (5, 1.0)] {
                assert!(is_near(colour_at(&picture, &view, col, 2), promised(view.layer, share)));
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
