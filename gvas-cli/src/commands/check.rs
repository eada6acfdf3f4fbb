use super::Status;
use crate::inputs;
use crate::terminal::{self, Out};
use anyhow::Result;
use gvas_runtime::{Census, Diagnostic, Error, ReadOptions, Save, container};
use serde_json::json;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Decode saves, encode them again from the tree, and compare the bytes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas check Saved/SaveGames")]
pub struct Check {
    /// Saves, or folders to search for *.sav
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,
    /// Fail on any value that cannot be decoded
    #[arg(long)]
    strict: bool,
}

#[derive(Default)]
struct Checked {
    is_exact: bool,
    payload_bytes: usize,
    census: Census,
    opaque: Vec<Diagnostic>,
}

impl Checked {
    /// Compares what the tree encodes to with the payload.
    fn of(save: &Save, payload: &[u8], may_use_a_second_core: bool) -> Result<Self, Error> {
        let (census, is_exact) = std::thread::scope(|scope| {
            let counter = may_use_a_second_core.then(|| scope.spawn(|| save.census()));
            let is_exact = save.encodes_to(payload);
            (counter.and_then(|counter| counter.join().ok()).unwrap_or_else(|| save.census()), is_exact)
        });
        let opaque = if census.opaque_bytes > 0 { save.diagnostics() } else { Vec::new() };
        Ok(Self { is_exact: is_exact?, payload_bytes: payload.len(), census, opaque })
    }

    fn status(&self) -> Status {
        if self.is_exact { Status::Done } else { Status::No }
    }

    fn summary(&self) -> String {
        let verdict = if self.is_exact { "exact" } else { "DIFFERENT" };
        let Census { properties, opaque_bytes, .. } = self.census;
        format!(
            "{verdict}, {} bytes, {properties} properties, {opaque_bytes} opaque bytes",
            self.payload_bytes
        )
    }
}

impl Check {
    pub fn run(self, out: &mut Out) -> Result<Status> {
        let files = inputs::saves_in(&self.paths)?;
        let mut status = Status::Done;
        let mut exact = 0;
        let work = |path: &Path| self.check(path, files.len() == 1).map_err(|error| error.in_file(path));
        inputs::each_in_order(&files, work, |path, outcome| {
            exact += usize::from(outcome.as_ref().is_ok_and(|checked| checked.is_exact));
            status = status.max(outcome.as_ref().map_or(Status::Failed, Checked::status));
            if self.json { print_json(out, path, outcome) } else { print_text(out, path, outcome) }?;
            Ok(out.flush()?)
        })?;
        if !self.json && files.len() > 1 {
            out.line(format_args!("{exact} of {} saves are exact", files.len()))?;
        }
        Ok(status)
    }

    fn check(&self, path: &Path, is_only_file: bool) -> Result<Checked, Error> {
        let mut options = ReadOptions::default();
        options.strict = self.strict;
        let file = inputs::read(path)?;
        let (wrapper, payload) = container::unwrap(&file, &options.limits)?;
        let save = Save::from_payload(wrapper, &payload, &options)?;
        // With several files the cores are busy already.
        let checked = Checked::of(&save, &payload, is_only_file)?;
        if is_only_file {
            // The process is about to end, which frees a large tree much faster.
            std::mem::forget(save);
        }
        Ok(checked)
    }
}

fn print_text(out: &mut Out, path: &Path, outcome: Result<Checked, Error>) -> std::io::Result<()> {
    let Ok(checked) = outcome.map_err(terminal::error) else { return Ok(()) };
    out.line(format_args!("{}: {}", path.display(), checked.summary()))?;
    checked.opaque.iter().try_for_each(|diagnostic| out.line(format_args!("  {diagnostic}")))
}

fn print_json(out: &mut Out, path: &Path, outcome: Result<Checked, Error>) -> std::io::Result<()> {
    let error = outcome.as_ref().err().inspect(|error| terminal::error(error)).map(ToString::to_string);
    let checked = outcome.unwrap_or_default();
    let opaque = checked
        .opaque
        .iter()
        .map(|one| json!({"path": one.path.to_string(), "size": one.size, "reason": one.reason}));
    out.line(json!({
        "path": path.to_string_lossy(),
        "ok": checked.is_exact,
        "payload_bytes": checked.payload_bytes,
        "properties": checked.census.properties,
        "opaque_bytes": checked.census.opaque_bytes,
        "byte_array_bytes": checked.census.byte_array_bytes,
        "opaque": opaque.collect::<Vec<_>>(),
        "error": error,
    }))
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
