//! The limits hold inside layouts too.

use crate::common::*;
use crate::extension::{Crop, farm, only};
use gvas_codec::bytes::*;
use gvas_codec::games::frames::sized;
use gvas_codec::games::{Game, indexed};
use gvas_runtime::container::Zlib;
use gvas_runtime::{Codec, ErrorKind, Fields, Properties, ReadOptions, Value, Wire};

fn inflating_at_most(bytes: usize) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.limits.inflated_bytes = bytes;
    options
}

#[test]
fn no_wrapper_inflates_past_the_limit() {
    for name in
        ["bus-compressed", "days-gone", "quarry-first", "quarry-later", "astroneer", "remnant-2-profile"]
    {
        let file = Game::named(name).file(&"x".repeat(20_000));
        assert!(Codec::built_in().from_bytes_with(&file, &inflating_at_most(30_000)).is_ok(), "{name}");
        let error = Codec::built_in().from_bytes_with(&file, &inflating_at_most(10_000)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{name}: {error}");
    }
}

#[test]
fn the_streams_of_a_file_share_one_budget() {
    #[derive(Wire, Fields)]
    struct Packed {
        #[gvas(coded = Zlib, rest)]
        numbers: Vec<u16>,
    }
    let blob = list(&[byte_array("Data", &zlib(&[0; 1000]))]);
    let file = save(&[structs("Blobs", "Blob", &vec![blob; 3])]);
    let save = only(farm().blob::<Packed>("Data")).from_bytes_with(&file, &inflating_at_most(2500)).unwrap();
    let misfits: Vec<_> = save.misfits().iter().map(|misfit| (misfit.kind(), misfit.path())).collect();
    assert_eq!(misfits, [(ErrorKind::Limit, "Blobs[2].Data.numbers".to_owned())]);
    assert_eq!(save.to_bytes().unwrap(), file);
}

#[test]
fn eight_layouts_may_lie_inside_each_other() {
    #[derive(Wire, Fields)]
    struct Doll {
        #[gvas(slot(size: i32), sized_by = size, flatten)]
        inside: Properties,
    }
    let file = |depth: usize| {
        save(&[(0..depth).fold(int("Core", 1), |inner, _| byte_array("Doll", &sized(&list(&[inner]))))])
    };
    let codec = only(farm().blob::<Doll>("Doll"));
    assert_eq!(shown(&opened(&codec, &file(8)), &format!("{}Core", "Doll.".repeat(8))), "1");

    let save = codec.from_bytes(&file(500)).unwrap();
    assert_mentions(&save.misfits()[0], &["limit of 8"]);
    assert_eq!(save.to_bytes().unwrap(), file(500));
}

#[test]
fn a_recursive_layout_stops_at_the_depth() {
    #[derive(Wire, Fields)]
    struct Tree {
        branches: Vec<Tree>,
    }
    let file = |depth: usize| save(&[byte_array("Tree", &[ints(&[1]).repeat(depth), ints(&[0])].concat())]);
    let codec = only(farm().blob::<Tree>("Tree"));
    let run = move || {
        opened(&codec, &file(100));
        for depth in [120, 130, 200, 250, 260] {
            let save = codec.from_bytes(&file(depth)).unwrap();
            assert!(through_json(&codec, &save).to_bytes().unwrap() == file(depth), "{depth}");
        }
        assert_eq!(codec.from_bytes(&file(100_000)).unwrap().misfits()[0].kind(), ErrorKind::Limit);
    };
    // An unoptimized build has large frames.
    std::thread::Builder::new().stack_size(16 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_hundred_misfits_are_kept() {
    let file = save(&[structs("Rows", "Row", &vec![list(&[byte_array("Seed", &[1])]); 150])]);
    assert_eq!(only(farm().blob::<Crop>("Seed")).from_bytes(&file).unwrap().misfits().len(), 100);
}

#[test]
fn a_name_has_at_most_1024_bytes() {
    let file = |length: usize| indexed::seal_astroneer(&indexed::astroneer_world("axe", &"n".repeat(length)));
    let mut save = opened(&Codec::built_in(), &file(1024));
    save.set("trailer.objects[1].data.Kind", Value::Name("m".repeat(1025).into())).unwrap();
    assert_eq!(save.to_bytes().unwrap_err().kind(), ErrorKind::Limit);
    assert_mentions(&Codec::built_in().from_bytes(&file(1025)).unwrap().misfits()[0], &["limit of 1024"]);
}

#[test]
fn a_field_has_at_most_three_containers_inside_each_other() {
    #[derive(Wire, Fields)]
    struct Three {
        cells: Vec<Vec<Vec<u16>>>,
    }
    #[derive(Wire, Fields)]
    struct Four {
        cells: Vec<Vec<Vec<Vec<u16>>>>,
    }
    let file = save(&[byte_array("Grid", &ints(&[0]))]);
    assert_eq!(shown(&opened(&only(farm().blob::<Three>("Grid")), &file), "Grid.cells"), "[]");
    assert_mentions(
        &only(farm().blob::<Four>("Grid")).from_bytes(&file).unwrap().misfits()[0],
        &["nest too deeply"],
    );
}
