//! Finding a row of a list by what a user has typed.

use super::super::{id_text, ids_of_a_steam_account};
use super::{Base, Guild, Pal, Player};
use gvas_runtime::{Error, ErrorKind, Guid, Result};
use std::fmt::Display;

/// A message names at most this many rows.
const MOST_CANDIDATES: usize = 20;
/// So many digits at the start of an id stand for it.
const SHORT_ID: usize = 8;

pub trait Row: Display {
    const NOUN: &str;

    fn id(&self) -> Guid;

    fn name(&self) -> Option<&str>;
}

impl Row for Player {
    const NOUN: &str = "player";

    fn id(&self) -> Guid {
        self.stray_character.unwrap_or(self.id)
    }

    fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

impl Row for Guild {
    const NOUN: &str = "guild";

    fn id(&self) -> Guid {
        self.id
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }
}

impl Row for Base {
    const NOUN: &str = "base";

    fn id(&self) -> Guid {
        self.id
    }

    fn name(&self) -> Option<&str> {
        None
    }
}

impl Row for Pal {
    const NOUN: &str = "pal";

    fn id(&self) -> Guid {
        self.id
    }

    fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

/// An id wins over a name, which anyone can choose, and a name as it is spelt over one in another case.
pub fn find<'a, T: Row>(rows: &'a [T], wanted: &str) -> Result<&'a T> {
    let id = wanted.parse::<Guid>().ok();
    let first_word = u32::from_str_radix(wanted, 16).ok().filter(|_| wanted.len() == SHORT_ID);
    let of_the_account = ids_of_a_steam_account(wanted);
    let lower = wanted.to_lowercase();
    let tests: [&dyn Fn(&T) -> bool; 5] = [
        &|row| Some(row.id()) == id,
        &|row| Some(row.id().words()[0]) == first_word,
        &|row| of_the_account.is_some_and(|ids| ids.contains(&row.id())),
        &|row| row.name() == Some(wanted),
        &|row| row.name().is_some_and(|name| name.to_lowercase() == lower),
    ];
    for test in tests {
        match Vec::from_iter(rows.iter().filter(|row| test(row)))[..] {
            [] => {}
            [only] => return Ok(only),
            ref several => {
                let message = format!(
                    "several {}s answer to {wanted:?}, so give a whole id: {}",
                    T::NOUN,
                    candidates(several)
                );
                return Err(Error::new(ErrorKind::Ambiguous, message));
            }
        }
    }
    let mut nearest = Vec::from_iter(rows);
    nearest.sort_by_cached_key(|row| {
        row.name().into_iter().chain([id_text(row.id()).as_str()]).map(|text| distance(text, wanted)).min()
    });
    let account =
        of_the_account.map(|[with, without]| format!(", nor {} or {}", id_text(with), id_text(without)));
    let message = format!(
        "no {} has the id or the name {wanted:?}{}; the world has {}",
        T::NOUN,
        account.unwrap_or_default(),
        candidates(&nearest)
    );
    Err(Error::new(ErrorKind::NotFound, message))
}

/// How many slips of the finger lie between two texts. Only their starts count, so that a long one takes no longer.
pub fn distance(one: &str, other: &str) -> usize {
    let start = |text: &str| text.chars().take(40).collect::<String>().to_lowercase();
    strsim::damerau_levenshtein(&start(one), &start(other))
}

fn candidates(rows: &[&impl Row]) -> String {
    let mut names: Vec<_> = rows.iter().take(MOST_CANDIDATES).map(ToString::to_string).collect();
    if rows.len() > MOST_CANDIDATES {
        names.push(format!("and {} more", rows.len() - MOST_CANDIDATES));
    }
    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
}
