//! Palworld: which layout each `RawData` byte array has.
//!
//! A field called `unknown` has a known width, and no known meaning.

pub(crate) mod bases;
pub(crate) mod building;
pub(crate) mod foliage;
pub(crate) mod groups;
pub(crate) mod items;
pub(crate) mod layouts;
pub(crate) mod modules;
pub(crate) mod objects;
pub(crate) mod parts;
pub(crate) mod versions;
pub(crate) mod work;

use gvas_runtime::Pack;
use layouts::{Character, CharacterSlot, ItemContainer, ItemSlot, MapObject, OtherModel, WorkAssignment};
use parts::raw_data;

pub const NAME: &str = "Palworld";

pub fn pack() -> Pack {
    let pack = Pack::new(NAME)
        .claims_class("/Script/Pal.")
        // After a crash, the game writes the class without its package.
        .claims_class("None.Pal")
        .no_preamble()
        .blob_with(raw_data::<Character>("CharacterSaveParameterMap[*].value"))
        .blob_with(raw_data::<CharacterSlot>("CharacterContainerSaveData[*].value.Slots[*]"))
        .blob_with(raw_data::<ItemContainer>("ItemContainerSaveData[*].value"))
        .blob_with(raw_data::<ItemSlot>("ItemContainerSaveData[*].value.Slots[*]"))
        .blob_with(raw_data::<MapObject>("MapObjectSaveData[*].Model"))
        .blob_with(raw_data::<OtherModel>("MapObjectSaveData[*].Model"))
        .blob_with(raw_data::<WorkAssignment>("WorkSaveData[*].WorkAssignMap[*].value"));
    let parts = [
        groups::add_to,
        objects::add_to,
        modules::add_to,
        building::add_to,
        items::add_to,
        bases::add_to,
        work::add_to,
        foliage::add_to,
    ];
    parts.into_iter().fold(pack, |pack, add_to| add_to(pack))
}
