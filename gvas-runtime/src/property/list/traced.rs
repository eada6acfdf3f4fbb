//! The list loop for a reader that records which bytes each property has.

use super::{Prediction, TagAt, find_tag, read_property, take_terminator};
use crate::error::Result;
use crate::property::{Property, Tag, fast};
use crate::wire::Reader;
use crate::wire::trace::{Label, Level, Subject};

#[cold]
#[inline(never)]
pub(super) fn read_list(reader: &mut Reader<'_>, mut prediction: Prediction) -> Result<Box<[Property]>> {
    let level = Level::of(reader);
    let mut list = Vec::new();
    loop {
        let start = reader.position();
        if take_terminator(reader) {
            reader.note("end of the list", reader.position() - start);
            return Ok(list.into());
        }
        let found = if fast::is_on(reader) { find_tag(reader, prediction) } else { TagAt::decode(reader) }?;
        prediction = found.id.next_sibling();
        level.open(reader, Subject::Property(found.tag.clone()));
        let own = Level::of(reader);
        let property = read_property(reader, found)?;
        own.relabel(reader, Subject::Property(property.tag.clone()));
        level.leave(reader);
        list.push(property);
    }
}

impl Label for Tag {
    fn name(&self) -> &str {
        &self.name
    }

    fn type_name(&self) -> String {
        self.ty.summary().to_string()
    }

    fn size(&self) -> usize {
        self.spans.value_at
    }

    fn has_layouts(&self) -> bool {
        self.own_layouts.is_some()
    }
}
