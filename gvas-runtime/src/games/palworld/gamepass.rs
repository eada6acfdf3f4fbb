//! Palworld on Game Pass, which names a container `<save id>-<file>`.

use super::wrapper::{FORMAT, letters};
use crate::container::unwrap_leniently;
use crate::error::{Error, ErrorKind, Result};
use crate::games::gamepass::{IS_A_BACKUP, Part, Rules, part_is_missing};
use crate::limits::Limits;
use std::collections::HashSet;

pub(crate) const RULES: Rules = Rules {
    world_of: |container| Some(id_and_file(container)?.0),
    why_not_live,
    steam_name,
    steam_bytes,
    whole_of,
    join,
};

/// The size of what the Xbox build puts in front of each part of a file.
const XBOX_PREFIX: usize = 12;

fn id_and_file(container: &str) -> Option<(&str, &str)> {
    container
        .split_once('-')
        .filter(|(id, _)| id.len() == 32 && id.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

fn why_not_live(container: &str, all: &HashSet<String>) -> Option<&'static str> {
    let is_a_slot = |file: &str| matches!(file.as_bytes(), [b'S', b'l', b'o', b't', b'0'..=b'9', b'-', ..]);
    match id_and_file(container)? {
        (id, "Level") if all.contains(&format!("{id}-Level-01")) => {
            Some("it is left from before March 2024, and Level-01 took its place")
        }
        (_, file) => is_a_slot(file).then_some(IS_A_BACKUP),
    }
}

fn steam_name(blob: &str, _: &str) -> Option<String> {
    Some(match id_and_file(blob)? {
        (id, "Level-01") => format!("{id}/Level"),
        (id, file) => format!("{id}/{}", file.replacen("Players-", "Players/", 1)),
    })
}

/// Steam's build reads neither the `CNK` prefix, nor the padding after the stream.
fn steam_bytes(blob: &[u8]) -> Option<&[u8]> {
    if letters(blob) != b"CNK" {
        return None;
    }
    let (wrapper, ..) = unwrap_leniently(blob, &[FORMAT], &Limits::default());
    (!wrapper.layer.is_none()).then(|| &blob[XBOX_PREFIX..blob.len() - wrapper.suffix().len()])
}

/// The number of a container such as `<id>-Level-02`.
fn number_of_a_part(container: &str) -> Option<usize> {
    id_and_file(container)?.1.strip_prefix("Level-")?.parse().ok()
}

fn whole_of(blob: &str) -> Option<String> {
    number_of_a_part(blob).and(id_and_file(blob)).map(|(id, _)| format!("{id}-Level-01"))
}

/// Each part has the Xbox prefix, and only the first has a header after that. The header's lengths tell whether all are there.
fn join(mut parts: Vec<Part<'_>>) -> Result<Vec<u8>> {
    parts.sort_by_key(|(name, _)| number_of_a_part(name));
    let (name, first) = parts[0];
    if let Some(absent) =
        (1..).zip(&parts).find(|(number, (name, _))| number_of_a_part(name) != Some(*number))
    {
        return Err(part_is_missing(name, format_args!("there is no part {}", absent.0)));
    }
    if parts.len() == 1 && letters(first) != b"CNK" {
        return Ok(first.to_vec());
    }
    let without_its_prefix = |(_, part): &Part<'_>| {
        part[if letters(part) == b"CNK" { XBOX_PREFIX.min(part.len()) } else { 0 }..].to_vec()
    };
    let mut whole: Vec<_> = parts.iter().flat_map(without_its_prefix).collect();
    let padding = match unwrap_leniently(&whole, &[FORMAT], &Limits::default()) {
        // A build without Oodle cannot check such a stream, and hands it over as it is.
        (.., Some(error)) if error.kind() != ErrorKind::Unsupported => {
            return Err(part_is_missing(name, error));
        }
        (wrapper, ..) => wrapper.suffix().len(),
    };
    whole.truncate(whole.len() - padding);
    Ok(whole)
}

/// How the files of a Palworld world go into a store. This follows other tools' descriptions.
#[derive(Clone, Copy, Debug)]
pub struct Palworld;

impl Palworld {
    /// The package that the game's stores name.
    pub const PACKAGE: &str = "PocketpairInc.Palworld_ad4psfrxyesvt!AppPalShipping";

    /// The container for a file of a world, such as `Players/<id>` without its ending. A world's name is 32 hex digits.
    pub fn container_of(world: &str, file: &str) -> Result<String> {
        let container =
            format!("{world}-{}", if file == "Level" { "Level-01" } else { file }.replace('/', "-"));
        if id_and_file(&container).is_some_and(|(id, _)| id == world) {
            return Ok(container);
        }
        Err(Error::new(
            ErrorKind::Mismatch,
            format!("a world's name in a store is 32 hex digits, and {world:?} is not"),
        ))
    }

    /// Whether a container holds one of the files that the game loads for a world.
    pub fn is_of_the_world(container: &str, world: &str) -> bool {
        id_and_file(container).is_some_and(|(id, file)| id == world && file != "Level")
            && why_not_live(container, &HashSet::new()).is_none()
    }

    /// Whether a container holds a part of a split world, which a new `Level.sav` takes the place of.
    pub fn is_a_part(container: &str) -> bool {
        number_of_a_part(container).is_some()
    }

    /// A file from Steam as a blob. It gets the Xbox prefix, unless the blob that it replaces shows that the game uses none.
    pub fn blob_of(file: &[u8], replaced: Option<&[u8]>) -> Vec<u8> {
        if letters(file) == b"CNK" || replaced.is_some_and(|old| letters(old) != b"CNK") {
            return file.to_vec();
        }
        let unknown = replaced.and_then(<[u8]>::first_chunk).unwrap_or(&[0; 4]);
        [&unknown[..], &1_u32.to_le_bytes(), b"CNK0", file].concat()
    }
}
