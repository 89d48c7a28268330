//! Telling what a file is: by content where the format has a signature, and otherwise by name.

use image::ImageFormat;

use super::TerrainFormat;
use super::formats::is_archive;
use super::raster::{CONVERT, bad};
use crate::base::error::{Error, Result};

/// Signatures that no headerless file is likely to start with by chance.
const SIGNATURES: [(&[u8], TerrainFormat); 7] = [
    (b"\x89PNG", TerrainFormat::Png),
    (b"II*\0", TerrainFormat::Tiff),
    (b"MM\0*", TerrainFormat::Tiff),
    (b"II+\0", TerrainFormat::Tiff),
    (b"MM\0+", TerrainFormat::Tiff),
    (b"HXMP", TerrainFormat::Hxmp),
    (b"v/1\x01\x02", TerrainFormat::Exr),
];

/// A format's name, signatures, and extensions.
type Known = (&'static str, &'static [&'static [u8]], &'static [&'static str]);

/// Formats that GDAL can convert.
const GIS_FORMATS: [Known; 22] = [
    ("netCDF", &[b"CDF\x01", b"CDF\x02", b"CDF\x05"], &["nc", "nc4"]),
    ("Bathymetry Attributed Grid", &[], &["bag"]),
    ("HDF or netCDF-4", &[b"\x89HDF", b"\x0e\x03\x13\x01"], &["hdf", "h5", "he5"]),
    ("Erdas Imagine", &[b"EHFA_HEADER"], &["img"]),
    ("DTED", &[b"UHL1"], &["dt0", "dt1", "dt2"]),
    ("USGS DEM", &[], &["dem"]),
    ("ESRI BIL, GridFloat or ENVI", &[b"ENVI"], &["bil", "bip", "bsq", "flt", "hdr"]),
    ("Arc/Info binary grid", &[b"GRID1.2"], &["adf"]),
    ("GeoPackage or MBTiles", &[b"SQLite format 3"], &["gpkg", "mbtiles"]),
    ("JPEG 2000", &[b"\0\0\0\x0cjP", b"\xff\x4f\xff\x51"], &["jp2", "j2k"]),
    ("XYZ", &[], &["xyz", "csv"]),
    ("GDAL VRT", &[b"<VRTDataset"], &["vrt"]),
    ("Surfer or GMT grid", &[b"DSAA", b"DSBB", b"DSRB"], &["grd"]),
    ("Binary Terrain", &[b"binterr"], &["bt"]),
    ("Terragen", &[b"TERRAGEN"], &["ter"]),
    ("HF2", &[b"HF2\0"], &["hf2", "hfz"]),
    ("GRIB", &[b"GRIB"], &["grb", "grb2", "grib", "grib2"]),
    ("SAGA grid", &[], &["sdat", "sgrd"]),
    ("Idrisi", &[], &["rst"]),
    ("GRASS ASCII grid", &[b"north:"], &[]),
    ("ER Mapper", &[], &["ers", "ecw"]),
    ("MrSID", &[b"msid"], &["sid"]),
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
    let extension = name.rsplit('.').next().unwrap_or_default();
    if is_archive(bytes) && extension != "hfz" {
        return Ok(TerrainFormat::Hgt);
    }
    let start = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(4096)]).0.to_ascii_lowercase();
    // The header file of a binary grid has these words too.
    if (start.contains("ncols") || start.contains("nrows")) && extension != "hdr" {
        return Ok(TerrainFormat::Asc);
    }
    // A raw file may start with `{` by chance, so JSON overrides the extension only if it has "cells".
    let is_json = start.trim_start().starts_with('{');
    match (extension, image::guess_format(bytes)) {
        _ if is_json && start.contains("\"cells\"") => Ok(TerrainFormat::HexmapJson),
        ("raw" | "r8" | "r16" | "r32", _) => Ok(TerrainFormat::Raw),
        ("hgt", _) => Ok(TerrainFormat::Hgt),
        (_, Ok(ImageFormat::Bmp)) => Ok(TerrainFormat::Bmp),
        (_, Ok(ImageFormat::Pnm)) => Ok(TerrainFormat::Pnm),
        (_, Ok(ImageFormat::Jpeg)) => Ok(TerrainFormat::Jpeg),
        (_, Ok(ImageFormat::WebP)) => Ok(TerrainFormat::WebP),
        ("tga", _) => Ok(TerrainFormat::Tga),
        _ if is_json => Ok(TerrainFormat::HexmapJson),
        (_, Ok(other)) if other != ImageFormat::Ico => {
            let name = format!("{other:?}").to_uppercase();
            Err(bad(format_args!("{name} pictures are not read; save it as a PNG or an EXR")))
        }
        _ => Err(unread(bytes, extension)),
    }
}

/// Says what to do with a file in no format that is read.
fn unread(bytes: &[u8], extension: &str) -> Error {
    let by_name = GIS_FORMATS.iter().find(|(.., extensions)| extensions.contains(&extension));
    let by_content = GIS_FORMATS
        .iter()
        .find(|(_, signatures, _)| signatures.iter().any(|start| bytes.starts_with(start)));
    match by_content.or(by_name) {
        Some((format, ..)) => bad(format_args!("{format} files are not read; {CONVERT}")),
        None if ["7z", "bz2", "rar", "tar", "xz", "zst"].contains(&extension) => {
            bad(format_args!("this is a .{extension} archive; unpack it first"))
        }
        None => bad(format_args!(
            "this is not a PNG, TIFF, EXR, BMP, PGM, JPEG, WebP, ESRI ASCII grid or hex-world map, and is \
             not named .raw, .r8, .r16, .r32, .hgt or .tga; if it is a GIS file, {CONVERT}"
        )),
    }
}
