use super::Status;
use crate::inputs;
use crate::opaque_lines::{Finding, line_for_one, lines_by_type};
use crate::terminal::{self, Out};
use crate::{files, several};
use anyhow::Result;
use gvas_runtime::{Census, Codec, Error, ErrorKind, ReadOptions, Remedy, Save, Warning};
use serde_json::json;
use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::thread::Builder;

const SALVAGE: &str = "; `gvas salvage` recovers what it can";

/// Decode saves, encode them again from the tree, compare the bytes, and look for damage
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas check Saved/SaveGames")]
pub struct Check {
    /// Saves, patterns such as *.sav, or folders to search for those
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,
    /// Fail on any value that cannot be decoded
    #[arg(long)]
    strict: bool,
    /// List each opaque value, instead of summing them up by type
    #[arg(long)]
    all: bool,
}

#[derive(Default)]
struct Checked {
    is_exact: bool,
    payload_bytes: usize,
    census: Census,
    opaque: Vec<Warning>,
    damage: Vec<Warning>,
    packs: Vec<&'static str>,
    misfits: Vec<String>,
    /// What would let a pack decode more of the opaque bytes.
    advice: Vec<Warning>,
}

impl Checked {
    /// Compares what the tree encodes to with the payload.
    fn of(save: &Save, payload: &[u8], may_use_a_second_core: bool) -> Result<Self, Error> {
        let (census, is_exact) = std::thread::scope(|scope| {
            let counter = may_use_a_second_core
                .then(|| Builder::new().spawn_scoped(scope, || save.census()).ok())
                .flatten();
            // Opening such a file has made this very comparison.
            let is_exact = if save.is_one_layout() { Ok(true) } else { save.encodes_to(payload) };
            (counter.and_then(|counter| counter.join().ok()).unwrap_or_else(|| save.census()), is_exact)
        });
        let misfits = save.misfits().iter().map(ToString::to_string).collect();
        let mut checked = Self {
            is_exact: is_exact?,
            payload_bytes: payload.len(),
            census,
            packs: save.packs().collect(),
            misfits,
            ..Self::default()
        };
        // Each of these goes through the whole tree again, and most saves leave them nothing to find.
        if census.opaque_bytes > 0 || !checked.misfits.is_empty() {
            (checked.opaque, checked.damage, checked.advice) =
                (save.diagnostics(), save.damage(), save.near_misses());
        }
        checked.advice.extend(save.notices());
        Ok(checked)
    }

    /// What the packs made of the save, and what they left.
    fn lines_about_packs(&self, lists_all: bool) -> Vec<String> {
        const MOST_MISFITS: usize = 3;
        let undecoded = self.census.undecoded_bytes();
        let mut lines = Vec::new();
        if undecoded > 0 || !self.packs.is_empty() {
            let packs = match self.packs.is_empty() {
                true => "; no pack claims this save".to_owned(),
                false => format!(" with {}", self.packs.join(" and ")),
            };
            let fit =
                if !self.packs.is_empty() && self.misfits.is_empty() { "; there is no misfit" } else { "" };
            lines.push(format!("{undecoded} bytes are undecoded{packs}{fit}"));
        }
        if self.census.byte_array_bytes > 0 {
            lines.push(format!(
                "{} bytes lie in byte arrays that nothing opened",
                self.census.byte_array_bytes
            ));
        }
        let shown = if lists_all { self.misfits.len() } else { self.misfits.len().min(MOST_MISFITS) };
        lines.extend(self.misfits[..shown].iter().map(|misfit| format!("misfit {misfit}")));
        if shown < self.misfits.len() {
            lines.push("more values do not fit; --all lists up to 100".to_owned());
        }
        lines
    }

    fn status(&self) -> Status {
        if self.is_exact && self.damage.is_empty() { Status::Done } else { Status::No }
    }

    fn summary(&self) -> String {
        let (verdict, advice) = match (self.is_exact, self.damage.is_empty()) {
            (_, false) => ("damaged", SALVAGE),
            (false, true) => ("DIFFERENT", ""),
            (true, true) => ("exact", ""),
        };
        let Census { properties, opaque_bytes, .. } = self.census;
        format!(
            "{verdict}, {} bytes, {properties} properties, {opaque_bytes} opaque bytes{advice}",
            self.payload_bytes
        )
    }

    /// Each run of opaque bytes, and whether it is damage. The damage comes first.
    fn findings(&self) -> Vec<Finding<'_>> {
        let place = |one: &Warning| (one.offset, one.size);
        let damaged: HashSet<_> = self.damage.iter().map(place).collect();
        let whole = self.opaque.iter().filter(|one| !damaged.contains(&place(one)));
        self.damage.iter().map(|one| (one, true)).chain(whole.map(|one| (one, false))).collect()
    }
}

/// A wrong checksum is an answer, even where the file cannot be read without the layout that has it.
fn status_of_an_unread_file(error: &Error) -> Status {
    if error.kind() == ErrorKind::Checksum { Status::No } else { Status::Failed }
}

impl Check {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let files = files::saves_in(codec, &self.paths)?;
        let mut status = Status::Done;
        let mut exact = 0;
        let work =
            |path: &Path| self.check(codec, path, files.len() == 1).map_err(|error| error.in_file(path));
        several::each_in_order(&files, out.progress(), work, |path, outcome| {
            exact += usize::from(outcome.as_ref().is_ok_and(|checked| checked.status() == Status::Done));
            status = status.max(outcome.as_ref().map_or_else(status_of_an_unread_file, Checked::status));
            let is_damaged = match &outcome {
                Ok(checked) => !checked.damage.is_empty(),
                Err(error) => error.is_damage(),
            };
            if let Err(error) = &outcome {
                let remedy = if error.remedy() == Some(Remedy::UseABackup) {
                    "; put a backup in its place"
                } else {
                    SALVAGE
                };
                let advice =
                    if is_damaged { format!("; the save is damaged{remedy}") } else { String::new() };
                terminal::error(format_args!("{error}{advice}"));
            }
            if self.json {
                print_json(out, path, outcome, is_damaged)
            } else {
                print_text(out, path, outcome, self.all)
            }?;
            Ok(out.flush()?)
        })?;
        if !self.json && files.len() > 1 {
            out.line(format_args!("{exact} of {} saves are exact", files.len()))?;
        }
        Ok(status)
    }

    fn check(&self, codec: &Codec, path: &Path, is_only_file: bool) -> Result<Checked, Error> {
        let mut options = ReadOptions::default();
        options.strict = self.strict;
        let file = inputs::read(path)?;
        let (wrapper, payload) = codec.unwrap(&file, &options.limits)?;
        let save = codec.from_payload(wrapper, &payload, &options)?;
        // With several files the cores are busy already.
        let checked = Checked::of(&save, &payload, is_only_file)?;
        if is_only_file {
            inputs::skip_drop(save);
        }
        Ok(checked)
    }
}

fn print_text(
    out: &mut Out,
    path: &Path,
    outcome: Result<Checked, Error>,
    lists_all: bool,
) -> std::io::Result<()> {
    let Ok(checked) = outcome else { return Ok(()) };
    out.line(format_args!("{}: {}", path.display(), checked.summary()))?;
    let findings = checked.findings();
    let lines =
        if lists_all { findings.into_iter().map(line_for_one).collect() } else { lines_by_type(findings) };
    checked
        .lines_about_packs(lists_all)
        .into_iter()
        .chain(lines)
        .try_for_each(|line| out.line(format_args!("  {line}")))?;
    out.flush()?;
    checked.advice.iter().for_each(|advice| terminal::note(format_args!("{}: {advice}", path.display())));
    Ok(())
}

fn print_json(
    out: &mut Out,
    path: &Path,
    outcome: Result<Checked, Error>,
    is_damaged: bool,
) -> std::io::Result<()> {
    let error = outcome.as_ref().err().map(ToString::to_string);
    let checked = outcome.unwrap_or_default();
    let opaque = checked
        .opaque
        .iter()
        .map(|one| json!({"path": one.path.to_string(), "size": one.size, "reason": one.reason}));
    let line = json!({
        "path": path.to_string_lossy(),
        "ok": checked.is_exact,
        "damaged": is_damaged,
        "payload_bytes": checked.payload_bytes,
        "properties": checked.census.properties,
        "opaque_bytes": checked.census.opaque_bytes,
        "byte_array_bytes": checked.census.byte_array_bytes,
        "undecoded_bytes": checked.census.undecoded_bytes(),
        "inflated_bytes": checked.payload_bytes + checked.census.extra_bytes,
        "packs": checked.packs,
        "misfits": checked.misfits,
        "opaque": opaque.collect::<Vec<_>>(),
        "error": error,
    });
    out.json(line)
}

#[cfg(test)]
mod tests {
    use super::*;
    use gvas_runtime::Property;
    use gvas_runtime::version::EngineRelease;

    /// No file is known that comes back different, so the tree is changed behind the command's back.
    #[test]
    fn a_tree_that_encodes_to_other_bytes_is_different() {
        let mut save = Save::new(EngineRelease::V5_4, "Slot");
        save.properties_mut().push(Property::new("Gold", 120).unwrap());
        let payload = save.to_payload().unwrap();
        let outcome = |save: &Save| {
            let checked = Checked::of(save, &payload, false).unwrap();
            (checked.summary(), checked.status() as u8)
        };
        let counts = format!("{} bytes, 1 properties, 0 opaque bytes", payload.len());
        assert_eq!(outcome(&save), (format!("exact, {counts}"), 0));

        save.set("Gold", 121).unwrap();
        assert_eq!(outcome(&save), (format!("DIFFERENT, {counts}"), 1));
    }
}
