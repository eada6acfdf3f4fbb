//! Checksums as slots: compared on reading, and worked out again on writing.

use super::scope::{Checksums, Notice};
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

/// MD5, for the `checksum` attributes of [`Wire`](macro@crate::Wire).
pub fn md5(bytes: &[u8]) -> [u8; 16] {
    ::md5::compute(bytes).0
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
        let sum = *reader.take_array::<N>().map_err(|error| error.past_the_end(true))?;
        reader.note("checksum", N);
        Ok::<_, Error>((at, sum))
    };
    let in_front = (place == Checksum::Before).then(|| take_sum(reader)).transpose()?;
    let start = if place == Checksum::AfterAll { reader.scope.base } else { reader.position() };
    let value = read(reader)?;
    let real = sum(reader.read_since(start));
    let (stated_at, stated) = in_front.map_or_else(|| take_sum(reader), Ok)?;
    if stated != real {
        refuse_or_tolerate(reader, stated_at)?;
    }
    Ok(value)
}

fn refuse_or_tolerate(reader: &mut Reader<'_>, stated_at: usize) -> Result<()> {
    if reader.scope.checksums == Checksums::Required {
        return Err(Error::new(ErrorKind::Checksum, "the checksum does not match the data").at(stated_at));
    }
    reader.scope.checksums = Checksums::Stale;
    Ok(())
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

/// A checksum in a slot, apart from the field that it covers.
#[derive(Clone, Copy, Default)]
pub struct Stated<Bytes> {
    at: usize,
    bytes: Option<Bytes>,
}

impl<const N: usize> Stated<[u8; N]> {
    /// Reads the slot.
    pub fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let stated = Self { at: reader.position(), bytes: Some(*reader.take_array()?) };
        reader.note("checksum", N);
        Ok(stated)
    }

    /// Holds its place.
    pub fn reserve(writer: &mut Writer<'_>) -> Self {
        let at = writer.position();
        writer.put(&[0; N]);
        Self { at, bytes: None }
    }

    /// What tells that nothing has changed: a digest of all the bytes around the checksum. They start at `base`.
    fn surroundings(self, bytes: &[u8], base: usize) -> Option<Digest> {
        let (before, rest) = bytes.split_at_checked(self.at.checked_sub(base)?)?;
        Some(Digest::of([before, rest.get(N..)?].map(crc32).as_flattened()))
    }
}

/// Reads a field whose checksum is in a slot. A stale one is put among the streams, which the writer keeps.
pub fn read_summed<'a, T, const N: usize>(
    reader: &mut Reader<'a>,
    stated: Option<Stated<[u8; N]>>,
    sum: impl Fn(&[u8]) -> [u8; N],
    may_be_stale: bool,
    read: impl FnOnce(&mut Reader<'a>) -> Result<T>,
) -> Result<T> {
    let start = reader.position();
    let value = read(reader)?;
    let Some(wrong) = stated.filter(|stated| stated.bytes != Some(sum(reader.read_since(start)))) else {
        return Ok(value);
    };
    let base = reader.scope.base;
    match wrong.surroundings(reader.read_since(base), base).zip(wrong.bytes).filter(|_| may_be_stale) {
        Some((surroundings, bytes)) => {
            reader.scope.streams.insert(surroundings, bytes.to_vec());
            reader.scope.note(Notice::StaleChecksum);
        }
        None => refuse_or_tolerate(reader, wrong.at)?,
    }
    Ok(value)
}

/// Writes a field, and fills the slot of its checksum.
pub fn write_summed<'a, const N: usize>(
    writer: &mut Writer<'a>,
    place: Option<Stated<[u8; N]>>,
    sum: impl Fn(&[u8]) -> [u8; N],
    write: impl FnOnce(&mut Writer<'a>) -> Result<()>,
) -> Result<()> {
    let start = writer.position();
    write(writer)?;
    let Some(place) = place else { return Ok(()) };
    let base = writer.scope.base;
    let surroundings = place.surroundings(writer.written_from(base), base);
    let stale = surroundings.and_then(|digest| writer.scope.streams.get(digest)?.try_into().ok());
    let bytes: [u8; N] = stale.unwrap_or_else(|| sum(writer.written_from(start)));
    writer.patch(place.at, &bytes);
    Ok(())
}
