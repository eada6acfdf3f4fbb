//! Matches the engine's names with Rust's.

use crate::path::{Step, member_labels};
use crate::property::{Properties, Property};
use std::borrow::Cow;

/// The key under which each member is given to a visitor. `fields` are those of its struct, if it has one.
pub(super) fn keys_for(
    members: &Properties,
    fields: Option<&'static [&'static str]>,
) -> Vec<Cow<'static, str>> {
    let Some(fields) = fields else {
        return member_labels(members.iter().map(Property::tag)).into_iter().map(key_of_label).collect();
    };
    let names: Vec<_> = members.iter().map(|member| with_index(member.name(), member.tag.index())).collect();
    let has_no_exact_match = |field: &&str| !names.iter().any(|name| name == field);
    let open_fields: Vec<_> = fields.iter().copied().filter(has_no_exact_match).collect();
    let key = |(member, name): (&Property, &Cow<'_, str>)| {
        let base = with_index(member.tag.base_name(), member.tag.index());
        let exact = fields.iter().find(|field| name == *field);
        let alike = || open_fields.iter().find(|field| are_alike(field, &base) || are_alike(field, name));
        exact.or_else(alike).map_or_else(|| Cow::Owned(name.to_string()), |field| Cow::Borrowed(*field))
    };
    members.iter().zip(&names).map(key).collect()
}

/// The variant that `EMood::Calm` stands for. If none does, serde reports it or takes `#[serde(other)]`.
pub(super) fn variant_for<'a>(name: &'a str, variants: &[&'a str]) -> &'a str {
    let short = name.rsplit("::").next().unwrap_or(name);
    let exact = variants.iter().find(|variant| [name, short].contains(variant));
    exact.or_else(|| variants.iter().find(|variant| are_alike(variant, short))).unwrap_or(&short)
}

fn with_index(name: &str, index: i32) -> Cow<'_, str> {
    if index == 0 { name.into() } else { format!("{name}#{index}").into() }
}

/// A label as a path has it, but without any quoting.
fn key_of_label(label: Step) -> Cow<'static, str> {
    let Step::Name { name, index, occurrence } = label else { return Cow::default() };
    let name = with_index(&name, index);
    match occurrence {
        None | Some(1) => name.into_owned().into(),
        Some(occurrence) => format!("{name}~{occurrence}").into(),
    }
}

fn are_alike(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|letter| !matches!(letter, b'_' | b' ')).map(|letter| letter.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}
