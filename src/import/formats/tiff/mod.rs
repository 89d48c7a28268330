//! TIFF and GeoTIFF: the first band of the first image, and its mask.

mod chunks;
mod geokeys;
mod repack;

use std::io::Cursor;

use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::pixels::{self, VOID};
use crate::base::error::{Error, Result};
use crate::import::gis::read_xml;
use crate::import::raster::{CONVERT, Guesses, Raster, USUAL_VOIDS, bad};
use crate::import::{ImportOptions, Units};
use chunks::Chunks;

type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

const GDAL_METADATA: Tag = Tag::Unknown(42_112);
const BOTTOM_UP: u32 = 4;
/// The `NewSubfileType` of a mask at full size.
const MASK: u32 = 4;
/// A mask comes after the image, or after its few smaller copies.
const MOST_IMAGES: usize = 64;

fn explain(error: TiffError) -> Error {
    match error {
        TiffError::IoError(_) => bad("the TIFF is cut short or damaged"),
        TiffError::UnsupportedError(what) => {
            bad(format_args!("this kind of TIFF is not supported ({what}); {CONVERT}"))
        }
        other => bad(format_args!("the TIFF is damaged: {other}")),
    }
}

pub fn read(bytes: &[u8], options: &ImportOptions, guesses: Guesses) -> Result<Raster> {
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(explain)?;
    let colour = decoder.colortype().map_err(explain);
    let is_rgb = matches!(colour, Ok(ColorType::RGB(_) | ColorType::RGBA(_)));
    let nodata = decoder.get_tag_ascii_string(Tag::GdalNodata).ok();
    let nodata: Option<f64> = nodata.and_then(|text| text.trim().replace(',', ".").parse().ok());
    // The first extra sample is alpha if it is marked 1 (premultiplied) or 2 (straight).
    let has_alpha = decoder
        .get_tag_u16_vec(Tag::ExtraSamples)
        .is_ok_and(|extra| matches!(extra[..], [1 | 2, ..]));
    let colours = if is_rgb { 3 } else { 1 };
    let mut chunks = Chunks::new(decoder, colours + usize::from(has_alpha), nodata, guesses)?;
    let colour = colour?;
    let is_bottom_up = check_layout(&mut chunks.decoder, colour)?;
    pixels::check_depth(options.encoding, is_rgb && colour.bit_depth() == 8)?;

    let mut raster = Raster::new(chunks.size, Units::Unitless)?;
    (raster.ceiling, raster.was_read_otherwise) = (chunks.ceiling(), chunks.is_reversed);
    pixels::fill(&mut raster, options.encoding, |sink| {
        chunks.for_each(|at, values| {
            let is_void = values[..colours].iter().all(|&(_, is_nodata)| is_nodata)
                || has_alpha && values[colours].0 == 0.0;
            sink(at, if is_void { VOID } else { [0, 1, 2].map(|at| values[at % colours].0) });
        })
    })?;
    if let ColorType::Multiband { num_samples, .. } = colour
        && usize::from(num_samples) > 1 + usize::from(has_alpha)
    {
        raster.notes.push(format!("the first of {num_samples} bands holds the heights"));
    }
    if nodata.is_none() {
        raster.void(&USUAL_VOIDS);
    }

    let mut decoder = chunks.decoder;
    let xml = decoder.get_tag_ascii_string(GDAL_METADATA).unwrap_or_default();
    let own = geokeys::read(&mut decoder, &mut raster.notes);
    if own.is_some() {
        raster.units = Units::Metres;
    }
    raster.metadata =
        raster.metadata.or(read_xml(&xml, &mut raster.notes)).or(own.unwrap_or_default());
    if seek_mask(&mut decoder)? {
        void_masked(decoder, &mut raster, guesses)?;
    }
    if is_bottom_up {
        raster.flip_rows();
    }
    Ok(raster)
}

/// Refuses an image whose heights cannot be told. Says whether its bottom row comes first.
fn check_layout(decoder: &mut Decoder<'_>, colour: ColorType) -> Result<bool> {
    use ColorType::{Gray, Multiband, RGB, RGBA};
    if !matches!(colour.bit_depth(), 1 | 8 | 16 | 32 | 64)
        || !matches!(colour, Gray(_) | Multiband { .. } | RGB(_) | RGBA(_))
    {
        return Err(bad(format_args!(
            "this TIFF holds {colour:?} pixels; save it as one band of 8, 16 or 32 bits, or {CONVERT}"
        )));
    }
    if decoder.get_tag_u32(Tag::PhotometricInterpretation).is_ok_and(|meaning| meaning == 0) {
        return Err(bad(
            "this TIFF has white as zero, so which way is up is unclear; save it with black as zero",
        ));
    }
    match decoder.get_tag_u32(Tag::Orientation).unwrap_or(1) {
        1 => Ok(false),
        BOTTOM_UP => Ok(true),
        _ => Err(bad("this TIFF is stored turned or mirrored; save it upright")),
    }
}

/// Moves on to the first image's mask, and says whether it has one.
fn seek_mask(decoder: &mut Decoder<'_>) -> Result<bool> {
    for _ in 0..MOST_IMAGES {
        match decoder.more_images().then(|| decoder.next_image()) {
            Some(Ok(())) => match decoder.get_tag_u32(Tag::NewSubfileType) {
                Ok(MASK) => return Ok(true),
                Ok(1..) => {}
                // Another page, whose mask would be its own.
                _ => break,
            },
            Some(Err(error @ TiffError::IoError(_))) => return Err(explain(error)),
            // The end, or a thumbnail of a kind that cannot be read.
            _ => break,
        }
    }
    Ok(false)
}

/// Applies a mask that is a TIFF of its own, as GDAL's `.msk` is.
pub fn apply_mask(bytes: &[u8], raster: &mut Raster, guesses: Guesses) -> Result<()> {
    void_masked(Decoder::new(Cursor::new(bytes)).map_err(explain)?, raster, guesses)
}

fn void_masked(mask: Decoder<'_>, raster: &mut Raster, guesses: Guesses) -> Result<()> {
    let mut chunks = Chunks::new(mask, 1, None, guesses)?;
    raster.was_read_otherwise |= chunks.is_reversed;
    if chunks.size != raster.size {
        return Err(bad("the mask of voids is not the size of the heights"));
    }
    chunks.for_each(|at, values| {
        if values[0].0 == 0.0 {
            raster.samples[at] = f32::NAN;
        }
    })
}
