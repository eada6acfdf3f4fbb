//! Fields whose bytes are compressed or scrambled.

use super::inflating::{MOST_GROWTH, allowed, wrong_size};
use super::offsets::write_from_origin;
use super::{Reader, Writer};
use crate::digest::Digest;
use crate::error::{ErrorKind, Result};
use crate::warning_kind::WarningKind;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A compression or a cipher, for `coded` in [`Wire`](macro@crate::Wire). [`Zlib`](crate::container::Zlib)
/// and [`Archive`](crate::container::Archive) are two.
///
/// ```
/// use gvas_runtime::{Result, wire::Coding};
///
/// struct Xor(u8);
///
/// impl Coding for Xor {
///     const IS_REVERSIBLE: bool = true;
///
///     fn decode(&self, stored: &[u8], _most: usize) -> Result<Vec<u8>> {
///         self.encode(stored)
///     }
///
///     fn encode(&self, plain: &[u8]) -> Result<Vec<u8>> {
///         Ok(plain.iter().map(|byte| byte ^ self.0).collect())
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a compression or a cipher",
    note = "use `Zlib` or an `Archive`, or implement `Coding` for the type"
)]
pub trait Coding {
    /// Whether encoding always gives back the bytes that were decoded. A compressor does not, so a pack
    /// keeps its stored bytes, and writes those for as long as their content is unchanged.
    const IS_REVERSIBLE: bool = false;

    /// The plain form of all of `stored`. A result longer than `most` will be refused, so a decompressor
    /// should stop there.
    fn decode(&self, stored: &[u8], most: usize) -> Result<Vec<u8>>;

    /// The stored form.
    fn encode(&self, plain: &[u8]) -> Result<Vec<u8>>;

    /// The stored form of changed data, in a file that has one large stream. `earlier` is that stream as it was read,
    /// so that a coding which works in parts can keep those that are unchanged.
    ///
    /// `earlier` may be another field's bytes, in another coding. Check each part before you keep it.
    fn encode_again(&self, plain: &[u8], _earlier: &[u8]) -> Result<Vec<u8>> {
        self.encode(plain)
    }

    /// Whether `stored` decodes to exactly `plain`. A coding may have a quicker way to tell.
    fn holds(&self, stored: &[u8], plain: &[u8]) -> bool {
        self.decode(stored, plain.len()).is_ok_and(|decoded| decoded == plain)
    }

    /// What the user should be told once [`encode`](Self::encode) has run.
    fn warning(&self) -> Option<WarningKind> {
        None
    }
}

/// Stored bytes as they were read, by the digest of their plain form. A stale checksum is kept here too, by the digest of what lay around it.
#[derive(Clone, Default)]
pub(crate) struct Streams(Option<Arc<BTreeMap<Digest, Vec<u8>>>>);

impl Streams {
    pub fn insert(&mut self, plain: Digest, stored: Vec<u8>) {
        Arc::make_mut(self.0.get_or_insert_default()).entry(plain).or_insert(stored);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Digest, &Vec<u8>)> {
        self.0.iter().flat_map(|streams| streams.iter())
    }

    pub fn get(&self, plain: Digest) -> Option<&[u8]> {
        self.0.as_ref()?.get(&plain).map(Vec::as_slice)
    }

    /// The stream of a file that has one, and perhaps a stale checksum. Among many, nothing says which was whose.
    fn only_one(&self) -> Option<&[u8]> {
        let streams = self.0.as_ref().filter(|streams| streams.len() <= 2)?;
        streams.values().map(Vec::as_slice).max_by_key(|stored| stored.len())
    }

    /// A digest only finds the candidate. Decoding it is what proves it.
    fn original_of(&self, plain: &[u8], coding: &impl Coding) -> Option<Vec<u8>> {
        let stored = self.get(Digest::of(plain))?;
        coding.holds(stored, plain).then(|| stored.to_vec())
    }
}

/// Decodes all the bytes that remain, and runs `read` on the result.
pub fn read_coded<C: Coding, T>(
    reader: &mut Reader<'_>,
    coding: &C,
    stated_size: Option<usize>,
    read: impl FnOnce(&mut Reader<'_>) -> Result<T>,
) -> Result<T> {
    let start = reader.position();
    let plain = decode(reader, coding, stated_size).map_err(|error| error.counted_from(start))?;
    let outcome = reader.over_a_stream(reader.position() - start, plain, read);
    // A cipher leaves each byte in its place, and a compression does not.
    outcome.map_err(|error| {
        if C::IS_REVERSIBLE { error } else { error.with_hint("the offset counts in the inflated data") }
    })
}

fn decode<C: Coding>(reader: &mut Reader<'_>, coding: &C, stated_size: Option<usize>) -> Result<Vec<u8>> {
    reader.scope.has_met_a_coding = true;
    let limit = reader.limits().inflated_bytes;
    let most = allowed(stated_size.unwrap_or(limit) as u64, 0, reader.limits())?;
    let stored = reader.take_rest();
    let decoded = coding.decode(stored, most);
    // A failure is charged all that it was allowed, or many damaged streams could each cost that much.
    let may_have_grown_to = most.min(stored.len().saturating_mul(MOST_GROWTH));
    let size = decoded.as_ref().map_or(may_have_grown_to, Vec::len);
    reader.charge(allowed(size as u64, 0, reader.limits())?);
    let plain = decoded.map_err(|error| match stated_size {
        // The bound that it has passed is the file's own, and no limit.
        Some(stated) if error.kind() == ErrorKind::Limit => wrong_size(stated, "more"),
        _ => error,
    })?;
    if let Some(stated) = stated_size.filter(|&stated| stated != size) {
        return Err(wrong_size(stated, size));
    }
    if !C::IS_REVERSIBLE {
        reader.scope.streams.insert(Digest::of(&plain), stored.to_vec());
    }
    Ok(plain)
}

/// Returns the size of the plain form.
pub fn write_coded<'a>(
    writer: &mut Writer<'a>,
    coding: &impl Coding,
    write: impl FnOnce(&mut Writer<'a>) -> Result<()>,
) -> Result<usize> {
    let start = writer.output.len();
    write_from_origin(writer, write)?;
    let plain = &writer.output[start..];
    let size = plain.len();
    let stored = match writer.scope.streams.original_of(plain, coding) {
        Some(original) => original,
        None => {
            writer.warnings.extend(coding.warning());
            match writer.scope.streams.only_one() {
                Some(earlier) => coding.encode_again(plain, earlier)?,
                None => coding.encode(plain)?,
            }
        }
    };
    writer.output.truncate(start);
    writer.put(&stored);
    Ok(size)
}
