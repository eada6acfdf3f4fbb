//! Made-up saves of any size.

use gvas_runtime::property::{Array, Map};
use gvas_runtime::structs::Vector;
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{Guid, Properties, Property, Save, Value};

/// About how many bytes one creature of [`world`] takes.
pub const CREATURE_BYTES: usize = 823;

fn list(members: impl IntoIterator<Item = gvas_runtime::Result<Property>>) -> Properties {
    members.into_iter().map(Result::unwrap).collect()
}

fn creature(number: usize) -> Properties {
    let item = |slot: usize| {
        list([
            Property::new("ItemId", Value::Name(["axe", "rope", "ore"][slot].into())),
            Property::new("Count", (number + slot) as i32),
        ])
    };
    list([
        Property::new("InstanceId", Guid::new(number as u32, 1, 2, 3)),
        Property::new("NickName", format!("Creature {number}")),
        Property::new("Level", (number % 50) as i32),
        Property::new("Health", 100.0 - (number % 7) as f32),
        Property::new("IsTame", number.is_multiple_of(3)),
        Property::new("Location", Vector { x: number as f64, y: 0.5, z: -8.0 }),
        Property::typed("Mood", "EnumProperty(EMood(/Script/World))", Value::Enum("EMood::Calm".into())),
        Property::typed(
            "Items",
            "ArrayProperty(StructProperty(Item(/Script/World)))",
            (0..3).map(item).collect::<Array>(),
        ),
    ])
}

/// A save of many tags: `Gold`, an array `Creatures`, and a map `Homes` from names to creatures.
pub fn world(release: EngineRelease, creatures: usize) -> Save {
    let homes =
        ["Cave", "Hill"].into_iter().enumerate().map(|(number, home)| (home.into(), creature(number).into()));
    let mut save = Save::new(release, "/Script/World.WorldSave");
    *save.properties_mut() = list([
        Property::new("Gold", 120),
        Property::typed(
            "Creatures",
            "ArrayProperty(StructProperty(Creature(/Script/World)))",
            (0..creatures).map(creature).collect::<Array>(),
        ),
        Property::typed(
            "Homes",
            "MapProperty(StrProperty, StructProperty(Creature(/Script/World)))",
            Map::try_from(homes.collect::<Vec<_>>()).unwrap(),
        ),
    ]);
    save
}

/// A save of a few long arrays.
pub fn terrain(release: EngineRelease, points: usize) -> Save {
    let mut save = Save::new(release, "/Script/World.TerrainSave");
    *save.properties_mut() = list([
        Property::new("Texture", (0..points * 16).map(|at| at as u8).collect::<Array>()),
        Property::new("Heights", (0..points).map(|at| at as f32).collect::<Array>()),
        Property::new(
            "Points",
            (0..points / 4).map(|at| Vector { x: at as f64, y: 1.0, z: 2.0 }).collect::<Array>(),
        ),
    ]);
    save
}
