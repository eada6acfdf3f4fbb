//! Recovers what is left of a damaged save.
//!
//! The stream is copied property by property, without the damage and with every size and count put
//! right. The ordinary reader then reads the copy.

mod body;
mod entries;
mod guess;
mod list;
mod repair;
mod scan;
mod stream;
mod types;

use crate::error::{Error, ErrorKind, Result};
use body::{BodyAt, Repaired};

use crate::limits::Limits;
use crate::path::{Path, Warning};
use crate::save::{Codec, Decoder, OwnBytes, Save};
use crate::warning_kind::WarningKind;
use crate::wire::Checksums;
use std::cmp::Reverse;

/// What [`salvage`] recovered.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Salvaged {
    /// The save, in the wrapper that it came in.
    pub save: Save,
    /// What was left out, in file order. Each path is that of a property, or of the struct or container that lost a part,
    /// with the positions of the damaged file.
    pub dropped: Vec<Warning>,
    /// Values that were kept although damage starts right behind them, and so may start in them.
    pub doubtful: Vec<Path>,
    /// What else was wrong, such as a cut wrapper or a stale length.
    pub warnings: Vec<Warning>,
}

/// Keeps each whole property, element and entry of a file that is cut or partly overwritten.
///
/// A file with no damage comes back unchanged, with whatever is opaque in it. One whose header is
/// lost, or with no whole property, is an error.
///
/// ```
/// use gvas_runtime::salvage::salvage;
/// use gvas_runtime::version::EngineRelease;
/// use gvas_runtime::{Limits, Property, Save};
///
/// let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
/// save.properties_mut().extend([Property::new("Gold", 120)?, Property::new("Name", "Rex the Third")?]);
/// let file = save.to_bytes()?;
///
/// let salvaged = salvage(&file[..file.len() - 20], &Limits::default())?;
/// assert_eq!(salvaged.save.get("Gold")?.as_i64(), Some(120));
/// assert_eq!(salvaged.dropped[0].path.to_string(), "Name");
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
pub fn salvage(file: &[u8], limits: &Limits) -> Result<Salvaged> {
    Codec::built_in().salvage(file, limits)
}

impl Codec {
    /// [`salvage`] with these packs. A pack's wrapper has no way to be read in part, so it must be whole. A checksum that a
    /// pack knows is worked out again.
    pub fn salvage(&self, file: &[u8], limits: &Limits) -> Result<Salvaged> {
        let mut decoder = Decoder::new(self, *limits)?;
        decoder.checksums = Checksums::Tolerated;
        let unwrapped = decoder.unwrap(file);
        let misfit = unwrapped
            .as_ref()
            .map_or_else(|error| Some(error.clone()), |(wrapper, _)| wrapper.misfit.clone());
        let stream = match unwrapped {
            Ok((_, payload)) if self.has_a_layout_for_all_of(&payload) => return Err(not_in_parts()),
            Ok((wrapper, payload)) if wrapper.own().is_some() => {
                stream::Stream { wrapper, payload, error: None }
            }
            _ => stream::recover(file, self, limits),
        };
        // What is left of a cut archive still starts with its length.
        let starts = [stream.payload.get(..), stream.payload.get(size_of::<u32>()..)];
        if starts.into_iter().flatten().any(|start| self.has_a_layout_for_all_of(start)) {
            return Err(not_in_parts());
        }
        let misfit = misfit.filter(|_| self.recognizes(file));
        let mut salvaged =
            repair_stream(stream, file, &mut decoder).map_err(|error| misfit.unwrap_or(error))?;
        if decoder.checksums == Checksums::Stale {
            salvaged.warnings.push(damage(
                "a checksum did not match, and is worked out again; values that look whole may be wrong",
            ));
        }
        salvaged.warnings.extend(salvaged.save.decoded.cut.iter().map(|cut| damage(cut.to_string())));
        Ok(salvaged)
    }
}

fn not_in_parts() -> Error {
    let message = "all of this file is in a game's own layout, in which no part can be read alone; \
                   if it is damaged, put a backup in its place";
    Error::new(ErrorKind::Unsupported, message)
}

fn repair_stream(stream: stream::Stream<'_>, file: &[u8], decoder: &mut Decoder<'_>) -> Result<Salvaged> {
    let stream::Stream { mut wrapper, mut payload, error } = stream;
    let (front, start) = decoder.read_front(&wrapper, &payload).map_err(|cause| {
        error.clone().unwrap_or(cause).with_hint("without its header nothing can be salvaged")
    })?;
    if let (OwnBytes::WholeBody, None) = (&front.own, &error) {
        let message = "the body is in the game's own format, so nothing can be salvaged";
        return Err(Error::new(ErrorKind::Unsupported, message).at(start));
    }
    let mut body = BodyAt { front, start, decoder };
    let unrepaired = body.read(&payload).ok();
    let is_damaged = unrepaired.as_ref().is_none_or(|save| !save.damage().is_empty());
    let recovered = |payload: &[u8]| {
        let census = body.repaired(payload).ok()?.save.census();
        Some((census.properties, Reverse(census.opaque_bytes)))
    };
    let mended = if is_damaged { types::mend(&mut payload, start, recovered) } else { Vec::new() };

    let mut repaired = body.repaired(&payload)?;
    if repaired.save.has_lost_its_start() {
        body.start -= repaired.save.own_bytes().len();
        body.front.own = OwnBytes::None;
        repaired = body.repaired(&payload)?;
    }
    let Repaired { mut save, copy, report } = body.without_known_damage(repaired)?;
    let is_same = copy == *payload && mended.is_empty();
    if !is_same {
        body.carry_sizes_over(&mut save, unrepaired, payload.len());
    }
    let repair::Losses { dropped, doubtful, mut warnings } = report;
    if save.properties().is_empty() && !dropped.is_empty() {
        return Err(Error::new(
            ErrorKind::Malformed,
            "not one property is whole, so nothing can be salvaged",
        )
        .at(start));
    }
    if error.is_none() && is_same && wrapper.own().is_none() {
        // This wrapper holds the compressed bytes too.
        wrapper = crate::container::unwrap(file, decoder.codec.envelopes, &decoder.limits)?.0;
    } else if error.is_some() && !dropped.is_empty() {
        wrapper.suffix.clear();
        wrapper.suffix_sizes.clear();
    }
    warnings.splice(..0, error.iter().map(stream::warning).chain(mended).map(damage));
    decoder.read_trailer(&mut save, &copy)?;
    let mut save = decoder.finish(save, wrapper);
    save.finish_a_lazy_read()?;
    Ok(Salvaged { save, dropped, doubtful, warnings })
}

impl Salvaged {
    /// The file, once it has been read back. What is recovered was the game's own, so it needs no verdict.
    #[cfg(feature = "compat")]
    pub fn encode(&self) -> Result<crate::container::Encoded> {
        crate::edit::write::encode_checked(&self.save, None, false)
    }

    /// What was dropped, what is doubtful and what was kept undecoded, in lines for people. Their wording may change.
    pub fn account(&self) -> Vec<String> {
        let dropped = self.dropped.iter().map(|dropped| match dropped.path.is_empty() {
            true => format!("dropped (top level): {dropped}"),
            false => format!("dropped {dropped}"),
        });
        let doubtful =
            self.doubtful.iter().map(|path| format!("doubtful {path}: the damage may start in this value"));
        let undecoded = self.save.diagnostics().into_iter().map(|opaque| format!("kept {opaque}"));
        let verdict = if self.is_intact() { "found no damage, and kept" } else { "recovered" };
        let summary = format!("{verdict} {} properties", self.save.census().properties);
        dropped.chain(doubtful).chain(undecoded).chain([summary]).collect()
    }

    /// Whether no damage was found. Overwritten numbers and text leave no trace.
    pub fn is_intact(&self) -> bool {
        self.dropped.is_empty() && self.doubtful.is_empty() && self.warnings.is_empty()
    }
}

fn damage(reason: impl Into<String>) -> Warning {
    Warning::of_the_save(WarningKind::Damage, reason)
}
