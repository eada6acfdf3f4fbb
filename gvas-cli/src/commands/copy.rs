use super::{Status, miss};
use crate::help::with_paths;
use crate::inputs;
use crate::preview::edit_line;
use crate::session::SingleEditOptions;
use crate::terminal::{Out, warn};
use anyhow::{Result, ensure};
use gvas_runtime::edit::{Editor, SetOptions};
use gvas_runtime::{Codec, Path};
use std::path::PathBuf;
use std::slice::from_ref;

const EXAMPLES: &str = r#"Examples:
  gvas copy Old.sav Stats New.sav
  gvas copy Old.sav "Items[Id=axe]" New.sav "Items[+]""#;

/// Copy a value with its types into another save
#[derive(clap::Args)]
#[command(after_help = with_paths(EXAMPLES))]
pub struct Copy {
    /// The save to take it from, which is not changed
    from: PathBuf,
    /// A path that matches one value, or one whole map entry such as Doors[3]
    property: Path,
    /// The save to put it in
    to: PathBuf,
    /// Where to put it, if not at the same path. [+] appends
    #[arg(value_name = "TO_PROPERTY")]
    target: Option<Path>,
    /// Let a selection by content replace several elements
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    options: SingleEditOptions,
}

impl Copy {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let from = inputs::open_along(codec, &self.from, from_ref(&self.property))?;
        let count = from
            .properties()
            .select_lazily(&self.property)
            .map_err(|error| miss(error, &self.from, &from))?
            .count();
        ensure!(
            count == 1,
            "{}: {}: {count} values match, and only one can be copied",
            self.from.display(),
            self.property
        );

        let target = self.target.as_ref().unwrap_or(&self.property);
        let mut session = self.options.open(codec, &self.to, from_ref(target))?;
        let outcome = session.document.change(|save, known| {
            let mut options = SetOptions::default();
            options.all = self.all;
            // The structs above the value may be missing too.
            options.like = Some(&from);
            options.known = known;
            let outcome = Editor::new(save, &options).copy(&from, &self.property, target)?;
            let paths = outcome.edits.iter().map(|edit| edit.path.clone()).collect();
            Ok((outcome, paths))
        });
        let outcome = outcome.map_err(|error| miss(error, &self.to, session.save()))?;
        warn(&self.to, &outcome.cautions);
        let lines: Vec<_> = outcome.edits.iter().map(edit_line).collect();
        session.commit(&lines, out).map(|()| Status::Done)
    }
}
