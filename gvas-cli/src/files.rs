//! Finding the files that a command is given: by name, in a folder, or by a pattern.

use crate::inputs::is_standard_stream;
use crate::terminal;
use anyhow::{Result, bail};
use glob::MatchOptions;
use gvas_runtime::Codec;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The file by which a Game Pass store is known.
const STORE_INDEX: &str = "containers.index";

pub fn ends_in_sav(path: &Path) -> bool {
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

/// The files named, every save below the folders named, and the same for what each pattern matches.
pub fn saves_in(codec: &Codec, paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_a_save = |path: &Path| codec.finds(path);
    let saves = |path: PathBuf| if path.is_dir() { files_below(&path, is_a_save) } else { vec![path] };
    let named: Vec<_> = paths.iter().flat_map(|path| matches_of(path, is_a_save)).collect();
    let files: Vec<_> = named.iter().cloned().flat_map(saves).collect();
    if files.is_empty() {
        let shown: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
        let store = named.iter().find_map(|folder| store_in(folder));
        let advice = store.map(|store| format!("; {}", advice_on(&store))).unwrap_or_default();
        bail!("no .sav file or other save is in {}{advice}", shown.join(", "));
    }
    Ok(files)
}

/// The same for a command that changes them, which must meet each file once however many links lead to it.
pub fn saves_to_change(codec: &Codec, paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = saves_in(codec, paths)?;
    if files.iter().any(|file| is_standard_stream(file)) {
        bail!("this changes files in place, so it cannot take `-`");
    }
    let mut seen = HashSet::new();
    files.retain(|file| file.canonicalize().map_or(true, |real| seen.insert(real)));
    Ok(files)
}

/// Whether a `FILE` stands for several. That does not depend on how many there are, so neither does the output's form.
pub fn names_several(path: &Path) -> bool {
    !is_standard_stream(path) && (path.is_dir() || is_a_pattern(path))
}

/// A file that has `*` or `?` in its name is itself.
fn is_a_pattern(path: &Path) -> bool {
    let is_wild = |part: &std::path::Component<'_>| matches!(part, std::path::Component::Normal(name) if name.to_string_lossy().contains(['*', '?']));
    path.components().any(|part| is_wild(&part)) && path.symlink_metadata().is_err()
}

/// What a pattern matches, since no Windows shell expands one. Anything else stands for itself, and so does a pattern
/// that matches nothing, so that reading it reports that.
fn matches_of(path: &Path, is_a_save: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    // Brackets are common in the names of folders, so they stand for themselves.
    let pattern = path.to_str().filter(|_| is_a_pattern(path)).map(|text| text.replace('[', "[[]"));
    let found =
        pattern.as_ref().and_then(|pattern| glob::glob_with(pattern, options).ok()).into_iter().flatten();
    let mut matches: Vec<_> =
        found.map(|found| found.unwrap_or_else(|error| error.path().to_owned())).collect();
    // `Saves/*` must not take in the backups that lie beside the saves.
    if pattern.is_some_and(|pattern| pattern.ends_with('*') && !pattern.contains(".bak")) {
        matches.retain(|found| found.is_dir() || is_a_save(found));
    }
    if matches.is_empty() { vec![path.to_owned()] } else { matches }
}

/// What to say instead of reading a path that cannot be a save.
pub fn why_not_a_save(path: &Path) -> Option<String> {
    if is_a_pattern(path) {
        let has_matches = matches_of(path, |_| true) != [path];
        let reason =
            if has_matches { "this takes one file, and no pattern" } else { "no file matches this pattern" };
        return Some(reason.to_owned());
    }
    let is_an_index = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(STORE_INDEX));
    path.parent().filter(|_| is_an_index).map(advice_on)
}

/// A store in a folder, or as far below it as one lies below a game's package.
fn store_in(folder: &Path) -> Option<PathBuf> {
    let mut entries = WalkDir::new(folder).max_depth(4).sort_by_file_name().into_iter().flatten();
    entries
        .find(|entry| entry.file_name().eq_ignore_ascii_case(STORE_INDEX))?
        .path()
        .parent()
        .map(Path::to_owned)
}

fn advice_on(store: &Path) -> String {
    let store = if store.as_os_str().is_empty() { Path::new(".") } else { store };
    format!(
        "this is a Game Pass store, whose saves `gvas gamepass list {}` shows",
        gvas_runtime::shell_word(store)
    )
}
