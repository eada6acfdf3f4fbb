//! A path, and the steps that it is made of.

use super::Comparison;
use super::syntax::push_step;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

/// A parsed property path.
///
/// | Path | Means |
/// |---|---|
/// | `Stats.Health` | A property, then its member. Case is ignored; a Blueprint suffix may be left out |
/// | `Items[3]`, `Items[*]` | One element of an array, set or map, or all |
/// | `Doors[0].key`, `Doors[0].value` | The sides of a map entry |
/// | `Doors["Lab_2"]`, `Doors['Lab_2']` | The value under a map key, or a property whose name needs quoting |
/// | `Slot#2` | Index 2 of a fixed C array |
/// | `Gold~2` | The second of several properties with one name |
/// | `Pals[value.Name=Rex]` | The elements in which that path has that value |
/// | `Pals[value.Level>5][value.Name!=Rex]` | The elements that meet all these conditions; also `<`, `<=` and `>=` |
/// | `Tags[=Boss]` | The elements that have that value themselves |
/// | `Doors.removed[0]` | A key of the class default that a map or a set drops |
/// | `Items[+]` | A new element, when setting |
///
/// A path can be parsed or built. It derefs to its text, so `&path` does wherever a path is a `&str`.
///
/// ```
/// use gvas_runtime::{Path, Segment};
///
/// let path = Path::new().member("Doors").key("Lab 2").member("Locks").element(3);
/// assert_eq!(path, r#"Doors["Lab 2"].Locks[3]"#.parse()?);
/// assert_eq!(path.segments().last(), Some(Segment::Element(3)));
/// assert_eq!(path.parent().unwrap().as_str(), r#"Doors["Lab 2"].Locks"#);
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Path {
    // These come first, so that `[2]` sorts before `[10]`.
    steps: Vec<Step>,
    text: String,
}

/// One step of a [`Path`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Segment<'a> {
    /// `Name`, `Name#index` or `Name~occurrence`.
    Member {
        /// The name of a property, or `key` or `value` in a map entry.
        name: &'a str,
        /// The position in a fixed C array; otherwise 0.
        index: i32,
        /// Which of several properties with this name and index, counted from 1.
        occurrence: Option<usize>,
    },
    /// `["key"]`.
    Key(&'a str),
    /// `[3]`.
    Element(usize),
    /// `[*]`.
    Every,
    /// `[path=value]`.
    Filter(&'a Path, &'a str),
    /// `[+]`.
    Append,
    /// `[path!=value]`, `[path>5]` and the like.
    Compare(&'a Path, Comparison, &'a str),
}

/// A [`Segment`] that owns its text.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Step {
    /// The name is shared, because the paths of a million elements all hold it.
    Name {
        name: Arc<str>,
        index: i32,
        occurrence: Option<usize>,
    },
    Key(Arc<str>),
    Position(usize),
    Every,
    Filter(Box<Path>, String),
    Append,
    Compare(Box<Path>, Comparison, String),
}

impl Step {
    pub fn name(name: &str) -> Self {
        Self::Name { name: name.into(), index: 0, occurrence: None }
    }

    /// The position in a fixed C array that it names; otherwise 0.
    pub fn index(&self) -> i32 {
        if let Self::Name { index, .. } = self { *index } else { 0 }
    }

    pub fn may_pick_several(&self) -> bool {
        *self == Self::Every || self.is_a_condition()
    }

    pub fn is_a_condition(&self) -> bool {
        matches!(self, Self::Filter(..) | Self::Compare(..))
    }

    fn of(segment: Segment<'_>) -> Self {
        match segment {
            Segment::Member { name, index, occurrence } => {
                Self::Name { name: name.into(), index, occurrence }
            }
            Segment::Key(key) => Self::Key(key.into()),
            Segment::Element(position) => Self::Position(position),
            Segment::Every => Self::Every,
            Segment::Filter(path, value) => Self::Filter(Box::new(path.clone()), value.to_owned()),
            Segment::Append => Self::Append,
            Segment::Compare(path, comparison, value) => {
                Self::Compare(Box::new(path.clone()), comparison, value.to_owned())
            }
        }
    }

    fn segment(&self) -> Segment<'_> {
        match self {
            Self::Name { name, index, occurrence } => {
                Segment::Member { name, index: *index, occurrence: *occurrence }
            }
            Self::Key(key) => Segment::Key(key),
            Self::Position(position) => Segment::Element(*position),
            Self::Every => Segment::Every,
            Self::Filter(path, value) => Segment::Filter(path, value),
            Self::Append => Segment::Append,
            Self::Compare(path, comparison, value) => Segment::Compare(path, *comparison, value),
        }
    }
}

impl Path {
    pub(crate) const ROOT: Self = Self { steps: Vec::new(), text: String::new() };

    /// The path of the root.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether this is the path of the root.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// The path as it is written.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// This path and then a property. The name is taken as it is, dots and brackets too.
    #[must_use]
    pub fn member(self, name: &str) -> Self {
        self.then(Segment::Member { name, index: 0, occurrence: None })
    }

    /// This path and then the value under a map key, such as a name, a number or a GUID.
    #[must_use]
    pub fn key(self, key: impl fmt::Display) -> Self {
        self.then(Segment::Key(&key.to_string()))
    }

    /// This path and then an element.
    #[must_use]
    pub fn element(self, position: usize) -> Self {
        self.then(Segment::Element(position))
    }

    /// This path and then any step.
    #[must_use]
    pub fn then(mut self, segment: Segment<'_>) -> Self {
        self.extend([segment]);
        self
    }

    /// This path and then another.
    #[must_use]
    pub fn join(&self, below: &Self) -> Self {
        self.segments().chain(below.segments()).collect()
    }

    /// This path without its last step; `None` for the root.
    pub fn parent(&self) -> Option<Self> {
        self.steps.split_last().map(|(_, before)| Self::of(before))
    }

    /// The steps in order. They can be collected into a path again.
    pub fn segments(&self) -> impl DoubleEndedIterator<Item = Segment<'_>> + ExactSizeIterator + Clone {
        self.steps.iter().map(Step::segment)
    }

    pub(crate) fn of(steps: impl Into<Vec<Step>>) -> Self {
        let steps = steps.into();
        let mut text = String::new();
        // Writing to a `String` cannot fail.
        let _ = steps.iter().try_for_each(|step| push_step(&mut text, step));
        Self { steps, text }
    }

    pub(crate) fn steps(&self) -> &[Step] {
        &self.steps
    }
}

impl<'a> Extend<Segment<'a>> for Path {
    fn extend<I: IntoIterator<Item = Segment<'a>>>(&mut self, segments: I) {
        for step in segments.into_iter().map(Step::of) {
            let _ = push_step(&mut self.text, &step);
            self.steps.push(step);
        }
    }
}

impl<'a> FromIterator<Segment<'a>> for Path {
    fn from_iter<I: IntoIterator<Item = Segment<'a>>>(segments: I) -> Self {
        Self::of(segments.into_iter().map(Step::of).collect::<Vec<_>>())
    }
}

impl Deref for Path {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl AsRef<str> for Path {
    fn as_ref(&self) -> &str {
        self
    }
}

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self)
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self)
    }
}
