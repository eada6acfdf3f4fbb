//! Bravely Default II: a save in one zlib stream.

use crate::container::envelope::{Envelope, EnvelopeFormat, Stream, StreamSizes};
use crate::container::stream_codec;
use crate::error::Result;
use crate::wire::{Wire, Writer};
use gvas_derive::Wire;
use std::sync::Arc;

#[derive(Wire, Debug, Default)]
#[gvas(magic = b"SAVE\x01\0\0\0")]
pub struct BravelyDefaultHeader {
    payload_size: u32,
}

pub(crate) const FORMAT: EnvelopeFormat = EnvelopeFormat {
    recognize,
    read_header: |reader| {
        let header = BravelyDefaultHeader::read(reader, ())?;
        let sizes = StreamSizes { payload: header.payload_size, packed: 0 };
        Ok((Arc::new(header), sizes))
    },
    usual: || vec![Arc::new(BravelyDefaultHeader::default())],
};

/// Other games start a file with the same word, so the zlib stream must be there too, unless the file ends before it.
fn recognize(file: &[u8]) -> bool {
    const HEADER_SIZE: usize = 12;
    let stream = file.get(HEADER_SIZE..).unwrap_or_default();
    file.starts_with(b"SAVE\x01\0\0\0") && (stream.len() < 2 || stream_codec(stream).is_some())
}

impl Envelope for BravelyDefaultHeader {
    fn name(&self) -> &'static str {
        "save-zlib"
    }

    fn stream(&self) -> Stream {
        Stream::Zlib
    }

    fn write_header(&self, sizes: StreamSizes, writer: &mut Writer<'_>) -> Result<()> {
        Self { payload_size: sizes.payload }.write(writer, ())
    }
}
