//! Goes through a tree, and replaces each byte array and struct that is understood by its content.

use super::labels::Labels;
use super::{Blob, compressed, lists};
use crate::container::Inflater;
use crate::error::Error;
use crate::limits::Limits;
use crate::pack::Pack;
use crate::property::walk::Edge;
use crate::property::{Nested, Properties, Property, Tag, Value};
use crate::version::Versions;
use crate::wire::{Memory, Reader, Writer};
use std::sync::Arc;

/// How far an expansion goes into what packs have decoded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// It stops at every layout, as [`Save::expand`](crate::Save::expand) does.
    UpToLayouts,
    /// It leaves out the members that stand for a preamble, a trailer or a wrapper.
    AllButParts,
    Everything,
}

/// What an expansion did.
#[derive(Default)]
pub(crate) struct Expansion {
    /// How many values were decoded.
    pub count: usize,
    /// Whether one of them lies in a preamble, a trailer or a wrapper.
    pub has_changed_a_part: bool,
    pub misfits: Vec<Error>,
    /// Two packs that claim one property.
    pub conflict: Option<Error>,
}

pub(crate) struct Expander<'a> {
    pub(super) packs: &'a [&'a Pack],
    pub(super) reach: Reach,
    /// What is left of each limit at the current place.
    pub(super) limits: Limits,
    pub(super) memory: Memory,
    pub(super) caches: super::layouts::Caches,
    inflater: Inflater,
    /// The properties on the way here.
    pub(super) above: Vec<Arc<Tag>>,
    pub(super) labels: Labels<'a>,
    pub(super) done: Expansion,
}

impl<'a> Expander<'a> {
    pub fn run(
        properties: &mut Properties,
        versions: &Versions,
        limits: Limits,
        packs: &'a [&'a Pack],
        reach: Reach,
    ) -> Expansion {
        let mut expander = Self {
            packs,
            reach,
            limits,
            memory: Memory::default(),
            caches: Default::default(),
            inflater: Inflater::default(),
            above: Vec::new(),
            labels: Labels::for_packs(packs),
            done: Expansion::default(),
        };
        expander.memory.named_layouts.layouts =
            packs.iter().flat_map(|pack| pack.structures.clone()).collect();
        expander.list(properties, versions);
        expander.done
    }

    fn list(&mut self, properties: &mut Properties, versions: &Versions) {
        self.deeper(1, |this| {
            let mut choices = Vec::new();
            let outside = this.labels.mark();
            this.labels.enter_list(properties);
            for position in 0..properties.len() {
                let is_a_part = properties.items[position].tag.role.is_some_and(|role| role.is_a_part());
                if is_a_part && this.reach != Reach::Everything {
                    continue;
                }
                let count = this.done.count;
                let misfits = this.done.misfits.len();
                if !this.apply_layouts(properties, position, versions, &mut choices) {
                    this.property(&mut properties.items[position], versions);
                }
                this.done.has_changed_a_part |= is_a_part && this.done.count > count;
                this.locate_misfits(misfits, Edge::Member(position), Some(&properties.items[position].tag));
            }
            this.labels.leave(outside);
        });
    }

    fn property(&mut self, property: &mut Property, versions: &Versions) {
        // The bytes of a layout's own field are not an array of the save.
        let bytes = bytes_in(property).filter(|_| property.tag.role.is_none());
        if let Some(nested) =
            bytes.and_then(|bytes| self.deeper(1, |this| this.blob(bytes, versions))).flatten()
        {
            property.value = Value::Nested(Box::new(nested));
            self.done.count += 1;
        }
        let layout = property.tag.layout;
        if layout.recurses() || layout.is_open() || matches!(property.value, Value::Nested(_)) {
            self.inside(&property.tag, &mut property.value, versions);
        }
    }

    pub(super) fn inside(&mut self, tag: &Arc<Tag>, value: &mut Value, versions: &Versions) {
        self.above.push(tag.clone());
        self.value(value, versions);
        self.above.pop();
    }

    fn value(&mut self, value: &mut Value, versions: &Versions) {
        // The depth is charged as writing will charge it, so that whatever is expanded can be written.
        let levels = match value {
            Value::Struct(properties) => return self.list(properties, versions),
            // Whatever decoded this blob has been through it, under the blob's own versions.
            Value::Nested(nested) if nested.frame.layout().is_some() => return,
            // A set's element is a key, and a key is known by its bytes, so none is expanded.
            Value::Set(_) => return,
            Value::Map(_) => 2,
            _ => 1,
        };
        self.deeper(levels, |this| {
            let outside = this.labels.mark();
            value.contents_mut().for_each_unpacked(|child| match child.edge {
                Edge::Removed(_) => {}
                Edge::Key(_) => this.labels.enter_entry(child.value),
                edge => {
                    let misfits = this.done.misfits.len();
                    this.value(child.value, versions);
                    this.locate_misfits(misfits, edge, None);
                    this.labels.leave(outside);
                }
            });
        });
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

    /// A blob is accepted only if its decoded form encodes to the same bytes.
    #[inline(never)]
    fn blob(&mut self, bytes: &[u8], versions: &Versions) -> Option<Nested> {
        let inflated = compressed::inflate(bytes, &mut self.limits, &mut self.inflater);
        // Compressed bytes are reused, so it is the inflated ones that must match.
        let plain = inflated.as_deref().unwrap_or(bytes);
        let mut reader = Reader::new(plain, versions).with_limits(self.limits);
        let (lists, content) = reader.with_memory(&mut self.memory, lists::Lists::find)?;
        let compressed = inflated
            .is_some()
            .then(|| compressed::Compressed { lists: lists.clone(), original: lists::Bytes(bytes.to_vec()) });

        let nested = Blob::Lists(lists).holding(content);
        let encoded = nested.frame.encode(&nested, &mut Writer::new(versions).with_limits(self.limits));
        encoded.ok().filter(|encoded| encoded == plain)?;
        Some(match compressed {
            Some(compressed) => Blob::Compressed(compressed).holding(nested.content),
            None => nested,
        })
    }
}

/// The bytes of a byte array that is not empty.
pub(super) fn bytes_in(property: &Property) -> Option<&[u8]> {
    property.bytes().filter(|bytes| !bytes.is_empty())
}
