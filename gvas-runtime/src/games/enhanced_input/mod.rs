//! The engine's `EnhancedInputUserSettings`: the player's key profiles, after the properties.

use gvas_runtime::version::Ue5;
use gvas_runtime::wire::Name;
use gvas_runtime::{FString, Fields, Pack, Properties, Wire};

/// A game may derive a class of its own, which keeps the end of the name.
pub fn pack() -> Pack {
    Pack::new("Enhanced Input")
        .for_any_game()
        .claims(|save| save.class_name().contains("InputUserSettings"))
        .trailer::<KeyProfiles>()
}

#[derive(Wire, Fields)]
#[gvas(magic = b"\0\0\0\0")]
pub struct KeyProfiles {
    /// 1 in UE 5.3 and 5.4, and 2 in 5.6.
    #[gvas(assert = matches!(version, 1 | 2))]
    version: i32,
    #[gvas(pass = *version)]
    heads: Vec<Head>,
    #[gvas(len = heads.len())]
    profiles: Vec<Profile>,
}

#[derive(Wire, Fields)]
#[gvas(context(version: i32))]
pub struct Head {
    #[gvas(when = version == 1)]
    leading_id: Option<FString>,
    class: FString,
    object_name: FString,
    mappings: Vec<Mapping>,
    #[gvas(when = version == 2)]
    id: Option<FString>,
}

#[derive(Wire, Fields)]
pub struct Mapping {
    action: Name,
    key: Name,
    device_class: Name,
    device: Name,
    unknown: [u8; 5],
    slot: u8,
}

#[derive(Wire, Fields)]
pub struct Profile {
    #[gvas(since = Ue5::PropertyTagExtensionAndOverridableSerialization)]
    control_byte: Option<u8>,
    #[gvas(flatten)]
    properties: Properties,
    #[gvas(magic = b"\0\0\0\0\x0A\0\0\0ObjectEnd\0")]
    end_of_object: (),
}
