//! Finding and reading the files that a command is given.

use crate::terminal;
use anyhow::{Result, bail};
use gvas_runtime::{Codec, Error, ReadOptions, Save};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use walkdir::{DirEntry, WalkDir};

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    if !is_standard_stream(path) {
        return read_in_halves(path).map_or_else(|| gvas_runtime::file::read(path), Ok);
    }
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The file, if it can be read more than once, as a pipe cannot.
pub fn seekable(path: &Path) -> Option<File> {
    (!is_standard_stream(path) && path.is_file()).then(|| File::open(path).ok())?
}

/// Touching fresh memory costs more than the read itself, so a large file is read on two threads.
/// `None` if the file is small, or anything about it is unusual.
fn read_in_halves(path: &Path) -> Option<Vec<u8>> {
    const LARGE: usize = 8 << 20;
    let before = std::fs::metadata(path).ok()?;
    let size =
        usize::try_from(before.len()).ok().filter(|size| (LARGE..=i32::MAX as usize).contains(size))?;
    let fill = |start: usize, part: &mut [u8]| {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(start as u64)).and_then(|_| file.read_exact(part))
    };
    let mut bytes = vec![0; size];
    let (first, second) = bytes.split_at_mut(size / 2);
    std::thread::scope(|scope| {
        let other = scope.spawn(|| fill(size / 2, second));
        fill(0, first).ok().and(other.join().ok()?.ok())
    })?;
    // The halves are opened apart, so they could come from two versions of the file.
    let after = std::fs::metadata(path).ok()?;
    (after.len() == before.len() && after.modified().ok()? == before.modified().ok()?).then_some(bytes)
}

/// The save with no pack, for what needs only its header and its own properties.
pub fn open(path: &Path) -> Result<Save, Error> {
    Save::from_bytes(&read(path)?).map_err(|error| error.in_file(path))
}

/// How much of a save is decoded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Decoding {
    /// No more than it takes to open the file.
    Plain,
    /// That, and what version 1 of the JSON form shows inside byte arrays. Scripts rely on the rest being bytes.
    Expanded,
    /// All that the packs know.
    Full,
}

impl Decoding {
    pub fn for_json(decode: bool) -> Self {
        if decode { Self::Full } else { Self::Expanded }
    }

    pub fn read(self, codec: &Codec, file: &[u8]) -> Result<Save, Error> {
        if self == Self::Full {
            return codec.from_bytes(file);
        }
        let mut save = codec.from_bytes_plainly(file, &ReadOptions::default())?;
        if self == Self::Expanded && save.codec().is_none() {
            save.expand();
        }
        Ok(save)
    }

    pub fn open(self, codec: &Codec, path: &Path) -> Result<Save, Error> {
        self.read(codec, &read(path)?).map_err(|error| error.in_file(path))
    }
}

pub fn is_named_as_a_save(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sav"))
}

/// The files below a folder that `is_wanted` accepts, in a fixed order. Links are followed, but no folder
/// is entered twice. What cannot be listed is kept, so that reading it reports why.
pub fn files_below(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let skip = |path: &Path, why: &str| terminal::note(format_args!("skipped {}: {why}", path.display()));
    let mut entered = HashSet::new();
    let is_new = |entry: &DirEntry| {
        !entry.file_type().is_dir() || entry.path().canonicalize().map_or(true, |real| entered.insert(real))
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_new)
    {
        match entry {
            Ok(entry) if entry.file_type().is_dir() || !is_wanted(entry.path()) => {}
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            // Reading a pipe would wait for ever.
            Ok(entry) => skip(entry.path(), "it is not a regular file"),
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => match error.path() {
                Some(link) if link.is_symlink() && !link.exists() && !is_wanted(link) => {
                    skip(link, "it is a link to nothing")
                }
                path => files.extend(path.map(Path::to_owned)),
            },
        }
    }
    files
}

/// The files named, and every `*.sav` below the folders named.
pub fn saves_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let saves = |path: &PathBuf| {
        if path.is_dir() { files_below(path, is_named_as_a_save) } else { vec![path.clone()] }
    };
    let files: Vec<_> = paths.iter().flat_map(saves).collect();
    if files.is_empty() {
        bail!(
            "no .sav file is in {}",
            paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ")
        );
    }
    Ok(files)
}

/// Runs `work` on all cores, and hands the results to `report` in the order of the files.
pub fn each_in_order<T: Send>(
    files: &[PathBuf],
    work: impl Fn(&Path) -> T + Sync,
    mut report: impl FnMut(&Path, T) -> Result<()>,
) -> Result<()> {
    const QUIET_AT_FIRST: std::time::Duration = std::time::Duration::from_millis(500);
    if let [only] = files {
        return report(only, work(only));
    }
    let pool = rayon::ThreadPoolBuilder::new().stack_size(crate::STACK_BYTES).build()?;
    // The bar draws only on a terminal, and has no colour.
    let progress = ProgressBar::new(files.len() as u64)
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len}")?);
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        let run = |sender: &mut mpsc::Sender<_>, (position, file): (usize, &PathBuf)| {
            sender.send((position, work(file))).ok()
        };
        scope.spawn(move || {
            pool.install(|| files.iter().enumerate().par_bridge().try_for_each_with(sender, run))
        });
        let mut waiting = BTreeMap::new();
        let mut reported = 0;
        for (position, result) in receiver {
            waiting.insert(position, result);
            while let Some(result) = waiting.remove(&reported) {
                let is_shown = progress.position() > 0;
                let print = || report(&files[reported], result);
                if is_shown {
                    progress.suspend(print)?
                } else {
                    print()?
                }
                reported += 1;
            }
            if progress.elapsed() > QUIET_AT_FIRST {
                progress.set_position((reported + waiting.len()) as u64);
            }
        }
        progress.finish_and_clear();
        Ok(())
    })
}
