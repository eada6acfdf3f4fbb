//! The JSON form: exact through other tools, forgiving of people, and strict about mistakes.

use gvas_codec::world::world;
use gvas_codec::{corpus, saves_in, workspace};
use gvas_runtime::property::{Array, Map, Text};
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{ErrorKind, Limits, Properties, Property, Save, Value, json};
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;

fn export(save: &Save) -> String {
    let mut text = Vec::new();
    json::write(save, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn import(text: &str) -> gvas_runtime::Result<Save> {
    json::read(text.as_bytes(), &Limits::default())
}

/// `serde_json` sorts the keys, and spells numbers its own way.
fn sorted(text: &str) -> String {
    serde_json::from_str::<serde_json::Value>(text).unwrap().to_string()
}

fn reread(save: &Save) -> Save {
    Save::from_bytes(&save.to_bytes().unwrap()).unwrap()
}

fn own_saves() -> Vec<PathBuf> {
    let all = [saves_in(&workspace("fixtures")), saves_in(&workspace("tests/cases"))].concat();
    all.into_iter().filter(|file| !file.file_name().unwrap().to_string_lossy().starts_with("bad-")).collect()
}

fn assert_exact_through(files: &[PathBuf], filter: impl Fn(&str) -> String) {
    for file in files {
        let mut save = Save::open(file).unwrap();
        let payload = save.to_payload().unwrap();
        save.expand();
        let again =
            import(&filter(&export(&save))).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
        assert!(
            again.encodes_to(&payload).unwrap() && again.wrapper().name() == save.wrapper().name(),
            "{}",
            file.display()
        );
    }
}

#[test]
fn our_own_saves_come_back_with_their_keys_sorted() {
    assert_exact_through(&own_saves(), sorted);
}

/// `GVAS_JSON_TOOLS` names which to use: any of `jq`, `python3` and `node`.
#[test]
fn real_saves_come_back_through_other_tools() {
    let Some(corpus) = corpus() else { return };
    for tool in std::env::var("GVAS_JSON_TOOLS").as_deref().unwrap_or("jq").split(' ') {
        let arguments: &[&str] = match tool {
            "jq" => &["."],
            "python3" => &["-c", "import json, sys; print(json.dumps(json.load(sys.stdin.buffer)))"],
            _ => &[
                "-e",
                "process.stdout.write(JSON.stringify(JSON.parse(require('fs').readFileSync(0, 'utf8'))))",
            ],
        };
        assert_exact_through(&[own_saves(), gvas_codec::worthwhile_saves_in(&corpus)].concat(), |text| {
            let mut input = tempfile::tempfile().unwrap();
            input.write_all(text.as_bytes()).and_then(|()| input.rewind()).unwrap();
            String::from_utf8(Command::new(tool).args(arguments).stdin(input).output().unwrap().stdout)
                .unwrap()
        });
    }
}

/// These files were written by the release that introduced version 1. They must never be refreshed.
#[test]
fn version_1_stays_readable() {
    let open = |name: &str| {
        import(&std::fs::read_to_string(workspace("tests/json-v1").join(name)).unwrap()).unwrap()
    };
    for entry in std::fs::read_dir(workspace("tests/json-v1")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let Some(stem) = name.strip_suffix(".json") else { continue };
        assert!(
            open(&name)
                .encodes_to(
                    &std::fs::read(workspace("tests/json-v1").join(format!("{stem}.payload"))).unwrap()
                )
                .unwrap(),
            "{name}"
        );
    }
    assert_eq!(open("wrapped-cnk.json").wrapper().name(), "cnk");
    assert_eq!(open("wrapped-cnk.json").get("Gold").unwrap().as_i64(), Some(120));
}

#[test]
fn what_json_would_lose_has_an_explicit_form() {
    let plain = |value: Value| json::Plain::from(&value).to_string();
    assert_eq!(plain(f32::from_bits(0x7FA0_0001).into()), "\"NaN:0x7fa00001\"");
    assert_eq!(plain((-0.0_f64).into()), "\"-0.0\"");
    assert_eq!(
        [(1_i64 << 53) - 1, 1 << 53].map(|number| plain(number.into())),
        ["9007199254740991", "\"9007199254740992\""]
    );
    assert_eq!(plain("Зоя 🎮".into()), "\"Зоя 🎮\"");
    assert_eq!(plain(Array::from_bytes([1, 2, 3]).into()), "\"AQID\"");
    let versions = gvas_runtime::Versions::for_release(EngineRelease::V5_4);
    let cut_emoji = gvas_runtime::wire::from_bytes(b"\xFE\xFF\xFF\xFF\x3C\xD8\0\0", &versions).unwrap();
    assert_eq!(plain(Value::Str(cut_emoji)), "{\"$wide\":[55356,0]}");
}

#[test]
fn awkward_names_orders_and_types_survive() {
    let list = |members: &[(&str, Value)]| -> Properties {
        members.iter().map(|(name, value)| Property::new(*name, value.clone()).unwrap()).collect()
    };
    let elements = [
        list(&[("B", 1.into()), ("A", 2.into()), ("A", 3.into()), ("A~2", 4.into())]),
        list(&[("A", 0.5.into()), ("B", 7.038_531e-26_f32.into()), ("10", true.into()), ("2", "NaN".into())]),
        list(&[
            ("A", 5.into()),
            ("B", 6.into()),
            ("$order", "$wide".into()),
            ("__proto__", Text::invariant("x").into()),
        ]),
    ];
    let mut save = Save::new(EngineRelease::V4_27, "/Script/Game.Slot");
    save.properties_mut().push(
        Property::typed("All", "ArrayProperty(StructProperty(Odd))", Array::from_iter(elements)).unwrap(),
    );
    let (save, payload) = (reread(&save), save.to_payload().unwrap());
    assert!(import(&sorted(&export(&save))).unwrap().encodes_to(&payload).unwrap());
}

#[test]
fn a_files_duplicate_keys_are_kept_but_none_can_be_added() {
    let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
    save.properties_mut().push(
        Property::new(
            "M",
            Map::try_from(vec![("k1".into(), 1.into()), ("k2".into(), 2.into()), ("k3".into(), 3.into())])
                .unwrap(),
        )
        .unwrap(),
    );
    let mut bytes = save.to_bytes().unwrap();
    let at = bytes.windows(2).rposition(|key| key == b"k2").unwrap();
    bytes[at + 1] = b'1';
    let text = export(&Save::from_bytes(&bytes).unwrap());
    assert!(import(&text).unwrap().encodes_to(&bytes).unwrap());
    assert_eq!(import(&text.replace("k3", "K1")).unwrap_err().kind(), ErrorKind::Duplicate);
}

#[test]
fn json_that_people_edited_works() {
    let save = reread(&world(EngineRelease::V4_27, 2));
    let (text, payload) = (export(&save), save.to_payload().unwrap());
    let utf16: Vec<u8> =
        format!("\u{FEFF}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let respelt = text
        .replace("\"Gold\": 120", "\"gold\": 1.2e2")
        .replace("\"major\": 4", "\"major\": 4.0")
        .replace("\"Health\": 100.0", "\"Health\": 100");
    for variant in [format!("\u{FEFF}{text}").into_bytes(), utf16, respelt.into_bytes()] {
        assert!(json::read(&variant, &Limits::default()).unwrap().encodes_to(&payload).unwrap());
    }
    let added =
        text.replacen("\"Creatures\": [", "\"Creatures\": [{\"Level\": 9, \"NickName\": \"New\"},", 1);
    let edited = reread(&import(&added).unwrap());
    assert_eq!(
        edited
            .get("Creatures[0]")
            .unwrap()
            .as_properties()
            .unwrap()
            .iter()
            .map(Property::name)
            .collect::<Vec<_>>(),
        ["NickName", "Level"]
    );
    assert_eq!(edited.get("Creatures[2].NickName").unwrap().as_str(), Some("Creature 1"));
}

#[test]
fn every_integer_may_be_written_with_a_point() {
    fn add_points(value: &mut serde_json::Value) {
        match value {
            serde_json::Value::Array(elements) => elements.iter_mut().for_each(add_points),
            serde_json::Value::Object(members) => members.values_mut().for_each(add_points),
            serde_json::Value::Number(number) => *value = number.as_f64().into(),
            _ => {}
        }
    }
    assert_exact_through(&own_saves(), |text| {
        let mut document = serde_json::from_str(text).unwrap();
        add_points(&mut document);
        assert!(document["gvas_json"].is_f64());
        document.to_string()
    });
}

#[test]
fn the_depth_limit_counts_arrays_and_objects_but_not_brackets_in_strings() {
    let mut save = Save::new(EngineRelease::V4_27, "[[[[[[[[");
    let nest = |inner: Property, _| {
        Property::typed("P", "StructProperty(S)", Properties::from_iter([inner])).unwrap()
    };
    save.properties_mut().push((0..4).fold(Property::new("N", 1).unwrap(), nest));
    let text = export(&save);
    let mut limits = Limits::default();
    limits.json_depth = 6;
    assert_eq!(json::read(text.as_bytes(), &limits).unwrap().get("P.P.P.P.N").unwrap().as_i64(), Some(1));
    limits.json_depth = 5;
    let error = json::read(text.as_bytes(), &limits).unwrap_err();
    assert_eq!(error.message(), "the JSON's nesting exceeds the depth limit of 5");
}

#[test]
fn a_mistake_is_refused_with_its_line_and_path() {
    let text = export(&reread(&world(EngineRelease::V5_4, 2)));
    let mistakes = [
        ("\"Level\": 1,", "\"Level\": \"one\",", "Creatures[1].Level", "whole number"),
        ("\"Level\": 1,", "\"Level\": 2147483648,", "Creatures[1].Level", "2147483647"),
        ("\"Level\": 1,", "\"Level\": 1.5,", "Creatures[1].Level", "whole number"),
        ("\"Level\": 1,", "\"Levl\": 1,", "Creatures[1].Levl", "did you mean `Level`"),
        ("\"Gold\": 120", "\"Charisma\": 3", "Charisma", "no type"),
        ("\"Health\": 99.0", "\"Health\": 1e39", "Creatures[1].Health", "32-bit float"),
        ("\"IsTame\": true", "\"IsTame\": 1", "Creatures[0].IsTame", "true or false"),
        ("\"y\": 0.5", "\"w\": 0.5", "Creatures[0].Location", "unknown"),
        ("\"trailer\"", "\"trailor\"", "", "unknown field"),
        ("\"Gold\": 120,", "\"Gold\": 120,,", "", "not valid JSON"),
    ];
    for (right, wrong, path, cause) in mistakes {
        let error = import(&text.replacen(right, wrong, 1)).unwrap_err();
        assert_eq!(
            (error.line(), &*error.path()),
            (text.lines().position(|line| line.contains(right)).map(|at| at + 1), path),
            "{error}"
        );
        assert!(error.message().contains(cause), "{error}");
    }
    assert!(
        import(&text.replace("\"gvas_json\": 3", "\"gvas_json\": 4, \"new\": 0"))
            .unwrap_err()
            .message()
            .contains("version 4")
    );
    assert_eq!(import(&"[".repeat(100_000)).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn the_deepest_tree_goes_through_json_on_a_small_stack() {
    let mut inner = Properties::from_iter([Property::new("Leaf", 7).unwrap()]);
    for _ in 1..Limits::default().depth {
        inner = Properties::from_iter([Property::typed("S", "StructProperty(S)", inner).unwrap()]);
    }
    let mut save = Save::new(EngineRelease::V4_27, "/Script/Game.Slot");
    *save.properties_mut() = inner;
    let again = import(&export(&save)).unwrap();
    assert_eq!(again.get(&format!("{}Leaf", "S.".repeat(255))).unwrap().as_i64(), Some(7));
    assert!(again.properties().diff(save.properties()).is_empty() && again.diagnostics().is_empty());
}
