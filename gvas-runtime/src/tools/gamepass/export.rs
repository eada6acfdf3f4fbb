//! A store's content under the names that Steam uses.

use super::{Bundle, Member, Store, StoredFile};
use crate::container;
use crate::error::{Error, ErrorKind, Result};
use crate::games::gamepass::{Part, RULES, Rules, part_is_missing, safe_parts};
use crate::header::Header;
use crate::limits::Limits;
use crate::save::{Codec, Front};
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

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
    /// The containers that could not be read, each with the error.
    pub failed: Vec<(String, Error)>,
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
    /// The header that this crate holds.
    BuiltIn,
}

impl Store {
    /// Converts every save, or only those of one world or container.
    ///
    /// The files of a single bundle are at the top, and several bundles get a folder each. The
    /// game's own backups and leftovers are converted only when named. Members get `header`, or else one that is
    /// borrowed from a save in the store, or else the built-in one.
    ///
    /// A container that cannot be read is listed in [`Export::failed`], and the others are converted.
    /// If none can be, that is an error. A save that is split into parts is joined, and a missing part is an error.
    pub fn to_steam(&self, only: Option<&str>, header: Option<&Header>) -> Result<Export> {
        let mut export = Export::default();
        let mut blobs = self.wanted_blobs(only, &mut export)?;
        // A part that is asked for by its name is handed over as it is, so that it can be salvaged.
        if only.and_then(whole_of).is_none() {
            blobs = joined(blobs, &export.failed).map_err(|error| error.in_file(&self.folder))?;
        }
        let worlds = blobs.iter().filter(|blob| Bundle::detect(&blob.bytes)).count();
        let donor = (worlds > 0).then(|| self.donor(header));
        for blob in blobs {
            let header = donor.as_ref().and_then(|(header, _)| header.as_ref());
            match export.add(&blob, header, worlds > 1).map_err(|error| error.in_file(&blob.file)) {
                Ok(()) => {}
                // A name that leads outside the folder is no accident, so nothing of that store is trusted.
                Err(error) if error.kind() == ErrorKind::Refused => return Err(error),
                Err(error) => export.failed.push((blob.name, error)),
            }
        }
        if export.files.is_empty() && !export.failed.is_empty() {
            return Err(export.failed.swap_remove(0).1);
        }
        export.borrowed_header = donor.map(|(_, source)| source);
        export.require_distinct_paths().map_err(|error| error.in_file(&self.folder)).map(|()| export)
    }

    /// Reads what is to be converted, and notes in `export` what is left out.
    fn wanted_blobs(&self, only: Option<&str>, export: &mut Export) -> Result<Vec<StoredFile>> {
        let is_wanted = |name: &str| only.is_none_or(|only| name == only || world_of(name) == Some(only));
        let wanted: Vec<_> = self.containers().filter(|container| is_wanted(&container.name())).collect();
        if let (Some(only), true) = (only, wanted.is_empty()) {
            let message = format!("the store has no world or container named {only:?}");
            return Err(Error::new(ErrorKind::NotFound, message).in_file(&self.folder));
        }
        // A world that has been deleted does not make its leftover live again.
        let names: HashSet<_> = self.index.containers.iter().map(|container| container.name()).collect();
        let mut blobs = Vec::new();
        for container in wanted {
            let name = container.name();
            let why_not_live = RULES.iter().find_map(|rules| (rules.why_not_live)(&name, &names));
            if let Some(reason) = why_not_live.filter(|_| only != Some(&name)) {
                export.skipped.push((name, reason));
                continue;
            }
            match self.blobs(container) {
                Ok(read) => blobs.extend(read),
                Err(error) => export.failed.push((name, error)),
            }
        }
        Ok(blobs)
    }

    /// The most recently written profile is the likeliest to be of the same build as the worlds.
    fn donor(&self, given: Option<&Header>) -> (Option<Header>, HeaderSource) {
        if given.is_some() {
            return (given.cloned(), HeaderSource::Given);
        }
        let mut profiles: Vec<_> =
            self.containers().filter(|one| Bundle::may_borrow_from(&one.name())).collect();
        profiles.sort_by_key(|container| std::cmp::Reverse(container.modified));
        let borrowed = profiles.into_iter().find_map(|container| {
            let save = self.blobs(container).ok()?.first()?.save().ok()??;
            Some((Some(Bundle::header_to_borrow(&save)?.clone()), HeaderSource::Container(container.name())))
        });
        borrowed.unwrap_or((None, HeaderSource::BuiltIn))
    }
}

impl Export {
    fn add(&mut self, blob: &StoredFile, header: Option<&Header>, in_own_folder: bool) -> Result<()> {
        if let Some(bundle) = blob.bundle()? {
            let world = world_of(&blob.name).unwrap_or(&blob.name);
            let folder: PathBuf =
                if in_own_folder { safe_parts(world)?.iter().collect() } else { PathBuf::new() };
            let convert = |member: &Member| {
                Ok(SteamFile { path: folder.join(member.steam_path()?), bytes: member.to_steam(header)? })
            };
            // Half a world is of no use, so a member that fails takes the others with it.
            self.files.extend(bundle.members().iter().map(convert).collect::<Result<Vec<_>>>()?);
            return Ok(());
        }
        // A damaged save is still handed over, so that it can be salvaged.
        let codec = Codec::built_in();
        let (wrapper, payload, _) =
            container::unwrap_leniently(&blob.bytes, codec.envelopes, &Limits::default());
        let class_name = match Front::read_start(&payload) {
            Ok((front, _)) => front.class_name,
            Err(error)
                if error.kind() == ErrorKind::NotASave
                    && wrapper.layer.is_none()
                    && !codec.recognizes(&blob.bytes) =>
            {
                self.skipped.push((blob.name.clone(), "it is not a save"));
                return Ok(());
            }
            Err(_) => Default::default(),
        };
        let bytes = RULES.iter().find_map(|rules| (rules.steam_bytes)(&blob.bytes)).unwrap_or(&blob.bytes);
        let name = RULES.iter().find_map(|rules| (rules.steam_name)(&blob.name, &class_name));
        let name = name.unwrap_or_else(|| blob.name.clone());
        let name = if [".sav", ".savegame"].iter().any(|ending| name.to_ascii_lowercase().ends_with(ending)) {
            name
        } else {
            name + ".sav"
        };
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

/// The rules of the game that splits a save into blobs with such names, and the name of that save.
fn whole_of(blob: &str) -> Option<(&'static Rules, String)> {
    RULES.iter().find_map(|rules| Some((rules, (rules.whole_of)(blob)?)))
}

/// The blobs with each split save as one, in the place of its first part.
fn joined(blobs: Vec<StoredFile>, failed: &[(String, Error)]) -> Result<Vec<StoredFile>> {
    let mut parts = HashMap::<String, Vec<Part<'_>>>::new();
    for blob in &blobs {
        whole_of(&blob.name)
            .into_iter()
            .for_each(|(_, whole)| parts.entry(whole).or_default().push((&blob.name, &blob.bytes)));
    }
    let is_half_there =
        |(name, _): &&(String, Error)| whole_of(name).is_some_and(|(_, whole)| parts.contains_key(&whole));
    if let Some((name, error)) = failed.iter().find(is_half_there) {
        return Err(part_is_missing(name, error));
    }
    let mut wholes = Vec::new();
    for blob in &blobs {
        match whole_of(&blob.name) {
            None => wholes.push(blob.clone()),
            Some((rules, name)) => {
                let bytes = parts.remove(&name).map(rules.join).transpose()?;
                wholes.extend(bytes.map(|bytes| StoredFile { name, bytes, file: blob.file.clone() }));
            }
        }
    }
    Ok(wholes)
}

fn world_of(container: &str) -> Option<&str> {
    RULES.iter().find_map(|rules| (rules.world_of)(container))
}
