//! The work that there is to do. The sibling `WorkableType` chooses what stands between its head and its target.

use super::layouts::{Transform, Vector};
use super::parts::{Handle, Zeros, is_one_of, raw_data, short};
use super::versions::WorkVersion;
use gvas_runtime::pack::Blob;
use gvas_runtime::wire::Bool32;
use gvas_runtime::{FString, Fields, Guid, Pack, Wire};

pub fn add_to(pack: Pack) -> Pack {
    pack.blob_with(work::<PlainWork>(&["Repair", "MonsterFarm", "Booth", "OnlyJoin*"]))
        .blob_with(work::<ProgressWork>(&["Progress"]))
        .blob_with(work::<MixedWork>(&["Progress_MultiType"]))
        .blob_with(work::<DefenseWork>(&["Defense"]))
        .blob_with(work::<ReviveWork>(&["ReviveCharacter"]))
}

fn work<T: Wire + Fields + 'static>(types: &'static [&str]) -> Blob<T> {
    raw_data("WorkSaveData[*]").when_member("WorkableType", |name| is_one_of(types, short(name)))
}

#[derive(Wire, Fields)]
pub struct PlainWork {
    #[gvas(flatten)]
    head: WorkHead,
    target: Target,
    zeros: Zeros,
    zeros_2: Zeros,
}

#[derive(Wire, Fields)]
pub struct ProgressWork {
    #[gvas(flatten)]
    head: WorkHead,
    progress: Progress,
    target: Target,
    zeros: Zeros,
    zeros_2: Zeros,
}

#[derive(Wire, Fields)]
pub struct MixedWork {
    #[gvas(flatten)]
    head: WorkHead,
    progress: Progress,
    shares: Vec<Share>,
    zeros: Zeros,
    target: Target,
    zeros_2: Zeros,
    zeros_3: Zeros,
}

#[derive(Wire, Fields)]
pub struct DefenseWork {
    #[gvas(flatten)]
    head: WorkHead,
    combat_type: u8,
    zeros: Zeros,
    target: Target,
    zeros_2: Zeros,
    zeros_3: Zeros,
}

#[derive(Wire, Fields)]
pub struct ReviveWork {
    #[gvas(flatten)]
    head: WorkHead,
    character: Handle,
    zeros: Zeros,
    target: Target,
    zeros_2: Zeros,
    zeros_3: Zeros,
}

#[derive(Wire, Fields)]
pub struct WorkHead {
    id: Guid,
    bounds: [f64; 14],
    base_camp_id: Guid,
    model_id: Guid,
    concrete_model_id: Guid,
    state: u8,
    places: Vec<WorkPlace>,
    behaviour: u8,
    definition: FString,
    work_type: u8,
    fixed_type: u8,
    flags: [Bool32; 3],
    zeros: Zeros,
}

#[derive(Wire, Fields)]
pub struct WorkPlace {
    position: Vector,
    direction: Vector,
}

#[derive(Wire, Fields)]
pub struct Progress {
    required: f32,
    experience: i32,
    #[gvas(since = WorkVersion::Extended)]
    unknown: Option<u8>,
    done: f32,
    automatic_rate: f32,
    zeros: Zeros,
}

#[derive(Wire, Fields)]
pub struct Share {
    suitability: u8,
    numbers: [f32; 3],
}

#[derive(Wire, Fields)]
#[gvas(tag = u8)]
pub enum Target {
    #[gvas(is = 1)]
    Place(Transform),
    #[gvas(is = 2)]
    Model(Guid),
    #[gvas(is = 3)]
    Character(Handle),
}
