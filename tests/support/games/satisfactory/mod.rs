//! Satisfactory's files in each of its releases.

mod audit;
mod objects;

pub use audit::audit;
pub use objects::{ITEM, LIGHTWEIGHT_CLASS, Object};

use super::frames::sized;
use crate::bytes::{counted, floats, ints, string, zlib};
use objects::{objects, reference};

/// The two numbers that a save starts with.
#[derive(Clone, Copy, Debug)]
pub struct Release {
    /// The version of the header.
    pub header: i32,
    /// The save version.
    pub save: i32,
}

const fn release(header: i32, save: i32) -> Release {
    Release { header, save }
}

/// Every pair that real files have.
pub const RELEASES: [Release; 13] = [
    release(6, 25),
    release(7, 25),
    release(8, 25),
    release(9, 28),
    release(9, 29),
    release(10, 36),
    release(13, 41),
    release(13, 42),
    release(13, 46),
    release(14, 51),
    release(14, 52),
    release(14, 53),
    release(14, 58),
];

fn only_if(is_there: bool, bytes: Vec<u8>) -> Vec<u8> {
    if is_there { bytes } else { Vec::new() }
}

fn version_data() -> Vec<u8> {
    [ints(&[0, 522, 1017, 3]), vec![5, 0, 6, 0, 1, 0], ints(&[7]), string("++FactoryGame"), ints(&[0])]
        .concat()
}

impl Release {
    /// The one with this save version.
    pub fn of(save: i32) -> Self {
        RELEASES.into_iter().find(|release| release.save == save).expect("a release of this version")
    }

    /// The version of what the game has kept from an earlier release, in a level that it did not load.
    pub fn kept_version(self) -> i32 {
        match self.save {
            41 => 36,
            42 => 41,
            46 => 42,
            51 | 52 => 46,
            58 => 52,
            same => same,
        }
    }

    fn sized(self, bytes: &[u8]) -> Vec<u8> {
        if self.save >= 41 { [&(bytes.len() as i64).to_le_bytes(), bytes].concat() } else { sized(bytes) }
    }

    fn data(self, object: &Object) -> Vec<u8> {
        let version = only_if(self.save >= 38, ints(&[object.version, 0]));
        [version, sized(&object.content), only_if(object.version >= 53, ints(&[0]))].concat()
    }

    fn blobs(self, objects: &[Object], level_version: i32, destroyed: &[u8]) -> Vec<u8> {
        let heads = counted(&Vec::from_iter(objects.iter().map(|object| object.head(level_version))));
        let data = counted(&Vec::from_iter(objects.iter().map(|object| self.data(object))));
        if self.save < 29 {
            [heads, data].concat()
        } else {
            [self.sized(&[&heads, destroyed].concat()), self.sized(&data)].concat()
        }
    }

    /// The objects of its persistent level. The second has `label` deep inside.
    pub fn objects(self, label: &str) -> Vec<Object> {
        objects(self.save, label)
    }

    /// What the archive holds.
    pub fn body(self, label: &str) -> Vec<u8> {
        self.body_of(&self.objects(label), "kept")
    }

    /// The same for any objects. From version 29 on, there is also a streamed level with older objects and `kept_label`.
    pub fn body_of(self, persistent: &[Object], kept_label: &str) -> Vec<u8> {
        let gone = counted(&[reference("CELL", "Persistent_Level:PersistentLevel.Slug")]);
        // From version 51 on, such a level states its own version, which decides whether its heads have flags.
        let level_version = if self.save >= 51 { self.kept_version() } else { self.save };
        let has_version_data = level_version >= 53;
        let streamed = [
            string("CELL"),
            self.blobs(&objects(self.kept_version(), kept_label)[..2], level_version, &gone),
            only_if(self.save >= 51, ints(&[level_version])),
            gone.clone(),
            only_if(
                self.save >= 53,
                [ints(&[has_version_data.into()]), only_if(has_version_data, version_data())].concat(),
            ),
        ];
        let destroyed = if self.save >= 38 { counted(&[[string("CELL"), gone].concat()]) } else { gone };
        let grid = [string("MainGrid"), ints(&[12800, 7]), counted(&[[string("CELL"), ints(&[9])].concat()])];
        let parts = [
            only_if(self.save >= 53, version_data()),
            only_if(self.save >= 38, counted(&[grid.concat()])),
            only_if(self.save >= 29, counted(&[streamed.concat()])),
            self.blobs(persistent, self.save, &[]),
            only_if(self.save >= 29, destroyed),
            ints(&[0]),
        ];
        self.sized(&parts.concat())
    }

    fn archive(self, plain: &[u8]) -> Vec<u8> {
        let front = match self.save >= 37 {
            true => [&b"\xC1\x83\x2A\x9E\x22\x22\x22\x22"[..], &ints(&[0x2_0000, 0]), &[3]].concat(),
            false => [&b"\xC1\x83\x2A\x9E"[..], &ints(&[0, 0x2_0000, 0])].concat(),
        };
        let block = |chunk: &[u8]| {
            let stream = zlib(chunk);
            let sizes = ints(&[stream.len() as i32, 0, chunk.len() as i32, 0]);
            [&front[..], &sizes, &sizes, &stream].concat()
        };
        plain.chunks(0x2_0000).map(block).collect::<Vec<_>>().concat()
    }

    /// The save around a body.
    pub fn seal(self, body: &[u8]) -> Vec<u8> {
        let archive = self.archive(body);
        let since = |header, bytes| only_if(self.header >= header, bytes);
        let parts = [
            ints(&[self.header, self.save, 200_000]),
            since(14, string("Slot")),
            [string("Persistent_Level"), string("?startloc=Grass"), string("Home")].concat(),
            [ints(&[3600, 5, 0]), vec![1]].concat(),
            since(7, ints(&[38])),
            since(8, ints(&[0, 0])),
            since(10, string("id")),
            since(13, [ints(&[1, 1]), md5::compute(&archive).to_vec(), ints(&[0])].concat()),
            archive,
        ];
        parts.concat()
    }

    /// What the archive of a blueprint holds after its size.
    pub fn blueprint_body(self, label: &str) -> Vec<u8> {
        let objects = &self.objects(label)[..3];
        let heads = counted(&Vec::from_iter(objects.iter().map(|object| object.head(self.save))));
        let data = counted(&Vec::from_iter(objects.iter().map(|object| sized(&object.content))));
        [sized(&heads), sized(&data)].concat()
    }

    /// The blueprint around that.
    pub fn seal_blueprint(self, body: &[u8]) -> Vec<u8> {
        let cost = counted(&[[reference("", ITEM), ints(&[20])].concat()]);
        let recipes = counted(&[reference("", "/Game/FactoryGame/Recipe.Recipe_C")]);
        let head = [
            ints(&[2, self.save, 200_000, 4, 5, 6]),
            cost,
            recipes,
            only_if(self.save >= 53, version_data()),
        ];
        [head.concat(), self.archive(&sized(body))].concat()
    }
}

/// The configs of a blueprint, in versions 0, 2, 3, 4 and 6, and in 6 as release 1.1.3 writes it.
pub fn configs(description: &str) -> [Vec<u8>; 6] {
    let config = |version, end: &[u8]| {
        let library = only_if(version >= 3, [string("/Game/Icons"), string("Icons")].concat());
        [
            ints(&[version]),
            string(description),
            ints(&[782]),
            floats(&[0.25, 0.5, 0.75, 1.0]),
            library,
            end.to_vec(),
        ]
        .concat()
    };
    let editors = counted(&[[string("u-1"), string("Ada"), string("Steam")].concat()]);
    [
        config(0, &[]),
        config(2, &[]),
        config(3, &[]),
        config(4, &editors),
        config(6, &[6, 9, 0, 0, 0]),
        config(6, &[6, 9]),
    ]
}
