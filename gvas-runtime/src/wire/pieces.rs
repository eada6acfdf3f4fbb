//! Reads a long sequence on all cores.
//!
//! Where each element states its size, a quick pass finds where the elements start, and cuts the sequence into
//! pieces. Each piece is read by a reader of its own. The pieces count only if they give what one reader would have:
//! none fails, each ends where the next starts, and none uses what a file's readers must share. Otherwise one
//! reader reads the sequence again, so an error is always the first one in the file.

use super::sequence::{check_count, read_varied};
use super::{Reader, Wire};
use crate::cores;
use crate::error::{ErrorKind, Result};
use crate::limits::Limits;
use std::ops::Range;

/// Fewer bytes than this do not pay for a thread, and for learning the file's tags again.
const SMALLEST_PIECE: usize = 1 << 20;

struct Piece {
    /// The positions of its elements in the sequence.
    elements: Range<usize>,
    /// Where they lie in the reader's input.
    bytes: Range<usize>,
}

pub(super) fn read_on_all_cores<T: Wire<C> + Send, C: Copy>(
    reader: &mut Reader<'_>,
    count: usize,
    context_at: impl Fn(usize) -> C + Sync,
) -> Result<Vec<T>> {
    let is_long = count > 1 && reader.rest().len() >= 2 * SMALLEST_PIECE;
    // A caller who allows more depth has a larger stack than our threads do.
    let fits_a_thread = reader.limits().depth <= Limits::default().depth;
    if !(T::CAN_BE_STEPPED_OVER && is_long && fits_a_thread && reader.scope.can_be_forked()) {
        return read_varied(reader, count, &context_at);
    }
    check_count(reader, count, T::MIN_SIZE)?;
    if let Some(items) = reader.nested(|reader| Ok(read_in_pieces(reader, count, &context_at)))? {
        return Ok(items);
    }
    // The sequences inside are not tried in pieces again, or each level of them would cost one more pass.
    reader.scope.stays_on_one_core = true;
    let outcome = read_varied(reader, count, &context_at);
    reader.scope.stays_on_one_core = false;
    outcome
}

/// After `None`, the reader is as it was.
fn read_in_pieces<T: Wire<C> + Send, C: Copy>(
    reader: &mut Reader<'_>,
    count: usize,
    context_at: &(impl Fn(usize) -> C + Sync),
) -> Option<Vec<T>> {
    let pieces = cut::<T, C>(reader, count, context_at).filter(|pieces| pieces.len() > 1)?;
    let mut slots = cores::empty_slots(count).ok()?;
    let mut unassigned = &mut slots[..];
    let mut tasks = Vec::new();
    for piece in &pieces {
        tasks.push((
            piece,
            reader.fork_at(piece.bytes.start),
            unassigned.split_off_mut(..piece.elements.len())?,
        ));
    }
    let forks = cores::map(tasks.into_iter(), |(piece, mut fork, slots)| {
        for (position, slot) in piece.elements.clone().zip(slots) {
            *slot = Some(T::read(&mut fork, context_at(position)).ok()?);
        }
        (fork.index() == piece.bytes.end).then_some(fork)
    });
    let forks = forks.into_iter().collect::<Option<Vec<_>>>()?;
    if !forks.iter().all(|fork| reader.scope.can_join(&fork.scope)) {
        return None;
    }
    forks.into_iter().for_each(|fork| reader.join(fork));
    Some(cores::filled(slots))
}

fn cut<T: Wire<C>, C: Copy>(
    reader: &Reader<'_>,
    count: usize,
    context_at: impl Fn(usize) -> C,
) -> Option<Vec<Piece>> {
    let piece_size = cores::piece_size(reader.rest().len(), SMALLEST_PIECE);
    let mut scout = reader.fork_at(reader.index());
    let mut pieces = Vec::new();
    let (mut first, mut start) = (0, scout.index());
    for position in 0..count {
        T::step_over(&mut scout, context_at(position)).ok()?;
        let (next, end) = (position + 1, scout.index());
        if end >= start + piece_size || next == count {
            pieces.push(Piece { elements: first..next, bytes: start..end });
            (first, start) = (next, end);
        }
    }
    Some(pieces)
}

/// A span whose size is left out cannot be stepped over: the fields behind it would be read from its bytes.
pub fn require_a_size(reader: &Reader<'_>, size: Option<usize>) -> Result<()> {
    size.map(drop).ok_or_else(|| reader.error(ErrorKind::Unsupported, "this value states no size"))
}
