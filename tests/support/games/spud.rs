//! Files of the SPUD plugin and of Dragonwilds. Each size and offset is worked out here.

use super::frames::sized;
use crate::bytes::*;

/// Who wrote a file, and its system version.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum System {
    /// The stock plugin, on UE4.
    Plugin(u16),
    /// The fork.
    Dragonwilds(u16),
}

/// Every version but the plugin's first.
pub const WITH_THE_OFFSETS_IN_THE_CHUNK: [System; 5] =
    [System::Plugin(2), System::Plugin(3), System::Plugin(4), System::Dragonwilds(3), System::Dragonwilds(7)];

/// Four letters, a size, and the parts.
pub fn chunk(id: &str, parts: &[Vec<u8>]) -> Vec<u8> {
    [id.as_bytes(), &sized(&parts.concat())].concat()
}

fn strings(texts: &[&str]) -> Vec<u8> {
    counted(&Vec::from_iter(texts.iter().map(|text| string(text))))
}

/// Where each value starts.
fn starts_of(values: &[Vec<u8>]) -> Vec<i32> {
    (0..values.len()).map(|count| values[..count].concat().len() as i32).collect()
}

fn offsets(starts: &[i32]) -> Vec<u8> {
    [ints(&[starts.len() as i32]), ints(starts)].concat()
}

fn with_offsets(values: &[Vec<u8>]) -> Vec<u8> {
    [offsets(&starts_of(values)), sized(&values.concat())].concat()
}

/// A class, and the name, the prefix and the type of each member. Names are positions in the table, and -1 is no prefix.
pub type Definition<'a> = (&'a str, Vec<(i32, i32, u16)>);

const NAMES: [&str; 9] = ["Count", "Bag", "Stats/Own", "Level", "Rows", "Label", "Open", "Slots", "Seen"];

impl System {
    fn is_7(self) -> bool {
        self >= Self::Dragonwilds(7)
    }

    fn in_7(self, bytes: Vec<u8>) -> Vec<u8> {
        if self.is_7() { bytes } else { Vec::new() }
    }

    fn has_inner_offsets(self) -> bool {
        self.is_7() || self == Self::Plugin(4)
    }

    fn versions(self) -> Vec<u8> {
        self.in_7(ints(&[522, 1017]))
    }

    /// The table of a level.
    pub fn meta(self, definitions: &[Definition<'_>], names: &[&str]) -> Vec<u8> {
        let definition = |(class, members): &Definition<'_>| {
            let member = |(name, prefix, kind): &(i32, i32, u16)| {
                [ints(&[*name, *prefix]), kind.to_le_bytes().to_vec()].concat()
            };
            let count = (members.len() as u16).to_le_bytes().to_vec();
            let bare = chunk("CDEF", &[string(class), count, members.iter().flat_map(member).collect()]);
            if self.is_7() { chunk("CDVE", &[vec![0], bare]) } else { bare }
        };
        let classes = Vec::from_iter(definitions.iter().map(|(class, _)| *class));
        let parts = [
            chunk("VERS", &[ints(&[52])]),
            chunk("CNIX", &[strings(&classes)]),
            chunk("CLST", &Vec::from_iter(definitions.iter().map(definition))),
            chunk("PNIX", &[strings(names)]),
        ];
        chunk("META", &parts)
    }

    /// A chest has a number that could be a class, an inner object, a member of a plain struct, and a record.
    pub fn definitions(self) -> Vec<Definition<'static>> {
        let object = if self.is_7() { 40 } else { 2 };
        vec![
            ("/Game/Chest.Chest_C", vec![(0, -1, 2), (1, -1, object), (3, 2, 6), (4, -1, 64)]),
            ("/Game/Bag.Bag_C", vec![(5, -1, 30), (6, -1, 0), (7, -1, 0x1006), (8, -1, 64), (3, -1, 8)]),
        ]
    }

    /// An array of one struct, as the engine writes it without its tag.
    fn rows(self) -> Vec<u8> {
        match self.is_7() {
            true => counted(&[list(&[[
                string("Hp"),
                string("IntProperty"),
                ints(&[0, 4]),
                vec![0],
                ints(&[30]),
            ]
            .concat()])]),
            false => [ints(&[1]), structure("Rows", "Row", &list(&[int("Hp", 30)]))].concat(),
        }
    }

    /// The offsets of a chest's values, and those values.
    pub fn chest(self, label: &str) -> (Vec<i32>, Vec<u8>) {
        let in_the_bag =
            [string(label), vec![1], [vec![2, 0], ints(&[8, 9])].concat(), vec![0; 8], floats(&[0.5])];
        let class = if matches!(self, Self::Plugin(3..)) { vec![1, 0, 0, 0, 0] } else { ints(&[1]) };
        let bag = if self.has_inner_offsets() { with_offsets(&in_the_bag) } else { in_the_bag.concat() };
        let values = [ints(&[1]), [class.clone(), bag].concat(), ints(&[12]), self.rows()];
        let own = starts_of(&values);
        if self.has_inner_offsets() {
            return (own, values.concat());
        }
        // The bag writes all five entries after the chest's first two. The chest then writes its last two over those.
        let inner = |position: usize| own[1] + class.len() as i32 + starts_of(&in_the_bag)[position];
        (vec![inner(0), inner(1), own[2], own[3], inner(4)], values.concat())
    }

    /// The chunk of the values, and for the first version their offsets before it.
    pub fn properties(self, (starts, data): &(Vec<i32>, Vec<u8>)) -> Vec<u8> {
        match self {
            Self::Plugin(1) => [offsets(starts), chunk("PROP", &[sized(data)])].concat(),
            _ => chunk("PROP", &[offsets(starts), sized(data)]),
        }
    }

    fn core(self) -> Vec<u8> {
        let reals = Vec::from_iter((0..19_u8).map(f32::from));
        let wide = doubles(&Vec::from_iter(reals.iter().map(|real| f64::from(*real))));
        chunk(
            "CORA",
            &[sized(
                &[vec![1, 0, 0], if matches!(self, Self::Plugin(_)) { floats(&reals) } else { wide }]
                    .concat(),
            )],
        )
    }

    /// An actor that was placed in the level.
    pub fn placed(self, class: i32, name: &str, values: &(Vec<i32>, Vec<u8>)) -> Vec<u8> {
        self.placed_with(class, name, &self.properties(values))
    }

    /// The same, given the chunk of its values.
    pub fn placed_with(self, class: i32, name: &str, properties: &[u8]) -> Vec<u8> {
        let class = if self.has_inner_offsets() { ints(&[class]) } else { Vec::new() };
        chunk(
            "NOBJ",
            &[class, string(name), self.in_7(ints(&[0])), self.versions(), self.core(), properties.to_vec()],
        )
    }

    /// A chest that was spawned in play. It has three bytes of the game's own.
    pub fn spawned(self, class: i32) -> Vec<u8> {
        let bounds =
            if matches!(self, Self::Plugin(_)) { Vec::new() } else { [doubles(&[0.0; 6]), vec![1]].concat() };
        let head = [ints(&[class, 7, 0, 0, 0]), bounds, self.versions(), self.in_7(ints(&[1, 1]))].concat();
        chunk(
            "SPWN",
            &[head, self.core(), self.properties(&self.chest("saw")), chunk("CUST", &[sized(&[1, 2, 3])])],
        )
    }

    /// A whole file, with the chunks of its one level.
    pub fn file(self, level: &[Vec<u8>]) -> Vec<u8> {
        let (Self::Plugin(version) | Self::Dragonwilds(version)) = self;
        let values = [
            strings(&["WorldMapName", "SessionPasswd", "Day"]),
            with_offsets(&[string("Isle"), ints(&[0]), ints(&[3])]),
        ];
        let title = [ints(&[0]), vec![0xFF], ints(&[0])].concat();
        let info = [
            version.to_le_bytes().to_vec(),
            self.versions(),
            title,
            string("2026-01-02T03:04:05Z"),
            chunk("CINF", &values),
        ];
        let global = [string("Isle"), self.meta(&[], &[]), chunk("GOBS", &[]), self.in_7(chunk("GLAI", &[]))];
        let level = chunk("LEVL", &[string("Isle"), self.versions(), level.concat()]);
        chunk("SAVE", &[chunk("INFO", &info), chunk("GLOB", &global), chunk("LVLS", &[level])])
    }

    /// The chunks of a level with a chest that is named after its class, one that is not, and a spawned one.
    pub fn level(self, label: &str) -> Vec<Vec<u8>> {
        vec![
            self.meta(&self.definitions(), &NAMES),
            chunk(
                "LATS",
                &[
                    self.placed(0, "Chest_C_1", &self.chest(label)),
                    self.placed(0, "Loot", &self.chest("pick")),
                ],
            ),
            chunk("SATS", &[self.spawned(0)]),
            chunk("DATS", &[chunk("KILL", &[string("Tree_C_2")])]),
        ]
    }

    /// The file with that level.
    pub fn world(self, label: &str) -> Vec<u8> {
        self.file(&self.level(label))
    }

    /// The same where the spawned chest has a class that is appended to the table.
    pub fn world_with_a_new_class(self, class: &str) -> Vec<u8> {
        let mut definitions = self.definitions();
        definitions.push((class, definitions[0].1.clone()));
        let mut level = self.level("axe");
        (level[0], level[2]) = (self.meta(&definitions, &NAMES), chunk("SATS", &[self.spawned(2)]));
        self.file(&level)
    }
}
