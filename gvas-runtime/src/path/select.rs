//! Finds what a path matches.

use super::{Held, Hop, Namer, Node, Path, REMOVED, Step};
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::property::{Entry, Number, Properties, PropertyType, Tag, Value};
use std::borrow::Cow;

/// One value that a path matched.
#[derive(Clone, Debug)]
pub struct Match<'a> {
    pub(crate) path: Path,
    key: Option<Cow<'a, Value>>,
    value: Cow<'a, Value>,
    ty: Option<PropertyType>,
}

impl<'a> Match<'a> {
    /// A path that matches only this value.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The value. For a whole map entry, this is the entry's value.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// The key, if the match is a whole map entry.
    pub fn key(&self) -> Option<&Value> {
        self.key.as_deref()
    }

    /// The type that the file states for it, if any.
    pub fn property_type(&self) -> Option<&PropertyType> {
        self.ty.as_ref()
    }

    /// The value, without the rest.
    pub fn into_value(self) -> Cow<'a, Value> {
        self.value
    }

    /// A match that no longer borrows the tree.
    pub fn into_owned(self) -> Match<'static> {
        let own = |value: Cow<'_, Value>| Cow::Owned(value.into_owned());
        Match { path: self.path, key: self.key.map(own), value: own(self.value), ty: self.ty }
    }

    fn of(node: Node<'a>, path: Path) -> Self {
        let (key, value) = match node.held {
            Held::Root(properties) => (None, Cow::Owned(Value::Struct(properties.clone()))),
            Held::Value(value) => (None, Cow::Borrowed(value)),
            Held::Entry(Entry { key, value }) => (Some(Cow::Borrowed(key)), Cow::Borrowed(value)),
        };
        Self { path, ty: node.ty.filter(|_| key.is_none()).cloned(), key, value }
    }

    /// Borrows the value where the tree holds it as such; a packed element or a field is copied.
    pub(crate) fn at(root: Node<'a>, hops: &[Hop], namer: &mut Namer) -> Option<Self> {
        Self::named(root, hops, namer.path(root, hops))
    }

    fn named(root: Node<'a>, hops: &[Hop], path: Path) -> Option<Self> {
        match hops.iter().try_fold(root, |node, hop| node.content().borrowed_child(*hop)) {
            Some(node) => Some(Self::of(node, path)),
            None => root.at(hops, &mut |node| Match::of(node, path.clone()).into_owned()),
        }
    }
}

/// Where a path leads, and where it ran out.
#[derive(Default)]
pub(crate) struct Selection {
    pub found: Vec<Vec<Hop>>,
    /// A place, and the position of the step that matched nothing there.
    pub missed: Vec<(Vec<Hop>, usize)>,
    /// The most elements that one selection by content picked.
    pub most_picked: usize,
    /// The hops kept in `found` and `missed`.
    pub kept: usize,
}

impl Selection {
    pub fn of(root: Node<'_>, steps: &[Step]) -> Result<Self> {
        let mut selection = Self::default();
        selection.follow(root, steps, 0, &mut Vec::new())?;
        Ok(selection)
    }

    /// The selection, or an error that says how far the path got.
    pub fn required(root: Node<'_>, path: &Path) -> Result<Self> {
        let selection = Self::of(root, path.steps())?;
        if selection.found.is_empty() { Err(selection.not_found(root, path)) } else { Ok(selection) }
    }

    pub fn require_one_pick(&self, path: &Path) -> Result<()> {
        if self.most_picked <= 1 {
            return Ok(());
        }
        Err(Error::new(
            ErrorKind::Ambiguous,
            format!("{} elements match; narrow the selection, or ask for all", self.most_picked),
        )
        .with_remedy(Remedy::ChangeAll)
        .in_path(path))
    }

    fn follow(&mut self, node: Node<'_>, steps: &[Step], at: usize, hops: &mut Vec<Hop>) -> Result<()> {
        const MOST_KEPT: usize = 8 << 20;
        if self.kept > MOST_KEPT {
            return Err(Error::new(
                ErrorKind::Limit,
                format!("the matches exceed the limit of {MOST_KEPT} path steps in all"),
            ));
        }
        let Some(step) = steps.get(at) else {
            self.kept += hops.len();
            self.found.push(hops.clone());
            return Ok(());
        };
        let is_nested = matches!(node.value(), Some(Value::Nested(_)));
        node.opened(|node| {
            let (moves, steps_used) = if is_nested && is_a_name(step) && node.members().is_none() {
                // The properties of each list in a blob are the blob's own members.
                (elements_of(node).map(|hop| (hop, None)).collect(), 0)
            } else if let Some(removed) = removed_keys(node, &steps[at..]) {
                (removed.map(|position| (Hop::Removed(position), None)).collect(), 2)
            } else {
                (self.moves(node, step)?, 1)
            };
            if moves.is_empty() {
                self.kept += hops.len();
                self.missed.push((hops.clone(), at));
            }
            let next = at + steps_used;
            for (hop, side) in moves {
                let depth = hops.len();
                hops.extend([hop].into_iter().chain(side));
                let mut go_on = |child: Node<'_>| self.follow(child, steps, next, hops);
                node.child(hop, |child| child.at(side.as_slice(), &mut go_on)).flatten().transpose()?;
                hops.truncate(depth);
            }
            Ok(())
        })
    }

    /// Each child that a step picks; a key picks an entry and then its value.
    fn moves(&mut self, node: Node<'_>, step: &Step) -> Result<Vec<(Hop, Option<Hop>)>> {
        let tags = node.members().map(|members| members.iter().map(|member| &*member.tag));
        let hops: Vec<Hop> = match (step, tags, node.held) {
            (Step::Name { .. } | Step::Key(_), Some(tags), _) => {
                members_named(tags, step)?.into_iter().map(Hop::Member).collect()
            }
            (Step::Name { name, index: 0, occurrence: None }, _, Held::Entry(_)) => {
                [("key", Hop::Key), ("value", Hop::Value)]
                    .iter()
                    .filter(|side| side.0.eq_ignore_ascii_case(name))
                    .map(|side| side.1)
                    .collect()
            }
            (Step::Key(text), _, Held::Value(Value::Map(map))) => {
                // Keys that differ only in case can each be named.
                let has_exact = map.keys().any(|key| key.as_str() == Some(text));
                let entries = map.keys().enumerate().filter(|(_, key)| {
                    if has_exact { key.as_str() == Some(text) } else { spells(text, key) }
                });
                return Ok(entries.map(|(position, _)| (Hop::Element(position), Some(Hop::Value))).collect());
            }
            (Step::Key(text), _, Held::Value(Value::Set(set))) => set
                .iter()
                .enumerate()
                .filter(|(_, element)| spells(text, element))
                .map(|(position, _)| Hop::Element(position))
                .collect(),
            (Step::Position(position), ..) => elements_of(node).nth(*position).into_iter().collect(),
            (Step::Every, ..) => elements_of(node).collect(),
            (Step::Filter(path, text), ..) => {
                let picked: Vec<_> = elements_of(node)
                    .filter(|hop| node.child(*hop, |child| has(child, path, text)) == Some(true))
                    .collect();
                self.most_picked = self.most_picked.max(picked.len());
                picked
            }
            _ => Vec::new(),
        };
        Ok(hops.into_iter().map(|hop| (hop, None)).collect())
    }

    pub fn not_found(&self, root: Node<'_>, path: &Path) -> Error {
        let Some((hops, at)) = self.missed.iter().rev().max_by_key(|(_, at)| *at) else {
            return Error::new(ErrorKind::NotFound, format!("nothing matches `{path}`"));
        };
        let step = Path::of([path.steps()[*at].clone()]);
        let there = root
            .at(hops, &mut |node| node.opened(|node| what_is_there(node, &path.steps()[*at])))
            .unwrap_or_default();
        Error::new(ErrorKind::NotFound, format!("nothing matches `{step}`; {there}"))
            .in_path(Namer::default().path(root, hops))
    }
}

fn is_a_name(step: &Step) -> bool {
    matches!(step, Step::Name { .. } | Step::Key(_))
}

fn elements_of(node: Node<'_>) -> impl Iterator<Item = Hop> + use<> {
    (0..node.element_count().unwrap_or(0)).map(Hop::Element)
}

/// The positions that `removed[3]` or `removed[*]` picks, if the steps start so and there are any.
fn removed_keys(node: Node<'_>, steps: &[Step]) -> Option<std::ops::Range<usize>> {
    let [Step::Name { name, index: 0, occurrence: None }, which, ..] = steps else { return None };
    let count = node.contents().removed_count();
    match *which {
        _ if count == 0 || !name.eq_ignore_ascii_case(REMOVED) => None,
        Step::Position(position) if position < count => Some(position..position + 1),
        Step::Every => Some(0..count),
        _ => None,
    }
}

/// The positions of the tags that a name picks. An exact name beats one without its suffix.
pub(crate) fn members_named<'t>(
    tags: impl Iterator<Item = &'t Tag> + Clone,
    step: &Step,
) -> Result<Vec<usize>> {
    let (name, index, occurrence) = match step {
        Step::Name { name, index, occurrence } => (name, *index, *occurrence),
        Step::Key(name) => (name, 0, None),
        _ => return Ok(Vec::new()),
    };
    let mut picked: Vec<_> = tags.clone().enumerate().filter(|(_, tag)| tag.is_named(name, index)).collect();
    if picked.is_empty() {
        picked.extend(
            tags.enumerate()
                .filter(|(_, tag)| tag.index() == index && tag.base_name().eq_ignore_ascii_case(name)),
        );
    }
    if let Some(pair) = picked.windows(2).find(|pair| !pair[0].1.is_named(pair[1].1.name(), index)) {
        let message =
            format!("`{name}` could be `{}` or `{}`; give the full name", pair[0].1.name(), pair[1].1.name());
        return Err(Error::new(ErrorKind::Ambiguous, message));
    }
    let wanted = |(count, _): &(usize, _)| occurrence.is_none_or(|occurrence| occurrence == *count);
    Ok((1..).zip(picked).filter(wanted).map(|(_, (position, _))| position).collect())
}

/// Whether text from a path stands for this value.
pub(crate) fn spells(text: &str, value: &Value) -> bool {
    match value.content() {
        value if value.as_guid().is_some() => text.parse().ok() == value.as_guid(),
        value => match value.as_number() {
            Some(Number::Float(float)) => {
                text.parse::<f32>().is_ok_and(|parsed| parsed.total_cmp(&float).is_eq())
            }
            Some(Number::Double(double)) => {
                text.parse::<f64>().is_ok_and(|parsed| parsed.total_cmp(&double).is_eq())
            }
            Some(Number::Integer(integer)) => text.strip_suffix(".0").unwrap_or(text).parse() == Ok(integer),
            None => value.key_text().is_some_and(|spelt| spelt.eq_ignore_ascii_case(text)),
        },
    }
}

fn has(node: Node<'_>, path: &Path, text: &str) -> bool {
    let mut is_wanted = |found: Node<'_>| match found.value() {
        Some(Value::Enum(name))
            if name.rsplit("::").next().is_some_and(|short| short.eq_ignore_ascii_case(text)) =>
        {
            true
        }
        value => value.is_some_and(|value| spells(text, value)),
    };
    Selection::of(node, path.steps())
        .is_ok_and(|selection| selection.found.iter().any(|hops| node.at(hops, &mut is_wanted) == Some(true)))
}

fn what_is_there(node: Node<'_>, step: &Step) -> String {
    const SUGGESTED: usize = 5;
    let wanted = if let Step::Name { name, .. } | Step::Key(name) = step {
        name.to_lowercase()
    } else {
        String::new()
    };
    let mut names: Vec<String> = match (node.members(), node.held, step) {
        (Some(members), ..) => {
            let label = |tag: &Tag| Step::Name {
                name: tag.base_name().to_owned(),
                index: tag.index(),
                occurrence: None,
            };
            members.iter().map(|member| Path::of([label(&member.tag)]).to_string()).collect()
        }
        (_, Held::Entry(_), _) => return "a map entry has `key` and `value`".to_owned(),
        (_, Held::Value(Value::Map(map)), Step::Key(_) | Step::Name { .. }) => {
            map.keys().filter_map(Value::key_text).map(|key| Path::of([Step::Key(key)]).to_string()).collect()
        }
        _ => Vec::new(),
    };
    let distance = |name: &String| {
        let name: String = name.to_lowercase().chars().take(200).collect();
        (!name.contains(&wanted), strsim::damerau_levenshtein(&name, &wanted))
    };
    names.sort_by_cached_key(distance);
    names.truncate(SUGGESTED);
    let kind = node.value().map_or("Struct", Value::kind_name);
    match node.element_count() {
        _ if !names.is_empty() => format!("the nearest are {}", names.join(", ")),
        Some(count) => format!("this {kind} has {count} elements"),
        None if node.members().is_some() => "this struct is empty".to_owned(),
        None => format!("this is a value of type {kind}, with nothing inside"),
    }
}

impl Properties {
    /// Everything that a path matches, in file order. If nothing does, the error says how far the path
    /// got; [`matches`](Self::matches) gives an empty list instead.
    pub fn select(&self, path: &Path) -> Result<Vec<Match<'_>>> {
        Ok(self.matches_at(&Selection::required(Node::root(self), path)?))
    }

    /// Everything that a [`Path`] matches, in file order, which may be nothing.
    pub fn matches(&self, path: &str) -> Result<Vec<Match<'_>>> {
        let path: Path = path.parse()?;
        Ok(self.matches_at(&Selection::of(Node::root(self), path.steps())?))
    }

    /// The one value at a [`Path`].
    pub fn get(&self, path: &str) -> Result<Cow<'_, Value>> {
        self.only_value(&Selection::required(Node::root(self), &path.parse()?)?, path)
    }

    /// The one value at a [`Path`], or `None` if there is none. The engine omits a property that has
    /// its default value, so that is common. A bad path, or one that matches several, is still an error.
    pub fn try_get(&self, path: &str) -> Result<Option<Cow<'_, Value>>> {
        let selection = Selection::of(Node::root(self), path.parse::<Path>()?.steps())?;
        (!selection.found.is_empty()).then(|| self.only_value(&selection, path)).transpose()
    }

    /// It is given no path of its own, since making one labels every entry of each map on the way.
    fn only_value(&self, selection: &Selection, path: &str) -> Result<Cow<'_, Value>> {
        let only = match &selection.found[..] {
            [hops] => Match::named(Node::root(self), hops, Path::new()),
            _ => None,
        };
        only.map(Match::into_value).ok_or_else(|| {
            Error::new(ErrorKind::Ambiguous, format!("{} values match; use `select`", selection.found.len()))
                .in_path(path)
        })
    }

    fn matches_at(&self, selection: &Selection) -> Vec<Match<'_>> {
        let mut namer = Namer::default();
        selection.found.iter().filter_map(|hops| Match::at(Node::root(self), hops, &mut namer)).collect()
    }
}
