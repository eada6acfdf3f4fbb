//! Reads a list, but steps over its large structs, and its large containers of structs.

use super::{Prediction, TagAt, find_tag, infer, read_property, take_terminator};
use crate::error::{ErrorKind, Result};
use crate::property::map::Entry;
use crate::property::{Kind, Properties, Property, Tag, Value, ValueContext, fast};
use crate::wire::support::{peek, read_length};
use crate::wire::{Reader, Wire};
use std::ops::Range;
use std::sync::Arc;

/// The tree of a smaller value stays in the processor's cache, so reading it in parts would gain nothing.
const LARGE: usize = 16 << 10;

/// A property that was stepped over. An empty struct holds its place in the list.
pub(crate) struct LargeProperty {
    pub position: usize,
    pub tag: Arc<Tag>,
    /// Where its tag and its value lie in the input.
    bytes: Range<usize>,
    inside: Prediction,
}

/// Reads the list at the reader's position.
pub(crate) fn read_shallowly(reader: &mut Reader<'_>) -> Result<(Properties, Vec<LargeProperty>)> {
    let (mut list, mut large) = (Vec::new(), Vec::new());
    let mut prediction = Prediction::default();
    while !take_terminator(reader) {
        let found = find_tag(reader, prediction)?;
        prediction = found.id.next_sibling();
        match LargeProperty::at(reader, &found, list.len()) {
            Some(property) => {
                reader.take(property.bytes.len())?;
                list.push(Property { tag: property.tag.clone(), value: Properties::new().into() });
                large.push(property);
            }
            None => list.push(read_property(reader, found)?),
        }
    }
    Ok((list.into_iter().collect(), large))
}

impl LargeProperty {
    /// The reader does not move.
    fn at(reader: &mut Reader<'_>, found: &TagAt, position: usize) -> Option<Self> {
        let (_, window) = reader.input_and_window();
        let size = found.property_size(reader.rest()).filter(|size| (LARGE..=window.len()).contains(size))?;
        let inside = found.id.first_child();
        reader.set_window(window.start + found.tag.spans.value_at..window.start + size);
        let removes_no_keys = peek::<i32>(reader.rest()) == 0;
        let layout = if found.tag.needs_probe {
            infer::resolve(reader, &found.tag, inside)
        } else {
            Some(found.tag.layout)
        };
        reader.set_window(window.clone());
        let layout = layout.filter(|layout| match layout.0 {
            [Kind::List, ..] | [Kind::Array, Kind::List, ..] => true,
            [Kind::Map, _, Kind::List, _] => removes_no_keys,
            _ => false,
        })?;
        let tag = if layout == found.tag.layout {
            found.tag.clone()
        } else {
            fast::with_layout(reader, found, layout)
        };
        Some(Self { position, tag, bytes: window.start..window.start + size, inside })
    }

    /// Reads it as any other property is read.
    pub fn read_whole(&self, reader: &mut Reader<'_>) -> Result<Property> {
        reader.set_window(self.bytes.clone());
        let found = find_tag(reader, Prediction::default())?;
        read_property(reader, found)
    }

    /// Reads it as a struct, and again steps over what is large.
    pub fn read_members(&self, reader: &mut Reader<'_>) -> Result<(Properties, Vec<LargeProperty>)> {
        self.in_its_value(reader, read_shallowly)
    }

    /// Reads it as an array or a map. `visit` is given each element, or each key and its value.
    pub fn read_children(
        &self,
        reader: &mut Reader<'_>,
        mut visit: impl FnMut(&Reader<'_>, Option<Value>, Value) -> Result<()>,
    ) -> Result<()> {
        let context = ValueContext { layout: self.tag.layout, prediction: self.inside };
        self.in_its_value(reader, |reader| {
            for _ in 0..self.read_the_count(reader)? {
                if context.kind() == Kind::Map {
                    let Entry { key, value } = Entry::read(reader, context)?;
                    visit(reader, Some(key), value)?;
                } else {
                    let element = Properties::read(reader, context.inner())?;
                    visit(reader, None, element.into())?;
                }
            }
            Ok(())
        })
    }

    fn in_its_value<T>(
        &self,
        reader: &mut Reader<'_>,
        read: impl FnOnce(&mut Reader<'_>) -> Result<T>,
    ) -> Result<T> {
        reader.set_window(self.bytes.start + self.tag.spans.value_at..self.bytes.end);
        reader.window(reader.rest().len(), read)
    }

    fn read_the_count(&self, reader: &mut Reader<'_>) -> Result<usize> {
        if self.tag.layout.kind() == Kind::Map {
            // This is the number of removed keys, which is zero.
            i32::read(reader, ())?;
        }
        let count = match self.tag.spans.inner_tag {
            Some(inner) => super::read::read_struct_array_head(reader, &self.tag, inner)?,
            None => read_length::<i32>(reader)?,
        };
        if count > reader.limits().elements {
            return Err(reader.error(ErrorKind::Limit, "the elements exceed the limit on their number"));
        }
        Ok(count)
    }
}
