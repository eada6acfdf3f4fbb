//! Seeded random trees with no regard for what a game would write: names repeat, and collide with other types.

use fastrand::Rng;
use gvas_runtime::property::{Array, History, Map, Set, Tag, Text};
use gvas_runtime::structs::{Color, DateTime, Delegate, GameplayTagContainer, Quat, Vector};
use gvas_runtime::version::{Ue4, Ue5};
use gvas_runtime::{Guid, Properties, Property, Value, Versions};

type Make = fn(&mut Trees, usize) -> Value;

const LIST: (&str, Make) = ("StructProperty(S(/G))", |trees, depth| trees.list(depth).into());
const GUID: (&str, Make) =
    ("StructProperty(Guid)", |trees, _| Guid::new(trees.random.u32(..), 0xAB << 24, 3, 4).into());

const SCALARS: &[(&str, Make)] = &[
    ("BoolProperty", |trees, _| trees.random.bool().into()),
    ("Int8Property", |trees, _| trees.random.i8(..).into()),
    ("Int16Property", |trees, _| trees.random.i16(..).into()),
    ("IntProperty", |trees, _| trees.random.i32(..).into()),
    ("Int64Property", |trees, _| trees.random.i64(..).into()),
    ("UInt16Property", |trees, _| trees.random.u16(..).into()),
    ("UInt32Property", |trees, _| trees.random.u32(..).into()),
    ("UInt64Property", |trees, _| trees.random.u64(..).into()),
    ("ByteProperty", |trees, _| trees.random.u8(..).into()),
    ("FloatProperty", |trees, _| trees.random.f32().into()),
    ("DoubleProperty", |trees, _| trees.random.f64().into()),
    ("StrProperty", |trees, _| trees.string().into()),
    ("NameProperty", |trees, _| Value::Name(trees.string().into())),
    ("ObjectProperty", |trees, _| Value::Object(trees.string().into())),
    ("EnumProperty(E(/G))", |trees, _| Value::Enum(format!("E::V{}", trees.random.u8(..)).into())),
    ("DelegateProperty", |trees, _| Delegate { object: trees.string().into(), function: "F".into() }.into()),
    ("TextProperty", |trees, _| {
        Text::from(History::StringTableEntry { table: "T".into(), key: trees.string().into() }).into()
    }),
];

/// Structs that a reader can only know by their name.
const NAMED: &[(&str, Make)] = &[
    ("StructProperty(Vector)", |trees, _| Vector { x: trees.random.f32().into(), y: -1.5, z: 0.0 }.into()),
    ("StructProperty(Quat)", |trees, _| Quat { w: trees.random.f32().into(), ..Quat::default() }.into()),
    ("StructProperty(Color)", |trees, _| Color { r: trees.random.u8(..), ..Color::default() }.into()),
    ("StructProperty(DateTime)", |trees, _| DateTime(trees.random.i64(..)).into()),
    ("StructProperty(GameplayTagContainer)", |trees, _| {
        GameplayTagContainer(vec!["A.B".into(); trees.random.usize(..3)]).into()
    }),
];

/// Makes the trees.
pub struct Trees {
    random: Rng,
    versions: Versions,
}

impl Trees {
    /// A tree that a save of these versions can hold. The same seed gives the same tree.
    pub fn of(seed: u64, versions: Versions) -> Properties {
        Self { random: Rng::with_seed(seed), versions }.list(0)
    }

    fn string(&mut self) -> String {
        let alphabet =
            if self.random.bool() { &['a', 'B', '_', ' '][..] } else { &['a', 'é', '世', '🎮'] };
        (0..self.random.usize(..40)).map(|_| *self.random.choice(alphabet).unwrap()).collect()
    }

    fn pick(&mut self, is_struct_named: bool) -> (&'static str, Make) {
        match self.random.u8(..10) {
            0..3 => LIST,
            3 => GUID,
            4 | 5 if is_struct_named => *self.random.choice(NAMED).unwrap(),
            _ => *self.random.choice(SCALARS).unwrap(),
        }
    }

    fn list(&mut self, depth: usize) -> Properties {
        let count = if depth < 4 { self.random.usize(..6) } else { 0 };
        (0..count).map(|_| self.property(depth + 1)).collect()
    }

    fn property(&mut self, depth: usize) -> Property {
        let is_complete = self.versions.supports(Ue5::PropertyTagCompleteTypeName);
        let has_sets = self.versions.supports(Ue4::PropertyTagSetMapSupport);
        let count = self.random.usize(..4);
        let (ty, value) = match self.random.u8(..8) {
            0 | 1 => {
                let (ty, make) = self.pick(self.versions.supports(Ue4::InnerArrayTagInfo));
                (
                    format!("ArrayProperty({ty})"),
                    (0..count).map(|_| make(self, depth)).collect::<Array>().into(),
                )
            }
            2 if has_sets => {
                let ((ty, make), mut set) = (self.pick(is_complete), Set::new());
                (0..count).for_each(|_| drop(set.insert(make(self, depth))));
                (format!("SetProperty({ty})"), set.into())
            }
            3 if has_sets => {
                let ((key, make_key), (ty, make), mut map) =
                    (self.pick(is_complete), self.pick(is_complete), Map::new());
                (0..count).for_each(|_| drop(map.insert(make_key(self, depth), make(self, depth))));
                (format!("MapProperty({key}, {ty})"), map.into())
            }
            4 if is_complete => {
                let (ty, make) = self.pick(true);
                (
                    format!("OptionalProperty({ty})"),
                    Value::Optional((count > 0).then(|| make(self, depth).into())),
                )
            }
            _ => {
                let (ty, make) = self.pick(true);
                (ty.to_owned(), make(self, depth))
            }
        };
        // Few names, so that tags repeat, and collide with other types.
        let name =
            self.random.choice(["A", "a", "Items", "Größe", "Count_7_0123456789ABCDEF0123456789ABCDEF"]);
        let index = self.random.i32(-6..3).max(0);
        Property::with_tag(Tag::new(name.unwrap(), ty.parse().unwrap()).with_index(index), value)
    }
}
