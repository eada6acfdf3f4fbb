use super::Status;
use crate::inputs;
use crate::output::ExportOptions;
use crate::terminal::Out;
use anyhow::Result;
use gvas_runtime::import::VersionEnum;
use gvas_runtime::{Error, text};
use std::io::Write;
use std::path::{Path, PathBuf};

/// Turn an Unreal C++ custom-version enum into a version table or a Rust enum
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gvas schema import MyGameVersion.h MyGameVersion.cpp -o schema/versions/FMyGameVersion.toml\n  gvas schema import MyGameVersion.h MyGameVersion.cpp --rust -o src/version.rs"
)]
pub struct Import {
    /// The header that declares the enum
    header: PathBuf,
    /// The source file that defines its FGuid, if the header does not
    source: Option<PathBuf>,
    /// Print a Rust enum that derives CustomVersion
    #[arg(long)]
    rust: bool,
    #[command(flatten)]
    export: ExportOptions,
}

impl Import {
    pub fn run(self, out: &mut Out) -> Result<Status> {
        let header = read(&self.header)?;
        let declared = VersionEnum::parse(&header).map_err(|error| error.in_file(&self.header))?;
        let (path, source) = match &self.source {
            Some(path) => (path, read(path)?),
            None => (&self.header, header),
        };
        let table = declared.into_table(&source).map_err(|error| error.in_file(path))?;
        let text = if self.rust { table.to_rust() } else { table.to_toml() };
        self.export.redirect(&[&self.header, path], out, |out| {
            Ok(out.write_all(text.as_bytes()).map(|()| Status::Done)?)
        })
    }
}

fn read(path: &Path) -> Result<String, Error> {
    Ok(text::decode(&inputs::read(path)?).map_err(|error| error.in_file(path))?.into_owned())
}
