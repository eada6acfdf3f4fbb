//! The chunks that a struct does not declare.

use super::support::{read_slot, write_length};
use super::{Reader, Writer};
use crate::error::{ErrorKind, Result};

type Id = [u8; 4];

/// A chunk that no field of its struct declares. See `other_chunks` in [`Wire`](macro@crate::Wire).
#[derive(gvas_derive::Fields, Clone, Debug, PartialEq, Eq)]
pub struct OtherChunk {
    /// Its four letters or digits.
    pub id: String,
    /// The id of the declared chunk that it stands before; `None` at the end of the struct.
    pub before: Option<String>,
    /// Its content, which counts as undecoded.
    #[gvas(rest)]
    pub bytes: Vec<u8>,
}

fn is_another_chunk(id: &Id, declared: &[Id]) -> bool {
    id.iter().all(u8::is_ascii_alphanumeric) && !declared.contains(id)
}

fn text_of(id: Id) -> String {
    id.escape_ascii().to_string()
}

/// Reads chunks until a declared one comes, or something that is no chunk.
pub fn read_other_chunks(
    reader: &mut Reader<'_>,
    declared: &[Id],
    before: Option<Id>,
    found: &mut Option<Vec<OtherChunk>>,
) -> Result<()> {
    while let Some(&id) = reader.rest().first_chunk().filter(|id| is_another_chunk(id, declared)) {
        reader.take(id.len())?;
        reader.note("id of a chunk", id.len());
        let size = read_slot::<u32>(reader, "size")?;
        let bytes = reader.take(size)?.to_vec();
        found.get_or_insert_default().push(OtherChunk {
            id: text_of(id),
            before: before.map(text_of),
            bytes,
        });
    }
    Ok(())
}

/// Whole chunks in the place of one that is required are a sign of another version, and no sign of damage.
pub fn require_chunk(reader: &Reader<'_>, id: Id, found: &Option<Vec<OtherChunk>>) -> Result<()> {
    let in_its_place = found.iter().flatten().next_back().filter(|other| other.before == Some(text_of(id)));
    match in_its_place {
        Some(other) if !reader.rest().starts_with(&id) => {
            let message = format!("expected the chunk `{}`, but found only `{}`", text_of(id), other.id);
            Err(reader.error(ErrorKind::Unsupported, message))
        }
        _ => Ok(()),
    }
}

/// Writes those that have this place.
pub fn write_other_chunks(
    writer: &mut Writer<'_>,
    declared: &[Id],
    before: Option<Id>,
    chunks: &Option<Vec<OtherChunk>>,
) -> Result<()> {
    let id_of = |text: &String| Id::try_from(text.as_bytes()).unwrap_or_default();
    for (position, chunk) in chunks.iter().flatten().enumerate() {
        let (id, place) = (id_of(&chunk.id), chunk.before.as_ref().map(id_of));
        if !is_another_chunk(&id, declared) || place.is_some_and(|place| !declared.contains(&place)) {
            let message =
                "`id` must be four letters that no field declares, and `before` four that a field does";
            return Err(writer.error(ErrorKind::Mismatch, message).in_element(position));
        }
        if place == before {
            writer.put(&id);
            write_length::<u32>(writer, chunk.bytes.len())?;
            writer.put(&chunk.bytes);
        }
    }
    Ok(())
}
