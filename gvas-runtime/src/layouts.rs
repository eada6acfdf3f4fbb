//! Every derived layout of this crate, for `schema/layouts.lock`. A test finds any that is missing.

use crate::wire::{Described, Layout};

/// A row is a module and its derived types. A generic type takes any arguments.
macro_rules! layouts {
    ($($(#[$condition:meta])* $($module:ident)::+ => $($ty:ty),+;)+) => {
        fn layouts() -> Vec<Layout> {
            let mut all = Vec::new();
            $($(#[$condition])* {
                use $($module)::+::*;
                all.extend([$(<$ty>::LAYOUT),+]);
            })+
            all
        }
    };
}

layouts! {
    crate::guid => Guid;
    crate::wire => Bool8, Bool32;
    crate::header => Header, FEngineVersion, CustomVersions, VersionEntry, NamedVersionEntry,
        NumberedVersionEntry;
    crate::save::body => Body, Object, Control;
    crate::games::abiotic => Preamble;
    crate::games::palworld::layouts => CharacterEnd, Permission, ItemContainer, ItemSlot, CharacterSlot,
        MapObject, WorkAssignment, Member, Group, Organization, Guild, IndependentGuild, Player, Marker, Role;

    crate::property::tag_record => TagRecord, ClassicTag, Extras, ElementsHead, CompleteTag, Extension,
        Override;
    crate::property => PropertyType, Value, Items, Set, Map, Entry, InstancedStruct, InstanceHead;
    crate::property::text => Text, LegacyText, History, NamedArgument, Argument, ArgumentData,
        LegacyArgument, DataValue, NumberFormat, NumberOptions;

    crate::structs => Native;
    crate::structs => Vector, Vector2D, Vector4, Rotator, Quat, Plane, Matrix, Box3D, Box2D, Sphere,
        TwoVectors, Transform, Color, LinearColor, IntPoint, IntVector, IntVector4;
    crate::structs => DateTime, Timespan, FrameNumber, NavAgentSelector, GameplayTagContainer, Empty,
        RichCurveKey, CurveKey, FrameRate, PerPlatform<f32>, PerQualityLevel<f32>, Override<i32, f32>;
    crate::structs => SoftObjectPath, TopLevelAssetPath, Delegate, MulticastDelegate, FieldPath, UniqueNetId;

    crate::container::layouts => PalworldHeader, Packing, XboxPrefix, BlockHeader, Sizes, Method,
        BravelyDefaultHeader, AstroneerHeader, SubnauticaHeader;

    crate::gamepass::windows => WideString, WindowsGuid;
    crate::gamepass::index => Index, Container;
    crate::gamepass::manifest => Manifest, BlobEntry;
    crate::gamepass::bundle => BundleRecord, MemberRecord;
}

/// The text of `schema/layouts.lock`.
pub fn lock_text() -> String {
    let head = "# Every derived layout, written by `cargo regenerate`. Do not edit.\n# format 1\n";
    layouts().iter().fold(head.to_owned(), |text, layout| format!("{text}\n{layout}"))
}
