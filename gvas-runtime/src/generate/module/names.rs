//! Rust identifiers for names from a save.
//!
//! They are ASCII: other letters can trip lints that only the user's crate root can turn off.

use crate::digest::Digest;
use std::collections::HashSet;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern \
    false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static \
    struct super trait true try type typeof unsafe unsized use virtual where while yield";

/// What the generated file uses or imports.
pub(super) const TYPES: &str = "Box Clone CustomVersion Debug Default EngineRelease Err Map None Ok Option PartialEq Rest \
    Result Self Set Some String Tagged Text Value Vec";

/// Splits at separators and changes of case. A letter beyond ASCII is a word: its code point.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<_> = name.chars().collect();
    let mut words = vec![String::new()];
    for (at, &letter) in letters.iter().enumerate() {
        let before = at.checked_sub(1).map_or(' ', |before| letters[before]);
        let lower_follows = letters.get(at + 1).is_some_and(char::is_ascii_lowercase);
        let starts_a_word = if before.is_ascii_lowercase() {
            letter.is_ascii_uppercase()
        } else {
            letter.is_ascii_uppercase() && lower_follows
        };
        if starts_a_word || !letter.is_ascii_alphanumeric() {
            words.push(String::new());
        }
        match words.last_mut() {
            Some(word) if letter.is_ascii_alphanumeric() => word.push(letter.to_ascii_lowercase()),
            _ if !letter.is_ascii() => words.extend([format!("u{:04x}", u32::from(letter)), String::new()]),
            _ => {}
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

fn with_a_letter_first(mut words: Vec<String>, lead: &str) -> Vec<String> {
    if words.first().is_none_or(|first| first.starts_with(|first: char| first.is_ascii_digit())) {
        words.insert(0, lead.to_owned());
    }
    words
}

fn capitalized(word: &str) -> String {
    word.char_indices()
        .map(|(at, letter)| if at == 0 { letter.to_ascii_uppercase() } else { letter })
        .collect()
}

/// `lead` goes in front of a name that does not start with a letter.
pub(super) fn camel_case(name: &str, lead: &str) -> String {
    with_a_letter_first(words(name), lead).iter().map(|word| capitalized(word)).collect()
}

pub(super) fn is_a_keyword(word: &str) -> bool {
    KEYWORDS.split_whitespace().any(|keyword| keyword == word)
}

/// The property name that the derive gives a field without `name`.
pub(super) fn implied_by(field: &str) -> String {
    field.split('_').map(capitalized).collect()
}

/// The usual name of a field. The `b` of a bool is left out.
pub(super) fn field_name(name: &str) -> String {
    let is_flag =
        name.strip_prefix('b').filter(|flag| flag.starts_with(|first: char| first.is_ascii_uppercase()));
    let field = snake_case(is_flag.unwrap_or(name));
    if is_a_keyword(&field) || field == "rest" { field + "_" } else { field }
}

pub(super) fn snake_case(name: &str) -> String {
    with_a_letter_first(words(name), "field").join("_")
}

/// Hands out each identifier once. It never counts, since a number would move when something is added before it.
pub(super) struct Scope {
    taken: HashSet<String>,
    /// What stands between the words of an identifier.
    separator: &'static str,
}

impl Scope {
    pub fn without<'a>(reserved: impl IntoIterator<Item = &'a str>, separator: &'static str) -> Self {
        Self { taken: reserved.into_iter().map(str::to_owned).collect(), separator }
    }

    /// The first of the names that is free. Failing that, it is `usual` and a digest of `identity`, which is the game's whole name.
    pub fn claim(
        &mut self,
        usual: String,
        others: impl IntoIterator<Item = String>,
        identity: &str,
    ) -> String {
        let stem = usual.trim_end_matches('_').to_owned();
        let marked = (0..).map(|round| {
            let digest = Digest::of(identity.as_bytes()).crc;
            format!("{stem}{}{:04x}", self.separator, (digest as usize + round) & 0xFF_FFFF)
        });
        let mut names = [usual].into_iter().chain(others).chain(marked);
        let name = names.find(|name| !self.taken.contains(name) && !is_a_keyword(name)).unwrap_or_default();
        self.taken.insert(name.clone());
        name
    }
}
