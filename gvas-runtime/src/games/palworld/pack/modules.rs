//! The modules of a map object's `ConcreteModel`. The key in its `ModuleMap` chooses the layout.

use super::parts::{Zeros, module};
use gvas_runtime::wire::Bool32;
use gvas_runtime::{FString, Fields, Guid, Pack, Wire};

pub fn add_to(pack: Pack) -> Pack {
    const OWNER: &str = "ConcreteModel";
    pack.blob_with(module::<ItemStorage>(OWNER, "ItemContainer"))
        .blob_with(module::<CharacterStorage>(OWNER, "CharacterContainer"))
        .blob_with(module::<Workee>(OWNER, "Workee"))
        .blob_with(module::<Switch>(OWNER, "Switch"))
        .blob_with(module::<PasswordLock>(OWNER, "PasswordLock"))
        .blob_with(module::<GuildSecurity>(OWNER, "GuildSecurity"))
        .blob_with(module::<OperationalLoad>(OWNER, "OperationalLoad"))
        .blob_with(module::<ElementalLock>(OWNER, "RequireElementalAction"))
}

#[derive(Wire, Fields)]
pub struct ItemStorage {
    item_container_id: Guid,
    slots_by_attribute: Vec<SlotsWithAttribute>,
    attributes_of_all_slots: Vec<u8>,
    drops_when_removed: Bool32,
    usage: u8,
    zeros: Zeros,
}

#[derive(Wire, Fields)]
pub struct SlotsWithAttribute {
    attribute: u8,
    slots: Vec<i32>,
}

#[derive(Wire, Fields)]
pub struct CharacterStorage {
    character_container_id: Guid,
    zeros: Zeros,
}

#[derive(Wire, Fields)]
pub struct Workee {
    work_id: Guid,
    zeros: Zeros,
}

/// The state is 0 for on, and 1 for off.
#[derive(Wire, Fields)]
pub struct Switch {
    state: u8,
    zeros: Zeros,
}

#[derive(Wire, Fields)]
pub struct PasswordLock {
    state: u8,
    password: FString,
    attempts: Vec<Attempt>,
    zeros: Zeros,
}

#[derive(Wire, Fields)]
pub struct Attempt {
    player_id: Guid,
    failures: i32,
    has_passed: Bool32,
}

/// The roles are 1 for the master, 2 for a deputy, 3 for a member and 4 for a guest.
#[derive(Wire, Fields)]
pub struct GuildSecurity {
    allowed_roles: Vec<u8>,
    zeros: Zeros,
}

#[derive(Wire, Fields)]
pub struct OperationalLoad {
    load: f32,
    is_overloaded: Bool32,
    zeros: Zeros,
}

#[derive(Wire, Fields)]
pub struct ElementalLock {
    action: FString,
    zeros: Zeros,
    is_locked: Bool32,
    zeros_2: Zeros,
}
