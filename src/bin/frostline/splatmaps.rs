//! Reading authored splatmaps from PNGs.

use std::path::{Path, PathBuf};

use frostline::SplatmapData;
use frostline::tool::failure::{About, Result};

/// Reads up to two splatmaps. One that is not given is all zero, and zero in both counts as layer 0.
pub fn read(paths: &[PathBuf]) -> Result<[SplatmapData; 2]> {
    if let Some(third) = paths.get(2) {
        return Err("two authored splatmaps hold all eight layers; this is a third").about(third);
    }
    let map = |at: usize| {
        paths.get(at).map_or(Ok(SplatmapData::empty()), |path| read_one(path).about(path))
    };
    Ok([map(0)?, map(1)?])
}

fn read_one(path: &Path) -> Result<SplatmapData> {
    let bytes = std::fs::read(path)?;
    let mut decoder = png::Decoder::new(std::io::Cursor::new(&bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let (width, height) = reader.info().size();
    // Deflate packs at most 1032 bytes into one, so a false size shows before anything is allocated.
    if u64::from(width) * u64::from(height) > frostline::MAX_CELLS.into()
        || reader.info().raw_bytes() / 1032 > bytes.len()
    {
        return Err(format!(
            "its header claims {width}x{height} texels, which is more than it holds or is allowed"
        )
        .into());
    }
    let mut pixels = bytemuck::try_zeroed_vec(reader.output_buffer_size().unwrap_or(usize::MAX))
        .map_err(|()| "out of memory")?;
    let color = reader.next_frame(&mut pixels)?.color_type;
    // A picture with no alpha has no fourth layer, and a gray one has only a first.
    let layers = if color == png::ColorType::GrayscaleAlpha { 1 } else { color.samples() };
    let texel = |pixel: &[u8]| {
        std::array::from_fn::<u8, 4, _>(|layer| if layer < layers { pixel[layer] } else { 0 })
    };
    Ok(SplatmapData::new(pixels.chunks(color.samples()).flat_map(texel).collect(), [width, height]))
}
