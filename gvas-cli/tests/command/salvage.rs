//! `gvas salvage`.

use gvas_runtime::version::EngineRelease;
use gvas_runtime::{Property, Save};
use std::fs;

fn cut_save() -> Vec<u8> {
    let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
    save.properties_mut()
        .extend([Property::new("Gold", 120), Property::new("Na\x1Bme", "Rex the Third")].map(Result::unwrap));
    let file = save.to_bytes().unwrap();
    file[..file.len() - 20].to_vec()
}

#[test]
fn the_output_passes_check_and_the_losses_are_listed() {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("cut.sav"), folder.path().join("out.sav"));
    fs::write(&input, cut_save()).unwrap();
    gvas!("check", input).fails(2, &["truncated"]);
    gvas!("salvage", input, "-o", output, "--dry-run").ok();
    assert!(!output.exists());

    let listed = gvas!("salvage", input, "-o", output).ok();
    assert!(
        listed.contains("me\"]: the value is cut") && listed.ends_with("recovered 1 properties\n"),
        "{listed}"
    );
    assert!(!listed.contains('\x1B'));
    gvas!("check", "--strict", output).ok();
    assert_eq!(Save::open(&output).unwrap().get("Gold").unwrap().as_i64(), Some(120));
    assert_eq!(fs::read(&input).unwrap(), cut_save());
    assert_eq!(
        gvas!("salvage", output, "-o", folder.path().join("again.sav")).ok(),
        "found no damage, and kept 1 properties\n"
    );
}

#[test]
fn the_input_is_never_the_output_and_a_hopeless_file_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("cut.sav"), folder.path().join("out.sav"));
    fs::write(&input, cut_save()).unwrap();
    gvas!("salvage", input, "-o", folder.path().join(".").join("cut.sav"))
        .fails(2, &["the output is the input"]);
    assert_eq!(fs::read(&input).unwrap(), cut_save());

    fs::write(&input, [0; 300]).unwrap();
    gvas!("salvage", input, "-o", output).fails(2, &["cut.sav", "all zeros"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
