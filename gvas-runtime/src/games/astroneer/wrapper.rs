//! Astroneer's compression.

use crate::container::envelope::{Envelope, EnvelopeFormat, Stream, StreamSizes};
use crate::error::Result;
use crate::wire::{Wire, Writer};
use gvas_derive::Wire;
use std::sync::Arc;

#[derive(Wire, Debug, Default)]
#[gvas(magic = b"\xBE\x40\x37\x4A\xEE\x0B\x74\xA3\x01\0\0\0")]
pub struct AstroneerHeader {
    payload_size: u32,
}

pub(crate) const FORMAT: EnvelopeFormat = EnvelopeFormat {
    recognize: |file| file.starts_with(b"\xBE\x40\x37\x4A"),
    read_header: |reader| {
        let header = AstroneerHeader::read(reader, ())?;
        let sizes = StreamSizes { payload: header.payload_size, packed: 0 };
        Ok((Arc::new(header), sizes))
    },
    usual: || vec![Arc::new(AstroneerHeader::default())],
};

impl Envelope for AstroneerHeader {
    fn name(&self) -> &'static str {
        "astroneer"
    }

    fn stream(&self) -> Stream {
        Stream::SmallZlib
    }

    fn write_header(&self, sizes: StreamSizes, writer: &mut Writer<'_>) -> Result<()> {
        Self { payload_size: sizes.payload }.write(writer, ())
    }
}
