//! Byte vectors for each text history, and both sides of each gate in a text.

use crate::bytes::*;
use gvas_runtime::property::{
    Argument, ArgumentData, Array, DataValue, History, LegacyArgument, LegacyText, NamedArgument,
    NumberFormat, NumberOptions, Text,
};
use gvas_runtime::version::{
    FEditorObjectVersion as Editor, FFortniteMainBranchObjectVersion as Fortnite,
    FUE5ReleaseStreamObjectVersion as Ue5Release,
};
use gvas_runtime::{CustomVersion, Versions};

const BASE: &str = "00000000 00 'n' 'k' 's'";
const TICKS: &str = "07000000 00000000";

fn base_with(notes: Option<&str>) -> History {
    History::Base { namespace: "n".into(), key: "k".into(), source: "s".into(), notes: notes.map(Into::into) }
}

fn base() -> Box<Text> {
    Box::new(base_with(None).into())
}

fn number(options: Option<NumberOptions>) -> Box<NumberFormat> {
    Box::new(NumberFormat { value: Argument::Float(1.0), options, culture: "en".into() })
}

fn date(time_zone: &str) -> History {
    History::AsDate { ticks: 7, date_style: 2, time_zone: time_zone.into(), culture: "en".into() }
}

fn with_data(value: DataValue) -> History {
    History::ArgumentFormat(base(), vec![ArgumentData { name: "a".into(), text: None, value: Some(value) }])
}

fn ue4(number: i32) -> Versions {
    with_objects(V4_11, number, None).versions()
}

fn custom<V: CustomVersion>(number: i32) -> Versions {
    stock(V5_4).with_custom([(V::GUID, number)])
}

#[track_caller]
fn check(versions: &Versions, bytes: &str, history: History) {
    both_ways(versions, &format!("00000000 {bytes}"), Text::from(history));
}

#[test]
fn each_history() {
    let check = |bytes: &str, history| check(&stock(V5_4), bytes, history);
    let date_time = |date_style, pattern: Option<&str>| History::AsDateTime {
        ticks: 7,
        date_style,
        time_style: 3,
        pattern: pattern.map(Into::into),
        time_zone: "Z".into(),
        culture: "en".into(),
    };
    let named = NamedArgument { name: "a".into(), value: Argument::Float(1.0) };
    check("FF 00000000", History::None(None));
    check("FF 01000000 00000000", History::None(Some("".into())));
    check("00 'n' 'k' 's'", base_with(None));
    check(&format!("01 {BASE} 01000000 'a' 02 0000803F"), History::NamedFormat(base(), vec![named]));
    check("04 02 0000803F 00000000 'en'", History::AsNumber(number(None)));
    check("05 02 0000803F 00000000 'en'", History::AsPercent(number(None)));
    check("06 'EUR' 02 0000803F 00000000 'en'", History::AsCurrency("EUR".into(), number(None)));
    check(&format!("07 {TICKS} 02 'Z' 'en'"), date("Z"));
    let time = History::AsTime { ticks: 7, time_style: 3, time_zone: "Z".into(), culture: "en".into() };
    check(&format!("08 {TICKS} 03 'Z' 'en'"), time);
    check(&format!("09 {TICKS} 02 03 'Z' 'en'"), date_time(2, None));
    check(&format!("09 {TICKS} 05 03 '%Y' 'Z' 'en'"), date_time(5, Some("%Y")));
    check(&format!("0A {BASE} 01"), History::Transform(base(), 1));
    check("0B 'T' 'k'", History::StringTableEntry { table: "T".into(), key: "k".into() });
    check("0C 'None'", History::TextGenerator { generator: "None".into(), data: None });
    check("0C 'G' 01000000 09", History::TextGenerator { generator: "G".into(), data: Some(vec![9]) });
    for (bytes, argument) in [
        ("00 FEFFFFFF FFFFFFFF", Argument::Int(-2)),
        ("01 FFFFFFFF FFFFFFFF", Argument::UInt(u64::MAX)),
        ("02 0000803F", Argument::Float(1.0)),
        ("03 00000000 0000F03F", Argument::Double(1.0)),
        (&format!("04 {BASE}"), Argument::Text(base())),
        ("05 02000000 00000000", Argument::Gender(2)),
    ] {
        check(&format!("02 {BASE} 01000000 {bytes}"), History::OrderedFormat(base(), vec![argument]));
    }
    for (bytes, value) in [
        ("02 0000803F", DataValue::Float(1.0)),
        ("03 00000000 0000F03F", DataValue::Double(1.0)),
        (&format!("04 {BASE}"), DataValue::Text(base())),
        ("05 02", DataValue::Gender(2)),
    ] {
        check(&format!("03 {BASE} 01000000 'a' {bytes}"), with_data(value));
    }
}

#[test]
fn both_sides_of_each_object_version_gate() {
    let legacy = |namespace: &str, key: &str| {
        let mut text = Text::default();
        text.legacy =
            Some(Box::new(LegacyText { source: "s".into(), namespace: namespace.into(), key: key.into() }));
        text.flags = 8;
        text
    };
    both_ways(&ue4(225), "'s' 08000000", legacy("", ""));
    both_ways(&ue4(226), "'s' 'n' 'k' 08000000", legacy("n", "k"));
    both_ways(&ue4(367), "'s' 'n' 'k' 08000000", legacy("n", "k"));
    both_ways(&ue4(368), BASE, *base());

    check(&ue4(388), "06 02 0000803F 00000000 'en'", History::AsCurrency("".into(), number(None)));
    check(&ue4(389), "06 'EUR' 02 0000803F 00000000 'en'", History::AsCurrency("EUR".into(), number(None)));
    check(&ue4(421), &format!("07 {TICKS} 02 'en'"), date(""));
    check(&ue4(422), &format!("07 {TICKS} 02 'Z' 'en'"), date("Z"));

    let by_text =
        History::LegacyArgumentFormat(base(), vec![LegacyArgument { name: *base(), value: *base() }]);
    let by_name = History::ArgumentFormat(
        base(),
        vec![ArgumentData { name: "a".into(), text: Some(base()), value: None }],
    );
    check(&ue4(487), &format!("03 {BASE} 01000000 {BASE} {BASE}"), by_text);
    check(&ue4(488), &format!("03 {BASE} 01000000 'a' {BASE}"), by_name);
}

#[test]
fn both_sides_of_each_custom_version_gate() {
    let argument = |bytes: &str| format!("03 {BASE} 01000000 'a' {bytes}");
    let untyped = History::ArgumentFormat(
        base(),
        vec![ArgumentData { name: "a".into(), text: Some(base()), value: None }],
    );
    check(&custom::<Editor>(4), &argument(BASE), untyped);
    check(&custom::<Editor>(5), &argument(&format!("04 {BASE}")), with_data(DataValue::Text(base())));
    check(&custom::<Ue5Release>(11), &argument("00 07000000"), with_data(DataValue::Int(7)));
    check(&custom::<Ue5Release>(12), &argument("00 07000000 00000000"), with_data(DataValue::Int64(7)));

    for (editor, sign) in [(20, ""), (21, "01000000")] {
        let options = NumberOptions {
            always_sign: (!sign.is_empty()).into(),
            use_grouping: true.into(),
            rounding: 6,
            min_integral_digits: 1,
            max_integral_digits: 2,
            min_fractional_digits: 3,
            max_fractional_digits: 4,
        };
        let bytes =
            format!("04 02 0000803F 01000000 {sign} 01000000 06 01000000 02000000 03000000 04000000 'en'");
        check(&custom::<Editor>(editor), &bytes, History::AsNumber(number(Some(options))));
    }

    check(&custom::<Editor>(31), "FF", History::None(None));
    check(&custom::<Editor>(32), "FF 01000000 's'", History::None(Some("s".into())));
    assert!(write_error(&Text::invariant("s"), &custom::<Editor>(31)).contains("(32), the save has 31"));

    check(&custom::<Fortnite>(259), "00 'n' 'k' 's'", base_with(None));
    check(&custom::<Fortnite>(260), "00 'n' 'k' 's'", base_with(None));
    check(&custom::<Fortnite>(260), "00 'n' 'k' 's' 'note'", base_with(Some("note")));
    let error = write_error(&Text::from(base_with(Some("note"))), &custom::<Fortnite>(259));
    assert!(error.ends_with("AddDevNotesToFText (260), the save has 259"), "{error}");
}

/// A shipped game writes no notes, and what follows its texts must not be taken for them.
#[test]
fn texts_without_notes_may_be_followed_by_anything() {
    let versions = custom::<Fortnite>(260);
    check(&versions, &format!("0A {BASE} 01"), History::Transform(base(), 1));
    check(&versions, &format!("03 {BASE} 01000000 'a' 02 0000803F"), with_data(DataValue::Float(1.0)));
    let named = NamedArgument { name: "a".into(), value: Argument::Float(1.0) };
    check(
        &versions,
        &format!("01 {BASE} 01000000 'a' 02 0000803F"),
        History::NamedFormat(base(), vec![named]),
    );
    let mut immutable = base();
    immutable.flags = 8;
    let bytes = hex(&format!("02000000 {BASE} 08000000 00 'n' 'k' 's'"));
    let array = typed("ArrayProperty(TextProperty)", Array::from_iter([*base(), *immutable]));
    property_both_ways(
        &versions,
        &complete("'ArrayProperty' 01000000 'TextProperty' 00000000", 0, &bytes),
        array,
    );
}
