//! Puts the part of the package that is written in Python into `OUT_DIR`. Maturin takes it from there into the wheel of
//! another crate, which so needs no copy of it.

use std::path::Path;
use std::{env, fs, io};

const SOURCES: &str = "../gvas_codec";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={SOURCES}");
    let output = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    // A file that an earlier version had must not stay.
    fs::remove_dir_all(&output)?;
    copy_the_sources(Path::new(SOURCES), Path::new(&output))
}

fn copy_the_sources(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (source, target) = (entry.path(), to.join(entry.file_name()));
        if source.is_dir() {
            copy_the_sources(&source, &target)?;
        } else if source.extension().is_some_and(|ending| ending == "py" || ending == "pyi") {
            fs::copy(source, target)?;
        }
    }
    Ok(())
}
