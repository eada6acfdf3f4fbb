//! Works on the chunks of a large archive side by side.

use super::Inflater;
use super::chunked::Chunk;
use super::compression::Compression;
use crate::cores;
use crate::wire::inflating::MOST_GROWTH;

/// So many chunks of the usual size hold 2 MiB, which is enough to pay for a thread.
const CHUNKS_IN_A_PIECE: usize = 16;

fn size_of_all(chunks: &[Chunk<'_>]) -> usize {
    chunks.iter().map(|chunk| chunk.size).sum()
}

/// The content of all the chunks. `None` if they are few, if one is not zlib, or if one is damaged.
pub(super) fn inflate_on_all_cores(chunks: &[Chunk<'_>]) -> Option<Vec<u8>> {
    let is_believable = |chunk: &Chunk<'_>| {
        chunk.codec == Compression::Zlib && chunk.size <= chunk.stream.len().saturating_mul(MOST_GROWTH)
    };
    if chunks.len() <= CHUNKS_IN_A_PIECE || !chunks.iter().all(is_believable) {
        return None;
    }
    // Zeroed memory costs nothing until it is touched, but failing to get it would abort.
    Vec::<u8>::new().try_reserve_exact(size_of_all(chunks)).ok()?;
    let mut output = vec![0; size_of_all(chunks)];
    let mut rest = &mut output[..];
    let with_its_room = |piece| Some((piece, rest.split_off_mut(..size_of_all(piece))?));
    let pieces = chunks.chunks(CHUNKS_IN_A_PIECE).map(with_its_room).collect::<Option<Vec<_>>>()?;
    let outcomes = cores::map(pieces.into_iter(), |(piece, mut room)| {
        let mut inflater = Inflater::default();
        piece.iter().all(|chunk| {
            room.split_off_mut(..chunk.size).is_some_and(|room| inflater.fills(chunk.stream, room))
        })
    });
    outcomes.into_iter().all(|is_whole| is_whole).then_some(output)
}

/// Whether the chunks hold exactly `expected`. Each core has only one of them inflated at a time.
pub(super) fn hold(chunks: &[Chunk<'_>], mut expected: &[u8]) -> bool {
    if size_of_all(chunks) != expected.len() {
        return false;
    }
    let with_its_part = |piece| (piece, expected.split_off(..size_of_all(piece)).unwrap_or_default());
    let outcomes = cores::map(chunks.chunks(CHUNKS_IN_A_PIECE).map(with_its_part), |(piece, mut part)| {
        let (mut inflater, mut scratch) = (Inflater::default(), Vec::new());
        piece.iter().all(|chunk| {
            part.split_off(..chunk.size).is_some_and(|data| chunk.holds(data, &mut inflater, &mut scratch))
        })
    });
    outcomes.into_iter().all(|is_the_same| is_the_same)
}
