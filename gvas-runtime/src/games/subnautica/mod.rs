//! Subnautica 2: a short header in front of a plain save.

use crate::container::envelope::{Envelope, EnvelopeFormat, Stream, StreamSizes};
use crate::error::Result;
use crate::wire::{Wire, Writer};
use gvas_derive::Wire;
use std::sync::Arc;

#[derive(Wire, Debug)]
#[gvas(magic = b"GSWU")]
pub struct SubnauticaHeader {
    pub version: i32,
    pub unknown: [u32; 2],
}

pub(crate) const FORMAT: EnvelopeFormat = EnvelopeFormat {
    recognize: |file| file.starts_with(b"GSWU"),
    read_header: |reader| Ok((Arc::new(SubnauticaHeader::read(reader, ())?), StreamSizes::default())),
    usual: || vec![Arc::new(SubnauticaHeader { version: 7, unknown: [0; 2] })],
};

impl Envelope for SubnauticaHeader {
    fn name(&self) -> &'static str {
        "gswu"
    }

    fn stream(&self) -> Stream {
        Stream::Rest
    }

    fn write_header(&self, _: StreamSizes, writer: &mut Writer<'_>) -> Result<()> {
        self.write(writer, ())
    }

    fn has_unknown_fields(&self) -> bool {
        true
    }
}
