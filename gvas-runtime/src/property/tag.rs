//! A property's name and type, whichever generation of tag they came from.

use super::tag_codec::Encoded;
use super::tag_record::{self as record, Extension};
use super::{Form, Kind, PropertyType};
use crate::guid::Guid;
use crate::wire::FString;
use std::fmt;

/// What stands in front of a value. Properties that have the same tag share one.
///
/// A tag that moves to a save of another generation is encoded afresh, or refused if it says too
/// little for that generation.
#[derive(Clone)]
pub struct Tag {
    pub(crate) name: FString,
    pub(crate) ty: PropertyType,
    /// UE 5.4 can state index 0 or leave it out.
    pub(crate) index: Option<i32>,
    pub(crate) guid: Option<Guid>,
    pub(crate) extension: Option<Extension>,
    /// A UE 5.4 tag's flags, less those that the other fields and the value decide.
    pub(crate) flags: Option<u8>,
    /// The inner tag of a classic array of structs, where it is not just the array's name again.
    pub(crate) element: Option<Box<Tag>>,
    /// What the tag says about the value's layout.
    pub(crate) declared: Form,
    /// The same, with what inference added.
    pub(crate) form: Form,
    pub(crate) encoded: Encoded,
    /// Two facts about `declared` that every read and write asks for.
    pub(crate) is_open: bool,
    pub(crate) needs_probe: bool,
}

impl Tag {
    /// A tag with index 0.
    pub fn new(name: impl Into<FString>, ty: PropertyType) -> Self {
        let (name, form, encoded) = (name.into(), Form::declared(&ty, None), Encoded::default());
        Self {
            name,
            ty,
            index: None,
            guid: None,
            extension: None,
            flags: None,
            element: None,
            declared: form,
            form,
            encoded,
            is_open: false,
            needs_probe: false,
        }
    }

    /// This tag for another element of a fixed C array.
    #[must_use]
    pub fn with_index(self, index: i32) -> Self {
        Self { index: Some(index).filter(|&index| index != 0), encoded: Encoded::default(), ..self }
    }

    /// The name as the file spells it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name without a Blueprint suffix.
    pub fn base_name(&self) -> &str {
        base_name(&self.name)
    }

    /// The type, as far as the file states it.
    pub fn property_type(&self) -> &PropertyType {
        &self.ty
    }

    /// The position in a fixed C array; otherwise 0.
    pub fn index(&self) -> i32 {
        self.index.unwrap_or(0)
    }

    /// The GUID of a Blueprint variable.
    pub fn guid(&self) -> Option<Guid> {
        self.guid
    }

    /// Whether a struct type in this container was guessed from its width. The bytes are kept either
    /// way, but a GUID may really be a colour; typed access reads it as the type that is asked for.
    pub fn is_inferred(&self) -> bool {
        self.declared
            .0
            .iter()
            .zip(self.form.0)
            .any(|sides| matches!(sides, (Kind::AnyStruct, Kind::Native(..))))
    }

    pub(crate) fn is_named(&self, name: &str, index: i32) -> bool {
        self.name.utf8().eq_ignore_ascii_case(name.as_bytes()) && self.index() == index
    }

    /// Works the form out again after the type or the flags have changed.
    pub(crate) fn declare(&mut self) {
        let is_skipped = self.flags.is_some_and(|flags| flags & record::SKIPPED != 0);
        let is_experimental = matches!(
            self.extension,
            Some(Extension::Override(logic) | Extension::ReservedAndOverride(logic)) if logic.experimental.get()
        );
        let mut declared = Form::declared(&self.ty, self.flags);
        if (is_skipped || is_experimental) && declared.kind() != Kind::Bool {
            declared = Form::UNKNOWN;
        }
        if declared != self.declared {
            (self.declared, self.form) = (declared, declared);
        }
    }
}

/// Strips a Blueprint member's `_<number>_<32 hex digits>`.
pub(crate) fn base_name(name: &str) -> &str {
    let is_hash = |text: &str| text.len() == 32 && text.bytes().all(|digit| digit.is_ascii_hexdigit());
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit());
    let stem =
        name.rsplit_once('_').filter(|(_, hash)| is_hash(hash)).and_then(|(stem, _)| stem.rsplit_once('_'));
    stem.filter(|(base, number)| !base.is_empty() && is_number(number)).map_or(name, |(base, _)| base)
}

impl fmt::Debug for Tag {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}#{}: {}", self.name, self.index(), self.ty)
    }
}
