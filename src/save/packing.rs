//! Packing bytes that are mostly zero.
//!
//! Deflate alone shrinks by at most 1032 to 1, which is still kilobytes for a large map of zeroes.
//! So stretches of zeroes are first replaced by their length.

use miniz_oxide::{deflate, inflate};

use crate::base::bytes::Reader;
use crate::base::error::{Error, Result};
use crate::base::size::zeroed;

/// Shorter runs of zeroes are left to deflate. The two lengths that replace a run take less room than this,
/// so packing never makes data longer.
const GAP: usize = 16;

/// Deflate's level: higher ones gain little here and take several times as long.
const LEVEL: u8 = 3;

/// All zeroes give no bytes.
pub fn pack(bytes: &[u8]) -> Vec<u8> {
    pack_marked(bytes, bytes)
}

/// Holds those of `bytes` whose mark is not 0, and some that lie between them.
pub fn pack_marked(bytes: &[u8], mut marks: &[u8]) -> Vec<u8> {
    let mut stream = Vec::new();
    loop {
        let zeroes = leading_zeroes(marks);
        if zeroes == marks.len() {
            return if stream.is_empty() {
                stream
            } else {
                deflate::compress_to_vec(&stream, LEVEL)
            };
        }
        marks = &marks[zeroes..];
        let (mut len, mut seen) = (0, 0);
        while seen < marks.len() && seen - len < GAP {
            seen += 1;
            len = if marks[seen - 1] != 0 { seen } else { len };
        }
        write_length(&mut stream, zeroes);
        write_length(&mut stream, len);
        stream.extend_from_slice(&bytes[bytes.len() - marks.len()..][..len]);
        marks = &marks[len..];
    }
}

pub fn unpack(packed: &[u8], len: usize) -> Result<Vec<u8>> {
    let mut bytes: Vec<u8> = zeroed(len)?;
    unpack_over(packed, &mut bytes).map(|()| bytes)
}

/// Writes what was packed into its places, and leaves the other bytes as they are.
pub fn unpack_over(packed: &[u8], bytes: &mut [u8]) -> Result<()> {
    if !packed.is_empty() {
        let stream = inflate::decompress_to_vec_with_limit(packed, bytes.len() + 2 * GAP)
            .map_err(|_| Error::Damaged)?;
        scatter(Reader(&stream), bytes).ok_or(Error::Damaged)?;
    }
    Ok(())
}

fn scatter(mut stream: Reader<'_>, mut into: &mut [u8]) -> Option<()> {
    while !stream.0.is_empty() {
        into.split_off_mut(..read_length(&mut stream)?)?;
        let len = read_length(&mut stream)?;
        into.split_off_mut(..len)?.copy_from_slice(stream.bytes(len).ok()?);
    }
    Some(())
}

fn leading_zeroes(bytes: &[u8]) -> usize {
    let blocks =
        32 * bytes.as_chunks::<32>().0.iter().take_while(|&block| *block == [0; 32]).count();
    blocks + bytes[blocks..].iter().take_while(|&&byte| byte == 0).count()
}

/// LEB128.
fn write_length(stream: &mut Vec<u8>, mut length: usize) {
    while length >= 0x80 {
        stream.push(length as u8 | 0x80);
        length >>= 7;
    }
    stream.push(length as u8);
}

fn read_length(stream: &mut Reader<'_>) -> Option<usize> {
    let mut length = 0u64;
    for shift in (0..35).step_by(7) {
        let byte: u8 = stream.get().ok()?;
        length |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return usize::try_from(length).ok();
        }
    }
    None
}
