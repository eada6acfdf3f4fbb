//! ARK's profiles and worlds. Each offset is worked out here from the lengths of the parts.

use super::frames::sized;
use crate::bytes::*;

/// How a file writes a name.
type Name<'a> = &'a dyn Fn(&str) -> Vec<u8>;

fn long(number: usize) -> Vec<u8> {
    (number as u64).to_le_bytes().to_vec()
}

/// A tag of Survival Evolved, which has no GUIDs.
fn old_tag(name: Name<'_>, names: &[&str], value: &[u8]) -> Vec<u8> {
    let extras = names[2..].iter().flat_map(|extra| name(extra)).collect();
    [name(names[0]), name(names[1]), size(value), ints(&[0]), extras, value.to_vec()].concat()
}

/// The properties of an object of Survival Evolved, and the flag that says that it has no GUID.
fn old_data(name: Name<'_>, label: &str, kind: &str) -> Vec<u8> {
    let item = [old_tag(name, &["Label", "StrProperty"], &string(label)), name("None")].concat();
    [
        old_tag(name, &["Items", "ArrayProperty", "StructProperty"], &counted(&[item])),
        old_tag(name, &["Kind", "NameProperty"], &name(kind)),
        old_tag(name, &["Owner", "ObjectProperty"], &ints(&[0, 1])),
        old_tag(name, &["Class", "ObjectProperty"], &[ints(&[1]), name("Door")].concat()),
        name("None"),
        ints(&[0]),
    ]
    .concat()
}

/// A head up to its offset.
fn head(name: Name<'_>, class: &str, place: Option<[f32; 6]>) -> Vec<u8> {
    let place = place.map_or(ints(&[0]), |place| [ints(&[1]), floats(&place)].concat());
    [ints(&[9, 0, 0, 0]), name(class), ints(&[0]), counted(&[name("Door_3")]), ints(&[0, 0]), place].concat()
}

/// The heads with their offsets, where the first data lies at `first`.
fn heads(objects: &[(Vec<u8>, Vec<u8>)], first: usize) -> Vec<u8> {
    let mut offset = first;
    let with_its_offset = |(head, data): &(Vec<u8>, Vec<u8>)| {
        offset += data.len();
        [head.clone(), long(offset - data.len())].concat()
    };
    counted(&Vec::from_iter(objects.iter().map(with_its_offset)))
}

fn datas(objects: &[(Vec<u8>, Vec<u8>)]) -> Vec<u8> {
    objects.iter().flat_map(|(_, data)| data.clone()).collect()
}

/// Heads and then their data, after `start`, with offsets that count from that.
fn after(start: Vec<u8>, objects: &[(Vec<u8>, Vec<u8>)]) -> Vec<u8> {
    let first = start.len() + heads(objects, 0).len();
    [start, heads(objects, first), datas(objects)].concat()
}

fn two_objects(name: Name<'_>, label: &str, kind: &str) -> [(Vec<u8>, Vec<u8>); 2] {
    let creature = [name("None"), ints(&[0, 1])].concat();
    [
        (head(name, "Door", Some([1.0, 2.0, 3.0, 0.0, 90.0, 0.0])), old_data(name, label, kind)),
        (head(name, "Raptor", None), creature),
    ]
}

/// A profile of Survival Evolved. `start` is its version, and all else that stands before the heads.
pub fn evolved_profile(start: &[u8], label: &str) -> Vec<u8> {
    let account =
        old_tag(&string, &["Id", "StructProperty", "UniqueNetIdRepl"], &[ints(&[8]), string("765")].concat());
    let mut objects = two_objects(&string, label, "Rover");
    objects[1].1.splice(..0, account);
    after(start.to_vec(), &objects)
}

/// A profile of Survival Ascended, of version 6.
pub fn ascended_profile(label: &str) -> Vec<u8> {
    let account = [vec![249], string("RedpointEOS"), vec![2, 0xAB, 0xCD]].concat();
    let properties = [
        structs("Items", "Item", &[list(&[text("Label", label)])]),
        structure("Id", "UniqueNetIdRepl", &account),
        structure("Home", "Vector", &doubles(&[1.0, 2.0, 3.0])),
    ];
    let player = [list(&properties), ints(&[1, 9, 0, 0, 0])].concat();
    after(
        ints(&[6]),
        &[
            (head(&string, "/Game/Player.Player_C", None), player),
            (head(&string, "/Game/Buff.Buff_C", None), body(&[])),
        ],
    )
}

/// A cluster file, of version 7, which has complete tags.
pub fn cluster(label: &str) -> Vec<u8> {
    let node = |name: &str, parameters: i32| [string(name), ints(&[parameters])].concat();
    let tag = |name: &str, ty: &[u8], flags: u8, value: &[u8]| {
        [&string(name)[..], ty, &size(value), &[flags], value].concat()
    };
    let item = [
        tag("Label", &node("StrProperty", 0), 0, &string(label)),
        tag("LastOwnerPlayer", &node("ObjectProperty", 0), 0, &ints(&[-1])),
        tag("Skin", &node("ObjectProperty", 0), 0, &ints(&[0, -1])),
        tag("Odd", &node("ObjectProperty", 0), 0, &[ints(&[1]), string("None")].concat()),
    ];
    let items = [
        ("ArrayProperty", 1),
        ("StructProperty", 1),
        ("ArkTributeInventoryItem", 1),
        ("/Script/ShooterGame", 0),
    ];
    let items = tag(
        "Items",
        &items.map(|(name, count)| node(name, count)).concat(),
        8,
        &counted(&[body(&item), body(&[])]),
    );
    let data = [vec![0], list(&[items]), ints(&[1, 9, 0, 0, 0])].concat();
    after(ints(&[7, 522, 1013]), &[(head(&string, "/Script/ShooterGame.ArkCloudInventoryData", None), data)])
}

const NAMES: [&str; 14] = [
    "Door",
    "Raptor",
    "None",
    "Label",
    "StrProperty",
    "Items",
    "ArrayProperty",
    "StructProperty",
    "Kind",
    "NameProperty",
    "Owner",
    "ObjectProperty",
    "Class",
    "Rover",
];

/// The table, which has `kind` at its end if that is new.
fn table_with(kind: &str) -> Vec<&str> {
    NAMES.into_iter().chain(Some(kind).filter(|kind| !NAMES.contains(kind))).collect()
}

fn table_bytes(table: &[&str]) -> Vec<u8> {
    counted(&Vec::from_iter(table.iter().map(|name| string(name))))
}

/// The part of a world of version 9 that holds one sleeping creature.
pub fn hibernation(label: &str, kind: &str) -> Vec<u8> {
    let table = table_with(kind);
    let name = |name: &str| ints(&[table.iter().position(|known| *known == name).unwrap() as i32]);
    let tables = [ints(&[3]), table_bytes(&table), counted(&[string("Beach")])].concat();
    let objects = after(Vec::new(), &[(head(&string, "Dodo", None), old_data(&name, label, kind))]);
    let sleeper =
        [floats(&[4.0, 5.0, 6.0]), vec![0; 5], sized(&tables), sized(&objects), ints(&[0, 0])].concat();
    [vec![0; 24], counted(&[string("Dodo")]), counted(&[ints(&[0])]), counted(&[sleeper])].concat()
}

/// A world of any version from 5 on. From 11 on, its second store has three bytes.
pub fn world(version: i16, label: &str, kind: &str, hibernation: &[u8]) -> Vec<u8> {
    world_with_pairs(1, version, label, kind, hibernation)
}

/// A world of version 9 with so many pairs of objects.
pub fn world_of(pairs: usize) -> Vec<u8> {
    world_with_pairs(pairs, 9, "axe", "Rover", &[])
}

fn world_with_pairs(pairs: usize, version: i16, label: &str, kind: &str, hibernation: &[u8]) -> Vec<u8> {
    let since = |first: i16, bytes: Vec<u8>| if version >= first { bytes } else { Vec::new() };
    let embedded =
        counted(&[[string("/Game/Island"), counted(&[counted(&[counted(&[ints(&[5])])])])].concat()]);
    let maps =
        [floats(&[60.0]), since(9, ints(&[2])), counted(&[string("Island")]), embedded, ints(&[0])].concat();
    if version == 5 {
        return after([version.to_le_bytes().to_vec(), maps].concat(), &two_objects(&string, label, kind));
    }
    let table = table_with(kind);
    let name = |name: &str| {
        let (stem, number) = if name == "Door_3" { ("Door", 4) } else { (name, 0) };
        ints(&[table.iter().position(|known| *known == stem).unwrap() as i32 + 1, number])
    };
    let objects = vec![two_objects(&name, label, kind); pairs].concat();
    let (heads, names, datas) = (heads(&objects, 0), table_bytes(&table), datas(&objects));

    let header_size = 2 + since(11, vec![0; 64]).len() + since(7, vec![0; 8]).len() + 8;
    let hibernation_at = header_size + maps.len() + heads.len();
    let names_at = hibernation_at + hibernation.len();
    let end = names_at + names.len() + datas.len();
    let stores = [end, 0, end, 3, end + 3, 0, end + 3, 0].map(long).concat();
    let offsets = [
        since(11, stores),
        since(7, long(hibernation_at)),
        ints(&[names_at as i32, (names_at + names.len()) as i32]),
    ];
    [
        version.to_le_bytes().to_vec(),
        offsets.concat(),
        maps,
        heads,
        hibernation.to_vec(),
        names,
        datas,
        since(11, vec![7; 3]),
    ]
    .concat()
}
