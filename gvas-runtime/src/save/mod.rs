//! Bytes in, [`Save`] out, and back.

pub(crate) mod body;
mod expand;
mod front;
mod read;
mod typed;
mod write;

pub(crate) use front::{Front, Origin, OwnBytes};
pub use read::{ReadOptions, read_without_the_fast_path};

use crate::container::Wrapper;
use crate::error::Result;
use crate::games::Game;
use crate::header::Header;
use crate::limits::Limits;
use crate::path::{Census, Diagnostic, Path};
use crate::property::{Properties, Value};
use crate::version::{EngineRelease, Versions};
use crate::wire::FString;
use body::{Body, TRAILER};
use std::borrow::Cow;

/// A whole save: its wrapper, its header, and a tree of properties that can be edited.
///
/// Unchanged, it is written back as the identical file.
///
/// ```
/// use gvas_runtime::version::EngineRelease;
/// use gvas_runtime::{Property, Save};
///
/// let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
/// save.properties_mut().push(Property::new("Gold", 120)?);
/// let bytes = save.to_bytes()?;
///
/// let mut save = Save::from_bytes(&bytes)?;
/// save.set("gold", 220)?;
/// assert_eq!(save.get("Gold")?.as_i64(), Some(220));
/// assert_eq!(save.to_bytes()?.len(), bytes.len());
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Save {
    pub(crate) wrapper: Wrapper,
    pub(crate) front: Front,
    pub(crate) body: Body,
    pub(crate) limits: Limits,
    /// The size of the stream that was read, so that writing allocates once.
    pub(crate) size_hint: usize,
    /// Tells whether the stream has changed, where bytes of unknown meaning may depend on it.
    pub(crate) digest: Option<u64>,
}

impl Save {
    /// An empty save as a stock build of an engine release writes it.
    pub fn new(release: EngineRelease, class_name: impl Into<FString>) -> Self {
        Self::with_header(Header::for_release(release), class_name)
    }

    /// An empty save with a given header.
    pub fn with_header(header: Header, class_name: impl Into<FString>) -> Self {
        Self::with_front(Front::new(Origin::Header(header), class_name.into(), OwnBytes::None))
    }

    pub(crate) fn with_front(front: Front) -> Self {
        Self {
            wrapper: Wrapper::default(),
            body: Body::new(&front.own),
            front,
            limits: Limits::default(),
            size_hint: 0,
            digest: None,
        }
    }

    /// The header. A save from before UE 4.8 has none, and neither has a member of a Game Pass bundle.
    pub fn header(&self) -> Option<&Header> {
        if let Origin::Header(header) = &self.front.origin { Some(header) } else { None }
    }

    /// Moves the save to other versions. What they cannot hold is refused on writing.
    pub fn set_header(&mut self, header: Header) {
        self.front =
            Front::new(Origin::Header(header), self.front.class_name.clone(), self.front.own.clone());
    }

    /// The versions that the save is read and written under.
    pub fn versions(&self) -> &Versions {
        &self.front.versions
    }

    /// The class of the save-game object.
    pub fn class_name(&self) -> &str {
        &self.front.class_name
    }

    /// The game, as far as it changes how the save is read.
    pub fn game(&self) -> Game {
        Game::detect(self.header(), self.class_name())
    }

    /// The version that the game itself writes after the class name, if it is known to write one.
    pub fn game_save_version(&self) -> Option<i32> {
        if let OwnBytes::Abiotic(preamble) = self.front.own { Some(preamble.version()) } else { None }
    }

    /// The wrapper that the save is written in.
    pub fn wrapper(&self) -> &Wrapper {
        &self.wrapper
    }

    /// Chooses another wrapper.
    pub fn set_wrapper(&mut self, wrapper: Wrapper) {
        self.wrapper = wrapper;
    }

    /// The top-level properties.
    pub fn properties(&self) -> &Properties {
        &self.body.object().properties
    }

    /// The top-level properties, to change them.
    pub fn properties_mut(&mut self) -> &mut Properties {
        &mut self.body.object_mut().properties
    }

    /// Everything after the properties: four zero bytes, unless the class appends data of its own.
    pub fn trailer(&self) -> &[u8] {
        &self.body.object().trailer
    }

    /// The one value at a [`Path`]. See [`Properties::get`].
    pub fn get(&self, path: &str) -> Result<Cow<'_, Value>> {
        self.properties().get(path)
    }

    /// The one value at a [`Path`], if the game wrote it. See [`Properties::try_get`].
    pub fn try_get(&self, path: &str) -> Result<Option<Cow<'_, Value>>> {
        self.properties().try_get(path)
    }

    /// The one value at a [`Path`], to change it. See [`Properties::get_mut`].
    pub fn get_mut(&mut self, path: &str) -> Result<&mut Value> {
        self.properties_mut().get_mut(path)
    }

    /// Replaces what a [`Path`] matches. See [`Properties::set`].
    pub fn set(&mut self, path: &str, value: impl Into<Value>) -> Result<usize> {
        self.properties_mut().set(path, value)
    }

    /// Counts the properties and the undecoded bytes, those outside the properties too.
    pub fn census(&self) -> Census {
        let mut census = self.properties().census();
        census.opaque_bytes += self.loose_bytes().map(|(bytes, _)| bytes.len()).sum::<usize>();
        census
    }

    /// Every run of bytes that was kept without being understood.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let loose = self.loose_bytes().map(|(bytes, reason)| Diagnostic {
            path: Path::default(),
            offset: None,
            size: bytes.len(),
            reason: reason.to_owned(),
        });
        self.properties().diagnostics().into_iter().chain(loose).collect()
    }

    /// Opaque bytes outside the properties, each with where it lies.
    pub(crate) fn loose_bytes(&self) -> impl Iterator<Item = (&[u8], &'static str)> {
        let own = if let OwnBytes::Unknown(bytes) = &self.front.own { bytes.as_slice() } else { &[] };
        let all = [
            (own, "the game's own data after the class name"),
            (
                self.trailer().get(TRAILER.len()..).unwrap_or_default(),
                "the class's own data after the trailer",
            ),
            (self.body.after(), "data after the body's declared length"),
        ];
        all.into_iter().filter(|(bytes, _)| !bytes.is_empty())
    }
}
