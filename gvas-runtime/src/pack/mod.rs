//! How a game's own layouts join in. Start at [`Pack`].

mod blob;
mod claims;
#[cfg(feature = "json")]
pub(crate) mod in_json;
mod link;
mod members;
mod or_opaque;
mod payload;
mod pinned;
mod place;
mod table;
mod tail;

pub use crate::property::Untagged;
pub use blob::Blob;
pub use claims::Identity;
#[cfg(feature = "json")]
pub use in_json::{InJson, JsonText};
pub use members::{Member, Members};
pub use or_opaque::OrOpaque;
pub use payload::Payload;
pub use pinned::Pinned;
pub use table::Table;
pub use tail::Tail;

pub(crate) use blob::{BlobRule, Label};
pub(crate) use claims::{conflict, require_no_rivals};
pub(crate) use link::LinkedArray;
pub(crate) use place::PlaceInTree;

use crate::error::{Error, Result};
use crate::path::Path;
use crate::property::own_layout::OwnLayout;
use crate::typed::Fields;
use crate::typed::support::HoldsAPayload;
use crate::typed::view::{value_of_view, view_of};
use crate::version::EngineRelease;
use crate::wire::Wire;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

/// Says from some bytes whether a layout is meant for them. It is asked of every file, so it should be quick.
pub type Recognizer = fn(&[u8]) -> bool;

/// What one game, plugin or engine class adds to the format: its layouts, and where each applies.
///
/// A [`Codec`](crate::Codec) that has the pack shows each layout's fields as ordinary values. A layout is used
/// only where it gives the same bytes back. Elsewhere the bytes stay, and [`Save::misfits`](crate::Save::misfits)
/// says why. `docs/packs.md` in the repository is the guide.
///
/// ```
/// use gvas_runtime::{Codec, Fields, Pack, Wire};
/// # use gvas_runtime::{Property, Save, property::Array, version::EngineRelease};
/// # let mut save = Save::new(EngineRelease::V5_4, "/Script/MoonFarm.Slot");
/// # save.properties_mut().push(Property::new("Spawn", Array::from_bytes([7, 0, 1]))?);
/// # let file = save.to_bytes()?;
///
/// #[derive(Wire, Fields)]
/// struct Tile {
///     column: u8,
///     height: u16,
/// }
///
/// let pack = Pack::new("Moon Farm").claims_class("/Script/MoonFarm.").blob::<Tile>("Spawn");
/// let mut save = Codec::built_in().with(pack).from_bytes(&file)?;
/// assert_eq!(save.get("Spawn.height")?.as_i64(), Some(256));
///
/// save.set("Spawn.column", 9)?;
/// assert_eq!(Save::from_bytes(&save.to_bytes()?)?.get("Spawn[0]")?.as_i64(), Some(9));
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Pack {
    pub(crate) name: &'static str,
    claims: Vec<Claim>,
    pub(crate) structures: Vec<(String, OwnLayout)>,
    pub(crate) placed_structures: Vec<(PlaceInTree, OwnLayout)>,
    pub(crate) blobs: Vec<BlobRule>,
    pub(crate) preambles: Vec<(Recognizer, OwnLayout)>,
    pub(crate) has_a_sized_body: bool,
    pub(crate) trailers: Vec<OwnLayout>,
    pub(crate) wrappers: Vec<(Recognizer, OwnLayout)>,
    pub(crate) files: Vec<(Recognizer, EngineRelease, OwnLayout)>,
    pub(crate) links: Vec<LinkedArray>,
    pub(crate) endings: Vec<&'static str>,
    pub(crate) shared_endings: Vec<&'static str>,
    pub(crate) text_separator: Option<&'static str>,
    pub(crate) is_built_in: bool,
    pub(crate) is_for_any_game: bool,
    pub(crate) has_no_preamble: bool,
    /// The first path that could not be parsed. It is reported when a save is opened.
    mistake: Option<Error>,
}

type Claim = Arc<dyn Fn(&Identity<'_>) -> bool + Send + Sync>;

impl Pack {
    /// A pack with no layouts yet. Messages and the JSON form use its name, so keep that as it is.
    pub fn new(name: &'static str) -> Self {
        Self {
            name,
            claims: Vec::new(),
            structures: Vec::new(),
            placed_structures: Vec::new(),
            blobs: Vec::new(),
            preambles: Vec::new(),
            has_a_sized_body: false,
            trailers: Vec::new(),
            wrappers: Vec::new(),
            files: Vec::new(),
            links: Vec::new(),
            endings: Vec::new(),
            shared_endings: Vec::new(),
            text_separator: None,
            is_built_in: false,
            is_for_any_game: false,
            has_no_preamble: false,
            mistake: None,
        }
    }

    /// The name that it was given.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Applies the pack to the saves whose class name starts so.
    ///
    /// A pack also applies where its [`wrapper`](Self::wrapper) or its [`file`](Self::file) fits. One that has
    /// neither of those, and no claim, applies to every save.
    pub fn claims_class(self, prefix: impl Into<String>) -> Self {
        let prefix = prefix.into();
        self.claims(move |save| save.class_name().starts_with(&prefix))
    }

    /// Applies the pack to the saves that `test` accepts too.
    pub fn claims(mut self, test: impl Fn(&Identity<'_>) -> bool + Send + Sync + 'static) -> Self {
        self.claims.push(Arc::new(test));
        self
    }

    /// The pack is for a plugin or a class of the engine, so its name is not shown as the save's game.
    pub fn for_any_game(mut self) -> Self {
        self.is_for_any_game = true;
        self
    }

    /// The game writes nothing between the class name and the properties, so bytes there are damage.
    pub fn no_preamble(mut self) -> Self {
        self.has_no_preamble = true;
        self
    }

    /// The game joins several fields into one string with this between them, such as a player's id and their name.
    /// [`Save::find_text`](crate::Save::find_text) and [`replace_text`](crate::Save::replace_text) then take each field as a whole string.
    pub fn text_separator(mut self, separator: &'static str) -> Self {
        self.text_separator = Some(separator).filter(|separator| !separator.is_empty());
        self
    }

    /// The struct of this name has the layout `T`, wherever a tag names it: alone, or in a container.
    pub fn structure<T: Wire + Fields>(mut self, struct_name: impl Into<String>) -> Self {
        self.structures.push((struct_name.into(), self.layout::<T>()));
        self
    }

    /// The structs at a path have the layout `T`. Before UE 5.4 a tag does not name the structs of a set or a map,
    /// so those need this: `Plots[*].value`, `Plots[*].key` or `Visited[*]`. The path is matched as a [`Blob`]'s is.
    pub fn structure_at<T: Wire + Fields>(mut self, path: &str) -> Self {
        if let Some(place) = self.parsed(path) {
            self.placed_structures.push((place, self.layout::<T>()));
        }
        self
    }

    /// The byte arrays at a path have the layout `T`. It is [`blob_with`](Self::blob_with) without conditions.
    pub fn blob<T: Wire + Fields + 'static>(self, path: &str) -> Self {
        self.blob_with(Blob::<T>::at(path))
    }

    /// Adds a layout for byte arrays. Several for one place are tried in the order of these calls.
    pub fn blob_with<T: Wire + Fields + 'static>(mut self, blob: Blob<T>) -> Self {
        if let Some(place) = self.parsed(&blob.path) {
            self.blobs.push(blob.into_rule(place, self.layout::<T>()));
        }
        self
    }

    /// A `T` follows the class name, if `recognize` accepts the bytes from there on. It is shown as the member
    /// `preamble`. If it takes all of them, the save has no properties.
    pub fn preamble<T: Wire + Fields>(mut self, recognize: Recognizer) -> Self {
        self.preambles.push((recognize, self.layout::<T>()));
        self
    }

    /// After the [`preamble`](Self::preamble) comes an `i32`: the size of the properties with their four zero bytes.
    pub fn sized_body(mut self) -> Self {
        self.has_a_sized_body = true;
        self
    }

    /// A `T` takes all that follows the properties, and is shown as the member `trailer`. It starts right after the
    /// name `None`, so with the four zero bytes that end an object, or else after a [`sized_body`](Self::sized_body).
    /// Several are tried in order.
    pub fn trailer<T: Wire + Fields>(mut self) -> Self {
        self.trailers.push(self.layout::<T>());
        self
    }

    /// A file that `recognize` accepts is a `T`, whose [`Payload`] field is the save. Any other fields are shown as
    /// the member `wrapper`. No version is known yet at this point, so they cannot have gates.
    pub fn wrapper<T: Wire + Fields<Payloads: HoldsAPayload>>(mut self, recognize: Recognizer) -> Self {
        self.wrappers.push((recognize, self.layout::<T>()));
        self
    }

    /// A file that `recognize` accepts, once any wrapper is off, is a `T` and has no GVAS header. Its fields are
    /// the top-level members, and it is read under the versions of `release`.
    pub fn file<T: Wire + Fields>(mut self, recognize: Recognizer, release: EngineRelease) -> Self {
        self.files.push((recognize, release, self.layout::<T>()));
        self
    }

    /// The game's files may end so, as others end in `sav`. A search of a folder then takes them.
    pub fn ending(mut self, ending: &'static str) -> Self {
        self.endings.push(ending);
        self
    }

    /// The same for an ending that other files have too, such as `json`, or `""` for none. A search takes such a file
    /// only if a [`wrapper`](Self::wrapper) or a [`file`](Self::file) of this pack recognizes its first 64 KiB.
    pub fn shared_ending(mut self, ending: &'static str) -> Self {
        self.shared_endings.push(ending);
        self
    }

    /// Each of `indexes` holds positions in `array`. A write is then refused without force if an element was removed or
    /// moved, and an index names its position or a later one.
    ///
    /// `array` is matched as a [`Blob`]'s path is. The paths of the indexes start at the struct that has the array, as in
    /// `.indexed("actors", &["roots[*]", "actors[*].parent"])`.
    pub fn indexed(mut self, array: &str, indexes: &[&str]) -> Self {
        let indexes = indexes.iter().filter_map(|index| self.parsed(index)).collect();
        self.link(array, Some(indexes))
    }

    /// The same where bytes that are not decoded may hold positions in `array`, so that no element may leave its own.
    pub fn keeps_positions(self, array: &str) -> Self {
        self.link(array, None)
    }

    fn link(mut self, array: &str, indexes: Option<Vec<Path>>) -> Self {
        if let Some(place) = self.parsed(array) {
            self.links.push(LinkedArray { path: array.to_owned(), place, indexes });
        }
        self
    }

    fn parsed<T: FromStr<Err = Error>>(&mut self, path: &str) -> Option<T> {
        let place: Result<T> = path.parse();
        let in_the_pack =
            |error: &Error| error.clone().with_hint(format_args!("the pack `{}` has this path", self.name));
        self.mistake = self.mistake.take().or(place.as_ref().err().map(in_the_pack));
        place.ok()
    }

    fn layout<T: Wire + Fields>(&self) -> OwnLayout {
        OwnLayout {
            pack: self.name,
            name: T::NAME,
            rust_type: std::any::type_name::<T>(),
            declaration: T::declaration,
            read: |reader| view_of(&T::read(reader, ())?, reader),
            write: |view, writer| value_of_view::<T>(view, writer.versions())?.write(writer, ()),
        }
    }

    pub(crate) fn has_structs(&self) -> bool {
        !self.structures.is_empty() || !self.placed_structures.is_empty()
    }

    /// Every layout, once for each place that it has.
    pub(crate) fn layouts(&self) -> impl Iterator<Item = &OwnLayout> {
        let structures = self.structures.iter().map(|(_, layout)| layout);
        structures
            .chain(self.placed_structures.iter().map(|(_, layout)| layout))
            .chain(self.blobs.iter().map(|rule| &rule.layout))
            .chain(self.preambles.iter().chain(&self.wrappers).map(|(_, layout)| layout))
            .chain(&self.trailers)
            .chain(self.files.iter().map(|(.., layout)| layout))
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Pack").field(&self.name).finish()
    }
}
