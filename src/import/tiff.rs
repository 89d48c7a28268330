//! TIFF and GeoTIFF: the first band of the first image.

use std::io::Cursor;
use std::ops::Range;

use tiff::decoder::{ChunkType, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::png::DEFLATE_RATIO;
use super::raster::{Raster, bad, cut_short};
use super::{ImportOptions, gdal, geotiff, lzw, pixels};
use crate::base::error::{Error, Result};
use crate::base::size::Size;

type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

const GDAL_METADATA: Tag = Tag::Unknown(42_112);
const LZW: u32 = 5;
const BOTTOM_UP: u32 = 4;

fn explain(error: TiffError) -> Error {
    match error {
        TiffError::IoError(_) => bad("the TIFF is cut short or damaged"),
        TiffError::UnsupportedError(what) => bad(format_args!(
            "this kind of TIFF is not supported ({what}); convert it with gdal_translate"
        )),
        other => bad(format_args!("the TIFF is damaged: {other}")),
    }
}

pub fn read(bytes: &[u8], options: &ImportOptions) -> Result<Raster> {
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(explain)?;
    let (width, height) = decoder.dimensions().map_err(explain)?;
    let size = Size::new(width, height)?;
    let (chunks, most_decoded) = chunks(&mut decoder, size, bytes.len())?;
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) =
        (most_decoded.max(16 << 20), bytes.len());
    let mut decoder = decoder.with_limits(limits.clone());

    let colour = decoder.colortype().map_err(explain)?;
    let is_rgb = matches!(colour, ColorType::RGB(_) | ColorType::RGBA(_));
    let planar = decoder.get_tag_u32(Tag::PlanarConfiguration).is_ok_and(|layout| layout == 2);
    if colour.bit_depth() % 8 != 0
        || !(matches!(colour, ColorType::Gray(_) | ColorType::Multiband { .. })
            || (is_rgb && !planar))
    {
        return Err(bad(format_args!(
            "this TIFF holds {colour:?} pixels, not heights; save it as one band of 8 bits or more"
        )));
    }
    let orientation = decoder.get_tag_u32(Tag::Orientation).unwrap_or(1);
    if ![1, BOTTOM_UP].contains(&orientation) {
        return Err(bad("this TIFF is stored turned or mirrored; save it upright"));
    }
    if decoder.get_tag_u32(Tag::PhotometricInterpretation).is_ok_and(|meaning| meaning == 0) {
        return Err(bad(
            "this TIFF has white as zero, so which way is up is unclear; save it with black as zero",
        ));
    }
    // The first extra sample is alpha if it is marked 1 (premultiplied) or 2 (straight).
    let has_alpha = decoder
        .get_tag_u16_vec(Tag::ExtraSamples)
        .is_ok_and(|extra| matches!(extra[..], [1 | 2, ..]));
    let alpha = (has_alpha && !planar).then_some(if is_rgb { 3 } else { 1 });
    pixels::check_depth(options.encoding, is_rgb && colour.bit_depth() == 8)?;
    let nodata = decoder.get_tag_ascii_string(Tag::GdalNodata).ok();
    let nodata: Option<f64> = nodata.and_then(|text| text.trim().replace(',', ".").parse().ok());

    let mut raster = Raster::new(size, pixels::units(options.encoding))?;
    let (chunk_width, chunk_height) = decoder.chunk_dimensions();
    let across = width.div_ceil(chunk_width.max(1));
    let is_lzw = decoder.get_tag_u32(Tag::Compression).is_ok_and(|method| method == LZW);
    let lzw = is_lzw.then(|| lzw::Layout::of(&mut decoder, planar));
    for (index, stored) in (0..).zip(chunks) {
        let (left, top) = (index % across * chunk_width, index / across * chunk_height);
        let (columns, rows) =
            (chunk_width.min(width - left) as usize, chunk_height.min(height - top) as usize);
        let (chunk, pitch) = match &lzw {
            // GDAL leaves out chunks that are all void.
            _ if stored.is_empty() => (Ok(DecodingResult::U8(Vec::new())), columns),
            Some(lzw) => (lzw.read(&bytes[stored], rows, &limits), chunk_width as usize),
            None => (decoder.read_chunk(index), columns),
        };
        let chunk = chunk.map_err(explain)?;
        let (len, value) = values(&chunk, nodata);
        let stride = len / (pitch * rows);
        for at in 0..columns * rows {
            let first = (at / columns * pitch + at % columns) * stride;
            let rgb =
                [0, 1, 2].map(|channel: usize| value(first + if is_rgb { channel } else { 0 }));
            let is_void = rgb.iter().all(|(_, void)| *void)
                || alpha.is_some_and(|alpha| value(first + alpha).0 == 0.0);
            let height = if is_void {
                f64::NAN
            } else {
                pixels::height_of(rgb.map(|(value, _)| value), options.encoding)?
            };
            raster.samples
                [(top as usize + at / columns) * width as usize + left as usize + at % columns] =
                height as f32;
        }
    }
    if let ColorType::Multiband { num_samples, .. } = colour {
        raster.notes.push(format!("the first of {num_samples} bands holds the heights"));
    }
    if nodata.is_none() {
        raster.void_the_usual_markers();
    }
    if orientation == BOTTOM_UP {
        raster.flip_rows();
    }
    geotiff::place(&mut decoder, &mut raster);
    let metadata = decoder.get_tag_ascii_string(GDAL_METADATA).unwrap_or_default();
    gdal::apply_metadata(&metadata, &mut raster);
    Ok(raster)
}

/// Checks that the file is long enough for `size`. Returns the byte range of each strip or tile of the
/// first band, and a limit on the bytes that one may decode to.
fn chunks(
    decoder: &mut Decoder<'_>,
    size: Size,
    file_len: usize,
) -> Result<(Vec<Range<usize>>, usize)> {
    let tags = match decoder.get_chunk_type() {
        ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
        ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
    };
    let [offsets, lengths] = tags.map(|tag| decoder.get_tag_u64_vec(tag).map_err(explain));
    let (offsets, mut lengths) = (offsets?, lengths?);
    // The most bytes that the compression can pack into one. 32,773 is PackBits.
    let ratio = match decoder.get_tag_u32(Tag::Compression).unwrap_or(1) {
        1 => 1,
        32_773 => 64,
        8 | 32_946 => DEFLATE_RATIO,
        LZW => 4096,
        _ => 1 << 16,
    };
    let (chunk_width, chunk_height) = decoder.chunk_dimensions();
    let chunks = size.width.div_ceil(chunk_width.max(1)) as usize
        * size.height.div_ceil(chunk_height.max(1)) as usize;
    let in_file = offsets
        .iter()
        .zip(&lengths)
        .all(|(offset, &length)| offset.saturating_add(length) <= file_len as u64);
    lengths.truncate(chunks);
    let stored = lengths.iter().filter(|&&length| length > 0).count();
    let most_decoded = file_len.saturating_mul(ratio);
    if !in_file
        || lengths.len() < chunks
        || stored == 0
        || size.cells() / chunks * stored > most_decoded
    {
        return Err(cut_short(size));
    }
    let ranges = offsets
        .iter()
        .zip(lengths)
        .map(|(&offset, length)| offset as usize..(offset + length) as usize);
    // No pixel of heights is wider than 32 bytes, and a tile may overhang a small image.
    Ok((ranges.collect(), most_decoded.min(size.cells().saturating_mul(32)).min(1 << 30)))
}

type Value<'a> = Box<dyn Fn(usize) -> (f64, bool) + 'a>;

/// The number of values in a chunk, and a way to get each with whether it is void. `nodata` is text
/// with more digits than an f32 has, so it is compared in the sample's own type.
fn values(chunk: &DecodingResult, nodata: Option<f64>) -> (usize, Value<'_>) {
    fn of<T: Copy>(values: &[T], nodata: Option<f64>, widen: fn(T) -> f64) -> (usize, Value<'_>) {
        let value = move |at: usize| values.get(at).map_or(f64::NAN, |&value| widen(value));
        (
            values.len(),
            Box::new(move |at| (value(at), value(at).is_nan() || Some(value(at)) == nodata)),
        )
    }
    match chunk {
        DecodingResult::U8(values) => of(values, nodata, f64::from),
        DecodingResult::U16(values) => of(values, nodata, f64::from),
        DecodingResult::U32(values) => of(values, nodata, f64::from),
        DecodingResult::U64(values) => of(values, nodata, |value| value as f64),
        DecodingResult::I8(values) => of(values, nodata, f64::from),
        DecodingResult::I16(values) => of(values, nodata, f64::from),
        DecodingResult::I32(values) => of(values, nodata, f64::from),
        DecodingResult::I64(values) => of(values, nodata, |value| value as f64),
        DecodingResult::F16(values) => {
            of(values, nodata.map(|void| half::f16::from_f64(void).into()), f64::from)
        }
        DecodingResult::F32(values) => {
            of(values, nodata.map(|void| f64::from(void as f32)), f64::from)
        }
        DecodingResult::F64(values) => of(values, nodata, f64::from),
    }
}
