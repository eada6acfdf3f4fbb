//! Turns the fields of a struct back into a list.

use super::binding::Member;
use super::rest::KeptProperty;
use super::schema::{Converter, Field, Record, Schema, in_property};
use super::{Place, Rest, Seen, Writing};
use crate::error::{Error, ErrorKind, Result};
use crate::property::kind::{is_a_known_type, type_names};
use crate::property::tag::TagFormat;
use crate::property::tag::record::NATIVE;
use crate::property::{
    Array, InstancedStruct, Kind, Properties, Property, PropertyType, Tag, Value, ValueLayout, base_name,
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
    /// For each property that the file had, what is written in its place.
    written: Vec<Option<Property>>,
    /// The properties that the file lacked.
    added: Vec<Property>,
    /// What the flattened structs have written.
    lent: Vec<Property>,
    /// The first error. The later fields are passed over, which compiles faster than a return after each.
    failure: Option<Error>,
}

#[inline]
pub fn write_struct<T: Record>(record: &T, place: Place<'_>, writing: &mut Writing<'_>) -> Result<Value> {
    write_any_struct(T::SCHEMA, record.rest(), &|output| record.write_fields(output), place, writing)
}

type WriteFields<'a> = &'a dyn Fn(&mut Output<'_>);

#[inline(never)]
fn write_any_struct(
    schema: &'static Schema,
    rest: Option<&Rest>,
    write_fields: WriteFields<'_>,
    place: Place<'_>,
    writing: &Writing<'_>,
) -> Result<Value> {
    let mut output = Output::new(schema, rest, place, writing)?;
    write_fields(&mut output);
    output.finish()
}

impl<'a> Output<'a> {
    #[inline]
    fn new(
        schema: &'static Schema,
        rest: Option<&'a Rest>,
        place: Place<'a>,
        writing: &Writing<'a>,
    ) -> Result<Self> {
        let refuse = |why: &str| Error::new(ErrorKind::Refused, format!("`{}` {why}", schema.rust_name));
        let rest = rest.ok_or_else(|| refuse("is `read_only`; writing it would drop unknown properties"))?;
        let is_the_same = |other: &Schema| {
            std::ptr::eq(other, schema)
                || (other.rust_name == schema.rust_name && other.cells() == schema.cells())
        };
        if rest.binding.as_ref().is_some_and(|binding| !is_the_same(binding.schema)) {
            return Err(refuse("holds the `Rest` of another type"));
        }
        let instance = match rest.kept.as_ref().and_then(|kept| kept.wrapper.as_ref()) {
            Some(Value::Instanced(instance)) => Some(instance.head.struct_name()),
            _ => schema.type_name.filter(|_| place.kind() == Kind::Instanced),
        };
        let Writing { versions, seen, .. } = *writing;
        Ok(Self {
            schema,
            rest,
            place: Place { instance, ..place },
            versions,
            tag_format: *seen.tag_format.get_or_init(|| TagFormat::of(versions)),
            seen,
            written: rest.members().iter().map(|_| None).collect(),
            added: Vec::new(),
            lent: Vec::new(),
            failure: None,
        })
    }

    pub fn is_open(&self, field: usize) -> bool {
        let field = &self.schema.fields[field];
        field.is_open(self.versions) || self.is_past_its_gate(field)
    }

    /// Whether the field was read from a save that had its property although the gate was closed.
    fn is_past_its_gate(&self, field: &Field) -> bool {
        self.rest.binding.as_ref().is_some_and(|binding| binding.past_their_gates.contains(&field.first_cell))
    }

    pub fn flatten<T: Record>(&mut self, inner: &T) {
        if self.failure.is_none() {
            self.failure = self.lend_to(T::SCHEMA, inner.rest(), &|output| inner.write_fields(output)).err();
        }
    }

    fn lend_to(
        &mut self,
        schema: &'static Schema,
        rest: Option<&Rest>,
        write_fields: WriteFields<'_>,
    ) -> Result<()> {
        let mut output =
            Output::new(schema, rest, self.place, &Writing::new(self.versions, self.seen, None))?;
        output.place = self.place;
        write_fields(&mut output);
        let earlier = self.lent.len();
        for property in output.in_order()? {
            let mut taken = self.written.iter().flatten().chain(&self.added).chain(&self.lent[..earlier]);
            if taken.any(|other| other.tag.is_named(property.name(), property.tag.index())) {
                let message = "a field of this struct and one of a flattened struct both bind this property";
                return Err(Error::new(ErrorKind::Duplicate, message).in_field(property.name()));
            }
            self.lent.push(property);
        }
        Ok(())
    }

    /// It is compiled once for each type, and not for each field.
    #[inline(never)]
    pub fn put<T>(
        &mut self,
        field: usize,
        index: usize,
        value: Option<&T>,
        is_default: bool,
        converter: fn() -> Converter<T>,
    ) {
        let Some(value) = value else { return };
        let Converter { write, new_type, is_binary, .. } = converter();
        let write = |place: Place<'_>, writing: &mut Writing<'_>| write(value, place, writing);
        self.put_erased(field, index, &ErasedField { write: &write, new_type, is_binary, is_default });
    }

    #[inline(never)]
    fn put_erased(&mut self, field: usize, index: usize, source: &ErasedField<'_>) {
        let field = &self.schema.fields[field];
        if self.failure.is_none()
            && let Err(error) = self.put_cell(field, index, source)
        {
            self.failure = Some(in_property(error, field.name, index));
        }
    }

    #[inline]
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
        if field.has_a_namesake && self.is_hidden(field) && !is_past_its_gate {
            let message = "two fields bind this property under these versions, and only the first is read; \
                           give the older one `until`";
            return if source.is_default { Ok(()) } else { Err(Error::new(ErrorKind::Version, message)) };
        }
        let rest = self.rest;
        let position = rest.position_of(field.first_cell + index);
        let (mut tag, notes) = match position.map(|at| (&rest.members()[at].tag, rest.kept_at(at))) {
            Some((tag, None)) => (tag.clone(), None),
            Some((tag, Some(KeptProperty::Notes(notes)))) => (tag.clone(), Some(&**notes)),
            _ if source.is_default => return Ok(()),
            Some((tag, Some(KeptProperty::Empty))) => (tag.clone(), None),
            Some((_, Some(KeptProperty::Misfit(property)))) => {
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
        match position {
            Some(position) => self.written[position] = Some(Property { tag, value }),
            None => self.added.push(Property { tag, value }),
        }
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
    #[inline(never)]
    fn new_tag(&self, field: &Field, index: usize, source: &ErasedField<'_>) -> Result<Tag> {
        let index = i32::try_from(index).map_err(|_| Error::mismatch("a 32-bit index", index))?;
        let neighbour = (0..field.cells).find_map(|index| self.rest.position_of(field.first_cell + index));
        let is_renewed = || self.schema.fields.iter().filter(|other| other.name == field.name).count() > 1;
        let like = self.seen.like(self.place, field);
        let name = match (neighbour.map(|position| &*self.rest.members()[position].tag), like) {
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

    #[inline(never)]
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
            || self.rest.members().iter().any(|member| member.tag.base_name() != member.tag.name())
            || self.seen.has_suffixes(self.place)
    }

    /// The properties in the order that the file had, and then the new ones.
    #[inline]
    fn in_order(&mut self) -> Result<Vec<Property>> {
        self.failure.take().map_or(Ok(()), Err)?;
        let (members, mut written) = (self.rest.members(), std::mem::take(&mut self.written));
        for (position, kept) in self.rest.kept_members() {
            let Member { tag, cell, .. } = &members[*position];
            // Left behind by a removal, an earlier property of the same name would take the removed one's place.
            let is_removed = |cell| {
                let last = self.rest.position_of(cell);
                last.is_some_and(|last| {
                    written[last].is_none()
                        && matches!(self.rest.kept_at(last), None | Some(KeptProperty::Notes(_)))
                })
            };
            written[*position] = match kept {
                KeptProperty::Unbound(_) if cell.is_some_and(is_removed) => continue,
                KeptProperty::Unbound(property) | KeptProperty::Misfit(property) => Some(property.clone()),
                KeptProperty::Empty if written[*position].is_none() => {
                    Some(Property { tag: tag.clone(), value: Array::new().into() })
                }
                KeptProperty::Empty | KeptProperty::Notes(_) => continue,
            };
        }
        if !self.lent.is_empty() {
            for (member, place) in
                members.iter().zip(&mut written).filter(|(member, _)| member.lent_to.is_some())
            {
                let is_it = |lent: &Property| lent.tag.is_named(member.tag.name(), member.tag.index());
                *place = self.lent.iter().position(is_it).map(|position| self.lent.remove(position));
            }
        }
        #[allow(
            clippy::filter_map_identity,
            reason = "unlike `flatten`, this collects into the same allocation"
        )]
        let mut items: Vec<_> = written.into_iter().filter_map(|property| property).collect();
        items.append(&mut self.added);
        items.append(&mut self.lent);
        Ok(items)
    }

    #[inline]
    fn finish(mut self) -> Result<Value> {
        let items = self.in_order()?;
        let kept = self.rest.kept.as_deref();
        let content = match kept {
            Some(kept) if kept.was_empty && items.is_empty() => Empty {}.into(),
            _ => Value::Struct(Properties {
                items: items.into(),
                tail: kept.and_then(|kept| kept.tail.clone()),
            }),
        };
        let schema = self.schema;
        let kind = self.place.kind();
        match (kept.and_then(|kept| kept.wrapper.as_ref()), schema.package.zip(schema.type_name)) {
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
