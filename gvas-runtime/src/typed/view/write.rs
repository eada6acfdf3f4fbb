//! Makes a view from the fields of its type.

use super::{Fields, SMALLEST_PIECE, view_type};
use crate::cores;
use crate::error::{Error, ErrorKind, Result};
use crate::property::tag::Role;
use crate::property::{Properties, Property, PropertyType, Tag, Value};
use crate::typed::{Place, Seen, Tagged, Writing};
use crate::version::Versions;
use crate::wire::push_in_place;
use std::mem::ManuallyDrop;
use std::sync::Arc;

/// A view in the making. Its members gather in the memory that `seen` has for that.
pub struct ViewOut<'a> {
    versions: &'a Versions,
    seen: &'a Seen<'a>,
}

/// Adds the members of a view.
type AddMembers<'a> = &'a dyn Fn(&mut ViewOut<'_>) -> Result<()>;

/// The same for the element at a position.
type AddMembersAt<'a> = &'a (dyn Fn(usize, &mut ViewOut<'_>) -> Result<()> + Sync);

/// The view that `write` fills, in the blob that it was read from, if any.
#[inline]
pub fn write_view<T>(place: Place<'_>, writing: &mut Writing<'_>, write: AddMembers<'_>) -> Result<Value> {
    let content = ViewOut { versions: writing.versions, seen: writing.seen }.gather(write)?;
    match writing.notes.and_then(|notes| notes.shell.as_ref()) {
        Some(Value::Nested(shell)) => Ok(shell.holding(content)),
        _ if place.takes_a_view() => Ok(content),
        _ => Err(has_no_layout(std::any::type_name::<T>())),
    }
}

/// The fields would be written as tagged properties, which is not what the game reads.
#[cold]
fn has_no_layout(rust_type: &str) -> Error {
    let message =
        format!("no pack gives this property the layout `{rust_type}`; add one, or mark the field `binary`");
    Error::new(ErrorKind::Mismatch, message)
}

impl<'a> ViewOut<'a> {
    /// The struct of all the members that `write` adds.
    #[inline(never)]
    fn gather(&mut self, write: AddMembers<'_>) -> Result<Value> {
        let start = self.seen.views.borrow().members.len();
        let outcome = write(self);
        let members = self.seen.views.borrow_mut().members.split_off(start);
        outcome.map(|()| Value::Struct(Properties { items: members.into(), tail: None }))
    }

    #[inline(never)]
    fn tag_of(
        &self,
        name: &'static str,
        rust_type: &'static str,
        role: Role,
        ty: fn() -> Option<PropertyType>,
    ) -> Result<Arc<Tag>> {
        self.seen.views.borrow_mut().tags.get(name, rust_type, role, ty).map_err(|error| error.in_field(name))
    }

    #[inline(always)]
    fn push(&mut self, tag: Arc<Tag>, value: Result<Value>) -> Result<()> {
        let value = value.map_err(|error| error.in_field(tag.name()))?;
        let mut views = self.seen.views.borrow_mut();
        views.has_a_byte_array |= value.is_a_byte_array();
        push_in_place(&mut views.members, ManuallyDrop::new(Property { tag, value }), |members| {
            members.reserve(1)
        });
        Ok(())
    }

    fn writing(&self) -> Writing<'a> {
        Writing::new(self.versions, self.seen, None)
    }

    /// It is compiled once for each type, and not for each field.
    #[inline(never)]
    pub fn add<T: Tagged>(&mut self, name: &'static str, role: Role, field: &T) -> Result<()> {
        if !field.is_shown() {
            return Ok(());
        }
        let role = T::ROLE.unwrap_or(role);
        let tag = self.tag_of(name, std::any::type_name::<T>(), role, T::new_type)?;
        let value = field.to_value(Place::of(&tag), &mut self.writing());
        self.push(tag, value)
    }

    /// Shows two parallel fields as one array. Each of its structs has the members of a head, and then those of its element.
    pub fn add_parallel<H: Fields + Sync, T: Fields + Sync>(
        &mut self,
        name: &'static str,
        heads: &[H],
        elements: &[T],
    ) -> Result<()> {
        if heads.len() != elements.len() {
            let expected = format!("{} elements, one for each head", heads.len());
            return Err(Error::mismatch(expected, elements.len()).in_field(name));
        }
        let tag = self.tag_of(name, std::any::type_name::<Vec<T>>(), Role::Field, Vec::<T>::new_type)?;
        let add_members = |position: usize, view: &mut ViewOut<'_>| {
            heads[position].add_to_a_view(view)?;
            elements[position].add_to_a_view(view)
        };
        let wholes = self.gather_many(heads.len(), &add_members);
        self.push(tag, wholes.map(|wholes| Value::Array(wholes.into())))
    }

    /// A struct for each position below `count`.
    fn gather_many(&mut self, count: usize, write: AddMembersAt<'_>) -> Result<Vec<Value>> {
        let mut slots = cores::empty_slots(count)?;
        // With a save, this stays on one thread, since each thread would have to index that save's tags again.
        if count <= SMALLEST_PIECE || self.seen.has_a_save() {
            self.gather_into(&mut slots, 0, write)?;
            return Ok(cores::filled(slots));
        }
        let (versions, piece_size) = (self.versions, cores::piece_size(count, SMALLEST_PIECE));
        let outcomes = cores::map(slots.chunks_mut(piece_size).enumerate(), |(piece, slots)| {
            let no_save = Properties::new();
            let seen = Seen::new(&no_save);
            let outcome = ViewOut { versions, seen: &seen }.gather_into(slots, piece * piece_size, write);
            outcome.map(|()| seen.views.into_inner().has_a_byte_array)
        });
        for has_a_byte_array in outcomes {
            self.seen.views.borrow_mut().has_a_byte_array |= has_a_byte_array?;
        }
        Ok(cores::filled(slots))
    }

    fn gather_into(
        &mut self,
        slots: &mut [Option<Value>],
        first: usize,
        write: AddMembersAt<'_>,
    ) -> Result<()> {
        for (position, slot) in (first..).zip(slots) {
            let whole = self.gather(&|view| write(position, view));
            *slot = Some(whole.map_err(|error| error.in_element(position))?);
        }
        Ok(())
    }

    /// Adds the member for a variant that has fields.
    pub fn add_struct(&mut self, name: &'static str, write: AddMembers<'_>) -> Result<()> {
        let tag = self.tag_of(name, "", Role::Field, || Some(view_type()))?;
        let value = self.gather(write);
        self.push(tag, value)
    }

    /// Adds the members of a flattened type which has no fields of a layout.
    pub(in crate::typed) fn add_members_of<T: Tagged>(&mut self, field: &T) -> Result<()> {
        match field.to_value(Place::ROOT, &mut self.writing())? {
            Value::Struct(list) if list.tail.is_none() => {
                self.seen.views.borrow_mut().members.extend_from_slice(&list.items);
                Ok(())
            }
            other => Err(Error::mismatch("a struct to flatten", other.kind_name())),
        }
    }
}
