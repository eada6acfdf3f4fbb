//! Items that have a state of their own. An egg is told by its id, and armour from a weapon by its size.

use super::parts::{Zeros, is_one_of, raw_data};
use super::versions::WeaponVersion;
use gvas_runtime::{FString, Fields, Guid, Pack, Properties, Wire};

pub fn add_to(pack: Pack) -> Pack {
    const PLACE: &str = "DynamicItemSaveData[*]";
    pack.blob_with(raw_data::<Egg>(PLACE).only_if(|egg| is_one_of(&["PalEgg*"], &egg.item_id)))
        .blob_with(raw_data::<Armour>(PLACE))
        .blob_with(raw_data::<Weapon>(PLACE))
}

#[derive(Wire, Fields)]
pub struct Egg {
    created_world_id: Guid,
    local_id: Guid,
    item_id: FString,
    zeros: Zeros,
    character_id: FString,
    #[gvas(flatten)]
    properties: Properties,
    #[gvas(magic = b"\0\0\0\0")]
    unknown_id: Guid,
    zeros_2: Zeros,
    zeros_3: Zeros,
}

#[derive(Wire, Fields)]
pub struct Armour {
    created_world_id: Guid,
    local_id: Guid,
    item_id: FString,
    zeros: Zeros,
    durability: f32,
    zeros_2: Zeros,
}

#[derive(Wire, Fields)]
pub struct Weapon {
    created_world_id: Guid,
    local_id: Guid,
    item_id: FString,
    zeros: Zeros,
    durability: f32,
    bullets: i32,
    passive_skills: Vec<FString>,
    #[gvas(since = WeaponVersion::NamesItsAmmo)]
    loaded_item_id: Option<FString>,
    zeros_2: Zeros,
}
