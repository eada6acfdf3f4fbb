//! The targets for packs. A fuzzer cannot guess a checksum, so most put their input into a sound frame first.

use crate::games::satisfactory::RELEASES;
use crate::games::{self, frames, indexed, trailers};
use crate::{bytes, options, palworld};
use gvas_runtime::container::Zlib;
use gvas_runtime::pack::OrOpaque;
use gvas_runtime::{Codec, FString, Fields, Pack, Properties, VersionEntry, Wire, json, typed};

/// Whatever is accepted encodes to the same bytes, also by way of JSON.
fn assert_exact(codec: &Codec, file: &[u8]) {
    assert_explained(codec, file);
    let Ok(save) = codec.from_bytes_with(file, &options()) else { return };
    assert!(save.to_bytes().unwrap() == file);
    let _ = (save.undecoded_bytes(), save.damage());

    let mut text = Vec::new();
    json::write(&save, &mut text).unwrap();
    let again = json::read_with(&text, &options().limits, codec).unwrap();
    assert!(again.to_payload().unwrap() == save.to_payload().unwrap());
}

/// The lines of `explain` follow each other with no gap, whatever the file is.
fn assert_explained(codec: &Codec, file: &[u8]) {
    let mut end = 0;
    let outcome = codec.explain(file, &options().limits).lines(None, |line| {
        if line.within.is_none() {
            assert_eq!(line.offset, end);
            end += line.bytes.len();
        }
        Ok::<(), gvas_runtime::Error>(())
    });
    outcome.unwrap();
}

pub fn pack_wrappers(bytes: &[u8]) {
    let codec = Codec::built_in();
    assert_exact(&codec, bytes);
    if bytes.starts_with(b"GVAS") {
        assert_exact(&codec, &frames::seal_quarry(&[&bytes::save(&[]), bytes]));
    }
}

pub fn enhanced_input(profiles: &[u8]) {
    assert_exact(&Codec::built_in(), &trailers::seal_input_settings(profiles));
}

pub fn atomic_heart(world: &[u8]) {
    assert_exact(&Codec::built_in(), &trailers::seal_atomic_heart("Slot", world));
}

pub fn astroneer(world: &[u8]) {
    assert_exact(&Codec::built_in(), &indexed::seal_astroneer(world));
}

/// The version at the start tells the two games apart.
pub fn remnant(content: &[u8]) {
    assert_exact(&Codec::built_in(), &indexed::seal_remnant(content));
}

pub fn ark(file: &[u8]) {
    assert_exact(&Codec::built_in(), file);
}

/// The input is a whole file. It is also tried as the values of one object, in each version.
pub fn spud(input: &[u8]) {
    use games::spud::{WITH_THE_OFFSETS_IN_THE_CHUNK as SYSTEMS, chunk};
    assert_exact(&Codec::built_in(), input);
    let Some((first, values)) = input.split_first() else { return };
    let system = SYSTEMS[usize::from(*first) % SYSTEMS.len()];
    let mut level = system.level("axe");
    level[1] = chunk("LATS", &[system.placed_with(0, "Loot", &chunk("PROP", &[values.to_vec()]))]);
    assert_exact(&Codec::built_in(), &system.file(&level));
}

/// The input is what the archive holds. It is also tried as an actor's data, and as one value.
pub fn rama(input: &[u8]) {
    for content in [
        input.to_vec(),
        games::rama::with_an_actor(input),
        games::rama::of_variables(&[("Items", input.to_vec())]),
    ] {
        assert_exact(&Codec::built_in(), &content);
    }
}

/// The input is a whole text, and also the list in one. What opens must also be written afresh, and read back.
pub fn icarus(input: &[u8]) {
    assert_exact(&Codec::built_in(), input);
    assert_exact(&Codec::built_in(), &games::icarus::seal(input));
    if let Ok(mut save) = Codec::built_in().from_bytes_with(input, &options())
        && save.packs().eq(["Icarus"])
        && save.set("Version", 77).is_ok()
    {
        save.verify(&save.to_bytes().unwrap()).unwrap();
    }
}

/// The first byte picks a release, and the rest is what its archive holds. The input is also tried as a whole file.
pub fn satisfactory_save(input: &[u8]) {
    let Some((first, body)) = input.split_first() else { return };
    assert_exact(&Codec::built_in(), &RELEASES[usize::from(*first) % RELEASES.len()].seal(body));
    assert_exact(&Codec::built_in(), input);
}

/// The same for a blueprint. As a whole file, the input may be a config too.
pub fn satisfactory_blueprint(input: &[u8]) {
    let Some((first, body)) = input.split_first() else { return };
    assert_exact(&Codec::built_in(), &RELEASES[usize::from(*first) % RELEASES.len()].seal_blueprint(body));
    assert_exact(&Codec::built_in(), input);
}

/// The first byte picks a generation, and the rest is the `RawData` of objects, modules, work, an item and a plant.
pub fn palworld_layouts(input: &[u8]) {
    const OBJECTS: &str =
        "Box Signboard DroppedCharacter Damagable HatchingPalEgg BreedFarm Expedition ItemBooth";
    let Some((first, content)) = input.split_first() else { return };
    let generation = palworld::GENERATIONS[usize::from(first % 3)];
    let parts = [content.to_vec()];
    let blob = [generation.raw_data(&[], &parts)];
    let in_a_map = |name, members: &[Vec<u8>]| {
        bytes::map(name, "Int", "Struct", &[[vec![1; 4], bytes::list(members)].concat()])
    };
    let modules =
        ["ItemContainer", "PasswordLock", "PassiveEffect"].map(|kind| generation.module(kind, &parts));
    let connector = palworld::inner("Connector", &blob);
    let objects = OBJECTS
        .split(' ')
        .map(|name| generation.object(name, &connector, &[palworld::OBJ], &parts, &modules));
    let level = palworld::level(&[
        bytes::structs("MapObjectSaveData", "Object", &Vec::from_iter(objects)),
        bytes::structs(
            "WorkSaveData",
            "Work",
            &["Progress_MultiType", "Defense"].map(|kind| generation.work(kind, &parts, &[])),
        ),
        bytes::structs("DynamicItemSaveData", "Item", &[bytes::list(&blob)]),
        in_a_map("BaseCampSaveData", &[bytes::map("ModuleMap", "Enum", "Struct", &modules)]),
        in_a_map("ModelMap", &[in_a_map("InstanceDataMap", &blob)]),
    ]);
    assert_exact(&Codec::built_in(), &level);
}

#[derive(Wire, Fields)]
struct Crop {
    height: u16,
    kind: FString,
}

#[derive(Wire, Fields)]
#[gvas(tag = u8)]
enum Thing {
    #[gvas(is = 0)]
    Nothing,
    #[gvas(is = 1)]
    Many(Vec<Thing>),
    #[gvas(is = 2)]
    Prices(typed::Map<u8, (f32, String)>),
    #[gvas(is = 3)]
    Sized {
        #[gvas(slot(size: u8), sized_by = size)]
        list: OrOpaque<Properties>,
    },
    #[gvas(is = 4)]
    Packed {
        #[gvas(coded = Zlib, flatten)]
        list: Properties,
    },
    #[gvas(is = 5)]
    Governed {
        #[gvas(governs)]
        versions: Vec<VersionEntry>,
        list: Properties,
    },
}

/// A whole save, in which a user's pack has structs and blobs.
pub fn own_layouts(file: &[u8]) {
    let pack = Pack::new("Farm")
        .structure::<Crop>("Crop")
        .structure::<Thing>("Thing")
        .structure_at::<Crop>("Plots[*].value")
        .structure_at::<Crop>("Prices[*].key")
        .structure_at::<Thing>("Seen[*]")
        .blob::<Thing>("Data")
        .trailer::<Thing>();
    assert_exact(&Codec::new().with(pack), file);
}
