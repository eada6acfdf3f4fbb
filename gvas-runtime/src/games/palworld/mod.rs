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
pub(crate) mod tails;
pub(crate) mod versions;
pub(crate) mod work;

use gvas_runtime::pack::Identity;
use gvas_runtime::{Guid, Pack};
use layouts::{Character, CharacterSlot, ItemContainer, ItemSlot, MapObject, WorkAssignment};
use parts::raw_data_under;
use versions::{ALL_VERSIONS, FIRST_VERSIONS};

pub const NAME: &str = "Palworld";

/// Every layout.
pub fn pack() -> Pack {
    let parts = [
        tails::add_to,
        objects::add_to,
        modules::add_to,
        building::add_to,
        items::add_to,
        bases::add_to,
        work::add_to,
        foliage::add_to,
    ];
    parts.into_iter().fold(first_layouts(&ALL_VERSIONS), |pack, add_to| add_to(pack))
}

/// What `Save::expand` decodes. Programs rely on all else staying bytes there.
pub fn pack_of_a_plain_save() -> Pack {
    first_layouts(&FIRST_VERSIONS)
}

pub fn wrote(save: &Identity<'_>) -> bool {
    save.class_name().starts_with("/Script/Pal.")
}

fn first_layouts(versions: &[Guid]) -> Pack {
    let pack = Pack::new(NAME)
        .claims(wrote)
        .blob_with(raw_data_under::<Character>("CharacterSaveParameterMap[*].value", versions))
        .blob_with(raw_data_under::<CharacterSlot>("CharacterContainerSaveData[*].value.Slots[*]", versions))
        .blob_with(raw_data_under::<ItemContainer>("ItemContainerSaveData[*].value", versions))
        .blob_with(raw_data_under::<ItemSlot>("ItemContainerSaveData[*].value.Slots[*]", versions))
        .blob_with(raw_data_under::<MapObject>("MapObjectSaveData[*].Model", versions))
        .blob_with(raw_data_under::<WorkAssignment>("WorkSaveData[*].WorkAssignMap[*].value", versions));
    groups::add_to(pack)
}
