//! `render`, `bake` and `check`.

use frostline::{
    ClimateGrid, HeightMap, Hemisphere, Scope, SeasonCycle, SeasonOptions, TemperatureOptions,
};

use crate::support::{Folder, run};

/// Sea in the west, rising to the east.
pub fn slope() -> Folder {
    let folder = Folder::new();
    folder.write_gray("slope.png", 65, 40, |col, _| 1000 + 100 * col as u16);
    folder
}

#[test]
fn bake_writes_the_librarys_bytes_on_either_backend() {
    let levels = (0..65 * 40).map(|at| (at % 65 - 16) as f32 / 4.0).collect();
    let map = HeightMap::new(65, 40, levels).unwrap();
    let temperature = TemperatureOptions::default()
        .with_hemisphere(Hemisphere::Range { top: -20.0, bottom: -70.0 });
    let options = SeasonOptions::default().with_phase(0.4);
    for (flag, options) in [
        ("--opposite-hemispheres", options.with_opposite_hemispheres(true)),
        ("--scope local", options.with_scope(Scope::Local)),
    ] {
        let mut grid = ClimateGrid::generate(
            &map,
            6,
            &temperature,
            &frostline::MoistureOptions::default().with_wind_belts(options.opposite_hemispheres),
        )
        .unwrap();
        SeasonCycle::new(options).unwrap().apply(&mut grid);
        for backend in ["gpu", "cpu"] {
            let folder = slope();
            let line = format!(
                "bake --classic {flag} slope.png --sea-level 2600 --latitudes -20,-70 --seed 6 --phase 0.4 -o c.png"
            );
            let ran = folder.ok(&format!("{line} --backend {backend}"));
            assert_eq!(ran.err.contains("adapter: "), backend == "gpu");
            assert!(folder.read_png("c.png") == (65, 40, grid.raw_data().to_vec()));
        }
    }
}

#[test]
fn with_no_adapter_bake_uses_the_cpu_and_says_so() {
    let folder = slope();
    let without = |line| run(folder.command(line).env("WGPU_BACKEND", "noop"));
    let ran = without("bake slope.png -o c.png");
    assert!(ran.status == Some(0) && ran.err.contains("using the CPU"), "{}", ran.err);
    for line in ["render slope.png -o r.png", "check"] {
        let ran = without(line);
        assert!(ran.status == Some(1) && ran.err.contains("no graphics adapter"), "{}", ran.err);
    }
}

#[test]
fn the_earths_northern_snow_is_near_what_satellites_see() {
    let folder = Folder::new();
    std::fs::write(folder.path("map.png"), include_bytes!("../../assets/earth.png")).unwrap();
    let (_, _, heights) = folder.read_png("map.png");
    for (phase, million_km2) in [(0.0, 45.0..49.0), (0.5, 3.0..4.2)] {
        folder.ok(&format!(
            "bake --classic map.png --sea-level 11000 --opposite-hemispheres --phase {phase} -o earth.png"
        ));
        let (width, height, cells) = folder.read_png("earth.png");
        let (width, height) = (width as usize, height as usize);
        let side = std::f64::consts::PI * 6.371 / height as f64;
        let snowy = |&at: &usize| {
            u16::from_be_bytes([heights[2 * at], heights[2 * at + 1]]) >= 11_000
                && cells[4 * at + 2] > 127
        };
        let area = |at: usize| {
            side * side * (std::f64::consts::PI * ((at / width) as f64 + 0.5) / height as f64).sin()
        };
        let total: f64 = (0..width * height / 2).filter(snowy).map(area).sum();
        assert!(million_km2.contains(&total), "{total} at phase {phase}");
    }
}

#[test]
fn render_draws_a_year_and_prints_its_cover() {
    let folder = slope();
    let ran = folder.ok("render --classic slope.png --sea-level 2600 --pixels 130 -o year.gif");
    assert!(ran.err.contains("adapter: "));
    let rows: Vec<&str> = ran.out.lines().collect();
    assert!(
        rows.len() == 9 && rows[1].contains("Mid winter") && rows[5].contains("Mid summer"),
        "{}",
        ran.out
    );
    let snow = |row: &str| {
        row.split_whitespace().nth(3).unwrap().trim_end_matches('%').parse::<f64>().unwrap()
    };
    assert!(snow(rows[1]) > snow(rows[5]) + 20.0);

    let mut decoder =
        gif::Decoder::new(std::fs::File::open(folder.path("year.gif")).unwrap()).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (130, 80));
    assert_eq!(std::iter::from_fn(|| decoder.read_next_frame().unwrap().map(drop)).count(), 48);
}

#[test]
fn render_shows_snow_and_ice_in_winter_only() {
    let folder = slope();
    for (phase, white) in [(0.0, true), (0.5, false)] {
        folder.ok(&format!(
            "render slope.png --sea-level 2600 --scope local --pixels 65 --phase {phase} -o m.png"
        ));
        let (_, _, pixels) = folder.read_png("m.png");
        for col in [4, 24] {
            let pixel = &pixels[4 * (20 * 65 + col)..][..3];
            assert_eq!(pixel.iter().all(|&byte| byte > 150), white, "{pixel:?} at phase {phase}");
        }
    }
}

#[test]
fn check_gives_each_adapter_a_line_for_each_model_with_the_same_checksums_everywhere() {
    let out = Folder::new().ok("check").out;
    let lines: Vec<&str> = out.lines().collect();
    let (_, checksum) = lines[1].split_once("  simulation identical  ").expect(&out);
    for adapter in lines.chunks(2) {
        let name = adapter[0].strip_suffix("  identical  7143738fffb48f47").expect(&out);
        assert_eq!(adapter[1], format!("{name}  simulation identical  {checksum}"));
    }
}

#[test]
fn a_failure_names_the_file_and_leaves_the_folder_as_it_was() {
    let folder = slope();
    let before = std::fs::read(folder.path("slope.png")).unwrap();
    assert!(folder.fails("bake missing.png -o c.png").starts_with("missing.png: "));
    assert!(folder.fails("bake slope.png -o nowhere/c.png").starts_with("nowhere/c.png: "));
    assert!(folder.fails("bake slope.png -o ./slope.png").contains("already uses"));
    assert!(folder.fails("render slope.png -o year.jpg").contains(".gif"));
    for line in
        ["bake slope.png", "bake -o c.png --phase nan", "render -o a.gif --latitudes 100,0", "fly"]
    {
        assert_eq!(run(&mut folder.command(line)).status, Some(2), "{line}");
    }
    assert_eq!(
        (folder.names(), std::fs::read(folder.path("slope.png")).unwrap()),
        (vec!["slope.png".to_owned()], before)
    );
}

#[test]
fn bake_lays_snow_on_splatmaps_and_keeps_alpha_as_a_weight() {
    let folder = slope();
    let mut encoder =
        png::Encoder::new(std::fs::File::create(folder.path("grass.png")).unwrap(), 1, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&[255, 0, 0, 0]).unwrap();
    folder.ok("bake --classic slope.png --backend cpu -o c.png --authored grass.png --snow-layer 5 --splatmaps a.png b.png");
    let [climate, first, second] = ["c.png", "a.png", "b.png"].map(|name| folder.read_png(name).2);
    assert!(first.chunks(4).any(|texel| texel == [255, 0, 0, 0]));
    for ((cell, first), second) in climate.chunks(4).zip(first.chunks(4)).zip(second.chunks(4)) {
        assert_eq!((first, second), (&[255 - cell[2], 0, 0, 0][..], &[0, cell[2], 0, 0][..]));
    }
    assert!(
        folder.fails("bake slope.png -o c.png --splatmaps a.png c.png").contains("already uses")
    );
}

#[test]
fn a_map_past_the_devices_limit_still_bakes_and_renders() {
    let folder = Folder::new();
    folder.write_gray("long.png", 40_000, 3, |col, _| col as u16);
    assert!(folder.ok("bake --classic long.png -o c.png").err.contains("using the CPU"));
    assert_eq!(folder.read_png("c.png").0, 40_000);
    for flag in ["", "--hex"] {
        assert!(
            folder
                .ok(&format!("render --classic long.png {flag} -o r.png"))
                .err
                .contains("averaged down")
        );
        assert_eq!(folder.read_png("r.png").0, 960);
    }
}

#[test]
fn bench_names_the_adapter_and_prints_the_main_rows() {
    let folder = Folder::new();
    let out = folder.ok("bench --side 64").out;
    assert!(out.starts_with("Adapter: "), "{out}");
    assert!(out.find("| 64², one place |").unwrap() < out.find("| continental").unwrap(), "{out}");
    for row in
        ["| continental: slowest of the year |", "| every cell changes |", "| 64 | on request |"]
    {
        assert!(out.lines().any(|line| line.starts_with(row) && line.contains('×')), "{out}");
    }
    assert_eq!(run(&mut folder.command("bench --side 100")).status, Some(2));
}
