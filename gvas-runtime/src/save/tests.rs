//! The tag cache must change no result.

use super::body::Control;
use super::{Front, Save};
use crate::property::{Array, Form, Kind, Slot, TagCache};
use crate::version::{EngineRelease, Ue5};
use crate::wire::{Reader, Wire, Writer};
use crate::{Limits, Properties, Property, container};
use std::path::{Path, PathBuf};

/// The tree and its bytes, or `None` if the file is not a readable save.
fn read(file: &[u8], cache: &TagCache) -> Option<(Properties, Vec<u8>)> {
    let (_, payload) = container::unwrap(file, &Limits::default()).ok()?;
    let (front, start) = Front::read(&payload).ok()?;
    let mut reader = Reader::new(&payload, &front.versions);
    reader.take(start + 4 * usize::from(front.own.has_length())).ok()?;
    if front.versions.supports(Ue5::PropertyTagExtensionAndOverridableSerialization) {
        Control::read(&mut reader, ()).ok()?;
    }
    let properties = Properties::read(&mut reader, Slot::new(Form::of(Kind::List), cache)).ok()?;
    let mut writer = Writer::new(&front.versions);
    properties.write(&mut writer, ()).unwrap();
    Some((properties, writer.into_bytes()))
}

/// What inference made of each tag in a list, and in the structs below it.
fn forms(list: &Properties) -> Vec<Form> {
    let below = |member: &Property| member.value.as_properties().map(forms).unwrap_or_default();
    list.iter().flat_map(|member| [member.tag.form].into_iter().chain(below(member))).collect()
}

/// Without the cache a large world takes long, and shows nothing that a small one does not.
fn small_files(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| small_files(&entry.unwrap().path())).collect(),
        Err(_) if path.metadata().is_ok_and(|file| file.len() < 200_000) => vec![path.to_owned()],
        Err(_) => Vec::new(),
    }
}

#[test]
fn results_are_the_same_with_the_tag_cache_off() {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let folders =
        ["fixtures".into(), "tests/cases".into()].into_iter().chain(std::env::var_os("GVAS_CORPUS"));
    let mut compared = 0;
    for path in folders.flat_map(|folder| small_files(&workspace.join(folder))) {
        let file = std::fs::read(&path).unwrap();
        // Debug shows each tag's type, and is equal for NaNs.
        let shown = |cache| {
            read(&file, &cache)
                .map(|(properties, bytes)| (format!("{properties:?}"), bytes, forms(&properties)))
        };
        let cached = shown(TagCache::default());
        assert!(cached == shown(TagCache::off()), "{}", path.display());
        compared += usize::from(cached.is_some());
    }
    assert!(compared >= 36, "only {compared} saves were compared");
}

#[test]
fn an_empty_byte_array_is_not_taken_for_numbers_like_the_last() {
    let array = |bytes: &[u8]| Property::typed("P", "ArrayProperty(ByteProperty)", Array::from_bytes(bytes));
    let mut save = Save::new(EngineRelease::V4_27, "/Script/T.S");
    save.properties_mut().extend([array(&[9]).unwrap(), array(&[]).unwrap()]);
    let (list, _) = read(&save.to_bytes().unwrap(), &TagCache::default()).unwrap();
    assert_eq!(forms(&list), [Form::BYTES, Form::of(Kind::AnyByte).inside(Kind::Array)]);
}
