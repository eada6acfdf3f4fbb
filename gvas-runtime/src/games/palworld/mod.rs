//! Palworld's `RawData`: which layout each blob has, and its view as ordinary properties.

pub(crate) mod layouts;

use crate::error::{Error, Result};
use crate::header::VersionEntry;
use crate::property::unfold::{Unfolder, fold};
use crate::property::{Properties, Tag, Value};
use crate::structs::{Fields, Parts};
use crate::version::{CustomVersion, Versions};
use crate::wire::{Reader, Wire, Writer};
use layouts::*;
use std::sync::Arc;

/// A blob's layout, and the custom versions that decide it.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "json", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(crate) struct RawData {
    pub layout: Layout,
    #[cfg_attr(feature = "json", serde(default, skip_serializing_if = "Option::is_none"))]
    version: Option<i32>,
    #[cfg_attr(feature = "json", serde(default, skip_serializing_if = "Option::is_none"))]
    slot_version: Option<i32>,
    #[cfg_attr(feature = "json", serde(default, skip_serializing_if = "Option::is_none"))]
    guild_version: Option<i32>,
}

/// A row is a name that the JSON form stores, and the struct that it stands for.
macro_rules! layout_table {
    ($($layout:ident => $record:ty,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "json", derive(serde::Serialize, serde::Deserialize))]
        pub(crate) enum Layout {
            $($layout,)+
        }

        impl Layout {
            pub fn name(self) -> &'static str {
                match self { $(Self::$layout => stringify!($layout),)+ }
            }

            fn read(self, reader: &mut Reader<'_>) -> Result<Box<dyn Fields>> {
                Ok(match self { $(Self::$layout => Box::new(<$record>::read(reader, ())?),)+ })
            }

            fn write(self, view: &Value, writer: &mut Writer<'_>) -> Result<()> {
                match self { $(Self::$layout => write_view::<$record>(view, writer),)+ }
            }
        }
    };
}

layout_table! {
    Character => CharacterEnd,
    CharacterSlot => CharacterSlot,
    ItemContainer => ItemContainer,
    ItemSlot => ItemSlot,
    MapObject => MapObject,
    WorkAssignment => WorkAssignment,
    Group => Group,
    Organization => Organization,
    Guild => Guild,
    MiddleGuild => MiddleGuild,
    IndependentGuild => IndependentGuild,
}

/// The innermost property names that lead to the struct around each kind of blob.
pub(crate) const PLACES: &[(&[&str], Layout)] = &[
    (&["CharacterSaveParameterMap"], Layout::Character),
    (&["CharacterContainerSaveData", "Slots"], Layout::CharacterSlot),
    (&["ItemContainerSaveData"], Layout::ItemContainer),
    (&["ItemContainerSaveData", "Slots"], Layout::ItemSlot),
    (&["MapObjectSaveData", "Model"], Layout::MapObject),
    (&["WorkSaveData", "WorkAssignMap"], Layout::WorkAssignment),
    (&["GroupSaveDataMap"], Layout::Group),
];

/// The layout of the `RawData` among `siblings`, which the properties `names` lead to.
pub(crate) fn layout_in(names: &[Arc<Tag>], siblings: &Properties, versions: &Versions) -> Option<RawData> {
    let leads_here = |place: &[&str]| {
        place.len() <= names.len()
            && place.iter().rev().zip(names.iter().rev()).all(|(name, tag)| tag.is_named(name, 0))
    };
    let (_, layout) = PLACES.iter().find(|(place, _)| leads_here(place))?;
    let sibling =
        |name| siblings.iter().find(|sibling| sibling.tag.is_named(name, 0)).map(|sibling| &sibling.value);
    let layout = match sibling("GroupType").and_then(Value::as_str).filter(|_| *layout == Layout::Group) {
        Some("EPalGroupType::Organization") => Layout::Organization,
        Some("EPalGroupType::Guild") => Layout::Guild,
        Some("EPalGroupType::IndependentGuild") => Layout::IndependentGuild,
        _ => *layout,
    };
    let table = sibling("CustomVersionData").and_then(|table| table.as_array()?.as_bytes());
    // Some files have surplus bytes after the table.
    let table: Vec<VersionEntry> =
        table.and_then(|bytes| Wire::read(&mut Reader::new(bytes, versions), ()).ok()).unwrap_or_default();
    let number = |guid| table.iter().find(|entry| entry.guid == guid).map(|entry| entry.version);
    Some(RawData {
        layout,
        version: number(RawDataVersion::GUID),
        slot_version: number(SlotVersion::GUID),
        guild_version: number(GuildVersion::GUID),
    })
}

impl RawData {
    /// The file's versions under this blob's own.
    pub fn versions(self, file: &Versions) -> Versions {
        let own = [
            (RawDataVersion::GUID, self.version),
            (SlotVersion::GUID, self.slot_version),
            (GuildVersion::GUID, self.guild_version),
        ];
        file.with_custom(own.into_iter().filter_map(|(guid, number)| Some((guid, number?))))
    }

    /// The readings to try, each with the size that its tail must have if it is only a guess.
    pub fn readings(self) -> Vec<(Self, Option<usize>)> {
        const KNOWN: [Option<i32>; 2] =
            [Some(GuildVersion::Roles as i32), Some(GuildVersion::Initial as i32)];
        // The early layout can appear to fit such a guild, with no admin and no players.
        if self.layout == Layout::Guild && self.version.is_none() && self.guild_version.is_some() {
            return vec![(Self { layout: Layout::MiddleGuild, ..self }, None), (self, Some(0))];
        }
        if self.layout != Layout::Guild || self.version.is_none() || KNOWN.contains(&self.guild_version) {
            return vec![(self, None)];
        }
        KNOWN.map(|guild_version| (Self { guild_version, ..self }, Some(4))).into()
    }

    /// A character's properties come first, and are the view's own members.
    pub fn decode(
        self,
        reader: &mut Reader<'_>,
        unfolder: &mut Unfolder,
        tail_size: Option<usize>,
    ) -> Option<Value> {
        let mut members = if self.layout == Layout::Character {
            Properties::read(reader, ()).ok()?
        } else {
            Properties::new()
        };
        let Value::Struct(mut fields) = unfolder.unfold(&mut *self.layout.read(reader).ok()?)? else {
            return None;
        };
        let tail = fields.items.last()?.value.as_array()?.len();
        members.extend(std::mem::take(&mut fields.items));
        tail_size.is_none_or(|size| size == tail).then_some(Value::Struct(members))
    }

    pub fn encode(self, view: &Value, outer: &mut Writer<'_>) -> Result<Vec<u8>> {
        outer.apart(&self.versions(outer.versions()), |writer| {
            if self.layout != Layout::Character {
                return self.layout.write(view, writer);
            }
            let Value::Struct(members) = view else {
                return Err(Error::mismatch("a struct", view.kind_name()));
            };
            let mut end = CharacterEnd::default();
            let names: Vec<_> = if let Parts::Named(fields) = end.parts() {
                fields.iter().map(|(name, _)| *name).collect()
            } else {
                Vec::new()
            };
            let (fields, properties): (Vec<_>, Vec<_>) =
                members.iter().cloned().partition(|member| names.contains(&member.name()));
            Properties::from_iter(properties).write(writer, ())?;
            self.layout.write(&Value::Struct(fields.into_iter().collect()), writer)
        })
    }
}

fn write_view<R: Wire + Fields + Default>(view: &Value, writer: &mut Writer<'_>) -> Result<()> {
    let mut record = R::default();
    fold(&mut record, view)?;
    record.write(writer, ())
}
