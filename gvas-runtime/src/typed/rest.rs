//! What a typed struct does not hold in its fields.

use super::binding::{Binding, Member};
use super::context::Notes;
use crate::property::{Opaque, Property, Value};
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
pub struct Rest {
    /// The order and the tags, which it shares with all structs that had the same. A new struct has none.
    pub(super) binding: Option<Arc<Binding>>,
    /// Most structs have nothing to keep beyond those.
    pub(super) kept: Option<Box<Kept>>,
}

#[derive(Clone, Default)]
pub(super) struct Kept {
    /// Each after its position in the list, and sorted by that.
    pub members: Vec<(usize, KeptProperty)>,
    pub tail: Option<Box<Opaque>>,
    /// The instanced struct or nested blob that the list was in, without the list.
    pub wrapper: Option<Value>,
    /// The struct had size zero: not even a terminator.
    pub was_empty: bool,
}

#[derive(Clone)]
pub(super) enum KeptProperty {
    /// A field holds the property, all but this.
    Notes(Box<Notes>),
    /// No field has its name, or a later property has the same, and the engine keeps the last.
    Unbound(Property),
    /// The field stands for the content of a byte array, and the array is empty.
    Empty,
    /// The property does not fit its field's type, and the struct has `keep_misfits`.
    Misfit(Property),
}

impl Rest {
    /// The properties that no field binds, in file order.
    pub fn unknown(&self) -> impl Iterator<Item = &Property> {
        self.kept_members().iter().filter_map(|(_, member)| match member {
            KeptProperty::Unbound(property) | KeptProperty::Misfit(property) => Some(property),
            KeptProperty::Notes(_) | KeptProperty::Empty => None,
        })
    }

    /// Those of the [`unknown`](Self::unknown) properties that have a field, and do not fit its type. Only a struct
    /// with `keep_misfits` has any.
    pub fn misfits(&self) -> impl Iterator<Item = &Property> {
        self.kept_members().iter().filter_map(|(_, member)| match member {
            KeptProperty::Misfit(property) => Some(property),
            _ => None,
        })
    }

    /// Every property that the list had.
    pub(super) fn members(&self) -> &[Member] {
        self.binding.as_ref().map_or(&[], |binding| &binding.members)
    }

    pub(super) fn kept_members(&self) -> &[(usize, KeptProperty)] {
        self.kept.as_ref().map_or(&[], |kept| &kept.members)
    }

    /// Where the list had the property of a cell.
    pub(super) fn position_of(&self, cell: usize) -> Option<usize> {
        self.binding.as_ref()?.positions[cell]
    }

    pub(super) fn kept_at(&self, position: usize) -> Option<&KeptProperty> {
        let members = self.kept_members();
        members.binary_search_by_key(&position, |(at, _)| *at).ok().map(|found| &members[found].1)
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
