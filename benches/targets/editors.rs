//! A user's crate with Palworld's generated module, built and timed with each release.

use crate::table::Rounds;
use crate::{Release, worlds};
use gvas_codec::program::stdout_of;
use gvas_codec::samples::Sample;
use std::path::{Path, PathBuf};
use std::process::Command;

const RELEASE: &str = "The last release";
const ROUNDS: usize = 7;

pub fn run(folder: &Path, corpus: &Path, releases: &[Release; 2]) {
    let crates =
        [0, 1].map(|which| make_a_crate(&folder.join(format!("editor{which}")), corpus, &releases[which]));
    // CPU time hardly depends on what else runs, so the two build side by side.
    let build_both = || {
        std::thread::scope(|scope| {
            crates.each_ref().map(|one| scope.spawn(|| build(one))).map(|one| one.join().unwrap())
        })
    };
    let from_nothing = Rounds::of(1, build_both);
    let again = Rounds::of(3, build_both);
    for (one, features) in crates.iter().zip(["straight", ""]) {
        stdout_of(
            Command::new("cargo")
                .args(["build", "--release", "--bin", "timer", "--features", features])
                .current_dir(one),
        );
    }

    let time = |which: usize, job: &str, file: &str| -> f64 {
        let mut timer = Command::new("taskset");
        timer.args(["--cpu-list", "0"]).arg(crates[which].join("target/release/timer"));
        stdout_of(timer.args([job, file]).current_dir(folder)).trim().parse::<f64>().unwrap() * 1e3
    };
    let worlds = worlds::write(folder, corpus);
    for (work, [ours, theirs], target) in [
        ("Read with all packs decoded", ["decode", "decode"], 2.5),
        ("Read into generated structs by `Codec::typed`", ["straight", "read"], 4.0),
        ("The same by `Save::typed`", ["read", "read"], 4.0),
        ("Write from generated structs", ["write", "write"], 3.0),
    ] {
        for (world, file) in &worlds {
            let rounds = Rounds::of(ROUNDS, || [time(0, ours, file), time(1, theirs, file)]);
            rounds.print(&format!("{work}: {world}"), RELEASE, target, "ms");
        }
    }
    std::fs::write(folder.join("largest.sav"), Sample::largest().0.payload).unwrap();
    for (work, job, file) in [
        ("Read three fields of the grown world", "clocks", "grown.sav"),
        ("Read three fields of each pal in the 73 MB save", "pals", "largest.sav"),
    ] {
        Rounds::of(ROUNDS, || [time(0, job, file), time(0, "decode", file)]).print(
            work,
            "Our own tree",
            1.0,
            "ms",
        );
    }
    from_nothing.print("Release build of the editor, from nothing", RELEASE, 2.0, "CPU s");
    again.print("The same after a change to the editor", RELEASE, 2.0, "CPU s");
}

/// The crate of the release's own `docs/new-game.md`, with the timer as a second program.
fn make_a_crate(folder: &Path, corpus: &Path, release: &Release) -> PathBuf {
    let write = |name: &str, text: &str| std::fs::write(folder.join(name), text).unwrap();
    std::fs::create_dir_all(folder.join("src")).unwrap();
    let runtime = release.source.join("gvas-runtime");
    write(
        "Cargo.toml",
        &include_str!("editor/manifest.toml").replace("\"RUNTIME\"", &format!("{runtime:?}")),
    );
    let guide = std::fs::read_to_string(release.source.join("docs/new-game.md")).unwrap();
    let (_, program) = guide.split_once("```rust,ignore\n").unwrap();
    write("src/main.rs", program.split_once("```").unwrap().0);
    write("src/timer.rs", include_str!("editor/timer.rs"));

    let version = |name: &str, saves: &str, mappings: &str| {
        let [saves, mappings] =
            [saves, &format!("../mappings/{mappings}.usmap")].map(|path| corpus.join(path));
        format!("[[versions]]\nname = {name:?}\nsaves = [{saves:?}]\nmappings = {mappings:?}\n")
    };
    let early = version("Early", "palworld/early", "palworld-early");
    let current = version("Current", "palworld/current", "palworld-1.0");
    write("gvas.toml", &format!("format = 1\noutput = \"src/saves.rs\"\n{early}{current}"));
    stdout_of(Command::new(&release.command).args(["schema", "generate"]).current_dir(folder));
    stdout_of(Command::new("cargo").arg("fetch").current_dir(folder));
    folder.to_owned()
}

/// Builds the editor as if it had just been changed, and returns the CPU seconds.
fn build(folder: &Path) -> f64 {
    let main = folder.join("src/main.rs");
    std::fs::write(&main, std::fs::read(&main).unwrap()).unwrap();
    let arguments = "-f %U,%S -o seconds cargo build --release --bin pal-editor";
    stdout_of(Command::new("/usr/bin/time").args(arguments.split(' ')).current_dir(folder));
    let seconds = std::fs::read_to_string(folder.join("seconds")).unwrap();
    seconds.trim().split(',').map(|part| part.parse::<f64>().unwrap()).sum()
}
