//! Generating, saving and loading.

use std::time::Duration;

use frostline::{Climate, ClimateGrid, HeightMap, Save, SeasonCycle, SeasonOptions};

use frostline::tool::bench::timing::{ms, print_header, print_row, timed};

pub fn run(map: &HeightMap) -> frostline::Result<()> {
    print_header(
        &format!("Saves at {}², in milliseconds", map.width()),
        &["what", "bytes", "write", "read"],
    );
    let (fresh, time) =
        timed(|| ClimateGrid::generate(map, 1, &Default::default(), &Default::default()));
    let (fresh, summer) = (fresh?, SeasonCycle::new(SeasonOptions::default().with_phase(0.5))?);
    print_row(&["`generate`", "", &ms(time), ""]);

    let mut settled = fresh.clone();
    summer.apply(&mut settled);
    let (mut scripted, mut snowing, mut own_base) =
        (settled.clone(), settled.clone(), settled.clone());
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        scripted.set_snow_depth(
            rng.u32(..map.width()) as i32,
            rng.u32(..map.height()) as i32,
            rng.f32(),
        );
    }
    SeasonCycle::new(SeasonOptions::default().with_phase(0.0))?
        .apply_eased(&mut snowing, Duration::from_secs(1));
    own_base.set_temperature(
        &fresh
            .raw_data()
            .iter()
            .step_by(4)
            .map(|&byte| f32::from(byte) / 255.0)
            .collect::<Vec<f32>>(),
    )?;

    for (name, grid) in [
        ("`Save`, settled", &settled),
        ("`Save`, 1000 scripted cells", &scripted),
        ("`Save`, mid-snowfall everywhere", &snowing),
        ("`Save`, base fields set by hand", &own_base),
    ] {
        let (bytes, write) = timed(|| Save::capture(&summer, grid).map(|save| save.to_bytes()));
        let bytes = bytes?;
        let (restored, read) = timed(|| Save::from_bytes(&bytes)?.restore(Some(map)));
        assert!(restored?.1.raw_data() == grid.raw_data(), "{name}: wrong bytes");
        print_row(&[name, &bytes.len().to_string(), &ms(write), &ms(read)]);
    }

    let (blob, write) = timed(|| settled.serialize());
    let (loaded, read) = timed(|| snowing.load(&blob));
    loaded?;
    assert!(snowing.raw_data() == settled.raw_data(), "HXCL: wrong bytes");
    print_row(&["`HXCL`, settled", &blob.len().to_string(), &ms(write), &ms(read)]);
    Ok(())
}
