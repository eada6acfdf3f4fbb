//! The parts of a save that a pack decodes around its properties: a preamble, a trailer and a wrapper.
//!
//! Each part's view stands among the top-level properties, under a tag that no file holds. So paths, JSON and every
//! other tool reach it with no code of their own. The list writer passes over it, and the save writes it in its place.

use super::body::BodyForm;
use super::{Codec, Save};
use crate::error::{Error, ErrorKind, Result};
use crate::pack::{Identity, Pack};
use crate::property::tag::Role;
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
    pub rejected: Vec<super::nested::Rejected>,
    pub notices: Vec<crate::wire::Notice>,
    /// The misfit that shows the file to be shorter than it declares.
    pub cut: Option<Error>,
    /// Whether the packs have yet to go through some of the properties.
    pub is_lazy: bool,
    /// It is false if reading the body met no byte array. Only the first expansion may rely on it.
    pub may_have_byte_arrays: bool,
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
    pub fn by(codec: &Codec) -> Self {
        Self {
            codec: codec.clone(),
            packs: Vec::new(),
            misfits: Vec::new(),
            rejected: Vec::new(),
            notices: Vec::new(),
            cut: None,
            is_lazy: false,
            may_have_byte_arrays: true,
            trailer: None,
            file: None,
        }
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
    /// The codec that opened this save. A new save has the built-in one.
    pub fn codec(&self) -> &Codec {
        &self.decoded.codec
    }

    /// The names of the packs that apply to this save.
    pub fn packs(&self) -> impl Iterator<Item = &'static str> {
        self.decoded.packs.iter().copied()
    }

    pub(crate) fn packs_in_force(&self) -> impl Iterator<Item = &Pack> {
        self.codec().packs().filter(|pack| self.decoded.packs.contains(&pack.name))
    }

    /// Why layouts did not fit. Each error has the path down to the field that failed. Inside a property, its offset
    /// counts from the start of that value. Only the first 100 are kept.
    pub fn misfits(&self) -> &[Error] {
        &self.decoded.misfits
    }

    /// Puts a save that has its parts under a codec, which has yet to go through its properties.
    pub(crate) fn adopt(&mut self, codec: &Codec) {
        let applies = |pack: &&Pack| {
            let has_the_file = self.decoded.file.as_ref().is_some_and(|file| file.layout.pack == pack.name);
            has_the_file || self.wrapper.is_of(pack.name) || pack.applies_to(&self.identity())
        };
        self.decoded.packs = codec.packs().filter(applies).map(Pack::name).collect();
        self.decoded.codec = codec.clone();
        self.decoded.is_lazy = true;
        if self.is_one_layout() {
            // Each write clones the fields into a view.
            self.body.object_mut().properties.share();
        }
        // With its true name, a struct in an old map can have a pack's layout.
        if let Some(mappings) = codec.mappings() {
            self.apply_mappings(mappings);
        }
    }

    /// Replaces everything after the properties. That includes the four zero bytes that a stock class ends with,
    /// and a member `trailer` that a pack has decoded.
    pub fn set_trailer(&mut self, bytes: impl Into<Vec<u8>>) {
        if self.front.body_form() != BodyForm::Sized && self.decoded.trailer.take().is_some() {
            self.remove_part(Role::Trailer);
        }
        self.sizes.trailer.clear();
        self.body.object_mut().trailer = bytes.into();
    }

    /// How many bytes nothing explains: the [opaque](crate::Census::opaque_bytes) ones, the fields that a layout
    /// only keeps, and a game's own bytes around the save. Plain byte arrays are counted by [`census`](Self::census).
    pub fn undecoded_bytes(&self) -> usize {
        self.census().undecoded_bytes()
    }

    /// Whether the whole file is [one layout](Pack::file) of a pack. Such a file opens only if it
    /// [encodes to](Self::encodes_to) its own bytes again.
    pub fn is_one_layout(&self) -> bool {
        self.decoded.file.is_some()
    }

    pub(crate) fn identity(&self) -> Identity<'_> {
        self.front.identity(&self.wrapper)
    }

    pub(crate) fn has_parts(&self) -> bool {
        self.properties().iter().any(|member| member.tag.role.is_some_and(Role::is_a_part))
    }

    pub(crate) fn part(&self, role: Role) -> Option<&Value> {
        self.properties().iter().find(|member| member.tag.role == Some(role)).map(Property::value)
    }

    /// A part that has no fields is not shown.
    pub(crate) fn put_part(&mut self, role: Role, view: Value) {
        if view.contents().is_empty() {
            return;
        }
        let member = Property::with_tag(Tag::of_field(name_of(role), view_type(), role), view);
        let position = if role == Role::Preamble { 0 } else { self.properties().len() };
        edit(&mut self.properties_mut().items, |items| items.insert(position, member));
    }

    /// Replaces the properties. A part that the new ones lack is kept, since the file cannot be written without it.
    pub(crate) fn replace_properties(&mut self, properties: Properties) {
        let old = std::mem::replace(self.properties_mut(), properties);
        for member in old.into_vec() {
            if let Some(role) = member.tag.role.filter(|role| role.is_a_part() && self.part(*role).is_none())
            {
                self.put_part(role, member.value);
            }
        }
    }

    pub(super) fn remove_part(&mut self, role: Role) {
        if self.part(role).is_some() {
            self.properties_mut().retain(|member| member.tag.role != Some(role));
        }
    }

    /// Writes a file that is one layout.
    pub(super) fn write_as_one_layout(&self, frame: &LayoutFrame, writer: &mut Writer<'_>) -> Result<()> {
        let mut fields = self.properties().clone();
        if self.has_parts() {
            fields.retain(|member| !member.tag.role.is_some_and(Role::is_a_part));
        }
        frame.write(&Value::Struct(fields), writer)
    }

    /// Refuses a member that stands for a part which this save does not have, or has twice. It would not be written.
    pub(super) fn require_a_place_for_each_part(&self) -> Result<()> {
        let mut free = vec![
            self.front.preamble().map(|_| Role::Preamble),
            self.decoded.trailer.as_ref().map(|_| Role::Trailer),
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
