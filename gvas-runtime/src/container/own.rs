//! A wrapper that a pack declares.

use super::unwrap::header_versions;
use super::{Encoded, Wrapper};
use crate::digest::Digest;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::property::own_layout::OwnLayout;
use crate::property::tag::Role;
use crate::property::{Frame, LayoutFrame, Property, Value};
use crate::warning_kind::WarningKind;
use crate::wire::{Checksums, Reader, Writer};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

pub(crate) struct OwnWrapper {
    pub frame: LayoutFrame,
    /// The fields around the payload, as they were read.
    pub view: Value,
    /// Tells whether the file has changed, where fields of unknown meaning may depend on it.
    pub digest: Option<Digest>,
}

impl OwnWrapper {
    /// The wrapper of a file, and the payload in it.
    pub fn read(
        layout: OwnLayout,
        file: &[u8],
        limits: &Limits,
        checksums: &mut Checksums,
    ) -> Result<(Self, Vec<u8>)> {
        let versions = header_versions();
        let mut reader = Reader::new(file, &versions).with_limits(*limits);
        reader.scope.checksums = *checksums;
        let view = reader.window(file.len(), layout.read)?;
        *checksums = reader.scope.checksums;
        let has_no_payload = || Error::new(ErrorKind::Mismatch, "a wrapper needs a field of type `Payload`");
        let payload = reader.scope.payload.take().ok_or_else(has_no_payload)?;
        Ok((
            Self { frame: LayoutFrame::after(layout, &mut reader), view, digest: Some(Digest::of(file)) },
            payload,
        ))
    }

    /// The file for a payload, with the fields that `view` has.
    pub fn wrap(&self, view: &Value, payload: &[u8]) -> Result<Encoded> {
        let versions = header_versions();
        let mut writer = Writer::new(&versions);
        writer.scope.payload = Some(payload.to_vec());
        self.frame.write(view, &mut writer)?;
        let has_unknown_fields =
            view.as_properties().is_some_and(|fields| fields.iter().any(may_be_a_checksum));
        if has_unknown_fields && self.digest != Some(Digest::of(&writer.output)) {
            writer.warnings.push(WarningKind::UnknownFieldsKept);
        }
        Ok(Encoded::of(writer))
    }
}

fn may_be_a_checksum(field: &Property) -> bool {
    let bytes = field.value.as_array().and_then(|array| array.as_bytes()).unwrap_or_default();
    field.tag.role == Some(Role::Unknown) && bytes.iter().any(|&byte| byte != 0)
}

impl From<OwnWrapper> for Wrapper {
    fn from(own: OwnWrapper) -> Self {
        Self { own: Some(Arc::new(AssertUnwindSafe(own))), ..Self::default() }
    }
}

impl Wrapper {
    /// How many bytes the wrapper holds beside a payload of this size, once they are inflated.
    pub(crate) fn size_beside(&self, payload_size: usize) -> usize {
        let whole = self.own().and_then(|own| Some(own.digest?.length + own.frame.growth()));
        whole.map_or(self.prefix.len() + self.suffix.len(), |whole| whole.saturating_sub(payload_size))
    }

    /// Whether the pack of this name has declared the wrapper.
    pub(crate) fn is_of(&self, pack: &str) -> bool {
        self.own().is_some_and(|own| own.frame.layout.pack == pack)
    }

    pub(crate) fn own(&self) -> Option<&OwnWrapper> {
        self.own.as_deref().map(|AssertUnwindSafe(own)| own)
    }
}
