//! Chooses the saves that a new crate is made from.

use super::stubs::Stubs;
use crate::{files, terminal};
use anyhow::{Result, bail};
use gvas_runtime::shape::{self, Found};
use gvas_runtime::{Codec, ErrorKind, Limits, Save};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// What games keep beside their saves: pictures, logs, settings and backups.
const OF_NO_SAVE: [&str; 14] =
    ["png", "jpg", "jpeg", "bmp", "tga", "dds", "txt", "log", "md", "ini", "vdf", "bak", "zip", "dmp"];

/// A file, and the argument that it was found under.
type Sample<'a> = (PathBuf, &'a Path);

/// Each file with its place below the crate's `saves`, and what they need of a pack.
pub fn choose(given: &[PathBuf], codec: &Codec) -> Result<(Vec<(PathBuf, PathBuf)>, Stubs)> {
    let (chosen, stubs) = match by_their_names(given, codec)? {
        Some(found) => found,
        None => like_the_largest(given, codec)?,
    };
    let mut taken = HashSet::new();
    let with_its_place = |(file, given): Sample<'_>| (file.clone(), free_place(&file, given, &mut taken));
    Ok((chosen.into_iter().map(with_its_place).collect(), stubs))
}

/// A list that was found among unknown bytes is only a part of some game's own layout.
fn has_a_known_form(save: &Save) -> bool {
    save.header().is_some() || save.packs().next().is_some() || save.undecoded_bytes() == 0
}

/// The files that are named like saves and open. It is `None` unless one of them has a form that is known.
fn by_their_names<'a>(given: &'a [PathBuf], codec: &Codec) -> Result<Option<(Vec<Sample<'a>>, Stubs)>> {
    let mut damage = None;
    let (mut chosen, mut skipped, mut stubs, mut is_known) =
        (Vec::new(), Vec::new(), Stubs::default(), false);
    for path in given {
        for found in shape::saves_in(path, codec)? {
            match found.map(Found::into_save) {
                Ok(Ok((file, save))) => {
                    stubs.add_a_save(&file, &save, codec);
                    is_known |= has_a_known_form(&save);
                    chosen.push((file, path.as_path()));
                }
                Ok(Err(why)) => skipped.push(why),
                Err(error) if error.kind() == ErrorKind::Io => return Err(error.into()),
                Err(error) => {
                    skipped.push(format!("Skipped {error}."));
                    damage = damage.or(Some(error).filter(|error| error.is_damage()));
                }
            }
        }
    }
    if let Some(damage) = damage.filter(|_| !is_known) {
        return Err(damage.into());
    }
    skipped.iter().filter(|_| is_known).for_each(terminal::note);
    Ok(is_known.then_some((chosen, stubs)))
}

/// Failing those, the saves are taken to be the files that end as the largest one does.
fn like_the_largest<'a>(given: &'a [PathBuf], codec: &Codec) -> Result<(Vec<Sample<'a>>, Stubs)> {
    let below = |path: &'a PathBuf| {
        let files = if path.is_dir() { files::files_below(path, |_| true) } else { vec![path.clone()] };
        files.into_iter().map(move |file| (file, path.as_path()))
    };
    let size_of = |file: &Path| file.metadata().map_or(0, |metadata| metadata.len());
    let all = Vec::from_iter(given.iter().flat_map(below).filter(|(file, _)| size_of(file) > 0));
    let is_likely = |file: &Path| {
        !OF_NO_SAVE.iter().any(|ending| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)))
    };
    let Some((largest, _)) = all.iter().max_by_key(|(file, _)| (is_likely(file), size_of(file))).cloned()
    else {
        bail!("there is no file with any bytes in {}", given[0].display());
    };
    let is_known = codec.open(&largest).is_ok_and(|save| has_a_known_form(&save));
    if !is_known {
        terminal::note("no file has a form that is known, so the pack has one layout for the whole file");
    }
    let (mut chosen, mut stubs) = (Vec::new(), Stubs::default());
    for (file, path) in all {
        let added = match file.extension() == largest.extension() {
            true => add(&file, is_known, codec, &mut stubs).map_err(|error| error.in_file(&file).to_string()),
            false => Err(format!("{}, which is not named like {}", file.display(), largest.display())),
        };
        match added {
            Ok(()) => chosen.push((file, path)),
            Err(why) => terminal::note(format_args!("Skipped {why}.")),
        }
    }
    Ok((chosen, stubs))
}

fn add(file: &Path, is_known: bool, codec: &Codec, stubs: &mut Stubs) -> gvas_runtime::Result<()> {
    let bytes = gvas_runtime::file::read(file)?;
    if is_known {
        return codec.from_bytes(&bytes).map(|save| stubs.add_a_save(file, &save, codec));
    }
    // Compression with nothing around it is taken off before a layout sees the file.
    let unwrapped = codec.unwrap(&bytes, &Limits::default()).ok();
    let alone = unwrapped.filter(|(wrapper, _)| wrapper.prefix().is_empty() && wrapper.suffix().is_empty());
    stubs.add_an_unknown_file(file, alone.as_ref().map_or(&bytes, |(_, payload)| payload));
    Ok(())
}

/// A file keeps its name and its folders. If another has those, it goes into a folder of its own.
fn free_place(file: &Path, given: &Path, taken: &mut HashSet<String>) -> PathBuf {
    let below = file.strip_prefix(given).ok().filter(|below| !below.as_os_str().is_empty());
    let mut place = below.unwrap_or(Path::new(file.file_name().unwrap_or_default())).to_owned();
    // Some systems ignore case.
    while !taken.insert(place.to_string_lossy().to_lowercase()) {
        place = Path::new(&format!("more-{}", taken.len())).join(&place);
    }
    place
}
