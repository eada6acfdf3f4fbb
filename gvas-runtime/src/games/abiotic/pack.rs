//! Abiotic Factor: a version between the class name and the body, and then the body's size. Older files have neither.

use crate::games::common::word_at;
use gvas_runtime::pack::Identity;
use gvas_runtime::{Fields, Pack, Wire};

pub const NAME: &str = "Abiotic Factor";
pub const BRANCH: &str = "++DF+ABF";

pub fn pack() -> Pack {
    Pack::new(NAME)
        .claims(wrote)
        .preamble::<WorldPreamble>(starts_a_world)
        .preamble::<PlayerPreamble>(starts_a_player)
        .sized_body()
        // A bed's `CustomTextDisplay` has its owner's id and name.
        .text_separator("}|!|{")
}

fn wrote(save: &Identity<'_>) -> bool {
    save.header().is_some_and(|header| header.engine.branch == BRANCH) || is_its_class(save.class_name())
}

pub fn is_its_class(class_name: &str) -> bool {
    class_name.starts_with("/Game/Blueprints/Saves/Abiotic_")
        || class_name.starts_with("/Script/AbioticFactor.")
}

pub fn starts_a_world(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x11\0\0\0ABF_SAVE_VERSION\0")
}

/// The version is 1 in every known file, and a later one shows by the size after it.
fn starts_a_player(bytes: &[u8]) -> bool {
    word_at(bytes, 0) == Some(1) || word_at(bytes, 4).is_some_and(|size| size == bytes.len() - 8)
}

#[derive(Wire, Fields)]
#[gvas(magic = b"\x11\0\0\0ABF_SAVE_VERSION\0")]
pub struct WorldPreamble {
    pub version: i32,
    pub element_size: i32,
}

#[derive(Wire, Fields)]
pub struct PlayerPreamble {
    pub version: i32,
}
