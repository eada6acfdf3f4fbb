//! Compile errors for types of this crate that look as if they could be a field of a layout. No bound here ever holds.

use super::Rest;
use crate::error::Result;
use crate::property::Property;
use crate::wire::{Reader, Wire, Writer};

#[diagnostic::on_unimplemented(
    message = "a `Property` has no wire layout by itself",
    label = "not a field of a layout",
    note = "for a list of tagged properties, use `Properties`; for one value with no tag, add `#[gvas(named_by = name)]`"
)]
pub trait StandsAlone {}

#[diagnostic::on_unimplemented(
    message = "`Rest` has no wire layout, since it keeps the unknown properties of a `Tagged` struct",
    label = "not a field of a layout",
    note = "for the remaining bytes, write `#[gvas(rest)] rest: Vec<u8>`"
)]
pub trait HoldsBytes {}

macro_rules! refused {
    ($($ty:ty: $reason:ident;)+) => {$(
        // A bound with no parameter in it would be an error here, and not where the type is used.
        #[doc(hidden)]
        impl Wire for $ty where for<'a> &'a $ty: $reason {
            fn read(_: &mut Reader<'_>, (): ()) -> Result<Self> {
                unreachable!()
            }

            fn write(&self, _: &mut Writer<'_>, (): ()) -> Result<()> {
                unreachable!()
            }
        }
    )+};
}

refused! {
    Property: StandsAlone;
    Rest: HoldsBytes;
}
