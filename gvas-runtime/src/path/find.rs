//! Searching a tree for a text.

use super::{Hop, Match, Namer, Node, Path, Selection};
use crate::cores;
use crate::property::walk::Edge;
use crate::property::{Properties, Tag, Value};
#[cfg(feature = "json")]
use crate::structs::Native;
use std::collections::HashSet;
use std::ops::Range;

/// How many children of a wide container one core searches at a time.
const PIECE: usize = 256;
/// How many are searched before their matches are handed over, which bounds the memory that those take.
const ROUND: usize = 64 * PIECE;

/// A part of what [`Properties::search`] has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hits<'a> {
    /// Those in the range that was asked for.
    pub matches: Vec<Match<'a>>,
    /// How many there are in all.
    pub count: usize,
}

impl Properties {
    /// Calls `found` with every value whose name or text contains `text`, ignoring case. Numbers and GUIDs are searched
    /// as they are written; so are dates, durations and colours, with the feature `json`; the bytes of a byte array are not.
    /// Wide containers are searched on all cores, and the matches come in file order.
    pub fn find<E>(&self, text: &str, mut found: impl FnMut(Match<'_>) -> Result<(), E>) -> Result<(), E> {
        let root = Node::root(self);
        let mut namer = Namer::default();
        let mut outcome = Ok(());
        Wanted::new(text).each_place(root, &mut |hops, _| {
            if outcome.is_ok() {
                outcome = Match::at(root, hops, &mut namer).map_or(Ok(()), &mut found);
            }
        });
        outcome
    }

    /// A range of the results of a search for people. First comes what `text` matches as a path, then each value whose whole
    /// name or text it is, and then the rest of what [`find`](Self::find) finds.
    ///
    /// ```
    /// use gvas_runtime::{Properties, Property};
    ///
    /// let save = Properties::from_iter([Property::new("Wheat", 1250)?, Property::new("Eggs", 12)?]);
    /// let hits = save.search("12", 0..1);
    /// assert_eq!((hits.matches[0].path().as_str(), hits.count), ("Eggs", 2));
    /// # Ok::<(), gvas_runtime::Error>(())
    /// ```
    pub fn search(&self, text: &str, range: Range<usize>) -> Hits<'_> {
        let root = Node::root(self);
        let as_a_path = text.parse().ok().filter(|path: &Path| !path.is_empty());
        let at_the_path =
            as_a_path.and_then(|path| Selection::of(root, path.steps()).ok()).unwrap_or_default().found;
        let listed: HashSet<_> = at_the_path.iter().map(Vec::as_slice).collect();
        let (mut exact, mut partial, mut count) = (Vec::new(), Vec::new(), at_the_path.len());
        Wanted::new(text).each_place(root, &mut |hops, fit| {
            if listed.contains(hops) {
                return;
            }
            count += 1;
            let list = if fit == Fit::Exact { &mut exact } else { &mut partial };
            list.extend((list.len() < range.end).then(|| hops.to_vec()));
        });
        let mut namer = Namer::default();
        let places = at_the_path.iter().chain(&exact).chain(&partial).take(range.end).skip(range.start);
        Hits { matches: places.filter_map(|hops| Match::at(root, hops, &mut namer)).collect(), count }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Partial,
    Exact,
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

    fn each_place(&self, root: Node<'_>, report: &mut dyn FnMut(&[Hop], Fit)) {
        root.walk(&mut Vec::new(), &mut |hops, node| {
            if let Some(fit) = self.at(node) {
                report(hops, fit);
            }
            if !has_more_inside(node) {
                return false;
            }
            let node = node.content();
            let is_wide = |count: &usize| *count > 4 * PIECE && node.contents().removed_count() == 0;
            let Some(count) = node.element_count().filter(is_wide) else { return true };
            for round in pieces(0..count, ROUND) {
                let matches = cores::map(pieces(round, PIECE), |piece| self.among(node, hops, piece));
                matches.iter().flatten().for_each(|(hops, fit)| report(hops, *fit));
            }
            false
        });
    }

    /// The places of the matches in these elements or entries of a container.
    fn among(&self, container: Node<'_>, hops: &[Hop], positions: Range<usize>) -> Vec<(Vec<Hop>, Fit)> {
        let edges = positions.flat_map(|at| [Edge::Element(at), Edge::Key(at), Edge::MapValue(at)]);
        let children = edges.filter_map(|edge| container.contents().child(edge));
        let mut matches = Vec::new();
        container.walk_through(children, &mut hops.to_vec(), &mut |hops, node| {
            matches.extend(self.at(node).map(|fit| (hops.to_vec(), fit)));
            has_more_inside(node)
        });
        matches
    }

    fn at(&self, node: Node<'_>) -> Option<Fit> {
        let in_the_name = node.tag.and_then(|tag| self.in_name(tag));
        in_the_name.max(node.content().value().and_then(|value| self.in_value(value)))
    }

    fn in_name(&self, tag: &Tag) -> Option<Fit> {
        // A Blueprint suffix is random hex, which would match most short numbers.
        let may_mean_a_suffix = self.text.len() > 16;
        let in_the_whole = self.in_text(tag.name())?;
        self.in_text(tag.base_name()).or(may_mean_a_suffix.then_some(in_the_whole))
    }

    fn in_value(&self, value: &Value) -> Option<Fit> {
        if let Some(guid) = value.as_guid() {
            let digits = self.digits.as_ref()?;
            let own = guid.to_string().replace('-', "");
            return own.contains(digits).then_some(if own == *digits { Fit::Exact } else { Fit::Partial });
        }
        #[cfg(feature = "json")]
        if let Value::Native(native) = value
            && let Some(fit) = self.in_a_spelling(native)
        {
            return Some(fit);
        }
        if value.as_number().is_some() && !self.may_be_in_a_number {
            return None;
        }
        // A whole float is shown with its point, and spelt without.
        let is_shown_so = |text: &str| {
            value.as_i64().is_none() && value.as_f64().is_some() && self.text.strip_suffix(".0") == Some(text)
        };
        let text = value.key_text()?;
        if is_shown_so(&text) { Some(Fit::Exact) } else { self.in_text(&text) }
    }

    /// Digits alone would be found in most of these, so the text must have one of their signs.
    #[cfg(feature = "json")]
    fn in_a_spelling(&self, native: &Native) -> Option<Fit> {
        use crate::structs::{colour, time};
        match native {
            Native::DateTime(date) if self.text.contains(['-', ':']) => {
                let text = time::date_text(*date)?;
                self.in_text(&text).or_else(|| self.in_text(&text.replace('T', " ")))
            }
            Native::Timespan(span)
                if self.text.contains(char::is_numeric) && self.text.contains(['h', 'm', 's']) =>
            {
                self.in_text(&time::duration_text(*span)?)
            }
            _ if self.text.starts_with('#') => self.in_text(&colour::text_of(native)?),
            _ => None,
        }
    }

    fn in_text(&self, text: &str) -> Option<Fit> {
        /// Up to this length, trying each position is quicker than making a copy in lower case.
        const SHORT: usize = 64;
        let fit = |length: usize| if length == self.text.len() { Fit::Exact } else { Fit::Partial };
        if text.len() <= SHORT && text.is_ascii() && !self.text.is_empty() {
            let wanted = self.text.as_bytes();
            let mut parts = text.as_bytes().windows(wanted.len());
            return parts.any(|part| part.eq_ignore_ascii_case(wanted)).then(|| fit(text.len()));
        }
        let lower = text.to_lowercase();
        lower.contains(&self.text).then(|| fit(lower.len()))
    }
}
