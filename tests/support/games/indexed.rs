//! Astroneer and Remnant, which write names as indexes into a table.

use super::frames::{after_its_size, crc32, inflate, sized, unarchive, word};
use super::trailers::pose;
use crate::bytes::{body, counted, ints, size, string, versions, zlib};

const NAMES: [&str; 18] = [
    "Items",
    "ArrayProperty",
    "StructProperty",
    "Item",
    "Label",
    "StrProperty",
    "None",
    "Kind",
    "NameProperty",
    "Rover",
    "Owner",
    "ObjectProperty",
    "Blob",
    "PersistenceBlob",
    "Datum",
    "AstroDatumRef",
    "Variables",
    "Door",
];

/// A table of names, and how wide an index into it is.
struct Table {
    names: Vec<String>,
    first_index: usize,
    width: usize,
}

impl Table {
    /// The usual names, and then `kind` if it is not among them.
    fn new(kind: &str, first_index: usize, width: usize) -> Self {
        let new = Some(kind).filter(|kind| !NAMES.contains(kind));
        Self { names: NAMES.into_iter().chain(new).map(str::to_owned).collect(), first_index, width }
    }

    fn strings(&self) -> Vec<Vec<u8>> {
        self.names.iter().map(|name| string(name)).collect()
    }

    fn name(&self, text: &str) -> Vec<u8> {
        let index = self.first_index + self.names.iter().position(|name| name == text).unwrap();
        index.to_le_bytes()[..self.width].to_vec()
    }

    fn tag(&self, name: &str, kind: &str, extras: &[u8], value: &[u8]) -> Vec<u8> {
        [&self.name(name)[..], &self.name(kind), &size(value), &[0; 4], extras, &[0], value].concat()
    }

    fn structure(&self, name: &str, struct_name: &str, value: &[u8]) -> Vec<u8> {
        self.tag(name, "StructProperty", &[self.name(struct_name), vec![0; 16]].concat(), value)
    }

    fn body(&self, properties: &[Vec<u8>]) -> Vec<u8> {
        [properties.concat(), self.name("None"), vec![0; 4]].concat()
    }

    /// `Items[0].Label`, the name `Kind`, and `Owner`, which refers to object 0.
    fn items(&self, label: &str, kind: &str) -> Vec<Vec<u8>> {
        let item = [self.tag("Label", "StrProperty", &[], &string(label)), self.name("None")].concat();
        let elements = [ints(&[1]), self.structure("Items", "Item", &item)].concat();
        vec![
            self.tag("Items", "ArrayProperty", &self.name("StructProperty"), &elements),
            self.tag("Kind", "NameProperty", &[], &self.name(kind)),
            self.tag("Owner", "ObjectProperty", &[], &ints(&[0])),
        ]
    }
}

/// What follows the properties of an Astroneer world: a container of three bytes, an object with two raw bytes, and
/// one that is only referred to.
pub fn astroneer_world(label: &str, kind: &str) -> Vec<u8> {
    let table = Table::new(kind, 1, 4);
    let head = |class: &str, flags: u8| {
        [string(class), table.name("Door"), ints(&[8]), vec![flags], ints(&[-1])].concat()
    };
    let datum = table.structure("Datum", "AstroDatumRef", &[ints(&[0, 0, -3]), table.name("Door")].concat());
    let data = table.body(&[table.items(label, kind), vec![datum]].concat());
    let objects = [
        [head("/Script/Astro.EntityContainer", 0), sized(&[1, 2, 3])].concat(),
        [head("/Game/Rover", 4), ints(&[data.len() as i32, data.len() as i32 + 2]), data, vec![8, 9]]
            .concat(),
        [head("/Game/Sun", 16), ints(&[0])].concat(),
    ];
    let actor = [ints(&[1, 0]), counted(&[[table.name("Door"), ints(&[2])].concat()]), pose()].concat();
    let names = [ints(&[table.names.len() as i32 + 1, 0]), table.strings().concat()].concat();
    let front = [ints(&[43]), string("Planet"), ints(&[43])].concat();
    [front, names, counted(&objects), counted(&[actor]), ints(&[1, 0]), ints(&[0, 0, 0])].concat()
}

const ASTRONEER_MAGIC: &[u8] = b"\xBE\x40\x37\x4A\xEE\x0B\x74\xA3\x01\0\0\0";

fn astroneer_class_and_body() -> Vec<u8> {
    [string("AstroSave"), body(&[])].concat()
}

/// A file of Astroneer.
pub fn seal_astroneer(world: &[u8]) -> Vec<u8> {
    let stream = [&versions(), &astroneer_class_and_body(), world].concat();
    [ASTRONEER_MAGIC, &size(&stream), &zlib(&stream)].concat()
}

/// The world in it.
pub fn open_astroneer(file: &[u8]) -> Vec<u8> {
    let stream = inflate(&file[16..]);
    assert_eq!((&file[..12], word(file, 12)), (ASTRONEER_MAGIC, stream.len()));
    let front = astroneer_class_and_body();
    let at = stream.windows(front.len()).position(|bytes| bytes == front).unwrap();
    stream[at + front.len()..].to_vec()
}

/// A block of one object. `at` is the block's own offset, and `object` its entry in the table of objects.
fn block(at: usize, table: &Table, properties: &[u8], components: &[Vec<u8>], object: &[u8]) -> Vec<u8> {
    let actor_part = if components.is_empty() { vec![0] } else { [vec![1], counted(components)].concat() };
    let data = [ints(&[0]), sized(properties), actor_part].concat();
    let objects = counted(&[object.to_vec()]);
    let objects_at = at + 20 + data.len();
    let names_at = objects_at + objects.len();
    [ints(&[names_at as i32, 0, 1, objects_at as i32, 0]), data, objects, counted(&table.strings())].concat()
}

fn loaded(path: &str) -> Vec<u8> {
    [vec![1], string(path)].concat()
}

fn inventory(table: &Table, label: &str, kind: &str) -> Vec<u8> {
    [string("Inventory"), sized(&table.body(&table.items(label, kind)))].concat()
}

/// All of a file after its checksum and its size. `front` is what stands before the top block.
fn around_a_blob(front: &[u8], blob: &[u8], object: &[u8]) -> Vec<u8> {
    let table = Table::new("Rover", 0, 2);
    let properties = table.body(&[table.structure("Blob", "PersistenceBlob", &sized(blob))]);
    [front, &block(8 + front.len(), &table, &properties, &[], object)].concat()
}

/// A world of Remnant: From the Ashes with two actors, so that a change to the first moves the second.
pub fn remnant_world(label: &str, kind: &str) -> Vec<u8> {
    let actor = |label: &str, kind: &str| {
        let table = Table::new(kind, 0, 2);
        [ints(&[0]), block(4, &table, &[], &[inventory(&table, label, kind)], &loaded("/Game/Chest"))]
            .concat()
    };
    let actors = [actor(label, kind), actor("other", "Rover")];
    let [first, second] = [actors[0].len() as i32, actors[1].len() as i32];
    let spawned = counted(&[[ints(&[12, 0]), pose(), string("/Game/Chest")].concat()]);
    let index = counted(&[ints(&[11, 0, 16, first]), ints(&[12, 0, 16 + first, second])]);
    let spawned_at = 16 + first + second;
    let front = ints(&[2, 517, spawned_at + spawned.len() as i32, spawned_at]);
    let blob = [front, actors.concat(), spawned, index, ints(&[1, 99, 0])].concat();
    around_a_blob(&[ints(&[5, 2000, 517]), string("/Game/World")].concat(), &blob, &loaded("/Game/World"))
}

/// A profile of Remnant II, with the variable `Door_6` and three stale bytes.
pub fn remnant_2_profile(label: &str) -> Vec<u8> {
    let table = Table::new("Rover", 0, 2);
    let numbered_door = [vec![table.name("Door")[0], 0x80], ints(&[7])].concat();
    let variable = [numbered_door, vec![2], ints(&[-5])].concat();
    let variables = [table.name("Variables"), vec![0; 8], counted(&[variable])].concat();
    let components =
        [inventory(&table, label, "Rover"), [string("GlobalVariables"), sized(&variables)].concat()];
    let blob =
        [ints(&[522, 1008]), block(8, &table, &[], &components, &loaded("/Game/Hero")), vec![7; 3]].concat();
    let front = [ints(&[9, 4000, 522, 1008]), string("/Game/Profile"), string("Profile_C")].concat();
    around_a_blob(&front, &blob, &[1])
}

/// A file of Remnant: From the Ashes.
pub fn seal_remnant(content: &[u8]) -> Vec<u8> {
    let checked = [&ints(&[content.len() as i32 + 8]), content].concat();
    [&crc32(&checked)[..], &checked].concat()
}

/// What follows its checksum and its size.
pub fn open_remnant(file: &[u8]) -> Vec<u8> {
    assert_eq!((&file[..4], word(file, 4)), (&crc32(&file[4..])[..], file.len()));
    file[8..].to_vec()
}

/// A file of Remnant II.
pub fn seal_remnant_2(content: &[u8]) -> Vec<u8> {
    let plain = seal_remnant(content);
    let (head, rest) = plain.split_at(plain.len().min(12));
    let stream = zlib(&sized(rest));
    let sizes = ints(&[stream.len() as i32, 0, rest.len() as i32 + 4, 0]);
    [head, b"\xC1\x83\x2A\x9E\x22\x22\x22\x22", &ints(&[0x2_0000, 0]), &[3], &sizes, &sizes, &stream].concat()
}

/// What follows its checksum and its size, inflated.
pub fn open_remnant_2(file: &[u8]) -> Vec<u8> {
    open_remnant(&[&file[..12], &after_its_size(&unarchive(&file[12..]))].concat())
}
