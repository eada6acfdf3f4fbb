//! The layout of a `.usmap` file. Its fields are gated on the file's own version number.

use crate::header::VersionEntry;
use crate::version::{CustomVersion, VersionTable, Versions};
use gvas_derive::{CustomVersion, Wire};

/// The file states only a number, so the GUID is one that we made up to gate on.
#[derive(CustomVersion, Clone, Copy)]
#[gvas(guid = "75736D61-70000000-00000000-00000001")]
pub enum UsmapVersion {
    Initial,
    EngineVersions,
    LongNames,
    LargeEnums,
    EnumValues,
}

#[derive(Wire)]
#[gvas(magic = b"\xC4\x30")]
pub struct File {
    #[gvas(governs)]
    pub version: VersionNumber,
    #[gvas(since = UsmapVersion::EngineVersions, flag = u32)]
    pub build: Option<Build>,
    pub packing: Packing,
    #[gvas(slot(packed_size: u32))]
    pub inflated_size: u32,
    #[gvas(rest, sized_by = packed_size)]
    pub packed: Vec<u8>,
}

#[derive(Wire)]
pub struct VersionNumber(pub u8);

impl VersionTable for VersionNumber {
    fn over(&self, outer: &Versions) -> Versions {
        outer.with_custom([(UsmapVersion::GUID, self.0.into())])
    }
}

/// The versions of the game that the file was dumped from. This follows a description; no known file has it.
#[derive(Wire)]
pub struct Build {
    ue4_version: i32,
    ue5_version: i32,
    custom_versions: Vec<VersionEntry>,
    changelist: u32,
}

#[derive(Wire, Clone, Copy, Debug)]
#[gvas(tag = u8)]
pub enum Packing {
    #[gvas(is = 0)]
    Plain,
    #[gvas(is = 1)]
    Oodle,
    #[gvas(is = 2)]
    Brotli,
    #[gvas(is = 3)]
    Zstandard,
}

/// What the packed bytes inflate to.
#[derive(Wire)]
pub struct Content {
    pub names: Vec<StoredName>,
    #[gvas(pass = names.len())]
    pub enums: Vec<Enum>,
    #[gvas(pass = names.len())]
    pub structs: Vec<Struct>,
    /// [`Extensions`], or else [`OlderModules`]. They are read apart, so that a fault there does not fail the file.
    #[gvas(rest)]
    pub additions: Vec<u8>,
}

/// UTF-8 with no terminator. Only one of the two fields is in any file.
#[derive(Wire)]
pub struct StoredName {
    #[gvas(transparent, until = UsmapVersion::LongNames, count = u8)]
    pub short: Vec<u8>,
    #[gvas(transparent, since = UsmapVersion::LongNames, count = u16)]
    pub long: Vec<u8>,
}

/// A position among the names, or -1 for none.
#[derive(Wire, Clone, Copy)]
#[gvas(context(names: usize))]
pub struct NameIndex {
    #[gvas(transparent, assert = is_in_the_table_of_names(*name_index, names))]
    pub name_index: i32,
}

fn is_in_the_table_of_names(index: i32, names: usize) -> bool {
    (-1..names as i64).contains(&i64::from(index))
}

/// Only one of the two lists is in any file.
#[derive(Wire)]
#[gvas(context(names: usize))]
pub struct Enum {
    #[gvas(pass = names)]
    pub name: NameIndex,
    #[gvas(transparent, until = UsmapVersion::LargeEnums, droppable, count = u8, pass = names)]
    pub few: Vec<Enumerator>,
    #[gvas(transparent, since = UsmapVersion::LargeEnums, droppable, count = u16, pass = names)]
    pub many: Vec<Enumerator>,
}

#[derive(Wire)]
#[gvas(context(names: usize))]
pub struct Enumerator {
    #[gvas(since = UsmapVersion::EnumValues)]
    value: i64,
    #[gvas(pass = names)]
    pub name: NameIndex,
}

/// A struct or a class.
#[derive(Wire)]
#[gvas(context(names: usize))]
pub struct Struct {
    #[gvas(pass = names)]
    pub name: NameIndex,
    #[gvas(pass = names)]
    pub parent: NameIndex,
    slots: u16,
    #[gvas(count = u16, pass = names)]
    pub members: Vec<Member>,
}

#[derive(Wire)]
#[gvas(context(names: usize))]
pub struct Member {
    slot: u16,
    /// More than one for a fixed C array.
    pub length: u8,
    #[gvas(pass = names)]
    pub name: NameIndex,
    #[gvas(pass = names)]
    pub ty: Type,
}

#[derive(Wire)]
#[gvas(context(names: usize), tag = u8)]
pub enum Type {
    #[gvas(is = 8)]
    Array(#[gvas(pass = names)] Box<Type>),
    #[gvas(is = 9)]
    Struct(#[gvas(pass = names)] NameIndex),
    #[gvas(is = 24)]
    Map(#[gvas(pass = names)] Box<Type>, #[gvas(pass = names)] Box<Type>),
    #[gvas(is = 25)]
    Set(#[gvas(pass = names)] Box<Type>),
    /// The integer beneath, and the enum's name.
    #[gvas(is = 26)]
    Enum(#[gvas(pass = names)] Box<Type>, #[gvas(pass = names)] NameIndex),
    #[gvas(is = 28)]
    Optional(#[gvas(pass = names)] Box<Type>),
    #[gvas(other)]
    Plain(u8),
}

/// The name that a tag gives a [`Type::Plain`]. A tag calls a class an object, as the engine's base type does.
pub fn plain_type_name(number: u8) -> Option<&'static str> {
    Some(match number {
        0 => "ByteProperty",
        1 => "BoolProperty",
        2 => "IntProperty",
        3 => "FloatProperty",
        4 | 31 => "ObjectProperty",
        5 => "NameProperty",
        6 => "DelegateProperty",
        7 => "DoubleProperty",
        10 => "StrProperty",
        11 => "TextProperty",
        12 => "InterfaceProperty",
        13 | 32 => "MulticastInlineDelegateProperty",
        14 => "WeakObjectProperty",
        15 => "LazyObjectProperty",
        16 | 17 | 33 => "SoftObjectProperty",
        18 => "UInt64Property",
        19 => "UInt32Property",
        20 => "UInt16Property",
        21 => "Int64Property",
        22 => "Int16Property",
        23 => "Int8Property",
        27 => "FieldPathProperty",
        29 => "Utf8StrProperty",
        30 => "AnsiStrProperty",
        _ => return None,
    })
}

#[derive(Wire)]
#[gvas(magic = b"CEXT\0")]
pub struct Extensions(pub Vec<Extension>);

#[derive(Wire)]
pub struct Extension {
    pub letters: [u8; 4],
    pub content: Vec<u8>,
}

/// What older dumpers write in place of the extensions.
#[derive(Wire)]
#[gvas(magic = b"\x01\0\0\0")]
pub struct OlderModules(pub Modules);

/// The extension `MODL`: some packages, and then for each struct the position of its own.
#[derive(Wire)]
pub struct Modules {
    #[gvas(count = u16)]
    pub packages: Vec<ModuleName>,
    /// Each has one byte, or two if there are more than 255 packages.
    #[gvas(rest)]
    pub positions: Vec<u8>,
}

#[derive(Wire)]
pub struct ModuleName(#[gvas(count = u8)] pub Vec<u8>);

/// The extension `ENVP`: all the members of each enum, in file order.
#[derive(Wire)]
#[gvas(context(names: usize), magic = b"\0")]
pub struct EnumValues(#[gvas(pass = names)] pub Vec<Vec<EnumValue>>);

#[derive(Wire)]
#[gvas(context(names: usize))]
pub struct EnumValue {
    #[gvas(pass = names)]
    pub name: NameIndex,
    value: i64,
}

/// The extension `EATR`: the engine's flags for each enum and each struct, in file order.
#[derive(Wire)]
#[gvas(magic = b"\0")]
pub struct Attributes {
    of_enums: Vec<u32>,
    pub of_structs: Vec<StructAttributes>,
}

#[derive(Wire)]
pub struct StructAttributes {
    /// 1 for a struct, and 2 for a class.
    kind: u8,
    flags: u32,
    of_members: Vec<u64>,
}

impl StructAttributes {
    /// Whether the engine may write it as something other than a property list.
    pub fn is_binary(&self) -> bool {
        const IMMUTABLE: u32 = 0x20;
        const OWN_SERIALIZER: u32 = 0x800;
        self.kind == 1 && self.flags & (IMMUTABLE | OWN_SERIALIZER) != 0
    }
}

/// The extension `PPTH`: the package of each enum and of each struct, in file order.
#[derive(Wire, Default)]
#[gvas(context(names: usize), magic = b"\0")]
pub struct Packages {
    #[gvas(pass = names)]
    pub of_enums: Vec<NameIndex>,
    #[gvas(pass = names)]
    pub of_structs: Vec<NameIndex>,
}
