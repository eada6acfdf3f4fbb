//! `gvas schema generate`: one module that serves every version of a game.
//!
//! ```text
//! config -> evidence (saves and mappings) -> boundaries -> fields, plan -> print
//! ```

mod boundaries;
mod config;
mod evidence;
mod fields;
mod layout;
mod plan;
mod plugins;
mod print;

use crate::error::Result;
use crate::save::Codec;
use boundaries::Boundary;
use config::Config;
use evidence::{Evidence, Gathered};
use fields::Planner;
use std::path::{Path, PathBuf};

/// What [`generate`] gives. Nothing has been written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The module. It has no inner attributes, so it can be a file of its own or go through `include!`.
    pub rust: String,
    /// Where `gvas.toml` wants it, if it says.
    pub output: Option<PathBuf>,
    /// `gvas.toml`, and the files and folders that it lists.
    pub inputs: Vec<PathBuf>,
    /// One sentence for each version after the oldest: what tells it from the one before, or that nothing does.
    /// Advice follows, and any doubts about the mappings.
    pub notes: Vec<String>,
}

/// The Rust module that a `gvas.toml` describes. The saves are opened with `codec`, and with their version's mappings.
/// The same files always give the same text. A mistake in `gvas.toml` has its [line](crate::Error::line).
///
/// In a `build.rs`:
///
/// ```no_run
/// use gvas_runtime::{Codec, shape};
///
/// fn main() -> gvas_runtime::Result<()> {
///     let generated = shape::generate("gvas.toml", &Codec::built_in())?;
///     for input in &generated.inputs {
///         println!("cargo::rerun-if-changed={}", input.display());
///     }
///     let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
///     Ok(std::fs::write(folder.join("saves.rs"), generated.rust)?)
/// }
/// ```
pub fn generate(gvas_toml: impl AsRef<Path>, codec: &Codec) -> Result<Generated> {
    let path = gvas_toml.as_ref();
    let bytes = crate::file::read(path)?;
    crate::text::decode(&bytes)
        .and_then(|text| from_text(&text, path, codec))
        .map_err(|error| error.in_file(path))
}

fn from_text(text: &str, path: &Path, codec: &Codec) -> Result<Generated> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let (config, text) = Config::parse(text)?;
    let Gathered { shapes, inputs: listed, doubts } = Evidence::gather(&config, text, folder, codec)?;
    let boundaries = boundaries::find(&shapes, &config, text)?;
    let mut notes = boundary_notes(&config, &boundaries);
    let planner = Planner { shapes: &shapes, config: &config, text, boundaries: &boundaries };
    let rust = print::module(&planner, &notes)?;
    notes.extend(advice(&planner));
    notes.extend(doubts);
    Ok(Generated {
        rust,
        output: config.output.as_ref().map(|output| folder.join(output.get_ref())),
        inputs: [path.to_owned()].into_iter().chain(listed).collect(),
        notes,
    })
}

fn boundary_notes(config: &Config, boundaries: &[Option<Boundary>]) -> Vec<String> {
    let note = |(pair, boundary): (&[config::GameVersion], &Option<Boundary>)| {
        let [old, new] = [pair[0].variant(), pair[1].variant()];
        match boundary {
            Some(boundary) => format!("{new} is told from {old} by {}.", boundary.describe()),
            None => format!(
                "Nothing tells {new} from {old}, so no gate lies between them, and each field reads both."
            ),
        }
    };
    config.versions().windows(2).zip(&boundaries[1..]).map(note).collect()
}

/// What the user can do about each version that nothing tells.
fn advice(planner: &Planner<'_>) -> Vec<String> {
    let untold = (1..planner.boundaries.len()).filter(|version| planner.boundaries[*version].is_none());
    let advise = |version: usize| {
        let name = planner.config.versions()[version].variant();
        match boundaries::looks_older(planner.shapes, version) {
            true => {
                format!("The saves of {name} look older than those before; list the oldest version first.")
            }
            false => format!(
                "If you know where {name} begins, give it a `custom_version`, a `changelist` or an `engine`."
            ),
        }
    };
    untold.map(advise).collect()
}
