use super::Status;
use crate::inputs;
use crate::output::{WriteOptions, is_same_file, is_standard_output};
use crate::terminal::{self, Out};
use anyhow::{Result, ensure};
use gvas_runtime::Codec;
use gvas_runtime::Limits;
use gvas_runtime::container::WrapperKind;
use gvas_runtime::salvage::{Salvaged, salvage};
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
        let salvaged = salvage_with(codec, &inputs::read(&self.file)?).map_err(in_file)?;
        let encoded = salvaged.save.encode_verified().map_err(in_file)?;
        salvaged.warnings.iter().for_each(terminal::warning);
        encoded.warnings.iter().for_each(terminal::warning);
        self.write.write(&self.output, &encoded.bytes)?;

        let dropped = salvaged.dropped.iter().map(|dropped| format!("dropped {dropped}"));
        let doubtful = salvaged
            .doubtful
            .iter()
            .map(|path| format!("doubtful {path}: the damage may start in this value"));
        let undecoded = salvaged.save.diagnostics().into_iter().map(|opaque| format!("kept {opaque}"));
        let verdict = if salvaged.is_intact() { "found no damage, and kept" } else { "recovered" };
        let summary = format!("{verdict} {} properties", salvaged.save.census().properties);
        for line in dropped.chain(doubtful).chain(undecoded).chain([summary]) {
            if is_standard_output(&self.output) { terminal::note(line) } else { out.line(line)? }
        }
        Ok(Status::Done)
    }
}

/// A pack's wrapper has no way to be read in part. Where it is whole, what is inside it can still be salvaged.
fn salvage_with(codec: &Codec, file: &[u8]) -> Result<Salvaged, gvas_runtime::Error> {
    let limits = Limits::default();
    match codec.unwrap(file, &limits) {
        Ok((wrapper, payload)) if wrapper.kind() == WrapperKind::Pack => {
            let mut salvaged = salvage(&payload, &limits)?;
            salvaged.save.set_wrapper(wrapper);
            Ok(salvaged)
        }
        _ => salvage(file, &limits),
    }
}
