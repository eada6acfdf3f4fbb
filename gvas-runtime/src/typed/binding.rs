//! Which property of a list belongs to which field of a struct.
//!
//! Thousands of elements have the same tags in the same order. So the names are matched once for each such sequence, and
//! all those structs share the result. A *cell* is one field, or one element of a field that is a fixed array.

use super::schema::{Field, Schema};
use crate::address_map::{AddressHasher, AddressMap};
use crate::error::{Error, ErrorKind, Result};
use crate::property::{Properties, Tag, base_name};
use crate::version::Versions;
use std::cell::RefCell;
use std::hash::Hasher;
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Binding {
    pub schema: &'static Schema,
    /// One for each property, in the order of the file.
    pub members: Vec<Member>,
    /// For each cell, the position of its property. Of several, the engine keeps the last.
    pub positions: Vec<Option<usize>>,
    /// The first cell of each field whose property the save has, although its gate is closed.
    pub past_their_gates: Vec<usize>,
    /// Whether some property [is unbound](Self::is_unbound).
    pub has_unbound_members: bool,
}

#[derive(Clone)]
pub(super) struct Member {
    pub tag: Arc<Tag>,
    /// The cell that its name leads to.
    pub cell: Option<usize>,
    /// The flattened struct that takes it.
    pub lent_to: Option<usize>,
}

/// The bindings that were made under one set of versions, by a hash of the addresses of their schema and their tags.
#[derive(Default)]
pub(crate) struct Bindings(RefCell<AddressMap<u64, Arc<Binding>>>);

impl Bindings {
    pub(super) fn get(
        &self,
        schema: &'static Schema,
        list: &Properties,
        versions: &Versions,
    ) -> Result<Arc<Binding>> {
        let mut hasher = AddressHasher::default();
        hasher.write_usize(std::ptr::from_ref(schema).addr());
        list.iter().for_each(|property| hasher.write_usize(Arc::as_ptr(&property.tag).addr()));
        let mut known = self.0.borrow_mut();
        if let Some(binding) = known.get(&hasher.finish()).filter(|binding| binding.is_of(schema, list)) {
            return Ok(binding.clone());
        }
        let binding = Binding::new(schema, list, versions)?;
        known.insert(hasher.finish(), binding.clone());
        Ok(binding)
    }
}

impl Member {
    fn is_taken(&self) -> bool {
        self.cell.is_some() || self.lent_to.is_some()
    }
}

impl Binding {
    #[inline(never)]
    pub fn new(schema: &'static Schema, list: &Properties, versions: &Versions) -> Result<Arc<Self>> {
        let mut binding = Self::match_names(schema, list, versions)?;
        // What a pack shows around the properties is no property.
        let is_unknown =
            |member: &&Member| !member.is_taken() && !member.tag.role.is_some_and(|role| role.is_a_part());
        if let Some(unknown) = binding.members.iter().find(is_unknown).filter(|_| schema.denies_unknown) {
            let message = format!("`{}` has no field for this property", schema.rust_name);
            return Err(Error::new(ErrorKind::Mismatch, message).in_field(unknown.tag.name()));
        }
        binding.sum_up(versions);
        Ok(Arc::new(binding))
    }

    fn is_of(&self, schema: &'static Schema, list: &Properties) -> bool {
        std::ptr::eq(self.schema, schema)
            && self.members.len() == list.len()
            && self.members.iter().zip(list).all(|(member, property)| Arc::ptr_eq(&member.tag, &property.tag))
    }

    /// Whether no field reads the property at a position: it is unknown, or a later one has its name.
    pub fn is_unbound(&self, position: usize) -> bool {
        let Member { cell, lent_to, .. } = self.members[position];
        lent_to.is_none() && cell.is_none_or(|cell| self.positions[cell] != Some(position))
    }

    /// Gives the properties of one cell to another.
    pub fn pass_on(&mut self, old_cell: usize, new_cell: usize, versions: &Versions) {
        self.positions[new_cell] = self.positions[old_cell].take();
        for member in self.members.iter_mut().filter(|member| member.cell == Some(old_cell)) {
            member.cell = Some(new_cell);
        }
        self.sum_up(versions);
    }

    fn sum_up(&mut self, versions: &Versions) {
        let has_a_property =
            |field: &Field| self.positions[field.first_cell..][..field.cells].iter().any(Option::is_some);
        let past =
            self.schema.fields.iter().filter(|field| has_a_property(field) && !field.is_open(versions));
        self.past_their_gates = past.map(|field| field.first_cell).collect();
        self.has_unbound_members = (0..self.members.len()).any(|position| self.is_unbound(position));
    }

    fn match_names(schema: &'static Schema, list: &Properties, versions: &Versions) -> Result<Self> {
        let mut binding = Self {
            schema,
            members: Vec::with_capacity(list.len()),
            positions: vec![None; schema.cells()],
            past_their_gates: Vec::new(),
            has_unbound_members: false,
        };
        for (position, property) in list.iter().enumerate() {
            let name = property.name();
            let cell =
                cell_of(schema, &property.tag, versions, |field| field.name.eq_ignore_ascii_case(name));
            binding.members.push(Member { tag: property.tag.clone(), cell, lent_to: None });
            cell.into_iter().for_each(|cell| binding.positions[cell] = Some(position));
        }
        binding.bind_by_stem(versions, |field, stem| {
            field.stem.is_some_and(|own| own.eq_ignore_ascii_case(stem))
        })?;
        binding.bind_by_stem(versions, |field, stem| {
            field.rust_name.is_some_and(|own| own.eq_ignore_ascii_case(stem))
        })?;
        binding.bind_by_stem(versions, |field, stem| {
            field.aliases.iter().any(|alias| base_name(alias).eq_ignore_ascii_case(stem))
        })?;
        for (flattened, inner) in schema.flattened.iter().enumerate() {
            let inner = Self::match_names(inner, list, versions)?;
            for (member, in_the_inner) in binding.members.iter_mut().zip(&inner.members) {
                if in_the_inner.is_taken() && !member.is_taken() {
                    member.lent_to = Some(flattened);
                }
            }
        }
        Ok(binding)
    }

    /// A better name has already taken its cell, and keeps it.
    fn bind_by_stem(&mut self, versions: &Versions, has_stem: fn(&Field, &str) -> bool) -> Result<()> {
        if self.members.iter().all(Member::is_taken) {
            return Ok(());
        }
        let exact = self.positions.clone();
        for position in 0..self.members.len() {
            let Member { tag, cell: None, .. } = &self.members[position] else { continue };
            let stem = tag.base_name();
            let cell = cell_of(self.schema, tag, versions, |field| has_stem(field, stem));
            let Some(cell) = cell.filter(|&cell| exact[cell].is_none()) else { continue };
            let earlier =
                self.positions[cell].replace(position).map(|earlier| self.members[earlier].tag.name());
            if let Some(earlier) = earlier.filter(|earlier| !earlier.eq_ignore_ascii_case(tag.name())) {
                let message =
                    format!("`{stem}` could be `{earlier}` or `{}`; give the full `name`", tag.name());
                return Err(Error::new(ErrorKind::Ambiguous, message));
            }
            self.members[position].cell = Some(cell);
        }
        Ok(())
    }
}

fn cell_of(
    schema: &Schema,
    tag: &Tag,
    versions: &Versions,
    is_named: impl Fn(&Field) -> bool,
) -> Option<usize> {
    let mut named = schema.fields.iter().filter(|field| is_named(field));
    let open = named.clone().find(|field| field.is_open(versions));
    // A gate between two known versions of a game is a guess for any save in between, so the save outranks it.
    let field = open.or_else(|| named.next().filter(|_| schema.keeps_misfits))?;
    usize::try_from(tag.index())
        .ok()
        .filter(|&index| index < field.cells)
        .map(|index| field.first_cell + index)
}
