//! How much salvage recovers of real saves. `--nocapture` prints the figures.

use gvas_codec::Verified;
use gvas_codec::undecoded;
use gvas_runtime::Codec;
use gvas_runtime::salvage::salvage;
use gvas_runtime::{Limits, Properties, Property, Save, Value};
use std::ops::Range;

const WORLDS: [&str; 5] = [
    "abiotic-factor/steam/Worlds/Westwing/WorldSave_Facility.sav",
    "abiotic-factor/dedicated-server/Cascade/WorldSave_Facility_Office1.sav",
    "palworld/early/Level.sav",
    "palworld/early/unicode-saves/Level.sav",
    "palworld/current/world2/Level.sav",
];

/// Every property at every depth, in file order.
fn flatten<'a>(properties: &'a Properties, all: &mut Vec<&'a Property>) {
    for property in properties {
        all.push(property);
        let mut inside = vec![property.value()];
        inside.extend(
            property.value().as_map().iter().flat_map(|map| map.iter()).flat_map(|(key, value)| [key, value]),
        );
        for element in property.value().as_array().iter().flat_map(|array| array.iter()) {
            let std::borrow::Cow::Borrowed(element) = element else { break };
            inside.push(element);
        }
        inside.into_iter().filter_map(Value::as_properties).for_each(|members| flatten(members, all));
    }
}

fn all(save: &Save) -> Vec<&Property> {
    let mut all = Vec::new();
    flatten(save.properties(), &mut all);
    // The fields of Abiotic Factor's preamble have no tags in the file.
    let preamble = save.get("preamble").map_or(0, |preamble| 1 + preamble.as_properties().unwrap().len());
    let start = all.iter().position(|property| property.name() == "preamble").unwrap_or(0);
    all.drain(start..start + preamble);
    all
}

struct World {
    save: Save,
    payload: Vec<u8>,
    /// Where each property starts, found by searching for the names in turn.
    offsets: Vec<usize>,
}

impl World {
    fn new(file: &[u8]) -> Self {
        let save = undecoded(file);
        let (payload, mut at) = (save.to_payload().unwrap(), 0);
        let offset = |property: &Property| {
            let name = [&(property.name().len() as u32 + 1).to_le_bytes(), property.name().as_bytes(), &[0]]
                .concat();
            let start = (at..payload.len())
                .find(|&at| payload[at] == name[0] && payload[at..].starts_with(&name))
                .unwrap();
            at = start
                + name.len()
                + property.value().as_array().and_then(|array| array.as_bytes()).map_or(0, <[u8]>::len);
            start
        };
        let offsets = all(&save).into_iter().map(offset).collect();
        Self { save, payload, offsets }
    }

    fn properties_in(&self, range: Range<usize>) -> usize {
        self.offsets.iter().filter(|at| range.contains(at)).count()
    }

    /// `cut` is how much of the stream the damaged file still holds.
    fn assert_recovers(&self, label: &str, damaged: &[u8], cut: usize) {
        let salvaged = salvage(damaged, &Limits::default()).unwrap();
        let again = undecoded(&salvaged.save.encode_verified().unwrap().bytes);
        assert_eq!(again.diagnostics(), [], "{label}");
        let (found, before) = (all(&again), self.properties_in(0..cut));
        for (found, original) in found.iter().zip(all(&self.save)) {
            assert_eq!(found.name(), original.name(), "{label}");
            let is_leaf =
                !matches!(found.value(), Value::Struct(_) | Value::Map(_) | Value::Array(_) | Value::Set(_));
            assert!(!is_leaf || *found == original, "{label}: {found:?}");
        }
        println!("{label}: {} of {before}", found.len());
        assert!(
            (before * 95..=before * 100).contains(&(found.len() * 100)) && !salvaged.dropped.is_empty(),
            "{label}"
        );
    }
}

#[test]
fn a_world_cut_at_90_percent_keeps_95_percent_of_what_came_before() {
    let Some(corpus) = gvas_codec::corpus() else { return };
    for name in WORLDS {
        let world = World::new(&std::fs::read(corpus.join(name)).unwrap());
        let cut = world.payload.len() * 9 / 10;
        world.assert_recovers(name, &world.payload[..cut], cut);
    }
}

/// As much as a cut zlib stream gives.
fn inflate(stream: &[u8]) -> Vec<u8> {
    let mut output = Vec::with_capacity(32 << 20);
    flate2::Decompress::new(true).decompress_vec(stream, &mut output, flate2::FlushDecompress::None).unwrap();
    output
}

#[test]
fn cut_zlib_streams_and_archives() {
    let Some(corpus) = gvas_codec::corpus() else { return };
    let world = World::new(&std::fs::read(corpus.join(WORLDS[3])).unwrap());
    for kind in ["plz1", "plz2", "chunked"] {
        let file = gvas_codec::wrapper(kind).wrap(&world.payload).unwrap().bytes;
        let file = &file[..file.len() * 9 / 10];
        let blocks = (0..file.len()).filter(|&at| file[at..].starts_with(b"\xC1\x83\x2A\x9E\x22\x22"));
        let left = match kind {
            "plz1" => inflate(&file[12..]).len(),
            "plz2" => inflate(&inflate(&file[12..])).len(),
            _ => blocks.map(|at| inflate(&file[at + 49..]).len()).sum(),
        };
        world.assert_recovers(kind, file, left);
    }
}

#[test]
fn a_cut_oodle_stream_gives_its_whole_blocks() {
    const BLOCK: usize = 256 << 10;
    let Some(corpus) = gvas_codec::corpus() else { return };
    let file = std::fs::read(corpus.join(WORLDS[4])).unwrap();
    let size = gvas_codec::unwrap(&file, &Limits::default()).unwrap().1.len();
    World::new(&file).assert_recovers(
        "Oodle, last block cut",
        &file[..file.len() - 10],
        size / BLOCK * BLOCK,
    );
}

#[test]
fn a_page_overwritten_anywhere_costs_little_else() {
    let Some(corpus) = gvas_codec::corpus() else { return };
    let mut random = fastrand::Rng::with_seed(1);
    for name in [WORLDS[1], WORLDS[4]] {
        let world = World::new(&std::fs::read(corpus.join(name)).unwrap());
        let mut shares = Vec::new();
        for round in 0..40 {
            let (at, mut file) = (random.usize(4096..world.payload.len() - 4096), world.payload.clone());
            file[at..at + 4096].fill_with(|| if round % 2 == 0 { 0 } else { random.u8(..) });
            let salvaged =
                Codec::built_in().keeping_byte_arrays().salvage(&file, &Limits::default()).unwrap();
            let outside = world.offsets.len() - world.properties_in(at..at + 4096);
            let share = all(&salvaged.save).len() as f64 / outside as f64;
            // A container whose tag is gone cannot be rebuilt.
            let hits_a_tag = salvaged.dropped.iter().any(|loss| loss.reason == "properties are overwritten");
            assert!(
                share <= 1.0 && (share > 0.97 || hits_a_tag),
                "{name} at {at}: {share} {:?}",
                salvaged.dropped
            );
            assert_eq!(salvaged.save.diagnostics(), [], "{name} at {at}");
            shares.push(share);
        }
        shares.sort_by(f64::total_cmp);
        println!("{name}: median {:.4}, worst {:.4}", shares[shares.len() / 2], shares[0]);
        assert!(shares[shares.len() / 2] > 0.99);
    }
}

#[test]
fn undamaged_saves_are_left_alone() {
    let Some(corpus) = gvas_codec::corpus() else { return };
    let files = gvas_codec::saves_in(&corpus).into_iter().map(|path| (std::fs::read(&path).unwrap(), path));
    let mut seen = 0;
    for (file, path) in files {
        let is_small =
            gvas_codec::unwrap(&file, &Limits::default()).is_ok_and(|(_, payload)| payload.len() < 8 << 20);
        if is_small && Save::from_bytes(&file).is_ok() {
            let salvaged =
                Codec::built_in().keeping_byte_arrays().salvage(&file, &Limits::default()).unwrap();
            assert!(
                salvaged.is_intact(),
                "{}: {:?} {:?}",
                path.display(),
                salvaged.dropped,
                salvaged.warnings
            );
            assert!(salvaged.save.to_bytes().unwrap() == file, "{}", path.display());
            seen += 1;
        }
    }
    println!("{seen} saves");
    assert!(seen > 0);
}
