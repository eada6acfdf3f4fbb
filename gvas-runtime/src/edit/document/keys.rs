//! Finding a key in a map, or an element in a set, without a search.

use super::handle::{Id, stale};
use super::{Document, Handle, ScriptValue};
use crate::edit::SetOptions;
use crate::error::{ErrorKind, Result};
use crate::guid::Guid;
use crate::path::{Hop, Node};
use crate::property::Value;
use std::borrow::Cow;
use std::collections::HashMap;

/// The children of one set or map under the identities of their keys. It holds ids, so it outlasts removals.
#[derive(Default)]
pub(super) struct KeyIndex {
    /// Each id with the position that it had. A file may hold a key twice.
    by_identity: HashMap<Vec<u8>, Vec<(Id, usize)>>,
    /// The id that the next child to be appended got; `None` until the index is built.
    next: Option<Id>,
}

fn key_at(container: &Value, position: usize) -> Option<Cow<'_, Value>> {
    match container {
        Value::Map(map) => map.entries.get(position).map(|entry| Cow::Borrowed(&entry.key)),
        other => other.as_set()?.elements.get(position),
    }
}

/// The engine takes a member that a key omits for its default, which is nearly always zero.
fn without_zeros(key: &Value) -> Cow<'_, Value> {
    let Value::Struct(members) = key else { return Cow::Borrowed(key) };
    let is_zero = |value: &Value| {
        value.as_f64() == Some(0.0)
            || value.as_integer() == Some(0)
            || value.as_bool() == Some(false)
            || value.as_str() == Some("")
            || value.as_guid() == Some(Guid::ZERO)
    };
    Cow::Owned(Value::Struct(members.iter().filter(|member| !is_zero(&member.value)).cloned().collect()))
}

impl Document {
    /// The position of a key in a map, or of an element in a set, as the engine would find it: text ignores case. A key of
    /// the wrong type is simply not there.
    pub fn position_of_key(&mut self, container: &Handle, key: &ScriptValue) -> Result<Option<usize>> {
        let located = self.locate(container)?;
        if located.is_gone {
            return located.with_node(|node| search_by_content(node.content().value()?, key));
        }
        let hops = located.hops;
        match self.with_editor(&SetOptions::default(), |editor| editor.key_for(&hops, key)) {
            Ok(key) => self.position_of_value(&hops, &key),
            Err(error) if matches!(error.kind(), ErrorKind::Mismatch | ErrorKind::NotFound) => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub(super) fn position_of_value(&mut self, hops: &[Hop], key: &Value) -> Result<Option<usize>> {
        let track = self.track.at_mut(hops);
        let mut index = std::mem::take(&mut track.keys);
        let order = track.order(Hop::Element(0));
        let mut look_up = |node: Node<'_>| {
            let count = node.content().element_count()?;
            let container = node.content().value()?;
            let end = order.id_at(count);
            let new: Vec<_> = match (index.next.replace(end), end) {
                (Some(Id::Counted(first)), Id::Counted(end)) => {
                    (first..end).filter_map(|id| order.position_of(Id::Counted(id), count)).collect()
                }
                _ => (0..count).collect(),
            };
            for position in new {
                let identity = without_zeros(&*key_at(container, position)?).identity();
                index.by_identity.entry(identity).or_default().push((order.id_at(position), position));
            }
            let ids = index.by_identity.get_mut(&without_zeros(key).identity())?;
            ids.retain_mut(|(id, position)| {
                order.position_of(*id, *position).map(|now| *position = now).is_some()
            });
            let mut positions = ids.iter().map(|(_, position)| *position);
            let is_exact = |position: &usize| {
                key_at(container, *position).is_some_and(|own| own.identity() == key.identity())
            };
            positions.clone().find(is_exact).or_else(|| positions.next())
        };
        let position = Node::root(self.save.properties()).at(hops, &mut look_up).ok_or_else(stale)?;
        track.keys = index;
        Ok(position)
    }
}

/// A container that is gone has no place any more that could give the key its type.
fn search_by_content(container: &Value, key: &ScriptValue) -> Option<usize> {
    container.distinct_keys().position(|own| match key {
        ScriptValue::Scalar(scalar) => scalar.repeats(&own),
        ScriptValue::Copy(copied) => copied.value.identity() == own.identity(),
        ScriptValue::List(_) | ScriptValue::Pairs(_) | ScriptValue::Unsupported(_) => false,
    })
}
