use super::Status;
use crate::files::is_named_as_a_save;
use crate::inputs;
use crate::output::WriteOptions;
use crate::terminal::{self, Out};
use crate::verdicts::ProfileOptions;
use anyhow::{Context, Result, ensure};
use gvas_runtime::gamepass::{Bundle, Container, HeaderSource, SteamFile, Store};
use gvas_runtime::{Game, Limits, Remedy, Save, file};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// List and convert the saves of Xbox Game Pass
#[derive(clap::Subcommand)]
#[command(
    after_help = "STORE is the folder that holds containers.index.\n\nExample:\n  gvas gamepass list STORE"
)]
pub enum Gamepass {
    List(List),
    ToSteam(ToSteam),
    FromSteam(FromSteam),
}

#[derive(clap::Args)]
struct StoreToRead {
    /// The folder that holds containers.index
    #[arg(value_name = "STORE")]
    folder: PathBuf,
    /// Read a store that is mid-sync or in conflict with the cloud, as it is on this machine
    #[arg(long)]
    force: bool,
}

impl StoreToRead {
    fn open(&self) -> Result<Store> {
        match Store::open(&self.folder) {
            Err(error) if error.remedy() == Some(Remedy::ReadDuringSync) => {
                ensure!(self.force, "{error}; --force reads this machine's copy as it is");
                terminal::warning(format_args!("{error}; this machine's copy may not be the newest"));
                Ok(Store::open_during_sync(&self.folder)?)
            }
            opened => Ok(opened?),
        }
    }
}

/// List a store's containers, and the members of its bundles
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas gamepass list STORE")]
pub struct List {
    #[command(flatten)]
    store: StoreToRead,
}

/// Write a store's saves as the files that Steam uses
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas gamepass to-steam STORE --world Cascade -o Worlds/Cascade")]
pub struct ToSteam {
    #[command(flatten)]
    store: StoreToRead,
    /// The folder to write to. Of several worlds, each gets a folder in it
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Convert only this world, Palworld save id or container
    #[arg(long, value_name = "NAME")]
    world: Option<String>,
    /// Borrow the header of this Abiotic Factor save
    #[arg(long, value_name = "FILE")]
    like: Option<PathBuf>,
    #[command(flatten)]
    write: WriteOptions,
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

impl Gamepass {
    pub fn run(self, out: &mut Out) -> Result<Status> {
        match self {
            Self::List(command) => command.run(out),
            Self::ToSteam(command) => command.run(out),
            Self::FromSteam(command) => command.run(out),
        }
    }
}

impl List {
    fn run(self, out: &mut Out) -> Result<Status> {
        let store = self.store.open()?;
        let mut status = Status::Done;
        out.line(format_args!("package: {}", store.index().package()))?;
        for container in store.containers() {
            let state = if container.is_synced() { "synced" } else { "not uploaded" };
            out.line(format_args!("{}: {} bytes, {state}", container.name(), container.size()))?;
            if let Err(error) = list_members(out, &store, container) {
                terminal::error(error);
                status = Status::Failed;
            }
        }
        Ok(status)
    }
}

fn list_members(out: &mut Out, store: &Store, container: &Container) -> Result<()> {
    for blob in store.blobs(container)? {
        for member in blob.bundle()?.iter().flat_map(Bundle::members) {
            let class = member.class_name().rsplit('.').next().unwrap_or_default();
            let kind =
                if member.is_settings() { "settings".to_owned() } else { format!("{class}, no header") };
            out.line(format_args!("  {}: {} bytes, {kind}", member.path(), member.bytes().len()))?;
        }
    }
    Ok(())
}

impl ToSteam {
    fn run(self, out: &mut Out) -> Result<Status> {
        let donor = self.like.as_deref().map(inputs::open).transpose()?;
        let is_abiotic = donor.as_ref().is_none_or(|save| save.game() == Game::AbioticFactor);
        ensure!(is_abiotic, "--like needs a save of Abiotic Factor");
        let header = donor.as_ref().and_then(Save::header);
        let export = self.store.open()?.to_steam(self.world.as_deref(), header)?;
        export.skipped.iter().for_each(|(name, why)| terminal::note(format_args!("skipped {name}: {why}")));
        ensure!(!export.files.is_empty(), "{}: the store holds no save", self.store.folder.display());
        if let Some(source) = &export.borrowed_header {
            let source = match (source, &self.like) {
                (HeaderSource::Container(name), _) => format!("the container {name}"),
                (_, Some(like)) => like.display().to_string(),
                _ => "build 1030002".to_owned(),
            };
            terminal::warning(format_args!(
                "a bundle holds no headers, so these are borrowed from {source}; they are no evidence of which build wrote the world"
            ));
        }
        // Every file is staged before any is replaced.
        let staged = export.files.iter().map(|file| self.stage(file)).collect::<Result<Vec<_>>>()?;
        staged.into_iter().flatten().try_for_each(|staged| self.write.commit(staged))?;
        export.files.iter().try_for_each(|file| out.line(self.output.join(&file.path).display()))?;
        export
            .failed
            .iter()
            .for_each(|(name, error)| terminal::error(format_args!("{name} is not exported: {error}")));
        Ok(if export.failed.is_empty() { Status::Done } else { Status::Failed })
    }

    fn stage(&self, file: &SteamFile) -> Result<Option<file::Staged>> {
        let target = self.output.join(&file.path);
        if let (true, Err(error)) = (is_named_as_a_save(&target), Save::from_bytes(&file.bytes)) {
            terminal::warning(format_args!("{}; try `gvas salvage` on it", error.in_file(&target)));
        }
        if let Some(folder) = target.parent().filter(|_| !self.write.dry_run) {
            fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        }
        self.write.stage(&target, &file.bytes)
    }
}

impl FromSteam {
    fn run(self, out: &mut Out) -> Result<Status> {
        let folder = self.world_dir.canonicalize().with_context(|| self.world_dir.display().to_string())?;
        let folder_name = || folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let world = self.world.clone().unwrap_or_else(folder_name);
        let name = format!("{world}-WC");
        let mut bundle = self.bundle(&world)?;
        let store = Store::open_or_new(&self.output, Store::ABIOTIC_FACTOR)?;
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
        out.line(format_args!("{name}: {} members", bundle.members().len()))?;
        Ok(Status::Done)
    }

    fn bundle(&self, world: &str) -> Result<Bundle> {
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
                let save = inputs::open(&path)?;
                bundle.add_save(world, &name, &save).map_err(|error| error.in_file(&path))?;
                self.profiles.permit(&path, &save, &[], self.force)?;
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
