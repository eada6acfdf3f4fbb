use super::{Status, miss};
use crate::help::with_paths;
use crate::session::SingleEditOptions;
use crate::several;
use crate::terminal::{Out, warn};
use anyhow::Result;
use gvas_runtime::edit::Handle;
use gvas_runtime::{Codec, Path};
use std::path::PathBuf;
use std::slice::from_ref;

/// Remove a property, an element or a map entry
#[derive(clap::Args)]
#[command(after_help = with_paths("Example:\n  gvas remove Slot1.sav \"Items[Id=axe]\""))]
pub struct Remove {
    /// A save, or a folder or a quoted pattern for all its saves or none
    file: PathBuf,
    /// A property path
    property: Path,
    /// Let a selection by content remove several elements
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    options: SingleEditOptions,
}

impl Remove {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        several::change_each(codec, &self.file, from_ref(&self.property), &self.options, out, |session| {
            let removed = session.document.remove_matches(&Handle::default(), &self.property, self.all);
            let (paths, cautions) = removed.map_err(|error| miss(error, &session.source, session.save()))?;
            warn(&session.source, &cautions);
            Ok(paths.iter().map(|path| format!("removed {path}")).collect())
        })
    }
}
