//! Base camps, and what a guild has beside its group.

use super::layouts::{Transform, Vector};
use super::parts::{Stack, Zeros, module, raw_data};
use gvas_runtime::{FString, Fields, Guid, Pack, Properties, Wire};

pub fn add_to(pack: Pack) -> Pack {
    const BASE: &str = "BaseCampSaveData[*].value";
    pack.blob_with(raw_data::<BaseCamp>(BASE))
        .blob_with(raw_data::<WorkerDirector>("WorkerDirector"))
        .blob_with(raw_data::<WorkCollection>("WorkCollection"))
        .blob_with(module::<Transports>(BASE, "TransportItemDirector"))
        .blob_with(module::<EarlyEffects>(BASE, "PassiveEffect").when(|siblings, _| is_early(siblings)))
        .blob_with(module::<Effects>(BASE, "PassiveEffect").when(|siblings, _| !is_early(siblings)))
        .blob_with(raw_data::<GuildStorage>("GuildExtraSaveDataMap[*].value.GuildItemStorage"))
        .blob_with(raw_data::<Lab>("GuildExtraSaveDataMap[*].value.Lab"))
        .blob_with(raw_data::<GuildExpedition>("GuildExtraSaveDataMap[*].value.Expedition"))
}

/// A save of the middle generation has a table of versions, even where that is empty.
fn is_early(siblings: &Properties) -> bool {
    siblings.iter().all(|sibling| sibling.name() != "CustomVersionData")
}

#[derive(Wire, Fields)]
pub struct BaseCamp {
    id: Guid,
    name: FString,
    state: u8,
    transform: Transform,
    radius: f32,
    group_id: Guid,
    fast_travel: Transform,
    pal_box_model_id: Guid,
    zeros: Zeros,
}

#[derive(Wire, Fields)]
pub struct WorkerDirector {
    base_camp_id: Guid,
    transform: Transform,
    order: u8,
    battle_type: u8,
    character_container_id: Guid,
    zeros: Zeros,
}

/// Many of these works are not in the file.
#[derive(Wire, Fields)]
pub struct WorkCollection {
    base_camp_id: Guid,
    work_ids: Vec<Guid>,
    zeros: Zeros,
}

#[derive(Wire, Fields)]
pub struct Transports {
    transports: Vec<Transport>,
    zeros: Zeros,
}

#[derive(Wire, Fields)]
pub struct Transport {
    items: Vec<Stack>,
    position: Vector,
}

#[derive(Wire, Fields)]
pub struct EarlyEffects {
    effects: Vec<EarlyEffect>,
}

#[derive(Wire, Fields)]
pub struct EarlyEffect {
    kind: u8,
    #[gvas(when = *kind == LEVELLED)]
    level: Option<u8>,
    #[gvas(when = *kind == LEVELLED)]
    unknown: Option<u32>,
}

#[derive(Wire, Fields)]
pub struct Effects {
    effects: Vec<Effect>,
    zeros: Zeros,
}

#[derive(Wire, Fields)]
pub struct Effect {
    kind: u8,
    #[gvas(slot(size: i32), sized_by = size, pass = *kind)]
    data: EffectData,
    versions: Vec<u8>,
}

/// The one kind of passive effect whose data is known.
pub const LEVELLED: u8 = 2;

#[derive(Wire, Fields)]
#[gvas(context(kind: u8), select = kind)]
pub enum EffectData {
    #[gvas(is = LEVELLED)]
    Levelled { level: u8, zeros: Zeros },
    #[gvas(other)]
    Other {
        #[gvas(rest)]
        unknown: Vec<u8>,
    },
}

#[derive(Wire, Fields)]
pub struct GuildStorage {
    item_container_id: Guid,
    zeros: Zeros,
}

#[derive(Wire, Fields)]
pub struct Lab {
    research: Vec<Research>,
    current_research_id: FString,
    zeros: Zeros,
}

#[derive(Wire, Fields)]
pub struct Research {
    research_id: FString,
    work_done: f32,
}

#[derive(Wire, Fields)]
pub struct GuildExpedition {
    unknown: u32,
    zeros: Zeros,
}
