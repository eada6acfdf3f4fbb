//! Holds a write to what the game's profile says about it.

use crate::{inputs, terminal};
use anyhow::{Result, bail};
use gvas_runtime::Save;
use gvas_runtime::compat::{Judgement, Profile, Profiles, Verdict};
use gvas_runtime::property::Tag;
use std::path::{Path, PathBuf};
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

    /// Refuses an unsupported write unless it is forced, and warns of an unverified one. `save` is the
    /// edited save; with no `changed` paths, the whole file is meant.
    pub fn permit(
        &self,
        file: &Path,
        save: &Save,
        changed: &[gvas_runtime::Path],
        force: bool,
    ) -> Result<()> {
        let Some(profile) = self.load()?.claiming(save) else { return Ok(()) };
        let judgement = judge(profile, file, save, changed);
        let file = file.display();
        match judgement.verdict() {
            Verdict::Supported => {}
            Verdict::Unverified => terminal::warning(format_args!("{file}: {judgement}")),
            Verdict::Unsupported if force => terminal::warning(format_args!("{file}: {judgement}; forced")),
            Verdict::Unsupported => {
                bail!("{file}: {judgement}; nothing was written, but --force would write it")
            }
        }
        Ok(())
    }

    /// The properties that the game's profile lists, each with the name of its struct or class.
    pub fn known_tags(&self, save: &Save) -> Result<Vec<(String, Tag)>> {
        let tags = self.load()?.claiming(save).into_iter().flat_map(|profile| profile.known_tags(save));
        Ok(tags.map(|(owner, tag)| (owner.to_owned(), tag.clone())).collect())
    }
}

/// An editor can change a version that no path reaches, so the file that is still on disk counts too.
fn judge(profile: &Profile, file: &Path, save: &Save, changed: &[gvas_runtime::Path]) -> Judgement {
    let report = profile.assess(save);
    let has_version = report.version_number().is_some();
    let before = (has_version && file.is_file()).then(|| inputs::open(file).ok()).flatten();
    let earlier = before.map(|before| profile.assess(&before).changing(changed));
    let now = report.changing(changed);
    earlier.filter(|earlier| earlier.verdict() < now.verdict()).unwrap_or(now)
}
