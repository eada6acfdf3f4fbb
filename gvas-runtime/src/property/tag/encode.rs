//! Writes a [`Tag`] through the derived records.
//!
//! A tag is encoded once, into a template. Writing a property copies that and fills in the sizes.

use super::convert::is_none;
use super::decode::{has_inner_tags, read_inner_tag};
use super::record::{self, StructArrayHead, TagRecord};
use super::{Tag, TagFormat, TagOptions};
use crate::error::{Error, ErrorKind, Result};
use crate::property::{PropertyType, ValueLayout};
use crate::version::{EngineRelease, Versions};
use crate::wire::{Described, Located, Names, Reader, Wire, Writer};
use std::sync::OnceLock;

impl Tag {
    /// Whether the tag can be written as it is. Otherwise see [`encoded_for`](Self::encoded_for).
    #[inline]
    pub(crate) fn has_format(&self, format: TagFormat) -> bool {
        self.format == Some(format)
    }

    /// The tag's bytes with every size, count and bool at zero. The writer must have the tag's format.
    #[inline]
    pub(crate) fn template(&self, writer: &Writer<'_>) -> Result<&[u8]> {
        match self.template.get() {
            Some(template) => Ok(template),
            None => self.make_template(writer),
        }
    }

    #[cold]
    #[inline(never)]
    fn make_template(&self, writer: &Writer<'_>) -> Result<&[u8]> {
        let bytes = self.encode(&mut writer.empty_copy())?;
        // The spans were found by reading, and would point at the wrong bytes of any other length.
        if bytes.len() != self.spans.end() {
            return Err(writer.error(ErrorKind::Refused, "this tag would not be written as it was read"));
        }
        Ok(self.template.get_or_init(|| bytes.into()))
    }

    /// This tag as a save with these versions writes it.
    pub(crate) fn encoded_for(&self, versions: &Versions) -> Result<Self> {
        self.encoded_with(versions, &mut None)
    }

    /// The same under any name table, which gains the names that it lacks.
    pub(super) fn encoded_with(&self, versions: &Versions, names: &mut Option<Box<Names>>) -> Result<Self> {
        if is_none(&self.name) || self.name.is_empty() || self.ty.name.is_empty() {
            return Err(Error::new(
                ErrorKind::Mismatch,
                "a property needs a type, and a name other than `None`",
            ));
        }
        let mut tag = self.clone();
        if has_complete_tags(versions) && tag.options.flags.is_none() {
            tag.ty = tag.ty.completed()?;
            let is_native = tag.ty.holds_a_native_struct() || tag.own_layouts.is_some();
            tag.options.flags = Some(if is_native { record::NATIVE } else { 0 });
            tag.declare();
        }
        if tag.is_struct_array() && has_inner_tags(versions) && tag.element_type().is_none() {
            tag.layout = ValueLayout::UNKNOWN;
        }
        let mut writer = Writer::new(versions);
        writer.scope.names = names.take();
        let bytes = tag.encode(&mut writer);
        *names = writer.scope.names;
        let mut bytes = bytes?;

        // Only the derived reader can say where the fields lie.
        let mut reader = Reader::new(&bytes, versions);
        reader.scope.names = names.take();
        let record = Self::read_record(&mut reader);
        *names = reader.scope.names.take();
        let (_, mut spans) = record?;
        if !reader.rest().is_empty() {
            spans.inner_tag =
                read_inner_tag(reader.rest(), spans.value_at, versions, names).map(|(_, spans)| spans);
        }
        spans.blank(&mut bytes);
        tag.template = OnceLock::from(Box::from(bytes));
        tag.settle(TagFormat::of(versions), spans);
        Ok(tag)
    }

    /// Runs the derived writer on the tag, and on the head of an array that has an inner tag.
    fn encode(&self, writer: &mut Writer<'_>) -> Result<Vec<u8>> {
        writer.output = Vec::with_capacity(self.spans.end());
        let record = match has_complete_tags(writer.versions()) {
            true => TagRecord::Complete(self.to_complete()),
            false => TagRecord::Classic(Self::to_classic(&self.name, &self.ty, &self.options)?),
        };
        record.write(writer, ())?;
        self.write_struct_array_head(0, 0, writer)?;
        Ok(std::mem::take(&mut writer.output))
    }

    /// The count and the inner tag of this array, for elements that take `size` bytes in all.
    pub(crate) fn struct_array_head(&self, count: i32, size: usize, versions: &Versions) -> Result<Vec<u8>> {
        let size = i32::try_from(size).map_err(|_| Error::mismatch("a size below 2 GiB", size))?;
        let mut writer = Writer::new(versions);
        self.write_struct_array_head(count, size, &mut writer)?;
        Ok(writer.into_bytes())
    }

    /// Writes nothing unless this is an array with an inner tag.
    fn write_struct_array_head(&self, count: i32, size: i32, writer: &mut Writer<'_>) -> Result<()> {
        let Some(ty) = self.element_type().filter(|_| has_inner_tags(writer.versions())) else {
            return Ok(());
        };
        let mut inner_tag = match &self.element {
            Some(element) => Self::to_classic(&element.name, ty, &element.options)?,
            None => Self::to_classic(&self.name, ty, &TagOptions::default())?,
        };
        inner_tag.size.value = size;
        StructArrayHead { count: Located::new(count), inner_tag: Some(inner_tag) }.write(writer, ())
    }

    /// The type of the elements, if this is an array of structs that knows their name.
    pub(super) fn element_type(&self) -> Option<&PropertyType> {
        self.ty.parameters.first().filter(|element| self.is_struct_array() && !element.parameters.is_empty())
    }
}

fn has_complete_tags(versions: &Versions) -> bool {
    const { TagRecord::LAYOUT.range_of("Complete") }.is_open(versions)
}

/// The bytes by which the tag of an array of structs ends, so that salvage can tell the inner tag
/// behind them from a property. The header may be damaged too, so where it says that there are
/// no inner tags, these are the bytes of a release that has them.
pub(crate) fn before_an_inner_tag(versions: &Versions) -> Option<Vec<u8>> {
    if !has_inner_tags(versions) {
        return before_an_inner_tag(&Versions::for_release(EngineRelease::V4_27));
    }
    let ty = PropertyType::new("ArrayProperty", [PropertyType::leaf("StructProperty")]);
    let bytes = Tag::new("Any", ty).encode(&mut Writer::new(versions)).ok()?;
    let record: record::ClassicTag = crate::wire::from_bytes(&bytes, versions).ok()?;
    Some(bytes[record.extras.offset..].to_vec())
}

#[cfg(test)]
mod tests {
    use crate::version::EngineRelease;
    use crate::{Property, Save};
    use std::sync::Arc;

    /// If the input's bytes were replayed, a fault in the derived writer could never show.
    #[test]
    fn a_tag_that_was_read_is_written_from_its_fields() {
        for release in [EngineRelease::V4_27, EngineRelease::V5_4] {
            let mut save = Save::new(release, "Slot");
            save.properties_mut().push(Property::new("Gold", 120).unwrap());
            let payload = save.to_payload().unwrap();

            let mut save = Save::from_bytes(&payload).unwrap();
            Arc::make_mut(&mut save.properties_mut().items[0].tag).name = "Sold".into();
            assert!(!save.encodes_to(&payload).unwrap());
            assert_eq!(
                Save::from_bytes(&save.to_bytes().unwrap()).unwrap().get("Sold").unwrap().as_i64(),
                Some(120)
            );
        }
    }
}
