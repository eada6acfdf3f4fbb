//! Appends the classes that a level's table lacks, before the table is written. The first object of a class defines it.

use super::classes::{Class, Classes, Definition, DefinitionChunk, Envelope, Member, Meta, NO_PREFIX};
use super::objects::Objects;
use super::values::{class_and_members, kind_of, leaves_of, split_off_the_class};
use super::versions::Dragonwilds;
use gvas_runtime::pack::Table;
use gvas_runtime::wire::{Reader, Writer};
use gvas_runtime::{FString, Property, Result, Value, Versions, Wire};
use std::collections::{HashMap, HashSet};

pub fn read(reader: &mut Reader<'_>) -> Result<Objects> {
    Objects::read(reader, ())
}

pub fn write(objects: &Objects, writer: &mut Writer<'_>) -> Result<()> {
    let new = new_classes(objects);
    if new.is_empty() {
        return objects.write(writer, ());
    }
    let mut completed = objects.clone();
    completed.classes = Table(with_classes(objects.classes.meta.clone(), &new, writer.versions())).into();
    completed.write(writer, ())
}

/// A class, and the members of an object of it.
type Example<'a> = (&'a FString, &'a [Property]);

fn new_classes(objects: &Objects) -> Vec<Example<'_>> {
    let named = objects.objects.iter().chain(&objects.placed).flatten().map(|chunk| &chunk.object);
    let named = named.map(|object| (object.class.as_ref(), &object.inner_classes, &object.parts));
    let spawned = objects.spawned.iter().flatten().map(|chunk| &chunk.actor);
    let spawned = spawned.map(|actor| (Some(&actor.class), &actor.inner_classes, &actor.parts));

    let mut examples = Vec::new();
    let mut only_listed = Vec::new();
    for (class, inner_classes, parts) in named.chain(spawned) {
        let values =
            parts.properties.as_ref().and_then(|values| values.known()).or(parts.early_properties.as_ref());
        let example = values.and_then(|values| match class {
            Some(Class(class)) => Some((class, values.0.iter().as_slice())),
            None => split_off_the_class(&values.0),
        });
        example.into_iter().for_each(|example| gather(example, &objects.classes, &mut examples));
        only_listed.extend(inner_classes.iter().flatten().map(|Class(class)| (class, &[][..])));
    }
    let mut seen = HashSet::new();
    examples.extend(only_listed);
    examples.retain(|(class, _)| !objects.classes.by_path.contains_key(*class) && seen.insert(*class));
    examples
}

/// Adds an object and those inside it.
fn gather<'a>((class, members): Example<'a>, classes: &Classes, examples: &mut Vec<Example<'a>>) {
    if *class != "None" && !classes.by_path.contains_key(class) {
        let is_an_asset = members.iter().any(|member| matches!(member.value(), Value::Object(_)));
        examples.push((class, if is_an_asset { &[] } else { members }));
    }
    for (_, leaf) in leaves_of(members) {
        class_and_members(leaf.value()).into_iter().for_each(|inner| gather(inner, classes, examples));
    }
}

fn with_classes(mut meta: Meta, new: &[Example<'_>], versions: &Versions) -> Meta {
    let in_a_chunk = |definition| {
        let (enveloped, bare) = match versions.supports(Dragonwilds::EngineVersions) {
            true => (Some(Envelope { version: 0, definition }), None),
            false => (None, Some(definition)),
        };
        DefinitionChunk { enveloped, bare, chunks_beside: None }
    };
    // A definition belongs to the class at its position, so the classes that have none get an empty one.
    let undefined = meta.classes.iter().skip(meta.definitions.len());
    meta.definitions
        .extend(undefined.map(|class| in_a_chunk(Definition { class: class.clone(), members: Vec::new() })));

    let mut positions: HashMap<_, _> = meta.names.iter().cloned().zip(0..).collect();
    let mut position_of = |name: &str| {
        *positions.entry(name.into()).or_insert_with(|| {
            meta.names.push(name.into());
            meta.names.len() as u32 - 1
        })
    };
    for (class, members) in new {
        let member = |(prefix, leaf): (Vec<&str>, &Property)| Member {
            prefix: if prefix.is_empty() { NO_PREFIX } else { position_of(&prefix.join("/")) },
            name: position_of(leaf.name()),
            kind: kind_of(leaf, versions),
        };
        let members = leaves_of(members).into_iter().map(member).collect();
        meta.definitions.push(in_a_chunk(Definition { class: (*class).clone(), members }));
        meta.classes.push((*class).clone());
    }
    meta
}
