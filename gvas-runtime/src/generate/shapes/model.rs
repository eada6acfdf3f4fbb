//! A struct, its members and their types, as far as the saves show them.

use crate::guid::Guid;
use crate::property::{Kind, NumberType, PropertyType, base_name};
use std::collections::{BTreeMap, BTreeSet, HashSet};

pub(crate) type Id = usize;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Class(String),
    Named(String),
    /// A struct that its tag does not name: the owner, the property, and whether it is a map's value.
    Inside(Id, String, bool),
    /// The data of the records that name this class beside it.
    DataOf(String),
}

/// How a record was first met. Its name in Rust comes from this alone, so that nothing which is added later changes it.
#[derive(Clone, Debug)]
pub(crate) struct Birth {
    pub key: Key,
    pub version: Option<usize>,
    /// For a struct with no name, its property as the save spells it, and its side in a map.
    pub place: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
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
    /// The layouts of packs that this stands for.
    pub layouts: BTreeSet<&'static str>,
    /// The versions whose mappings declare it, and so list all its members.
    pub declared_in: BTreeSet<usize>,
    /// The member beside this data that names its class. The record itself then has only the data with no class.
    pub class_in: Option<String>,
    pub by_class: BTreeMap<String, Id>,
    /// The class, if this is one of those.
    pub data_of: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct EnumRecord {
    pub package: Option<String>,
    /// The names that mappings declare, in their order, and those that saves hold.
    pub declared: Vec<String>,
    /// Each has how many were seen before it.
    pub seen: BTreeMap<String, usize>,
    /// The version in which the enum was first met, how many records there were then, and how many enums.
    pub birth: (Option<usize>, usize, usize),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct RecordMember {
    pub names: BTreeSet<String>,
    pub types: HashSet<PropertyType>,
    pub shape: Shape,
    /// For each array index, how many instances have it.
    pub counts: BTreeMap<i32, usize>,
    pub sources: BTreeSet<usize>,
    pub is_declared: bool,
    /// What each of the game's versions shows by itself.
    pub by_version: BTreeMap<usize, RecordMember>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Shape {
    /// Only empty containers have been seen around it.
    #[default]
    Unseen,
    /// The type varies, or is not understood.
    Dynamic,
    /// Every kind of string is `Kind::Str`.
    Leaf(Kind),
    Struct(Id),
    Container(Kind, Vec<Shape>),
    /// A number. If it has been seen in several widths, the kind is one that holds them all.
    Number {
        kind: Kind,
        is_mixed: bool,
    },
    /// An enum, if anything has given its name.
    Enum(Option<String>),
    /// A byte array with a struct inside.
    Blob(Id),
}

impl Shape {
    /// `unite` says whether two structs are to be taken for one.
    pub fn merge(&mut self, other: Self, unite: &mut dyn FnMut(Id, Id) -> bool) {
        match (&mut *self, other) {
            (_, Self::Unseen) => {}
            (Self::Unseen, other) => *self = other,
            (Self::Struct(ours), Self::Struct(theirs)) if *ours == theirs || unite(*ours, theirs) => {}
            (Self::Leaf(ours), Self::Leaf(theirs)) if *ours == theirs => {}
            (Self::Blob(ours), Self::Blob(theirs)) if *ours == theirs || unite(*ours, theirs) => {}
            // The same byte array may be empty or not understood elsewhere.
            (Self::Blob(_), bytes) if bytes.is_bytes() => {}
            (bytes, blob @ Self::Blob(_)) if bytes.is_bytes() => *self = blob,
            (Self::Number { kind, is_mixed }, Self::Number { kind: other, is_mixed: other_is_mixed }) => {
                let is_mixed = *is_mixed || other_is_mixed || *kind != other;
                *self =
                    holding_both(*kind, other).map_or(Self::Dynamic, |kind| Self::Number { kind, is_mixed });
            }
            (Self::Enum(ours), Self::Enum(theirs))
                if ours.is_none() || theirs.is_none() || *ours == theirs =>
            {
                *ours = ours.take().or(theirs);
            }
            // A string reads any enum.
            (Self::Enum(_) | Self::Leaf(Kind::Str), Self::Enum(_) | Self::Leaf(Kind::Str)) => {
                *self = Self::Leaf(Kind::Str)
            }
            (Self::Container(kind, ours), Self::Container(other_kind, theirs)) if *kind == other_kind => {
                ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| ours.merge(theirs, unite));
            }
            _ => *self = Self::Dynamic,
        }
    }

    fn is_bytes(&self) -> bool {
        let Self::Container(Kind::Array, inner) = self else { return false };
        matches!(inner[..], [Self::Unseen | Self::Number { kind: Kind::Byte, .. }])
    }

    /// Whether it is a container of containers, which only a pack's layout has.
    pub fn has_a_container_inside(&self) -> bool {
        let is_a_container =
            |shape: &Self| matches!(shape, Self::Container(kind, _) if *kind != Kind::Optional);
        matches!(self, Self::Container(_, inner) if is_a_container(self) && inner.iter().any(is_a_container))
    }

    /// Whether `test` holds for this shape, or for one inside it.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || matches!(self, Self::Container(_, inner) if inner.iter().any(|shape| shape.any(test)))
    }

    /// Each struct in it, with its side if it is in a map.
    pub fn structs(&self) -> Vec<(Id, &'static str)> {
        match self {
            Self::Struct(id) | Self::Blob(id) => vec![(*id, "")],
            Self::Container(Kind::Map, sides) => (sides.iter().zip(["Key", "Value"]))
                .flat_map(|(side, label)| side.structs().into_iter().map(move |(id, _)| (id, label)))
                .collect(),
            Self::Container(_, inner) => inner.iter().flat_map(Self::structs).collect(),
            _ => Vec::new(),
        }
    }
}

/// The narrowest kind of number that holds every value of both.
fn holding_both(one: Kind, other: Kind) -> Option<Kind> {
    use NumberType::Integer;
    let holds = |wide: Kind, narrow: Kind| match (wide.number_type(), narrow.number_type()) {
        (Some(Integer { is_signed, size }), Some(Integer { is_signed: has_negatives, size: needed })) => {
            if is_signed == has_negatives {
                size >= needed
            } else {
                is_signed && size > needed
            }
        }
        _ => wide == narrow || (wide, narrow) == (Kind::Double, Kind::Float),
    };
    [one, other, Kind::Int16, Kind::Int, Kind::Int64]
        .into_iter()
        .find(|wide| holds(*wide, one) && holds(*wide, other))
}

impl RecordMember {
    pub fn merge(&mut self, other: Self, unite: &mut dyn FnMut(Id, Id) -> bool) {
        self.names.extend(other.names);
        self.types.extend(other.types);
        self.shape.merge(other.shape, unite);
        other.counts.into_iter().for_each(|(index, count)| *self.counts.entry(index).or_default() += count);
        self.sources.extend(other.sources);
        self.is_declared |= other.is_declared;
        for (version, member) in other.by_version {
            self.by_version.entry(version).or_default().merge(member, unite);
        }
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
        self.fields_where(&mut |_, _| false)
    }

    /// `are_one` says whether two ids stand for one struct.
    pub fn fields_where(&self, are_one: &mut dyn FnMut(Id, Id) -> bool) -> BTreeMap<String, RecordMember> {
        let mut fields = BTreeMap::<_, RecordMember>::new();
        for (name, member) in &self.members {
            let stem = base_name(name);
            let key = if self.clashes.contains(stem) { name } else { stem };
            fields.entry(key.to_owned()).or_default().merge(member.clone(), are_one);
        }
        fields
    }

    /// A class without its path, or a struct's name.
    pub fn short_name(&self) -> Option<&str> {
        let class =
            self.class.as_ref().or(self.data_of.as_ref()).and_then(|class| class.rsplit(['.', '/']).next());
        class.or(self.type_name.as_deref())
    }
}
