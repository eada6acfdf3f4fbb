//! Palworld's saves, built byte by byte from the description of the format.

pub mod server;
mod server_bytes;
pub mod world;

use crate::bytes::*;

/// An id, by the four words of its GUID.
pub type Id = [i32; 4];

/// No id.
pub const NOBODY: Id = [0; 4];
/// The id of a co-op host.
pub const HOST: Id = [0, 0, 0, 1];

/// A custom version: its GUID and its number.
pub type Gate = [u32; 5];

const END: Gate = [0xDE00_0B38, 0xCED7_4949, 0x992D_DF97, 0x69C3_C1C0, 1];
const GUILD_VERSION: [u32; 4] = [0x7F38_47E4, 0x5EC8_4E9A, 0x84E8_A69A, 0xAD16_BC39];
const SLOT_VERSION: Gate = [0x12EA_B47E, 0xFF5A_1B9A, 0xBC71_AA71, 0x0ED6_33DF, 1];
/// The gate of pickups.
pub const PICK: Gate = [0x47EE_66DC, 0x9946_43D1, 0x8DE8_CD6B, 0x822A_949A, 1];
/// The gate of map objects.
pub const OBJ: Gate = [0x636F_6BC2, 0xD5C4_4ED9, 0x993A_C408, 0x419E_8B62, 3];

/// The generations of the format.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Generation {
    /// No blob states its versions.
    Early,
    /// Blobs state their versions.
    Middle,
    /// Four zeros follow the fields of each class.
    Current,
}

/// All three.
pub const GENERATIONS: [Generation; 3] = [Generation::Early, Generation::Middle, Generation::Current];

impl Generation {
    /// These bytes from a generation on, and none before.
    pub fn since(self, first: Self, bytes: impl AsRef<[u8]>) -> Vec<u8> {
        if self >= first { bytes.as_ref().to_vec() } else { Vec::new() }
    }

    /// The zeros at the end of a class.
    pub fn zeros(self) -> Vec<u8> {
        self.since(Self::Current, [0; 4])
    }

    /// A `RawData` of these parts and the closing zeros, with its `CustomVersionData`.
    pub fn raw_data(self, gates: &[Gate], parts: &[Vec<u8>]) -> Vec<u8> {
        let gates = gates.iter().chain((self == Self::Current).then_some(&END));
        let table = counted(&Vec::from_iter(gates.map(|gate| gate.map(u32::to_le_bytes).concat())));
        // Some saves of the middle generation have bytes after the table.
        let table = [table, if self == Self::Middle { vec![9; 3] } else { Vec::new() }].concat();
        let bytes = [parts.concat(), self.zeros()].concat();
        [byte_array("RawData", &bytes), self.since(Self::Middle, byte_array("CustomVersionData", &table))]
            .concat()
    }

    /// An element of `MapObjectSaveData`. `concrete` is what follows the two ids and the zeros.
    pub fn object(
        self,
        name: &str,
        model: &[u8],
        gates: &[Gate],
        concrete: &[Vec<u8>],
        modules: &[Vec<u8>],
    ) -> Vec<u8> {
        let raw_data = self.raw_data(gates, &[id(0x71), id(0x72), self.zeros(), concrete.concat()]);
        list(&[
            tag("MapObjectId", "Name", &[], &string(name)),
            inner("Model", &[model.to_vec()]),
            inner("ConcreteModel", &[map("ModuleMap", "Enum", "Struct", modules), raw_data]),
        ])
    }

    /// The `RawData` of a `Model`.
    pub fn model(self, group: Id, spawner: Id, builder: Id) -> Vec<u8> {
        let head = [id(0x72), id(0x71), id(0), ints(&group), ints(&[5, 9]), vec![0; 80]].concat();
        let tail = [vec![1], id(0), ints(&[1]), long(77), self.since(Self::Middle, long(88))].concat();
        self.raw_data(&[], &[head, id(0), ints(&spawner), id(0), ints(&builder), tail])
    }

    /// An entry of a `ModuleMap`.
    pub fn module(self, kind: &str, parts: &[Vec<u8>]) -> Vec<u8> {
        [string(&format!("EPalModuleType::{kind}")), list(&[self.raw_data(&[], parts)])].concat()
    }

    /// An element of `WorkSaveData`. `rest` is what follows the head.
    pub fn work(self, kind: &str, rest: &[Vec<u8>], assignments: &[Vec<u8>]) -> Vec<u8> {
        let place = counted(&[doubles(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0])]);
        let head =
            [id(0x81), vec![0; 112], id(0x61), id(0x72), id(0x71), vec![1], place, vec![2], string("Job")];
        let parts = [head.concat(), vec![3, 4], ints(&[1, 0, 1]), self.zeros(), rest.concat(), self.zeros()];
        list(&[
            enumerator("WorkableType", "EPalWorkableType", kind),
            map("WorkAssignMap", "Int", "Struct", assignments),
            self.raw_data(&[], &parts),
        ])
    }
}

/// The GUID whose first word is `number`.
pub fn id(number: i32) -> Vec<u8> {
    ints(&[number, 0, 0, 0])
}

/// An id as the name of a file has it.
pub fn hex(id: Id) -> String {
    id.map(|word| format!("{word:08X}")).concat()
}

fn id_of(name: &str, id: Id) -> Vec<u8> {
    structure(name, "Guid", &ints(&id))
}

/// An `i64`.
pub fn long(number: i64) -> Vec<u8> {
    number.to_le_bytes().to_vec()
}

/// A struct property whose type is named after it.
pub fn inner(name: &str, members: &[Vec<u8>]) -> Vec<u8> {
    structure(name, &format!("Pal{name}"), &list(members))
}

/// An `EnumProperty`.
pub fn enumerator(name: &str, owner: &str, value: &str) -> Vec<u8> {
    tag(name, "Enum", &string(owner), &string(&format!("{owner}::{value}")))
}

/// A whole file, without a wrapper.
pub fn file(class: &str, properties: &[Vec<u8>]) -> Vec<u8> {
    let engine = [&[5, 0, 1, 0, 1, 0][..], &ints(&[0]), &string("++UE5")].concat();
    [
        b"GVAS".to_vec(),
        ints(&[3, 522, 1008]),
        engine,
        ints(&[3, 0]),
        string(&format!("/Script/Pal.{class}")),
        body(properties),
    ]
    .concat()
}

/// A `Level.sav` with these members in `worldSaveData`.
pub fn level(sections: &[Vec<u8>]) -> Vec<u8> {
    file("PalWorldSaveGame", &[inner("worldSaveData", sections)])
}
