//! Reading a file straight into a struct, without building its tree.

use super::body::{BodyForm, ObjectHead};
use super::nested::{ExpansionRules, Source};
use super::typed::require_the_class_of;
use super::{Codec, Decoder, ReadOptions};
use crate::container::Wrapper;
use crate::error::Result;
use crate::limits::Limits;
use crate::property::Properties;
use crate::typed::{Bindings, Place, Reading, Tagged};

impl Codec {
    /// Reads a file's bytes as a struct. The result and any error are those of [`from_bytes`](Self::from_bytes) and then
    /// [`Save::typed`](crate::Save::typed), but it takes less time and memory, because the save's tree is never whole.
    ///
    /// A `read_only` struct steps over the large properties that it has no field for. So nothing inside those is an error.
    ///
    /// ```
    /// use gvas_runtime::{Codec, Tagged};
    /// # use gvas_runtime::{Property, Save, version::EngineRelease};
    /// # let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
    /// # save.properties_mut().extend([Property::new("Money", 20)?, Property::new("Level", 3)?]);
    /// # let file = save.to_bytes()?;
    ///
    /// #[derive(Tagged)]
    /// #[gvas(read_only)]
    /// struct Purse {
    ///     money: i32,
    /// }
    ///
    /// let purse: Purse = Codec::built_in().typed(&file)?;
    /// assert_eq!(purse.money, 20);
    /// # Ok::<(), gvas_runtime::Error>(())
    /// ```
    pub fn typed<T: Tagged>(&self, file: &[u8]) -> Result<T> {
        let options = ReadOptions::default();
        let (wrapper, payload) = self.unwrap(file, &options.limits)?;
        self.typed_payload(wrapper, &payload)
    }

    pub(crate) fn typed_payload<T: Tagged>(&self, wrapper: Wrapper, payload: &[u8]) -> Result<T> {
        match read_straight(self, &wrapper, payload) {
            Some(record) => Ok(record),
            None => self.from_payload(wrapper, payload, &ReadOptions::default())?.typed(),
        }
    }
}

/// `None` if the save has more than properties to show, or if anything goes wrong. The tree then says what.
pub fn read_straight<T: Tagged>(codec: &Codec, wrapper: &Wrapper, payload: &[u8]) -> Option<T> {
    let needs_the_tree =
        codec.mappings.is_some() || wrapper.own().is_some() || codec.has_a_layout_for_all_of(payload);
    if needs_the_tree || !T::IS_A_STRUCT {
        return None;
    }
    let limits = Limits::default();
    let mut decoder = Decoder::new(codec, limits).ok()?;
    let (front, start) = decoder.read_front(wrapper, payload).ok()?;
    let has_parts = front.preamble().is_some() || decoder.packs.iter().any(|pack| !pack.trailers.is_empty());
    if has_parts || front.body_form() != BodyForm::Bare {
        return None;
    }
    require_the_class_of::<T>(&front.class_name).ok()?;
    let (_, list) = ObjectHead::split_off(&payload[start..], &front.versions)?;

    let packs =
        Vec::from_iter(codec.packs().filter(|pack| decoder.packs.iter().any(|one| one.name == pack.name)));
    let keeps_byte_arrays = codec.keeps_byte_arrays;
    let rules =
        ExpansionRules { packs: &packs, skips_parts: false, keeps_byte_arrays, limits, is_resumed: false };
    let source = Source::new(payload, &front.versions, rules);
    let (root, bindings) = (source.root(payload.len() - list.len()), Bindings::default());
    let mut reading = Reading::with(&front.versions, Some(&bindings));
    reading.unread = Some(&root);
    let record = T::from_value(&Properties::new().into(), Place::ROOT, &mut reading);
    record.ok().filter(|_| source.agrees_with_the_tree())
}
