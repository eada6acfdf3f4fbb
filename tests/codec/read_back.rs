//! The derives' promise, on seeded random values: whatever is written reads back equal.

use crate::bytes::*;
use fastrand::Rng;
use gvas_runtime::{CustomVersion, FString, Header, Property, Rest, Save, Tagged, Versions, Wire, wire};
use std::fmt::Debug;

#[derive(CustomVersion, Clone, Copy)]
#[gvas(guid = "00000001-00000002-00000003-00000004")]
enum Game {
    First = 1,
    Second = 2,
    Third = 3,
}

fn header(version: Game) -> Header {
    Header::for_release(V4_27).with(version)
}

fn any_header(random: &mut Rng) -> Header {
    header(random.choice([Game::First, Game::Second, Game::Third]).unwrap())
}

/// A small random value. Zeros and empty vectors are common, since only they get past a closed gate.
trait Random {
    fn random(random: &mut Rng) -> Self;
}

impl Random for u8 {
    fn random(random: &mut Rng) -> Self {
        random.u8(..3)
    }
}

impl Random for FString {
    fn random(random: &mut Rng) -> Self {
        random.choice(["", "Rex", "Зоя"]).unwrap().into()
    }
}

impl<T: Random> Random for Vec<T> {
    fn random(random: &mut Rng) -> Self {
        (0..random.usize(..3)).map(|_| T::random(random)).collect()
    }
}

impl<T: Random> Random for Option<T> {
    fn random(random: &mut Rng) -> Self {
        random.bool().then(|| T::random(random))
    }
}

impl<T: Random> Random for Box<T> {
    fn random(random: &mut Rng) -> Self {
        Box::new(T::random(random))
    }
}

impl<T: Random> Random for [T; 2] {
    fn random(random: &mut Rng) -> Self {
        [T::random(random), T::random(random)]
    }
}

/// Declares structs that derive `Wire`, and makes each of their fields random.
macro_rules! random_structs {
    ($(struct $name:ident { $($(#[$attribute:meta])* $field:ident: $ty:ty,)+ })+) => {$(
        #[derive(Wire, Debug, Default, PartialEq)]
        struct $name { $($(#[$attribute])* $field: $ty,)+ }

        impl Random for $name {
            fn random(random: &mut Rng) -> Self {
                Self { $($field: Random::random(random),)+ }
            }
        }
    )+};
}

random_structs! {
    struct Open {
        #[gvas(rest)] bytes: Vec<u8>,
    }
    struct OpenLater {
        kind: u8,
        #[gvas(since = Game::Second)] open: Box<Open>,
    }
    struct Gated {
        #[gvas(since = Game::Second)] number: u8,
        #[gvas(since = Game::Third)] name: FString,
    }
    struct Followed {
        #[gvas(flag = u8)] open: Option<OpenLater>,
        #[gvas(until = Game::Third)] after: u8,
    }
    struct Bounded {
        #[gvas(slot(size: u8), sized_by = size)] open: OpenLater,
        #[gvas(count = u8)] gated: Vec<Gated>,
        #[gvas(when = open.kind == 1)] name: Option<FString>,
    }
    struct Counted {
        #[gvas(slot(count: u16))] kind: u8,
        #[gvas(counted_by = count)] items: Vec<OpenLater>,
        #[gvas(rest)] gated: Vec<Gated>,
    }
}

#[derive(Wire, Debug, PartialEq)]
#[gvas(tag = u8)]
enum Choice {
    #[gvas(is = 1, until = Game::Third)]
    Old(u8),
    #[gvas(is = 1, since = Game::Second)]
    New(FString),
    #[gvas(other)]
    Other(u8, #[gvas(rest)] Vec<u8>),
}

impl Random for Choice {
    fn random(random: &mut Rng) -> Self {
        match random.u8(..3) {
            0 => Self::Old(Random::random(random)),
            1 => Self::New(Random::random(random)),
            _ => Self::Other(Random::random(random), Random::random(random)),
        }
    }
}

fn width_of(kind: u8) -> gvas_runtime::Result<u8> {
    Some(kind)
        .filter(|kind| *kind < 2)
        .ok_or_else(|| gvas_runtime::Error::new(gvas_runtime::ErrorKind::Malformed, "no such kind"))
}

#[derive(Wire, Debug, PartialEq)]
#[gvas(context(width: u8))]
struct ByWidth(#[gvas(when = width > 0)] Option<u8>);

#[derive(Wire, Debug, PartialEq)]
struct Passing {
    kind: u8,
    #[gvas(pass = width_of(*kind)?)]
    value: ByWidth,
    after: u8,
}

#[test]
fn a_context_may_fail() {
    both_ways(&stock(V4_27), "01 07 09", Passing { kind: 1, value: ByWidth(Some(7)), after: 9 });
    assert!(
        write_error(&Passing { kind: 2, value: ByWidth(None), after: 9 }, &stock(V4_27))
            .contains("no such kind")
    );
}

#[track_caller]
fn reads_back<T: Wire + Random + PartialEq + Debug>() {
    let mut random = Rng::with_seed(7);
    let mut written = 0;
    for _ in 0..3000 {
        let versions = any_header(&mut random).versions();
        let value = T::random(&mut random);
        if let Ok(bytes) = wire::to_bytes(&value, &versions) {
            assert_eq!(wire::from_bytes::<T>(&bytes, &versions).ok().as_ref(), Some(&value), "{bytes:?}");
            written += 1;
        }
    }
    // Refusing everything would keep the promise too.
    assert!(written > 100, "{written}");
}

#[test]
fn whatever_is_written_as_bytes_reads_back_equal() {
    reads_back::<Vec<Open>>();
    reads_back::<[OpenLater; 2]>();
    reads_back::<Vec<Gated>>();
    reads_back::<Vec<Vec<Followed>>>();
    reads_back::<Vec<Bounded>>();
    reads_back::<Counted>();
    reads_back::<Vec<Choice>>();
}

#[test]
fn each_refusal_names_its_cause() {
    let [first, second]: [Versions; 2] =
        [Game::First, Game::Second].map(|version| header(version).versions());
    let open = |byte| Open { bytes: vec![byte] };
    assert!(write_error(&vec![open(1), open(2)], &first).contains("in [0]: this ends in a `rest` field"));
    both_ways(&first, "01000000 07", vec![open(7)]);
    let followed = Followed { open: Some(OpenLater::default()), after: 0 };
    assert!(write_error(&followed, &second).contains("in open: this ends in a `rest` field"));
    both_ways(&first, "01 00 00", followed);
    assert!(write_error(&vec![Gated::default()], &first).contains("take no bytes"));
    assert!(write_error(&Choice::New("".into()), &second).contains("expected `Choice::Old`"));
}

#[derive(Tagged, Debug, PartialEq)]
#[gvas(type_name = "EMood")]
enum Mood {
    Calm,
    #[gvas(other)]
    Other(String),
}

#[derive(Tagged, Debug)]
struct Slot {
    #[gvas(name = "Gold", until = Game::Third)]
    old_gold: Option<i32>,
    #[gvas(name = "Gold", since = Game::Second)]
    gold: Option<i64>,
    #[gvas(since = Game::Second, default)]
    mana: u8,
    mood: Option<Mood>,
    group_id: Option<i32>,
    #[gvas(property_type = "ArrayProperty(NameProprety)")]
    tags: Option<Vec<String>>,
    #[gvas(rest)]
    rest: Rest,
}

fn empty_slot() -> Slot {
    Slot {
        old_gold: None,
        gold: None,
        mana: 0,
        mood: None,
        group_id: None,
        tags: None,
        rest: Rest::default(),
    }
}

#[test]
fn whatever_is_written_as_properties_reads_back_equal() {
    let mut random = Rng::with_seed(7);
    let mut written = 0;
    for _ in 0..3000 {
        let mut save = Save::with_header(any_header(&mut random), "Slot");
        let name = random.choice(["EMood::Calm", "EMood::Wild"]).unwrap();
        let slot = Slot {
            old_gold: random.bool().then_some(1),
            gold: random.bool().then_some(2),
            mana: random.u8(..2),
            mood: random.choice([None, Some(Mood::Calm), Some(Mood::Other(name.to_owned()))]).unwrap(),
            ..empty_slot()
        };
        if save.set_typed(&slot).is_ok() {
            let again: Slot = Save::from_bytes(&save.to_bytes().unwrap()).unwrap().typed().unwrap();
            assert_eq!(
                (again.old_gold, again.gold, again.mana, again.mood),
                (slot.old_gold, slot.gold, slot.mana, slot.mood)
            );
            written += 1;
        }
    }
    assert!(written > 500, "{written}");
}

#[test]
fn overlapping_gates_and_a_misspelt_type_are_blamed() {
    let error = |slot: Slot| {
        Save::with_header(header(Game::Second), "Slot").set_typed(&slot).unwrap_err().to_string()
    };
    assert!(error(Slot { gold: Some(2), ..empty_slot() }).contains("two fields bind this property"));
    let misspelt = error(Slot { tags: Some(vec!["a".into()]), ..empty_slot() });
    assert!(
        misspelt
            .contains("`NameProprety` in `property_type` is not a known type; did you mean `NameProperty`?"),
        "{misspelt}"
    );
}

#[test]
fn a_field_binds_the_property_of_exactly_its_name() {
    let mut save = Save::with_header(header(Game::Third), "Slot");
    save.properties_mut().push(Property::new("group_id", 4).unwrap());
    let slot: Slot = save.typed().unwrap();
    assert_eq!((slot.group_id, slot.mana), (Some(4), 0));
    save.set_typed(&Slot { group_id: Some(5), ..slot }).unwrap();
    assert_eq!(save.properties().to_string(), "{group_id: 5}");

    save.properties_mut().push(Property::new("GroupId", 6).unwrap());
    assert_eq!(save.typed::<Slot>().unwrap().group_id, Some(6));
}
