//! The layouts of `String` and of tuples.

use super::trace::{FieldInfo, Level};
use super::{FString, Reader, Wire, Writer};
use crate::error::{Error, ErrorKind, Result};
use crate::version::Versions;

/// A string that the engine would have stored in another way is refused, since it would not be written
/// back as it was. [`FString`] takes any.
impl Wire for String {
    const MIN_SIZE: usize = <FString as Wire>::MIN_SIZE;

    fn read(reader: &mut Reader<'_>, (): ()) -> Result<Self> {
        let start = reader.position();
        let text = FString::read(reader, ())?;
        if text.spelling().is_some() {
            let message =
                "this string is stored in an unusual way, which a `String` would lose; use `FString`";
            return Err(Error::new(ErrorKind::Mismatch, message).at(start));
        }
        Ok(text.into())
    }

    fn write(&self, writer: &mut Writer<'_>, (): ()) -> Result<()> {
        FString::from(self.as_str()).write(writer, ())
    }
}

/// No bytes. A field of this type carries a `magic` that no value follows.
impl Wire for () {
    fn read(_: &mut Reader<'_>, (): ()) -> Result<Self> {
        Ok(())
    }

    fn write(&self, _: &mut Writer<'_>, (): ()) -> Result<()> {
        Ok(())
    }
}

/// A row is the parts that something follows, and then the last.
macro_rules! tuples {
    ($($($part:ident $position:tt),+ | $last:ident $last_position:tt;)+) => {$(
        impl<X: Copy, $($part: Wire<X>,)+ $last: Wire<X>> Wire<X> for ($($part,)+ $last) {
            const MIN_SIZE: usize = $($part::MIN_SIZE +)+ $last::MIN_SIZE;

            fn read(reader: &mut Reader<'_>, context: X) -> Result<Self> {
                let level = Level::of(reader);
                let parts = (
                    $({ level.field(reader, &FieldInfo { name: stringify!($position), ty: "" }); $part::read(reader, context)? },)+
                    { level.field(reader, &FieldInfo { name: stringify!($last_position), ty: "" }); $last::read(reader, context)? },
                );
                level.leave(reader);
                Ok(parts)
            }

            fn write(&self, writer: &mut Writer<'_>, context: X) -> Result<()> {
                $(
                    if self.$position.takes_the_rest(writer.versions(), context) {
                        return Err(super::support::rest_is_followed(writer));
                    }
                    self.$position.write(writer, context)?;
                )+
                self.$last_position.write(writer, context)
            }

            fn takes_the_rest(&self, versions: &Versions, context: X) -> bool {
                self.$last_position.takes_the_rest(versions, context)
            }
        }
    )+};
}

tuples! {
    A 0 | B 1;
    A 0, B 1 | C 2;
    A 0, B 1, C 2 | D 3;
}
