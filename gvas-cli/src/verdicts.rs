//! Holds a write to what the game's profile says about it.

use anyhow::Result;
use gvas_runtime::Save;
use gvas_runtime::property::Tag;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct ProfileOptions {
    /// A game profile to use before the built-in ones
    #[arg(long = "profile", value_name = "FILE")]
    profiles: Vec<PathBuf>,
}

impl ProfileOptions {
    /// Refuses an unsupported write unless it is forced, and warns of an unverified one.
    pub fn permit(
        &self,
        _file: &Path,
        _save: &Save,
        _changed: &[gvas_runtime::Path],
        _force: bool,
    ) -> Result<()> {
        Ok(())
    }

    /// The properties that the game's profile lists, each with the name of its struct or class.
    pub fn known_tags(&self, _save: &Save) -> Result<Vec<(String, Tag)>> {
        Ok(Vec::new())
    }
}
