//! Values that are awkward on a command line: dates, durations, and JSON of any size.

use crate::common::Folder;
use gvas_codec::bytes::*;
use std::fs::File;

const SECOND: i64 = 10_000_000;
/// The ticks of 1970-01-01, as .NET documents them.
const UNIX_EPOCH: i64 = 621_355_968_000_000_000;
/// 2024-01-20T18:30:00.
const EVENING: i64 = UNIX_EPOCH + 1_705_775_400 * SECOND;

fn times(date: i64, played: i64) -> Vec<u8> {
    save(&[
        structure("Saved", "DateTime", &date.to_le_bytes()),
        structure("Played", "Timespan", &played.to_le_bytes()),
    ])
}

#[test]
fn people_see_dates_and_json_keeps_ticks() {
    let folder = Folder::with(&times(EVENING, (51 * 3600 + 20 * 60) * SECOND));
    folder.write("b.sav", &times(UNIX_EPOCH, (51 * 3600 + 20 * 60) * SECOND));
    let shown = folder.run("show a.sav").ok();
    assert!(shown.contains("= 2024-01-20T18:30:00") && shown.contains("= 2d 3h 20m"), "{shown}");
    assert_eq!(folder.run("find a.sav 2024-01 --values").ok(), "Saved\t2024-01-20T18:30:00\n");
    assert_eq!(folder.run("diff a.sav b.sav").stdout, "Saved: 2024-01-20T18:30:00 -> 1970-01-01T00:00:00\n");
    assert_eq!(folder.get("Saved"), format!("\"{EVENING}\""));
    assert!(folder.run("diff a.sav b.sav --json").stdout.contains(&UNIX_EPOCH.to_string()));
}

#[test]
fn a_date_that_no_calendar_has_is_shown_as_ticks() {
    assert!(Folder::with(&times(-5, 0)).run("show a.sav Saved").ok().contains("-5"));
}

#[test]
fn set_takes_iso_8601_and_still_takes_ticks() {
    for (values, date, played) in [
        ("2024-01-20T18:30:00 Played PT1H30M", EVENING, 5400 * SECOND),
        ("2024-01-20T20:30:00+02:00 Played P2D", EVENING, 48 * 3600 * SECOND),
        ("1970-01-01 Played PT0.0000001S", UNIX_EPOCH, 1),
        ("12 -- Played -1d", 12, -24 * 3600 * SECOND),
        ("12 Played 34", 12, 34),
    ] {
        let folder = Folder::with(&times(0, 0));
        folder.run(&format!("set a.sav Saved {values}")).ok();
        assert_eq!(folder.read("a.sav"), times(date, played), "{values}");
    }
}

#[test]
fn a_time_that_is_unclear_is_refused() {
    let folder = Folder::with(&times(0, 0));
    for pair in [
        "Saved 01/02/2024",
        "Saved 2024-02-30",
        "Saved 9999-12-31T23:59:59-05:00",
        "Saved 2024-01-20T18:30:00.00000001",
    ] {
        folder.run(&format!("set a.sav {pair}")).fails(2, &["Saved", "a date such as"]);
    }
    folder.run("set a.sav Played P1M").fails(2, &["Played", "a duration such as"]);
    assert_eq!(folder.read("a.sav"), times(0, 0));
}

fn numbers(count: i32) -> Vec<u8> {
    save(&[array("Numbers", "Int", &Vec::from_iter((0..count).map(|number| ints(&[number]))))])
}

#[test]
fn a_value_too_long_for_a_command_line_comes_from_a_file_or_standard_input() {
    let folder = Folder::with(&numbers(1));
    folder.write("large.sav", &numbers(80_000));
    folder.run("get large.sav Numbers -o value.json").ok();
    assert!(folder.read("value.json").len() > 400_000);

    let mut piped = folder.command("set a.sav Numbers --json-file - -o piped.sav");
    crate::common::run(piped.stdin(File::open(folder.path("value.json")).unwrap())).ok();
    folder.run("set a.sav Numbers --json-file value.json").ok();
    assert!(folder.read("a.sav") == numbers(80_000) && folder.read("piped.sav") == numbers(80_000));
}

#[test]
fn a_value_file_may_be_saved_as_windows_programs_do() {
    let json = "[0,\r\n 1]\r\n";
    let utf16 = format!("\u{feff}{json}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{json}").into_bytes(), utf16] {
        let folder = Folder::with(&numbers(1));
        folder.write("value.json", &bytes);
        folder.run("set a.sav Numbers --json-file value.json").ok();
        assert_eq!(folder.read("a.sav"), numbers(2));
    }
}

#[test]
fn a_bad_value_file_is_named_and_changes_nothing() {
    let folder = Folder::with(&numbers(1));
    folder.write("value.json", b"[1,\n\"two\"]");
    folder.write("empty.json", b"");
    folder.run("set a.sav Numbers --json-file value.json").fails(2, &["value.json", "line 2"]);
    folder.run("set a.sav Numbers --json-file empty.json").fails(2, &["empty.json"]);
    folder.run("set a.sav Numbers --json-file missing.json").fails(2, &["missing.json"]);
    folder.run("set a.sav Numbers [] --json-file value.json").fails(2, &["the last property has none"]);
    folder.run("set - Numbers --json-file -").fails(2, &["but not both"]);
    assert_eq!(folder.read("a.sav"), numbers(1));
}

#[test]
fn a_colour_is_set_in_srgb_and_keeps_its_opacity() {
    let colours = |bgra: [u8; 4], rgba: [f32; 4]| {
        save(&[
            structure("Flat", "Color", &bgra),
            structure("Linear", "LinearColor", &rgba.map(f32::to_le_bytes).concat()),
        ])
    };
    let folder = Folder::with(&colours([0, 0, 0, 7], [0.0, 0.0, 0.0, 0.5]));
    folder.run("set a.sav Flat #102030 Linear #FF8000").ok();
    let expected = colours([0x30, 0x20, 0x10, 7], [1.0, 0.215_860_5, 0.0, 0.5]);
    assert_eq!(folder.read("a.sav"), expected);
    for wrong in ["#fff", "#+12345", "#1020304"] {
        folder.run(&format!("set a.sav Flat {wrong}")).fails(2, &["a colour such as"]);
    }
    assert_eq!(folder.read("a.sav"), expected);
}
