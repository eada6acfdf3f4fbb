use super::Status;
use crate::inputs;
use crate::session::EditOptions;
use crate::terminal::{self, Out};
use anyhow::{Context, Result, bail};
use gvas_runtime::convert::{Conversion, ConvertOptions};
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{Codec, ErrorKind, Header, Remedy, Save};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "Examples:
  gvas convert Slot1.sav --to 5.3 -o New.sav
  gvas convert Slot1.sav --to 5.4 --mappings Mappings.usmap -o New.sav
  gvas convert Slot1.sav --like Newer.sav -o New.sav";

/// Write the same values under another engine release
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Convert {
    file: PathBuf,
    /// The engine release, such as 5.4
    #[arg(long, value_name = "RELEASE", required_unless_present = "like")]
    to: Option<EngineRelease>,
    /// Take types and packages from this save, and without --to its header too
    #[arg(long, value_name = "SAVE")]
    like: Option<PathBuf>,
    /// Where to write the result
    #[arg(short, long)]
    output: PathBuf,
    #[command(flatten)]
    edit: EditOptions,
}

impl Convert {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let like = self.like.as_deref().map(|like| inputs::open(codec, like)).transpose()?;
        let mut session = self.edit.open(codec, &self.file, &self.output, &[])?;
        if self.edit.write.force {
            session.document.change(|save, _| {
                save.allow_resizing();
                Ok(((), Vec::new()))
            })?;
        }
        let old = header_of(session.save(), &self.file)?;
        let new = match (self.to, like.as_ref().zip(self.like.as_deref())) {
            (None, Some((like, path))) => header_of(like, path)?.clone(),
            (release, _) => old.moved_to(release.context("give --to or --like")?),
        };
        let summary = format!("{}: {} -> {}", self.output.display(), old.engine, new.engine);

        let mut options = ConvertOptions::default();
        options.like = like.as_ref();
        options.known = session.document.known_tags();
        let save = self.accept(session.save().convert(new, &options))?;
        self.warn("whether the game loads a converted save is unverified");
        session.replaced_by(save, &[])?.commit(&[summary], out).map(|()| Status::Done)
    }

    /// Prints every obstacle, or else every caution.
    fn accept(&self, conversion: Conversion) -> Result<Save> {
        let obstacles = conversion.obstacles();
        if obstacles.is_empty() {
            conversion.cautions().iter().for_each(|caution| self.warn(caution));
            return Ok(conversion.into_save()?);
        }
        obstacles.iter().for_each(|obstacle| terminal::error(obstacle.clone().in_file(&self.file)));
        let mut advice: Vec<_> =
            obstacles.iter().map(|obstacle| what_would_help(obstacle.remedy(), obstacle.kind())).collect();
        advice.sort_unstable();
        advice.dedup();
        bail!("{}: nothing was written{}", self.file.display(), advice.concat())
    }

    fn warn(&self, warning: impl std::fmt::Display) {
        terminal::warning(format_args!("{}: {warning}", self.file.display()));
    }
}

fn header_of<'a>(save: &'a Save, path: &Path) -> Result<&'a Header> {
    save.header()
        .with_context(|| format!("{}: this save has no header, so its release is not known", path.display()))
}

fn what_would_help(remedy: Option<Remedy>, kind: ErrorKind) -> &'static str {
    match (remedy, kind) {
        (Some(Remedy::GiveMappings), _) => {
            "; since UE 5.4 a tag states these types whole, so give --mappings, --like with a save from 5.4 or later, or --profile"
        }
        (Some(Remedy::AllowResizing), _) => "; --force lets nested data change its size",
        (_, ErrorKind::Unsupported) => {
            "; bytes that are not understood need a pack that declares their layout"
        }
        _ => "",
    }
}
