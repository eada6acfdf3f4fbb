//! Reads and decodes the large properties of a payload on demand, for a read straight into a struct.
//!
//! The expander normally goes through a whole tree. Here it is put at the place of each piece, and given only that.

use super::Focus;
use super::expander::{Expander, ExpansionRules};
use super::labels::Labels;
use super::places::PlaceId;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::property::list::{LargeProperty, read_shallowly};
use crate::property::{Kind, Properties, Property};
use crate::typed::{ShallowList, TakeChild, Unread};
use crate::version::Versions;
use crate::wire::{Memory, Reader};
use std::cell::{Cell, RefCell};

pub(crate) struct Source<'a> {
    payload: &'a [u8],
    versions: &'a Versions,
    limits: Limits,
    memory: RefCell<Memory>,
    expander: RefCell<Expander<'a>>,
    has_given_up: Cell<bool>,
}

/// What lies around a value.
#[derive(Clone)]
struct Surroundings<'a> {
    parent: Option<PlaceId>,
    labels: Labels<'a>,
    /// How many more levels may be opened.
    depth: usize,
}

/// The root of a payload, or a large property in it.
pub(crate) struct UnreadValue<'s, 'a> {
    source: &'s Source<'a>,
    around: Surroundings<'a>,
    what: What,
}

enum What {
    RootAt(usize),
    Property(LargeProperty),
}

impl<'a> Source<'a> {
    pub fn new(payload: &'a [u8], versions: &'a Versions, rules: ExpansionRules<'a>) -> Self {
        let mut expander = Expander::new(rules);
        expander.may_share = false;
        let (memory, has_given_up) = Default::default();
        Self { payload, versions, limits: rules.limits, memory, expander: expander.into(), has_given_up }
    }

    /// The list that starts at `start`.
    pub fn root(&self, start: usize) -> UnreadValue<'_, 'a> {
        let labels = self.expander.borrow().labels.clone();
        let around = Surroundings { parent: None, labels, depth: self.limits.depth };
        UnreadValue { source: self, around, what: What::RootAt(start) }
    }

    /// Whether the tree would have given all that was read from here.
    pub fn agrees_with_the_tree(&self) -> bool {
        let expander = self.expander.borrow();
        // A tree shares the limit on inflating out among the cores, so it can run short where this does not.
        let inflated = self.limits.inflated_bytes - expander.limits.inflated_bytes;
        let is_far_from_the_limit = inflated <= self.limits.inflated_bytes / (2 * super::shares::SHARES);
        !self.has_given_up.get() && expander.done.conflict.is_none() && is_far_from_the_limit
    }
}

impl<'s, 'a> UnreadValue<'s, 'a> {
    /// Runs `read` with a reader for what lies `levels` inside this value, and with the expander at its surroundings.
    fn run<T>(
        &self,
        levels: usize,
        read: impl FnOnce(&mut Reader<'a>, &mut Expander<'a>) -> Result<T>,
    ) -> Result<T> {
        let Source { payload, versions, limits, memory, expander, has_given_up } = self.source;
        let depth = self.around.depth.checked_sub(levels).filter(|_| !has_given_up.get());
        let outcome = depth.ok_or_else(left_to_the_tree).and_then(|depth| {
            let expander = &mut *expander.borrow_mut();
            expander.parent = self.around.parent;
            expander.labels.clone_from(&self.around.labels);
            expander.limits.depth = depth;
            let mut reader = Reader::new(payload, versions).with_limits(Limits { depth, ..*limits });
            reader.with_memory(&mut memory.borrow_mut(), |reader| read(reader, expander))
        });
        outcome.inspect_err(|_| self.give_up())
    }

    /// The property, if its value is of this kind. The expander then goes inside it.
    fn enter(&self, kind: Kind, expander: &mut Expander<'a>) -> Result<&LargeProperty> {
        match &self.what {
            What::Property(large) if large.tag.layout.kind() == kind => {
                expander.parent = Some(expander.places.child(expander.parent, &large.tag));
                Ok(large)
            }
            _ => Err(left_to_the_tree()),
        }
    }

    /// Decodes the members of a list, for which the expander has already been charged a level.
    fn decode(&self, list: &mut Properties, expander: &mut Expander<'a>) {
        expander.limits.depth += 1;
        expander.list(list, self.source.versions, &Focus::Whole);
        expander.limits.depth -= 1;
    }

    fn each_child(&self, kind: Kind, levels: usize, take: TakeChild<'_>) -> Result<()> {
        self.run(levels, |reader, expander| {
            self.enter(kind, expander)?.read_children(reader, |reader, key, mut value| {
                if expander.has_structs || reader.memory.has_met_a_byte_array {
                    let outside = expander.labels.mark();
                    key.iter().for_each(|key| expander.labels.enter_entry(key));
                    expander.value(&mut value, self.source.versions, &Focus::Whole);
                    expander.labels.leave(outside);
                }
                take(key, &value)
            })
        })
    }
}

impl Unread for UnreadValue<'_, '_> {
    fn whole(&self) -> Result<Property> {
        self.run(0, |reader, expander| {
            let What::Property(large) = &self.what else { return Err(left_to_the_tree()) };
            let mut list = Properties::from_iter([large.read_whole(reader)?]);
            self.decode(&mut list, expander);
            // A struct has been bound to the tag that the property seemed to have.
            list.into_vec()
                .pop()
                .filter(|whole| whole.tag.layout == large.tag.layout)
                .ok_or_else(left_to_the_tree)
        })
    }

    fn members(&self) -> Result<ShallowList<'_>> {
        self.run(1, |reader, expander| {
            let (mut list, large) = match self.what {
                What::RootAt(start) => reader.take(start).and_then(|_| read_shallowly(reader))?,
                What::Property(_) => self.enter(Kind::List, expander)?.read_members(reader)?,
            };
            let needs_all = expander.asks_about_siblings(&list);
            let (needed, large): (Vec<_>, Vec<_>) =
                large.into_iter().partition(|large| needs_all || expander.has_struct_layouts_for(&large.tag));
            for large in needed {
                list.items[large.position] = large.read_whole(reader)?;
            }
            let mut around = Surroundings {
                parent: expander.parent,
                labels: expander.labels.clone(),
                depth: expander.limits.depth,
            };
            around.labels.enter_list(&list);
            self.decode(&mut list, expander);
            let unread = large.into_iter().map(|large| -> (usize, Box<dyn Unread>) {
                let position = large.position;
                (
                    position,
                    Box::new(Self {
                        source: self.source,
                        around: around.clone(),
                        what: What::Property(large),
                    }),
                )
            });
            Ok(ShallowList { unread: unread.collect(), list })
        })
    }

    fn each_element(&self, take: TakeChild<'_>) -> Result<()> {
        self.each_child(Kind::Array, 1, take)
    }

    fn each_entry(&self, take: TakeChild<'_>) -> Result<()> {
        self.each_child(Kind::Map, 2, take)
    }

    fn give_up(&self) {
        self.source.has_given_up.set(true);
    }
}

/// No user sees this error.
fn left_to_the_tree() -> Error {
    Error::new(ErrorKind::Unsupported, "this value cannot be read in parts")
}
