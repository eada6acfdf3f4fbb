//! The save-game object itself.

use crate::error::{Error, ErrorKind, Result};
use crate::property::Properties;
use crate::property::tag::Role;
use crate::version::{Ue5, Versions};
use crate::wire::{Reader, Wire, Writer};

/// What a stock class writes after its properties: "this object has no GUID".
pub const TRAILER: [u8; 4] = [0; 4];

/// Which variant of [`Body`] a save has. What stands in front of the body decides.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum BodyForm {
    Bare,
    Sized,
    ListAlone,
    Own,
}

#[derive(gvas_derive::Wire, Clone, Debug)]
#[gvas(context(form: BodyForm), select = form, transparent)]
pub enum Body {
    #[gvas(is = BodyForm::Bare)]
    Bare(Object),
    #[gvas(is = BodyForm::Sized)]
    Sized(#[gvas(slot(length: i32), sized_by = length)] Object, #[gvas(rest)] Vec<u8>),
    /// A list that is no object's has no head.
    #[gvas(is = BodyForm::ListAlone)]
    ListAlone(#[gvas(with = list_alone)] Object),
    /// A body in the game's own format has no list, so all of it is the trailer.
    #[gvas(is = BodyForm::Own)]
    Own(#[gvas(with = trailer_alone)] Object),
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
    pub(crate) fn new(form: BodyForm) -> Self {
        let object = Object::without_a_head(Properties::new(), &TRAILER);
        match form {
            BodyForm::Bare => Self::Bare(object),
            BodyForm::Sized => Self::Sized(object, Vec::new()),
            BodyForm::ListAlone => Self::ListAlone(object),
            BodyForm::Own => Self::Own(object),
        }
    }

    pub fn object(&self) -> &Object {
        let (Self::Bare(object) | Self::Sized(object, _) | Self::ListAlone(object) | Self::Own(object)) =
            self;
        object
    }

    pub fn object_mut(&mut self) -> &mut Object {
        let (Self::Bare(object) | Self::Sized(object, _) | Self::ListAlone(object) | Self::Own(object)) =
            self;
        object
    }

    /// The bytes at the very end, which a pack's trailer takes.
    pub fn end_mut(&mut self) -> &mut Vec<u8> {
        match self {
            Self::Sized(_, after) => after,
            other => &mut other.object_mut().trailer,
        }
    }

    pub fn after(&self) -> &[u8] {
        if let Self::Sized(_, after) = self { after } else { &[] }
    }
}

impl Object {
    fn without_a_head(properties: Properties, trailer: &[u8]) -> Self {
        Self { head: ObjectHead::default(), properties, trailer: trailer.to_vec() }
    }
}

mod list_alone {
    use super::*;

    pub fn read(reader: &mut Reader<'_>) -> Result<Object> {
        let properties = Properties::read(reader, ())?;
        Ok(Object::without_a_head(properties, reader.take_rest()))
    }

    pub fn write(object: &Object, writer: &mut Writer<'_>) -> Result<()> {
        object.properties.write(writer, ())?;
        writer.put(&object.trailer);
        Ok(())
    }
}

mod trailer_alone {
    use super::*;

    pub fn read(reader: &mut Reader<'_>) -> Result<Object> {
        Ok(Object::without_a_head(Properties::new(), reader.take_rest()))
    }

    pub fn write(object: &Object, writer: &mut Writer<'_>) -> Result<()> {
        if object.properties.iter().any(|member| !member.tag.role.is_some_and(Role::is_a_part)) {
            let message = "this save's body is in the game's own format, which has no place for a property";
            return Err(Error::new(ErrorKind::Refused, message));
        }
        writer.put(&object.trailer);
        Ok(())
    }
}
