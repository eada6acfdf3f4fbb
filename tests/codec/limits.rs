//! Deep and huge claims. These run on the test harness's own threads, with their default stack.

use crate::bytes::*;
use gvas_runtime::property::{Array, History, Map, PropertyType, Tag, Text};
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{ErrorKind, Limits, Properties, Property, ReadOptions, Save, Value};

const STRUCT: &str = "StructProperty(S(/G))";

type Nest = fn(Properties) -> Property;

const NESTS: [(&str, Nest); 3] = [
    ("P.", |inner| typed(STRUCT, inner)),
    ("P[0].", |inner| typed(&format!("ArrayProperty({STRUCT})"), Array::from_iter([inner]))),
    ("P[0].value.", |inner| {
        typed(
            &format!("MapProperty(IntProperty, {STRUCT})"),
            Map::try_from(vec![(1.into(), inner.into())]).unwrap(),
        )
    }),
];

fn nested(release: EngineRelease, nest: Nest, levels: usize) -> Save {
    let mut save = save_of(release, []);
    *save.properties_mut() = (0..levels).fold(record(7), |inner, _| Properties::from_iter([nest(inner)]));
    save
}

#[track_caller]
fn assert_limit<T>(outcome: gvas_runtime::Result<T>) {
    let error = outcome.err().expect("an error");
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
}

#[test]
fn sixty_levels_work() {
    for (step, nest) in NESTS {
        for release in [V4_27, V5_4] {
            let save = Save::from_bytes(&nested(release, nest, 60).to_bytes().unwrap()).unwrap();
            assert_eq!(save.get(&(step.repeat(60) + "N")).unwrap().as_i64(), Some(7));
        }
    }
}

#[test]
fn the_deepest_tree_that_is_written_can_be_read_printed_and_dropped() {
    for (_, nest) in NESTS {
        for release in [V4_27, V5_4] {
            let levels: Vec<_> = (0..=Limits::default().depth).collect();
            let too_deep = levels.partition_point(|&levels| nested(release, nest, levels).to_bytes().is_ok());
            assert_limit(nested(release, nest, too_deep).to_bytes());

            let deepest = nested(release, nest, too_deep - 1);
            let read = Save::from_bytes(&deepest.to_bytes().unwrap()).unwrap();
            assert!(read.clone().properties() == deepest.properties());
            assert!(format!("{read:?}").contains("Int(7)"));
            assert_eq!(read.census().properties, too_deep);
        }
    }
}

/// Properties inside one another. `head` gives the bytes before a list of a given size.
fn onion(levels: usize, head: impl Fn(usize) -> Vec<u8>) -> Vec<u8> {
    let step = head(0).len() + NONE.len();
    let heads = (0..levels).rev().flat_map(|inside| head(inside * step + NONE.len()));
    heads.chain(NONE.repeat(levels)).collect()
}

#[test]
fn a_file_far_past_the_depth_limit_is_refused() {
    let tag = |tag: &str, size: usize, rest: &str| [&hex(tag)[..], &length(size), &hex(rest)].concat();
    let guid = "00".repeat(16);
    let tree = "'StructProperty' 01000000 'S' 01000000 '/G' 00000000";
    let map = "00000000 'IntProperty' 'StructProperty' 00 00000000 01000000 01000000";
    for (release, properties) in [
        (V4_27, onion(5000, |size| tag("'P' 'StructProperty'", size, &format!("00000000 'S' {guid} 00")))),
        (V4_27, onion(5000, |size| tag("'P' 'MapProperty'", size + 12, map))),
        (V5_4, onion(5000, |size| tag(&format!("'P' {tree}"), size, "00"))),
        (
            V5_4,
            onion(5000, |size| tag(&format!("'P' 'ArrayProperty' 01000000 {tree}"), size + 4, "00 01000000")),
        ),
    ] {
        assert_limit(Save::from_bytes(&file(release, &properties)));
    }
}

#[test]
fn type_names_are_bounded() {
    let tree = |levels| "'OptionalProperty' 01000000".repeat(levels) + "'IntProperty' 00000000";
    let read = |levels| Save::from_bytes(&file(V5_4, &complete(&tree(levels), 0, &[0; 4])));
    assert_limit(read(50_000));
    let deep = read(200).unwrap();
    assert!(format!("{deep:?}").contains("IntProperty") && deep.to_bytes().is_ok());

    let leaf = PropertyType::new("IntProperty", []);
    let ty = (0..300).fold(leaf, |inner, _| PropertyType::new("OptionalProperty", [inner]));
    assert_limit(save_of(V5_4, [Property::with_tag(Tag::new("P", ty), Value::Optional(None))]).to_bytes());
    assert!(("A(".repeat(50_000) + "B" + &")".repeat(50_000)).parse::<PropertyType>().is_err());
}

#[test]
fn texts_are_bounded() {
    let read = |levels| {
        let text = "00000000 0A".repeat(levels) + "00000000 FF 00000000" + &"01".repeat(levels);
        Save::from_bytes(&file(V4_27, &classic("TextProperty", "", &hex(&text))))
    };
    assert_limit(read(50_000));
    let deep = read(250).unwrap();
    assert_eq!(format!("{deep:?}").matches("Transform").count(), 250);
    assert!(deep.to_bytes().is_ok());

    let text = (0..300).fold(Text::default(), |inner, _| History::Transform(Box::new(inner), 1).into());
    assert_limit(save_of(V4_27, [typed("TextProperty", text)]).to_bytes());
}

#[test]
fn lowered_limits_apply() {
    let read = |save: Save, change: fn(&mut Limits)| {
        let mut options = ReadOptions::default();
        change(&mut options.limits);
        Save::from_bytes_with(&save.to_bytes().unwrap(), &options)
    };
    assert_limit(read(nested(V5_4, NESTS[0].1, 20), |limits| limits.depth = 10));
    let strings = || save_of(V5_4, [Property::new("P", Array::from_iter(["a"; 5])).unwrap()]);
    assert_limit(read(strings(), |limits| limits.elements = 4));
    assert!(read(strings(), |limits| limits.elements = 5).is_ok());
}

#[test]
fn a_count_that_the_bytes_cannot_hold_allocates_nothing() {
    let empty = "'StructProperty' 01000000 'KeyHandleMap' 01000000 '/Script/Engine' 00000000";
    for element in ["'Int64Property' 00000000", "'StrProperty' 00000000", empty] {
        for count in ["FFFFFF7F", "FFFFFF0F"] {
            let array = complete(&format!("'ArrayProperty' 01000000 {element}"), 0x08, &hex(count));
            match Save::from_bytes(&file(V5_4, &array)) {
                Ok(save) => assert_eq!(save.census().opaque_bytes, 4),
                refused => assert_limit(refused),
            }
        }
    }
}
