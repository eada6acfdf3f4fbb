//! The only place that knows what earlier releases wrote: versions 1 and 2 of the JSON form, and patches of format 1.
//!
//! They differ from today's form in three ways. They name games where the form now holds bytes (`forms.rs`). A Palworld
//! record ended in a byte array `tail`, which was decoded in its turn (`layouts.rs`, `tails.rs`). And version 1 has what
//! lies around the properties as bytes, a checksum too (this file).
//!
//! An older document is read with a codec that also has the older layouts. Those turn each record into bytes, and today's
//! packs decode the bytes.

mod forms;
pub(crate) mod layouts;
mod tails;

pub(super) use forms::{OlderBlobForm, OlderGameData, OlderLayerForm, unstated_layout};

use crate::container::OwnWrapper;
use crate::error::Result;
use crate::pack::Pack;
use crate::property::LayoutFrame;
use crate::property::tag::Role;
use crate::save::{Codec, Decoder, Origin, Save};
use crate::wire::Checksums;
use std::sync::Arc;

/// A codec that has a pack of this name reads the older spellings.
const MARKER: &str = "(older forms)";

pub(super) fn is_under_way(codec: &Codec) -> bool {
    codec.packs().next().is_some_and(|pack| pack.name() == MARKER)
}

/// `codec`, with the older layouts in front of today's ones of the same names.
fn older_codec(codec: &Codec) -> Codec {
    let mut older = codec.clone();
    let packs = Arc::make_mut(&mut older.packs);
    if tails::are_built_in(codec) {
        packs.insert(0, layouts::pack());
    }
    packs.insert(0, Pack::new(MARKER).claims(|_| false));
    older
}

/// Brings the save that `read_older` reads up to date.
pub(super) fn read(
    version: u32,
    codec: &Codec,
    read_older: impl FnOnce(&Codec) -> Result<Save>,
) -> Result<Save> {
    let mut save = read_older(&older_codec(codec))?;
    save.adopt(codec);
    if let Some(preamble) = save.front.preamble().filter(|_| save.part(Role::Preamble).is_none()) {
        save.put_part(Role::Preamble, preamble.view.clone());
    }
    tails::turn_records_into_bytes(&mut save)?;
    if version == 1 && !matches!(save.front.origin, Origin::BodyOnly) {
        save = with_its_parts(&save).unwrap_or(save);
    }
    save.finish_a_lazy_read().map(|()| save)
}

/// The save with what lies around its properties decoded, if a pack knows any of that. It then writes the right checksum.
fn with_its_parts(save: &Save) -> Option<Save> {
    // Only the parts are taken from this copy, so an edit that needs force is still refused on writing.
    let mut copy = save.clone();
    copy.allow_resizing();
    let file = copy.to_bytes().ok()?;
    let mut decoder = Decoder::new(save.codec(), save.limits).ok()?;
    decoder.checksums = Checksums::Tolerated;
    let (wrapper, payload) = decoder.unwrap(&file).ok()?;
    let mut decoded = decoder.read_parts(wrapper, &payload).ok()?;
    if decoded.wrapper.own().is_none()
        && decoded.decoded.trailer.is_none()
        && decoded.front.preamble().is_none()
    {
        return None;
    }
    // The file that was just made is not the game's own, so writing must not take it for an unchanged original.
    decoded.digest = None;
    decoded.wrapper = match decoded.wrapper.own() {
        Some(own) => {
            OwnWrapper { frame: LayoutFrame::new(own.frame.layout), view: own.view.clone(), digest: None }
                .into()
        }
        None => save.wrapper.clone(),
    };
    decoded.replace_properties(save.properties().clone());
    Some(decoded)
}

/// Runs `apply` on a save as the release of patch format 1 showed it, so that the paths, the old values and the digests
/// of such a patch mean what they meant.
///
/// A line that a person writes has no number either, and may name today's fields. So the records keep today's layouts
/// unless the patch has a digest, a whole record or a `tail`.
pub(crate) fn for_a_patch<T>(
    save: &mut Save,
    patch: &str,
    has_a_digest: bool,
    apply: impl FnOnce(&mut Save) -> Result<T>,
) -> Result<T> {
    let mut older = save.clone();
    older.decoded.codec = older_codec(save.codec());
    let shows_older_records = has_a_digest || patch.contains("tail") || patch.contains("\"palworld\"");
    if shows_older_records && tails::are_built_in(save.codec()) {
        tails::split_off(&mut older)?;
    }
    let outcome = apply(&mut older)?;
    older.decoded.codec = save.codec().clone();
    tails::turn_records_into_bytes(&mut older)?;
    older.expand();
    *save = older;
    Ok(outcome)
}
