//! The engine's binary structs.
//!
//! Before UE 5.4 a set or a map does not name its struct types, so the tree holds a guess of the
//! right width. The type that is asked for is read from that guess's bytes, and turned back into it.

use super::{Place, Reading, Tagged, Writing};
use crate::error::Result;
use crate::guid::Guid;
use crate::property::{Kind, PropertyType, Value, ValueContext, ValueLayout};
use crate::structs::*;
use crate::version::Versions;
use crate::wire::{Bool32, FString, Floats, Reader, Wire, Writer};

const WIDTHS: [Floats; 3] = [Floats::ByVersion, Floats::F32, Floats::F64];

pub(super) fn encode(value: &Value, layout: ValueLayout, versions: &Versions) -> Result<Vec<u8>> {
    let mut writer = Writer::new(versions);
    value.write(&mut writer, ValueContext::new(layout))?;
    Ok(writer.into_bytes())
}

/// The value of kind `to` that has exactly the bytes of `value` written as `from`.
fn reinterpret(value: &Value, from: Kind, to: Kind, versions: &Versions) -> Option<Value> {
    let bytes = encode(value, ValueLayout::of(from), versions).ok()?;
    let context = ValueContext::new(ValueLayout::of(to));
    Reader::new(&bytes, versions).window(bytes.len(), |reader| Value::read(reader, context)).ok()
}

#[inline]
fn guess(place: Place<'_>) -> Option<NativeKind> {
    match (place.declared.kind(), place.kind()) {
        (Kind::AnyStruct, Kind::Native(kind, _)) => Some(kind),
        _ => None,
    }
}

/// The value as another struct than the one that it was guessed to be.
fn read(value: &Value, wanted: NativeKind, place: Place<'_>, versions: &Versions) -> Option<Native> {
    let Value::Native(_) = value else { return None };
    guess(place)?;
    let as_wanted = |&floats| reinterpret(value, place.kind(), Kind::Native(wanted, floats), versions);
    if let Value::Native(native) = WIDTHS.iter().find_map(as_wanted)? { Some(native) } else { None }
}

fn write(native: Native, place: Place<'_>, versions: &Versions) -> Value {
    let kind = native.kind();
    let value = Value::Native(native);
    // A guess of varying width cannot hold every value, so the tag is left to follow the elements.
    let varies = [NativeKind::SoftObjectPath, NativeKind::GameplayTagContainer, NativeKind::UniqueNetId];
    if guess(place).is_none_or(|guess| [guess, kind].iter().any(|one| varies.contains(one)) || guess == kind)
    {
        return value;
    }
    let as_guessed = |&floats| reinterpret(&value, Kind::Native(kind, floats), place.kind(), versions);
    WIDTHS.iter().find_map(as_guessed).unwrap_or(value)
}

macro_rules! unboxed {
    ($value:ident) => {
        $value
    };
    ($value:ident boxed) => {
        *$value
    };
}

macro_rules! tagged_natives {
    ($($variant:ident($ty:ty) $($boxed:ident)?: $package:expr $(, $name:literal $($width:ident)?)*;)+) => {$(
        impl Tagged for $ty {
            const MAY_HOLD_A_PAYLOAD: bool = false;

            #[inline]
            fn from_value(value: &Value, place: Place<'_>, reading: &mut Reading<'_>) -> Result<Self> {
                if let Value::Native(Native::$variant(native)) = value {
                    return Ok(<$ty as Clone>::clone(native));
                }
                match read(value, NativeKind::$variant, place, reading.versions) {
                    Some(Native::$variant(native)) => Ok(unboxed!(native $($boxed)?)),
                    _ => Err(place.mismatch(stringify!($variant), value)),
                }
            }

            #[inline]
            fn to_value(&self, place: Place<'_>, writing: &mut Writing<'_>) -> Result<Value> {
                let native = Clone::clone(self).into();
                Ok(if guess(place).is_none() { Value::Native(native) } else { write(native, place, writing.versions) })
            }

            fn new_type() -> Option<PropertyType> {
                ValueLayout::of(Kind::native(NativeKind::$variant)).shown_type()
            }
        }
    )+};
}

natives_with!(tagged_natives);
