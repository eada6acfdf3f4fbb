//! Abiotic Factor on Game Pass. A world is one bundle in the container `<world>-WC`, and each other save is in a
//! container whose name starts with `Profile`.

pub(crate) mod bundle;
mod header;
pub(crate) mod member;

pub use bundle::Bundle;
pub use member::Member;

use super::pack;
use crate::games::gamepass::{IS_A_BACKUP, Rules};
use crate::header::Header;
use crate::save::Save;

const WORLD_SUFFIX: &str = "-WC";
const PROFILE_PREFIX: &str = "Profile";

pub(crate) const RULES: Rules = Rules {
    world_of: |container| container.strip_suffix(WORLD_SUFFIX),
    why_not_live: |container, _| container.ends_with("-WC-B").then_some(IS_A_BACKUP),
    steam_name: |blob, class_name| {
        Some(blob.strip_prefix(PROFILE_PREFIX).filter(|_| pack::is_its_class(class_name))?.to_owned())
    },
    ..Rules::NONE
};

impl Bundle {
    /// The package that the game's stores name.
    pub const PACKAGE: &str = "PlayStack.AbioticFactor_3wcqaesafpzfy!AppAbioticFactorShipping";

    /// The name of the container that holds a world's bundle.
    pub fn container_of(world: &str) -> String {
        format!("{world}{WORLD_SUFFIX}")
    }

    /// Whether a container may hold a save whose header the members of a bundle can borrow.
    pub(crate) fn may_borrow_from(container: &str) -> bool {
        container.starts_with(PROFILE_PREFIX)
    }

    /// The header of a save, if the members of a bundle can borrow it.
    pub(crate) fn header_to_borrow(save: &Save) -> Option<&Header> {
        let header = save.header().filter(|_| save.game() == crate::games::Game::AbioticFactor)?;
        (header.ue5_version >= header::built_in().ue5_version).then_some(header)
    }
}
