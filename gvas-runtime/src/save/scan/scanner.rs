//! Follows a path through tags. Anything unexpected gives `None`, and is left to a full read.

use super::source::Pieces;
use crate::limits::Limits;
use crate::path::{Match, Path, Step, member_labels, members_named, spells};
use crate::property::list::infer::resolve;
use crate::property::list::{Prediction, Probe, find_tag, read_property, skip, skip_head, take_terminator};
use crate::property::{Kind, Properties, Tag, Value, ValueContext, ValueLayout};
use crate::save::Front;
use crate::save::body::{BodyForm, ObjectHead};
use crate::version::Versions;
use crate::wire::support::read_length;
use crate::wire::{Memory, Reader, Wire};
use std::ops::Range;
use std::sync::Arc;

/// Enough for any header, tag or key that the engine writes. A longer one may end the scan.
pub(super) const LOOKAHEAD: usize = 8 << 10;

type Span = Range<usize>;
type Matches = Vec<Match<'static>>;

pub(super) fn run(
    source: &mut dyn Pieces,
    front: &Front,
    start: usize,
    path: &Path,
    limits: &Limits,
) -> Option<Matches> {
    // Only the whole file shows that a body is the game's own.
    if front.body_form() == BodyForm::Own {
        return None;
    }
    let mut span = start..source.size();
    let mut scanner = Scanner {
        source,
        versions: &front.versions,
        limits: *limits,
        memory: Memory::default(),
        trail: Vec::new(),
    };
    if front.own.has_length() {
        let length = scanner.count(&mut span).filter(|&length| length <= span.len())?;
        span.end = span.start + length;
    }
    scanner.read(&mut span, |reader| ObjectHead::read(reader, ()).ok())?;
    scanner.list(span, path.steps())
}

struct Scanner<'s> {
    source: &'s mut dyn Pieces,
    versions: &'s Versions,
    /// Less the depth that has been reached.
    limits: Limits,
    memory: Memory,
    /// The path to the list that is being searched.
    trail: Vec<Step>,
}

struct ScannedProperty {
    tag: Arc<Tag>,
    start: usize,
    value: Span,
}

impl Scanner<'_> {
    /// Reads something short, and takes it off the span.
    fn read<T>(&mut self, span: &mut Span, read: impl FnOnce(&mut Reader<'_>) -> Option<T>) -> Option<T> {
        let bytes = self.source.bytes(span.start, LOOKAHEAD)?;
        let mut reader =
            Reader::new(bytes.get(..span.len()).unwrap_or(bytes), self.versions).with_limits(self.limits);
        reader.with_memory(&mut self.memory, read).inspect(|_| span.start += reader.position())
    }

    /// Reads all of a span, with a reader that knows its offsets in the file.
    fn read_whole<T>(&mut self, span: Span, read: impl FnOnce(&mut Reader<'_>) -> Option<T>) -> Option<T> {
        // One more byte lets an error tell the end of the span from that of the file.
        let bytes = self.source.bytes(span.start, span.len() + 1)?;
        let mut reader = Reader::new(bytes, self.versions).with_limits(self.limits).with_origin(span.start);
        reader.set_window(0..span.len());
        reader.with_memory(&mut self.memory, read)
    }

    fn count(&mut self, span: &mut Span) -> Option<usize> {
        self.read(span, |reader| read_length::<i32>(reader).ok())
    }

    /// Takes a list off the span.
    fn members(&mut self, span: &mut Span) -> Option<Vec<ScannedProperty>> {
        let mut members = Vec::new();
        let mut prediction = Prediction::default();
        while !self.read(span, |reader| Some(take_terminator(reader)))? {
            let (size, found) = self.read(span, |reader| {
                let found = find_tag(reader, prediction).ok()?;
                Some((found.property_size(reader.rest())?, found))
            })?;
            let start = span.start;
            span.start = start.checked_add(size).filter(|&end| end <= span.end)?;
            prediction = found.id.next_sibling();
            members.push(ScannedProperty {
                value: start + found.tag.spans.value_at..span.start,
                tag: found.tag,
                start,
            });
        }
        Some(members)
    }

    fn skip_list(&mut self, span: &mut Span) -> Option<()> {
        let context = ValueContext::new(ValueLayout::of(Kind::List));
        // The quicker way needs the whole list at hand.
        self.read(span, |reader| skip(reader, context)).or_else(|| self.members(span).map(drop))
    }

    fn list(&mut self, mut span: Span, steps: &[Step]) -> Option<Matches> {
        self.limits.depth = self.limits.depth.checked_sub(1)?;
        let (step, rest) = steps.split_first()?;
        let members = self.members(&mut span)?;
        let tags = members.iter().map(|member| &*member.tag);
        let [position] = members_named(tags.clone(), step).ok()?[..] else { return None };
        let label = member_labels(tags).swap_remove(position);
        let member = &members[position];

        self.trail.push(label.clone());
        if leads_into_a_list(&member.tag, rest) {
            return self.value(member, rest);
        }
        let property = self.read_whole(member.start..member.value.end, |reader| {
            let found = find_tag(reader, Prediction::default()).ok()?;
            read_property(reader, found).ok()
        })?;
        let alone = Properties::from_iter([property]);
        let within = Path::of([&[label], rest].concat());
        Some(self.placed(alone.select(&within).ok()?))
    }

    fn placed(&self, matches: Vec<Match<'_>>) -> Matches {
        let place = |found: Match<'_>| {
            let mut found = found.into_owned();
            found.path = Path::of([&self.trail, &found.path.steps()[1..]].concat());
            found
        };
        matches.into_iter().map(place).collect()
    }

    fn value(
        &mut self,
        ScannedProperty { tag, value, .. }: &ScannedProperty,
        steps: &[Step],
    ) -> Option<Matches> {
        let mut span = value.clone();
        let layout = if tag.layout.is_open() || tag.layout.has_natives() || tag.layout.has_texts() {
            self.read_whole(span.clone(), |reader| resolve(reader, tag, Prediction::default()))?
        } else {
            tag.layout
        };
        match (layout.0, steps) {
            ([Kind::List, ..], _) => self.list(span, steps),
            ([Kind::Array, Kind::List, ..], [Step::Position(position), rest @ ..]) => {
                self.count(&mut span).filter(|count| position < count)?;
                self.read(&mut span, |reader| reader.take(tag.spans.inner_tag_size()).ok().map(drop))?;
                (0..*position).try_for_each(|_| self.skip_list(&mut span))?;
                self.trail.push(Step::Position(*position));
                self.list(span, rest)
            }
            ([Kind::Map, _, Kind::List, _], [step, rest @ ..]) => self.map(span, layout, step, rest),
            _ => None,
        }
    }

    fn map(&mut self, mut span: Span, map: ValueLayout, step: &Step, rest: &[Step]) -> Option<Matches> {
        self.read(&mut span, |reader| skip_head(reader, Probe::of(ValueContext::new(map))))?;
        let mut entries = Vec::new();
        let context = ValueContext::new(map.inner());
        for _ in 0..self.count(&mut span)? {
            // A struct has no spelling in a path, so such a key need not be decoded.
            let key = if context.kind() == Kind::List {
                self.skip_list(&mut span).map(|()| None)?
            } else {
                Some(self.read(&mut span, |reader| Value::read(reader, context).ok())?)
            };
            entries.push((key, span.start));
            self.skip_list(&mut span)?;
        }
        let spelt = |text: &str| {
            (0..entries.len())
                .filter(|&at| entries[at].0.as_ref().is_some_and(|key| spells(text, key)))
                .collect::<Vec<_>>()
        };
        let (position, rest) = match (step, rest) {
            (Step::Key(text), _) => (*<&[_; 1]>::try_from(&spelt(text)[..]).ok()?.first()?, rest),
            (Step::Position(position), [_value, rest @ ..]) => (*position, rest),
            _ => return None,
        };
        let (key, start) = entries.get(position)?;
        match key.as_ref().and_then(Value::key_text).filter(|text| spelt(text).len() == 1) {
            Some(text) => self.trail.push(Step::Key(text.into())),
            None => self.trail.extend([Step::Position(position), Step::name("value")]),
        }
        self.list(*start..span.end, rest)
    }
}

/// Whether the steps name one member of one struct inside this property.
fn leads_into_a_list(tag: &Tag, steps: &[Step]) -> bool {
    let may_be_list = |kind| matches!(kind, Kind::List | Kind::AnyStruct);
    match (tag.layout.0, steps) {
        ([Kind::List, ..], [Step::Name { .. }, ..]) => true,
        ([Kind::Array, element, ..], [Step::Position(_), Step::Name { .. }, ..]) => may_be_list(element),
        ([Kind::Map, _, value, _], [Step::Key(_), Step::Name { .. }, ..]) => may_be_list(value),
        ([Kind::Map, _, value, _], [Step::Position(_), side, Step::Name { .. }, ..]) => {
            may_be_list(value) && *side == Step::name("value")
        }
        _ => false,
    }
}
