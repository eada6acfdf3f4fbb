//! Helpers shared by the tests and benchmarks.

pub mod awkward;
pub mod bytes;
pub mod games;
pub mod mutate;
pub mod palworld;
pub mod program;
pub mod samples;
pub mod trees;
pub mod usmap;
pub mod world;

use gvas_runtime::container::{Encoded, Wrapper};
use gvas_runtime::{Codec, Limits, Result, Save, Warning, WarningKind};
use std::borrow::Cow;
use std::path::{Path, PathBuf};

/// The wrapper of this name.
pub fn wrapper(name: &str) -> Wrapper {
    Codec::new().wrapper(name).unwrap()
}

/// The name of each wrapper.
pub fn wrapper_names() -> Vec<&'static str> {
    Codec::new().wrappers().map(|wrapper| wrapper.name()).collect()
}

/// Takes off any wrapper that has a name.
pub fn unwrap<'a>(file: &'a [u8], limits: &Limits) -> Result<(Wrapper, Cow<'a, [u8]>)> {
    Codec::new().unwrap(file, limits)
}

/// Reads a save, and leaves its byte arrays as bytes.
pub fn undecoded(file: &[u8]) -> Save {
    Codec::built_in().keeping_byte_arrays().from_bytes(file).unwrap()
}

/// The kind of each warning.
pub fn kinds(warnings: &[Warning]) -> Vec<WarningKind> {
    warnings.iter().map(|warning| warning.kind).collect()
}

/// Encoding with no verdict.
pub trait Verified {
    /// The file, once it has been read back.
    fn encode_verified(&self) -> Result<Encoded>;
}

impl Verified for Save {
    fn encode_verified(&self) -> Result<Encoded> {
        let encoded = self.encode()?;
        self.verify(&encoded.bytes).map(|()| encoded)
    }
}

/// A path from the root of the workspace.
pub fn workspace(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The folder of real saves that `GVAS_CORPUS` names. Without it, says that the test is skipped.
pub fn corpus() -> Option<PathBuf> {
    let Some(folder) = std::env::var_os("GVAS_CORPUS") else {
        // Written past the test harness's capture, so that it is seen.
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        let _ = std::io::Write::write_all(
            &mut std::io::stderr(),
            format!("skipped {test}: GVAS_CORPUS is not set\n").as_bytes(),
        );
        return None;
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    assert!(folder.is_dir(), "GVAS_CORPUS names {}, which is not a folder", folder.display());
    Some(folder)
}

/// One row of a tab-separated table.
pub struct Row(Vec<(String, String)>);

impl Row {
    /// The text in a column.
    pub fn get(&self, column: &str) -> &str {
        self.0.iter().find(|(name, _)| name == column).map_or("", |(_, text)| text)
    }
}

/// The rows of a tab-separated file that starts with its column names.
pub fn table(path: &Path) -> Vec<Row> {
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let columns: Vec<_> = lines.next().expect("a header row").collect();
    lines.map(|cells| Row(columns.iter().cloned().zip(cells).collect())).collect()
}

/// Every `.sav` below a folder, in a fixed order.
pub fn saves_in(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    let below = |path: PathBuf| if path.is_dir() { saves_in(&path) } else { vec![path] };
    entries
        .into_iter()
        .flat_map(below)
        .filter(|path| path.extension().is_some_and(|extension| extension == "sav"))
        .collect()
}

/// Whether a slow test takes this real save. A Palworld player's storage is 73 MB of one empty slot over and over, which
/// is near half of all the real bytes. It is left to `.ci/slow`, which sets `GVAS_ALL_SAVES`.
pub fn is_worth_its_time(save: &Path) -> bool {
    std::env::var_os("GVAS_ALL_SAVES").is_some() || !save.to_string_lossy().ends_with("_dps.sav")
}

/// The saves below a folder that a slow test takes.
pub fn worthwhile_saves_in(folder: &Path) -> Vec<PathBuf> {
    saves_in(folder).into_iter().filter(|save| is_worth_its_time(save)).collect()
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
#[doc = include_str!("../../docs/mappings.md")]
#[doc = include_str!("../../docs/migrating.md")]
#[doc = include_str!("../../docs/packs.md")]
#[doc = include_str!("../../docs/typed.md")]
#[doc = include_str!("../../docs/updating.md")]
mod docs {}

// Each reference has an item of its own, so that a failure names the right file and line.
#[cfg(doctest)]
mod derive_references {
    #[doc = include_str!("../../gvas-derive/src/reference/custom_version.md")]
    struct CustomVersion;
    #[doc = include_str!("../../gvas-derive/src/reference/fields.md")]
    struct Fields;
    #[doc = include_str!("../../gvas-derive/src/reference/tagged.md")]
    struct Tagged;
    #[doc = include_str!("../../gvas-derive/src/reference/wire.md")]
    struct Wire;
}

#[cfg(doctest)]
#[doc = include_str!("../released/rust.md")]
struct LastRelease;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
