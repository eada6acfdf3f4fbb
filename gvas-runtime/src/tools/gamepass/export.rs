//! A store's content under the names that Steam uses.

use super::names::safe_parts;
use super::{Blob, Container, Store};
use crate::container::{self, Layer};
use crate::error::{Error, ErrorKind, Result};
use crate::games::Game;
use crate::header::Header;
use crate::limits::Limits;
use crate::save::Front;
use std::collections::HashSet;
use std::path::PathBuf;

/// The size of the `CNK` prefix, which Steam's build of Palworld does not read.
const XBOX_PREFIX: usize = 12;

/// What [`Store::to_steam`] gives. Nothing is written yet.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Export {
    /// The files, each with a different path.
    pub files: Vec<SteamFile>,
    /// Where the headers of a bundle's members came from; `None` if there was no bundle.
    pub borrowed_header: Option<HeaderSource>,
    /// The blobs that were left out, each with the reason.
    pub skipped: Vec<(String, &'static str)>,
}

/// One file of an [`Export`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SteamFile {
    /// A relative path that stays inside the folder that it is joined to.
    pub path: PathBuf,
    /// Its content.
    pub bytes: Vec<u8>,
}

/// Where a borrowed header came from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HeaderSource {
    /// The caller gave it.
    Given,
    /// The save in this container of the store.
    Container(String),
    /// The header of build 1030002, which this crate holds.
    BuiltIn,
}

impl Store {
    /// Converts every save, or only those of one world, Palworld save id or container.
    ///
    /// A single Abiotic Factor world's files are at the top; several worlds get a folder each. The
    /// game's own backups are converted only when named. Members get `header`, or else one that is
    /// borrowed from a save in the store, or else the built-in one.
    pub fn to_steam(&self, only: Option<&str>, header: Option<&Header>) -> Result<Export> {
        let mut export = Export::default();
        let is_wanted = |name: &str| {
            only.is_none_or(|only| {
                name == only
                    || name.strip_suffix("-WC") == Some(only)
                    || palworld_parts(name).is_some_and(|(id, _)| id == only)
            })
        };
        let mut blobs = Vec::new();
        for container in self.index.containers().filter(|container| is_wanted(&container.name())) {
            if only.is_none() && container.name().ends_with("-WC-B") {
                export.skipped.push((container.name(), "it is the game's backup of a world"));
            } else {
                blobs.extend(self.blobs(container)?);
            }
        }
        if let (Some(only), true) = (only, blobs.is_empty()) {
            let message = format!("the store has no world or container named {only:?}");
            return Err(Error::new(ErrorKind::NotFound, message).in_file(&self.folder));
        }
        let worlds = blobs.iter().filter(|blob| super::Bundle::detect(&blob.bytes)).count();
        let donor = (worlds > 0).then(|| self.donor(header));
        let names: HashSet<_> = self.index.containers().map(Container::name).collect();
        for blob in blobs {
            let header = donor.as_ref().and_then(|(header, _)| header.as_ref());
            export.add(&blob, header, worlds > 1, &names).map_err(|error| error.in_file(&blob.file))?;
        }
        export.borrowed_header = donor.map(|(_, source)| source);
        export.require_distinct_paths().map_err(|error| error.in_file(&self.folder)).map(|()| export)
    }

    /// The most recently written profile is the likeliest to be of the same build as the worlds.
    fn donor(&self, given: Option<&Header>) -> (Option<Header>, HeaderSource) {
        if given.is_some() {
            return (given.cloned(), HeaderSource::Given);
        }
        let mut profiles: Vec<_> =
            self.index.containers().filter(|one| one.name().starts_with("Profile")).collect();
        profiles.sort_by_key(|container| std::cmp::Reverse(container.modified));
        let borrowed = profiles.into_iter().find_map(|container| {
            let save = self.blobs(container).ok()?.first()?.save().ok()??;
            let header = save.header().filter(|_| save.game() == Game::AbioticFactor)?;
            (header.ue5_version >= super::header::built_in().ue5_version)
                .then(|| (Some(header.clone()), HeaderSource::Container(container.name())))
        });
        borrowed.unwrap_or((None, HeaderSource::BuiltIn))
    }
}

impl Export {
    fn add(
        &mut self,
        blob: &Blob,
        header: Option<&Header>,
        in_own_folder: bool,
        names: &HashSet<String>,
    ) -> Result<()> {
        if let Some(bundle) = blob.bundle()? {
            let world = blob.name.strip_suffix("-WC").unwrap_or(&blob.name);
            let folder: PathBuf =
                if in_own_folder { safe_parts(world)?.iter().collect() } else { PathBuf::new() };
            for member in bundle.members() {
                self.files.push(SteamFile {
                    path: folder.join(member.steam_path()?),
                    bytes: member.to_steam(header)?,
                });
            }
            return Ok(());
        }
        // A damaged save is still handed over, so that it can be salvaged.
        let (wrapper, payload, _) = container::unwrap_leniently(&blob.bytes, &Limits::default());
        let bytes = match wrapper.layer {
            Layer::Palworld { xbox: Some(_), .. } => {
                &blob.bytes[XBOX_PREFIX..blob.bytes.len() - wrapper.suffix.len()]
            }
            _ => &blob.bytes,
        };
        let is_abiotic = match Front::read(&payload) {
            Ok((front, _)) => Game::detect(None, &front.class_name) == Game::AbioticFactor,
            Err(error) if error.kind() == ErrorKind::NotASave && wrapper.layer == Layer::None => {
                self.skipped.push((blob.name.clone(), "it is not a save"));
                return Ok(());
            }
            Err(_) => false,
        };
        let name = match palworld_parts(&blob.name) {
            Some((id, "Level-01")) if !names.contains(&format!("{id}-Level")) => format!("{id}/Level"),
            Some((id, rest)) => format!("{id}/{}", rest.replacen("Players-", "Players/", 1)),
            None => blob.name.strip_prefix("Profile").filter(|_| is_abiotic).unwrap_or(&blob.name).to_owned(),
        };
        let name = if name.to_ascii_lowercase().ends_with(".sav") { name } else { name + ".sav" };
        self.files.push(SteamFile { path: safe_parts(&name)?.iter().collect(), bytes: bytes.to_vec() });
        Ok(())
    }

    /// Case is ignored, as Windows ignores it.
    fn require_distinct_paths(&self) -> Result<()> {
        let mut seen = HashSet::new();
        match self.files.iter().find(|file| !seen.insert(file.path.to_string_lossy().to_lowercase())) {
            Some(file) => Err(Error::new(
                ErrorKind::Duplicate,
                format!("two saves would both become {}", file.path.display()),
            )),
            None => Ok(()),
        }
    }
}

/// Palworld names a container `<save id>-<file>`.
fn palworld_parts(name: &str) -> Option<(&str, &str)> {
    name.split_once('-').filter(|(id, _)| id.len() == 32 && id.bytes().all(|digit| digit.is_ascii_hexdigit()))
}
