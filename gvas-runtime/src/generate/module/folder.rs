//! Goes through a folder that may hold other files beside its saves.

use crate::error::{Error, ErrorKind, Result};
use crate::save::{Codec, Save};
use std::path::{Path, PathBuf};

/// What [`saves_in`] meets.
#[derive(Debug)]
pub enum Found {
    /// A file, and the save in it.
    Save(PathBuf, Box<Save>),
    /// Why a file in the folder does not open.
    Refused(Error),
    /// The files that are not named like saves. They come last.
    Others(Vec<PathBuf>),
}

impl Found {
    /// The file and its save, or else a sentence that says what is skipped, and why.
    pub fn into_save(self) -> Result<(PathBuf, Save), String> {
        match self {
            Self::Save(file, save) => Ok((file, *save)),
            Self::Refused(error) => Err(format!("Skipped {error}.")),
            Self::Others(files) => Err(match &files[..] {
                [first, _, ..] => format!(
                    "Skipped {} and {} more, which are not named like saves.",
                    first.display(),
                    files.len() - 1
                ),
                only => {
                    format!("Skipped {}, which is not named like a save.", PathBuf::from_iter(only).display())
                }
            }),
        }
    }
}

/// Opens a file, or each save below a folder, one at a time and in a fixed order. In a folder, a file that is no save which
/// `codec` reads is no error. A damaged save is one.
pub fn saves_in<'a>(path: &Path, codec: &'a Codec) -> Result<impl Iterator<Item = Result<Found>> + use<'a>> {
    let (mut files, mut others) = (Vec::new(), Vec::new());
    for entry in walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name() {
        let entry = match entry {
            Ok(entry) => entry,
            // A link may lead nowhere, or back up.
            Err(error) => match error.path().filter(|link| error.depth() > 0 && link.is_symlink()) {
                Some(link) => {
                    others.push(link.to_owned());
                    continue;
                }
                None => return Err(Error::new(ErrorKind::Io, error.to_string()).in_file(path)),
            },
        };
        if !entry.file_type().is_dir() {
            let is_taken = entry.depth() == 0 || (entry.file_type().is_file() && codec.finds(entry.path()));
            if is_taken { &mut files } else { &mut others }.push(entry.into_path());
        }
    }
    let is_a_folder = path.is_dir();
    let open = move |file: PathBuf| match codec.open(&file) {
        Ok(save) => Ok(Found::Save(file, Box::new(save))),
        Err(error) if is_a_folder && is_another_file(&error) => Ok(Found::Refused(error)),
        Err(error) => Err(error),
    };
    Ok(files.into_iter().map(open).chain((!others.is_empty()).then_some(Ok(Found::Others(others)))))
}

fn is_another_file(error: &Error) -> bool {
    !error.is_damage() && !matches!(error.kind(), ErrorKind::Io | ErrorKind::Limit | ErrorKind::Ambiguous)
}
