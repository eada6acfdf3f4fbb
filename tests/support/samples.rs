//! The benchmark set, and what the other libraries need in order to read it.

use crate::world::{terrain, world};
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{Game, Properties, Save, Value};
use std::collections::BTreeMap;

const MANY_TAGS: [&str; 5] = [
    "abiotic-factor/steam/Worlds/Westwing/WorldSave_Facility.sav",
    LARGEST,
    "palworld/palworld_zlib_twice.sav",
    "hot-wheels-unleashed/UGCLiveries_1.sav",
    "deep-rock-galactic/drg-save-test.sav",
];
const BULK_ARRAYS: [&str; 3] =
    ["assorted/enum_array.sav", "assorted/string_table_entry.sav", "hogwarts-legacy/HogwartsLegacy_Slot.sav"];
const LARGEST: &str = "palworld/current/v1_stats/Players/00000000000000000000000000000001_dps.sav";

/// One unwrapped save to measure.
pub struct Sample {
    /// A short name.
    pub name: String,
    /// Whether it is many tags, not bulk arrays.
    pub has_many_tags: bool,
    /// The bare stream, without any bytes of a game's own after the class name.
    pub payload: Vec<u8>,
    /// The share of it that this crate does not decode.
    pub opaque_share: f64,
    /// The struct types that old tags leave out, by path: for `uesave`, then for `gvas`.
    pub hints: [BTreeMap<String, String>; 2],
}

impl Sample {
    /// The benchmark set from the corpus, or made-up saves without one.
    pub fn all() -> Vec<Self> {
        let Some(corpus) = crate::corpus() else {
            return vec![
                Self::new("world-ue4", true, world(EngineRelease::V4_27, 4000)),
                Self::new("world-ue5", true, world(EngineRelease::V5_4, 4000)),
                Self::new("terrain", false, terrain(EngineRelease::V5_1, 100_000)),
            ];
        };
        let open =
            |path: &str| Self::new(path, MANY_TAGS.contains(&path), Save::open(corpus.join(path)).unwrap());
        MANY_TAGS.into_iter().chain(BULK_ARRAYS).map(open).collect()
    }

    /// The largest save, and the path of an integer at its far end.
    pub fn largest() -> (Self, &'static str) {
        match crate::corpus() {
            Some(corpus) => {
                let path = "SaveParameterArray[9599].SaveParameter.ArenaRestoreParameter.FoodRegeneEffectInfo.EffectTime";
                (Self::new(LARGEST, true, Save::open(corpus.join(LARGEST)).unwrap()), path)
            }
            None => (Self::new("world", true, world(EngineRelease::V5_1, 70_000)), "Creatures[69999].Level"),
        }
    }

    fn new(path: &str, has_many_tags: bool, mut save: Save) -> Self {
        if let (Game::AbioticFactor, Some(header)) = (save.game(), save.header()) {
            let mut plain = Save::with_header(header.clone(), save.class_name());
            *plain.properties_mut() = std::mem::take(save.properties_mut());
            plain.properties_mut().retain(|member| !["preamble", "trailer"].contains(&member.name()));
            save = plain;
        }
        let payload = save.to_payload().unwrap();
        let save = Save::from_bytes(&payload).unwrap();
        let mut hints = Default::default();
        gather_hints(save.properties(), &Default::default(), &mut hints);
        let name = path.rsplit('/').next().unwrap_or(path).trim_start_matches(['0', '1', '_']).to_owned();
        Self {
            name,
            has_many_tags,
            opaque_share: save.census().opaque_bytes as f64 / payload.len() as f64,
            payload,
            hints,
        }
    }
}

fn gather_hints(members: &Properties, outer: &[String; 2], hints: &mut [BTreeMap<String, String>; 2]) {
    for member in members {
        let ty = member.tag().property_type();
        let place = [
            format!("{}{}", outer[0], member.name()),
            format!("{}{}.{}", outer[1], member.name(), ty.name()),
        ];
        let mut visit = |side: &str, value: &Value, is_unnamed: bool| {
            let is_struct = matches!(value, Value::Struct(_)) || value.as_guid().is_some();
            let suffix =
                if matches!(member.value(), Value::Set(_) | Value::Map(_)) { ".StructProperty" } else { "" };
            let paths = [format!("{}{side}", place[0]), format!("{}{side}{suffix}", place[1])];
            for (hints, path) in hints.iter_mut().zip(&paths).filter(|_| is_struct && is_unnamed) {
                hints.insert(path.clone(), value.kind_name().to_owned());
            }
            if let Value::Struct(inner) = value {
                gather_hints(inner, &[format!("{}.", place[0]), format!("{}.", paths[1])], hints);
            }
        };
        match member.value() {
            Value::Array(array) if array.as_bytes().is_none() => {
                array.iter().for_each(|element| visit("", &element, false))
            }
            Value::Set(set) => set.iter().for_each(|element| visit("", &element, true)),
            Value::Map(map) => map
                .iter()
                .flat_map(|(key, value)| [(".Key", key), (".Value", value)])
                .for_each(|(side, value)| visit(side, value, true)),
            value @ Value::Struct(_) => visit("", value, false),
            _ => {}
        }
    }
}
