//! `ClimateGrid`, beside hex-world's methods.

use frostline::{ClimateGrid, HeightMap, SeasonCycle, TemperatureOptions};

use crate::reference;
use frostline::tool::bench::timing::{
    Motion, ROUNDS, check_baseline, mean, ms, print_header, print_row, ratio, timed,
};
use frostline::tool::failure::Result;

pub fn run(map: &HeightMap) -> Result {
    let title = format!(
        "On the CPU at {}², {} threads, in milliseconds",
        map.width(),
        rayon::current_num_threads()
    );
    print_header(&title, &["work", "frostline", "hex-world's method", "faster"]);
    let row = |name: &str, ours: f64, theirs: f64| {
        print_row(&[name, &ms(ours), &ms(theirs), &ratio(theirs, ours)])
    };
    let build = || ClimateGrid::from_map(map, &TemperatureOptions::default());
    let start = build()?;

    for (name, motion, clones) in [
        ("steady frame", Motion::Eased(1), false),
        ("steady frame, a clone held through each", Motion::Eased(1), true),
        ("every cell changes", Motion::Jump, false),
    ] {
        let (mut seasons, mut grid) = (SeasonCycle::default(), start.clone());
        seasons.apply(&mut grid);
        let mut cells = grid.raw_data().to_vec();
        let (mut ours, mut theirs, mut their_seasons) =
            (f64::INFINITY, f64::INFINITY, seasons.clone());
        for _ in 0..ROUNDS {
            ours = ours.min(mean(|| {
                let _held = clones.then(|| grid.clone());
                motion.advance(&mut seasons).map(|()| motion.apply(&seasons, &mut grid))
            })?);
            theirs = theirs.min(mean(|| {
                motion.advance(&mut their_seasons).map(|()| {
                    reference::step(&mut cells, map.width() as usize, &their_seasons, motion)
                })
            })?);
        }
        // At these speeds eased snow keeps up with its target.
        let mut snapped = start.clone();
        seasons.apply(&mut snapped);
        assert!(grid.raw_data() == snapped.raw_data(), "{name}: wrong bytes");

        check_baseline(&cells, &their_seasons, &start)?;
        row(name, ours, theirs);
    }

    let (expected, theirs) = timed(|| reference::from_map(map));
    assert!(start.raw_data() == expected, "from_map: wrong bytes");
    row("`from_map`", mean(|| Ok(build().map(drop)?))?, theirs);
    Ok(())
}
