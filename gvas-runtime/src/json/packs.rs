//! How the JSON form refers to the layouts of packs, and holds what their views do not.

use crate::digest::Digest;
use crate::error::{Error, ErrorKind, Result};
use crate::guid::Guid;
use crate::property::own_layout::OwnLayout;
use crate::property::{LayoutFrame, Nested, Value};
use crate::save::Codec;
use crate::save::nested::{ByteArray, Bytes, Compressed, Lists};
use crate::wire::exact::Exact;
use serde::{Deserialize, Serialize, Serializer};
use std::sync::Arc;

/// A layout by its name and its pack's.
#[derive(Serialize, Deserialize, Clone, PartialEq, Eq, Hash)]
#[serde(deny_unknown_fields)]
pub(super) struct LayoutName {
    pack: String,
    layout: String,
}

impl LayoutName {
    pub fn of(layout: &OwnLayout) -> Self {
        Self { pack: layout.pack.to_owned(), layout: layout.name.to_owned() }
    }

    pub fn resolve(&self, codec: &Codec) -> Result<OwnLayout> {
        find(codec, &self.pack, &self.layout)
    }
}

pub(super) fn find(codec: &Codec, pack: &str, layout: &str) -> Result<OwnLayout> {
    let layouts = codec.packs().filter(|known| known.name == pack).flat_map(|pack| pack.layouts());
    layouts.copied().find(|known| known.name == layout).ok_or_else(|| {
        let message = format!(
            "this needs the layout `{layout}` of the pack `{pack}`; use the program that wrote this JSON"
        );
        Error::new(ErrorKind::Unsupported, message)
    })
}

/// A [`LayoutFrame`].
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FrameForm {
    pub pack: String,
    pub layout: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub versions: Vec<(Guid, Exact<i32>)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub streams: Vec<StreamForm>,
}

/// Compressed bytes as they were read, with the size and the CRC-32 of what they hold.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StreamForm {
    size: Exact<u32>,
    crc: Exact<u32>,
    original: Bytes,
}

impl FrameForm {
    pub fn of(frame: &LayoutFrame) -> Self {
        let stream = |(plain, stored): (&Digest, &Vec<u8>)| StreamForm {
            size: Exact(plain.length as u32),
            crc: Exact(plain.crc),
            original: Bytes(stored.clone()),
        };
        Self {
            pack: frame.layout.pack.to_owned(),
            layout: frame.layout.name.to_owned(),
            versions: frame.versions.iter().map(|(guid, number)| (*guid, Exact(*number))).collect(),
            streams: frame.streams.iter().map(stream).collect(),
        }
    }

    pub fn resolve(self, codec: &Codec) -> Result<LayoutFrame> {
        let mut frame = LayoutFrame::new(find(codec, &self.pack, &self.layout)?);
        frame.versions = self.versions.into_iter().map(|(guid, number)| (guid, number.0)).collect();
        for StreamForm { size, crc, original } in self.streams {
            frame.streams.insert(Digest { length: size.0 as usize, crc: crc.0 }, original.0);
        }
        Ok(frame)
    }
}

/// What stands under `$blob`.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum BlobForm {
    Lists(Lists),
    Packed(Compressed),
    Pack(FrameForm),
}

/// The frame of a blob.
impl Serialize for LayoutFrame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        BlobForm::Pack(FrameForm::of(self)).serialize(serializer)
    }
}

impl BlobForm {
    pub fn holding(self, content: Value, codec: &Codec) -> Result<Nested> {
        Ok(match self {
            Self::Lists(lists) => ByteArray::Lists(lists).holding(content),
            Self::Packed(compressed) => ByteArray::Compressed(compressed).holding(content),
            Self::Pack(form) => Nested { content, frame: Arc::new(form.resolve(codec)?), may_resize: false },
        })
    }
}
