//! What a preview shows of a map, and in which colours.

/// What a `Preview` draws in each cell.
///
/// [`Celsius`](Self::Celsius) and those after it each show the field of [`Conditions`](crate::Conditions) with
/// that name: a cell is one flat colour from the [`legend`](Self::legend), and coasts are dark lines. Classic has
/// only [`Shelter`](Self::Shelter) of these, and drawing any other of it is an error.
// The shaders know a layer by its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PreviewLayer {
    /// Shaded land and water, with their plants, snow and ice. The simulation adds rivers, floods, mud, puddles, tracks, fog and clouds.
    #[default]
    Landscape,
    /// Base temperature, in false colour from dark (0) through teal to yellow (1). Water is darker.
    Temperature,
    /// Moisture, in the same colours.
    Moisture,
    /// Snow depth, in the same colours.
    SnowDepth,
    /// Effective temperature, in the same colours.
    EffectiveTemperature,
    /// The temperature of the air.
    Celsius,
    /// The rain and snow that reach the ground.
    PrecipitationMmPerDay,
    /// How much of the sky is cloud.
    Cloud,
    /// The speed of the wind.
    Wind,
    /// The depth of the snow.
    SnowCm,
    /// The thickness of the ice on lakes and seas.
    IceCm,
    /// How muddy the ground is.
    Wetness,
    /// The share of rain and snow that is kept off the ground.
    Shelter,
    /// The direct sun that reaches the ground.
    Sunlight,
    /// How thick the fog is.
    Fog,
    /// How hard the snow has been trodden.
    SnowPacking,
    /// How full the soil is.
    SoilWater,
    /// How green the leaves are.
    Leaves,
    /// How well things grow.
    Growth,
    /// The depth of flood water.
    FloodCm,
}

impl PreviewLayer {
    /// Some values in rising order, each with the colour that it is drawn in, as the picture's bytes. A value
    /// between two is a blend of them, and one past an end has that end's colour. The landscape has none.
    ///
    /// The values and the colours may change between releases.
    ///
    /// ```
    /// let legend = frostline::PreviewLayer::SnowCm.legend();
    /// let labels: Vec<String> = legend.iter().map(|(cm, _colour)| format!("{cm} cm")).collect();
    /// assert_eq!(labels[0], "0 cm");
    /// ```
    #[must_use]
    pub fn legend(self) -> &'static [(f32, [u8; 3])] {
        const NONE: [u8; 3] = [62, 66, 72];
        match self {
            Self::Landscape => &[],
            Self::Temperature | Self::Moisture | Self::SnowDepth | Self::EffectiveTemperature => {
                &[(0.0, [31, 0, 71]), (0.5, [43, 136, 143]), (1.0, [255, 237, 123])]
            }
            Self::Celsius => &[
                (-45.0, [52, 20, 90]),
                (-30.0, [48, 70, 170]),
                (-15.0, [90, 160, 220]),
                (0.0, [240, 244, 246]),
                (15.0, [246, 200, 90]),
                (30.0, [214, 80, 40]),
                (45.0, [110, 10, 36]),
            ],
            Self::PrecipitationMmPerDay => &[
                (0.0, NONE),
                (2.0, [52, 110, 170]),
                (5.0, [50, 176, 170]),
                (10.0, [130, 214, 90]),
                (20.0, [252, 228, 80]),
                (50.0, [240, 90, 150]),
            ],
            Self::Sunlight => &[(0.0, [30, 34, 70]), (0.4, [206, 130, 70]), (1.0, [255, 246, 190])],
            Self::Cloud | Self::Fog => {
                &[(0.0, [36, 76, 136]), (0.5, [136, 158, 190]), (1.0, [244, 246, 248])]
            }
            Self::Wind => &[
                (0.0, [50, 44, 96]),
                (5.0, [56, 104, 156]),
                (10.0, [56, 170, 140]),
                (15.0, [200, 204, 70]),
                (25.0, [232, 90, 50]),
            ],
            Self::SnowCm | Self::IceCm => &[
                (0.0, NONE),
                (5.0, [58, 104, 164]),
                (20.0, [84, 164, 220]),
                (50.0, [170, 222, 242]),
                (100.0, [250, 250, 252]),
                (300.0, [214, 150, 232]),
            ],
            Self::Wetness => &[(0.0, [226, 216, 190]), (0.5, [176, 132, 72]), (1.0, [88, 50, 24])],
            Self::SoilWater => &[
                (0.0, [214, 170, 104]),
                (0.3, [222, 218, 150]),
                (0.6, [84, 168, 150]),
                (1.0, [28, 64, 130]),
            ],
            Self::FloodCm => &[
                (0.0, NONE),
                (5.0, [170, 222, 242]),
                (50.0, [70, 150, 220]),
                (300.0, [40, 40, 190]),
            ],
            Self::Shelter | Self::SnowPacking | Self::Leaves | Self::Growth => {
                &[(0.0, NONE), (0.5, [90, 160, 110]), (1.0, [214, 244, 150])]
            }
        }
    }

    #[cfg(gpu)]
    pub(crate) fn needs_simulation(self) -> bool {
        self as u32 >= Self::Celsius as u32 && self != Self::Shelter
    }
}
