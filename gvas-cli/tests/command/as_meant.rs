//! What a person types or pastes means what they meant, or is refused with the cause.

use crate::common::Folder;
use gvas_codec::bytes::*;

#[test]
fn a_dot_between_thousands_is_not_taken_for_a_decimal_point() {
    let folder = Folder::with(&save(&[int("Gold", 1)]));
    for amount in ["25.000", "-1.000", "1.000.000", "25,000"] {
        folder.run(&format!("set a.sav Gold {amount}")).fails(2, &["Gold"]);
    }
    assert_eq!(folder.get("Gold"), "1");
    folder.run("set a.sav Gold 25.0").ok();
    assert_eq!(folder.get("Gold"), "25");
}

#[test]
fn the_name_of_a_zone_needs_its_offset() {
    let folder = Folder::with(&save(&[structure("When", "DateTime", &[0; 8])]));
    folder.run("set a.sav When 2024-07-01T12:00:00[Europe/Paris]").fails(2, &["zone", "offset"]);
    folder.run("set a.sav When 2024-07-01T12:00:00+02:00[Europe/Paris]").ok();
    let ten_o_clock = 638_554_248_000_000_000_i64;
    assert_eq!(folder.read("a.sav"), save(&[structure("When", "DateTime", &ten_o_clock.to_le_bytes())]));
}

#[test]
#[cfg(unix)]
fn a_printed_command_names_the_file_when_it_is_pasted() {
    use crate::common::{command, run};
    for name in ["a$HOME b.sav", "it's `one`!.sav", "a\\\"b.sav"] {
        let folder = Folder::new();
        folder.write(name, &save(&[]));
        let description = run(command().arg(name).current_dir(folder.path(""))).ok();
        let hint = description.lines().find(|line| line.trim().starts_with("gvas show")).unwrap();
        let script = format!("gvas() {{ printf %s \"$2\"; }}; {hint}");
        assert_eq!(run(std::process::Command::new("sh").args(["-c", &script])).ok(), name);
    }
}

#[test]
fn what_get_prints_for_a_part_of_a_native_struct_set_takes() {
    let bound = |functions: [&str; 2]| {
        let delegates = functions.map(|function| [string("/Game/A.B"), string(function)].concat());
        save(&[tag("OnChange", "MulticastInlineDelegate", &[], &counted(&delegates))])
    };
    let folder = Folder::with(&bound(["Open", "Close"]));
    folder.run("get a.sav OnChange[0] -o first.json").ok();
    folder.run("set a.sav OnChange[1] --json-file first.json").ok();
    assert_eq!(folder.read("a.sav"), bound(["Open", "Open"]));
}
