//! The bytes around the properties that are kept without being understood, and the sizes among them.

use super::body::{Body, TRAILER};
use super::{Origin, OwnBytes, Save};
use crate::container::kept_sizes::{self, Extent, KeptSize, REACH, WIDTH, has_unexplained_bytes};
use crate::error::Result;
use crate::warning_kind::WarningKind;
use crate::wire::Writer;

/// A game's own header up to this long counts as a part of the wrapper, and a longer one as data.
const LONGEST_WRAPPER_HEADER: usize = 64;

/// The numbers that were found to equal a size.
#[derive(Clone, Debug, Default)]
pub(crate) struct KeptSizes {
    /// In the game's own bytes after the class name.
    pub own: Vec<KeptSize>,
    pub trailer: Vec<KeptSize>,
}

impl Save {
    /// Opaque bytes outside the properties, each with where it lies.
    pub(crate) fn loose_bytes(&self) -> impl Iterator<Item = (&[u8], &'static str)> {
        let after_the_list = match &self.body {
            Body::Own(object) => (&object.trailer[..], "the whole body, which is in the game's own format"),
            _ => (
                self.trailer().get(TRAILER.len()..).unwrap_or_default(),
                "the class's own data after the trailer",
            ),
        };
        let own = match self.front.origin {
            Origin::BareList(_) => "the game's own data in front of the properties",
            _ => "the game's own data after the class name",
        };
        let prefix = Some(self.wrapper.prefix()).filter(|prefix| prefix.len() > LONGEST_WRAPPER_HEADER);
        let all = [
            (self.own_bytes(), own),
            after_the_list,
            (self.body.after(), "data after the body's declared length"),
            (prefix.unwrap_or_default(), "the game's own data in front of the save"),
            (self.wrapper.suffix(), "the game's own data after the compressed stream"),
        ];
        all.into_iter().filter(|(bytes, _)| !bytes.is_empty())
    }

    /// The game's own header, if it is too short to be among the [`loose_bytes`](Self::loose_bytes).
    pub(super) fn short_prefix(&self) -> &[u8] {
        Some(self.wrapper.prefix())
            .filter(|prefix| prefix.len() <= LONGEST_WRAPPER_HEADER)
            .unwrap_or_default()
    }

    pub(crate) fn own_bytes(&self) -> &[u8] {
        if let OwnBytes::Unknown(bytes) = &self.front.own { bytes } else { &[] }
    }

    /// What to say about the kept bytes if the content has changed, since they may depend on it.
    pub(super) fn warnings_about_kept_bytes(&self) -> Vec<WarningKind> {
        let has_own = has_unexplained_bytes(self.own_bytes(), &self.sizes.own);
        let has_trailer = !matches!(self.body, Body::Own(_))
            && (has_unexplained_bytes(self.trailer(), &self.sizes.trailer)
                || has_unexplained_bytes(self.body.after(), &[]));
        [has_own.then_some(WarningKind::UnknownFieldsKept), has_trailer.then_some(WarningKind::TrailerKept)]
            .into_iter()
            .flatten()
            .collect()
    }

    /// Looks for sizes in a save that was just read from a payload whose body starts at `body_at`.
    pub(super) fn find_kept_sizes(&self, body_at: usize, payload_size: usize) -> KeptSizes {
        if !self.may_have_kept_sizes() {
            return KeptSizes::default();
        }
        let own = self.own_bytes();
        let measured = measure(body_at, payload_size - self.trailer().len(), payload_size);
        let of_the_whole =
            [(Extent::Body, 0), (Extent::List, TRAILER.len()), (Extent::List, 0), (Extent::Payload, 0)];
        // A size in front may count from its own start or its end.
        let of_the_rest = |at: usize| {
            let from_its_start = own.len() - at;
            [from_its_start - WIDTH, from_its_start].map(|lead| {
                [(Extent::Body, lead), (Extent::List, lead + TRAILER.len()), (Extent::List, lead)]
            })
        };
        let in_own = |at| of_the_whole.into_iter().chain(of_the_rest(at).into_iter().flatten());
        let in_trailer =
            |at| of_the_whole.into_iter().chain([(Extent::List, at), (Extent::List, body_at + at)]);
        let footer = Some(self.trailer()).filter(|trailer| trailer.len() <= REACH);
        KeptSizes {
            own: kept_sizes::find(own, &measured, in_own),
            trailer: kept_sizes::find(footer.unwrap_or_default(), &measured, in_trailer),
        }
    }

    /// Puts each size right, in a writer that holds this whole save. Returns whether one has changed.
    /// From `decoded_at` on, it holds the trailer that a pack has decoded.
    pub(super) fn update_kept_sizes(
        &self,
        writer: &mut Writer<'_>,
        body_at: usize,
        decoded_at: usize,
    ) -> Result<bool> {
        // The JSON form can state sizes for any save, but only these have their kept bytes where they are looked for.
        if !self.may_have_kept_sizes() {
            return Ok(false);
        }
        let end = writer.position();
        let measured = measure(body_at, decoded_at - self.trailer().len(), end);
        let places =
            [(self.own_bytes(), &self.sizes.own, body_at), (self.trailer(), &self.sizes.trailer, end)];
        let mut has_changed = false;
        for (kept, sizes, end) in places.into_iter().filter(|(_, sizes, _)| !sizes.is_empty()) {
            let updated = kept_sizes::updated(kept, sizes, &measured)?;
            has_changed |= updated != kept;
            writer.patch(end - kept.len(), &updated);
        }
        Ok(has_changed)
    }

    fn may_have_kept_sizes(&self) -> bool {
        matches!(self.body, Body::Bare(_) | Body::ListAlone(_))
            && !matches!(self.front.origin, Origin::BodyOnly)
    }
}

fn measure(body_at: usize, list_end: usize, payload_size: usize) -> [(Extent, usize); 3] {
    [
        (Extent::Payload, payload_size),
        (Extent::Body, payload_size - body_at),
        (Extent::List, list_end - body_at),
    ]
}
