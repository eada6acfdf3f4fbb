//! JSON for a pipe on Windows.
//!
//! Windows PowerShell decodes a program's output with the console's code page, which garbles any other letter than
//! ASCII. JSON can spell those as `\uXXXX`.

use std::io::{self, Write};

/// Escapes every letter outside ASCII in the JSON that passes through it.
pub struct AsciiJson<W> {
    output: W,
    /// The first bytes of a letter, which the end of a write may have cut.
    pending: Vec<u8>,
}

impl<W: Write> AsciiJson<W> {
    pub fn new(output: W) -> Self {
        Self { output, pending: Vec::new() }
    }
}

impl<W: Write> Write for AsciiJson<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for run in bytes.chunk_by(|one, next| one.is_ascii() && next.is_ascii()) {
            if run.is_ascii() {
                self.output.write_all(run)?;
                continue;
            }
            self.pending.extend(run);
            if let Ok(letter) = str::from_utf8(&self.pending) {
                letter.encode_utf16().try_for_each(|unit| write!(self.output, "\\u{unit:04x}"))?;
                self.pending.clear();
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_are_escaped_wherever_a_write_cuts_them() {
        for size in 1..8 {
            let mut written = Vec::new();
            let mut json = AsciiJson::new(&mut written);
            "\"Zoë 日😀\"".as_bytes().chunks(size).for_each(|piece| json.write_all(piece).unwrap());
            assert_eq!(written, br#""Zo\u00eb \u65e5\ud83d\ude00""#);
        }
    }
}
