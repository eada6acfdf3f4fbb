//! The bounds on what compressed data may claim to inflate to.

use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;

/// Neither deflate nor LZ4 can expand its input more than this.
pub(crate) const MOST_GROWTH: usize = 1040;

/// A size that a header claims, if the limits allow it on top of what is inflated already.
pub(crate) fn allowed(claimed: u64, so_far: usize, limits: &Limits) -> Result<usize> {
    let limit = limits.inflated_bytes;
    usize::try_from(claimed).ok().filter(|size| size.saturating_add(so_far) <= limit).ok_or_else(|| {
        Error::new(
            ErrorKind::Limit,
            format!("the declared size of {claimed} bytes exceeds the limit of {limit} inflated bytes"),
        )
    })
}

pub(crate) fn wrong_size(declared: usize, found: impl std::fmt::Display) -> Error {
    Error::new(
        ErrorKind::Malformed,
        format!("the declared size is {declared} bytes, but the data inflates to {found}"),
    )
}
