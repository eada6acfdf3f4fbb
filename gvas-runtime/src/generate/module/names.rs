//! Rust identifiers for names from a save.
//!
//! They are ASCII: other letters can trip lints that only the user's crate root can turn off.

use std::collections::{HashMap, HashSet};

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern \
    false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static \
    struct super trait true try type typeof unsafe unsized use virtual where while yield";

/// What the generated file uses or imports.
const TYPES: &str = "Box Clone Debug Default Err Map None Ok Option PartialEq Rest Result Self Set Some String \
    Tagged Text Value Vec";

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

/// Hands out each identifier once.
pub(super) struct Scope {
    taken: HashSet<String>,
    last_number: HashMap<String, usize>,
}

impl Scope {
    pub fn without<'a>(reserved: impl Iterator<Item = &'a str>) -> Self {
        Self { taken: reserved.map(str::to_owned).collect(), last_number: HashMap::new() }
    }

    pub fn of_types() -> Self {
        Self::without(TYPES.split_whitespace())
    }

    pub fn of_fields() -> Self {
        Self::without(["rest"].into_iter())
    }

    pub fn type_name(&mut self, name: &str) -> String {
        self.claim(camel_case(name, "struct"), "")
    }

    pub fn field_name(&mut self, name: &str) -> String {
        let is_flag =
            name.strip_prefix('b').filter(|flag| flag.starts_with(|first: char| first.is_ascii_uppercase()));
        let field = with_a_letter_first(words(is_flag.unwrap_or(name)), "field").join("_");
        if is_a_keyword(&field) { self.claim(field + "_", "") } else { self.claim(field, "_") }
    }

    pub fn claim(&mut self, wanted: String, separator: &str) -> String {
        let mut name = wanted.clone();
        let number = self.last_number.entry(wanted.clone()).or_insert(1);
        while !self.taken.insert(name.clone()) {
            *number += 1;
            name = format!("{wanted}{separator}{number}");
        }
        name
    }
}
