//! Printing. Text from a save is escaped here, so that it cannot act on the terminal.

use gvas_runtime::{Remedy, printable};
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Stdout, Write};

/// Standard output. Once its reader has gone, the rest is dropped: a closed pipe is not an error.
pub struct Out(BufWriter<Pipe>);

struct Pipe(Stdout);

impl Out {
    pub fn new() -> Self {
        Self(BufWriter::with_capacity(1 << 16, Pipe(io::stdout())))
    }

    pub fn line(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self, "{}", printable(&text.to_string()))
    }

    /// One line of fields with tabs between them.
    pub fn fields(&mut self, fields: &[&dyn Display]) -> io::Result<()> {
        let escaped: Vec<_> = fields.iter().map(|field| printable(&field.to_string()).into_owned()).collect();
        writeln!(self, "{}", escaped.join("\t"))
    }
}

impl Write for Out {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn unless_closed<T>(outcome: io::Result<T>, closed: T) -> io::Result<T> {
    outcome.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(closed) } else { Err(error) })
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}

/// A line on standard error.
pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
}

pub fn warning(text: impl Display) {
    note(format_args!("warning: {text}"));
}

pub fn error(text: impl Display) {
    note(format_args!("error: {text}"));
}

/// Prints a failure with its causes, and names the flag that would get past it.
pub fn failure(failure: &anyhow::Error) {
    let mut causes = Vec::new();
    for cause in failure.chain() {
        if let Some(ours) = cause.downcast_ref() {
            causes.push(with_its_flag(ours));
            // The library's own message already has the text of its source.
            break;
        }
        causes.push(cause.to_string());
    }
    error(causes.join(": "));
}

/// The library's message, and the flag that would get past it.
pub fn with_its_flag(error: &gvas_runtime::Error) -> String {
    let flag = match error.remedy() {
        Some(Remedy::ChangeAll) => " (--all)",
        Some(Remedy::AllowResizing | Remedy::LeaveGuild) => " (--force)",
        Some(Remedy::GiveType) => " (--like or --type), or the game's mappings (--mappings)",
        Some(Remedy::Expand) => ", because its layout is not known (`get --raw` gives its bytes)",
        _ => "",
    };
    format!("{error}{flag}")
}
