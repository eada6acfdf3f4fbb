//! Runs the command on saves that are built by hand.

use gvas_codec::bytes::*;
use gvas_codec::games::frames::crc32;
use std::process::Command;

fn slot(version: i32, crop: &str, camp: &str, owner: i32) -> Vec<u8> {
    let engine = [&[4, 0, 27, 0, 2, 0][..], &ints(&[1]), &string("UE")].concat();
    let custom_versions = ints(&[3, 1, 0x0A1B_2C3D, 1, 2, 3, version]);
    let header =
        [b"GVAS".to_vec(), ints(&[2, 522]), engine, custom_versions, string("/Script/MoonFarm.Slot")];

    let plot = [ints(&[7]), string(crop), vec![30, 0, 1]].concat();
    let oxygen = if version >= 2 { 0.5_f32.to_le_bytes().to_vec() } else { Vec::new() };
    let camp = list(&[byte_array("RawData", &[ints(&[owner, 0, 0, 0]), string(camp), oxygen].concat())]);
    let properties = [map("Plots", "Int", "Struct", &[plot]), structs("Camps", "Camp", &[camp])];

    let save = [header.concat(), body(&properties)].concat();
    [&b"MOON"[..], &size(&save), &save, &crc32(&save)].concat()
}

/// Runs a line on a file named `a.sav`, and gives the output and the file as it is afterwards.
fn run(file: &[u8], line: &str) -> (String, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.sav"), file).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_moon-farm"));
    let output = command.args(line.split(' ')).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    (String::from_utf8(output.stdout).unwrap(), std::fs::read(folder.path().join("a.sav")).unwrap())
}

const SLOT: &[u8] = include_bytes!("../Slot1.sav");

#[test]
fn the_save_to_try_it_on_is_the_one_by_hand() {
    assert_eq!(SLOT, slot(2, "rye", "Base", 5));
}

#[test]
fn nothing_is_left_undecoded() {
    let (report, _) = run(SLOT, "check a.sav --decode");
    assert!(report.contains("exact"), "{report}");
    assert!(report.contains(" 0 bytes are undecoded with Moon Farm; there is no misfit"), "{report}");
}

#[test]
fn the_custom_version_decides_the_blobs_fields() {
    let camp = |version| run(&slot(version, "rye", "Base", 5), "get a.sav Camps[0].RawData --decode").0;
    assert!(camp(1).contains(r#""name":"Base""#) && !camp(1).contains("oxygen"), "{}", camp(1));
    assert!(camp(2).contains(r#""name":"Base","oxygen":0.5"#), "{}", camp(2));
}

#[test]
fn an_edit_updates_every_size_and_the_checksum() {
    let (_, file) = run(SLOT, "set a.sav Plots[0].value.kind barley Camps[0].RawData.name Crater");
    assert_eq!(file, slot(2, "barley", "Crater", 5));

    let (_, file) =
        run(SLOT, "replace a.sav --guid 00000005000000000000000000000000 00000006000000000000000000000000");
    assert_eq!(file, slot(2, "rye", "Base", 6));
}
