//! The `ConcreteModel` of a map object. Its bytes name no class, so the object's id chooses the layout.

use super::parts::{Handle, Item, Stack, Zeros, is_one_of, raw_data};
use super::versions::{ObjectVersion, PickupVersion, RawDataVersion, RockVersion};
use gvas_runtime::pack::{Blob, Tail};
use gvas_runtime::wire::Bool32;
use gvas_runtime::{FString, Fields, Guid, Pack, Properties, Wire};

const PLACE: &str = "MapObjectSaveData[*].ConcreteModel";

pub fn add_to(pack: Pack) -> Pack {
    pack.blob_with(object::<Chest>(&[
        "ItemChest*",
        "Box*",
        "Barrel*",
        "Shelf*",
        "Container01_Iron",
        "Tansu",
        "CoolerBox",
        "Refrigerator",
    ]))
    .blob_with(object::<Sign>(&["Signboard", "WallSignboard", "Headstone"]))
    .blob_with(object::<DeathChest>(&["DeathPenaltyChest"]))
    .blob_with(object::<DroppedCharacter>(&["DroppedCharacter"]))
    .blob_with(object::<PalBox>(&["PalBoxV2"]))
    .blob_with(object::<DroppedItem>(&["CommonDropItem3D*"]))
    .blob_with(object::<Pickup>(&[
        "PickupItem_*",
        "PalEgg*",
        "TreasureBox_VisibleContent*",
        "MeteorDrop_Pickup",
    ]))
    .blob_with(object::<TreasureBox>(&["TreasureBox*"]))
    .blob_with(object::<Breakable>(&["Damagable*", "MeteorDrop_Damagable", "DestroyableWall*"]))
    .blob_with(object::<Workshop>(&[
        "*BlastFurnace*",
        "*WorkBench*",
        "*Factory_*",
        "*Kitchen",
        "*CookingStove",
        "*Crusher",
        "CampFire",
        "FlourMill",
        "MedicineFacility_*",
        "CompositeDesk",
    ]))
    .blob_with(object::<Producer>(&["*Pit", "CopperPit_2", "StationDeforest2", "OilPump"]))
    .blob_with(object::<Field>(&["FarmBlockV2_*", "AncientFarmBlock"]))
    .blob_with(object::<EnergyStore>(&["*ElectricGenerator*", "EnergyStorage_*"]))
    .blob_with(object::<Incubator>(&["HatchingPalEgg", "ElectricHatchingPalEgg"]))
    .blob_with(object::<BreedingFarm>(&["BreedFarm"]))
    .blob_with(object::<ExpeditionStation>(&["Expedition"]))
    .blob_with(object::<ItemBooth>(&["ItemBooth"]))
    .blob_with(object::<RelicRecycler>(&["AncientRelicRecycler"]))
    .blob_with(object::<BreedingIncubator>(&["MultiElectricHatchingPalEggWithBreed"]))
    .blob_with(raw_data::<OtherObject>(PLACE))
}

fn object<T: Wire + Fields + 'static>(ids: &'static [&str]) -> Blob<T> {
    raw_data(PLACE).when_member("MapObjectId", |id| is_one_of(ids, id))
}

/// Any other id, and any object that its layout does not fit.
#[derive(Wire, Fields)]
pub struct OtherObject {
    id: Guid,
    model_id: Guid,
    tail: Tail<Zeros>,
}

#[derive(Wire, Fields)]
pub struct Chest {
    id: Guid,
    model_id: Guid,
    zeros: Zeros,
    #[gvas(trailing)]
    private_lock_player_id: Option<Guid>,
    zeros_2: Zeros,
}

#[derive(Wire, Fields)]
pub struct Sign {
    id: Guid,
    model_id: Guid,
    zeros: Zeros,
    text: FString,
    #[gvas(trailing)]
    last_editor_id: Option<Guid>,
    zeros_2: Zeros,
}

/// What a player dropped on dying.
#[derive(Wire, Fields)]
pub struct DeathChest {
    id: Guid,
    model_id: Guid,
    zeros: Zeros,
    owner_id: Guid,
    #[gvas(trailing)]
    created: Option<i64>,
    zeros_2: Zeros,
}

/// A pal that a player dropped on dying. `stored_id` is its `ID` in `StoredParameterInfoSaveData`.
#[derive(Wire, Fields)]
pub struct DroppedCharacter {
    id: Guid,
    model_id: Guid,
    zeros: Zeros,
    stored_id: Guid,
    #[gvas(since = RawDataVersion::Reserved)]
    created: Option<i64>,
    zeros_2: Zeros,
    owner_id: Guid,
    #[gvas(since = RawDataVersion::Reserved)]
    is_open_to_all: Option<Bool32>,
    zeros_3: Zeros,
}

#[derive(Wire, Fields)]
pub struct PalBox {
    id: Guid,
    model_id: Guid,
    zeros: Zeros,
    base_camp_id: Guid,
    zeros_2: Zeros,
}

#[derive(Wire, Fields)]
pub struct DroppedItem {
    id: Guid,
    model_id: Guid,
    zeros: Zeros,
    auto_pickup: Bool32,
    #[gvas(since = PickupVersion::NamesAPlayer)]
    pickup_player_id: Option<Guid>,
    zeros_2: Zeros,
    #[gvas(flatten)]
    item: Item,
    zeros_3: Zeros,
}

#[derive(Wire, Fields)]
pub struct Pickup {
    id: Guid,
    model_id: Guid,
    zeros: Zeros,
    auto_pickup: Bool32,
    #[gvas(since = PickupVersion::NamesAPlayer)]
    pickup_player_id: Option<Guid>,
    zeros_2: Zeros,
}

#[derive(Wire, Fields)]
pub struct TreasureBox {
    id: Guid,
    model_id: Guid,
    zeros: Zeros,
    grade: u8,
    zeros_2: Zeros,
}

#[derive(Wire, Fields)]
pub struct Breakable {
    id: Guid,
    model_id: Guid,
    zeros: Zeros,
    drops: Vec<Stack>,
    #[gvas(trailing)]
    flag: Option<Bool32>,
    #[gvas(since = RockVersion::Extended)]
    unknown: Option<u32>,
    zeros_2: Zeros,
}

#[derive(Wire, Fields)]
pub struct Workshop {
    id: Guid,
    model_id: Guid,
    zeros: Zeros,
    recipe: FString,
    remaining: i32,
    ordered: i32,
    speed: f32,
    #[gvas(trailing)]
    flag: Option<Bool32>,
    zeros_2: Zeros,
}

#[derive(Wire, Fields)]
pub struct Producer {
    id: Guid,
    model_id: Guid,
    zeros: Zeros,
    speed: f32,
    product: FString,
    zeros_2: Zeros,
}

#[derive(Wire, Fields)]
pub struct Field {
    id: Guid,
    model_id: Guid,
    zeros: Zeros,
    crop: FString,
    state: u8,
    progress: f32,
    water: f32,
    growth_time: f32,
    grown: f32,
    zeros_2: Zeros,
    zeros_3: Zeros,
}

#[derive(Wire, Fields)]
pub struct EnergyStore {
    id: Guid,
    model_id: Guid,
    zeros: Zeros,
    stored_energy: f32,
    zeros_2: Zeros,
}

/// Its properties are none, or the `SaveParameter` of the pal that has hatched.
#[derive(Wire, Fields)]
pub struct Incubator {
    id: Guid,
    model_id: Guid,
    zeros: Zeros,
    #[gvas(flatten)]
    properties: Properties,
    unknown: u32,
    unknown_id: Guid,
    zeros_2: Zeros,
}

#[derive(Wire, Fields)]
pub struct BreedingFarm {
    id: Guid,
    model_id: Guid,
    zeros: Zeros,
    egg_ids: Vec<Guid>,
    #[gvas(since = ObjectVersion::Extended)]
    progress: Option<f32>,
    #[gvas(since = ObjectVersion::Extended)]
    workers: Option<Vec<Handle>>,
    zeros_2: Zeros,
}

#[derive(Wire, Fields)]
pub struct ExpeditionStation {
    id: Guid,
    model_id: Guid,
    zeros: Zeros,
    mission: FString,
    team: Vec<Handle>,
    state: u8,
    time: i64,
    zeros_2: Zeros,
}

#[derive(Wire, Fields)]
pub struct ItemBooth {
    id: Guid,
    model_id: Guid,
    zeros: Zeros,
    item_container_id: Guid,
    offers: Vec<Offer>,
    private_lock_player_id: Guid,
    zeros_2: Zeros,
}

#[derive(Wire, Fields)]
pub struct Offer {
    product: Stack,
    price: Stack,
    seller_id: Guid,
}

#[derive(Wire, Fields)]
pub struct RelicRecycler {
    id: Guid,
    model_id: Guid,
    zeros: Zeros,
    item_id: FString,
    number: f32,
    item_container_ids: [Guid; 2],
    zeros_2: Zeros,
}

/// The layout of its eggs is not known.
#[derive(Wire, Fields)]
pub struct BreedingIncubator {
    id: Guid,
    model_id: Guid,
    zeros: Zeros,
    #[gvas(assert = *egg_count == 0)]
    egg_count: i32,
    zeros_2: Zeros,
    numbers: [f32; 2],
    workers: Vec<Handle>,
    item_container_id: Guid,
    zeros_3: Zeros,
}
