//! How the JSON form refers to the layouts of packs, and holds what their views do not.

use crate::digest::Digest;
use crate::error::{Error, ErrorKind, Result};
use crate::games::palworld::{self, versions::FIRST_VERSIONS};
use crate::guid::Guid;
use crate::nested::{Blob, Bytes, Compressed, Lists};
use crate::property::own_layout::OwnLayout;
use crate::property::{LayoutFrame, Nested, Value};
use crate::save::Codec;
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

fn find(codec: &Codec, pack: &str, layout: &str) -> Result<OwnLayout> {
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
    pack: String,
    layout: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    versions: Vec<(Guid, Exact<i32>)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    streams: Vec<StreamForm>,
}

/// Compressed bytes as they were read, with the size and the CRC-32 of what they hold.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StreamForm {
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
    Palworld(PalworldForm),
    Pack(FrameForm),
}

/// Palworld's blobs have a form of their own, from version 1.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PalworldForm {
    layout: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    version: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    slot_version: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    guild_version: Option<i32>,
}

impl PalworldForm {
    /// A user's pack may take the place of the built-in one, and have more than this form can say.
    fn of(frame: &LayoutFrame) -> Option<Self> {
        let has_other_versions = frame.versions.iter().any(|(guid, _)| !FIRST_VERSIONS.contains(guid));
        if frame.layout.pack != palworld::NAME || has_other_versions || frame.streams.iter().next().is_some()
        {
            return None;
        }
        let number =
            |wanted| frame.versions.iter().find(|(guid, _)| *guid == wanted).map(|(_, number)| *number);
        let [version, slot_version, guild_version] = FIRST_VERSIONS.map(number);
        Some(Self { layout: frame.layout.name.to_owned(), version, slot_version, guild_version })
    }

    fn resolve(self, codec: &Codec) -> Result<LayoutFrame> {
        let numbers = FIRST_VERSIONS.into_iter().zip([self.version, self.slot_version, self.guild_version]);
        let versions = numbers.filter_map(|(guid, number)| Some((guid, number?))).collect();
        Ok(LayoutFrame { versions, ..LayoutFrame::new(find(codec, palworld::NAME, &self.layout)?) })
    }
}

/// The frame of a blob.
impl Serialize for LayoutFrame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        PalworldForm::of(self)
            .map_or_else(|| BlobForm::Pack(FrameForm::of(self)), BlobForm::Palworld)
            .serialize(serializer)
    }
}

impl BlobForm {
    pub fn holding(self, content: Value, codec: &Codec) -> Result<Nested> {
        let frame = match self {
            Self::Lists(lists) => return Ok(Blob::Lists(lists).holding(content)),
            Self::Packed(compressed) => return Ok(Blob::Compressed(compressed).holding(content)),
            Self::Palworld(form) => form.resolve(codec)?,
            Self::Pack(form) => form.resolve(codec)?,
        };
        Ok(Nested { content, frame: Arc::new(frame), may_resize: false })
    }
}
