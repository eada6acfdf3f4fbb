//! Replacing one GUID by another throughout a save.

use crate::error::{Error, ErrorKind, Result};
use crate::guid::Guid;
use crate::nested::Blob;
use crate::path::{Namer, Node, Path, Step, each_value_mut};
use crate::property::{Array, Items, Value, count_duplicates, require_distinct};
use crate::save::Save;

/// What [`Save::replace_guid`] did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replaced {
    /// The typed values and keys that were changed.
    pub changed: Vec<Path>,
    /// Where the same 16 bytes remain in undecoded data, and how often. They may be chance, so they
    /// are left alone. Elements share one path, with `[*]`.
    pub left: Vec<(Path, usize)>,
}

impl Save {
    /// The typed values and keys that are this GUID. Call [`expand`](Self::expand) first to look
    /// inside byte arrays.
    pub fn find_guid(&self, guid: Guid) -> Vec<Path> {
        let (root, mut namer, mut paths) = (Node::root(self.properties()), Namer::default(), Vec::new());
        root.walk(&mut Vec::new(), &mut |hops, node| {
            let value = node.content().value();
            if value.and_then(Value::as_guid) == Some(guid) {
                paths.push(namer.path(root, hops));
            }
            node.may_hold_properties() || matches!(value, Some(Value::Array(Array(Items::Guids(_)))))
        });
        paths
    }

    /// Replaces a GUID in every typed value and map key, or in none if a set or a map would gain a
    /// duplicate. Call [`expand`](Self::expand) first to reach inside byte arrays.
    pub fn replace_guid(&mut self, old: Guid, new: Guid) -> Result<Replaced> {
        if old == Guid::ZERO {
            return Err(Error::new(
                ErrorKind::Refused,
                "the zero GUID means \"none\" wherever it stands, so it cannot be replaced",
            ));
        }
        let changed = self.find_guid(old);
        self.properties_mut().all_or_none(2 * changed.len(), |root| {
            root.iter_mut().try_for_each(|property| {
                swap(&mut property.value, old, new).map_err(|error| error.in_field(property.name()))
            })
        })?;
        Ok(Replaced { changed, left: self.undecoded_matches(&old.to_bytes()) })
    }

    fn undecoded_matches(&self, wanted: &[u8; 16]) -> Vec<(Path, usize)> {
        let count = |bytes: &[u8]| bytes.windows(wanted.len()).filter(|window| window == wanted).count();
        let (root, mut namer) = (Node::root(self.properties()), Namer::default());
        let mut left = vec![(Path::default(), self.loose_bytes().map(|(bytes, _)| count(bytes)).sum())];
        let mut positions = std::collections::HashMap::new();
        root.walk(&mut Vec::new(), &mut |hops, node| {
            let around = match node.value() {
                Some(Value::Nested(nested)) => {
                    Blob::of(nested).map_or(0, |blob| blob.kept_bytes().map(count).sum())
                }
                _ => 0,
            };
            let inside = match node.content().value() {
                Some(Value::Array(array)) => array.as_bytes(),
                Some(Value::Opaque(opaque)) => Some(opaque.bytes()),
                Some(Value::Struct(members)) => members.tail().map(|tail| tail.bytes()),
                _ => None,
            };
            let found = around + inside.map_or(0, count);
            if found > 0 {
                let path = generalized(namer.path(root, hops));
                let position = *positions.entry(path.clone()).or_insert(left.len());
                left.resize(left.len().max(position + 1), (path, 0));
                left[position].1 += found;
            }
            node.may_hold_properties()
        });
        left.retain(|(_, count)| *count > 0);
        left
    }
}

fn generalized(path: Path) -> Path {
    let general = |step| match step {
        Step::Position(_) => vec![Step::Every],
        Step::Key(_) => vec![Step::Every, Step::name("value")],
        step => vec![step],
    };
    Path { steps: path.steps.into_iter().flat_map(general).collect() }
}

fn swap(value: &mut Value, old: Guid, new: Guid) -> Result<()> {
    let swap_all = |array: &mut Array| match &mut array.0 {
        Items::Guids(guids) => {
            guids.iter_mut().filter(|guid| **guid == old).for_each(|guid| *guid = new);
            Ok(())
        }
        _ => array.unpacked_mut().iter_mut().try_for_each(|element| swap(element, old, new)),
    };
    each_value_mut(value, &mut |value| {
        match value {
            Value::Array(array) => swap_all(array)?,
            Value::Set(set) => {
                let tolerated = count_duplicates(set.iter());
                swap_all(&mut set.removed).and_then(|()| swap_all(&mut set.elements))?;
                require_distinct(set.iter(), tolerated)?;
            }
            Value::Map(map) => {
                let tolerated = count_duplicates(map.keys());
                map.removed.iter_mut().try_for_each(swap_all)?;
                map.entries
                    .iter_mut()
                    .flat_map(|entry| [&mut entry.key, &mut entry.value])
                    .try_for_each(|side| swap(side, old, new))?;
                require_distinct(map.keys(), tolerated)?;
            }
            _ if value.as_guid() == Some(old) => *value = new.into(),
            _ => return Ok(true),
        }
        Ok(false)
    })
}
