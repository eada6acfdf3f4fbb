//! Finds the place that a line means in a save whose elements may have moved, and checks its old value.

use super::line::{Action, Anchor, Line, canonical, id_of, json_of};
use crate::error::{Error, ErrorKind, Result};
use crate::json::Plain;
use crate::limits::Limits;
use crate::path::{Held, Hop, Lookup, Node, Path, Selection, Step};
use crate::property::{Kind, Value};
use serde_json::value::RawValue;
use std::collections::HashMap;

/// Where a line applies.
pub(super) struct Target {
    /// What to set. For an added element or entry, it may end in `[+]`.
    pub path: Path,
    /// The way to the value; for an addition, the way to its parent.
    pub hops: Vec<Hop>,
}

pub(super) struct Locator<'a> {
    root: Node<'a>,
    limits: Limits,
    lookup: Lookup,
    /// For each container, the positions under each key or id.
    indexes: HashMap<Vec<Hop>, HashMap<String, Vec<usize>>>,
}

impl<'a> Locator<'a> {
    pub fn new(root: Node<'a>, limits: Limits) -> Self {
        Self { root, limits, lookup: Lookup::default(), indexes: HashMap::new() }
    }

    pub fn locate(&mut self, line: &Line<&RawValue>) -> Result<Target> {
        let mut steps = line.path.parse::<Path>()?.steps().to_vec();
        if steps.is_empty() || steps.iter().any(|step| step.may_pick_several() || *step == Step::Append) {
            return Err(Error::new(ErrorKind::Syntax, "the path of a change must name one value"));
        }
        let no_anchor = Anchor::NONE;
        let mut anchors = line.at.iter();
        for at in 0..steps.len() {
            let Step::Position(shown) = steps[at] else { continue };
            let anchor = anchors.next().unwrap_or(&no_anchor);
            let container = self.only(&steps[..at])?;
            let kind =
                self.root.at(&container, &mut |node| node.content().value().map(Value::kind)).flatten();
            let is_the_subject = at + if kind == Some(Kind::Map) { 2 } else { 1 } == steps.len();
            // An element of a set is its own key.
            let own = line.old.filter(|_| line.change == Action::Removed).or(line.new);
            let key = anchor.key.or(own.filter(|_| is_the_subject && kind == Some(Kind::Set)));
            if is_the_subject && line.change == Action::Added {
                self.require_new(&container, kind, key)?;
                steps.splice(at.., [Step::Append]);
                return Ok(Target { path: Path::of(steps), hops: container });
            }
            let name = key.map(|key| canonical(key.get(), &self.limits)).transpose()?.or(anchor.id.clone());
            let position = anchor.position.unwrap_or(shown);
            steps[at] =
                Step::Position(name.map_or(Ok(position), |name| self.find(&container, &name, position))?);
        }
        let hops = match line.change {
            Action::Added => self.parent_of_an_addition(&steps)?,
            _ => self.holding(&steps, json_of(line.old))?,
        };
        Ok(Target { path: Path::of(steps), hops })
    }

    fn only(&mut self, steps: &[Step]) -> Result<Vec<Hop>> {
        let mut found = Selection::with_lookup(self.root, steps, &mut self.lookup)?.found;
        match (found.pop(), found.is_empty()) {
            (Some(hops), true) => Ok(hops),
            (Some(_), false) => Err(conflict(format!("the save has several of `{}`", Path::of(steps)))),
            (None, _) => Err(conflict(format!("the save has no `{}`", Path::of(steps)))),
        }
    }

    fn parent_of_an_addition(&mut self, steps: &[Step]) -> Result<Vec<Hop>> {
        if !Selection::with_lookup(self.root, steps, &mut self.lookup)?.found.is_empty() {
            return Err(conflict("the patch adds this, and the save has it already"));
        }
        self.only(&steps[..steps.len() - 1])
    }

    fn require_new(&mut self, container: &[Hop], kind: Option<Kind>, key: Option<&RawValue>) -> Result<()> {
        match key.map(|key| canonical(key.get(), &self.limits)).transpose()? {
            Some(key) if self.index(container).contains_key(&key) => {
                Err(conflict("the patch adds this, and the save has it already"))
            }
            None if kind == Some(Kind::Map) => Err(Error::new(
                ErrorKind::Unsupported,
                "the line gives no key for this entry; make the patch again",
            )),
            _ => Ok(()),
        }
    }

    /// The way to a value, which must be `old`.
    fn holding(&mut self, steps: &[Step], old: &str) -> Result<Vec<Hop>> {
        let hops = self.only(steps)?;
        let as_json = &mut |node: Node<'_>| match node.held {
            Held::Entry(entry) => Some(Plain::from(&entry.value).to_string()),
            _ => node.value().map(|value| Plain::from(value).to_string()),
        };
        let found = self.root.at(&hops, as_json).flatten().unwrap_or_default();
        if found == old || canonical(&found, &self.limits)? == canonical(old, &self.limits)? {
            return Ok(hops);
        }
        Err(conflict(format!("the patch expects {}, and the save has {}", start_of(old), start_of(&found))))
    }

    /// The element with this key or id. Of several, it must be the one at the old position.
    fn find(&mut self, container: &[Hop], name: &str, old_position: usize) -> Result<usize> {
        match self.index(container).get(name).map_or(&[][..], Vec::as_slice) {
            [only] => Ok(*only),
            [] => Err(conflict(format!("nothing here has the key or the id {}", start_of(name)))),
            several if several.binary_search(&old_position).is_ok() => Ok(old_position),
            _ => Err(conflict(format!("several elements have the key or the id {}", start_of(name)))),
        }
    }

    fn index(&mut self, container: &[Hop]) -> &HashMap<String, Vec<usize>> {
        self.indexes.entry(container.to_vec()).or_insert_with(|| {
            let as_key = |key: &Value| canonical(&Plain::from(key).to_string(), &self.limits).ok();
            let names = self.root.at(container, &mut |node| match node.content().value() {
                Some(Value::Map(map)) => map.keys().map(as_key).collect(),
                Some(Value::Set(set)) => set.iter().map(|element| as_key(&element)).collect(),
                Some(Value::Array(array)) => array.unpacked().iter().map(id_of).collect(),
                _ => Vec::new(),
            });
            let mut index = HashMap::<_, Vec<_>>::new();
            for (position, name) in names.into_iter().flatten().enumerate() {
                name.into_iter().for_each(|name| index.entry(name).or_default().push(position));
            }
            index
        })
    }
}

pub(super) fn conflict(how: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Refused, format!("conflict: {how}"))
}

fn start_of(text: &str) -> String {
    const LONGEST: usize = 120;
    text.char_indices().nth(LONGEST).map_or(text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}
