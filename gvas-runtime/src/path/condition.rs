//! Selection by content: which elements meet a condition.

use super::select::{is_short_for, spells};
use super::{Hop, Node, Path, Selection, Step};
use crate::guid::Guid;
use crate::property::{Number, Value};
use crate::structs::Native;
use std::cmp::Ordering;

/// How a [`Segment::Compare`](super::Segment::Compare) tests a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Comparison {
    /// `!=`. An element that omits the member passes, provided that some other element has it, with a type that the
    /// value suits.
    NotEqual,
    /// `<`. This and the next three are for numbers, and an element that omits the member fails.
    Less,
    /// `<=`.
    LessOrEqual,
    /// `>`.
    Greater,
    /// `>=`.
    GreaterOrEqual,
}

impl Comparison {
    /// A longer sign comes before the one that it starts with.
    pub(super) const ALL: [Self; 5] =
        [Self::NotEqual, Self::LessOrEqual, Self::GreaterOrEqual, Self::Less, Self::Greater];

    pub(super) fn sign(self) -> &'static str {
        match self {
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
        }
    }

    fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::LessOrEqual => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::GreaterOrEqual => order.is_ge(),
        }
    }
}

/// Keeps those of a container's elements that meet a condition. Any other step keeps them all.
pub(super) fn narrow(container: Node<'_>, elements: &mut Vec<Hop>, step: &Step) {
    let has = |element: Hop, path: &Path, test: &dyn Fn(&Value) -> bool| {
        container.child(element, |child| has(child, path, test)) == Some(true)
    };
    match step {
        Step::Filter(path, text) => {
            elements.retain(|element| has(*element, path, &|value| equals(value, text)))
        }
        Step::Compare(path, Comparison::NotEqual, text) => {
            // A misspelt name, or a value of another type, would otherwise pick every element for a removal.
            let mut all = (0..container.element_count().unwrap_or(0)).map(Hop::Element);
            let is_a_member = all.any(|element| has(element, path, &|value| could_equal(value, text)));
            elements.retain(|element| is_a_member && !has(*element, path, &|value| equals(value, text)))
        }
        Step::Compare(path, comparison, text) => {
            let passes = |value: &Value| order(value, text).is_some_and(|order| comparison.accepts(order));
            elements.retain(|element| has(*element, path, &passes))
        }
        _ => {}
    }
}

fn has(element: Node<'_>, path: &Path, test: &dyn Fn(&Value) -> bool) -> bool {
    let mut passes = |found: Node<'_>| found.value().is_some_and(test);
    Selection::of(element, path.steps())
        .is_ok_and(|selection| selection.found.iter().any(|hops| element.at(hops, &mut passes) == Some(true)))
}

/// Single quotes are what a shell passes on within double ones, but they may also be a part of a name.
fn equals(value: &Value, text: &str) -> bool {
    let is_spelt = |text: &str| {
        is_short_for(text, value)
            || spells(text, value)
            || ticks_of(value).is_some_and(|ticks| text.parse() == Ok(ticks))
    };
    is_spelt(text) || inside_single_quotes(text).is_some_and(is_spelt)
}

fn inside_single_quotes(text: &str) -> Option<&str> {
    text.strip_prefix('\'')?.strip_suffix('\'')
}

/// Whether the text spells any value of this one's type.
fn could_equal(value: &Value, text: &str) -> bool {
    let text = inside_single_quotes(text).unwrap_or(text);
    match value.content() {
        Value::Bool(_) => text.to_ascii_lowercase().parse::<bool>().is_ok(),
        guid if guid.as_possible_guid().is_some() => text.parse::<Guid>().is_ok(),
        number if number.as_number().is_some() || ticks_of(number).is_some() => text.parse::<f64>().is_ok(),
        other => other.key_text().is_some(),
    }
}

fn ticks_of(value: &Value) -> Option<i128> {
    match value.content() {
        Value::Native(Native::DateTime(date)) => Some(date.0.into()),
        Value::Native(Native::Timespan(span)) => Some(span.0.into()),
        _ => None,
    }
}

/// The text is read in the value's own precision, so that a float that shows as 0.1 is not above 0.1.
fn order(value: &Value, text: &str) -> Option<Ordering> {
    match value.content().as_number().or(ticks_of(value).map(Number::Integer))? {
        Number::Float(float) => float.partial_cmp(&text.parse().ok()?),
        Number::Double(double) => double.partial_cmp(&text.parse().ok()?),
        Number::Integer(integer) => match text.parse::<i128>() {
            Ok(other) => Some(integer.cmp(&other)),
            Err(_) => (integer as f64).partial_cmp(&text.parse().ok()?),
        },
    }
}
