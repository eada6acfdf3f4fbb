//! A struct, its members and their types, as far as the saves show them.

use crate::guid::Guid;
use crate::property::{Kind, PropertyType, base_name};
use std::collections::{BTreeMap, BTreeSet, HashSet};

pub(super) type Id = usize;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Class(String),
    Named(String),
    /// A struct that its tag does not name: the owner, the property, and whether it is a map's value.
    Inside(Id, String, bool),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    pub class: Option<String>,
    pub type_name: Option<String>,
    pub package: Option<String>,
    pub guid: Guid,
    pub instances: usize,
    pub sources: BTreeSet<usize>,
    /// By full name in lower case.
    pub members: BTreeMap<String, RecordMember>,
    /// Stems that one instance has under two names, so that the suffix tells them apart.
    pub clashes: BTreeSet<String>,
    pub merged_into: Option<Id>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct RecordMember {
    pub names: BTreeSet<String>,
    pub types: HashSet<PropertyType>,
    pub shape: Shape,
    /// For each array index, how many instances have it.
    pub counts: BTreeMap<i32, usize>,
    pub sources: BTreeSet<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Shape {
    /// Only empty containers have been seen around it.
    #[default]
    Unseen,
    /// The type varies, or is not understood.
    Dynamic,
    /// Every kind of string is `Kind::Str`.
    Leaf(Kind),
    Struct(Id),
    Container(Kind, Vec<Shape>),
}

impl Shape {
    /// `unite` says whether two structs are to be taken for one.
    pub fn merge(&mut self, other: Self, unite: &mut dyn FnMut(Id, Id) -> bool) {
        match (&mut *self, other) {
            (_, Self::Unseen) => {}
            (Self::Unseen, other) => *self = other,
            (Self::Struct(ours), Self::Struct(theirs)) if *ours == theirs || unite(*ours, theirs) => {}
            (Self::Leaf(ours), Self::Leaf(theirs)) if *ours == theirs => {}
            (Self::Container(kind, ours), Self::Container(other_kind, theirs)) if *kind == other_kind => {
                ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| ours.merge(theirs, unite));
            }
            _ => *self = Self::Dynamic,
        }
    }

    /// Each struct in it, with its side if it is in a map.
    pub fn structs(&self) -> Vec<(Id, &'static str)> {
        match self {
            Self::Struct(id) => vec![(*id, "")],
            Self::Container(Kind::Map, sides) => (sides.iter().zip(["Key", "Value"]))
                .flat_map(|(side, label)| side.structs().into_iter().map(move |(id, _)| (id, label)))
                .collect(),
            Self::Container(_, inner) => inner.iter().flat_map(Self::structs).collect(),
            _ => Vec::new(),
        }
    }
}

impl RecordMember {
    pub fn merge(&mut self, other: Self, unite: &mut dyn FnMut(Id, Id) -> bool) {
        self.names.extend(other.names);
        self.types.extend(other.types);
        self.shape.merge(other.shape, unite);
        other.counts.into_iter().for_each(|(index, count)| *self.counts.entry(index).or_default() += count);
        self.sources.extend(other.sources);
    }

    pub fn stem(&self) -> &str {
        self.names.first().map_or("", |name| base_name(name))
    }

    /// The name, unless the saves disagree about its suffix.
    pub fn name(&self) -> &str {
        let first = self.names.first().map_or("", String::as_str);
        if self.names.iter().all(|name| name.eq_ignore_ascii_case(first)) { first } else { self.stem() }
    }

    /// The types in a fixed order, the one that says the most first.
    pub fn sorted_types(&self) -> Vec<&PropertyType> {
        let mut types: Vec<_> = self.types.iter().collect();
        types.sort_by_cached_key(|ty| {
            let text = ty.to_string();
            (std::cmp::Reverse(text.len()), text)
        });
        types
    }

    pub fn summary(&self) -> String {
        let summaries: BTreeSet<_> = self.types.iter().map(PropertyType::summary).collect();
        summaries.into_iter().collect::<Vec<_>>().join(" or ")
    }
}

impl Record {
    /// The members by stem, so that one whose suffix changed between saves is one field.
    pub fn fields(&self) -> BTreeMap<String, RecordMember> {
        let mut fields = BTreeMap::<_, RecordMember>::new();
        for (name, member) in &self.members {
            let stem = base_name(name);
            let key = if self.clashes.contains(stem) { name } else { stem };
            fields.entry(key.to_owned()).or_default().merge(member.clone(), &mut |_, _| false);
        }
        fields
    }

    /// A class without its path, or a struct's name.
    pub fn short_name(&self) -> Option<&str> {
        let class = self.class.as_deref().and_then(|class| class.rsplit(['.', '/']).next());
        class.or(self.type_name.as_deref())
    }
}
