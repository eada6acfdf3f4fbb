//! A game's own form of a reference to an object.

use super::{FString, Reader, Wire, Writer};
use crate::error::Result;

/// What stands in a file for a reference to an object. See `references` in [`Wire`](macro@crate::Wire).
///
/// The tree holds a reference as text, so that it can be searched for, compared and replaced like any other.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a form of object references",
    note = "derive `Wire` for the type, and implement `ReferenceForm`"
)]
pub trait ReferenceForm: Wire {
    /// The text for this reference. It must fail if [`of_text`](Self::of_text) would not give the reference back.
    fn into_text(self) -> Result<FString>;

    /// The reference that a text stands for.
    fn of_text(text: &FString) -> Result<Self>;
}

/// The form that is in force.
#[derive(Clone, Copy)]
pub(crate) struct References {
    pub read: fn(&mut Reader<'_>) -> Result<FString>,
    pub write: fn(&FString, &mut Writer<'_>) -> Result<()>,
}

impl References {
    fn of<F: ReferenceForm>() -> Self {
        Self {
            read: |reader| {
                let start = reader.position();
                F::read(reader, ())?.into_text().map_err(|error| error.at(start))
            },
            write: |text, writer| F::of_text(text)?.write(writer, ()),
        }
    }
}

pub fn read_with_references<'a, F: ReferenceForm, T>(
    reader: &mut Reader<'a>,
    read: impl FnOnce(&mut Reader<'a>) -> Result<T>,
) -> Result<T> {
    let outer = reader.scope.references.replace(References::of::<F>());
    let outcome = read(reader);
    reader.scope.references = outer;
    outcome
}

pub fn write_with_references<F: ReferenceForm>(
    writer: &mut Writer<'_>,
    write: impl FnOnce(&mut Writer<'_>) -> Result<()>,
) -> Result<()> {
    let outer = writer.scope.references.replace(References::of::<F>());
    let outcome = write(writer);
    writer.scope.references = outer;
    outcome
}
