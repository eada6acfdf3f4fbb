//! Reads one value from a large save, stepping over the rest by its sizes.

mod scanner;
mod source;

use super::{Codec, Decoder};
use crate::container::Wrapper;
use crate::limits::Limits;
use crate::path::{Match, Path, Step};
use crate::property::Value;
use source::{Pieces, Stream};
use std::io::{Read, Seek};

impl Codec {
    /// What a path matches in a payload, as [`select`](crate::Properties::select) would find it in the whole save. Only
    /// the matched values are decoded, so damage elsewhere may go unnoticed. The scan holds small pieces, the property
    /// that it finds, and any map on the way whose tag does not name its types.
    ///
    /// `None` means that only the whole save can answer, or say what is wrong. That is so if the stream is not a bare
    /// save, if the path leads nowhere, or if a pack or mappings might show more of what it matches.
    ///
    /// ```
    /// # use gvas_runtime::{Codec, Property, Save, version::EngineRelease};
    /// # let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
    /// # save.properties_mut().push(Property::new("Gold", 120)?);
    /// # let file = std::io::Cursor::new(save.to_bytes()?);
    /// let found = Codec::built_in().scan(file, &"Gold".parse()?, &Default::default());
    /// assert_eq!(found.and_then(|found| found[0].value().as_i64()), Some(120));
    /// # Ok::<(), gvas_runtime::Error>(())
    /// ```
    pub fn scan(
        &self,
        payload: impl Read + Seek,
        path: &Path,
        limits: &Limits,
    ) -> Option<Vec<Match<'static>>> {
        let mut source = Stream::new(payload)?;
        let start = source.bytes(0, scanner::LOOKAHEAD)?;
        // A scan does not see which struct it is in, so it cannot use mappings.
        if !start.starts_with(b"GVAS") || self.recognizes(start) || self.mappings.is_some() || path.is_empty()
        {
            return None;
        }
        let mut decoder = Decoder::new(self, *limits).ok()?;
        let (front, body_at) = decoder.read_front(&Wrapper::default(), start).ok()?;
        if decoder.packs.iter().any(|pack| pack.has_structs()) {
            return None;
        }
        let matches = scanner::run(&mut source, &front, body_at, path, limits)?;
        (!matches.iter().any(|found| self.may_decode_more_of(found))).then_some(matches)
    }

    /// Whether the match holds opaque bytes or a byte array, or may be a byte of one.
    fn may_decode_more_of(&self, found: &Match<'_>) -> bool {
        let census = found.value().census();
        let is_an_element = matches!(found.path().steps().last(), Some(Step::Position(_)));
        let may_be_in_a_byte_array = is_an_element && matches!(found.value(), Value::Byte(_));
        census.opaque_bytes > 0
            || (!self.keeps_byte_arrays && (may_be_in_a_byte_array || census.byte_array_bytes > 0))
    }
}
