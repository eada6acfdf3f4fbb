//! Where a scan gets its bytes: from memory, or a piece at a time from a stream.

use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;

/// A stream is read in pieces that stay in the processor's cache.
const PIECE: usize = 64 << 10;
/// Enough for any tag or key that the engine writes. A longer one ends the scan.
const LOOKAHEAD: usize = 8 << 10;

pub(super) trait Source {
    fn size(&self) -> usize;

    /// The bytes from `at` on, or at least the first few thousand of them.
    fn near(&mut self, at: usize) -> Option<&[u8]>;

    /// A buffer that holds these bytes at their own offsets.
    fn load(&mut self, span: Range<usize>) -> Option<&[u8]>;
}

impl Source for &[u8] {
    fn size(&self) -> usize {
        self.len()
    }

    fn near(&mut self, at: usize) -> Option<&[u8]> {
        self.get(at..)
    }

    fn load(&mut self, span: Range<usize>) -> Option<&[u8]> {
        self.get(..span.end)
    }
}

pub(super) struct Stream<R> {
    stream: R,
    size: usize,
    piece: Vec<u8>,
    piece_at: usize,
    /// Zeroed memory costs nothing until it is touched, so only the loaded span takes room.
    buffer: Vec<u8>,
    loaded: Range<usize>,
}

impl<R: Read + Seek> Stream<R> {
    /// `None` if the stream cannot seek, or is larger than Unreal can address.
    pub fn new(mut stream: R) -> Option<Self> {
        let size = i32::try_from(stream.seek(SeekFrom::End(0)).ok()?).ok()? as usize;
        Some(Self { stream, size, piece: Vec::new(), piece_at: 0, buffer: Vec::new(), loaded: 0..0 })
    }
}

impl<R: Read + Seek> Source for Stream<R> {
    fn size(&self) -> usize {
        self.size
    }

    fn near(&mut self, at: usize) -> Option<&[u8]> {
        let left = self.size.checked_sub(at)?;
        let needed = at..at + left.min(LOOKAHEAD);
        if covers(&self.loaded, &needed) {
            return self.buffer.get(at..self.loaded.end);
        }
        if !covers(&(self.piece_at..self.piece_at + self.piece.len()), &needed) {
            self.piece.resize(left.min(PIECE), 0);
            self.piece_at = at;
            fill(&mut self.stream, at, &mut self.piece)?;
        }
        self.piece.get(at - self.piece_at..)
    }

    fn load(&mut self, span: Range<usize>) -> Option<&[u8]> {
        if !covers(&self.loaded, &span) {
            self.buffer = vec![0; span.end.min(self.size)];
            fill(&mut self.stream, span.start, self.buffer.get_mut(span.clone())?)?;
            self.loaded = span;
        }
        Some(&self.buffer)
    }
}

fn covers(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

fn fill(stream: &mut (impl Read + Seek), at: usize, buffer: &mut [u8]) -> Option<()> {
    stream.seek(SeekFrom::Start(at as u64)).and_then(|_| stream.read_exact(buffer)).ok()
}
