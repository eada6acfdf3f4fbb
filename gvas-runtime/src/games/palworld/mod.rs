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

use gvas_runtime::pack::{Blob, Identity};
use gvas_runtime::{Fields, Guid, Pack, Wire};
use layouts::{Character, CharacterSlot, ItemContainer, ItemSlot, MapObject, WorkAssignment};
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
        .blob_with(blob::<Character>("CharacterSaveParameterMap[*].value.RawData", versions))
        .blob_with(blob::<CharacterSlot>("CharacterContainerSaveData[*].value.Slots[*].RawData", versions))
        .blob_with(blob::<ItemContainer>("ItemContainerSaveData[*].value.RawData", versions))
        .blob_with(blob::<ItemSlot>("ItemContainerSaveData[*].value.Slots[*].RawData", versions))
        .blob_with(blob::<MapObject>("MapObjectSaveData[*].Model.RawData", versions))
        .blob_with(blob::<WorkAssignment>("WorkSaveData[*].WorkAssignMap[*].value.RawData", versions));
    groups::add_to(pack)
}

fn blob<T: Wire + Fields + 'static>(path: &str, versions: &[Guid]) -> Blob<T> {
    Blob::at(path).versions_in("CustomVersionData", versions.iter().copied())
}
