//! Records which bytes each field was read from, for `explain`. A reader that has no [`Trace`] records nothing.
//!
//! The marks form a tree, which is stored in the order of the bytes. An error leaves the marks on its way open, so they
//! show where it happened. Whoever goes back and reads again need not clean up: a new mark drops those that lie after it.

use super::Reader;
use crate::error::{Error, Result};
use std::sync::Arc;

pub(crate) struct Trace {
    /// The first is the root.
    pub marks: Vec<Mark>,
    /// The innermost mark that is open.
    current: usize,
}

pub(crate) struct Mark {
    pub start: usize,
    /// It is `usize::MAX` while the mark is open.
    pub end: usize,
    pub parent: usize,
    pub subject: Subject,
}

/// What some bytes are.
pub(crate) enum Subject {
    Field(&'static FieldInfo),
    Variant(&'static str),
    Element(usize),
    /// What a layout that is written by hand has named.
    Named(Box<str>),
    Property(Arc<dyn Label>),
    /// Bytes that are on the wire only, such as a count.
    Note(&'static str),
    Slot(&'static str),
    Stream(Box<Stream>),
    /// The bytes from where a reading failed, and why it did.
    Misfit(Box<str>),
}

/// A field as it is declared.
pub struct FieldInfo {
    /// It is empty for a field that paths leave out.
    pub name: &'static str,
    /// Its type on the wire, without the options, vectors and arrays around it.
    pub ty: &'static str,
}

/// What a trace needs of a property's tag.
pub(crate) trait Label: Send + Sync {
    fn name(&self) -> &str;

    fn type_name(&self) -> String;

    /// How many bytes stand before the value.
    fn size(&self) -> usize;

    /// Whether the value was read with a pack's layouts for its structs.
    fn has_layouts(&self) -> bool;
}

/// Bytes that were decoded from stored ones, and how they were read.
pub(crate) struct Stream {
    pub plain: Vec<u8>,
    pub trace: Trace,
}

impl Trace {
    pub fn starting_at(start: usize) -> Self {
        Self {
            marks: vec![Mark { start, end: usize::MAX, parent: 0, subject: Subject::Note("") }],
            current: 0,
        }
    }

    /// Ends all that is open inside `parent`, and drops what lies at `position` or after it.
    fn return_to(&mut self, parent: usize, position: usize) {
        while self.marks.len() > parent + 1 && self.marks.last().is_some_and(|last| last.start >= position) {
            self.marks.pop();
        }
        let mut inner = self.marks.len() - 1;
        while inner > parent {
            let mark = &mut self.marks[inner];
            mark.end = mark.end.min(position);
            inner = mark.parent;
        }
        self.current = inner;
    }

    fn open(&mut self, parent: usize, start: usize, subject: Subject) {
        self.return_to(parent, start);
        self.marks.push(Mark { start, end: usize::MAX, parent: self.current, subject });
        self.current = self.marks.len() - 1;
    }

    fn add(&mut self, start: usize, end: usize, subject: Subject) {
        let parent = self.current;
        self.open(parent, start, subject);
        self.return_to(parent, end);
    }

    /// Takes the marks of an attempt that has failed.
    pub(super) fn take_from(&mut self, first: usize) -> Self {
        let marks = self.marks.split_off(first.min(self.marks.len()));
        let failed_in = std::mem::replace(&mut self.current, self.marks.len() - 1);
        Self { marks, current: failed_in }
    }

    /// Shows that attempt after all.
    pub(super) fn put_back(&mut self, first: usize, mut attempt: Self) {
        if self.marks.len() == first && attempt.current < first + attempt.marks.len() {
            self.marks.append(&mut attempt.marks);
            self.current = attempt.current;
        }
    }

    /// Gives up on the open mark, from the end of its last whole part on.
    pub fn give_up(&mut self, reason: &str) {
        let parent = self.current;
        let last_part = self.marks[parent + 1..].iter().rev().find(|mark| mark.parent == parent);
        let start = last_part.map_or(self.marks[parent].start, |part| part.end);
        self.marks.push(Mark { start, end: usize::MAX, parent, subject: Subject::Misfit(reason.into()) });
    }
}

/// The mark that the parts of one value go under. It is `None` for a reader with no trace.
#[derive(Clone, Copy)]
pub struct Level(Option<usize>);

#[allow(missing_docs)]
impl Level {
    #[inline(always)]
    pub fn of(reader: &Reader<'_>) -> Self {
        Self(reader.scope.trace.as_ref().map(|trace| trace.current))
    }

    #[inline(always)]
    pub fn field(self, reader: &mut Reader<'_>, field: &'static FieldInfo) {
        #[cold]
        #[inline(never)]
        fn record(level: Level, reader: &mut Reader<'_>, field: &'static FieldInfo) {
            level.open(reader, Subject::Field(field));
        }
        if self.0.is_some() {
            record(self, reader, field);
        }
    }

    #[inline(always)]
    pub(crate) fn element(self, reader: &mut Reader<'_>, position: usize) {
        #[cold]
        #[inline(never)]
        fn record(level: Level, reader: &mut Reader<'_>, position: usize) {
            level.open(reader, Subject::Element(position));
        }
        if self.0.is_some() {
            record(self, reader, position);
        }
    }

    #[inline(always)]
    pub fn variant(self, reader: &mut Reader<'_>, name: &'static str) {
        if self.0.is_some() {
            self.open(reader, Subject::Variant(name));
        }
    }

    /// Ends the last part.
    #[inline(always)]
    pub fn leave(self, reader: &mut Reader<'_>) {
        #[cold]
        #[inline(never)]
        fn record(parent: usize, reader: &mut Reader<'_>) {
            let position = reader.position();
            reader.scope.trace.iter_mut().for_each(|trace| trace.return_to(parent, position));
        }
        if let Some(parent) = self.0 {
            record(parent, reader);
        }
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn open(self, reader: &mut Reader<'_>, subject: Subject) {
        let position = reader.position();
        if let Some((trace, parent)) = reader.scope.trace.as_mut().zip(self.0) {
            trace.open(parent, position, subject);
        }
    }

    /// Changes what the mark of this level stands for, once reading it has shown more.
    pub(crate) fn relabel(self, reader: &mut Reader<'_>, subject: Subject) {
        let mark = reader.scope.trace.as_mut().zip(self.0).and_then(|(trace, own)| trace.marks.get_mut(own));
        if let Some(mark) = mark {
            mark.subject = subject;
        }
    }
}

impl Reader<'_> {
    /// Runs `read`, and gives what it reads a name: in the path of an error, and in `gvas explain`. A derive does this for
    /// each field, so only a layout that is written by hand needs it.
    pub fn field<T>(&mut self, name: &str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let level = Level::of(self);
        if self.is_traced() {
            level.open(self, Subject::Named(name.into()));
        }
        let value = read(self).map_err(|error| error.in_field(name))?;
        level.leave(self);
        Ok(value)
    }

    #[inline(always)]
    pub(crate) fn is_traced(&self) -> bool {
        self.scope.trace.is_some()
    }

    /// Says what the `size` bytes are that were just read.
    #[inline(always)]
    pub(crate) fn note(&mut self, what: &'static str, size: usize) {
        if self.is_traced() {
            self.mark_the_last(size, Subject::Note(what));
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn mark_the_last(&mut self, size: usize, subject: Subject) {
        let end = self.position();
        if let Some(trace) = &mut self.scope.trace {
            trace.add(end - size, end, subject);
        }
    }

    /// Runs `look`, which only looks ahead, and so must leave no marks.
    #[inline]
    pub(crate) fn untraced<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let trace = self.scope.trace.take();
        let outcome = look(self);
        self.scope.trace = trace;
        outcome
    }

    /// Forgets the marks from here on, so that the value of a property can be read again in another way.
    pub(crate) fn forget_what_follows(&mut self) {
        let position = self.position();
        if let Some(trace) = &mut self.scope.trace {
            let earlier = trace.marks.iter().rposition(|mark| mark.start < position);
            trace.return_to(earlier.unwrap_or(0), position);
        }
    }

    /// Runs `read` on all of `plain`, which was decoded from the last `stored` bytes.
    pub(crate) fn over_a_stream<T>(
        &mut self,
        stored: usize,
        plain: Vec<u8>,
        read: impl FnOnce(&mut Reader<'_>) -> Result<T>,
    ) -> Result<T> {
        let outer = self.scope.trace.take();
        self.scope.trace = outer.is_some().then(|| Box::new(Trace::starting_at(0)));
        let outcome = self.over(&plain, |reader| reader.window(plain.len(), read));
        if let Some(mut trace) = std::mem::replace(&mut self.scope.trace, outer) {
            outcome.as_ref().err().map(Error::message).into_iter().for_each(|reason| trace.give_up(reason));
            self.mark_the_last(stored, Subject::Stream(Box::new(Stream { plain, trace: *trace })));
        }
        outcome
    }
}

/// Says what the `size` bytes are that derived code has just read.
#[inline(always)]
pub fn note(reader: &mut Reader<'_>, what: &'static str, size: usize) {
    reader.note(what, size);
}
