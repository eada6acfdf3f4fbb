//! Checksums as slots: compared on reading, and worked out again on writing.

use super::scope::Checksums;
use super::{Reader, Writer};
use crate::digest::Digest;
use crate::error::{Error, ErrorKind, Result};

/// The CRC-32 that zlib uses, little-endian, for the `checksum_` attributes of [`Wire`](macro@crate::Wire).
pub fn crc32(bytes: &[u8]) -> [u8; 4] {
    Digest::of(bytes).crc.to_le_bytes()
}

/// SHA-1, for the `checksum_` attributes of [`Wire`](macro@crate::Wire).
pub fn sha1(bytes: &[u8]) -> [u8; 20] {
    sha1_smol::Sha1::from(bytes).digest().bytes()
}

/// Where a checksum lies, and what it covers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Checksum {
    /// In front of the field that it covers.
    Before,
    /// Behind it.
    After,
    /// After the field, and it covers all from the origin on.
    AfterAll,
}

/// Reads a field and its checksum, and compares that with `sum` of the bytes.
pub fn read_checked<'a, T, const N: usize>(
    reader: &mut Reader<'a>,
    place: Checksum,
    sum: impl Fn(&[u8]) -> [u8; N],
    read: impl FnOnce(&mut Reader<'a>) -> Result<T>,
) -> Result<T> {
    let take_sum = |reader: &mut Reader<'a>| {
        let at = reader.position();
        reader.take_array::<N>().map(|sum| (at, *sum)).map_err(|error| error.past_the_end(true))
    };
    let in_front = (place == Checksum::Before).then(|| take_sum(reader)).transpose()?;
    let start = if place == Checksum::AfterAll { reader.scope.base } else { reader.position() };
    let value = read(reader)?;
    let real = sum(reader.read_since(start));
    let (stated_at, stated) = in_front.map_or_else(|| take_sum(reader), Ok)?;
    if stated != real {
        if reader.scope.checksums == Checksums::Required {
            return Err(Error::new(ErrorKind::Checksum, "the checksum does not match the data").at(stated_at));
        }
        reader.scope.checksums = Checksums::Stale;
    }
    Ok(value)
}

/// Writes a field and its checksum.
pub fn write_checked<'a, const N: usize>(
    writer: &mut Writer<'a>,
    place: Checksum,
    sum: impl Fn(&[u8]) -> [u8; N],
    write: impl FnOnce(&mut Writer<'a>) -> Result<()>,
) -> Result<()> {
    let in_front_at = writer.position();
    if place == Checksum::Before {
        writer.put(&[0; N]);
    }
    let start = if place == Checksum::AfterAll { writer.scope.base } else { writer.position() };
    write(writer)?;
    let real = sum(writer.written_from(start));
    match place {
        Checksum::Before => writer.patch(in_front_at, &real),
        Checksum::After | Checksum::AfterAll => writer.put(&real),
    }
    Ok(())
}
