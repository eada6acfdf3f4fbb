//! Views: a `Wire` type shown as an ordinary struct, with a member for each field.
//!
//! This is what `#[derive(Fields)]` calls. A view is made whole after a read, and taken back whole
//! before a write, so nothing that works on the tree has to know a user's types.

use super::{Place, Reading, Seen, Tagged, Writing};
use crate::error::{Error, ErrorKind, Result};
use crate::property::declaration::{Declaration, DeclaredField};
use crate::property::tag::Role;
use crate::property::{Kind, Nested, Properties, Property, PropertyType, Value};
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
}

pub(super) const NEEDS_A_PACK: &str =
    "open the save with a `Codec` whose pack has the layout, or mark the field `binary`";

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
    let no_save = Properties::new();
    let seen = Seen::new(&no_save);
    seen.field_tags.replace(std::mem::take(&mut reader.memory.tags.of_fields));
    let view = value.to_value(Place::ROOT, &mut Writing::new(reader.versions(), &seen, None));
    reader.memory.tags.of_fields = seen.field_tags.into_inner();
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

/// A view that is being taken back.
#[derive(Clone, Copy)]
pub struct ViewIn<'a> {
    members: &'a Properties,
    versions: &'a Versions,
    /// The names of the type's own fields, once they are known.
    own: &'a [&'a str],
    /// The struct that this one is flattened into. Its fields take their members first.
    outer: Option<&'a ViewIn<'a>>,
    /// Whether the members that no field takes are for another struct.
    is_shared: bool,
}

/// Runs `read` on the members of a view, and notes any blob around it.
pub fn read_view<T>(
    value: &Value,
    place: Place<'_>,
    reading: &mut Reading<'_>,
    read: impl FnOnce(ViewIn<'_>) -> Result<T>,
) -> Result<T> {
    let Value::Struct(members) = value.content() else {
        let error = place.mismatch("the fields of a layout", value);
        let is_undecoded = value.is_a_byte_array() || value.kind() == Kind::Unknown;

        return Err(if is_undecoded { error.with_hint(NEEDS_A_PACK) } else { error });
    };
    if let Value::Nested(blob) = value {
        let shell = Nested {
            content: Properties::new().into(),
            frame: blob.frame.clone(),
            may_resize: blob.may_resize,
        };
        reading.notes().shell = Some(Value::Nested(Box::new(shell)));
    }
    read(ViewIn::of(members, reading.versions))
}

impl<'a> ViewIn<'a> {
    fn of(members: &'a Properties, versions: &'a Versions) -> Self {
        Self { members, versions, own: &[], outer: None, is_shared: false }
    }

    fn takes(&self, member: &Property) -> bool {
        self.own.iter().any(|name| member.tag.name == *name) || self.leaves_to_the_outer(member)
    }

    fn leaves_to_the_outer(&self, member: &Property) -> bool {
        self.outer.is_some_and(|outer| outer.takes(member))
    }

    /// The members that are left for a flattened type which has no fields of a layout.
    pub(super) fn into_list<T: Tagged>(self) -> Result<T> {
        let others = self.members.iter().filter(|member| !self.takes(member));
        let list = Properties { items: others.cloned().collect(), tail: self.members.tail.clone() };
        T::from_list(list, &mut Reading::new(self.versions))
    }

    /// Refuses whatever no field would take, since writing would drop it.
    pub fn fields(self, own: &'a [&'a str], has_flattened: bool) -> Result<Self> {
        let mut counts = vec![0; own.len()];
        let has_flattened = has_flattened || self.is_shared;
        for member in self.members.iter().filter(|member| !self.leaves_to_the_outer(member)) {
            let message = match own.iter().position(|name| member.tag.name == *name) {
                Some(field) if counts[field] > 0 => "this field is given twice",
                Some(field) => {
                    counts[field] += 1;
                    continue;
                }
                None if has_flattened => continue,
                None => "this binary layout has no such field",
            };
            return Err(Error::new(ErrorKind::Mismatch, message).in_field(member.name()));
        }
        if self.members.tail.is_some() && !has_flattened {
            return Err(Error::new(
                ErrorKind::Mismatch,
                "a binary layout has no place for bytes after its fields",
            ));
        }
        Ok(Self { own, ..self })
    }

    /// The field of this name, if the view has it.
    pub fn optional<T: Tagged>(self, name: &str) -> Result<Option<T>> {
        let member =
            self.members.iter().find(|member| member.tag.name == name && !self.leaves_to_the_outer(member));
        let read = |member: &Property| {
            T::from_value(&member.value, Place::of(&member.tag), &mut Reading::new(self.versions))
        };
        member.map(read).transpose().map_err(|error| error.in_field(name))
    }

    /// The same for a field that cannot be absent.
    pub fn required<T: Tagged>(self, name: &str) -> Result<T> {
        let is_missing = || crate::property::unfold::field_left_out().in_field(name);
        self.optional(name)?.or_else(T::when_not_shown).ok_or_else(is_missing)
    }

    /// The field that takes all the members which are not the struct's own.
    pub fn flattened<T: Tagged>(self) -> Result<T> {
        T::from_view(ViewIn { own: &[], outer: Some(&self), ..self })
    }

    /// Two parallel fields, from the one array that shows each head together with its element.
    pub fn parallel<H: Fields, T: Fields>(self, name: &str) -> Result<(Vec<H>, Vec<T>)> {
        let member = self.members.iter().find(|member| member.tag.name == name);
        let shown = &member.ok_or_else(|| crate::property::unfold::field_left_out().in_field(name))?.value;
        let array =
            shown.as_array().ok_or_else(|| Error::mismatch("Array", shown.kind_name()).in_field(name))?;
        let of_a_head = Vec::from_iter(H::declaration().fields.iter().map(|field| field.name));
        let split = |whole: ViewIn<'_>| {
            Ok((
                H::from_view(ViewIn { is_shared: true, ..whole })?,
                ViewIn { own: &of_a_head, ..whole }.flattened()?,
            ))
        };
        let pair = |(position, whole): (usize, std::borrow::Cow<'_, Value>)| {
            read_view(&whole, Place::ROOT, &mut Reading::new(self.versions), split)
                .map_err(|error| error.in_element(position).in_field(name))
        };
        array.iter().enumerate().map(pair).collect()
    }

    /// The position of the variant that the one member is named after.
    pub fn variant(self, names: &[&str]) -> Result<usize> {
        let position = match &self.members.items[..] {
            [only] => names.iter().position(|name| only.tag.name == *name),
            _ => None,
        };
        position.ok_or_else(|| {
            Error::new(ErrorKind::Mismatch, format!("expected one member, named one of {}", names.join(", ")))
        })
    }

    /// Runs `read` on the fields of that variant.
    pub fn inside<T>(self, read: impl FnOnce(ViewIn<'_>) -> Result<T>) -> Result<T> {
        let Property { tag, value } = &self.members.items[0];
        read_view(value, Place::of(tag), &mut Reading::new(self.versions), read)
            .map_err(|error| tag.locate(error))
    }
}

/// A view in the making.
pub struct ViewOut<'a> {
    members: Vec<Property>,
    versions: &'a Versions,
    seen: &'a Seen<'a>,
}

/// The view that `write` fills, in the blob that it was read from, if any.
pub fn write_view<T>(
    place: Place<'_>,
    writing: &mut Writing<'_>,
    write: impl FnOnce(&mut ViewOut<'_>) -> Result<()>,
) -> Result<Value> {
    let mut view = ViewOut { members: Vec::new(), versions: writing.versions, seen: writing.seen };
    write(&mut view)?;
    let content = Value::Struct(view.members.into_iter().collect());
    match writing.notes.and_then(|notes| notes.shell.as_ref()) {
        Some(Value::Nested(shell)) => Ok(Value::Nested(Box::new(Nested { content, ..Nested::clone(shell) }))),
        _ if place.takes_a_view() => Ok(content),
        // The fields would be written as tagged properties, which is not what the game reads.
        _ => {
            let message = format!(
                "no pack gives this property the layout `{}`; add one, or mark the field `binary`",
                std::any::type_name::<T>()
            );
            Err(Error::new(ErrorKind::Mismatch, message))
        }
    }
}

impl ViewOut<'_> {
    pub fn add<T: Tagged>(&mut self, name: &'static str, role: Role, field: &T) -> Result<()> {
        if !field.is_shown() {
            return Ok(());
        }
        let role = if T::IS_UNKNOWN { Role::Unknown } else { role };
        let in_field = |error: Error| error.in_field(name);
        let tag = self
            .seen
            .field_tags
            .borrow_mut()
            .get(name, std::any::type_name::<T>(), role, T::new_type)
            .map_err(in_field)?;
        let value = field
            .to_value(Place::of(&tag), &mut Writing::new(self.versions, self.seen, None))
            .map_err(in_field)?;
        self.members.push(Property { tag, value });
        Ok(())
    }

    /// Shows two parallel fields as one array. Each of its structs has the members of a head, and then those of its element.
    pub fn add_parallel<H: Fields, T: Fields>(
        &mut self,
        name: &'static str,
        heads: &[H],
        elements: &[T],
    ) -> Result<()> {
        if heads.len() != elements.len() {
            return Err(Error::mismatch(
                format_args!("{} elements, one for each head", heads.len()),
                elements.len(),
            )
            .in_field(name));
        }
        let rust_type = std::any::type_name::<Vec<T>>();
        let tag = self.seen.field_tags.borrow_mut().get(name, rust_type, Role::Field, Vec::<T>::new_type)?;
        let whole = |(position, (head, element)): (usize, (&H, &T))| {
            let join = |view: &mut ViewOut<'_>| view.flatten(head).and_then(|()| view.flatten(element));
            write_view::<T>(Place::ROOT, &mut Writing::new(self.versions, self.seen, None), join)
                .map_err(|error| error.in_element(position).in_field(name))
        };
        let wholes = heads.iter().zip(elements).enumerate().map(whole).collect::<Result<Vec<_>>>()?;
        self.members.push(Property { tag, value: Value::Array(wholes.into()) });
        Ok(())
    }

    pub fn add_struct(
        &mut self,
        name: &'static str,
        write: impl FnOnce(&mut ViewOut<'_>) -> Result<()>,
    ) -> Result<()> {
        let tag = self.seen.field_tags.borrow_mut().get(name, "", Role::Field, || Some(view_type()))?;
        let value = write_view::<()>(Place::ROOT, &mut Writing::new(self.versions, self.seen, None), write);
        self.members.push(Property { tag, value: value.map_err(|error| error.in_field(name))? });
        Ok(())
    }

    pub fn flatten<T: Tagged>(&mut self, field: &T) -> Result<()> {
        match field.to_value(Place::ROOT, &mut Writing::new(self.versions, self.seen, None))? {
            Value::Struct(list) if list.tail.is_none() => self.members.extend(list.into_vec()),
            other => return Err(Error::mismatch("a struct to flatten", other.kind_name())),
        }
        Ok(())
    }
}

#[doc(hidden)]
impl Declaration {
    pub fn field<T: Tagged>(mut self, name: &'static str, role: Role) -> Self {
        let rust_type = std::any::type_name::<T>();
        let role = if T::IS_UNKNOWN { Role::Unknown } else { role };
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
