//! Decides which element of an old array is which element of a new one.
//!
//! Equal elements are matched first, as lines are in a text. Of those that are left, structs are matched
//! by what looks like their id, and the rest by position.

use super::Pair;
use super::same::is_same;
use crate::property::{Array, Value};
use similar::{Algorithm, DiffTag};
use std::collections::HashSet;
use std::ops::Range;

/// How many elements of each side are aligned at a time.
const WINDOW: usize = 1 << 14;

/// Some elements of the old array, and some of the new.
type Ranges = [Range<usize>; 2];

/// The pairs of positions that may differ.
pub(super) fn align(old: &Array, new: &Array) -> Vec<Pair> {
    let ranges = without_equal_ends(old, new);
    let [old_count, new_count] = ranges.each_ref().map(Range::len);
    // In a long table of numbers that has kept its length, the position is what gives a number its meaning.
    let is_a_long_table = old_count == new_count && old_count > WINDOW && old.unpacked().is_empty();
    if old_count.min(new_count) == 0 || old_count.max(new_count) == 1 || is_a_long_table {
        return by_position(ranges).collect();
    }

    let sides = [Side::of(old, &ranges[0]), Side::of(new, &ranges[1])];
    let mut aligned = Vec::new();
    pair_up(
        &ranges,
        |side, at| sides[side].content(at),
        &mut aligned,
        |changed, pairs| match_by_id(changed, &sides, pairs),
    );
    // Where numbers were changed in place, a shift may still match some of them by chance.
    let cost = |pair: Pair| match pair {
        [Some(old), Some(new)] if sides[0].content(old) == sides[1].content(new) => 0,
        [Some(old), Some(new)] if sides[0].id(old) == sides[1].id(new) => 1,
        _ => 2,
    };
    if by_position(ranges.clone()).map(cost).sum::<usize>() <= aligned.iter().copied().map(cost).sum() {
        return by_position(ranges).collect();
    }
    aligned
}

pub(super) fn without_equal_ends(old: &Array, new: &Array) -> Ranges {
    let alike =
        |old_at, new_at| old.get(old_at).zip(new.get(new_at)).is_some_and(|(old, new)| is_same(&old, &new));
    let shortest = old.len().min(new.len());
    let front = (0..shortest).take_while(|&at| alike(at, at)).count();
    let back = (1..=shortest - front).take_while(|&at| alike(old.len() - at, new.len() - at)).count();
    [front..old.len() - back, front..new.len() - back]
}

fn by_position([mut old, mut new]: Ranges) -> impl Iterator<Item = Pair> {
    std::iter::repeat_with(move || [old.next(), new.next()]).take_while(|pair| *pair != [None, None])
}

/// Pairs the elements whose hashes match, and leaves each stretch between them to `otherwise`.
fn pair_up(
    ranges: &Ranges,
    hash: impl Fn(usize, usize) -> u64,
    pairs: &mut Vec<Pair>,
    otherwise: impl Fn(Ranges, &mut Vec<Pair>),
) {
    let mut done = ranges.each_ref().map(|range| range.start);
    for [old, new] in unmatched(ranges, hash) {
        pairs.extend(by_position([done[0]..old.start, done[1]..new.start]));
        done = [old.end, new.end];
        otherwise([old, new], pairs);
    }
    pairs.extend(by_position([done[0]..ranges[0].end, done[1]..ranges[1].end]));
}

/// Pairs the elements of a changed stretch, by their ids if no two on a side share one.
fn match_by_id(ranges: Ranges, sides: &[Side; 2], pairs: &mut Vec<Pair>) {
    let has_distinct_ids = |side: usize| {
        let mut seen = HashSet::new();
        sides[side].has_ids() && ranges[side].clone().all(|at| seen.insert(sides[side].id(at)))
    };
    let in_order = |ranges, pairs: &mut Vec<Pair>| pairs.extend(by_position(ranges));
    if has_distinct_ids(0) && has_distinct_ids(1) {
        pair_up(&ranges, |side, at| sides[side].id(at), pairs, in_order);
    } else {
        in_order(ranges, pairs);
    }
}

/// The stretches in which two sequences of hashes differ.
///
/// Aligning very different sequences takes more than linear time, so it is done a window at a time.
fn unmatched(ranges: &Ranges, hash: impl Fn(usize, usize) -> u64) -> Vec<Ranges> {
    /// The end of a window cuts the sequences at a place that means nothing, so the last part is done again.
    const TRUSTED: usize = WINDOW / 4 * 3;
    /// A window that differs all through is slow to align. After so many, the arrays count as unrelated.
    const MOST_UNLIKE_WINDOWS: usize = 8;
    let mut stretches: Vec<Ranges> = Vec::new();
    let mut left = ranges.clone();
    let mut budget = MOST_UNLIKE_WINDOWS;
    while left.iter().any(|range| !range.is_empty()) {
        if budget == 0 {
            stretches.push(left);
            break;
        }
        let starts = left.each_ref().map(|range| range.start);
        let is_last = left.iter().all(|range| range.len() <= WINDOW);
        let [old, new] =
            [0, 1].map(|side| left[side].clone().take(WINDOW).map(|at| hash(side, at)).collect::<Vec<_>>());
        let operations = similar::capture_diff_slices(Algorithm::Myers, &old, &new);
        budget -= usize::from(operations.len() > WINDOW / 16);
        for operation in operations {
            let sizes = [operation.old_range().len(), operation.new_range().len()];
            let stretch = [0, 1].map(|side| left[side].start..left[side].start + sizes[side]);
            left = [0, 1].map(|side| stretch[side].end..left[side].end);
            if operation.tag() != DiffTag::Equal {
                stretches.push(stretch);
            }
            if !is_last && (0..2).any(|side| left[side].start - starts[side] >= TRUSTED) {
                break;
            }
        }
    }
    stretches
}

/// The hashes of some elements of one array. A hash only suggests a pair. Every pair is compared in full afterwards, so no
/// difference can hide.
struct Side {
    start: usize,
    contents: Vec<u64>,
    /// Empty unless the elements are structs.
    ids: Vec<u64>,
}

impl Side {
    fn of(array: &Array, range: &Range<usize>) -> Self {
        let elements = || range.clone().filter_map(|at| array.get(at));
        let ids =
            elements().map(|element| element.likely_id().map(Value::content_hash)).collect::<Option<_>>();
        Self {
            start: range.start,
            contents: elements().map(|element| element.content_hash()).collect(),
            ids: ids.unwrap_or_default(),
        }
    }

    fn content(&self, at: usize) -> u64 {
        self.contents[at - self.start]
    }

    fn has_ids(&self) -> bool {
        !self.ids.is_empty()
    }

    fn id(&self, at: usize) -> u64 {
        self.ids.get(at - self.start).copied().unwrap_or(self.content(at))
    }
}
