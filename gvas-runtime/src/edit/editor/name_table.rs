//! Tells whether raw bytes keep their meaning in a new place, where a game writes names as indexes into a table.

use crate::digest::Digest;
use crate::path::{Hop, Node};
use crate::property::tag::Role;
use crate::property::{Property, Tag, Value};

/// The table of names that the raw bytes in a value may hold indexes into.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum NameTableMark {
    /// The value has no such bytes.
    #[default]
    Unneeded,
    /// Its names are strings.
    Strings,
    /// The length and the checksum of the names.
    Table(usize, u32),
    /// It has left its place in a save that has a table, so it can only go back into that save.
    Lost,
}

impl NameTableMark {
    /// For a value that `hops` lead to or into.
    pub fn of(value: Node<'_>, root: Node<'_>, hops: &[Hop]) -> Self {
        let sides = [value.borrowed_child(Hop::Key), value.borrowed_child(Hop::Value), Some(value)];
        if !sides
            .into_iter()
            .flatten()
            .any(|side| side.value().is_some_and(|own| has_raw_bytes(own, side.tag)))
        {
            return Self::Unneeded;
        }
        table_at(root, hops).map_or(Self::Strings, |names| Self::Table(names.len(), Digest::of(names).crc))
    }

    /// Whether the bytes mean the same at another place. Names are only ever appended, so a table that has grown still
    /// gives each index its old name.
    pub fn holds_at(self, root: Node<'_>, hops: &[Hop]) -> bool {
        match self {
            Self::Unneeded => true,
            Self::Strings => table_at(root, hops).is_none(),
            Self::Table(length, crc) => {
                let same_part = table_at(root, hops).and_then(|names| names.get(..length));
                same_part.is_some_and(|names| Digest::of(names).crc == crc)
            }
            Self::Lost => false,
        }
    }
}

/// The names of the innermost table on the way to a place, without their count.
fn table_at<'a>(root: Node<'a>, hops: &[Hop]) -> Option<&'a [u8]> {
    let mut table = None;
    let mut node = Some(root);
    let mut hops = hops.iter();
    while let Some(here) = node.map(Node::content) {
        // A table is one of the last fields of a layout, so the search need not go through a wide list of properties.
        let fields = here.members().into_iter().flat_map(|members| members.iter().rev());
        let own = fields
            .take_while(|field| field.tag.role.is_some())
            .find(|field| field.tag.role == Some(Role::Names));
        table = own.and_then(Property::bytes).or(table);
        node = hops.next().and_then(|hop| here.borrowed_child(*hop));
    }
    table?.get(size_of::<i32>()..)
}

/// Whether a value has opaque bytes or a layout's raw field, outside any table that it brings with it.
fn has_raw_bytes(value: &Value, tag: Option<&Tag>) -> bool {
    match value {
        Value::Opaque(_) => true,
        Value::Struct(members) if members.iter().any(|member| member.tag.role == Some(Role::Names)) => false,
        Value::Struct(members) if members.tail().is_some() => true,
        Value::Array(array) if array.as_bytes().is_some() => {
            !array.is_empty() && tag.is_some_and(|tag| tag.role.is_some())
        }
        _ => {
            let mut found = false;
            value.contents().for_each_unpacked(|child| {
                found = found || has_raw_bytes(child.value, child.tag.map(|tag| &**tag))
            });
            found
        }
    }
}
