//! A random game, and states of it that can be saved under any engine version.
//!
//! A state is saved for each version from scratch. So it shows what a conversion must give, without converting anything.

use fastrand::Rng;
use gvas_runtime::property::{Array, Map, Opaque, Set, Tag};
use gvas_runtime::structs::{Quat, SoftObjectPath, Vector};
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{Guid, Header, Properties, Property, Save, Value};

/// The bytes of every opaque value start with these.
pub const OPAQUE: [u8; 6] = [0xF1, 0xF2, 0xF3, 0xF4, 0xF5, 0xF6];
const MEMBERS: [&str; 5] = ["Id", "Count", "Items", "Größe", "Wear_7_0123456789ABCDEF0123456789ABCDEF"];

/// The type of a member.
pub enum Kind {
    Bool,
    Int,
    Double,
    Str,
    Name,
    Enum,
    Guid,
    Vector,
    Quat,
    SoftPath,
    Opaque,
    /// The number makes its name, and each member has the name at its position in [`MEMBERS`].
    Struct(u32, Vec<Kind>),
    Array(Box<Kind>),
    Set(Box<Kind>),
    Map(Box<Kind>, Box<Kind>),
}

/// A value of some [`Kind`].
#[derive(Clone, PartialEq)]
pub enum State {
    /// Any single value is made from a small number, so that equal ones are common.
    Number(u8),
    /// A game omits a member that has its default.
    Members(Vec<Option<State>>),
    /// Each with the number of its key, which only a set or a map uses.
    Elements(Vec<(u8, State)>),
}

impl Kind {
    pub fn of_a_class(random: &mut Rng) -> Self {
        Self::Struct(0, MEMBERS.map(|_| Self::of_a_member(random, 0)).into())
    }

    fn of_a_member(random: &mut Rng, depth: usize) -> Self {
        let key = |random: &mut Rng| Box::new(random.choice([Self::Int, Self::Name, Self::Guid]).unwrap());
        match random.u8(..16) {
            0..4 => Self::Array(Self::of_an_element(random, depth).into()),
            4 => Self::Set(key(random)),
            5..8 => match Self::of_an_element(random, depth) {
                // An old tag does not name the struct in a map, and nothing else tells four floats from a colour.
                Self::Quat => Self::Map(key(random), Self::Vector.into()),
                value => Self::Map(key(random), value.into()),
            },
            8 => Self::Opaque,
            _ => Self::of_an_element(random, depth),
        }
    }

    fn of_an_element(random: &mut Rng, depth: usize) -> Self {
        if depth < 2 && random.bool() {
            let members = (0..random.usize(1..=MEMBERS.len())).map(|_| Self::of_a_member(random, depth + 1));
            let members = members.collect();
            return Self::Struct(random.u32(1..), members);
        }
        let simple = [Self::Bool, Self::Int, Self::Double, Self::Str, Self::Name, Self::Enum, Self::Guid];
        let versioned = [Self::Vector, Self::Quat, Self::SoftPath];
        if random.bool() { random.choice(simple) } else { random.choice(versioned) }.unwrap()
    }

    pub fn new_state(&self, random: &mut Rng) -> State {
        match self {
            Self::Struct(_, members) => State::Members(
                members.iter().map(|member| (random.u8(..5) > 0).then(|| member.new_state(random))).collect(),
            ),
            Self::Array(element) | Self::Set(element) | Self::Map(_, element) => {
                State::Elements((0..random.u8(..5)).map(|key| (key, element.new_state(random))).collect())
            }
            _ => State::Number(random.u8(..4)),
        }
    }

    /// The state after some play, in which values change, come, go and move.
    pub fn played(&self, state: &State, random: &mut Rng) -> State {
        match (self, state) {
            (Self::Struct(_, kinds), State::Members(members)) => {
                let played = |(kind, member): (&Self, &Option<State>)| match member {
                    Some(_) if random.u8(..10) == 0 => None,
                    Some(member) => Some(kind.played(member, random)),
                    None => random.bool().then(|| kind.new_state(random)),
                };
                State::Members(kinds.iter().zip(members).map(played).collect())
            }
            (Self::Array(kind) | Self::Set(kind) | Self::Map(_, kind), State::Elements(elements)) => {
                let mut played =
                    Vec::from_iter(elements.iter().map(|(key, old)| (*key, kind.played(old, random))));
                played.retain(|_| random.u8(..5) > 0);
                for key in 10..10 + random.u8(..3) {
                    played.insert(random.usize(..=played.len()), (key, kind.new_state(random)));
                }
                if matches!(self, Self::Array(_)) && random.u8(..8) == 0 {
                    random.shuffle(&mut played);
                }
                State::Elements(played)
            }
            _ if random.u8(..4) == 0 => self.new_state(random),
            _ => state.clone(),
        }
    }

    /// The file, as a reader with no hints finds it.
    pub fn saved(&self, state: &State, release: EngineRelease) -> Save {
        let mut save = Save::new(release, "/Script/Test.Save");
        let Value::Struct(properties) = self.value(state, release) else { unreachable!() };
        *save.properties_mut() = properties;
        Save::from_bytes(&save.to_bytes().unwrap()).unwrap()
    }

    /// The name of a member of the class.
    pub fn member_name(position: usize) -> &'static str {
        MEMBERS[position]
    }

    fn type_name(&self) -> String {
        match self {
            Self::Bool => "BoolProperty".into(),
            Self::Int => "IntProperty".into(),
            Self::Double => "DoubleProperty".into(),
            Self::Str => "StrProperty".into(),
            Self::Name => "NameProperty".into(),
            Self::Enum => "EnumProperty(EMood(/Script/Test), ByteProperty)".into(),
            Self::Guid => "StructProperty(Guid(/Script/CoreUObject))".into(),
            Self::Vector => "StructProperty(Vector(/Script/CoreUObject))".into(),
            Self::Quat => "StructProperty(Quat(/Script/CoreUObject))".into(),
            Self::SoftPath => "SoftObjectProperty".into(),
            Self::Opaque => "StructProperty(Own(/Script/Test))".into(),
            Self::Struct(number, _) => format!("StructProperty(S{number}(/Script/Test))"),
            Self::Array(element) => format!("ArrayProperty({})", element.type_name()),
            Self::Set(element) => format!("SetProperty({})", element.type_name()),
            Self::Map(key, value) => format!("MapProperty({}, {})", key.type_name(), value.type_name()),
        }
    }

    fn value(&self, state: &State, release: EngineRelease) -> Value {
        match (self, state) {
            (_, State::Number(number)) => self.single_value(*number, release),
            (Self::Struct(_, kinds), State::Members(members)) => {
                let property = |((name, kind), member): ((&str, &Self), &Option<State>)| {
                    let tag = Tag::new(name, kind.type_name().parse().unwrap());
                    Some(Property::with_tag(tag, kind.value(member.as_ref()?, release)))
                };
                Properties::from_iter(MEMBERS.into_iter().zip(kinds).zip(members).filter_map(property)).into()
            }
            (Self::Array(kind), State::Elements(elements)) => {
                Array::from_iter(elements.iter().map(|(_, element)| kind.value(element, release))).into()
            }
            (Self::Set(kind), State::Elements(elements)) => {
                let mut set = Set::new();
                elements.iter().for_each(|(key, _)| set.insert(kind.single_value(*key, release)).unwrap());
                set.into()
            }
            (Self::Map(key_kind, kind), State::Elements(entries)) => {
                let mut map = Map::new();
                for (key, value) in entries {
                    map.insert(key_kind.single_value(*key, release), kind.value(value, release)).unwrap();
                }
                map.into()
            }
            _ => unreachable!("the state is of another kind"),
        }
    }

    fn single_value(&self, number: u8, release: EngineRelease) -> Value {
        let exact_in_a_float = f64::from(number) + 0.5;
        match self {
            Self::Bool => (number % 2 == 1).into(),
            Self::Int => i32::from(number).into(),
            Self::Double => (f64::from(number) / 10.0).into(),
            Self::Str => "é世".repeat(number.into()).into(),
            Self::Name => Value::Name(format!("Name{number}").into()),
            Self::Enum => Value::Enum(format!("EMood::V{number}").into()),
            Self::Guid => {
                Guid::new(0xABCD_EF00 + u32::from(number), 0xAB << 24, 0xCD << 24, 0xEF << 24).into()
            }
            Self::Vector => Vector { x: exact_in_a_float, y: -1.5, z: 100.25 }.into(),
            Self::Quat => Quat { x: 0.5, y: -0.5, z: 0.25, w: exact_in_a_float }.into(),
            Self::SoftPath if release < EngineRelease::V5_1 => {
                SoftObjectPath { path: format!("/Game/P.A{number}").into(), ..Default::default() }.into()
            }
            Self::SoftPath => {
                let asset = format!("A{number}").into();
                SoftObjectPath { path: "/Game/P".into(), asset, ..Default::default() }.into()
            }
            Self::Opaque => {
                let versions = Header::for_release(release).versions();
                Value::Opaque(Opaque::new([&OPAQUE[..], &[number]].concat(), &versions).into())
            }
            _ => unreachable!("it has no single value"),
        }
    }
}
