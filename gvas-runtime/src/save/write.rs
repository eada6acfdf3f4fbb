//! Writing a save.

use super::Save;
use crate::container::Encoded;
use crate::digest::Digest;
use crate::error::Result;
use crate::memory;
use crate::path::Warning;
use crate::property::tag::Role;
use crate::property::{LayoutFrame, Properties};
use crate::warning_kind::WarningKind;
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
        let mut encoded = Encoded::of(self.written()?);
        let kept = self.warnings_about_kept_bytes();
        if !kept.is_empty() && self.digest != Some(Digest::of(&encoded.bytes)) {
            let position = encoded
                .warnings
                .iter()
                .take_while(|warning| warning.kind != WarningKind::KeptSizeUpdated)
                .count();
            encoded.warnings.splice(position..position, kept.into_iter().map(Warning::from));
        }
        if self.has_unconverted_blobs(&encoded.bytes) {
            encoded.warnings.push(WarningKind::NestedDataNotConverted.into());
        }
        Ok(encoded)
    }

    /// The whole file. [`encode`](Self::encode) also gives the warnings.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        self.encode().map(|encoded| encoded.bytes)
    }

    /// The whole file, and what its user should be told about it. Unlike `write_file`, this does not read the file back,
    /// and does not ask the game's profile.
    pub fn encode(&self) -> Result<Encoded> {
        let payload = self.encode_payload()?;
        if self.wrapper.is_bare() { Ok(payload) } else { self.wrap(&payload) }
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
        self.require_a_place_for_each_part()?;
        if let Some(file) = &self.decoded.file {
            return writer.holding(|writer| self.write_as_one_layout(file, writer));
        }
        match self.decoded.trailer.as_ref() {
            None => self.write_as_gvas(None, writer),
            // A trailer may hold a checksum of all that stands before it.
            trailer => writer.holding(|writer| self.write_as_gvas(trailer, writer)),
        }
    }

    fn write_as_gvas(&self, trailer: Option<&LayoutFrame>, writer: &mut Writer<'_>) -> Result<()> {
        self.front.write(self.part(Role::Preamble), writer)?;
        let body_at = writer.position();
        writer.skips_parts = true;
        self.body.write(writer, self.front.body_form())?;
        writer.skips_parts = false;
        let trailer_at = writer.position();
        let write_trailer = |writer: &mut Writer<'_>| {
            let Some(frame) = trailer else { return Ok(()) };
            let no_fields = Properties::new().into();
            frame
                .write(self.part(Role::Trailer).unwrap_or(&no_fields), writer)
                .map_err(|error| error.in_field("trailer"))
        };
        write_trailer(writer)?;
        if self.update_kept_sizes(writer, body_at, trailer_at)? {
            writer.warnings.push(WarningKind::KeptSizeUpdated);
            if trailer.is_some() {
                // Its checksum may cover the size that has just changed.
                writer.output.truncate(writer.output.len() - (writer.position() - trailer_at));
                write_trailer(writer)?;
            }
        }
        Ok(())
    }

    fn wrap(&self, payload: &Encoded) -> Result<Encoded> {
        let mut encoded = match self.wrapper.own().zip(self.part(Role::Wrapper)) {
            Some((own, fields)) => {
                own.wrap(fields, &payload.bytes).map_err(|error| error.in_field("wrapper"))?
            }
            None => self.wrapper.wrap_as_the_game_accepts(&payload.bytes)?,
        };
        encoded.warnings.retain(|warning| !payload.warnings.contains(warning));
        encoded.warnings.extend_from_slice(&payload.warnings);
        Ok(encoded)
    }
}
