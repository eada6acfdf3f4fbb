//! The one error type.

use crate::escape::{printable, push_name};
use std::fmt;
use std::io;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, and where: the file, the byte offset or line, and the property path.
///
/// ```
/// use gvas_runtime::{ErrorKind, Save};
///
/// let error = Save::from_bytes(&[0; 64]).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::NotASave);
/// assert!(error.to_string().contains("all zeros"));
/// ```
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    file: Option<PathBuf>,
    offset: Option<usize>,
    line: Option<usize>,
    /// Innermost first: the path is built only as the error travels up.
    frames: Vec<PathPart>,
    remedy: Option<Remedy>,
    /// Whether a size in the data reaches past the end of the input.
    is_past_the_end: bool,
    /// It is only ever read, so a panic cannot leave it half changed.
    io: Option<Arc<AssertUnwindSafe<io::Error>>>,
}

#[derive(Clone)]
enum PathPart {
    Name(String),
    Written(String),
}

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is not a save at all.
    NotASave,
    /// The data ends before the value does.
    Truncated,
    /// The bytes break the format's rules.
    Malformed,
    /// A checksum does not match the data that it covers.
    Checksum,
    /// A [`Limits`](crate::Limits) value was exceeded.
    Limit,
    /// The target version cannot hold the value.
    Version,
    /// A value is not of the type or range that its place needs.
    Mismatch,
    /// A path or a required property matched nothing.
    NotFound,
    /// A path or a name matched several things where one was needed.
    Ambiguous,
    /// A set or a map already holds that element or key.
    Duplicate,
    /// A path, JSON, TOML or C++ text could not be parsed.
    Syntax,
    /// The data is recognized, but this build or release cannot handle it.
    Unsupported,
    /// Going on could lose data.
    Refused,
    /// The operating system reported a failure. [`Error::io_kind`] says which.
    Io,
}

/// What a caller could allow or supply, so that a refused change would go through. A program can
/// name its own flag or button for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// Change every element that was picked, as [`set_all`](crate::Properties::set_all) does.
    ChangeAll,
    /// Call [`Save::allow_resizing`](crate::Save::allow_resizing).
    AllowResizing,
    /// Give the type of a new property, or another save that has it.
    GiveType,
    /// Call [`Save::expand`](crate::Save::expand), so that the path can lead into a byte array.
    Expand,
    /// Read the Game Pass store as it is, with `Store::open_during_sync`.
    ReadDuringSync,
    /// Give the game's [`Mappings`](crate::Mappings), or a save of it from UE 5.4 or later.
    GiveMappings,
    /// Force the write, although the result is unsupported or may be inconsistent.
    WriteAnyway,
    /// Put a backup in the file's place, since no part of a game's own layout can be salvaged.
    UseABackup,
}

impl Error {
    /// An error with no place yet, for a `with` module or a hand-written codec.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            file: None,
            offset: None,
            line: None,
            frames: Vec::new(),
            remedy: None,
            is_past_the_end: false,
            io: None,
        }))
    }

    /// Whether a file that cannot be read is a save with damage, and not something else.
    pub fn is_damage(&self) -> bool {
        matches!(self.kind(), ErrorKind::Truncated | ErrorKind::Malformed | ErrorKind::Checksum)
    }

    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The kind of the I/O error behind this one. That error itself is the
    /// [`source`](std::error::Error::source).
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.io.as_ref().map(|error| error.kind())
    }

    /// What would let the refused change go through, if anything would.
    pub fn remedy(&self) -> Option<Remedy> {
        self.0.remedy
    }

    /// The cause alone, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file, where one is known.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The byte offset: in the unwrapped stream, or in the file if its wrapper is at fault.
    pub fn offset(&self) -> Option<usize> {
        self.0.offset
    }

    /// The line, counted from 1, for a mistake in text.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The property path; empty at the top level.
    pub fn path(&self) -> String {
        let mut path = String::new();
        for frame in self.0.frames.iter().rev() {
            match frame {
                PathPart::Name(name) => push_name(&mut path, name),
                PathPart::Written(text)
                    if path.is_empty() || text.is_empty() || text.starts_with(['[', '#']) =>
                {
                    path += text
                }
                PathPart::Written(text) => path = format!("{path}.{text}"),
            }
        }
        path
    }

    /// Puts a field or property name in front of the path.
    #[cold]
    #[must_use]
    pub fn in_field(mut self, name: &str) -> Self {
        self.0.frames.push(PathPart::Name(name.to_owned()));
        self
    }

    /// Puts an element's position in front of the path.
    #[cold]
    #[must_use]
    pub fn in_element(self, position: usize) -> Self {
        self.in_path(format_args!("[{position}]"))
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.0.file.get_or_insert_with(|| file.as_ref().to_owned());
        self
    }

    /// Says that the error lies below a [path](crate::Path).
    pub fn in_path(mut self, path: impl fmt::Display) -> Self {
        self.0.frames.push(PathPart::Written(path.to_string()));
        self
    }

    pub(crate) fn at(mut self, offset: usize) -> Self {
        self.0.offset.get_or_insert(offset);
        self
    }

    /// For an error whose offset counts from `start`.
    pub(crate) fn counted_from(mut self, start: usize) -> Self {
        self.0.offset = Some(start + self.0.offset.unwrap_or(0));
        self
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        // Serde gives 0 for a mistake that has no place in the text.
        self.0.line = self.0.line.or(Some(line).filter(|line| *line > 0));
        self
    }

    /// Moves the line down, for text that was read out of a larger one.
    pub(crate) fn below_line(mut self, lines: usize) -> Self {
        self.0.line = self.0.line.map(|line| line + lines);
        self
    }

    /// This error's kind and path, with the words and the line of another.
    pub(crate) fn with_cause_of(mut self, cause: &Self) -> Self {
        self.0.message = cause.0.message.clone();
        self.0.line = cause.0.line;
        self
    }

    /// For text that is a single argument, where a line number says nothing.
    pub(crate) fn without_line(mut self) -> Self {
        self.0.line = None;
        self
    }

    /// Adds advice to the end of the message.
    pub fn with_hint(mut self, hint: impl fmt::Display) -> Self {
        self.0.message = format!("{}; {hint}", self.0.message);
        self
    }

    /// For a byte array that stands where properties were expected.
    pub(crate) fn not_expanded(self) -> Self {
        self.with_hint("it is a byte array that has not been expanded into properties")
            .with_remedy(Remedy::Expand)
    }

    /// For bytes that do not fit a layout which may itself be wrong for them. A wrong checksum is still damage.
    pub(crate) fn not_as_damage(mut self) -> Self {
        if matches!(self.kind(), ErrorKind::Truncated | ErrorKind::Malformed) {
            self.0.kind = ErrorKind::Unsupported;
            self.0.is_past_the_end = false;
        }
        self
    }

    pub(crate) fn past_the_end(mut self, is_past_the_end: bool) -> Self {
        self.0.is_past_the_end = is_past_the_end;
        self
    }

    pub(crate) fn is_past_the_end(&self) -> bool {
        self.0.is_past_the_end
    }

    /// Says how the change that was refused could be allowed.
    pub fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.0.remedy = Some(remedy);
        self
    }

    pub(crate) fn mismatch(expected: impl fmt::Display, found: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Mismatch, format!("expected {expected}, found {found}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut place = Vec::new();
        place.extend(self.0.line.map(|line| format!("on line {line}")));
        place.extend(self.0.offset.map(|offset| format!("at byte {offset:#x}")));
        place.extend(Some(self.path()).filter(|path| !path.is_empty()).map(|path| format!("in {path}")));
        let file = self.file().map(|file| file.display().to_string());
        for part in file.into_iter().chain([place.join(" ")]).filter(|part| !part.is_empty()) {
            write!(out, "{}: ", printable(&part))?;
        }
        out.write_str(&printable(&self.0.message))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}: {self}", self.0.kind)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        let AssertUnwindSafe(source) = self.0.io.as_deref()?;
        Some(source)
    }
}

impl From<io::Error> for Error {
    fn from(source: io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Io, source.to_string());
        error.0.io = Some(Arc::new(AssertUnwindSafe(source)));
        error
    }
}
