//! `gvas-bindgen MODULE.wasm FOLDER` writes the JavaScript for a module, so that nobody need install `wasm-bindgen`.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("give a module and a folder".into()) };
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(module)
        // The worker imports it under this name, whichever crate it comes from.
        .out_name("gvas_wasm")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
