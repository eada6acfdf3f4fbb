//! Reading straight into a struct gives what reading through the tree does, errors included.

use gvas_codec::mutate::mutate;
use gvas_codec::world::world;
use gvas_runtime::__private::read_straight;
use gvas_runtime::pack::Blob;
use gvas_runtime::property::{self, Array};
use gvas_runtime::typed::Map;
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{
    Codec, Fields, Guid, Pack, Properties, Property, Rest, Result, Save, Tagged, Value, Wire,
};
use std::collections::BTreeMap;
use std::fmt::Debug;

#[derive(Wire, Fields)]
struct Crop {
    ripeness: u16,
}

#[derive(Wire, Fields)]
struct Well {
    depth: u16,
}

/// The bytes of a plot are a well or a crop, by a label outside the large map and by the key of the entry.
fn codec() -> Codec {
    const PLOTS: &str = "Plots[*].value.Data";
    let wells = Blob::<Well>::at(PLOTS).when_key(|key| key.ends_with('7'));
    let crops = Blob::<Crop>::at(PLOTS).when_member("Climate", |climate| climate == "Mild");
    Codec::built_in().with(Pack::new("Farm").blob_with(wells).blob_with(crops))
}

#[derive(Tagged, Debug)]
struct Strict {
    gold: i32,
    land: Land,
    #[gvas(rest)]
    rest: Rest,
}

#[derive(Tagged, Debug)]
struct Land {
    creatures: Vec<Creature>,
    plots: BTreeMap<String, Plot>,
    #[gvas(flatten)]
    more: More,
    #[gvas(rest)]
    rest: Rest,
}

#[derive(Tagged, Debug)]
struct More {
    herd: Map<Guid, Creature>,
    #[gvas(rest)]
    rest: Rest,
}

#[derive(Tagged, Debug)]
#[gvas(keep_misfits)]
struct Tolerant {
    land: Option<TolerantLand>,
    #[gvas(rest)]
    rest: Rest,
}

#[derive(Tagged, Debug)]
#[gvas(keep_misfits)]
struct TolerantLand {
    creatures: Option<Value>,
    herd: Option<Map<Guid, Creature>>,
    #[gvas(rest)]
    rest: Rest,
}

#[derive(Tagged, Debug)]
struct Creature {
    level: i32,
    nick_name: String,
    #[gvas(rest)]
    rest: Rest,
}

#[derive(Tagged, Debug)]
#[gvas(keep_misfits)]
struct Plot {
    data: Option<PlotData>,
    #[gvas(rest)]
    rest: Rest,
}

#[derive(Tagged, Debug)]
struct PlotData {
    ripeness: Option<u16>,
    depth: Option<u16>,
    #[gvas(rest)]
    rest: Rest,
}

#[derive(Tagged, Debug)]
#[gvas(read_only)]
struct Few<T> {
    land: FewOfTheLand<T>,
}

#[derive(Tagged, Debug)]
#[gvas(read_only, keep_misfits)]
struct FewOfTheLand<T> {
    climate: Option<String>,
    creatures: Option<T>,
}

/// `Land` and each of its three containers are large enough to be read in parts.
fn farm(release: EngineRelease) -> Vec<u8> {
    let mut save = world(release, 30);
    let creatures = save.properties().iter().nth(1).unwrap().clone();
    let ids = (1..).map(|number| Value::from(Guid::new(number, 0xF00D_F00D, 2, 3)));
    let herd = Vec::from_iter(ids.zip(creatures.value().as_array().unwrap().clone().into_vec()));
    let plot = |number: u16| {
        let bytes = if number % 5 == 4 { Vec::new() } else { number.to_le_bytes().to_vec() };
        let data = Property::typed("Data", "ArrayProperty(ByteProperty)", Array::from_bytes(bytes)).unwrap();
        (Value::from(format!("Plot {number}")), Properties::from_iter([data]).into())
    };
    let map = |name: &str, key: &str, entries: Vec<(Value, Value)>| {
        let ty = format!("MapProperty({key}, StructProperty(Any(/Script/World)))");
        Property::typed(name, &ty, property::Map::try_from(entries).unwrap()).unwrap()
    };
    let land = Properties::from_iter([
        creatures,
        map("Herd", "StructProperty(Guid(/Script/CoreUObject))", herd),
        map("Plots", "StrProperty", (0..260).map(plot).collect()),
        Property::new("Climate", "Mild").unwrap(),
    ]);
    save.properties_mut().retain(|member| member.name() != "Creatures");
    save.properties_mut().push(Property::typed("Land", "StructProperty(Land(/Script/World))", land).unwrap());
    save.to_bytes().unwrap()
}

/// The error, or else the struct, and the file that it makes, which shows the tags and the order that it has kept.
fn results<T: Tagged + Debug>(
    outcome: Result<T>,
    save: &Result<Save>,
) -> (String, Option<Result<Vec<u8>, String>>) {
    let written = outcome.as_ref().ok().zip(save.clone().ok()).map(|(record, mut save)| {
        save.set_typed(record).and_then(|()| save.to_bytes()).map_err(|error| error.to_string())
    });
    (format!("{outcome:?}"), written)
}

/// Returns whether the file was read without the tree, and whether it was refused.
fn compare<T: Tagged + Debug>(codec: &Codec, file: &[u8], seed: u64) -> [bool; 2] {
    let save = codec.from_bytes(file);
    let through_the_tree = save.as_ref().map_err(Clone::clone).and_then(Save::typed::<T>);
    let is_refused = through_the_tree.is_err();
    assert!(results(codec.typed::<T>(file), &save) == results(through_the_tree, &save), "seed {seed}");
    [read_straight::<T>(codec, &Default::default(), file).is_some(), is_refused]
}

#[test]
fn a_whole_save_is_read_without_its_tree_and_comes_back_exact() {
    for release in [EngineRelease::V4_27, EngineRelease::V5_4] {
        let file = farm(release);
        let farm: Strict = read_straight(&codec(), &Default::default(), &file).unwrap();
        assert_eq!((farm.gold, farm.land.creatures.len(), farm.land.creatures[29].level), (120, 30, 29));
        assert_eq!(farm.land.more.herd[3].1.nick_name, "Creature 3");
        let fields = |name: &str| farm.land.plots[name].data.as_ref().map(|data| (data.ripeness, data.depth));
        assert_eq!(fields("Plot 256"), Some((Some(256), None)));
        assert_eq!(fields("Plot 257"), Some((None, Some(257))));
        assert_eq!(fields("Plot 259"), None);

        let mut save = codec().from_bytes(&file).unwrap();
        *save.properties_mut() = Properties::new();
        save.set_typed(&farm).unwrap();
        assert!(save.to_bytes().unwrap() == file);
    }
}

#[test]
fn damaged_saves_and_wrong_types_give_the_same_results() {
    const SEEDS: u64 = 600;
    let (codec, files) = (codec(), [EngineRelease::V4_27, EngineRelease::V5_4].map(farm));
    let (mut straight, mut refused) = (0, 0);
    for (seed, file) in (0..SEEDS).zip(files.iter().cycle()) {
        let (mut random, mut damaged) = (fastrand::Rng::with_seed(seed), file.clone());
        // A change of length nearly always breaks the whole file, so most changes keep it.
        match random.u8(..4) {
            0 => mutate(&mut random, &mut damaged),
            _ => damaged[random.usize(..file.len())] ^= 1 << random.u8(..8),
        }
        let compare = [
            compare::<Strict>,
            compare::<Tolerant>,
            compare::<Few<Vec<Creature>>>,
            compare::<Few<Creature>>,
            compare::<Few<Map<Guid, Creature>>>,
        ];
        let [is_straight, is_refused] = compare[random.usize(..compare.len())](&codec, &damaged, seed);
        straight += u64::from(is_straight);
        refused += u64::from(is_refused);
    }
    assert!(straight > SEEDS / 5 && refused > SEEDS / 20, "{straight} were straight, and {refused} refused");
}
