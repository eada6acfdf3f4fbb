//! The library's errors as the exceptions of `gvas_codec.errors`.

use crate::setup::Setup;
use gvas_runtime::{Error, ErrorKind, Remedy};
use pyo3::exceptions::{PyIndexError, PyOSError};
use pyo3::prelude::*;
use std::error::Error as _;

/// A failure on its way to Python. It can be made without the GIL.
pub enum Failure {
    Library(Error),
    Python(PyErr),
    /// The view's value has been removed or replaced.
    Stale,
    /// An index, and the length that it is beyond.
    Index(isize, usize),
}

pub type Outcome<T> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        Python::attach(|py| {
            let class = |name: &str| Setup::error_class(py, name);
            let exception = match failure {
                Failure::Python(error) => return error,
                Failure::Index(index, length) => {
                    return PyIndexError::new_err(format!(
                        "index {index} is out of range for {length} elements"
                    ));
                }
                Failure::Stale => class("StaleViewError")
                    .and_then(|class| class.call1(("this view's value has been removed or replaced",))),
                Failure::Library(error) if error.kind() == ErrorKind::Io => return os_error(&error),
                Failure::Library(error) => class(class_name(error.kind())).and_then(|class| {
                    let message = format!("{error}{}", advice(&error));
                    class.call1((message, error.path(), error.offset(), error.file()))
                }),
            };
            exception.map_or_else(|error| error, Self::from_value)
        })
    }
}

fn class_name(kind: ErrorKind) -> &'static str {
    match kind {
        ErrorKind::NotFound => "NotFoundError",
        ErrorKind::Ambiguous => "AmbiguousError",
        ErrorKind::Mismatch | ErrorKind::Duplicate => "MismatchError",
        ErrorKind::Refused => "RefusedError",
        _ => "FormatError",
    }
}

/// The argument that would get past the error.
fn advice(error: &Error) -> &'static str {
    match error.remedy() {
        Some(Remedy::ChangeAll) => " (all=True)",
        Some(Remedy::AllowResizing) => " (force=True)",
        Some(Remedy::WriteAnyway) => "; nothing was written, but force=True would write it",
        Some(Remedy::GiveType) => " (like= or type= of `set`), or open it with the game's mappings",
        Some(Remedy::Expand) => ", because its layout is not known",
        _ => "",
    }
}

/// Python picks the subclass, such as `FileNotFoundError`, by the system's own number.
fn os_error(error: &Error) -> PyErr {
    let source = error.source().and_then(|source| source.downcast_ref::<std::io::Error>());
    let message = error.message().to_owned();
    let file = error.file().map(|file| file.as_os_str().to_owned());
    match (source.and_then(std::io::Error::raw_os_error), error.io_kind()) {
        (Some(number), _) if cfg!(windows) => PyOSError::new_err((0, message, file, number)),
        (Some(number), _) => PyOSError::new_err((number, message, file)),
        (None, kind) => {
            std::io::Error::new(kind.unwrap_or(std::io::ErrorKind::Other), error.to_string()).into()
        }
    }
}
