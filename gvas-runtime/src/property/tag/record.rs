//! The bytes of the tag in front of every property: classic before UE 5.4, and complete since.
//!
//! Nothing else knows how a tag is laid out. Code that needs the place of a field takes it from
//! the [`Located`] fields here.

use crate::guid::Guid;
use crate::property::PropertyType;
use crate::version::{Ue4, Ue5};
use crate::wire::{AsName, Bool32, Described, FString, Layout, Located, Name};
use gvas_derive::Wire;

/// Declares the bits of [`CompleteTag::flags`], and lists them for the lock.
macro_rules! flags {
    ($($name:ident = $bit:literal,)+) => {
        $(pub const $name: u8 = $bit;)+
        pub const FLAGS: &[(&str, u8)] = &[$((stringify!($name), $name)),+];
    };
}

flags! {
    HAS_INDEX = 0x01,
    HAS_GUID = 0x02,
    HAS_EXTENSION = 0x04,
    NATIVE = 0x08,
    TRUE = 0x10,
    SKIPPED = 0x20,
}

/// Every record that a tag's bytes pass through. Their gates decide when a tag must be encoded afresh.
pub const RECORDS: &[Layout] = &[
    TagRecord::LAYOUT,
    ClassicTag::LAYOUT,
    Extras::LAYOUT,
    StructArrayHead::LAYOUT,
    CompleteTag::LAYOUT,
    PropertyType::LAYOUT,
    Extension::LAYOUT,
    Override::LAYOUT,
];

#[derive(Wire)]
#[gvas(select = ())]
pub enum TagRecord {
    #[gvas(is = (), until = Ue5::PropertyTagCompleteTypeName)]
    Classic(ClassicTag),
    #[gvas(is = (), since = Ue5::PropertyTagCompleteTypeName)]
    Complete(CompleteTag),
}

#[derive(Wire)]
pub struct ClassicTag {
    #[gvas(transparent, pass = AsName)]
    pub name: FString,
    #[gvas(transparent, pass = AsName)]
    pub type_name: FString,
    #[gvas(transparent)]
    pub size: Located<i32>,
    #[gvas(transparent)]
    pub index: i32,
    #[gvas(transparent, pass = type_name.utf8())]
    pub extras: Located<Extras>,
    /// It only helps the editor to follow a renamed variable, so an older engine can do without it.
    #[gvas(transparent, since = Ue4::PropertyGuidInPropertyTag, droppable, flag = u8)]
    pub guid: Option<Guid>,
    #[gvas(transparent, since = Ue5::PropertyTagExtensionAndOverridableSerialization)]
    pub extension: Extension,
}

/// What a classic tag adds for some types.
#[derive(Wire)]
#[gvas(context(type_name: &[u8]), select = type_name)]
pub enum Extras {
    #[gvas(is = b"StructProperty")]
    Struct(Name, #[gvas(since = Ue4::StructGuidInPropertyTag, droppable)] Guid),
    /// A bool's value is in its tag.
    #[gvas(is = b"BoolProperty")]
    Bool(Located<u8>),
    #[gvas(is = b"ByteProperty" | b"EnumProperty")]
    Enum(Name),
    #[gvas(is = b"ArrayProperty", since = Ue4::VarUe4ArrayPropertyInnerTags)]
    Array(Name),
    #[gvas(is = b"SetProperty", since = Ue4::PropertyTagSetMapSupport)]
    Set(Name),
    #[gvas(is = b"MapProperty", since = Ue4::PropertyTagSetMapSupport)]
    Map(Name, Name),
    #[gvas(is = b"OptionalProperty")]
    Optional(Name),
    #[gvas(other)]
    Nothing,
}

/// What the value of an array of structs starts with.
#[derive(Wire)]
pub struct StructArrayHead {
    pub count: Located<i32>,
    /// It names the struct, which a classic array's own tag does not. Its size covers all the elements.
    #[gvas(since = Ue4::InnerArrayTagInfo, until = Ue5::PropertyTagCompleteTypeName, droppable)]
    pub inner_tag: Option<ClassicTag>,
}

#[derive(Wire)]
pub struct CompleteTag {
    #[gvas(transparent, pass = AsName)]
    pub name: FString,
    #[gvas(transparent)]
    pub ty: PropertyType,
    #[gvas(transparent)]
    pub size: Located<i32>,
    #[gvas(transparent)]
    pub flags: Located<u8>,
    #[gvas(transparent, when = flags.value & HAS_INDEX != 0)]
    pub index: Option<i32>,
    #[gvas(transparent, when = flags.value & HAS_GUID != 0)]
    pub guid: Option<Guid>,
    #[gvas(transparent, when = flags.value & HAS_EXTENSION != 0)]
    pub extension: Option<Extension>,
}

/// With any other bit set, the start of the value is unknown, so the tag is refused.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[gvas(tag = u8)]
pub enum Extension {
    #[default]
    #[gvas(is = 0)]
    Nothing,
    #[gvas(is = 1)]
    Reserved,
    #[gvas(is = 2)]
    Override(Override),
    #[gvas(is = 3)]
    ReservedAndOverride(Override),
    /// Since UE 5.8, a build with editor data adds a bool of its own for bit 4.
    #[gvas(is = 4)]
    EditorFlag(Bool32),
    #[gvas(is = 5)]
    ReservedAndEditorFlag(Bool32),
    #[gvas(is = 6)]
    OverrideAndEditorFlag(Override, Bool32),
    #[gvas(is = 7)]
    ReservedOverrideAndEditorFlag(Override, Bool32),
}

impl Extension {
    /// Whether containers may have a layout that is not known.
    pub fn is_experimental(self) -> bool {
        match self {
            Self::Nothing | Self::Reserved | Self::EditorFlag(_) | Self::ReservedAndEditorFlag(_) => false,
            Self::Override(logic)
            | Self::ReservedAndOverride(logic)
            | Self::OverrideAndEditorFlag(logic, _)
            | Self::ReservedOverrideAndEditorFlag(logic, _) => logic.experimental.get(),
        }
    }
}

#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Override {
    pub operation: u8,
    /// When set, containers may have another layout.
    pub experimental: Bool32,
}
