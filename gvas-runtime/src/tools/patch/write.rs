//! Turns differences into lines.

use super::identity::{content_of, hash_counts, hash_of, ids_of};
use super::line::{Action, Anchor, Line};
use super::origin::Origin;
use super::trailer;
use crate::edit::editor::name_table::NameTableMark;
use crate::json::Plain;
use crate::json::typed_value::{TagEntry, types_of};
use crate::path::{Hop, Match, Namer, Node, Path, Step};
use crate::property::list::infer::fitted;
use crate::property::{Array, Kind, Properties, PropertyType, Value, ValueLayout};
use crate::save::Save;
use crate::tools::diff::Change;
use crate::version::Versions;
use std::collections::HashMap;

/// Calls `found` with one line of JSON for each change that [`Properties::diff`] lists, and one if the bytes after the
/// properties differ, until it fails. Neither save may have been read lazily, since the id of an element may lie in one
/// of its byte arrays.
pub fn write_between<E>(
    old: &Save,
    new: &Save,
    mut found: impl FnMut(&str) -> Result<(), E>,
) -> Result<(), E> {
    write_lines(old.properties(), new.properties(), Some(new.versions()), &mut found)?;
    trailer::line(old, new).map_or(Ok(()), |line| found(&line))
}

/// [`write_between`] for two lists alone. Their lines state no versions, so another save takes the values for its own.
pub fn write<E>(
    old: &Properties,
    new: &Properties,
    found: impl FnMut(&str) -> Result<(), E>,
) -> Result<(), E> {
    write_lines(old, new, None, found)
}

fn write_lines<E>(
    old: &Properties,
    new: &Properties,
    versions: Option<&Versions>,
    mut found: impl FnMut(&str) -> Result<(), E>,
) -> Result<(), E> {
    let (id_counts, content_counts, hash_counts) = Default::default();
    let mut writer = LineWriter {
        roots: [Node::root(old), Node::root(new)],
        between: [old, new].map(hash_of),
        versions,
        namer: Namer::default(),
        id_counts,
        content_counts,
        hash_counts,
    };
    old.diff_each(new, |change| found(&serde_json::to_string(&writer.line(&change)).unwrap_or_default()))
}

struct LineWriter<'a> {
    /// The old tree, then the new.
    roots: [Node<'a>; 2],
    between: [String; 2],
    /// Those of the new tree.
    versions: Option<&'a Versions>,
    /// It names places in the old tree.
    namer: Namer,
    id_counts: HashMap<*const Array, Counts>,
    content_counts: HashMap<*const Array, Counts>,
    hash_counts: HashMap<*const Array, HashMap<u64, usize>>,
}

/// The ids or the contents in one old array.
struct Counts {
    /// Those of each element.
    names: Vec<Vec<String>>,
    totals: HashMap<String, usize>,
}

impl Counts {
    fn of(array: &Array, names_of: impl Fn(&Value) -> Vec<String>) -> Self {
        let names: Vec<_> = array.iter().map(|element| names_of(&element)).collect();
        let mut totals = HashMap::new();
        names.iter().flatten().for_each(|name| *totals.entry(name.clone()).or_default() += 1);
        Self { names, totals }
    }

    /// Each name of an element, and whether it is repeated.
    fn at(&self, position: usize) -> impl Iterator<Item = (&String, bool)> {
        self.names.get(position).into_iter().flatten().map(|name| (name, self.totals[name] > 1))
    }
}

impl<'a> LineWriter<'a> {
    fn line<'c>(&mut self, change: &'c Change<'a>) -> Line<Plain<'c>> {
        let (before, after) = (change.before(), change.after());
        let action = match (before, after) {
            (Some(_), Some(_)) => Action::Changed,
            (Some(_), None) => Action::Removed,
            (None, _) => Action::Added,
        };
        let is_opaque = |side: &Match<'_>| matches!(side.value(), Value::Opaque(_));
        let needs_a_tag = match before.zip(after) {
            Some((old, new)) => {
                old.property_type() != new.property_type()
                    || is_opaque(old) != is_opaque(new)
                    || self.is_a_guess(&change.hops[1])
            }
            None => action == Action::Added,
        };
        let new_hops = &change.hops[1];
        Line {
            old: before.map(Plain::from),
            new: after.map(Plain::from),
            at: self.anchors(change, action),
            position: (action == Action::Added).then(|| self.position(new_hops)).flatten(),
            tag: needs_a_tag.then(|| self.roots[1].at(new_hops, &mut tag_of)?).flatten(),
            types: after.map(Match::value).map(types_of).unwrap_or_default(),
            container: (action == Action::Added).then(|| self.open_container(new_hops)).flatten(),
            from: after.and_then(|after| self.origin(after.value(), new_hops)),
            between: Some(self.between.clone()),
            ..Line::new(action, self.path_for(change).to_string())
        }
    }

    /// The path of a change, with each name as the old save spells it. That may need a suffix or a number where the new save does not.
    fn path_for(&mut self, change: &Change<'a>) -> Path {
        let of_the_parent;
        let old = match change.before() {
            Some(before) => before.path(),
            None => {
                of_the_parent = self.namer.path(self.roots[0], &change.hops[0]);
                &of_the_parent
            }
        };
        let mut steps = change.path().steps().to_vec();
        for (step, old) in steps.iter_mut().zip(old.steps()) {
            if let (Step::Name { .. }, Step::Name { .. }) = (&*step, old) {
                step.clone_from(old);
            }
        }
        Path::of(steps)
    }

    /// Whether the tag of a property leaves a part of its layout to the value.
    fn is_a_guess(&self, hops: &[Hop]) -> bool {
        self.roots[1].at(hops, &mut |node| node.tag.is_some_and(|tag| tag.declared.is_open())) == Some(true)
    }

    /// The tag of the container that an element is added to, if the save that takes it may not know its layout.
    /// Before UE 5.4, no tag names the structs in a set or a map.
    fn open_container(&self, hops: &[Hop]) -> Option<TagEntry> {
        let ([container @ .., Hop::Element(_)] | [container @ .., Hop::Element(_), Hop::Value]) = hops else {
            return None;
        };
        let has_structs = &mut |node: Node<'_>| {
            let is_a_struct = |ty: &PropertyType| ty.name == "StructProperty";
            matches!(node.layout.kind(), Kind::Set | Kind::Map)
                && node.ty.is_some_and(|ty| ty.parameters.iter().any(is_a_struct))
        };
        let may_be_unknown =
            self.is_a_guess(container) || self.roots[1].at(container, has_structs) == Some(true);
        may_be_unknown.then(|| self.roots[1].at(container, &mut tag_of)?)?
    }

    /// A number or a string is the same in every save, unless it comes with a key.
    fn origin(&self, value: &Value, hops: &[Hop]) -> Option<Origin> {
        let entry = hops.strip_suffix(&[Hop::Value]);
        let is_simple =
            value.as_number().is_some() || value.as_bool().is_some() || value.as_string().is_some();
        let versions =
            self.versions.filter(|_| !is_simple || entry.is_some() || matches!(value, Value::Enum(_)))?;
        let root = self.roots[1];
        root.at(entry.unwrap_or(hops), &mut |node| Origin::new(versions, NameTableMark::of(node, root, hops)))
    }

    /// The path of an element shows its position already.
    fn position(&self, hops: &[Hop]) -> Option<usize> {
        let ([parent @ .., Hop::Member(position)] | [parent @ .., Hop::Element(position), Hop::Value]) = hops
        else {
            return None;
        };
        let count = &mut |node: Node<'_>| {
            node.content().members().map(Properties::len).or(node.content().element_count())
        };
        Some(*position).filter(|position| self.roots[1].at(parent, count).flatten() != Some(position + 1))
    }

    fn anchors(&mut self, change: &Change<'a>, action: Action) -> Vec<Anchor<Plain<'a>>> {
        let old_hops = &change.hops[0];
        let mut anchors = Vec::new();
        let mut depth = 0;
        for step in change.path().steps() {
            if let Step::Position(shown) = step {
                let anchor = match action == Action::Added && depth == old_hops.len() {
                    true => self.anchor_of_an_addition(&change.hops, depth),
                    false => self.anchor(old_hops, depth, *shown, action),
                };
                anchors.push(anchor.unwrap_or(Anchor::NONE));
            }
            // A key stands for an entry and its value.
            depth += if matches!(step, Step::Key(_)) { 2 } else { 1 };
        }
        if anchors.iter().all(Anchor::says_nothing) { Vec::new() } else { anchors }
    }

    fn anchor_of_an_addition(
        &mut self,
        [old_hops, new_hops]: &[Vec<Hop>; 2],
        depth: usize,
    ) -> Option<Anchor<Plain<'a>>> {
        let container = |root, hops: &[Hop]| node_at(root, &hops[..depth])?.content().value();
        let Hop::Element(position) = *new_hops.get(depth)? else { return None };
        match (container(self.roots[0], old_hops)?, container(self.roots[1], new_hops)?) {
            (_, Value::Map(map)) => {
                let key = &map.entries[position].key;
                Some(Anchor { key: Some(Plain::from(key)), types: types_of(key), ..Anchor::NONE })
            }
            (Value::Array(old), Value::Array(new)) => {
                let hash = new.get(position)?.content_hash();
                let [before, after] = [old, new].map(|array| {
                    let counts = self.hash_counts.entry(array).or_insert_with(|| hash_counts(array));
                    counts.get(&hash).copied().unwrap_or(0)
                });
                Some(Anchor { copies: (after > before).then_some(after), ..Anchor::NONE })
            }
            _ => None,
        }
    }

    fn anchor(
        &mut self,
        hops: &[Hop],
        depth: usize,
        shown: usize,
        action: Action,
    ) -> Option<Anchor<Plain<'a>>> {
        let Hop::Element(position) = *hops.get(depth)? else { return None };
        let moved = Anchor { position: Some(position).filter(|position| *position != shown), ..Anchor::NONE };
        Some(match node_at(self.roots[0], &hops[..depth]).and_then(|node| node.content().value()) {
            Some(Value::Map(map)) => Anchor { key: Some(Plain::from(&map.entries[position].key)), ..moved },
            Some(Value::Set(set)) => {
                Anchor { key: set.elements.unpacked().get(position).map(Plain::from), ..moved }
            }
            // In a list of numbers or names, the position may be what gives a value its meaning, unless the value goes.
            Some(Value::Array(array))
                if action == Action::Removed
                    || matches!(
                        *array.get(position)?,
                        Value::Struct(_) | Value::Native(_) | Value::Instanced(_)
                    ) =>
            {
                Anchor { position: moved.position, ..self.anchor_in(array, position) }
            }
            _ => moved,
        })
    }

    fn anchor_in(&mut self, array: &Array, position: usize) -> Anchor<Plain<'a>> {
        let ids = self.id_counts.entry(array).or_insert_with(|| Counts::of(array, ids_of));
        if let Some((id, _)) = ids.at(position).find(|(_, is_repeated)| !is_repeated) {
            return Anchor { id: Some(id.clone()), ..Anchor::NONE };
        }
        let count = || Counts::of(array, |element| vec![content_of(element)]);
        match self.content_counts.entry(array).or_insert_with(count).at(position).next() {
            Some((content, is_repeated)) => Anchor {
                content: Some(content.clone()),
                length: is_repeated.then_some(array.len()),
                ..Anchor::NONE
            },
            None => Anchor::NONE,
        }
    }
}

/// The tag of a property, with the layout that its value has.
fn tag_of(node: Node<'_>) -> Option<TagEntry> {
    let (tag, value) = node.tag.zip(node.value())?;
    let layout = match value {
        Value::Opaque(_) => ValueLayout::UNKNOWN,
        _ if tag.declared.is_open() => fitted(tag, value),
        _ => tag.layout,
    };
    Some(TagEntry::with_its_layout(&tag.clone().with_layout(layout)))
}

fn node_at<'a>(root: Node<'a>, hops: &[Hop]) -> Option<Node<'a>> {
    hops.iter().try_fold(root, |node, hop| node.content().borrowed_child(*hop))
}
