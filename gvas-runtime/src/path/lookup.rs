//! An index of the names in wide lists and maps, so that many paths into one do not each search it.

use super::select::short_name;
use super::{Hop, Node, Step, member_labels};
use crate::guid::Guid;
use crate::property::{Value, base_name};
use std::collections::{BTreeMap, HashMap};

/// Searching fewer children than this is quicker than indexing them.
const WIDE: usize = 32;

/// The index of each wide list or map, under the hops that lead to it. It stays right while children are
/// only added at the end; after any other change, call [`forget`](Self::forget).
#[derive(Default)]
pub(crate) struct Lookup(BTreeMap<Vec<Hop>, Children>);

#[derive(Default)]
struct Children {
    /// Members by their names without a suffix, or entries by their keys, in lower case. The number is the index
    /// in a fixed C array, whose elements all have one name.
    by_text: HashMap<(String, i32), Vec<usize>>,
    /// How many children are in the index, with those that were removed since.
    indexed: usize,
    /// The index keeps the positions that it was built with. These have been removed since, in ascending order.
    removed: Vec<usize>,
}

impl Children {
    /// Where the children that have this text are now.
    fn positions_of(&self, text: &str, index: i32) -> impl Iterator<Item = usize> + use<'_> {
        let built_with = self.by_text.get(&(text.to_ascii_lowercase(), index)).into_iter().flatten();
        built_with.filter_map(|position| Some(position - self.removed.binary_search(position).err()?))
    }

    #[cfg(feature = "json")]
    fn remove(&mut self, position: usize) {
        let mut before = 0;
        while self.removed.get(before).is_some_and(|removed| *removed <= position + before) {
            before += 1;
        }
        if position + before < self.indexed {
            self.removed.insert(before, position + before);
        }
    }
}

impl Lookup {
    /// The positions of all the children that `text` may name, and perhaps some more. `None` if this node
    /// has no index, so that every child must be tried.
    pub fn candidates(&mut self, hops: &[Hop], node: Node<'_>, text: &str, index: i32) -> Option<Vec<usize>> {
        let children = self.children(hops, node)?;
        let guid = text.parse::<Guid>().ok().map(|guid| guid.to_string());
        let integer =
            text.strip_suffix(".0").unwrap_or(text).parse::<i128>().ok().map(|integer| integer.to_string());
        let spellings = [Some(text), Some(base_name(text)), guid.as_deref(), integer.as_deref()];
        let mut positions: Vec<_> =
            spellings.into_iter().flatten().flat_map(|text| children.positions_of(text, index)).collect();
        positions.sort_unstable();
        positions.dedup();
        Some(positions)
    }

    /// The step that names one child, worked out from its namesakes alone.
    pub fn label(&mut self, hops: &[Hop], node: Node<'_>, position: usize) -> Option<Step> {
        if let Some(members) = node.members() {
            let tag = &members.items.get(position)?.tag;
            let namesakes = self.candidates(hops, node, tag.base_name(), tag.index())?;
            let labels = member_labels(namesakes.iter().map(|&at| &*members.items[at].tag));
            return labels.into_iter().nth(namesakes.binary_search(&position).ok()?);
        }
        let children = self.children(hops, node)?;
        let text = node.value()?.as_map()?.entries.get(position)?.key.key_text();
        let is_unique = |text: &String| children.positions_of(text, 0).take(2).count() == 1;
        Some(text.filter(is_unique).map_or(Step::Position(position), |text| Step::Key(text.into())))
    }

    /// Drops what is known of the value at `hops`, and of any map whose key that is a part of.
    #[cfg(feature = "json")]
    pub fn forget(&mut self, hops: &[Hop]) {
        let below =
            self.0.range(hops.to_vec()..).map(|(place, _)| place).take_while(|place| place.starts_with(hops));
        for place in below.cloned().collect::<Vec<_>>() {
            self.0.remove(&place);
        }
        for (depth, _) in hops.windows(2).enumerate().filter(|(_, pair)| pair[1] == Hop::Key) {
            self.0.remove(&hops[..depth]);
        }
    }

    /// The same after one entry has been taken out of the map at `hops`, whose own index is kept.
    #[cfg(feature = "json")]
    pub fn note_removal(&mut self, hops: &[Hop], position: usize) {
        let own = self.0.remove(hops);
        self.forget(hops);
        if let Some(mut children) = own {
            children.remove(position);
            self.0.insert(hops.to_vec(), children);
        }
    }

    fn children(&mut self, hops: &[Hop], node: Node<'_>) -> Option<&Children> {
        // A float has too many spellings to be looked up by its text.
        let map = node
            .value()
            .and_then(Value::as_map)
            .filter(|map| map.keys().next().and_then(Value::as_f64).is_none());
        let count = node.members().map(|members| members.len()).or(map.map(|map| map.len()))?;
        if count < WIDE {
            return None;
        }
        let children = self.0.entry(hops.to_vec()).or_default();
        let removed = children.removed.len();
        for position in children.indexed - removed..count {
            let texts = match node.members() {
                Some(members) => [Some(members.items[position].tag.base_name().to_owned()), None],
                None => {
                    let key = &map?.entries[position].key;
                    [key.key_text(), short_name(key).map(str::to_owned)]
                }
            };
            let index = node.members().map_or(0, |members| members.items[position].tag.index());
            for text in texts.into_iter().flatten() {
                children
                    .by_text
                    .entry((text.to_ascii_lowercase(), index))
                    .or_default()
                    .push(position + removed);
            }
        }
        children.indexed = count + removed;
        Some(children)
    }
}
