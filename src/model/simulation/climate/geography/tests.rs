use super::{Air, Extent, Overview, place, survey};

const PLANET: Extent = Extent::PLANET;

/// `ground` gives the height of the land at a column and row, or `None` for sea.
fn world(width: usize, height: usize, ground: impl Fn(usize, usize) -> Option<u8>) -> Overview {
    let cells = (0..width * height).map(|at| ground(at % width, at / width));
    let (land, heights) = cells.map(|cell| cell.map_or((0, 0), |height| (255, height))).unzip();
    Overview { width, height, land, heights }
}

fn lopsided(col: usize, row: usize) -> Option<u8> {
    ((col + row / 2) % 30 < 12 && row < 24).then_some((col * row % 90) as u8)
}

/// January's and July's temperature and cm of rain, the year's dm, and continentality.
fn terms(air: Air) -> [f32; 6] {
    let [winter, summer] = [0, 6].map(|month| [air.celsius[month], air.mm[month] / 10.0]);
    [winter[0], summer[0], winter[1], summer[1], air.yearly_mm() / 100.0, air.continentality]
}

fn assert_near(found: [f32; 6], expected: [f32; 6], within: f32) {
    let near =
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < within);
    assert!(near, "{found:?} is not {expected:?}");
}

fn january(air: Air) -> f32 {
    air.celsius[0]
}

#[test]
fn the_south_mirrors_the_north_in_the_opposite_season() {
    let upright = survey(&world(60, 30, lopsided), &PLANET);
    let flipped = world(60, 30, |col, row| lopsided(col, 29 - row));
    let mirrored = survey(&flipped, &PLANET);
    let south_up = survey(&flipped, &Extent { degrees_north: [-90.0, 90.0], ..PLANET });
    for (at, &air) in upright.iter().enumerate() {
        let across = (29 - at / 60) * 60 + at % 60;
        let [a, b, c, d, yearly, inland] = terms(air);
        assert_near(terms(mirrored[across]), [b, a, d, c, yearly, inland], 0.01);
        assert_near(terms(south_up[across]), terms(air), 0.01);
    }
}

#[test]
fn a_planet_that_turns_backward_is_the_mirror_image_of_one_that_does_not() {
    let air = survey(&world(60, 30, lopsided), &PLANET);
    let backward = Extent { turns_backward: true, ..PLANET };
    for (at, &mirrored) in
        survey(&world(60, 30, |col, row| lopsided(59 - col, row)), &backward).iter().enumerate()
    {
        assert_near(terms(mirrored), terms(air[at / 60 * 60 + 59 - at % 60]), 0.001);
    }
}

#[test]
fn a_planet_has_no_seam() {
    let air = survey(&world(60, 30, lopsided), &PLANET);
    let turned = survey(&world(60, 30, |col, row| lopsided((col + 17) % 60, row)), &PLANET);
    for (at, &turned) in turned.iter().enumerate() {
        assert_near(terms(turned), terms(air[at / 60 * 60 + (at + 17) % 60]), 0.001);
    }
}

#[test]
fn odd_worlds_have_possible_climates() {
    let grounds = [|_, _| None, |_, _| Some(0), |_, _| Some(255), lopsided];
    for (width, height) in [(1, 1), (180, 1), (1, 180), (30, 30)] {
        for overview in grounds.map(|ground| world(width, height, ground)) {
            for degrees_north in [[90.0, -90.0], [47.0; 2], [90.0; 2], [-10.0, 70.0]] {
                for (cell_km, more) in
                    [(None, 0.0), (None, 1.0), (Some(1e-6), -1.0), (Some(300.0), 0.0)]
                {
                    let wraps = cell_km.is_none();
                    for air in survey(
                        &overview,
                        &Extent { degrees_north, cell_km, wraps, more_continental: more, ..PLANET },
                    ) {
                        assert!(
                            air.celsius.iter().all(|month| (-70.0..50.0).contains(month)),
                            "{air:?}"
                        );
                        assert!(
                            air.mm.iter().all(|month| (0.0..5000.0).contains(month)),
                            "{air:?}"
                        );
                        assert!((0.0..=1.0).contains(&air.continentality), "{air:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn a_continent_has_a_mild_west_coast_and_a_subtropical_desert() {
    let air = survey(&world(90, 45, |col, _| (30..55).contains(&col).then_some(0)), &PLANET);
    // Row 9 is at 52°N, and row 16 at 24°N.
    let [ocean, west, inland, east] = [10, 30, 45, 54].map(|col| air[9 * 90 + col]);
    assert!(january(west) > january(east) + 8.0 && january(west) > january(inland) + 8.0);
    let lag = |air: Air| (air.celsius[9] - air.celsius[3]) / (air.celsius[6] - air.celsius[0]);
    assert!(lag(ocean) > lag(inland) + 0.3);
    assert!(air[16 * 90 + 33].yearly_mm() < 250.0);
    assert!(air[16 * 90 + 54].yearly_mm() > 700.0);
}

#[test]
fn mountains_cast_a_rain_shadow() {
    let leeward = |range: u8| {
        let ground = |col| (30..55).contains(&col).then_some(if col < 33 { range } else { 0 });
        survey(&world(90, 45, |col, _| ground(col)), &PLANET)[10 * 90 + 36].yearly_mm()
    };
    assert!(leeward(90) < 0.8 * leeward(0));
}

#[test]
fn a_small_region_has_four_seasons_like_any_place_at_its_latitude() {
    let air = place(47.0, &PLANET);
    assert_near(terms(air), [-3.5, 21.0, 5.7, 9.0, 8.4, 0.6], 1.0);
    let valley = Extent { degrees_north: [47.0; 2], cell_km: Some(0.1), wraps: false, ..PLANET };
    for cell in survey(&world(30, 30, lopsided), &valley) {
        assert_near(terms(cell), terms(air), 0.6);
    }
    assert!(january(place(47.0, &Extent { more_continental: 0.3, ..PLANET })) < january(air) - 3.0);
}

#[cfg(feature = "import")]
#[test]
fn the_built_in_overview_is_that_of_the_built_in_earth() -> crate::Result<()> {
    let options = crate::ImportOptions::default()
        .with_sea_level(Some(11_000.0))
        .with_level_height(Some(550.0));
    let terrain = crate::Terrain::from_bytes(
        include_bytes!("../../../../../assets/earth.png"),
        "",
        &options,
    )?;
    let (map, planet) =
        (terrain.into_height_map(&Default::default())?, crate::SimulationOptions::planet());
    let found = crate::model::simulation::World::overview_of(&map, map.bodies()?, &planet).unwrap();
    let (found, stored) =
        [found, Overview::earth()].map(|one| [one.land, one.heights].concat()).into();
    assert!(
        found.len() == stored.len()
            && found.iter().zip(stored).all(|(found, stored)| found.abs_diff(stored) <= 1)
    );
    Ok(())
}
