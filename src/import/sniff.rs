//! Telling what a file is: by content where the format has a signature, and otherwise by name.

use super::TerrainFormat;
use super::raster::bad;
use crate::base::error::Result;

const SIGNATURES: [(&[u8], TerrainFormat); 6] = [
    (b"\x89PNG", TerrainFormat::Png),
    (b"II*\0", TerrainFormat::Tiff),
    (b"MM\0*", TerrainFormat::Tiff),
    (b"II+\0", TerrainFormat::Tiff),
    (b"MM\0+", TerrainFormat::Tiff),
    (b"HXMP", TerrainFormat::Hxmp),
];

/// `name` is in lower case.
pub fn sniff(bytes: &[u8], name: &str) -> Result<TerrainFormat> {
    if bytes.is_empty() {
        return Err(bad("the file is empty"));
    }
    if let Some((_, format)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature))
    {
        return Ok(*format);
    }
    let start = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(4096)]).0.to_ascii_lowercase();
    if start.contains("ncols") || start.contains("nrows") {
        return Ok(TerrainFormat::Asc);
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\x1f\x8b\x08") {
        return Err(bad("this is a zip or gzip archive; unpack it first"));
    }
    // A raw file may start with `{` by chance, so JSON overrides the extension only if it has "cells".
    let is_json = start.trim_start().starts_with('{');
    match name.rsplit('.').next() {
        _ if is_json && start.contains("\"cells\"") => Ok(TerrainFormat::HexmapJson),
        Some("raw" | "r16" | "r32") => Ok(TerrainFormat::Raw),
        Some("hgt") => Ok(TerrainFormat::Hgt),
        _ if is_json => Ok(TerrainFormat::HexmapJson),
        _ => Err(bad(
            "this is not a PNG, TIFF, ESRI ASCII grid or hex-world map, and is not named .raw, .r16, .r32 or .hgt",
        )),
    }
}
