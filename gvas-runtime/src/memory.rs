//! Refuses work that the memory will not hold.
//!
//! Rust ends the process when an allocation fails, and a tree is made of very many small ones. So large
//! buffers are reserved in a way that can fail, and a reader checks now and then that there is room left.

use crate::error::{Error, ErrorKind, Result};

/// Makes room for exactly so many more items.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve_exact(more).map_err(|_| exhausted())
}

/// Fails unless so many bytes could be had now. They are never touched, so asking costs little.
pub(crate) fn require_room(bytes: usize) -> Result<()> {
    let mut room = Vec::<u8>::new();
    reserve(&mut room, bytes)?;
    // The optimizer would otherwise take away an allocation that nothing uses.
    std::hint::black_box(&mut room);
    Ok(())
}

#[cold]
fn exhausted() -> Error {
    Error::new(ErrorKind::Limit, "there is not enough memory for this save")
}
