//! Turns the fields of a struct back into a list.

use super::rest::KeptProperty;
use super::schema::{Converter, Field, Record, Schema, in_property};
use super::{Place, Rest, Seen, Writing};
use crate::error::{Error, ErrorKind, Result};
use crate::property::kind::{is_a_known_type, type_names};
use crate::property::tag::TagFormat;
use crate::property::tag::record::NATIVE;
use crate::property::{
    InstancedStruct, Kind, Properties, Property, PropertyType, Tag, Value, ValueLayout, base_name,
};
use crate::structs::Empty;
use crate::version::Versions;
use std::sync::Arc;

/// A list in the making.
pub struct Output<'a> {
    schema: &'static Schema,
    rest: &'a Rest,
    place: Place<'a>,
    versions: &'a Versions,
    tag_format: TagFormat,
    seen: &'a Seen<'a>,
    /// For each cell, what the file had there.
    bound: Vec<Option<&'a KeptProperty>>,
    written: Vec<Option<Property>>,
    /// What the flattened structs have written.
    lent: Vec<Property>,
}

pub fn write_struct<T: Record>(record: &T, place: Place<'_>, writing: &mut Writing<'_>) -> Result<Value> {
    let mut output = Output::new(T::SCHEMA, record.rest(), place, writing)?;
    record.write_fields(&mut output)?;
    output.finish()
}

impl<'a> Output<'a> {
    fn new(
        schema: &'static Schema,
        rest: Option<&'a Rest>,
        place: Place<'a>,
        writing: &Writing<'a>,
    ) -> Result<Self> {
        let refuse = |why: &str| Error::new(ErrorKind::Refused, format!("`{}` {why}", schema.rust_name));
        let rest = rest.ok_or_else(|| refuse("is `read_only`; writing it would drop unknown properties"))?;
        if rest.0.as_ref().is_some_and(|kept| kept.owner != schema.rust_name) {
            return Err(refuse("holds the `Rest` of another type"));
        }
        let mut bound = vec![None; schema.cells()];
        for member in rest.members() {
            if let KeptProperty::Bound { cell, .. }
            | KeptProperty::Empty { cell, .. }
            | KeptProperty::Misfit { cell, .. } = member
            {
                *bound.get_mut(*cell).ok_or_else(|| refuse("holds the `Rest` of another type"))? =
                    Some(member);
            }
        }
        let instance = match rest.0.as_ref().and_then(|kept| kept.wrapper.as_deref()) {
            Some(Value::Instanced(instance)) => Some(instance.head.struct_name()),
            _ => schema.type_name.filter(|_| place.kind() == Kind::Instanced),
        };
        let place = Place { instance, ..place };
        let written = vec![None; bound.len()];
        let versions = writing.versions;
        Ok(Self {
            schema,
            rest,
            place,
            versions,
            tag_format: TagFormat::of(versions),
            seen: writing.seen,
            bound,
            written,
            lent: Vec::new(),
        })
    }

    pub fn is_open(&self, field: usize) -> bool {
        let field = &self.schema.fields[field];
        field.is_open(self.versions) || self.is_past_its_gate(field)
    }

    /// Whether the field was read from a save that had its property although the gate was closed.
    fn is_past_its_gate(&self, field: &Field) -> bool {
        let kept = self.rest.0.as_ref().filter(|kept| kept.owner == self.schema.rust_name);
        kept.is_some_and(|kept| kept.past_their_gates.contains(&field.first_cell))
    }

    pub fn flatten<T: Record>(&mut self, inner: &T) -> Result<()> {
        let mut output =
            Output::new(T::SCHEMA, inner.rest(), self.place, &Writing::new(self.versions, self.seen, None))?;
        output.place = self.place;
        inner.write_fields(&mut output)?;
        let earlier = self.lent.len();
        for property in output.in_order() {
            let mut taken = self.written.iter().flatten().chain(&self.lent[..earlier]);
            if taken.any(|other| other.tag.is_named(property.name(), property.tag.index())) {
                let message = "a field of this struct and one of a flattened struct both bind this property";
                return Err(Error::new(ErrorKind::Duplicate, message).in_field(property.name()));
            }
            self.lent.push(property);
        }
        Ok(())
    }

    pub fn put<T>(
        &mut self,
        field: usize,
        index: usize,
        value: Option<&T>,
        is_default: bool,
        codec: Converter<T>,
    ) -> Result<()> {
        let Some(value) = value else { return Ok(()) };
        let write = |place: Place<'_>, writing: &mut Writing<'_>| (codec.write)(value, place, writing);
        let source =
            ErasedField { write: &write, new_type: codec.new_type, is_binary: codec.is_binary, is_default };
        let field = &self.schema.fields[field];
        self.put_cell(field, index, &source).map_err(|error| in_property(error, field.name, index))
    }

    fn put_cell(&mut self, field: &Field, index: usize, source: &ErasedField<'_>) -> Result<()> {
        let is_past_its_gate = self.is_past_its_gate(field);
        if !field.is_open(self.versions) && !is_past_its_gate {
            let may_go = source.is_default || field.is_droppable;
            return if may_go {
                Ok(())
            } else {
                Err(Error::new(ErrorKind::Version, field.range.why_closed(self.versions)))
            };
        }
        if self.is_hidden(field) && !is_past_its_gate {
            let message = "two fields bind this property under these versions, and only the first is read; \
                           give the older one `until`";
            return if source.is_default { Ok(()) } else { Err(Error::new(ErrorKind::Version, message)) };
        }
        let cell = field.first_cell + index;
        let (mut tag, notes) = match self.bound[cell] {
            Some(KeptProperty::Bound { tag, notes, .. }) => (tag.clone(), notes.as_deref()),
            _ if source.is_default => return Ok(()),
            Some(KeptProperty::Empty { property, .. }) => (property.tag.clone(), None),
            Some(KeptProperty::Misfit { property, .. }) => {
                let message = format!(
                    "the save has this property as a `{}` that the field could not read, and setting the field would replace it",
                    property.tag.ty.summary()
                );
                return Err(Error::new(ErrorKind::Refused, message));
            }
            _ => (Arc::new(self.new_tag(field, index, source)?), None),
        };
        // The tag of a field in a view is never written.
        if tag.role.is_none() && !tag.has_format(self.tag_format) {
            // A tag from before UE 5.4 may say too little for a later save; the Rust type says the rest.
            let moved = source.encoded(&tag, self.versions);
            tag = Arc::new(moved.or_else(|_| self.tag_from_type(tag.name(), tag.index(), field, source))?);
        }
        let value = (source.write)(Place::of(&tag), &mut Writing::new(self.versions, self.seen, notes))?;
        // A struct of size zero has gained a member, or the reverse.
        if tag.layout.kind() != value.kind() && [tag.layout.kind(), value.kind()].contains(&Kind::EMPTY) {
            let layout =
                if value.kind() == Kind::EMPTY { ValueLayout::of(Kind::EMPTY) } else { tag.declared };
            if matches!(tag.declared.kind(), Kind::List | Kind::Native(..)) {
                Arc::make_mut(&mut tag).layout = layout;
            }
        }
        self.written[cell] = Some(Property { tag, value });
        Ok(())
    }

    /// Whether an earlier field has the same name and a gate that is open too, or another has taken its property.
    fn is_hidden(&self, field: &Field) -> bool {
        let has_taken_it = |other: &Field| other.name == field.name && self.is_past_its_gate(other);
        if field.range.is_gated() && self.schema.fields.iter().any(has_taken_it) {
            return true;
        }
        let mut earlier = self.schema.fields.iter().take_while(|earlier| !std::ptr::eq(*earlier, field));
        field.range.is_gated()
            && earlier.any(|earlier| {
                earlier.name.eq_ignore_ascii_case(field.name) && earlier.is_open(self.versions)
            })
    }

    /// Takes after another element of the fixed array, then after another struct of this type.
    fn new_tag(&self, field: &Field, index: usize, source: &ErasedField<'_>) -> Result<Tag> {
        let index = i32::try_from(index).map_err(|_| Error::mismatch("a 32-bit index", index))?;
        let neighbour = self.bound[field.first_cell..][..field.cells].iter().flatten().next();
        let is_renewed = || self.schema.fields.iter().filter(|other| other.name == field.name).count() > 1;
        let like = self.seen.like(self.place, field);
        let name = match (neighbour.map(|member| member.tag()), like) {
            // Two gated fields share this name, so the save's tag may have the other one's type.
            (None, Some(like)) if is_renewed() => like.name(),
            (Some(like), _) | (None, Some(like)) if like.role.is_some() => return Ok(like.clone()),
            (Some(like), _) | (None, Some(like)) => {
                return like.clone().with_index(index).encoded_for(self.versions);
            }
            (None, None) if base_name(field.name) == field.name && self.is_blueprint() => {
                let message = "a Blueprint member's name ends in a suffix that cannot be invented, and no such \
                               struct in this save has the member; give the full `name`";
                return Err(Error::new(ErrorKind::NotFound, message));
            }
            (None, None) => field.name,
        };
        self.tag_from_type(name, index, field, source)
    }

    fn tag_from_type(&self, name: &str, index: i32, field: &Field, source: &ErasedField<'_>) -> Result<Tag> {
        let earlier =
            field.earlier_types.iter().find(|(_, range)| range.is_open(self.versions)).map(|(ty, _)| *ty);
        let stated = earlier.or(field.property_type).map(str::parse::<PropertyType>).transpose()?;
        if let Some(error) = stated.as_ref().and_then(unknown_name_in).filter(|_| !source.is_opaque(self)) {
            return Err(error);
        }
        let ty = match stated.or_else(source.new_type) {
            Some(ty) => ty,
            None => (source.write)(
                Place::untagged(ValueLayout::UNKNOWN),
                &mut Writing::new(self.versions, self.seen, None),
            )?
            .shown_type()
            .ok_or_else(|| {
                let message =
                    "a new tag needs a type; give the field a `property_type`, or its type a `type_name`";
                Error::new(ErrorKind::Mismatch, message)
            })?,
        };
        let tag =
            source.encoded(&Tag::new(name, ty).with_index(index).into_new(self.versions), self.versions);
        tag.map_err(|error| error.with_hint("see `type_name`, `package` and `property_type`"))
    }

    fn is_blueprint(&self) -> bool {
        let is_own_list = self.place.tag.is_some();
        (is_own_list && self.schema.package.is_some_and(|package| package.starts_with("/Game/")))
            || self.rest.members().iter().any(|member| member.tag().base_name() != member.tag().name())
            || self.seen.has_suffixes(self.place)
    }

    /// The properties in the order that the file had, and then the new ones.
    fn in_order(&mut self) -> Vec<Property> {
        let mut items = Vec::with_capacity(self.rest.members().len());
        for member in self.rest.members() {
            items.extend(match member {
                KeptProperty::Unknown(property) | KeptProperty::Misfit { property, .. } => {
                    Some(property.clone())
                }
                KeptProperty::Bound { cell, .. } => self.written[*cell].take(),
                KeptProperty::Empty { cell, property } => {
                    self.written[*cell].take().or_else(|| Some(property.clone()))
                }
                KeptProperty::Lent(tag) => {
                    let position =
                        self.lent.iter().position(|lent| lent.tag.is_named(tag.name(), tag.index()));
                    position.map(|position| self.lent.remove(position))
                }
                // Left behind by a removal, it would take the removed one's place.
                KeptProperty::Shadowed { cell, property } => {
                    self.written[*cell].is_some().then(|| property.clone())
                }
            });
        }
        items.extend(self.written.drain(..).flatten());
        items.append(&mut self.lent);
        items
    }

    fn finish(mut self) -> Result<Value> {
        let items = self.in_order();
        let kept = self.rest.0.as_deref();
        let content = match kept {
            Some(kept) if kept.was_empty && items.is_empty() => Empty {}.into(),
            _ => Value::Struct(Properties {
                items: items.into(),
                tail: kept.and_then(|kept| kept.tail.clone()),
            }),
        };
        let schema = self.schema;
        let kind = self.place.kind();
        match (kept.and_then(|kept| kept.wrapper.as_deref()), schema.package.zip(schema.type_name)) {
            (Some(wrapper), _) if kind != Kind::List => {
                let mut wrapper = wrapper.clone();
                *wrapper.content_mut() = content;
                Ok(wrapper)
            }
            (None, Some((package, name))) if kind == Kind::Instanced => {
                Ok(InstancedStruct::new(format!("{package}.{name}"), content).into())
            }
            (None, _) if kind == Kind::Array && self.place.tag.is_some_and(|tag| tag.role.is_none()) => {
                let message = format!(
                    "this property is a byte array, and a new `{}` lacks the bytes around its fields; clone one from the save",
                    schema.rust_name
                );
                Err(Error::new(ErrorKind::Mismatch, message))
            }
            _ => Ok(content),
        }
    }
}

/// The error for a stated type in which some name is none of the engine's.
fn unknown_name_in(ty: &PropertyType) -> Option<Error> {
    let ty = ty.sides().into_iter().find(|ty| !is_a_known_type(ty.name()))?;
    let nearest = type_names()
        .map(|(known, _)| known)
        .min_by_key(|known| strsim::damerau_levenshtein(known, ty.name()))?;
    let message =
        format!("`{}` in `property_type` is not a known type; did you mean `{nearest}`?", ty.name());
    Some(Error::new(ErrorKind::Mismatch, message))
}

/// A field's value with its type erased, so that the rules above are compiled once.
struct ErasedField<'a> {
    write: &'a dyn Fn(Place<'_>, &mut Writing<'_>) -> Result<Value>,
    new_type: fn() -> Option<PropertyType>,
    is_binary: bool,
    is_default: bool,
}

impl ErasedField<'_> {
    /// Only such a value can be written under a type of the game's own.
    fn is_opaque(&self, output: &Output<'_>) -> bool {
        let written = (self.write)(
            Place::untagged(ValueLayout::UNKNOWN),
            &mut Writing::new(output.versions, output.seen, None),
        );
        matches!(written, Ok(Value::Opaque(_)))
    }

    fn encoded(&self, tag: &Tag, versions: &Versions) -> Result<Tag> {
        let mut tag = tag.encoded_for(versions)?;
        if !(self.is_binary && tag.declared.recurses()) {
            return Ok(tag);
        }
        // Since UE 5.4 a tag says that its struct has a binary layout.
        tag.options.flags = tag.options.flags.map(|flags| flags | NATIVE);
        tag.declare();
        tag.encoded_for(versions)
    }
}
