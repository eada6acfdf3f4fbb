use super::{Status, miss};
use crate::help::with_paths;
use crate::inputs::{self, is_standard_stream};
use crate::preview::edit_line;
use crate::session::{Session, SingleEditOptions};
use crate::several;
use crate::terminal::{Out, warn};
use anyhow::{Result, bail};
use gvas_runtime::edit::{self, Handle, Input, NewValue, Outcome, SetOptions};
use gvas_runtime::property::PropertyType;
use gvas_runtime::{Codec, Path, Save, Segment, text};
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  gvas set Slot1.sav Gold 9999 Stats.Name Rex
  gvas set Slot1.sav \"Items[+]\" --json-file axe.json
  gvas set \"Players/*.sav\" LastPlayed 2024-01-20T18:30:00
  gvas set Slot1.sav Stats.Hunger 80 --like Other.sav";

/// Change values, keeping their types
#[derive(clap::Args)]
#[command(after_help = with_paths(EXAMPLES))]
pub struct Set {
    /// A save, or a folder or a quoted pattern for all its saves or none
    file: PathBuf,
    /// Paths and values. A string, name, enum or GUID is taken as typed, a date or a duration in ISO 8601, a colour as #rrggbb, anything else as JSON
    #[arg(required = true, value_name = "PROPERTY VALUE", allow_negative_numbers = true)]
    pairs: Vec<String>,
    /// Fill the last property, a byte array, from this file
    #[arg(long, value_name = "FILE")]
    from_file: Option<PathBuf>,
    /// Take the last property's value from this file of JSON, as `get` prints it; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "from_file")]
    json_file: Option<PathBuf>,
    /// Borrow the tag of an omitted property from this save
    #[arg(long, value_name = "SAVE")]
    like: Option<PathBuf>,
    /// The type of a new property with no tag to borrow, or of a value whose type is a guess, such as Int or ArrayProperty(NameProperty)
    #[arg(long = "type", value_name = "T", value_parser = edit::parse_type)]
    ty: Option<PropertyType>,
    /// Let a selection by content change several elements
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    options: SingleEditOptions,
}

impl Set {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let value_file = self.from_file.as_deref().or(self.json_file.as_deref());
        if self.pairs.len() % 2 != usize::from(value_file.is_some()) {
            bail!(
                "give a value after each property; with --from-file or --json-file, the last property has none"
            );
        }
        if value_file.is_some_and(is_standard_stream) && is_standard_stream(&self.file) {
            bail!("standard input can hold the save or the value, but not both");
        }
        let bytes = value_file.map(inputs::read).transpose()?.unwrap_or_default();
        if let Some(file) =
            self.from_file.as_ref().filter(|_| bytes.is_empty() && !self.options.edit.write.force)
        {
            bail!("{}: the file is empty, so the value would be erased; --force does that", file.display());
        }
        let decode = |file| text::decode(&bytes).map_err(|error| error.in_file(file));
        let json = self.json_file.as_deref().map(decode).transpose()?;
        let last = json.as_deref().map_or(Input::Bytes(&bytes), Input::Json);

        let paths =
            self.pairs.iter().step_by(2).map(|path| path.parse()).collect::<Result<Vec<Path>, _>>()?;
        let values = self.pairs.chunks(2).map(|pair| pair.get(1).map_or(last, |text| Input::Text(text)));
        let values: Vec<_> = values.collect();
        let like = self.like.as_deref().map(|like| inputs::open(codec, like)).transpose()?;
        several::change_each(codec, &self.file, &paths, &self.options, out, |session| {
            self.change(session, &paths, &values, like.as_ref())
        })
    }

    fn change(
        &self,
        session: &mut Session<'_>,
        paths: &[Path],
        values: &[Input<'_>],
        like: Option<&Save>,
    ) -> Result<Vec<String>> {
        let mut options = SetOptions::default();
        options.all = self.all;
        options.like = like;
        options.force = self.options.edit.write.force;
        options.property_type = self.ty.clone();

        let mut lines = Vec::new();
        for (path, input) in paths.iter().zip(values) {
            let outcome = session.document.set(&Handle::default(), path, NewValue::Typed(*input), &options);
            let Outcome { edits, skipped, cautions, .. } = match outcome {
                Ok(outcome) => outcome,
                Err(error) => {
                    // Only a mistake in JSON from a file has a line.
                    return Err(match self.json_file.as_ref().filter(|_| error.line().is_some()) {
                        Some(json_file) => error.in_file(json_file).into(),
                        None => miss(error, &session.source, session.save()),
                    });
                }
            };

            warn(&session.source, &cautions);
            let count = edits.len();
            lines.extend(edits.iter().map(edit_line));
            if count > 1 || skipped > 0 || path.segments().any(|step| step == Segment::Every) {
                lines.push(format!("{count} changed, {skipped} skipped"));
            }
        }
        Ok(lines)
    }
}
