//! Byte vectors for each native struct.

use crate::bytes::*;
use gvas_runtime::structs::*;
use gvas_runtime::version::{FFortniteMainBranchObjectVersion as Fortnite, FReleaseObjectVersion as Release};
use gvas_runtime::wire::Bool32;
use gvas_runtime::{CustomVersion, FString, Guid, Header, Properties, Value, wire};

/// The numbers 1 to 16 at each width.
const F32: &str = "0000803F 00000040 00004040 00008040 0000A040 0000C040 0000E040 00000041 \
                   00001041 00002041 00003041 00004041 00005041 00006041 00007041 00008041";
const F64: &str = "000000000000F03F 0000000000000040 0000000000000840 0000000000001040 \
                   0000000000001440 0000000000001840 0000000000001C40 0000000000002040 \
                   0000000000002240 0000000000002440 0000000000002640 0000000000002840 \
                   0000000000002A40 0000000000002C40 0000000000002E40 0000000000003040";

fn first(count: usize, numbers: &str) -> String {
    numbers.split_whitespace().take(count).collect()
}

#[track_caller]
fn check(
    releases: &[gvas_runtime::version::EngineRelease],
    names: &str,
    bytes: &str,
    value: impl Into<Value>,
) {
    let (bytes, value) = (hex(bytes), value.into());
    for name in names.split_whitespace() {
        let tree = format!("'StructProperty' 01000000 '{name}' 01000000 '/Script/M' 00000000");
        for &release in releases {
            let tagged =
                if release < V5_4 { classic_struct(name, &bytes) } else { complete(&tree, 0x08, &bytes) };
            let property = typed(&format!("StructProperty({name}(/Script/M))"), value.clone());
            property_both_ways(&stock(release), &tagged, property);
        }
    }
}

#[track_caller]
fn always(names: &str, bytes: &str, value: impl Into<Value>) {
    check(&[V4_27, V5_0, V5_4], names, bytes, value);
}

#[test]
fn coordinates_at_both_widths() {
    let vector = |x| Vector { x, y: x + 1.0, z: x + 2.0 };
    let point = |x| Vector2D { x, y: x + 1.0 };
    let (x, y, z, w) = (1.0, 2.0, 3.0, 4.0);
    let rows = [1.0, 5.0, 9.0, 13.0].map(|x| [x, x + 1.0, x + 2.0, x + 3.0]);
    let transform = Transform { rotation: Quat { x, y, z, w }, translation: vector(5.0), scale: vector(8.0) };
    // The names whose width follows the version, those always f32, and those always f64.
    for (by_version, narrow, wide, count, tail, value) in [
        ("Vector", "Vector3f", "Vector3d", 3, "", Value::from(vector(1.0))),
        ("Vector_NetQuantize Vector_NetQuantize10", "", "", 3, "", vector(1.0).into()),
        ("Vector_NetQuantize100 Vector_NetQuantizeNormal", "", "", 3, "", vector(1.0).into()),
        ("Vector2D", "Vector2f DeprecateSlateVector2D", "", 2, "", point(1.0).into()),
        ("Vector4", "Vector4f", "Vector4d", 4, "", Vector4 { x, y, z, w }.into()),
        ("Rotator", "Rotator3f", "Rotator3d", 3, "", Rotator { pitch: x, yaw: y, roll: z }.into()),
        ("Quat", "Quat4f", "Quat4d", 4, "", Quat { x, y, z, w }.into()),
        ("Plane", "Plane4f", "Plane4d", 4, "", Plane { x, y, z, w }.into()),
        ("Matrix", "Matrix44f", "Matrix44d", 16, "", Matrix { rows }.into()),
        (
            "Box",
            "Box3f",
            "Box3d",
            6,
            "01",
            Box3D { min: vector(1.0), max: vector(4.0), is_valid: true.into() }.into(),
        ),
        (
            "Box2D",
            "Box2f",
            "",
            4,
            "01",
            Box2D { min: point(1.0), max: point(3.0), is_valid: true.into() }.into(),
        ),
        ("Sphere", "Sphere3f", "Sphere3d", 4, "", Sphere { center: vector(1.0), radius: w }.into()),
        ("TwoVectors", "", "", 6, "", TwoVectors { v1: vector(1.0), v2: vector(4.0) }.into()),
        ("", "Transform3f", "", 10, "", transform.into()),
    ] {
        let (floats, doubles) = (first(count, F32) + tail, first(count, F64) + tail);
        check(&[V4_27], by_version, &floats, value.clone());
        check(&[V5_0, V5_4], by_version, &doubles, value.clone());
        always(narrow, &floats, value.clone());
        always(wide, &doubles, value);
    }
}

#[test]
fn the_width_changes_at_its_gate_unless_the_size_says_otherwise() {
    let vector = Vector { x: 1.0, y: 2.0, z: 3.0 };
    both_ways(&with_objects(V5_0, 522, Some(1003)).versions(), &first(3, F32), vector);
    both_ways(&with_objects(V5_0, 522, Some(1004)).versions(), &first(3, F64), vector);
    for (release, numbers) in [(V4_27, F64), (V5_1, F32)] {
        let bytes = [&classic_struct("Vector", &hex(&first(3, numbers))), NONE].concat();
        let read: Properties = wire::from_bytes(&bytes, &stock(release)).unwrap();
        assert_eq!(*read.get("P").unwrap(), vector.into());
        assert_eq!(wire::to_bytes(&read, &stock(release)).unwrap(), bytes);
    }
}

#[test]
fn integer_vectors() {
    macro_rules! family {
        ($ty:ty, $x:expr, $numbers:expr; $two:literal, $three:literal, $four:literal) => {
            let (x, y, z, w) = ($x, 2, 3, 4);
            always($two, &first(2, $numbers), IntPoint::<$ty> { x, y });
            always($three, &first(3, $numbers), IntVector::<$ty> { x, y, z });
            always($four, &first(4, $numbers), IntVector4::<$ty> { x, y, z, w });
        };
    }
    let short = "FFFFFFFF 02000000 03000000 04000000";
    let long = "FFFFFFFFFFFFFFFF 0200000000000000 0300000000000000 0400000000000000";
    family!(i32, -1, short; "IntPoint Int32Point IntVector2 Int32Vector2", "IntVector Int32Vector", "IntVector4 Int32Vector4");
    family!(u32, u32::MAX, short; "UintPoint Uint32Point UintVector2", "UintVector", "UintVector4");
    family!(i64, -1, long; "Int64Point Int64Vector2", "Int64Vector", "Int64Vector4");
    family!(u64, u64::MAX, long; "Uint64Point Uint64Vector2", "Uint64Vector", "Uint64Vector4");
}

#[test]
fn colours_times_and_curves() {
    always(
        "Guid",
        "ED68B0E4 E94294F4 0BDA31A2 41BB462E",
        "e4b068ed-f494-42e9-a231-da0b2e46bb41".parse::<Guid>().unwrap(),
    );
    always("Color", "01 02 03 04", Color { b: 1, g: 2, r: 3, a: 4 });
    always("LinearColor", &first(4, F32), LinearColor { r: 1.0, g: 2.0, b: 3.0, a: 4.0 });
    always("DateTime", "0080B5F7 F57F9F08", DateTime(621_355_968_000_000_000));
    always("Timespan", "FEFFFFFF FFFFFFFF", Timespan(-2));
    always("FrameNumber", "FEFFFFFF", FrameNumber(-2));
    always("NavAgentSelector", "01000080", NavAgentSelector(0x8000_0001));
    always("KeyHandleMap", "", Empty {});
    always("SimpleCurveKey", &first(2, F32), CurveKey { time: 1.0, value: 2.0_f32 });
    always("NameCurveKey StringCurveKey", "0000803F 'A'", CurveKey { time: 1.0, value: FString::from("A") });
    let key = RichCurveKey {
        interp_mode: 1,
        tangent_mode: 2,
        tangent_weight_mode: 3,
        time: 1.0,
        value: 2.0,
        arrive_tangent: 3.0,
        arrive_tangent_weight: 4.0,
        leave_tangent: 5.0,
        leave_tangent_weight: 6.0,
    };
    let bytes = format!("01 02 03 {}", first(6, F32));
    always("RichCurveKey", &bytes, key);
    let first_native = hex(&format!("'P' 'StructProperty' 1B000000 00000000 'RichCurveKey' {bytes}"));
    property_both_ways(
        &with_objects(V4_7, 366, None).versions(),
        &first_native,
        typed("StructProperty(RichCurveKey)", key),
    );
}

#[test]
fn a_native_name_may_hold_a_list() {
    for (ue4, name) in [(365, "RichCurveKey"), (434, "Vector"), (434, "TopLevelAssetPath")] {
        let bytes = hex(&format!(
            "'P' 'StructProperty' 2B000000 00000000 '{name}' 'N' 'IntProperty' 04000000 00000000 07000000 'None' 'None'"
        ));
        let versions = with_objects(V4_7, ue4, None).versions();
        let read: Properties = wire::from_bytes(&bytes, &versions).unwrap();
        assert_eq!(*read.get("P").unwrap(), record(7).into(), "{name}");
        assert_eq!(wire::to_bytes(&read, &versions).unwrap(), bytes);
    }
}

#[test]
fn tags_accounts_and_settings() {
    always(
        "GameplayTagContainer",
        "02000000 'A.B' 'C'",
        GameplayTagContainer(vec!["A.B".into(), "C".into()]),
    );
    always(
        "TopLevelAssetPath",
        "'/G/A' 'A'",
        TopLevelAssetPath { package: "/G/A".into(), asset: "A".into() },
    );
    always("UniqueNetIdRepl", "00000000", UniqueNetId::default());
    let account = UniqueNetId { size: 8, subsystem: Some("Steam".into()), id: Some("76".into()) };
    always("UniqueNetIdRepl", "08000000 'Steam' '76'", account);

    fn cooked<T>(default: T) -> PerPlatform<T> {
        PerPlatform { cooked: true.into(), default, overrides: None }
    }
    always("PerPlatformFloat", "01000000 0000803F", cooked(1.0_f32));
    always("PerPlatformBool", "01000000 01000000", cooked(Bool32(1)));
    always(
        "PerPlatformFrameRate",
        "01000000 1E000000 01000000",
        cooked(FrameRate { numerator: 30, denominator: 1 }),
    );
    let overrides = Some(vec![Override { key: "IOS".into(), value: 2 }]);
    always(
        "PerPlatformInt",
        "00000000 07000000 01000000 'IOS' 02000000",
        PerPlatform { cooked: false.into(), default: 7, overrides },
    );

    fn by_level<T>(default: T, value: T) -> PerQualityLevel<T> {
        PerQualityLevel { cooked: true.into(), default, overrides: vec![Override { key: 3, value }] }
    }
    always("PerQualityLevelInt", "01000000 07000000 01000000 03000000 02000000", by_level(7, 2));
    always("PerQualityLevelFloat", "01000000 0000803F 01000000 03000000 00000040", by_level(1.0_f32, 2.0));
}

#[test]
fn both_sides_of_each_soft_path_gate() {
    let path = |path: &str, asset: &str, sub: &str| SoftObjectPath {
        path: path.into(),
        asset: asset.into(),
        sub_path: sub.into(),
    };
    let at = |ue4, ue5| with_objects(V5_1, ue4, ue5).versions();
    both_ways(&at(513, None), "'/G/A.A'", path("/G/A.A", "", ""));
    both_ways(&at(514, None), "'/G/A.A' 'B'", path("/G/A.A", "", "B"));
    both_ways(&at(522, Some(1006)), "'/G/A.A' 'B'", path("/G/A.A", "", "B"));
    both_ways(&at(522, Some(1007)), "'/G/A' 'A' 'B'", path("/G/A", "A", "B"));
    let fortnite = |number| stock(V5_5).with_custom([(Fortnite::GUID, number)]);
    both_ways(&fortnite(191), "'/G/A' 'A' FEFFFFFF E9000000", path("/G/A", "A", "é"));
    both_ways(&fortnite(192), "'/G/A' 'A' 02000000 C3A9", path("/G/A", "A", "é"));
    assert!(write_error(&path("/G/A", "A", ""), &stock(V5_0)).contains("in asset: needs Ue5::"));

    let names = "SoftObjectPath SoftClassPath StringAssetReference StringClassReference";
    check(&[V5_1, V5_4], names, "'/G/A' 'A' 'B'", path("/G/A", "A", "B"));
    assert_eq!(path("/G/A", "A", "B").to_string(), "/G/A.A:B");
}

#[test]
fn either_stream_gives_a_field_path_its_owner() {
    let at = |release, fortnite| {
        Header::for_release(V4_27)
            .versions()
            .with_custom([(Release::GUID, release), (Fortnite::GUID, fortnite)])
    };
    let path = |owner: &str| FieldPath { path: vec!["F".into()], owner: owner.into() };
    both_ways(&at(29, 32), "01000000 'F'", path(""));
    both_ways(&at(30, 32), "01000000 'F' 'O'", path("O"));
    both_ways(&at(29, 33), "01000000 'F' 'O'", path("O"));
}
