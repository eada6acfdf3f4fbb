//! Reads one value from a large save, stepping over the rest by its sizes.

use crate::container;
use crate::error::Result;
use crate::path::{Match, Path, Step, member_labels, members_named, spells};
use crate::property::{Kind, Properties, Slot, TERMINATOR, Tag, TagCache, Value, read_one, resolve, skip};
use crate::save::body::Control;
use crate::save::{Front, ReadOptions, Save};
use crate::version::Ue5;
use crate::wire::support::read_length;
use crate::wire::{Reader, Wire};

/// What a path matches in a file's bytes, as [`Properties::select`] would find it, but with only
/// the matched values decoded. Damage elsewhere in the file may go unnoticed.
///
/// ```
/// # use gvas_runtime::{Property, Save, version::EngineRelease};
/// # let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
/// # save.properties_mut().push(Property::new("Gold", 120)?);
/// # let file = save.to_bytes()?;
/// let found = gvas_runtime::scan(&file, &"Gold".parse()?, &Default::default())?;
/// assert_eq!(found[0].value().as_i64(), Some(120));
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
pub fn scan(file: &[u8], path: &Path, options: &ReadOptions) -> Result<Vec<Match<'static>>> {
    let (wrapper, payload) = container::unwrap(file, &options.limits)?;
    if let Some(matches) = scan_payload(&payload, path, options).filter(|_| !options.strict) {
        return Ok(matches);
    }
    // The whole tree explains a failure, and settles whatever the scan would not.
    let save = Save::from_payload(wrapper, &payload, options)?;
    Ok(save.properties().select(path)?.into_iter().map(Match::into_owned).collect())
}

fn scan_payload(payload: &[u8], path: &Path, options: &ReadOptions) -> Option<Vec<Match<'static>>> {
    let (front, start) = Front::read(payload).ok()?;
    let mut reader = Reader::new(payload, &front.versions).with_limits(options.limits);
    reader.take(start).ok()?;
    let length =
        if front.own.has_length() { read_length::<i32>(&mut reader).ok()? } else { reader.rest().len() };
    let mut scanner = Scanner { cache: &TagCache::default(), trail: Vec::new() };
    inside(&mut reader, length, |reader| {
        if front.versions.supports(Ue5::PropertyTagExtensionAndOverridableSerialization) {
            Control::read(reader, ()).ok()?;
        }
        scanner.list(reader, &path.steps)
    })
}

/// Runs `scan` on the next `size` bytes, however many of them it reads.
fn inside<T>(
    reader: &mut Reader<'_>,
    size: usize,
    scan: impl FnOnce(&mut Reader<'_>) -> Option<T>,
) -> Option<T> {
    let scan_all = |reader: &mut Reader<'_>| {
        let outcome = reader.nested(|reader| Ok(scan(reader)));
        reader.take_rest();
        outcome
    };
    reader.window(size, scan_all).ok()?
}

struct Scanner<'c> {
    cache: &'c TagCache,
    /// The path to the reader's place.
    trail: Vec<Step>,
}

impl Scanner<'_> {
    fn list(&mut self, reader: &mut Reader<'_>, steps: &[Step]) -> Option<Vec<Match<'static>>> {
        let (step, rest) = steps.split_first()?;
        let (mut members, mut guess) = (Vec::new(), Default::default());
        while !reader.rest().starts_with(TERMINATOR) {
            let (start, found) = (reader.rest(), self.cache.tag(reader, guess).ok()?);
            let size = usize::try_from(found.size(start)).ok()?;
            reader.take(found.tag.encoded.value_at + size).ok()?;
            guess = found.next_sibling();
            members.push((found, start, size));
        }
        let tags = members.iter().map(|(found, ..)| &*found.tag);
        let [position] = members_named(tags.clone(), step).ok()?[..] else { return None };
        let label = member_labels(tags).swap_remove(position);
        let (found, start, size) = members.swap_remove(position);

        self.trail.push(label.clone());
        if leads_into_a_list(&found.tag, rest) {
            reader.rewind(&start[found.tag.encoded.value_at..]);
            return inside(reader, size, |reader| self.value(reader, &found.tag, rest));
        }
        reader.rewind(start);
        let alone = Properties::from_iter([read_one(reader, found, self.cache).ok()?]);
        let within = Path { steps: [label].into_iter().chain(rest.iter().cloned()).collect() };
        let placed = |found: Match<'_>| {
            let mut found = found.into_owned();
            found.path.steps.splice(..1, self.trail.iter().cloned());
            found
        };
        Some(alone.select(&within).ok()?.into_iter().map(placed).collect())
    }

    fn value(&mut self, reader: &mut Reader<'_>, tag: &Tag, steps: &[Step]) -> Option<Vec<Match<'static>>> {
        let form = if tag.form.is_open() || tag.form.has_natives() {
            resolve(reader, tag, self.cache)?
        } else {
            tag.form
        };
        let slot = Slot::new(form, self.cache);
        match (form.0, steps) {
            ([Kind::List, ..], _) => self.list(reader, steps),
            ([Kind::Array, Kind::List, ..], [Step::Position(position), rest @ ..]) => {
                read_length::<i32>(reader).ok().filter(|count| position < count)?;
                reader.take(tag.inner_tag_size()).ok()?;
                (0..*position).try_for_each(|_| skip(reader, slot.inner()))?;
                self.trail.push(Step::Position(*position));
                self.list(reader, rest)
            }
            ([Kind::Map, _, Kind::List, _], [step, rest @ ..]) => self.map(reader, slot, step, rest),
            _ => None,
        }
    }

    fn map(
        &mut self,
        reader: &mut Reader<'_>,
        slot: Slot<'_>,
        step: &Step,
        rest: &[Step],
    ) -> Option<Vec<Match<'static>>> {
        read_length::<i32>(reader).ok().filter(|removed| *removed == 0)?;
        let mut entries = Vec::new();
        for _ in 0..read_length::<i32>(reader).ok()? {
            // A struct has no spelling in a path, so such a key need not be decoded.
            let key = if slot.inner().kind() == Kind::List {
                skip(reader, slot.inner()).map(|()| None)?
            } else {
                Some(Value::read(reader, slot.inner()).ok()?)
            };
            entries.push((key, reader.rest()));
            skip(reader, slot.map_value())?;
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
        reader.rewind(start);
        self.list(reader, rest)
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
