//! Works out what a tag leaves unsaid.
//!
//! A classic tag does not name the structs in a set or a map, nor say whether a byte is a number or
//! an enum's name. So each candidate layout is probed, and the first that fills the value's size
//! exactly is taken. A probe steps over nested lists by their sizes, and never decodes them.

use super::by_values::Evidence;
use super::skip::{Probe, for_each_side, skip_with_inner_tag};
use crate::property::fast::Prediction;
use crate::property::head::empty_container;
use crate::property::{Kind, Tag, Value, ValueContext, ValueLayout, looks_like_tag};
use crate::structs::NativeKind;
use crate::wire::support::peek;
use crate::wire::{Floats, Reader};

/// The structs to try, in order. Random bytes do not parse as a property list, so a list that parses
/// is certain. Many types share each fixed width, so the commonest of that width is a guess.
pub(crate) const STRUCTS: &[Kind] = &[
    Kind::List,
    Kind::GUID,
    Kind::native(NativeKind::SoftObjectPath),
    Kind::native(NativeKind::GameplayTagContainer),
    Kind::native(NativeKind::UniqueNetId),
    Kind::native(NativeKind::IntPoint),
    Kind::Native(NativeKind::Vector, Floats::F32),
    Kind::native(NativeKind::IntVector),
    Kind::Native(NativeKind::Vector, Floats::F64),
    Kind::native(NativeKind::FrameNumber),
    Kind::Native(NativeKind::Quat, Floats::F64),
    Kind::Instanced,
];

/// The kinds that a value may have where its tag says `declared`, the likeliest first.
#[inline]
pub(crate) fn candidates(declared: Kind) -> impl Iterator<Item = Kind> + Clone {
    let others: &[Kind] = match declared {
        Kind::AnyStruct => STRUCTS,
        Kind::AnyByte => &[Kind::Enum, Kind::Byte],
        Kind::AnyLazy => &[Kind::GUID, Kind::Object],
        // A game's own struct may have the name of a native one.
        Kind::Native(..) => &[Kind::List],
        _ => &[],
    };
    let as_declared = Some(declared).filter(|kind| !kind.is_open());
    // A licensee's build may differ from the engine in the width of its floats.
    let other_widths = match declared {
        Kind::Native(kind, _) => Some([Floats::F32, Floats::F64].map(|floats| Kind::Native(kind, floats))),
        _ => None,
    };
    as_declared.into_iter().chain(other_widths.into_iter().flatten()).chain(others.iter().copied())
}

/// The first layout that accounts for the whole window. The reader does not move.
pub(crate) fn resolve(reader: &mut Reader<'_>, tag: &Tag, prediction: Prediction) -> Option<ValueLayout> {
    let bytes = reader.rest();
    match tag.layout.0 {
        [Kind::List | Kind::Native(..), ..] if bytes.is_empty() => Some(ValueLayout::of(Kind::EMPTY)),
        // An empty container has no evidence, and needs none.
        _ if is_an_empty_container(bytes, tag.layout) => Some(tag.layout_without_evidence(reader.versions())),
        [Kind::Array, ..]
            if bytes.len() == size_of::<i32>() + tag.spans.inner_tag_size() && peek::<i32>(bytes) == 0 =>
        {
            Some(tag.layout_without_evidence(reader.versions()))
        }
        [Kind::Array, Kind::AnyByte, ..] if is_one_byte_each(bytes) => Some(ValueLayout::BYTES),
        _ => reader.untraced(|reader| probe_candidates(reader, tag, prediction)),
    }
}

fn probe_candidates(reader: &mut Reader<'_>, tag: &Tag, prediction: Prediction) -> Option<ValueLayout> {
    let bytes = reader.rest();
    let declared = tag.layout;
    // Only the last place can vary, and a map's key.
    let last = declared.0.iter().rposition(|kind| *kind != Kind::Unknown)?;
    let key = declared.0.iter().position(|kind| *kind == Kind::Map).map(|map| map + 1);
    for key_kind in candidates(key.map_or(Kind::Unknown, |key| declared.0[key])) {
        for last_kind in candidates(declared.0[last]) {
            let mut layout = declared;
            layout.0[key.unwrap_or(last)] = key_kind;
            layout.0[last] = last_kind;
            let probe = Probe { context: ValueContext { layout, prediction }, declared };
            let is_whole = skip_with_inner_tag(reader, probe, tag.spans.inner_tag_size()).is_some();
            let fits = is_whole && reader.rest().is_empty();
            reader.move_to(bytes);
            if fits && !hides_lists(probe, bytes) {
                return Some(judged_by_values(reader, probe));
            }
        }
    }
    None
}

/// Two guessed widths together can equal that of an entry with a list in it, which a damaged map would
/// then pass for. One width alone is too small for any property.
fn hides_lists(probe: Probe, bytes: &[u8]) -> bool {
    let sides = probe.declared.0.into_iter().zip(probe.context.layout.0);
    let guesses = sides.filter(|sides| matches!(sides, (Kind::AnyStruct, Kind::Native(..)))).count();
    guesses > 1 && (0..bytes.len()).any(|at| looks_like_tag(&bytes[at..]))
}

/// The layout of a probe that fits, with each type that was guessed from its width judged by its values.
fn judged_by_values(reader: &mut Reader<'_>, probe: Probe) -> ValueLayout {
    let mut layout = probe.context.layout;
    let is_guessed = |side: usize| probe.declared.0[side] == Kind::AnyStruct;
    let mut evidence = [1, 2].map(|side| Evidence::about(layout.0[side]).filter(|_| is_guessed(side)));
    if evidence.iter().all(Option::is_none) {
        return layout;
    }
    let bytes = reader.rest();
    for_each_side(reader, probe, |side, element| {
        evidence[side].iter_mut().for_each(|evidence| evidence.add(element));
        !evidence.iter().flatten().all(|evidence| evidence.is_settled())
    });
    reader.move_to(bytes);
    for (kind, evidence) in layout.0[1..].iter_mut().zip(evidence) {
        *kind = evidence.map_or(*kind, Evidence::verdict);
    }
    layout
}

/// Whether a reader that is given only the tag could find the layout that this value is written in.
pub(crate) fn can_be_inferred(tag: &Tag, value: &Value) -> bool {
    let is_tried = |kind: Kind| STRUCTS.iter().any(|tried| tried.admits(kind));
    let mut sides = tag.declared.0.into_iter().zip(value.layout().0);
    !sides.any(|(declared, held)| {
        declared == Kind::AnyStruct && matches!(held, Kind::Native(..)) && !is_tried(held)
    })
}

#[inline(always)]
pub(crate) fn is_an_empty_container(value: &[u8], declared: ValueLayout) -> bool {
    empty_container(declared.kind()).is_some_and(|empty| value == empty)
}

/// A name takes at least six bytes, so an array with one byte an element can only hold numbers.
#[inline(always)]
pub(crate) fn is_one_byte_each(array: &[u8]) -> bool {
    let count = peek::<u32>(array) as usize;
    count > 0 && count == array.len() - size_of::<u32>()
}

/// The layout to write a value in. Where the tag leaves it open, the first element decides.
#[inline(always)]
pub(crate) fn fitted(tag: &Tag, value: &Value) -> ValueLayout {
    let mut layout = tag.layout;
    for ((side, declared), held) in layout.0.iter_mut().zip(tag.declared.0).zip(value.layout().0) {
        if declared.is_open() && declared.admits(held) && (side.is_open() || !side.admits(held)) {
            *side = held;
        }
    }
    layout
}
