use super::Status;
use crate::help::with_paths;
use crate::inputs;
use crate::terminal::{self, Out};
use anyhow::Result;
use gvas_runtime::explain::Line;
use gvas_runtime::{Codec, Limits, Path};
use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::PathBuf;

/// How many bytes a row shows.
const WIDTH: usize = 8;

/// Bytes that are not understood are shown in up to this many rows, and others in one.
const MOST_ROWS: usize = 16;

/// Show each byte beside the field that it is. Any file will do, even one that does not open
#[derive(clap::Args)]
#[command(after_help = with_paths("Examples:\n  gvas explain Slot1.sav Money\n  gvas explain unknown.dat"))]
pub struct Explain {
    /// The file. Offsets count from the start of what `gvas unwrap` gives
    file: PathBuf,
    /// Show only this value and what is in it. `header` is the header
    property: Option<String>,
    /// One object a line: offset, length, path, what, and within where the offset counts in a stream or a wrapper
    #[arg(long)]
    json: bool,
}

impl Explain {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        let only = self.property.as_deref().map(str::parse::<Path>).transpose()?;
        // Other commands refuse some files by their names alone.
        let file = if self.file.is_file() {
            gvas_runtime::file::read(&self.file)
        } else {
            inputs::read(&self.file)
        }?;
        let explanation = codec.explain(&file, &Limits::default());
        let mut within = None;
        let outcome = explanation.lines(only.as_ref(), |line| {
            let printed =
                if self.json { print_json(&line, out) } else { print_rows(&line, &mut within, out) };
            printed.map_err(anyhow::Error::from)
        });
        out.flush()?;
        if let Err(refusal) = explanation.save() {
            terminal::note(format_args!("{} does not open: {refusal}", self.file.display()));
        }
        outcome.map_err(|error| {
            error.downcast().map_or_else(|other| other, |ours| super::path_error(ours, &self.file))
        })?;
        inputs::skip_drop(explanation);
        Ok(Status::Done)
    }
}

fn print_json(line: &Line<'_>, out: &mut Out) -> io::Result<()> {
    let text = |text: &str| serde_json::Value::from(text);
    let within = line.within.map(|within| format!(r#","within":{}"#, text(within))).unwrap_or_default();
    let (offset, length, path, what) = (line.offset, line.bytes.len(), text(line.path), text(line.what));
    out.json(format_args!(r#"{{"offset":{offset},"length":{length},"path":{path},"what":{what}{within}}}"#))
}

/// `within` is that of the line before. A heading says when it changes.
fn print_rows(line: &Line<'_>, within: &mut Option<String>, out: &mut Out) -> io::Result<()> {
    if within.as_deref() != line.within {
        *within = line.within.map(str::to_owned);
        out.line(format_args!("-- in {}", line.within.unwrap_or("the payload")))?;
    }
    let mut rows = line.bytes.chunks(WIDTH);
    let label =
        if line.path.is_empty() { line.what.to_owned() } else { format!("{}: {}", line.path, line.what) };
    let first = row(rows.next().unwrap_or_default());
    out.line(format_args!("{:06x} {:>6}  {first}  {label}", line.offset, line.bytes.len()))?;
    for (number, bytes) in (1..MOST_ROWS).zip(rows).filter(|_| !line.is_understood) {
        out.line(format!("{:06x}         {}", line.offset + number * WIDTH, row(bytes)).trim_end())?;
    }
    Ok(())
}

/// The bytes in hex, and then as letters.
fn row(bytes: &[u8]) -> String {
    let mut hex = String::new();
    bytes.iter().for_each(|byte| _ = write!(hex, "{byte:02x} "));
    let letters = String::from_iter(
        bytes.iter().map(|&byte| if byte.is_ascii_graphic() { char::from(byte) } else { '.' }),
    );
    format!("{hex:<0$} {letters:<WIDTH$}", 3 * WIDTH)
}
