//! The tags that a save already has, by struct type. A new property takes after one of them.

use super::Place;
use super::schema::Field;
use crate::property::tag::TagFormat;
use crate::property::{Properties, PropertyType, Tag, Value, ViewMemory};
use crate::wire::FString;
use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// Built when the first property is added, which most writes never do.
pub(crate) struct Seen<'a> {
    root: &'a Properties,
    owners: OnceCell<Owners>,
    /// It serves the views that are made meanwhile.
    pub(super) views: RefCell<ViewMemory>,
    /// That of the versions which are written under, once a struct has asked for it.
    pub(super) tag_format: OnceCell<TagFormat>,
}

type Owners = HashMap<Owner, Tags>;

#[derive(PartialEq, Eq, Hash)]
enum Owner {
    Root,
    Named(String),
    /// The tag names no struct, so the property and the side of the map stand for it.
    Inside(String, bool),
}

#[derive(Default)]
struct Tags {
    spellings: HashSet<FString>,
    by_name: HashMap<String, Arc<Tag>>,
    by_stem: HashMap<String, Arc<Tag>>,
}

impl Owner {
    fn of(place: Place<'_>) -> Self {
        match (place.instance.or(place.ty.and_then(PropertyType::struct_name)), place.tag) {
            (Some(name), _) => Self::Named(name.to_owned()),
            (None, Some(tag)) => Self::Inside(tag.name().to_owned(), place.is_map_value),
            (None, None) => Self::Root,
        }
    }
}

impl<'a> Seen<'a> {
    pub fn new(root: &'a Properties) -> Self {
        Self { root, owners: OnceCell::new(), views: RefCell::default(), tag_format: OnceCell::new() }
    }

    pub(super) fn has_a_save(&self) -> bool {
        !self.root.is_empty()
    }

    pub(super) fn like(&self, place: Place<'_>, field: &Field) -> Option<&Tag> {
        let tags = self.tags(place)?;
        let exact = tags.by_name.get(&field.name.to_ascii_lowercase());
        let by_stem = |stem: Option<&str>| tags.by_stem.get(&stem?.to_ascii_lowercase());
        exact.or_else(|| by_stem(field.stem)).or_else(|| by_stem(field.rust_name)).map(Arc::as_ref)
    }

    pub(super) fn has_suffixes(&self, place: Place<'_>) -> bool {
        self.tags(place).is_some_and(|tags| tags.by_name.values().any(|tag| tag.base_name() != tag.name()))
    }

    fn tags(&self, place: Place<'_>) -> Option<&Tags> {
        let gather = || {
            let mut owners = Owners::new();
            add_list(self.root, Place::ROOT, &mut owners);
            owners
        };
        self.owners.get_or_init(gather).get(&Owner::of(place))
    }
}

fn add_list(list: &Properties, place: Place<'_>, owners: &mut Owners) {
    let tags = owners.entry(Owner::of(place)).or_default();
    for property in list {
        if tags.spellings.insert(property.tag.name.clone()) {
            tags.by_name.entry(property.name().to_ascii_lowercase()).or_insert(property.tag.clone());
            tags.by_stem.entry(property.tag.base_name().to_ascii_lowercase()).or_insert(property.tag.clone());
        }
    }
    list.contents().for_each_unpacked(|member| add_value(member.value, place.of_child(&member), owners));
}

fn add_value<'a>(value: &'a Value, mut place: Place<'a>, owners: &mut Owners) {
    match value {
        Value::Struct(list) => return add_list(list, place, owners),
        Value::Instanced(instance) => place.instance = Some(instance.head.struct_name()),
        _ => {}
    }
    value.contents().for_each_unpacked(|child| add_value(child.value, place.of_child(&child), owners));
}
