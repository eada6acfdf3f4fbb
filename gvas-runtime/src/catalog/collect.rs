//! Builds a [`Catalog`] from a tree, and notes which member each property is.

use super::declared::LayoutsInUse;
use super::scopes::{Catalog, Place, plain_key};
use crate::property::list::infer::fitted;
use crate::property::tag::{Role, TagOptions};
use crate::property::{Properties, Property, PropertyType, Tag, Value, ValueLayout};
use crate::save::Save;
use crate::wire::FString;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

/// The catalog, and each property's position in its scope: a list's own, then those inside it.
pub(crate) struct Collected {
    pub catalog: Catalog,
    pub positions: Vec<u32>,
    layouts: LayoutsInUse,
}

impl Collected {
    /// Collects a whole save.
    pub fn of(save: &Save) -> Self {
        let mut collector = Collector::default();
        let root = collector.catalog.add_scope_of(save.class_name());
        collector.list(save.properties(), root);
        collector.finish()
    }

    /// Adds the fields that the save's layouts declare, and it does not show.
    pub fn add_declared_fields(&mut self, save: &Save) {
        std::mem::take(&mut self.layouts).declare_in(&mut self.catalog, save);
    }
}

#[derive(Default)]
pub(crate) struct Collector {
    pub catalog: Catalog,
    found: Vec<SeenMember>,
    alike: HashMap<(usize, Statement), Vec<usize>>,
    by_address: HashMap<(usize, *const Tag, ValueLayout), usize>,
    /// For each scope, the member that came first last time.
    first: Vec<Option<usize>>,
    sequence: Vec<u32>,
    lists: usize,
    layouts: LayoutsInUse,
}

/// All that a tag says, without what inference has added.
#[derive(PartialEq, Eq, Hash)]
struct Statement {
    name: FString,
    ty: PropertyType,
    options: TagOptions,
    inner_tag: Option<Box<Statement>>,
    role: Option<Role>,
    layouts: Option<[Option<&'static str>; 4]>,
}

impl Statement {
    fn of(tag: &Tag) -> Self {
        Self {
            name: tag.name.clone(),
            ty: tag.ty.clone(),
            options: tag.options.clone(),
            inner_tag: tag.element.as_deref().map(Self::of).map(Box::new),
            role: tag.role,
            layouts: tag.own_layouts.as_ref().map(|layouts| layouts.map(|layout| Some(layout?.rust_type))),
        }
    }
}

struct SeenMember {
    scope: usize,
    tag: Arc<Tag>,
    place: Place,
    /// The member that came next last time, and all that ever did.
    next: Option<usize>,
    followers: BTreeSet<usize>,
    /// The members for repeats of this tag in one list, and how many list number `list` has used.
    repeats: Vec<usize>,
    used: usize,
    list: usize,
}

impl Collector {
    pub fn list(&mut self, properties: &Properties, scope: usize) {
        self.lists += 1;
        self.first.resize(self.catalog.scopes.len(), None);
        let start = self.sequence.len();
        let mut previous = None::<usize>;
        for property in properties {
            let expected = previous.map_or(self.first[scope], |previous| self.found[previous].next);
            let member = self.member(property, scope, expected);
            match previous {
                _ if expected == Some(member) => {}
                None => self.first[scope] = Some(member),
                Some(previous) => {
                    self.found[previous].next = Some(member);
                    self.found[previous].followers.insert(member);
                }
            }
            self.sequence.push(member as u32);
            previous = Some(member);
        }
        for (offset, property) in properties.iter().enumerate() {
            self.value(&property.value, self.found[self.sequence[start + offset] as usize].place);
        }
    }

    /// Visits lists in the order in which they are exported.
    pub fn value(&mut self, value: &Value, place: Place) {
        if let Value::Nested(blob) = value
            && let Some(layout) = blob.frame.layout()
        {
            self.layouts.add(place.scope(), layout);
        }
        match value {
            Value::Struct(properties) => self.list(properties, place.scope()),
            Value::Instanced(instance) => {
                let scope = self.catalog.add_scope_of(instance.path());
                self.value(&instance.value, Place::new(ValueLayout::UNKNOWN, scope));
            }
            _ => value.contents().for_each_unpacked(|child| {
                let place = match child.edge.type_parameter() {
                    Some(0) => place.inner(),
                    Some(_) => place.map_value(),
                    None => place,
                };
                self.value(child.value, place);
            }),
        }
    }

    #[inline]
    fn member(&mut self, Property { tag, value }: &Property, scope: usize, expected: Option<usize>) -> usize {
        let layout = match value {
            Value::Opaque(_) => ValueLayout::UNKNOWN,
            _ if tag.declared.is_open() => fitted(tag, value),
            _ => tag.layout,
        };
        let is_it = |member: &usize| {
            Arc::ptr_eq(&self.found[*member].tag, tag)
                && self.found[*member].place.layout == layout
                && self.found[*member].used != usize::MAX
        };
        let first = expected.filter(is_it).unwrap_or_else(|| self.look_up(tag, layout, scope));
        let found = &mut self.found[first];
        found.used = if found.list == self.lists { found.used + 1 } else { 0 };
        found.list = self.lists;
        match found.used.checked_sub(1).map(|repeat| found.repeats.get(repeat).copied()) {
            None => first,
            Some(Some(repeat)) => repeat,
            Some(None) => {
                let repeat = self.add(tag, self.found[first].place.layout, scope);
                // A repeat is reached only through the first of its kind.
                self.found[repeat].used = usize::MAX;
                self.found[first].repeats.push(repeat);
                repeat
            }
        }
    }

    /// An empty container shows no layout of its own, so it shares a member with any that has one.
    #[inline(never)]
    fn look_up(&mut self, tag: &Arc<Tag>, layout: ValueLayout, scope: usize) -> usize {
        if let Some(member) = self.by_address.get(&(scope, Arc::as_ptr(tag), layout)) {
            return *member;
        }
        let key = (scope, Statement::of(tag));
        let is_unsettled = |layout: ValueLayout| layout == tag.declared && layout.is_open();
        let suits = |member: &usize| match self.found[*member].place.layout {
            ValueLayout::UNKNOWN => layout == ValueLayout::UNKNOWN,
            known => {
                known == layout
                    || (layout != ValueLayout::UNKNOWN && (is_unsettled(known) || is_unsettled(layout)))
            }
        };
        let member =
            self.alike.get(&key).and_then(|alike| alike.iter().copied().find(suits)).unwrap_or_else(|| {
                let member = self.add(tag, layout, scope);
                self.alike.entry(key).or_default().push(member);
                member
            });
        if !is_unsettled(layout) {
            self.found[member].place.layout = layout;
            for repeat in self.found[member].repeats.clone() {
                self.found[repeat].place.layout = layout;
            }
        }
        self.by_address.insert((scope, Arc::as_ptr(tag), layout), member);
        member
    }

    fn add(&mut self, tag: &Arc<Tag>, layout: ValueLayout, scope: usize) -> usize {
        let place = self.catalog.place_of(scope, tag, layout);
        self.layouts.add_those_of(tag, place.scopes);
        self.found.push(SeenMember {
            scope,
            tag: tag.clone(),
            place,
            next: None,
            followers: BTreeSet::new(),
            repeats: Vec::new(),
            used: 0,
            list: 0,
        });
        self.found.len() - 1
    }

    pub fn finish(mut self) -> Collected {
        let mut keys = self.keys();
        let mut positions = vec![0; self.found.len()];
        for member in self.engine_order() {
            let SeenMember { scope, tag, place, .. } = &self.found[member];
            positions[member] = self.catalog.scopes[*scope].members.len() as u32;
            let tag = if tag.layout == place.layout {
                tag.clone()
            } else {
                Arc::new(Tag::clone(tag).with_layout(place.layout))
            };
            self.catalog.add_member(*scope, Some(std::mem::take(&mut keys[member])), tag);
        }
        self.sequence.iter_mut().for_each(|member| *member = positions[*member as usize]);
        Collected { catalog: self.catalog, positions: self.sequence, layouts: self.layouts }
    }

    /// A repeated name, or a name with a second type, gets `~2` and so on. Opaque values come last.
    fn keys(&self) -> Vec<String> {
        let mut order: Vec<_> = (0..self.found.len()).collect();
        order.sort_by_key(|member| self.found[*member].place.layout == ValueLayout::UNKNOWN);
        let mut keys = vec![String::new(); order.len()];
        let mut counts = HashMap::new();
        for member in order {
            let scope = self.found[member].scope;
            let plain = plain_key(&self.found[member].tag);
            let mut key = plain.clone();
            while counts.contains_key(&(scope, key.clone())) {
                let count = counts.entry((scope, plain.clone())).or_insert(1);
                *count += 1;
                key = format!("{plain}~{count}");
            }
            counts.insert((scope, key.clone()), 1_usize);
            keys[member] = key;
        }
        keys
    }

    /// Each list omits its defaults, so the whole order is pieced together from who followed whom.
    fn engine_order(&self) -> Vec<usize> {
        let mut waiting_for = vec![0_usize; self.found.len()];
        self.found.iter().flat_map(|found| &found.followers).for_each(|follower| waiting_for[*follower] += 1);
        // Sorted so that one with nothing to wait for comes first; failing that, a cycle is cut.
        let mut queue: BTreeSet<_> =
            waiting_for.iter().enumerate().map(|(member, count)| (*count > 0, member)).collect();
        let mut order = Vec::new();
        while let Some((_, member)) = queue.pop_first() {
            order.push(member);
            for &follower in &self.found[member].followers {
                waiting_for[follower] -= 1;
                if waiting_for[follower] == 0 && queue.remove(&(true, follower)) {
                    queue.insert((false, follower));
                }
            }
        }
        order
    }
}
