//! What a typed struct does not hold in its fields.

use super::context::Notes;
use crate::property::{Opaque, Property, Tag, Value};
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// The properties that no field binds, and the order, tags and spellings of those that one does.
///
/// It lives in the struct, so all that follows an element when a `Vec` is reordered. Any two are
/// equal, so it has no effect on a derived `PartialEq`, `Ord` or `Hash`.
///
/// ```
/// use gvas_runtime::version::EngineRelease;
/// use gvas_runtime::{Property, Rest, Save, Tagged};
///
/// #[derive(Tagged)]
/// struct Nothing {
///     #[gvas(rest)]
///     rest: Rest,
/// }
///
/// let mut save = Save::new(EngineRelease::V4_27, "Slot");
/// save.properties_mut().push(Property::new("Level", 3)?);
/// let nothing: Nothing = save.typed()?;
/// assert!(nothing.rest.unknown().map(Property::name).eq(["Level"]));
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Rest(pub(super) Option<Box<Kept>>);

#[derive(Clone)]
pub(super) struct Kept {
    /// The Rust struct whose fields the cells count.
    pub owner: &'static str,
    pub members: Vec<KeptProperty>,
    /// The first cell of each field whose property the save had, although its gate was closed.
    pub past_their_gates: Vec<usize>,
    pub tail: Option<Box<Opaque>>,
    /// The instanced struct or nested blob that the list was in, without the list.
    pub wrapper: Option<Box<Value>>,
    /// The struct had size zero: not even a terminator.
    pub was_empty: bool,
}

/// A cell is one field, or one element of a field that is a fixed array.
#[derive(Clone)]
pub(super) enum KeptProperty {
    Unknown(Property),
    Bound {
        cell: usize,
        tag: Arc<Tag>,
        notes: Option<Box<Notes>>,
    },
    /// The field stands for the content of a byte array, and the array is empty.
    Empty {
        cell: usize,
        property: Property,
    },
    /// The property does not fit its field's type, and the struct has `keep_misfits`.
    Misfit {
        cell: usize,
        property: Property,
    },
    /// A flattened struct has this property, and only its place in the order is kept here.
    Lent(Arc<Tag>),
    /// A later property has the same name, and the engine keeps the last.
    Shadowed {
        cell: usize,
        property: Property,
    },
}

impl Rest {
    /// The properties that no field binds, in file order.
    pub fn unknown(&self) -> impl Iterator<Item = &Property> {
        self.members().iter().filter_map(|member| match member {
            KeptProperty::Unknown(property)
            | KeptProperty::Misfit { property, .. }
            | KeptProperty::Shadowed { property, .. } => Some(property),
            KeptProperty::Bound { .. } | KeptProperty::Empty { .. } | KeptProperty::Lent(_) => None,
        })
    }

    /// Those of the [`unknown`](Self::unknown) properties that have a field, and do not fit its type. Only a struct
    /// with `keep_misfits` has any.
    pub fn misfits(&self) -> impl Iterator<Item = &Property> {
        self.members().iter().filter_map(|member| match member {
            KeptProperty::Misfit { property, .. } => Some(property),
            _ => None,
        })
    }

    pub(super) fn members(&self) -> &[KeptProperty] {
        self.0.as_ref().map_or(&[], |kept| &kept.members)
    }
}

impl KeptProperty {
    pub fn tag(&self) -> &Tag {
        match self {
            Self::Unknown(property)
            | Self::Empty { property, .. }
            | Self::Misfit { property, .. }
            | Self::Shadowed { property, .. } => &property.tag,
            Self::Bound { tag, .. } | Self::Lent(tag) => tag,
        }
    }
}

impl fmt::Debug for Rest {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.unknown()).finish()
    }
}

impl PartialEq for Rest {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Rest {}

impl PartialOrd for Rest {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Rest {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl Hash for Rest {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
