//! The place of the save inside a wrapper.

use crate::error::{ErrorKind, Result};
use crate::property::{PropertyType, Value};
use crate::typed::wire_types::not_shown;
use crate::typed::{Place, Reading, Tagged, Writing};
use crate::version::Versions;
use crate::wire::{Reader, Wire, Writer};

/// The field of a [wrapper](super::Pack::wrapper) that is the save itself. It takes every remaining byte, so
/// put it last, or bound it with `sized_by` or `leaving`.
///
/// ```
/// use gvas_runtime::container::Zlib;
/// use gvas_runtime::pack::Payload;
/// use gvas_runtime::wire::crc32;
/// use gvas_runtime::{Fields, Pack, Wire};
///
/// #[derive(Wire, Fields)]
/// #[gvas(magic = b"MOON")]
/// struct Envelope {
///     #[gvas(checksum_before = crc32, coded = Zlib)]
///     save: Payload,
/// }
///
/// let pack = Pack::new("Moon Farm").wrapper::<Envelope>(|file| file.starts_with(b"MOON"));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Payload(());

impl Wire for Payload {
    fn read(reader: &mut Reader<'_>, (): ()) -> Result<Self> {
        if reader.scope.payload.is_some() {
            return Err(reader
                .error(ErrorKind::Mismatch, "a wrapper has one `Payload`; declare further saves as fields"));
        }
        reader.scope.payload = Some(reader.take_rest().to_vec());
        Ok(Self(()))
    }

    fn write(&self, writer: &mut Writer<'_>, (): ()) -> Result<()> {
        let Some(payload) = &writer.scope.payload else {
            return Err(writer.error(ErrorKind::Mismatch, "only the wrapper of a pack can have a `Payload`"));
        };
        writer.output.extend_from_slice(payload);
        Ok(())
    }

    fn takes_the_rest(&self, _: &Versions, (): ()) -> bool {
        true
    }
}

not_shown! {
    impl[] Payload;
}
