//! Goes through a tree, and replaces each byte array and struct that is understood by its content.

use super::choices::Chooser;
use super::labels::Labels;
use super::layouts::{Claim, Rejected, TagsWithLayouts};
use super::places::{PlaceId, Places};
use super::{ByteArray, Focus, compressed, lists};
use crate::container::Inflater;
use crate::error::Error;
use crate::limits::Limits;
use crate::pack::Pack;
use crate::property::walk::Edge;
use crate::property::{Nested, Properties, Property, Tag, Value};
use crate::version::Versions;
use crate::wire::{Memory, Reader, Writer};
use std::collections::HashMap;
use std::sync::Arc;

/// What an expansion did.
#[derive(Default)]
pub(crate) struct Expansion {
    /// How many values were decoded.
    pub count: usize,
    /// Whether one of them lies in a preamble, a trailer or a wrapper.
    pub has_changed_a_part: bool,
    pub misfits: Vec<Error>,
    /// The values that those are about.
    pub rejected: Vec<Rejected>,
    /// Two packs that claim one property.
    pub conflict: Option<Error>,
}

impl Expansion {
    /// Where a game has changed a layout, every blob of that kind is a misfit, and the first few say it all.
    pub const MOST_MISFITS: usize = 100;

    /// Adds what was done further on in the tree.
    pub(super) fn append(&mut self, later: Self) {
        self.count += later.count;
        self.misfits.extend(later.misfits);
        self.misfits.truncate(Self::MOST_MISFITS);
        self.rejected.extend(later.rejected);
        self.rejected.truncate(Self::MOST_MISFITS);
        self.conflict = self.conflict.take().or(later.conflict);
    }
}

/// What an expansion is to do.
#[derive(Clone, Copy)]
pub(crate) struct ExpansionRules<'a> {
    pub packs: &'a [&'a Pack],
    /// Whether it leaves out the members that stand for a preamble, a trailer or a wrapper.
    pub skips_parts: bool,
    /// Whether it decodes only structs.
    pub keeps_byte_arrays: bool,
    pub limits: Limits,
    /// Whether these packs have been through parts of the tree before. What they decoded then is left alone.
    pub is_resumed: bool,
}

pub(crate) struct Expander<'a> {
    pub(super) packs: &'a [&'a Pack],
    pub(super) skips_parts: bool,
    pub(super) keeps_byte_arrays: bool,
    /// What is left of each limit at the current place.
    pub(super) limits: Limits,
    /// Whether a decoded value at the current place is the work of an earlier expansion.
    pub(super) is_resumed: bool,
    /// Whether it may still share a wide container out among the cores.
    pub(super) may_share: bool,
    pub(super) memory: Memory,
    /// Whether some pack has a layout for structs.
    pub(super) has_structs: bool,
    pub(super) places: Places<'a>,
    /// The place of the property that it is inside.
    pub(super) parent: Option<PlaceId>,
    pub(super) chooser: Chooser,
    pub(super) tags_with_layouts: TagsWithLayouts,
    /// The buffer that each layout is encoded into, to compare it.
    pub(super) spare_output: Vec<u8>,
    /// Short arrays that hold no list, each with the stamp of the versions and the depth that it was searched under.
    plain_arrays: HashMap<Vec<u8>, (u64, usize)>,
    inflater: Inflater,
    pub(super) labels: Labels<'a>,
    pub(super) done: Expansion,
}

impl<'a> Expander<'a> {
    pub fn run(
        properties: &mut Properties,
        versions: &Versions,
        plan: ExpansionRules<'a>,
        focus: &Focus,
    ) -> Expansion {
        let mut expander = Self::new(plan);
        expander.list(properties, versions, focus);
        expander.done
    }

    pub(super) fn new(
        ExpansionRules { packs, skips_parts, keeps_byte_arrays, limits, is_resumed }: ExpansionRules<'a>,
    ) -> Self {
        let mut memory = Memory::default();
        memory.tags.named_layouts.layouts = packs.iter().flat_map(|pack| pack.structures.clone()).collect();
        Self {
            packs,
            skips_parts,
            keeps_byte_arrays,
            limits,
            is_resumed,
            may_share: true,
            memory,
            has_structs: packs.iter().any(|pack| pack.has_structs()),
            places: Places::default(),
            parent: None,
            chooser: Chooser::default(),
            tags_with_layouts: TagsWithLayouts::default(),
            spare_output: Vec::new(),
            plain_arrays: HashMap::new(),
            inflater: Inflater::default(),
            labels: Labels::for_packs(packs),
            done: Expansion::default(),
        }
    }

    pub(super) fn list(&mut self, properties: &mut Properties, versions: &Versions, focus: &Focus) {
        // A struct with a byte array is decoded whole or not at all.
        if self.is_resumed && properties.iter().any(|member| matches!(member.value, Value::Nested(_))) {
            return;
        }
        self.deeper(1, |this| {
            let mut choices = Vec::new();
            let outside = this.labels.mark();
            this.labels.enter_list(properties);
            for position in 0..properties.len() {
                let Property { tag, value } = &properties.items[position];
                if !this.may_decode_something_in(value) {
                    continue;
                }
                let Some(focus) = focus.child(position) else { continue };
                let is_a_part = tag.role.is_some_and(|role| role.is_a_part());
                let is_done = this.is_resumed && tag.own_layouts.is_some();
                if is_done || (is_a_part && this.skips_parts) {
                    continue;
                }
                let count = this.done.count;
                let misfits = this.done.misfits.len();
                let place = this.places.child(this.parent, tag);
                match this.apply_layouts(properties, position, place, versions, &mut choices) {
                    Claim::Settled => {}
                    Claim::Misfit => {
                        this.property(&mut properties.items[position], place, versions, &Focus::Whole)
                    }
                    Claim::None => this.property(&mut properties.items[position], place, versions, focus),
                }
                this.done.has_changed_a_part |= is_a_part && this.done.count > count;
                this.locate_misfits(misfits, Edge::Member(position), Some(&properties.items[position].tag));
            }
            this.labels.leave(outside);
        });
    }

    /// Most values are settled by this alone.
    #[inline]
    fn may_decode_something_in(&self, value: &Value) -> bool {
        match value {
            Value::Struct(_)
            | Value::Map(_)
            | Value::Nested(_)
            | Value::Instanced(_)
            | Value::Optional(_) => true,
            Value::Array(array) => self.has_structs || !array.is_empty(),
            Value::Native(_) | Value::Set(_) | Value::Opaque(_) => self.has_structs,
            _ => false,
        }
    }

    fn property(&mut self, property: &mut Property, place: PlaceId, versions: &Versions, focus: &Focus) {
        // The bytes of a layout's own field are not an array of the save.
        let bytes = bytes_in(property).filter(|_| property.tag.role.is_none() && !self.keeps_byte_arrays);
        if let Some(nested) =
            bytes.and_then(|bytes| self.deeper(1, |this| this.blob(bytes, versions))).flatten()
        {
            property.value = Value::Nested(Box::new(nested));
            self.done.count += 1;
            return self.inside_a_new_value(place, &mut property.value, versions);
        }
        let layout = property.tag.layout;
        let may_hold_more =
            layout.recurses() || layout.is_open() || matches!(property.value, Value::Nested(_));
        if may_hold_more && !property.value.contents().is_empty() && property.bytes().is_none() {
            self.inside(place, &mut property.value, versions, focus);
        }
    }

    /// Goes through all of a value that has just been decoded.
    pub(super) fn inside_a_new_value(&mut self, place: PlaceId, value: &mut Value, versions: &Versions) {
        let was_resumed = std::mem::take(&mut self.is_resumed);
        self.inside(place, value, versions, &Focus::Whole);
        self.is_resumed = was_resumed;
    }

    fn inside(&mut self, place: PlaceId, value: &mut Value, versions: &Versions, focus: &Focus) {
        let outer = self.parent.replace(place);
        self.value(value, versions, focus);
        self.parent = outer;
    }

    /// The depth is charged as writing will charge it, so that whatever is expanded can be written.
    pub(super) fn value(&mut self, value: &mut Value, versions: &Versions, focus: &Focus) {
        match value {
            Value::Struct(properties) => self.list(properties, versions, focus),
            // Whatever decoded this blob has been through it, under the blob's own versions.
            Value::Nested(nested) if nested.frame.layout().is_some() => {}
            // A set's element is a key, and a key is known by its bytes, so none is expanded.
            Value::Set(_) => {}
            Value::Map(map) => self.each(&mut map.entries, 2, focus, |this, position, entry, focus| {
                let outside = this.labels.mark();
                this.labels.enter_entry(&entry.key);
                this.child(Edge::MapValue(position), &mut entry.value, versions, focus);
                this.labels.leave(outside);
            }),
            Value::Array(array) => {
                self.each(array.unpacked_mut(), 1, focus, |this, position, element, focus| {
                    this.child(Edge::Element(position), element, versions, focus)
                })
            }
            wrapper => {
                self.deeper(1, |this| {
                    wrapper.contents_mut().for_each_unpacked(|inner| this.value(inner.value, versions, focus))
                });
            }
        }
    }

    fn child(&mut self, edge: Edge, value: &mut Value, versions: &Versions, focus: &Focus) {
        let misfits = self.done.misfits.len();
        self.value(value, versions, focus);
        self.locate_misfits(misfits, edge, None);
    }

    /// Puts a step in front of the path of each misfit from position `first` on.
    #[inline]
    fn locate_misfits(&mut self, first: usize, edge: Edge, tag: Option<&Arc<Tag>>) {
        for misfit in &mut self.done.misfits[first..] {
            *misfit = edge.locate(tag, misfit.clone());
        }
    }

    pub(super) fn deeper<R>(&mut self, levels: usize, run: impl FnOnce(&mut Self) -> R) -> Option<R> {
        self.limits.depth = self.limits.depth.checked_sub(levels)?;
        let outcome = run(self);
        self.limits.depth += levels;
        Some(outcome)
    }

    /// The lists in a byte array that no pack claims. Short arrays repeat, so each is searched only once.
    fn blob(&mut self, bytes: &[u8], versions: &Versions) -> Option<Nested> {
        const SHORT: usize = 256;
        const MOST_REMEMBERED: usize = 1024;
        if bytes.len() > SHORT {
            return self.search_for_lists(bytes, versions);
        }
        let (stamp, depth) = (versions.stamp(), self.limits.depth);
        if self.plain_arrays.get(bytes).is_some_and(|searched| searched.0 == stamp && searched.1 >= depth) {
            return None;
        }
        let found = self.search_for_lists(bytes, versions);
        if found.is_none() && self.plain_arrays.len() < MOST_REMEMBERED {
            self.plain_arrays.insert(bytes.to_vec(), (stamp, depth));
        }
        found
    }

    /// A blob is accepted only if its decoded form encodes to the same bytes.
    #[inline(never)]
    fn search_for_lists(&mut self, bytes: &[u8], versions: &Versions) -> Option<Nested> {
        let inflated = compressed::inflate(bytes, &mut self.limits, &mut self.inflater);
        // Compressed bytes are reused, so it is the inflated ones that must match.
        let plain = inflated.as_deref().unwrap_or(bytes);
        let mut reader = Reader::new(plain, versions).with_limits(self.limits);
        let (lists, content) = reader.with_memory(&mut self.memory, lists::Lists::find)?;
        let compressed = inflated.is_some().then(|| compressed::Compressed {
            lists: lists.clone(),
            original: lists::Bytes(bytes.to_vec()),
            inflated_size: plain.len(),
        });

        let nested = ByteArray::Lists(lists).holding(content);
        let encoded = nested.frame.encode(&nested, &mut Writer::new(versions).with_limits(self.limits));
        encoded.ok().filter(|encoded| encoded == plain)?;
        Some(match compressed {
            Some(compressed) => ByteArray::Compressed(compressed).holding(nested.content),
            None => nested,
        })
    }
}

/// The bytes of a byte array that is not empty.
pub(super) fn bytes_in(property: &Property) -> Option<&[u8]> {
    property.bytes().filter(|bytes| !bytes.is_empty())
}
