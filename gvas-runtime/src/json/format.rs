//! The layout of the printed JSON.

use crate::escape::printable;
use serde_json::ser::Formatter;
use std::io::{Result, Write};

/// One value a line, indented by tabs. Serde's own pretty printer writes each tab separately, and
/// lets terminal controls above ASCII through.
#[derive(Default)]
pub(super) struct Tabs {
    depth: usize,
    has_value: bool,
}

/// Indentation stops growing here, so that deep nesting cannot multiply the size of the text.
const BREAK: &[u8; 34] = b",\n\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t";

impl Tabs {
    #[inline]
    fn new_line<W: Write + ?Sized>(&self, output: &mut W, after_comma: bool) -> Result<()> {
        output.write_all(&BREAK[usize::from(!after_comma)..BREAK.len().min(2 + self.depth)])
    }

    #[inline]
    fn open<W: Write + ?Sized>(&mut self, output: &mut W, bracket: &[u8]) -> Result<()> {
        self.depth += 1;
        self.has_value = false;
        output.write_all(bracket)
    }

    #[inline]
    fn close<W: Write + ?Sized>(&mut self, output: &mut W, bracket: &[u8]) -> Result<()> {
        self.depth -= 1;
        if std::mem::replace(&mut self.has_value, true) {
            self.new_line(output, false)?;
        }
        output.write_all(bracket)
    }
}

impl Formatter for Tabs {
    fn begin_array<W: Write + ?Sized>(&mut self, output: &mut W) -> Result<()> {
        self.open(output, b"[")
    }

    fn end_array<W: Write + ?Sized>(&mut self, output: &mut W) -> Result<()> {
        self.close(output, b"]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, output: &mut W) -> Result<()> {
        self.open(output, b"{")
    }

    fn end_object<W: Write + ?Sized>(&mut self, output: &mut W) -> Result<()> {
        self.close(output, b"}")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, output: &mut W, is_first: bool) -> Result<()> {
        self.has_value = true;
        self.new_line(output, !is_first)
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, output: &mut W, is_first: bool) -> Result<()> {
        self.begin_array_value(output, is_first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, output: &mut W) -> Result<()> {
        output.write_all(b": ")
    }

    #[inline]
    fn write_string_fragment<W: Write + ?Sized>(&mut self, output: &mut W, text: &str) -> Result<()> {
        if text.is_ascii() {
            output.write_all(text.as_bytes())
        } else {
            output.write_all(printable(text).as_bytes())
        }
    }
}
