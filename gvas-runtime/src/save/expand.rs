//! Reaching inside byte arrays, on request.

use super::{Codec, Save};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::games::palworld;
use crate::nested::{Expander, Expansion, Focus, Plan, Reach};
use crate::path::Path;
use crate::property::Value;
use crate::version::Versions;
use std::collections::HashSet;

impl Save {
    /// Decodes every byte array whose content is understood into a [`Value::Nested`], which paths
    /// pass through, and returns how many that was. Understood are property lists, plain or
    /// compressed, and Palworld's `RawData`. An array is expanded only if it encodes to the same
    /// bytes again, within the limits that the save was read under. A [`Codec`] decodes more,
    /// and so does this method in a save that one has [read lazily](Codec::from_bytes_lazily).
    ///
    /// ```
    /// use gvas_runtime::property::Array;
    /// use gvas_runtime::version::EngineRelease;
    /// use gvas_runtime::{Properties, Property, Save, wire};
    ///
    /// let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
    /// let hidden = wire::to_bytes(&Properties::from_iter([Property::new("Level", 9)?]), save.versions())?;
    /// save.properties_mut().push(Property::new("Blob", Array::from_bytes(hidden))?);
    ///
    /// assert_eq!(save.expand(), 1);
    /// assert_eq!(save.get("Blob.Level")?.as_i64(), Some(9));
    /// # Ok::<(), gvas_runtime::Error>(())
    /// ```
    pub fn expand(&mut self) -> usize {
        self.expand_to(Reach::UpToLayouts)
    }

    /// [`expand`](Self::expand) for just what these paths lead through or match, which is far quicker in a large save.
    /// Each path then gives what it would after a whole expansion. It fails only if two packs claim one place.
    ///
    /// ```
    /// # use gvas_runtime::{Properties, Property, Save, property::Array, version::EngineRelease, wire};
    /// # let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
    /// # let hidden = wire::to_bytes(&Properties::from_iter([Property::new("Level", 9)?]), save.versions())?;
    /// # save.properties_mut().push(Property::new("Blob", Array::from_bytes(hidden))?);
    /// # let file = save.to_bytes()?;
    /// let mut save = gvas_runtime::Codec::built_in().from_bytes_lazily(&file, &Default::default())?;
    /// assert!(save.get("Blob.Level").is_err());
    ///
    /// save.expand_at(&["Blob.Level".parse()?])?;
    /// assert_eq!(save.get("Blob.Level")?.as_i64(), Some(9));
    /// # Ok::<(), gvas_runtime::Error>(())
    /// ```
    pub fn expand_at(&mut self, paths: &[Path]) -> Result<usize> {
        self.expand_in(&Focus::along(self.properties(), paths))
    }

    /// Whether it was [read lazily](Codec::from_bytes_lazily), and some of it may still be undecoded.
    pub(crate) fn is_lazy(&self) -> bool {
        self.decoded.as_ref().is_some_and(|decoded| decoded.is_lazy)
    }

    pub(crate) fn expand_in(&mut self, focus: &Focus) -> Result<usize> {
        if self.codec().is_some() && !self.is_lazy() {
            return Ok(0);
        }
        let done = self.expand_as_it_was_read(Reach::UpToLayouts, focus);
        done.conflict.map_or(Ok(done.count), Err)
    }

    /// With [`Reach::Everything`] it has all of Palworld's layouts, which a generated module has fields for.
    pub(super) fn expand_to(&mut self, reach: Reach) -> usize {
        let done = self.expand_as_it_was_read(reach, &Focus::Whole);
        self.note_misfits(done.conflict);
        done.count
    }

    /// `reach` is for a save that is not lazy.
    fn expand_as_it_was_read(&mut self, reach: Reach, focus: &Focus) -> Expansion {
        // A new header does not change the bytes of an array, so they are still read as they were written.
        let versions = self.earlier_versions.as_ref().unwrap_or(&self.front.versions).clone();
        let done = match self.codec().filter(|_| self.is_lazy()).cloned() {
            Some(codec) => self.resume(&codec, &versions, focus),
            None => self.expand_under(&versions, reach, focus),
        };
        if done.count > 0 {
            self.retype_by_mappings();
        }
        done
    }

    pub(super) fn expand_under(&mut self, versions: &Versions, reach: Reach, focus: &Focus) -> Expansion {
        let pack = if reach == Reach::UpToLayouts { palworld::pack_of_a_plain_save } else { palworld::pack };
        let pack = (self.game() == Game::Palworld).then(pack);
        let plan = Plan { packs: &Vec::from_iter(&pack), reach, limits: self.limits, is_resumed: false };
        Expander::run(&mut self.body.object_mut().properties, versions, plan, focus)
    }

    /// Goes on with what a lazy read has left.
    fn resume(&mut self, codec: &Codec, versions: &Versions, focus: &Focus) -> Expansion {
        let packs: Vec<_> =
            self.packs().filter_map(|name| codec.packs().find(|pack| pack.name == name)).collect();
        let plan = Plan { packs: &packs, reach: Reach::Everything, limits: self.limits, is_resumed: true };
        let mut done = Expander::run(&mut self.body.object_mut().properties, versions, plan, focus);
        self.note_misfits(std::mem::take(&mut done.misfits));
        self.decoded.iter_mut().for_each(|decoded| decoded.is_lazy = !matches!(focus, Focus::Whole));
        done
    }

    /// A blob that did not fit is tried each time that it comes into focus, but is listed once.
    fn note_misfits(&mut self, misfits: impl IntoIterator<Item = Error>) {
        let Some(decoded) = &mut self.decoded else { return };
        let known: HashSet<_> = decoded.misfits.iter().map(ToString::to_string).collect();
        let room = Expansion::MOST_MISFITS.saturating_sub(known.len());
        let new = misfits.into_iter().filter(|misfit| !known.contains(&misfit.to_string()));
        decoded.misfits.extend(new.take(room));
    }

    /// Whether the header has changed, and some byte array holds properties that it lays out differently.
    pub(super) fn has_unconverted_blobs(&self, payload: &[u8]) -> bool {
        if self.earlier_versions.as_ref().is_none_or(|earlier| earlier.stamp() == self.versions().stamp()) {
            return false;
        }
        let mut expanded = self.clone();
        expanded.expand() > 0 && !expanded.encodes_to(payload).unwrap_or(false)
    }

    /// Lets expanded blobs change size even where bytes kept beside them may hold that size.
    /// Without this, such a write is refused.
    pub fn allow_resizing(&mut self) {
        self.properties_mut().contents_mut().for_each_unpacked(|member| allow_resizing(member.value));
    }
}

fn allow_resizing(value: &mut Value) {
    if let Value::Nested(nested) = value {
        nested.may_resize = true;
    }
    value.contents_mut().for_each_unpacked(|child| allow_resizing(child.value));
}
