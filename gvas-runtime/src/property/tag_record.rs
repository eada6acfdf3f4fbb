//! The tag in front of every property, in both generations.

use super::PropertyType;
use crate::guid::Guid;
use crate::version::{Ue4, Ue5};
use crate::wire::{Bool32, FString};
use gvas_derive::Wire;

pub const HAS_INDEX: u8 = 0x01;
pub const HAS_GUID: u8 = 0x02;
pub const HAS_EXTENSION: u8 = 0x04;
pub const NATIVE: u8 = 0x08;
pub const TRUE: u8 = 0x10;
pub const SKIPPED: u8 = 0x20;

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
    #[gvas(transparent)]
    pub name: FString,
    #[gvas(transparent)]
    pub type_name: FString,
    #[gvas(transparent)]
    pub size: i32,
    #[gvas(transparent)]
    pub index: i32,
    #[gvas(transparent, pass = type_name.utf8())]
    pub extras: Extras,
    #[gvas(transparent, since = Ue4::PropertyGuidInPropertyTag, flag = u8)]
    pub guid: Option<Guid>,
    #[gvas(transparent, since = Ue5::PropertyTagExtensionAndOverridableSerialization)]
    pub extension: Extension,
}

#[derive(Wire)]
#[gvas(context(type_name: &[u8]), select = type_name)]
pub enum Extras {
    #[gvas(is = b"StructProperty")]
    Struct(FString, #[gvas(since = Ue4::StructGuidInPropertyTag, droppable)] Guid),
    /// A bool's value is in its tag.
    #[gvas(is = b"BoolProperty")]
    Bool(u8),
    #[gvas(is = b"ByteProperty" | b"EnumProperty")]
    Enum(FString),
    #[gvas(is = b"ArrayProperty", since = Ue4::VarUe4ArrayPropertyInnerTags)]
    Array(FString),
    #[gvas(is = b"SetProperty", since = Ue4::PropertyTagSetMapSupport)]
    Set(FString),
    #[gvas(is = b"MapProperty", since = Ue4::PropertyTagSetMapSupport)]
    Map(FString, FString),
    #[gvas(is = b"OptionalProperty")]
    Optional(FString),
    #[gvas(other)]
    Nothing,
}

/// What a classic array of structs starts with. The tag's size covers all the elements together.
#[derive(Wire)]
pub struct ElementsHead {
    pub count: i32,
    pub tag: ClassicTag,
}

#[derive(Wire)]
pub struct CompleteTag {
    #[gvas(transparent)]
    pub name: FString,
    #[gvas(transparent)]
    pub ty: PropertyType,
    #[gvas(transparent)]
    pub size: i32,
    #[gvas(transparent)]
    pub flags: u8,
    #[gvas(transparent, when = flags & HAS_INDEX != 0)]
    pub index: Option<i32>,
    #[gvas(transparent, when = flags & HAS_GUID != 0)]
    pub guid: Option<Guid>,
    #[gvas(transparent, when = flags & HAS_EXTENSION != 0)]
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
}

#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Override {
    pub operation: u8,
    /// When set, containers may have another layout.
    pub experimental: Bool32,
}
