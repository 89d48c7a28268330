//! What a TIFF's GeoTIFF tags say of its heights and its place.

use std::io::Cursor;

use tiff::decoder::Decoder;
use tiff::tags::Tag;

use super::Units;
use super::raster::Raster;

/// GeoTIFF's keys, and the values of them that matter here.
const MODEL_TYPE: u16 = 1024;
const GEOGRAPHIC: u16 = 2;
const RASTER_TYPE: u16 = 1025;
const PIXEL_IS_POINT: u16 = 2;
const VERTICAL_UNITS: u16 = 4099;
const FEET: [u16; 2] = [9002, 9003];

/// Takes units, north and latitudes from the georeferencing, if there is any.
pub fn place(decoder: &mut Decoder<Cursor<&[u8]>>, raster: &mut Raster) {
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
