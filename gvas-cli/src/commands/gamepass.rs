use super::Status;
use crate::files::ends_in_sav;
use crate::games::{BUILT_IN_HEADER, FromSteam, open_to_borrow};
use crate::output::WriteOptions;
use crate::terminal::{self, Out};
use anyhow::{Context, Result, ensure};
use gvas_runtime::gamepass::{Bundle, Container, HeaderSource, SteamFile, Store};
use gvas_runtime::{Codec, Remedy, Save, file};
use std::fs;
use std::path::PathBuf;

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
}

impl StoreToRead {
    fn open(&self, force: bool) -> Result<Store> {
        match Store::open(&self.folder) {
            Err(error) if error.remedy() == Some(Remedy::ReadDuringSync) => {
                ensure!(force, "{error}; --force reads this machine's copy as it is");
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
    /// Read a store that is mid-sync or in conflict with the cloud, as it is on this machine
    #[arg(long)]
    force: bool,
}

/// Write a store's saves as the files that Steam uses. With --force, also from a store that is mid-sync or in conflict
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

impl Gamepass {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        match self {
            Self::List(command) => command.run(out),
            Self::ToSteam(command) => command.run(codec, out),
            Self::FromSteam(command) => command.run(codec, out),
        }
    }
}

impl List {
    fn run(self, out: &mut Out) -> Result<Status> {
        let store = self.store.open(self.force)?;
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
    fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let donor = self.like.as_deref().map(|like| open_to_borrow(codec, like)).transpose()?;
        let header = donor.as_ref().and_then(Save::header);
        let export = self.store.open(self.write.force)?.to_steam(self.world.as_deref(), header)?;
        export.skipped.iter().for_each(|(name, why)| terminal::note(format_args!("skipped {name}: {why}")));
        ensure!(!export.files.is_empty(), "{}: the store holds no save", self.store.folder.display());
        if let Some(source) = &export.borrowed_header {
            let source = match (source, &self.like) {
                (HeaderSource::Container(name), _) => format!("the container {name}"),
                (_, Some(like)) => like.display().to_string(),
                _ => BUILT_IN_HEADER.to_owned(),
            };
            terminal::warning(format_args!(
                "a bundle holds no headers, so these are borrowed from {source}; they are no evidence of which build wrote the world"
            ));
        }
        let staged = export.files.iter().map(|file| self.stage(codec, file)).collect::<Result<Vec<_>>>()?;
        let mut transaction = file::Transaction::new(&[&self.output]);
        transaction.extend(staged.into_iter().flatten());
        self.write.commit_all(transaction)?;
        out.report(export.files.iter().map(|file| self.output.join(&file.path).display().to_string()));
        export
            .failed
            .iter()
            .for_each(|(name, error)| terminal::error(format_args!("{name} is not exported: {error}")));
        Ok(if export.failed.is_empty() { Status::Done } else { Status::No })
    }

    fn stage(&self, codec: &Codec, file: &SteamFile) -> Result<Option<file::Staged>> {
        let target = self.output.join(&file.path);
        if let (true, Err(error)) =
            (ends_in_sav(&target), codec.from_bytes_with(&file.bytes, &crate::inputs::lazily()))
        {
            terminal::warning(format_args!("{}; try `gvas salvage` on it", error.in_file(&target)));
        }
        if let Some(folder) = target.parent().filter(|_| !self.write.dry_run) {
            fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        }
        self.write.stage(&target, &file.bytes)
    }
}
