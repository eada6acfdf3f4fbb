use super::Status;
use crate::inputs::{self, Decoding};
use crate::opaque_lines::{Finding, line_for_one, lines_by_type};
use crate::terminal::{self, Out};
use crate::{files, several};
use anyhow::Result;
use gvas_runtime::{Census, Codec, Diagnostic, Error, ErrorKind, ReadOptions, Save, container};
use serde_json::json;
use std::borrow::Cow;
use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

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
    /// Also decode and encode all that the packs know, and say which layouts do not fit
    #[arg(long)]
    decode: bool,
}

#[derive(Default)]
struct Checked {
    is_exact: bool,
    payload_bytes: usize,
    census: Census,
    opaque: Vec<Diagnostic>,
    damage: Vec<Diagnostic>,
    decoded: Option<Decoded>,
    /// What would let a pack decode more of the opaque bytes.
    advice: Vec<String>,
}

/// What the packs made of a save.
#[derive(Default)]
struct Decoded {
    packs: Vec<&'static str>,
    undecoded_bytes: usize,
    misfits: Vec<String>,
}

impl Decoded {
    fn of(save: &Save) -> Self {
        let misfits = save.misfits().iter().map(ToString::to_string).collect();
        Self { packs: save.packs().collect(), undecoded_bytes: save.undecoded_bytes(), misfits }
    }

    fn lines(&self, lists_all: bool) -> Vec<String> {
        const MOST_MISFITS: usize = 3;
        let packs = match self.packs.is_empty() {
            true => "; no pack claims this save".to_owned(),
            false if self.misfits.is_empty() => {
                format!(" with {}; there is no misfit", self.packs.join(" and "))
            }
            false => format!(" with {}", self.packs.join(" and ")),
        };
        let shown = if lists_all { self.misfits.len() } else { self.misfits.len().min(MOST_MISFITS) };
        let more =
            (shown < self.misfits.len()).then(|| "more values do not fit; --all lists up to 100".to_owned());
        let misfits = self.misfits[..shown].iter().map(|misfit| format!("misfit {misfit}")).chain(more);
        [format!("{} bytes are undecoded{packs}", self.undecoded_bytes)].into_iter().chain(misfits).collect()
    }
}

impl Checked {
    /// Compares what the tree encodes to with the payload.
    fn of(save: &Save, payload: &[u8], may_use_a_second_core: bool) -> Result<Self, Error> {
        let (census, is_exact) = std::thread::scope(|scope| {
            let counter = may_use_a_second_core.then(|| scope.spawn(|| save.census()));
            let is_exact = save.encodes_to(payload);
            (counter.and_then(|counter| counter.join().ok()).unwrap_or_else(|| save.census()), is_exact)
        });
        let (opaque, damage) =
            if census.opaque_bytes > 0 { (save.diagnostics(), save.damage()) } else { Default::default() };
        let decoded = save.codec().map(|_| Decoded::of(save));
        let payload_bytes = payload.len();
        Ok(Self { decoded, advice: Vec::new(), is_exact: is_exact?, payload_bytes, census, opaque, damage })
    }

    fn status(&self) -> Status {
        if self.is_exact && self.damage.is_empty() { Status::Done } else { Status::No }
    }

    fn summary(&self) -> String {
        let (verdict, advice) = match (self.is_exact, self.damage.is_empty()) {
            (false, _) => ("DIFFERENT", ""),
            (true, false) => ("damaged", SALVAGE),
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
        let place = |one: &Diagnostic| (one.offset, one.size);
        let damaged: HashSet<_> = self.damage.iter().map(place).collect();
        let whole = self.opaque.iter().filter(|one| !damaged.contains(&place(one)));
        self.damage.iter().map(|one| (one, true)).chain(whole.map(|one| (one, false))).collect()
    }
}

/// A line for each pack that claims a save which was opened without it.
fn unused_packs(codec: &Codec, save: &Save) -> impl Iterator<Item = String> {
    let unused = codec.packs_for(save).filter(|_| save.codec().is_none());
    unused.map(|pack| format!("the pack `{}` claims this save; --decode uses it", pack.name()))
}

/// Whether a file that cannot be read is a save with damage, and not something else.
fn is_damage(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Truncated | ErrorKind::Malformed)
}

fn is_damaged_when_lenient(codec: &Codec, path: &Path) -> bool {
    path.is_file()
        && Decoding::Plain
            .open(codec, path)
            .map_or_else(|error| is_damage(&error), |save| !save.damage().is_empty())
}

impl Check {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let files = files::saves_in(&self.paths)?;
        let mut status = Status::Done;
        let mut exact = 0;
        let work =
            |path: &Path| self.check(codec, path, files.len() == 1).map_err(|error| error.in_file(path));
        several::each_in_order(&files, out.progress(), work, |path, outcome| {
            exact += usize::from(outcome.as_ref().is_ok_and(|checked| checked.status() == Status::Done));
            status = status.max(outcome.as_ref().map_or(Status::Failed, Checked::status));
            let is_damaged = match &outcome {
                Ok(checked) => !checked.damage.is_empty(),
                // A strict read also fails on a game's own binary struct.
                Err(error) => is_damage(error) && (!self.strict || is_damaged_when_lenient(codec, path)),
            };
            if let Err(error) = &outcome {
                terminal::error(format_args!("{error}{}", if is_damaged { SALVAGE } else { "" }));
            }
            if self.json {
                print_json(out, path, outcome, is_damaged, self.decode)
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
        let (save, payload) = self.read(codec, &file, &options).inspect_err(|_| {
            // A strict read fails on a struct that a pack may know.
            if self.strict
                && !self.decode
                && let Ok(save) = Decoding::Plain.read(codec, &file)
            {
                unused_packs(codec, &save)
                    .for_each(|advice| terminal::note(format_args!("{}: {advice}", path.display())));
            }
        })?;
        // With several files the cores are busy already.
        let mut checked = Checked::of(&save, &payload, is_only_file)?;
        if checked.census.opaque_bytes > 0 {
            checked.advice.extend(unused_packs(codec, &save).chain(codec.near_misses(&save)));
        }
        if is_only_file {
            inputs::leave_to_the_end(save);
        }
        Ok(checked)
    }

    /// The save, and the stream that it must encode to.
    fn read<'a>(
        &self,
        codec: &Codec,
        file: &'a [u8],
        options: &ReadOptions,
    ) -> Result<(Save, Cow<'a, [u8]>), Error> {
        // Nearly every file takes this way, which inflates it only once.
        if !self.decode
            && codec.mappings().is_none()
            && let Ok((wrapper, payload)) = container::unwrap(file, &options.limits)
            && payload.starts_with(b"GVAS")
            && let Ok(save) = Save::from_payload(wrapper, &payload, options)
        {
            return Ok((save, payload));
        }
        let save = if self.decode {
            codec.from_bytes_with(file, options)
        } else {
            codec.from_bytes_plainly(file, options)
        }?;
        let (_, payload) = if save.codec().is_some() {
            codec.unwrap(file, &options.limits)
        } else {
            container::unwrap(file, &options.limits)
        }?;
        Ok((save, payload))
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
    let decoded = checked.decoded.iter().flat_map(|decoded| decoded.lines(lists_all));
    decoded.chain(lines).try_for_each(|line| out.line(format_args!("  {line}")))?;
    out.flush()?;
    checked.advice.iter().for_each(|advice| terminal::note(format_args!("{}: {advice}", path.display())));
    Ok(())
}

fn print_json(
    out: &mut Out,
    path: &Path,
    outcome: Result<Checked, Error>,
    is_damaged: bool,
    decode: bool,
) -> std::io::Result<()> {
    let error = outcome.as_ref().err().map(ToString::to_string);
    let checked = outcome.unwrap_or_default();
    let opaque = checked
        .opaque
        .iter()
        .map(|one| json!({"path": one.path.to_string(), "size": one.size, "reason": one.reason}));
    let mut line = json!({
        "path": path.to_string_lossy(),
        "ok": checked.is_exact,
        "damaged": is_damaged,
        "payload_bytes": checked.payload_bytes,
        "properties": checked.census.properties,
        "opaque_bytes": checked.census.opaque_bytes,
        "byte_array_bytes": checked.census.byte_array_bytes,
        "opaque": opaque.collect::<Vec<_>>(),
        "error": error,
    });
    if decode {
        let decoded = checked.decoded.unwrap_or_default();
        line["undecoded_bytes"] = decoded.undecoded_bytes.into();
        line["packs"] = decoded.packs.into();
        line["misfits"] = decoded.misfits.into();
    }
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
