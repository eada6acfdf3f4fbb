//! `gvas new`, and the guide that starts from it. The crates are built by Cargo, as a user's would be.

use crate::common::{self, Folder, Ran};
use gvas_codec::bytes::*;
use gvas_codec::workspace;
use std::fs;
use std::process::Command;
use std::sync::Mutex;

/// The crates share a folder for their builds, so that the library is compiled once.
static BUILDS: Mutex<()> = Mutex::new(());

fn cargo(folder: &Folder, name: &str, line: &str) -> Ran {
    let _alone = BUILDS.lock();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["--quiet", "--offline"]).args(line.split(' ')).current_dir(folder.path(name));
    common::run(
        cargo.env("CARGO_TARGET_DIR", workspace("target/new-crates")).env("CARGO_PROFILE_DEV_DEBUG", "false"),
    )
}

fn new(folder: &Folder, line: &str) -> Ran {
    common::run(folder.command(line).arg("--path").arg(workspace("")))
}

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

#[test]
fn a_new_crate_passes_its_test_and_edits_a_packed_field_once_it_has_the_layouts() {
    let folder = Folder::new();
    folder.write("mine/Slot1.sav", &fs::read(workspace("examples/moon-farm/Slot1.sav")).unwrap());
    folder.write("mine/Telemetry.sav", b"{\"crashes\": 0}");
    let made = new(&folder, "new moon --from mine");
    assert!(made.stderr.contains("Telemetry.sav"), "{}", made.stderr);
    made.ok();
    assert_eq!(folder.names("moon/saves"), ["Slot1.sav"]);
    assert!(text(&folder, "moon/src/pack.rs").contains(r#".structure_at::<PlotsValue>("Plots[*].value")"#));
    assert!(cargo(&folder, "moon", "test --test round_trip").ok().contains("1 passed"));
    cargo(&folder, "moon", "run -- schema generate --check").ok();

    fs::copy(workspace("examples/moon-farm/src/pack.rs"), folder.path("moon/src/pack.rs")).unwrap();
    cargo(&folder, "moon", "run -- set saves/Slot1.sav Plots[0].value.kind barley -o edited.sav").ok();
    let edited = folder.read("moon/edited.sav");
    let (save, checksum) = edited[8..].split_at(edited.len() - 12);
    assert_eq!((&edited[4..8], checksum), (&size(save)[..], &gvas_codec::games::frames::crc32(save)[..]));
    let crop = [string("barley"), vec![30, 0, 1]].concat();
    assert!(save.windows(crop.len()).any(|bytes| bytes == crop));
}

/// What a paragraph of Rust declares. A later one that declares the same takes its place.
fn subject_of(item: &str) -> &str {
    item.lines().find(|line| !line.starts_with('#')).unwrap()
}

/// Each block of Rust changes the pack, and each command must print what the guide shows. `GVAS_REFRESH=1` rewrites that.
#[test]
fn the_guide_to_a_whole_file_runs() {
    let guide = fs::read_to_string(workspace("docs/whole-file.md")).unwrap().replace("\r\n", "\n");
    let folder = Folder::new();
    folder.write("Port.dat", &fs::read(workspace("examples/starport/Port.dat")).unwrap());
    let run = |line: &str| match line.split_once(' ').unwrap() {
        ("cargo", arguments) => cargo(&folder, "starport", arguments).ok(),
        // The dependencies of the package and the page are not at hand here. `.ci/ship` builds those.
        ("gvas", arguments) if arguments.starts_with("new ") => {
            new(&folder, &arguments.replace(" --python --page", "")).ok()
        }
        ("gvas", arguments) => folder.run(arguments).ok(),
        _ => String::new(),
    };
    let (mut items, mut blocks) = (Vec::<&str>::new(), Vec::new());
    for block in guide.split("```") {
        blocks.push(block.to_owned());
        match block.split_once('\n') {
            Some(("rust,ignore", code)) => {
                for item in code.split("\n\n") {
                    items.retain(|earlier| subject_of(earlier) != subject_of(item));
                    items.push(item);
                }
                folder.write("starport/src/pack.rs", items.join("\n\n").as_bytes());
            }
            Some(("sh", lines)) => lines.lines().for_each(|line| _ = run(line)),
            Some(("console", session)) => {
                let commands = session.lines().filter_map(|line| line.strip_prefix("$ "));
                let printed =
                    commands.map(|line| format!("$ {line}\n{}", run(line).replace("saves\\", "saves/")));
                *blocks.last_mut().unwrap() = format!("console\n{}", String::from_iter(printed));
            }
            _ => {}
        }
    }
    if std::env::var_os("GVAS_REFRESH").is_some() {
        fs::write(workspace("docs/whole-file.md"), blocks.join("```")).unwrap();
    }
    assert_eq!(blocks.join("```"), guide);
    assert!(text(&folder, "starport/src/saves.rs").contains("pub struct Barge {"));
}

#[test]
fn the_package_and_the_page_bring_no_copy_of_the_library() {
    let folder = Folder::with(&save(&[int("Gold", 1)]));
    folder.run("new My_Game --from a.sav --python --page --git https://example.org/gvas.git").ok();
    let expected = ".gitignore Cargo.toml README.md build-page.js gvas.toml package.json pyproject.toml python saves src tests";
    assert_eq!(folder.names("My_Game").join(" "), expected);
    assert_eq!(folder.names("My_Game/python/my_game"), ["py.typed"]);
    let manifest = text(&folder, "My_Game/Cargo.toml");
    assert_eq!(manifest.matches(r#"{ git = "https://example.org/gvas.git""#).count(), 4, "{manifest}");
}

#[test]
fn a_refusal_leaves_nothing_behind() {
    let folder = Folder::with(&save(&[]));
    folder.write("taken/note.txt", b"mine");
    folder.write("empty/nothing.sav", b"");
    folder.write("taken/cut.sav", &save(&[])[..30]);
    new(&folder, "new game --from taken").fails(2, &["cut.sav", "truncated"]);
    new(&folder, "new taken --from a.sav").fails(2, &["exists already"]);
    new(&folder, "new 2077 --from a.sav").fails(2, &["cannot be the name of a crate"]);
    new(&folder, "new game --from missing.sav").fails(2, &["missing.sav"]);
    new(&folder, "new game --from empty").fails(2, &["no file with any bytes"]);
    folder.run("new game --from a.sav --path taken").fails(2, &["no clone"]);
    assert_eq!(folder.names("").join(" "), "a.sav empty taken");
}
