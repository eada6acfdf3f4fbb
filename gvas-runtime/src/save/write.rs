//! Writing a save.

use super::Save;
use crate::container::{Encoded, Warning};
use crate::digest::Digest;
use crate::error::Result;
use crate::memory;
use crate::wire::{Wire, Writer};

impl Save {
    /// The GVAS stream without its wrapper, encoded from the tree with every size recomputed.
    pub fn to_payload(&self) -> Result<Vec<u8>> {
        self.written().map(Writer::into_bytes)
    }

    fn written(&self) -> Result<Writer<'_>> {
        let mut writer = Writer::new(self.versions()).with_limits(self.limits);
        memory::reserve(&mut writer.output, self.size_hint + self.size_hint / 64)?;
        self.write(&mut writer)?;
        Ok(writer)
    }

    fn encode_payload(&self) -> Result<Encoded> {
        let writer = self.written()?;
        let mut warnings = self.warnings_about_kept_bytes();
        if !warnings.is_empty() && self.digest == Some(Digest::of(&writer.output)) {
            warnings.clear();
        }
        if writer.has_stored_oodle {
            warnings.insert(0, Warning::StoredOodleBlocks);
        }
        if writer.has_updated_a_kept_size {
            warnings.push(Warning::KeptSizeUpdated);
        }
        if self.has_unconverted_blobs(&writer.output) {
            warnings.push(Warning::NestedDataNotConverted);
        }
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
        let body_at = writer.position();
        self.body.write(writer, self.front.body_form())?;
        writer.has_updated_a_kept_size = self.update_kept_sizes(writer, body_at)?;
        Ok(())
    }

    fn wrap(&self, payload: &Encoded) -> Result<Encoded> {
        let mut encoded = self.wrapper.wrap_as_the_game_accepts(&payload.bytes)?;
        encoded.warnings.retain(|warning| !payload.warnings.contains(warning));
        encoded.warnings.extend(&payload.warnings);
        Ok(encoded)
    }
}
