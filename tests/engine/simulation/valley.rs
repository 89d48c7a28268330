//! Weather at the size of one place.

use frostline::{Climate, Field, HeightMap, SimulationOptions};

use super::{calendar, mean, pass, read, simulate, span};

/// What a year or more showed of a flat map of 16×16 cells.
#[derive(Debug, Default)]
struct Seen {
    widest_celsius: f32,
    /// Of the deepest snow, as a share of it.
    unevenness: f32,
    storms: u32,
    covering: u32,
    /// The share of wet moments at which some of the map was dry, and the greatest difference in cloud.
    edges: f32,
    cloud: f32,
}

fn watch(km: f64, days_per_year: f64, years: f64, seed: u64) -> Seen {
    let options = SimulationOptions::default()
        .with_cell_metres(Some(km * 1000.0 / 16.0))
        .with_seed(seed)
        .with_ticks_per_day(24);
    let mut climate = simulate(&HeightMap::from_metres(16, 16, vec![300.0; 256]).unwrap(), options);
    let (mut seasons, mut seen, mut wet) =
        (calendar(days_per_year, 0.7), Seen::default(), Vec::new());
    let mut deepest = 0.0;
    for _ in 0..(12.0 * days_per_year * years) as u32 {
        pass(1.0 / 12.0, &mut seasons, &mut climate);
        let corners = [(0, 0), (15, 0), (0, 15), (15, 15), (8, 8)]
            .map(|(col, row)| climate.conditions(col, row).unwrap());
        let width = |field| {
            span(corners.map(|now| now.get(field)))
                .into_iter()
                .reduce(|least, most| most - least)
                .unwrap()
        };
        (seen.widest_celsius, seen.cloud) =
            (seen.widest_celsius.max(width(Field::Celsius)), seen.cloud.max(width(Field::Cloud)));
        wet.push(corners.iter().filter(|now| now.precipitation_mm_per_day > 0.0).count());
        let [least, most] = span(read(&mut climate, Field::SnowCm));
        if most > deepest {
            (deepest, seen.unevenness) = (most, 1.0 - least / most);
        }
    }
    for storm in wet.split(|&cells| cells == 0).filter(|storm| !storm.is_empty()) {
        (seen.storms, seen.covering) =
            (seen.storms + 1, seen.covering + u32::from(storm.contains(&5)));
    }
    seen.edges = mean(wet.iter().filter(|&&cells| cells > 0).map(|&cells| f32::from(cells < 5)));
    seen
}

#[test]
fn a_valley_has_one_air_and_even_snow_but_sees_storms_cross_it() {
    for (days_per_year, years, seed) in [(8.0, 6.0, 0), (8.0, 6.0, 1), (365.0, 0.6, 0)] {
        let seen = watch(6.4, days_per_year, years, seed);
        assert!(
            seen.widest_celsius < 1.5
                && seen.unevenness < 0.2
                && 3 * seen.covering > 2 * seen.storms,
            "{seen:?}"
        );
        assert!(seen.edges > 0.1 && seen.cloud > 0.5, "{seen:?}");
    }
}

#[test]
fn the_larger_a_map_is_the_more_its_weather_differs() {
    let [yard, valley, county, country] =
        [0.128, 6.4, 100.0, 1500.0].map(|km| watch(km, 8.0, 3.0, 0));
    assert!(
        yard.widest_celsius < 0.1 && county.widest_celsius > 2.0 && country.widest_celsius > 10.0,
        "{yard:?} {county:?} {country:?}"
    );
    assert!(
        yard.edges < valley.edges && valley.edges < county.edges,
        "{yard:?} {valley:?} {county:?}"
    );
}
