//! A world that players change: influences, roofs and terraforming, under each model.

use std::cell::RefCell;

use frostline::tool::bench::device::Gpu;
use frostline::tool::bench::frames::{Case, Game, Timing};
use frostline::tool::bench::timing::{ROUNDS, ms, print_header, print_row};
use frostline::tool::failure::Result;
use frostline::{Climate, ClimateGrid, HeightMap, Influence, Region};

const FRAMES: u32 = 30;

pub fn run(gpu: &Gpu, map: &HeightMap, classic: &ClimateGrid) -> Result {
    print_header(
        "A changing world at 4096², in milliseconds a frame",
        &["model", "with", "frame", "host", "dispatches"],
    );
    for (model, start) in
        [("classic", classic), ("simulation", &ClimateGrid::simulate(map, &Default::default())?)]
    {
        let (mut game, map) =
            (Game::settled(gpu, start, Case::default())?, RefCell::new(map.clone()));
        let hill = HeightMap::new(16, 16, vec![6.0; 256])?;
        let mut row = |name: &str,
                       build: &dyn Fn(&mut dyn Climate),
                       change: &dyn Fn(&mut dyn Climate, u32)| {
            // Four seconds, so that classic's snow has eased under what was built.
            game.play_with(
                240,
                |climate, frame| _ = (frame == 0).then(|| build(climate)),
                |_, _| Ok(()),
            )?;
            let (mut best, before) = (Timing::NONE, game.climate.traffic().dispatches);
            for round in 0..ROUNDS {
                best = best.best(game.play_with(
                    FRAMES,
                    |climate, frame| change(climate, round * FRAMES + frame),
                    |_, _| Ok(()),
                )?);
            }
            let dispatches =
                (game.climate.traffic().dispatches - before) as f64 / f64::from(ROUNDS * FRAMES);
            print_row(&[model, name, &ms(best.frame), &ms(best.host), &format!("{dispatches:.0}")]);
            game.check()
        };
        let roof =
            |key: u64| Region::Rect { col: place(key)[1], row: place(key)[0], width: 4, height: 4 };
        row("nothing", &|_| {}, &|_, _| {})?;
        row("16×16 cells terraformed on each", &|_| {}, &|climate, _| {
            climate
                .terraform(&mut map.borrow_mut(), [2000, 2000], &hill)
                .expect("the map is the climate's");
        })?;
        row(
            "10,000 roofs of 4×4",
            &|climate| (0..10_000).for_each(|key| climate.set_shelter_in(roof(key), 1.0)),
            &|_, _| {},
        )?;
        row(
            "and 1,000 fires of radius 3",
            &|climate| (0..1000).for_each(|key| light(climate, key, 0)),
            &|_, _| {},
        )?;
        row("and 100 of those moving", &|_| {}, &|climate, frame| {
            (0..100).for_each(|key| light(climate, key, 1 + frame as i32))
        })?;
    }
    Ok(())
}

fn place(key: u64) -> [i32; 2] {
    [key * 2654 % 3989, key * 1487 % 4093].map(|along| along as i32)
}

fn light(climate: &mut dyn Climate, key: u64, moved: i32) {
    let fire = Influence::new(Region::Disc {
        col: place(key)[0] + moved,
        row: place(key)[1],
        radius: 3.0,
    });
    climate.set_influence(key, fire.with_celsius(30.0)).expect("its numbers are finite");
}
