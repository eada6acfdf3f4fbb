//! What changed between two sets of saves or mappings.

use super::model::{Id, Key, Record, RecordMember};
use super::{AddedSave, Shapes, custom_versions};
use crate::escape::printable;
use crate::property::PropertyType;
use crate::version::Axis;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;

/// One change in versions or types. Values are not compared.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Difference {
    /// What kind of change it is.
    pub kind: DifferenceKind,
    /// A version, a class, or a property as `Struct.Member`.
    pub subject: String,
    /// The number, type or full name in the old saves; `None` if they lack the subject.
    pub old: Option<String>,
    /// The same in the new saves.
    pub new: Option<String>,
}

/// The class of a [`Difference`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum DifferenceKind {
    /// The engine build, an object version or a custom version.
    Version,
    /// Only the new saves have the class or property.
    Added,
    /// Only the old saves have it. The engine also omits a property that equals its default.
    Removed,
    /// The property has another type.
    Retyped,
    /// The property has another Blueprint suffix.
    Renamed,
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [old, new] = [&self.old, &self.new].map(|side| side.as_deref().unwrap_or("none"));
        let (word, detail) = match self.kind {
            DifferenceKind::Version => ("version", format!("{old} -> {new}")),
            DifferenceKind::Added => ("added", new.to_owned()),
            DifferenceKind::Removed => ("removed", old.to_owned()),
            DifferenceKind::Retyped => ("retyped", format!("{old} -> {new}")),
            DifferenceKind::Renamed => ("renamed", format!("{old} -> {new}")),
        };
        write!(out, "{word} {}: {}", printable(&self.subject), printable(&detail))
    }
}

impl Shapes {
    /// How `new` differs from these: versions first, then properties.
    pub fn diff(&self, new: &Self) -> Vec<Difference> {
        let mut differ = Differ { sides: [self, new], found: Vec::new(), pairs: VecDeque::new() };
        // Mappings state no versions, and do not say which classes are saves.
        if !(self.is_of_mappings() || new.is_of_mappings()) {
            differ.versions();
            differ.classes();
        }
        differ.pair_namesakes();
        let mut compared = BTreeSet::new();
        while let Some((old_id, new_id, label)) = differ.pairs.pop_front() {
            if compared.insert((self.resolve(old_id), new.resolve(new_id))) {
                differ.records(self.record(old_id), new.record(new_id), &label);
            }
        }
        differ
            .found
            .sort_by_cached_key(|one| (one.kind != DifferenceKind::Version).then(|| one.subject.clone()));
        differ.found.dedup();
        differ.found
    }

    fn is_of_mappings(&self) -> bool {
        self.sources.is_empty() && !self.records.is_empty()
    }
}

struct Differ<'a> {
    sides: [&'a Shapes; 2],
    found: Vec<Difference>,
    /// Records that stand for one struct, and what to call it if it has no name.
    pairs: VecDeque<(Id, Id, String)>,
}

fn listed<T: Ord + ToString>(items: impl Iterator<Item = T>) -> Option<String> {
    let texts: Vec<_> = items.collect::<BTreeSet<_>>().iter().map(T::to_string).collect();
    (!texts.is_empty()).then(|| texts.join(", "))
}

impl Differ<'_> {
    fn note(&mut self, kind: DifferenceKind, subject: &str, [old, new]: [Option<String>; 2]) {
        if old != new {
            self.found.push(Difference { kind, subject: subject.to_owned(), old, new });
        }
    }

    fn version<T: Ord + ToString>(&mut self, subject: &str, of: impl Fn(&AddedSave) -> Option<T>) {
        self.note(
            DifferenceKind::Version,
            subject,
            self.sides.map(|side| listed(side.sources.iter().filter_map(&of))),
        );
    }

    fn versions(&mut self) {
        self.version("engine", |source| source.engine.clone());
        let fixed =
            [("save game", Axis::SaveGame), ("UE4 object", Axis::Ue4Object), ("UE5 object", Axis::Ue5Object)];
        let guids = self.sides.iter().flat_map(|side| side.custom_guids());
        let custom: BTreeSet<_> = guids.map(|guid| (custom_versions::label(guid), guid)).collect();
        let custom = custom.iter().map(|(label, guid)| (label.as_str(), Axis::Custom(*guid)));
        for (label, axis) in fixed.into_iter().chain(custom) {
            self.version(label, |source| source.versions.number(axis));
        }
    }

    fn classes(&mut self) {
        let [old, new] = self.sides.map(|side| side.classes().collect::<BTreeMap<_, _>>());
        for class in old.keys().chain(new.keys()) {
            let kind = if old.contains_key(class) { DifferenceKind::Removed } else { DifferenceKind::Added };
            self.note(kind, class, [&old, &new].map(|side| side.get(class).map(|_| "class".to_owned())));
        }
        // One class on each side is the same save, even if the class was renamed.
        if let (1, 1, Some((old, new))) = (old.len(), new.len(), old.values().zip(new.values()).next()) {
            self.pairs.push_back((*old, *new, String::new()));
        }
    }

    fn pair_namesakes(&mut self) {
        for (key, old) in self.sides[0].ids.iter().filter(|(key, _)| !matches!(key, Key::Inside(..))) {
            self.pairs.extend(self.sides[1].ids.get(key).map(|new| (*old, *new, String::new())));
        }
    }

    fn records(&mut self, old: &Record, new: &Record, label: &str) {
        // An empty container says nothing about its elements' members.
        if [old, new].iter().any(|side| side.instances == 0 && side.declared_in.is_empty()) {
            return;
        }
        // Beside mappings, a member that saves lack has most likely been omitted.
        let [old_is_whole, new_is_whole] = self.sides.map(Shapes::is_of_mappings);
        let label = new.short_name().or(old.short_name()).unwrap_or(label);
        let clashes: BTreeSet<_> = old.clashes.union(&new.clashes).cloned().collect();
        let [old, new] = [old, new].map(|side| Record { clashes: clashes.clone(), ..side.clone() }.fields());
        for (key, field) in old.iter().chain(new.iter().filter(|(key, _)| !old.contains_key(*key))) {
            let is_told_by_suffix = !key.eq_ignore_ascii_case(field.stem());
            let subject = format!("{label}.{}", if is_told_by_suffix { field.name() } else { field.stem() });
            let types = [&old, &new].map(|side| side.get(key).map(RecordMember::summary));
            match (old.get(key), new.get(key)) {
                (Some(old), Some(new)) => self.fields(old, new, &subject),
                (Some(_), None) if old_is_whole && !new_is_whole => {}
                (None, Some(_)) if new_is_whole && !old_is_whole => {}
                (Some(_), None) => self.note(DifferenceKind::Removed, &subject, types),
                _ => self.note(DifferenceKind::Added, &subject, types),
            }
        }
    }

    fn fields(&mut self, old: &RecordMember, new: &RecordMember, subject: &str) {
        let names = |side: &RecordMember| listed(side.names.iter().map(|name| name.to_ascii_lowercase()));
        if names(old) != names(new) {
            self.note(DifferenceKind::Renamed, subject, [old, new].map(|side| listed(side.names.iter())));
        }
        let covers = |one: &RecordMember, other: &RecordMember| {
            let is_declared_so =
                |ty: &PropertyType, own: &PropertyType| match (one.is_declared, other.is_declared) {
                    (true, false) => ty.refined_by(own).is_some(),
                    (false, true) => own.refined_by(ty).is_some(),
                    _ => false,
                };
            let has = |ty| {
                one.types.contains(ty)
                    || one.types.iter().any(|own| agree(own, ty) || is_declared_so(ty, own))
            };
            other.types.iter().all(has)
        };
        if !(covers(old, new) && covers(new, old)) {
            return self.note(DifferenceKind::Retyped, subject, [old, new].map(|side| Some(side.summary())));
        }
        for (old_id, side) in old.shape.structs() {
            let label = if side.is_empty() {
                subject.to_owned()
            } else {
                format!("{subject}.{}", side.to_lowercase())
            };
            let new_id = new.shape.structs().into_iter().find(|(_, other)| *other == side);
            self.pairs.extend(new_id.map(|(new_id, _)| (old_id, new_id, label)));
        }
    }
}

/// An older tag states less, which is not a change of type.
fn agree(old: &PropertyType, new: &PropertyType) -> bool {
    let is_named = matches!(old.name(), "StructProperty" | "EnumProperty" | "ByteProperty");
    old.name() == new.name()
        && match is_named {
            true => old.parameters.is_empty() || new.parameters.is_empty() || old.summary() == new.summary(),
            false => old.parameters.iter().zip(&new.parameters).all(|(old, new)| agree(old, new)),
        }
}
