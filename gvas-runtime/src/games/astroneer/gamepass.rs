//! Astroneer on Game Pass. A world is the blob `NAME$DATE`, or several blobs whose names go on with `$$`.

use super::wrapper::FORMAT;
use crate::container::unwrap_leniently;
use crate::error::Result;
use crate::games::gamepass::{Part, Rules, part_is_missing};
use crate::limits::Limits;

pub(crate) const RULES: Rules = Rules {
    steam_name: |blob, _| world_in(blob).map(|world| format!("{world}.savegame")),
    whole_of: |blob| {
        blob.split_once("$$").map(|(whole, _)| whole.to_owned()).filter(|whole| world_in(whole).is_some())
    },
    join,
    ..Rules::NONE
};

/// The blob's own name, if it ends in a date.
fn world_in(blob: &str) -> Option<&str> {
    let world = blob.rsplit('/').next()?;
    let (_, date) = world.rsplit_once('$')?;
    let date = date.strip_prefix('c').unwrap_or(date);
    let is_a_date = date.starts_with(|first: char| first.is_ascii_digit())
        && date.chars().all(|letter| matches!(letter, '0'..='9' | '.' | '-'));
    is_a_date.then_some(world)
}

fn join(parts: Vec<Part<'_>>) -> Result<Vec<u8>> {
    let name = parts[0].0;
    let whole = (Rules::NONE.join)(parts)?;
    match unwrap_leniently(&whole, &[FORMAT], &Limits::default()) {
        (.., Some(error)) => return Err(part_is_missing(name, error)),
        (wrapper, ..) if wrapper.layer.is_none() => {
            return Err(part_is_missing(name, "the first is not there"));
        }
        _ => {}
    }
    Ok(whole)
}
