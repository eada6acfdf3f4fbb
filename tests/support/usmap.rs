//! Builds `.usmap` files byte by byte, sharing no code with the library's reader.

use crate::bytes::{counted, ints, size};

/// A member's type.
#[derive(Clone)]
pub enum Ty {
    /// A type with no tail, by its number.
    Plain(u8),
    /// A struct, by its name.
    Struct(&'static str),
    /// An enum over a byte, by its name.
    Enum(&'static str),
    /// An array (8), a set (25) or a map (24), with the types inside it.
    Container(u8, Vec<Ty>),
}

/// `ByteProperty`.
pub const BYTE: Ty = Ty::Plain(0);
/// `IntProperty`.
pub const INT: Ty = Ty::Plain(2);
/// `FloatProperty`.
pub const FLOAT: Ty = Ty::Plain(3);
/// `NameProperty`.
pub const NAME: Ty = Ty::Plain(5);
/// `StrProperty`.
pub const STR: Ty = Ty::Plain(10);

/// `MapProperty`.
pub fn map_of(key: Ty, value: Ty) -> Ty {
    Ty::Container(24, vec![key, value])
}

/// `ArrayProperty`.
pub fn array_of(element: Ty) -> Ty {
    Ty::Container(8, vec![element])
}

/// A file in the making. Every type is in the package `/Script/Test`.
#[derive(Default)]
pub struct Usmap {
    version: u8,
    names: Vec<String>,
    enums: Vec<Vec<u8>>,
    structs: Vec<Vec<u8>>,
}

impl Usmap {
    /// An empty file of a version from 0 to 4.
    pub fn new(version: u8) -> Self {
        Self { version, ..Self::default() }
    }

    fn name(&mut self, name: &str) -> Vec<u8> {
        if name.is_empty() {
            return ints(&[-1]);
        }
        self.names.push(name.to_owned());
        ints(&[self.names.len() as i32 - 1])
    }

    /// One byte before `version`, and two from it on.
    fn length(&self, length: usize, version: u8) -> Vec<u8> {
        length.to_le_bytes()[..if self.version < version { 1 } else { 2 }].to_vec()
    }

    /// Adds an enum.
    pub fn enumeration(mut self, name: &str, members: &[&str]) -> Self {
        let mut bytes = [self.name(name), self.length(members.len(), 3)].concat();
        for (value, member) in members.iter().enumerate() {
            if self.version >= 4 {
                bytes.extend((value as i64).to_le_bytes());
            }
            bytes.extend(self.name(member));
        }
        self.enums.push(bytes);
        self
    }

    /// Adds a struct or a class. An empty `parent` is none.
    pub fn structure(mut self, name: &str, parent: &str, members: &[(&str, Ty)]) -> Self {
        let count = vec![members.len() as u8, 0];
        let mut bytes = [self.name(name), self.name(parent), count.clone(), count].concat();
        for (slot, (member, ty)) in members.iter().enumerate() {
            bytes.extend([vec![slot as u8, 0, 1], self.name(member), self.ty(ty)].concat());
        }
        self.structs.push(bytes);
        self
    }

    fn ty(&mut self, ty: &Ty) -> Vec<u8> {
        match ty {
            Ty::Plain(number) => vec![*number],
            Ty::Struct(name) => [vec![9], self.name(name)].concat(),
            Ty::Enum(name) => [vec![26, 0], self.name(name)].concat(),
            Ty::Container(number, inside) => {
                [*number].into_iter().chain(inside.iter().flat_map(|ty| self.ty(ty))).collect()
            }
        }
    }

    /// What the packed bytes inflate to. An extension that is not known stands before the packages.
    pub fn content(mut self) -> Vec<u8> {
        let package = self.name("/Script/Test");
        let of_each = |count: usize| counted(&vec![package.clone(); count]);
        let packages = [vec![0], of_each(self.enums.len()), of_each(self.structs.len())].concat();
        let extensions = [
            [&b"XYZW"[..], &ints(&[2]), b"hi"].concat(),
            [&b"PPTH"[..], &size(&packages), &packages].concat(),
        ];
        let names: Vec<_> = self
            .names
            .iter()
            .map(|name| [self.length(name.len(), 2), name.clone().into_bytes()].concat())
            .collect();
        [
            counted(&names),
            counted(&self.enums),
            counted(&self.structs),
            b"CEXT\0".to_vec(),
            counted(&extensions),
        ]
        .concat()
    }

    /// The whole file, not packed.
    pub fn file(self) -> Vec<u8> {
        let version = self.version;
        let content = self.content();
        packed(version, 0, &content, content.len())
    }
}

/// A file with these packed bytes, which states this size for them once they are inflated.
pub fn packed(version: u8, packing: u8, stream: &[u8], inflated_size: usize) -> Vec<u8> {
    let has_no_build = if version >= 1 { ints(&[0]) } else { Vec::new() };
    [
        &[0xC4, 0x30, version][..],
        &has_no_build,
        &[packing],
        &size(stream),
        &ints(&[inflated_size as i32]),
        stream,
    ]
    .concat()
}

/// The mappings of the class that [`bytes::save`](crate::bytes::save) writes.
pub fn of_the_test_game(version: u8) -> Usmap {
    let members = [
        ("Tints", map_of(INT, Ty::Struct("Guid"))),
        ("Marks", map_of(INT, Ty::Struct("Color"))),
        ("Bounds", map_of(INT, Ty::Struct("Box"))),
        ("Pets", map_of(NAME, Ty::Struct("Pet"))),
        ("Moods", array_of(Ty::Enum("EMood"))),
        ("Best", Ty::Struct("Pet")),
    ];
    Usmap::new(version)
        .enumeration("EMood", &["Calm", "Angry", "EMood_MAX"])
        .structure("SaveGame", "", &[])
        .structure("Base", "SaveGame", &[("Gold", INT)])
        .structure("Save", "Base", &members)
        .structure("Pet", "", &[("Age", BYTE), ("Mood", Ty::Enum("EMood")), ("Odd", Ty::Plain(254))])
}
