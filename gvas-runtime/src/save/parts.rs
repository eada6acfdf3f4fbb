//! The parts of a save that a pack decodes around its properties: a preamble, a trailer and a wrapper.
//!
//! Each part's view stands among the top-level properties, under a tag that no file holds. So paths, JSON and every
//! other tool reach it with no code of their own. The list writer passes over it, and the save writes it in its place.

use super::body::BodyForm;
use super::{Codec, Save};
use crate::container::kept_sizes::has_unexplained_bytes;
use crate::error::{Error, ErrorKind, Result};
use crate::pack::Identity;
use crate::property::tag::Role;
use crate::property::walk::Contents;
use crate::property::{LayoutFrame, Properties, Property, Tag, Value, edit};
use crate::typed::support::view_type;
use crate::wire::Writer;
use std::fmt;

/// What a save remembers of the codec that opened it.
#[derive(Clone)]
pub(crate) struct Decoded {
    pub codec: Codec,
    pub packs: Vec<&'static str>,
    pub misfits: Vec<Error>,
    /// Whether the packs have yet to go through some of the properties.
    pub is_lazy: bool,
    pub trailer: Option<LayoutFrame>,
    /// The layout whose fields are the top-level members, in a file that has no GVAS stream.
    pub file: Option<LayoutFrame>,
}

/// What a pack has between the class name and the body.
pub(crate) struct Preamble {
    pub frame: LayoutFrame,
    /// The fields as they were read. A member `preamble` stands in for them.
    pub view: Value,
    pub body: BodyForm,
}

impl Decoded {
    pub fn by(codec: &Codec) -> Box<Self> {
        Box::new(Self {
            codec: codec.clone(),
            packs: Vec::new(),
            misfits: Vec::new(),
            is_lazy: false,
            trailer: None,
            file: None,
        })
    }
}

impl Preamble {
    pub fn body_form(is_sized: bool) -> BodyForm {
        if is_sized { BodyForm::Sized } else { BodyForm::Bare }
    }
}

fn name_of(part: Role) -> &'static str {
    match part {
        Role::Preamble => "preamble",
        Role::Trailer => "trailer",
        _ => "wrapper",
    }
}

impl Save {
    /// The codec that opened this save, or read it from version 2 of the JSON form.
    pub fn codec(&self) -> Option<&Codec> {
        self.decoded.as_ref().map(|decoded| &decoded.codec)
    }

    /// The names of the packs that applied when a [`Codec`] opened this save.
    pub fn packs(&self) -> impl Iterator<Item = &'static str> {
        self.decoded.iter().flat_map(|decoded| decoded.packs.iter().copied())
    }

    /// Why layouts did not fit when a [`Codec`] opened this save. Each error has the path down to the field that
    /// failed. Inside a property, its offset counts from the start of that value. Only the first 100 are kept.
    pub fn misfits(&self) -> &[Error] {
        self.decoded.as_ref().map_or(&[], |decoded| &decoded.misfits)
    }

    /// Replaces everything after the properties. That includes the four zero bytes that a stock class ends with,
    /// and a member `trailer` that a pack has decoded.
    pub fn set_trailer(&mut self, bytes: impl Into<Vec<u8>>) {
        if self.front.body_form() != BodyForm::Sized
            && self.decoded.as_mut().and_then(|decoded| decoded.trailer.take()).is_some()
        {
            self.remove_part(Role::Trailer);
        }
        self.sizes.trailer.clear();
        self.body.object_mut().trailer = bytes.into();
    }

    /// How many bytes nothing explains: the [opaque](crate::Census::opaque_bytes) ones, the fields that a layout
    /// only keeps, and a game's own bytes around the save. Plain byte arrays are counted by [`census`](Self::census).
    pub fn undecoded_bytes(&self) -> usize {
        self.census().opaque_bytes
            + self.short_prefix().len()
            + KeptBytes::below(self.properties()).unknown_fields
    }

    pub(super) fn identity(&self) -> Identity<'_> {
        self.front.identity(self.wrapper.kind())
    }

    pub(super) fn has_parts(&self) -> bool {
        self.properties().iter().any(|member| member.tag.role.is_some_and(Role::is_a_part))
    }

    pub(crate) fn part(&self, role: Role) -> Option<&Value> {
        self.properties().iter().find(|member| member.tag.role == Some(role)).map(Property::value)
    }

    /// A part that has no fields is not shown.
    pub(super) fn put_part(&mut self, role: Role, view: Value) {
        if view.contents().is_empty() {
            return;
        }
        let member = Property::with_tag(Tag::of_field(name_of(role), view_type(), role), view);
        let position = if role == Role::Preamble { 0 } else { self.properties().len() };
        edit(&mut self.properties_mut().items, |items| items.insert(position, member));
    }

    pub(super) fn remove_part(&mut self, role: Role) {
        if self.part(role).is_some() {
            self.properties_mut().retain(|member| member.tag.role != Some(role));
        }
    }

    /// Writes a file that is one layout.
    pub(super) fn write_as_one_layout(&self, frame: &LayoutFrame, writer: &mut Writer<'_>) -> Result<()> {
        let fields = self.properties().iter().filter(|member| !member.tag.role.is_some_and(Role::is_a_part));
        frame.write(&Value::Struct(fields.cloned().collect::<Properties>()), writer)
    }

    /// Refuses a member that stands for a part which this save does not have, or has twice. It would not be written.
    pub(super) fn require_a_place_for_each_part(&self) -> Result<()> {
        let mut free = vec![
            self.front.preamble().map(|_| Role::Preamble),
            self.decoded.as_ref().and_then(|decoded| decoded.trailer.as_ref()).map(|_| Role::Trailer),
            self.wrapper.own().map(|_| Role::Wrapper),
        ];
        for member in self.properties().iter().filter(|member| member.tag.role.is_some_and(Role::is_a_part)) {
            let Some(place) = free.iter().position(|role| *role == member.tag.role) else {
                let message = "this is a part of another save, and this one has no layout to write it with";
                return Err(Error::new(ErrorKind::Refused, message).in_field(member.name()));
            };
            free.remove(place);
        }
        Ok(())
    }
}

/// Bytes in a decoded tree that a count of its byte arrays would get wrong.
#[derive(Default)]
pub(super) struct KeptBytes {
    pub unknown_fields: usize,
    pub name_tables: usize,
    /// What lies around the lists in a byte array, unless it is only zeros.
    pub gaps: usize,
}

impl KeptBytes {
    pub fn below(root: &Properties) -> Self {
        let mut kept = Self::default();
        kept.add(root.contents());
        kept
    }

    fn add(&mut self, contents: Contents<'_>) {
        contents.for_each_unpacked(|child| match (child.tag.and_then(|tag| tag.role), child.value) {
            (Some(Role::Unknown), bytes) if bytes.as_array().is_some() => {
                self.unknown_fields += bytes.census().byte_array_bytes
            }
            (Some(Role::Names), bytes) => self.name_tables += bytes.census().byte_array_bytes,
            (_, value) => {
                if let Value::Nested(nested) = value {
                    let gaps =
                        nested.frame.kept_bytes().into_iter().filter(|gap| has_unexplained_bytes(gap, &[]));
                    self.gaps += gaps.map(<[u8]>::len).sum::<usize>();
                }
                self.add(value.contents());
            }
        });
    }
}

impl fmt::Debug for Decoded {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Decoded").field(&self.packs).finish()
    }
}

impl fmt::Debug for Preamble {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple(self.frame.layout.name).field(&self.view).finish()
    }
}
