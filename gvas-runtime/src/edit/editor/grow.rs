//! Adds what a path names and the save lacks: a property, an element or an entry.

use super::assign::{Author, Undo};
use super::script_value::ScriptValue;
use super::{Assignment, Input, ValueSource};
use crate::catalog::Place;
use crate::error::{Error, Remedy, Result};
use crate::path::{Hop, Node, Path, Step, qualify, update_with, with_contents};
use crate::property::{
    Array, Entry, Kind, Map, Properties, Property, PropertyType, Set, Tag, Value, ValueLayout,
};
use std::sync::Arc;

enum Addition {
    Member(Property),
    Element(Value),
    Entry(Value, Value),
    /// An entry whose key was looked for and not found, so that it needs no second search.
    NewEntry(Value, Value),
    /// The same for an element of a set.
    NewElement(Value),
}

impl Assignment<'_> {
    /// Adds each of `steps` below `hops`, and returns where the last is. `None` if the first step
    /// names nothing that can be added.
    pub(super) fn grow(
        &mut self,
        root: &mut Properties,
        mut hops: Vec<Hop>,
        steps: &[Step],
        path: &Path,
    ) -> Result<Option<Vec<Hop>>> {
        for (position, step) in steps.iter().enumerate() {
            let outer = self.place_at(root, &hops);
            let mut plan = |node: Node<'_>| {
                let place = self.content_place(node.value(), outer);
                node.opened(|node| {
                    let count = node.element_count().or(node.members().map(Properties::len));
                    self.plan(node, place, step, position + 1 == steps.len())
                        .map(|addition| addition.zip(count))
                })
            };
            let planned = Node::root(root)
                .at(&hops, &mut plan)
                .transpose()
                .map_err(|error| error.in_path(path))?
                .flatten();
            let (addition, count) = match (planned, position) {
                (Some(planned), _) => planned,
                (None, 0) if !matches!(step, Step::Name { .. }) => return Ok(None),
                (None, _) => return Err(self.cannot_add(root, &hops, step)),
            };
            let below: &[Hop] = match addition {
                Addition::Member(_) => &[Hop::Member(count)],
                Addition::Element(_) | Addition::NewElement(_) => &[Hop::Element(count)],
                Addition::Entry(..) | Addition::NewEntry(..) => &[Hop::Element(count), Hop::Value],
            };
            let below = below.to_vec();
            let mut addition = Some(addition);
            update_with(root, &hops, self.check, &mut |parent| {
                with_contents(parent, |parent| {
                    addition.take().map_or(Ok(()), |addition| add(parent, addition))
                })
            })?;
            if hops.contains(&Hop::Key) {
                self.lookup.forget(&hops);
            }
            self.undo.push(Undo::Remove(hops.clone(), below[0]));
            hops.extend(below);
        }
        Ok(Some(hops))
    }

    fn cannot_add(&self, root: &Properties, hops: &[Hop], step: &Step) -> Error {
        let selection = crate::path::Selection { missed: vec![(hops.to_vec(), 0)], ..Default::default() };
        let error = selection.not_found(Node::root(root), &Path::of([step.clone()]));
        // The fields of a pack's layout are all known, so no other can be added to it.
        let is_a_layout = |members: &Properties| {
            !members.is_empty() && members.iter().all(|member| member.tag.role.is_some())
        };
        let may_omit =
            &mut |node: Node<'_>| node.content().members().is_some_and(|members| !is_a_layout(members));
        match Node::root(root).at(hops, may_omit) {
            Some(true) => error
                .with_hint("if the game omitted it at its default, give a save that has it or its type")
                .with_remedy(Remedy::GiveType),
            _ => error,
        }
    }

    fn plan(&mut self, node: Node<'_>, place: Place, step: &Step, is_last: bool) -> Result<Option<Addition>> {
        let value_for = |assignment: &Self, place: Place| {
            if is_last { assignment.new_value(place).map(Some) } else { Ok(empty(place.layout)) }
        };
        let is_from_a_person = self.place_info.author == Author::Person;
        Ok(match (step, node.members(), node.value()) {
            (Step::Name { .. } | Step::Key(_), Some(_), _) => {
                match self.borrow_tag(place.scope(), step, is_last)? {
                    Some(tag) => {
                        let place = self.catalog.place_of(place.scope(), &tag, tag.layout);
                        value_for(self, place)?.map(|value| Addition::Member(Property { tag, value }))
                    }
                    None => None,
                }
            }
            (Step::Key(text), _, Some(Value::Map(map))) => {
                let mut key = self.parse(Input::Text(text), place.inner(), None)?;
                let mut value = value_for(self, place.map_value())?;
                if let Some((first, value)) = map.entries.first().zip(value.as_mut()) {
                    qualify(&mut key, &first.key);
                    qualify(value, &first.value);
                }
                // Zero and minus zero are one key with two spellings.
                let was_looked_for = key.as_f64().is_none() && crate::path::spells(text, &key);
                value.map(|value| {
                    if was_looked_for { Addition::NewEntry(key, value) } else { Addition::Entry(key, value) }
                })
            }
            (Step::Append, _, Some(Value::Map(map))) if is_last => {
                let Entry { mut key, mut value } = self.parse_entry(place)?;
                if let Some(first) = map.entries.first().filter(|_| is_from_a_person) {
                    qualify(&mut key, &first.key);
                    qualify(&mut value, &first.value);
                }
                Some(if self.place_info.is_checked_later {
                    Addition::NewEntry(key, value)
                } else {
                    Addition::Entry(key, value)
                })
            }
            (Step::Append, _, Some(container @ (Value::Array(_) | Value::Set(_)))) => {
                value_for(self, place.inner())?.map(|mut element| {
                    if let Some(first) = container.children().next().filter(|_| is_from_a_person) {
                        qualify(&mut element, &first.value);
                    }
                    if self.place_info.is_checked_later {
                        Addition::NewElement(element)
                    } else {
                        Addition::Element(element)
                    }
                })
            }
            _ => None,
        })
    }

    fn borrow_tag(&mut self, owner: usize, step: &Step, is_last: bool) -> Result<Option<Arc<Tag>>> {
        let (name, index) = match step {
            Step::Name { name, index, occurrence: None } => (name, *index),
            // A list may repeat a name, which only a save that does so can ask for.
            Step::Name { name, index, .. } if self.place_info.author == Author::Diff => (name, *index),
            Step::Key(name) => (name, 0),
            _ => return Ok(None),
        };
        let brought = self.place_info.tag.as_ref().filter(|_| is_last);
        if let Some(tag) = brought.filter(|tag| tag.index() == index && tag.is_called(name)) {
            return Ok(Some(tag.clone()));
        }
        let scope = &self.catalog.scopes[owner];
        // Every element of a fixed array has the same tag but for its index.
        let of_any_index = || {
            let is_named = |tag: &Tag| {
                [tag.name(), tag.base_name()].iter().any(|known| known.eq_ignore_ascii_case(name))
            };
            scope
                .first_of_any_index(name)
                .into_iter()
                .find(|&position| is_named(&scope.members[position].tag))
        };
        let sibling = scope.named(step)?.or_else(of_any_index).map(|position| &scope.members[position].tag);
        let shown = match self.source {
            ValueSource::Value(value) => whole_type(value),
            ValueSource::Script(ScriptValue::Copy(copied)) => copied.ty.clone(),
            _ => None,
        };
        let asked = self
            .options
            .property_type
            .as_ref()
            .or(brought.map(|tag| &tag.ty))
            .or(shown.as_ref())
            .filter(|_| is_last);
        Ok(match (sibling.filter(|tag| tag.layout != ValueLayout::UNKNOWN), asked) {
            (Some(tag), _) if tag.index() == index => Some(tag.clone()),
            (Some(tag), _) => Some(Arc::new(Tag::clone(tag).with_index(index))),
            // Names ignore case, so the engine would take any spelling for the end of the list.
            (None, Some(_)) if name.eq_ignore_ascii_case("None") => {
                return Err(Error::mismatch("a name other than `None`", name));
            }
            (None, Some(asked))
                if ValueLayout::declared(asked, None) == ValueLayout::UNKNOWN
                    && matches!(self.source, ValueSource::Input(Input::Text(_) | Input::Json(_))) =>
            {
                return Err(Error::mismatch("a type whose layout is known", asked));
            }
            (None, Some(asked)) => {
                let tag =
                    Arc::new(Tag::new(&**name, asked.clone()).with_index(index).into_new(&self.versions));
                // A later path may borrow it in turn. Scope 0 stands for many structs, and so has no members.
                if owner != 0 && sibling.is_none() {
                    self.catalog.add_member(owner, None, tag.clone());
                }
                Some(tag)
            }
            (None, None) => None,
        })
    }
}

/// The type of a value that shows all of it. A struct or an enum does not show its name.
fn whole_type(value: &Value) -> Option<PropertyType> {
    let kinds = value.layout().0;
    let needs_a_name = kinds.iter().any(|kind| matches!(kind, Kind::List | Kind::Enum | Kind::Instanced));
    // The engine has no container directly inside another.
    let nests =
        kinds[1..].iter().any(|kind| matches!(kind, Kind::Array | Kind::Set | Kind::Map | Kind::Optional));
    value.shown_type().filter(|_| !needs_a_name && !nests)
}

/// What a path can go on into.
fn empty(layout: ValueLayout) -> Option<Value> {
    Some(match layout.kind() {
        Kind::List | Kind::AnyStruct => Properties::new().into(),
        Kind::Array => Array::new().into(),
        Kind::Set => Set::new().into(),
        Kind::Map => Map::new().into(),
        _ => return None,
    })
}

fn add(parent: &mut Value, addition: Addition) -> Result<()> {
    match (parent, addition) {
        (Value::Struct(members), Addition::Member(property)) => members.push(property),
        (Value::Array(array), Addition::Element(element) | Addition::NewElement(element)) => {
            array.push(element)
        }
        (Value::Set(set), Addition::NewElement(element)) => set.elements.push(element),
        (Value::Set(set), Addition::Element(element)) => set.insert(element)?,
        (Value::Map(map), Addition::Entry(key, value)) => map.insert(key, value)?,
        (Value::Map(map), Addition::NewEntry(key, value)) => map.entries.push(Entry { key, value }),
        (parent, _) => return Err(Error::mismatch("a struct or a container", parent.kind_name())),
    }
    Ok(())
}
