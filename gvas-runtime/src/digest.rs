//! Tells whether bytes have changed, without keeping them.

/// The length and the CRC-32 of some bytes. It shows an accident, and is no defence against forgery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Digest {
    pub length: usize,
    pub crc: u32,
}

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        Self { length: bytes.len(), crc: crc.sum() }
    }

    /// Reads a stream to its end, a piece at a time.
    #[cfg(feature = "fs")]
    pub fn of_stream(stream: impl std::io::Read) -> std::io::Result<Self> {
        let mut reader = flate2::CrcReader::new(stream);
        let length = std::io::copy(&mut reader, &mut std::io::sink())?;
        Ok(Self { length: length as usize, crc: reader.crc().sum() })
    }
}
