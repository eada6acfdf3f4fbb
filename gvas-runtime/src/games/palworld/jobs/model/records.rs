//! The kinds of record in a world, and the section of `Level.sav` that holds each.

use super::super::id_text;
use super::structs::Level;
use gvas_runtime::Guid;
use std::fmt;

/// A record is owned only by records of the kinds before its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    /// A guild, or a group of wild characters.
    Group,
    Base,
    /// A player has no section. Their character, their row in a guild and their files stand for them.
    Player,
    MapObject,
    Work,
    CharacterContainer,
    Character,
    ItemContainer,
    DynamicItem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Record {
    pub kind: Kind,
    pub id: Guid,
}

impl Kind {
    pub fn with(self, id: Guid) -> Record {
        Record { kind: self, id }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Group => "guild",
            Self::Base => "base",
            Self::Player => "player",
            Self::MapObject => "map object",
            Self::Work => "work",
            Self::CharacterContainer => "container of pals",
            Self::Character => "character",
            Self::ItemContainer => "item container",
            Self::DynamicItem => "dynamic item",
        }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the {} {}", self.kind.noun(), id_text(self.id))
    }
}

/// A map, an array or a set in `worldSaveData`, each of whose entries is about one record.
#[derive(Clone, Copy)]
pub struct Section {
    pub name: &'static str,
    pub kind: Kind,
    /// Whether its entries are the records themselves. Otherwise they only add to them.
    pub is_the_main_one: bool,
    /// The id in each entry, in order. It is zero where it is not decoded.
    pub ids: fn(&Level) -> Vec<Guid>,
}

const fn main(name: &'static str, kind: Kind, ids: fn(&Level) -> Vec<Guid>) -> Section {
    Section { name, kind, is_the_main_one: true, ids }
}

const fn extra(name: &'static str, kind: Kind, ids: fn(&Level) -> Vec<Guid>) -> Section {
    Section { name, kind, is_the_main_one: false, ids }
}

fn each<T>(entries: &[T], id: impl Fn(&T) -> Guid) -> Vec<Guid> {
    entries.iter().map(id).collect()
}

/// The struct that holds the sections.
pub const WORLD: &str = "worldSaveData";

/// These sections are a large part of a world, and name no player and no pal. They are never decoded or changed.
pub const SCENERY: [&str; 2] = ["FoliageGridSaveDataMap", "MapObjectSpawnerInStageSaveData"];

pub const GROUPS: Section = main("GroupSaveDataMap", Kind::Group, |level| each(&level.groups, |(id, _)| *id));

pub const GUILD_EXTRAS: Section =
    extra("GuildExtraSaveDataMap", Kind::Group, |level| each(&level.guild_extras, |(id, _)| *id));

pub const CHARACTER_CONTAINERS: Section =
    main("CharacterContainerSaveData", Kind::CharacterContainer, |level| {
        each(&level.character_containers, |(key, _)| key.id)
    });

pub const CHARACTERS: Section = main("CharacterSaveParameterMap", Kind::Character, |level| {
    each(&level.characters, |(key, _)| key.instance)
});

pub const ITEM_CONTAINERS: Section = main("ItemContainerSaveData", Kind::ItemContainer, |level| {
    each(&level.item_containers, |(key, _)| key.id)
});

pub const SECTIONS: [Section; 11] = [
    GROUPS,
    GUILD_EXTRAS,
    main("BaseCampSaveData", Kind::Base, |level| each(&level.bases, |(id, _)| *id)),
    extra("InvaderSaveData", Kind::Base, |level| each(&level.invaders, |(id, _)| *id)),
    main("MapObjectSaveData", Kind::MapObject, |level| {
        each(&level.objects, |object| {
            object.model.raw_data.0.as_ref().map_or(Guid::ZERO, |head| head.instance_id)
        })
    }),
    main("WorkSaveData", Kind::Work, |level| {
        each(&level.works, |work| work.raw_data.0.as_ref().map_or(Guid::ZERO, |head| head.id))
    }),
    CHARACTER_CONTAINERS,
    CHARACTERS,
    extra("InLockerCharacterInstanceIDArray", Kind::Character, |level| {
        each(&level.locker, |pal| pal.instance)
    }),
    ITEM_CONTAINERS,
    main("DynamicItemSaveData", Kind::DynamicItem, |level| {
        each(&level.dynamic_items, |item| item.local_id())
    }),
];
