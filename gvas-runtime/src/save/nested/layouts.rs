//! Applies the layouts of packs to one property: to its byte array, or to its structs.
//!
//! A layout is read, encoded again and compared. Then the expander goes on inside its view. If that decodes
//! more, the comparison is repeated, since a field with `governs` may have put it under other versions.

use super::choices::{Choice, ChoicesOfAList};
use super::expander::{Expander, Expansion, bytes_in};
use super::places::PlaceId;
use crate::address_map::AddressMap;
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::pack::conflict;
use crate::property::list::{infer, write_property};
use crate::property::own_layout::{self, MOST_NESTED_LAYOUTS, OwnLayouts, misfit_in, too_many_layouts};
use crate::property::{LayoutFrame, Nested, Properties, Property, Tag, Value, ValueLayout};
use crate::version::Versions;
use crate::wire::{FString, Reader, Writer};
use std::sync::Arc;

/// What the packs made of a property.
pub(super) enum Claim {
    /// It is decoded, or it is a blob that a pack claims, which is left to no guess.
    Settled,
    /// A pack has a layout for its structs, which does not fit.
    Misfit,
    None,
}

/// A value that did not fit its layout. With this, `explain` can show how far that came.
#[derive(Clone)]
pub(crate) struct Rejected {
    pub name: FString,
    pub bytes: Digest,
    pub layout: RejectedLayout,
}

#[derive(Clone)]
pub(crate) enum RejectedLayout {
    OfABlob(Arc<LayoutFrame>),
    /// The tag has the layouts.
    OfStructs(Arc<Tag>),
}

/// The tag of a place with the layouts of its structs, for each layout of its value that has been tried.
pub(super) type TagsWithLayouts = AddressMap<(PlaceId, ValueLayout), Arc<Tag>>;

impl<'a> Expander<'a> {
    #[inline]
    pub(super) fn apply_layouts(
        &mut self,
        list: &mut Properties,
        position: usize,
        place: PlaceId,
        versions: &Versions,
        earlier: &mut ChoicesOfAList<'a>,
    ) -> Claim {
        if bytes_in(&list.items[position]).is_none() {
            return match self.has_structs {
                true => self.apply_struct_layouts(&mut list.items[position], place, versions),
                false => Claim::None,
            };
        }
        if self.keeps_byte_arrays {
            return Claim::None;
        }
        match self.choices_at(place, list, versions, earlier) {
            Some(choices) if !choices.is_empty() => {
                self.deeper(1, |this| this.apply_blob_layouts(&mut list.items[position], place, &choices));
                Claim::Settled
            }
            _ => Claim::None,
        }
    }

    pub(super) fn is_built_in(&self, pack: &str) -> bool {
        self.packs.iter().any(|known| known.name == pack && known.is_built_in)
    }

    pub(super) fn note_any_conflict(&mut self, one: &str, other: &str, place: PlaceId) {
        if one != other && self.done.conflict.is_none() {
            let tags = self.places.path_to(Some(place));
            let names: Vec<_> = tags.iter().map(|tag| tag.base_name()).collect();
            self.done.conflict = Some(conflict(one, other, format_args!("`{}`", names.join("."))));
        }
    }

    fn note_misfit(&mut self, tag: &Tag, bytes: &[u8], misfit: Option<(Error, RejectedLayout)>) {
        if let Some((misfit, layout)) = misfit.filter(|_| self.done.misfits.len() < Expansion::MOST_MISFITS) {
            self.done.misfits.push(misfit);
            self.done.rejected.push(Rejected { name: tag.name.clone(), bytes: Digest::of(bytes), layout });
        }
    }

    fn apply_blob_layouts(&mut self, property: &mut Property, place: PlaceId, choices: &[Choice<'_>]) {
        let bytes = bytes_in(property).unwrap_or_default();
        let mut first_misfit = None;
        for Choice { rule, versions, frame, .. } in choices {
            let read = |reader: &mut Reader<'_>| {
                let view = reader.window(bytes.len(), |reader| (rule.read)(reader))?;
                let frame = match std::mem::take(&mut reader.scope.streams) {
                    streams if streams.is_empty() => frame.clone(),
                    streams => Arc::new(LayoutFrame { streams, ..LayoutFrame::clone(frame) }),
                };
                Ok((view, frame))
            };
            let write =
                |view: &Value, frame: &Arc<LayoutFrame>, writer: &mut Writer<'_>| frame.write(view, writer);
            match self.decode(place, bytes, versions, read, write) {
                Ok((content, frame)) => {
                    property.value = Value::Nested(Box::new(Nested { content, frame, may_resize: false }));
                    return;
                }
                Err(cause) => first_misfit = first_misfit.or(Some((rule, frame, cause))),
            }
        }
        let misfit = first_misfit
            .map(|(rule, frame, cause)| (rule.layout.misfit(cause), RejectedLayout::OfABlob(frame.clone())));
        self.note_misfit(&property.tag, bytes, misfit);
    }

    #[inline]
    fn apply_struct_layouts(
        &mut self,
        property: &mut Property,
        place: PlaceId,
        versions: &Versions,
    ) -> Claim {
        if self.places.get(place).structs.is_none() {
            self.places.get(place).structs = Some(self.struct_layouts(&property.tag, place).map(Box::new));
        }
        match &self.places.get(place).structs {
            Some(Some(own)) => {
                let own = **own;
                self.decode_structs(property, own, place, versions)
            }
            _ => Claim::None,
        }
    }

    #[inline(never)]
    fn decode_structs(
        &mut self,
        property: &mut Property,
        own: OwnLayouts,
        place: PlaceId,
        versions: &Versions,
    ) -> Claim {
        let mut writer = Writer::new(versions).with_limits(self.limits);
        if write_property(property, &mut writer).is_err() {
            return Claim::Misfit;
        }
        let bytes = &writer.output[property.tag.spans.value_at..];
        let mut first_misfit = None;
        for layout in layouts_to_try(&property.tag, &own, bytes) {
            let make = || Arc::new(property.tag.with_own_layouts(own, layout));
            let tag = self.tags_with_layouts.entry((place, layout)).or_insert_with(make).clone();
            let read = |reader: &mut Reader<'_>| Ok((own_layout::read_value(reader, &tag)?, ()));
            let write = |view: &Value, (): &(), writer: &mut Writer<'_>| {
                own_layout::write_value(&*Tag::encoded_in(&tag, writer)?, view, writer)
            };
            match self.decode(place, bytes, versions, read, write) {
                Ok((value, ())) => {
                    *property = Property { tag, value };
                    return Claim::Settled;
                }
                Err(cause) => {
                    first_misfit =
                        first_misfit.or(Some((misfit_in(&tag, cause), RejectedLayout::OfStructs(tag))))
                }
            }
        }
        self.note_misfit(&property.tag, bytes, first_misfit);
        Claim::Misfit
    }

    pub(super) fn has_struct_layouts_for(&mut self, tag: &Arc<Tag>) -> bool {
        let place = self.places.child(self.parent, tag);
        self.has_structs && self.struct_layouts(tag, place).is_some()
    }

    /// The layouts that packs give the structs of a property, by their names or by its path.
    fn struct_layouts(&mut self, tag: &Tag, place: PlaceId) -> Option<OwnLayouts> {
        // A tag with no format names a field, has its layouts already, or was read under a name table.
        let may_hold_a_struct =
            tag.declared.recurses() || tag.declared.is_open() || tag.declared.has_natives();
        if tag.format().is_none() || tag.layout == ValueLayout::UNKNOWN || !may_hold_a_struct {
            return None;
        }
        let mut own = self.memory.tags.named_layouts.of(tag);
        for (path, layout) in self.packs.iter().flat_map(|pack| &pack.placed_structures) {
            let Some(side) = path.side_in(tag).filter(|_| self.places.is_at(place, path)) else { continue };
            match own[side].map(|rival| (rival, self.is_built_in(rival.pack), self.is_built_in(layout.pack)))
            {
                Some((_, false, true)) => continue,
                None | Some((_, true, false)) => {}
                Some((rival, ..)) => self.note_any_conflict(rival.pack, layout.pack, place),
            }
            own[side] = Some(*layout);
        }
        own.iter().any(Option::is_some).then_some(own)
    }

    /// The view of `bytes`, with all decoded that is inside it, and its frame `F`.
    fn decode<F>(
        &mut self,
        place: PlaceId,
        bytes: &[u8],
        versions: &Versions,
        read: impl Fn(&mut Reader<'_>) -> Result<(Value, F)>,
        write: impl Fn(&Value, &F, &mut Writer<'_>) -> Result<()>,
    ) -> Result<(Value, F)> {
        if self.memory.tags.named_layouts.nested == MOST_NESTED_LAYOUTS {
            return Err(too_many_layouts());
        }
        let limits = self.limits;
        let read = |this: &mut Self| {
            let mut reader = Reader::new(bytes, versions).with_limits(this.limits);
            let outcome = reader.with_memory(&mut this.memory, &read);
            this.limits = *reader.limits();
            outcome
        };
        let compare = |this: &mut Self, view: &Value, frame: &F| {
            let mut writer = Writer::new(versions).with_limits(limits);
            writer.output = std::mem::take(&mut this.spare_output);
            writer.output.clear();
            let outcome = write(view, frame, &mut writer);
            this.spare_output = writer.output;
            outcome.and_then(|()| LayoutFrame::require_same(&this.spare_output, bytes))
        };

        self.memory.has_met_a_byte_array = false;
        let (mut view, frame) = read(self)?;
        compare(self, &view, &frame)?;
        self.done.count += 1;
        if !self.has_structs && !self.memory.has_met_a_byte_array {
            return Ok((view, frame));
        }
        let count = self.done.count;
        self.memory.tags.named_layouts.nested += 1;
        self.inside_a_new_value(place, &mut view, versions);
        self.memory.tags.named_layouts.nested -= 1;
        if self.done.count == count || compare(self, &view, &frame).is_ok() {
            Ok((view, frame))
        } else {
            read(self)
        }
    }
}

/// An old map may leave the type of its other side open too, and then each candidate is tried for that.
fn layouts_to_try(tag: &Tag, own: &OwnLayouts, bytes: &[u8]) -> Vec<ValueLayout> {
    let Some(open) = (0..own.len()).find(|&side| own[side].is_none() && tag.declared.0[side].is_open())
    else {
        return vec![tag.layout];
    };
    let with = |kind| {
        let mut layout = tag.layout;
        layout.0[open] = kind;
        layout
    };
    // An empty container shows no type, and must not get a guess.
    let declared = tag.declared.0[open];
    let is_empty = infer::is_an_empty_container(bytes, tag.declared);
    is_empty.then_some(declared).into_iter().chain(infer::candidates(declared)).map(with).collect()
}
