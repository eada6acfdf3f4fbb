//! The layout of a container's entries, where damage keeps the reader from inferring it.

use super::list::{PropertyAt, has_one_layout};
use super::repair::{Repair, Window};
use crate::error::Result;
use crate::property::head::empty_container;
use crate::property::list::infer::candidates;
use crate::property::list::{Probe, skip_head};
use crate::property::{Kind, Value, ValueContext, ValueLayout, starts_with_a_list};
use crate::structs::NativeKind;
use crate::wire::support::peek;
use std::cmp::Reverse;

/// How many entries a candidate is tried on.
const SAMPLE: usize = 64;
const COUNT: usize = size_of::<i32>();

/// A container of a given layout. An element of an array or a set is an entry with no key.
#[derive(Clone, Copy)]
pub struct Container {
    pub key: Option<ValueLayout>,
    pub value: ValueLayout,
    pub window: Window,
    /// Whether the removed keys in front of the count are damaged.
    pub has_damaged_head: bool,
    pub count_at: usize,
    pub count: usize,
    pub first: usize,
}

/// Compared field by field. Random bytes do not parse as a list, so one list counts for more than any number of widths.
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

impl Container {
    pub fn sides(&self) -> impl Iterator<Item = ValueLayout> + use<> {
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
    pub fn container_of(&self, member: PropertyAt<'_, 'a>, layout: ValueLayout) -> Result<Container> {
        let PropertyAt { tag, value_at, window, .. } = member;
        let probe = Probe::of(ValueContext::new(layout));
        let (head, end) = self.read(value_at, window, |reader| (skip_head(reader, probe), reader.position()));
        self.spend(end.saturating_sub(value_at) / 8)?;
        // A damaged head is taken to have been an empty one, as nearly all are.
        let empty_head = empty_container(layout.kind()).map_or(0, |empty| empty.len() - COUNT);
        let count_at = if head.is_some() { end.max(value_at) } else { value_at + empty_head };
        let key = (layout.kind() == Kind::Map).then(|| ValueLayout::of(layout.inner().kind()));
        let value = if key.is_some() { layout.map_value() } else { layout.inner() };
        let count = peek::<u32>(self.bytes(count_at, window)) as usize;
        let first = count_at + COUNT + tag.spans.inner_tag_size();
        Ok(Container { key, value, window, has_damaged_head: head.is_none(), count_at, count, first })
    }

    /// Where the entry at `at` ends, if it is whole.
    pub fn entry_end(&self, at: usize, container: &Container) -> Result<Option<usize>> {
        let mut end = at;
        for side in container.sides() {
            let Some(next) = self.measure(end, side, container.window)? else { return Ok(None) };
            end = next;
        }
        // Zeros read as empty strings.
        let is_blank = container.window.is_whole()
            && container.has_text()
            && self.data[at..end].iter().all(|&byte| byte == 0);
        Ok(Some(end).filter(|&end| end > at && !is_blank))
    }

    /// How many whole entries, up to `most`, follow each other from `at`, and where they end.
    pub fn entries_from(&self, mut at: usize, container: &Container, most: usize) -> Result<(usize, usize)> {
        for count in 0..most {
            let Some(end) = self.entry_end(at, container)? else { return Ok((count, at)) };
            at = end;
        }
        Ok((most, at))
    }

    /// Where the first list of the entry at `at` starts.
    fn first_list(&self, at: usize, container: &Container) -> Result<Option<usize>> {
        match container.key.filter(|key| key.kind() != Kind::List) {
            _ if !container.has_lists() => Ok(None),
            Some(key) => self.measure(at, key, container.window),
            None => Ok(Some(at)),
        }
    }

    /// The name of the first property in the entry at `at`, by which entries are recognized.
    pub fn opener(&self, at: usize, container: &Container) -> Result<Option<&'a [u8]>> {
        Ok(self.first_list(at, container)?.and_then(|at| self.name(at, container.window)))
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
    pub fn guess(&self, member: PropertyAt<'_, 'a>) -> Result<Option<Container>> {
        let declared = member.tag.layout;
        let window = member.window;
        let last = if declared.kind() == Kind::Map { 2 } else { 1 };
        let may_hold_lists = declared.is_open() || declared.recurses() || declared.has_natives();
        let starts = if may_hold_lists {
            self.list_ends(member.value_at + COUNT + member.tag.spans.inner_tag_size(), window, SAMPLE)?
        } else {
            Vec::new()
        };
        let keys = candidates(if last == 2 { declared.0[1] } else { Kind::Unknown });
        let mut best = self.container_of(member, declared)?;
        let mut best_fit = None;
        for key in keys {
            for value in candidates(declared.0[last]) {
                let mut layout = declared;
                layout.0[1] = key;
                layout.0[last] = value;
                let container = self.container_of(member, layout)?;
                let fit = Some(self.fit(&container, &starts)?);
                if fit > best_fit {
                    best = container;
                    best_fit = fit;
                }
            }
        }
        let first_list = self.first_list(best.first, &best)?.filter(|&at| self.name(at, window).is_some());
        let first_breaks_off =
            first_list.map(|at| self.run(at, window)).transpose()?.is_some_and(|run| !run.is_closed);
        let fit = best_fit.unwrap_or_default();
        let is_damaged = !self.may_be_the_games_own(member.value_at, window)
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

    fn fit(&self, container: &Container, starts: &[usize]) -> Result<Fit> {
        let (entries, end) = self.entries_from(container.first, container, SAMPLE.min(container.count))?;
        let predicted = (end - container.first).saturating_mul(container.count) / entries.max(1);
        let misfit = Reverse(predicted.abs_diff(container.window.end.saturating_sub(container.first)));
        let mut fit = Fit { has_several_entries: entries > 1, misfit, ..Fit::default() };
        if !container.has_lists() {
            return Ok(fit);
        }
        fit.entries_with_lists = entries;
        let mut at = Some(container.first);
        for side in container.sides() {
            let Some(side_at) = at else { break };
            fit.lists_in_first += usize::from(
                side.kind() == Kind::List && starts_with_a_list(self.bytes(side_at, container.window)),
            );
            at = self.measure(side_at, side, container.window)?;
        }
        for &start in [container.first].iter().chain(starts) {
            if self.opener(start, container)?.is_some()
                && let Some(end) = self.entry_end(start, container)?
            {
                fit.links += usize::from(self.opener(end, container)?.is_some());
            }
        }
        Ok(fit)
    }
}
