//! Copies a property list, without what is damaged.

use super::repair::{Repair, Window};
use crate::error::{ErrorKind, Result};
use crate::path::Step;
use crate::property::list::infer::resolve;
use crate::property::list::{Prediction, find_tag, read_property};
use crate::property::tag::record::NATIVE;
use crate::property::{
    InstanceHead, Kind, TERMINATOR, Tag, Value, ValueLayout, looks_like_tag, starts_with_a_list,
};
use crate::wire::support::peek;

/// A tag and the place of its value.
#[derive(Clone, Copy)]
pub struct PropertyAt<'t, 'a> {
    pub tag: &'t Tag,
    pub name: &'a [u8],
    pub at: usize,
    pub value_at: usize,
    pub window: Window,
}

/// What became of a value.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    /// It is in the copy, whole or repaired.
    Copied,
    /// It does not decode, but nothing shows that damage is the cause.
    NotUnderstood,
    Damaged,
}

impl<'a> Repair<'a> {
    /// Copies the list at `at`, whose property is named `parent`, and terminates the copy. Returns where
    /// the original ends, if its terminator was found.
    pub fn list(&mut self, mut at: usize, window: Window, parent: &'a [u8]) -> Result<Option<usize>> {
        let end = self.nested(at, |repair| {
            while !repair.bytes(at, window).starts_with(TERMINATOR) {
                match repair.member_or_gap(at, window, parent)? {
                    Some(next) => at = next,
                    None => return Ok(None),
                }
            }
            Ok(Some(at + TERMINATOR.len()))
        })?;
        self.output.extend(TERMINATOR);
        Ok(end)
    }

    /// Returns where the list goes on.
    fn member_or_gap(&mut self, at: usize, window: Window, parent: &'a [u8]) -> Result<Option<usize>> {
        let (Some((tag, stated_end)), Some(name)) = (self.tag(at, window)?, self.name(at, window)) else {
            return self.gap(at, at + 1, window, parent);
        };
        let value_at = at + tag.spans.value_at;
        let end = self.true_end(&tag, value_at, stated_end, window)?;
        let step = Step::Name { name: tag.base_name().into(), index: tag.index(), occurrence: None };
        let member = PropertyAt { tag: &tag, name, at, value_at, window: window.until(end) };
        let fits = end < window.end;
        let is_copied = self.within(step, |repair| {
            let is_copied = fits && repair.property(member)?;
            if !is_copied {
                let reason =
                    if fits && end > window.limit { "the value is cut" } else { "the value is damaged" };
                repair.lose(at, fits.then(|| end - at), reason)?;
            } else if end != stated_end {
                repair.warn("its size was wrong, and is put right")?;
            }
            if is_copied
                && (tag.name.has_a_stray_byte()
                    || tag.ty.parameters.iter().any(|named| named.name.has_a_stray_byte()))
            {
                repair.warn("its name or its type has a stray byte, so the game will not know it")?;
            }
            Ok(is_copied)
        })?;
        if is_copied {
            self.parents.entry(name).or_default().insert(parent);
        }
        if is_copied || (fits && (end == window.limit || starts_with_a_list(self.bytes(end, window)))) {
            return Ok(Some(end));
        }
        if fits && end > window.limit {
            // Tags in a cut value are not this list's. Only at the top can a wrong size pass for a cut.
            let rest = if self.path.is_empty() { self.next_members(value_at, window, parent)? } else { None };
            return Ok(Some(rest.filter(|run| run.is_closed).map_or(end, |run| run.start)));
        }
        self.gap(if fits { end } else { value_at }, value_at, window, parent)
    }

    /// Reports the loss from `at` to the first member at or after `from`, and returns that member's place.
    fn gap(&mut self, at: usize, from: usize, window: Window, parent: &[u8]) -> Result<Option<usize>> {
        let next = self.next_members(from, window, parent)?.map(|run| run.start);
        let end = next.or(window.is_exact.then(|| window.end.saturating_sub(TERMINATOR.len())));
        let size = end.map(|end| end.saturating_sub(at));
        match size {
            Some(0) if window.is_whole() && next.is_none() => {
                self.warn("its end was overwritten, and is restored")?
            }
            Some(0) => {}
            // An element has no size, and its container reports what follows it.
            None if !self.path.is_empty() => {}
            _ if next.is_none() && !window.is_whole() => {
                self.lose(at, size, "any further properties are missing")?
            }
            _ => self.lose(at, size, "properties are overwritten")?,
        }
        Ok(next)
    }

    /// A size that leads nowhere gives way to the content's own, if that leads to the next property.
    fn true_end(&self, tag: &Tag, value_at: usize, stated: usize, window: Window) -> Result<usize> {
        let leads_on = |end: usize| starts_with_a_list(self.bytes(end, window));
        if leads_on(stated) || !tag.layout.recurses() || tag.spans.inner_tag.is_some() {
            return Ok(stated);
        }
        Ok(self.measure(value_at, tag.layout, window)?.filter(|&end| leads_on(end)).unwrap_or(stated))
    }

    /// Whether a tag could start at the end of the window, so that the damage, if any, lies further on.
    pub fn is_followed(&self, window: Window) -> bool {
        let rest = self.data.get(window.end..).unwrap_or_default();
        window.is_whole() && (rest.len() < 4 || (2..=1024).contains(&peek::<i32>(rest).unsigned_abs()))
    }

    /// Whether a value that does not decode may still be whole.
    pub fn may_be_the_games_own(&self, value_at: usize, window: Window) -> bool {
        self.is_followed(window) && !self.broken.contains(&value_at)
    }

    /// Returns whether anything of the property is in the copy.
    fn property(&mut self, member: PropertyAt<'_, 'a>) -> Result<bool> {
        let PropertyAt { tag, at, value_at, window, .. } = member;
        let mark = self.mark();
        let start = self.output.len();
        self.copy(at, value_at);
        match self.value(member)? {
            Fate::Copied => self.patch_size(start + tag.spans.size_at, start + tag.spans.value_at),
            Fate::NotUnderstood if self.may_be_the_games_own(value_at, window) => {
                self.undo(&mark);
                self.copy(at, window.end);
            }
            _ => self.undo(&mark),
        }
        Ok(self.output.len() > start)
    }

    fn value(&mut self, member: PropertyAt<'_, 'a>) -> Result<Fate> {
        let PropertyAt { tag, name, value_at, window, .. } = member;
        let bytes = self.bytes(value_at, window);
        match tag.layout.kind() {
            _ if value_at == window.end => self.leaf(member),
            Kind::List => self.structure(member),
            // A game's own struct may have the name of a native one.
            Kind::Native(..) if tag.ty.struct_name().is_some() && looks_like_tag(bytes) => {
                self.structure(member)
            }
            Kind::Instanced => self.instance(value_at, window, name),
            Kind::Array | Kind::Set | Kind::Map => {
                self.spend(bytes.len() / 8)?;
                let probe =
                    || self.read(value_at, window, |reader| resolve(reader, tag, Prediction::default()));
                match window.is_whole().then(probe).flatten() {
                    Some(layout) if !layout.recurses() => self.leaf(member),
                    layout => self.container(member, layout),
                }
            }
            // A classic array of structs whose inner tag is gone.
            Kind::Unknown if tag.declared != ValueLayout::UNKNOWN && bytes.len() > 4 => Ok(Fate::Damaged),
            _ => self.leaf(member),
        }
    }

    /// A value that is copied whole or not at all.
    fn leaf(&mut self, PropertyAt { tag, at, value_at, window, .. }: PropertyAt<'_, 'a>) -> Result<Fate> {
        if !window.is_whole() {
            return Ok(Fate::Damaged);
        }
        self.spend(window.end - at)?;
        let property = self.read(at, window, |reader| {
            let found = find_tag(reader, Prediction::default())?;
            read_property(reader, found)
        });
        match property.map(|property| property.value) {
            Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
            Ok(Value::Opaque(_)) if !has_one_layout(tag.layout) => return Ok(Fate::NotUnderstood),
            Ok(Value::Opaque(_)) | Err(_) => return Ok(Fate::Damaged),
            Ok(value) => {
                if holds_a_stray_name(&value) {
                    self.warn("a name in its value has a stray byte")?;
                }
                self.copy(value_at, window.end);
            }
        }
        if !self.is_followed(window) {
            self.report.doubtful.push(self.here()?);
        }
        Ok(Fate::Copied)
    }

    fn structure(
        &mut self,
        PropertyAt { tag, name, value_at, window, .. }: PropertyAt<'_, 'a>,
    ) -> Result<Fate> {
        let bytes = self.bytes(value_at, window);
        if starts_with_a_list(bytes) {
            self.learn_list_type(tag);
        } else if !window.is_whole() {
            return Ok(Fate::Damaged);
        } else if self.may_be_the_games_own(value_at, window)
            && !self.holds_lists(tag)
            && !is_overwritten_list(bytes)
        {
            return Ok(Fate::NotUnderstood);
        }
        self.sized_list(value_at, window, name)
    }

    /// A list that fills its window, but for any bytes that the game writes after it.
    pub fn sized_list(&mut self, at: usize, window: Window, name: &'a [u8]) -> Result<Fate> {
        let start = self.output.len();
        let end = self.list(at, window, name)?;
        let is_empty = self.output.len() == start + TERMINATOR.len();
        match end {
            _ if is_empty && !self.bytes(at, window).starts_with(TERMINATOR) => return Ok(Fate::Damaged),
            Some(end) if window.is_whole() => self.copy(end, window.end),
            Some(end) if window.is_exact => {
                self.lose(end, Some(window.end - end), "the bytes after its properties are cut")?
            }
            _ => {}
        }
        Ok(Fate::Copied)
    }

    /// An instanced struct has a size of its own, after the path of its type.
    pub fn instance(&mut self, at: usize, window: Window, name: &'a [u8]) -> Result<Fate> {
        let (head, content_at) =
            self.read(at, window, |reader| (InstanceHead::read_with_size(reader), reader.position()));
        self.spend(content_at.saturating_sub(at))?;
        let Ok((head, size)) = head else { return Ok(Fate::NotUnderstood) };
        let fills_the_window = content_at.saturating_add(size.value.cast_unsigned() as usize) == window.end;
        if head.kind() != Kind::List
            || !fills_the_window
            || !starts_with_a_list(self.bytes(content_at, window))
        {
            return Ok(Fate::NotUnderstood);
        }
        let size_at = self.output.len() + size.offset - at;
        self.copy(at, content_at);
        let start = self.output.len();
        let outcome = self.nested(at, |repair| repair.sized_list(content_at, window, name))?;
        self.patch_size(size_at, start);
        Ok(outcome)
    }

    pub fn learn_list_type(&mut self, tag: &Tag) {
        if let Some(name) = struct_name(tag).filter(|name| !self.list_types.contains(*name)) {
            self.list_types.insert(name.to_owned());
        }
    }

    /// Whether the tag's structs are known to be property lists, and not to have a binary layout.
    pub fn holds_lists(&self, tag: &Tag) -> bool {
        tag.options.flags.is_some_and(|flags| flags & NATIVE == 0)
            || struct_name(tag).is_some_and(|name| self.list_types.contains(name))
    }
}

fn holds_a_stray_name(value: &Value) -> bool {
    let mut found = matches!(value, Value::Name(name) | Value::Enum(name) | Value::Object(name) if name.has_a_stray_byte());
    value.contents().for_each_unpacked(|child| found |= holds_a_stray_name(child.value));
    found
}

/// The type of a struct, or of an array's elements.
fn struct_name(tag: &Tag) -> Option<&str> {
    tag.ty.struct_name().or_else(|| tag.ty.parameters.last()?.struct_name())
}

/// Whether bytes that do not decode can only be damaged: no game has a layout of its own for these.
pub fn has_one_layout(layout: ValueLayout) -> bool {
    let varies = |kind: &Kind| {
        kind.is_open() || matches!(kind, Kind::Text | Kind::Native(..) | Kind::List | Kind::Instanced)
    };
    layout != ValueLayout::UNKNOWN && !layout.0.iter().any(varies)
}

/// One repeated byte at the start, for longer than two GUIDs, and the end of a list at the end.
fn is_overwritten_list(bytes: &[u8]) -> bool {
    bytes.ends_with(TERMINATOR)
        && bytes.get(..40).is_some_and(|start| start.iter().all(|byte| *byte == start[0]))
}
