//! Reads values, and tries each way in which they could be meant.

use super::*;
use crate::games::spud::classes::{DEEPEST_PREFIX, Member};
use gvas_runtime::pack::Untagged;
use gvas_runtime::wire::Reader;
use gvas_runtime::{ErrorKind, Result};

/// How many readings of one object are tried under one class.
const MOST_READINGS: usize = 256;

pub fn object(reader: &mut Reader<'_>, (classes, owner): (&Classes, Owner<'_>)) -> Result<Properties> {
    let ValuesHead { offsets, size, .. } = ValuesHead::read(reader, ())?;
    reader.window(size as usize, |reader| match owner {
        Owner::OfClass(Class(class)) => {
            Ok(in_any_way(reader, classes, classes.position_of(class)?, &offsets)?.into_iter().collect())
        }
        Owner::Named(name) => {
            let namesakes = classes.namesakes_of(name).into_iter().map(|class| (class, false));
            let others = (0..classes.meta.definitions.len() as u32).map(|class| (class, true));
            reader.first_fit(namesakes.chain(others), |reader, (class, is_a_guess)| {
                let members = in_any_way(reader, classes, class, &offsets)?;
                // Any bytes pass for a record that is not understood, so such a record is no evidence of a class.
                if is_a_guess
                    && leaves_of(&members).iter().any(|(_, leaf)| matches!(leaf.value(), Value::Opaque(_)))
                {
                    return Err(reader.error(ErrorKind::Malformed, "no class of this level fits"));
                }
                let label = if is_a_guess { "guessed_class" } else { "class" };
                with_a_class(reader, label, classes.path_of(class)?, members)
            })
        }
    })
}

pub fn info(reader: &mut Reader<'_>) -> Result<Properties> {
    let (names, offsets, size) = <(Vec<FString>, Vec<u32>, u32)>::read(reader, ())?;
    let start = reader.position();
    let read = |(position, name): (usize, &FString)| {
        let end = start + offsets.get(position + 1).map_or(size, |next| *next) as usize;
        reader.window(end.saturating_sub(reader.position()), |reader| {
            let known =
                INFO_TYPES.iter().find(|(_, names)| names.iter().any(|start| name.starts_with(start)));
            let as_known = known.map(|(ty, _)| Untagged::of_type(name, ty));
            reader.first_fit(
                as_known.into_iter().chain([Untagged::guessed(name, Untagged::ANY_TYPE)]),
                Property::read,
            )
        })
    };
    names.iter().enumerate().map(read).collect()
}

/// The first reading that takes all the bytes and gives the stored offsets.
fn in_any_way(
    reader: &mut Reader<'_>,
    classes: &Classes,
    class: u32,
    stored: &[u32],
) -> Result<Vec<Property>> {
    let mut reading = Reading { classes, choices: Vec::new(), choices_used: 0 };
    let mut outcome = reader.attempt(|reader| reading.all(reader, class, stored));
    for _ in 1..MOST_READINGS {
        if !outcome.as_ref().is_err_and(|error| error.kind() != ErrorKind::Limit)
            || !reading.choose_otherwise()
        {
            break;
        }
        outcome = reader.attempt(|reader| reading.all(reader, class, stored));
    }
    outcome
}

struct Reading<'a> {
    classes: &'a Classes,
    /// For each value that can be read in two ways, whether it is read in the first.
    choices: Vec<bool>,
    choices_used: usize,
}

/// The offsets that a file has, and those that a reading gives.
struct Offsets<'a> {
    start: usize,
    stored: &'a [u32],
    found: Vec<u32>,
}

impl Reading<'_> {
    fn takes_the_first_way(&mut self) -> bool {
        self.choices_used += 1;
        self.choices.resize(self.choices.len().max(self.choices_used), true);
        self.choices[self.choices_used - 1]
    }

    /// Prepares the next reading, which differs in the last choice that is left. It returns `false` once all have been tried.
    fn choose_otherwise(&mut self) -> bool {
        let used = std::mem::take(&mut self.choices_used);
        let Some(last) = self.choices[..used].iter().rposition(|is_the_first| *is_the_first) else {
            return false;
        };
        self.choices.truncate(last);
        self.choices.push(false);
        true
    }

    /// All the values under one table of offsets.
    fn all(&mut self, reader: &mut Reader<'_>, class: u32, stored: &[u32]) -> Result<Vec<Property>> {
        let mut offsets = Offsets { start: reader.position(), stored, found: Vec::new() };
        let members = self.members(reader, class, &mut offsets)?;
        if !reader.rest().is_empty() || offsets.found != stored {
            return Err(reader
                .error(ErrorKind::Malformed, "the values of the class do not lie at the stored offsets"));
        }
        Ok(members)
    }

    fn members(
        &mut self,
        reader: &mut Reader<'_>,
        class: u32,
        offsets: &mut Offsets<'_>,
    ) -> Result<Vec<Property>> {
        let (mut tree, start) = (Tree::default(), reader.position());
        for (position, member) in self.classes.members_of(class)?.iter().enumerate() {
            let (prefix, name) = self.classes.place_of(member)?;
            // Every object of a class repeats its members, so time and memory are linear only if each costs a byte.
            if reader.rest().is_empty() || tree.structs > DEEPEST_PREFIX + reader.position() - start {
                return Err(
                    reader.error(ErrorKind::Malformed, "the class has more members than there are bytes")
                );
            }
            note_an_offset(&mut offsets.found, position, reader.position() - offsets.start);
            tree.go_to(prefix, reader)?;
            let read = &mut |reader: &mut Reader<'_>| self.value(reader, name, member, position, offsets);
            tree.members.push(inside(prefix, reader, read)?);
        }
        tree.go_to(&[], reader)?;
        Ok(tree.members)
    }

    fn value(
        &mut self,
        reader: &mut Reader<'_>,
        name: &FString,
        &Member { kind, .. }: &Member,
        position: usize,
        offsets: &mut Offsets<'_>,
    ) -> Result<Property> {
        let may_be_an_object = kind == kind_of_objects(reader.versions()) && self.may_start_an_object(reader);
        if kind == OBJECT || (may_be_an_object && self.takes_the_first_way()) {
            let object =
                reader.field(name, |reader| reader.nested(|reader| self.inner_object(reader, offsets)))?;
            return Untagged::made_up(name, "StructProperty", object.into(), reader);
        }
        match type_of(kind, reader.versions()) {
            Some(ty) if kind & ARRAY_OF == 0 => Property::read(reader, Untagged::of_type(name, &ty)),
            Some(ty) => {
                let count = u16::read(reader, ())?;
                Property::read(reader, Untagged::elements(name, &ty, count.into()))
            }
            None => {
                let end = offsets.stored.get(position + 1).map(|next| offsets.start + *next as usize);
                let size = end.and_then(|end| end.checked_sub(reader.position())).filter(|size| *size > 0);
                self.record(reader, name, kind, size.unwrap_or(reader.rest().len()))
            }
        }
    }

    /// A class with no members counts too: a table has a class only because some object is of it.
    fn may_start_an_object(&self, reader: &Reader<'_>) -> bool {
        let class = reader.rest().first_chunk().map(|class| u32::from_le_bytes(*class));
        class.is_some_and(|class| self.classes.members_of(class).is_ok())
    }

    /// A record ends at the next offset. Where an inner object may have overwritten that, its own bytes are asked first.
    fn record(
        &mut self,
        reader: &mut Reader<'_>,
        name: &FString,
        kind: u16,
        mut size: usize,
    ) -> Result<Property> {
        const EMPTY_ARRAY: [u8; 4] = [0; 4];
        const EMPTY_SET_OR_MAP: [u8; 8] = [0; 8];
        if kind == RECORD && !has_inner_offsets(reader.versions()) {
            if reader.rest().starts_with(&EMPTY_SET_OR_MAP) {
                if size != EMPTY_ARRAY.len() || self.takes_the_first_way() {
                    size = EMPTY_SET_OR_MAP.len();
                }
            } else if !reader.versions().supports(Ue5::PropertyTagCompleteTypeName) {
                match reader.attempt(|reader| {
                    Property::read(reader, Untagged::of_type(name, "ArrayProperty(StructProperty)"))
                }) {
                    Err(error) if error.kind() != ErrorKind::Limit => {}
                    settled => return settled,
                }
            }
        }
        let usual = RECORD_TYPES.iter().filter(|(known, _)| name == known).map(|(_, ty)| ty);
        let types = Vec::from_iter(usual.chain(Untagged::ANY_CONTAINER).copied().filter(|_| kind == RECORD));
        reader.window(size, |reader| Property::read(reader, Untagged::guessed(name, &types)))
    }

    fn inner_object(&mut self, reader: &mut Reader<'_>, offsets: &mut Offsets<'_>) -> Result<Properties> {
        let class = u32::read(reader, ())?;
        if class == NO_CLASS {
            return with_a_class(reader, "class", &"None".into(), Vec::new());
        }
        let members = if reader.versions().supports(Plugin::Assets) && u8::read(reader, ())? == 1 {
            let Asset { package, asset } = Asset::read(reader, ())?;
            let member = |(name, text): (&str, FString)| {
                Untagged::made_up(&name.into(), CLASS_TYPE, Value::Object(text), reader)
            };
            [("package", package), ("asset", asset)].into_iter().map(member).collect::<Result<_>>()?
        } else if has_inner_offsets(reader.versions()) {
            let head = ValuesHead::read(reader, ())?;
            reader.window(head.size as usize, |reader| self.all(reader, class, &head.offsets))?
        } else {
            self.members(reader, class, offsets)?
        };
        with_a_class(reader, "class", self.classes.path_of(class)?, members)
    }
}

/// Reads a member under the names of the plain structs that it is in.
fn inside(
    prefix: &[FString],
    reader: &mut Reader<'_>,
    read: &mut dyn FnMut(&mut Reader<'_>) -> Result<Property>,
) -> Result<Property> {
    match prefix.split_first() {
        Some((outer, others)) => reader.field(outer, |reader| inside(others, reader, read)),
        None => read(reader),
    }
}

fn with_a_class(
    reader: &mut Reader<'_>,
    label: &str,
    class: &FString,
    members: Vec<Property>,
) -> Result<Properties> {
    let first = Untagged::made_up(&label.into(), CLASS_TYPE, Value::Object(class.clone()), reader)?;
    Ok([first].into_iter().chain(members).collect())
}

/// Puts the members that share a prefix into a struct of that name.
#[derive(Default)]
struct Tree<'a> {
    /// Those of the innermost open struct.
    members: Vec<Property>,
    /// The name of each open struct, and the members that stand before it.
    open: Vec<(&'a FString, Vec<Property>)>,
    /// How many have been opened in all.
    structs: usize,
}

impl<'a> Tree<'a> {
    fn go_to(&mut self, prefix: &'a [FString], reader: &mut Reader<'_>) -> Result<()> {
        let shared = self.open.iter().zip(prefix).take_while(|((open, _), wanted)| open == wanted).count();
        for (name, before) in self.open.split_off(shared).into_iter().rev() {
            let members = Properties::from_iter(std::mem::replace(&mut self.members, before));
            self.members.push(Untagged::made_up(name, "StructProperty", members.into(), reader)?);
        }
        for name in &prefix[shared..] {
            self.structs += 1;
            self.open.push((name, std::mem::take(&mut self.members)));
        }
        Ok(())
    }
}
