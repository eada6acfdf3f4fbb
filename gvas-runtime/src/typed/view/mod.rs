//! Views: a `Wire` type shown as an ordinary struct, with a member for each field.
//!
//! This is what `#[derive(Fields)]` calls. A view is made whole after a read, and taken back whole
//! before a write, so nothing that works on the tree has to know a user's types.

mod read;
#[doc(hidden)]
pub(super) mod shown;
mod write;

pub use read::{ViewIn, read_view};
pub use write::{ViewOut, write_view};

use super::{Place, Reading, Seen, Tagged, Writing};
use crate::error::{Error, Result};
use crate::property::declaration::{Declaration, DeclaredField};
use crate::property::tag::Role;
use crate::property::{Properties, PropertyType, Value};
use crate::version::Versions;
use crate::wire::{Reader, Wire, Writer};

/// A [`Wire`] struct or enum that paths, JSON, `diff` and `replace` can see into. Derive it, and give the
/// type to a [`Pack`](crate::Pack).
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not show its fields",
    label = "a pack needs a struct with named fields",
    note = "add `#[derive(Wire, Fields)]` to the type; if it is a tuple struct of one field, give that field a name"
)]
pub trait Fields: Tagged {
    /// The type's name, by which the JSON form refers to it.
    const NAME: &'static str;

    #[doc(hidden)]
    type Payloads;
}

pub(super) const NEEDS_A_PACK: &str =
    "open the save with a `Codec` whose pack has the layout, or mark the field `binary`";

/// Parallel fields are shown and taken back on all cores, in pieces of at least this many elements.
const SMALLEST_PIECE: usize = 4096;

/// The type of a view: a struct with no name.
pub fn view_type() -> PropertyType {
    PropertyType::leaf("StructProperty")
}

/// The type of an enum whose variants hold nothing.
pub fn variant_type() -> PropertyType {
    PropertyType::leaf("EnumProperty")
}

/// The view of a value that `reader` has just read.
pub(crate) fn view_of<T: Tagged>(value: &T, reader: &mut Reader<'_>) -> Result<Value> {
    with_the_memory_of(reader, &|writing| value.to_value(Place::ROOT, writing))
}

fn with_the_memory_of(
    reader: &mut Reader<'_>,
    make: &dyn Fn(&mut Writing<'_>) -> Result<Value>,
) -> Result<Value> {
    let no_save = Properties::new();
    let mut seen = Seen::new(&no_save);
    std::mem::swap(seen.views.get_mut(), &mut reader.memory.tags.views);
    let view = make(&mut Writing::new(reader.versions(), &seen, None));
    std::mem::swap(seen.views.get_mut(), &mut reader.memory.tags.views);
    reader.memory.has_met_a_byte_array |= std::mem::take(&mut reader.memory.tags.views.has_a_byte_array);
    view
}

pub(crate) fn value_of_view<T: Tagged>(view: &Value, versions: &Versions) -> Result<T> {
    T::from_value(view, Place::ROOT, &mut Reading::new(versions))
}

/// The context of a `tagged` field: a `Tagged` struct that is a property list on the wire.
#[derive(Clone, Copy)]
pub struct AsList;

/// Reads a `tagged` field.
pub fn read_as_list<T: Tagged>(reader: &mut Reader<'_>) -> Result<T> {
    let start = reader.position();
    let list = Properties::read(reader, ())?;
    T::from_members(&list, &mut Reading::new(reader.versions())).map_err(|error| error.at(start))
}

/// Writes a `tagged` field.
pub fn write_as_list<T: Tagged>(value: &T, writer: &mut Writer<'_>) -> Result<()> {
    let no_save = Properties::new();
    match value.to_value(Place::ROOT, &mut Writing::new(writer.versions(), &Seen::new(&no_save), None))? {
        Value::Struct(list) => list.write(writer, ()),
        other => Err(Error::mismatch("a struct of properties", other.kind_name())),
    }
}

#[doc(hidden)]
impl Declaration {
    pub fn field<T: Tagged>(mut self, name: &'static str, role: Role) -> Self {
        let rust_type = std::any::type_name::<T>();
        let role = T::ROLE.unwrap_or(role);
        self.fields.push(DeclaredField { name, role, rust_type, ty: T::new_type, inside: T::declaration });
        self
    }

    pub fn parallel<H: Fields, T: Fields>(mut self, name: &'static str) -> Self {
        let inside = || Self::default().flatten::<H>().flatten::<T>();
        let rust_type = std::any::type_name::<Vec<T>>();
        self.fields.push(DeclaredField {
            name,
            role: Role::Field,
            rust_type,
            ty: Vec::<T>::new_type,
            inside,
        });
        self
    }

    pub fn variant(mut self, name: &'static str, inside: fn() -> Self) -> Self {
        self.fields.push(DeclaredField {
            name,
            role: Role::Field,
            rust_type: "",
            ty: || Some(view_type()),
            inside,
        });
        self
    }

    pub fn flatten<T: Tagged>(mut self) -> Self {
        self.fields.extend(T::declaration().fields);
        self
    }
}
