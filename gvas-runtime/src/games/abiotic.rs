//! Abiotic Factor's own bytes, between the class name and the body.

use crate::wire::support::peek;
use gvas_derive::Wire;

pub const BRANCH: &str = "++DF+ABF";
const MARKER: &[u8] = b"\x11\0\0\0ABF_SAVE_VERSION\0";

pub fn owns_class(class_name: &str) -> bool {
    class_name.starts_with("/Game/Blueprints/Saves/Abiotic_")
        || class_name.starts_with("/Script/AbioticFactor.")
}

/// The length of the body follows either form, and the game reads exactly that many bytes.
#[derive(Wire, Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case", deny_unknown_fields)
)]
#[gvas(context(is_world: bool), select = is_world)]
pub enum Preamble {
    #[gvas(is = true)]
    World {
        #[gvas(magic = b"\x11\0\0\0ABF_SAVE_VERSION\0")]
        version: i32,
        element_size: i32,
    },
    #[gvas(is = false)]
    Player { version: i32 },
}

impl Preamble {
    /// Whether a preamble starts here, and if so whether it is a world's. Older files have none.
    pub fn detect(bytes: &[u8]) -> Option<bool> {
        let length_fits = bytes.get(4..).is_some_and(|rest| peek::<u32>(rest) as usize + 4 == rest.len());
        if bytes.starts_with(MARKER) {
            Some(true)
        } else {
            (length_fits || peek::<i32>(bytes) == 1).then_some(false)
        }
    }

    pub fn is_world(self) -> bool {
        matches!(self, Self::World { .. })
    }

    pub fn version(self) -> i32 {
        let (Self::World { version, .. } | Self::Player { version }) = self;
        version
    }
}
