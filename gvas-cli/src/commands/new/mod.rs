//! `gvas new`: a crate for a game that nothing supports yet.

mod library;
mod samples;
mod stubs;
mod templates;

use super::Status;
use crate::terminal::{self, Out};
use anyhow::{Context, Result, ensure};
use gvas_runtime::{Codec, shape};
use library::Library;
use std::fs;
use std::path::{Path, PathBuf};
use templates::Crate;

/// Make a crate for a new game: its structs, a pack to fill in, the command, and a test
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas new moon-farm --from Saved/SaveGames --python --page")]
pub struct New {
    /// The folder to make. Its name is that of the crate
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Saves, or folders with saves. They are copied into the crate
    #[arg(long, required = true, num_args = 1.., value_name = "SAVE_OR_FOLDER")]
    from: Vec<PathBuf>,
    /// Take the library from this clone of its repository
    #[arg(long, value_name = "CLONE", conflicts_with = "git")]
    path: Option<PathBuf>,
    /// Take the library from this address, instead of the one that this program was built from
    #[arg(long, value_name = "URL")]
    git: Option<String>,
    /// The crate also builds a Python package
    #[arg(long)]
    python: bool,
    /// The crate also builds the page
    #[arg(long)]
    page: bool,
}

impl New {
    pub fn run(self, codec: &Codec, mappings: Option<&Path>, out: &mut Out) -> Result<Status> {
        let target = std::path::absolute(&self.folder)?;
        let shown = self.folder.display();
        let is_free = fs::read_dir(&target).map_or(!target.exists(), |mut entries| entries.next().is_none());
        ensure!(is_free, "{shown} exists already, and is no empty folder");
        let name = templates::name_of_the_crate(&target)?;
        let library = Library::choose(self.path.as_deref(), self.git)?;

        // The crate has only the built-in packs so far, whichever program makes it.
        let built_in = codec.mappings().into_iter().cloned().fold(Codec::built_in(), Codec::with_mappings);
        let (samples, stubs) = samples::choose(&self.from, &built_in)?;
        for pack in &stubs.built_in_packs {
            terminal::note(format_args!(
                "the built-in pack {pack:?} applies; `.without({pack:?})` in src/lib.rs switches it off"
            ));
        }

        // It is put together beside its place, so that a failure leaves nothing behind.
        let parent = target.parent().unwrap_or(&target);
        fs::create_dir_all(parent).with_context(|| parent.display().to_string())?;
        let scratch = tempfile::tempdir_in(parent).with_context(|| shown.to_string())?;
        let draft = scratch.path().join(&name);
        let write = |path: &Path, bytes: &[u8]| {
            fs::create_dir_all(draft.join(path).parent().unwrap_or(&draft))?;
            fs::write(draft.join(path), bytes)
        };
        for (file, place) in &samples {
            write(&Path::new("saves").join(place), &gvas_runtime::file::read(file)?)?;
        }
        // The crate starts from the versions of the dependencies that the library is tested with.
        if let Some(lock) = library.lock_file() {
            write(Path::new("Cargo.lock"), &lock)?;
        }
        if let Some(mappings) = mappings {
            write(Path::new(templates::MAPPINGS), &gvas_runtime::file::read(mappings)?)?;
        }
        let new = Crate {
            name,
            library,
            has_python: self.python,
            has_a_page: self.page,
            has_mappings: mappings.is_some(),
        };
        write(Path::new("gvas.toml"), new.gvas_toml().as_bytes())?;
        let generated = shape::generate(draft.join("gvas.toml"), &Codec::built_in().with(stubs.pack()))?;
        generated.notes.iter().for_each(terminal::note);
        write(Path::new("src/saves.rs"), generated.rust.as_bytes())?;
        write(Path::new("src/pack.rs"), stubs.rust(&new.name).as_bytes())?;
        for (path, text) in new.other_files(&generated.roots) {
            write(Path::new(&path), text.as_bytes())?;
        }
        move_into_place(&draft, &target).with_context(|| shown.to_string())?;

        let made = format!("made {shown} (saves: {}, layouts to fill in: {})", samples.len(), stubs.count());
        out.report([made, "its README.md says what to do next".to_owned()]);
        Ok(Status::Done)
    }
}

/// An empty folder stays the one that it is, since a shell may be in it.
fn move_into_place(draft: &Path, target: &Path) -> std::io::Result<()> {
    if !target.exists() {
        return fs::rename(draft, target);
    }
    fs::read_dir(draft)?.try_for_each(|entry| {
        entry.and_then(|entry| fs::rename(entry.path(), target.join(entry.file_name())))
    })
}
