//! What a renderer needs to light a scene by the weather.

use super::Conditions;

/// The sun, the sky and the air at a cell, for a scene's lights, from [`Climate::lighting`](crate::Climate::lighting).
///
/// Colours are linear RGB. In a direction, x is toward higher columns, y is up, and z is toward higher rows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lighting {
    /// The way to the sun, of length 1. At night it is below the horizon.
    pub sun_direction: [f32; 3],
    /// Its light: about 1 on a clear day, red at dawn, and 0 at night. Only an overcast dims it, because materials draw the
    /// shadows of single clouds.
    pub sun_colour: [f32; 3],
    /// The colour of the sky and of the distance: blue, grey, or nearly black.
    pub sky_colour: [f32; 3],
    /// The light from the sky: 1 on a clear day, up to 2 under bright cloud, and 0.15 at night, so that a player can see.
    pub daylight: f32,
    /// Through fog, rain and snow, what is `d` metres away shows by `exp(-fog_per_metre * d)`.
    pub fog_per_metre: f32,
    /// The side of a cell, which gives the scene its scale.
    pub cell_metres: f32,
    /// The wind along x and z, in metres a second.
    pub wind: [f32; 2],
    /// As [`Conditions::snow_share`].
    pub snow_share: f32,
}

impl Lighting {
    pub(crate) fn new(here: &Conditions, cell_metres: f32) -> Self {
        let ramp = |from: f32, to: f32, value: f32| ((value - from) / (to - from)).clamp(0.0, 1.0);
        let mix = |from: [f32; 3], to: [f32; 3], by: f32| {
            [0, 1, 2].map(|at| from[at] + (to[at] - from[at]) * by)
        };
        let [(up, level), (east, north), (from_east, from_north)] =
            [here.sun_height, here.sun_bearing, here.wind_from]
                .map(|degrees| libm::sincosf(degrees.to_radians()));

        let grey = ramp(0.4, 1.0, here.cloud).max(here.fog);
        let gloom = 1.0 - 0.5 * ramp(0.0, 25.0, here.precipitation_mm_per_day);
        let sun = ramp(-1.0, 5.0, here.sun_height) * (1.0 - 0.6 * grey * grey) * gloom;
        let tint = mix([1.0, 0.42, 0.16], [1.0, 0.95, 0.87], ramp(0.0, 18.0, here.sun_height));
        // Twilight lasts until the sun is about 9° down.
        let day = ramp(-9.0, 9.0, here.sun_height);
        let clear = mix([0.6, 0.36, 0.26], [0.22, 0.42, 0.82], ramp(-1.0, 12.0, here.sun_height));
        let sky = mix(clear, [0.42, 0.46, 0.53], grey).map(|part| part * gloom);
        // The twin of `frostline_fog`.
        let falling = here.precipitation_mm_per_day * (0.000_03 + 0.000_27 * here.snow_share);
        Self {
            sun_direction: [level * east, up, -level * north],
            sun_colour: tint.map(|part| part * sun),
            sky_colour: mix([0.008, 0.014, 0.036], sky, day * day),
            daylight: 0.15 + 0.85 * day * day * gloom * (1.0 + grey),
            fog_per_metre: 0.06 * here.fog * here.fog * here.fog + falling,
            cell_metres,
            wind: [-here.wind * from_east, here.wind * from_north],
            snow_share: here.snow_share,
        }
    }
}
