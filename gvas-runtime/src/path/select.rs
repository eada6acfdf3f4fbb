//! Finds what a path matches.

use super::condition::narrow;
use super::{Held, Hop, Lookup, Node, Path, REMOVED, Step};
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::property::{Number, Tag, Value};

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
    /// Lent for the time of one search.
    pub lookup: Option<Lookup>,
}

impl Selection {
    pub fn of(root: Node<'_>, steps: &[Step]) -> Result<Self> {
        let mut selection = Self::default();
        selection.follow(root, steps, 0, &mut Vec::new())?;
        Ok(selection)
    }

    /// The same for one of many paths into a tree.
    pub fn with_lookup(root: Node<'_>, steps: &[Step], lookup: &mut Lookup) -> Result<Self> {
        Self::below(root, &[], steps, 0, lookup)
    }

    /// The same where the first `taken` steps are known to lead to `start`.
    pub fn below(
        root: Node<'_>,
        start: &[Hop],
        steps: &[Step],
        taken: usize,
        lookup: &mut Lookup,
    ) -> Result<Self> {
        let mut selection = Self { lookup: Some(std::mem::take(lookup)), ..Self::default() };
        root.at(start, &mut |node| selection.follow(node, steps, taken, &mut start.to_vec())).transpose()?;
        *lookup = selection.lookup.take().unwrap_or_default();
        Ok(selection)
    }

    /// The selection, or an error that says how far the path got.
    pub fn required(root: Node<'_>, path: &Path) -> Result<Self> {
        let selection = Self::of(root, path.steps())?;
        if selection.found.is_empty() { Err(selection.not_found(root, path)) } else { Ok(selection) }
    }

    /// The one place that was found. `ambiguity` words the error from how many there are.
    pub fn into_only(self, path: &str, ambiguity: impl FnOnce(usize) -> String) -> Result<Vec<Hop>> {
        match <[_; 1]>::try_from(self.found) {
            Ok([hops]) => Ok(hops),
            Err(all) => Err(Error::new(ErrorKind::Ambiguous, ambiguity(all.len())).in_path(path)),
        }
    }

    /// The first value that was found, or else the first place where the path ran out.
    #[cfg(feature = "json")]
    pub fn first_place(&self) -> &[Hop] {
        self.found.first().or(self.missed.first().map(|(hops, _)| hops)).map_or(&[], Vec::as_slice)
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
            let mut missed_at = at;
            let (moves, steps_used) = if is_nested && is_a_name(step) && node.members().is_none() {
                // The properties of each list in a blob are the blob's own members.
                (elements_of(node).map(|hop| (hop, None)).collect(), 0)
            } else if let Some(removed) = removed_keys(node, &steps[at..]) {
                (removed.map(|position| (Hop::Removed(position), None)).collect(), 2)
            } else if step.is_a_condition() {
                let (picked, conditions) = self.pick(node, &steps[at..]);
                missed_at += conditions - 1;
                (picked.into_iter().map(|hop| (hop, None)).collect(), conditions)
            } else {
                (self.moves(node, step, hops)?, 1)
            };
            if moves.is_empty() {
                self.kept += hops.len();
                self.missed.push((hops.clone(), missed_at));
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

    /// The elements that meet the conditions with which the steps start, and how many of the steps that took.
    fn pick(&mut self, node: Node<'_>, steps: &[Step]) -> (Vec<Hop>, usize) {
        let mut picked: Vec<_> = elements_of(node).collect();
        let mut used = 0;
        for condition in steps.iter().take_while(|step| step.is_a_condition()) {
            narrow(node, &mut picked, condition);
            used += 1;
            // In a container of containers, the next condition is about the inner elements.
            let has_elements =
                |hop: &Hop| node.child(*hop, |child| child.content().element_count()).flatten().is_some();
            if picked.first().is_none_or(has_elements) {
                break;
            }
        }
        self.most_picked = self.most_picked.max(picked.len());
        (picked, used)
    }

    /// Each child that a step picks; a key picks an entry and then its value.
    fn moves(&mut self, node: Node<'_>, step: &Step, here: &[Hop]) -> Result<Vec<(Hop, Option<Hop>)>> {
        let mut candidates = |text: &str| self.lookup.as_mut()?.candidates(here, node, text, step.index());
        let hops: Vec<Hop> = match (step, node.members(), node.held) {
            (Step::Name { name, .. } | Step::Key(name), Some(members), _) => {
                let named = match candidates(name) {
                    Some(some) => members_named_among(&some, |position| &members.items[position].tag, step)?,
                    None => members_named(members.iter().map(|member| &*member.tag), step)?,
                };
                named.into_iter().map(Hop::Member).collect()
            }
            (Step::Name { name, index: 0, occurrence: None }, _, Held::Entry(_)) => {
                [("key", Hop::Key), ("value", Hop::Value)]
                    .iter()
                    .filter(|side| side.0.eq_ignore_ascii_case(name))
                    .map(|side| side.1)
                    .collect()
            }
            (Step::Key(text), _, Held::Value(Value::Map(map))) => {
                let positions = candidates(text).unwrap_or_else(|| (0..map.len()).collect());
                let keys = || positions.iter().map(|&position| (position, &map.entries[position].key));
                // Keys that differ only in case can each be named.
                let tests: [&dyn Fn(&Value) -> bool; 3] =
                    [&|key| key.as_str() == Some(text), &|key| spells(text, key), &|key| {
                        is_short_for(text, key)
                    }];
                let best = tests.into_iter().find(|test| keys().any(|(_, key)| test(key)));
                let entries = keys().filter(|(_, key)| best.is_some_and(|test| test(key)));
                return Ok(entries.map(|(position, _)| (Hop::Element(position), Some(Hop::Value))).collect());
            }
            (Step::Key(text), _, Held::Value(Value::Set(set))) => set
                .iter()
                .enumerate()
                .filter(|(_, element)| spells(text, element))
                .map(|(position, _)| Hop::Element(position))
                .collect(),
            (&Step::Position(position), ..) => node
                .element_count()
                .filter(|&count| position < count)
                .map(|_| Hop::Element(position))
                .into_iter()
                .collect(),
            (Step::Every, ..) => elements_of(node).collect(),

            _ => Vec::new(),
        };
        Ok(hops.into_iter().map(|hop| (hop, None)).collect())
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

/// The same where only the tags at some positions can have the name.
pub(crate) fn members_named_among<'t>(
    positions: &[usize],
    tag_at: impl Fn(usize) -> &'t Tag + Clone,
    step: &Step,
) -> Result<Vec<usize>> {
    let named = members_named(positions.iter().copied().map(tag_at), step)?;
    Ok(named.into_iter().map(|among| positions[among]).collect())
}

/// Whether text from a path stands for this value.
pub(crate) fn spells(text: &str, value: &Value) -> bool {
    match value.content() {
        value if value.as_possible_guid().is_some() => text.parse().ok() == value.as_possible_guid(),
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

pub(super) fn is_short_for(text: &str, value: &Value) -> bool {
    short_name(value).is_some_and(|short| short.eq_ignore_ascii_case(text))
}

/// An enum's name without its prefix.
pub(super) fn short_name(value: &Value) -> Option<&str> {
    if let Value::Enum(name) = value { name.rsplit_once("::").map(|(_, short)| short) } else { None }
}
