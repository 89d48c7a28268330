//! The text files that place a raster: `.prj` files and world files.

use super::units::unit_of_name;
use super::{Metadata, Transform, degrees, from_epsg, projection, utm, vertical_system};

/// No coordinate system has more brackets than this. The parser recurses, so they must be bounded.
const MOST_BRACKETS: usize = 256;

/// Six numbers: the steps in x and y for a column, those for a row, and the middle of the first cell.
pub fn read_world_file(text: &str) -> Option<Transform> {
    let numbers = text.split_whitespace().take(6).map(|word| number(&word.replace(',', ".")));
    let [a, b, c, d, x, y] = numbers.collect::<Option<Vec<f64>>>()?[..] else { return None };
    Some(Transform { cell: [0.5; 2], point: [x, y], per_col: [a, b], per_row: [c, d] })
}

/// A coordinate system as well-known text, a PROJ string, an EPSG code, or Arc/Info's list of keys.
pub fn read_projection(text: &str) -> Metadata {
    let (text, upper) = (text.trim(), text.trim().to_ascii_uppercase());
    let mut said = if text.is_empty() {
        return Metadata::default();
    } else if text.contains('[') {
        well_known_text(text)
    } else if text.starts_with('+') {
        projection(text, None)
    } else if let Some(code) = upper.strip_prefix("EPSG:") {
        let mut codes = code.split('+').map(|code| code.trim().parse().unwrap_or(0));
        let horizontal = from_epsg(codes.next().unwrap_or(0), None);
        horizontal.or(codes.next().map(|code| vertical_system(code, "")).unwrap_or_default())
    } else {
        arc_info(&upper)
    };
    // Even a system that cannot be worked with tells degrees from lengths.
    if said.projection.is_none() {
        if upper.contains("GEOG") && !upper.contains("PROJCS") && !upper.contains("PROJCRS") {
            (said.projection, said.grid_metres) = (degrees(), None);
        } else {
            said.grid_metres.get_or_insert(1.0);
        }
    }
    said
}

fn number(word: &str) -> Option<f64> {
    word.replace('\u{2212}', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

fn well_known_text(text: &str) -> Metadata {
    // Outside quotes, letter case and spaces mean nothing.
    let parts = text.split('"').enumerate().map(|(at, part)| match at % 2 {
        0 => part.split_whitespace().collect::<String>().to_ascii_uppercase(),
        _ => part.to_owned(),
    });
    let text = parts.collect::<Vec<_>>().join("\"");
    let split = [",VERTCS[", ",VERT_CS[", ",VERTCRS["].iter().find_map(|key| text.find(key));
    let (horizontal, vertical) = text.split_at(split.unwrap_or(text.len()));
    // ESRI puts the vertical system after the other, where the standard has one node around both.
    let whole = if vertical.starts_with(",VERTCS") { horizontal } else { &text };
    let is_small = whole.matches('[').count() <= MOST_BRACKETS;
    // GDAL adds a PROJ string where the text alone would mislead, as it does for Web Mercator.
    let added =
        text.split_once("EXTENSION[\"PROJ4\",\"").and_then(|(_, rest)| rest.split('"').next());
    let converted = || is_small.then(|| proj4wkt::wkt_to_projstring(whole).ok()).flatten();
    let definition = added.map(String::from).or_else(converted);
    // Well-known text gives a sphere an inverse flattening of 0, which the projections refuse.
    let words = definition.iter().flat_map(|text| text.split(' '));
    let words = words.map(|word| {
        if word.strip_prefix("+rf=").and_then(number) == Some(0.0) { "+f=0" } else { word }
    });
    let said = projection(&words.collect::<Vec<_>>().join(" "), None);

    let last_unit = |text: &str| {
        let (_, length) = text.rsplit_once("UNIT[\"")?.1.split_once("\",")?;
        number(length.split([',', ']']).next()?).filter(|&length| length > 0.0)
    };
    let direction = vertical.to_ascii_uppercase();
    let is_depth = direction.contains(",DOWN") || direction.contains("\"DIRECTION\",-1");
    said.or(Metadata {
        grid_metres: last_unit(horizontal),
        height_metres: last_unit(vertical),
        is_depth: split.map(|_| is_depth),
        ..Metadata::default()
    })
}

/// Lines such as `PROJECTION UTM`, `ZONE 13` and `ZUNITS FEET`.
fn arc_info(text: &str) -> Metadata {
    let value = |key: &str| text.split_whitespace().skip_while(|&word| word != key).nth(1);
    let grid_metres = value("UNITS").and_then(unit_of_name);
    let definition = match (value("PROJECTION"), value("ZONE").and_then(number)) {
        (Some("UTM"), Some(zone)) => {
            let is_south = zone < 0.0 || value("YSHIFT").and_then(number) == Some(1e7);
            utm(zone.abs() as u16, is_south)
        }
        _ => String::new(),
    };
    // The heights' unit is a name, or how many of it make a metre.
    let per_metre = |word: &str| number(word).filter(|&count| count > 0.0).map(f64::recip);
    let height_metres = value("ZUNITS").and_then(|word| unit_of_name(word).or(per_metre(word)));
    Metadata { height_metres, ..projection(&definition, grid_metres) }
}
