use super::Status;
use crate::inputs;
use crate::output::{WriteOptions, is_same_file, is_standard_output};
use crate::terminal::{self, Out};
use anyhow::{Result, ensure};
use gvas_runtime::{Codec, Limits};
use std::path::PathBuf;

/// Write what can be recovered of a cut or partly overwritten save, and list what is lost
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gvas salvage Level.sav -o Level.salvaged.sav")]
pub struct Salvage {
    /// The damaged save, which is never changed
    file: PathBuf,
    /// Where to write the recovered save
    #[arg(short, long)]
    output: PathBuf,
    #[command(flatten)]
    write: WriteOptions,
}

impl Salvage {
    pub fn run(self, codec: &Codec, out: &mut Out) -> Result<Status> {
        ensure!(
            !is_same_file(&self.file, &self.output),
            "{}: the output is the input, which salvage never changes; choose another path",
            self.output.display()
        );
        let in_file = |error: gvas_runtime::Error| error.in_file(&self.file);
        let salvaged = codec.salvage(&inputs::read(&self.file)?, &Limits::default()).map_err(in_file)?;
        let encoded = salvaged.encode().map_err(in_file)?;
        salvaged.warnings.iter().chain(&encoded.warnings).for_each(terminal::warning);
        self.write.write(&self.output, &encoded.bytes)?;
        if is_standard_output(&self.output) {
            salvaged.account().iter().for_each(terminal::note)
        } else {
            out.report(salvaged.account())
        }
        Ok(Status::Done)
    }
}
