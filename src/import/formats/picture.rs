//! PNG, BMP, TGA, PGM, JPEG and WebP. Samples are taken as stored: gamma and colour profiles would
//! distort the heights.

use std::fmt::Display;
use std::io::{Cursor, ErrorKind};

use image::codecs::{bmp, png, pnm, tga, webp};
use image::{ImageDecoder, ImageError, ImageResult, Limits};
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::pixels::{self, VOID};
use crate::base::error::{Error, Result};
use crate::base::size::{Size, zeroed};
use crate::import::raster::{DEFLATE_RATIO, Raster, bad, cut_short, make_room};
use crate::import::{ImportOptions, TerrainFormat, Units};

/// What the JPEG and WebP decoders take for themselves, at most.
const WORKING_BYTES_A_PIXEL: usize = 8;

struct Picture {
    size: Size,
    /// Gray or red, green and blue; then alpha, if the count is even.
    channels: usize,
    /// The bytes in one channel of one pixel: 1, or 2 in the host's order.
    depth: usize,
    data: Vec<u8>,
    /// The value that the file stores for white.
    white: f64,
}

pub fn read(format: TerrainFormat, bytes: &[u8], options: &ImportOptions) -> Result<Raster> {
    let Picture { size, channels, depth, data, white } =
        if format == TerrainFormat::Jpeg { decode_jpeg(bytes) } else { decode(format, bytes) }?;
    pixels::check_depth(options.encoding, depth == 1 && channels >= 3)?;
    // A PGM's white may be any value, and the decoder stretches it to fill the bytes.
    let scale = white / full(depth);
    let channel = |pixel: &[u8], at: usize| match pixel[at * depth..][..depth] {
        [a, b] => (f64::from(u16::from_ne_bytes([a, b])) * scale).round(),
        ref byte => (f64::from(byte[0]) * scale).round(),
    };
    let all = || data.chunks_exact(channels * depth);
    // GIS tools mark voids as clear. If every pixel is clear, alpha means something else.
    let is_clear = |pixel: &[u8]| channels % 2 == 0 && channel(pixel, channels - 1) == 0.0;
    let has_voids = !all().all(is_clear);
    let colour = |pixel: &[u8]| match channels {
        _ if has_voids && is_clear(pixel) => VOID,
        1 | 2 => [channel(pixel, 0); 3],
        _ => [0, 1, 2].map(|at| channel(pixel, at)),
    };
    let mut raster = Raster { ceiling: Some(white), ..Raster::new(size, Units::Unitless)? };
    pixels::fill(&mut raster, options.encoding, |sink| {
        all().enumerate().for_each(|(at, pixel)| sink(at, colour(pixel)));
        Ok(())
    })?;
    Ok(raster)
}

fn full(depth: usize) -> f64 {
    if depth == 1 { 255.0 } else { 65_535.0 }
}

/// The size that a header gives, if a file of this length could hold it.
fn checked_size(format: TerrainFormat, (width, height): (u32, u32), bytes: &[u8]) -> Result<Size> {
    let size = Size::new(width, height)?;
    let (most_pixels_a_byte, is_whole) = match format {
        TerrainFormat::Png => {
            let (bits, has_end) = (bytes[24], bytes.windows(4).rev().any(|chunk| chunk == b"IEND"));
            (DEFLATE_RATIO * 8 / usize::from(bits), has_end)
        }
        // A run of 255 in two bytes.
        TerrainFormat::Bmp | TerrainFormat::Tga => (128, true),
        TerrainFormat::Pnm => (8, true),
        // A bit for each block of 64.
        TerrainFormat::Jpeg => (512, true),
        // A flat WebP of any size takes some 30 bytes, so this allows those up to 4096².
        _ => {
            let stated = u32::from_le_bytes([bytes[4], bytes[5], bytes[6], bytes[7]]) as usize;
            (if size.cells() <= 1 << 24 { usize::MAX } else { 4096 }, stated <= bytes.len() - 8)
        }
    };
    let fits = size.cells() / most_pixels_a_byte <= bytes.len();
    if is_whole && fits { Ok(size) } else { Err(cut_short(size)) }
}

fn damaged(format: TerrainFormat, cause: impl Display) -> Error {
    let name = format.to_string().to_uppercase();
    bad(format_args!("the {name} is cut short or damaged: {}", cause.to_string().trim()))
}

/// The decoder, and for a PGM the value of white.
fn open(
    format: TerrainFormat,
    bytes: &[u8],
) -> ImageResult<(Box<dyn ImageDecoder + '_>, Option<u32>)> {
    let file = Cursor::new(bytes);
    Ok(match format {
        TerrainFormat::Png => {
            // This bounds the text and profiles that a PNG may carry, and not its pixels.
            let mut limits = Limits::default();
            limits.max_alloc = Some(64 << 20);
            (Box::new(png::PngDecoder::with_limits(file, limits)?), None)
        }
        TerrainFormat::Bmp => (Box::new(bmp::BmpDecoder::new(file)?), None),
        TerrainFormat::Tga => (Box::new(tga::TgaDecoder::new(file)?), None),
        TerrainFormat::Pnm => {
            let decoder = pnm::PnmDecoder::new(file)?;
            let white = decoder.header().maximal_sample();
            (Box::new(decoder), Some(white))
        }
        _ => (Box::new(webp::WebPDecoder::new(file)?), None),
    })
}

fn decode(format: TerrainFormat, bytes: &[u8]) -> Result<Picture> {
    let explain = |error: ImageError| match error {
        ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            bad(format_args!("the {} is cut short", format.to_string().to_uppercase()))
        }
        ImageError::Unsupported(what) => bad(format_args!("{what}; save it as a PNG")),
        other => damaged(format, other),
    };
    let (decoder, white) = open(format, bytes).map_err(explain)?;
    let size = checked_size(format, decoder.dimensions(), bytes)?;
    let colour = decoder.color_type();
    let channels = usize::from(colour.channel_count());
    let depth = usize::from(colour.bytes_per_pixel()) / channels;
    let mut data = zeroed(size.cells().saturating_mul(channels * depth))?;
    if format == TerrainFormat::WebP {
        make_room(size.cells().saturating_mul(WORKING_BYTES_A_PIXEL))?;
    }
    decoder.read_image_boxed(&mut data).map_err(explain)?;
    Ok(Picture { size, channels, depth, data, white: white.map_or(full(depth), f64::from) })
}

/// `image` would fill what is missing of a JPEG with gray, so its decoder is used directly, and strictly.
fn decode_jpeg(bytes: &[u8]) -> Result<Picture> {
    let format = TerrainFormat::Jpeg;
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().map_err(|error| damaged(format, error))?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let size = checked_size(format, (width as u32, height as u32), bytes)?;
    let mut data = zeroed(3 * size.cells())?;
    make_room(size.cells().saturating_mul(WORKING_BYTES_A_PIXEL))?;
    decoder.decode_into(&mut data).map_err(|error| damaged(format, error))?;
    Ok(Picture { size, channels: 3, depth: 1, data, white: 255.0 })
}
