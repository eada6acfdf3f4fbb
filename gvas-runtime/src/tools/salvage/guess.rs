//! The layout of a container's entries, where damage keeps the reader from inferring it.

use super::list::{Member, has_one_layout};
use super::repair::{Repair, Window};
use crate::error::Result;
use crate::property::{Form, Kind, Value, candidates, starts_with_a_list};
use crate::structs::NativeKind;
use crate::wire::support::peek;
use std::cmp::Reverse;

/// How many entries a candidate is tried on.
const SAMPLE: usize = 64;

/// A container of a given form. An element of an array or a set is an entry with no key.
#[derive(Clone, Copy)]
pub struct Layout {
    pub key: Option<Form>,
    pub value: Form,
    pub window: Window,
    /// `None` if the removed keys in front of the count are damaged.
    pub count_at: Option<usize>,
    pub count: usize,
    pub first: usize,
}

/// Compared field by field. A list proves itself, so it counts for more than any number of widths.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// Places where one entry with a list in it leads to another.
    links: usize,
    lists_in_first: usize,
    entries_with_lists: usize,
    has_several_entries: bool,
    /// How far the entries' width is from what the size and the count demand.
    misfit: Reverse<usize>,
}

impl Layout {
    pub fn sides(&self) -> impl Iterator<Item = Form> + use<> {
        self.key.into_iter().chain([self.value])
    }

    pub fn has_lists(&self) -> bool {
        self.sides().any(|side| side.kind() == Kind::List)
    }

    fn has_text(&self) -> bool {
        let is_path = |kind| matches!(kind, Kind::Native(NativeKind::SoftObjectPath, _));
        self.sides().any(|side| Value::string_of(side.kind()).is_some() || is_path(side.kind()))
    }
}

impl<'a> Repair<'a> {
    pub fn layout(&self, member: Member<'_, 'a>, form: Form) -> Result<Layout> {
        let Member { tag, value_at, window, .. } = member;
        let removed_keys = Form::of(form.inner().kind()).inside(Kind::Array);
        let count_at = match (form.kind(), peek::<i32>(self.bytes(value_at, window))) {
            (Kind::Array, _) => Some(value_at),
            (Kind::Map, -1) | (_, 0) => Some(value_at + 4),
            _ => self.measure(value_at, removed_keys, window)?,
        };
        let at = count_at.unwrap_or(value_at + 4);
        let key = (form.kind() == Kind::Map).then(|| Form::of(form.inner().kind()));
        let value = if key.is_some() { form.map_value() } else { form.inner() };
        let count = peek::<u32>(self.bytes(at, window)) as usize;
        Ok(Layout { key, value, window, count_at, count, first: at + 4 + tag.inner_tag_size() })
    }

    /// Where the entry at `at` ends, if it is whole.
    pub fn entry_end(&self, at: usize, layout: &Layout) -> Result<Option<usize>> {
        let mut end = at;
        for side in layout.sides() {
            let Some(next) = self.measure(end, side, layout.window)? else { return Ok(None) };
            end = next;
        }
        // Zeros read as empty strings.
        let is_blank =
            layout.window.is_whole() && layout.has_text() && self.data[at..end].iter().all(|&byte| byte == 0);
        Ok(Some(end).filter(|&end| end > at && !is_blank))
    }

    /// How many whole entries, up to `most`, follow each other from `at`, and where they end.
    pub fn entries_from(&self, mut at: usize, layout: &Layout, most: usize) -> Result<(usize, usize)> {
        for count in 0..most {
            let Some(end) = self.entry_end(at, layout)? else { return Ok((count, at)) };
            at = end;
        }
        Ok((most, at))
    }

    /// Where the first list of the entry at `at` starts.
    fn first_list(&self, at: usize, layout: &Layout) -> Result<Option<usize>> {
        match layout.key.filter(|key| key.kind() != Kind::List) {
            _ if !layout.has_lists() => Ok(None),
            Some(key) => self.measure(at, key, layout.window),
            None => Ok(Some(at)),
        }
    }

    /// The name of the first property in the entry at `at`, by which entries are recognized.
    pub fn opener(&self, at: usize, layout: &Layout) -> Result<Option<&'a [u8]>> {
        Ok(self.first_list(at, layout)?.and_then(|at| self.name(at, layout.window)))
    }

    /// The ends of up to `most` lists after `from`: the places where an entry may start.
    pub fn list_ends(&self, mut from: usize, window: Window, most: usize) -> Result<Vec<usize>> {
        let mut ends = Vec::new();
        while let Some(run) = self.next_run(from, window)?.filter(|_| ends.len() < most) {
            ends.extend(run.is_closed.then_some(run.end));
            from = run.end;
        }
        Ok(ends)
    }

    /// The layout that reads the most. `None` if the container may as well be of a layout that is not
    /// known, or if too little of it is left to tell.
    pub fn guess(&self, member: Member<'_, 'a>) -> Result<Option<Layout>> {
        let (declared, window) = (member.tag.form, member.window);
        let last = if declared.kind() == Kind::Map { 2 } else { 1 };
        let may_hold_lists = declared.is_open() || declared.recurses() || declared.has_natives();
        let starts = if may_hold_lists {
            self.list_ends(member.value_at + 4 + member.tag.inner_tag_size(), window, SAMPLE)?
        } else {
            Vec::new()
        };
        let (mut key_room, mut last_room) = ([Kind::Unknown; 4], [Kind::Unknown; 4]);
        let keys = if last == 2 { candidates(declared.0[1], &mut key_room) } else { &[Kind::Unknown] };
        let (mut best, mut best_fit) = (self.layout(member, declared)?, None);
        for &key in keys {
            for &value in candidates(declared.0[last], &mut last_room) {
                let mut form = declared;
                form.0[1] = key;
                form.0[last] = value;
                let layout = self.layout(member, form)?;
                let fit = Some(self.fit(&layout, &starts)?);
                if fit > best_fit {
                    (best, best_fit) = (layout, fit);
                }
            }
        }
        let first_list = self.first_list(best.first, &best)?.filter(|&at| self.name(at, window).is_some());
        let first_breaks_off =
            first_list.map(|at| self.run(at, window)).transpose()?.is_some_and(|run| !run.is_closed);
        let fit = best_fit.unwrap_or_default();
        let is_damaged = !self.is_followed(window)
            || has_one_layout(declared)
            || (best.has_lists() && self.holds_lists(member.tag))
            || fit.links > 0
            || first_breaks_off;
        // Any bytes can be read as entries of some width.
        let mut sides = best.sides().zip(&declared.0[1..]);
        let rests_on_width = sides.any(|(side, declared)| declared.is_open() && side.kind() != Kind::List);
        let is_credible = !rests_on_width
            || fit.links > 0
            || (best.value.kind() == Kind::List && first_list.is_some())
            || (fit.has_several_entries && fit.misfit.0 <= (window.end - member.value_at) / 3);
        Ok((is_damaged && is_credible).then_some(best))
    }

    fn fit(&self, layout: &Layout, starts: &[usize]) -> Result<Fit> {
        let (entries, end) = self.entries_from(layout.first, layout, SAMPLE.min(layout.count))?;
        let predicted = (end - layout.first).saturating_mul(layout.count) / entries.max(1);
        let misfit = Reverse(predicted.abs_diff(layout.window.end.saturating_sub(layout.first)));
        let mut fit = Fit { has_several_entries: entries > 1, misfit, ..Fit::default() };
        if !layout.has_lists() {
            return Ok(fit);
        }
        fit.entries_with_lists = entries;
        let mut at = Some(layout.first);
        for side in layout.sides() {
            let Some(side_at) = at else { break };
            fit.lists_in_first += usize::from(
                side.kind() == Kind::List && starts_with_a_list(self.bytes(side_at, layout.window)),
            );
            at = self.measure(side_at, side, layout.window)?;
        }
        for &start in [layout.first].iter().chain(starts) {
            if self.opener(start, layout)?.is_some()
                && let Some(end) = self.entry_end(start, layout)?
            {
                fit.links += usize::from(self.opener(end, layout)?.is_some());
            }
        }
        Ok(fit)
    }
}
