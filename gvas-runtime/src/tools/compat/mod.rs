//! What the evidence in a save proves about editing it.
//!
//! The rules are general, and the facts about each game are data: a [`Profile`]. A game with no
//! profile gets no verdict.
//!
//! ```
//! use gvas_runtime::Save;
//! use gvas_runtime::compat::{Profiles, Verdict};
//! use gvas_runtime::version::EngineRelease;
//!
//! let profiles = Profiles::built_in();
//! let save = Save::new(EngineRelease::V5_1, "/Script/Pal.PalWorldSaveGame");
//! let report = profiles.claiming(&save).unwrap().assess(&save);
//! assert_eq!(report.kind(), Some("World"));
//! assert_eq!(report.file().verdict(), Verdict::Unverified);
//!
//! assert!(profiles.claiming(&Save::new(EngineRelease::V5_1, "/Script/Game.Slot")).is_none());
//! ```

mod live;
mod matrix;
#[cfg(all(feature = "fs", feature = "gamepass"))]
mod store;
mod trial;

pub use crate::edit::verdict::{
    BuildStatus, Judgement, Profile, Profiles, Report, UnknownContent, Verdict, VersionStatus, fingerprint,
};
pub use live::{Behaviour, Hello, HelloReply, LiveAction};
pub use matrix::{Cell, Family, Matrix, Proof, Row};
