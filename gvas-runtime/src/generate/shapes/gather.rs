//! Merges one save into what is known.

use super::class_beside::{is_the_data_of_an_object, member_with_the_class};
use super::model::{Birth, EnumRecord, Id, Key, Record, Shape};
use super::{AddedSave, Shapes};
use crate::mappings::without_prefix;
use crate::property::retype::TypeName;
use crate::property::walk::Edge;
use crate::property::{Kind, Properties, Property, PropertyType, Tag, Value};
use crate::save::Save;
use crate::typed::Place;
use crate::typed::support::class_named_by;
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
        self.id_at(key, String::new)
    }

    fn id_at(&mut self, key: Key, place: impl FnOnce() -> String) -> Id {
        let Shapes { ids, records, births, version, .. } = &mut *self.shapes;
        let id = *ids.entry(key).or_insert_with_key(|key| {
            births.push(Birth { key: key.clone(), version: *version, place: place() });
            records.push(match key {
                Key::Class(name) => Record { class: Some(name.clone()), ..Record::default() },
                Key::Named(name) => Record { type_name: Some(name.clone()), ..Record::default() },
                Key::DataOf(name) => Record { data_of: Some(name.clone()), ..Record::default() },
                Key::Inside(..) => Record::default(),
            });
            records.len() - 1
        });
        self.shapes.resolve(id)
    }

    /// The record of a struct that nothing names.
    fn id_inside(&mut self, owner: Id, place: Place<'_>) -> Id {
        let stem = place.tag.map_or("", Tag::base_name);
        let side = match place.tag.map(|tag| tag.layout.kind()) {
            _ if place.is_map_value => "Value",
            Some(Kind::Map) => "Key",
            _ => "",
        };
        self.id_at(Key::Inside(owner, stem.to_ascii_lowercase(), place.is_map_value), || {
            format!("{stem} {side}")
        })
    }

    /// Adds a member to the record of the class that is named beside it. With `None` it is an ordinary member.
    fn of_a_class(
        &mut self,
        owner: Id,
        data: &Property,
        siblings: &Properties,
        label: Option<&Property>,
    ) -> Option<Shape> {
        let id = self.id_inside(owner, Place::of(&data.tag));
        let record = &mut self.shapes.records[id];
        if record.class_in.is_none() {
            record.class_in = Some(label?.tag.base_name().to_owned());
        }
        let name = record.class_in.as_deref()?;
        let label = label.filter(|label| label.tag.is_called(name));
        let label = label.or_else(|| siblings.iter().find(|member| member.tag.is_called(name)))?;
        let class = class_named_by(label.value())?;

        let own = self.id(Key::DataOf(class.clone()));
        self.shapes.records[id].by_class.insert(class, own);
        self.list(own, data.value().as_properties()?);
        Some(if matches!(data.value(), Value::Nested(_)) { Shape::Blob(id) } else { Shape::Struct(id) })
    }

    fn list(&mut self, id: Id, list: &Properties) {
        self.shapes.records[id].instances += 1;
        self.shapes.records[id].sources.insert(self.source);
        let mut present = HashSet::new();
        let mut stems = HashMap::new();
        // Only a generated module tells classes apart.
        let has_data = self.shapes.version.is_some() && list.iter().any(is_the_data_of_an_object);
        let label = has_data.then(|| member_with_the_class(list)).flatten();
        for property in list {
            let tag = &*property.tag;
            let name = property.name().to_ascii_lowercase();
            let is_data = has_data && is_the_data_of_an_object(property);
            let of_a_class = is_data.then(|| self.of_a_class(id, property, list, label)).flatten();
            let mut shape =
                of_a_class.unwrap_or_else(|| self.shape(id, Some(&property.value), Place::of(tag)));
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
                let id = self.id_inside(owner, place);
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
        let birth = (self.shapes.version, self.shapes.records.len(), self.shapes.enums.len());
        let record = self
            .shapes
            .enums
            .entry(name.to_owned())
            .or_insert_with(|| EnumRecord { birth, ..EnumRecord::default() });
        record.package = record.package.take().or(package.map(str::to_owned));
        if let Some(text) = text {
            let earlier = record.seen.len();
            record.seen.entry(without_prefix(text).to_owned()).or_insert(earlier);
        }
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
        let id = match place.ty.and_then(PropertyType::struct_name) {
            Some(name) => self.id(Key::Named(name.to_owned())),
            None => self.id_inside(owner, place),
        };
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
            kept.class_in = kept.class_in.take().or(gone.class_in);
            kept.by_class.extend(gone.by_class);
        }
    }
}
