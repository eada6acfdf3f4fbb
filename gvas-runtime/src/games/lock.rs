//! What `schema/layouts.lock` lists of the games. A derived layout that is not listed does not compile.

use crate::wire::layout::layouts;
use crate::wire::{Described, Layout, Name};

pub(crate) const LAYOUTS: &[&[Layout]] = layouts! {
    crate::games::abiotic::pack => WorldPreamble, PlayerPreamble;
    crate::games::ark::object => Head<Name>, Object, Extra, Foliage;
    crate::games::ark::profile => Profile, ProfileStart;
    crate::games::ark::values => Reference, Target, EarlyNetId, TributeItem;
    crate::games::ark::world => World, EarlyWorld, WorldStart, Maps, EmbeddedLevel;
    crate::games::ark::hibernation => Hibernation, Sleepers, Sleeper, SleeperObjects;
    #[cfg(feature = "json")]
    crate::games::icarus => Prospect, Content;
    crate::games::rama => SaveFile, Start, Object, Variable, Actor, ActorData, Pawn, Physics, Body, Motion, Components,
        Component;
    crate::games::spud::file => PluginFile, PluginContent, DragonwildsFile, DragonwildsContent, Info, World, Global, LevelChunk, Level;
    crate::games::spud::objects => Objects, NamedChunk, Named, SpawnedChunk, Spawned, Destroyed, Parts, Core, Custom;
    crate::games::spud::classes => Class, Meta, DefinitionChunk, Envelope, Definition, Member;
    crate::games::spud::values => Values, InfoValues, ValuesHead, Asset;
    crate::games::astroneer::pack => World, PlayerData, Tables, Object, Content, Actor, Link, DatumRef, Ref;
    crate::games::atomic_heart => NoPreamble, SlotData, World, Object, Level, Actor, Motion, Component;
    crate::games::bus_simulator => Stored, Compressed;
    crate::games::common => ObjectData, NetId, Account;
    crate::games::days_gone => Compressed;
    crate::games::enhanced_input => KeyProfiles, Head, Mapping, Profile;
    crate::games::persona => Scrambled;
    crate::games::quarry => Checkpoints, Checkpoint<LaterSave>, LaterSave;
    crate::games::remnant => File, Content, Compressed;
    crate::games::remnant::block => Block, Object, Data, Component, ComponentContent, Variables, Variable,
        VariableValue, Index;
    crate::games::remnant::persistence => PersistenceBlob, Content, Character, World, Actor, Spawned, IndexEntry;
    crate::games::satisfactory::save => SaveFile, Inflated, World, Grid, GridCell, Level, Destroyed, DestroyedInLevel;
    crate::games::satisfactory::object => Head, Object, Content;
    crate::games::satisfactory::extra => Extra, Circuit, ConveyedItem, Chain, Segment, SplinePoint, LightweightClass,
        Lightweight, Bone, DroneAction;
    crate::games::satisfactory::values => Reference, Item, ItemProperty, DynamicStruct, FluidBox, TrackPosition, ClientIdentityInfo,
        PlayerInfoHandle, Cell, Position, BalancerIndexing, FrameRange;
    crate::games::satisfactory::blueprint => Blueprint, ItemAmount, Objects, Config,  Editor;
    crate::games::satisfactory::versions => VersionData;
    crate::games::palworld::pack::layouts => Character, Permission, ItemContainer, ItemSlot, CharacterSlot,
        MapObject, OtherModel, ModelHead, WorkAssignment, GroupMember, Group, Organization, Guild, MiddleGuild, IndependentGuild, Player, Marker, Role,
        Transform, Quat, Vector;
    crate::games::palworld::pack::parts => Zeros, Handle, Item, Stack;
    crate::games::palworld::pack::objects => OtherObject, Chest, Sign, DeathChest, DroppedCharacter, PalBox,
        DroppedItem, Pickup, TreasureBox, Breakable, Workshop, Producer, Field, EnergyStore, Incubator,
        BreedingFarm, ExpeditionStation, ItemBooth, Offer, RelicRecycler, BreedingIncubator;
    crate::games::palworld::pack::modules => ItemStorage, SlotsWithAttribute, CharacterStorage, Workee, Switch,
        PasswordLock, Attempt, GuildSecurity, OperationalLoad, ElementalLock;
    crate::games::palworld::pack::building => BuildProcess, Paint, Connector, Side, Neighbour, MoreSides;
    crate::games::palworld::pack::items => Egg, Armour, Weapon;
    crate::games::palworld::pack::bases => BaseCamp, WorkerDirector, WorkCollection, Transports, Transport,
        EarlyEffects, EarlyEffect, Effects, Effect, EffectData, GuildStorage, Lab, Research, GuildExpedition;
    crate::games::palworld::pack::work => PlainWork, ProgressWork, MixedWork, DefenseWork, ReviveWork, WorkHead,
        WorkPlace, Progress, Share, Target;
    crate::games::palworld::pack::foliage => FoliageModel, Plant;
    crate::games::palworld::wrapper => PalworldHeader, Packing, XboxPrefix;
    crate::games::astroneer::wrapper => AstroneerHeader;
    crate::games::bravely_default => BravelyDefaultHeader;
    crate::games::subnautica => SubnauticaHeader;
    #[cfg(feature = "gamepass")]
    crate::games::abiotic::gamepass::bundle => BundleRecord, MemberRecord;
};

/// The constants that those layouts name, or that are written into them.
pub(crate) fn constants() -> Vec<String> {
    vec![
        format!("MASK_SIZE = {}", super::ark::profile::MASK_SIZE),
        format!("UE5_VERSIONS = {:?}", super::rama::UE5_VERSIONS),
        format!("SPUD TYPES = {:?}", super::spud::values::TYPES),
        #[cfg(feature = "json")]
        format!("BLOB = {:?}", super::icarus::BLOB),
        format!("LEVELLED = {}", super::palworld::pack::bases::LEVELLED),
        format!("HOLD_VARIABLES = {}", super::remnant::block::HOLD_VARIABLES.join(", ")),
        {
            use super::common::{ACCOUNT_TYPE, EMPTY, ENCODED, NAMED_TYPE};
            format!(
                "NetId ENCODED = {ENCODED}, EMPTY = {EMPTY}, ACCOUNT_TYPE = {ACCOUNT_TYPE}, NAMED_TYPE = {NAMED_TYPE}"
            )
        },
        #[cfg(feature = "gamepass")]
        {
            use super::abiotic::gamepass::{
                bundle::OODLE,
                member::{SAVE, SETTINGS},
            };
            format!("bundle OODLE = {OODLE}, SAVE = {SAVE}, SETTINGS = {SETTINGS}")
        },
    ]
}
