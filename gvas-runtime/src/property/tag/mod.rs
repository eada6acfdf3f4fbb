//! A property's name and type, whichever generation of tag they came from.

mod convert;
mod decode;
mod encode;
mod field;
mod format;
mod indexed;
mod listed;
pub(crate) mod record;
mod spans;

pub(crate) use convert::TagOptions;
pub(crate) use decode::{has_inner_tags, looks_like_tag};
pub(crate) use encode::before_an_inner_tag;
pub(crate) use field::FieldTags;
pub use field::Role;
pub(crate) use format::TagFormat;
pub(crate) use indexed::{SharedTags, WrittenTags};
pub(crate) use listed::is_listed;
#[cfg(feature = "json")]
pub(crate) use listed::members_of_listed_structs;
pub(crate) use spans::{BoolAt, InnerTagSpans, TagSpans};

use super::own_layout::OwnLayouts;
use super::{Kind, PropertyType, ValueLayout};
use crate::error::Error;
use crate::guid::Guid;
use crate::wire::FString;
use record::Extension;
use std::fmt;
use std::sync::OnceLock;

/// What stands in front of a value. Properties that have the same tag share one.
///
/// A tag that moves to a save of another generation is encoded afresh, or refused if it says too
/// little for that generation.
#[derive(Clone)]
pub struct Tag {
    pub(crate) name: FString,
    pub(crate) ty: PropertyType,
    pub(crate) options: TagOptions,
    /// The inner tag of a classic array of structs, where it is not just the array's name again.
    pub(crate) element: Option<Box<Tag>>,
    /// What the tag says about the value's layout.
    pub(crate) declared: ValueLayout,
    /// The same, with what inference added.
    pub(crate) layout: ValueLayout,
    /// The format that the tag was read in or encoded for. The fields below hold only for that one.
    format: Option<TagFormat>,
    pub(crate) spans: TagSpans,
    /// The tag's bytes with every size, count and bool at zero. The derived writer makes them when
    /// the tag is first written; they are never copied from the input.
    template: OnceLock<Box<[u8]>>,
    /// Whether a value must show the writer a part of its layout that the tag leaves open.
    pub(crate) is_open: bool,
    /// Whether the value must be probed before it is decoded.
    pub(crate) needs_probe: bool,
    /// Set if no file holds this tag, because it names a field of a pack's layout.
    pub(crate) role: Option<Role>,
    /// The layouts that packs give the structs in the value.
    pub(crate) own_layouts: Option<Box<OwnLayouts>>,
}

impl Tag {
    /// A tag with index 0.
    pub fn new(name: impl Into<FString>, ty: PropertyType) -> Self {
        Self::with_options(name.into(), ty, TagOptions::default())
    }

    pub(crate) fn with_options(name: FString, ty: PropertyType, options: TagOptions) -> Self {
        let declared = declared_layout(&ty, &options);
        Self {
            name,
            ty,
            options,
            element: None,
            declared,
            layout: declared,
            format: None,
            spans: TagSpans::default(),
            template: OnceLock::new(),
            is_open: false,
            needs_probe: false,
            role: None,
            own_layouts: None,
        }
    }

    /// This tag for another element of a fixed C array.
    #[must_use]
    pub fn with_index(mut self, index: i32) -> Self {
        self.options.index = Some(index).filter(|&index| index != 0);
        Self { format: None, spans: TagSpans::default(), template: OnceLock::new(), ..self }
    }

    /// This tag with a layout that inference chose.
    pub(crate) fn with_layout(self, layout: ValueLayout) -> Self {
        Self { layout, ..self }
    }

    /// This tag for a value whose structs are views. It has no format, which makes the writer look at it.
    pub(crate) fn with_own_layouts(&self, own: OwnLayouts, mut layout: ValueLayout) -> Self {
        for (kind, _) in layout.0.iter_mut().zip(&own).filter(|(_, own)| own.is_some()) {
            *kind = Kind::List;
        }
        Self { layout, own_layouts: Some(Box::new(own)), format: None, ..self.clone() }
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
        self.options.index.unwrap_or(0)
    }

    /// The GUID of a Blueprint variable.
    pub fn guid(&self) -> Option<Guid> {
        self.options.guid
    }

    /// Whether a type was guessed from its bytes: that of a struct in this container, or that of a value with no tag. The
    /// bytes are kept either way, but a GUID may really be a colour; typed access reads it as the struct that is asked for.
    pub fn is_inferred(&self) -> bool {
        let mut sides = self.declared.0.iter().zip(self.layout.0);
        self.role == Some(Role::Guessed)
            || sides.any(|sides| matches!(sides, (Kind::AnyStruct, Kind::Native(..))))
    }

    /// The type that the value is read as, if a part of it was [guessed](Self::is_inferred).
    pub fn inferred_type(&self) -> Option<PropertyType> {
        self.is_inferred().then(|| self.layout.shown_type().unwrap_or_else(|| self.ty.clone()))
    }

    pub(crate) fn is_named(&self, name: &str, index: i32) -> bool {
        self.name.utf8().eq_ignore_ascii_case(name.as_bytes()) && self.index() == index
    }

    /// Whether it has this name, whatever its case, its Blueprint suffix and its index.
    #[inline(always)]
    pub(crate) fn is_called(&self, name: &str) -> bool {
        const DIGITS_OF_A_SUFFIX: usize = 32;
        self.name.utf8().eq_ignore_ascii_case(name.as_bytes())
            || (self.name.utf8().len() > name.len() + DIGITS_OF_A_SUFFIX
                && self.base_name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn format(&self) -> Option<TagFormat> {
        self.format
    }

    /// Puts this property in front of the path of an error that arose in its value.
    #[cold]
    pub(crate) fn locate(&self, error: Error) -> Error {
        let error = if self.index() == 0 { error } else { error.in_path(format_args!("#{}", self.index())) };
        error.in_field(self.name())
    }

    /// Works the layout out again after the type or the options have changed.
    pub(crate) fn declare(&mut self) {
        let declared = declared_layout(&self.ty, &self.options);
        if declared != self.declared {
            self.declared = declared;
            self.layout = declared;
        }
    }

    /// Records what is known once the tag has been read or written in some format.
    fn settle(&mut self, format: TagFormat, spans: TagSpans) {
        self.format = Some(format).filter(|_| self.own_layouts.is_none() && self.role.is_none());
        self.spans = spans;
        self.is_open = self.declared.is_open() && self.layout != ValueLayout::UNKNOWN;
        // A native struct or a text can turn out to have another form, and a value with lists is decoded only once.
        let may_differ = self.layout.has_natives() || self.layout.has_texts();
        self.needs_probe =
            self.is_open || (may_differ && self.layout.recurses()) || self.may_hold_a_listed_struct();
    }

    /// Whether this is an array of structs, whose value may start with an inner tag.
    pub(crate) fn is_struct_array(&self) -> bool {
        self.ty.name == "ArrayProperty"
            && self.ty.parameters.first().is_some_and(|element| element.name == "StructProperty")
    }
}

fn declared_layout(ty: &PropertyType, options: &TagOptions) -> ValueLayout {
    let layout = ValueLayout::declared(ty, options.flags);
    let is_skipped = options.flags.is_some_and(|flags| flags & record::SKIPPED != 0);
    let is_experimental = options.extension.is_some_and(Extension::is_experimental);
    // A bool's value is in its tag, so it is known even where no other value's layout is.
    if (is_skipped || is_experimental) && layout.kind() != Kind::Bool { ValueLayout::UNKNOWN } else { layout }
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
