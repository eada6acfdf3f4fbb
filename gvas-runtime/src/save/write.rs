//! Writing a save.

use super::{Origin, ReadOptions, Save};
use crate::container::{self, Encoded, Warning};
use crate::error::{Error, ErrorKind, Result};
use crate::wire::{Wire, Writer};

impl Save {
    /// The GVAS stream without its wrapper, encoded from the tree with every size recomputed.
    pub fn to_payload(&self) -> Result<Vec<u8>> {
        self.encode_payload().map(|encoded| encoded.bytes)
    }

    fn encode_payload(&self) -> Result<Encoded> {
        let mut writer = Writer::new(self.versions()).with_limits(self.limits);
        writer.output.reserve(self.size_hint + self.size_hint / 64);
        self.write(&mut writer)?;
        let may_be_stale = self.front.own.digest_of(&writer.output) != self.digest;
        let warnings = [
            (writer.has_stored_oodle, Warning::StoredOodleBlocks),
            (may_be_stale, Warning::UnknownFieldsKept),
        ];
        let warnings =
            warnings.into_iter().filter_map(|(applies, warning)| applies.then_some(warning)).collect();
        Ok(Encoded { bytes: writer.into_bytes(), warnings })
    }

    /// The whole file. [`encode`](Self::encode) also gives the warnings.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        self.encode().map(|encoded| encoded.bytes)
    }

    /// The whole file, and what its user should be told about it.
    pub fn encode(&self) -> Result<Encoded> {
        let payload = self.encode_payload()?;
        if self.wrapper.is_bare() { Ok(payload) } else { self.wrap(&payload) }
    }

    /// [`encode`](Self::encode), then [`verify`](Self::verify).
    pub fn encode_verified(&self) -> Result<Encoded> {
        let encoded = self.encode()?;
        self.verify(&encoded.bytes).map(|()| encoded)
    }

    /// Reads back what [`encode`](Self::encode) gave, before it is trusted: any wrapper must give
    /// this save's stream, and that must decode and encode to itself.
    pub fn verify(&self, file: &[u8]) -> Result<()> {
        let options = ReadOptions { limits: self.limits, ..ReadOptions::default() };
        let is_exact = || {
            let payload =
                if self.wrapper.is_bare() { file.into() } else { container::unwrap(file, &self.limits)?.1 };
            let again = match self.front.origin {
                Origin::BodyOnly => Self::from_front(self.front.clone(), &payload, 0, &options),
                _ => Self::from_payload(container::Wrapper::default(), &payload, &options),
            };
            Ok::<_, Error>(
                again?.encodes_to(&payload)? && (self.wrapper.is_bare() || self.encodes_to(&payload)?),
            )
        };
        let cause = match is_exact() {
            Ok(true) => return Ok(()),
            Ok(false) => "it gives other bytes".to_owned(),
            Err(error) => error.to_string(),
        };
        Err(Error::new(ErrorKind::Refused, format!("the output does not read back: {cause}")))
    }

    /// Whether the tree encodes to exactly this stream.
    pub fn encodes_to(&self, payload: &[u8]) -> Result<bool> {
        match Writer::new(self.versions())
            .with_limits(self.limits)
            .compare(payload, |writer| self.write(writer))
        {
            // Bytes that differ can mislead a field that looks back at them, so an error is confirmed.
            Err(_) => Ok(self.to_payload()? == payload),
            compared => compared,
        }
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<()> {
        self.front.write(writer)?;
        self.body.write(writer, self.front.own.has_length())
    }

    fn wrap(&self, payload: &Encoded) -> Result<Encoded> {
        let mut encoded = self.wrapper.wrap_as_the_game_accepts(&payload.bytes)?;
        encoded.warnings.retain(|warning| !payload.warnings.contains(warning));
        encoded.warnings.extend(&payload.warnings);
        Ok(encoded)
    }
}
