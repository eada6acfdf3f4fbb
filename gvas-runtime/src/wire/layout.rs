//! A layout as text, so that a change to it shows in review.

use crate::version::{Gate, Range};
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
    /// The field or the variant; empty for the type's own line.
    pub name: &'static str,
    pub text: &'static str,
    pub present: &'static Range,
    pub narrow: &'static Range,
}

impl Layout {
    /// Every gate that this layout tests.
    pub(crate) fn gates(self) -> impl Iterator<Item = Gate> {
        let ranges = self.lines.iter().flat_map(|line| [line.present, line.narrow]);
        ranges.flat_map(|range| range.since.iter().copied().flatten().chain(range.until)).copied()
    }
}

// These run in constants, where iterators cannot be used.
impl Layout {
    /// The versions that have a field or a variant. A wrong name fails to compile.
    pub(crate) const fn range_of(self, name: &str) -> &'static Range {
        let mut at = 0;
        while !is_same_text(self.lines[at].name, name) {
            at += 1;
        }
        self.lines[at].present
    }

    /// Every gate that these layouts test, and then `None`s.
    pub(crate) const fn gates_of<const N: usize>(mut layouts: &[Self]) -> [Option<Gate>; N] {
        let mut gates = [None; N];
        let mut count = 0;
        while let [layout, later_layouts @ ..] = layouts {
            let mut lines = layout.lines;
            while let [line, later_lines @ ..] = lines {
                count = line.present.copy_gates(&mut gates, count);
                count = line.narrow.copy_gates(&mut gates, count);
                lines = later_lines;
            }
            layouts = later_layouts;
        }
        gates
    }
}

pub(crate) const fn is_same_text(one: &str, other: &str) -> bool {
    one.len() == other.len() && starts_with(one, other)
}

pub(crate) const fn starts_with(text: &str, prefix: &str) -> bool {
    let mut at = 0;
    while at < prefix.len() && at < text.len() && text.as_bytes()[at] == prefix.as_bytes()[at] {
        at += 1;
    }
    at == prefix.len()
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

/// The layouts of some derived types, for the lock. A row is a module and its types. A generic type takes any arguments.
macro_rules! layouts {
    ($($(#[$condition:meta])? $($module:ident)::+ => $($ty:ty),+;)+) => {
        &[$($(#[$condition])? {
            use $($module)::+::*;
            &[$(<$ty>::LAYOUT),+]
        }),+]
    };
}

pub(crate) use layouts;
