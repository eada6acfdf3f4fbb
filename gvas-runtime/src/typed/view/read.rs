//! Takes a view back, into the fields of its type.

use super::{Fields, NEEDS_A_PACK, SMALLEST_PIECE};
use crate::cores;
use crate::error::{Error, ErrorKind, Result};
use crate::property::unfold::field_left_out;
use crate::property::{Kind, Properties, Property, Value};
use crate::typed::{Place, Reading, Tagged};
use crate::version::Versions;

/// A view that is being taken back.
#[derive(Clone, Copy)]
pub struct ViewIn<'a> {
    members: &'a Properties,
    versions: &'a Versions,
    /// The names of the fields of the struct that this one is flattened into, which take their members first.
    taken: &'a [&'a str],
    /// The view of that struct.
    outer: Option<&'a ViewIn<'a>>,
    /// Whether the members that no field takes are for another struct.
    is_shared: bool,
}

/// A view whose members have been matched with the `N` fields of a struct.
pub struct FieldsIn<'a, const N: usize> {
    view: ViewIn<'a>,
    names: &'a [&'a str; N],
    members: [Option<&'a Property>; N],
}

/// Runs `read` on the members of a view, and notes any blob around it.
#[inline]
pub fn read_view<T>(
    value: &Value,
    place: Place<'_>,
    reading: &mut Reading<'_>,
    read: impl FnOnce(ViewIn<'_>) -> Result<T>,
) -> Result<T> {
    let members = match value {
        Value::Struct(members) => members,
        wrapper => members_inside(wrapper, place, reading)?,
    };
    read(ViewIn { members, versions: reading.versions, taken: &[], outer: None, is_shared: false })
}

fn members_inside<'a>(
    value: &'a Value,
    place: Place<'_>,
    reading: &mut Reading<'_>,
) -> Result<&'a Properties> {
    let Value::Struct(members) = value.content() else {
        let error = place.mismatch("the fields of a layout", value);
        let is_undecoded = value.is_a_byte_array() || value.kind() == Kind::Unknown;

        return Err(if is_undecoded { error.with_hint(NEEDS_A_PACK) } else { error });
    };
    if let Value::Nested(blob) = value {
        reading.notes().shell = Some(blob.holding(Properties::new().into()));
    }
    Ok(members)
}

#[inline]
fn has_the_name(member: &Property, name: &str) -> bool {
    member.tag.name.utf8() == name.as_bytes()
}

impl<'a> ViewIn<'a> {
    #[inline]
    fn leaves_to_the_outer(&self, member: &Property) -> bool {
        let mut views = std::iter::successors(Some(self), |view| view.outer);
        views.any(|view| view.taken.iter().any(|name| has_the_name(member, name)))
    }

    /// The members that are left for a flattened type which has no fields of a layout.
    pub(in crate::typed) fn into_list<T: Tagged>(self) -> Result<T> {
        let others =
            Vec::from_iter(self.members.iter().filter(|member| !self.leaves_to_the_outer(member)).cloned());
        T::from_list(
            Properties { items: others.into(), tail: self.members.tail.clone() },
            &mut Reading::new(self.versions),
        )
    }

    /// Finds the member of each field. It refuses whatever no field would take, since writing would drop it.
    #[inline]
    pub fn fields<const N: usize>(
        self,
        names: &'a [&'a str; N],
        has_flattened: bool,
    ) -> Result<FieldsIn<'a, N>> {
        let mut members = [None; N];
        self.find(names, has_flattened || self.is_shared, &mut members)?;
        Ok(FieldsIn { view: self, names, members })
    }

    fn find(&self, names: &[&str], allows_others: bool, found: &mut [Option<&'a Property>]) -> Result<()> {
        // The members nearly always come in the order of the fields.
        let mut next = 0;
        for member in self.members {
            let field = (next..names.len()).chain(0..next).find(|field| has_the_name(member, names[*field]));
            let message = match field {
                None if allows_others => continue,
                _ if self.outer.is_some() && self.leaves_to_the_outer(member) => continue,
                None => "this binary layout has no such field",
                Some(field) if found[field].is_some() => "this field is given twice",
                Some(field) => {
                    found[field] = Some(member);
                    next = field + 1;
                    continue;
                }
            };
            return Err(Error::new(ErrorKind::Mismatch, message).in_field(member.name()));
        }
        if self.members.tail.is_some() && !allows_others {
            let message = "a binary layout has no place for bytes after its fields";
            return Err(Error::new(ErrorKind::Mismatch, message));
        }
        Ok(())
    }

    /// The view for a flattened struct, which has all the members but those of these names.
    fn without(&'a self, taken: &'a [&'a str]) -> Self {
        Self { taken, outer: Some(self), ..*self }
    }

    /// The position of the variant that the one member is named after.
    pub fn variant(self, names: &[&str]) -> Result<usize> {
        let position = match &self.members.items[..] {
            [only] => names.iter().position(|name| has_the_name(only, name)),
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

impl<const N: usize> FieldsIn<'_, N> {
    /// The field at a position, if the view has it.
    #[inline]
    pub fn optional<T: Tagged>(&self, field: usize) -> Result<Option<T>> {
        read_optional(self.members[field], self.view.versions)
    }

    /// The same for a field that cannot be absent.
    #[inline]
    pub fn required<T: Tagged>(&self, field: usize) -> Result<T> {
        read_required(self.members[field], self.names[field], self.view.versions)
    }

    /// The field that takes all the members which are not the struct's own.
    #[inline]
    pub fn flattened<T: Tagged>(&self) -> Result<T> {
        T::from_view(self.view.without(self.names))
    }

    /// Two parallel fields, from the one array that shows each head together with its element.
    pub fn parallel<H: Fields + Send, T: Fields + Send>(&self, field: usize) -> Result<(Vec<H>, Vec<T>)> {
        let shown = self.members[field].ok_or_else(field_left_out);
        shown
            .and_then(|shown| read_pairs(&shown.value, self.view.versions))
            .map_err(|error| error.in_field(self.names[field]))
    }
}

// These are compiled once for each type, and not for each field.

#[inline(never)]
fn read_optional<T: Tagged>(member: Option<&Property>, versions: &Versions) -> Result<Option<T>> {
    member.map(|member| read_member(member, versions)).transpose()
}

#[inline(never)]
fn read_required<T: Tagged>(member: Option<&Property>, name: &str, versions: &Versions) -> Result<T> {
    match member {
        Some(member) => read_member(member, versions),
        None => T::when_not_shown().ok_or_else(|| field_left_out().in_field(name)),
    }
}

#[inline]
fn read_member<T: Tagged>(member: &Property, versions: &Versions) -> Result<T> {
    T::from_value(&member.value, Place::of(&member.tag), &mut Reading::new(versions))
        .map_err(|error| error.in_field(member.name()))
}

fn read_pairs<H: Fields + Send, T: Fields + Send>(
    shown: &Value,
    versions: &Versions,
) -> Result<(Vec<H>, Vec<T>)> {
    let array = shown.as_array().ok_or_else(|| Error::mismatch("Array", shown.kind_name()))?;
    let of_a_head = Vec::from_iter(H::declaration().fields.iter().map(|field| field.name));
    let (mut heads, mut elements) = (cores::empty_slots(array.len())?, cores::empty_slots(array.len())?);
    let piece_size = cores::piece_size(array.len(), SMALLEST_PIECE);
    let pieces = heads.chunks_mut(piece_size).zip(elements.chunks_mut(piece_size)).enumerate();
    let outcomes = cores::map(pieces, |(piece, (heads, elements))| {
        let wholes = (piece * piece_size..).map_while(|position| Some((position, array.get(position)?)));
        for ((head, element), (position, whole)) in heads.iter_mut().zip(elements).zip(wholes) {
            let split = |whole: ViewIn<'_>| {
                *head = Some(H::from_view(ViewIn { is_shared: true, ..whole })?);
                *element = Some(T::from_view(whole.without(&of_a_head))?);
                Ok(())
            };
            read_view(&whole, Place::ROOT, &mut Reading::new(versions), split)
                .map_err(|error| error.in_element(position))?;
        }
        Ok(())
    });
    outcomes.into_iter().collect::<Result<()>>()?;
    Ok((cores::filled(heads), cores::filled(elements)))
}
