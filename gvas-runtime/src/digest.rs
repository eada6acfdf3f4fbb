//! Tells whether bytes have changed, without keeping them.

/// The length and the CRC-32 of some bytes. It is quick, but proves nothing: all data that ends in its own CRC-32 has the
/// same one.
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
}

/// The SHA-256 of a file's content.
#[cfg(feature = "fs")]
pub(crate) type Hash = [u8; 32];

#[cfg(feature = "fs")]
pub(crate) fn hash_of(mut content: impl std::io::Read) -> std::io::Result<Hash> {
    use sha2::Digest;
    let mut hasher = sha2::Sha256::new();
    std::io::copy(&mut content, &mut hasher)?;
    Ok(hasher.finalize().into())
}
