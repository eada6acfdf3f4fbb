//! The [`Wire`] trait, and the reader and writer that it runs on.

mod attempt;
mod boolean;
pub(crate) mod carried;
mod checksum;
mod chunks;
mod coding;
mod comparison;
#[doc(hidden)]
mod conditions;
#[cfg(feature = "serde")]
pub(crate) mod exact;
mod float;
#[doc(hidden)]
mod governing;
mod heads;
pub(crate) mod inflating;
pub(crate) mod layout;
mod located;
#[doc(hidden)]
mod names;
mod naming;
mod offsets;
mod pieces;
mod primitive;
mod reader;
mod recent;
#[doc(hidden)]
mod references;
mod scope;
mod sequence;
mod std_types;
mod string;
mod string_codec;
#[doc(hidden)]
pub(crate) mod support;
pub(crate) mod trace;
mod writer;

pub use boolean::{Bool8, Bool32};
pub use checksum::{crc32, md5, sha1};
pub use chunks::OtherChunk;
pub use coding::Coding;
pub(crate) use coding::Streams;
pub use float::Floats;
pub(crate) use float::{narrow, widen};
pub use heads::{Offset, Offsets};
pub use layout::{Described, Layout};
pub(crate) use located::Located;
pub(crate) use names::{AfterSoftPath, AsName, AsObject, AsSoftPath, Names};
pub use naming::{Name, NameTable, Naming, ObjectRef, Reference};
pub use offsets::{Extent, Extents};
pub(crate) use reader::Memory;
pub use reader::Reader;
pub use references::ReferenceForm;
pub(crate) use scope::{Checksums, Notice, Scope};
pub(crate) use sequence::push_in_place;
pub use string::FString;
pub(crate) use string::{Spelling, Width};
pub(crate) use string_codec::{Unterminated, Utf8Since, peek_name};
pub use writer::Writer;

use crate::error::Result;
use crate::version::Versions;

/// A type with one binary layout, used for both reading and writing. Derive it.
///
/// `C` is the context that the layout depends on: what `#[gvas(context(...))]` declares.
///
/// ```
/// use gvas_runtime::version::{EngineRelease, Versions};
/// use gvas_runtime::{Wire, wire};
///
/// #[derive(Wire, Debug, PartialEq)]
/// struct Door {
///     id: u16,
///     #[gvas(repr = u8)]
///     open: bool,
/// }
///
/// let versions = Versions::for_release(EngineRelease::V5_4);
/// let door: Door = wire::from_bytes(&[7, 0, 1], &versions)?;
/// assert_eq!(door, Door { id: 7, open: true });
/// assert_eq!(wire::to_bytes(&door, &versions)?, [7, 0, 1]);
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no wire layout with the context `{C}`",
    label = "cannot be read or written here",
    note = "if the type derives `Tagged`, add `#[gvas(tagged)]` to the field",
    note = "if it declares a context, add `#[gvas(pass = ...)]` to the field",
    note = "otherwise add `#[derive(Wire)]` to it, or convert it with `via` or `with`"
)]
pub trait Wire<C: Copy = ()>: Sized {
    /// No value takes fewer bytes. A count that cannot fit is refused before anything is allocated.
    const MIN_SIZE: usize = 0;

    /// Whether this is the contents of a `MapProperty` or a `SetProperty`, without their head.
    #[doc(hidden)]
    const IS_A_MAP_OR_SET: bool = false;

    /// Whether [`step_over`](Self::step_over) leaves a part of the value unread.
    #[doc(hidden)]
    const CAN_BE_STEPPED_OVER: bool = false;

    /// Reads one value.
    fn read(reader: &mut Reader<'_>, context: C) -> Result<Self>;

    /// Writes one value.
    fn write(&self, writer: &mut Writer<'_>, context: C) -> Result<()>;

    /// Whether reading this value back would take all that follows it, as a `rest` field does. A codec
    /// that is written by hand is trusted to bound what is inside it.
    #[doc(hidden)]
    #[inline(always)]
    fn takes_the_rest(&self, _versions: &Versions, _context: C) -> bool {
        false
    }

    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_many(reader: &mut Reader<'_>, count: usize, context: C) -> Result<Vec<Self>> {
        sequence::read_each(reader, count, context)
    }

    /// Goes to where the value probably ends. Only reading the value proves that.
    #[doc(hidden)]
    fn step_over(reader: &mut Reader<'_>, context: C) -> Result<()> {
        Self::read(reader, context).map(drop)
    }

    #[doc(hidden)]
    fn read_rest(reader: &mut Reader<'_>, context: C) -> Result<Vec<Self>> {
        sequence::read_to_end(reader, context)
    }

    #[doc(hidden)]
    #[inline]
    fn read_array<const N: usize>(reader: &mut Reader<'_>, context: C) -> Result<[Self; N]> {
        sequence::read_array(reader, context)
    }

    #[doc(hidden)]
    #[inline]
    fn write_many(items: &[Self], writer: &mut Writer<'_>, context: C) -> Result<()> {
        sequence::write_each(items, writer, context)
    }

    #[doc(hidden)]
    #[inline]
    fn write_array<const N: usize>(items: &[Self; N], writer: &mut Writer<'_>, context: C) -> Result<()> {
        Self::write_many(items, writer, context)
    }
}

/// Reads a value that fills `bytes` exactly.
pub fn from_bytes<T: Wire>(bytes: &[u8], versions: &Versions) -> Result<T> {
    Reader::new(bytes, versions).window(bytes.len(), |reader| T::read(reader, ()))
}

/// Writes a value to new bytes.
pub fn to_bytes<T: Wire>(value: &T, versions: &Versions) -> Result<Vec<u8>> {
    let mut writer = Writer::new(versions);
    value.write(&mut writer, ())?;
    Ok(writer.into_bytes())
}
