//! A save that is stored as base64 in one member of a JSON text.
//!
//! The coding turns such a text into bytes that a layout can declare. The text's own values are among them, so that they can
//! be found and changed. Writing puts each value into its place in the text, and changes nothing else.

mod leaves;

use crate::error::{Error, ErrorKind, Result};
use crate::typed::Map;
use crate::version::{EngineRelease, Versions};
use crate::wire::{self, Coding, FString, Reader, Wire};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use leaves::{Leaf, blank_like, leaves_of, with_leaves};

/// A [`Coding`] for a JSON text with data in it. It needs the feature `json`. A member is named by its path, as in `Save.Data`.
///
/// The plain form is a [`JsonText`], then the bytes of the member `checksum`, and then the data.
#[derive(Clone, Copy, Debug)]
pub struct InJson<C> {
    /// The member that holds the data as base64.
    pub data: &'static str,
    /// How the data is stored under the base64.
    pub coding: C,
    /// A member that holds a checksum as hex digits, and how many bytes those stand for.
    pub checksum: Option<(&'static str, usize)>,
    /// The members that hold the size of the stored data, before base64.
    pub stored_sizes: &'static [&'static str],
    /// The members that hold the size of the decoded data.
    pub plain_sizes: &'static [&'static str],
}

/// All of a JSON text but the members that an [`InJson`] names.
#[derive(gvas_derive::Wire, gvas_derive::Fields, Clone, Debug, PartialEq)]
pub struct JsonText {
    /// Each string, number, bool and null as text, under its path.
    pub json: Map<FString, FString>,
    /// The text around those values.
    pub outline: super::Table<Outline>,
}

#[derive(gvas_derive::Wire, Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct Outline {
    byte_order_mark: Vec<u8>,
    text: FString,
}

impl<C> InJson<C> {
    /// Whether a file starts as a JSON object does, and has the first name of the path `data` as a key.
    pub fn is_in(&self, file: &[u8]) -> bool {
        let after_the_mark = &file[Encoding::for_bom(file).map_or(0, |(_, length)| length)..];
        // Without its zeros, UTF-16 reads as ASCII does.
        let letters = after_the_mark.iter().copied().filter(|byte| *byte != 0);
        letters.clone().take(REACH).find(|letter| !letter.is_ascii_whitespace()) == Some(b'{') && {
            let key = format!("\"{}\"", self.data.split('.').next().unwrap_or_default());
            Vec::from_iter(letters.take(REACH)).windows(key.len()).any(|found| found == key.as_bytes())
        }
    }

    /// Whether the member is worked out from the data.
    fn names(&self, path: &str) -> bool {
        let checksum = self.checksum.map(|(member, _)| member);
        path == self.data
            || checksum == Some(path)
            || self.stored_sizes.contains(&path)
            || self.plain_sizes.contains(&path)
    }
}

/// How far into a text the key of the data is looked for.
const REACH: usize = 1 << 20;

impl<C: Coding> Coding for InJson<C> {
    fn decode(&self, stored: &[u8], most: usize) -> Result<Vec<u8>> {
        let text = crate::text::decode(stored)?;
        let leaves = leaves_of(&text)?;
        let member = |path: &str| {
            let missing = || Error::new(ErrorKind::Unsupported, format!("the JSON has no value `{path}`"));
            leaves.iter().find(|leaf| leaf.path == path).map(|leaf| leaf.value.as_str()).ok_or_else(missing)
        };
        let malformed = |path: &str, why: String| Error::new(ErrorKind::Malformed, format!("`{path}` {why}"));

        let packed = STANDARD
            .decode(member(self.data)?)
            .map_err(|cause| malformed(self.data, format!("is not base64: {cause}")))?;
        let data = self.coding.decode(&packed, most)?;
        for (path, size) in self.sizes(&packed, &data) {
            if member(path)? != size.to_string() {
                let message = format!("`{path}` is not {size}, which is the size that it should state");
                return Err(Error::new(ErrorKind::Unsupported, message));
            }
        }
        let checksum = match self.checksum {
            Some((path, size)) => bytes_of_hex(member(path)?, size)
                .ok_or_else(|| malformed(path, format!("is not {} hex digits", 2 * size)))?,
            None => Vec::new(),
        };
        Ok([wire::to_bytes(&self.around(stored, &text, &leaves)?, &any_versions())?, checksum, data].concat())
    }

    fn encode(&self, plain: &[u8]) -> Result<Vec<u8>> {
        let versions = any_versions();
        let mut reader = Reader::new(plain, &versions);
        let JsonText { json, outline } = JsonText::read(&mut reader, ())?;
        let checksum = reader.take(self.checksum.map_or(0, |(_, size)| size))?;
        let packed = self.coding.encode(reader.rest())?;

        let sizes = self.sizes(&packed, reader.rest()).map(|(path, size)| (path, size.to_string()));
        let hex = self
            .checksum
            .map(|(path, _)| (path, checksum.iter().map(|byte| format!("{byte:02x}")).collect()));
        let worked_out = Vec::from_iter(sizes.chain(hex).chain([(self.data, STANDARD.encode(&packed))]));

        let mut given = json.iter();
        let text = with_leaves(&outline.0.text, &leaves_of(&outline.0.text)?, |leaf| {
            match worked_out.iter().find(|(path, _)| *path == leaf.path) {
                Some((_, value)) => leaf.spell(value),
                None => leaf.spell(
                    &given
                        .next()
                        .filter(|(path, _)| *path == leaf.path.as_str())
                        .ok_or_else(other_members)?
                        .1,
                ),
            }
        })?;
        given.next().map_or(Ok(encoded(&text, &outline.0.byte_order_mark)), |_| Err(other_members()))
    }
}

impl<C> InJson<C> {
    fn sizes(&self, stored: &[u8], plain: &[u8]) -> impl Iterator<Item = (&'static str, usize)> + use<C> {
        let each = |paths: &'static [&'static str], size: usize| paths.iter().map(move |path| (*path, size));
        each(self.stored_sizes, stored.len()).chain(each(self.plain_sizes, plain.len()))
    }

    /// Each value leaves the outline, but for a string whose escapes would not be written again.
    fn around(&self, stored: &[u8], text: &str, leaves: &[Leaf<'_>]) -> Result<JsonText> {
        let blank = |leaf: &Leaf<'_>| {
            let stays = leaf.is_a_string() && !self.names(&leaf.path) && !leaf.has_the_usual_escapes();
            Ok(String::from(if stays { leaf.spelt } else { blank_like(leaf.spelt) }))
        };
        let outline = Outline {
            byte_order_mark: stored[..Encoding::for_bom(stored).map_or(0, |(_, length)| length)].to_vec(),
            text: with_leaves(text, leaves, blank)?.into(),
        };
        let shown = leaves.iter().filter(|leaf| !self.names(&leaf.path));
        let json = shown.map(|leaf| (leaf.path.as_str().into(), leaf.value.as_str().into())).collect();
        Ok(JsonText { json, outline: super::Table(outline) })
    }
}

fn other_members() -> Error {
    Error::new(
        ErrorKind::Mismatch,
        "a value of the JSON text can be changed, but none can be added, removed or moved",
    )
}

/// Nothing here has a gate.
fn any_versions() -> Versions {
    Versions::for_release(EngineRelease::V4_0)
}

fn bytes_of_hex(digits: &str, size: usize) -> Option<Vec<u8>> {
    let is_whole = digits.len() == 2 * size && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    is_whole
        .then(|| (0..size).map(|at| u8::from_str_radix(&digits[2 * at..2 * at + 2], 16).ok()).collect())?
}

/// The text in the encoding that its mark says.
fn encoded(text: &str, mark: &[u8]) -> Vec<u8> {
    let mut bytes = mark.to_vec();
    match Encoding::for_bom(mark) {
        Some((encoding, _)) if encoding == UTF_16LE => {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes))
        }
        Some((encoding, _)) if encoding == UTF_16BE => {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes))
        }
        _ => bytes.extend(text.bytes()),
    }
    bytes
}
