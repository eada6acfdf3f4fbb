//! Bytes in, [`Save`] out, and back.

mod bare_list;
pub(crate) mod baseline;
pub(crate) mod body;
mod codec;
mod damage;
#[cfg(feature = "serde")]
pub mod de;
mod decode;
mod expand;
mod front;
mod kept;
mod mapped;
mod near_misses;
pub(crate) mod nested;
mod other_layouts;
mod own_body;
mod parts;
mod read;
mod scan;
mod sizes;
mod straight;
mod typed;
mod undecoded;
mod verify;
mod write;

pub use codec::Codec;
pub(crate) use front::{Front, Origin, OwnBytes};

pub use read::{ReadOptions, read_without_the_fast_path};
pub use sizes::Size;
pub use straight::read_straight;
pub(crate) use {
    bare_list::BareList,
    decode::{Decoder, layouts_of_structs},
    kept::KeptSizes,
    parts::Preamble,
};

use crate::container::Wrapper;
use crate::digest::Digest;
use crate::error::Result;
use crate::header::Header;
use crate::limits::Limits;
use crate::mappings::Mappings;
use crate::path::{Census, Warning};
use crate::property::tag::Role;
use crate::property::{Frame, Properties, Value};
use crate::version::{EngineRelease, Versions};
use crate::warning_kind::WarningKind;
use crate::wire::FString;
use body::Body;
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
    pub(crate) digest: Option<Digest>,
    pub(crate) sizes: kept::KeptSizes,
    /// The versions that byte arrays were written under, if the header has changed since.
    pub(crate) earlier_versions: Option<Versions>,
    pub(crate) decoded: parts::Decoded,
    pub(crate) mappings: Option<Mappings>,
    pub(crate) baseline: baseline::Baseline,
    /// What the edits so far have done that a write needs force for.
    pub(crate) objections: Vec<baseline::Objection>,
    /// Lets a write notice that someone else has written the file meanwhile.
    #[cfg(feature = "fs")]
    pub(crate) source: Option<std::sync::Arc<SourceFile>>,
}

/// The file that a save was opened from. The save's clones share it, since any of them may write there.
#[cfg(feature = "fs")]
#[derive(Debug)]
pub(crate) struct SourceFile {
    /// The path as it was given, which may lead elsewhere or nowhere by now, and where it led.
    pub absolute_path: std::path::PathBuf,
    pub canonical_path: std::path::PathBuf,
    /// What the file held when it was last read or written here.
    pub content: std::sync::Mutex<crate::digest::Hash>,
}

impl Save {
    /// An empty save as a stock build of an engine release writes it.
    pub fn new(release: EngineRelease, class_name: impl Into<FString>) -> Self {
        Self::with_header(Header::for_release(release), class_name)
    }

    /// An empty save with a given header.
    pub fn with_header(header: Header, class_name: impl Into<FString>) -> Self {
        let codec = Codec::built_in();
        let mut save =
            Self::with_front(Front::new(Origin::Header(header), class_name.into(), OwnBytes::None), &codec);
        save.adopt(&codec);
        save.decoded.is_lazy = false;
        save
    }

    pub(crate) fn with_front(front: Front, codec: &Codec) -> Self {
        Self {
            wrapper: Wrapper::default(),
            body: Body::new(front.body_form()),
            front,
            limits: Limits::default(),
            size_hint: 0,
            digest: None,
            sizes: kept::KeptSizes::default(),
            earlier_versions: None,
            decoded: parts::Decoded::by(codec),
            mappings: None,
            baseline: baseline::Baseline::default(),
            objections: Vec::new(),
            #[cfg(feature = "fs")]
            source: None,
        }
    }

    /// The header. A save from before UE 4.8 has none, and neither has a bare property list or a
    /// member of a Game Pass bundle.
    pub fn header(&self) -> Option<&Header> {
        if let Origin::Header(header) = &self.front.origin { Some(header) } else { None }
    }

    /// The engine release that a save with no [`header`](Self::header) is read as. For a bare property
    /// list this is a guess: the release under which the most is decoded.
    pub fn assumed_release(&self) -> Option<EngineRelease> {
        self.front.origin.assumed_release()
    }

    /// Moves the save to other versions. What they cannot hold is refused on writing.
    ///
    /// Properties inside a byte array are converted only if that array is decoded. Otherwise
    /// [`encode`](Self::encode) warns of them.
    pub fn set_header(&mut self, header: Header) {
        let front = Front::new(Origin::Header(header), self.front.class_name.clone(), self.front.own.clone());
        let earlier = std::mem::replace(&mut self.front, front);
        self.earlier_versions.get_or_insert(earlier.versions);
        // With a header in front, the list is an object's.
        if let Body::ListAlone(object) = &self.body {
            self.body = Body::Bare(object.clone());
        }
    }

    /// The versions that the save is read and written under.
    pub fn versions(&self) -> &Versions {
        &self.front.versions
    }

    /// The class of the save-game object.
    pub fn class_name(&self) -> &str {
        &self.front.class_name
    }

    /// The version that the game itself writes after the class name, if it is known to write one.
    pub fn game_save_version(&self) -> Option<i32> {
        let fields = self.part(Role::Preamble).or(self.front.preamble().map(|preamble| &preamble.view))?;
        fields.as_properties()?.get("version").ok()?.as_i64()?.try_into().ok()
    }

    /// The wrapper that the save is written in.
    pub fn wrapper(&self) -> &Wrapper {
        &self.wrapper
    }

    /// Chooses another wrapper. The fields of a pack's wrapper become the member `wrapper`.
    pub fn set_wrapper(&mut self, wrapper: Wrapper) {
        self.remove_part(Role::Wrapper);
        if let Some(own) = wrapper.own() {
            self.put_part(Role::Wrapper, own.view.clone());
        }
        self.wrapper = wrapper;
    }

    /// The top-level properties.
    pub fn properties(&self) -> &Properties {
        &self.body.object().properties
    }

    /// The top-level properties, to change them.
    pub fn properties_mut(&mut self) -> &mut Properties {
        self.take_the_baseline();
        &mut self.body.object_mut().properties
    }

    /// Everything after the properties: four zero bytes, unless the class appends data of its own.
    /// What a pack has decoded is in the member `trailer` instead.
    pub fn trailer(&self) -> &[u8] {
        &self.body.object().trailer
    }

    /// The one value at a [`Path`](crate::Path). See [`Properties::get`].
    pub fn get(&self, path: &str) -> Result<Cow<'_, Value>> {
        self.properties().get(path)
    }

    /// The one value at a [`Path`](crate::Path), if the game wrote it. See [`Properties::try_get`].
    pub fn try_get(&self, path: &str) -> Result<Option<Cow<'_, Value>>> {
        self.properties().try_get(path)
    }

    /// The one value at a [`Path`](crate::Path), to change it. See [`Properties::get_mut`].
    pub fn get_mut(&mut self, path: &str) -> Result<&mut Value> {
        self.properties_mut().get_mut(path)
    }

    /// Replaces what a [`Path`](crate::Path) matches. See [`Properties::set`].
    pub fn set(&mut self, path: &str, value: impl Into<Value>) -> Result<usize> {
        self.properties_mut().set(path, value)
    }

    /// Counts the properties and the undecoded bytes, those outside the properties too.
    pub fn census(&self) -> Census {
        let mut census = self.properties().census();
        census.opaque_bytes += self.loose_bytes().map(|(bytes, _)| bytes.len()).sum::<usize>();
        census.unknown_field_bytes += self.short_prefix().len();
        let frames = [
            self.front.preamble().map(|own| &own.frame),
            self.decoded.trailer.as_ref(),
            self.decoded.file.as_ref(),
        ];
        census.extra_bytes += frames.into_iter().flatten().map(Frame::growth).sum::<usize>();
        census.extra_bytes += self.wrapper.size_beside(self.size_hint);
        census
    }

    /// Every run of bytes that was kept without being understood. [`damage`](Self::damage) lists those
    /// that are broken.
    pub fn diagnostics(&self) -> Vec<Warning> {
        let loose = self
            .loose_bytes()
            .map(|(bytes, reason)| Warning::of_loose_bytes(WarningKind::Opaque, bytes, reason));
        self.properties().diagnostics().into_iter().chain(loose).collect()
    }
}
