//! The Palworld layouts of earlier releases that today's layouts of the same names cannot write. The others differed only
//! in always showing their `tail`.

use crate::games::palworld::pack::layouts::{GroupMember, ModelHead, Permission};
use crate::games::palworld::pack::parts::Zeros;
use crate::games::palworld::pack::versions::{ObjectVersion, RawDataVersion};
use crate::wire::Bool32;
use gvas_runtime::{FString, Fields, Guid, Pack, Wire};

/// It only gives the layouts their names, and claims no save.
pub(super) fn pack() -> Pack {
    Pack::new(crate::games::palworld::pack::NAME)
        .trailer::<MapObject>()
        .trailer::<ItemContainer>()
        .trailer::<CharacterSlot>()
        .trailer::<Organization>()
        .trailer::<End>()
        .trailer::<ModelTail>()
        .trailer::<ContainerTail>()
        .trailer::<CharacterSlotTail>()
        .trailer::<OrganizationTail>()
}

#[derive(Wire, Fields)]
pub struct MapObject {
    #[gvas(flatten)]
    head: ModelHead,
    #[gvas(rest)]
    tail: Vec<u8>,
}

#[derive(Wire, Fields)]
pub struct ItemContainer {
    permission: Permission,
    #[gvas(rest)]
    tail: Vec<u8>,
}

#[derive(Wire, Fields)]
pub struct CharacterSlot {
    player_id: Guid,
    instance_id: Guid,
    permitted_tribe: u8,
    #[gvas(rest)]
    tail: Vec<u8>,
}

#[derive(Wire, Fields)]
pub struct Organization {
    group_id: Guid,
    name: FString,
    members: Vec<GroupMember>,
    organization_type: u8,
    #[gvas(until = RawDataVersion::Reserved)]
    base_ids: Option<Vec<Guid>>,
    #[gvas(rest)]
    tail: Vec<u8>,
}

/// A tail with nothing in it but the zeros.
#[derive(Wire, Fields)]
pub struct End {
    zeros: Zeros,
}

#[derive(Wire, Fields)]
pub struct ModelTail {
    restriction: u8,
    stage_id: Guid,
    is_stage_valid: Bool32,
    created_game_ticks: i64,
    #[gvas(trailing)]
    created_real_ticks: Option<i64>,
    #[gvas(since = ObjectVersion::Extended)]
    unknown: Option<u32>,
    zeros: Zeros,
}

#[derive(Wire, Fields)]
pub struct ContainerTail {
    filters_switched_off: Vec<FString>,
    zeros: Zeros,
}

#[derive(Wire, Fields)]
pub struct CharacterSlotTail {
    unknown: u8,
    zeros: Zeros,
}

/// In a current save the zeros come before the type, so `organization_type` has only the first of them.
#[derive(Wire, Fields)]
pub struct OrganizationTail {
    #[gvas(magic = b"\0\0\0")]
    kind: u8,
    base_ids: Vec<Guid>,
    zeros: Zeros,
}
