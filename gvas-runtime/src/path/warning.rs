//! The one type for all that is worth telling a user, and is not an error.

use super::{Node, Path};
use crate::escape::printable;
use crate::property::{Opaque, PropertyType, Value};
use crate::warning_kind::WarningKind;
use std::fmt;
use std::path::PathBuf;

/// Something that a user should know about a save, an edit or a written file. It prints as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The class of the warning.
    pub kind: WarningKind,
    /// The value that it is about. It is empty for the save as a whole, and for bytes outside the properties.
    pub path: Path,
    /// The cause in words, without the place.
    pub reason: String,
    /// The file, where a job has several.
    pub file: Option<PathBuf>,
    /// Where opaque or dropped bytes start in the unwrapped stream, if that is known.
    pub offset: Option<usize>,
    /// How many bytes are opaque or dropped. It is 0 if that is not known, and for the other kinds.
    pub size: usize,
    /// The type that the tag of an opaque value states. It is empty otherwise.
    pub type_name: String,
}

impl Warning {
    /// A warning about the value at `path`.
    pub fn new(kind: WarningKind, path: Path, reason: impl Into<String>) -> Self {
        Self {
            kind,
            path,
            reason: reason.into(),
            file: None,
            offset: None,
            size: 0,
            type_name: String::new(),
        }
    }

    /// A warning about a whole save.
    pub fn of_the_save(kind: WarningKind, reason: impl Into<String>) -> Self {
        Self::new(kind, Path::new(), reason)
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: impl Into<PathBuf>) -> Self {
        self.file.get_or_insert(file.into());
        self
    }

    pub(crate) fn of_opaque(kind: WarningKind, path: Path, node: Node<'_>, opaque: &Opaque) -> Self {
        let type_name = match node.value() {
            Some(Value::Instanced(instance)) => instance.head.struct_name().to_owned(),
            _ => node.ty.map(PropertyType::summary).unwrap_or_default(),
        };
        Self {
            offset: opaque.offset(),
            size: opaque.bytes().len(),
            type_name,
            ..Self::new(kind, path, opaque.reason())
        }
    }

    /// For bytes outside the properties.
    pub(crate) fn of_loose_bytes(kind: WarningKind, bytes: &[u8], reason: &str) -> Self {
        Self { size: bytes.len(), ..Self::of_the_save(kind, reason) }
    }
}

impl From<WarningKind> for Warning {
    fn from(kind: WarningKind) -> Self {
        Self::of_the_save(kind, kind.reason())
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(out, "{}: ", printable(&file.to_string_lossy()))?;
        }
        if !self.path.is_empty() {
            write!(out, "{}: ", self.path)?;
        }
        let (size, reason) = (self.size, printable(&self.reason));
        match (self.kind, self.offset) {
            (WarningKind::Dropped, Some(offset)) if size == 0 => {
                write!(out, "{reason} (from byte {offset:#x})")
            }
            (WarningKind::Dropped, Some(offset)) => {
                write!(out, "{reason} ({size} bytes from byte {offset:#x})")
            }
            (kind, _) if kind == WarningKind::Opaque || size > 0 => {
                write!(out, "{size} opaque bytes: {reason}")
            }
            _ => out.write_str(&reason),
        }
    }
}
