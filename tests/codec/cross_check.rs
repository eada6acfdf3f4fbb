//! Saves that we write, as the `uesave` crate reads them.

use crate::bytes::*;
use gvas_runtime::property::{Array, History, Map, Set, Text};
use gvas_runtime::structs::*;
use gvas_runtime::{Guid, Property, Value};
use serde_json::{Value as Json, json};

/// Each type, a value, and the scalars that uesave finds. It lists the NUL of a namespace or a sub-path as a 0.
fn samples(has_split_paths: bool) -> Vec<(&'static str, Value, Json)> {
    let (x, y, z, w) = (1.0, 2.5, -3.0, 4.0);
    let (vector, point) = (Vector { x, y, z }, Vector2D { x, y });
    let delegate = || Delegate { object: "/G/A.A".into(), function: "F".into() };
    let multicast = || MulticastDelegate(vec![delegate()]).into();
    let text = History::Base { namespace: "n".into(), key: "k".into(), source: "s".into(), notes: None };
    let asset = if has_split_paths { "A" } else { "" };
    let soft = || SoftObjectPath { path: "/G/A".into(), asset: asset.into(), sub_path: "B".into() }.into();
    let soft_parts = || if has_split_paths { json!(["/G/A", "A", "B", 0]) } else { json!(["/G/A", "B"]) };
    let account = UniqueNetId { size: 8, subsystem: Some("Steam".into()), id: Some("76".into()) };
    let curve_key = RichCurveKey { interp_mode: 1, time: 0.5, leave_tangent: 2.0, ..Default::default() };
    vec![
        ("BoolProperty", true.into(), json!([true])),
        ("ByteProperty", 200_u8.into(), json!([200])),
        ("ByteProperty(E(/G))", Value::Enum("E::A".into()), json!(["E::A"])),
        ("EnumProperty(E(/G))", Value::Enum("E::B".into()), json!(["E::B"])),
        ("Int8Property", (-8_i8).into(), json!([-8])),
        ("Int16Property", (-16_i16).into(), json!([-16])),
        ("IntProperty", (-32).into(), json!([-32])),
        ("Int64Property", i64::MIN.into(), json!([i64::MIN])),
        ("UInt16Property", u16::MAX.into(), json!([u16::MAX])),
        ("UInt32Property", u32::MAX.into(), json!([u32::MAX])),
        ("UInt64Property", u64::MAX.into(), json!([u64::MAX])),
        ("FloatProperty", 1.5_f32.into(), json!([1.5])),
        ("DoubleProperty", 0.1.into(), json!([0.1])),
        ("StrProperty", "Зоя 🎮".into(), json!(["Зоя 🎮"])),
        ("NameProperty", name("Rex"), json!(["Rex"])),
        ("ObjectProperty", Value::Object("/G/A.A".into()), json!(["/G/A.A"])),
        ("TextProperty", Text::from(text).into(), json!([0, "n", 0, "k", "s"])),
        ("TextProperty", Text::invariant("Hi").into(), json!([2, "Hi"])),
        ("SoftObjectProperty", soft(), soft_parts()),
        ("DelegateProperty", delegate().into(), json!(["/G/A.A", "F"])),
        ("MulticastDelegateProperty", multicast(), json!(["/G/A.A", "F"])),
        ("MulticastInlineDelegateProperty", multicast(), json!(["/G/A.A", "F"])),
        ("MulticastSparseDelegateProperty", multicast(), json!(["/G/A.A", "F"])),
        (
            "FieldPathProperty",
            FieldPath { path: vec!["F".into()], owner: "O".into() }.into(),
            json!(["F", "O"]),
        ),
        ("StructProperty(S(/G))", record(7).into(), json!([7])),
        (
            "StructProperty(Guid)",
            Guid::new(1, 2, 3, 4).into(),
            json!(["00000001-0000-0002-0000-000300000004"]),
        ),
        ("StructProperty(DateTime)", DateTime(77).into(), json!([77])),
        ("StructProperty(Timespan)", Timespan(-77).into(), json!([-77])),
        ("StructProperty(Vector)", vector.into(), json!([x, y, z])),
        ("StructProperty(Vector2D)", point.into(), json!([x, y])),
        ("StructProperty(Vector4)", Vector4 { x, y, z, w }.into(), json!([x, y, z, w])),
        ("StructProperty(Quat)", Quat { x, y, z, w }.into(), json!([x, y, z, w])),
        ("StructProperty(Rotator)", Rotator { pitch: x, yaw: y, roll: z }.into(), json!([x, y, z])),
        ("StructProperty(IntPoint)", IntPoint { x: 1, y: -2 }.into(), json!([1, -2])),
        ("StructProperty(IntVector)", IntVector { x: 1, y: -2, z: 3 }.into(), json!([1, -2, 3])),
        (
            "StructProperty(Box)",
            Box3D { min: vector, max: vector, is_valid: true.into() }.into(),
            json!([x, y, z, x, y, z, true]),
        ),
        (
            "StructProperty(Box2D)",
            Box2D { min: point, max: point, is_valid: true.into() }.into(),
            json!([x, y, x, y, true]),
        ),
        ("StructProperty(Color)", Color { b: 1, g: 2, r: 3, a: 4 }.into(), json!([1, 2, 3, 4])),
        (
            "StructProperty(LinearColor)",
            LinearColor { r: 1.0, g: 0.5, b: 0.25, a: 2.0 }.into(),
            json!([1.0, 0.5, 0.25, 2.0]),
        ),
        ("StructProperty(SoftObjectPath)", soft(), soft_parts()),
        (
            "StructProperty(GameplayTagContainer)",
            GameplayTagContainer(vec!["A.B".into()]).into(),
            json!(["A.B"]),
        ),
        ("StructProperty(UniqueNetIdRepl)", account.into(), json!([8, "Steam", "76"])),
        ("StructProperty(RichCurveKey)", curve_key.into(), json!([1, 0, 0, 0.5, 0.0, 0.0, 0.0, 2.0, 0.0])),
        ("ArrayProperty(IntProperty)", Array::from_iter([3, 5]).into(), json!([3, 5])),
        ("ArrayProperty(BoolProperty)", Array::from_iter([true, false]).into(), json!([true, false])),
        ("ArrayProperty(ByteProperty)", Array::from_bytes([3, 5]).into(), json!([3, 5])),
        ("ArrayProperty(StructProperty(Vector))", Array::from_iter([vector]).into(), json!([x, y, z])),
        (
            "ArrayProperty(StructProperty(S(/G)))",
            Array::from_iter([record(7), record(8)]).into(),
            json!([7, 8]),
        ),
        (
            "SetProperty(NameProperty)",
            Set::try_from(vec![name("b"), name("a")]).unwrap().into(),
            json!(["b", "a"]),
        ),
        (
            "MapProperty(StrProperty, StructProperty(S(/G)))",
            Map::try_from(vec![("k".into(), record(7).into())]).unwrap().into(),
            json!(["k", 7]),
        ),
    ]
}

/// The scalars of a JSON text in order, without the keys, which are that crate's own choice.
fn scalars(text: &str) -> Json {
    let (mut found, mut rest) = (Vec::new(), text);
    while let Some(start) = rest.find(|letter| !"[]{},:".contains(letter)) {
        let mut stream = serde_json::Deserializer::from_str(&rest[start..]).into_iter::<Json>();
        let scalar = stream.next().unwrap().unwrap();
        rest = &rest[start + stream.byte_offset()..];
        found.extend(Some(scalar).filter(|scalar| !scalar.is_null() && !rest.starts_with(':')));
    }
    found.into()
}

#[test]
fn uesave_reads_the_same_values() {
    let mut differences = Vec::new();
    for release in [V4_27, V5_1, V5_4] {
        for (ty, value, expected) in samples(release >= V5_1) {
            let bytes =
                save_of(release, [typed(ty, value), Property::new("After", 9).unwrap()]).to_bytes().unwrap();
            let found = uesave::Save::read(&mut &bytes[..]).map(|theirs| {
                let values = theirs.root.properties.0.values();
                values.map(|value| scalars(&serde_json::to_string(value).unwrap())).collect::<Vec<_>>()
            });
            if found.as_deref().ok() != Some(&[expected, json!([9])]) {
                differences.push(format!("{ty} under {release:?}: {found:?}"));
            }
        }
    }
    assert!(differences.is_empty(), "{differences:#?}");
}
