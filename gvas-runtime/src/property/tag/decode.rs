//! Reads a [`Tag`] through the derived records.

use super::record::{StructArrayHead, TagRecord};
use super::{InnerTagSpans, Role, Tag, TagFormat, TagOptions, TagSpans};
use crate::error::{ErrorKind, Result};
use crate::property::{PropertyType, ValueLayout};
use crate::version::Versions;
use crate::wire::support::peek;
use crate::wire::{Described, FString, Names, Reader, Wire, peek_name};

impl Tag {
    /// Decodes the tag at the reader's position, and leaves the reader there.
    pub(crate) fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        let bytes = reader.rest();
        let (mut tag, mut spans) = Self::read_record(reader)?;
        let after_tag = reader.rest();
        reader.move_to(bytes);
        if tag.name.is_empty() || tag.ty.name.is_empty() {
            let message = "expected a property's name and type, found an empty string";
            return Err(reader.error(ErrorKind::Malformed, message));
        }
        if tag.is_struct_array() && has_inner_tags(reader.versions()) {
            let value = after_tag.get(..spans.stated_size(bytes) as usize).unwrap_or(after_tag);
            spans.inner_tag = tag.take_inner_tag(read_inner_tag(
                value,
                spans.value_at,
                reader.versions(),
                &mut reader.scope.names,
            ));
        }
        tag.settle(TagFormat::of(reader.versions()), spans);
        Ok(tag)
    }

    /// The tag for an array of structs that has none of its own, if its count and an inner tag of this name come next.
    /// With it comes the size of the whole array. The reader stays where it is.
    pub(crate) fn of_inner_tag(name: &FString, reader: &mut Reader<'_>) -> Option<(Self, usize)> {
        let value = reader.rest();
        let found = read_inner_tag(value, 0, reader.versions(), &mut reader.scope.names);
        let mut tag = Self::new(
            name.clone(),
            PropertyType::new("ArrayProperty", [PropertyType::leaf("StructProperty")]),
        );
        let inner = tag.take_inner_tag(found.filter(|(element, _)| element.name == *name))?;
        let size =
            inner.elements_at.checked_add(usize::try_from(peek::<i32>(&value[inner.size_at..])).ok()?)?;
        tag.role = Some(Role::Field);
        tag.settle(
            TagFormat::of(reader.versions()),
            TagSpans { inner_tag: Some(inner), ..TagSpans::default() },
        );
        Some((tag, size))
    }

    /// Whether its value starts with an inner tag under these versions.
    pub(crate) fn has_an_inner_tag(&self, versions: &Versions) -> bool {
        self.element_type().is_some() && has_inner_tags(versions)
    }

    pub(super) fn read_record(reader: &mut Reader<'_>) -> Result<(Self, TagSpans)> {
        let start = reader.position();
        Ok(match TagRecord::read(reader, ())? {
            TagRecord::Classic(record) => Self::from_classic(record, start..reader.position()),
            TagRecord::Complete(record) => Self::from_complete(record, start..reader.position()),
        })
    }

    /// Moves what the inner tag says into this one. If it cannot be read, the value will stay opaque.
    fn take_inner_tag(&mut self, found: Option<(Tag, InnerTagSpans)>) -> Option<InnerTagSpans> {
        let Some((element, spans)) =
            found.filter(|(element, _)| element.ty.name == self.ty.parameters[0].name)
        else {
            self.layout = ValueLayout::UNKNOWN;
            return None;
        };
        self.ty.parameters[0] = element.ty.clone();
        if element.name != self.name || element.options != TagOptions::default() {
            self.element = Some(Box::new(element));
        }
        self.declare();
        Some(spans)
    }
}

/// Whether an array of structs has an inner tag under these versions.
pub(crate) fn has_inner_tags(versions: &Versions) -> bool {
    const { StructArrayHead::LAYOUT.range_of("inner_tag") }.is_open(versions)
}

/// The inner tag of the array whose `value` lies `value_at` bytes after the start of its own tag.
pub(super) fn read_inner_tag(
    value: &[u8],
    value_at: usize,
    versions: &Versions,
    names: &mut Option<Box<Names>>,
) -> Option<(Tag, InnerTagSpans)> {
    let mut reader = Reader::new(value, versions).with_origin(value_at);
    reader.scope.names = names.take();
    let head = StructArrayHead::read(&mut reader, ());
    *names = reader.scope.names.take();
    let StructArrayHead { count, inner_tag } = head.ok()?;
    let elements_at = reader.position();
    let (element, spans) = Tag::from_classic(inner_tag?, 0..elements_at);
    Some((element, InnerTagSpans { count_at: count.offset, size_at: spans.size_at, elements_at }))
}

/// Whether the bytes start with a name and then the name of a property type, as random bytes do not.
#[inline]
pub(crate) fn looks_like_tag(bytes: &[u8]) -> bool {
    peek_name(bytes).and_then(|(_, rest)| peek_name(rest)).is_some_and(|(ty, _)| ty.ends_with(b"Property"))
}
