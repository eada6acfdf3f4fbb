//! Astroneer.

pub(crate) mod pack;
pub(crate) mod wrapper;
