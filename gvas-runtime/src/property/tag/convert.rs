//! Converts between a [`Tag`] and the derived records.
//!
//! Each conversion names every field, so a field that is added to a record does not compile until it
//! is carried both ways.

use super::record::{self, ClassicTag, CompleteTag, Extension, Extras};
use super::{BoolAt, Tag, TagSpans};
use crate::error::{Error, Result};
use crate::guid::Guid;
use crate::property::PropertyType;
use crate::wire::{FString, Located, Name};

/// All that a tag says beside its name and its type.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct TagOptions {
    /// A complete tag can state index 0 or leave it out.
    pub index: Option<i32>,
    pub guid: Option<Guid>,
    pub extension: Option<Extension>,
    /// A complete tag's flags, less those that the other fields and the value decide.
    pub flags: Option<u8>,
}

/// The flags that say which optional fields follow.
const PRESENCE_FLAGS: u8 = record::HAS_INDEX | record::HAS_GUID | record::HAS_EXTENSION;

/// Where a record was found: the reader's position before and after it.
pub(super) type Extent = std::ops::Range<usize>;

impl Tag {
    pub(super) fn from_classic(record: ClassicTag, extent: Extent) -> (Self, TagSpans) {
        let ClassicTag { name, type_name, size, index, extras, guid, extension } = record;
        let bool_at = match &extras.value {
            Extras::Bool(value) => Some(BoolAt::Byte(value.offset - extent.start)),
            _ => None,
        };
        let options = TagOptions {
            index: Some(index).filter(|&index| index != 0),
            guid,
            extension: Some(extension).filter(|extension| *extension != Extension::Nothing),
            flags: None,
        };
        let ty = PropertyType { name: type_name, parameters: parameters_in(extras.value) };
        (Self::with_options(name, ty, options), spans(extent, &size, bool_at))
    }

    pub(super) fn from_complete(record: CompleteTag, extent: Extent) -> (Self, TagSpans) {
        let CompleteTag { name, ty, size, flags, index, guid, extension } = record;
        let is_bool = ty.name == "BoolProperty";
        let bool_at = is_bool.then(|| BoolAt::Flag(flags.offset - extent.start));
        let value_flag = if is_bool { record::TRUE } else { 0 };
        let flags = Some(flags.value & !(PRESENCE_FLAGS | value_flag));
        let options = TagOptions { index, guid, extension, flags };
        (Self::with_options(name, ty, options), spans(extent, &size, bool_at))
    }

    /// The record with a size of zero. It has the type `ty`, because an inner tag has its array's name.
    pub(super) fn to_classic(name: &FString, ty: &PropertyType, options: &TagOptions) -> Result<ClassicTag> {
        let TagOptions { index, guid, extension, flags: _ } = options.clone();
        Ok(ClassicTag {
            name: name.clone(),
            type_name: ty.name.clone(),
            size: Located::new(0),
            index: index.unwrap_or(0),
            extras: Located::new(extras_of(ty)?),
            guid,
            extension: extension.unwrap_or_default(),
        })
    }

    /// The record with a size of zero.
    pub(super) fn to_complete(&self) -> CompleteTag {
        let TagOptions { index, guid, extension, flags } = self.options.clone();
        let flag_if = |is_present: bool, flag: u8| if is_present { flag } else { 0 };
        let flags = flags.unwrap_or(0) & !PRESENCE_FLAGS
            | flag_if(index.is_some(), record::HAS_INDEX)
            | flag_if(guid.is_some(), record::HAS_GUID)
            | flag_if(extension.is_some(), record::HAS_EXTENSION);
        CompleteTag {
            name: self.name.clone(),
            ty: self.ty.clone(),
            size: Located::new(0),
            flags: Located::new(flags),
            index,
            guid,
            extension,
        }
    }
}

fn spans(extent: Extent, size: &Located<i32>, bool_at: Option<BoolAt>) -> TagSpans {
    TagSpans { size_at: size.offset - extent.start, value_at: extent.len(), bool_at, inner_tag: None }
}

/// The parameters of a type, as far as a classic tag states them.
fn parameters_in(extras: Extras) -> Vec<PropertyType> {
    match extras {
        Extras::Struct(Name(name), guid) => PropertyType::of_struct(name, None, guid).parameters,
        Extras::Enum(Name(name)) if is_none(&name) => Vec::new(),
        Extras::Enum(name) | Extras::Array(name) | Extras::Set(name) | Extras::Optional(name) => {
            vec![PropertyType::leaf(name.0)]
        }
        Extras::Map(key, value) => vec![PropertyType::leaf(key.0), PropertyType::leaf(value.0)],
        Extras::Bool(_) | Extras::Nothing => Vec::new(),
    }
}

fn extras_of(ty: &PropertyType) -> Result<Extras> {
    let name = |parameter: &PropertyType| Name(parameter.name.clone());
    Ok(match (ty.name.utf8(), &ty.parameters[..]) {
        (b"StructProperty", [only]) => Extras::Struct(name(only), Guid::ZERO),
        (b"StructProperty", [first, guid, ..]) => {
            Extras::Struct(name(first), guid.name.parse().unwrap_or_default())
        }
        (b"StructProperty", []) => {
            return Err(Error::mismatch("a type such as `StructProperty(Name)`", format_args!("`{ty}`")));
        }
        (b"BoolProperty", _) => Extras::Bool(Located::new(0)),
        (b"ByteProperty" | b"EnumProperty", []) => Extras::Enum(Name("None".into())),
        (b"ByteProperty" | b"EnumProperty", [first, ..]) => Extras::Enum(name(first)),
        (b"ArrayProperty", [element, ..]) => Extras::Array(name(element)),
        (b"SetProperty", [element, ..]) => Extras::Set(name(element)),
        (b"OptionalProperty", [inner, ..]) => Extras::Optional(name(inner)),
        (b"MapProperty", [key, value, ..]) => Extras::Map(name(key), name(value)),
        _ => Extras::Nothing,
    })
}

/// Only the engine's own spelling counts; any other is kept as a name.
pub(super) fn is_none(name: &FString) -> bool {
    *name == "None" && name.spelling().is_none()
}
