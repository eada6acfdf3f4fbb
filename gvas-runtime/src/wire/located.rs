//! A field that reports where it lies.

use super::{Reader, Wire, Writer};
use crate::error::Result;

/// A value, and the offset that it was read at. It has the bytes of the value alone.
///
/// Code that patches a size or steps over a record takes its offsets from such fields, so it need not
/// repeat the record's layout.
#[derive(Clone, Copy)]
pub(crate) struct Located<T> {
    pub value: T,
    pub offset: usize,
}

impl<T> Located<T> {
    /// A value to be written, which has no offset yet.
    pub fn new(value: T) -> Self {
        Self { value, offset: 0 }
    }
}

impl<T: Wire<C>, C: Copy> Wire<C> for Located<T> {
    const MIN_SIZE: usize = T::MIN_SIZE;

    #[inline]
    fn read(reader: &mut Reader<'_>, context: C) -> Result<Self> {
        let offset = reader.position();
        Ok(Self { value: T::read(reader, context)?, offset })
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>, context: C) -> Result<()> {
        self.value.write(writer, context)
    }
}
