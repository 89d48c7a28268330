//! `bindgen FILE.wasm FOLDER NAME`: wasm-bindgen's own command, at the version that the lock file names.
//! It leaves the WebAssembly compressed with LZMA.

use std::io::Write;

use lzma_rust2::{LzmaOptions, LzmaWriter};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wasm, folder, name] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("expected FILE.wasm FOLDER NAME".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).out_name(name).web(true)?.typescript(true);
    // The package hands over the bytes itself, and a bundler must not go looking for the file.
    bindgen.omit_default_module_path(true).remove_name_section(true).remove_producers_section(true);
    bindgen.generate(folder)?;
    let file = format!("{folder}/{name}_bg.wasm");
    let bytes = std::fs::read(&file)?;
    // Instructions are not aligned, so a byte's position says nothing about it.
    let options = LzmaOptions {
        pb: 0,
        lc: 4,
        dict_size: 1 << 22,
        nice_len: 273,
        ..LzmaOptions::with_preset(9)
    };
    let mut packed = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    packed.write_all(&bytes)?;
    Ok(std::fs::write(&file, packed.finish()?)?)
}
