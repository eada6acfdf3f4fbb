//! Goes through a folder that may hold other files beside its saves.

use crate::error::{Error, ErrorKind, Result};
use crate::save::{Codec, Save};
use std::path::{Path, PathBuf};

/// What [`saves_in`] meets.
#[derive(Debug)]
pub enum Found {
    /// A file, and the save in it.
    Save(PathBuf, Box<Save>),
    /// A sentence that says what was skipped, and why.
    Skipped(String),
}

/// Opens a file, or each save below a folder, one at a time and in a fixed order. In a folder, a file that does not open is
/// skipped, unless the system refuses to read it.
pub fn saves_in<'a>(path: &Path, codec: &'a Codec) -> Result<impl Iterator<Item = Result<Found>> + use<'a>> {
    let (mut files, mut others) = (Vec::new(), Vec::new());
    for entry in walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name() {
        let entry = entry.map_err(|error| Error::new(ErrorKind::Io, error.to_string()).in_file(path))?;
        if !entry.file_type().is_dir() {
            let is_taken = entry.depth() == 0 || (entry.file_type().is_file() && codec.finds(entry.path()));
            if is_taken { &mut files } else { &mut others }.push(entry.into_path());
        }
    }
    let by_their_names = others.first().map(|first| match others.len() - 1 {
        0 => format!("Skipped {}, which is not named like a save.", first.display()),
        more => format!("Skipped {} and {more} more, which are not named like saves.", first.display()),
    });
    let is_a_folder = path.is_dir();
    let open = move |file: PathBuf| match codec.open(&file) {
        Ok(save) => Ok(Found::Save(file, Box::new(save))),
        Err(error) if is_a_folder && !matches!(error.kind(), ErrorKind::Io | ErrorKind::Limit | ErrorKind::Ambiguous) => {
            Ok(Found::Skipped(format!("Skipped {error}.")))
        }
        Err(error) => Err(error),
    };
    Ok(files.into_iter().map(open).chain(by_their_names.map(|note| Ok(Found::Skipped(note)))))
}
