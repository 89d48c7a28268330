//! Units of length, and the vertical coordinate systems that imply one. Codes are the EPSG registry's.

use super::Metadata;

pub const FOOT: f64 = 0.3048;

/// Surveyors' feet differ from one another by parts in a million, which no height map shows.
pub fn is_foot(metres: f64) -> bool {
    (metres - FOOT).abs() < 1e-4
}

/// Each unit's length, its code, its symbol, and how its name starts.
const UNITS: [(f64, u16, &str, &str); 11] = [
    (FOOT, 9002, "ft", "foot"),
    (1200.0 / 3937.0, 9003, "ftus", "feet"),
    (0.001, 1025, "mm", "millimet"),
    (0.01, 1033, "cm", "centimet"),
    (0.1, 0, "dm", "decimet"),
    (10.0, 0, "dam", "decamet"),
    (1000.0, 9036, "km", "kilomet"),
    (0.9144, 9096, "yd", "yard"),
    (1.8288, 9014, "fath", "fathom"),
    (1.0, 9001, "m", "met"),
    // Last, because "in" is also a word.
    (0.0254, 0, "in", "inch"),
];

/// The codes of Clarke's, British, Indian and Gold Coast feet.
const OLD_FEET: [u16; 12] =
    [9005, 9041, 9051, 9061, 9070, 9080, 9081, 9082, 9083, 9094, 9095, 9300];

/// The vertical systems that are not heights in metres, as of the registry's version 10.076.
const HEIGHTS_IN_FEET: [u16; 9] = [5702, 5754, 6130, 6131, 6132, 6360, 8050, 8052, 8228];
const DEPTHS_IN_FEET: [u16; 6] = [5614, 6358, 6359, 8051, 8053, 8897];
const DEPTHS_IN_METRES: [u16; 23] = [
    5336, 5612, 5706, 5715, 5734, 5739, 5789, 5831, 5861, 5862, 5863, 5864, 5865, 5866, 5867, 5873,
    6357, 7976, 8358, 8378, 9287, 9288, 9672,
];

pub fn unit_of_code(code: u16) -> Option<f64> {
    let listed = UNITS.iter().find(|unit| code != 0 && unit.1 == code).map(|unit| unit.0);
    listed.or(OLD_FEET.contains(&code).then_some(FOOT))
}

/// The length of a unit such as "cm", "elevation in Meters", "US survey foot" or "0.1 m".
pub fn unit_of_name(name: &str) -> Option<f64> {
    let name = name.to_lowercase();
    let words = || name.split(|c: char| !c.is_alphabetic());
    let (metres, ..) = UNITS.iter().find(|unit| {
        words().any(|word| word.trim_start_matches("us") == unit.2 || word.starts_with(unit.3))
    })?;
    let factor = name.split_whitespace().next().and_then(|word| word.parse().ok());
    Some(metres * factor.filter(|factor| (1e-9..1e9).contains(factor)).unwrap_or(1.0))
}

/// What a vertical system says of the heights. Its `name` speaks for a code that is newer than the lists.
pub fn vertical_system(code: u16, name: &str) -> Metadata {
    let name = name.to_lowercase();
    let in_feet =
        HEIGHTS_IN_FEET.contains(&code) || DEPTHS_IN_FEET.contains(&code) || name.contains("(ft");
    let is_depth = DEPTHS_IN_FEET.contains(&code)
        || DEPTHS_IN_METRES.contains(&code)
        || name.contains("depth");
    // GeoTIFF 1.0's own codes name only a datum, and 32,767 stands for a system with no code.
    let has_unit = !matches!(code, 0 | 5001..=5106 | 32_767);
    Metadata {
        height_metres: if in_feet { Some(FOOT) } else { has_unit.then_some(1.0) },
        is_depth: Some(is_depth),
        ..Metadata::default()
    }
}
