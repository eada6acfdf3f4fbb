//! Tests whether the input starts with a known tag, without decoding it.
//!
//! Two properties with the same tag differ only in their sizes, their count and a bool's value. So
//! those bits are masked out, and the rest is compared a few words at a time.

use crate::property::tag::TagSpans;

const CHUNK: usize = 32;
/// Most tags fit in this many chunks, which are compared without a loop.
const HEAD: usize = 2;

type Words = [u64; CHUNK / 8];

pub(super) struct MaskedBytes {
    head: [Chunk; HEAD],
    tail: Box<[Chunk]>,
}

/// It is aligned, so that vector instructions can use it where it lies.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Chunk {
    wanted: Words,
    mask: Words,
}

impl MaskedBytes {
    /// The pattern of the tag that `input` starts with.
    pub fn of_tag(input: &[u8], spans: &TagSpans) -> Self {
        let mut mask = vec![0xFF; spans.end()];
        spans.blank(&mut mask);
        let chunk = |position| {
            let mask = padded(&mask, position);
            let found = padded(input, position);
            Chunk { wanted: std::array::from_fn(|word| found[word] & mask[word]), mask }
        };
        Self {
            head: std::array::from_fn(chunk),
            tail: (HEAD..mask.len().div_ceil(CHUNK)).map(chunk).collect(),
        }
    }

    /// Bytes past the end of the input count as zeros, so the caller must check the tag's length.
    #[inline(always)]
    pub fn starts(&self, input: &[u8]) -> bool {
        let Some((head, more)) = input.split_first_chunk::<{ HEAD * CHUNK }>() else {
            return self.starts_near_the_end(input);
        };
        let (head, _) = head.as_chunks();
        if self.head[0].difference(words(&head[0])) | self.head[1].difference(words(&head[1])) != 0 {
            return false;
        }
        let mut more = more;
        for chunk in &self.tail {
            match more.split_first_chunk() {
                Some((found, rest)) if chunk.difference(words(found)) == 0 => more = rest,
                Some(_) => return false,
                None => return self.starts_near_the_end(input),
            }
        }
        true
    }

    #[cold]
    #[inline(never)]
    fn starts_near_the_end(&self, input: &[u8]) -> bool {
        let mut chunks = self.head.iter().chain(&self.tail).enumerate();
        chunks.all(|(at, chunk)| chunk.difference(padded(input, at)) == 0)
    }
}

impl Chunk {
    /// There is no early exit, so that this compiles to a few vector instructions.
    #[inline(always)]
    fn difference(&self, found: Words) -> u64 {
        let differs = |at: usize| (found[at] & self.mask[at]) ^ self.wanted[at];
        differs(0) | differs(1) | differs(2) | differs(3)
    }
}

#[inline(always)]
fn words(chunk: &[u8; CHUNK]) -> Words {
    let (words, _) = chunk.as_chunks();
    [
        u64::from_ne_bytes(words[0]),
        u64::from_ne_bytes(words[1]),
        u64::from_ne_bytes(words[2]),
        u64::from_ne_bytes(words[3]),
    ]
}

/// The chunk at a position, filled up with zeros.
fn padded(bytes: &[u8], position: usize) -> Words {
    let mut chunk = [0; CHUNK];
    let bytes = bytes.chunks(CHUNK).nth(position).unwrap_or_default();
    chunk[..bytes.len()].copy_from_slice(bytes);
    words(&chunk)
}
