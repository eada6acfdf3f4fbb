//! Turns a trace into lines. Each byte of a range gets exactly one, whatever the marks say.

use super::place::Place;
use super::{Line, values};
use crate::container::Inflater;
use crate::digest::Digest;
use crate::error::{ErrorKind, Result};
use crate::limits::Limits;
use crate::path::{Namer, Node};
use crate::property::{Frame, Tag, Value, own_layout};
use crate::save::Save;
use crate::save::nested::RejectedLayout;
use crate::version::Versions;
use crate::wire::trace::{Label, Mark, Stream, Subject, Trace};
use crate::wire::{Memory, Reader};
use std::cell::OnceCell;
use std::ops::{ControlFlow, Range};

/// It breaks once the caller wants no more lines.
pub(super) type Flow<T = ()> = ControlFlow<(), T>;

type Read<'a> = &'a mut dyn FnMut(&mut Reader<'_>) -> Result<()>;

/// The bytes that the positions of a trace count in.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub bytes: &'a [u8],
    /// Where they start in the payload or the stream. A blob counts from its own start.
    pub base: usize,
    pub within: Option<&'a str>,
    pub versions: &'a Versions,
}

impl<'a> Source<'a> {
    pub fn of(bytes: &'a [u8], versions: &'a Versions) -> Self {
        Self { bytes, base: 0, within: None, versions }
    }

    fn part(&self, range: Range<usize>) -> Self {
        Self { base: self.base + range.start, bytes: &self.bytes[range], ..*self }
    }

    /// What the lines of a stream that starts here say in `within`.
    pub fn name_of_a_stream_at(&self, start: usize) -> String {
        let outer = self.within.map(|outer| format!(" of {outer}")).unwrap_or_default();
        format!("the stream at {:#x}{outer}", self.base + start)
    }
}

pub(super) struct Walk<'t, 'f> {
    save: Option<&'t Save>,
    pub limits: Limits,
    pub memory: Memory,
    pub inflater: Inflater,
    /// How many surveys of unknown bytes lie around the current place.
    pub surveys: usize,
    /// The name of a stream of the file's layout that is the payload, and how many of its bytes stand before that.
    pub payload_in: Option<(String, usize)>,
    namer: Namer,
    take: &'f mut dyn FnMut(Line<'_>) -> Flow,
}

/// A mark that is being shown.
struct Shown<'a, 't> {
    source: &'a Source<'a>,
    place: &'a Place<'t>,
    /// Most marks have no line of their own, and so need no path.
    path: OnceCell<String>,
    /// The type that its tag states, if it is a property.
    stated_type: Option<String>,
}

impl<'t, 'f> Walk<'t, 'f> {
    pub fn new(save: Option<&'t Save>, limits: Limits, take: &'f mut dyn FnMut(Line<'_>) -> Flow) -> Self {
        let (memory, inflater, namer) = Default::default();
        Self { save, limits, memory, inflater, surveys: 0, payload_in: None, namer, take }
    }

    pub fn top(&self) -> Place<'t> {
        Place::at(self.save.map(|save| Node::root(save.properties())))
    }

    /// Runs `read` from the start of `range`, at whose end it should stop.
    pub fn trace(&mut self, source: &Source<'_>, range: Range<usize>, read: Read<'_>) -> Trace {
        let mut reader = Reader::new(source.bytes, source.versions).with_limits(self.limits);
        reader.set_window(range.start..source.bytes.len());
        reader.scope.trace = Some(Box::new(Trace::starting_at(range.start)));
        let outcome = reader.with_memory(&mut self.memory, read).and_then(|()| {
            match range.end.saturating_sub(reader.position()) {
                0 => Ok(()),
                left => Err(reader.error(ErrorKind::Malformed, format!("{left} bytes are left over"))),
            }
        });
        let mut trace = reader.scope.trace.map_or_else(|| Trace::starting_at(range.start), |trace| *trace);
        outcome.err().into_iter().for_each(|error| trace.give_up(error.message()));
        trace
    }

    pub fn show(
        &mut self,
        source: &Source<'_>,
        trace: &Trace,
        range: Range<usize>,
        place: &Place<'t>,
    ) -> Flow {
        self.mark(source, &trace.marks, 0, range, place).map_continue(drop)
    }

    pub fn read(
        &mut self,
        source: &Source<'_>,
        range: Range<usize>,
        place: &Place<'t>,
        read: Read<'_>,
    ) -> Flow {
        let trace = self.trace(source, range.clone(), read);
        self.show(source, &trace, range, place)
    }

    pub fn line(
        &mut self,
        source: &Source<'_>,
        range: Range<usize>,
        path: &str,
        what: &str,
        is_understood: bool,
    ) -> Flow {
        let (offset, within) = (source.base + range.start, source.within);
        let line = Line { offset, bytes: &source.bytes[range], path, what, within, is_understood };
        let Some((_, lengths)) =
            self.payload_in.as_ref().filter(|(stream, _)| Some(stream.as_str()) == within)
        else {
            return (self.take)(line);
        };
        let (before, inside) = line.bytes.split_at(lengths.saturating_sub(offset).min(line.bytes.len()));
        let offset = offset.saturating_sub(*lengths);
        if !before.is_empty() {
            (self.take)(Line { bytes: before, ..line })?;
        }
        if inside.is_empty() && !before.is_empty() {
            return Flow::Continue(());
        }
        (self.take)(Line { offset, bytes: inside, within: None, ..line })
    }

    /// Shows a mark and those inside it, and returns the position of the next one.
    fn mark(
        &mut self,
        source: &Source<'_>,
        marks: &[Mark],
        own: usize,
        range: Range<usize>,
        place: &Place<'t>,
    ) -> Flow<usize> {
        let mut shown = Shown { source, place, path: OnceCell::new(), stated_type: None };
        let is_inside = |next: usize| marks.get(next).is_some_and(|mark| mark.parent >= own);
        let (mut done, mut next, mut next_member) = (range.start, own + 1, 0);
        if let Subject::Property(label) = &marks[own].subject {
            done = (range.start + label.size()).min(range.end);
            shown.stated_type = Some(label.type_name());
            self.own_line(&shown, range.start..done, &what_a_tag_is(&**label, place), true)?;
            if let Some(tag) = self.layouts_applied_later(&**label, place, &source.bytes[done..range.end]) {
                let read = &mut |reader: &mut Reader<'_>| own_layout::read_value(reader, tag).map(drop);
                self.read(&source.part(done..range.end), 0..range.end - done, place, read)?;
                return Flow::Continue((next..).find(|next| !is_inside(*next)).unwrap_or(next));
            }
        }
        while is_inside(next) {
            let Mark { start, end, subject, .. } = &marks[next];
            let start = (*start).clamp(done, range.end);
            let part = start..(*end).clamp(start, range.end);
            self.value(&shown, done..start, false)?;
            done = part.end;
            next += 1;
            match subject {
                Subject::Note(what) => self.note(&shown, part, what)?,
                Subject::Slot(name) => {
                    let number = values::number(&source.bytes[part.clone()]);
                    self.own_line(&shown, part, &format!("{name} {number}"), true)?;
                }
                Subject::Stream(stream) => self.stream(&shown, part, stream)?,
                Subject::Misfit(reason) => self.misfit(&shown, part, reason)?,
                _ => {
                    next =
                        self.mark(source, marks, next - 1, part, &place.inside(subject, &mut next_member))?
                }
            }
        }
        let is_the_whole_value = next == own + 1;
        // What is left of a decoded blob's own reading is no blob again.
        match self.frame_for(place, &source.bytes[done..range.end]).filter(|_| own > 0 && done < range.end) {
            Some(frame) => self.blob(source.part(done..range.end), frame, place)?,
            None => self.value(&shown, done..range.end, is_the_whole_value)?,
        }
        Flow::Continue(next)
    }

    /// The tag with a pack's layouts, if the packs came to the value only after it was read, or tried to.
    fn layouts_applied_later(
        &self,
        read_with: &dyn Label,
        place: &Place<'t>,
        bytes: &[u8],
    ) -> Option<&'t Tag> {
        let tag = place.node?.tag.filter(|_| !read_with.has_layouts())?;
        match self.rejected(tag, bytes) {
            Some(RejectedLayout::OfStructs(tried)) => Some(tried),
            _ => tag.own_layouts.is_some().then_some(tag),
        }
    }

    /// What has decoded this byte array, or has tried to.
    fn frame_for(&self, place: &Place<'t>, bytes: &[u8]) -> Option<&'t dyn Frame> {
        let node = place.node?;
        match (node.value()?, self.rejected(node.tag?, bytes)) {
            (Value::Nested(nested), _) => Some(&*nested.frame),
            (_, Some(RejectedLayout::OfABlob(tried))) => Some(&**tried),
            _ => None,
        }
    }

    fn rejected(&self, tag: &Tag, bytes: &[u8]) -> Option<&'t RejectedLayout> {
        let mut namesakes =
            self.save?.decoded.rejected.iter().filter(|rejected| rejected.name == tag.name).peekable();
        let digest = namesakes.peek().map(|_| Digest::of(bytes))?;
        namesakes.find(|rejected| rejected.bytes == digest).map(|rejected| &rejected.layout)
    }

    fn blob(&mut self, source: Source<'_>, frame: &dyn Frame, place: &Place<'t>) -> Flow {
        let own = frame.of_a_layout().and_then(|frame| frame.versions_in(source.versions));
        let source = Source { versions: own.as_deref().unwrap_or(source.versions), ..source };
        let content = Place {
            node: place.node.map(|node| Node { tag: None, ..node.content() }),
            ty: "",
            ..place.clone()
        };
        self.read(&source, 0..source.bytes.len(), &content, &mut |reader| frame.read_again(reader))
    }

    fn stream(
        &mut self,
        shown: &Shown<'_, 't>,
        stored: Range<usize>,
        Stream { plain, trace }: &Stream,
    ) -> Flow {
        let name = shown.source.name_of_a_stream_at(stored.start);
        self.own_line(shown, stored, &format!("a stream that decodes to {} bytes", plain.len()), true)?;
        let source = Source { within: Some(&name), ..Source::of(plain, shown.source.versions) };
        self.show(&source, trace, 0..plain.len(), shown.place)
    }

    fn misfit(&mut self, shown: &Shown<'_, 't>, range: Range<usize>, reason: &str) -> Flow {
        let what = shown.with_its_detail(&format!("not read: {reason}"));
        let path = shown.path(self);
        match range.is_empty() {
            true => self.line(shown.source, range, path, &what, false),
            false => self.survey(shown.source, range, path, &what),
        }
    }

    fn note(&mut self, shown: &Shown<'_, 't>, range: Range<usize>, what: &str) -> Flow {
        let bytes = &shown.source.bytes[range.clone()];
        match what {
            "count" | "flag" | "variant" => {
                self.own_line(shown, range, &format!("{what} {}", values::number(bytes)), true)
            }
            "magic" | "id of a chunk" => {
                self.own_line(shown, range, &format!("{what} \"{}\"", bytes.escape_ascii()), true)
            }
            _ => self.own_line(shown, range, what, what != "kept bytes"),
        }
    }

    /// Bytes of a mark that no mark inside it has.
    fn value(&mut self, shown: &Shown<'_, 't>, range: Range<usize>, is_whole: bool) -> Flow {
        /// Fewer raw bytes than this hold nothing that could be recognized.
        const WORTH_A_SURVEY: usize = 8;
        let Shown { source, place, .. } = shown;
        let in_the_tree = place.node.and_then(|node| node.content().value());
        if range.is_empty() {
            return Flow::Continue(());
        }
        let is_beside_a_list =
            place.ty.is_empty() && place.node.is_some_and(|node| node.content().members().is_some());
        if (place.ty == "u8" || is_beside_a_list) && range.len() >= WORTH_A_SURVEY {
            let path = shown.path(self);
            return self.survey(source, range, path, &shown.with_its_detail("raw bytes"));
        }
        let is_simple = |_: &&Value| is_whole || in_the_tree.is_some_and(|value| value.as_string().is_some());
        let what = in_the_tree.filter(is_simple).and_then(values::of_a_node).unwrap_or_else(|| {
            let kind = in_the_tree.filter(|_| is_whole).map(Value::kind_name);
            let ty = shown.stated_type.as_deref().or(Some(place.ty).filter(|ty| !ty.is_empty())).or(kind);
            values::of_bytes(ty.unwrap_or_default(), &source.bytes[range.clone()], source.versions)
        });
        self.own_line(shown, range, &what, !in_the_tree.is_some_and(Value::is_a_byte_array))
    }

    fn own_line(
        &mut self,
        shown: &Shown<'_, 't>,
        range: Range<usize>,
        what: &str,
        is_understood: bool,
    ) -> Flow {
        if range.is_empty() {
            return Flow::Continue(());
        }
        let path = shown.path(self);
        self.line(shown.source, range, path, &shown.with_its_detail(what), is_understood)
    }
}

impl<'t> Shown<'_, 't> {
    fn path(&self, walk: &mut Walk<'t, '_>) -> &str {
        self.path.get_or_init(|| {
            let in_the_tree =
                walk.top().node.map(|root| walk.namer.path(root, &self.place.hops)).unwrap_or_default();
            if self.place.beyond.is_empty() { in_the_tree } else { in_the_tree.join(&self.place.beyond) }
                .to_string()
        })
    }

    fn with_its_detail(&self, what: &str) -> String {
        self.place.detail.as_ref().map_or_else(|| what.to_owned(), |detail| format!("{detail}: {what}"))
    }
}

/// A bool has its value in its tag.
fn what_a_tag_is(label: &dyn Label, place: &Place<'_>) -> String {
    match place.node.and_then(Node::value).and_then(Value::as_bool) {
        Some(truth) => format!("tag of Bool {truth}"),
        None => format!("tag of {}", label.type_name()),
    }
}
