//! The save-game object itself.

use super::OwnBytes;
use crate::property::Properties;
use crate::version::Ue5;
use gvas_derive::Wire;

/// What a stock class writes after its properties: "this object has no GUID".
pub const TRAILER: [u8; 4] = [0; 4];

#[derive(Wire, Clone, Debug)]
#[gvas(context(has_length: bool), select = has_length)]
pub enum Body {
    #[gvas(is = false)]
    Bare(Object),
    #[gvas(is = true)]
    Sized(#[gvas(slot(length: i32), sized_by = length)] Object, #[gvas(rest)] Vec<u8>),
}

#[derive(Wire, Clone, Debug)]
pub struct Object {
    #[gvas(since = Ue5::PropertyTagExtensionAndOverridableSerialization)]
    pub control: Control,
    #[gvas(transparent)]
    pub properties: Properties,
    #[gvas(rest)]
    pub trailer: Vec<u8>,
}

/// Stands before an object's first tag, and never before a struct's.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Control {
    pub bits: u8,
    #[gvas(when = bits & 0x02 != 0)]
    pub override_operation: Option<u8>,
}

impl Body {
    pub(crate) fn new(own: &OwnBytes) -> Self {
        let object =
            Object { control: Control::default(), properties: Properties::new(), trailer: TRAILER.to_vec() };
        if own.has_length() { Self::Sized(object, Vec::new()) } else { Self::Bare(object) }
    }

    pub fn object(&self) -> &Object {
        let (Self::Bare(object) | Self::Sized(object, _)) = self;
        object
    }

    pub fn object_mut(&mut self) -> &mut Object {
        let (Self::Bare(object) | Self::Sized(object, _)) = self;
        object
    }

    pub fn after(&self) -> &[u8] {
        if let Self::Sized(_, after) = self { after } else { &[] }
    }
}
