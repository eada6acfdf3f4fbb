//! Where a scan gets its bytes: a piece at a time, from a stream.

use std::io::{Read, Seek, SeekFrom};

/// A stream is read in pieces that stay in the processor's cache.
const PIECE: usize = 64 << 10;

/// The scanner takes this as a trait object, so that it is compiled once for all kinds of stream.
pub(super) trait Pieces {
    fn size(&self) -> usize;

    /// The bytes from `at` on: at least `wanted` of them, or else all.
    fn bytes(&mut self, at: usize, wanted: usize) -> Option<&[u8]>;
}

pub(super) struct Stream<R> {
    stream: R,
    size: usize,
    piece: Vec<u8>,
    piece_at: usize,
}

impl<R: Read + Seek> Stream<R> {
    /// `None` if the stream cannot seek, or is larger than Unreal can address.
    pub fn new(mut stream: R) -> Option<Self> {
        let size = i32::try_from(stream.seek(SeekFrom::End(0)).ok()?).ok()? as usize;
        Some(Self { stream, size, piece: Vec::new(), piece_at: 0 })
    }
}

impl<R: Read + Seek> Pieces for Stream<R> {
    fn size(&self) -> usize {
        self.size
    }

    fn bytes(&mut self, at: usize, wanted: usize) -> Option<&[u8]> {
        let left = self.size.checked_sub(at)?;
        if at < self.piece_at || at + wanted.min(left) > self.piece_at + self.piece.len() {
            // Taken out, so that a failed read leaves no stale bytes behind.
            let mut piece = std::mem::take(&mut self.piece);
            let size = wanted.max(PIECE).min(left);
            piece.try_reserve_exact(size.saturating_sub(piece.len())).ok()?;
            piece.resize(size, 0);
            self.stream
                .seek(SeekFrom::Start(at as u64))
                .and_then(|_| self.stream.read_exact(&mut piece))
                .ok()?;
            self.piece = piece;
            self.piece_at = at;
        }
        self.piece.get(at - self.piece_at..)
    }
}
