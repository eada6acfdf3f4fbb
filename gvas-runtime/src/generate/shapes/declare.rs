//! Merges mappings into what is known. Where saves of the same version show another type, they win.

use super::Shapes;
use super::gather::Gatherer;
use super::model::{Id, Key, RecordMember, Shape};
use crate::mappings::{DeclaredMember, DeclaredStruct, Mappings};
use crate::property::retype::TypeName;
use crate::property::tag::is_listed;
use crate::property::{Kind, PropertyType, Value};

impl Shapes {
    /// Every struct and class of some mappings, to [`diff`](Self::diff) with others. Each has only the members that
    /// it does not inherit, so that a change is listed once.
    pub fn of_mappings(mappings: &Mappings) -> Self {
        let mut shapes = Self::new();
        let mut declarer = Declarer::new(&mut shapes, mappings);
        for declared in mappings.structs() {
            let id = declarer.gatherer.id(Key::Named(declared.name().to_owned()));
            // Of several with one name, only the first can be compared.
            if declarer.gatherer.shapes.records[id].declared_in.is_empty() {
                declarer.add_members(id, declared.own_members());
            }
        }
        shapes
    }

    /// What some mappings declare for the classes and structs of these saves, to [`diff`](Self::diff) with them.
    pub fn as_declared_by(&self, mappings: &Mappings) -> Self {
        let mut shapes = Self::new();
        let mut gatherer = Gatherer::new(&mut shapes);
        for key in self.ids.keys().filter(|key| !matches!(key, Key::Inside(..))) {
            gatherer.id(key.clone());
        }
        shapes.add_mappings(mappings);
        shapes
    }

    /// Completes each struct that is known, and adds the structs that their members lead to.
    pub(crate) fn add_mappings(&mut self, mappings: &Mappings) -> Agreement {
        let mut declarer = Declarer::new(self, mappings);
        let mut id = 0;
        while id < declarer.gatherer.shapes.records.len() {
            if let Some(declared) = declarer.find(id) {
                let record = &mut declarer.gatherer.shapes.records[id];
                record.package = record.package.take().or(declared.package().map(str::to_owned));
                declarer.add_members(id, declared.members());
            }
            id += 1;
        }
        declarer.gatherer.unite_records();
        let agreement = declarer.agreement;
        for (name, record) in &mut self.enums {
            record.package =
                record.package.take().or(mappings.package_of_enum(name, None).map(str::to_owned));
            record.declared.extend(mappings.enumerators(name).into_iter().flatten().map(str::to_owned));
        }
        agreement
    }
}

/// Of the members that both the saves and the mappings of a version have, how many have the same type in both.
#[derive(Clone, Copy, Default)]
pub(crate) struct Agreement {
    pub same: usize,
    pub different: usize,
}

struct Declarer<'a> {
    gatherer: Gatherer<'a>,
    mappings: &'a Mappings,
    agreement: Agreement,
}

impl<'a> Declarer<'a> {
    fn new(shapes: &'a mut Shapes, mappings: &'a Mappings) -> Self {
        Self { gatherer: Gatherer::new(shapes), mappings, agreement: Agreement::default() }
    }

    fn find(&self, id: Id) -> Option<DeclaredStruct<'a>> {
        let record = &self.gatherer.shapes.records[id];
        let of_the_class = record.class.as_deref().and_then(|class| TypeName::of_path(class).package);
        self.mappings.find_struct(record.short_name()?, record.package.as_deref().or(of_the_class))
    }

    fn add_members(&mut self, id: Id, members: impl Iterator<Item = DeclaredMember<'a>>) {
        let version = self.gatherer.shapes.version.unwrap_or(0);
        self.gatherer.shapes.records[id].declared_in.insert(version);
        for declared in members {
            let key = declared.name.to_ascii_lowercase();
            let mut member = self.gatherer.shapes.records[id].members.remove(&key).unwrap_or_default();
            let mut own = member.by_version.remove(&version).unwrap_or_default();
            if !own.is_declared {
                self.complete(&mut own, &declared.ty);
                self.gatherer.merge(&mut member.shape, own.shape.clone());
                member.types.extend(own.types.iter().cloned());
                member.counts.entry(i32::from(declared.length.max(1)) - 1).or_default();
                member.is_declared = true;
            }
            if member.names.is_empty() {
                member.names.insert(declared.name.to_owned());
            }
            member.by_version.insert(version, own);
            self.gatherer.shapes.records[id].members.insert(key, member);
        }
    }

    /// `member` is what the saves of this version show, which may be nothing.
    fn complete(&mut self, member: &mut RecordMember, ty: &PropertyType) {
        member.is_declared = true;
        if member.types.is_empty() {
            member.types.insert(ty.clone());
        } else if member.types.iter().any(|seen| seen.refined_by(ty).is_none()) {
            self.agreement.different += 1;
            return;
        } else {
            self.agreement.same += 1;
        }
        let mut shape = self.shape_of(ty);
        self.gatherer.merge(&mut shape, member.shape.clone());
        if !shape.any(&|shape| *shape == Shape::Dynamic) {
            member.shape = shape;
        }
    }

    fn shape_of(&mut self, ty: &PropertyType) -> Shape {
        match Kind::of_type(ty, None, false) {
            Kind::List => {
                let Some(TypeName { name, package }) = TypeName::of_type(ty) else { return Shape::Unseen };
                let id = self.gatherer.id(Key::Named(name.to_owned()));
                let record = &mut self.gatherer.shapes.records[id];
                record.package = record.package.take().or(package.map(str::to_owned));
                Shape::Struct(id)
            }
            Kind::Enum => self.gatherer.of_enum(Some(ty), None),
            kind if kind.parameter_count() > 0 => {
                Shape::Container(kind, ty.parameters.iter().map(|inner| self.shape_of(inner)).collect())
            }
            kind if kind.number_type().is_some() => Shape::Number { kind, is_mixed: false },
            kind if Value::string_of(kind).is_some() => Shape::Leaf(Kind::Str),
            // Only a save shows whether these are property lists.
            Kind::Native(..) if is_listed(ty) => Shape::Unseen,
            Kind::Native(native, _) => Shape::Leaf(Kind::native(native)),
            kind @ (Kind::Bool | Kind::Text) => Shape::Leaf(kind),
            _ => Shape::Unseen,
        }
    }
}
