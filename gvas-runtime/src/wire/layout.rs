//! A layout as text, so that a change to it shows in review.

use crate::version::Range;
use std::fmt;

/// A type that can describe its layout. `#[derive(Wire)]` implements it.
pub trait Described {
    /// The fields in order, with their types, attributes and numeric gates.
    const LAYOUT: Layout;
}

/// The description of one derived layout. Print it; the wording may change between releases.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub(crate) module: &'static str,
    pub(crate) name: &'static str,
    pub(crate) lines: &'static [Line],
}

#[doc(hidden)]
#[derive(Debug)]
pub struct Line {
    pub text: &'static str,
    pub present: &'static Range,
    pub narrow: &'static Range,
}

impl fmt::Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in self.lines {
            out.write_str(line.text)?;
            for (label, range) in [("", line.present), ("f32 ", line.narrow)] {
                if range.is_gated() {
                    write!(out, " [{label}{}]", range.describe(ToString::to_string))?;
                }
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
