//! Whole processes: `gvas` beside its last release and beside other programs.
//!
//! `benches/commands` installs those and runs this. Arguments pick the parts by name.

#[path = "../cost/mod.rs"]
mod cost;
mod growth;
mod released;
mod save_tools;
mod table;
mod uesave;

use std::path::Path;

const GVAS: &str = env!("CARGO_BIN_EXE_gvas");

/// A part is given an empty folder to work in.
type Part = fn(&Path);

const PARTS: [(&str, Part); 4] = [
    ("released", released::run),
    ("uesave", uesave::run),
    ("palworld-save-tools", save_tools::run),
    ("growth", growth::run),
];

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, run) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            run(tempfile::tempdir().unwrap().path());
            println!();
        }
    }
}
