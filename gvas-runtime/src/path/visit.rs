//! The public visitor: every value of a tree in file order, with where it lies.
//!
//! A path costs far more than a visit, so a [`Location`] only points at its parent, and makes its path
//! when it is asked.

use super::naming::entry_labels;
use super::{Path, REMOVED, Step, member_labels};
use crate::error::{Error, Result};
use crate::property::walk::{Contents, ContentsMut, Edge, PackedElements};
use crate::property::{Array, Properties, Tag, Value, count_duplicates, require_distinct};
use std::cell::OnceCell;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

/// Where a visit goes after a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Next {
    /// Into the value, and then on.
    Enter,
    /// Past the value.
    Skip,
    /// Nowhere: the visit ends.
    Stop,
}

/// Where a visited value lies.
#[derive(Clone, Copy)]
pub struct Location<'a> {
    parent: Option<&'a Location<'a>>,
    siblings: &'a Siblings,
    edge: Edge,
}

/// What is needed to name the children of one value. It is a copy, so that they can be changed meanwhile.
#[derive(Default)]
struct Siblings {
    tags: Vec<Arc<Tag>>,
    labels: OnceCell<Vec<Step>>,
}

impl Siblings {
    fn in_list(members: &Properties) -> Self {
        Self { tags: members.iter().map(|member| member.tag.clone()).collect(), labels: OnceCell::new() }
    }

    fn in_value(value: &Value) -> Self {
        match value {
            Value::Struct(members) => Self::in_list(members),
            Value::Map(map) => Self { tags: Vec::new(), labels: entry_labels(map).into() },
            _ => Self::default(),
        }
    }

    fn label(&self, position: usize) -> Step {
        self.labels.get_or_init(|| member_labels(self.tags.iter().map(|tag| &**tag)))[position].clone()
    }
}

impl<'a> Location<'a> {
    /// A path that matches only this value. What is inside an optional, an instanced struct or an
    /// expanded byte array has the path of that wrapper.
    pub fn path(&self) -> Path {
        let mut steps = Vec::new();
        self.push_steps(&mut steps);
        Path::of(steps)
    }

    /// The tag, if the value is a property's own.
    pub fn tag(&self) -> Option<&'a Tag> {
        if let Edge::Member(position) = self.edge { Some(&self.siblings.tags[position]) } else { None }
    }

    /// The location of the value that holds this one; `None` at the top.
    pub fn parent(&self) -> Option<&'a Location<'a>> {
        self.parent
    }

    /// Whether the value is the key of a map entry.
    pub fn is_key(&self) -> bool {
        matches!(self.edge, Edge::Key(_))
    }

    /// Whether the value is a key or an element of the class default, which its map or set drops.
    pub fn is_removed(&self) -> bool {
        matches!(self.edge, Edge::Removed(_))
    }

    fn push_steps(&self, steps: &mut Vec<Step>) {
        if let Some(parent) = self.parent {
            parent.push_steps(steps);
        }
        match self.edge {
            Edge::Member(position) => steps.push(self.siblings.label(position)),
            Edge::Element(position) => steps.push(Step::Position(position)),
            Edge::Removed(position) => steps.extend([Step::name(REMOVED), Step::Position(position)]),
            Edge::Key(position) => steps.extend([Step::Position(position), Step::name("key")]),
            Edge::MapValue(position) => match self.siblings.label(position) {
                key @ Step::Key(_) => steps.push(key),
                entry => steps.extend([entry, Step::name("value")]),
            },
            Edge::Present | Edge::Content => {}
        }
    }
}

impl fmt::Debug for Location<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Location").field(&self.path()).finish()
    }
}

impl Properties {
    /// Calls `visitor` on every value in file order, each before what it holds. A native struct, a
    /// text and a byte array count as one value each.
    ///
    /// ```
    /// # use gvas_runtime::{Next, Properties, Property, property::Array};
    /// # let root = Properties::from_iter([Property::new("Pets", Array::from_iter(["Rex", "Tom"]))?]);
    /// let mut found = Vec::new();
    /// root.visit(|location, value| {
    ///     if value.as_str() == Some("Tom") {
    ///         found.push(location.path().to_string());
    ///     }
    ///     Next::Enter
    /// });
    /// assert_eq!(found, ["Pets[1]"]);
    /// # Ok::<(), gvas_runtime::Error>(())
    /// ```
    pub fn visit(&self, mut visitor: impl FnMut(&Location<'_>, &Value) -> Next) {
        let _ = visit(self.contents(), None, &Siblings::in_list(self), &mut visitor);
    }

    /// Like [`visit`](Self::visit), to change the values. One of the wrong type is refused on writing.
    ///
    /// If a set or a map's keys gain a duplicate, they get their old values back, and the visit ends
    /// with an error. All other changes so far remain.
    ///
    /// ```
    /// # use gvas_runtime::{Next, Properties, Property, Value};
    /// # let mut root = Properties::from_iter([Property::new("Durability", 0.25_f32)?]);
    /// root.visit_mut(|location, value| {
    ///     if location.tag().is_some_and(|tag| tag.base_name() == "Durability") {
    ///         *value = Value::Float(1.0);
    ///     }
    ///     Next::Enter
    /// })?;
    /// assert_eq!(root["Durability"], Value::Float(1.0));
    /// # Ok::<(), gvas_runtime::Error>(())
    /// ```
    pub fn visit_mut(&mut self, mut visitor: impl FnMut(&Location<'_>, &mut Value) -> Next) -> Result<()> {
        let siblings = Siblings::in_list(self);
        match visit_mut(self.contents_mut(), None, &siblings, &mut visitor) {
            Ok(()) | Err(End::Stopped) => Ok(()),
            Err(End::Failed(error)) => Err(error),
        }
    }
}

type Visitor<'a> = &'a mut dyn FnMut(&Location<'_>, &Value) -> Next;
type VisitorMut<'a> = &'a mut dyn FnMut(&Location<'_>, &mut Value) -> Next;

/// Why a visit that changes values ends early.
enum End {
    Stopped,
    Failed(Error),
}

fn has_children_to_visit(value: &Value) -> bool {
    !value.contents().is_empty() && value.as_array().and_then(Array::as_bytes).is_none()
}

fn visit(
    contents: Contents<'_>,
    parent: Option<&Location<'_>>,
    siblings: &Siblings,
    visitor: Visitor<'_>,
) -> ControlFlow<()> {
    for child in contents.children() {
        let location = Location { parent, siblings, edge: child.edge };
        match visitor(&location, &child.value) {
            Next::Stop => return ControlFlow::Break(()),
            Next::Enter if has_children_to_visit(&child.value) => {
                visit(child.value.contents(), Some(&location), &Siblings::in_value(&child.value), visitor)?;
            }
            Next::Enter | Next::Skip => {}
        }
    }
    ControlFlow::Continue(())
}

fn visit_mut(
    contents: ContentsMut<'_>,
    parent: Option<&Location<'_>>,
    siblings: &Siblings,
    visitor: VisitorMut<'_>,
) -> Result<(), End> {
    contents.try_for_each(PackedElements::Visit, |child| {
        let location = Location { parent, siblings, edge: child.edge };
        match visitor(&location, child.value) {
            Next::Stop => Err(End::Stopped),
            Next::Enter if has_children_to_visit(child.value) => enter_mut(child.value, &location, visitor),
            Next::Enter | Next::Skip => Ok(()),
        }
    })
}

fn enter_mut(value: &mut Value, location: &Location<'_>, visitor: VisitorMut<'_>) -> Result<(), End> {
    let siblings = Siblings::in_value(value);
    let old_keys: Vec<_> = value.distinct_keys().map(|key| key.into_owned()).collect();
    let outcome = visit_mut(value.contents_mut(), Some(location), &siblings, visitor);
    if let Err(error) = require_distinct(value.distinct_keys(), count_duplicates(&old_keys)) {
        restore_keys(value, old_keys);
        return Err(End::Failed(error.in_path(location.path())));
    }
    outcome
}

fn restore_keys(value: &mut Value, keys: Vec<Value>) {
    match value {
        Value::Set(set) => set.elements = keys.into(),
        Value::Map(map) => map.entries.iter_mut().zip(keys).for_each(|(entry, key)| entry.key = key),
        _ => {}
    }
}
