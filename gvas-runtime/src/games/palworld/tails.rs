//! What is known of the `tail` of the layouts in `layouts`. Each is read under the versions of its blob.

use super::parts::Zeros;
use super::versions::{ObjectVersion, RawDataVersion};
use gvas_runtime::pack::Blob;
use gvas_runtime::wire::Bool32;
use gvas_runtime::{FString, Fields, Guid, Pack, Properties, Versions, Wire};

pub fn add_to(pack: Pack) -> Pack {
    let has_five =
        |fields: &Properties, versions: &Versions| is_current(versions) && tail_in(fields).len() == 5;
    let is_an_organization =
        |fields: &Properties, versions: &Versions| is_current(versions) && tail_in(fields).len() >= 12;
    pack.blob::<ModelTail>("MapObjectSaveData[*].Model.RawData.tail")
        .blob::<ContainerTail>("ItemContainerSaveData[*].value.RawData.tail")
        .blob_with(
            Blob::<CharacterSlotTail>::at("CharacterContainerSaveData[*].value.Slots[*].RawData.tail")
                .when(has_five),
        )
        .blob_with(
            Blob::<OrganizationTail>::at("GroupSaveDataMap[*].value.RawData.tail")
                .when_member("GroupType", |kind| kind == "EPalGroupType::Organization")
                .when(is_an_organization),
        )
        .blob_with(
            Blob::<End>::at("RawData.tail")
                .when(|fields, versions| is_current(versions) && tail_in(fields) == [0; 4]),
        )
}

fn is_current(versions: &Versions) -> bool {
    versions.supports(RawDataVersion::Reserved)
}

fn tail_in(fields: &Properties) -> &[u8] {
    let tail = fields.iter().next_back().and_then(|tail| tail.value().as_array());
    tail.and_then(|tail| tail.as_bytes()).unwrap_or_default()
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
