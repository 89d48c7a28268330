//! `bindgen FILE.wasm FOLDER NAME`: wasm-bindgen's own command, at the version that the lock file names.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wasm, folder, name] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("expected FILE.wasm FOLDER NAME".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).out_name(name).web(true)?.typescript(true);
    // The package hands over the bytes itself, and a bundler must not go looking for the file.
    bindgen.omit_default_module_path(true).remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}
