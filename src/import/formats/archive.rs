//! An SRTM tile inside a zip or gzip file, which is how they are published.

use std::fmt::Display;
use std::io::{Cursor, Read};

use crate::base::error::{Error, Result};
use crate::base::size::zeroed;
use crate::import::raster::{DEFLATE_RATIO, bad};

const ZIP: &[u8] = b"PK\x03\x04";
const GZIP: &[u8] = b"\x1f\x8b\x08";

pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(GZIP)
}

/// The tile's name, in lower case, and its bytes. `check` is given its length before anything is inflated.
pub fn unpack(
    bytes: &[u8],
    name: &str,
    check: impl Fn(u64) -> Result<()>,
) -> Result<(String, Vec<u8>)> {
    let inflate = |stream: &mut dyn Read, len: u64| {
        if len / DEFLATE_RATIO as u64 > bytes.len() as u64 {
            return Err(damaged(format_args!("it cannot hold the {len} bytes that it claims")));
        }
        check(len)?;
        let mut tile = zeroed(len as usize)?;
        stream.read_exact(&mut tile).map_err(damaged)?;
        // Reading past the end is what makes the decoder test the checksum.
        match stream.read(&mut [0]).map_err(damaged)? {
            0 => Ok(tile),
            _ => Err(damaged("it holds more than it claims")),
        }
    };
    if bytes.starts_with(GZIP) {
        let mut stream = flate2::bufread::MultiGzDecoder::new(bytes);
        let inner = stream.header().and_then(|header| header.filename()).unwrap_or_default();
        let names = format!("{name}/{}", String::from_utf8_lossy(inner).to_lowercase());
        if !names.contains(".hgt") {
            return Err(holds_no_tile());
        }
        let len = bytes.last_chunk().map_or(0, |&len| u32::from_le_bytes(len));
        return Ok((names, inflate(&mut stream, len.into())?));
    }

    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let name_at = |at: usize| Some(zip.name_for_index(at)?.ok()?.to_lowercase());
    // macOS adds a file named `._` and so on for each real one.
    let tiles: Vec<(usize, String)> = (0..zip.len())
        .filter_map(|at| Some((at, name_at(at)?.rsplit('/').next()?.to_owned())))
        .filter(|(_, inner)| inner.ends_with(".hgt") && !inner.starts_with("._"))
        .collect();
    match &tiles[..] {
        [] => Err(holds_no_tile()),
        [(at, inner)] => {
            let mut stream =
                zip.by_index(*at).map_err(|error| bad(format_args!("{error}; unpack it first")))?;
            let len = stream.size();
            Ok((format!("{inner}/{name}"), inflate(&mut stream, len)?))
        }
        _ => Err(bad(format_args!("this archive holds {} tiles; unpack it first", tiles.len()))),
    }
}

fn holds_no_tile() -> Error {
    bad("this is a zip or gzip archive, and not of an .hgt file; unpack it first")
}

fn damaged(cause: impl Display) -> Error {
    bad(format_args!("the archive is cut short or damaged: {cause}"))
}
