//! Applies the layouts of packs to one property: to its byte array, or to its structs.
//!
//! A layout is read, encoded again and compared. Then the expander goes on inside its view. If that decodes
//! more, the comparison is repeated, since a field with `governs` may have put it under other versions.

use super::expander::{Expander, Expansion, bytes_in};
use crate::error::{Error, Result};
use crate::guid::Guid;
use crate::pack::{BlobRule, conflict};
use crate::property::list::{infer, write_property};
use crate::property::own_layout::{self, MOST_NESTED_LAYOUTS, OwnLayouts, misfit_in, too_many_layouts};
use crate::property::{LayoutFrame, Nested, Properties, Property, Tag, Value, ValueLayout};
use crate::version::Versions;
use crate::wire::{Reader, Writer};
use std::collections::HashMap;
use std::sync::Arc;

/// What the packs made of a property.
pub(super) enum Claim {
    /// It is decoded, or it is a blob that a pack claims, which is left to no guess.
    Settled,
    /// A pack has a layout for its structs, which does not fit.
    Misfit,
    None,
}

/// A real save has about a dozen different sets of versions among its blobs.
const MOST_SHARED_VERSIONS: usize = 32;

type OwnVersions = Vec<(Guid, i32)>;

/// The rules to try for the byte arrays of one name in one list, each with the blob's own versions.
/// Finding them goes through the siblings, so it is done once, for the first rule that has this place.
pub(super) struct Choices<'a> {
    first_at_the_place: &'a BlobRule,
    rules: Vec<(&'a BlobRule, OwnVersions)>,
}

/// Two of these caches are keyed by the address of a tag, so they keep each tag alive. A freed tag's address could be
/// used again.
#[derive(Default)]
pub(super) struct Caches<'a> {
    /// The rules whose places end in a property and its parent, under the addresses of those two tags.
    rules: HashMap<(Option<usize>, usize), Candidates<'a>>,
    /// The versions of blobs, each after the file's stamp and the blob's own entries.
    versions: Vec<(u64, OwnVersions, Arc<Versions>)>,
    /// The tag that a key names, and the same tag with layouts.
    tags: HashMap<TagKey, (Arc<Tag>, Arc<Tag>)>,
}

/// The tags of a parent and a property.
type LastTags = (Option<Arc<Tag>>, Arc<Tag>);

/// The rules that may apply at a place, after its tags.
type Candidates<'a> = (LastTags, Vec<&'a BlobRule>);

/// The address of a tag, the layout that is tried, and the Rust type of each struct.
type TagKey = (usize, ValueLayout, [Option<&'static str>; 4]);

impl<'a> Expander<'a> {
    #[inline]
    pub(super) fn apply_layouts(
        &mut self,
        list: &mut Properties,
        position: usize,
        versions: &Versions,
        choices: &mut Vec<Choices<'a>>,
    ) -> Claim {
        let property = &list.items[position];
        if self.packs.is_empty() {
            return Claim::None;
        }
        if bytes_in(property).is_none() {
            return self.apply_struct_layouts(&mut list.items[position], versions);
        }
        if self.keeps_byte_arrays {
            return Claim::None;
        }
        let Some(first) = self.blob_rules(&property.tag).next() else { return Claim::None };
        let known = choices.iter().position(|known| std::ptr::eq(known.first_at_the_place, first));
        let known = known.unwrap_or_else(|| {
            choices.push(Choices {
                first_at_the_place: first,
                rules: self.choose(list, &property.tag, versions),
            });
            choices.len() - 1
        });
        let rules = &choices[known].rules;
        self.deeper(1, |this| this.apply_blob_rules(&mut list.items[position], rules, versions));
        if rules.is_empty() { Claim::None } else { Claim::Settled }
    }

    fn blob_rules(&mut self, tag: &Arc<Tag>) -> impl Iterator<Item = &'a BlobRule> {
        let parent = self.above.last();
        let key = (parent.map(|parent| Arc::as_ptr(parent).addr()), Arc::as_ptr(tag).addr());
        let (_, candidates) = self.caches.rules.entry(key).or_insert_with(|| {
            let all = self.packs.iter().flat_map(|pack| &pack.blobs);
            let candidates = all.filter(|rule| rule.place.ends_in(parent.map(|parent| &**parent), tag));
            ((parent.cloned(), tag.clone()), candidates.collect())
        });
        candidates.iter().copied().filter(|rule| rule.place.is_at(&self.above, tag))
    }

    fn choose(
        &mut self,
        siblings: &Properties,
        tag: &Arc<Tag>,
        versions: &Versions,
    ) -> Vec<(&'a BlobRule, OwnVersions)> {
        let mut chosen: Vec<(&BlobRule, _)> = Vec::new();
        let mut rules: Vec<_> = self.blob_rules(tag).collect();
        rules.retain(|rule| rule.accepts_labels(|label| self.labels.nearest(label)));
        for rule in rules {
            let stated = rule.stated_versions(siblings, versions);
            if rule.applies(siblings, &self.versions_with(versions, &stated)) {
                chosen.push((rule, rule.with_assumptions(stated)));
            }
        }
        if chosen.iter().any(|(rule, _)| !self.is_built_in(rule.layout.pack)) {
            chosen.retain(|(rule, _)| !self.is_built_in(rule.layout.pack));
        }
        if let [(one, _), .., (other, _)] = chosen[..] {
            self.note_any_conflict(one.layout.pack, other.layout.pack, tag);
        }
        chosen
    }

    fn is_built_in(&self, pack: &str) -> bool {
        self.packs.iter().any(|known| known.name == pack && known.is_built_in)
    }

    fn note_any_conflict(&mut self, one: &str, other: &str, tag: &Tag) {
        if one != other && self.done.conflict.is_none() {
            let names: Vec<_> =
                self.above.iter().map(|tag| tag.base_name()).chain([tag.base_name()]).collect();
            self.done.conflict = Some(conflict(one, other, format_args!("`{}`", names.join("."))));
        }
    }

    fn note_misfit(&mut self, misfit: Option<Error>) {
        let has_room = self.done.misfits.len() < Expansion::MOST_MISFITS;
        self.done.misfits.extend(misfit.filter(|_| has_room));
    }

    fn versions_with(&mut self, file: &Versions, own: &OwnVersions) -> Arc<Versions> {
        let mut cached = self.caches.versions.iter();
        if let Some((.., versions)) = cached.find(|(stamp, known, _)| *stamp == file.stamp() && known == own)
        {
            return versions.clone();
        }
        let versions = Arc::new(file.with_custom(own.iter().copied()));
        // The last place is for the latest, so that the cache stays small whatever a file holds.
        self.caches.versions.truncate(MOST_SHARED_VERSIONS);
        self.caches.versions.push((file.stamp(), own.clone(), versions.clone()));
        versions
    }

    fn apply_blob_rules(
        &mut self,
        property: &mut Property,
        rules: &[(&BlobRule, OwnVersions)],
        file: &Versions,
    ) {
        let bytes = bytes_in(property).unwrap_or_default();
        let mut first_misfit = None;
        for (rule, own) in rules {
            let versions = self.versions_with(file, own);
            let is_shared = self.caches.versions.len() <= MOST_SHARED_VERSIONS;
            let combined = is_shared.then(|| (file.stamp(), versions.clone()));
            let read = |reader: &mut Reader<'_>| {
                let view = reader.window(bytes.len(), |reader| (rule.read)(reader))?;
                let frame = LayoutFrame::after(rule.layout, reader);
                Ok((view, LayoutFrame { versions: own.clone(), combined: combined.clone(), ..frame }))
            };
            let write =
                |view: &Value, frame: &LayoutFrame, writer: &mut Writer<'_>| frame.write(view, writer);
            match self.decode(&property.tag, bytes, &versions, read, write) {
                Ok((content, frame)) => {
                    property.value = Value::Nested(Box::new(Nested {
                        content,
                        frame: Arc::new(frame),
                        may_resize: false,
                    }));
                    return;
                }
                Err(cause) => first_misfit = first_misfit.or(Some(rule.layout.misfit(cause))),
            }
        }
        self.note_misfit(first_misfit);
    }

    fn apply_struct_layouts(&mut self, property: &mut Property, versions: &Versions) -> Claim {
        let Some(own) = self.struct_layouts(&property.tag) else { return Claim::None };
        let mut writer = Writer::new(versions).with_limits(self.limits);
        if write_property(property, &mut writer).is_err() {
            return Claim::Misfit;
        }
        let bytes = &writer.output[property.tag.spans.value_at..];
        let mut first_misfit = None;
        for layout in layouts_to_try(&property.tag, &own, bytes) {
            let tag = self.tag_with(&property.tag, own, layout);
            let read = |reader: &mut Reader<'_>| Ok((own_layout::read_value(reader, &tag)?, ()));
            let write = |view: &Value, (): &(), writer: &mut Writer<'_>| {
                own_layout::write_value(&*Tag::encoded_in(&tag, writer)?, view, writer)
            };
            match self.decode(&tag, bytes, versions, read, write) {
                Ok((value, ())) => {
                    *property = Property { tag, value };
                    return Claim::Settled;
                }
                Err(cause) => first_misfit = first_misfit.or(Some(misfit_in(&tag, cause))),
            }
        }
        self.note_misfit(first_misfit);
        Claim::Misfit
    }

    /// The layouts that packs give the structs of a property, by their names or by its path.
    fn struct_layouts(&mut self, tag: &Tag) -> Option<OwnLayouts> {
        if !self.packs.iter().any(|pack| pack.has_structs()) {
            return None;
        }
        // A tag with no format names a field, has its layouts already, or was read under a name table.
        let may_hold_a_struct =
            tag.declared.recurses() || tag.declared.is_open() || tag.declared.has_natives();
        if tag.format().is_none() || tag.layout == ValueLayout::UNKNOWN || !may_hold_a_struct {
            return None;
        }
        let mut own = self.memory.tags.named_layouts.of(tag);
        for (place, layout) in self.packs.iter().flat_map(|pack| &pack.placed_structures) {
            let Some(side) = place.side_in(tag).filter(|_| place.is_at(&self.above, tag)) else { continue };
            match own[side].map(|rival| (rival, self.is_built_in(rival.pack), self.is_built_in(layout.pack)))
            {
                Some((_, false, true)) => continue,
                None | Some((_, true, false)) => {}
                Some((rival, ..)) => self.note_any_conflict(rival.pack, layout.pack, tag),
            }
            own[side] = Some(*layout);
        }
        own.iter().any(Option::is_some).then_some(own)
    }

    fn tag_with(&mut self, tag: &Arc<Tag>, own: OwnLayouts, layout: ValueLayout) -> Arc<Tag> {
        let key = (Arc::as_ptr(tag).addr(), layout, own.map(|own| own.map(|own| own.rust_type)));
        let make = || (tag.clone(), Arc::new(tag.with_own_layouts(own, layout)));
        self.caches.tags.entry(key).or_insert_with(make).1.clone()
    }

    /// The view of `bytes`, with all decoded that is inside it, and its frame `F`.
    fn decode<F>(
        &mut self,
        tag: &Arc<Tag>,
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
        let compare = |view: &Value, frame: &F| {
            let mut writer = Writer::new(versions).with_limits(limits);
            write(view, frame, &mut writer)?;
            LayoutFrame::require_same(&writer.output, bytes)
        };

        let (mut view, frame) = read(self)?;
        compare(&view, &frame)?;
        self.done.count += 1;
        let count = self.done.count;
        self.memory.tags.named_layouts.nested += 1;
        self.inside_a_new_value(tag, &mut view, versions);
        self.memory.tags.named_layouts.nested -= 1;
        if self.done.count == count || compare(&view, &frame).is_ok() {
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
