//! A place in a file that must not move.

use crate::error::{ErrorKind, Result};
use crate::wire::{Reader, Wire, Writer};

/// The position at which this field was read. It has no bytes, and a write is refused if it would stand elsewhere.
///
/// Put one after bytes that are not understood and may hold positions in the file, since nothing would put those right.
///
/// ```
/// use gvas_runtime::pack::Pinned;
/// use gvas_runtime::version::EngineRelease;
/// use gvas_runtime::{FString, Versions, Wire, wire};
///
/// #[derive(Wire)]
/// struct Record {
///     name: FString,
///     unknown: [u8; 2],
///     pinned_at: Pinned,
/// }
///
/// let versions = Versions::for_release(EngineRelease::V5_4);
/// let mut record: Record = wire::from_bytes(b"\x02\0\0\0A\0\x08\0", &versions)?;
/// record.name = "B".into();
/// assert!(wire::to_bytes(&record, &versions).is_ok());
/// record.name = "Longer".into();
/// assert!(wire::to_bytes(&record, &versions).is_err());
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(gvas_derive::Fields, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pinned(u64);

impl Wire for Pinned {
    fn read(reader: &mut Reader<'_>, (): ()) -> Result<Self> {
        Ok(Self(reader.position() as u64))
    }

    fn write(&self, writer: &mut Writer<'_>, (): ()) -> Result<()> {
        if writer.position() as u64 == self.0 {
            return Ok(());
        }
        let message = "the bytes before this field are not understood and may hold positions in the file, \
                       so nothing before them can change its size";
        Err(writer.error(ErrorKind::Unsupported, message))
    }
}
