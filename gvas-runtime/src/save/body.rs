//! The save-game object itself.

use super::OwnBytes;
use crate::property::Properties;
use crate::version::{Ue5, Versions};
use crate::wire::{Reader, Wire};

/// What a stock class writes after its properties: "this object has no GUID".
pub const TRAILER: [u8; 4] = [0; 4];

#[derive(gvas_derive::Wire, Clone, Debug)]
#[gvas(context(has_length: bool), select = has_length)]
pub enum Body {
    #[gvas(is = false)]
    Bare(Object),
    #[gvas(is = true)]
    Sized(#[gvas(slot(length: i32), sized_by = length)] Object, #[gvas(rest)] Vec<u8>),
}

#[derive(gvas_derive::Wire, Clone, Debug)]
pub struct Object {
    #[gvas(transparent)]
    pub head: ObjectHead,
    #[gvas(transparent)]
    pub properties: Properties,
    #[gvas(rest)]
    pub trailer: Vec<u8>,
}

/// What stands before an object's first tag, and never before a struct's.
#[derive(gvas_derive::Wire, Clone, Copy, Debug, Default, PartialEq)]
pub struct ObjectHead {
    #[gvas(since = Ue5::PropertyTagExtensionAndOverridableSerialization)]
    pub control: Control,
}

#[derive(gvas_derive::Wire, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Control {
    pub bits: u8,
    #[gvas(when = bits & 0x02 != 0)]
    pub override_operation: Option<u8>,
}

impl ObjectHead {
    /// The head that `bytes` starts with, and what follows it.
    pub fn split_off<'a>(bytes: &'a [u8], versions: &Versions) -> Option<(Self, &'a [u8])> {
        let mut reader = Reader::new(bytes, versions);
        let head = Self::read(&mut reader, ()).ok()?;
        Some((head, &bytes[reader.position()..]))
    }

    /// Whether only the two bits that the engine defines are set.
    pub fn is_known(self) -> bool {
        self.control.bits <= 0x03
    }
}

impl Body {
    pub(crate) fn new(own: &OwnBytes) -> Self {
        let object =
            Object { head: ObjectHead::default(), properties: Properties::new(), trailer: TRAILER.to_vec() };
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
