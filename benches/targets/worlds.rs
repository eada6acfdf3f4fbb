//! The Palworld worlds that the library is timed on.

use gvas_runtime::property::Map;
use gvas_runtime::{Codec, Guid, Save, Value};
use std::path::Path;

pub const CURRENT: &str = "palworld/current/v1_stats";
const EARLY: &str = "palworld/palworld_zlib_twice.sav";
const GROWN_BYTES: f64 = 37e6;

/// Writes the two largest worlds and a grown one, unwrapped. Returns what to call each, and its file.
pub fn write(folder: &Path, corpus: &Path) -> [(String, &'static str); 3] {
    let open = |path: &Path| Codec::built_in().keeping_byte_arrays().open(corpus.join(path)).unwrap();
    let current = open(&Path::new(CURRENT).join("Level.sav"));
    let worlds = [
        ("early.sav", open(Path::new(EARLY))),
        ("current.sav", current.clone()),
        ("grown.sav", grown(current)),
    ];
    worlds.map(|(file, save)| {
        let payload = save.to_payload().unwrap();
        std::fs::write(folder.join(file), &payload).unwrap();
        (format!("{}, {:.0} MB", file.trim_end_matches(".sav"), payload.len() as f64 / 1e6), file)
    })
}

/// Repeats the first records of each array and map.
fn grown(mut save: Save) -> Save {
    let share = GROWN_BYTES / save.to_payload().unwrap().len() as f64 - 1.0;
    let more = |count: usize| (count as f64 * share) as usize;
    for member in save.get_mut("worldSaveData").unwrap().as_properties_mut().unwrap().iter_mut() {
        match member.value_mut() {
            Value::Array(array) => array.extend(array.clone().into_iter().take(more(array.len()))),
            Value::Map(map) => {
                let mut entries = Vec::from_iter(map.iter().map(|(key, value)| (key.clone(), value.clone())));
                entries.extend_from_within(..more(map.len()));
                entries[map.len()..].iter_mut().for_each(|(key, _)| change_each_guid(key));
                // A map whose keys have no GUID would gain duplicates, and stays as it is.
                Map::try_from(entries).into_iter().for_each(|grown| **map = grown);
            }
            _ => {}
        }
    }
    save
}

fn change_each_guid(key: &mut Value) {
    if let Some(guid) = key.as_guid() {
        let [a, b, c, d] = guid.words();
        *key = Guid::new(a, b, c, !d).into();
    }
    for member in key.as_properties_mut().into_iter().flat_map(|members| members.iter_mut()) {
        change_each_guid(member.value_mut());
    }
}
