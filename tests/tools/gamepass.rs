//! Game Pass stores and bundles. The byte vectors are written out here, not by the library.

use gvas_runtime::file::Backup;
use gvas_runtime::gamepass::{Bundle, HeaderSource, Index, Manifest, Store};
use gvas_runtime::version::EngineRelease::V5_4;
use gvas_runtime::{ErrorKind, Limits, Property, Save};
use std::fs;
use std::path::{Path, PathBuf};

const WORLD_CLASS: &str = "/Game/Blueprints/Saves/Abiotic_WorldSave.Abiotic_WorldSave_C";
const FOLDER: &str = "04030201060508071112131415161718";
const BLOB: &str = "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA";

fn wide(text: &str) -> Vec<u8> {
    (text.len() as u32).to_le_bytes().into_iter().chain(text.bytes().flat_map(|byte| [byte, 0])).collect()
}

fn string(text: &str) -> Vec<u8> {
    [&(text.len() as u32 + 1).to_le_bytes(), text.as_bytes(), &[0]].concat()
}

fn index(flags: u8, etag: &str, number: u8, state: u8) -> Vec<u8> {
    let head = [
        &[14, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0][..],
        &wide("Abiotic!App"),
        &[9; 8],
        &[flags, 0, 0, 0],
        &wide("id"),
        b"8unknown",
    ]
    .concat();
    let folder = [1, 2, 3, 4, 5, 6, 7, 8, 0x11, 0x12, 0x13, 0x14, 0x15, 0x16, 0x17, 0x18];
    [
        &head[..],
        &wide("W-WC"),
        &wide("W-WC"),
        &wide(etag),
        &[number, state, 0, 0, 0],
        &folder,
        &[0; 16],
        &[77, 0, 0, 0, 0, 0, 0, 0],
    ]
    .concat()
}

fn manifest(cloud: u8, disk: u8) -> Vec<u8> {
    [&[4, 0, 0, 0, 1, 0, 0, 0][..], b"D\0a\0t\0a\0", &[0; 120], &[cloud; 16], &[disk; 16]].concat()
}

fn body(version: u8) -> Vec<u8> {
    let tag = [string("SaveVersion"), string("IntProperty"), vec![0, 0, 0, 0, 4, 0, 0, 0, 0]].concat();
    [&[0][..], &tag, &[version, 0, 0, 0], &string("None"), &[0; 4]].concat()
}

/// Each member is a path, a flag and its bytes.
fn bundle(members: &[(&str, u8, &[u8])]) -> Vec<u8> {
    let number = |number: usize| (number as u32).to_le_bytes().to_vec();
    let joined = members.iter().flat_map(|member| member.2).copied().collect::<Vec<_>>();
    let rows = members.iter().flat_map(|&(path, flag, bytes)| {
        [
            string(path),
            number(bytes.len()),
            if flag == 0 { string(WORLD_CLASS) } else { number(0) },
            number(flag.into()),
        ]
    });
    let head =
        [string("ABF_SAVE_VERSION"), number(3), number(joined.len()), number(16), number(members.len())];
    head.into_iter()
        .chain(rows)
        .chain([number(1), number(joined.len() + 2), vec![0xCC, 6], joined])
        .flatten()
        .collect()
}

fn world(version: u8) -> Vec<u8> {
    bundle(&[("Profile/Worlds/W/WorldSave_A", 0, &body(version))])
}

fn store_in(folder: &Path, index: &[u8], number: u8, blob: &[u8]) -> PathBuf {
    let store = folder.join("store");
    fs::create_dir_all(store.join(FOLDER)).unwrap();
    fs::write(store.join("containers.index"), index).unwrap();
    fs::write(store.join(FOLDER).join(format!("container.{number}")), manifest(0xAA, 0xAA)).unwrap();
    fs::write(store.join(FOLDER).join(BLOB), blob).unwrap();
    store
}

fn versions_in(store: &Path) -> Vec<i64> {
    let saves = Store::open(store).unwrap().saves().unwrap();
    saves.iter().map(|(_, save)| save.get("SaveVersion").unwrap().as_i64().unwrap()).collect()
}

#[test]
fn the_layouts_read_and_write_these_bytes() {
    let bytes = index(3, "\"0x1\"", 7, 1);
    let read = Index::from_bytes(&bytes).unwrap();
    let container = read.containers().next().unwrap();
    assert_eq!(
        (read.package().as_str(), container.name().as_str(), container.size()),
        ("Abiotic!App", "W-WC", 77)
    );
    assert_eq!(
        (container.folder_name().as_str(), container.manifest_name().as_str()),
        (FOLDER, "container.7")
    );
    assert_eq!(read.to_bytes().unwrap(), bytes);

    let read = Manifest::from_bytes(&manifest(0, 0xAA)).unwrap();
    assert_eq!(read.blobs().collect::<Vec<_>>(), [("Data".to_owned(), [BLOB.to_owned(), "0".repeat(32)])]);
    assert_eq!(read.to_bytes().unwrap(), manifest(0, 0xAA));

    let mut save = Save::new(V5_4, WORLD_CLASS);
    save.properties_mut().push(Property::new("SaveVersion", 4).unwrap());
    let mut made = Bundle::new();
    made.add_save("W", "WorldSave_A", &save).unwrap();
    made.add_settings("W", b"[b\0").unwrap();
    let expected = bundle(&[
        ("Profile/Worlds/W/WorldSave_A", 0, &body(4)),
        ("Profile/Worlds/W/SandboxSettings.ini", 1, b"Za\xFF"),
    ]);
    assert_eq!(made.encode().unwrap().bytes, expected);
    assert_eq!(made.add_save("W", "worldsave_a", &save).unwrap_err().kind(), ErrorKind::Duplicate);
}

#[test]
fn cut_or_oversized_input_is_an_error() {
    let (index, manifest, world) = (index(3, "", 1, 5), manifest(1, 1), world(3));
    assert!((0..index.len()).all(|cut| Index::from_bytes(&index[..cut]).is_err()));
    assert!((0..manifest.len()).all(|cut| Manifest::from_bytes(&manifest[..cut]).is_err()));
    assert!((0..world.len()).all(|cut| Bundle::from_bytes(&world[..cut], &Limits::default()).is_err()));
    let mut limits = Limits::default();
    limits.inflated_bytes = 10;
    assert_eq!(Bundle::from_bytes(&world, &limits).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_member_has_no_header_until_one_is_borrowed() {
    let bundle = Bundle::from_bytes(&world(4), &Limits::default()).unwrap();
    let member = &bundle.members()[0];
    assert!(member.save().unwrap().header().is_none());
    let file = member.to_steam(None).unwrap();
    let own =
        [string("ABF_SAVE_VERSION"), vec![4, 0, 0, 0, 1, 0, 0, 0, body(4).len() as u8, 0, 0, 0]].concat();
    assert_eq!(file[1527..], [string(WORLD_CLASS), own, body(4)].concat());
    assert_eq!(
        Save::from_bytes(&file).unwrap().header().unwrap().engine.to_string(),
        "5.4.4-1030002+++DF+ABF"
    );
}

#[test]
fn no_path_leads_outside() {
    let steam_path = |path: &str, flag| {
        Bundle::from_bytes(&bundle(&[(path, flag, &body(3))]), &Limits::default()).unwrap().members()[0]
            .steam_path()
    };
    for path in [
        "Profile/Worlds/W/../../x",
        "Profile/Worlds/W/..\\x",
        "/x",
        "C:\\x",
        "C:x",
        "\\\\host\\x",
        "a/.. /x",
        "a/nul",
        "",
    ] {
        assert_eq!(steam_path(path, 0).unwrap_err().kind(), ErrorKind::Refused, "{path}");
    }
    assert_eq!(
        steam_path("C:\\Users\\..\\SandboxSettings.ini", 1).unwrap(),
        Path::new("SandboxSettings.ini")
    );
    assert!(steam_path("C:\\Users\\..", 1).is_err());
    assert_eq!(
        steam_path("Profile/Worlds/W/PlayerData/P_1.2", 0).unwrap(),
        Path::new("PlayerData").join("P_1.2.sav")
    );
}

#[test]
fn an_update_cut_short_after_any_step_leaves_the_old_world_or_the_new() {
    for (is_new, expected) in
        [(false, [&[3][..], &[3], &[4], &[4], &[4]].to_vec()), (true, [&[][..], &[], &[], &[4]].to_vec())]
    {
        for (last, expected) in expected.iter().enumerate() {
            let folder = tempfile::tempdir().unwrap();
            let store = if is_new {
                folder.path().join("new")
            } else {
                store_in(folder.path(), &index(3, "e", 1, 1), 1, &world(3))
            };
            let plan = |version| {
                Store::open_or_new(&store, "Abiotic!App").unwrap().update("W-WC", world(version)).unwrap()
            };
            let mut update = plan(4);
            assert!((0..=last).all(|_| update.step().unwrap()));
            assert_eq!(versions_in(&store), *expected, "after step {last}");
            // What the crash left behind is no obstacle.
            plan(5).commit(Backup::Skip).unwrap();
            assert_eq!(versions_in(&store), [5]);
        }
    }
}

#[test]
fn an_update_changes_only_what_it_must() {
    for (etag, state, number, next_state) in [("\"0x1\"", 1, 255, 2), ("", 5, 1, 5), ("\"0x1\"", 3, 1, 2)] {
        let folder = tempfile::tempdir().unwrap();
        let store = store_in(folder.path(), &index(3, etag, number, state), number, &world(3));
        Store::open(&store).unwrap().update("W-WC", world(4)).unwrap().commit(Backup::Skip).unwrap();
        let (mut expected, written) = (
            index(2, etag, number.wrapping_add(1), next_state),
            fs::read(store.join("containers.index")).unwrap(),
        );
        let end = expected.len();
        // The old time lies in the future, so it only goes up by one.
        expected[12 + wide("Abiotic!App").len()] += 1;
        expected[end - 24..end - 16].copy_from_slice(&written[end - 24..end - 16]);
        expected[end - 8..].copy_from_slice(&(world(4).len() as u64).to_le_bytes());
        assert_eq!(written, expected);
        assert_eq!(versions_in(&store), [4]);
        assert!(state == 3 || fs::read_dir(store.join(FOLDER)).unwrap().count() == 2);
    }
}

#[test]
fn a_store_that_is_busy_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let store = store_in(folder.path(), &index(19, "e", 1, 1), 1, &world(3));
    assert!(Store::open(&store).unwrap_err().to_string().contains("in conflict"));

    // With only the cloud's copy on disk nothing is under way, and that copy is read.
    store_in(folder.path(), &index(3, "e", 1, 1), 1, &world(3));
    fs::write(store.join(FOLDER).join("container.1"), manifest(0xAA, 0xBB)).unwrap();
    assert_eq!(versions_in(&store), [3]);
    let late = Store::open(&store).unwrap().update("W-WC", world(4)).unwrap();
    fs::write(store.join(FOLDER).join("B".repeat(32)), b"half").unwrap();
    assert!(Store::open(&store).unwrap_err().to_string().contains("under way"));
    assert_eq!(late.commit(Backup::Skip).unwrap_err().kind(), ErrorKind::Refused);
}

#[test]
fn an_update_that_was_overtaken_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let store = store_in(folder.path(), &index(3, "e", 1, 1), 1, &world(3));
    let [first, second] =
        [4, 5].map(|version| Store::open(&store).unwrap().update("W-WC", world(version)).unwrap());
    first.commit(Backup::Skip).unwrap();
    assert!(second.commit(Backup::Skip).unwrap_err().to_string().contains("changed on disk"));
    assert_eq!(versions_in(&store), [4]);
}

#[test]
fn a_backup_is_a_whole_store_outside_wgs() {
    let folder = tempfile::tempdir().unwrap();
    let store = store_in(&folder.path().join("wgs"), &index(3, "e", 1, 1), 1, &world(3));
    for (version, name) in [(4, "wgs.bak"), (5, "wgs.bak2")] {
        let backup = Store::open(&store)
            .unwrap()
            .update("W-WC", world(version))
            .unwrap()
            .commit(Backup::Keep)
            .unwrap()
            .unwrap();
        assert!(backup.ends_with(Path::new(name).join("store")));
        assert_eq!(versions_in(&backup), [i64::from(version) - 1]);
    }
    assert_eq!(fs::read_dir(folder.path().join("wgs")).unwrap().count(), 1);
    assert!(Store::open(folder.path().join("wgs")).unwrap_err().to_string().contains("; try "));
}

#[test]
fn every_kind_of_blob_gets_its_steam_name() {
    let folder = tempfile::tempdir().unwrap();
    let id = "0123456789ABCDEF0123456789ABCDEF";
    let mut header = gvas_runtime::Header::for_release(V5_4);
    header.engine.changelist = 77;
    let profile = Save::with_header(header, "/Script/AbioticFactor.PlayerStatsSave").to_bytes().unwrap();
    let level = Save::new(V5_4, "/Script/Pal.PalWorldSaveGame").to_bytes().unwrap();
    let level = gvas_codec::wrapper("plz1").wrap(&level).unwrap().bytes;
    let xbox = [b"????\x01\0\0\0CNK0", &level[..], b"junk"].concat();
    let (world_name, player_name) = (format!("{id}-Level-01"), format!("{id}-Players-{id}"));
    let blobs = [
        ("A-WC", world(3)),
        ("A-WC-B", world(2)),
        ("B-WC", world(4)),
        ("ProfileUnlocks", profile),
        ("Settings", b"\\Tfuujoht".to_vec()),
        (&world_name, xbox),
        (&player_name, level.clone()),
    ];
    for (name, blob) in blobs {
        Store::open_or_new(folder.path(), "Game!App")
            .unwrap()
            .update(name, blob)
            .unwrap()
            .commit(Backup::Skip)
            .unwrap();
    }
    let store = Store::open(folder.path()).unwrap();
    assert_eq!(store.saves().unwrap().len(), 6);
    let export = store.to_steam(None, None).unwrap();
    let expected = [
        "A/WorldSave_A.sav",
        "B/WorldSave_A.sav",
        "Unlocks.sav",
        &format!("{id}/Level.sav"),
        &format!("{id}/Players/{id}.sav"),
    ];
    assert_eq!(export.files.iter().map(|file| &*file.path).collect::<Vec<_>>(), expected.map(Path::new));
    assert_eq!(export.files[3].bytes, level);
    assert_eq!(export.skipped.iter().map(|(name, _)| name).collect::<Vec<_>>(), ["A-WC-B", "Settings"]);
    assert_eq!(export.borrowed_header, Some(HeaderSource::Container("ProfileUnlocks".into())));
    assert_eq!(Save::from_bytes(&export.files[0].bytes).unwrap().header().unwrap().engine.changelist, 77);

    let backup = store.to_steam(Some("A-WC-B"), None).unwrap().files;
    assert!(
        backup.len() == 1
            && backup[0].path == Path::new("WorldSave_A.sav")
            && backup[0].bytes.ends_with(&body(2))
    );
    assert_eq!(store.to_steam(Some("C"), None).unwrap_err().kind(), ErrorKind::NotFound);
}
