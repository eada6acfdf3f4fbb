//! The numbers of one file.

use super::generated::STREAMS;
use super::{Axis, CustomVersion, EngineRelease, Gate, SaveGameVersion, Ue4, Ue5, Version};
use crate::guid::Guid;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

/// The version numbers that a file is read and written under.
///
/// ```
/// use gvas_runtime::version::{EngineRelease, FEditorObjectVersion, Ue5, Versions};
///
/// let versions = Versions::for_release(EngineRelease::V4_27);
/// assert!(versions.supports(FEditorObjectVersion::CultureInvariantTextSerializationKeyStability));
/// assert!(!versions.supports(Ue5::LargeWorldCoordinates));
/// assert!(!versions.engine_at_least(5, 1));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Versions {
    save_game: i32,
    ue4: i32,
    ue5: i32,
    engine: i32,
    changelist: i32,
    /// Sorted by GUID.
    custom: Vec<(Guid, i32)>,
    /// For each leading byte of a GUID, where its entries start: a gate is tested for every text.
    first: [u8; 256],
    stamp: u64,
}

impl Versions {
    /// What a stock build of this release writes.
    pub fn for_release(release: EngineRelease) -> Self {
        let save_game = SaveGameVersion::at_release(release).unwrap_or(0);
        let ue4 = Ue4::at_release(release).unwrap_or(0);
        let ue5 = Ue5::at_release(release).unwrap_or(0);
        Self::new(save_game, ue4, ue5, release.number(), Self::stock_custom(release))
    }

    pub(crate) fn stock_custom(release: EngineRelease) -> Vec<(Guid, i32)> {
        STREAMS.iter().filter_map(|stream| Some((stream.guid, stream.at_release(release)?))).collect()
    }

    pub(crate) fn has_a_table_for(guid: Guid) -> bool {
        STREAMS.iter().any(|stream| stream.guid == guid)
    }

    pub(crate) fn new(save_game: i32, ue4: i32, ue5: i32, engine: i32, mut custom: Vec<(Guid, i32)>) -> Self {
        custom.sort_by_key(|(guid, _)| *guid);
        custom.dedup_by_key(|(guid, _)| *guid);
        let mut first = [u8::MAX; 256];
        for (position, (guid, _)) in custom.iter().enumerate().take(255).rev() {
            first[leading_byte(*guid)] = position as u8;
        }
        let mut hasher = DefaultHasher::new();
        (ue4, ue5, &custom).hash(&mut hasher);
        Self { save_game, ue4, ue5, engine, changelist: 0, custom, first, stamp: hasher.finish() }
    }

    /// These versions with one custom version added or replaced.
    #[must_use]
    pub fn with<V: CustomVersion>(&self, version: V) -> Self {
        self.with_custom([(V::GUID, version.number())])
    }

    /// These versions under an overlay, for a blob that carries custom versions of its own.
    #[must_use]
    pub fn with_custom(&self, overlay: impl IntoIterator<Item = (Guid, i32)>) -> Self {
        let custom = overlay.into_iter().chain(self.custom.iter().copied()).collect();
        Self {
            changelist: self.changelist,
            ..Self::new(self.save_game, self.ue4, self.ue5, self.engine, custom)
        }
    }

    /// These versions with another number on one axis.
    #[must_use]
    pub fn with_number(&self, axis: Axis, number: i32) -> Self {
        let mut other = self.clone();
        match axis {
            Axis::SaveGame => other.save_game = number,
            Axis::Ue4Object => other.ue4 = number,
            Axis::Ue5Object => other.ue5 = number,
            Axis::Engine => other.engine = number,
            Axis::Changelist => other.changelist = number,
            Axis::Custom(guid) => other.custom.insert(0, (guid, number)),
        }
        Self {
            changelist: other.changelist,
            ..Self::new(other.save_game, other.ue4, other.ue5, other.engine, other.custom)
        }
    }

    /// These versions once a field has stated a number of `V`. If the game ran on another engine then, the engine's own
    /// numbers are that release's, and none is inherited.
    pub(crate) fn stating<V: Version>(&self, number: i32) -> Self {
        let engine_at =
            |number| V::ENGINES.iter().rfind(|(since, _)| *since <= number).or(V::ENGINES.first());
        match engine_at(number).filter(|engine| Some(*engine) != self.number(V::AXIS).and_then(engine_at)) {
            Some((_, release)) => {
                let of_the_game = self.custom_versions().filter(|(guid, _)| !Self::has_a_table_for(*guid));
                Self::for_release(*release).with_custom(of_the_game).with_number(V::AXIS, number)
            }
            None => self.with_number(V::AXIS, number),
        }
    }

    /// These versions with the changelist of an engine build. A licensee bit is ignored.
    #[must_use]
    pub fn with_changelist(self, changelist: u32) -> Self {
        Self { changelist: changelist.cast_signed() & i32::MAX, ..self }
    }

    /// Whether the file is at least this version. One that the file lacks is never supported.
    #[inline]
    pub fn supports<V: Version>(&self, version: V) -> bool {
        self.number(V::AXIS).is_some_and(|number| number >= version.number())
    }

    /// Whether the engine release is at least `major.minor`.
    pub fn engine_at_least(&self, major: u16, minor: u16) -> bool {
        self.engine >= Self::engine_number(major, minor)
    }

    /// The file's number on an axis, if it has one.
    #[inline]
    pub fn number(&self, axis: Axis) -> Option<i32> {
        match axis {
            Axis::SaveGame => Some(self.save_game),
            Axis::Ue4Object => Some(self.ue4),
            Axis::Ue5Object => Some(self.ue5).filter(|&number| number != 0),
            Axis::Engine => Some(self.engine),
            Axis::Changelist => Some(self.changelist).filter(|&number| number != 0),
            Axis::Custom(guid) => match self.custom.get(usize::from(self.first[leading_byte(guid)])) {
                Some((found, number)) if *found == guid => Some(*number),
                Some(_) => self.search(guid),
                None => None,
            },
        }
    }

    /// Every custom version, ordered by GUID.
    pub fn custom_versions(&self) -> impl Iterator<Item = (Guid, i32)> {
        self.custom.iter().copied()
    }

    #[doc(hidden)]
    #[inline]
    pub fn passes(&self, gate: Gate) -> bool {
        self.number(gate.axis).is_some_and(|number| number >= gate.number)
    }

    pub(crate) fn engine_number(major: u16, minor: u16) -> i32 {
        i32::from(major) * 100 + i32::from(minor.min(99))
    }

    /// Equal for versions under which the same bytes mean the same thing.
    pub(crate) fn stamp(&self) -> u64 {
        self.stamp
    }

    /// A number that differs where the stamp does, and is the same in every release, so that a file can store it.
    #[cfg(feature = "json")]
    pub(crate) fn digest(&self) -> u32 {
        let custom = self
            .custom
            .iter()
            .flat_map(|(guid, number)| guid.to_bytes().into_iter().chain(number.to_le_bytes()));
        let bytes: Vec<_> =
            [self.ue4, self.ue5].into_iter().flat_map(i32::to_le_bytes).chain(custom).collect();
        crate::digest::Digest::of(&bytes).crc
    }

    fn search(&self, guid: Guid) -> Option<i32> {
        self.custom.binary_search_by_key(&guid, |(key, _)| *key).ok().map(|found| self.custom[found].1)
    }
}

/// A field whose value says which versions the fields after it have. See `governs` in [`Wire`](macro@crate::Wire).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a table of versions",
    label = "cannot govern the later fields",
    note = "use `Header`, `CustomVersions`, `FEngineVersion` or `Vec<VersionEntry>` of `gvas_runtime`, or implement `VersionTable` for the type"
)]
pub trait VersionTable {
    /// The versions of what follows, given those that held so far.
    fn over(&self, outer: &Versions) -> Versions;

    #[doc(hidden)]
    fn is_absent(&self) -> bool {
        false
    }
}

/// An absent table changes nothing.
impl<T: VersionTable> VersionTable for Option<T> {
    fn over(&self, outer: &Versions) -> Versions {
        self.as_ref().map_or_else(|| outer.clone(), |table| table.over(outer))
    }

    fn is_absent(&self) -> bool {
        self.is_none()
    }
}

#[inline]
fn leading_byte(guid: Guid) -> usize {
    (guid.words()[0] >> 24) as usize
}

impl fmt::Debug for Versions {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { save_game, ue4, ue5, engine, custom, .. } = self;
        write!(
            out,
            "Versions {{ save_game: {save_game}, ue4: {ue4}, ue5: {ue5}, engine: {engine}, custom: {custom:?} }}"
        )
    }
}
