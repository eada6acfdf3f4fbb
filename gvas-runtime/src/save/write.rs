//! Writing a save.

use super::{Origin, OwnBytes, ReadOptions, Save};
use crate::container::{self, Encoded, Warning};
use crate::error::{Error, ErrorKind, Result};
use crate::wire::{Wire, Writer};

impl Save {
    /// The GVAS stream without its wrapper, encoded from the tree with every size recomputed.
    pub fn to_payload(&self) -> Result<Vec<u8>> {
        let mut writer = Writer::new(self.versions()).with_limits(self.limits);
        writer.output.reserve(self.size_hint + self.size_hint / 64);
        self.front.write(&mut writer)?;
        self.body.write(&mut writer, self.front.own.has_length())?;
        Ok(writer.into_bytes())
    }

    /// The whole file. [`encode`](Self::encode) also gives the warnings.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        self.encode().map(|encoded| encoded.bytes)
    }

    /// The whole file, and what its user should be told about it.
    pub fn encode(&self) -> Result<Encoded> {
        self.wrap(self.to_payload()?)
    }

    /// Like [`encode`](Self::encode), but the result is read back before it is trusted: it must
    /// unwrap to the same stream, and that must decode and encode to itself.
    pub fn encode_verified(&self) -> Result<Encoded> {
        let payload = self.to_payload()?;
        let options = ReadOptions { limits: self.limits, ..ReadOptions::default() };
        let refuse = |cause: &dyn std::fmt::Display| {
            Error::new(ErrorKind::Refused, format!("the output does not read back: {cause}"))
        };
        let again = match self.front.origin {
            Origin::BodyOnly => Self::from_front(self.front.clone(), &payload, 0, &options),
            _ => Self::from_payload(container::Wrapper::default(), &payload, &options),
        };
        if !again.and_then(|again| again.encodes_to(&payload)).map_err(|error| refuse(&error))? {
            return Err(refuse(&"it encodes to other bytes"));
        }
        if self.wrapper.is_bare() {
            return self.wrap(payload);
        }
        let encoded = self.wrap(payload.clone())?;
        let is_same =
            *container::unwrap(&encoded.bytes, &self.limits).map_err(|error| refuse(&error))?.1 == payload;
        if is_same { Ok(encoded) } else { Err(refuse(&"it unwraps to other bytes")) }
    }

    /// Whether the tree encodes to exactly this stream.
    pub fn encodes_to(&self, payload: &[u8]) -> Result<bool> {
        Ok(self.to_payload()? == payload)
    }

    fn wrap(&self, payload: Vec<u8>) -> Result<Encoded> {
        let may_be_stale = matches!(self.front.own, OwnBytes::Unknown(_)) && payload.len() != self.size_hint;
        let mut encoded = match self.wrapper.is_bare() {
            true => Encoded { bytes: payload, warnings: Vec::new() },
            false => self.wrapper.wrap_as_the_game_accepts(&payload)?,
        };
        if may_be_stale && !encoded.warnings.contains(&Warning::UnknownFieldsKept) {
            encoded.warnings.push(Warning::UnknownFieldsKept);
        }
        Ok(encoded)
    }
}
