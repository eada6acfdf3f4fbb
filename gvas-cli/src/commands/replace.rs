use super::Status;
use crate::session::EditOptions;
use crate::terminal::{self, Out, warn};
use crate::{files, games};
use anyhow::{Result, bail, ensure};
use gvas_runtime::file::Transaction;
use gvas_runtime::{Codec, Guid, Replaced, Save, WarningKind};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "Examples:
  gvas replace Saves/ --guid 5DE00645000000000000000000000000 8C2F1930000000000000000000000000
  gvas replace Saves/ --text 76561190000000001 76561190000000002";

/// Replace a GUID or a whole string in every typed value and map key, in all the files or none
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("what").args(["guid", "text"]).required(true))]
pub struct Replace {
    /// Saves, patterns such as *.sav, or folders to search for those
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The GUID to replace, and one that is not in use yet
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], action = clap::ArgAction::Set)]
    guid: Vec<Guid>,
    /// The whole string to replace, such as a Steam id, and one that is not in use yet
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], action = clap::ArgAction::Set, allow_negative_numbers = true)]
    text: Vec<String>,
    #[command(flatten)]
    edit: EditOptions,
}

/// The positions of the two values after `--guid` or `--text`.
const OLD: usize = 0;
const NEW: usize = 1;

impl Replace {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        ensure!(self.spell(OLD) != self.spell(NEW), "the old and the new value are the same");
        let files = files::saves_to_change(codec, &self.paths)?;
        let mut transaction = Transaction::new(&self.paths);
        let mut lines = Vec::new();
        let mut has_replaced = false;
        for (done, file) in files.iter().enumerate() {
            out.progress().count_files(done, files.len());
            let mut session = self.edit.open(codec, file, file, &[])?;
            if let Some(reason) = games::objection_to_replacing(session.save(), &self.guid) {
                ensure!(
                    self.edit.write.force,
                    "{}: {reason}; --force replaces it all the same",
                    file.display()
                );
            }
            if let Some(path) = self.find(session.save(), NEW).first().filter(|_| !self.edit.write.force) {
                bail!(
                    "{}: {} is already in use at {path}, so nothing was changed; --force replaces it all the same",
                    file.display(),
                    self.spell(NEW)
                );
            }
            let mut cautions = session.save().cautions(&self.find(session.save(), OLD));
            cautions.retain(|caution| caution.kind != WarningKind::Guess);
            warn(file, &cautions);

            let replaced = session.document.change(|save, _| {
                let replaced = self.replace_in(save)?;
                Ok((replaced.clone(), replaced.changed))
            });
            let replaced = replaced.map_err(|error| error.in_file(file))?;
            lines.extend(report(file, &replaced));
            if !replaced.changed.is_empty() {
                has_replaced = true;
                transaction.extend(session.stage()?);
            }
        }
        self.edit.write.commit_all(transaction)?;
        out.report(lines);
        if !has_replaced {
            let what = if self.guid.is_empty() { "string" } else { "typed value" };
            terminal::note(format_args!("no {what} is {}", self.spell(OLD)));
        }
        Ok(if has_replaced { Status::Done } else { Status::No })
    }

    fn spell(&self, which: usize) -> String {
        self.guid.get(which).map_or_else(|| format!("{:?}", self.text[which]), Guid::to_string)
    }

    fn find(&self, save: &Save, which: usize) -> Vec<gvas_runtime::Path> {
        self.guid.get(which).map_or_else(|| save.find_text(&self.text[which]), |guid| save.find_guid(*guid))
    }

    fn replace_in(&self, save: &mut Save) -> gvas_runtime::Result<Replaced> {
        match self.guid[..] {
            [old, new] => save.replace_guid(old, new),
            _ => save.replace_text(&self.text[OLD], &self.text[NEW]),
        }
    }
}

fn report(file: &Path, replaced: &Replaced) -> Vec<String> {
    let left = replaced.left.iter().map(|(path, count)| match path.is_empty() {
        true => format!("  {count} left in undecoded bytes outside the properties"),
        false => format!("  {count} left in undecoded bytes at {path}"),
    });
    let longer = replaced.longer.first().map(|first| {
        format!("  {} left as a part of a longer string, the first at {first}", replaced.longer.len())
    });
    let head = format!("{}: {} replaced", file.display(), replaced.changed.len());
    [head].into_iter().chain(left).chain(longer).collect()
}
