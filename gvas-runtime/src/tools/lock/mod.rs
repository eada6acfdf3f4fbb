//! The text of `schema/layouts.lock`, which changes whenever the bytes of a save would.
//!
//! The derived layouts describe themselves. What they leave to a table or a constant is listed after
//! them, and the codecs that are written by hand show the bytes of some samples.

pub(crate) mod layouts;
mod samples;
mod tables;

pub use layouts::is_missing_from_the_lock;

const HEAD: &str =
    "# All that decides the bytes of a save, written by `cargo regenerate`. Do not edit.\n# format 1\n";

/// The text of `schema/layouts.lock`.
pub fn lock_text() -> String {
    let sections = [
        ("Constants", tables::constants()),
        ("Custom versions that gates test", tables::custom_versions()),
        ("Property types", tables::property_types()),
        ("Native structs", tables::native_structs()),
        ("Structs that inference tries, in order", tables::inferred_structs()),
        ("Where the packs have their layouts", tables::packs()),
        ("Samples of the codecs that are written by hand", samples::all()),
    ];
    let mut text = HEAD.to_owned();
    for layout in layouts::all() {
        text += &format!("\n{layout}");
    }
    for (title, lines) in sections {
        text += &format!("\n# {title}\n{}\n", lines.join("\n"));
    }
    text
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect()
}
