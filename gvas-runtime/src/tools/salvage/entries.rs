//! Copies an array, a set or a map, without the entries that are damaged.

use super::guess::Container;
use super::list::{Fate, PropertyAt};
use super::repair::{Repair, Window};
use crate::error::Result;
use crate::path::Step;
use crate::property::{Kind, TERMINATOR, Value, ValueContext, ValueLayout};
use crate::wire::{Wire, peek_name};
use std::collections::HashSet;

/// One container on its way through the repair.
struct Progress<'a> {
    container: Container,
    name: &'a [u8],
    /// The position of the next entry in the damaged file, as far as it is known.
    position: usize,
    kept: usize,
    has_gap: bool,
    /// The names that entries have been seen to start with.
    openers: HashSet<&'a [u8]>,
    /// Where entries may start after the first gap.
    starts: Option<Vec<usize>>,
}

impl Progress<'_> {
    /// How many entries may follow a broken one. A count that is already exceeded is itself damaged.
    fn room(&self) -> usize {
        let is_trusted = !self.container.has_damaged_head && self.position < self.container.count;
        if is_trusted { self.container.count - self.position - 1 } else { usize::MAX }
    }
}

impl<'a> Repair<'a> {
    /// `layout` is given where the entries fill the container exactly, and any damage lies inside them.
    pub fn container(&mut self, member: PropertyAt<'_, 'a>, layout: Option<ValueLayout>) -> Result<Fate> {
        let PropertyAt { tag, name, value_at, window, .. } = member;
        let container = layout
            .map_or_else(|| self.guess(member), |layout| self.container_of(member, layout).map(Some))?;
        let Some(container) = container else { return Ok(Fate::NotUnderstood) };
        // Part of a blob is of use only where the blob is most of the save.
        let is_blob = container.key.is_none()
            && container.value.kind() == Kind::Byte
            && tag.layout.kind() == Kind::Array;
        if container.first > window.limit || (is_blob && window.limit - value_at < self.data.len() / 2) {
            return Ok(Fate::Damaged);
        }
        if container.key.is_none() && self.opener(container.first, &container)?.is_some() && layout.is_some()
        {
            self.learn_list_type(tag);
        }
        let start = self.output.len();
        self.copy(value_at, container.first);
        if container.has_damaged_head {
            self.patch(start, 0);
        }
        let mut progress = Progress {
            container,
            name,
            position: 0,
            kept: 0,
            has_gap: false,
            openers: HashSet::new(),
            starts: None,
        };
        if is_blob {
            self.copy(container.first, window.limit);
            progress.kept = window.limit - container.first;
        }
        let at = container.first + progress.kept;
        progress.position = progress.kept;
        self.nested(value_at, |repair| repair.entries(at, &mut progress, layout.is_some()))?;
        if progress.kept == 0 && layout.is_none() {
            return Ok(Fate::Damaged);
        }
        if !progress.has_gap && (progress.kept != container.count || container.has_damaged_head) {
            self.warn("its count was wrong, and is put right")?;
        }
        self.patch(start + container.count_at - value_at, progress.kept);
        if let Some(inner) = tag.spans.inner_tag {
            self.patch_size(start + inner.size_at - tag.spans.value_at, start + container.first - value_at);
        }
        Ok(Fate::Copied)
    }

    fn entries(&mut self, mut at: usize, progress: &mut Progress<'a>, is_known: bool) -> Result<()> {
        let container = progress.container;
        // In a container that is known to be whole, an empty string is just that.
        let measured = Container { window: Window { is_exact: !is_known, ..container.window }, ..container };
        let mut has_resumed = false;
        while at < container.window.end {
            // Behind a gap, other bytes can pass for entries, and only the count says when to stop.
            if has_resumed && progress.kept == container.count && !container.has_damaged_head {
                return self.lose(
                    at,
                    Some(container.window.end - at),
                    "the bytes after its last entry are damaged",
                );
            }
            progress.openers.extend(self.opener(at, &container)?);
            at = match self.entry_end(at, &measured)? {
                Some(end) => {
                    if !self.entry(at, container.window.until(end), progress)? {
                        progress.has_gap = true;
                        self.within(Step::Position(progress.position), |repair| {
                            repair.lose(at, Some(end - at), "it is damaged")
                        })?;
                    }
                    progress.position += 1;
                    end
                }
                None => {
                    has_resumed = true;
                    self.broken_entry(at, progress)?
                }
            };
        }
        Ok(())
    }

    /// Keeps what it can of an entry whose end is not known, and returns where the next one starts.
    fn broken_entry(&mut self, at: usize, progress: &mut Progress<'a>) -> Result<usize> {
        let container = progress.container;
        let window = progress.container.window;
        let position = progress.position;
        let value_at = container.key.map_or(Ok(Some(at)), |key| self.measure(at, key, window))?;
        let run = value_at
            .filter(|_| container.value.kind() == Kind::List)
            .map(|at| self.run(at, window))
            .transpose()?;
        let readable_end = run.map_or(at, |run| run.end);
        let is_last = position + 1 == container.count && window.is_whole();
        let next = if is_last { None } else { self.next_entry(readable_end.max(at + 1), progress)? }
            .unwrap_or(window.end);
        let (after, end) = self.entries_from(next, &container, usize::MAX)?;
        let next_position =
            container.count.checked_sub(after).filter(|&next| end == window.end && next > position);
        progress.has_gap = true;

        // If the count shows that no other entry lies in the gap, this one ends where the next begins.
        let is_alone = next_position == Some(position + 1) && next <= window.limit;
        let extent = if is_alone {
            window.until(next)
        } else {
            Window { limit: readable_end, end: next, is_exact: false }
        };
        let is_kept = run.is_some() && self.entry(at, extent, progress)?;
        if !(is_kept && is_alone) {
            let (first, from) = if is_kept { (position + 1, readable_end) } else { (position, at) };
            let mut lost: Vec<_> = is_kept.then(|| format!("the rest of [{position}]")).into_iter().collect();
            match next_position {
                Some(next) if next == first => {}
                Some(next) if next == first + 1 => lost.push(format!("[{first}]")),
                Some(next) => lost.push(format!("[{first}] to [{}]", next - 1)),
                None => lost.push(format!("an unknown number from [{first}] on")),
            }
            let cause = if next > window.limit { "cut" } else { "overwritten" };
            self.lose(
                from,
                Some(next - from),
                format!("{} of {} entries: {cause}", lost.join(" and "), container.count),
            )?;
        }
        progress.position = next_position.unwrap_or(position + 1);
        Ok(next)
    }

    fn next_entry(&self, from: usize, progress: &mut Progress<'a>) -> Result<Option<usize>> {
        let container = progress.container;
        let window = progress.container.window;
        if container.value.kind() != Kind::List {
            return self.last_entries(from, &container);
        }
        if progress.starts.is_none() {
            let starts = self.list_ends(from, window, usize::MAX)?;
            // The last entry is known by its end, which matters if the gap is in the first.
            for &start in starts.iter().rev().take(3) {
                if self.entry_end(start, &container)? == Some(window.end) {
                    let opener = self.opener(start, &container)?;
                    // The end of a list inside the last entry can look like an entry too.
                    let is_ours = |name: &&[u8]| {
                        progress.openers.is_empty()
                            || self.parents.get(name).is_none_or(|parents| parents.contains(progress.name))
                    };
                    let opener = opener.filter(is_ours);
                    progress.openers.extend(opener);
                    break;
                }
            }
            progress.starts = Some(starts);
        }
        let starts = progress.starts.as_deref().unwrap_or_default();
        let room = progress.room();
        let mut earliest = from;
        for &start in &starts[starts.partition_point(|&start| start < from)..] {
            if start < earliest
                || !self.opener(start, &container)?.is_some_and(|name| progress.openers.contains(name))
            {
                continue;
            }
            // More entries than the count has room for are the elements of something inside this container.
            match self.entries_from(start, &container, usize::MAX)? {
                (entries, end) if entries > room => earliest = end,
                _ => return Ok(Some(start)),
            }
        }
        Ok(None)
    }

    /// Entries that end in no terminator are known only by starting with text and filling the container.
    fn last_entries(&self, mut at: usize, container: &Container) -> Result<Option<usize>> {
        while at < container.window.limit && container.window.is_whole() {
            self.spend(1)?;
            if peek_name(self.bytes(at, container.window)).is_some() {
                let (_, end) = self.entries_from(at, container, usize::MAX)?;
                if end == container.window.end {
                    return Ok(Some(at));
                }
                // Starting from any of these entries would end at the same place.
                at = end;
            }
            at += 1;
        }
        Ok(None)
    }

    /// Returns whether the entry is in the copy.
    fn entry(&mut self, at: usize, window: Window, progress: &mut Progress<'a>) -> Result<bool> {
        let Progress { container, name, position, .. } = &*progress;
        let mark = self.mark();
        let mut value_at = at;
        let mut steps = vec![Step::Position(*position)];
        if let Some(layout) = container.key {
            let Some(end) = self.measure(at, layout, window)? else { return Ok(false) };
            // A key that has lost a member would name something else.
            let losses = self.report.dropped.len();
            if !self.side(at, layout, window.until(end), name)? || self.report.dropped.len() > losses {
                self.undo(&mark);
                return Ok(false);
            }
            let context = ValueContext::new(layout);
            let read = || self.read(at, window, |reader| Value::read(reader, context)).ok()?.key_text();
            match (!layout.recurses()).then(read).flatten() {
                Some(text) => steps[0] = Step::Key(text.into()),
                None => steps.push(Step::name("value")),
            }
            value_at = end;
        }
        let depth = self.path.len();
        self.path.append(&mut steps);
        let is_copied = self.side(value_at, container.value, window, name)?;
        self.path.truncate(depth);
        if is_copied {
            progress.kept += 1
        } else {
            self.undo(&mark)
        }
        Ok(is_copied)
    }

    /// Copies a key or a value that fills its window.
    fn side(&mut self, at: usize, layout: ValueLayout, window: Window, name: &'a [u8]) -> Result<bool> {
        let outcome = match layout.kind() {
            // Nothing marks the end of an element but its terminator, so none may have bytes after that.
            Kind::List => {
                let start = self.output.len();
                let end = self.list(at, window, name)?;
                let size = self.output.len() - start;
                return Ok(size > TERMINATOR.len() || end == Some(at + size));
            }
            Kind::Instanced => self.instance(at, window, name)?,
            _ => Fate::NotUnderstood,
        };
        if outcome == Fate::NotUnderstood {
            self.copy(at, window.end);
        }
        Ok(outcome != Fate::Damaged)
    }
}
