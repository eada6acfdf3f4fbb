//! `--mappings`, `gvas convert`, `gvas schema generate`, and `gvas schema diff` of mappings and nested data.

use crate::common::{Folder, run};
use gvas_codec::bytes::*;
use gvas_codec::corpus;
use gvas_codec::usmap::*;

fn game() -> Folder {
    let pet =
        [string("Rex"), list(&[tag("Mood", "Enum", &string("EMood"), &string("EMood::Calm"))])].concat();
    let folder = Folder::with(&save(&[
        map("Marks", "Int", "Struct", &[ints(&[7, 0x0403_0201])]),
        map("Pets", "Name", "Struct", &[pet]),
    ]));
    folder.write("a.usmap", &of_the_test_game(4).file());
    folder
}

#[test]
fn mappings_come_from_the_flag_or_the_variable() {
    let folder = game();
    let with_variable = |line: &str, value: &str| run(folder.command(line).env("GVAS_MAPPINGS", value));
    assert_eq!(folder.run("get a.sav Marks[0].value.r --mappings a.usmap").ok(), "3\n");
    assert_eq!(with_variable("get a.sav Marks[0].value.r", "a.usmap").ok(), "3\n");
    assert!(with_variable("show a.sav", "a.usmap").ok().contains("Map<Name, Pet>"));
    with_variable("get a.sav Marks[0].value.r", "").fails(1, &["nothing matches"]);
    with_variable("show a.sav", "a.sav").fails(2, &["a.sav", "not a .usmap"]);
    with_variable("completions bash", "none.usmap").ok();
}

#[test]
fn set_adds_declared_members_and_checks_enums() {
    let folder = game();
    let before = folder.read("a.sav");
    folder.run("set a.sav Gold 5").fails(1, &["--mappings"]);
    folder
        .run("set a.sav Gold 5 Pets[0].value.Mood Angy --mappings a.usmap")
        .fails(2, &["did you mean `Angry`?"]);
    assert_eq!(folder.read("a.sav"), before);
    folder.run("set a.sav Gold 5 Pets[0].value.Age 3 --mappings a.usmap").ok();
    assert_eq!([folder.get("Gold"), folder.get("Pets[0].value.Age")], ["5", "3"]);
}

#[test]
fn convert_writes_only_what_it_can_carry() {
    let folder = game();
    folder
        .run("convert a.sav --to 5.4 -o b.sav")
        .fails(2, &["`Save.Marks`", "`Save.Pets`", "`EMood`", "give --mappings"]);
    folder.run("convert a.sav --to 5.40 -o b.sav").fails(2, &["from 4.0 to"]);
    folder.run("convert a.sav --to 5.4 -o b.sav --mappings a.usmap --dry-run").ok();
    assert_eq!(folder.names(""), ["a.sav", "a.usmap"]);

    folder.run("convert a.sav --to 5.4 -o b.sav --mappings a.usmap").fails(0, &["unverified"]);
    assert!(folder.run("info b.sav").ok().contains("5.4.0"));
    assert_eq!(folder.run("get b.sav Marks[0].value.r").ok(), "3\n");
    folder.run("convert a.sav --like b.sav -o c.sav").ok();
    assert_eq!(folder.read("c.sav"), folder.read("b.sav"));
    folder.run("convert c.sav --like a.sav -o c.sav").ok();
    assert_eq!(
        [folder.read("c.sav"), folder.read("c.sav.bak")],
        [folder.read("a.sav"), folder.read("b.sav")]
    );
}

#[test]
fn generate_writes_the_module_and_checks_it() {
    let folder = game();
    let toml = |output: &str| format!("format = 1\n{output}\n[[versions]]\nname = 'A'\nsaves = ['a.sav']\n");
    folder.write("gvas.toml", toml("output = 'src/saves.rs'").as_bytes());
    folder.run("schema generate --check").fails(1, &["does not exist"]);
    assert_eq!(folder.names(""), ["a.sav", "a.usmap", "gvas.toml"]);
    folder.run("schema generate").ok();
    folder.run("schema generate gvas.toml --check").ok();
    let module = folder.read("src/saves.rs");

    folder.write("gvas.toml", (toml("output = 'src/saves.rs'") + "mappings = 'a.usmap'").as_bytes());
    folder.run("schema generate --check").fails(1, &["out of date"]);
    folder.write("gvas.toml", toml("output = 'a.sav'").as_bytes());
    folder.run("schema generate").fails(2, &["would replace a.sav"]);
    folder.write("gvas.toml", toml("outptu = 1").as_bytes());
    folder.run("schema generate").fails(2, &["gvas.toml: on line 2"]);
    folder.write("gvas.toml", toml("").as_bytes());
    assert_eq!(folder.run("schema generate").ok().as_bytes(), module);
    assert_eq!(folder.read("src/saves.rs"), module);
}

#[test]
fn diff_takes_mappings_and_looks_inside_nested_data() {
    let folder = Folder::new();
    let mappings = |members: &[(&str, Ty)]| {
        Usmap::new(4).structure("Pet", "", members).structure("Dog", "Pet", &[]).file()
    };
    folder.write("old.usmap", &mappings(&[("Level", INT), ("Luck", INT)]));
    folder.write("new.usmap", &mappings(&[("Level", FLOAT), ("Mana", NAME)]));
    let with =
        |members: &[Vec<u8>]| save(&[byte_array("Blob", &list(&[structure("Pet", "Pet", &list(members))]))]);
    folder.write("old.sav", &with(&[int("Level", 1)]));
    folder.write("new.sav", &with(&[tag("Level", "Float", &[], &[0; 4])]));

    let diff = |sides: &str| folder.run(&format!("schema diff {sides}")).stdout;
    let retyped = "retyped Pet.Level: Int -> Float\n";
    assert_eq!(
        diff("old.usmap new.usmap"),
        format!("{retyped}removed Pet.Luck: Int\nadded Pet.Mana: Name\n")
    );
    for sides in ["old.sav new.sav", "old.sav new.usmap", "old.usmap new.sav"] {
        assert_eq!(diff(sides), retyped, "{sides}");
    }
    assert_eq!(folder.run("schema diff old.sav old.usmap").ok(), "");
}

#[test]
fn diff_sees_what_palworld_retyped() {
    let Some(corpus) = corpus() else { return };
    let mappings = ["../mappings/palworld-early.usmap", "../mappings/palworld-1.0.usmap"];
    for [old, new] in [mappings, ["palworld/early", "palworld/current/world2"]] {
        let lines = gvas!("schema", "diff", corpus.join(old), corpus.join(new)).stdout;
        for change in ["Level: Int -> Byte", "Exp: Int -> Int64"] {
            assert!(
                lines.contains(&format!("retyped PalIndividualCharacterSaveParameter.{change}\n")),
                "{old}: {change}"
            );
        }
    }
}
