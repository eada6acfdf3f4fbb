//! Reads the fields of a struct from the properties that are bound to them.

use super::binding::Binding;
use super::rest::{Kept, KeptProperty};
use super::schema::{Converter, Field, Record, Schema, in_property};
use super::{Bindings, Place, Reading, Rest, ShallowList, Unread};
use crate::error::{Error, ErrorKind, Result};
use crate::property::{InstancedStruct, Kind, Opaque, Properties, Property, Value};
use crate::version::Versions;
use std::sync::Arc;

/// A list whose properties have been matched with a struct's cells.
pub struct Members<'a> {
    binding: Arc<Binding>,
    list: &'a [Property],
    /// The properties of which the list has only the place, each after its position.
    unread: &'a [(usize, Box<dyn Unread + 'a>)],
    /// The value that the list is or is in; `None` for the root.
    holder: Option<&'a Value>,
    tail: Option<&'a Opaque>,
    versions: &'a Versions,
    bindings: Option<&'a Bindings>,
    kept: Vec<(usize, KeptProperty)>,
    /// The first error of an optional field. An early return after each of a hundred fields takes long to compile, so the
    /// later ones are just left empty, and the caller looks here once.
    failure: Option<Error>,
}

#[inline(never)]
pub fn read_struct<T: Record>(value: &Value, place: Place<'_>, reading: &mut Reading<'_>) -> Result<T> {
    let shallow = reading.unread.take().map(Unread::members).transpose()?;
    Members::of_either(T::SCHEMA, shallow.as_ref(), value, place, reading)?.read_all()
}

pub fn read_members<T: Record>(list: &Properties, reading: &mut Reading<'_>) -> Result<T> {
    Members::of_list(T::SCHEMA, list, reading)?.read_all()
}

/// Reads each element of a fixed array.
pub fn each<T, const N: usize>(read: impl FnMut(usize) -> Result<T>) -> Result<[T; N]> {
    let elements = (0..N).map(read).collect::<Result<Vec<_>>>()?;
    elements.try_into().map_err(|found: Vec<T>| Error::mismatch(N, found.len()))
}

impl<'a> Members<'a> {
    #[inline(never)]
    fn of_either(
        schema: &'static Schema,
        shallow: Option<&'a ShallowList<'a>>,
        value: &'a Value,
        place: Place<'_>,
        reading: &Reading<'a>,
    ) -> Result<Self> {
        match shallow {
            Some(ShallowList { list, unread }) => {
                Ok(Self { unread, ..Self::of_list(schema, list, reading)? })
            }
            None => Self::of_value(schema, value, place, reading),
        }
    }

    #[inline]
    fn of_value(
        schema: &'static Schema,
        value: &'a Value,
        place: Place<'_>,
        reading: &Reading<'a>,
    ) -> Result<Self> {
        let members = match (value, value.content()) {
            (Value::Optional(_), _) => None,
            (_, Value::Struct(list)) => Some(Self::of_list(schema, list, reading)?),
            (_, content) if content.kind() == Kind::EMPTY => {
                Some(Self::new(Binding::new(schema, &Properties::new(), reading.versions)?, reading))
            }
            _ => None,
        };
        let members = members.ok_or_else(|| {
            let error = place.mismatch("a struct of properties", value);
            if value.is_a_byte_array() { error.not_expanded() } else { error }
        })?;
        Ok(Self { holder: Some(value), ..members })
    }

    fn of_list(schema: &'static Schema, list: &'a Properties, reading: &Reading<'a>) -> Result<Self> {
        let binding = match reading.bindings {
            Some(known) => known.get(schema, list, reading.versions)?,
            None => Binding::new(schema, list, reading.versions)?,
        };
        Ok(Self { list: &list.items, tail: list.tail(), ..Self::new(binding, reading) })
    }

    fn new(binding: Arc<Binding>, reading: &Reading<'a>) -> Self {
        let Reading { versions, bindings, .. } = *reading;
        Self {
            binding,
            list: &[],
            unread: &[],
            holder: None,
            tail: None,
            versions,
            bindings,
            kept: Vec::new(),
            failure: None,
        }
    }

    #[inline]
    fn read_all<T: Record>(mut self) -> Result<T> {
        let mut outcome = T::read_fields(&mut self);
        if let Some(failure) = self.failure {
            outcome = Err(failure);
        }
        outcome
    }

    fn field(&self, field: usize) -> &'static Field {
        &self.binding.schema.fields[field]
    }

    /// Reads a flattened struct from the properties that it takes.
    pub fn flattened<T: Record>(&self, flattened: usize) -> Result<T> {
        let lent = (0..self.list.len())
            .filter(|position| self.binding.members[*position].lent_to == Some(flattened));
        let list: Properties = lent.map(|position| self.copy_of(position)).collect();
        read_members(&list, &mut Reading::with(self.versions, self.bindings))
    }

    /// Whether the gate of a field is open, or the save has its property all the same.
    pub fn is_open(&self, field: usize) -> bool {
        let field = self.field(field);
        field.is_open(self.versions) || self.binding.past_their_gates.contains(&field.first_cell)
    }

    #[inline]
    fn position_of(&self, field: usize, index: usize) -> Option<usize> {
        self.binding.positions[self.field(field).first_cell + index].filter(|_| self.failure.is_none())
    }

    /// It is compiled once for each type, and not for each field.
    #[inline(never)]
    pub fn optional<T>(&mut self, field: usize, index: usize, converter: fn() -> Converter<T>) -> Option<T> {
        let position = self.position_of(field, index)?;
        let converter = converter();
        // Most of a world's records may be empty, and an error for each would cost more than all the rest.
        if converter.is_a_struct && self.binding.schema.keeps_misfits && is_empty(&self.list[position]) {
            self.pass_on_or_keep(field, index);
            return None;
        }
        self.read(field, position, converter).map_err(|error| self.fail(field, index, error)).ok()
    }

    #[inline(never)]
    pub fn required<T>(&mut self, field: usize, index: usize, converter: fn() -> Converter<T>) -> Result<T> {
        let position = self.position_of(field, index).ok_or_else(|| self.missing(field, index))?;
        self.read(field, position, converter())
            .map_err(|error| in_property(error, self.list[position].name(), index))
    }

    #[inline]
    fn unread_at(&self, position: usize) -> Option<&'a dyn Unread> {
        let found = self.unread.binary_search_by_key(&position, |(at, _)| *at).ok()?;
        Some(&*self.unread[found].1)
    }

    /// If an unread property cannot be read, the whole result is given up, so its stand-in will do.
    #[inline(never)]
    fn copy_of(&self, position: usize) -> Property {
        let whole = self.unread_at(position).and_then(|unread| unread.whole().ok());
        whole.unwrap_or_else(|| self.list[position].clone())
    }

    #[inline]
    fn read<T>(&mut self, field: usize, position: usize, converter: Converter<T>) -> Result<T> {
        let mut reading = Reading::with(self.versions, self.bindings);
        reading.class = self.field(field).class_in.map(|name| self.class_in(name));
        reading.unread = self.unread_at(position);
        let whole = reading.unread.take_if(|_| !converter.takes_parts).map(|_| self.copy_of(position));
        let property = whole.as_ref().unwrap_or(&self.list[position]);
        let value = (converter.read)(&property.value, Place::of(&property.tag), &mut reading);
        if let Some(notes) = reading.notes.filter(|_| value.is_ok()) {
            self.kept.push((position, KeptProperty::Notes(notes)));
        }
        value
    }

    #[inline(never)]
    fn class_in(&self, name: &str) -> Option<&'a Value> {
        self.list.iter().find(|member| member.tag.is_called(name)).map(Property::value)
    }

    #[cold]
    fn fail(&mut self, field: usize, index: usize, error: Error) {
        if self.binding.schema.keeps_misfits && error.kind() != ErrorKind::Limit {
            return self.pass_on_or_keep(field, index);
        }
        let name = self.position_of(field, index).map_or("", |position| self.list[position].name());
        self.failure = Some(in_property(error, name, index));
    }

    /// A property may have had its later type before the gate of that type opens, so a later field of its name is tried.
    /// If no field can read the property, it is a misfit of the one whose gate is open.
    fn pass_on_or_keep(&mut self, field: usize, index: usize) {
        let (own, fields) = (self.field(field), self.binding.schema.fields);
        let Some(position) = self.position_of(field, index) else { return };
        self.unread_at(position).into_iter().for_each(Unread::give_up);
        if own.has_a_namesake {
            let is_a_namesake = |other: &&Field| other.name == own.name && index < other.cells;
            let heir = fields[field + 1..].iter().find(is_a_namesake);
            let open = fields.iter().filter(is_a_namesake).find(|other| other.is_open(self.versions));
            let [old_cell, new_cell] =
                [own, heir.or(open).unwrap_or(own)].map(|field| field.first_cell + index);
            if old_cell != new_cell {
                Arc::make_mut(&mut self.binding).pass_on(old_cell, new_cell, self.versions);
            }
            if heir.is_some() {
                return;
            }
        }
        let property = &self.list[position];
        let kept =
            if is_empty(property) { KeptProperty::Empty } else { KeptProperty::Misfit(property.clone()) };
        self.kept.push((position, kept));
    }

    #[cold]
    fn missing(&self, field: usize, index: usize) -> Error {
        let message = "the property is missing; the engine omits one that equals its class default, \
                       so make the field an `Option` or give it a `default`";
        in_property(Error::new(ErrorKind::NotFound, message), self.field(field).name, index)
    }

    /// Called after every field has been read.
    pub fn rest(&mut self) -> Rest {
        if self.binding.has_unbound_members {
            for position in (0..self.list.len()).filter(|position| self.binding.is_unbound(*position)) {
                self.kept.push((position, KeptProperty::Unbound(self.copy_of(position))));
            }
        }
        let is_a_plain_list = matches!(self.holder, None | Some(Value::Struct(_))) && self.tail.is_none();
        let kept = (!is_a_plain_list || !self.kept.is_empty()).then(|| {
            self.kept.sort_unstable_by_key(|(position, _)| *position);
            Box::new(Kept {
                members: std::mem::take(&mut self.kept),
                tail: self.tail.cloned().map(Box::new),
                wrapper: self.holder.and_then(emptied_wrapper),
                was_empty: self.holder.is_some_and(|holder| holder.content().kind() == Kind::EMPTY),
            })
        });
        Rest { binding: Some(self.binding.clone()), kept }
    }
}

fn is_empty(property: &Property) -> bool {
    property.bytes().is_some_and(<[u8]>::is_empty)
}

fn emptied_wrapper(holder: &Value) -> Option<Value> {
    let emptied = |inner: &Value| emptied_wrapper(inner).unwrap_or_else(|| Properties::new().into());
    match holder {
        Value::Instanced(instance) => {
            Some(InstancedStruct { head: instance.head.clone(), value: Properties::new().into() }.into())
        }
        Value::Nested(blob) => Some(blob.holding(emptied(&blob.content))),
        _ => None,
    }
}
