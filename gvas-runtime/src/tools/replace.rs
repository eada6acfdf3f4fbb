//! Replacing one GUID by another throughout a save.

use crate::error::{Error, ErrorKind, Result};
use crate::guid::Guid;
use crate::path::{Namer, Node, Path, Step};
use crate::property::walk::{ContentsMut, PackedElements};
use crate::property::{Array, Items, Value, count_duplicates, require_distinct};
use crate::save::Save;
use crate::structs::LinearColor;
use crate::wire::support::peek;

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
        let root = Node::root(self.properties());
        let mut namer = Namer::default();
        let mut paths = Vec::new();
        root.walk(&mut Vec::new(), &mut |hops, node| {
            let value = node.content().value();
            if value.and_then(Value::as_possible_guid) == Some(guid) {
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
        self.properties_mut().all_or_none(!changed.is_empty(), |root| {
            swap_in(root.contents_mut(), PackedElements::Skip, old, new)
        })?;
        Ok(Replaced { changed, left: self.undecoded_matches(&old.to_bytes()) })
    }

    pub(crate) fn undecoded_matches(&self, wanted: &[u8; 16]) -> Vec<(Path, usize)> {
        let count = |bytes: &[u8]| bytes.windows(wanted.len()).filter(|window| window == wanted).count();
        let root = Node::root(self.properties());
        let mut namer = Namer::default();
        let mut left = vec![(Path::default(), self.loose_bytes().map(|(bytes, _)| count(bytes)).sum())];
        let mut positions = std::collections::HashMap::new();
        root.walk(&mut Vec::new(), &mut |hops, node| {
            let around = match node.value() {
                Some(Value::Nested(nested)) => nested.frame.kept_bytes().into_iter().map(count).sum(),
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
    Path::of(path.steps().iter().cloned().flat_map(general).collect::<Vec<_>>())
}

fn as_a_colour(guid: Guid) -> LinearColor {
    let bytes = guid.to_bytes();
    let [r, g, b, a] = std::array::from_fn(|word| f32::from_bits(peek(&bytes[4 * word..])));
    LinearColor { r, g, b, a }
}

fn swap(value: &mut Value, old: Guid, new: Guid) -> Result<()> {
    if value.as_possible_guid() == Some(old) {
        *value = if value.as_guid().is_some() { new.into() } else { as_a_colour(new).into() };
        return Ok(());
    }
    let tolerated = count_duplicates(value.distinct_keys());
    // An array of numbers can be long, and has nothing to replace.
    let first_element = value.as_array().and_then(|array| array.get(0));
    let holds_numbers = first_element.is_some_and(|element| element.as_number().is_some());
    let packed = if holds_numbers { PackedElements::Skip } else { PackedElements::Visit };
    swap_in(value.contents_mut(), packed, old, new)?;
    require_distinct(value.distinct_keys(), tolerated)
}

fn swap_in(contents: ContentsMut<'_>, packed: PackedElements, old: Guid, new: Guid) -> Result<()> {
    contents.try_for_each(packed, |child| {
        swap(child.value, old, new).map_err(|error| child.edge.locate(child.tag, error))
    })
}
