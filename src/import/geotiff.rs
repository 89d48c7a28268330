//! What a TIFF's GeoTIFF and GDAL tags say of its heights and its place.

use tiff::tags::Tag;

use super::Units;
use super::raster::Raster;
use super::tiff::Decoder;

const GDAL_METADATA: Tag = Tag::Unknown(42_112);

/// GeoTIFF's keys, and the values of them that matter here.
const MODEL_TYPE: u16 = 1024;
const GEOGRAPHIC: u16 = 2;
const RASTER_TYPE: u16 = 1025;
const PIXEL_IS_POINT: u16 = 2;
const VERTICAL_UNITS: u16 = 4099;
const FEET: [u16; 2] = [9002, 9003];

/// Applies the scale, offset and unit that GDAL notes for the first band, in XML such as
/// `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
pub fn rescale(decoder: &mut Decoder<'_>, raster: &mut Raster) {
    let xml = decoder.get_tag_ascii_string(GDAL_METADATA).unwrap_or_default().to_ascii_lowercase();
    let item = |role: &str| {
        let items = xml.split("<item").filter_map(|item| item.split_once('>'));
        let mut ours = items.filter(|(tag, _)| {
            tag.contains("sample=\"0\"") && tag.contains(&format!("role=\"{role}\""))
        });
        ours.next().and_then(|(_, text)| text.split('<').next()).map(str::trim)
    };
    let number = |role: &str| item(role).and_then(|text| text.parse::<f64>().ok());
    let (scale, offset) = (number("scale").unwrap_or(1.0), number("offset").unwrap_or(0.0));
    raster
        .samples
        .iter_mut()
        .for_each(|sample| *sample = (f64::from(*sample) * scale + offset) as f32);
    match item("unittype") {
        Some(unit) if unit.contains("ft") || unit.contains("foot") || unit.contains("feet") => {
            raster.units = Units::Feet
        }
        Some(unit) if unit == "m" || unit.starts_with("met") => raster.units = Units::Metres,
        _ => {}
    }
}

/// Takes units, north and latitudes from the georeferencing, if there is any.
pub fn place(decoder: &mut Decoder<'_>, raster: &mut Raster) {
    let keys = decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    let key = |id: u16| {
        keys.as_chunks::<4>()
            .0
            .iter()
            .skip(1)
            .find(|entry| entry[..2] == [id, 0])
            .map(|entry| entry[3])
    };
    let [matrix, tie, scale] =
        [Tag::ModelTransformationTag, Tag::ModelTiepointTag, Tag::ModelPixelScaleTag]
            .map(|tag| decoder.get_tag_f64_vec(tag).unwrap_or_default());
    // The y of row 0, and its change from row to row.
    let rows = match (&matrix[..], &tie[..], &scale[..]) {
        (&[_, _, _, _, 0.0, per_row, _, y, ..], ..) => Some((y, per_row)),
        (_, &[_, row, _, _, y, ..], &[_, down, ..]) => Some((y + row * down, -down)),
        _ => None,
    };
    if rows.is_some() || !keys.is_empty() {
        raster.units = if key(VERTICAL_UNITS).is_some_and(|unit| FEET.contains(&unit)) {
            Units::Feet
        } else {
            Units::Metres
        };
    }
    let Some((y, per_row)) = rows else { return };
    if per_row > 0.0 {
        raster.flip_rows();
    }
    if key(MODEL_TYPE) == Some(GEOGRAPHIC) {
        let first = if key(RASTER_TYPE) == Some(PIXEL_IS_POINT) { y - per_row / 2.0 } else { y };
        let last = first + per_row * f64::from(raster.size.height);
        raster.set_latitudes(first.max(last), first.min(last));
    }
}
