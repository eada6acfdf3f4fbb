//! Printing. Text from a save is escaped here, so that it cannot act on the terminal.

use crate::ascii::AsciiJson;
use crate::progress::{self, Progress};
use gvas_runtime::{Remedy, Warning, printable};
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};

/// A command's output: standard output, or bytes that are gathered for later.
pub struct Out {
    sink: Sink,
    reader: Reader,
    progress: Progress,
}

enum Sink {
    Direct(BufWriter<Pipe>),
    Gathered(Vec<u8>),
}

/// Where the output ends up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    Terminal,
    /// Another program, or a file that the shell has opened.
    Pipe,
    /// A file that the command writes itself.
    File,
}

/// Standard output. Once its reader has gone, the rest is dropped: a closed pipe is not an error.
struct Pipe(Stdout, Progress);

impl Out {
    pub fn standard(progress: Progress) -> Self {
        let reader = if io::stdout().is_terminal() { Reader::Terminal } else { Reader::Pipe };
        let pipe = Pipe(io::stdout(), progress.clone());
        Self { sink: Sink::Direct(BufWriter::with_capacity(1 << 16, pipe)), reader, progress }
    }

    pub fn gathering(reader: Reader, progress: Progress) -> Self {
        Self { sink: Sink::Gathered(Vec::new()), reader, progress }
    }

    pub fn into_gathered(self) -> Vec<u8> {
        if let Sink::Gathered(bytes) = self.sink { bytes } else { Vec::new() }
    }

    pub fn reader(&self) -> Reader {
        self.reader
    }

    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    pub fn line(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self, "{}", printable(&text.to_string()))
    }

    /// One line of fields with tabs between them.
    pub fn fields(&mut self, fields: &[&dyn Display]) -> io::Result<()> {
        let escaped: Vec<_> = fields.iter().map(|field| printable(&field.to_string()).into_owned()).collect();
        writeln!(self, "{}", escaped.join("\t"))
    }

    /// The first field of a line, and the tab after it.
    pub fn label(&mut self, text: impl Display) -> io::Result<()> {
        write!(self, "{}\t", printable(&text.to_string()))
    }

    /// One line of JSON.
    pub fn json(&mut self, json: impl Display) -> io::Result<()> {
        self.stream_json(|output| writeln!(output, "{}", printable(&json.to_string())))
    }

    /// Prints what a command has written. Exit 2 means that no file has changed, so a failure here is only a warning.
    pub fn after_a_write(&mut self, print: impl FnOnce(&mut Self) -> io::Result<()>) {
        if let Err(error) = print(self).and_then(|()| self.flush()) {
            self.sink = Sink::Gathered(Vec::new());
            warning(format_args!("the work is done, but its report could not be printed: {error}"));
        }
    }

    /// The same for plain lines.
    pub fn report(&mut self, lines: impl IntoIterator<Item = impl Display>) {
        self.after_a_write(|out| lines.into_iter().try_for_each(|line| out.line(line)));
    }

    /// Gives `write` a stream for JSON, which no shell will garble.
    pub fn stream_json<R>(&mut self, write: impl FnOnce(&mut dyn Write) -> R) -> R {
        if cfg!(windows) && self.reader == Reader::Pipe {
            write(&mut AsciiJson::new(self))
        } else {
            write(self)
        }
    }
}

impl Write for Out {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.sink {
            Sink::Direct(pipe) => pipe.write(bytes),
            Sink::Gathered(gathered) => gathered.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Sink::Direct(pipe) = &mut self.sink { pipe.flush() } else { Ok(()) }
    }
}

fn unless_closed<T>(outcome: io::Result<T>, closed: T) -> io::Result<T> {
    outcome.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(closed) } else { Err(error) })
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Even a pipe may end in a program that prints on this terminal.
        self.1.hide();
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}

/// A line on standard error, in the place of any line of progress.
pub fn note(text: impl Display) {
    let eraser = if io::stderr().is_terminal() { progress::eraser() } else { String::new() };
    let _ = io::stderr().write_all(format!("{eraser}{}\n", printable(&text.to_string())).as_bytes());
}

/// Whether someone is there to answer a question.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stderr().is_terminal()
}

pub fn warning(text: impl Display) {
    note(format_args!("warning: {text}"));
}

/// Prints the library's warnings about a file.
pub fn warn(file: &std::path::Path, warnings: &[Warning]) {
    warnings.iter().for_each(|one| warning(one.clone().in_file(file)));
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
        Some(Remedy::AllowResizing) => " (--force)",
        Some(Remedy::WriteAnyway) => "; nothing was written, but --force would write it",
        Some(Remedy::GiveType) => " (--like or --type), or the game's mappings (--mappings)",
        Some(Remedy::Expand) => {
            ", because its layout is not known or --no-decode was given (`get --raw` gives its bytes)"
        }
        _ => "",
    };
    format!("{error}{flag}")
}
