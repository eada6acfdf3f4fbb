//! The evidence matrix: what was really done to which saves, family by family.

use super::{Profile, Profiles, fingerprint, trial};
use crate::error::{Error, Result};
use crate::save::{Codec, ReadOptions, Save};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

const NO_HEADER: &str = "no header";

/// Saves of one origin, such as a dedicated server's. Each is tried in memory as it is added.
#[derive(Clone, Debug, Serialize)]
pub struct Family {
    name: String,
    files: usize,
    changelists: BTreeMap<u32, usize>,
    without_header: usize,
    fingerprints: BTreeMap<String, usize>,
    #[serde(skip)]
    games: BTreeMap<String, Profile>,
    #[serde(skip)]
    tallies: BTreeMap<Check, Tally>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Check {
    Read,
    RoundTrip,
    Edit { game: String, area: String },
}

#[derive(Clone, Debug, Default)]
struct Tally {
    passed: usize,
    builds: BTreeSet<String>,
    failures: Vec<String>,
}

/// What a run showed for one check and one family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Proof {
    /// This run did it, and it failed for no file.
    Proven,
    /// This run did not do it.
    Unverified,
    /// The family has no file that it applies to.
    #[serde(rename = "n/a")]
    NotApplicable,
    /// It went wrong for at least one file.
    Failed,
}

/// One check for one family.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cell {
    /// The outcome.
    pub status: Proof,
    /// How many files passed.
    pub files: usize,
    /// The changelists of those files, and `no header` for any without.
    pub builds: BTreeSet<String>,
    /// What failed, or why nothing was proven.
    pub notes: Vec<String>,
}

/// One check for every family.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// What was checked.
    pub check: String,
    /// A cell for each family, in order.
    pub cells: Vec<Cell>,
}

/// Families side by side.
///
/// ```
/// use gvas_runtime::compat::{Family, Matrix, Profiles, Proof};
/// use gvas_runtime::{Save, version::EngineRelease};
///
/// let mut family = Family::new("mine");
/// family.add_file(&Profiles::built_in(), "a.sav", &Save::new(EngineRelease::V5_4, "Slot").to_bytes()?);
/// let matrix = Matrix::new(vec![family]);
/// let column: Vec<_> = matrix.rows().iter().map(|row| row.cells[0].status).collect();
/// assert_eq!(column, [Proof::Proven, Proof::Proven, Proof::Unverified]);
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Matrix {
    families: Vec<Family>,
    rows: Vec<Row>,
}

impl Family {
    /// A family with no files yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            files: 0,
            changelists: BTreeMap::new(),
            without_header: 0,
            fingerprints: BTreeMap::new(),
            games: BTreeMap::new(),
            tallies: BTreeMap::new(),
        }
    }

    /// Tries a file's bytes: a read, a round trip, and an edit in each area that applies.
    pub fn add_file(&mut self, profiles: &Profiles, name: &str, file: &[u8]) {
        let options = ReadOptions::default();
        let codec = Codec::built_in();
        let read = codec
            .unwrap(file, &options.limits)
            .and_then(|(wrapper, payload)| Ok((codec.from_payload(wrapper, &payload, &options)?, payload)));
        match read {
            Ok((save, payload)) => self.add_save(profiles, name, &save, &payload),
            Err(error) => self.add_unreadable(name, &error),
        }
    }

    /// Counts a file that could not be read.
    pub fn add_unreadable(&mut self, name: &str, error: &Error) {
        self.files += 1;
        let failure = if error.file().is_some() { error.to_string() } else { format!("{name}: {error}") };
        self.tallies.entry(Check::Read).or_default().failures.push(failure);
        self.tallies.entry(Check::RoundTrip).or_default();
    }

    pub(super) fn add_save(&mut self, profiles: &Profiles, name: &str, save: &Save, payload: &[u8]) {
        self.files += 1;
        let changelist = save.header().map(|header| header.engine.changelist_number());
        *changelist.map_or(&mut self.without_header, |number| self.changelists.entry(number).or_default()) +=
            1;
        if let Some(fingerprint) = save.header().and_then(fingerprint) {
            *self.fingerprints.entry(fingerprint).or_default() += 1;
        }
        let mut record = |check: Check, was_done: Result<bool>| {
            let tally = self.tallies.entry(check).or_default();
            match was_done {
                Ok(true) => {
                    tally.passed += 1;
                    tally.builds.insert(changelist.map_or(NO_HEADER.to_owned(), |number| number.to_string()));
                }
                Ok(false) => {}
                Err(error) => tally.failures.push(format!("{name}: {error}")),
            }
        };
        record(Check::Read, Ok(true));
        record(Check::RoundTrip, trial::round_trip(save, payload).map(|()| true));
        let Some(profile) = profiles.claiming(save) else { return };
        self.games.entry(profile.id().to_owned()).or_insert_with(|| profile.clone());
        for area in profile.kind_of(save).into_iter().flat_map(|kind| profile.areas_of(kind)) {
            let check = Check::Edit { game: profile.id().to_owned(), area: area.name.clone() };
            record(check, trial::edit(save, area).map(|changed| changed.is_some()));
        }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many saves were added, readable or not.
    pub fn files(&self) -> usize {
        self.files
    }

    /// Each changelist, with its number of saves.
    pub fn changelists(&self) -> impl Iterator<Item = (u32, usize)> {
        self.changelists.iter().map(|(changelist, count)| (*changelist, *count))
    }

    /// How many readable saves have no header.
    pub fn without_header(&self) -> usize {
        self.without_header
    }

    /// Each [`fingerprint`], with its number of saves.
    pub fn fingerprints(&self) -> impl Iterator<Item = (&str, usize)> {
        self.fingerprints.iter().map(|(fingerprint, count)| (fingerprint.as_str(), *count))
    }

    fn cell(&self, check: &Check) -> Cell {
        let has_unreadable = self.tallies.get(&Check::Read).is_some_and(|read| !read.failures.is_empty());
        match self.tallies.get(check).cloned() {
            Some(Tally { passed, builds, failures }) if passed > 0 || !failures.is_empty() => {
                let status = if failures.is_empty() { Proof::Proven } else { Proof::Failed };
                Cell { status, files: passed, builds, notes: failures }
            }
            Some(_) if matches!(check, Check::Edit { .. }) => {
                Cell::not_done(Proof::Unverified, ["no value to change"])
            }
            // It may apply to a file that could not be read.
            _ if has_unreadable => Cell::not_done(Proof::Unverified, ["a file is unreadable"]),
            _ => Cell::not_done(Proof::NotApplicable, []),
        }
    }
}

impl Cell {
    fn not_done<'a>(status: Proof, notes: impl IntoIterator<Item = &'a str>) -> Self {
        Self {
            status,
            files: 0,
            builds: BTreeSet::new(),
            notes: notes.into_iter().map(str::to_owned).collect(),
        }
    }
}

impl Matrix {
    /// Rows for reading, an unchanged round trip, an edit in each area of each game that was met, and
    /// an in-game reload, which is never proven.
    pub fn new(families: Vec<Family>) -> Self {
        let row = |label: &str, check: Check| Row {
            check: label.to_owned(),
            cells: families.iter().map(|family| family.cell(&check)).collect(),
        };
        let mut rows = vec![row("Read", Check::Read), row("Unchanged round trip", Check::RoundTrip)];
        let games: BTreeMap<_, _> = families.iter().flat_map(|family| &family.games).collect();
        for (id, profile) in &games {
            let game = if games.len() > 1 { format!(" ({})", profile.name()) } else { String::new() };
            rows.extend(profile.0.areas.iter().map(|area| {
                let check = Check::Edit { game: (*id).clone(), area: area.name.clone() };
                row(&format!("Edit {}{game}", area.name), check)
            }));
        }
        let reload = |family: &Family| {
            Cell::not_done(
                Proof::Unverified,
                family.games.values().filter_map(|game| game.0.reload.as_deref()),
            )
        };
        rows.push(Row { check: "In-game reload".to_owned(), cells: families.iter().map(reload).collect() });
        Self { families, rows }
    }

    /// The columns.
    pub fn families(&self) -> &[Family] {
        &self.families
    }

    /// The rows.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }
}

impl std::fmt::Display for Proof {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(match self {
            Self::Proven => "proven",
            Self::Unverified => "unverified",
            Self::NotApplicable => "n/a",
            Self::Failed => "failed",
        })
    }
}
