//! Palworld on Game Pass, which names a container `<save id>-<file>`.

use super::wrapper::letters;
use crate::games::gamepass::{IS_A_BACKUP, Rules};
use crate::limits::Limits;
use std::collections::HashSet;

pub(crate) const RULES: Rules =
    Rules { world_of: |container| Some(id_and_file(container)?.0), why_not_live, steam_name, steam_bytes };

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
    const XBOX_PREFIX: usize = 12;
    if letters(blob) != b"CNK" {
        return None;
    }
    let (wrapper, ..) =
        crate::container::unwrap_leniently(blob, &[super::wrapper::FORMAT], &Limits::default());
    (!wrapper.layer.is_none()).then(|| &blob[XBOX_PREFIX..blob.len() - wrapper.suffix().len()])
}
