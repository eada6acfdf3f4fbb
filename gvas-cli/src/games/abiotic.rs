//! Abiotic Factor's worlds on their way into a Game Pass store.

use crate::commands::Status;
use crate::files::is_named_as_a_save;
use crate::inputs;
use crate::output::WriteOptions;
use crate::profiles::ProfileOptions;
use crate::terminal::{self, Out, warn};
use anyhow::{Context, Result, ensure};
use gvas_runtime::gamepass::{Bundle, Store};
use gvas_runtime::{Codec, Document, Game, Limits, Save, file};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Where the header comes from that a bundle's members get if there is no save to borrow one from.
pub const BUILT_IN_HEADER: &str = "build 1030002";

/// Opens a save whose header the members of a bundle are to borrow.
pub fn open_to_borrow(codec: &Codec, path: &Path) -> Result<Save> {
    let save = inputs::open_along(codec, path, &[])?;
    ensure!(save.game() == Game::AbioticFactor, "--like needs a save of Abiotic Factor");
    Ok(save)
}

/// Put an Abiotic Factor world from Steam or a server into a store
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas gamepass from-steam Worlds/Cascade -o STORE")]
pub struct FromSteam {
    /// The folder that holds WorldSave_MetaData.sav
    world_dir: PathBuf,
    /// The folder that holds containers.index; if it is missing or empty, a store is made
    #[arg(short, long, value_name = "STORE")]
    output: PathBuf,
    /// The world's name in the store [default: the folder's name]
    #[arg(long, value_name = "NAME")]
    world: Option<String>,
    /// Write saves that the game's profile does not support
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    profiles: ProfileOptions,
    #[command(flatten)]
    write: WriteOptions,
}

impl FromSteam {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let folder = self.world_dir.canonicalize().with_context(|| self.world_dir.display().to_string())?;
        let folder_name = || folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let world = self.world.clone().unwrap_or_else(folder_name);
        let name = Bundle::container_of(&world);
        let mut bundle = self.bundle(codec, &world)?;
        let store = Store::open_or_new(&self.output, Bundle::PACKAGE)?;
        let package = store.index().package();
        ensure!(
            self.force || package.contains("Abiotic"),
            "{}: this is a store of {package}, not of Abiotic Factor; --force writes to it all the same",
            self.output.display()
        );
        succeed(&mut bundle, &store, &name);
        let encoded = bundle.encode()?;
        let reads_back = Bundle::from_bytes(&encoded.bytes, &Limits::default())? == bundle;
        ensure!(reads_back, "the bundle does not read back, so it was not written");
        encoded.warnings.iter().for_each(terminal::warning);
        terminal::warning("no store written by gvas has been tried in the game, or with the cloud");
        let update = store.update(&name, encoded.bytes)?;
        if self.write.dry_run {
            terminal::note(format_args!("dry run: {} was not written", self.output.display()));
        } else if let Some(backup) = update.commit(self.write.backup())? {
            terminal::note(format_args!("backup: {}", backup.display()));
        }
        out.report([format!("{name}: {} members", bundle.members().len())]);
        Ok(Status::Done)
    }

    fn bundle(&self, codec: &Codec, world: &str) -> Result<Bundle> {
        let mut bundle = Bundle::new();
        let mut has_world = false;
        let files = WalkDir::new(&self.world_dir).min_depth(1).max_depth(2).follow_links(true);
        // The metadata comes first, and the players after the regions.
        let order = |path: &Path| (!path.ends_with("WorldSave_MetaData.sav"), path.is_dir(), path.to_owned());
        for entry in files.sort_by_key(move |entry| order(entry.path())) {
            let path = entry?.into_path();
            let name =
                path.strip_prefix(&self.world_dir)?.with_extension("").to_string_lossy().replace('\\', "/");
            let is_region = name.starts_with("WorldSave_") && !name.contains('/');
            if !path.is_file() && !path.is_dir() {
                terminal::note(format_args!("skipped {}: it is not a regular file", path.display()));
            } else if is_named_as_a_save(&path) && (is_region || name.starts_with("PlayerData/Player_")) {
                let save = inputs::open_along(codec, &path, &[])?;
                bundle.add_save(world, &name, &save).map_err(|error| error.in_file(&path))?;
                let checked = Document::of_import(save, self.profiles.load()?).encode(self.force);
                warn(&path, &checked.map_err(|error| error.in_file(&path))?.warnings);
                has_world |= is_region;
            } else if path == self.world_dir.join("SandboxSettings.ini") {
                bundle.add_settings(world, &file::read(&path)?)?;
            } else if !path.is_dir() {
                terminal::note(format_args!("skipped {}: it is not part of a world", path.display()));
            }
        }
        ensure!(has_world, "{}: this folder holds no WorldSave_*.sav", self.world_dir.display());
        Ok(bundle)
    }
}

/// A world that can no longer be read may be the very reason for replacing it.
fn succeed(bundle: &mut Bundle, store: &Store, name: &str) {
    let Some(container) = store.containers().find(|container| container.name() == name) else {
        return;
    };
    match store.blobs(container).and_then(|blobs| blobs.first().map_or(Ok(None), |blob| blob.bundle())) {
        Ok(old) => {
            for member in old.iter().flat_map(|old| bundle.succeed(old)) {
                terminal::warning(format_args!(
                    "{} is not in the new world, and leaves the store",
                    member.path()
                ));
            }
        }
        Err(error) => terminal::warning(format_args!("the world that is replaced cannot be read: {error}")),
    }
}
