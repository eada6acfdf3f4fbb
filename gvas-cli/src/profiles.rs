//! The game profiles that a command is given.

use anyhow::Result;
use gvas_runtime::compat::{Profile, Profiles};
use std::path::PathBuf;
use std::sync::OnceLock;

#[derive(clap::Args)]
pub struct ProfileOptions {
    /// A game profile to use before the built-in ones
    #[arg(long = "profile", value_name = "FILE")]
    profiles: Vec<PathBuf>,
    /// A profile may come through a pipe, which can be read only once.
    #[arg(skip)]
    loaded: OnceLock<Profiles>,
}

impl ProfileOptions {
    /// The profiles given, in their order, and then the built-in ones.
    pub fn load(&self) -> Result<&Profiles> {
        if let Some(profiles) = self.loaded.get() {
            return Ok(profiles);
        }
        let mut profiles = Profiles::built_in();
        for path in self.profiles.iter().rev() {
            profiles.prefer(Profile::open(path)?);
        }
        Ok(self.loaded.get_or_init(|| profiles))
    }
}
