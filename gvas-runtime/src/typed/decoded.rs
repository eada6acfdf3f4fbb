//! A byte array that a pack may or may not have decoded.

use super::{Place, Reading, Tagged, Writing};
use crate::error::{Error, ErrorKind, Result};
use crate::property::{PropertyType, Value};

/// The fields of a byte array, or `None` if it is empty or no layout fits it. It is for `read_only` structs, so that one
/// record which a pack does not know does not keep the others from being read.
///
/// ```
/// use gvas_runtime::{Property, Save, Tagged, property::Array, typed::Decoded, version::EngineRelease};
///
/// #[derive(Tagged)]
/// #[gvas(read_only)]
/// struct Plot { raw_data: Decoded<Crop> }
///
/// #[derive(Tagged)]
/// #[gvas(read_only)]
/// struct Crop { height: u16 }
///
/// let mut save = Save::new(EngineRelease::V5_4, "Slot");
/// save.properties_mut().push(Property::new("RawData", Array::from_bytes([1, 2, 3]))?);
/// assert!(save.typed::<Plot>()?.raw_data.0.is_none());
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decoded<T>(pub Option<T>);

impl<T> Default for Decoded<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Tagged> Tagged for Decoded<T> {
    fn from_value(value: &Value, _: Place<'_>, reading: &mut Reading<'_>) -> Result<Self> {
        let fields = value.as_properties();
        fields.map(|fields| T::from_members(fields, reading)).transpose().map(Self)
    }

    fn to_value(&self, _: Place<'_>, _: &mut Writing<'_>) -> Result<Value> {
        Err(Error::new(ErrorKind::Refused, "a `Decoded` does not keep the bytes, so it can only be read"))
    }

    fn new_type() -> Option<PropertyType> {
        None
    }
}
