//! Compresses its input with LZMA.

use lzma_rust2::{LzmaOptions, LzmaWriter};
use std::io::{Read, Write};

fn main() -> std::io::Result<()> {
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes)?;
    // Nothing in it is aligned, so a byte's position says nothing about it.
    let options = LzmaOptions {
        pb: 0,
        lc: 1,
        dict_size: 1 << 22,
        nice_len: 273,
        ..LzmaOptions::with_preset(9)
    };
    let mut packed =
        LzmaWriter::new_use_header(std::io::stdout(), &options, Some(bytes.len() as u64))?;
    packed.write_all(&bytes)?;
    packed.finish()?.flush()
}
