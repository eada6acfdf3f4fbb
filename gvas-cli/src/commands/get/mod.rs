mod rows;
mod values;

use super::Status;
use crate::help::with_paths;
use crate::output::ExportOptions;
use crate::terminal::Out;
use crate::{files, several};
use anyhow::{Result, ensure};
use gvas_runtime::{Codec, Path};
use rows::Columns;
use std::path::PathBuf;
use values::Query;

const EXAMPLES: &str = r#"Examples:
  gvas get Slot1.sav Stats.Health
  gvas get Slot1.sav "Items[*].Name" --paths
  gvas get Slot1.sav "Items[Count>5]" --fields Id,Count --csv -o items.csv
  gvas get "Players/*.sav" Name --text"#;

/// Print a value as JSON, one line for each match, or a table of some fields
#[derive(clap::Args)]
#[command(after_help = with_paths(EXAMPLES))]
pub struct Get {
    /// A save, a folder or a quoted pattern. With the last two, each line starts with its file and a tab
    file: PathBuf,
    /// A property path, such as Items[3].Count
    property: Path,
    /// Put each match's path and a tab before it
    #[arg(long)]
    paths: bool,
    /// Write the bytes of a byte array or an opaque value
    #[arg(long, conflicts_with_all = ["paths", "text", "fields"])]
    raw: bool,
    /// Print strings without quotes and dates for people, as `set` takes them
    #[arg(long)]
    text: bool,
    /// Print a row for each match, with a cell for each of these paths below it
    #[arg(long, value_name = "A,B.C")]
    fields: Option<Columns>,
    /// Print the rows as comma-separated values
    #[arg(long, requires = "fields")]
    csv: bool,
    #[command(flatten)]
    export: ExportOptions,
}

impl Get {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let are_several = files::names_several(&self.file);
        ensure!(
            !(are_several && self.raw),
            "{}: --raw takes one file, and this names several",
            self.file.display()
        );
        let named = vec![self.file.clone()];
        let files = if are_several { files::saves_in(codec, &named)? } else { named };
        self.export.redirect(&files, out, |out| match &self.fields {
            Some(columns) => rows::print(&self, columns, codec, &files, out),
            None if are_several => several::print_each(&files, out, |file, out| {
                Query { get: &self, codec, file, is_the_only_file: false }.print(out)
            }),
            None => {
                Query { get: &self, codec, file: &self.file, is_the_only_file: true }.print(out)?;
                Ok(Status::Done)
            }
        })
    }
}
