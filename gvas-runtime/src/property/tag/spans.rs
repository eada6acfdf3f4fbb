//! Where the parts of a tag lie that differ from one property to the next.
//!
//! The derived records report these places as they are read. With them, a known tag can be matched
//! or written without being decoded or encoded again.

use super::record::TRUE;
use crate::wire::Bool8;
use crate::wire::support::peek;

/// The width of a size or a count.
const LENGTH: usize = size_of::<i32>();

/// Offsets from the start of a tag.
#[derive(Clone, Copy, Default)]
pub(crate) struct TagSpans {
    pub size_at: usize,
    /// The tag ends here, and its size counts from here.
    pub value_at: usize,
    pub bool_at: Option<BoolAt>,
    pub inner_tag: Option<InnerTagSpans>,
}

/// Where a `BoolProperty` has its value, which is in its tag.
#[derive(Clone, Copy)]
pub(crate) enum BoolAt {
    /// A classic tag has a whole byte, which may hold any number.
    Byte(usize),
    /// A complete tag has one bit of its flags.
    Flag(usize),
}

/// The head of a classic array of structs. It lies in the value, but is handled as part of the tag.
#[derive(Clone, Copy)]
pub(crate) struct InnerTagSpans {
    pub count_at: usize,
    pub size_at: usize,
    /// The inner tag ends here, and its size counts from here.
    pub elements_at: usize,
}

impl TagSpans {
    /// The length of the tag, with any inner tag.
    #[inline]
    pub fn end(&self) -> usize {
        self.inner_tag.map_or(self.value_at, |inner| inner.elements_at)
    }

    /// The number of bytes between an array's count and its elements.
    #[inline]
    pub fn inner_tag_size(&self) -> usize {
        self.inner_tag.map_or(0, |inner| inner.elements_at - inner.count_at - LENGTH)
    }

    /// The size that is stated by the tag which `bytes` starts with.
    #[inline]
    pub fn stated_size(&self, bytes: &[u8]) -> i32 {
        peek(&bytes[self.size_at..])
    }

    /// Clears the bits that differ between properties with this tag.
    pub fn blank(&self, tag: &mut [u8]) {
        tag[self.size_at..][..LENGTH].fill(0);
        if let Some(inner) = self.inner_tag {
            tag[inner.count_at..][..LENGTH].fill(0);
            tag[inner.size_at..][..LENGTH].fill(0);
        }
        match self.bool_at {
            Some(BoolAt::Byte(at)) => tag[at] = 0,
            Some(BoolAt::Flag(at)) => tag[at] &= !TRUE,
            None => {}
        }
    }
}

impl BoolAt {
    #[inline(always)]
    pub fn get(self, tag: &[u8]) -> Bool8 {
        match self {
            Self::Byte(at) => Bool8(tag[at]),
            Self::Flag(at) => (tag[at] & TRUE != 0).into(),
        }
    }

    /// Puts the value into a tag that is blank.
    #[inline(always)]
    pub fn set(self, tag: &mut [u8], value: Bool8) {
        match self {
            Self::Byte(at) => tag[at] = value.0,
            Self::Flag(at) => tag[at] |= TRUE * u8::from(value.get()),
        }
    }
}
