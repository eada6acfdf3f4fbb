//! Palworld's compression: `PlZ` and `PlM`, and the prefix `CNK` that the Xbox build puts before either.

use crate::container::envelope::{Envelope, EnvelopeFormat, Stream, StreamSizes};
use crate::error::{Error, ErrorKind, Result};
use crate::path::Warning;
use crate::warning_kind::WarningKind;
use crate::wire::{Reader, Wire, Writer};
use gvas_derive::Wire;
use std::sync::Arc;

#[derive(Wire)]
pub struct PalworldHeader {
    pub payload_size: u32,
    /// With two rounds of zlib, the size after the first.
    pub packed_size: u32,
    #[gvas(magic = b"Pl")]
    pub packing: Packing,
}

/// The tag is a letter and a type byte.
#[derive(Wire, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Deserialize), serde(rename_all = "snake_case"))]
#[gvas(tag = u16)]
pub enum Packing {
    /// `Z`, 0x30
    #[gvas(is = 0x305A)]
    Stored,
    /// `Z`, 0x31
    #[gvas(is = 0x315A)]
    Zlib,
    /// `Z`, 0x32
    #[gvas(is = 0x325A)]
    ZlibTwice,
    /// `M`, 0x31
    #[gvas(is = 0x314D)]
    Oodle,
}

/// What Palworld's Xbox build puts in front of a whole file.
#[derive(Wire)]
pub struct XboxPrefix {
    pub unknown: [u8; 4],
    pub chunk_count: u32,
    #[gvas(magic = b"CNK0")]
    pub end: [u8; 0],
}

/// The three letters that tell the kinds of header apart lie after two numbers.
pub(super) fn letters(file: &[u8]) -> &[u8] {
    file.get(8..11).unwrap_or_default()
}

pub(crate) const FORMAT: EnvelopeFormat = EnvelopeFormat {
    recognize: |file| matches!(letters(file), b"CNK" | b"PlZ" | b"PlM"),
    read_header,
    usual: || {
        let packings = [Packing::Stored, Packing::Zlib, Packing::ZlibTwice, Packing::Oodle];
        let of_steam = packings.map(|packing| Settings { packing, xbox: None });
        let of_xbox = Settings { packing: Packing::Zlib, xbox: Some([0; 4]) };
        of_steam.into_iter().chain([of_xbox]).map(|settings| Arc::new(settings) as _).collect()
    },
};

#[derive(Debug)]
pub(crate) struct Settings {
    pub packing: Packing,
    /// The unknown field of the Xbox prefix, if the file has that prefix.
    pub xbox: Option<[u8; 4]>,
}

fn read_header(reader: &mut Reader<'_>) -> Result<(Arc<dyn Envelope>, StreamSizes)> {
    let xbox = (letters(reader.rest()) == b"CNK").then(|| XboxPrefix::read(reader, ())).transpose()?;
    if let Some(XboxPrefix { chunk_count: count @ (0 | 2..), .. }) = xbox {
        return Err(Error::new(
            ErrorKind::Unsupported,
            format!("a CNK file of {count} chunks is not supported"),
        ));
    }
    let PalworldHeader { payload_size, packed_size, packing } = PalworldHeader::read(reader, ())?;
    let settings = Settings { packing, xbox: xbox.map(|prefix| prefix.unknown) };
    Ok((Arc::new(settings), StreamSizes { payload: payload_size, packed: packed_size }))
}

impl Envelope for Settings {
    fn name(&self) -> &'static str {
        match self.packing {
            _ if self.xbox.is_some() => "cnk",
            Packing::Stored => "plz0",
            Packing::Zlib => "plz1",
            Packing::ZlibTwice => "plz2",
            Packing::Oodle => "plm",
        }
    }

    fn stream(&self) -> Stream {
        match self.packing {
            Packing::Stored => Stream::Stored,
            Packing::Zlib => Stream::Zlib,
            Packing::ZlibTwice => Stream::ZlibTwice,
            Packing::Oodle => Stream::Oodle,
        }
    }

    fn write_header(&self, sizes: StreamSizes, writer: &mut Writer<'_>) -> Result<()> {
        if let Some(unknown) = self.xbox {
            XboxPrefix { unknown, chunk_count: 1, end: [] }.write(writer, ())?;
        }
        PalworldHeader { payload_size: sizes.payload, packed_size: sizes.packed, packing: self.packing }
            .write(writer, ())
    }

    fn has_unknown_fields(&self) -> bool {
        self.xbox.is_some()
    }

    fn for_a_changed_save(&self) -> Option<(Arc<dyn Envelope>, Warning)> {
        let reason = "there is no Oodle compressor, so this PlM save was written as PlZ, which the game is reported to load";
        let with_zlib = Self { packing: Packing::Zlib, xbox: self.xbox };
        let warning = Warning::of_the_save(WarningKind::OodleReplacedByZlib, reason);
        (self.packing == Packing::Oodle).then(|| (Arc::new(with_zlib) as _, warning))
    }
}
