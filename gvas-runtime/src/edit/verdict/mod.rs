//! Judges from a game's profile how safe it is to write a save. The public names are in `compat`.

mod evidence;
mod judgement;
mod pattern;
pub(crate) mod profile;
mod report;
mod source;
mod unknown;

pub use evidence::{BuildStatus, VersionStatus, fingerprint};
pub use judgement::{Judgement, Verdict};
pub use profile::{Profile, Profiles};
pub use report::Report;
pub use unknown::UnknownContent;
