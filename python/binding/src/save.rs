//! Opening, describing, comparing and writing a whole save.

use crate::errors::{Failure, Outcome};
use crate::node::Node;
use crate::setup::Setup;
use crate::shared::{Shared, apart};
use crate::values::Found;
use gvas_runtime::compat::{Judgement, Profile, Profiles};
use gvas_runtime::container::Encoded;
use gvas_runtime::edit::Handle;
use gvas_runtime::file::Backup;
use gvas_runtime::{Codec, Error, Limits, Match, json};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use std::path::PathBuf;
use std::sync::Arc;

#[pyclass(frozen, module = "gvas_codec._core")]
pub struct Mappings(gvas_runtime::Mappings);

#[pymethods]
impl Mappings {
    #[staticmethod]
    fn open(py: Python<'_>, file: PathBuf) -> Outcome<Self> {
        apart(py, || Ok(Self(gvas_runtime::Mappings::open(file)?)))
    }
}

/// A file that has been encoded and read back.
#[pyclass(frozen, module = "gvas_codec._core")]
pub struct Output(Encoded);

#[pymethods]
impl Output {
    fn bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.bytes)
    }
}

#[pyclass(frozen, module = "gvas_codec._core")]
pub struct Document {
    pub shared: Arc<Shared>,
}

/// The verdict in lower case, and its reason.
type Verdict = (String, String);

fn verdict(judgement: &Judgement) -> Verdict {
    (judgement.verdict().to_string().to_lowercase(), judgement.reason().to_owned())
}

pub fn backup_if(is_wanted: bool) -> Backup {
    if is_wanted { Backup::Keep } else { Backup::Skip }
}

impl Document {
    fn load(
        py: Python<'_>,
        file: Option<PathBuf>,
        mappings: Option<&Mappings>,
        profile_files: &[PathBuf],
        read: impl FnOnce(&Codec, &Profiles) -> Result<gvas_runtime::Document, Error> + Send,
    ) -> Outcome<Self> {
        let codec = Setup::codec(py).map_err(Failure::Python)?;
        apart(py, || {
            let codec = mappings.into_iter().fold(codec, |codec, given| codec.with_mappings(given.0.clone()));
            let mut profiles = Profiles::built_in();
            for file in profile_files.iter().rev() {
                profiles.prefer(Profile::open(file)?);
            }
            Ok(Self { shared: Arc::new(Shared::new(read(&codec, &profiles)?, file)) })
        })
    }

    /// One side of a difference. It stays as it is when either save is edited later.
    fn side(
        &self,
        document: &mut gvas_runtime::Document,
        side: Option<&gvas_runtime::Path>,
    ) -> Outcome<Option<Found>> {
        let handle = side.map(|path| document.only_match(&Handle::default(), path)).transpose()?;
        handle.map(|handle| self.root().found(document, document.snapshot(&handle)?)).transpose()
    }
}

#[pymethods]
impl Document {
    #[staticmethod]
    fn open(
        py: Python<'_>,
        file: PathBuf,
        mappings: Option<&Mappings>,
        profiles: Vec<PathBuf>,
    ) -> Outcome<Self> {
        Self::load(py, Some(file.clone()), mappings, &profiles, |codec, profiles| {
            Ok(gvas_runtime::Document::new(codec.open(file)?, profiles))
        })
    }

    #[staticmethod]
    fn from_bytes(
        py: Python<'_>,
        data: &[u8],
        mappings: Option<&Mappings>,
        profiles: Vec<PathBuf>,
    ) -> Outcome<Self> {
        Self::load(py, None, mappings, &profiles, |codec, profiles| {
            Ok(gvas_runtime::Document::new(codec.from_bytes(data)?, profiles))
        })
    }

    #[staticmethod]
    fn from_json(
        py: Python<'_>,
        text: &[u8],
        mappings: Option<&Mappings>,
        profiles: Vec<PathBuf>,
        force: bool,
    ) -> Outcome<Self> {
        Self::load(py, None, mappings, &profiles, |codec, profiles| {
            let mut save = json::read_with(text, &Limits::default(), codec)?;
            // The JSON may have a byte array as bytes, and a script expects it as any other save has it.
            save.expand();
            if force {
                save.allow_resizing();
            }
            Ok(gvas_runtime::Document::of_import(save, profiles))
        })
    }

    fn root(&self) -> Node {
        Node::root(self.shared.clone())
    }

    /// The game, the class, the engine and the wrapper.
    fn identity(&self, py: Python<'_>) -> Outcome<(Option<String>, String, Option<String>, String)> {
        self.shared.briefly(py, |document| {
            let save = document.save();
            let engine = save.header().map(|header| header.engine.to_string());
            Ok((
                document.game().map(str::to_owned),
                save.class_name().to_owned(),
                engine,
                save.wrapper().name().to_owned(),
            ))
        })
    }

    fn verdict(&self, py: Python<'_>) -> Outcome<Option<Verdict>> {
        self.shared.at_length(py, |document| Ok(document.judgement().as_ref().map(verdict)))
    }

    fn areas(&self, py: Python<'_>) -> Outcome<Vec<(String, Verdict)>> {
        self.shared.at_length(py, |document| {
            let report = document.profile().map(|profile| profile.assess(document.save()));
            let areas = report.iter().flat_map(|report| report.areas());
            Ok(areas.map(|(area, judgement)| (area.to_owned(), verdict(judgement))).collect())
        })
    }

    /// The opaque bytes, the undecoded ones, and those in byte arrays.
    fn census(&self, py: Python<'_>) -> Outcome<(usize, usize, usize)> {
        let census = self.shared.at_length(py, |document| Ok(document.save().census()))?;
        Ok((census.opaque_bytes, census.undecoded_bytes(), census.byte_array_bytes))
    }

    fn damage(&self, py: Python<'_>) -> Outcome<Vec<String>> {
        self.shared.at_length(py, |document| Ok(self.shared.warnings(document.save().damage())))
    }

    fn notices(&self, py: Python<'_>) -> Outcome<Vec<String>> {
        let is_a_doubt = |notice: &gvas_runtime::Warning| notice.kind == gvas_runtime::WarningKind::Guess;
        self.shared.at_length(py, |document| {
            Ok(self.shared.warnings(Vec::from_iter(document.save().notices().into_iter().filter(is_a_doubt))))
        })
    }

    fn find(&self, py: Python<'_>, text: &str) -> Outcome<Vec<String>> {
        self.shared.at_length(py, |document| {
            let mut paths = Vec::new();
            document.save().properties().find(text, |found| {
                paths.push(found.path().to_string());
                Ok::<(), Error>(())
            })?;
            Ok(paths)
        })
    }

    /// The kind, the path, and the old and the new value of each difference.
    #[allow(clippy::type_complexity, reason = "Python gets tuples")]
    fn diff(
        &self,
        py: Python<'_>,
        new: &Self,
    ) -> Outcome<Vec<(&'static str, String, Option<Found>, Option<Found>)>> {
        apart(py, || {
            let (mut before, Some(mut after)) = self.shared.lock_with(&new.shared) else {
                return Ok(Vec::new());
            };
            let path_of = |side: Option<&Match<'_>>| side.map(|side| side.path().clone());
            let mut changes = Vec::new();
            before.save().properties().diff_each(after.save().properties(), |change| {
                changes.push((change.path().to_string(), path_of(change.before()), path_of(change.after())));
                Ok::<(), Error>(())
            })?;
            let with_values = |(path, old, added): (String, Option<_>, Option<_>)| {
                let kind = match (&old, &added) {
                    (None, _) => "added",
                    (_, None) => "removed",
                    _ => "changed",
                };
                Ok((kind, path, self.side(&mut before, old.as_ref())?, new.side(&mut after, added.as_ref())?))
            };
            changes.into_iter().map(with_values).collect()
        })
    }

    fn other_difference(&self, py: Python<'_>, new: &Self) -> Outcome<Option<String>> {
        apart(py, || {
            let (before, Some(after)) = self.shared.lock_with(&new.shared) else { return Ok(None) };
            let (old, new) = (before.save(), after.save());
            let values_are_same = old.properties().diff_each(new.properties(), |_| Err(())).is_ok();
            Ok(old.other_difference(new, values_are_same)?.map(|difference| difference.to_string()))
        })
    }

    fn to_json(&self, py: Python<'_>) -> Outcome<String> {
        self.shared.at_length(py, |document| {
            let mut text = Vec::new();
            json::write(document.save(), &mut text)?;
            Ok(String::from_utf8_lossy(&text).into_owned())
        })
    }

    /// Returns the file and its warnings.
    fn encode(&self, py: Python<'_>, force: bool) -> Outcome<(Output, Vec<String>)> {
        let output = self.shared.at_length(py, |document| Ok(document.encode(force)?))?;
        let warnings = self.shared.warnings(&output.warnings);
        Ok((Output(output), warnings))
    }

    /// Returns the backup, and the warnings that only replacing the file can show.
    fn write(
        &self,
        py: Python<'_>,
        output: &Output,
        file: PathBuf,
        backup: bool,
        force: bool,
    ) -> Outcome<(Option<PathBuf>, Vec<String>)> {
        self.shared.at_length(py, |document| {
            let staged = document.stage(&output.0, &file)?.forced(force);
            let warnings = staged.warnings().iter().map(ToString::to_string).collect();
            Ok((staged.commit(backup_if(backup))?, warnings))
        })
    }
}
