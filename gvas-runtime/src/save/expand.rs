//! Reaching inside byte arrays, on request.

use super::Save;

use crate::game::Game;
use crate::games::palworld;
use crate::nested::{Expander, Reach};
use crate::property::Value;
use crate::version::Versions;

impl Save {
    /// Decodes every byte array whose content is understood into a [`Value::Nested`], which paths
    /// pass through, and returns how many that was. Understood are property lists, plain or
    /// compressed, and Palworld's `RawData`. An array is expanded only if it encodes to the same
    /// bytes again, within the limits that the save was read under. A [`Codec`](crate::Codec) decodes more.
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

    /// With [`Reach::Everything`] it has all of Palworld's layouts, which a generated module has fields for.
    pub(super) fn expand_to(&mut self, reach: Reach) -> usize {
        // A new header does not change the bytes of an array, so they are still read as they were written.
        let versions = self.earlier_versions.as_ref().unwrap_or(&self.front.versions).clone();
        let count = self.expand_under(&versions, reach);
        if count > 0 {
            self.retype_by_mappings();
        }
        count
    }

    pub(super) fn expand_under(&mut self, versions: &Versions, reach: Reach) -> usize {
        let pack = if reach == Reach::UpToLayouts { palworld::pack_of_a_plain_save } else { palworld::pack };
        let pack = (self.game() == Game::Palworld).then(pack);
        let root = &mut self.body.object_mut().properties;
        Expander::run(root, versions, self.limits, &Vec::from_iter(&pack), reach).count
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
