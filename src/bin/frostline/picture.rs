//! Encoding a PNG.

use std::io::Write;

use frostline::tool::failure::Result;

/// Writes RGBA bytes as they are, with no colour space and no premultiplying.
pub fn write_png(file: &mut dyn Write, [width, height]: [u32; 2], rgba: &[u8]) -> Result {
    let mut encoder = png::Encoder::new(file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    Ok(writer.finish()?)
}
