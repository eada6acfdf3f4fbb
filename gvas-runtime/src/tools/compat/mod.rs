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

mod evidence;
#[rustfmt::skip]
mod generated;
mod live;
mod matrix;
mod pattern;
mod profile;
mod report;
mod source;
#[cfg(feature = "fs")]
mod store;
mod trial;
mod unknown;
mod verdict;

pub use evidence::{BuildStatus, VersionStatus, fingerprint};
pub use live::{Behaviour, Hello, HelloReply, LiveAction};
pub use matrix::{Cell, Family, Matrix, Proof, Row};
pub use profile::{Profile, Profiles};
pub use report::Report;
pub use unknown::UnknownContent;
pub use verdict::{Judgement, Verdict};
