//! Builds the saves in `fixtures/` from nothing.
//!
//! Run it with `cargo run --example rebuild_fixtures`.

mod saves;

use gvas_codec::Verified;

fn main() -> gvas_runtime::Result<()> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    for (name, save) in saves::all()? {
        std::fs::write(folder.join(name), save.encode_verified()?.bytes)?;
        println!("wrote fixtures/{name}");
    }
    Ok(())
}
