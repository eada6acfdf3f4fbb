use super::{Status, miss};
use crate::session::{Session, SingleEditOptions};
use crate::terminal::Out;
use anyhow::Result;
use gvas_runtime::Codec;
use std::path::PathBuf;

/// Remove a property, an element or a map entry
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas remove Slot1.sav 'Items[Id=axe]'")]
pub struct Remove {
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
        let path = self.property.parse().ok();
        let mut session =
            Session::open_for(path.as_slice(), codec, &self.file, self.options.output.as_deref())?;
        session.warn_of_dependents(path.as_slice());
        let root = session.save.properties_mut();
        let removed = if self.all { root.remove_all(&self.property) } else { root.remove(&self.property) };
        let removed = removed.map_err(|error| miss(error, &self.file, &session.save))?;
        session.commit(&self.options.edit, &removed)?;
        removed.iter().try_for_each(|path| session.report(out, format_args!("removed {path}")))?;
        Ok(Status::Done)
    }
}
