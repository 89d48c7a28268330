//! What a TIFF's GeoTIFF tags say of its heights and its place. The numbers are those of OGC GeoTIFF 1.1.

use tiff::tags::Tag;

use super::Decoder;
use crate::import::gis::{self, Metadata, Transform};

const MODEL_TYPE: u16 = 1024;
const GEOGRAPHIC: u16 = 2;
const RASTER_TYPE: u16 = 1025;
const PIXEL_IS_POINT: u16 = 2;
const CITATION: u16 = 1026;
/// The keys and codes that say that angles are in grads, as in old French maps.
const IN_GRADS: [(u16, u16); 2] = [(2054, 9105), (2048, 4807)];
const SEMI_MAJOR_AXIS: u16 = 2057;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const PROJECTION: u16 = 3074;
const METHOD: u16 = 3075;
const GRID_UNIT: u16 = 3076;
const GRID_UNIT_METRES: u16 = 3077;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_CITATION: u16 = 4097;
const VERTICAL_UNIT: u16 = 4099;

/// Projection methods, by their number and their name in PROJ.
const METHODS: [(u16, &str); 23] = [
    (1, "tmerc"),
    (3, "omerc +no_uoff"),
    (7, "merc"),
    (8, "lcc"),
    (9, "lcc"),
    (10, "laea"),
    (11, "aea"),
    (12, "aeqd"),
    (13, "eqdc"),
    (14, "stere"),
    (15, "stere"),
    (16, "sterea"),
    (17, "eqc"),
    (18, "cass"),
    (19, "gnom"),
    (20, "mill"),
    (21, "ortho"),
    (22, "poly"),
    (23, "robin"),
    (24, "sinu"),
    (27, "tmerc +axis=wsu"),
    (28, "cea"),
    (9815, "omerc"),
];

/// A projection's parameters: the name in PROJ, and the keys that may hold it.
const PARAMETERS: [(&str, &[u16]); 14] = [
    ("a", &[SEMI_MAJOR_AXIS]),
    ("b", &[2058]),
    ("rf", &[2059]),
    ("lat_0", &[3081, 3085, 3089]),
    ("lon_0", &[3080, 3084, 3088, 3095]),
    ("lonc", &[3088]),
    ("lat_1", &[3078, 3081]),
    ("lat_2", &[3079]),
    ("lat_ts", &[3078]),
    ("x_0", &[3082, 3086, 3090]),
    ("y_0", &[3083, 3087, 3091]),
    ("k_0", &[3092, 3093]),
    ("alpha", &[3094]),
    ("gamma", &[3096]),
];

/// The directory of keys, and the lists of numbers and of text that it points into.
struct Keys {
    directory: Vec<u16>,
    numbers: Vec<f64>,
    texts: String,
}

impl Keys {
    /// A key's count, and its value or offset, if it is kept in `place`.
    fn entry(&self, key: u16, place: u16) -> Option<[u16; 2]> {
        let mut entries = self.directory.as_chunks::<4>().0.iter().skip(1);
        entries.find(|entry| entry[..2] == [key, place]).map(|entry| [entry[2], entry[3]])
    }

    fn code(&self, key: u16) -> Option<u16> {
        self.entry(key, 0).map(|[_, code]| code)
    }

    fn number(&self, key: u16) -> Option<f64> {
        let [_, at] = self.entry(key, Tag::GeoDoubleParamsTag.to_u16())?;
        self.numbers.get(usize::from(at)).copied()
    }

    fn text(&self, key: u16) -> &str {
        let [len, at] = self.entry(key, Tag::GeoAsciiParamsTag.to_u16()).unwrap_or_default();
        let text = self.texts.get(at.into()..usize::from(at) + usize::from(len));
        text.unwrap_or_default().trim_end_matches('|')
    }

    fn horizontal(&self) -> Metadata {
        if self.code(MODEL_TYPE) == Some(GEOGRAPHIC) {
            let own = self.number(SEMI_MAJOR_AXIS).and_then(gis::degrees_on);
            return Metadata { projection: own.or_else(gis::degrees), ..Metadata::default() };
        }
        let unit = self.code(GRID_UNIT).and_then(gis::unit_of_code);
        let unit = unit.or(self.number(GRID_UNIT_METRES)).filter(|&metres| metres > 0.0);
        let esri =
            self.text(PROJECTED_CITATION).split_once("ESRI PE String = ").unwrap_or_default();
        let is_projected = self.code(MODEL_TYPE).is_some();
        gis::from_epsg(self.code(PROJECTED_SYSTEM).unwrap_or(0), unit)
            .or(gis::read_projection(esri.1))
            .or(gis::projection(&self.own_projection(unit).unwrap_or_default(), unit))
            .or(Metadata { grid_metres: is_projected.then_some(1.0), ..Metadata::default() })
    }

    /// As a PROJ string, a projection that the file spells out, and gives no known code for.
    fn own_projection(&self, unit: Option<f64>) -> Option<String> {
        let numbered = match self.code(PROJECTION) {
            Some(code @ 16_001..=16_060) => Some((code - 16_000, false)),
            Some(code @ 16_101..=16_160) => Some((code - 16_100, true)),
            _ => None,
        };
        // A system whose code is newer than the list of codes is often named like "… / UTM zone 16N".
        let named = || {
            let zone = self.text(CITATION).split_once("UTM zone ")?.1.split(' ').next()?;
            Some((zone.strip_suffix(['N', 'S'])?.parse().ok()?, zone.ends_with('S')))
        };
        if let Some((zone, is_south)) = numbered.or_else(named) {
            return Some(gis::utm(zone, is_south));
        }
        let (method, name) =
            METHODS.into_iter().find(|method| Some(method.0) == self.code(METHOD))?;
        let mut words = vec![format!("+proj={name}")];
        for (name, keys) in PARAMETERS {
            let Some(value) = keys.iter().find_map(|&key| self.number(key)) else { continue };
            words.push(match name {
                "x_0" | "y_0" => format!("+{name}={}", value * unit.unwrap_or(1.0)),
                // A polar stereographic gives the latitude that is true to scale, whose sign picks the pole.
                "lat_0" if method == 15 => {
                    format!("+lat_ts={value} +lat_0={}", 90f64.copysign(value))
                }
                _ => format!("+{name}={value}"),
            });
        }
        Some(words.join(" "))
    }

    fn vertical(&self) -> Metadata {
        let stated = self.code(VERTICAL_UNIT).and_then(gis::unit_of_code);
        // GDAL cites the two systems as one, as in "WGS 84 + MSL depth".
        let after_plus = self.text(CITATION).split_once(" + ").map(|(_, name)| name);
        let name = after_plus.unwrap_or(self.text(VERTICAL_CITATION));
        let system = self.code(VERTICAL_SYSTEM).map(|code| gis::vertical_system(code, name));
        Metadata { height_metres: stated, ..Metadata::default() }.or(system.unwrap_or_default())
    }
}

/// `None` if the file has no georeferencing.
pub fn read(decoder: &mut Decoder<'_>, notes: &mut Vec<String>) -> Option<Metadata> {
    let [matrix, tie, scale, numbers] = [
        Tag::ModelTransformationTag,
        Tag::ModelTiepointTag,
        Tag::ModelPixelScaleTag,
        Tag::GeoDoubleParamsTag,
    ]
    .map(|tag| decoder.get_tag_f64_vec(tag).unwrap_or_default());
    let keys = Keys {
        directory: decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default(),
        numbers,
        texts: decoder.get_tag_ascii_string(Tag::GeoAsciiParamsTag).unwrap_or_default(),
    };
    let inset = if keys.code(RASTER_TYPE) == Some(PIXEL_IS_POINT) { 0.5 } else { 0.0 };
    let transform = match (&matrix[..], &tie[..], &scale[..]) {
        (&[a, c, _, x, b, d, _, y, ..], ..) => Some(([0.0; 2], [x, y], [a, b], [c, d])),
        (_, &[col, row, _, x, y, ..], &[across, down, ..]) => {
            let note = "the bottom row comes first, as a negative ScaleY means in the GeoTIFF standard, \
                        though GDAL reads such a file north up; ImportOptions::flip_rows turns it as GDAL does";
            notes.extend((down < 0.0).then(|| note.to_owned()));
            Some(([col, row], [x, y], [across, 0.0], [0.0, -down]))
        }
        _ => None,
    };
    if transform.is_none() && keys.directory.is_empty() {
        return None;
    }
    let mut metadata = keys.vertical().or(keys.horizontal());
    let is_in_grads = keys.code(MODEL_TYPE) == Some(GEOGRAPHIC)
        && IN_GRADS.iter().any(|&(key, code)| keys.code(key) == Some(code));
    let scaled = |pair: [f64; 2]| pair.map(|value| if is_in_grads { 0.9 * value } else { value });
    metadata.transform = transform.map(|(cell, point, per_col, per_row)| Transform {
        cell: cell.map(|edge| edge + inset),
        point: scaled(point),
        per_col: scaled(per_col),
        per_row: scaled(per_row),
    });
    // With a vertical system, GDAL keeps the heights' scale and offset as the third axis.
    if let (Some(_), &[_, _, sample, _, _, height, ..], &[_, _, step, ..]) =
        (keys.code(VERTICAL_SYSTEM), &tie[..], &scale[..])
    {
        let step = if step == 0.0 { 1.0 } else { step };
        (metadata.scale, metadata.offset) = (Some(step), Some(height - sample * step));
    }
    Some(metadata)
}
