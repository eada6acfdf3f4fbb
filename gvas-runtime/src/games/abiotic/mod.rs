//! Abiotic Factor.

#[cfg(feature = "gamepass")]
pub(crate) mod gamepass;
pub(crate) mod pack;

use crate::container::envelope::EnvelopeFormat;
use crate::error::{Error, ErrorKind};

/// A Game Pass bundle holds a whole world. It is listed among the envelopes, so that opening one says what it is.
pub(super) const BUNDLE_IS_NO_SAVE: EnvelopeFormat = EnvelopeFormat {
    recognize: pack::starts_a_world,
    read_header: |_| {
        Err(Error::new(
            ErrorKind::NotASave,
            "not a GVAS save: it looks like an Abiotic Factor Game Pass bundle",
        ))
    },
    usual: Vec::new,
};
