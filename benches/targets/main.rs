//! The table of speed targets in `docs/performance.md`. `benches/targets/run` builds what it needs, and runs it.

mod commands;
#[path = "../../gvas-cli/benches/cost/mod.rs"]
mod cost;
mod editors;
mod library;
#[allow(dead_code, reason = "only one of the peers is compared with here")]
#[path = "../peers/mod.rs"]
mod peers;
mod table;
mod worlds;

use std::path::PathBuf;

/// What is compared: today's code, or the last release.
struct Release {
    command: String,
    source: PathBuf,
}

fn main() {
    let variable = |name: &str| std::env::var(name).ok();
    let (Some(corpus), Some(ours), Some(theirs), Some(source)) =
        (gvas_codec::corpus(), variable("GVAS"), variable("GVAS_RELEASED"), variable("GVAS_RELEASED_SOURCE"))
    else {
        return println!("Skipped the targets, which `benches/targets/run` measures.");
    };
    let releases = [
        Release { command: ours, source: gvas_codec::workspace("") },
        Release { command: theirs, source: source.into() },
    ];
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_wanted = |part: &str| wanted.is_empty() || wanted.iter().any(|wanted| wanted == part);

    table::print_the_head();
    if is_wanted("editors") {
        editors::run(folder, &corpus, &releases);
    }
    if is_wanted("library") {
        library::run();
    }
    if is_wanted("commands") {
        commands::run(folder, &corpus, &releases);
    }
}
