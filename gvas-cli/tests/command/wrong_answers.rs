//! What the commands say about odd and damaged saves is true, and blames the right thing.

use crate::common::Folder;
use gvas_codec::bytes::*;
use serde_json::Value;

fn report(folder: &Folder) -> Value {
    serde_json::from_str(&folder.run("check a.sav --json").stdout).unwrap()
}

#[test]
fn check_calls_damage_so_and_names_salvage() {
    let entry = |number| [ints(&[number, 1, 2, 3]), list(&[int("Level", number)])].concat();
    let mut file = save(&[map("Pals", "Struct", "Struct", &(0..200).map(entry).collect::<Vec<_>>())]);
    assert_eq!(report(&Folder::with(&file))["damaged"], false);
    file[5000..5300].fill(0xA7);
    let folder = Folder::with(&file);
    folder.run("set a.sav New 1 --type Int --dry-run").fails(0, &["this save is damaged"]);
    let ran = folder.run("check a.sav");
    assert!(
        ran.code == 1 && ran.stdout.starts_with("a.sav: damaged") && ran.stdout.contains("gvas salvage"),
        "{}",
        ran.stdout
    );
    assert_eq!((&report(&folder)["damaged"], &report(&folder)["ok"]), (&true.into(), &true.into()));
}

#[test]
fn check_sums_opaque_values_up_by_type() {
    let packed =
        |number: usize| structure(&format!("P{number}"), &format!("Type{}", number % 12), &[0xA7; 5]);
    let folder = Folder::with(&save(&(0..36).map(packed).collect::<Vec<_>>()));
    let summed = folder.run("check a.sav").ok();
    assert_eq!(summed.lines().count(), 2 + 10);
    assert!(
        summed.contains("3 values of type Type0, 15 opaque bytes")
            && summed.ends_with("9 more values, 45 opaque bytes; --all lists each\n")
    );
    assert_eq!(folder.run("check a.sav --all").ok().lines().count(), 2 + 36);
}

#[test]
fn data_outside_the_properties_is_counted_shown_and_compared() {
    let file = |filler| [ints(&[1]), archive(&save(&[])), vec![filler; 10_000]].concat();
    let folder = Folder::with(&file(7));
    assert_eq!(report(&folder)["opaque_bytes"], 10_000);
    let shown = "(no properties)\n(10000 opaque bytes: the game's own data after the compressed stream)\n";
    assert_eq!(folder.run("show a.sav").ok(), shown);
    folder.run("unwrap a.sav -o bare").fails(0, &["10004 bytes of the game's own are not in the output"]);
    folder.write("b.sav", &file(8));
    assert_eq!(folder.run("diff a.sav b.sav").stdout, "the bytes after the compressed stream differ\n");
}

#[test]
fn messages_name_the_cause() {
    let truth = tag("Alive", "Bool", &[0], &[]);
    let folder = Folder::with(&save(&[
        structure("Character", "C", &list(&[int("Money", 1), truth])),
        byte_array("B", &[1, 2, 3]),
    ]));
    folder.run("set a.sav Money 5").fails(1, &["further down there is Character.Money"]);
    folder.run("get a.sav B.Level").fails(1, &["byte array", "its layout is not known"]);
    folder.run("set a.sav Character.Alive yes").fails(2, &["expected true or false"]);
    folder.run(r#"set a.sav Character {"Alive":True}"#).fails(2, &["JSON spells it `true`"]);
    folder.run("set a.sav Character.Alive True").ok();
    assert_eq!(folder.get("Character.Alive"), "true");

    folder.write(
        "a.json",
        folder.run("to-json a.sav").ok().replace("\"ue5_version\": null", "\"ue5_version\": 7").as_bytes(),
    );
    folder
        .run("from-json a.json -o b.sav")
        .fails(2, &["ue5_version: is given, but the values around it say that it is absent"]);
}

const WORLD: &str = "0123456789ABCDEF0123456789ABCDEF";

/// A container of a Palworld store. Its save holds its day, and a later day is newer.
struct Container {
    name: &'static str,
    day: i32,
    state: i32,
    /// The file that holds its blob. The manifest always names the one of all `A`s.
    blob: Option<&'static str>,
}

fn container(name: &'static str, day: i32) -> Container {
    Container { name, day, state: 1, blob: Some("A") }
}

fn store(sync_flags: i32, containers: &[Container]) -> Folder {
    let wide = |text: &str| {
        [ints(&[text.len() as i32]), text.bytes().flat_map(|letter| [letter, 0]).collect()].concat()
    };
    let folder = Folder::new();
    let mut index = [
        ints(&[14, containers.len() as i32]),
        wide(""),
        wide("Pal!App"),
        ints(&[0, 0, sync_flags]),
        wide("id"),
        vec![0; 8],
    ]
    .concat();
    for (number, Container { name, day, state, blob }) in (1..).zip(containers) {
        let name = wide(&format!("{WORLD}-{name}"));
        index.extend(
            [&name[..], &name, &wide("e"), &[1], &ints(&[*state, number, 0, 0, 0, *day, 0, 0, 0, 0, 0])]
                .concat(),
        );
        if let Some(letter) = blob {
            let home = format!("store/{number:08X}{}", "0".repeat(24));
            folder.write(
                &format!("{home}/container.1"),
                &[&ints(&[4, 1])[..], &[0; 128], &[0xAA; 32]].concat(),
            );
            folder.write(&format!("{home}/{}", letter.repeat(32)), &save(&[int("Day", *day)]));
        }
    }
    folder.write("store/containers.index", &index);
    folder
}

fn exported(folder: &Folder) -> Vec<String> {
    let day =
        |name: &String| format!("{name} {}", folder.run(&format!("get out/{WORLD}/{name} Day")).ok().trim());
    folder.names(&format!("out/{WORLD}")).iter().map(day).collect()
}

#[test]
fn the_live_palworld_world_is_exported() {
    let folder = store(
        3,
        &[
            container("Level", 1),
            container("Level-01", 200),
            container("Level-01\0", 150),
            container("Slot1-Level-01", 199),
            Container { state: 3, ..container("LevelMeta", 2) },
            Container { state: 3, blob: None, ..container("Deleted", 3) },
            Container { blob: Some("F"), ..container("WorldOption", 4) },
        ],
    );
    folder
        .run("gamepass to-steam store -o out")
        .fails(0, &["-Level: it is left from before March 2024", "-Slot1-Level-01: it is the game's backup"]);
    assert_eq!(exported(&folder), ["Level.sav 200", "LevelMeta.sav 2", "WorldOption.sav 4"]);
}

#[test]
fn a_bad_container_is_named_and_no_leftover_stands_in_for_it() {
    let folder = store(
        3,
        &[
            container("Level", 1),
            Container { blob: None, ..container("Level-01", 200) },
            container("LocalData", 2),
        ],
    );
    folder.run("gamepass to-steam store -o out").fails(1, &["-Level-01 is not exported"]);
    assert_eq!(exported(&folder), ["LocalData.sav 2"]);
}

#[test]
fn a_deleted_world_does_not_bring_its_leftover_back() {
    let folder =
        store(3, &[container("Level", 1), Container { state: 3, blob: None, ..container("Level-01", 200) }]);
    folder.run("gamepass to-steam store -o out").fails(2, &["left from before March 2024", "holds no save"]);
}

#[test]
fn a_conflict_can_be_overridden_for_reading() {
    let folder = store(19, &[container("Level-01", 2)]);
    for line in ["gamepass list store", "gamepass to-steam store -o out"] {
        folder.run(line).fails(2, &["in conflict", "--force"]);
        folder.run(&format!("{line} --force")).fails(0, &["warning", "in conflict"]);
    }
    assert_eq!(exported(&folder), ["Level.sav 2"]);
}
