//! Binds the properties of a list to the fields of a struct.

use super::context::Notes;
use super::rest::{Kept, KeptProperty};
use super::schema::{Converter, Field, Record, Schema, in_property};
use super::{Place, Reading, Rest};
use crate::error::{Error, ErrorKind, Result};
use crate::property::{InstancedStruct, Kind, Properties, Tag, Value, base_name};
use crate::version::Versions;

/// A list whose properties have been matched with a struct's cells.
pub struct Members<'a> {
    schema: &'static Schema,
    list: &'a Properties,
    /// The value that the list is or is in; `None` for the root.
    holder: Option<&'a Value>,
    versions: &'a Versions,
    /// For each cell, the position of its property.
    positions: Vec<Option<usize>>,
    /// For each property, the cell that its name leads to.
    cells: Vec<Option<usize>>,
    notes: Vec<Option<Box<Notes>>>,
    /// For each property, the flattened struct that takes it. Empty if there is none.
    lent_to: Vec<Option<usize>>,
    /// The cells whose property does not fit, and is kept.
    misfits: Vec<usize>,
}

pub fn read_struct<T: Record>(value: &Value, place: Place<'_>, reading: &mut Reading<'_>) -> Result<T> {
    let empty = Properties::new();
    let list = match (value, value.content()) {
        (Value::Optional(_), _) => None,
        (_, Value::Struct(list)) => Some(list),
        (_, content) => (content.kind() == Kind::EMPTY).then_some(&empty),
    };
    let list = list.ok_or_else(|| {
        let error = place.mismatch("a struct of properties", value);
        if value.is_a_byte_array() { error.not_expanded() } else { error }
    })?;
    T::read_fields(&mut Members::bind(T::SCHEMA, list, Some(value), reading.versions)?)
}

pub fn read_members<T: Record>(list: &Properties, reading: &mut Reading<'_>) -> Result<T> {
    T::read_fields(&mut Members::bind(T::SCHEMA, list, None, reading.versions)?)
}

/// Reads each element of a fixed array.
pub fn each<T, const N: usize>(read: impl FnMut(usize) -> Result<T>) -> Result<[T; N]> {
    let elements = (0..N).map(read).collect::<Result<Vec<_>>>()?;
    elements.try_into().map_err(|found: Vec<T>| Error::mismatch(N, found.len()))
}

impl<'a> Members<'a> {
    fn bind(
        schema: &'static Schema,
        list: &'a Properties,
        holder: Option<&'a Value>,
        versions: &'a Versions,
    ) -> Result<Self> {
        let members = Self::match_names(schema, list, holder, versions)?;
        // What a pack shows around the properties is no property.
        let is_a_part = |position: usize| list.items[position].tag.role.is_some_and(|role| role.is_a_part());
        let is_unknown = |position: &usize| !members.is_taken(*position) && !is_a_part(*position);
        match (0..list.len()).find(|position| schema.denies_unknown && is_unknown(position)) {
            Some(position) => {
                let message = format!("`{}` has no field for this property", schema.rust_name);
                Err(Error::new(ErrorKind::Mismatch, message).in_field(list.items[position].name()))
            }
            None => Ok(members),
        }
    }

    fn match_names(
        schema: &'static Schema,
        list: &'a Properties,
        holder: Option<&'a Value>,
        versions: &'a Versions,
    ) -> Result<Self> {
        let positions = vec![None; schema.cells()];
        let cells = vec![None; list.len()];
        let mut members = Self {
            schema,
            list,
            holder,
            versions,
            positions,
            cells,
            notes: vec![None; list.len()],
            lent_to: Vec::new(),
            misfits: Vec::new(),
        };
        for (position, property) in list.iter().enumerate() {
            let name = property.name();
            if let Some(cell) = members.cell_of(&property.tag, |field| field.name.eq_ignore_ascii_case(name))
            {
                members.cells[position] = Some(cell);
                members.positions[cell] = Some(position);
            }
        }
        members.bind_by_stem(|field, stem| field.stem.is_some_and(|own| own.eq_ignore_ascii_case(stem)))?;
        members
            .bind_by_stem(|field, stem| field.rust_name.is_some_and(|own| own.eq_ignore_ascii_case(stem)))?;
        members.bind_by_stem(|field, stem| {
            field.aliases.iter().any(|alias| base_name(alias).eq_ignore_ascii_case(stem))
        })?;
        for (flattened, inner) in schema.flattened.iter().enumerate() {
            let inner = Self::match_names(inner, list, None, versions)?;
            members.lent_to.resize(list.len(), None);
            for position in 0..list.len() {
                if inner.is_taken(position) && !members.is_taken(position) {
                    members.lent_to[position] = Some(flattened);
                }
            }
        }
        Ok(members)
    }

    fn is_taken(&self, position: usize) -> bool {
        self.cells[position].is_some() || self.lent_to.get(position).is_some_and(Option::is_some)
    }

    /// Reads a flattened struct from the properties that it takes.
    pub fn flattened<T: Record>(&self, flattened: usize) -> Result<T> {
        let lent = self.list.iter().zip(&self.lent_to).filter(|(_, taker)| **taker == Some(flattened));
        let list: Properties = lent.map(|(property, _)| property.clone()).collect();
        read_members(&list, &mut Reading::new(self.versions))
    }

    /// A better name has already taken its cell, and keeps it.
    fn bind_by_stem(&mut self, has_stem: fn(&Field, &str) -> bool) -> Result<()> {
        if self.cells.iter().all(Option::is_some) {
            return Ok(());
        }
        let exact = self.positions.clone();
        for (position, property) in self.list.iter().enumerate() {
            let stem = property.tag.base_name();
            let cell = self.cell_of(&property.tag, |field| has_stem(field, stem));
            let Some(cell) = cell.filter(|&cell| exact[cell].is_none() && self.cells[position].is_none())
            else {
                continue;
            };
            let earlier =
                self.positions[cell].replace(position).map(|earlier| self.list.items[earlier].name());
            if let Some(earlier) = earlier.filter(|earlier| !earlier.eq_ignore_ascii_case(property.name())) {
                let message =
                    format!("`{stem}` could be `{earlier}` or `{}`; give the full `name`", property.name());
                return Err(Error::new(ErrorKind::Ambiguous, message));
            }
            self.cells[position] = Some(cell);
        }
        Ok(())
    }

    fn cell_of(&self, tag: &Tag, is_named: impl Fn(&Field) -> bool) -> Option<usize> {
        let mut named = self.schema.fields.iter().filter(|field| is_named(field));
        let open = named.clone().find(|field| field.is_open(self.versions));
        // A gate between two known versions of a game is a guess for any save in between, so the save outranks it.
        let field = open.or_else(|| named.next().filter(|_| self.schema.keeps_misfits))?;
        usize::try_from(tag.index())
            .ok()
            .filter(|&index| index < field.cells)
            .map(|index| field.first_cell + index)
    }

    /// Whether the gate of a field is open, or the save has its property all the same.
    pub fn is_open(&self, field: usize) -> bool {
        let field = &self.schema.fields[field];
        field.is_open(self.versions)
            || self.positions[field.first_cell..][..field.cells].iter().any(Option::is_some)
    }

    pub fn optional<T>(&mut self, field: usize, index: usize, codec: Converter<T>) -> Result<Option<T>> {
        match self.read(field, index, codec) {
            Err(error) if self.schema.keeps_misfits && error.kind() != ErrorKind::Limit => {
                self.pass_on_or_keep(field, index);
                Ok(None)
            }
            outcome => outcome,
        }
    }

    /// A property may have had its later type before the gate of that type opens, so a later field of its name is tried.
    /// If no field can read the property, it is a misfit of the one whose gate is open.
    fn pass_on_or_keep(&mut self, field: usize, index: usize) {
        let own = &self.schema.fields[field];
        let is_a_namesake = |other: &&Field| other.name == own.name && index < other.cells;
        let heir = self.schema.fields[field + 1..].iter().find(is_a_namesake);
        let open = self.schema.fields.iter().filter(is_a_namesake).find(|other| other.is_open(self.versions));
        let [old_cell, new_cell] = [own, heir.or(open).unwrap_or(own)].map(|field| field.first_cell + index);
        if old_cell != new_cell {
            self.positions[new_cell] = self.positions[old_cell].take();
            self.cells
                .iter_mut()
                .filter(|cell| **cell == Some(old_cell))
                .for_each(|cell| *cell = Some(new_cell));
        }
        self.misfits.extend(heir.is_none().then_some(new_cell));
    }

    fn read<T>(&mut self, field: usize, index: usize, codec: Converter<T>) -> Result<Option<T>> {
        let Some(position) = self.positions[self.schema.fields[field].first_cell + index] else {
            return Ok(None);
        };
        let property = &self.list.items[position];
        let mut reading = Reading::new(self.versions);
        let value = (codec.read)(&property.value, Place::of(&property.tag), &mut reading);
        self.notes[position] = reading.notes;
        value.map(Some).map_err(|error| in_property(error, property.name(), index))
    }

    pub fn required<T>(&mut self, field: usize, index: usize, codec: Converter<T>) -> Result<T> {
        self.read(field, index, codec)?.ok_or_else(|| self.missing(field, index))
    }

    #[cold]
    fn missing(&self, field: usize, index: usize) -> Error {
        let message = "the property is missing; the engine omits one that equals its class default, \
                       so make the field an `Option` or give it a `default`";
        in_property(Error::new(ErrorKind::NotFound, message), self.schema.fields[field].name, index)
    }

    /// Called after every field has been read.
    pub fn rest(&mut self) -> Rest {
        let fields = self.schema.fields.iter().enumerate();
        let past_their_gates =
            fields.filter(|(position, field)| !field.is_open(self.versions) && self.is_open(*position));
        let past_their_gates = past_their_gates.map(|(_, field)| field.first_cell).collect();
        let members = self.list.iter().enumerate().map(|(position, property)| match self.cells[position] {
            None if self.lent_to.get(position).is_some_and(Option::is_some) => {
                KeptProperty::Lent(property.tag.clone())
            }
            None => KeptProperty::Unknown(property.clone()),
            Some(cell) if self.misfits.contains(&cell) && property.bytes().is_some_and(<[u8]>::is_empty) => {
                KeptProperty::Empty { cell, property: property.clone() }
            }
            Some(cell) if self.misfits.contains(&cell) => {
                KeptProperty::Misfit { cell, property: property.clone() }
            }
            Some(cell) if self.positions[cell] == Some(position) => {
                KeptProperty::Bound { cell, tag: property.tag.clone(), notes: self.notes[position].take() }
            }
            Some(cell) => KeptProperty::Shadowed { cell, property: property.clone() },
        });
        Rest(Some(Box::new(Kept {
            owner: self.schema.rust_name,
            past_their_gates,
            members: members.collect(),
            tail: self.list.tail.clone(),
            wrapper: self.holder.and_then(emptied_wrapper).map(Box::new),
            was_empty: self.holder.is_some_and(|holder| holder.content().kind() == Kind::EMPTY),
        })))
    }
}

fn emptied_wrapper(holder: &Value) -> Option<Value> {
    let nothing = Value::Struct(Properties::new());
    match holder {
        Value::Instanced(instance) => {
            Some(InstancedStruct { head: instance.head.clone(), value: nothing }.into())
        }
        Value::Nested(_) => {
            let mut wrapper = holder.clone();
            *wrapper.content_mut() = nothing;
            Some(wrapper)
        }
        _ => None,
    }
}
