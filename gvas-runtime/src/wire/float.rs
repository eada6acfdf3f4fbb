//! An `f64` that older engines store in four bytes.

use super::support::Narrow;
use super::{Reader, Wire, Writer};
use crate::error::{Error, ErrorKind, Result};

/// The width of every `f32_until` field inside a value: `#[gvas(floats = Floats::F32)]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Floats {
    /// Each field's own gate decides.
    #[default]
    ByVersion,
    /// Four bytes in every version.
    F32,
    /// Eight bytes in every version.
    F64,
}

impl Floats {
    #[inline]
    fn are_narrow(self, by_version: Narrow) -> bool {
        self == Self::F32 || (self == Self::ByVersion && by_version.0)
    }
}

impl Wire<Narrow> for f64 {
    const MIN_SIZE: usize = 4;

    #[inline(always)]
    fn read(reader: &mut Reader<'_>, by_version: Narrow) -> Result<Self> {
        if reader.floats.are_narrow(by_version) {
            f32::read(reader, ()).map(widen)
        } else {
            f64::read(reader, ())
        }
    }

    #[inline]
    fn write(&self, writer: &mut Writer<'_>, by_version: Narrow) -> Result<()> {
        if writer.floats.are_narrow(by_version) {
            narrow(*self)?.write(writer, ())
        } else {
            self.write(writer, ())
        }
    }
}

/// A cast may set a NaN's quiet bit, so NaNs are moved bit by bit.
#[inline]
pub(crate) fn widen(number: f32) -> f64 {
    if !number.is_nan() {
        return f64::from(number);
    }
    let bits = u64::from(number.to_bits());
    f64::from_bits((bits >> 31) << 63 | 0x7FF << 52 | (bits & 0x7F_FFFF) << 29)
}

/// Rounds to nearest, and refuses a finite number that would become infinite.
#[inline]
pub(crate) fn narrow(number: f64) -> Result<f32> {
    let rounded = number as f32;
    if rounded.is_finite() { Ok(rounded) } else { narrow_unusual(number) }
}

#[cold]
fn narrow_unusual(number: f64) -> Result<f32> {
    if number.is_finite() {
        return Err(Error::new(
            ErrorKind::Mismatch,
            format!("{number:e} is out of range for a 32-bit float"),
        ));
    }
    let payload = (number.to_bits() >> 29) as u32 & 0x7F_FFFF;
    let payload = if number.is_nan() && payload == 0 { 0x40_0000 } else { payload };
    Ok(f32::from_bits(u32::from(number.is_sign_negative()) << 31 | 0xFF << 23 | payload))
}
