//! Tags whose names are indexes into a table.
//!
//! Their bytes hold only under that table, so such a tag has no format, and its template stays with the table.

use super::{Tag, TagFormat};
use crate::address_map::AddressMap;
use crate::error::{ErrorKind, Result};
use crate::wire::{Reader, Writer};
use std::collections::HashMap;
use std::sync::Arc;

/// The tags that have been read or written under one name table.
#[derive(Default)]
pub(crate) struct SharedTags {
    by_bytes: HashMap<Vec<u8>, Arc<Tag>>,
    encoded: WrittenTags,
}

/// By the address of a tag and a format: that tag, so that the address stays its own, and its encoded form.
#[derive(Default)]
pub(crate) struct WrittenTags(AddressMap<(usize, TagFormat), (Arc<Tag>, Arc<Tag>)>);

impl WrittenTags {
    fn of<'a>(writer: &'a mut Writer<'_>) -> &'a mut Self {
        match &mut writer.scope.names {
            Some(names) => &mut names.tags.encoded,
            None => writer.scope.written_tags.get_or_insert_default(),
        }
    }
}

impl Tag {
    /// [`decode`](Self::decode) under a name table. Properties with the same tag share it.
    pub(crate) fn decode_indexed(reader: &mut Reader<'_>) -> Result<Arc<Self>> {
        let mut tag = Self::decode(reader)?;
        // Any small number is the index of some name, so only this tells a tag from other bytes.
        if !tag.ty.name.ends_with("Property") {
            return Err(reader.error(
                ErrorKind::Malformed,
                format!("expected a property's type, found `{}`", tag.ty.name),
            ));
        }
        tag.format = None;
        let mut bytes = reader.rest()[..tag.spans.end()].to_vec();
        tag.spans.blank(&mut bytes);
        Ok(match &mut reader.scope.names {
            Some(names) => names.tags.by_bytes.entry(bytes).or_insert_with(|| Arc::new(tag)).clone(),
            None => Arc::new(tag),
        })
    }

    /// The tag as this writer writes it, under its versions and any name table.
    pub(crate) fn encoded_in(tag: &Arc<Self>, writer: &mut Writer<'_>) -> Result<Arc<Self>> {
        let key = (Arc::as_ptr(tag).addr(), writer.tag_format);
        if let Some((_, encoded)) = WrittenTags::of(writer).0.get(&key) {
            return Ok(encoded.clone());
        }
        let encoded = Arc::new(tag.encoded_with(writer.versions(), &mut writer.scope.names)?);
        WrittenTags::of(writer).0.insert(key, (tag.clone(), encoded.clone()));
        Ok(encoded)
    }
}
