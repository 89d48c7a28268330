//! Reading a gray PNG's samples.

use crate::console::Result;

/// Width, height and samples.
pub fn read(bytes: &[u8]) -> Result<(u32, u32, Vec<f32>)> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info()?;
    let (width, height) = reader.info().size();
    if u64::from(width) * u64::from(height) > frostline::MAX_CELLS.into() {
        return Err("the map has too many cells".into());
    }
    let mut pixels = vec![0; reader.output_buffer_size().ok_or("the map is too large")?];
    reader.next_frame(&mut pixels)?;
    let samples = match reader.output_color_type() {
        (png::ColorType::Grayscale, png::BitDepth::Eight) => {
            pixels.into_iter().map(f32::from).collect()
        }
        (png::ColorType::Grayscale, png::BitDepth::Sixteen) => {
            pixels.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair).into()).collect()
        }
        _ => return Err("expected an 8- or 16-bit gray PNG".into()),
    };
    Ok((width, height, samples))
}
