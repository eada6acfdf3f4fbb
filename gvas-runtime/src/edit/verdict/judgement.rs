//! An answer, and why.

use serde::{Deserialize, Serialize};
use std::fmt;

/// How safe something is known to be. The worst sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Verdict {
    /// The evidence speaks against it.
    Unsupported,
    /// Nothing speaks against it, and nothing proves it.
    Unverified,
    /// It has been validated for this build.
    Supported,
}

/// A verdict with its reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Judgement {
    verdict: Verdict,
    reason: String,
}

impl Judgement {
    pub(crate) fn new(verdict: Verdict, reason: impl Into<String>) -> Self {
        Self { verdict, reason: reason.into() }
    }

    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Why, for people. The wording may change. It can quote a save or a profile, so pass it through
    /// [`printable`](crate::printable) on its way to a terminal.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The worse of the two; this one if they are level.
    pub(crate) fn or_worse(self, other: Self) -> Self {
        if other.verdict < self.verdict { other } else { self }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, out)
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.verdict, crate::escape::printable(&self.reason))
    }
}
