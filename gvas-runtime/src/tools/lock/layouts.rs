//! The list of this crate's derived layouts.

use crate::property::Array;
use crate::structs::NativeKind;
use crate::wire::layout::{is_same_text, layouts, starts_with};
use crate::wire::{Described, Layout};

const LISTED: &[&[&[Layout]]] = &[&[NativeKind::LAYOUTS], OF_THE_ENGINE, crate::games::lock::LAYOUTS];

const OF_THE_ENGINE: &[&[Layout]] = layouts! {
    crate::guid => Guid;
    crate::wire => Bool8, Bool32, Name, ObjectRef;
    crate::header => Header, FEngineVersion, CustomVersions, VersionEntry, NamedVersionEntry,
        NumberedVersionEntry;
    crate::save::body => Body, Object, ObjectHead, Control;

    crate::property::tag::record => TagRecord, ClassicTag, Extras, StructArrayHead, CompleteTag, Extension,
        Override;
    crate::property => PropertyType, Value, Items, Set, Map, Entry, InstancedStruct;
    crate::property::head => SetHead<Array>, MapHead<Array>, InstanceHead;
    crate::property::text => Text, LegacyText, History, NamedArgument, Argument, ArgumentData,
        LegacyArgument, DataValue, NumberFormat, NumberOptions;

    crate::structs => Native, FrameRate, Override<i32, f32>;

    crate::container::layouts => BlockHeader, Sizes, Method;

    crate::mappings::layouts => File, VersionNumber, Build, Packing, Content, StoredName, NameIndex, Enum, Enumerator,
        Struct, Member, Type, Extensions, Extension, Packages, OlderModules, Modules, ModuleName, EnumValues, EnumValue,
        Attributes, StructAttributes;

    #[cfg(feature = "json")]
    crate::pack::in_json => JsonText, Outline;

    #[cfg(feature = "fs")]
    crate::file::journal => Journal, Entry;
    #[cfg(feature = "json")]
    crate::json::migrate::layouts => MapObject, ItemContainer, CharacterSlot, Organization, End, ModelTail, ContainerTail, CharacterSlotTail, OrganizationTail;

    #[cfg(feature = "gamepass")]
    crate::tools::gamepass::windows => WideString, WindowsGuid;
    #[cfg(feature = "gamepass")]
    crate::tools::gamepass::index => Index, Container;
    #[cfg(feature = "gamepass")]
    crate::tools::gamepass::manifest => Manifest, BlobEntry;
};

/// The derive asserts the opposite for every type, so a layout that is not listed does not compile.
pub const fn is_missing_from_the_lock(module: &str, name: &str) -> bool {
    starts_with(module, "gvas_runtime::") && !is_listed(LISTED, module, name)
}

const fn is_listed(mut tables: &[&[&[Layout]]], module: &str, name: &str) -> bool {
    // Iterators cannot be used in a constant.
    while let [mut rows, ref later_tables @ ..] = *tables {
        while let [mut row, ref later_rows @ ..] = *rows {
            while let [layout, later_layouts @ ..] = row {
                if is_same_text(layout.name, name) && is_same_text(layout.module, module) {
                    return true;
                }
                row = later_layouts;
            }
            rows = later_rows;
        }
        tables = later_tables;
    }
    false
}

/// Each layout once. A generic one is in the table of native structs several times.
pub(crate) fn all() -> Vec<Layout> {
    let mut seen = std::collections::HashSet::new();
    LISTED.concat().concat().into_iter().filter(|layout| seen.insert((layout.module, layout.name))).collect()
}
