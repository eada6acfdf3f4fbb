use super::Status;
use crate::inputs;
use crate::preview::change_lines;
use crate::session::{Session, SingleEditOptions};
use crate::terminal::{self, Out};
use anyhow::{Context, Result, ensure};
use gvas_runtime::{Codec, Limits, json, shell_word};

use std::path::{Path, PathBuf};
use std::process::Command;

/// Edit a save as JSON in $VISUAL or $EDITOR
#[derive(clap::Args)]
#[command(
    after_help = "Set VISUAL or EDITOR to a command that waits, such as code --wait.\n\nExample:\n  gvas edit Slot1.sav"
)]
pub struct Edit {
    file: PathBuf,
    #[command(flatten)]
    options: SingleEditOptions,
}

/// What became of a draft. Only one that is in the save may be deleted.
enum Applied {
    Written,
    DryRun,
    Unchanged,
}

impl Edit {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let session = self.options.open(codec, &self.file, &[])?;
        let mut draft = tempfile::Builder::new().prefix("gvas-").suffix(".json").tempfile()?;
        json::write(session.save(), &mut draft)?;
        let draft = draft.into_temp_path();
        out.progress().hide();
        let (status, state) = loop {
            match run_editor(&draft).and_then(|()| self.apply(codec, &session, &draft, out)) {
                Ok(Applied::Written) => return Ok(Status::Done),
                Ok(Applied::DryRun) => break (Status::Done, "your edit is kept; to write it, run"),
                // Many editors hand the file to a window and return, so the work may only be starting.
                Ok(Applied::Unchanged) => {
                    break (
                        Status::Done,
                        "the draft is kept, in case the editor is still open; once you have saved it, run",
                    );
                }
                Err(error) => terminal::failure(&error),
            }
            if !wants_another_try() {
                break (Status::Failed, "your edit is kept; fix it and run");
            }
        };
        let kept = draft.keep()?;
        terminal::note(format_args!(
            "{state}: gvas from-json {} -o {}",
            shell_word(&kept),
            shell_word(&session.target)
        ));
        Ok(status)
    }

    fn apply(&self, codec: &Codec, session: &Session<'_>, draft: &Path, out: &mut Out) -> Result<Applied> {
        let edited = json::read_with(&inputs::read(draft)?, &Limits::default(), codec)
            .map_err(|error| error.in_file(draft))?;
        let is_same = edited.wrapper().name() == session.save().wrapper().name()
            && edited.encodes_to(&session.save().to_payload()?).unwrap_or(false);
        if is_same {
            terminal::note("nothing was changed");
            if self.options.output.is_some() {
                session.stage()?.map_or(Ok(()), |staged| self.options.edit.write.commit(staged))?;
            }
            return Ok(Applied::Unchanged);
        }
        let changes = session.save().properties().diff(edited.properties());
        let lines: Vec<_> = changes.iter().flat_map(|change| change_lines(change)).collect();
        let changed: Vec<_> = changes.iter().map(|change| change.path().clone()).collect();

        terminal::warn(&self.file, &session.save().cautions(&changed));
        session.replaced_by(edited, &changed)?.commit(&lines, out)?;
        Ok(if self.options.edit.write.dry_run { Applied::DryRun } else { Applied::Written })
    }
}

fn run_editor(draft: &Path) -> Result<()> {
    let chosen = ["VISUAL", "EDITOR"]
        .into_iter()
        .filter_map(|name| std::env::var(name).ok())
        .find(|editor| !editor.trim().is_empty());
    let editor = chosen.unwrap_or_else(|| if cfg!(windows) { "notepad" } else { "vi" }.to_owned());
    // A backslash separates folders on Windows, and escapes everywhere else.
    let line = if cfg!(windows) { editor.replace('\\', "/") } else { editor.clone() };
    let words = if Path::new(&editor).is_file() { vec![editor.clone()] } else { shell_words::split(&line)? };
    let (program, arguments) = words.split_first().context("the editor's command is empty")?;
    let run = |ending: &str| Command::new(format!("{program}{ending}")).args(arguments).arg(draft).status();
    // Windows adds only `.exe` to a name, and many editors are started by a script.
    let scripts = if cfg!(windows) { &[".cmd", ".bat"][..] } else { &[] };
    let status = run("")
        .or_else(|error| scripts.iter().find_map(|ending| run(ending).ok()).ok_or(error))
        .with_context(|| format!("cannot run the editor `{editor}`"))?;
    ensure!(status.success(), "the editor `{editor}` failed: {status}");
    Ok(())
}

fn wants_another_try() -> bool {
    if !terminal::is_interactive() {
        return false;
    }
    terminal::note("Edit again? [Y/n]");
    let mut answer = String::new();
    std::io::stdin().read_line(&mut answer).is_ok_and(|read| read > 0)
        && !answer.trim_start().starts_with(['n', 'N'])
}
