//! Follows a path through tags. Anything unexpected gives `None`, and is left to a full read.

use super::source::Source;
use crate::limits::Limits;
use crate::path::{Match, Path, Step, member_labels, members_named, spells};
use crate::property::{
    Form, Guess, Kind, Properties, Slot, TERMINATOR, Tag, TagCache, Value, read_one, resolve, skip,
};
use crate::save::body::Control;
use crate::save::{Front, ReadOptions};
use crate::version::{Ue5, Versions};
use crate::wire::support::read_length;
use crate::wire::{Caches, Reader, Wire};
use std::ops::Range;
use std::sync::Arc;

/// Enough for any header, tag or key that the engine writes. A longer one may end the scan.
const LOOKAHEAD: usize = 8 << 10;

type Span = Range<usize>;
type Matches = Vec<Match<'static>>;

pub(super) fn run(source: &mut dyn Source, path: &Path, options: &ReadOptions) -> Option<Matches> {
    let (front, start) = Front::read(source.bytes(0, LOOKAHEAD).filter(|_| !options.strict)?).ok()?;
    let (mut span, cache) = (start..source.size(), &TagCache::default());
    let mut scanner = Scanner {
        source,
        versions: &front.versions,
        limits: options.limits,
        cache,
        caches: Caches::default(),
        trail: Vec::new(),
    };
    if front.own.has_length() {
        let length = scanner.count(&mut span).filter(|&length| length <= span.len())?;
        span.end = span.start + length;
    }
    if front.versions.supports(Ue5::PropertyTagExtensionAndOverridableSerialization) {
        scanner.read(&mut span, |reader| Control::read(reader, ()).ok())?;
    }
    scanner.list(span, &path.steps)
}

struct Scanner<'s> {
    source: &'s mut dyn Source,
    versions: &'s Versions,
    /// Less the depth that has been reached.
    limits: Limits,
    cache: &'s TagCache,
    caches: Caches,
    /// The path to the list that is being searched.
    trail: Vec<Step>,
}

struct Member {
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
        reader.with_caches(&mut self.caches, read).inspect(|_| span.start += reader.position())
    }

    /// A reader over all of the span, which knows its offsets in the file.
    fn load(&mut self, span: Span) -> Option<Reader<'_>> {
        // One more byte lets an error tell the end of the span from that of the file.
        let bytes = self.source.bytes(span.start, span.len() + 1)?;
        let mut reader = Reader::new(bytes, self.versions).with_limits(self.limits).with_origin(span.start);
        reader.set_span(0..span.len());
        Some(reader)
    }

    fn count(&mut self, span: &mut Span) -> Option<usize> {
        self.read(span, |reader| read_length::<i32>(reader).ok())
    }

    /// Takes a list off the span.
    fn members(&mut self, span: &mut Span) -> Option<Vec<Member>> {
        let (mut members, mut guess, cache) = (Vec::new(), Guess::default(), self.cache);
        let terminator = |reader: &mut Reader<'_>| {
            reader.rest().strip_prefix(TERMINATOR).map(|after| reader.rewind(after))
        };
        while self.read(span, terminator).is_none() {
            let (found, size) = self.read(span, |reader| {
                let found = cache.tag(reader, guess).ok()?;
                usize::try_from(found.size(reader.rest())).ok().map(|size| (found, size))
            })?;
            let (start, value_at) = (span.start, span.start + found.tag.encoded.value_at);
            span.start = value_at.checked_add(size).filter(|&end| end <= span.end)?;
            guess = found.next_sibling();
            members.push(Member { tag: found.tag, start, value: value_at..span.start });
        }
        Some(members)
    }

    fn skip_list(&mut self, span: &mut Span) -> Option<()> {
        let slot = Slot::new(Form::of(Kind::List), self.cache);
        // The quicker way needs the whole list at hand.
        self.read(span, |reader| skip(reader, slot)).or_else(|| self.members(span).map(drop))
    }

    fn list(&mut self, mut span: Span, steps: &[Step]) -> Option<Matches> {
        self.limits.depth = self.limits.depth.checked_sub(1)?;
        let ((step, rest), members) = (steps.split_first()?, self.members(&mut span)?);
        let tags = members.iter().map(|member| &*member.tag);
        let [position] = members_named(tags.clone(), step).ok()?[..] else { return None };
        let (label, member) = (member_labels(tags).swap_remove(position), &members[position]);

        self.trail.push(label.clone());
        if leads_into_a_list(&member.tag, rest) {
            return self.value(member, rest);
        }
        let cache = self.cache;
        let reader = &mut self.load(member.start..member.value.end)?;
        let found = cache.tag(reader, Guess::default()).ok()?;
        let alone = Properties::from_iter([read_one(reader, found, cache).ok()?]);
        let within = Path { steps: [label].into_iter().chain(rest.iter().cloned()).collect() };
        Some(self.placed(alone.select(&within).ok()?))
    }

    fn placed(&self, matches: Vec<Match<'_>>) -> Matches {
        let place = |found: Match<'_>| {
            let mut found = found.into_owned();
            found.path.steps.splice(..1, self.trail.iter().cloned());
            found
        };
        matches.into_iter().map(place).collect()
    }

    fn value(&mut self, Member { tag, value, .. }: &Member, steps: &[Step]) -> Option<Matches> {
        let (mut span, cache) = (value.clone(), self.cache);
        let form = if tag.form.is_open() || tag.form.has_natives() {
            resolve(&mut self.load(span.clone())?, tag, cache)?
        } else {
            tag.form
        };
        match (form.0, steps) {
            ([Kind::List, ..], _) => self.list(span, steps),
            ([Kind::Array, Kind::List, ..], [Step::Position(position), rest @ ..]) => {
                self.count(&mut span).filter(|count| position < count)?;
                self.read(&mut span, |reader| reader.take(tag.inner_tag_size()).ok().map(drop))?;
                (0..*position).try_for_each(|_| self.skip_list(&mut span))?;
                self.trail.push(Step::Position(*position));
                self.list(span, rest)
            }
            ([Kind::Map, _, Kind::List, _], [step, rest @ ..]) => self.map(span, form.inner(), step, rest),
            _ => None,
        }
    }

    fn map(&mut self, mut span: Span, key: Form, step: &Step, rest: &[Step]) -> Option<Matches> {
        self.count(&mut span).filter(|removed| *removed == 0)?;
        let (mut entries, slot) = (Vec::new(), Slot::new(key, self.cache));
        for _ in 0..self.count(&mut span)? {
            // A struct has no spelling in a path, so such a key need not be decoded.
            let key = if key.kind() == Kind::List {
                self.skip_list(&mut span).map(|()| None)?
            } else {
                Some(self.read(&mut span, |reader| Value::read(reader, slot).ok())?)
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
            Some(text) => self.trail.push(Step::Key(text)),
            None => self.trail.extend([Step::Position(position), Step::name("value")]),
        }
        self.list(*start..span.end, rest)
    }
}

/// Whether the steps name one member of one struct inside this property.
fn leads_into_a_list(tag: &Tag, steps: &[Step]) -> bool {
    let may_be_list = |kind| matches!(kind, Kind::List | Kind::AnyStruct);
    match (tag.form.0, steps) {
        ([Kind::List, ..], [Step::Name { .. }, ..]) => true,
        ([Kind::Array, element, ..], [Step::Position(_), Step::Name { .. }, ..]) => may_be_list(element),
        ([Kind::Map, _, value, _], [Step::Key(_), Step::Name { .. }, ..]) => may_be_list(value),
        ([Kind::Map, _, value, _], [Step::Position(_), side, Step::Name { .. }, ..]) => {
            may_be_list(value) && *side == Step::name("value")
        }
        _ => false,
    }
}
