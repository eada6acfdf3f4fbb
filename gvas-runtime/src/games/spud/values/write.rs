//! Writes values, and works out their offsets.

use super::*;
use gvas_runtime::pack::Untagged;
use gvas_runtime::wire::Writer;
use gvas_runtime::{Error, ErrorKind, Result};

pub fn object(
    members: &Properties,
    writer: &mut Writer<'_>,
    (classes, owner): (&Classes, Owner<'_>),
) -> Result<()> {
    let (class, members) = match owner {
        Owner::OfClass(Class(class)) => (class, members.iter().as_slice()),
        Owner::Named(_) => {
            split_off_the_class(members).ok_or_else(|| mismatch("the first member must be the class"))?
        }
    };
    with_offsets(writer, |writer, offsets| write_members(writer, classes, class, members, offsets))
}

pub fn info(members: &Properties, writer: &mut Writer<'_>) -> Result<()> {
    let names = Vec::from_iter(members.iter().map(|member| FString::from(member.name())));
    let mut offsets = Vec::new();
    let data = writer.aside(|writer| {
        let start = writer.position();
        members.iter().zip(&names).try_for_each(|(member, name)| {
            offsets.push((writer.position() - start) as u32);
            member.write(writer, Untagged::guessed(name, Untagged::ANY_TYPE))
        })
    })?;
    (names, offsets, data).write(writer, ())
}

/// Where the values start, and the offset of each from there.
type Offsets = (usize, Vec<u32>);

/// The offsets stand before the values, and are known only after them.
fn with_offsets(
    writer: &mut Writer<'_>,
    write: impl FnOnce(&mut Writer<'_>, &mut Offsets) -> Result<()>,
) -> Result<()> {
    let mut offsets = (writer.position(), Vec::new());
    let data = writer.aside(|writer| write(writer, &mut offsets))?;
    let size = u32::try_from(data.len()).map_err(|_| mismatch("the values exceed 4 GiB"))?;
    ValuesHead { offsets: offsets.1, chunk_size: size.saturating_add(4), size }.write(writer, ())?;
    writer.put(&data);
    Ok(())
}

/// The members as a definition lists them: each with the names of the plain structs that it is in.
pub fn leaves_of(members: &[Property]) -> Vec<(Vec<&str>, &Property)> {
    let mut leaves = Vec::new();
    for member in members {
        match member.value() {
            Value::Struct(inner) if split_off_the_class(inner).is_none() => {
                let inside = leaves_of(inner.iter().as_slice()).into_iter();
                leaves.extend(inside.map(|(prefix, leaf)| ([&[member.name()], &prefix[..]].concat(), leaf)));
            }
            _ => leaves.push((Vec::new(), member)),
        }
    }
    leaves
}

fn write_members(
    writer: &mut Writer<'_>,
    classes: &Classes,
    class: &FString,
    members: &[Property],
    offsets: &mut Offsets,
) -> Result<()> {
    let not_as_defined = |how: String| {
        mismatch(format!("all objects of `{class}` in a level have the same members, and {how}"))
    };
    let mut leaves = leaves_of(members).into_iter();
    for (position, defined) in classes.members_of(classes.position_of(class)?)?.iter().enumerate() {
        let (prefix, name) = classes.place_of(defined)?;
        let is_the_defined_one = |(found, leaf): &(Vec<&str>, &Property)| {
            *name == leaf.name() && prefix.iter().map(FString::as_str).eq(found.iter().copied())
        };
        let (_, leaf) = leaves
            .next()
            .filter(is_the_defined_one)
            .ok_or_else(|| not_as_defined(format!("`{name}` is expected here")))?;
        note_an_offset(&mut offsets.1, position, writer.position() - offsets.0);
        write_value(writer, classes, name, defined.kind, leaf, offsets)?;
    }
    leaves
        .next()
        .map_or(Ok(()), |(_, leaf)| Err(not_as_defined(format!("`{}` is none of them", leaf.name()))))
}

fn write_value(
    writer: &mut Writer<'_>,
    classes: &Classes,
    name: &FString,
    kind: u16,
    member: &Property,
    offsets: &mut Offsets,
) -> Result<()> {
    if let Some((class, members)) =
        class_and_members(member.value()).filter(|_| matches!(kind, OBJECT | NUMBER_OR_OBJECT))
    {
        return writer
            .nested(|writer| inner_object(writer, classes, class, members, offsets))
            .map_err(|error| error.in_field(name));
    }
    match type_of(kind, writer.versions()) {
        Some(ty) if kind & ARRAY_OF == 0 => member.write(writer, Untagged::of_type(name, &ty)),
        Some(ty) => {
            let count = member.value().as_array().map_or(0, |array| array.len());
            u16::try_from(count)
                .map_err(|_| mismatch("an array has 65,535 elements at most").in_field(name))?
                .write(writer, ())?;
            member.write(writer, Untagged::elements(name, &ty, count))
        }
        None if kind == OBJECT => {
            Err(mismatch("the first member of an object must be its class").in_field(name))
        }
        None => member.write(writer, Untagged::guessed(name, Untagged::ANY_CONTAINER)),
    }
}

fn inner_object(
    writer: &mut Writer<'_>,
    classes: &Classes,
    class: &FString,
    members: &[Property],
    offsets: &mut Offsets,
) -> Result<()> {
    if *class == "None" {
        return if members.is_empty() {
            NO_CLASS.write(writer, ())
        } else {
            Err(mismatch("an object of no class has no members"))
        };
    }
    classes.position_of(class)?.write(writer, ())?;
    if writer.versions().supports(Plugin::Assets) {
        if let [package, asset] = members
            && let (Value::Object(package), Value::Object(asset)) = (package.value(), asset.value())
        {
            return (1_u8, Asset { package: package.clone(), asset: asset.clone() }).write(writer, ());
        }
        0_u8.write(writer, ())?;
    }
    match has_inner_offsets(writer.versions()) {
        true => {
            with_offsets(writer, |writer, offsets| write_members(writer, classes, class, members, offsets))
        }
        false => write_members(writer, classes, class, members, offsets),
    }
}

fn mismatch(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Mismatch, message)
}
