//! PNG. Samples are taken as stored: gamma and colour profiles would distort the heights.

use std::io::Cursor;

use png::{BitDepth, DecodingError, Transformations};

use super::raster::{Raster, bad, cut_short};
use super::{ImportOptions, pixels};
use crate::base::error::{Error, Result};
use crate::base::size::{Size, zeroed};

/// The most bytes that deflate packs into one.
pub const DEFLATE_RATIO: usize = 1032;

fn explain(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(_) => bad("the PNG is cut short"),
        other => bad(format_args!("the PNG is damaged: {other}")),
    }
}

pub fn read(bytes: &[u8], options: &ImportOptions) -> Result<Raster> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(explain)?;
    let size = Size::new(header.width, header.height)?;
    let has_end = bytes.windows(4).rev().any(|chunk| chunk == b"IEND");
    if !has_end || size.cells() / DEFLATE_RATIO * header.bits_per_pixel() / 8 > bytes.len() {
        return Err(cut_short(size));
    }

    let mut reader = decoder.read_info().map_err(explain)?;
    let (colour, depth) = reader.output_color_type();
    let (channels, width) = (colour.samples(), if depth == BitDepth::Sixteen { 2 } else { 1 });
    pixels::check_depth(options.encoding, width == 1 && channels >= 3)?;
    let mut data: Vec<u8> = zeroed(reader.output_buffer_size().unwrap_or(usize::MAX))?;
    reader.next_frame(&mut data).map_err(explain)?;
    reader.finish().map_err(explain)?;

    let channel = |pixel: &[u8], at: usize| {
        pixel[at * width..][..width].iter().fold(0.0, |sum, &byte| sum * 256.0 + f64::from(byte))
    };
    let all = || data.chunks_exact(channels * width);
    // GIS tools mark voids as clear. If every pixel is clear, alpha means something else.
    let is_clear = |pixel: &[u8]| channels % 2 == 0 && channel(pixel, channels - 1) == 0.0;
    let has_voids = !all().all(is_clear);
    let mut raster = Raster::new(size, pixels::units(options.encoding))?;
    for (sample, pixel) in raster.samples.iter_mut().zip(all()) {
        let rgb = [0, 1, 2].map(|at: usize| channel(pixel, if channels >= 3 { at } else { 0 }));
        *sample = if has_voids && is_clear(pixel) {
            f32::NAN
        } else {
            pixels::height_of(rgb, options.encoding)? as f32
        };
    }
    Ok(raster)
}
