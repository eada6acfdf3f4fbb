use super::{Status, miss};
use crate::inputs::{self, Decoding};
use crate::preview::change_line;
use crate::session::{Session, SingleEditOptions, warn};
use crate::terminal::{self, Out};
use anyhow::{Result, bail};
use gvas_runtime::edit::{self, Editor, Input, Outcome, SetOptions};
use gvas_runtime::property::PropertyType;
use gvas_runtime::{Codec, Error, ErrorKind, Path, Segment, Value};
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  gvas set Slot1.sav Gold 9999 Stats.Name Rex
  gvas set Slot1.sav 'Items[+]' '{\"Id\": \"axe\", \"Count\": 1}'
  gvas set Slot1.sav Stats.Hunger 80 --like Other.sav";

/// Change values, keeping their types
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Set {
    file: PathBuf,
    /// Paths and values. A string, name, enum or GUID is taken as typed, anything else as JSON
    #[arg(required = true, value_name = "PROPERTY VALUE", allow_negative_numbers = true)]
    pairs: Vec<String>,
    /// Fill the last property, a byte array, from this file
    #[arg(long, value_name = "FILE")]
    from_file: Option<PathBuf>,
    /// Borrow the tag of an omitted property from this save
    #[arg(long, value_name = "SAVE")]
    like: Option<PathBuf>,
    /// The type of a new property with no tag to borrow, such as Int or ArrayProperty(NameProperty)
    #[arg(long = "type", value_name = "T", value_parser = property_type)]
    ty: Option<PropertyType>,
    /// Let a selection by content change several elements
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    options: SingleEditOptions,
}

fn property_type(text: &str) -> Result<PropertyType, Error> {
    const SHORT: &str = "Bool Byte Int8 Int16 Int Int64 UInt16 UInt32 UInt64 Float Double Str Name Text Enum Object SoftObject";
    match SHORT.split(' ').find(|name| name.eq_ignore_ascii_case(text)) {
        Some(name) => format!("{name}Property").parse(),
        None if text.contains("Property") => text.parse(),
        None => Err(Error::new(
            ErrorKind::Syntax,
            format!("use one of {SHORT}, or a full type such as StructProperty(Vector)"),
        )),
    }
}

impl Set {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        if self.pairs.len() % 2 != usize::from(self.from_file.is_some()) {
            bail!("give a value after each property; with --from-file, the last property has none");
        }
        let bytes = self.from_file.as_deref().map(inputs::read).transpose()?.unwrap_or_default();
        if let Some(file) = self.from_file.as_ref().filter(|_| bytes.is_empty() && !self.options.edit.force) {
            bail!("{}: the file is empty, so the value would be erased; --force does that", file.display());
        }
        let like = self.like.as_deref().map(|like| Decoding::Full.open(codec, like)).transpose()?;
        let paths: Vec<Path> = self.pairs.iter().step_by(2).filter_map(|path| path.parse().ok()).collect();
        let mut session = Session::open_for(&paths, codec, &self.file, self.options.output.as_deref())?;
        let known = self.options.edit.profile.known_tags(&session.save)?;
        let mut options = SetOptions::default();
        options.all = self.all;
        options.like = like.as_ref();
        options.known = &known;
        options.property_type = self.ty;

        let mut editor = Editor::new(&mut session.save, &options);
        let mut done = Vec::new();
        for pair in self.pairs.chunks(2) {
            let input = pair.get(1).map_or(Input::Bytes(&bytes), |text| Input::Text(text));
            let path: Path = pair[0].parse()?;
            let outcome = match editor.set(&path, input) {
                Ok(outcome) => outcome,
                Err(error) => return Err(miss(error, &self.file, &session.save)),
            };
            outcome.edits.iter().for_each(warn_of_another_enum);
            warn(&self.file, &outcome.cautions);
            done.push((path, outcome));
        }
        // The paths are moved out and not copied, since there can be millions.
        let edits = done.iter_mut().flat_map(|(_, outcome)| &mut outcome.edits);
        let changed: Vec<_> = edits.map(|edit| std::mem::take(&mut edit.path)).collect();
        session.commit(&self.options.edit, &changed)?;

        let mut changed = changed.iter();
        for (path, Outcome { edits, skipped, .. }) in &done {
            for (edit, path) in edits.iter().zip(&mut changed) {
                session.report(out, change_line(path, edit.before.as_ref(), Some(&edit.after)))?;
            }
            if edits.len() > 1 || *skipped > 0 || path.segments().any(|step| step == Segment::Every) {
                session.report(out, format_args!("{} changed, {skipped} skipped", edits.len()))?;
            }
        }
        Ok(Status::Done)
    }
}

/// The game falls back to a default on a name that its enum lacks.
fn warn_of_another_enum(edit: &edit::Edit) {
    if let (Some(Value::Enum(before)), Value::Enum(after)) = (&edit.before, &edit.after)
        && let Some((owner, _)) = before.split_once("::")
        && after.split_once("::").is_none_or(|(new_owner, _)| !new_owner.eq_ignore_ascii_case(owner))
    {
        terminal::warning(format_args!(
            "{}: the old value starts with `{owner}::`, and the new one does not",
            edit.path
        ));
    }
}
