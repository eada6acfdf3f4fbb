//! Searching a tree for a text.

use super::{Hop, Match, Namer, Node};
use crate::cores;
use crate::property::walk::Edge;
use crate::property::{Properties, Tag, Value};
use std::ops::Range;

/// How many children of a wide container one core searches at a time.
const PIECE: usize = 256;
/// How many are searched before their matches are handed over, which bounds the memory that those take.
const ROUND: usize = 64 * PIECE;

impl Properties {
    /// Calls `found` with every value whose name or text contains `text`, ignoring case. Numbers and GUIDs are searched
    /// as they are written; so are dates, with the feature `json`; the bytes of a byte array are not. Wide containers are searched on all cores, and
    /// the matches come in file order.
    pub fn find<E>(&self, text: &str, mut found: impl FnMut(Match<'_>) -> Result<(), E>) -> Result<(), E> {
        let wanted = Wanted::new(text);
        let root = Node::root(self);
        let mut namer = Namer::default();
        let mut outcome = Ok(());
        let mut report = |hops: &[Hop]| {
            if outcome.is_ok() {
                outcome = Match::at(root, hops, &mut namer).map_or(Ok(()), &mut found);
            }
        };
        root.walk(&mut Vec::new(), &mut |hops, node| {
            if wanted.is_at(node) {
                report(hops);
            }
            if !has_more_inside(node) {
                return false;
            }
            let node = node.content();
            let is_wide = |count: &usize| *count > 4 * PIECE && node.contents().removed_count() == 0;
            let Some(count) = node.element_count().filter(is_wide) else { return true };
            for round in pieces(0..count, ROUND) {
                let matches = cores::map(pieces(round, PIECE), |piece| wanted.among(node, hops, piece));
                matches.iter().flatten().for_each(|hops| report(hops));
            }
            false
        });
        outcome
    }
}

fn pieces(all: Range<usize>, size: usize) -> impl ExactSizeIterator<Item = Range<usize>> {
    all.clone().step_by(size).map(move |start| start..all.end.min(start + size))
}

/// A value that has a spelling is searched as that, and not by its fields.
fn has_more_inside(node: Node<'_>) -> bool {
    match node.content().value() {
        Some(Value::Array(array)) => array.as_bytes().is_none(),
        Some(native @ Value::Native(_)) => native.as_guid().is_none() && native.key_text().is_none(),
        value => value.is_some_and(|value| !value.contents().is_empty()),
    }
}

struct Wanted {
    /// In lower case.
    text: String,
    /// The text without dashes, if that is long enough to be meant as a part of a GUID.
    digits: Option<String>,
    /// Spelling out every number takes longer than all the rest, so it is done only if one could match.
    may_be_in_a_number: bool,
}

impl Wanted {
    fn new(text: &str) -> Self {
        let text = text.to_lowercase();
        let is_hex =
            |digits: &String| digits.len() >= 8 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        Self {
            digits: Some(text.replace('-', "")).filter(is_hex),
            may_be_in_a_number: text.chars().all(|letter| "0123456789.-infa".contains(letter)),
            text,
        }
    }

    /// The places of the matches in these elements or entries of a container.
    fn among(&self, container: Node<'_>, hops: &[Hop], positions: Range<usize>) -> Vec<Vec<Hop>> {
        let edges = positions.flat_map(|at| [Edge::Element(at), Edge::Key(at), Edge::MapValue(at)]);
        let children = edges.filter_map(|edge| container.contents().child(edge));
        let mut matches = Vec::new();
        container.walk_through(children, &mut hops.to_vec(), &mut |hops, node| {
            matches.extend(self.is_at(node).then(|| hops.to_vec()));
            has_more_inside(node)
        });
        matches
    }

    fn is_at(&self, node: Node<'_>) -> bool {
        node.tag.is_some_and(|tag| self.is_in_name(tag))
            || node.content().value().is_some_and(|value| self.is_in_value(value))
    }

    fn is_in_name(&self, tag: &Tag) -> bool {
        // A Blueprint suffix is random hex, which would match most short numbers.
        let may_mean_a_suffix = self.text.len() > 16;
        self.is_in(tag.name()) && (may_mean_a_suffix || self.is_in(tag.base_name()))
    }

    fn is_in_value(&self, value: &Value) -> bool {
        if let Some(guid) = value.as_guid() {
            return self
                .digits
                .as_ref()
                .is_some_and(|digits| guid.to_string().replace('-', "").contains(digits));
        }
        // Digits alone would be found in most dates, so the text must have one of a date's signs.
        #[cfg(feature = "json")]
        if let Value::Native(crate::structs::Native::DateTime(date)) = value {
            return self.text.contains(['-', ':'])
                && crate::structs::time::date_text(*date).is_some_and(|text| self.is_in(&text));
        }
        if value.as_number().is_some() && !self.may_be_in_a_number {
            return false;
        }
        value.key_text().is_some_and(|text| self.is_in(&text))
    }

    fn is_in(&self, text: &str) -> bool {
        /// Up to this length, trying each position is quicker than making a copy in lower case.
        const SHORT: usize = 64;
        if text.len() <= SHORT && text.is_ascii() && !self.text.is_empty() {
            let wanted = self.text.as_bytes();
            return text.as_bytes().windows(wanted.len()).any(|part| part.eq_ignore_ascii_case(wanted));
        }
        text.to_lowercase().contains(&self.text)
    }
}
