//! The rules that a model must meet before code is made from it.

use super::model::{Body, Field, Model, Variant};
use crate::gate::check_needs_gate;
use crate::mistakes::Mistakes;
use crate::syntax::{guid_words, is_named};
use syn::Fields;

pub fn check(model: &Model, mistakes: &mut Mistakes) {
    type_is_named_whole(model, mistakes);
    match &model.body {
        Body::Struct(fields) => {
            unknown_properties_have_a_policy(model, fields, mistakes);
            let (rests, bound): (Vec<_>, Vec<_>) = fields.iter().partition(|field| field.is_rest());
            rests.iter().for_each(|rest| rest_stands_alone(rest, mistakes));
            names_are_usable(&bound, mistakes);
            bound.iter().for_each(|field| field_is_consistent(field, mistakes));
        }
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

/// Otherwise writing would drop them without anyone having chosen that.
fn unknown_properties_have_a_policy(model: &Model, fields: &[Field], mistakes: &mut Mistakes) {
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

fn rest_stands_alone(rest: &Field, mistakes: &mut Mistakes) {
    if rest.is_optional || rest.length.is_some() || !is_named(rest.ty, "Rest") {
        mistakes.add(rest.ty, "a `rest` field has the type `Rest`");
    }
    for (key, _) in rest.attributes.written.iter().filter(|(key, _)| key != "rest") {
        mistakes.add(key, format!("the `rest` field binds no property, so `{key}` has no effect; remove it"));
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
}

fn field_is_consistent(field: &Field, mistakes: &mut Mistakes) {
    check_needs_gate(&[field.attributes.droppable.key()], &field.range, mistakes);
    if let Some(key) = field.attributes.default.key().filter(|_| field.is_optional) {
        mistakes.add(key, "an absent `Option` is `None`; remove `default` or the `Option`");
    }
    if let Some(text) = field.attributes.property_type.value().filter(|text| !is_a_type(&text.value())) {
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
