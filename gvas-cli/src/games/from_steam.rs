//! `gamepass from-steam`, for the games whose worlds we can put into a store.

use crate::commands::Status;
use crate::output::WriteOptions;
use crate::profiles::ProfileOptions;
use crate::terminal::{self, Out, warn};
use anyhow::{Context, Result, ensure};
use gvas_runtime::gamepass::{Store, Update};
use gvas_runtime::{Codec, Document, Save};
use std::path::{Path, PathBuf};

/// Put a world of Abiotic Factor or Palworld from Steam or a server into a store
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas gamepass from-steam Worlds/Cascade -o STORE")]
pub struct FromSteam {
    /// The folder that holds WorldSave_MetaData.sav or Level.sav
    pub(super) world_dir: PathBuf,
    /// The folder that holds containers.index; if it is missing or empty, a store is made
    #[arg(short, long, value_name = "STORE")]
    output: PathBuf,
    /// The world's name in the store [default: the folder's name]
    #[arg(long, value_name = "NAME")]
    world: Option<String>,
    #[command(flatten)]
    profiles: ProfileOptions,
    #[command(flatten)]
    write: WriteOptions,
}

/// A world that is ready to go into a store.
pub(super) struct Delivery {
    pub update: Update,
    /// The files of the store's world that the new one lacks.
    pub left_out: Vec<String>,
    pub report: Vec<String>,
}

impl FromSteam {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let folder = self.world_dir.canonicalize().with_context(|| self.world_dir.display().to_string())?;
        let folder_name = || folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let world = self.world.clone().unwrap_or_else(folder_name);
        let Delivery { update, left_out, report } = match folder.join("Level.sav").is_file() {
            true => self.palworld_world(codec, &world)?,
            false => self.abiotic_world(codec, &world)?,
        };
        for file in left_out {
            let loss = format!("{file} is not in the new world, and leaves the store");
            ensure!(self.write.force, "{loss}; nothing was written, but --force would write it");
            terminal::warning(loss);
        }
        terminal::warning("no store written by gvas has been tried in the game, or with the cloud");
        if self.write.dry_run {
            terminal::note(format_args!("dry run: {} was not written", self.output.display()));
        } else if let Some(backup) = update.commit(self.write.backup())? {
            terminal::note(format_args!("backup: {}", backup.display()));
        }
        out.report(report);
        Ok(Status::Done)
    }

    /// Opens the store, or a new one for `package`. One whose package does not name the game is refused.
    pub(super) fn open_the_store(&self, package: &str, game: &str) -> Result<Store> {
        let store = Store::open_or_new(&self.output, package)?;
        let package = store.index().package();
        ensure!(
            self.write.force || package.contains(&game.replace(' ', "")),
            "{}: this is a store of {package}, not of {game}; --force writes to it all the same",
            self.output.display()
        );
        Ok(store)
    }

    /// Holds a save to the checks of any other write, and returns its file.
    pub(super) fn check(&self, save: Save, path: &Path) -> Result<Vec<u8>> {
        let checked = Document::of_import(save, self.profiles.load()?).encode(self.write.force);
        let checked = checked.map_err(|error| error.in_file(path))?;
        warn(path, &checked.warnings);
        Ok(checked.bytes)
    }
}
