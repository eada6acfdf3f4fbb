//! The rules that a model must meet before code is made from it.

use super::classes;
use super::model::{Body, Field, Model, Variant};
use crate::gate::check_needs_gate;
use crate::mistakes::Mistakes;
use crate::syntax::{guid_words, is_named};
use syn::Fields;

pub fn check(model: &Model, mistakes: &mut Mistakes) {
    type_is_named_whole(model, mistakes);
    match &model.body {
        Body::Struct(fields) => {
            if !unknown_properties_are_asked_for_wrongly(fields, mistakes) {
                unknown_properties_have_a_policy(model, fields, mistakes);
            }
            let (bound, others): (Vec<_>, Vec<_>) = fields.iter().partition(|field| field.is_bound());
            others.iter().for_each(|field| unbound_field_stands_alone(field, mistakes));
            names_are_usable(&bound, mistakes);
            bound.iter().for_each(|field| field_is_consistent(field, mistakes));
        }
        Body::Newtype(field) => newtype_is_bare(model, field, mistakes),
        Body::Enum(variants) if classes::are_classes(variants) => classes::check(variants, mistakes),
        Body::Enum(variants) => variants_are_names(variants, mistakes),
    }
}

/// A tag states a package or a GUID only after a name.
fn type_is_named_whole(model: &Model, mistakes: &mut Mistakes) {
    let attributes = &model.attributes;
    for key in [attributes.package.key(), attributes.guid.key()].into_iter().flatten() {
        if !attributes.type_name.is_given() {
            mistakes.add(key, format!("`{key}` describes a named type; add `type_name = \"...\"`"));
        }
    }
    if let Some(Err(error)) = attributes.guid.value().map(guid_words) {
        mistakes.add_error(error);
    }
}

/// Returns whether a field is meant to keep them, and cannot as it is written.
fn unknown_properties_are_asked_for_wrongly(fields: &[Field], mistakes: &mut Mistakes) -> bool {
    let remedy = |field: &Field| match field.attributes.flatten.is_given() {
        true if ["HashMap", "BTreeMap", "Map", "Properties"].iter().any(|name| is_named(field.ty, name)) => {
            Some("unknown properties are kept in a field `#[gvas(rest)] rest: Rest`; write that instead")
        }
        false if field.is_bound() && is_named(field.ty, "Rest") => Some("add `#[gvas(rest)]` to this field"),
        _ => None,
    };
    let has_a_rest = fields.iter().any(Field::is_rest);
    let wrong = fields.iter().filter(|_| !has_a_rest).find_map(|field| Some((field.ty, remedy(field)?)));
    wrong.map(|(ty, remedy)| mistakes.add(ty, remedy)).is_some()
}

/// Otherwise writing would drop them without anyone having chosen that.
fn unknown_properties_have_a_policy(model: &Model, fields: &[Field], mistakes: &mut Mistakes) {
    let attributes = &model.attributes;
    attributes.at_most_one_of(&[attributes.deny_unknown.key(), attributes.keep_misfits.key()], mistakes);
    let mut rests = fields.iter().filter_map(|field| field.attributes.rest.key());
    match (rests.next(), model.attributes.read_only.key()) {
        (None, None) => mistakes.add(
            &model.input.ident,
            "unknown properties would be lost; add a field `#[gvas(rest)] rest: Rest`, or `#[gvas(read_only)]`",
        ),
        (Some(_), Some(key)) => mistakes.add(key, "`read_only` conflicts with a `rest` field; keep one of them"),
        _ => {}
    }
    rests.for_each(|second| mistakes.add(second, "a struct has one `rest` field; remove this one"));
}

fn newtype_is_bare(model: &Model, field: &syn::Field, mistakes: &mut Mistakes) {
    let message = "a tuple struct stands for the type inside it, so this has no effect; remove it";
    model.attributes.written.iter().for_each(|(key, _)| mistakes.add(key, message));
    for attribute in field.attrs.iter().filter(|attribute| attribute.path().is_ident("gvas")) {
        mistakes.add(attribute, message);
    }
}

fn unbound_field_stands_alone(field: &Field, mistakes: &mut Mistakes) {
    let is_plain = !field.is_optional && field.length.is_none();
    let attributes = &field.attributes;
    let role = if field.is_rest() {
        "rest"
    } else if attributes.skip.is_given() {
        "skip"
    } else {
        "flatten"
    };
    match role {
        "rest" if !is_plain || !is_named(field.ty, "Rest") => {
            mistakes.add(field.ty, "a `rest` field has the type `Rest`")
        }
        "flatten" if !is_plain => {
            mistakes.add(field.ty, "a `flatten` field is one struct; remove the `Option` or the array")
        }
        _ => {}
    }
    let has_an_effect = |key: &syn::Ident| key == role || (role == "skip" && key == "default");
    for (key, _) in attributes.written.iter().filter(|(key, _)| !has_an_effect(key)) {
        mistakes
            .add(key, format!("the `{role}` field binds no property, so `{key}` has no effect; remove it"));
    }
}

/// Two gated fields may share a name: that is a property whose type changed. Gates that merely overlap
/// leave versions in which both fields work, so the writer checks those.
fn names_are_usable(fields: &[&Field], mistakes: &mut Mistakes) {
    let names: Vec<_> = fields.iter().map(|field| field.name()).collect();
    for (position, (field, name)) in fields.iter().zip(&names).enumerate() {
        if name.is_empty() || name == "None" {
            let message =
                "a property cannot be named `None`, which ends the list, or nothing; give another `name`";
            mistakes.add(field.name_source(), message);
        }
        let collides = |(earlier, its_name): &(&&Field, &String)| {
            let take_turns = earlier.range.is_gated()
                && field.range.is_gated()
                && !earlier.range.is_spelt_like(&field.range);
            its_name.eq_ignore_ascii_case(name) && !take_turns
        };
        if let Some((earlier, _)) = fields.iter().zip(&names).take(position).find(collides) {
            let message = format!(
                "`{}` already binds `{name}`, as case is ignored; give another `name`",
                earlier.ident
            );
            mistakes.add(field.name_source(), message);
        }
    }
    aliases_are_free(fields, &names, mistakes);
}

fn aliases_are_free(fields: &[&Field], names: &[String], mistakes: &mut Mistakes) {
    let mut taken: Vec<_> = names.iter().map(|name| name.to_ascii_lowercase()).collect();
    for alias in fields.iter().flat_map(|field| &field.attributes.alias.0) {
        let name = alias.value().to_ascii_lowercase();
        if taken.contains(&name) {
            mistakes.add(alias, "a field already binds this name, as case is ignored; remove the alias");
        }
        taken.push(name);
    }
}

fn field_is_consistent(field: &Field, mistakes: &mut Mistakes) {
    check_needs_gate(&[field.attributes.droppable.key()], &field.range, mistakes);
    super::types::check(field, mistakes);
    let attributes = &field.attributes;
    attributes.at_most_one_of(
        &[attributes.binary.key(), attributes.with.key(), attributes.convert.key()],
        mistakes,
    );
    if let Some(key) = field.attributes.default.key().filter(|_| field.is_optional) {
        mistakes.add(key, "an absent `Option` is `None`; remove `default` or the `Option`");
    }
    let stated =
        attributes.property_type.value().into_iter().chain(field.earlier_types.iter().map(|(ty, _)| ty));
    for text in stated.filter(|text| !is_a_type(&text.value())) {
        mistakes.add(text, "write a type as in \"NameProperty\" or \"ArrayProperty(NameProperty)\"");
    }
}

fn is_a_type(text: &str) -> bool {
    let depth = text.chars().try_fold(0_usize, |depth, letter| match letter {
        '(' => Some(depth + 1),
        ')' => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0) && text.split('(').next().is_some_and(|name| name.trim().ends_with("Property"))
}

fn variants_are_names(variants: &[Variant], mistakes: &mut Mistakes) {
    for (position, variant) in variants.iter().enumerate() {
        let source = variant.source;
        let earlier = &variants[..position];
        variant
            .attributes
            .at_most_one_of(&[variant.attributes.other.key(), variant.attributes.name.key()], mistakes);
        let is_taken = |one: &Variant| !one.is_other() && one.name().eq_ignore_ascii_case(&variant.name());
        let message = match (variant.is_other(), &source.fields) {
            (true, _) if earlier.iter().any(Variant::is_other) => {
                "an enum has one `other` variant; remove this one"
            }
            (true, Fields::Unnamed(fields)) if fields.unnamed.len() == 1 => continue,
            (true, _) => "the `other` variant keeps the name that it found; write it as `Other(String)`",
            (false, Fields::Unit) if earlier.iter().any(is_taken) => {
                "an earlier variant has this name, as case is ignored; give another `name`"
            }
            (false, Fields::Unit) => continue,
            (false, _) => "an Unreal enum holds only a name; remove the fields, or mark the variant `other`",
        };
        mistakes.add(&source.ident, message);
    }
}
