//! Byte vectors for each property type, in a tag and in every container, and for the tag's gates.

use crate::bytes::*;
use gvas_runtime::property::{Array, InstancedStruct, Map, Set, Tag, Text};
use gvas_runtime::structs::{Delegate, FieldPath, MulticastDelegate, SoftObjectPath, Vector};
use gvas_runtime::{ErrorKind, Guid, Properties, Property, Value, wire};

const ZERO_GUID: &str = "00000000 00000000 00000000 00000000";
const GUID: &str = "01000000 02000000 03000000 04000000";
/// `record(7)` under classic tags, and under complete ones.
const CLASSIC_RECORD: &str = "'N' 'IntProperty' 04000000 00000000 00 07000000 'None'";
const COMPLETE_RECORD: &str = "'N' 'IntProperty' 00000000 04000000 00 07000000 'None'";

/// The types whose tags have nothing but their name, with bytes that are the same in 5.1 and 5.4.
fn plain_types() -> Vec<(&'static str, &'static str, Value)> {
    let object = || Value::Object("/G/A.A".into());
    let soft = || SoftObjectPath { path: "/G/A".into(), asset: "A".into(), sub_path: "B".into() }.into();
    let delegate = || Delegate { object: "/G/A.A".into(), function: "F".into() };
    let multicast = || MulticastDelegate(vec![delegate()]).into();
    vec![
        ("Int8Property", "FE", Value::Int8(-2)),
        ("Int16Property", "FEFF", Value::Int16(-2)),
        ("IntProperty", "FEFFFFFF", Value::Int(-2)),
        ("Int64Property", "FEFFFFFF FFFFFFFF", Value::Int64(-2)),
        ("UInt16Property", "01FF", Value::UInt16(0xFF01)),
        ("UInt32Property", "010203FF", Value::UInt32(0xFF03_0201)),
        ("UInt64Property", "01020304 050607FF", Value::UInt64(0xFF07_0605_0403_0201)),
        ("FloatProperty", "0000C03F", Value::Float(1.5)),
        ("DoubleProperty", "00000000 0000F83F", Value::Double(1.5)),
        ("StrProperty", "03000000 486900", "Hi".into()),
        ("NameProperty", "'Door_3'", name("Door_3")),
        ("Utf8StrProperty", "02000000 C3A9", Value::Utf8Str("é".into())),
        ("AnsiStrProperty", "01000000 E9", Value::AnsiStr("é".into())),
        ("TextProperty", "02000000 FF 01000000 'Hi'", Text::invariant("Hi").into()),
        ("ObjectProperty", "'/G/A.A'", object()),
        ("ClassProperty", "'/G/A.A'", object()),
        ("WeakObjectProperty", "'/G/A.A'", object()),
        ("InterfaceProperty", "'/G/A.A'", object()),
        ("AssetObjectProperty", "'/G/A.A'", object()),
        ("AssetClassProperty", "'/G/A.A'", object()),
        ("LazyObjectProperty", GUID, Guid::new(1, 2, 3, 4).into()),
        ("LazyObjectProperty", "'/G/A.A'", object()),
        ("SoftObjectProperty", "'/G/A' 'A' 'B'", soft()),
        ("SoftClassProperty", "'/G/A' 'A' 'B'", soft()),
        ("DelegateProperty", "'/G/A.A' 'F'", delegate().into()),
        ("MulticastDelegateProperty", "01000000 '/G/A.A' 'F'", multicast()),
        ("MulticastInlineDelegateProperty", "01000000 '/G/A.A' 'F'", multicast()),
        ("MulticastSparseDelegateProperty", "01000000 '/G/A.A' 'F'", multicast()),
        (
            "FieldPathProperty",
            "01000000 'F' 'O'",
            FieldPath { path: vec!["F".into()], owner: "O".into() }.into(),
        ),
    ]
}

#[test]
fn each_plain_type_in_a_tag() {
    for (ty, bytes, value) in plain_types() {
        property_both_ways(&stock(V5_1), &classic(ty, "", &hex(bytes)), typed(ty, value.clone()));
        property_both_ways(
            &stock(V5_4),
            &complete(&format!("'{ty}' 00000000"), 0, &hex(bytes)),
            typed(ty, value),
        );
    }
}

#[test]
fn each_type_in_each_container() {
    let only_here = [("BoolProperty", "01", true.into()), ("ByteProperty", "C8", Value::Byte(200))];
    for (ty, one, value) in plain_types().into_iter().chain(only_here) {
        let set = Set::try_from(vec![value.clone()]).unwrap();
        let map = Map::try_from(vec![(value.clone(), value.clone())]).unwrap();
        for (outer, sides, bytes, value) in [
            ("ArrayProperty", 1, format!("02000000 {one} {one}"), Array::from(vec![value.clone(); 2]).into()),
            ("SetProperty", 1, format!("00000000 01000000 {one}"), set.into()),
            ("MapProperty", 2, format!("00000000 01000000 {one} {one}"), map.into()),
            ("OptionalProperty", 1, format!("01000000 {one}"), Value::Optional(Some(value.into()))),
            ("OptionalProperty", 1, "00000000".to_owned(), Value::Optional(None)),
        ] {
            let property = typed(&format!("{outer}({})", vec![ty; sides].join(",")), value);
            let tree = format!("'{outer}' 0{sides}000000 {}", format!("'{ty}' 00000000").repeat(sides));
            let extras = format!("'{ty}'").repeat(sides);
            property_both_ways(&stock(V5_1), &classic(outer, &extras, &hex(&bytes)), property.clone());
            property_both_ways(&stock(V5_4), &complete(&tree, 0, &hex(&bytes)), property);
        }
    }
}

#[test]
fn bools_bytes_and_enums() {
    let (old, new, hard) = (stock(V4_27), stock(V5_4), || Value::Enum("E::Hard".into()));
    for truth in [false, true] {
        let property = || typed("BoolProperty", truth);
        property_both_ways(&old, &classic("BoolProperty", if truth { "01" } else { "00" }, &[]), property());
        property_both_ways(&new, &complete("'BoolProperty' 00000000", u8::from(truth) << 4, &[]), property());
    }
    let (named, bytes) = ("'E' 01000000 '/G' 00000000", hex("'E::Hard'"));
    for (ty, value, classic, complete) in [
        (
            "ByteProperty",
            9_u8.into(),
            classic("ByteProperty", "'None'", &[9]),
            complete("'ByteProperty' 00000000", 0, &[9]),
        ),
        (
            "ByteProperty(E(/G))",
            hard(),
            classic("ByteProperty", "'E'", &bytes),
            complete(&format!("'ByteProperty' 01000000 {named}"), 0, &bytes),
        ),
        (
            "EnumProperty(E(/G))",
            hard(),
            classic("EnumProperty", "'E'", &bytes),
            complete(&format!("'EnumProperty' 02000000 {named} 'ByteProperty' 00000000"), 0, &bytes),
        ),
    ] {
        property_both_ways(&old, &classic, typed(ty, value.clone()));
        property_both_ways(&new, &complete, typed(ty, value));
    }
    property_both_ways(&old, &classic("ByteProperty", "'E'", &[9]), typed("ByteProperty(E)", 9_u8));
    let names = classic("ArrayProperty", "'ByteProperty'", &hex("01000000 'E::Hard'"));
    property_both_ways(&old, &names, typed("ArrayProperty(ByteProperty)", Array::from(vec![hard()])));
}

#[test]
fn the_apple_and_banana_set() {
    let bytes = b"\x02\0\0\0S\0\x0C\0\0\0SetProperty\0\x1D\0\0\0\0\0\0\0\x0D\0\0\0NameProperty\0\0\
                  \0\0\0\0\x02\0\0\0\x06\0\0\0Apple\0\x07\0\0\0Banana\0";
    let mut set = Set::try_from(vec![name("Apple"), name("Banana")]).unwrap();
    assert_eq!(set.insert(name("apple")).unwrap_err().kind(), ErrorKind::Duplicate);
    property_both_ways(&stock(V4_27), bytes, Property::new("S", set).unwrap());
}

#[track_caller]
fn kept(versions: &gvas_runtime::Versions, bytes: &[u8]) -> Property {
    let bytes = [bytes, NONE].concat();
    let read: Properties = wire::from_bytes(&bytes, versions).unwrap();
    assert_eq!(wire::to_bytes(&read, versions).unwrap(), bytes);
    read.iter().next().unwrap().clone()
}

#[test]
fn removed_entries_and_duplicates_are_kept() {
    let old = stock(V4_27);
    let set = kept(&old, &classic("SetProperty", "'Int8Property'", &hex("01000000 09 03000000 02 01 02")));
    let set = set.value().as_set().unwrap();
    assert_eq!(set.removed().map(|one| one.as_i64().unwrap()).collect::<Vec<_>>(), [9]);
    assert_eq!(set.iter().map(|one| one.as_i64().unwrap()).collect::<Vec<_>>(), [2, 1, 2]);
    for (removed, count) in [("01000000 09", 1), ("FFFFFFFF", 0)] {
        let body = hex(&format!("{removed} 02000000 01 'a' 01 'b'"));
        let mut map = kept(&old, &classic("MapProperty", "'Int8Property' 'StrProperty'", &body))
            .value()
            .as_map()
            .unwrap()
            .clone();
        assert_eq!(map.removed().count(), count);
        assert_eq!(map.iter().map(|(_, value)| value.as_str().unwrap()).collect::<String>(), "ab");
        assert_eq!(map.insert(1_i8, "c").unwrap_err().kind(), ErrorKind::Duplicate);
    }
}

#[test]
fn both_sides_of_each_classic_tag_gate() {
    let at = |ue4, bytes: &str, property| {
        property_both_ways(&with_objects(V4_27, ue4, None).versions(), &hex(bytes), property)
    };
    let empty = || typed("StructProperty(S)", Properties::new());
    at(440, "'P' 'StructProperty' 09000000 00000000 'S' 'None'", empty());
    at(441, &format!("'P' 'StructProperty' 09000000 00000000 'S' {ZERO_GUID} 'None'"), empty());

    let structs = || typed("ArrayProperty(StructProperty(S))", Array::from_iter([Properties::new()]));
    let inner = format!("'P' 'StructProperty' 09000000 00000000 'S' {ZERO_GUID}");
    at(499, "'P' 'ArrayProperty' 0D000000 00000000 'StructProperty' 01000000 'None'", structs());
    at(
        500,
        &format!("'P' 'ArrayProperty' 44000000 00000000 'StructProperty' 01000000 {inner} 'None'"),
        structs(),
    );

    at(502, "'P' 'IntProperty' 04000000 00000000 07000000", typed("IntProperty", 7));
    at(503, "'P' 'IntProperty' 04000000 00000000 00 07000000", typed("IntProperty", 7));

    // Before its gate a container does not name its contents, so they stay opaque.
    for (gate, ty, extras, guid, body) in [
        (282, "ArrayProperty", "'IntProperty'", "", "02000000 07000000 08000000"),
        (509, "SetProperty", "'IntProperty'", "00", "00000000 01000000 07000000"),
        (509, "MapProperty", "'Int16Property' 'Int16Property'", "00", "00000000 01000000 0700 0800"),
    ] {
        for (ue4, extras, opaque) in [(gate - 1, "", 12), (gate, extras, 0)] {
            let bytes = hex(&format!("'P' '{ty}' 0C000000 00000000 {extras} {guid} {body}"));
            let property = kept(&with_objects(V4_27, ue4, None).versions(), &bytes);
            assert_eq!(Properties::from_iter([property]).census().opaque_bytes, opaque, "{ty} at {ue4}");
        }
    }
}

#[test]
fn both_sides_of_each_ue5_tag_gate() {
    let third = || Property::with_tag(Tag::new("P", "IntProperty".parse().unwrap()).with_index(2), 7);
    for (ue5, bytes) in [
        (1010, "'P' 'IntProperty' 04000000 02000000 00 07000000"),
        (1011, "'P' 'IntProperty' 04000000 02000000 00 00 07000000"),
        (1012, "'P' 'IntProperty' 00000000 04000000 01 02000000 07000000"),
    ] {
        property_both_ways(&with_objects(V5_4, 522, Some(ue5)).versions(), &hex(bytes), third());
    }
}

#[test]
fn optional_parts_of_a_tag_are_kept() {
    let guid = Some(Guid::new(1, 2, 3, 4));
    for (release, middle, guid) in [
        (V4_27, format!("04000000 00000000 01 {GUID}"), guid),
        (V4_27, format!("04000000 00000000 01 {ZERO_GUID}"), Some(Guid::ZERO)),
        (V5_4, format!("00000000 04000000 07 00000000 {GUID} 02 05 00000000"), guid),
        (V5_4, "00000000 04000000 C0".to_owned(), None),
    ] {
        let property = kept(&stock(release), &hex(&format!("'P' 'IntProperty' {middle} 07000000")));
        assert_eq!((property.tag().guid(), property.value()), (guid, &Value::Int(7)));
    }
    assert_eq!(kept(&stock(V4_27), &classic("BoolProperty", "7F", &[])).value().as_bool(), Some(true));
}

#[test]
fn structs_and_arrays_of_them() {
    let ty = "StructProperty(S(/G), 00000001-0000-0002-0000-000300000004)";
    let tree = "'StructProperty' 02000000 'S' 01000000 '/G' 00000000 '00000001-0000-0002-0000-000300000004' 00000000";
    let tagged = |value: &[u8]| classic("StructProperty", &format!("'S' {GUID}"), value);
    property_both_ways(&stock(V4_27), &tagged(&hex(CLASSIC_RECORD)), typed(ty, record(7)));
    property_both_ways(&stock(V5_4), &complete(tree, 0, &hex(COMPLETE_RECORD)), typed(ty, record(7)));
    for count in [0, 2] {
        let array = || typed(&format!("ArrayProperty({ty})"), Array::from_iter(vec![record(7); count]));
        let old = [&length(count)[..], &tagged(&hex(CLASSIC_RECORD).repeat(count))].concat();
        let new = [&length(count)[..], &hex(COMPLETE_RECORD).repeat(count)].concat();
        property_both_ways(&stock(V4_27), &classic("ArrayProperty", "'StructProperty'", &old), array());
        property_both_ways(
            &stock(V5_4),
            &complete(&format!("'ArrayProperty' 01000000 {tree}"), 0, &new),
            array(),
        );
    }
}

#[test]
fn struct_types_that_a_classic_map_leaves_unsaid_are_inferred() {
    let vector = Vector { x: 1.0, y: 2.0, z: 3.0 };
    for (bytes, key, is_a_guess) in [
        (CLASSIC_RECORD, Value::from(record(7)), false),
        (GUID, Guid::new(1, 2, 3, 4).into(), true),
        ("0000803F 00000040 00004040", vector.into(), true),
    ] {
        let body = hex(&format!("00000000 01000000 {bytes} {CLASSIC_RECORD}"));
        let map = kept(&stock(V4_27), &classic("MapProperty", "'StructProperty' 'StructProperty'", &body));
        assert_eq!(map.value().as_map().unwrap().get(&key), Some(&record(7).into()));
        assert_eq!(map.tag().is_inferred(), is_a_guess);
    }
}

#[test]
fn an_instanced_struct_has_a_version_byte_before_its_gate() {
    let property =
        || typed("StructProperty(InstancedStruct)", InstancedStruct::new("/Script/G.S", record(7)));
    let bytes = |head: &str| {
        classic_struct("InstancedStruct", &hex(&format!("{head} '/Script/G.S' 2C000000 {CLASSIC_RECORD}")))
    };
    property_both_ways(&stock(V5_2), &bytes("00"), property());
    property_both_ways(&stock(V5_3), &bytes(""), property());
    assert_eq!(kept(&stock(V5_2), &bytes("ABABABAB 01")).value().as_properties(), Some(&record(7)));
}

#[test]
fn a_value_that_its_tag_does_not_describe_is_refused() {
    for property in [
        typed("IntProperty", "seven"),
        typed("IntProperty", true),
        typed("BoolProperty", 1),
        typed("ArrayProperty(IntProperty)", Array::from_iter([1.5_f32])),
        typed("StructProperty(Guid)", Vector::default()),
        Property::new("None", 1).unwrap(),
    ] {
        for release in [V4_27, V5_4] {
            let error = save_of(release, [property.clone()]).to_bytes().expect_err(&format!("{property:?}"));
            assert_eq!(error.kind(), ErrorKind::Mismatch, "{error}");
            assert!(error.path().starts_with(property.name()), "{error}");
        }
    }
}
