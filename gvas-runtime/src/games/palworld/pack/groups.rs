//! Which layout a group has.

use super::layouts::{Group, Guild, IndependentGuild, MiddleGuild, Organization};
use super::parts::raw_data;
use super::versions::{GuildVersion, RawDataVersion};
use gvas_runtime::pack::Blob;
use gvas_runtime::version::Axis;
use gvas_runtime::{CustomVersion, Fields, Pack, Properties, Versions, Wire};

pub fn add_to(pack: Pack) -> Pack {
    pack.blob_with(group::<Organization>(GroupKind::Organization))
        .blob_with(group::<Group>(GroupKind::Organization))
        .blob_with(group::<IndependentGuild>(GroupKind::IndependentGuild))
        .blob_with(group::<Guild>(GroupKind::Guild))
        .blob_with(group::<MiddleGuild>(GroupKind::MiddleGuild))
        // The early layout can appear to fit such a guild, with no admin and no players.
        .blob_with(group::<Guild>(GroupKind::MiddleGuild).only_if(|guild| guild.tail.is_usual()))
        .blob_with(guild_read_as(GuildVersion::Roles))
        .blob_with(guild_read_as(GuildVersion::Initial))
        .blob_with(group::<Group>(GroupKind::Other))
}

fn group<T: Wire + Fields + 'static>(kind: GroupKind) -> Blob<T> {
    raw_data("GroupSaveDataMap[*].value")
        .when(move |siblings, versions| GroupKind::of(siblings, versions) == kind)
}

/// A known layout is believed for an unknown version only if it leaves just the reserved word that every guild ends in.
fn guild_read_as(version: GuildVersion) -> Blob<Guild> {
    group(GroupKind::GuildOfUnknownVersion).assuming(version).only_if(|guild: &Guild| guild.tail.is_usual())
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
