use super::{Status, miss};
use crate::help::with_paths;
use crate::session::{Session, SingleEditOptions};
use crate::several::{self, Changed};
use crate::terminal::Out;
use anyhow::Result;
use gvas_runtime::Codec;
use std::path::{Path, PathBuf};

/// Remove a property, an element or a map entry
#[derive(clap::Args)]
#[command(after_help = with_paths("Example:\n  gvas remove Slot1.sav \"Items[Id=axe]\""))]
pub struct Remove {
    /// A save, or a folder or a quoted pattern for all its saves or none
    file: PathBuf,
    /// A property path
    property: String,
    /// Let a selection by content remove several elements
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    options: SingleEditOptions,
}

impl Remove {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        several::change_each(&self.file, &self.options, out, |file| self.change(codec, file))
    }

    fn change(&self, codec: &Codec, file: &Path) -> Result<Changed> {
        let path = self.property.parse().ok();
        let mut session = Session::open_for(path.as_slice(), codec, file, self.options.output.as_deref())?;
        session.warn_of_dependents(path.as_slice());
        let root = session.save.properties_mut();
        let removed = if self.all { root.remove_all(&self.property) } else { root.remove(&self.property) };
        let paths = removed.map_err(|error| miss(error, file, &session.save))?;
        let lines = paths.iter().map(|path| format!("removed {path}")).collect();
        Ok(Changed { session, paths, lines })
    }
}
