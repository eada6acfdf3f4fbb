//! How a game writes names and object references, where they are not strings.

use super::names::{AsName, AsObject};
use super::sequence::Sequence;
use super::{FString, Reader, Wire, Writer};
use crate::error::Result;
use std::ops::Deref;
use std::sync::Arc;

/// A game's way of writing names as indexes. It applies to all that a field with `names` governs:
/// to tags, to the values of properties, and to each [`Name`] and [`ObjectRef`].
pub trait Naming {
    /// The names that have the first indexes, and are not stored in the table.
    const UNSTORED_NAMES: &[&str] = &[];

    /// Whether a name can have a number beside its index.
    const HAS_NUMBERS: bool = false;

    /// Whether a soft object path is one string.
    const SOFT_PATHS_ARE_STRINGS: bool = false;

    /// Reads an index, and the engine's number: 0 for none, or else the suffix plus one.
    fn read_name(reader: &mut Reader<'_>) -> Result<(usize, u32)>;

    /// Writes what [`read_name`](Self::read_name) reads.
    fn write_name(index: usize, number: u32, writer: &mut Writer<'_>) -> Result<()>;

    /// Reads a reference to an object; unless this is overridden, an `i32` index.
    fn read_object(reader: &mut Reader<'_>) -> Result<Reference> {
        i32::read(reader, ()).map(Reference::Index)
    }

    /// Writes what [`read_object`](Self::read_object) reads.
    fn write_object(reference: Reference, writer: &mut Writer<'_>) -> Result<()> {
        match reference {
            Reference::Index(index) => index.write(writer, ()),
            Reference::Path(path) => {
                Err(crate::error::Error::mismatch("an object such as `#12` or `None`", path))
            }
        }
    }
}

/// What an object reference holds under a [`Naming`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reference {
    /// A position among the file's objects. It is shown as `#12`, and -1 as `None`.
    Index(i32),
    /// An object's path.
    Path(FString),
}

impl Reference {
    const NULL: i32 = -1;

    /// `#12`, `None` or the path.
    pub fn into_text(self) -> FString {
        match self {
            Self::Index(Self::NULL) => "None".into(),
            Self::Index(index) => format!("#{index}").into(),
            Self::Path(path) => path,
        }
    }

    /// The reference that [`into_text`](Self::into_text) gives this text for.
    pub fn of_text(text: &FString) -> Self {
        match text.strip_prefix('#').and_then(|digits| digits.parse().ok()) {
            Some(index) => Self::Index(index),
            None if text == "None" => Self::Index(Self::NULL),
            None => Self::Path(text.clone()),
        }
    }
}

/// An `FName`: a string, or an index where a [`Naming`] applies.
#[derive(gvas_derive::Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Name(#[gvas(pass = AsName)] pub FString);

/// A reference to an object: its path, or a [`Reference`] as text where a [`Naming`] applies.
#[derive(gvas_derive::Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ObjectRef(#[gvas(pass = AsObject)] pub FString);

/// The strings that names are indexes into. Writing appends each new name. None is ever moved or
/// dropped, because bytes that are not understood hold indexes too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NameTable(Arc<[FString]>);

impl From<Vec<FString>> for NameTable {
    fn from(names: Vec<FString>) -> Self {
        Self(names.into())
    }
}

impl Deref for NameTable {
    type Target = [FString];

    fn deref(&self) -> &[FString] {
        &self.0
    }
}

impl AsRef<[FString]> for NameTable {
    fn as_ref(&self) -> &[FString] {
        self
    }
}

impl Sequence<()> for NameTable {
    type Item = FString;
}

impl Wire for NameTable {
    const MIN_SIZE: usize = size_of::<i32>();

    fn read(reader: &mut Reader<'_>, (): ()) -> Result<Self> {
        Self::read_prefixed::<i32>(reader, ())
    }

    fn write(&self, writer: &mut Writer<'_>, (): ()) -> Result<()> {
        self.write_prefixed::<i32>(writer, ())
    }
}
