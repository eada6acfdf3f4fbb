//! Merges one save into what is known.

use super::model::{Id, Key, Record, Shape};
use super::{AddedSave, Shapes};
use crate::mappings::without_prefix;
use crate::property::retype::TypeName;
use crate::property::walk::Edge;
use crate::property::{Kind, Properties, PropertyType, Tag, Value};
use crate::save::Save;
use crate::typed::Place;
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

impl Shapes {
    /// Adds what a save shows.
    pub fn add(&mut self, save: &Save) {
        let engine = save.header().map(|header| header.engine.to_string());
        self.sources.push(AddedSave { engine, versions: save.versions().clone(), version: self.version });
        let mut gatherer = Gatherer::new(self);
        let root = gatherer.id(Key::Class(save.class_name().to_owned()));
        gatherer.list(root, save.properties());
        gatherer.unite_records();
    }
}

pub(crate) struct Gatherer<'a> {
    pub shapes: &'a mut Shapes,
    source: usize,
    /// Records that have turned out to be one struct: an older tag does not name it, a newer one does.
    unions: Vec<(Id, Id)>,
}

impl<'a> Gatherer<'a> {
    pub fn new(shapes: &'a mut Shapes) -> Self {
        Self { source: shapes.sources.len().saturating_sub(1), shapes, unions: Vec::new() }
    }

    pub fn id(&mut self, key: Key) -> Id {
        let Shapes { ids, records, .. } = &mut *self.shapes;
        let id = *ids.entry(key).or_insert_with_key(|key| {
            records.push(match key {
                Key::Class(name) => Record { class: Some(name.clone()), ..Record::default() },
                Key::Named(name) => Record { type_name: Some(name.clone()), ..Record::default() },
                Key::Inside(..) => Record::default(),
            });
            records.len() - 1
        });
        self.shapes.resolve(id)
    }

    fn list(&mut self, id: Id, list: &Properties) {
        self.shapes.records[id].instances += 1;
        self.shapes.records[id].sources.insert(self.source);
        let mut present = HashSet::new();
        let mut stems = HashMap::new();
        for property in list {
            let tag = &*property.tag;
            let name = property.name().to_ascii_lowercase();
            let mut shape = self.shape(id, Some(&property.value), Place::of(tag));
            if let Some(version) = self.shapes.version {
                self.add_to_version(version, id, &name, &tag.ty, shape.clone());
            }
            let known = self.shapes.records[id].members.get(&name).map(|member| member.shape.clone());
            self.merge(&mut shape, known.unwrap_or_default());

            let record = &mut self.shapes.records[id];
            let stem = tag.base_name().to_ascii_lowercase();
            if stems.insert(stem.clone(), tag.name()).is_some_and(|other| !other.eq_ignore_ascii_case(&name))
            {
                record.clashes.insert(stem);
            }
            let is_first = present.insert((name.clone(), tag.index()));
            let member = record.members.entry(name).or_default();
            *member.counts.entry(tag.index()).or_default() += usize::from(is_first);
            if !member.names.contains(tag.name()) {
                member.names.insert(tag.name().to_owned());
            }
            if !member.types.contains(&tag.ty) {
                member.types.insert(tag.ty.clone());
            }
            member.sources.insert(self.source);
            member.shape = shape;
        }
    }

    pub fn merge(&mut self, shape: &mut Shape, other: Shape) {
        shape.merge(other, &mut |ours, theirs| self.may_unite(ours, theirs));
    }

    fn add_to_version(&mut self, version: usize, owner: Id, name: &str, ty: &PropertyType, mut shape: Shape) {
        let member = self.shapes.records[owner].members.entry(name.to_owned()).or_default();
        let mut own = member.by_version.remove(&version).unwrap_or_default();
        self.merge(&mut shape, own.shape);
        own.shape = shape;
        if !own.types.contains(ty) {
            own.types.insert(ty.clone());
        }
        self.shapes.records[owner]
            .members
            .entry(name.to_owned())
            .or_default()
            .by_version
            .insert(version, own);
    }

    fn may_unite(&mut self, ours: Id, theirs: Id) -> bool {
        let ours = self.shapes.resolve(ours);
        let theirs = self.shapes.resolve(theirs);
        let has_no_name = [ours, theirs].iter().any(|id| self.shapes.records[*id].type_name.is_none());
        self.unions.extend((ours != theirs && has_no_name).then_some((ours, theirs)));
        ours == theirs || has_no_name
    }

    /// Without a value, as for the elements of an empty container, the tag is the only evidence.
    fn shape(&mut self, owner: Id, value: Option<&Value>, place: Place<'_>) -> Shape {
        let kind = match value.map_or(place.kind(), Value::kind) {
            Kind::EMPTY if place.declared.kind() == Kind::List => Kind::List,
            kind => kind,
        };
        if let Some(shape) = self.of_a_blob_enum_or_number(owner, value, kind, place) {
            return shape;
        }
        let inner = place.inner();
        let contents = match (value, kind) {
            (_, Kind::List) => return self.of_struct(owner, value.and_then(Value::as_properties), place),
            (Some(Value::Instanced(instance)), _) => {
                let Value::Struct(list) = &instance.value else { return Shape::Dynamic };
                let id = self.id(Key::Named(instance.head.struct_name().to_owned()));
                let package = instance.path().rsplit_once('.').map(|(package, _)| package);
                self.shapes.records[id].package = package.map(str::to_owned);
                self.list(id, list);
                return Shape::Struct(id);
            }
            (Some(value), Kind::Array | Kind::Set | Kind::Optional) => {
                vec![self.of_children(
                    owner,
                    value,
                    |edge| matches!(edge, Edge::Element(_) | Edge::Present),
                    inner,
                )]
            }
            (Some(map), Kind::Map) => vec![
                self.of_children(owner, map, |edge| matches!(edge, Edge::Key(_)), inner),
                self.of_children(owner, map, |edge| matches!(edge, Edge::MapValue(_)), place.map_value()),
            ],
            (Some(_), Kind::Unknown) => return Shape::Dynamic,
            (_, Kind::Native(native, _)) => return Shape::Leaf(Kind::native(native)),
            _ if Value::string_of(kind).is_some() => return Shape::Leaf(Kind::Str),
            (_, Kind::Unknown | Kind::Instanced | Kind::Array | Kind::Set | Kind::Map | Kind::Optional) => {
                return Shape::Unseen;
            }
            _ => return if kind.is_open() { Shape::Unseen } else { Shape::Leaf(kind) },
        };
        Shape::Container(kind, contents)
    }

    fn of_a_blob_enum_or_number(
        &mut self,
        owner: Id,
        value: Option<&Value>,
        kind: Kind,
        place: Place<'_>,
    ) -> Option<Shape> {
        let byte = Shape::Number { kind: Kind::Byte, is_mixed: false };
        Some(match (value, kind) {
            (Some(Value::Nested(nested)), _) => {
                let Value::Struct(list) = &nested.content else {
                    return Some(Shape::Container(Kind::Array, vec![byte]));
                };
                let stem = place.tag.map_or("", Tag::base_name).to_ascii_lowercase();
                let id = self.id(Key::Inside(owner, stem, place.is_map_value));
                self.shapes.records[id].layouts.extend(nested.frame.layout().map(|layout| layout.name));
                self.list(id, list);
                Shape::Blob(id)
            }
            // The enum of a pack's layout has no name that a save would know.
            (_, Kind::Enum) if place.tag.is_some_and(|tag| tag.role.is_some()) => return None,
            (_, Kind::Enum) => self.of_enum(place.ty, value.and_then(Value::as_str)),
            _ => Shape::Number { kind: kind.number_type().map(|_| kind)?, is_mixed: false },
        })
    }

    /// An old container does not name its enum, but its values mostly do.
    pub fn of_enum(&mut self, ty: Option<&PropertyType>, text: Option<&str>) -> Shape {
        let prefix = || Some(TypeName { name: text?.rsplit_once("::")?.0, package: None });
        let Some(TypeName { name, package }) = ty.and_then(TypeName::of_type).or_else(prefix) else {
            return Shape::Enum(None);
        };
        let record = self.shapes.enums.entry(name.to_owned()).or_default();
        record.package = record.package.take().or(package.map(str::to_owned));
        record.seen.extend(text.map(|text| without_prefix(text).to_owned()));
        Shape::Enum(Some(name.to_owned()))
    }

    /// The one shape of some of a container's children. Removed keys are never among them, because a
    /// typed struct does not read those.
    fn of_children(
        &mut self,
        owner: Id,
        container: &Value,
        is_wanted: fn(Edge) -> bool,
        place: Place<'_>,
    ) -> Shape {
        let mut children =
            container.children().filter(|child| is_wanted(child.edge)).map(|child| child.value);
        let first = children.next();
        let mut merged = self.shape(owner, first.as_deref(), place);
        // Packed elements are all of one kind.
        if let Some(Cow::Owned(_)) = first {
            return merged;
        }
        for child in children {
            let shape = self.shape(owner, Some(&child), place);
            self.merge(&mut merged, shape);
        }
        merged
    }

    fn of_struct(&mut self, owner: Id, list: Option<&Properties>, place: Place<'_>) -> Shape {
        let stem = || place.tag.map_or("", Tag::base_name).to_ascii_lowercase();
        let id = self.id(match place.ty.and_then(PropertyType::struct_name) {
            Some(name) => Key::Named(name.to_owned()),
            None => Key::Inside(owner, stem(), place.is_map_value),
        });
        let record = &mut self.shapes.records[id];
        if let Some(package) = place.parameter(0).and_then(|named| named.parameters.first()) {
            record.package.get_or_insert_with(|| package.name().to_owned());
        }
        if let Some(guid) = place.parameter(1).and_then(|guid| guid.name().parse().ok()) {
            record.guid = guid;
        }
        // A struct of size zero is an instance without members; an empty container holds none.
        if list.is_some() || place.kind() == Kind::EMPTY {
            self.list(id, list.unwrap_or(&Properties::new()));
        }
        Shape::Struct(id)
    }

    pub fn unite_records(&mut self) {
        while let Some((one, other)) = self.unions.pop() {
            let mut pair = [one, other].map(|id| self.shapes.resolve(id));
            pair.sort_by_key(|id| (self.shapes.records[*id].type_name.is_none(), *id));
            let [kept, gone] = pair;
            if kept == gone {
                continue;
            }
            let emptied = Record { merged_into: Some(kept), ..Record::default() };
            let gone = std::mem::replace(&mut self.shapes.records[gone], emptied);
            for (name, member) in gone.members {
                let mut merged = self.shapes.records[kept].members.remove(&name).unwrap_or_default();
                merged.merge(member, &mut |ours, theirs| self.may_unite(ours, theirs));
                self.shapes.records[kept].members.insert(name, merged);
            }
            let kept = &mut self.shapes.records[kept];
            kept.instances += gone.instances;
            kept.sources.extend(gone.sources);
            kept.clashes.extend(gone.clashes);
            kept.layouts.extend(gone.layouts);
            kept.declared_in.extend(gone.declared_in);
        }
    }
}
