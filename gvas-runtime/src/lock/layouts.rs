//! The list of this crate's derived layouts.

use crate::property::Array;
use crate::structs::NativeKind;
use crate::wire::layout::{is_same_text, starts_with};
use crate::wire::{Described, Layout};

/// A row is a module and its derived types. A generic type takes any arguments. The native structs
/// come from their own table.
macro_rules! layouts {
    ($($($module:ident)::+ => $($ty:ty),+;)+) => {
        const LISTED: &[&[Layout]] = &[NativeKind::LAYOUTS, $({
            use $($module)::+::*;
            &[$(<$ty>::LAYOUT),+]
        }),+];
    };
}

layouts! {
    crate::guid => Guid;
    crate::wire => Bool8, Bool32, Name, ObjectRef;
    crate::header => Header, FEngineVersion, CustomVersions, VersionEntry, NamedVersionEntry,
        NumberedVersionEntry;
    crate::save::body => Body, Object, ObjectHead, Control;
    crate::games::abiotic => WorldPreamble, PlayerPreamble;
    crate::games::astroneer => World, PlayerData, Tables, Object, Content, Actor, Link, DatumRef, Ref;
    crate::games::atomic_heart => NoPreamble, SlotData, World, Object, Level, Actor, Motion, Component;
    crate::games::bus_simulator => Stored, Compressed;
    crate::games::common => ObjectData;
    crate::games::days_gone => Compressed;
    crate::games::enhanced_input => KeyProfiles, Head, Mapping, Profile;
    crate::games::persona => Scrambled;
    crate::games::quarry => Checkpoints, Checkpoint<LaterSave>, LaterSave;
    crate::games::remnant => File, Content, Compressed;
    crate::games::remnant::block => Block, Object, Data, Component, ComponentContent, Variables, Variable,
        VariableValue, Index;
    crate::games::remnant::persistence => PersistenceBlob, Content, Character, World, Actor, Spawned, IndexEntry;
    crate::games::palworld::layouts => Character, Permission, ItemContainer, ItemSlot, CharacterSlot,
        MapObject, WorkAssignment, GroupMember, Group, Organization, Guild, MiddleGuild, IndependentGuild, Player, Marker, Role,
        Transform, Quat, Vector;
    crate::games::palworld::parts => Zeros, Handle, Item, Stack;
    crate::games::palworld::tails => End, ModelTail, ContainerTail, CharacterSlotTail, OrganizationTail;
    crate::games::palworld::objects => OtherObject, Chest, Sign, DeathChest, DroppedCharacter, PalBox,
        DroppedItem, Pickup, TreasureBox, Breakable, Workshop, Producer, Field, EnergyStore, Incubator,
        BreedingFarm, ExpeditionStation, ItemBooth, Offer, RelicRecycler, BreedingIncubator;
    crate::games::palworld::modules => ItemStorage, SlotsWithAttribute, CharacterStorage, Workee, Switch,
        PasswordLock, Attempt, GuildSecurity, OperationalLoad, ElementalLock;
    crate::games::palworld::building => BuildProcess, Paint, Connector, Side, Neighbour, MoreSides;
    crate::games::palworld::items => Egg, Armour, Weapon;
    crate::games::palworld::bases => BaseCamp, WorkerDirector, WorkCollection, Transports, Transport,
        EarlyEffects, EarlyEffect, Effects, Effect, EffectData, GuildStorage, Lab, Research, GuildExpedition;
    crate::games::palworld::work => PlainWork, ProgressWork, MixedWork, DefenseWork, ReviveWork, WorkHead,
        WorkPlace, Progress, Share, Target;
    crate::games::palworld::foliage => FoliageModel, Plant;

    crate::property::tag::record => TagRecord, ClassicTag, Extras, StructArrayHead, CompleteTag, Extension,
        Override;
    crate::property => PropertyType, Value, Items, Set, Map, Entry, InstancedStruct;
    crate::property::head => SetHead<Array>, MapHead<Array>, InstanceHead;
    crate::property::text => Text, LegacyText, History, NamedArgument, Argument, ArgumentData,
        LegacyArgument, DataValue, NumberFormat, NumberOptions;

    crate::structs => Native, FrameRate, Override<i32, f32>;

    crate::container::layouts => PalworldHeader, Packing, XboxPrefix, BlockHeader, Sizes, Method,
        BravelyDefaultHeader, AstroneerHeader, SubnauticaHeader;

    crate::mappings::layouts => File, VersionNumber, Build, Packing, Content, StoredName, NameIndex, Enum, Enumerator,
        Struct, Member, Type, Extensions, Extension, Packages;

    crate::gamepass::windows => WideString, WindowsGuid;
    crate::gamepass::index => Index, Container;
    crate::gamepass::manifest => Manifest, BlobEntry;
    crate::gamepass::bundle => BundleRecord, MemberRecord;
}

/// The derive asserts the opposite for every type, so a layout that is not listed does not compile.
pub const fn is_missing_from_the_lock(module: &str, name: &str) -> bool {
    if !starts_with(module, "gvas_runtime::") {
        return false;
    }
    // Iterators cannot be used in a constant.
    let mut rows = LISTED;
    while let [mut row, ref later_rows @ ..] = *rows {
        while let [layout, later_layouts @ ..] = row {
            if is_same_text(layout.name, name) && is_same_text(layout.module, module) {
                return false;
            }
            row = later_layouts;
        }
        rows = later_rows;
    }
    true
}

/// Each layout once. A generic one is in the table of native structs several times.
pub(crate) fn all() -> Vec<Layout> {
    let mut seen = std::collections::HashSet::new();
    LISTED.concat().into_iter().filter(|layout| seen.insert((layout.module, layout.name))).collect()
}
