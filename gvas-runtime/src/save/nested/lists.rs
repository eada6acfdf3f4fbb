//! Property lists inside a byte array, with whatever lies around them.

use crate::container::kept_sizes::{self, Extent, KeptSize, WIDTH};
use crate::container::plain_header::header_size;
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::property::{Nested, Properties, TERMINATOR, Value, looks_like_tag};
use crate::version::{Ue5, Versions};
use crate::wire::support::{Reserved, peek, read_slot};
use crate::wire::trace::Level;
use crate::wire::{Reader, Wire, Writer};
use std::cell::OnceCell;

/// Bytes that the JSON form shows as base64.
#[derive(Clone, Default)]
pub(crate) struct Bytes(pub Vec<u8>);

#[derive(Clone)]
#[cfg_attr(feature = "json", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(crate) struct Lists {
    /// How many `i32` lengths come first, each giving the size of the rest.
    #[cfg_attr(feature = "json", serde(default, skip_serializing_if = "is_zero"))]
    lengths: u8,
    /// What lies before, between and after the lists.
    pub gaps: Vec<Bytes>,
    /// The size of each list, if a gap might hold it.
    #[cfg_attr(feature = "json", serde(default, skip_serializing_if = "Vec::is_empty"))]
    sizes: Vec<usize>,
}

#[cfg(feature = "json")]
fn is_zero(count: &u8) -> bool {
    *count == 0
}

/// Control bytes and trailers are zeros, and no length is.
pub(super) fn may_hold_a_length(bytes: &[u8]) -> bool {
    bytes.iter().any(|&byte| byte != 0)
}

pub(super) fn refuse_resize() -> Error {
    let message = "this edit changes the size of nested data, and bytes kept beside it may hold that size; force the edit to write it anyway";
    Error::new(ErrorKind::Refused, message).with_remedy(Remedy::AllowResizing)
}

impl Lists {
    /// One list gives a struct, and several an array of structs.
    pub fn find(reader: &mut Reader<'_>) -> Option<(Self, Value)> {
        let mut frame = Self { lengths: 0, gaps: Vec::new(), sizes: Vec::new() };
        let is_length = |bytes: &[u8]| {
            bytes.len() > 4 && peek::<u32>(bytes) as usize == bytes.len() - 4 && !looks_like_tag(bytes)
        };
        while frame.lengths < 2 && is_length(reader.rest()) {
            reader.take(4).ok()?;
            frame.lengths += 1;
        }
        let mut gap = reader.rest();
        let mut lists = Vec::new();
        // Alone, `None` could be any name, so an empty list counts only among zeros.
        let zeros = gap.iter().take_while(|&&byte| byte == 0).count();
        let only_empty =
            gap[zeros..].strip_prefix(TERMINATOR).filter(|after| !may_hold_a_length(after)).map(|_| zeros);
        while let Some(skipped) = only_empty.filter(|_| lists.is_empty()).or_else(|| next_tag(reader.rest()))
        {
            reader.take(skipped).ok()?;
            let start = reader.rest();
            match Properties::read(reader, ()) {
                Ok(list) => {
                    frame.gaps.push(Bytes(gap[..gap.len() - start.len()].to_vec()));
                    frame.sizes.push(start.len() - reader.rest().len());
                    lists.push(Value::Struct(list));
                    gap = reader.rest();
                }
                Err(error) if error.kind() == ErrorKind::Limit => return None,
                // Going on from where the list broke keeps the search linear.
                Err(_) => reader.move_to(&start[(start.len() - reader.rest().len()).max(1)..]),
            }
        }
        frame.gaps.push(Bytes(gap.to_vec()));
        if !frame.gaps.iter().any(|gap| may_hold_a_length(&gap.0)) {
            frame.sizes.clear();
        }
        let content = if lists.len() > 1 { Value::Array(lists.into()) } else { lists.pop()? };
        Some((frame, content))
    }

    /// Reads what [`find`](Self::find) has found, with no search.
    pub fn read_again(&self, reader: &mut Reader<'_>) -> Result<()> {
        (0..self.lengths).try_for_each(|_| read_slot::<u32>(reader, "length").map(drop))?;
        let (level, lists) = (Level::of(reader), self.gaps.len() - 1);
        for (position, Bytes(gap)) in self.gaps.iter().enumerate() {
            reader.take(gap.len())?;
            reader.note("kept bytes", gap.len());
            if position < lists {
                if lists > 1 {
                    level.element(reader, position);
                }
                Properties::read(reader, ())?;
                level.leave(reader);
            }
        }
        Ok(())
    }

    /// Adds or drops the byte that UE 5.4 puts before an object's first tag, and returns whether it did. A list is
    /// taken for an object's if it stands alone, and the four zero bytes that end an object follow it.
    pub fn move_the_control_byte(&mut self, from: &Versions, to: &Versions) -> bool {
        let head = |versions: &Versions| {
            vec![0; usize::from(versions.supports(Ue5::PropertyTagExtensionAndOverridableSerialization))]
        };
        match &mut self.gaps[..] {
            [before, after] if before.0 == head(from) && before.0 != head(to) && after.0 == [0; 4] => {
                before.0 = head(to);
                true
            }
            _ => false,
        }
    }

    /// The number at the end of a gap, if it equals the size of the list after it, with or without an object's trailer.
    fn sizes_in_gap(&self, position: usize) -> Vec<KeptSize> {
        const TRAILER: usize = size_of::<u32>();
        const CONTROL_BYTE: usize = 1;
        let Some(&size) = self.sizes.get(position) else { return Vec::new() };
        let gap = &self.gaps[position].0;
        // A blob can have thousands of lists, so only a number just in front of one is believed.
        let meanings = |at: usize| {
            let lead = gap.len() - at - WIDTH;
            [lead, lead + TRAILER]
                .map(|plus| (Extent::List, plus))
                .into_iter()
                .filter(move |_| lead <= CONTROL_BYTE)
        };
        kept_sizes::find(gap, &[(Extent::List, size)], meanings)
    }

    /// Whether a gap holds more than zeros, the size of the next list, and the header of a whole save.
    pub fn has_unexplained_bytes(&self) -> bool {
        self.gaps.iter().enumerate().any(|(position, Bytes(gap))| match header_size(gap) {
            Some(size) if !may_hold_a_length(&gap[size..]) => false,
            _ => kept_sizes::has_unexplained_bytes(gap, &self.sizes_in_gap(position)),
        })
    }

    pub fn encode(&self, nested: &Nested, outer: &mut Writer<'_>) -> Result<Vec<u8>> {
        let lists =
            nested.content.as_array().map_or(std::slice::from_ref(&nested.content), |array| array.unpacked());
        let Some((tail, gaps)) = self.gaps.split_last().filter(|(_, gaps)| gaps.len() == lists.len()) else {
            return Err(Error::new(
                ErrorKind::Refused,
                "lists cannot be added to nested data or removed from it, because what lies between them is not understood",
            ));
        };
        let may_hide_a_size = OnceCell::new();
        outer.apart(outer.versions(), |writer| {
            let lengths: Vec<_> =
                (0..self.lengths).map(|_| (Reserved::<i32>::new(writer), writer.position())).collect();
            for (position, (gap, list)) in gaps.iter().zip(lists).enumerate() {
                let Value::Struct(list) = list else {
                    return Err(Error::mismatch("a struct", list.kind_name()));
                };
                writer.put(&gap.0);
                let start = writer.position();
                list.write(writer, ())?;
                let size = writer.position() - start;
                if self.sizes.get(position).is_some_and(|old| *old != size) {
                    if !nested.may_resize && *may_hide_a_size.get_or_init(|| self.has_unexplained_bytes()) {
                        return Err(refuse_resize());
                    }
                    let updated =
                        kept_sizes::updated(&gap.0, &self.sizes_in_gap(position), &[(Extent::List, size)])?;
                    writer.patch(start - gap.0.len(), &updated);
                }
            }
            writer.put(&tail.0);
            lengths.into_iter().try_for_each(|(length, after)| length.fill(writer, writer.position() - after))
        })
    }
}

pub(super) fn next_tag(bytes: &[u8]) -> Option<usize> {
    (0..bytes.len()).find(|&at| looks_like_tag(&bytes[at..]))
}
