//! `SplatmapData`, and snow on it on the CPU.

use frostline::{
    Climate, ClimateGrid, Error, HeightMap, Layout, SplatmapData, SplatmapOptions, Surface,
};

use crate::support::{at_phase, channel};

pub fn random_map(rng: &mut fastrand::Rng, dims: [u32; 2]) -> SplatmapData {
    let weight = |_| if rng.u8(..3) == 0 { rng.u8(..) } else { 0 };
    SplatmapData::new((0..4 * dims[0] * dims[1]).map(weight).collect(), dims)
}

#[test]
fn layers_pack_into_two_maps() {
    let layers: Vec<Vec<u8>> = (1..=9).map(|layer| vec![layer, 10 * layer]).collect();
    let [first, second] = SplatmapData::pack_layers(&layers, [1, 2]).unwrap();
    assert_eq!(
        (first.rgba(), second.rgba()),
        (&[1, 2, 3, 4, 10, 20, 30, 40][..], &[5, 6, 7, 8, 50, 60, 70, 80][..])
    );
    assert_eq!(
        SplatmapData::pack_layers(&layers[..5], [2, 1]).unwrap()[1].rgba(),
        [5, 0, 0, 0, 50, 0, 0, 0]
    );
    assert!(SplatmapData::pack_layers(&[], [1, 2]).is_none());
    assert!(SplatmapData::pack_layers(&layers, [u32::MAX; 2]).is_none());
    assert!(SplatmapData::pack_layers(&[&layers[..8], &[vec![0]]].concat(), [1, 2]).is_none());
}

#[test]
fn edits_bump_the_version_and_copy_only_what_is_shared() {
    let mut map = SplatmapData::solid_layer0();
    let (address, clone) = (map.rgba().as_ptr(), map.clone());
    assert_eq!(clone.rgba().as_ptr(), address);
    map.rgba_mut()[1] = 7;
    let address = map.rgba().as_ptr();
    map.rgba_mut()[2] = 8;
    assert_eq!((map.rgba(), map.version, map.rgba().as_ptr()), (&[255, 7, 8, 0][..], 2, address));
    assert_eq!((clone.rgba(), clone.version), (&[255, 0, 0, 0][..], 0));
    map.replace(vec![1; 8], [2, 1]);
    assert_eq!((map.dims, map.version, SplatmapData::empty().rgba()), ([2, 1], 3, &[0; 4][..]));
}

#[test]
fn weights_sum_to_255_and_keep_their_proportions() {
    let (mut rng, mut climate) = (fastrand::Rng::with_seed(8), ClimateGrid::new(256, 40).unwrap());
    (0..256 * 40)
        .for_each(|at| climate.set_snow_depth(at % 256, at / 256, (at % 256) as f32 / 255.0));
    for snow_layer in 0..8 {
        let authored = [(); 2].map(|()| random_map(&mut rng, [256, 40]));
        let snowed = SplatmapData::with_snow(&authored, &climate, [256, 40], snow_layer).unwrap();
        for at in 0..256 * 40 {
            let eight = |maps: &[SplatmapData; 2]| {
                maps.each_ref().map(|map| &map.rgba()[4 * at..][..4]).concat()
            };
            let (mut before, after, snow) = (eight(&authored), eight(&snowed), (at % 256) as f32);
            before[0] |= u8::from(before == [0; 8]);
            let total: f32 = before.iter().map(|&weight| f32::from(weight)).sum();
            assert_eq!(after.iter().map(|&weight| u32::from(weight)).sum::<u32>(), 255);
            for (layer, (&before, &after)) in (0..).zip(before.iter().zip(&after)) {
                let expected = f32::from(before) / total * (255.0 - snow)
                    + if layer == snow_layer { snow } else { 0.0 };
                assert!((f32::from(after) - expected).abs() < 1.0);
            }
        }
    }
}

#[test]
fn inputs_are_stretched_over_the_output() {
    let mut climate = ClimateGrid::new(2, 1).unwrap();
    climate.set_snow_depth(1, 0, 1.0);
    let authored = [SplatmapData::empty(), SplatmapData::empty()];
    let [first, _] = SplatmapData::with_snow(&authored, &climate, [4, 1], 1).unwrap();
    assert_eq!(first.rgba(), [255, 0, 0, 0, 191, 64, 0, 0, 64, 191, 0, 0, 0, 255, 0, 0]);
    let widest = ClimateGrid::new(65_536, 1).unwrap();
    assert_eq!(
        SplatmapData::with_snow(&authored, &widest, [32_768, 1], 1).unwrap()[0].dims,
        [32_768, 1]
    );
}

#[test]
fn bad_maps_and_settings_are_errors() {
    let (climate, good) = (ClimateGrid::new(2, 2).unwrap(), SplatmapData::empty());
    let with = |map, dims, layer| {
        SplatmapData::with_snow(&[good.clone(), map], &climate, dims, layer).unwrap_err()
    };
    assert!(matches!(
        with(SplatmapData::new(vec![0; 5], [1, 1]), [2, 2], 0),
        Error::WrongLength { found: 5, .. }
    ));
    assert!(matches!(
        with(SplatmapData::new(vec![], [0, 0]), [2, 2], 0),
        Error::InvalidSize { .. }
    ));
    assert!(with(good.clone(), [2, 2], 8).to_string().starts_with("snow_layer"));
    assert!(with(good.clone(), [0, 2], 0).to_string().starts_with("splatmap width"));
}

/// The snow at each texel.
fn snow_of(climate: &ClimateGrid, dims: [u32; 2], options: &SplatmapOptions<'_>) -> Vec<u8> {
    let authored = [SplatmapData::empty(), SplatmapData::empty()];
    let [first, _] =
        SplatmapData::with_snow_and_options(&authored, climate, dims, 1, options).unwrap();
    channel(first.rgba(), 1)
}

#[test]
fn on_hexes_snow_is_a_blend_of_the_land_nearby_and_stops_at_the_picked_cell() {
    let (mut rng, hexes) = (fastrand::Rng::with_seed(4), Layout::Hex { radius: 1.0 });
    for (wraps, is_bare) in [(false, false), (true, false), (false, true), (true, true)] {
        let levels = (0..63).map(|_| rng.f32() - 0.4).collect();
        let map = HeightMap::new(9, 7, levels).unwrap().with_wrap(wraps);
        let mut climate = ClimateGrid::from_map(&map, &Default::default()).unwrap();
        (0..63).for_each(|at| climate.set_snow_depth(at % 9, at / 9, rng.f32()));
        let mut options = SplatmapOptions::default().with_layout(hexes);
        options.bare_water = is_bare.then_some(&map);

        let on_map = |col: i32| if wraps { col.rem_euclid(9) } else { col.clamp(0, 8) };
        let is_water =
            |(col, row)| is_bare && map.level(on_map(col), row).is_some_and(|level| level < 0.0);
        let [pitch, rise] = [hexes.center(1, 0)[0], hexes.center(0, 1)[1]];
        // The first and last half rows have nothing beyond them to blend with.
        for (at, &found) in
            snow_of(&climate, [90, 70], &options).iter().enumerate().take(65 * 90).skip(5 * 90)
        {
            let [x, y] = [(at % 90, pitch), (at / 90, rise)]
                .map(|(texel, unit)| ((texel as f32 + 0.5) / 10.0 - 0.5) * unit);
            let picked = [[0.02, 0.0], [-0.02, 0.0], [0.0, 0.02], [0.0, -0.02]]
                .map(|[dx, dy]| is_water(hexes.cell_at([x + dx, y + dy])));
            if picked.contains(&true) {
                assert!(found == 0 || picked.contains(&false), "snow on water at texel {at}");
                continue;
            }
            let (mut sum, mut total) = (0.0, 0.0);
            for (col, row) in
                (0..77).map(|at| (at % 11 - 1, at / 11)).filter(|&cell| !is_water(cell))
            {
                let [cx, cy] = hexes.center(col, row);
                let weight = (1.0 - (x - cx).abs() / pitch).max(0.0)
                    * (1.0 - (y - cy).abs() / rise).max(0.0);
                sum += weight * climate.snow_depth(on_map(col), row);
                total += weight;
            }
            assert!((255.0 * sum / total - f32::from(found)).abs() < 3.0, "texel {at}");
        }
    }
}

#[test]
fn under_the_simulation_a_mountain_lake_is_bare_and_a_dry_basin_is_not() {
    let map = HeightMap::new(2, 1, vec![4.0, -0.2])
        .unwrap()
        .with_surfaces(vec![Surface::Lake, Surface::Land])
        .unwrap();
    let mut climate = ClimateGrid::simulate(&map, &Default::default()).unwrap();
    at_phase(0.0).apply(&mut climate);
    (0..2).for_each(|col| climate.set_snow_depth(col, 0, 1.0));
    assert_eq!(snow_of(&climate, [4, 1], &SplatmapOptions::default()), [255; 4]);
    let options = SplatmapOptions::default().with_bare_water(&map);
    assert_eq!(snow_of(&climate, [4, 1], &options), [0, 0, 255, 255]);

    let (other, authored) =
        (ClimateGrid::new(1, 2).unwrap(), [SplatmapData::empty(), SplatmapData::empty()]);
    let refused = SplatmapData::with_snow_and_options(&authored, &other, [4, 1], 1, &options);
    assert!(matches!(refused, Err(Error::SizeMismatch { .. })));
}
