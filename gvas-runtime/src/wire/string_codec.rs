//! Reads and writes [`FString`].

use super::string::{INLINE, Repr};
use super::support::{read_length, write_length};
use super::{FString, Reader, Spelling, Width, Wire, Writer};
use crate::error::{Error, ErrorKind, Result};
use crate::version::Version;
use std::sync::Arc;

#[inline(never)]
fn share_if_ascii(reader: &mut Reader<'_>, text: &[u8]) -> Option<Arc<str>> {
    let ascii = || str::from_utf8(text).ok().filter(|text| text.is_ascii()).map(Arc::from).ok_or(());
    reader.memory.strings.share(text, ascii).ok()
}

impl Wire for FString {
    const MIN_SIZE: usize = 4;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(reader: &mut Reader<'_>, (): ()) -> Result<Self> {
        let length = i32::read(reader, ())?;
        let Ok(size) = usize::try_from(length) else { return read_wide(reader, length) };
        let padded = reader.ahead().first_chunk::<INLINE>();
        let bytes = reader.take(size)?;
        match (bytes, padded) {
            ([], _) => return Ok(Self::default()),
            ([text @ .., 0], _) if text.len() > INLINE => {
                if let Some(shared) = share_if_ascii(reader, text) {
                    return Ok(Self(Repr::Ascii(shared)));
                }
            }
            // A copy of fixed size is much cheaper than one of the text's own.
            ([text @ .., 0], Some(padded)) if !text.is_empty() && text.is_ascii() => {
                return Ok(Self(Repr::Inline { length: text.len() as u8, bytes: *padded }));
            }
            _ => {}
        }
        Ok(Self::spelt(Spelling { width: Width::Narrow, bytes }))
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>, (): ()) -> Result<()> {
        match &self.0 {
            Repr::Inline { length: 0, .. } => 0_i32.write(writer, ()),
            Repr::Inline { .. } | Repr::Ascii(_) | Repr::Terminator => {
                let text = self.utf8();
                write_length::<i32>(writer, text.len() + 1)?;
                writer.put(text);
                0_u8.write(writer, ())
            }
            Repr::Unicode(_) | Repr::Unusual(_) => write_beyond_ascii(self, writer),
        }
    }
}

fn read_wide(reader: &mut Reader<'_>, length: i32) -> Result<FString> {
    let bytes = reader.take((length.unsigned_abs() as usize).saturating_mul(2))?;
    Ok(FString::spelt(Spelling { width: Width::Wide, bytes }))
}

fn write_beyond_ascii(string: &FString, writer: &mut Writer<'_>) -> Result<()> {
    let encoded: Vec<u8>;
    let bytes = match string.spelling() {
        Some(Spelling { width: Width::Narrow, bytes }) => return write_counted(bytes, writer),
        Some(Spelling { width: Width::Wide, bytes }) => bytes,
        _ => {
            encoded = string.encode_utf16().chain([0]).flat_map(u16::to_le_bytes).collect();
            &encoded
        }
    };
    let units = i32::try_from(bytes.len() / 2)
        .map_err(|_| writer.error(ErrorKind::Mismatch, "the string is too long"))?;
    (-units).write(writer, ())?;
    writer.put(bytes);
    Ok(())
}

fn write_counted(bytes: &[u8], writer: &mut Writer<'_>) -> Result<()> {
    write_length::<i32>(writer, bytes.len())?;
    writer.put(bytes);
    Ok(())
}

/// The context of a string that is a count and bytes, with no terminator.
#[derive(Clone, Copy)]
pub(crate) enum Unterminated {
    Utf8,
    Latin1,
}

impl Wire<Unterminated> for FString {
    fn read(reader: &mut Reader<'_>, encoding: Unterminated) -> Result<Self> {
        let size = read_length::<i32>(reader)?;
        let bytes = reader.take(size)?;
        Ok(match encoding {
            Unterminated::Utf8 => Self::spelt(Spelling { width: Width::Utf8, bytes }),
            Unterminated::Latin1 => bytes.iter().copied().map(char::from).collect::<String>().into(),
        })
    }

    fn write(&self, writer: &mut Writer<'_>, encoding: Unterminated) -> Result<()> {
        match (encoding, self.spelling()) {
            (Unterminated::Utf8, Some(Spelling { width: Width::Utf8, bytes })) => {
                write_counted(bytes, writer)
            }
            (Unterminated::Utf8, _) => write_counted(self.utf8(), writer),
            (Unterminated::Latin1, _) => {
                let bytes: Result<Vec<u8>, _> = self.chars().map(u8::try_from).collect();
                write_counted(
                    &bytes.map_err(|_| Error::mismatch("Latin-1 text", format_args!("{self:?}")))?,
                    writer,
                )
            }
        }
    }
}

/// The context of a string that became unterminated UTF-8 in some version.
#[derive(Clone, Copy)]
pub(crate) struct Utf8Since<V>(pub V);

impl<V: Version + Copy> Wire<Utf8Since<V>> for FString {
    fn read(reader: &mut Reader<'_>, Utf8Since(since): Utf8Since<V>) -> Result<Self> {
        if reader.versions().supports(since) {
            Self::read(reader, Unterminated::Utf8)
        } else {
            Self::read(reader, ())
        }
    }

    fn write(&self, writer: &mut Writer<'_>, Utf8Since(since): Utf8Since<V>) -> Result<()> {
        if writer.versions().supports(since) {
            self.write(writer, Unterminated::Utf8)
        } else {
            self.write(writer, ())
        }
    }
}

/// Splits off a string that could be a name: terminated, not empty, short, and with no NUL inside.
/// Returns its bytes without the terminator, and what follows.
#[inline]
pub(crate) fn peek_name(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (name, rest) = match i32::from_le_bytes(*length) {
        length @ 2..=1024 => {
            let (name, rest) = rest.split_at_checked(length as usize)?;
            (name.strip_suffix(&[0]).filter(|name| !name.contains(&0))?, rest)
        }
        length @ -1024..=-2 => {
            let (name, rest) = rest.split_at_checked(length.unsigned_abs() as usize * 2)?;
            (name.strip_suffix(&[0, 0]).filter(|name| name.chunks(2).all(|unit| unit != [0, 0]))?, rest)
        }
        _ => return None,
    };
    Some((name, rest))
}
