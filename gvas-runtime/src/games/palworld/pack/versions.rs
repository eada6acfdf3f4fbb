//! The custom versions that Palworld's layouts are gated on. The game's own names for them are not known.
//!
//! Every version of the game states the same engine build. Each blob's versions are in its sibling `CustomVersionData`.

use gvas_runtime::{CustomVersion, Guid};

pub const ALL_VERSIONS: [Guid; 8] = [
    RawDataVersion::GUID,
    SlotVersion::GUID,
    GuildVersion::GUID,
    PickupVersion::GUID,
    RockVersion::GUID,
    ObjectVersion::GUID,
    WeaponVersion::GUID,
    WorkVersion::GUID,
];

#[derive(CustomVersion, Clone, Copy)]
#[gvas(guid = "DE000B38-CED74949-992DDF97-69C3C1C0")]
pub enum RawDataVersion {
    Reserved = 1,
}

#[derive(CustomVersion, Clone, Copy)]
#[gvas(guid = "12EAB47E-FF5A1B9A-BC71AA71-0ED633DF")]
pub enum SlotVersion {
    HoldsItem = 1,
}

#[derive(CustomVersion, Clone, Copy)]
#[gvas(guid = "7F3847E4-5EC84E9A-84E8A69A-AD16BC39")]
pub enum GuildVersion {
    Initial = 1,
    Roles = 4,
}

/// Of things that lie on the ground.
#[derive(CustomVersion, Clone, Copy)]
#[gvas(guid = "47EE66DC-994643D1-8DE8CD6B-822A949A")]
pub enum PickupVersion {
    NamesAPlayer = 1,
}

/// Of rocks and other things that are broken for their items.
#[derive(CustomVersion, Clone, Copy)]
#[gvas(guid = "841D9449-4BA8258A-75966E80-DC37F5BF")]
pub enum RockVersion {
    Extended = 1,
}

/// Of map objects. No save with a lower number is known.
#[derive(CustomVersion, Clone, Copy)]
#[gvas(guid = "636F6BC2-D5C44ED9-993AC408-419E8B62")]
pub enum ObjectVersion {
    Extended = 3,
}

/// Of weapons.
#[derive(CustomVersion, Clone, Copy)]
#[gvas(guid = "37D1E55C-5E214929-93B55ADC-E34459E1")]
pub enum WeaponVersion {
    NamesItsAmmo = 1,
}

/// Of work that makes progress.
#[derive(CustomVersion, Clone, Copy)]
#[gvas(guid = "03C025D9-D8884EF2-B0FA8713-6AE606C7")]
pub enum WorkVersion {
    Extended = 1,
}
