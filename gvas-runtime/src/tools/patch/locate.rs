//! Finds the place that a line means in a save whose elements may have moved, and checks its old value.

use super::identity::{content_of, ids_of};
use super::line::{Action, Anchor, Line, canonical, json_of};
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
    /// Whether an element on the way was taken for its position alone, though it may have moved.
    pub is_a_guess: bool,
}

/// What an element is looked up by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum By {
    Key,
    Id,
    Content,
}

pub(super) struct Locator<'a> {
    root: Node<'a>,
    limits: Limits,
    lookup: Lookup,
    /// For each container, the positions under each key, id or content.
    indexes: HashMap<(Vec<Hop>, By), HashMap<String, Vec<usize>>>,
    /// It is about the line that is being located.
    has_guessed: bool,
}

impl<'a> Locator<'a> {
    pub fn new(root: Node<'a>, limits: Limits) -> Self {
        Self { root, limits, lookup: Lookup::default(), indexes: HashMap::new(), has_guessed: false }
    }

    pub fn locate(&mut self, line: &Line<&RawValue>) -> Result<Target> {
        let mut steps = line.path.parse::<Path>()?.steps().to_vec();
        if steps.is_empty() || steps.iter().any(|step| step.may_pick_several() || *step == Step::Append) {
            return Err(Error::new(
                ErrorKind::Syntax,
                "the path of a change must name one value, by names, keys and positions",
            ));
        }
        self.has_guessed = false;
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
                return Ok(Target { path: Path::of(steps), hops: container, is_a_guess: self.has_guessed });
            }
            steps[at] =
                Step::Position(self.find(&container, anchor, key, anchor.position.unwrap_or(shown))?);
        }
        let hops = match line.change {
            Action::Added => {
                // The path may leave out a Blueprint suffix, and the patch may remove a member with another one.
                if let (Some(Step::Name { name, .. }), Some(tag)) = (steps.last_mut(), &line.tag) {
                    *name = tag.name().into();
                }
                self.parent_of_an_addition(&steps)?
            }
            _ => self.holding(&steps, json_of(line.old))?,
        };
        Ok(Target { path: Path::of(steps), hops, is_a_guess: self.has_guessed })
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
            Some(key) if self.index(container, By::Key).contains_key(&key) => {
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

    /// Where the element that an anchor stands for is now.
    fn find(
        &mut self,
        container: &[Hop],
        anchor: &Anchor<&RawValue>,
        key: Option<&RawValue>,
        old_position: usize,
    ) -> Result<usize> {
        let (by, name) = match (key, &anchor.id, &anchor.content) {
            (Some(key), ..) => (By::Key, canonical(key.get(), &self.limits)?),
            (None, Some(id), _) => (By::Id, id.clone()),
            (None, None, Some(content)) => (By::Content, content.clone()),
            (None, None, None) => return Ok(old_position),
        };
        let length = self.root.at(container, &mut |node| node.content().element_count()).flatten();
        let may_have_shifted = anchor.length.is_some_and(|old| Some(old) != length);
        let found = self.index(container, by).get(&name).map_or(&[][..], Vec::as_slice);
        let is_in_its_place = found.binary_search(&old_position).is_ok();
        let noun = if by == By::Key { "key" } else { "id" };
        match (by, found) {
            (By::Key | By::Content, _) if is_in_its_place && !may_have_shifted => Ok(old_position),
            (_, [only]) if anchor.length.is_none() => Ok(*only),
            (By::Content, _) => {
                self.has_guessed = true;
                Ok(old_position)
            }
            (_, []) => Err(conflict(format!("nothing here has the {noun} {}", start_of(&name)))),
            _ => Err(conflict(format!("several elements have the {noun} {}", start_of(&name)))),
        }
    }

    fn index(&mut self, container: &[Hop], by: By) -> &HashMap<String, Vec<usize>> {
        self.indexes.entry((container.to_vec(), by)).or_insert_with(|| {
            let names_of = |value: &Value| match by {
                By::Key => Vec::from_iter(canonical(&Plain::from(value).to_string(), &self.limits).ok()),
                By::Id => ids_of(value),
                By::Content => vec![content_of(value)],
            };
            let names = self.root.at(container, &mut |node| match node.content().value() {
                Some(Value::Map(map)) => map.keys().map(names_of).collect(),
                Some(Value::Set(set)) => set.iter().map(|element| names_of(&element)).collect(),
                Some(Value::Array(array)) => array.iter().map(|element| names_of(&element)).collect(),
                _ => Vec::new(),
            });
            let mut index = HashMap::<_, Vec<_>>::new();
            for (position, names) in names.into_iter().flatten().enumerate() {
                names.into_iter().for_each(|name| index.entry(name).or_default().push(position));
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
