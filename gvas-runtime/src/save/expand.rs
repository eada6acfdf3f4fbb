//! Decoding what is inside the properties: byte arrays, and the structs that packs have layouts for.

use super::Save;
use super::nested::{Expander, Expansion, ExpansionRules, Focus};
use crate::error::Result;
use crate::pack::Pack;
use crate::path::Path;
use crate::property::Value;
use std::collections::HashSet;

impl Save {
    /// Decodes whatever a [lazy](crate::ReadOptions::lazy) read has left, and any byte array that was added since.
    /// Returns how many values that was. A decoded byte array is a [`Value::Nested`], which paths pass through.
    ///
    /// Understood are property lists, plain or compressed, and the layouts of the save's packs. An array is decoded only
    /// if it encodes to the same bytes again, within the limits that the save was read under.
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
        let done = self.resume(&Focus::Whole);
        self.decoded.misfits.extend(done.conflict);
        done.count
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

    /// Decodes what a lazy read has left. Any other save stays as it is.
    pub(crate) fn finish_a_lazy_read(&mut self) -> Result<()> {
        if self.decoded.is_lazy {
            self.expand_in(&Focus::Whole)?;
        }
        Ok(())
    }

    pub(crate) fn expand_in(&mut self, focus: &Focus) -> Result<usize> {
        let done = self.resume(focus);
        done.conflict.map_or(Ok(done.count), Err)
    }

    fn resume(&mut self, focus: &Focus) -> Expansion {
        self.run_the_expander(focus, true, false)
    }

    /// The expansion of a save that has just been read.
    pub(crate) fn expand_first(&mut self, focus: &Focus, skips_parts: bool) -> Result<Expansion> {
        let has_structs = self.packs_in_force().any(Pack::has_structs);
        let has_byte_arrays = self.decoded.may_have_byte_arrays && !self.codec().keeps_byte_arrays;
        if !has_structs && !has_byte_arrays && !self.has_parts() {
            self.decoded.is_lazy = false;
            return Ok(Expansion::default());
        }
        let mut done = self.run_the_expander(focus, false, skips_parts);
        done.conflict.take().map_or(Ok(done), Err)
    }

    fn run_the_expander(&mut self, focus: &Focus, is_resumed: bool, skips_parts: bool) -> Expansion {
        let codec = self.codec().clone();
        let packs: Vec<_> = codec.packs().filter(|pack| self.decoded.packs.contains(&pack.name)).collect();
        let keeps_byte_arrays = codec.keeps_byte_arrays;
        let plan =
            ExpansionRules { packs: &packs, skips_parts, keeps_byte_arrays, limits: self.limits, is_resumed };
        // A new header does not change the bytes of an array, so they are still read as they were written.
        let versions = self.earlier_versions.as_ref().unwrap_or(&self.front.versions);
        let mut done = Expander::run(&mut self.body.object_mut().properties, versions, plan, focus);
        if done.count > 0 {
            self.retype_by_mappings();
            self.baseline.is_due = true;
        }
        self.decoded.is_lazy &= !matches!(focus, Focus::Whole);

        // A blob that did not fit is tried each time that it comes into focus, but is listed once.
        let misfits = &mut self.decoded.misfits;
        let known: HashSet<_> = misfits.iter().map(ToString::to_string).collect();
        misfits.extend(done.misfits.drain(..).filter(|misfit| !known.contains(&misfit.to_string())));
        misfits.truncate(Expansion::MOST_MISFITS);
        self.decoded.rejected.append(&mut done.rejected);
        self.decoded.rejected.truncate(Expansion::MOST_MISFITS);
        done
    }

    /// Whether the header has changed, and some byte array holds properties that it lays out differently.
    pub(super) fn has_unconverted_blobs(&self, payload: &[u8]) -> bool {
        if self.earlier_versions.as_ref().is_none_or(|earlier| earlier.stamp() == self.versions().stamp()) {
            return false;
        }
        let mut expanded = self.clone();
        expanded.decoded.codec.keeps_byte_arrays = false;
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
