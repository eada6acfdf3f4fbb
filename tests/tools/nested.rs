//! Property lists and Palworld layouts inside byte arrays, built here from bytes.

use gvas_codec::bytes::stored_zlib;
use gvas_runtime::WarningKind;
use gvas_runtime::property::Array;
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{ErrorKind, Guid, Limits, Properties, Property, Save, Value, json};
use std::io::Read;

fn list(name: &str) -> Vec<u8> {
    let size = name.len() as u8 + 1;
    [
        b"\x05\0\0\0Name\0\x0C\0\0\0StrProperty\0",
        &[size + 4, 0, 0, 0, 0, 0, 0, 0, 0, size, 0, 0, 0][..],
        name.as_bytes(),
        b"\0\x05\0\0\0None\0",
    ]
    .concat()
}

fn size(bytes: &[u8]) -> [u8; 4] {
    (bytes.len() as u32).to_le_bytes()
}

fn bytes(name: &str, bytes: &[u8]) -> Property {
    Property::typed(name, "ArrayProperty(ByteProperty)", Array::from_bytes(bytes)).unwrap()
}

/// The save, read back and expanded, and then taken through JSON.
fn expanded(class: &str, property: Property) -> Save {
    let mut save = Save::new(EngineRelease::V5_1, class);
    save.properties_mut().push(property);
    let file = save.to_bytes().unwrap();
    let (mut save, mut text) = (Save::from_bytes(&file).unwrap(), Vec::new());
    save.expand();
    json::write(&save, &mut text).unwrap();
    let save = json::read(&text, &Limits::default()).unwrap();
    assert_eq!(save.to_bytes().unwrap(), file);
    save
}

fn holding(blob: &[u8]) -> Save {
    expanded("/Script/Game.Slot", bytes("Blob", blob))
}

fn written(save: &Save, path: &str) -> Vec<u8> {
    gvas_codec::undecoded(&save.to_bytes().unwrap())
        .get(path)
        .unwrap()
        .as_array()
        .unwrap()
        .as_bytes()
        .unwrap()
        .to_vec()
}

#[test]
fn a_leading_length_is_recomputed_and_zeros_are_kept() {
    let framed = |name| [&size(&[&list(name)[..], &[0; 4]].concat())[..], &list(name), &[0; 4]].concat();
    let mut save = holding(&framed("Al"));
    assert_eq!(save.get("Blob.Name").unwrap().as_str(), Some("Al"));
    save.set("Blob.Name", "Alice").unwrap();
    assert_eq!(written(&save, "Blob"), framed("Alice"));
}

#[test]
fn a_size_cannot_change_beside_unknown_bytes_unless_allowed() {
    let framed = |second| [&b"\x07\x01"[..], &list("Al"), b"\x09", &list(second), b"end"].concat();
    let mut save = holding(&framed("Bo"));
    assert_eq!(save.properties().select(&"Blob.Name".parse().unwrap()).unwrap().len(), 2);
    save.set("Blob[1].Name", "Cy").unwrap();
    assert_eq!(written(&save, "Blob"), framed("Cy"));
    save.set("Blob[1].Name", "Cyrus").unwrap();
    assert_eq!(
        save.to_bytes().map_err(|error| (error.kind(), error.path())),
        Err((ErrorKind::Refused, "Blob".to_owned()))
    );
    save.allow_resizing();
    assert_eq!(written(&save, "Blob"), framed("Cyrus"));
}

#[test]
fn compressed_lists_are_reached_and_their_sizes_follow() {
    let mut save = holding(&[&size(&list("Al"))[..], &stored_zlib(&list("Al"))].concat());
    save.set("Blob.Name", "Alice").unwrap();
    let (blob, mut inflated) = (written(&save, "Blob"), Vec::new());
    flate2::read::ZlibDecoder::new(&blob[4..]).read_to_end(&mut inflated).unwrap();
    assert_eq!((&blob[..4], &inflated), (&size(&list("Alice"))[..], &list("Alice")));

    let mut save = holding(&gvas_codec::wrapper("chunked-oodle").wrap(&list("Al")).unwrap().bytes);
    assert_eq!(save.encode().unwrap().warnings, []);
    save.set("Blob.Name", "Alice").unwrap();
    assert_eq!(gvas_codec::kinds(&save.encode().unwrap().warnings), [WarningKind::StoredOodleBlocks]);
    assert!(
        written(&save, "Blob").ends_with(&[&b"\xCC\x06"[..], &size(&list("Alice")), &list("Alice")].concat())
    );
}

#[test]
fn other_bytes_stay_a_byte_array() {
    let whole = list("Al");
    for blob in [&b"\x89PNG\r\n\x1A\n"[..], &stored_zlib(&[0; 200_000]), &whole[..whole.len() - 3]] {
        assert_eq!(holding(blob).census().byte_array_bytes, blob.len());
    }
}

fn guild(blob: &[u8], versions: &[(Guid, u8)]) -> Save {
    let entries =
        versions.iter().flat_map(|(guid, number)| [&guid.to_bytes()[..], &[*number, 0, 0, 0]].concat());
    let table: Vec<u8> = [versions.len() as u8, 0, 0, 0].into_iter().chain(entries).collect();
    let group_type = Property::typed(
        "GroupType",
        "EnumProperty(EPalGroupType)",
        Value::Enum("EPalGroupType::Guild".into()),
    )
    .unwrap();
    let members =
        Properties::from_iter([group_type, bytes("RawData", blob), bytes("CustomVersionData", &table)]);
    expanded(
        "/Script/Pal.PalWorldSaveGame",
        Property::typed("GroupSaveDataMap", "StructProperty(Group)", members).unwrap(),
    )
}

#[test]
fn a_guilds_layout_follows_its_own_custom_versions() {
    let current = (Guid::new(0xDE00_0B38, 0xCED7_4949, 0x992D_DF97, 0x69C3_C1C0), 1);
    let tail = |number| (Guid::new(0x7F38_47E4, 0x5EC8_4E9A, 0x84E8_A69A, 0xAD16_BC39), number);
    let (none, id, admin) = (&[0_u8; 4][..], &[1_u8; 16][..], &[2_u8; 16][..]);
    let (level, name, one) = (&[7_u8, 0, 0, 0][..], &b"\x02\0\0\0G\0"[..], &[1_u8, 0, 0, 0][..]);
    let player = [admin, &[0; 8], b"\x02\0\0\0P\0"].concat();
    let early = [id, none, none, &[0], none, level, none, name, admin, one, &player].concat();
    let start = [id, none, none, &[0], none, none, none, level, none, name, id, none].concat();
    let tail_a = [&start, admin, one, &player, none].concat();
    let tail_b = [&start, one, &[3], none, admin, one, &player, &[5], one, &[5], none, none].concat();
    let layouts = [
        (&early, vec![], None),
        (&tail_a, vec![current, tail(1)], None),
        (&tail_b, vec![current, tail(4)], Some(5)),
        (&tail_a, vec![current, tail(2)], None),
        (&tail_b, vec![current, tail(3)], Some(5)),
    ];
    for (blob, versions, role) in layouts {
        let mut save = guild(blob, &versions);
        let number = |path: &str| {
            save.get(&format!("GroupSaveDataMap.RawData.{path}")).ok().and_then(|value| value.as_i64())
        };
        assert_eq!((number("base_level"), number("players[0].role")), (Some(7), role));
        let replaced = save
            .replace_guid(
                Guid::new(0x0202_0202, 0x0202_0202, 0x0202_0202, 0x0202_0202),
                Guid::new(9, 9, 9, 9),
            )
            .unwrap();
        assert_eq!((replaced.changed.len(), replaced.left.len()), (2, 0));
        assert_eq!(written(&save, "GroupSaveDataMap.RawData").iter().filter(|&&byte| byte == 9).count(), 8);
    }
    assert_eq!(
        guild(&early[..30], &[]).census().byte_array_bytes,
        30 + 4,
        "a blob that does not fit stays bytes"
    );
}

#[test]
fn a_guild_of_the_middle_generation_has_its_admin_and_players() {
    use gvas_codec::bytes::*;
    let player = [ints(&[5, 0, 0, 0, 99, 0]), string("Ada")].concat();
    // The id, the name, the members, the type, the bases and their level and points, and the guild's name.
    let start =
        [ints(&[1, 0, 0, 0]), string("G"), ints(&[0]), vec![0], ints(&[0, 1, 0]), string("Guild")].concat();
    let raw_data = [start, vec![0; 16], ints(&[5, 0, 0, 0]), counted(&[player])].concat();
    let guild_version =
        [1, 0x7F38_47E4, 0x5EC8_4E9A, 0x84E8_A69A_u32, 0xAD16_BC39, 1].map(u32::to_le_bytes).concat();
    for surplus in [0, 20] {
        let group = list(&[
            tag("GroupType", "Enum", &string("EPalGroupType"), &string("EPalGroupType::Guild")),
            byte_array("RawData", &raw_data),
            byte_array("CustomVersionData", &[guild_version.clone(), vec![0; surplus]].concat()),
        ]);
        let groups = map("GroupSaveDataMap", "Int", "Struct", &[[ints(&[1]), group].concat()]);
        let file = [versions(), string("/Script/Pal.PalWorldSaveGame"), body(&[groups])].concat();
        let mut save = Save::from_bytes(&file).unwrap();
        save.expand();
        let shown =
            |path: &str| save.get(&format!("GroupSaveDataMap[0].value.RawData.{path}")).unwrap().to_string();
        assert_eq!(
            [shown("admin_id"), shown("players[0].name")],
            ["00000005-0000-0000-0000-000000000000", "Ada"]
        );
        assert_eq!(save.to_bytes().unwrap(), file);
    }
}
