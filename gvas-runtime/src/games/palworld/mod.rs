//! Palworld: which layout each `RawData` byte array has.

pub(crate) mod layouts;

use gvas_runtime::pack::{Blob, Identity};
use gvas_runtime::version::Axis;
use gvas_runtime::{CustomVersion, Fields, Guid, Pack, Properties, Versions, Wire};
use layouts::*;

pub const NAME: &str = "Palworld";

/// The custom versions that a blob's layout depends on.
pub const VERSIONS: [Guid; 3] = [RawDataVersion::GUID, SlotVersion::GUID, GuildVersion::GUID];

const GROUPS: &str = "GroupSaveDataMap[*].value.RawData";

pub fn pack() -> Pack {
    Pack::new(NAME)
        .claims(wrote)
        .blob_with(raw_data::<Character>("CharacterSaveParameterMap[*].value.RawData"))
        .blob_with(raw_data::<CharacterSlot>("CharacterContainerSaveData[*].value.Slots[*].RawData"))
        .blob_with(raw_data::<ItemContainer>("ItemContainerSaveData[*].value.RawData"))
        .blob_with(raw_data::<ItemSlot>("ItemContainerSaveData[*].value.Slots[*].RawData"))
        .blob_with(raw_data::<MapObject>("MapObjectSaveData[*].Model.RawData"))
        .blob_with(raw_data::<WorkAssignment>("WorkSaveData[*].WorkAssignMap[*].value.RawData"))
        .blob_with(group::<Organization>(GroupKind::Organization))
        .blob_with(group::<IndependentGuild>(GroupKind::IndependentGuild))
        .blob_with(group::<Guild>(GroupKind::Guild))
        .blob_with(group::<MiddleGuild>(GroupKind::MiddleGuild))
        // The early layout can appear to fit such a guild, with no admin and no players.
        .blob_with(group::<Guild>(GroupKind::MiddleGuild).only_if(|guild| guild.tail.is_empty()))
        .blob_with(guild_read_as(GuildVersion::Roles))
        .blob_with(guild_read_as(GuildVersion::Initial))
        .blob_with(group::<Group>(GroupKind::Other))
}

pub fn wrote(save: &Identity<'_>) -> bool {
    save.class_name().starts_with("/Script/Pal.")
}

fn raw_data<T: Wire + Fields + 'static>(path: &str) -> Blob<T> {
    Blob::at(path).versions_in("CustomVersionData", VERSIONS)
}

fn group<T: Wire + Fields + 'static>(kind: GroupKind) -> Blob<T> {
    raw_data(GROUPS).when(move |siblings, versions| GroupKind::of(siblings, versions) == kind)
}

/// A known layout is believed for an unknown version only if it leaves just the reserved word that every guild ends in.
fn guild_read_as(version: GuildVersion) -> Blob<Guild> {
    group(GroupKind::GuildOfUnknownVersion).assuming(version).only_if(|guild: &Guild| guild.tail.len() == 4)
}

#[derive(Clone, Copy, PartialEq)]
enum GroupKind {
    Organization,
    IndependentGuild,
    Guild,
    MiddleGuild,
    GuildOfUnknownVersion,
    Other,
}

impl GroupKind {
    fn of(siblings: &Properties, versions: &Versions) -> Self {
        let group_type = siblings.get("GroupType").ok();
        match group_type.as_deref().and_then(|value| value.as_str()) {
            Some("EPalGroupType::Organization") => Self::Organization,
            Some("EPalGroupType::IndependentGuild") => Self::IndependentGuild,
            Some("EPalGroupType::Guild") => Self::of_a_guild(versions),
            _ => Self::Other,
        }
    }

    fn of_a_guild(versions: &Versions) -> Self {
        const INITIAL: i32 = GuildVersion::Initial as i32;
        const ROLES: i32 = GuildVersion::Roles as i32;
        match [RawDataVersion::GUID, GuildVersion::GUID].map(|guid| versions.number(Axis::Custom(guid))) {
            [None, Some(_)] => Self::MiddleGuild,
            [None, None] | [_, Some(INITIAL | ROLES)] => Self::Guild,
            _ => Self::GuildOfUnknownVersion,
        }
    }
}
