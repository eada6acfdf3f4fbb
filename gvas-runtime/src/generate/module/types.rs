//! Which structs are generated, and the Rust type of each field.

use super::migrate::EarlierNames;
use super::type_names::TypeNames;
use crate::generate::shapes::Shapes;
use crate::generate::shapes::model::{Id, RecordMember, Shape};
use crate::property::kind::type_names;
use crate::property::{Kind, PropertyType, Value, ValueLayout};
use std::collections::{BTreeSet, HashMap, HashSet};

/// A struct with more values than this inline, or nested deeper, is boxed where it is a field. That only
/// protects the stack. It is far above what games have, because a box that came with a new save would break programs.
const HEAVIEST_INLINE: usize = 2048;
const DEEPEST_INLINE: usize = 16;
/// Elements of a fixed array past this stay among the unknown properties.
const LONGEST_FIXED_ARRAY: i32 = 256;

pub(super) struct Types<'a> {
    shapes: &'a Shapes,
    /// The classes, then what they lead to.
    pub order: Vec<Id>,
    pub names: TypeNames,
    pub fields: HashMap<Id, Vec<RecordMember>>,
    /// Owners, and the structs that they hold in a `Box`.
    boxed: HashSet<(Id, Id)>,
    pub imports: BTreeSet<&'static str>,
}

/// How many elements a member has in Rust; more than one makes it a fixed array.
pub(super) fn length(member: &RecordMember) -> usize {
    member.counts.range(0..LONGEST_FIXED_ARRAY).next_back().map_or(1, |(last, _)| *last as usize + 1)
}

fn inline_struct(shape: &Shape) -> Option<Id> {
    match shape {
        Shape::Struct(id) | Shape::Blob(id) => Some(*id),
        Shape::Container(Kind::Optional, inner) => inner.first().and_then(inline_struct),
        _ => None,
    }
}

impl<'a> Types<'a> {
    /// `fields_of` gives the fields of a struct, from its id and the names that it has or once had in Rust.
    pub fn of(shapes: &'a Shapes, fields_of: &mut dyn FnMut(Id, [&str; 2]) -> Vec<RecordMember>) -> Self {
        let order = Vec::from_iter(shapes.classes().map(|(_, id)| id));
        let mut met: HashSet<_> = order.iter().copied().collect();
        let (fields, boxed, imports) = Default::default();
        let mut types = Self { shapes, order, names: TypeNames::of(shapes), fields, boxed, imports };
        let mut earlier = EarlierNames::of_the_classes(shapes);
        let mut done = 0;
        while let Some(&owner) = types.order.get(done) {
            let once = earlier.names.get(&owner).map_or("", String::as_str);
            let fields = fields_of(owner, [types.names.in_a_field(owner), once]);
            for field in &fields {
                for (id, side) in
                    field.shape.structs().into_iter().map(|(id, side)| (shapes.resolve(id), side))
                {
                    if met.insert(id) {
                        earlier.meet(shapes, id, owner, field, side);
                        types.order.push(id);
                    }
                }
            }
            types.order.extend(shapes.records[owner].by_class.values().filter(|id| met.insert(**id)));
            types.fields.insert(owner, fields);
            done += 1;
        }
        let mut weights = HashMap::new();
        for id in types.order.clone() {
            types.weigh(id, 0, &mut weights);
        }
        types
    }

    /// Counts the values that a struct holds inline, and boxes what is recursive, heavy or deep.
    fn weigh(&mut self, id: Id, depth: usize, weights: &mut HashMap<Id, usize>) -> usize {
        if let Some(weight) = weights.get(&id) {
            return *weight;
        }
        if depth > DEEPEST_INLINE {
            return usize::MAX;
        }
        // Met again before it is finished, it is recursive.
        weights.insert(id, usize::MAX);
        let parts: Vec<_> =
            self.fields[&id].iter().map(|field| (inline_struct(&field.shape), length(field))).collect();
        let mut total = 1;
        for (inner, length) in parts {
            // The variants of an enum of classes are boxed already.
            let inner = inner
                .map(|inner| self.shapes.resolve(inner))
                .filter(|inner| !self.names.of_classes.contains_key(inner));
            let weight = inner.map_or(1, |inner| self.weigh(inner, depth + 1, weights));
            let is_boxed = weight.saturating_mul(length) > HEAVIEST_INLINE;
            self.boxed.extend(inner.filter(|_| is_boxed).map(|inner| (id, inner)));
            total += if is_boxed { length } else { weight * length };
        }
        weights.insert(id, total);
        total
    }

    pub fn of_shape(&mut self, shape: &Shape, ty: Option<&PropertyType>, inline_in: Option<Id>) -> String {
        match shape {
            Shape::Unseen if ty.is_some_and(|ty| ty.name == "ByteProperty") => "u8".to_owned(),
            Shape::Unseen | Shape::Dynamic => self.imported("Value", "Value").to_owned(),
            Shape::Leaf(kind) | Shape::Number { kind, .. } => self.of_leaf(*kind),
            Shape::Enum(name) => name
                .as_ref()
                .and_then(|name| self.names.of_enums.get(name))
                .map_or("String", String::as_str)
                .to_owned(),
            Shape::Struct(id) | Shape::Blob(id) => {
                let id = self.shapes.resolve(*id);
                let is_boxed = inline_in.is_some_and(|owner| self.boxed.contains(&(owner, id)));
                let name = self.names.in_a_field(id);
                if is_boxed { format!("Box<{name}>") } else { name.to_owned() }
            }
            Shape::Container(kind, inner) => {
                let (outer, inline_in) = match kind {
                    Kind::Optional => ("Option", inline_in),
                    Kind::Set => (self.imported("typed::Set", "Set"), None),
                    Kind::Map => (self.imported("typed::Map", "Map"), None),
                    _ => ("Vec", None),
                };
                let parameter =
                    |(at, shape)| self.of_shape(shape, ty.and_then(|ty| ty.parameters.get(at)), inline_in);
                format!("{outer}<{}>", inner.iter().enumerate().map(parameter).collect::<Vec<_>>().join(", "))
            }
        }
    }

    fn of_leaf(&mut self, kind: Kind) -> String {
        if let Some(number) = kind.number_type() {
            return number.rust_name();
        }
        let name = match kind {
            Kind::Bool => "bool",
            Kind::Str => "String",
            Kind::Text => self.imported("property::Text", "Text"),
            Kind::GUID => "gvas_runtime::Guid",
            Kind::Native(native, _) => {
                let ty = (native.rust_type().replace(' ', "").replace("<FrameRate", "<structs::FrameRate"))
                    .replace("<FString", "<gvas_runtime::FString")
                    .replace("<Bool32", "<gvas_runtime::wire::Bool32");
                return format!("{}::{ty}", self.imported("structs", "structs"));
            }
            _ => self.imported("Value", "Value"),
        };
        name.to_owned()
    }

    fn imported(&mut self, path: &'static str, name: &'static str) -> &'static str {
        self.imports.insert(path);
        name
    }
}

/// Whether the Rust type alone makes a tag of this type, so that `property_type` is not needed.
pub(super) fn implies(shape: &Shape, ty: &PropertyType) -> bool {
    match shape {
        Shape::Unseen | Shape::Dynamic | Shape::Enum(None) => false,
        // A blob is never made anew, because what lies around its struct is not known.
        Shape::Blob(_) => true,
        Shape::Enum(Some(_)) => {
            ty.name == "EnumProperty"
                && ty.parameters.get(1).is_none_or(|integer| integer.name == "ByteProperty")
        }
        Shape::Struct(_) => ty.struct_name() != Some("InstancedStruct") && ty.name == "StructProperty",
        Shape::Leaf(kind) | Shape::Number { kind, .. } => {
            ValueLayout::of(*kind).shown_type().is_some_and(|usual| {
                usual.name == ty.name
                    && ty.parameters.first().is_none_or(|named| Some(named.name()) == usual.struct_name())
            })
        }
        Shape::Container(_, inner) => inner.iter().zip(&ty.parameters).all(|(shape, ty)| implies(shape, ty)),
    }
}

/// Whether the Rust type can have a tag of this type. An empty container has a tag too, and adds nothing to the shape.
pub(super) fn can_hold(shape: &Shape, ty: &PropertyType) -> bool {
    let stated = type_names().find(|(name, _)| ty.name == *name).map(|(_, kind)| kind);
    let is_a_float = |kind: Kind| matches!(kind, Kind::Float | Kind::Double);
    match (shape, stated.map(|kind| if ty.name == "ByteProperty" { Kind::Byte } else { kind })) {
        (Shape::Container(kind, inner), Some(stated)) => {
            *kind == stated && inner.iter().zip(&ty.parameters).all(|(shape, ty)| can_hold(shape, ty))
        }
        (Shape::Number { kind, is_mixed }, Some(stated)) if stated.number_type().is_some() => {
            stated.number_type() == kind.number_type()
                || (*is_mixed && is_a_float(stated) == is_a_float(*kind))
        }
        (Shape::Number { .. }, Some(_)) => false,
        (Shape::Leaf(Kind::Str) | Shape::Enum(_), Some(stated)) => {
            Value::string_of(stated).is_some() || matches!(stated, Kind::Byte | Kind::AnyLazy)
        }
        (Shape::Leaf(Kind::Bool), Some(stated)) => stated == Kind::Bool,
        (Shape::Struct(_), Some(stated)) => stated == Kind::List,
        _ => true,
    }
}
