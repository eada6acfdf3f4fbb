//! Each place where a user's own layout can stand.

use crate::common::*;
use gvas_codec::bytes::*;
use gvas_codec::games::frames::{crc32, sized};
use gvas_runtime::pack::{Blob, OrOpaque, Payload};
use gvas_runtime::property::Array;
use gvas_runtime::version::EngineRelease;
use gvas_runtime::wire::Coding;
use gvas_runtime::{
    Codec, CustomVersion, ErrorKind, Fields, Pack, Properties, Property, ReadOptions, Result, Save, Value,
    Wire, wire,
};

#[derive(Wire, Fields, Debug, PartialEq)]
pub struct Crop {
    pub height: u16,
    pub kind: String,
}

pub fn crop(height: u16, kind: &str) -> Vec<u8> {
    [&height.to_le_bytes()[..], &string(kind)].concat()
}

pub fn farm() -> Pack {
    Pack::new("Farm").claims_class("/Script/Test.")
}

pub fn only(pack: Pack) -> Codec {
    Codec::new().with(pack)
}

/// Sets the string at `path`, and compares the result with the file by hand.
#[track_caller]
fn assert_edits(codec: &Codec, path: &str, file: impl Fn(&str) -> Vec<u8>) -> Save {
    let mut save = opened(codec, &file("rye"));
    assert_eq!(shown(&save, path), "\"rye\"");
    save.set(path, "winter barley").unwrap();
    assert_eq!(written(&save), file("winter barley"));
    assert_eq!(written(&through_json(codec, &save)), file("winter barley"));
    assert_eq!((save.undecoded_bytes(), save.census().byte_array_bytes), (0, 0));
    save
}

#[test]
fn elements_that_an_index_reaches_keep_their_positions() {
    let codec = only(farm().indexed("Fields", &["Best"]));
    let file = |kinds: &[&str]| {
        let fields = Vec::from_iter(kinds.iter().map(|kind| list(&[text("Kind", kind)])));
        save(&[structs("Fields", "Field", &fields), int("Best", 1)])
    };
    let objections_after = |change: fn(&mut Vec<Value>)| {
        let mut save = opened(&codec, &file(&["rye", "oats", "flax", "hemp"]));
        let fields = save.get_mut("Fields").unwrap().as_array_mut().unwrap();
        let mut elements = std::mem::take(fields).into_vec();
        change(&mut elements);
        *fields = elements.into();
        Vec::from_iter(save.objections().iter().map(ToString::to_string))
    };
    assert!(objections_after(|fields| _ = fields.remove(0))[0].contains("`Best`"));
    assert!(objections_after(|fields| fields.swap(1, 3))[0].contains("`Best`"));
    assert!(objections_after(|fields| _ = fields.remove(2)).is_empty());
    assert!(objections_after(|fields| fields.push(fields[0].clone())).is_empty());
}

#[test]
fn a_named_struct_is_decoded_alone_and_in_an_array() {
    let codec = only(farm().structure::<Crop>("Crop"));
    let alone = |kind: &str| save(&[structure("Best", "Crop", &crop(3, kind)), int("Gold", 1)]);
    assert_eq!(Save::from_bytes(&alone("rye")).unwrap().census().opaque_bytes, 10);
    assert_edits(&codec, "Best.kind", alone);

    let deep = |kind: &str| {
        let row = list(&[structs("Row", "Crop", &[crop(1, "oat"), crop(2, kind)])]);
        save(&[structure("Field", "Field", &row)])
    };
    assert_eq!(shown(&assert_edits(&codec, "Field.Row[1].kind", deep), "Field.Row[*].height"), "1 2");
}

#[test]
fn an_old_map_or_set_is_told_by_its_path() {
    let pack = farm()
        .structure_at::<Crop>("Plots[*].value")
        .structure_at::<Crop>("Prices[*].key")
        .structure_at::<Crop>("Seen[*]");
    let codec = only(pack);
    let plots = |kind: &str| save(&[map("Plots", "Int", "Struct", &[[ints(&[7]), crop(1, kind)].concat()])]);
    assert_edits(&codec, "Plots[0].value.kind", plots);

    // The other side is a struct that no tag names either.
    let prices = |kind: &str| {
        save(&[map("Prices", "Struct", "Struct", &[[crop(1, kind), list(&[int("Gold", 4)])].concat()])])
    };
    assert_eq!(shown(&assert_edits(&codec, "Prices[0].key.kind", prices), "Prices[0].value.Gold"), "4");

    let seen = |kind: &str| {
        let removed_and_kept = [counted(&[crop(9, "weed")]), counted(&[crop(1, kind)])].concat();
        save(&[tag("Seen", "Set", &string("StructProperty"), &removed_and_kept)])
    };
    assert_eq!(shown(&assert_edits(&codec, "Seen[0].kind", seen), "Seen.removed[0].height"), "9");
}

#[test]
fn a_new_map_names_its_structs() {
    let file = |kind: &str| {
        let mut save = Save::new(EngineRelease::V5_4, "/Script/Test.Save");
        let entries = [ints(&[0, 1, 7]), crop(1, kind)].concat();
        let value = gvas_runtime::property::Opaque::new(entries, save.versions());
        let ty = "MapProperty(IntProperty, StructProperty(Crop(/Script/Test)))";
        save.properties_mut().push(Property::typed("Plots", ty, value).unwrap());
        save.to_bytes().unwrap()
    };
    assert_edits(&only(farm().structure::<Crop>("Crop")), "Plots[0].value.kind", file);
}

#[test]
fn a_blob_is_chosen_by_its_siblings() {
    #[derive(Wire, Fields)]
    struct Chest {
        gold: i32,
    }
    let is_a =
        |class: &'static str| move |siblings: &Properties, _: &_| siblings["Class"].as_str() == Some(class);
    let pack = farm()
        .blob_with(Blob::<Crop>::at("Things[*].Data").when(is_a("Crop")))
        .blob_with(Blob::<Chest>::at("Things[*].Data").when(is_a("Chest")));
    let file = |kind: &str| {
        let thing = |class: &str, data: &[u8]| list(&[byte_array("Data", data), text("Class", class)]);
        save(&[structs("Things", "Thing", &[thing("Chest", &ints(&[50])), thing("Crop", &crop(1, kind))])])
    };
    assert_eq!(shown(&assert_edits(&only(pack), "Things[1].Data.kind", file), "Things[0].Data.gold"), "50");
}

#[test]
fn a_blob_takes_its_versions_from_a_sibling() {
    #[derive(CustomVersion)]
    #[gvas(guid = "00000001-00000002-00000003-00000004")]
    enum Soil {
        AddedWater = 2,
    }
    #[derive(Wire, Fields)]
    struct Plot {
        #[gvas(since = Soil::AddedWater)]
        water: Option<u8>,
        weeds: u8,
    }
    let plot = |version: i32, data: &[u8]| {
        list(&[byte_array("Data", data), byte_array("Versions", &ints(&[1, 1, 2, 3, 4, version]))])
    };
    let file = save(&[structs("Plots", "Plot", &[plot(1, &[5]), plot(2, &[6, 7])])]);
    let pack = farm().blob_with(Blob::<Plot>::at("Data").versions_in("Versions", [Soil::GUID]));
    let save = opened(&only(pack), &file);
    assert_eq!(shown(&save, "Plots[*].Data.weeds"), "5 7");
    assert_eq!(shown(&save, "Plots[1].Data.water"), "6");
    assert!(save.get("Plots[0].Data.water").is_err());
}

#[test]
fn layouts_hold_lists_that_hold_layouts() {
    #[derive(Wire, Fields)]
    struct Barn {
        #[gvas(slot(size: i32), sized_by = size, flatten)]
        stock: Properties,
    }
    let pack = farm().blob::<Barn>("Barn").structure::<Crop>("Crop").blob::<Crop>("Seed");
    let file = |kind: &str| {
        let stock = list(&[structure("Best", "Crop", &crop(1, kind)), byte_array("Seed", &crop(2, "oat"))]);
        save(&[byte_array("Barn", &sized(&stock))])
    };
    assert_eq!(shown(&assert_edits(&only(pack), "Barn.Best.kind", file), "Barn.Seed.height"), "2");
}

#[test]
fn data_after_the_class_name_and_after_the_properties() {
    let pack = farm().preamble::<Crop>(|_| true).sized_body().trailer::<Crop>();
    let file = |before: &str, inside: &str, after: &str| {
        [header(), crop(1, before), sized(&body(&[text("Name", inside)])), crop(2, after)].concat()
    };
    let codec = only(pack);
    assert_edits(&codec, "preamble.kind", |kind| file(kind, "b", "c"));
    assert_edits(&codec, "Name", |kind| file("a", kind, "c"));
    assert_edits(&codec, "trailer.kind", |kind| file("a", "b", kind));
}

#[test]
fn a_preamble_may_be_the_whole_body() {
    assert_edits(&only(farm().preamble::<Crop>(|_| true)), "preamble.kind", |kind| {
        [header(), crop(1, kind)].concat()
    });
}

#[test]
fn a_file_may_have_no_header_at_all() {
    let pack = Pack::new("Farm").file::<Crop>(|file| file.starts_with(&[1, 0]), EngineRelease::V4_27);
    assert_edits(&only(pack), "kind", |kind| crop(1, kind));
}

#[test]
fn the_trailer_can_be_set() {
    let mut plain = Save::from_bytes(&save(&[int("Gold", 1)])).unwrap();
    plain.set_trailer(crop(1, "rye"));
    let file = [header(), list(&[int("Gold", 1)]), crop(1, "rye")].concat();
    assert_eq!(written(&plain), file);

    let mut decoded = opened(&only(farm().trailer::<Crop>()), &file);
    decoded.set_trailer([0; 4]);
    assert_eq!((written(&decoded), decoded.properties().len()), (save(&[int("Gold", 1)]), 1));
}

/// Adds a number to each byte.
struct Shift(u8);

impl Coding for Shift {
    const IS_REVERSIBLE: bool = true;

    fn decode(&self, stored: &[u8], _: usize) -> Result<Vec<u8>> {
        Shift(self.0.wrapping_neg()).encode(stored)
    }

    fn encode(&self, plain: &[u8]) -> Result<Vec<u8>> {
        Ok(plain.iter().map(|byte| byte.wrapping_add(self.0)).collect())
    }
}

#[derive(Wire, Fields)]
#[gvas(magic = b"FARM")]
struct Envelope {
    key: u8,
    #[gvas(slot(size: i32), sized_by = size, checksum_after = wire::crc32, coded = Shift(*key))]
    save: Payload,
}

fn envelope(key: u8, name: &str) -> Vec<u8> {
    let stored: Vec<_> = save(&[text("Name", name)]).iter().map(|byte| byte.wrapping_add(key)).collect();
    [&b"FARM"[..], &[key], &sized(&stored), &crc32(&stored)].concat()
}

fn with_an_envelope(name: &'static str) -> Pack {
    Pack::new(name).wrapper::<Envelope>(|file| file.starts_with(b"FARM"))
}

#[test]
fn a_wrapper_has_a_cipher_of_its_own() {
    let mut save = assert_edits(&only(with_an_envelope("Farm")), "Name", |name| envelope(3, name));
    save.set("wrapper.key", 200).unwrap();
    assert_eq!(written(&save), envelope(200, "winter barley"));
}

#[test]
fn a_layout_that_does_not_fit_leaves_the_bytes_and_names_the_field() {
    let cut = &crop(1, "rye")[..8];
    let codec = only(farm().structure::<Crop>("Crop").blob::<Crop>("Seed").trailer::<Crop>());
    let row = list(&[structure("Best", "Crop", cut), byte_array("Seed", cut)]);
    let file = [header(), list(&[structs("Rows", "Row", &[row])]), cut.to_vec()].concat();

    let save = codec.from_bytes(&file).unwrap();
    let paths: Vec<_> = save.misfits().iter().map(|misfit| misfit.path()).collect();
    assert_eq!(paths, ["trailer.kind", "Rows[0].Best.kind", "Rows[0].Seed.kind"]);
    assert_mentions(&save.misfits()[1], &["`Crop`", "`Farm`"]);
    assert_eq!(*save.get("Rows[0].Seed").unwrap(), Value::from(Array::from_bytes(cut)));
    // The struct has 8 bytes, and the trailer 4 more than any save has.
    assert_eq!((save.undecoded_bytes(), save.to_bytes().unwrap()), (12, file.clone()));

    let mut strict = ReadOptions::default();
    strict.strict = true;
    assert_eq!(codec.from_bytes_with(&file, &strict).unwrap_err().path(), "trailer.kind");
}

#[test]
fn a_layout_that_would_change_the_bytes_is_not_used() {
    mod rounded {
        use gvas_runtime::wire::{Reader, Writer};
        use gvas_runtime::{Result, Wire};

        pub fn read(reader: &mut Reader<'_>) -> Result<u8> {
            Ok(u8::read(reader, ())? & !1)
        }

        pub fn write(value: &u8, writer: &mut Writer<'_>) -> Result<()> {
            value.write(writer, ())
        }
    }
    #[derive(Wire, Fields)]
    struct Lossy {
        #[gvas(with = rounded)]
        number: u8,
    }
    let file = save(&[byte_array("Data", &[3])]);
    let save = only(farm().blob::<Lossy>("Data")).from_bytes(&file).unwrap();
    assert_mentions(&save.misfits()[0], &["Data", "other bytes"]);
    assert_eq!(save.to_bytes().unwrap(), file);
}

#[test]
fn one_part_may_fail_by_itself() {
    #[derive(Wire, Fields)]
    struct Entry {
        #[gvas(slot(size: i32), sized_by = size)]
        crop: OrOpaque<Crop>,
    }
    #[derive(Wire, Fields)]
    struct Ledger {
        entries: Vec<Entry>,
    }
    let file =
        |kind: &str| save(&[byte_array("Data", &counted(&[sized(&[1, 2, 3]), sized(&crop(1, kind))]))]);
    let mut save = opened(&only(farm().blob::<Ledger>("Data")), &file("rye"));
    save.set("Data.entries[1].crop.kind", "barley").unwrap();
    assert_eq!((save.undecoded_bytes(), written(&save)), (3, file("barley")));
}

#[test]
fn a_pack_leaves_other_games_alone() {
    let pack = Pack::new("Other").claims_class("/Script/Other.").structure::<Crop>("Crop");
    let save = opened(&only(pack), &save(&[structure("Best", "Crop", &crop(3, "rye"))]));
    assert_eq!((save.packs().count(), save.undecoded_bytes()), (0, 10));
}

#[test]
fn two_packs_that_claim_one_place_are_both_named() {
    let plots = map("Plots", "Int", "Struct", &[[ints(&[7]), crop(1, "rye")].concat()]);
    let seed = byte_array("Seed", &crop(1, "rye"));
    let ordinary = save(&[plots, seed]);
    type Claim = fn(&'static str) -> Pack;
    let claims: [(Claim, Vec<u8>); 7] = [
        (|name| Pack::new(name).structure::<Crop>("Crop"), ordinary.clone()),
        (|name| Pack::new(name).structure_at::<Crop>("Plots[*].value"), ordinary.clone()),
        (|name| Pack::new(name).blob::<Crop>("Seed"), ordinary.clone()),
        (|name| Pack::new(name).trailer::<Crop>(), ordinary),
        (|name| Pack::new(name).preamble::<Crop>(|_| true), [header(), crop(1, "rye"), body(&[])].concat()),
        (|name| Pack::new(name).file::<Crop>(|_| true, EngineRelease::V4_27), crop(1, "rye")),
        (with_an_envelope, envelope(3, "Ada")),
    ];
    for (claim, file) in claims {
        let both = Codec::new().with(claim("One")).with(claim("Two"));
        let error = both.from_bytes(&file).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Ambiguous);
        assert_mentions(error, &["`One`", "`Two`"]);
        assert_eq!(both.without("One").from_bytes(&file).unwrap().packs().collect::<Vec<_>>(), ["Two"]);
    }
}

#[test]
fn a_mistake_in_a_pack_is_reported_on_opening() {
    mod other {
        #[derive(gvas_runtime::Wire, gvas_runtime::Fields)]
        pub struct Crop {}
    }
    for (codec, causes) in [
        (only(farm().blob::<Crop>("Plots[3].Data")), ["Plots[3].Data", "`Farm`"]),
        (only(farm().blob::<Crop>("A").blob::<other::Crop>("B")), ["two types named `Crop`", "`Farm`"]),
        (only(farm()).with(farm()), ["two packs", "`Farm`"]),
    ] {
        assert_mentions(codec.from_bytes(&save(&[])).unwrap_err(), &causes);
    }
}

#[test]
fn a_misspelt_struct_and_a_wrong_class_are_pointed_out() {
    let file = save(&[structs("Row", "Crop", &[crop(3, "rye")])]);
    let near_misses = |pack: Pack| {
        let codec = only(pack);
        let save = codec.from_bytes(&file).unwrap();
        (save.packs().count(), Vec::from_iter(save.near_misses().iter().map(ToString::to_string)))
    };
    assert_eq!(near_misses(farm().structure::<Crop>("Crop")), (1, vec![]));
    assert_eq!(near_misses(farm().structure::<Crop>("Harvester")), (1, vec![]));
    assert_eq!(
        near_misses(farm().structure::<Crop>("Corp")),
        (1, vec!["the pack `Farm` has a layout for `Corp`, but none for `Crop`".to_owned()])
    );
    let (claims, lines) =
        near_misses(Pack::new("Farm").claims_class("/Script/Other.").structure::<Crop>("Crop"));
    assert_eq!(claims, 0);
    assert_mentions(&lines[0], &["`Crop`", "does not claim", "/Script/Test."]);
}

#[test]
fn a_users_pack_wins_over_a_built_in_one_for_the_same_place() {
    use gvas_codec::palworld::{Generation, HOST, world::World};

    #[derive(Wire, Fields)]
    struct OwnModel {
        first_word: i32,
        #[gvas(rest)]
        others: Vec<u8>,
    }
    let own = Pack::new("Mine")
        .claims_class("/Script/Pal.")
        .blob::<OwnModel>("worldSaveData.MapObjectSaveData[*].Model.RawData");
    let world = World {
        generation: Generation::Current,
        ann: HOST,
        bob: [0xB, 0, 0, 0],
        is_without_ann: false,
        pals_under: HOST,
    };
    let save = opened(&Codec::built_in().with(own), &world.files()[0].1);
    assert_eq!(shown(&save, "worldSaveData.MapObjectSaveData[0].Model.RawData.first_word"), "114");
    assert_eq!(shown(&save, "worldSaveData.MapObjectSaveData[0].ConcreteModel.RawData.grade"), "2");
}
