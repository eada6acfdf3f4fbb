//! A layout for byte arrays, and the conditions under which it applies.

use super::PlaceInTree;
use crate::error::{ErrorKind, Result};
use crate::guid::Guid;
use crate::header::VersionEntry;
use crate::property::own_layout::OwnLayout;
use crate::property::{Properties, Value};
use crate::typed::Fields;
use crate::typed::view::view_of;
use crate::version::{CustomVersion, Versions};
use crate::wire::{Reader, Wire};
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

type Condition = Arc<dyn Fn(&Properties, &Versions) -> bool + Send + Sync>;
type TextCondition = Arc<dyn Fn(&str) -> bool + Send + Sync>;
type ReadView = Arc<dyn Fn(&mut Reader<'_>) -> Result<Value> + Send + Sync>;

/// Says which byte arrays have the layout `T`, for [`Pack::blob_with`](super::Pack::blob_with).
///
/// ```
/// use gvas_runtime::pack::Blob;
/// use gvas_runtime::{Fields, Pack, Wire};
///
/// #[derive(Wire, Fields)]
/// struct Chest {
///     gold: u32,
/// }
///
/// let chests = Blob::<Chest>::at("Objects[*].Data")
///     .when(|siblings, _| siblings.get("Class").is_ok_and(|class| class.as_str() == Some("Chest")));
/// let pack = Pack::new("Moon Farm").blob_with(chests);
/// ```
#[must_use]
pub struct Blob<T> {
    pub(super) path: String,
    choice: Choice,
    /// Reads the view, if that takes more than the layout's own reader.
    read: Option<ReadView>,
    layout: PhantomData<fn() -> T>,
}

/// What decides whether a layout is tried, and under which versions.
#[derive(Clone, Default)]
struct Choice {
    conditions: Vec<Condition>,
    labels: Vec<(Label, TextCondition)>,
    /// The sibling that is a version table, and the entries to take from it.
    table: Option<(String, Vec<Guid>)>,
    assumed: Vec<(Guid, i32)>,
}

/// A text that lies around a byte array, and says what is in it.
#[derive(Clone, PartialEq)]
pub(crate) enum Label {
    Member(String),
    Key,
}

impl<T: Wire + Fields + 'static> Blob<T> {
    /// The byte arrays that a path of names and `[*]` ends in. The path is matched from its end, so `Model.Data`
    /// is that member of every `Model`, however deep. Case and Blueprint suffixes are ignored.
    pub fn at(path: &str) -> Self {
        Self { path: path.to_owned(), choice: Choice::default(), read: None, layout: PhantomData }
    }

    /// Only where `condition` holds. It is given the struct that the byte array is a member of, and the versions with
    /// any from [`versions_in`](Self::versions_in).
    pub fn when(
        mut self,
        condition: impl Fn(&Properties, &Versions) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.choice.conditions.push(Arc::new(condition));
        self
    }

    /// Only where `condition` accepts a string, a name or an enum: the member `name` of the nearest struct around the
    /// byte array that has one.
    pub fn when_member(
        mut self,
        name: &str,
        condition: impl Fn(&str) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.choice.labels.push((Label::Member(name.to_owned()), Arc::new(condition)));
        self
    }

    /// Only where `condition` accepts the key of the nearest map entry around the byte array that has a string, a
    /// name or an enum for its key.
    pub fn when_key(mut self, condition: impl Fn(&str) -> bool + Send + Sync + 'static) -> Self {
        self.choice.labels.push((Label::Key, Arc::new(condition)));
        self
    }

    /// Takes these custom versions from a sibling byte array: a count, and then a GUID and a number for each.
    pub fn versions_in(mut self, sibling: &str, custom_versions: impl IntoIterator<Item = Guid>) -> Self {
        self.choice.table = Some((sibling.to_owned(), custom_versions.into_iter().collect()));
        self
    }

    /// Reads the layout under this version, whatever the save says.
    pub fn assuming<V: CustomVersion>(mut self, version: V) -> Self {
        self.choice.assumed.push((V::GUID, version.number()));
        self
    }

    /// Only if `accepts` takes what was read. A layout that ends in `rest` fits too easily to be a safe guess without it.
    pub fn only_if(self, accepts: fn(&T) -> bool) -> Self {
        let read = move |reader: &mut Reader<'_>| match T::read(reader, ())? {
            value if accepts(&value) => view_of(&value, reader),
            _ => Err(reader.error(ErrorKind::Mismatch, "`only_if` does not accept what was read")),
        };
        Self { read: Some(Arc::new(read)), ..self }
    }

    pub(super) fn into_rule(self, place: PlaceInTree, layout: OwnLayout) -> BlobRule {
        BlobRule {
            place,
            layout,
            read: self.read.unwrap_or_else(|| Arc::new(layout.read)),
            choice: self.choice,
        }
    }
}

impl<T> fmt::Debug for Blob<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Blob").field(&self.path).finish()
    }
}

/// A [`Blob`] with its Rust type erased.
#[derive(Clone)]
pub(crate) struct BlobRule {
    pub place: PlaceInTree,
    pub layout: OwnLayout,
    pub read: ReadView,
    choice: Choice,
}

impl BlobRule {
    /// The custom versions that a sibling states for the blob.
    pub fn stated_versions(&self, siblings: &Properties, versions: &Versions) -> Vec<(Guid, i32)> {
        let Some((name, wanted)) = &self.choice.table else { return Vec::new() };
        let bytes = Self::bytes_of(name, siblings);
        // Some files have surplus bytes after the table.
        let table: Vec<VersionEntry> = Wire::read(&mut Reader::new(bytes, versions), ()).unwrap_or_default();
        let number =
            |guid: &Guid| table.iter().find(|entry| entry.guid == *guid).map(|entry| (*guid, entry.version));
        wanted.iter().filter_map(number).collect()
    }

    /// The name of the sibling that states the blob's versions.
    pub fn table(&self) -> Option<&str> {
        self.choice.table.as_ref().map(|(name, _)| name.as_str())
    }

    /// The bytes of that sibling. They are empty if it is absent.
    pub fn bytes_of<'a>(table: &str, siblings: &'a Properties) -> &'a [u8] {
        let sibling = siblings.iter().find(|sibling| sibling.tag.is_named(table, 0));
        sibling.and_then(|sibling| sibling.value.as_array()?.as_bytes()).unwrap_or_default()
    }

    pub fn has_conditions(&self) -> bool {
        !self.choice.conditions.is_empty()
    }

    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.choice.labels.iter().map(|(label, _)| label)
    }

    pub fn accepts_labels<'t>(&self, text_of: impl Fn(&Label) -> Option<&'t str>) -> bool {
        self.choice.labels.iter().all(|(label, accepts)| text_of(label).is_some_and(&**accepts))
    }

    pub fn applies(&self, siblings: &Properties, versions: &Versions) -> bool {
        self.choice.conditions.iter().all(|holds| holds(siblings, versions))
    }

    /// The stated versions, with those that are assumed in their place.
    pub fn with_assumptions(&self, mut stated: Vec<(Guid, i32)>) -> Vec<(Guid, i32)> {
        stated.retain(|(guid, _)| self.choice.assumed.iter().all(|(assumed, _)| assumed != guid));
        stated.extend(&self.choice.assumed);
        stated
    }
}
