//! One function a rule. The emitters run only on a model that passes them all.

use super::model::{Body, Field, Model, Variant};
use crate::argument::Binding;
use crate::gate::check_needs_gate;
use crate::mistakes::Mistakes;
use crate::syntax::{free_names, innermost, integer_literal, integer_range, is_named, is_sequence, spell};
use crate::vocabulary::Attributes;
use syn::{Expr, ExprLit, Lit, Type};

pub fn check(model: &Model, mistakes: &mut Mistakes) {
    only_slots_have_conditions(model.attributes.context.bindings(), mistakes);
    match &model.body {
        Body::Struct(fields) => struct_has_a_float(model, fields, mistakes),
        Body::Enum(variants) => {
            // Until it is known how variants are chosen, nothing can be asked of them.
            if !enum_has_one_chooser(model, mistakes) {
                return;
            }
            match model.attributes.first_fit.is_given() {
                true => super::first_fit::check_variants(variants, mistakes),
                false => variants_can_be_chosen(variants, mistakes),
            }
            no_variant_is_hidden(variants, mistakes);
            if let Some(tag) = model.attributes.tag.value() {
                tags_are_distinct_numbers(tag, variants, mistakes);
            }
        }
    }
    for fields in model.field_lists() {
        super::first_fit::check(fields, mistakes);
        for (position, field) in fields.iter().enumerate() {
            attributes_do_not_conflict(field, mistakes);
            defaults_have_a_gate(field, mistakes);
            presence_is_decided(field, mistakes);
            code_is_not_quoted(field, mistakes);
            width_is_decided(field, mistakes);

            super::foreign::check(model, field, &fields[..position], mistakes);
            prefixes_are_integers(field, fields, mistakes);
            lengths_are_on_sequences(field, position + 1 == fields.len(), mistakes);
            only_earlier_fields_are_named(model, field, &fields[position..], mistakes);
            companions_are_given(field, mistakes);
            coded_bytes_have_an_end(field, position + 1 == fields.len(), mistakes);
            only_slots_have_conditions(field.attributes.peek.bindings(), mistakes);
            super::slot_rules::check(fields, position, mistakes);
            super::governing::check(fields, position, mistakes);
            super::span::check(field, mistakes);
            super::chunk::check(fields, position, mistakes);
            super::located::check(field, mistakes);
            super::named::check(fields, field, mistakes);
            super::varied::check(field, &fields[..position], mistakes);
        }
    }
}

/// Presence, length, context, size and checksum are each decided by one attribute.
fn attributes_do_not_conflict(field: &Field, mistakes: &mut Mistakes) {
    let Attributes { flag, when, count, counted_by, rest, with, repr, f32_until, pass, .. } =
        &field.attributes;
    let Attributes { trailing, len, tagged, sized_by, ends_at, leaving, .. } = &field.attributes;
    let Attributes { checksum_before, checksum_after, checksum_of_all, .. } = &field.attributes;
    let Attributes { peek, parallel_to, checksum, first_fit, .. } = &field.attributes;
    // `when` may say whether there is a flag at all.
    field.attributes.at_most_one_of(&[flag.key().or(when.key()), trailing.key(), first_fit.key()], mistakes);
    field.attributes.at_most_one_of(&[flag.key(), peek.key()], mistakes);
    field
        .attributes
        .at_most_one_of(&[count.key(), counted_by.key(), len.key(), rest.key(), with.key()], mistakes);
    field.attributes.at_most_one_of(
        &[repr.key(), f32_until.key(), pass.key().or(parallel_to.key()), tagged.key()],
        mistakes,
    );
    field.attributes.at_most_one_of(&[sized_by.key(), ends_at.key(), leaving.key()], mistakes);
    field.attributes.at_most_one_of(
        &[checksum_before.key(), checksum_after.key(), checksum_of_all.key(), checksum.key()],
        mistakes,
    );
}

/// Some attributes only refine another.
fn companions_are_given(field: &Field, mistakes: &mut Mistakes) {
    let Attributes { decodes_to, coded, extents, rest, .. } = &field.attributes;
    if let Some(key) = decodes_to.key().filter(|_| !coded.is_given()) {
        mistakes
            .add(key, "`decodes_to` gives the size of decoded bytes; add `coded = ...`, or use `sized_by`");
    }
    let Attributes { checksum, checksum_in, may_be_stale, i32_until, .. } = &field.attributes;
    if let Some(key) = checksum.key().filter(|_| !checksum_in.is_given()) {
        mistakes.add(key, "say where the checksum lies: add `checksum_in = slot`, or use `checksum_before` or `checksum_after`");
    }
    if let Some(key) = checksum_in.key().filter(|_| !checksum.is_given()) {
        mistakes.add(key, "say how the checksum is worked out: add `checksum = crc32` or the like");
    }
    if let Some(key) = may_be_stale.key().filter(|_| !checksum_in.is_given()) {
        mistakes.add(key, "`may_be_stale` is about a checksum in a slot; add `checksum_in = slot`");
    }
    if let Some(key) = i32_until.key().filter(|_| field.slots().is_empty()) {
        mistakes.add(key, "`i32_until` narrows the slots of its field; add `slot(size: i64)`");
    }
    if let Some(key) = extents.key().filter(|_| !rest.is_given()) {
        mistakes.add(key, "`extents` applies to a sequence that takes the remaining bytes; add `rest`");
    }
}

/// A coding is given all the bytes that remain.
fn coded_bytes_have_an_end(field: &Field, is_last: bool, mistakes: &mut Mistakes) {
    let Attributes { coded, sized_by, ends_at, leaving, .. } = &field.attributes;
    let is_bounded = is_last || [sized_by, ends_at, leaving].iter().any(|bound| bound.is_given());
    if let Some(key) = coded.key().filter(|_| !is_bounded) {
        mistakes
            .add(key, "`coded` takes every remaining byte; move this field to the end, or add `sized_by`");
    }
}

fn only_slots_have_conditions(bindings: &[Binding], mistakes: &mut Mistakes) {
    for condition in bindings.iter().filter_map(|binding| binding.condition.as_ref()) {
        mistakes.add(condition, "only a slot can have a condition; remove the `if`");
    }
    for gate in bindings.iter().filter_map(|binding| binding.since.as_ref()) {
        mistakes.add(gate, "only a slot can have a gate; remove the `since`");
    }
}

fn defaults_have_a_gate(field: &Field, mistakes: &mut Mistakes) {
    let Attributes { default, droppable, .. } = &field.attributes;
    check_needs_gate(&[default.key(), droppable.key()], &field.range, mistakes);
}

fn struct_has_a_float(model: &Model, fields: &[Field], mistakes: &mut Mistakes) {
    if let Some(key) = model.attributes.f32_until.key()
        && !fields.iter().any(|field| is_named(innermost(field.ty), "f64"))
    {
        mistakes.add(key, "`f32_until` narrows `f64` fields, and this struct has none; remove it");
    }
}

/// Returns whether it has any.
fn enum_has_one_chooser(model: &Model, mistakes: &mut Mistakes) -> bool {
    let Attributes { tag, select, first_fit, .. } = &model.attributes;
    let choosers = [tag.key(), select.key(), first_fit.key()];
    model.attributes.at_most_one_of(&choosers, mistakes);
    if choosers.iter().all(Option::is_none) {
        mistakes.add(
            &model.input.ident,
            "say how the variant is chosen: add `#[gvas(tag = u8)]`, `#[gvas(select = ...)]` or `#[gvas(first_fit)]`",
        );
    }
    choosers.iter().any(Option::is_some)
}

fn variants_can_be_chosen(variants: &[Variant], mistakes: &mut Mistakes) {
    for variant in variants {
        variant
            .attributes
            .at_most_one_of(&[variant.attributes.is.key(), variant.attributes.other.key()], mistakes);
        if !variant.attributes.is.is_given() && !variant.attributes.other.is_given() {
            let number = variant.discriminant.map_or("...".to_owned(), spell);
            let message =
                format!("say when this variant is chosen: add `#[gvas(is = {number})]` or `#[gvas(other)]`");
            mistakes.add(variant.name, message);
        }
    }
    for second in variants.iter().filter_map(|variant| variant.attributes.other.key()).skip(1) {
        mistakes.add(second, "only one variant can be `other`; give this one `is = ...`");
    }
}

/// Gates that merely overlap leave versions in which both variants work, so the writer checks those.
fn no_variant_is_hidden(variants: &[Variant], mistakes: &mut Mistakes) {
    let pattern = |variant: &Variant| variant.attributes.is.value().map(spell);
    for (position, variant) in variants.iter().enumerate().filter(|(_, variant)| variant.range.is_gated()) {
        let hides = |earlier: &&Variant| {
            pattern(earlier).is_some()
                && pattern(earlier) == pattern(variant)
                && earlier.range.is_spelt_like(&variant.range)
        };
        if let Some(earlier) = variants[..position].iter().find(hides) {
            let message = format!(
                "`{}` has the same `is` and the same gates, so this variant is never read; give one of them `until`",
                earlier.name
            );
            mistakes.add(variant.name, message);
        }
    }
}

/// The writer emits the tag, so it must be one number. Gated variants may share one.
fn tags_are_distinct_numbers(tag: &Type, variants: &[Variant], mistakes: &mut Mistakes) {
    let Some((lowest, highest)) = integer_range(tag) else {
        return mistakes
            .add(tag, "a tag is a fixed-width integer such as `u8`; for anything else use `select`");
    };
    let mut taken: Vec<(i128, &Variant)> = Vec::new();
    for variant in variants {
        let Some(pattern) = variant.attributes.is.value() else {
            if variant.attributes.other.is_given()
                && variant.fields.first().is_none_or(|first| spell(first.ty) != spell(tag))
            {
                mistakes.add(
                    variant.name,
                    format!("`other` must keep the tag it read; make its first field a `{}`", spell(tag)),
                );
            }
            continue;
        };
        let Some(number) = integer_literal(pattern) else {
            mistakes.add(pattern, "with `tag`, this is written to the file; give one whole number");
            continue;
        };
        let clashes = |earlier: &Variant| !(earlier.range.is_gated() && variant.range.is_gated());
        if !(lowest..=highest).contains(&number) {
            mistakes.add(
                pattern,
                format!("{number} does not fit `{}`; change the number or widen the tag", spell(tag)),
            );
        } else if let Some((_, earlier)) =
            taken.iter().find(|(used, earlier)| *used == number && clashes(earlier))
        {
            mistakes.add(
                pattern,
                format!("`{}` already has tag {number}; change one, or gate both", earlier.name),
            );
        }
        taken.push((number, variant));
    }
}

fn presence_is_decided(field: &Field, mistakes: &mut Mistakes) {
    if field.is_option() && !field.has_presence_rule() {
        mistakes.add(
            field.ty,
            "say when this `Option` is present: add `flag = u8`, `when = ...`, `since` or `until`",
        );
    }
    let Attributes { flag, when, trailing, first_fit, .. } = &field.attributes;
    for key in [flag.key(), when.key(), trailing.key(), first_fit.key()]
        .into_iter()
        .flatten()
        .filter(|_| !field.is_option())
    {
        mistakes.add(key, format!("with `{key}` the value may be absent; make the field an `Option`"));
    }
    if let Some(key) = field.attributes.peek.key().filter(|_| !field.attributes.when.is_given()) {
        mistakes.add(key, "`peek` only names a number for `when`; add `when = ...`");
    }
}

/// Other derives take code in strings, so the habit is common.
fn code_is_not_quoted(field: &Field, mistakes: &mut Mistakes) {
    let Attributes { when, with, len, coded, assert, .. } = &field.attributes;
    for code in [when, with, len, coded].into_iter().filter_map(|one| one.value()).chain(&assert.0) {
        if matches!(code, Expr::Lit(ExprLit { lit: Lit::Str(_), .. })) {
            mistakes.add(code, "this is code, not text; remove the quotes");
        }
    }
}

/// Unreal writes a bool as one byte or four, and `usize` differs between machines.
fn width_is_decided(field: &Field, mistakes: &mut Mistakes) {
    let ty = innermost(field.wire_type());
    if field.attributes.with.is_given() {
        return;
    }
    match field.attributes.repr.key() {
        None if is_named(ty, "bool") => mistakes.add(
            ty,
            "Unreal's bools are one or four bytes; add `#[gvas(repr = u8)]` or `#[gvas(repr = u32)]`",
        ),
        Some(key) if !is_named(ty, "bool") => {
            mistakes.add(key, "`repr` gives the width of a `bool`; remove it and use the wire type itself")
        }
        _ => {}
    }
    if is_named(ty, "usize") || is_named(ty, "isize") {
        mistakes.add(
            ty,
            format!("`{}` has no fixed width; use `u32`, `i32` or another sized integer", spell(ty)),
        );
    }
    if let Some(key) = field.attributes.f32_until.key().filter(|_| !is_named(ty, "f64")) {
        mistakes.add(key, "`f32_until` narrows an `f64`; make the field an `f64`");
    }
}

fn prefixes_are_integers(field: &Field, fields: &[Field], mistakes: &mut Mistakes) {
    let numbers = field.slots().iter().filter(|slot| !super::slot::holds_a_checksum(slot));
    let named = numbers.chain(field.attributes.peek.bindings()).map(|binding| &binding.ty);
    let plain =
        [field.attributes.repr.value(), field.attributes.flag.value(), field.attributes.count.value()]
            .into_iter()
            .flatten();
    for ty in plain.chain(named).filter(|ty| integer_range(ty).is_none()) {
        let is_the_count = field.attributes.count.value().is_some_and(|count| std::ptr::eq(count, ty));
        let remedy = super::foreign::remedy_for_a_count(ty, fields).filter(|_| is_the_count);
        mistakes
            .add(ty, remedy.as_deref().unwrap_or("use a fixed-width integer here, such as `u8` or `i32`"));
    }
}

fn lengths_are_on_sequences(field: &Field, is_last: bool, mistakes: &mut Mistakes) {
    let Attributes { count, counted_by, len, rest, sized_by, ends_at, leaving, coded, .. } =
        &field.attributes;
    let is_bounded = [sized_by, ends_at, leaving, coded].iter().any(|bound| bound.is_given())
        || field.attributes.within.is_given();
    for key in [count.key(), counted_by.key(), len.key(), rest.key()].into_iter().flatten() {
        if !is_sequence(field.wire_type()) {
            mistakes.add(key, format!("`{key}` gives the length of a sequence; make the field a `Vec`"));
        } else if key == "rest" && !is_last && !is_bounded {
            mistakes
                .add(key, "`rest` takes every remaining byte; move this field to the end, or add `sized_by`");
        }
    }
}

/// While a field is read, it and those after it have no value yet.
fn only_earlier_fields_are_named(model: &Model, field: &Field, unread: &[Field], mistakes: &mut Mistakes) {
    let bound = || model.attributes.context.bindings().iter().chain(field.attributes.peek.bindings());
    // An assertion is tested once its own field has been read.
    let asserted =
        field.attributes.assert.0.iter().flat_map(free_names).filter(|name| field.name() != Some(name));
    for name in [
        field.attributes.when.value(),
        field.attributes.len.value(),
        field.attributes.coded.value(),
        field.attributes.pass.value(),
        field.attributes.pass_last.value(),
        field.attributes.floats.value(),
        field.attributes.default.expr(),
    ]
    .into_iter()
    .flatten()
    .flat_map(free_names)
    .chain(asserted)
    {
        if unread.iter().any(|later| later.name() == Some(&name))
            && !bound().any(|binding| binding.name == name)
        {
            mistakes.add(&name, format!("`{name}` has not been read yet; move it above this field"));
        }
    }
}
