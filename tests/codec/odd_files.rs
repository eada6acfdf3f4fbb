//! Whole files that are not a header and a plain list, and how they are told from broken ones.

use crate::bytes::{complete, hex};
use gvas_codec::Verified;
use gvas_codec::bytes::*;
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{ErrorKind, Limits, Property, Save, json};

/// Reads a file that must come back whole, also through JSON.
#[track_caller]
fn opened(file: &[u8]) -> Save {
    let save = Save::from_bytes(file).unwrap();
    assert_eq!(save.encode_verified().unwrap().bytes, file);
    let mut text = Vec::new();
    json::write(&save, &mut text).unwrap();
    assert_eq!(
        json::read(&text, &Limits::default()).unwrap().to_payload().unwrap(),
        save.to_payload().unwrap()
    );
    save
}

fn scrambled(length: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(5);
    (0..length).map(|_| random.u8(..)).collect()
}

fn own_bodies() -> [Vec<u8>; 2] {
    let record = |name: &[u8], bytes: &[u8]| [name, &size(bytes), bytes].concat();
    [
        [ints(&[4000]), scrambled(4000)].concat(),
        [record(b"MSAV", &archive(&scrambled(900))), record(b"SGUO", &body(&[]))].concat(),
    ]
}

#[test]
fn a_body_of_the_games_own_is_opaque() {
    for body in own_bodies().into_iter().chain([scrambled(500), [ints(&[900]), zlib(&[7; 900])].concat()]) {
        let mut save = opened(&[header(), body.clone()].concat());
        assert_eq!((save.census().properties, save.census().opaque_bytes), (0, body.len()));
        assert_eq!((save.class_name(), save.damage().len()), ("/Script/Test.Save", 0));
        save.properties_mut().push(Property::new("Gold", 1).unwrap());
        assert_eq!(save.to_bytes().unwrap_err().kind(), ErrorKind::Refused);
    }
}

#[test]
fn a_cut_file_is_not_taken_for_one() {
    for body in own_bodies() {
        let error = Save::from_bytes(&[&header()[..], &body[..body.len() / 2]].concat()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Truncated, "{error}");
    }
    let whole = save(&[int("Gold", 120)]);
    for cut in header().len()..whole.len() - 5 {
        assert!(Save::from_bytes(&whole[..cut]).is_err(), "cut at {cut}");
        assert!(Save::from_bytes(&[&whole[..cut], &[0; 500]].concat()).is_err(), "zeros from {cut}");
    }
}

#[test]
fn a_compressed_body_opens_and_is_written_back_so() {
    let gold = |amount| body(&[int("Gold", amount)]);
    let sized = |body: Vec<u8>| [size(&body), body].concat();
    let files: [(&dyn Fn(i32) -> Vec<u8>, _); 3] = [
        (&|amount| [header(), archive(&gold(amount))].concat(), "chunked-v1"),
        (&|amount| [header(), archive(&sized(gold(amount)))].concat(), "chunked-v1"),
        (&|amount| [header(), zlib(&gold(amount))].concat(), "zlib-body"),
    ];
    for (file, kind) in files {
        let mut save = opened(&file(120));
        assert_eq!((save.get("Gold").unwrap().as_i64(), save.wrapper().name()), (Some(120), kind));
        assert_eq!(save.census().opaque_bytes, 0);
        save.set("Gold", 5).unwrap();
        assert_eq!(save.to_bytes().unwrap(), file(5));
        let mut overwritten = file(5);
        overwritten[file(5).len() - 30..][..10].fill(0);
        assert!(Save::from_bytes(&overwritten).is_err());
        assert_eq!(Save::from_bytes(&file(5)[..file(5).len() - 6]).unwrap_err().kind(), ErrorKind::Truncated);
    }
}

#[test]
fn a_bare_list_opens_under_the_release_that_reads_it() {
    let new_tag = complete("'IntProperty' 00000000", 0, &ints(&[7]));
    let old_tag = hex("'P' 'IntProperty' 04000000 00000000 07000000");
    let files = [
        (body(&[int("P", 7)]), EngineRelease::V4_27),
        (archive(&list(std::slice::from_ref(&new_tag))), EngineRelease::V5_4),
        ([vec![0], body(&[new_tag])].concat(), EngineRelease::V5_4),
        (list(&[old_tag]), EngineRelease::V4_11),
    ];
    for (file, release) in files {
        let save = opened(&file);
        assert_eq!((save.get("P").unwrap().as_i64(), save.assumed_release()), (Some(7), Some(release)));
        assert_eq!((save.header(), save.census().opaque_bytes), (None, 0));
    }
    assert_eq!(Save::from_bytes(&int("P", 7)).unwrap_err().kind(), ErrorKind::Truncated);
}

#[test]
fn what_is_no_save_is_named() {
    let message = |file: &[u8]| Save::from_bytes(file).unwrap_err().to_string();
    assert!(message(&scrambled(70_000)).contains("probably encrypted"));
    let hidden = [scrambled(21), zlib(&scrambled(9000))].concat();
    assert!(message(&hidden).contains("a compressed stream at byte 21"), "{}", message(&hidden));
    assert!(
        message(b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n")
            .contains("Git LFS pointer")
    );
}

#[test]
fn what_no_pack_reads_is_told_what_it_looks_like_and_is_not_called_damaged() {
    let names = [ints(&[300, 2]), string("/Game/Maps/Isle"), ints(&[9; 40])].concat();
    for (file, likeness) in [
        ([vec![0; 900], scrambled(9000)].concat(), "encrypted, or compressed in a way that is not known"),
        (b"SQLite format 3\0\x20\0".to_vec(), "an SQLite database"),
        (b"\xEF\xBB\xBF\r\n{ \"Gold\": 5 }".to_vec(), "looks like JSON"),
        (b"\xFF\xFE[\x001\0]\0".to_vec(), "looks like JSON"),
        (b"[Settings]\nGold=5".to_vec(), "looks like text"),
        (b"<?xml version=\"1.0\"?>".to_vec(), "looks like XML"),
        (b"TESV_SAVEGAME\x01\0".to_vec(), "another engine (the Creation Engine)"),
        (
            names,
            "an Unreal layout that no pack reads: it has the engine's names from byte 11 on; docs/packs.md",
        ),
        (
            archive(&ints(&[300; 40])),
            "an Unreal layout that no pack reads: that wrapper is the engine's own; docs/packs.md",
        ),
    ] {
        let error = Save::from_bytes(&file).unwrap_err();
        assert!(error.to_string().contains(likeness) && !error.is_damage(), "{error} should say {likeness}");
    }
}

#[test]
fn real_files_in_other_layouts_open() {
    let Some(samples) = gvas_codec::corpus().map(|corpus| corpus.join("../samples")) else { return };
    let open = |name: &str| opened(&std::fs::read(samples.join(name)).unwrap());
    for name in ["return-to-moria/World.sav", "tiny-tinas-wonderlands/profile.sav"] {
        assert!(open(name).census().opaque_bytes > 300);
    }
    assert_eq!(open("obduction/GameInfo.sav").get("WorldName").unwrap().as_str(), Some("Hunrath"));
    assert_eq!(open("a-way-out/AWO-Save.sav").census().opaque_bytes, 481);
    assert_eq!(open("the-quarry/SaveGame0.sav").packs().count(), 1);

    // Each of these games has a size at this place in the file, which an added property must raise.
    for (name, before) in
        [("days-gone/checkpoint.sav", &b"pmOc"[..]), ("atomic-heart/Slot.sav", b"SlotInfo\0")]
    {
        let number = |file: &[u8]| {
            let at = file.windows(before.len()).position(|bytes| bytes == before).unwrap() + before.len();
            u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize
        };
        let mut save = open(name);
        let (old_number, old_size) = (number(&save.to_bytes().unwrap()), save.to_payload().unwrap().len());
        save.properties_mut().push(Property::new("Added", 1).unwrap());
        assert_eq!(
            number(&save.to_bytes().unwrap()) - old_number,
            save.to_payload().unwrap().len() - old_size,
            "{name}"
        );
    }
}
