//! Matches the engine's names with Rust's.

use crate::path::{Step, member_labels};
use crate::property::{Properties, Property, Tag};
use std::borrow::Cow;
use std::collections::HashSet;

pub(super) type Key = Cow<'static, str>;

/// The position of each member that a visitor is given, and its key. `fields` are those of the
/// visitor's struct, if it has one.
pub(super) fn keys_for(members: &Properties, fields: Option<&'static [&'static str]>) -> Vec<(usize, Key)> {
    let (positions, tags) = last_of_each_name(members);
    let keys = match fields {
        Some(fields) => keys_among(&tags, fields),
        None => member_labels(tags.into_iter()).into_iter().map(key_of_label).collect(),
    };
    positions.into_iter().zip(keys).collect()
}

/// Of a repeated name, the engine keeps the last.
fn last_of_each_name(members: &Properties) -> (Vec<usize>, Vec<&Tag>) {
    let mut seen = HashSet::new();
    let from_the_end = members.iter().map(Property::tag).enumerate().rev();
    let kept: Vec<_> =
        from_the_end.filter(|(_, tag)| seen.insert((tag.name().to_ascii_lowercase(), tag.index()))).collect();
    kept.into_iter().rev().unzip()
}

/// The field that each tag is for, or else its own name.
fn keys_among(tags: &[&Tag], fields: &[&'static str]) -> Vec<Key> {
    let names: Vec<_> = tags.iter().map(|tag| with_index(tag.name(), tag.index())).collect();
    let has_no_exact_match = |field: &&str| !names.iter().any(|name| name == field);
    let open_fields: Vec<_> = fields.iter().copied().filter(has_no_exact_match).collect();
    let key = |(tag, name): (&&Tag, &Cow<'_, str>)| {
        let base = with_index(tag.base_name(), tag.index());
        let exact = fields.iter().find(|field| name == *field);
        let alike = || open_fields.iter().find(|field| are_alike(field, &base) || are_alike(field, name));
        exact.or_else(alike).map_or_else(|| Cow::Owned(name.to_string()), |field| Cow::Borrowed(*field))
    };
    tags.iter().zip(&names).map(key).collect()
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
fn key_of_label(label: Step) -> Key {
    let Step::Name { name, index, .. } = label else { return Key::default() };
    with_index(&name, index).into_owned().into()
}

fn are_alike(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|letter| !matches!(letter, b'_' | b' ')).map(|letter| letter.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}
