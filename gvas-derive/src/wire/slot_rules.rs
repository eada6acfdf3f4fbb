//! The rules for slots, and for the attributes that depend on where a field lies.

use super::model::Field;
use super::slot::holds_a_checksum;
use super::span;
use crate::mistakes::Mistakes;
use crate::syntax::{is_named, spell};
use crate::vocabulary::Attributes;
use quote::ToTokens;

pub fn check(fields: &[Field], position: usize, mistakes: &mut Mistakes) {
    let field = &fields[position];
    slots_are_declared(field, &fields[..=position], mistakes);
    shared_slots_are_declared(field, &fields[..=position], mistakes);
    slots_are_used_once(fields, position, mistakes);
    biases_are_known(field, &fields[..position], mistakes);
    tables_are_always_there(field, mistakes);
    name_tables_are_plain(field, &fields[..position], mistakes);
}

fn slots_are_declared(field: &Field, so_far: &[Field], mistakes: &mut Mistakes) {
    for used in field.filled_slots().map(|used| used.name) {
        let name = spell(used);
        let mut owners = so_far.iter().flat_map(|owner| {
            owner.slots().iter().filter(|slot| slot.name == name).map(move |slot| (owner, slot))
        });
        match (owners.next(), owners.next()) {
            (None, _) => mistakes.add(
                used,
                format!("there is no slot `{name}`; add `slot({name}: i32)` to this field or an earlier one"),
            ),
            (Some((_, slot)), None) if holds_a_checksum(slot) => mistakes.add(
                used,
                format!("`{name}` holds a checksum; for a size or a count, declare it as an integer"),
            ),
            (Some(_), Some(_)) => mistakes.add(used, format!("two slots are named `{name}`; rename one")),
            (Some((owner, slot)), None)
                if field.has_presence_rule()
                    && slot.condition.is_none()
                    && slot.since.is_none()
                    && !(owner.local == field.local && field.owns_its_slots()) =>
            {
                mistakes.add(used, format!("this field may be absent, which would leave `{name}` unfilled; declare the slot alone on this field"));
            }
            _ => {}
        }
    }
}

fn shared_slots_are_declared(field: &Field, so_far: &[Field], mistakes: &mut Mistakes) {
    for name in field.shared_slots() {
        let is_a_checksum = field.attributes.checksum_in.value() == Some(name);
        let ty = if is_a_checksum { "[u8; 4]" } else { "i32" };
        match so_far.iter().flat_map(Field::slots).find(|slot| slot.name == *name) {
            None => mistakes.add(
                name,
                format!(
                    "there is no slot `{name}`; add `slot({name}: {ty})` to this field or an earlier one"
                ),
            ),
            Some(slot) if holds_a_checksum(slot) != is_a_checksum => mistakes.add(
                name,
                format!("the slot `{name}` has the wrong type for this; declare it as `{ty}` or the like"),
            ),
            Some(_) => {}
        }
    }
}

/// All the fields that are `within` one size count as one use of it. So do the end of a field and the start of the next.
fn slots_are_used_once(fields: &[Field], position: usize, mistakes: &mut Mistakes) {
    for slot in fields[position].slots() {
        let name = &slot.name;
        let uses_at = |at: usize| {
            let shared =
                span::starting_at(fields, at).into_iter().chain(fields[at].attributes.checksum_in.value());
            let own = fields[at].filled_slots().map(|used| used.name.to_token_stream());
            let own = own.filter(|used| *name == spell(used));
            let own = own.skip(usize::from(starts_where_the_last_ends(fields, at, name)));
            own.chain(shared.map(ToTokens::to_token_stream))
        };
        let mut uses = (position..fields.len()).flat_map(uses_at).filter(|used| *name == spell(used));
        if uses.next().is_none() {
            mistakes.add(
                name,
                format!("nothing fills the slot `{name}`; add `sized_by = {name}` or `counted_by = {name}`"),
            );
        }
        for again in uses {
            mistakes.add(again, format!("the slot `{name}` is already filled; declare another"));
        }
    }
}

fn starts_where_the_last_ends(fields: &[Field], position: usize, slot: &syn::Ident) -> bool {
    let is_the_slot = |offset: Option<&syn::Expr>| offset.is_some_and(|offset| *slot == spell(offset));
    is_the_slot(fields[position].attributes.starts_at.value())
        && fields[..position].last().is_some_and(|last| is_the_slot(last.attributes.ends_at.value()))
}

/// On writing, another slot has its number only once an earlier field has filled it.
fn biases_are_known(field: &Field, earlier: &[Field], mistakes: &mut Mistakes) {
    for other in field.filled_slots().filter_map(|used| used.other_slot()) {
        let fills_it =
            |one: &Field| !one.owns_its_slots() || one.slots().iter().all(|slot| slot.name != spell(other));
        let mut filled = earlier.iter().filter(|one| fills_it(one)).flat_map(Field::filled_slots);
        if !filled.any(|used| spell(used.name) == spell(other)) {
            mistakes.add(other, "a bias is a whole number, or a slot that is declared beside this one and that an earlier field fills");
        }
    }
}

fn tables_are_always_there(field: &Field, mistakes: &mut Mistakes) {
    let Attributes { names, governs, .. } = &field.attributes;
    field.attributes.at_most_one_of(&[names.key(), governs.key()], mistakes);
    if let Some(key) = names.key().filter(|_| field.has_presence_rule()) {
        mistakes.add(key, "a name table cannot be absent; remove `flag`, `when`, `trailing` and any gate");
    }
}

fn name_tables_are_plain(field: &Field, earlier: &[Field], mistakes: &mut Mistakes) {
    let Some(key) = field.attributes.names.key() else { return };
    if !is_named(field.ty, "NameTable") {
        mistakes.add(field.ty, "a field with `names` has the type `NameTable`");
    }
    if earlier.iter().any(|one| one.attributes.names.is_given()) {
        mistakes
            .add(key, "a struct has one name table; move this one and its fields to a struct of their own");
    }
    let is_plain =
        |(key, _): &(syn::Ident, String)| ["names", "starts_at", "count"].iter().any(|plain| key == plain);
    for (key, _) in
        field.attributes.written.iter().filter(|written| field.is_read_ahead() && !is_plain(written))
    {
        mistakes.add(
            key,
            format!("a name table with `starts_at` is read first, so it cannot have `{key}`; remove it"),
        );
    }
}
