//! Bravely Default II: a save in one zlib stream.

use crate::container::envelope::{Envelope, EnvelopeFormat, Stream, StreamSizes};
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
    recognize: |file| file.starts_with(b"SAVE\x01\0\0\0"),
    read_header: |reader| {
        let header = BravelyDefaultHeader::read(reader, ())?;
        let sizes = StreamSizes { payload: header.payload_size, packed: 0 };
        Ok((Arc::new(header), sizes))
    },
    usual: || vec![Arc::new(BravelyDefaultHeader::default())],
};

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
