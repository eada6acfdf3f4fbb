//! `NAME.bak`, `NAME.bak2` and so on. A newer backup always has a higher number, whichever older ones are deleted.

use super::{folder_of, target_of, with_suffix};
use crate::error::{Error, Result};
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

const SUFFIX: &str = ".bak";

/// This is added to the numbers from 10 on, since a plain sort would put `.bak10` before `.bak2`.
const AFTER_NINE: u64 = 90_000;

/// The backups of a file, oldest first. The file itself may be gone.
pub fn backups(path: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    let named = path.as_ref();
    let list = || {
        let path = target_of(named)?;
        let mut listing = listing_of(folder_of(&path))?;
        let mut numbered = listing.remove(&key_of(&path)).unwrap_or_default();
        numbered.sort_unstable();
        io::Result::Ok(numbered.into_iter().map(|(_, name)| path.with_file_name(name)).collect())
    };
    list().map_err(|error| Error::from(error).in_file(named))
}

/// The backups in one folder, each with its number, under the name of what they are copies of.
type Listing = HashMap<String, Vec<(u64, std::ffi::OsString)>>;

/// Hands out names. It lists each folder once, so that backing up all its files takes linear time.
#[derive(Default)]
pub(super) struct BackupNames(HashMap<PathBuf, Listing>);

impl BackupNames {
    /// The name for the next backup of `path`.
    pub fn next(&mut self, path: &Path) -> io::Result<PathBuf> {
        let folder = folder_of(path);
        // A folder that may be written but not listed still gets a free name.
        let listing =
            self.0.entry(folder.to_owned()).or_insert_with(|| listing_of(folder).unwrap_or_default());
        let highest = listing.get(&key_of(path)).into_iter().flatten().map(|(number, _)| *number).max();
        let after = |number: &u64| {
            let next = number.checked_add(1)?;
            Some(if (10..AFTER_NINE).contains(&next) { AFTER_NINE + next } else { next })
        };
        let suffix = |number| if number == 1 { SUFFIX.to_owned() } else { format!("{SUFFIX}{number}") };
        std::iter::successors(after(&highest.unwrap_or(0)), after)
            .map(|number| with_suffix(path, &suffix(number)))
            .find(|name| name.symlink_metadata().is_err())
            .ok_or(io::ErrorKind::AlreadyExists.into())
    }
}

fn listing_of(folder: &Path) -> io::Result<Listing> {
    let mut listing = Listing::new();
    for entry in folder.read_dir()? {
        let name = entry?.file_name();
        let key = key_of(Path::new(&name));
        let Some((original, digits)) = key.rsplit_once(SUFFIX) else { continue };
        if let Some(number) = number_in(digits) {
            listing.entry(original.to_owned()).or_default().push((number, name));
        }
    }
    Ok(listing)
}

fn number_in(digits: &str) -> Option<u64> {
    if digits.is_empty() {
        Some(1)
    } else {
        digits.parse().ok().filter(|number: &u64| number.to_string() == digits)
    }
}

/// Windows and macOS take names that differ in case for one file.
fn key_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if cfg!(any(windows, target_os = "macos")) { name.to_lowercase() } else { name.into_owned() }
}
