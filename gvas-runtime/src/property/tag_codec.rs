//! Converts between a [`Tag`] and the derived records of both generations.

use super::tag_record::{
    self as record, ClassicTag, CompleteTag, ElementsHead, Extension, Extras, TagRecord,
};
use super::{Form, PropertyType, Tag};
use crate::error::{Error, ErrorKind, Result};
use crate::version::{Axis, Ue4, Ue5, Versions};
use crate::wire::support::peek;
use crate::wire::{FString, Reader, Wire, Writer};

/// A tag's bytes with every size, count and bool at zero. Writing is a copy and a patch.
#[derive(Clone, Default)]
pub(crate) struct Encoded {
    generation: Option<Generation>,
    /// The tag; for a classic array of structs, also the count and the inner tag.
    pub bytes: Box<[u8]>,
    pub size_at: usize,
    pub value_at: usize,
    pub inner_size_at: Option<usize>,
    /// The byte that holds a bool's value, and its bits there.
    pub bool_at: Option<(usize, u8)>,
}

type Generation = [Option<i32>; 2];

#[inline]
fn generation(versions: &Versions) -> Option<Generation> {
    Some([versions.number(Axis::Ue4Object), versions.number(Axis::Ue5Object)])
}

impl Tag {
    fn has_inner_tag(&self, versions: &Versions) -> bool {
        self.ty.name == "ArrayProperty"
            && self.ty.parameters.first().is_some_and(|element| element.name == "StructProperty")
            && versions.supports(Ue4::InnerArrayTagInfo)
            && !versions.supports(Ue5::PropertyTagCompleteTypeName)
    }

    #[inline]
    pub(crate) fn is_encoded_for(&self, versions: &Versions) -> bool {
        self.encoded.generation == generation(versions)
    }

    /// Decodes the tag at the reader's position, and leaves the reader there.
    pub(super) fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        let start = reader.rest();
        let (mut tag, size) = match TagRecord::read(reader, ())? {
            TagRecord::Classic(classic) => Self::from_classic(classic),
            TagRecord::Complete(complete) => Self::from_complete(complete),
        };
        let value_at = start.len() - reader.rest().len();
        let mut end = value_at;
        if tag.name.is_empty() || tag.ty.name.is_empty() {
            reader.rewind(start);
            return Err(reader
                .error(ErrorKind::Malformed, "expected a property's name and type, found an empty string"));
        }
        if tag.has_inner_tag(reader.versions()) {
            let value = reader.rest().get(..size as usize).unwrap_or(reader.rest());
            end += tag.take_inner_tag(value, reader.versions());
        }
        reader.rewind(start);
        tag.remember(&start[..end], value_at, reader.versions());
        Ok(tag)
    }

    fn from_classic(classic: ClassicTag) -> (Self, i32) {
        let ty = match classic.extras {
            Extras::Struct(name, guid) => PropertyType::of_struct(name, None, guid),
            Extras::Enum(name) if is_none(&name) => PropertyType::leaf(FString::default()),
            Extras::Enum(name) | Extras::Array(name) | Extras::Set(name) | Extras::Optional(name) => {
                PropertyType::new(FString::default(), [PropertyType::leaf(name)])
            }
            Extras::Map(key, value) => {
                PropertyType::new(FString::default(), [key, value].map(PropertyType::leaf))
            }
            Extras::Bool(_) | Extras::Nothing => PropertyType::leaf(FString::default()),
        };
        let mut tag =
            Self::new(classic.name, PropertyType { name: classic.type_name, ..ty }).with_index(classic.index);
        tag.guid = classic.guid;
        tag.extension = Some(classic.extension).filter(|extension| *extension != Extension::Nothing);
        if tag.extension.is_some() {
            tag.declare();
        }
        (tag, classic.size)
    }

    fn from_complete(
        CompleteTag { name, ty, size, flags, index, guid, extension }: CompleteTag,
    ) -> (Self, i32) {
        let value_bit = if ty.name == "BoolProperty" { record::TRUE } else { 0 };
        let flags = Some(flags & !(record::HAS_INDEX | record::HAS_GUID | record::HAS_EXTENSION | value_bit));
        let mut tag = Self { index, guid, extension, flags, ..Self::new(name, ty) };
        tag.declare();
        (tag, size)
    }

    /// Moves what the inner tag says into this one. Returns how many bytes it and the count take.
    fn take_inner_tag(&mut self, value: &[u8], versions: &Versions) -> usize {
        let mut reader = Reader::new(value, versions);
        let element = ElementsHead::read(&mut reader, ()).ok().map(|head| Self::from_classic(head.tag).0);
        let Some(element) = element.filter(|element| element.ty.name == self.ty.parameters[0].name) else {
            self.form = Form::UNKNOWN;
            return 0;
        };
        self.ty.parameters[0] = element.ty.clone();
        if (&element.name, element.index, element.guid, element.extension) != (&self.name, None, None, None) {
            self.element = Some(Box::new(element));
        }
        self.declare();
        reader.position()
    }

    /// This tag as a save with these versions writes it.
    pub(crate) fn encoded_for(&self, versions: &Versions) -> Result<Self> {
        let mut tag = self.clone();
        if is_none(&tag.name) || tag.name.is_empty() || tag.ty.name.is_empty() {
            return Err(Error::new(
                ErrorKind::Mismatch,
                "a property needs a type, and a name other than `None`",
            ));
        }
        let mut writer = Writer::new(versions);
        if versions.supports(Ue5::PropertyTagCompleteTypeName) {
            if tag.flags.is_none() {
                tag.ty = tag.ty.completed()?;
                tag.flags = Some(if tag.ty.holds_a_native_struct() { record::NATIVE } else { 0 });
                tag.declare();
            }
            TagRecord::Complete(tag.complete()).write(&mut writer, ())?;
        } else {
            TagRecord::Classic(tag.classic(&tag.ty, versions)?).write(&mut writer, ())?;
        }
        let value_at = writer.position();
        if tag.has_inner_tag(versions) {
            let (plain, ty) = (Self::new(tag.name.clone(), tag.ty.clone()), &tag.ty.parameters[0]);
            match ty.struct_name() {
                Some(_) => ElementsHead {
                    count: 0,
                    tag: tag.element.as_deref().unwrap_or(&plain).classic(ty, versions)?,
                }
                .write(&mut writer, ())?,
                None => tag.form = Form::UNKNOWN,
            }
        }
        tag.remember(&writer.into_bytes(), value_at, versions);
        Ok(tag)
    }

    fn complete(&self) -> CompleteTag {
        let Self { name, ty, index, guid, extension, .. } = self.clone();
        let present = [
            (index.is_some(), record::HAS_INDEX),
            (guid.is_some(), record::HAS_GUID),
            (extension.is_some(), record::HAS_EXTENSION),
        ];
        let flags =
            present.iter().fold(
                self.flags.unwrap_or(0),
                |flags, &(is_set, bit)| if is_set { flags | bit } else { flags & !bit },
            );
        CompleteTag { name, ty, size: 0, flags, index, guid, extension }
    }

    fn classic(&self, ty: &PropertyType, versions: &Versions) -> Result<ClassicTag> {
        let mut names = ty.parameters.iter().map(|parameter| parameter.name.clone());
        let extras = match (ty.name(), names.next(), names.next()) {
            ("StructProperty", Some(name), guid) => {
                Extras::Struct(name, guid.and_then(|guid| guid.parse().ok()).unwrap_or_default())
            }
            ("BoolProperty", ..) => Extras::Bool(0),
            ("ByteProperty" | "EnumProperty", name, _) => Extras::Enum(name.unwrap_or_else(|| "None".into())),
            ("ArrayProperty", Some(element), _) => Extras::Array(element),
            ("SetProperty", Some(element), _) => Extras::Set(element),
            ("OptionalProperty", Some(inner), _) => Extras::Optional(inner),
            ("MapProperty", Some(key), Some(value)) => Extras::Map(key, value),
            ("StructProperty", None, _) => {
                return Err(Error::mismatch("a type such as `StructProperty(Name)`", format_args!("`{ty}`")));
            }
            _ => Extras::Nothing,
        };
        // The GUID only helps the editor follow a renamed variable, so older engines do without it.
        let guid = self.guid.filter(|_| versions.supports(Ue4::PropertyGuidInPropertyTag));
        let (name, type_name) = (self.name.clone(), ty.name.clone());
        Ok(ClassicTag {
            name,
            type_name,
            size: 0,
            index: self.index(),
            extras,
            guid,
            extension: self.extension.unwrap_or_default(),
        })
    }

    fn remember(&mut self, bytes: &[u8], value_at: usize, versions: &Versions) {
        let is_complete = versions.supports(Ue5::PropertyTagCompleteTypeName);
        let type_at = after_string(bytes, 0);
        let size_at =
            if is_complete { after_type(bytes, type_at, &self.ty) } else { after_string(bytes, type_at) };
        let inner_size_at =
            (value_at < bytes.len()).then(|| after_string(bytes, after_string(bytes, value_at + 4)));
        let bool_at = (self.ty.name == "BoolProperty").then_some(if is_complete {
            (size_at + 4, record::TRUE)
        } else {
            (size_at + 8, 0xFF)
        });
        self.encoded = Encoded {
            generation: generation(versions),
            bytes: Box::default(),
            size_at,
            value_at,
            inner_size_at,
            bool_at,
        };
        let mut bytes: Box<[u8]> = bytes.into();
        self.encoded.blank(&mut bytes);
        self.encoded.bytes = bytes;
        self.is_open = self.declared.is_open() && self.form != Form::UNKNOWN;
        self.needs_probe = self.is_open || (self.form.has_natives() && self.form.recurses());
    }

    /// The bytes between an array's count and its elements.
    #[inline]
    pub(crate) fn inner_tag_size(&self) -> usize {
        (self.encoded.bytes.len() - self.encoded.value_at).saturating_sub(4)
    }
}

impl Encoded {
    /// Clears the bits that differ between properties with this tag.
    pub fn blank(&self, bytes: &mut [u8]) {
        let inner = self.inner_size_at.into_iter().flat_map(|size_at| [self.value_at, size_at]);
        for at in inner.chain([self.size_at]) {
            bytes[at..at + 4].fill(0);
        }
        if let Some((at, bits)) = self.bool_at {
            bytes[at] &= !bits;
        }
    }
}

/// Only the engine's own spelling counts; any other is kept as a name.
fn is_none(name: &FString) -> bool {
    *name == "None" && name.spelling().is_none()
}

fn after_string(bytes: &[u8], at: usize) -> usize {
    let length = peek::<i32>(&bytes[at..]);
    at + 4 + length.unsigned_abs() as usize * if length < 0 { 2 } else { 1 }
}

fn after_type(bytes: &[u8], at: usize, ty: &PropertyType) -> usize {
    ty.parameters.iter().fold(after_string(bytes, at) + 4, |at, parameter| after_type(bytes, at, parameter))
}
